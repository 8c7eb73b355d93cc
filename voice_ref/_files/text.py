"""Text files as people really save them, whatever the encoding and the line ending."""

import re
from pathlib import Path

from voice_ref._core.errors import UserError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# A few words cannot tell Mac Roman from Windows-1252, which is far commoner.
_SHORTEST_MAC_ROMAN_BYTES = 100
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PDF = b"%PDF-"
_DOCUMENT_SIGNATURES = {
    ZIP: "a workbook, document or zip archive",
    OLD_OFFICE: "an Excel or Word file",
    PDF: "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x1f\x8b": "a compressed file",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_LINE_ENDING = re.compile(r"\r\r?\n|\r")


def read_text(path: Path, limit_bytes: int) -> str:
    """The file's text, with every line ending turned into a line feed."""
    return decode_text(read_bytes(path, limit_bytes), str(path), limit_bytes)


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    """At most one byte past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, limit_bytes) + 1 if path.is_file() else limit_bytes + 1)
    except FileNotFoundError:
        raise UserError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file inside it.") from None
        raise UserError(f"Cannot read {path}: {error.strerror}. Check that you can open it.") from None


def decode_text(data: bytes, source: str, limit_bytes: int) -> str:
    """As `read_text`, for bytes that came from elsewhere. `source` names them in messages."""
    if len(data) > limit_bytes:
        raise UserError(f"{source} is larger than the limit of {_size(limit_bytes)}. Make it smaller.")
    for signature, kind in _DOCUMENT_SIGNATURES.items():
        if data.startswith(signature):
            raise UserError(f"{source} is {kind}, not plain text. Save it as plain text or CSV.")
    try:
        # Files joined end to end have byte order marks inside; DOS programs end a file with Ctrl-Z.
        text = data.decode(encoding_of(data)).replace("\ufeff", "").rstrip("\x1a")
    except UnicodeDecodeError:
        raise UserError(
            f"{source} is damaged or is not a text file. Save it again as XLSX, DOCX or UTF-8 text."
        ) from None
    # Exports and pasted text carry a stray one now and then; binary files are full of them.
    if _CONTROL_CHARACTER.subn("", text)[1] > max(3, len(text) / 50):
        raise UserError(f"{source} is not a text file. Save it as plain text or CSV, in UTF-8.")
    return _LINE_ENDING.sub("\n", text)


def encoding_of(data: bytes) -> str:
    if data.isascii() and data.count(0) <= len(data) / 4:  # UTF-16 is half zeros.
        return "utf-8"
    import chardet  # Slow to load, and most start-ups read only ASCII.

    encodings = _ENCODINGS if len(data) < _SHORTEST_MAC_ROMAN_BYTES else [*_ENCODINGS, "mac-roman"]
    return chardet.detect(data, include_encodings=encodings, max_bytes=len(data))["encoding"] or "utf-8"


def _size(byte_count: int) -> str:
    for unit, name in ((1_000_000, "MB"), (1_000, "kB")):
        if byte_count >= unit:
            return f"{byte_count // unit} {name}"
    return f"{byte_count} bytes"
