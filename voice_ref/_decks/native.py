"""Our own deck format, which the box and `deck make` use: `answer<TAB>clue[<TAB>alternatives]`."""

import re

from voice_ref._core.errors import UserError
from voice_ref._table.rows import Row, add_row, clean, refuse_too_many

VERSION = 1
FIRST_LINE = f"# voice-ref deck {VERSION}"

_FIRST_LINE = re.compile(r"# voice-ref deck (\d{1,9})[ \t]*$", re.MULTILINE)
# A spreadsheet would run a cell that starts with one of the first four. The rest would change its meaning.
_NEEDS_GUARD = re.compile(r"""'*[=+\-@#"]""")


def is_native(text: str, source: str) -> bool:
    """False too when a spreadsheet has saved it again with other separators or with quotes."""
    first_line = _FIRST_LINE.match(text)
    if first_line and int(first_line[1]) > VERSION:
        raise UserError(f"{source} is in deck format {first_line[1]}. Update voice-ref to read it.")
    return first_line is not None and "\t" in text


def native_rows(text: str, source: str) -> list[Row]:
    lines = text.split("\n")
    refuse_too_many(len(lines), source)
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not line.startswith(("#", '"#')):
            add_row(rows, number, [_unguarded(clean(_unquoted(cell))) for cell in line.split("\t")])
    return rows


def guarded(cell: str) -> str:
    """Safe to write: a leading apostrophe tells a spreadsheet, and our reader, that the rest is text."""
    return "'" + cell if _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _unquoted(cell: str) -> str:
    """Spreadsheets quote any cell that holds a comma."""
    if len(cell) > 1 and cell[0] == '"' == cell[-1] and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"')
    return cell
