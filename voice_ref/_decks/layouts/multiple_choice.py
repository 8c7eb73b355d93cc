"""Questions with options and a key, as in Kahoot and Blooket. The right option is the answer."""

import re
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from voice_ref._decks.columns import role_of
from voice_ref._decks.layouts.table import QUIZ_HEADINGS, Table, quoted
from voice_ref._files.sheets.rows import MAX_COLUMNS, Row

_ROWS_ABOVE_HEADER = 20
_SAMPLE_ROWS = 200
_OPTION_HEADING = re.compile(
    r"(?:(?:answer|ans|option|opt|choice|response)s? ?)+([a-h1-8])\b.*|([a-h1-8])[.)]?"
)
_KEY_HEADING = re.compile(r"(?:is |the )?(?:correct|right|key\b|solution|ans(?:wer)?\b(?! ?[a-h1-8]\b)).*")
_QUESTION_HEADING = re.compile(r"(?:q|stem|question(?! ?(?:#|no\b|num|id\b|type|image)).*)")
_KEY = re.compile(r"(?:(?:answer|option|choice)[ _]?)?\(?([a-h0-8])[.)]?", re.IGNORECASE)
_BETWEEN_KEYS = re.compile(r" ?(?:[,;&/]|\band\b) ?|(?<=\d)\.(?=\d)")
_OPTION_LABEL = re.compile(r"\(?[A-Ha-h][.):] ")


class _Columns(NamedTuple):
    question: int
    options: list[int]
    key: int
    first_row: int


def read_multiple_choice(table: Table) -> Table | None:
    columns = _by_headings(table.rows) or _by_content(table.rows)
    if not columns:
        return None
    # A template's unused rows hold only their numbers.
    asked = [columns.question, *columns.options]
    body = [row for row in table.rows[columns.first_row :] if any(map(row.cell, asked))]
    keys = [re.sub(r"^(\d)\.0$", r"\1", row.cell(columns.key)) for row in body]
    # Where options are figures, "2" could be either. One column does not mix the two.
    spelt_out = sum(row.cell(columns.key) in map(row.cell, columns.options) for row in body)
    by_text = spelt_out > sum(bool(_places(key, 0)) for key in keys) or spelt_out == len(body) > 2
    rows = [QUIZ_HEADINGS]
    warnings = dict(table.warnings)
    may_be_from_zero = not by_text and any(map(str.isdigit, keys)) and str(len(columns.options)) not in keys
    from_zero = may_be_from_zero and ("0" in keys or table.counts_from_zero)
    if from_zero and "0" not in keys:
        warnings[body[0].number] = "the keys were counted from 0, as programs do. Check the answers"
    for key, row in zip(keys, body, strict=True):
        question = row.cell(columns.question)
        options = _unlabelled([row.cell(n) for n in columns.options])
        right = _right_options(key, options, by_text, first_number=0 if from_zero else 1)
        if not right:
            fault = f"its key {quoted(key)} names none of its options" if key else "it has no key"
            warnings[row.number] = f"left out, because {fault}"
            continue
        rows.append(Row(row.number, (right[0], question, *right[1:])))
    titles = tuple(table.rows[: max(0, columns.first_row - 1)])
    sheet = table.sheet._replace(rows=rows, separator="", comments=table.sheet.comments + titles)
    return replace(table, sheet=sheet, warnings=warnings)


def _by_headings(rows: list[Row]) -> _Columns | None:
    for at, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        names = [re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", cell[:80]).lower() for cell in row.cells]
        found = map(_OPTION_HEADING.fullmatch, names)
        marks = {n: option[1] or option[2] for n, option in enumerate(found) if option}
        rest = {n: name for n, name in enumerate(names) if n not in marks}
        keys = [n for n in rest if _KEY_HEADING.fullmatch(rest[n])]
        keys = keys or [n for n in rest if role_of(rest[n]) == "answer"]
        questions = [n for n in rest if _QUESTION_HEADING.fullmatch(rest[n])]
        questions = questions or [n for n in rest if role_of(rest[n]) == "clue"]
        # Either of the two may be missing, and each row then says so.
        if (questions or keys) and len(set(marks.values())) > (1 if questions and keys else 2):
            below = rows[at + 1 : at + _SAMPLE_ROWS]
            question = max(
                questions, key=lambda n: sum(len(each.cell(n)) for each in below), default=MAX_COLUMNS + 1
            )
            key = min(keys, key=lambda n: "correct" not in names[n], default=MAX_COLUMNS + 1)
            return _Columns(question, sorted(marks, key=lambda n: marks[n]), key, at + 1)
    return None


def _by_content(rows: list[Row]) -> _Columns | None:
    """With no headings that we know: a question, three or more options, and a column of keys."""
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row.cells) > 4]
    if len(sample) < 2 or {"answer", "clue"} <= set(map(role_of, sample[0].cells)):
        return None
    # The first row may be a header.
    columns = [[row.cell(n) for row in sample[1:]] for n in range(max(len(row.cells) for row in sample))]
    question = next((n for n, cells in enumerate(columns) if not _most(cells, str.isdigit)), 0)
    keys = [n for n, cells in enumerate(columns) if n > question and _most(cells, _KEY.fullmatch)]
    if not keys or median(row.cell(question).count(" ") for row in sample) < 2:
        return None
    key = keys[-1]
    options = [n for n in range(question + 1, len(columns)) if n != key and (n < key or key == question + 1)]
    if options and not _most(columns[options[0]], str.isdigit):
        options = [n for n in options if not _most(columns[n], str.isdigit)]  # Not the time limit.
    first_row = rows.index(sample[0]) + (0 if _KEY.fullmatch(sample[0].cell(key)) else 1)
    return _Columns(question, options, key, first_row) if len(options) > 2 else None


def _most(cells: list[str], fits: Callable[[str], object]) -> bool:
    return 3 * sum(bool(fits(cell)) for cell in cells) > 2 * len(cells)


def _unlabelled(options: list[str]) -> list[str]:
    labelled = all(_OPTION_LABEL.match(option) for option in options if option)
    return [_OPTION_LABEL.sub("", option, count=1) for option in options] if labelled else options


def _right_options(key: str, options: list[str], by_text: bool, first_number: int) -> list[str]:
    label = _OPTION_LABEL.match(key)
    texts = {key.casefold(), key[label.end() :].casefold() if label else ""} - {""}
    named = [option for option in options if option.casefold() in texts][:1]
    if key and not any(options) and not _places(key, 0):
        return [key]  # A question with a typed answer.
    places = _places(label[0].strip(" :") if label else key, first_number)
    placed = [options[at] for at in places if 0 <= at < len(options) and options[at]]
    return named if (by_text and named) or len(placed) < len(places) or not placed else placed


def _places(key: str, first_number: int) -> list[int]:
    marks = [_KEY.fullmatch(part) for part in _BETWEEN_KEYS.split(key[:60])]
    found = [mark[1].lower() for mark in marks if mark] if all(marks) else []
    return [int(mark) - first_number if mark.isdigit() else ord(mark) - ord("a") for mark in found]
