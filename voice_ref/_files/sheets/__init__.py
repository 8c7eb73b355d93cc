"""Text tables, workbooks and documents as people save them, read into numbered rows of clean cells."""

from pathlib import Path

from voice_ref._files.sheets.formats import MAX_FILE_BYTES, read_file
from voice_ref._files.sheets.rows import Row, Sheet
from voice_ref._files.sheets.text import parse_table

__all__ = ["MAX_FILE_BYTES", "Row", "Sheet", "fullest", "parse_table", "read_file", "read_rows"]


def read_rows(path: Path) -> list[Row]:
    """The rows that hold anything, without `# comment` lines. Of a workbook, the sheet with most cells."""
    found = read_file(path)
    return parse_table(found, str(path)).rows if isinstance(found, str) else fullest(found)


def fullest(sheets: list[Sheet]) -> list[Row]:
    return max((sheet.rows for sheet in sheets), key=lambda rows: sum(row.filled for row in rows), default=[])
