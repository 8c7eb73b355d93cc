"""Picks a file's reader by its content, since its ending is often wrong."""

import zipfile
from io import BytesIO
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._files.sheets.rows import Sheet
from voice_ref._files.text import OLD_OFFICE, PDF, ZIP, decode_text, read_bytes

MAX_FILE_BYTES = 20_000_000


def read_file(path: Path, data: bytes | None = None) -> str | list[Sheet]:
    """The text of a text file or a document, or a workbook's sheets with each cell as it is shown."""
    data = read_bytes(path, MAX_FILE_BYTES) if data is None else data
    if len(data) > MAX_FILE_BYTES or not data.startswith((ZIP, OLD_OFFICE, PDF)):
        return decode_text(data, str(path), MAX_FILE_BYTES)
    try:
        return _read(data, path)
    except UserError:
        raise
    except Exception as error:  # The libraries have no one error for a damaged file.
        raise UserError(
            f"{path} is damaged, has a password or is an old Word file. Save it again as XLSX, DOCX or CSV."
        ) from error


def _read(data: bytes, path: Path) -> str | list[Sheet]:
    """Each reader is imported only when needed, since the libraries are slow to load."""
    if data.startswith(PDF):
        from voice_ref._files.sheets.pdf import read_pdf

        return read_pdf(data, path)
    if data.startswith(OLD_OFFICE):
        from voice_ref._files.sheets.xls import read_xls

        return read_xls(data, path)
    archive = zipfile.ZipFile(BytesIO(data))
    names = archive.namelist()
    if any(name.startswith("collection.anki2") for name in names):
        raise UserError(f'{path} is an Anki package. Export it as "Notes in Plain Text" instead.')
    if "xl/workbook.xml" in names:
        from voice_ref._files.sheets.xlsx import read_xlsx

        return read_xlsx(archive, path)
    if any(name.startswith("word/document") for name in names):
        from voice_ref._files.sheets.word import read_word

        return read_word(archive, path)
    if "content.xml" in names:
        from voice_ref._files.sheets.ods import read_ods

        return read_ods(archive, path)
    raise UserError(
        f"{path} is not a workbook, a document or text. Save it as XLSX, DOCX, CSV or plain text."
    )
