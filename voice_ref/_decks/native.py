"""Our own format: a line that gives the kind and the version, and then rows with tabs between the cells.

A row of roles may head the columns. Without one, a deck's rows are `answer<TAB>clue[<TAB>alternatives]`.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from voice_ref._core.errors import UserError
from voice_ref._core.lists import ROLES, Kind
from voice_ref._files.sheets import Row, parse_table

VERSION = 1
FIRST_LINE = f"# voice-ref deck {VERSION}"
AS_WRITTEN = "# Capitals are as written."

# A spreadsheet that saves the file again may quote the first line and add separators to it.
_FIRST_LINE = re.compile(r'"?# voice-ref (deck|words|class) (\d{1,9})"?[ \t,;]*$', re.MULTILINE)
_COMMENT = re.compile(r'^"?#.*', re.MULTILINE)
# A spreadsheet would run a cell that starts with one of the first four, and the last starts a comment.
_NEEDS_GUARD = re.compile(r"'*[=+\-@#]")


def first_line(kind: Kind) -> str:
    return f"# voice-ref {kind} {VERSION}"


def native_kind(text: str, source: str) -> Kind | None:
    found = _FIRST_LINE.match(text)
    if found and int(found[2]) > VERSION:
        raise UserError(f"{source} is in {found[1]} format {found[2]}. Update voice-ref to read it.")
    return next((kind for kind in ROLES if found and kind == found[1]), None)


def native_rows(text: str, source: str) -> list[Row]:
    body = _COMMENT.sub("", text)
    rows = parse_table(body, source, "\t" if "\t" in body else None).rows
    return [Row(row.number, tuple(map(_unguarded, row.cells))) for row in rows]


def encoded(rows: Iterable[Sequence[str]], separator: str = "\t") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    # Excel needs the byte order mark to show accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def guarded(cell: str) -> str:
    """Safe to write: a leading apostrophe tells a spreadsheet, and our reader, that the rest is text."""
    return "'" + cell if _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
