"""Tables of answers and the attempts that were written for them."""

import re
from typing import NamedTuple

from voice_ref._core.errors import UserError
from voice_ref._files.sheets.rows import Row

_ANSWER_HEADING = re.compile(r"(?:correct|right) .*|(?:the )?(?:answer|word|target|expected|correct)s?")
_ATTEMPT_HEADING = re.compile(
    r".*\b(?:attempts?|guess(?:es)?|written|wrote|typed|(?:mis)?spellings?|responses?)\b.*"
    r"|(?:child|pupil|student)\S* answers?"
)
_SHAPE = "Each line needs an answer, a tab, then the attempt."


class Pair(NamedTuple):
    answer: str
    attempt: str


def find_pairs(rows: list[Row], source: str) -> list[Pair]:
    """The pairs in the first two columns, or in the columns that a header names."""
    if all(len(row.cells) == 1 for row in rows) and any(" " in row.cells[0] for row in rows):
        rows = _split_at_spaces(rows, source)
    top = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    header = next((at for at, row in enumerate(rows[: top + 3]) if _named_columns(row)), None)
    if header is None:
        start = next((at for at, row in enumerate(rows[:top]) if not _is_title(row, rows[at + 1])), top)
        rows = rows[start:]
        first = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
        answers = first
        attempts = first + 1
    else:
        answers, attempts = _named_columns(rows[header]) or (0, 1)
        rows = [row for row in rows[header:] if row.cells != rows[header].cells]
    if not rows:
        raise UserError(f"{source} holds no pairs. {_SHAPE}")
    for row in rows:
        if not row.cell(answers):
            raise UserError(f"{source}, line {row.number}, has no answer. {_SHAPE}")
    return [Pair(row.cell(answers), row.cell(attempts)) for row in rows]


def _named_columns(row: Row) -> tuple[int, int] | None:
    names = [re.sub(r"[\s_]+", " ", cell.casefold()).strip(":#* ") for cell in row.cells]
    answers = next((n for n, name in enumerate(names) if _ANSWER_HEADING.fullmatch(name)), None)
    if answers is None:
        return None
    for n, name in enumerate(names):
        # In "word, answer" the answer is the child's.
        if n != answers and (
            _ATTEMPT_HEADING.fullmatch(name) or (names[answers], name) == ("word", "answer")
        ):
            return answers, n
    return None


def _is_title(row: Row, below: Row) -> bool:
    """A lone cell above the first pair is a title, or an answer that nobody attempted."""
    text = row.cells[-1]
    set_apart = below.number > row.number + 1 or (text[0].isupper() and below.cells[0].islower())
    return set_apart or text.count(" ") > 1 or bool(re.search(r"[\d:]|(?i:spellings|pairs)|^[A-Z].* ", text))


def _split_at_spaces(rows: list[Row], source: str) -> list[Row]:
    """Some editors turn tabs into spaces, which is clear enough while every line has two words."""
    for row in rows:
        if row.cells[0].count(" ") != 1:
            raise UserError(f"{source}, line {row.number}, has no tab. {_SHAPE}")
    return [Row(row.number, tuple(row.cells[0].split())) for row in rows]
