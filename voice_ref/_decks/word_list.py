"""Bare word lists: words with no clues, down the page, along a line or in a grid."""

import re
from collections.abc import Iterator
from itertools import pairwise

from voice_ref._core.lists import ListRow, Preview
from voice_ref._decks.columns import LIST_MARK, role_of, with_roles
from voice_ref._decks.headwords import is_part_of_speech, words_in
from voice_ref._decks.layouts.table import HEADINGS, QUIZ_HEADINGS, Table, quoted
from voice_ref._decks.sections import NUMBERED_PART, is_section
from voice_ref._files.sheets.rows import Row

_TITLE_ROWS = 5
_SAMPLE_ROWS = 500
_LEADING_SECTION = re.compile(rf"{NUMBERED_PART}[^:,]*: (?=[^A-Z])", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,%]+\)?|\W")
_FORM_FIELD = re.compile(r"(?:Name|Date|Class):? *[_.]{2}")
_NUMBERING = re.compile(r"^\d{1,4}(?:[.)]$|(?:[.)]|\s)\s*(?=[^\W\d]))")


def preview_words(tables: list[Table]) -> list[Preview] | None:
    """One for each table, or None if the file is not a bare list."""
    parts = []
    all_words = []
    for table in tables:
        if (part := _preview(table)) is None:
            return None
        found = [words_in(c) for row in part.rows if row.state == "played" for c in part.cells(row, "word")]
        words = [word for each in found for word in each or ()]
        sentences = found.count(None)
        # Sentences cut at their commas would pass for words, so a list may hold only a few.
        if part.rows and not (len(words) > sentences and sentences <= _TITLE_ROWS + len(words) / 10):
            part = Preview("", "words", (), (), refusal="it is not a list of words")
            words = []
        parts.append(part)
        all_words += words
    return parts if 2 * sum(not _NUMBER.fullmatch(word) for word in all_words) > len(all_words) else None


def _preview(table: Table) -> Preview | None:
    """None if the table has clues."""
    rows = table.rows
    if rows[:1] in ([HEADINGS], [QUIZ_HEADINGS]):
        return None
    for at, header in enumerate(rows[:_TITLE_ROWS]):
        named = [role_of(cell) for cell in header.cells]
        below = rows[at + 1 : at + _SAMPLE_ROWS]
        if "answer" not in named or (at and len(named) == 1):
            continue
        is_known = _is_heading(header.text) if len(named) == 1 else None not in named or "clue" in named
        if is_known and not below and not table.sheet.spaced:
            return None  # Only headings.
        others = [(n, role) for n, role in enumerate(named) if role != "answer"]
        if any(_may_be_clues([row.cell(n) for row in below], role) for n, role in others):
            return None
        if below and named.count("answer") == 1 and len(named) > 1:
            column = named.index("answer")
            body = tuple(_rows(rows[at + 1 :], [column], set()))
            return Preview("", "words", with_roles(rows, header, {column: "word"}), body, header.cells)
    width = max((len(row.cells) for row in rows), default=1)
    columns = list(range(width))
    wide = [row for row in rows[:_SAMPLE_ROWS] if row.filled > 1]
    if len(wide) > 1 and 2 * len(wide) >= min(len(rows), _SAMPLE_ROWS):
        sample = wide[1:] if all(map(role_of, filter(None, wide[0].cells))) else wide
        if 2 * sum(any(cell.count(" ") > 3 for cell in row.cells) for row in sample) > len(sample):
            return None
        columns = [n for n in columns if not _is_bookkeeping([row.cell(n) for row in sample])] or [width]
        rows = [Row(r.number, ("",) * columns[0] + r.cells) if len(r.cells) == 1 else r for r in rows]
    elif table.sheet.spaced and 2 * len(wide) < len(rows):
        rows = [Row(row.number, (", ".join(row.cells),)) for row in rows]  # The commas are a sentence's.
    rows = [row for row in rows if row.number and any(map(row.cell, columns))]  # JSON's keys are in row 0.
    if _has_clues([list(map(r.cell, columns)) for r in rows[:_SAMPLE_ROWS]], 3 if table.sheet.spaced else 4):
        return None
    roles = with_roles(rows, None, dict.fromkeys(columns, "word"))
    return Preview("", "words", roles, tuple(_rows(rows, columns, _titles(rows))))


def _may_be_clues(cells: list[str], role: str | None) -> bool:
    filled = [cell for cell in cells if cell]
    if role in ("clue", "side"):
        return bool(filled)
    is_unknown = not role and 2 * len(filled) > len(cells) and not _is_bookkeeping(cells)
    return is_unknown or 2 * sum(cell.count(" ") > 2 for cell in filled) > len(cells)


def _is_bookkeeping(cells: list[str]) -> bool:
    """Ranks, counts, parts of speech or a level."""
    filled = [cell for cell in cells if cell]
    if all(map(_NUMBER.fullmatch, filled)):
        numbers = [int(digits[:18]) for cell in filled if (digits := re.sub(r"\D", "", cell))]
        steps = [below - above for above, below in pairwise(numbers)]
        return not numbers or 2 * steps.count(1) > len(steps) or (len(steps) > 9 and max(steps) <= 0)
    repeats = len(filled) > 5 and 4 * len(set(filled)) <= len(filled)
    return all(map(is_part_of_speech, filled)) or (repeats and all(cell.count(" ") < 2 for cell in filled))


def _has_clues(rows: list[list[str]], fewest_in_grid: int) -> bool:
    """Two columns are pairs, even of single words. More are a grid of words, unless one is wordy."""
    cells = [list(dict.fromkeys(filter(None, row))) for row in rows]
    cells = [r[1:] if len(r) == 2 and r[1].count(",") > 1 and is_section(r[0]) else r for r in cells]
    wide = [row for row in cells if len(row) > 1]
    if wide and (
        all(map(is_section, wide[0])) or all(re.match(r"\d+[.)] ", cell) for cell in wide[len(wide) // 2])
    ):
        return sum(any(cell.count(" ") > 2 for cell in row) for row in wide[1:]) > len(wide) / 4
    body = cells[cells.index(wide[0]) :] if wide else []
    wordy = sum(any(cell.count(" ") > 2 for cell in row[1:]) or row[0].count(" ") > 3 for row in wide)
    if not wide or (2 * len(wide) < len(cells) and 4 * wordy <= len(body) - 1):
        return False
    widths = [len(row) for row in wide]
    phrases = sum(any(" " in cell for cell in row[1:]) for row in wide)
    is_grid = max(widths) >= fewest_in_grid and 2 * phrases <= len(wide) and 2 * widths.count(2) <= len(wide)
    return 4 * wordy > len(wide) or not (is_grid or (len(wide) == 1 and widths[0] > 2))


def _is_heading(text: str) -> bool:
    return role_of(text) == "answer" and text.lower() not in ("answer", "solution", "target")


def _is_marked(text: str) -> bool:
    return bool(LIST_MARK.match(text) or _NUMBERING.match(text))


def _titles(rows: list[Row]) -> set[int]:
    """The numbers of the rows that are titles by their place, whatever their words."""
    body = [row for row in rows if not is_section(row.text)]
    bare = [row for row in body if not _is_marked(row.text)]
    titles = set()
    if len(bare) < len(body) / 2:  # Whatever leads straight to a first number, or to a bullet.
        for row, below in reversed(list(pairwise(rows))):
            first_mark = r"1\D" if row.text.islower() else r"1\D|\W"
            starts = _is_marked(below.text) and re.match(first_mark, below.text)
            wraps = below.number in titles and below.number == row.number + 1 and " " in row.text
            if (starts or wraps) and not _is_marked(row.text):
                titles.add(row.number)
    numbers = {row.number for row in body}
    openers = [row for row in bare if row.number - 1 not in numbers and row.number + 1 in numbers]
    capitals = [row for row in openers if row.text[0].isupper()]
    is_lower_case = 2 * sum(row.text.islower() for row in body) > len(body)
    if is_lower_case and len(capitals) > max(1, 2 * len(openers) / 3):  # Only each run's first has a capital.
        titles |= {row.number for row in capitals}
    return titles | {rows[0].number} if len(rows) > 1 and _is_title(rows[0], rows[1:4]) else titles


def _is_title(first: Row, below: list[Row]) -> bool:
    """Whether the first row is a heading such as "Words", or is set apart from the rest."""
    if first.filled > 1:
        return all(map(role_of, filter(None, first.cells)))
    is_apart = below[0].number > first.number + 1 and below[-1].number < below[0].number + len(below)
    heads_marks = all(_is_marked(row.text) for row in below)
    return (
        _is_heading(first.text) or heads_marks or (is_apart and len(below) > 1 and not first.text.islower())
    )


def _rows(rows: list[Row], columns: list[int], titles: set[int]) -> Iterator[ListRow]:
    is_numbered = 3 * sum(bool(_NUMBERING.match(row.text)) for row in rows) > len(rows)
    above: dict[int, str] = {}
    for row, below in pairwise([*rows, Row(0, ())]):
        cells = [LIST_MARK.sub("", _NUMBERING.sub("", c) if is_numbered else c) for c in row.cells]
        if len(cells) > 2 and (leading := _LEADING_SECTION.match(cells[0])):
            yield ListRow((leading[0],), row.number, state="title")
            cells[0] = cells[0][leading.end() :]
        own = [n for n in (columns if row.filled > 1 else range(len(cells))) if row.cell(n)]
        named = {n: cells[n] for n in own if cells[n] == row.cell(n) and is_section(cells[n])}
        by_place = row.number in titles and not _is_marked(row.text)
        if by_place or _FORM_FIELD.match(row.text) or (own and len(named) == len(own)):
            # With no figure in it and no list of items below it, it may have been meant as a word.
            heads_items = _is_marked(below.text) or below.number in titles
            is_titled = not row.text.islower() and (row is rows[0] or bool(named))
            is_sure = heads_items or is_titled or not row.text.replace(" ", "").isalpha()
            note = "" if is_sure else f"{quoted(row.text)} was read as a heading"
            yield ListRow(row.cells, row.number, state="title", note=note)
            above = named if len(named) > 1 else {}
        elif above:  # A column for each week.
            padding = ("",) * columns[0]
            yield from (ListRow((*padding, cells[n]), row.number, section=above.get(n, "")) for n in own)
        else:
            yield from (ListRow((title,), row.number, state="title") for title in named.values())
            yield ListRow(tuple("" if n in named else cell for n, cell in enumerate(cells)), row.number)
