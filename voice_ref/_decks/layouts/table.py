"""What every layout's reader returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from voice_ref._core.lists import Kind
from voice_ref._files.sheets.rows import Row, Sheet, clean
from voice_ref._files.sheets.text import comments_in, is_comment

# Goes on top when a reader knows which column is which.
HEADINGS = Row(0, ("answer", "clue", "alternatives"))
QUIZ_HEADINGS = Row(0, ("answer", "question", "alternatives"))
SAMPLE_CHARACTERS = 20_000


@dataclass
class Table:
    sheet: Sheet
    # What to say of a row that was left out or guessed at, by its number.
    warnings: dict[int, str] = field(default_factory=dict)
    guess_alternatives: bool = True
    native_kind: Kind | None = None
    # Programs number a question's options from 0, and people from 1.
    counts_from_zero: bool = False

    @property
    def rows(self) -> list[Row]:
        return self.sheet.rows


class Line(NamedTuple):
    number: int
    text: str


def split_lines(text: str) -> tuple[list[Line], tuple[Row, ...]]:
    """The lines that hold anything, and the `# comment` lines."""
    raw = text.split("\n")
    lines = (Line(number, clean(line)) for number, line in enumerate(raw, 1) if not is_comment(line))
    return [line for line in lines if any(map(str.isalnum, line.text))], comments_in(raw)


def most_match(text: str, fits: Callable[[str], object]) -> bool:
    """Judged by the top of the file."""
    top = [line.strip() for line in text[:SAMPLE_CHARACTERS].split("\n") if not is_comment(line)]
    lines = [line for line in top if any(map(str.isalnum, line))]
    return 2 * sum(bool(fits(line)) for line in lines) > len(lines)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
