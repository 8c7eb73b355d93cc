"""Titles, which part a list into weeks or lessons."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from voice_ref._core.lists import ListRow, Preview

NUMBERED_PART = (
    r"(?:(?:week|unit|list|lesson|set|group|year|grade|term|level|day|test|round|chapter)"
    r"(?: ?#?\d+| (?-i:[A-Z]))|(?:week|unit|lesson) (?:one|two|three|four|five|six|seven|eight|nine|ten))\b"
)
SECTION_HEADING = re.compile(
    r"(?i)(?:week|unit|lesson|section|category|topic|chapter|theme|list)[ _]?(?:no\.?|#)?"
)
_NUMBERED = re.compile(rf"\b{NUMBERED_PART}", re.IGNORECASE)
_TITLE = re.compile(
    r".*:|#[^\W\d]\S*|.*\w (?:words|list|spellings?|vocabulary)"
    r"|(?:spelling|vocabulary|word)s? \w.*|(?:name|date):.*",
    re.IGNORECASE,
)


def is_section(cell: str) -> bool:
    """Such as "Week 3" or "Spelling words"."""
    return not cell.isalpha() and bool(_NUMBERED.search(cell[:100]) or _TITLE.fullmatch(cell[:100]))


def with_sections(preview: Preview) -> Preview:
    """A row's section is in its column of sections, or else it is the row's sheet and the title above it."""
    rows = preview.rows
    if "section" in preview.roles:
        rows = tuple(replace(row, section=preview.cell(row, "section") or row.section) for row in rows)
    elif not preview.sections and any(row.sheet or row.state == "title" for row in rows):
        rows = tuple(row for _, sheet in groupby(rows, lambda row: row.sheet) for row in _titled(list(sheet)))
    names = tuple(dict.fromkeys(row.section for row in rows if row.section and row.state != "title"))
    return replace(preview, rows=rows, sections=names)


def _level(title: str) -> int:
    return len(title) - len(title.lstrip("#"))


def _titled(rows: Sequence[ListRow]) -> Iterator[ListRow]:
    """Where weeks or lessons are numbered, a lesser title is a part of the one above it."""
    all_titles = (" ".join(row.cells) for row in rows if row.state == "title")
    levels = [_level(title) for title in all_titles if _NUMBERED.search(title)]
    section = rows[0].sheet
    seen = Counter[str]()
    for are_titles, group in groupby(rows, lambda row: row.state == "title"):
        run = list(group)
        titles = [title for row in run if are_titles and (title := " ".join(row.cells)).strip("# ")]
        numbered = [at for at, title in enumerate(titles) if _NUMBERED.search(title)]
        if numbered or (titles and (len(levels) < 2 or 0 < _level(titles[0]) <= levels[-1])):
            titles = titles[numbered[-1] :][:2] if numbered else titles[-1:]
            section = ": ".join(filter(None, (rows[0].sheet, *(t.strip(":# ") for t in titles))))[:100]
            seen[section] += 1
            section += f" ({seen[section]})" if seen[section] > 1 else ""
        yield from (replace(row, section=row.section or section) for row in run)
