"""Tables in plain text, as spreadsheets save them and as people type them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from voice_ref._files.sheets.rows import MAX_COLUMNS, Row, Sheet, add_row, clean, plain, refuse_too_many

# People type these between a word and the rest of the line, so only the first one parts anything.
TYPED_MARKS = (" - ", " \u2013 ", " \u2014 ", " = ", ": ", "\u2014", "::")
# One list often mixes these, since a word processor changes only some of its hyphens.
_DASHES = (" - ", " \u2013 ", " \u2014 ", "\u2014")
_ANY_DASH = re.compile(
    r" -+ | ?[\u2013\u2212] | [\u2013\u2212]| ?\u2014 ?|(?<=\w)- (?!and |or )| -(?=[^\W\d])"
)
_LONGEST_HEAD_WORDS = 4
_MARKS = ("\t", ";", "|", ",", *TYPED_MARKS)
_SAMPLE_ROWS = 200
_MOST_LINES_IN_A_ROW = 500

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)
# "#1 fan" and "# of legs on a spider" are text. Code fences come along when a table is copied from a chat.
_COMMENT = re.compile(r" *(?:\"?#+ +(?!of |[,;|\t \"])|#+ *$|```\w* *$)")
# Unicode keeps this character for a program's own use.
_STAND_IN = "\uffff"
_QUOTED = r' *+"(?:[^"]++|"")*+"'


class _Record(NamedTuple):
    number: int
    text: str
    cells: list[str]


def parse_table(text: str, source: str, separator: str | None = None) -> Sheet:
    """Lines end in line feeds, as `read_text` leaves them. `source` names the text in messages."""
    refuse_too_many(text.count("\n"), source)
    if hint := _EXCEL_HINT.match(text):
        separator = hint[1]
        text = text[hint.end() :]
    lines = plain(text).split("\n")
    separator = separator or _find_separator(lines, [mark for mark in _MARKS if mark in text])
    records = list(_records(lines, separator))
    spaced = separator in ",;" and _is_spaced(_parted(records), separator)
    if separator in ",;" and not spaced:
        records = _rejoin_punctuation(records, separator)
    rows: list[Row] = []
    for number, _, cells in records:
        add_row(rows, number, [clean(cell) for cell in cells])
    ragged = len({len(record.cells) for record in records} - {1}) > 1
    return Sheet(rows, separator=separator, spaced=spaced, ragged=ragged, comments=comments_in(lines))


def comments_in(lines: list[str]) -> tuple[Row, ...]:
    found = ((number, line) for number, line in enumerate(lines, 1) if is_comment(line))
    return tuple(Row(number, (clean(line.strip('`",; \t')),)) for number, line in found)


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def _find_separator(lines: list[str], marks: list[str]) -> str:
    """The mark that parts the most rows. Of near equals, the one that looks least like punctuation.

    CSV sniffers know no `word - clue`, and are misled by titles and by the commas in clues.
    """
    parted = {mark: _parted(_records(lines, mark)) for mark in marks}
    most = max(map(len, parted.values()), default=0)
    if 2 * len(parted.get("\t", ())) >= most:
        return "\t"

    def merit(mark: str) -> tuple[bool, int, float]:
        rows = parted[mark]
        unspaced = mark not in TYPED_MARKS and not _is_spaced(rows, mark)
        return unspaced or mark == "|", len(rows), -sum(len(row.cells[0]) for row in rows) / len(rows)

    return max((mark for mark in marks if len(parted[mark]) >= 0.6 * most), key=merit)


def _parted(records: Iterable[_Record]) -> list[_Record]:
    return [record for record in islice(records, _SAMPLE_ROWS) if len(record.cells) > 1]


def _is_spaced(records: list[_Record], mark: str) -> bool:
    """Whether a space follows most rows' first separator."""
    spaced = re.compile(rf"(?:{_QUOTED})?+[^{mark}]*+[{mark}] +(?!{_QUOTED} *(?:[{mark}]|$))[^ {mark}]")
    return 2 * sum(bool(spaced.match(record.text)) for record in records) > len(records)


def _records(lines: list[str], mark: str) -> Iterator[_Record]:
    at = 0
    while at < len(lines):
        used = 1
        if lines[at].strip() and not _COMMENT.match(lines[at]):
            cells, used = _split(lines, at, mark)
            yield _Record(at + 1, "\n".join(lines[at : at + used]), cells)
        at += used


def _split(lines: list[str], at: int, mark: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and how many lines it takes."""
    unquoted = lines[at].split(mark, 1 if mark in TYPED_MARKS else MAX_COLUMNS)
    if mark in _DASHES and (len(unquoted) == 1 or len(unquoted[0].split()) > _LONGEST_HEAD_WORDS):
        unquoted = _split_at_any_dash(lines[at], is_first=at == 0) or unquoted
    if '"' not in lines[at]:
        return unquoted, 1
    delimiter = _STAND_IN if mark in TYPED_MARKS else mark
    below = (lines[n] for n in range(at + 1, min(at + _MOST_LINES_IN_A_ROW, len(lines))))
    unpadded = (_unpadded(line, delimiter) + "\n" for line in chain([delimiter.join(unquoted)], below))
    try:
        reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=mark != " ", strict=True)
        cells = [cell.replace(delimiter, mark) for cell in next(reader)[: MAX_COLUMNS + 1]]
    except (csv.Error, ValueError):
        return unquoted, 1  # Quizlet quotes nothing, so its quotation marks are part of the clue.
    taken = reader.line_num > 1 and [line for cell in cells for line in cell.split("\n")[1:] if line]
    if taken and all(line.partition(mark)[2][:1].isalpha() for line in taken):
        return unquoted, 1  # Two stray quotes, with whole rows between them.
    return cells, reader.line_num


def _split_at_any_dash(line: str, is_first: bool) -> list[str] | None:
    dash = _ANY_DASH.search(line, len(line) - len(line.lstrip(" -")))
    if not dash:
        return None
    head, rest = line[: dash.start()], line[dash.end() :]
    is_title = is_first and len(rest.split()) < 3
    return None if is_title or len(head.split()) > _LONGEST_HEAD_WORDS else [head, rest]


def _unpadded(line: str, delimiter: str) -> str:
    """The csv module allows spaces before a quoted cell, but not after it."""
    if '" ' not in line:
        return line
    mark = re.escape(delimiter)
    return re.sub(rf'((?:^|{mark}){_QUOTED}|^(?:[^"]|"")*+") +(?={mark}|$)', r"\1", line)


def _rejoin_punctuation(records: list[_Record], mark: str) -> list[_Record]:
    """Where no space follows the separators, a mark with a space after it, or in 1,000, is text."""
    unspaced = (at for at, row in enumerate(records) if len(row.cells) > 1 and not _is_spaced([row], mark))
    if (top := next(unspaced, None)) is None:
        return records
    width = len(_rejoined(records[top], mark).cells)
    # Such as "Week 3, animals": nothing as long as a clue comes after the mark.
    if any(len(cell.split()) > 3 for row in records[:top] for cell in row.cells[1:]):
        top = 0
    titles = [row._replace(cells=[row.text]) if len(row.cells) > 1 else row for row in records[:top]]
    return titles + [row if len(row.cells) <= width else _rejoined(row, mark) for row in records[top:]]


def _rejoined(record: _Record, mark: str) -> _Record:
    quoted_cell = rf"(?:^|{mark}|(?<={mark})){_QUOTED} *(?:{mark}|$)"
    punctuation = rf"{mark}(?= +[^ {mark}])" + (r"|(?<=\d),(?=\d{3}(?!\d))" if mark == "," else "")
    masked = re.sub(f"({quoted_cell})|{punctuation}", lambda found: found[1] or _STAND_IN, record.text)
    cells, _ = _split(masked.split("\n"), 0, mark)
    cells = [cell.replace(_STAND_IN, mark) for cell in cells]
    return record._replace(cells=cells) if len(cells) > 1 else record
