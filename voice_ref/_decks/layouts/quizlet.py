"""Quizlet's export, which puts any mark of the user's own within a card and between cards."""

import re
from collections import Counter
from statistics import median

from voice_ref._decks.columns import LIST_MARK
from voice_ref._decks.layouts.anki import without_markup
from voice_ref._decks.layouts.table import Table
from voice_ref._files.sheets.rows import MAX_COLUMNS, Row, Sheet, add_row, clean
from voice_ref._files.sheets.text import TYPED_MARKS, comments_in, is_comment

# A run of symbols, or the spaces that line up a second column.
_MARK = re.compile(
    r"(?<=[\w.)\]?!]) *+([-=:~/\\<>@#$%^&*+;|\u2013\u2192\u21d2\u2022\u2026]++|_{2,}+|\.{3,}+)(?= *+\S)"
    r"|(?<=[^\s,;|]) {2,}+(?=[^\s,;|])"
)
_BETWEEN_CARDS = re.compile(r"([;|#@$%~/*+=-])\1+|\|")
_USUAL_MARK = re.compile(r"[\t,;|]| [-=\u2013\u2014] |: ")
_SAMPLE_LINES = 200
_LONGEST_TERM_CHARACTERS = 60


def one_card_a_line(text: str) -> str:
    """Quizlet can put a semicolon or another mark between cards, so that the whole set is one line."""
    line = text.strip()
    if "\n" in line:
        return text
    runs = Counter(run[0] for run in _BETWEEN_CARDS.finditer(line))
    for between in [*(re.escape(run) for run, count in runs.most_common(3) if count > 1), ";(?! )"]:
        pieces = [piece for piece in re.split(between, line.rstrip(";")) if piece]
        own = _marks_in(pieces[0]) if len(pieces) > 2 else []
        for mark in ("\t", ",", *TYPED_MARKS, *own):
            held = sum(mark in piece for piece in pieces)
            if len(pieces) > 1 and mark in pieces[0] and 2 * held > len(pieces):
                return "\n".join(pieces)
    return text


def read_own_mark(text: str) -> Table | None:
    lines = text.split("\n")
    sample = [line.strip() for line in lines[:_SAMPLE_LINES] if line.strip() and not is_comment(line)]
    counts = Counter(mark for line in sample for mark in _marks_in(line))
    mark, count = max(counts.items(), key=lambda found: (found[1], len(found[0])), default=("", 0))
    if count < max(2, 0.6 * len(sample)):
        return None
    meanings = [pair[1].count(" ") + 1 for line in sample if len(pair := _split(line, mark)) > 1]
    if mark in "-/&" and median(meanings or [0]) < 3:
        return None  # Words such as "well-known".
    # An example or a part of speech may follow, after the same mark.
    has_columns = mark.strip(" -") and 2 * sum(line.count(mark) > 1 for line in sample) > len(sample)
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not is_comment(line):
            cells = line.split(mark, MAX_COLUMNS) if has_columns else _split(line.strip(), mark)
            add_row(rows, number, [clean(cell) for cell in cells])
    return without_markup(Sheet(rows, comments=comments_in(lines)))


def _marks_in(line: str) -> list[str]:
    """The unusual marks that come before any usual one."""
    line = LIST_MARK.sub("", line)[:_LONGEST_TERM_CHARACTERS]
    usual = _USUAL_MARK.search(line)
    marks = []
    for found in _MARK.finditer(line):
        mark = found[1] or "  "
        if not usual or found.end() <= usual.start() or (len(mark) > 1 and found.start(1) == usual.start()):
            marks.append(mark)
    if usual and (usual[0] == "\t" or line[usual.end() : usual.end() + 1] != " "):
        marks = [mark for mark in marks if len(mark.strip()) > 1 and usual[0] != "\t"]
    return [] if line.startswith(('"', "<", "{{")) else list(dict.fromkeys(marks))


def _split(line: str, mark: str) -> list[str]:
    if mark == "  ":
        return re.split(r"(?<![.)]) {2,}|(?<=\D[.)]) {2,}", line, maxsplit=10)
    if mark == "-" and (capital := re.search(r"-(?=[A-Z])| -|- ", line[:_LONGEST_TERM_CHARACTERS])):
        return [line[: capital.start()], line[capital.end() :]]  # The term may hold a hyphen too.
    return line.split(mark, 1)
