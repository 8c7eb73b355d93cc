"""OpenDocument spreadsheets. They store what each cell shows, which the libraries for them pass over."""

import zipfile
from datetime import datetime
from itertools import repeat
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from voice_ref._core.errors import UserError
from voice_ref._files.sheets.archive import unpack
from voice_ref._files.sheets.numbers import show_date
from voice_ref._files.sheets.rows import MAX_COLUMNS, Cells, Sheet, clean, gather

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def read_ods(archive: zipfile.ZipFile, path: Path) -> list[Sheet]:
    [(_, xml)] = unpack(archive, ["content.xml"], path)
    content = fromstring(xml)
    book = content.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if book is None:
        raise UserError(f"{path} is an OpenDocument text. Save it as DOCX or plain text.")
    hiding = content.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    hidden_styles = {style.get(f"{_STYLE}name") for style in hiding}
    sheets = (
        (table.get(f"{_TABLE}name", ""), table.get(f"{_TABLE}style-name", "") in hidden_styles, _rows(table))
        for table in book.iterfind(f"{_TABLE}table")
    )
    return gather(sheets, path)


def _rows(table: Element) -> Cells:
    blanks = 0  # Those at the end are never given: they run to the sheet's last row.
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_shown(cell)] * min(width, MAX_COLUMNS - len(cells))
        height = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if any(cells):
            yield from repeat([], blanks)
            yield from repeat(cells, height)
        blanks = 0 if any(cells) else blanks + height


def _shown(cell: Element) -> str:
    for space in (part for part in cell.iter() if part.tag in _SPACES):
        space.text = " "
    shown = clean(" ".join("".join(line.itertext()) for line in cell.iterfind(f"{_TEXT}p")))
    # Nobody says "04/07/76".
    if (date := cell.get(f"{_OFFICE}date-value")) and sum(map(shown.count, "/-.")) == 2:
        return show_date(datetime.fromisoformat(date), "dmy")
    return shown
