"""What every table reader returns, and the cleaning that every cell gets."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from voice_ref._core.errors import UserError

MAX_ROWS = 200_000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 50_000_000
# Blank rows take time too. This is ten sheets with something in their last row.
_MAX_ROWS_WITH_BLANKS = 10_500_000
# Composing takes quadratic time on a long run of accents.
_LONGEST_COMPOSED_CHARACTERS = 2_000

_TERMINAL_ESCAPE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"  # colours and cursor moves
    r"|(?:\x1b[\]PX^_]|[\x90\x9d])[^\x07\x1b\x90\x9c\x9d]*+(?:\x07|\x1b\\|\x9c)"  # titles, links, clipboard
    r"|\x1b[ -/]*+[0-~]"
)
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)

Cells = Iterable[list[str]]


class Row(NamedTuple):
    """`number` is the one that an editor or a spreadsheet shows. The last cell is never empty."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Sheet(NamedTuple):
    rows: list[Row]
    sheet: str = ""
    separator: str = ""
    # A space follows the separators, so they cannot be told from the same mark inside a cell's text.
    spaced: bool = False
    # Rows differ in their number of separators, as a spreadsheet's never do.
    ragged: bool = False
    # The `# comment` lines and titles, which are not among the rows.
    comments: tuple[Row, ...] = ()
    # A hidden sheet's rows are not read.
    hidden: bool = False


def plain(text: str) -> str:
    """Without control characters, terminal escapes or odd spaces. Its lines and tabs stay."""
    return "\n".join(
        line if line.replace("\t", "").isprintable() else _ODD_SPACE.sub(" ", _visible(line))
        for line in text.split("\n")
    )


def _visible(text: str) -> str:
    return _INVISIBLE.sub("", _TERMINAL_ESCAPE.sub("", text))


def clean(text: str) -> str:
    """One line of plain text: no control characters or terminal escapes, single spaces, composed accents."""
    if not text.isprintable():
        text = _visible(text)
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= _LONGEST_COMPOSED_CHARACTERS else text


def add_row(rows: list[Row], number: int, cells: list[str]) -> None:
    """Keeps a row of clean cells, unless it is blank."""
    while cells and not cells[-1]:
        cells.pop()
    if cells:
        rows.append(Row(number, tuple(cells)))


def gather(found: Iterable[tuple[str, bool, Cells]], path: Path) -> list[Sheet]:
    """A workbook's sheets, within the limits, from each one's name, whether it is hidden, and its cells."""
    sheets: list[Sheet] = []
    characters = seen = 0
    for name, hidden, all_cells in found:
        rows: list[Row] = []
        for number, cells in enumerate(() if hidden else all_cells, 1):
            seen += 1
            if cells:
                # Any number of cells can share one long string, so what they hold counts as unpacked too.
                characters += sum(map(len, cells)) + len(cells)
                add_row(rows, number, cells)
                refuse_too_many(len(rows), str(path))
            if characters > MAX_UNPACKED_BYTES or seen > _MAX_ROWS_WITH_BLANKS:
                raise too_large(path)
        sheets.append(Sheet(rows, sheet=clean(name), hidden=hidden))
        refuse_too_many(sum(len(sheet.rows) for sheet in sheets), str(path))
    return sheets


def too_large(path: Path) -> UserError:
    return UserError(f"{path} unpacks to more than the limit. Copy the part that you need to a new file.")


def refuse_too_many(row_count: int, source: str) -> None:
    if row_count > MAX_ROWS:
        raise UserError(f"{source} has more than {MAX_ROWS:,} rows, the limit. Split it into smaller files.")
