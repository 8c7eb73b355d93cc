"""Excel 97-2003 workbooks, through xlrd."""

import io
from datetime import datetime
from pathlib import Path
from typing import Any

import xlrd

from voice_ref._files.sheets.numbers import show_number
from voice_ref._files.sheets.rows import MAX_COLUMNS, Cells, Sheet, clean, gather

_EPOCHS = (datetime(1899, 12, 30), datetime(1904, 1, 1))


def read_xls(data: bytes, path: Path) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return gather(((sheet.name, bool(sheet.visibility), _rows(sheet)) for sheet in book.sheets()), path)


def _rows(sheet: Any) -> Cells:
    return ([_shown(cell, sheet.book) for cell in row[:MAX_COLUMNS]] for row in sheet.get_rows())


def _shown(cell: Any, book: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return show_number(cell.value, number_format or "", _EPOCHS[book.datemode])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value)).upper()
    return clean(xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value)
