"""XLSX workbooks, through openpyxl. Calamine is quicker, but reads 50% as 0.5 and #REF! as nothing."""

import re
import warnings
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import MAX_ROW, REL_NS, SHEET_MAIN_NS

from voice_ref._files.sheets.archive import checked_copy
from voice_ref._files.sheets.numbers import show_number
from voice_ref._files.sheets.rows import MAX_COLUMNS, Cells, Sheet, clean, gather

# Excel's "Strict Open XML" differs only in these names, which openpyxl does not know.
_STRICT_MAIN = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
_STRICT_RELATIONSHIPS = b"http://purl.oclc.org/ooxml/officeDocument/relationships"
# A program that writes the text "=1+1" stores it as a formula with no value.
_NO_VALUE = re.compile(rb'(<c(?: [rs]="\w+")*+)><f>([^<]++)</f>(?:<v ?/>|<v></v>)?</c>')


def read_xlsx(archive: zipfile.ZipFile, path: Path) -> list[Sheet]:
    """A formula gives the value that was saved with it."""
    with warnings.catch_warnings(action="ignore"):  # They are about features that would be lost in saving.
        copy = checked_copy(archive, path, _as_usual)
        book = openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)
        return gather(
            ((s.title, s.sheet_state != "visible", _rows(s, book.epoch)) for s in book.worksheets), path
        )


def _as_usual(xml: bytes) -> bytes:
    xml = xml.replace(_STRICT_MAIN, SHEET_MAIN_NS.encode()).replace(_STRICT_RELATIONSHIPS, REL_NS.encode())
    return _NO_VALUE.sub(rb'\1 t="str"><v>=\2</v></c>', xml)


def _rows(sheet: Any, epoch: datetime) -> Cells:
    sheet.reset_dimensions()  # Or every row is padded to the size that the file claims.
    for row in sheet.iter_rows(max_row=MAX_ROW):
        yield [_shown(cell, epoch) for cell in row[:MAX_COLUMNS]]


def _shown(cell: Any, epoch: datetime) -> str:
    if cell.value is None or isinstance(cell.value, str):
        return clean(unescape(cell.value or ""))
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    number = cell.value if isinstance(cell.value, int | float) else to_excel(cell.value, epoch)
    return show_number(number, cell.number_format, epoch)
