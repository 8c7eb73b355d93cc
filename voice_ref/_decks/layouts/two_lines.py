"""A word on one line and its meaning on the next."""

import re
from itertools import groupby

from voice_ref._decks.columns import LIST_MARK
from voice_ref._decks.headwords import headwords, is_part_of_speech
from voice_ref._decks.layouts.table import HEADINGS, SAMPLE_CHARACTERS, Line, Table, split_lines
from voice_ref._decks.sections import is_section
from voice_ref._files.sheets.rows import Row, Sheet

_LONGEST_TERM_WORDS = 4
_SEPARATOR = re.compile(r"[,;|]|: | [-=\u2013\u2014] ")
_MEANING_MARK = re.compile(r"^[:=>] ?")
_END_OF_TERM = re.compile(r" ?[-:,;\u2013]+$")


def read_two_lines(text: str) -> Table | None:
    sample, _ = split_lines(text[:SAMPLE_CHARACTERS].replace("\t", " | ").replace("\n | ", "\n"))
    rows = _rows(sample)
    pairs = [row.cells for row in rows if len(row.cells) > 1]
    wordy = sum(meaning.count(" ") > term.count(" ") + 1 for term, meaning in pairs)
    terms = sum(map(_is_term, sample))
    marked = sum(line.text.startswith(":") for line in sample)
    if len(pairs) < 2 or 3 * len(pairs) < 2 * min(terms, len(sample) / 2) or len(rows) > 2 * len(pairs) + 3:
        return None
    cards = sum(_is_a_card(meaning) for _, meaning in pairs)
    if 2 * max(wordy, marked) <= len(pairs) or 2 * cards > len(pairs):
        return None
    lines, comments = split_lines(text)
    return Table(Sheet([HEADINGS, *_rows(lines)], comments=comments))


def _is_a_card(text: str) -> bool:
    """A row of its own, under a topic's name."""
    return bool(re.match(r"[^\s,]+(?: \S+)?(?:[,;]\S|: | [-=|\u2013\u2014] )|[^\s,]+, [^\s,]+,", text))


def _is_term(line: Line) -> bool:
    word = headwords(_term(line))[0]
    is_short = word.count(" ") < _LONGEST_TERM_WORDS and not _SEPARATOR.search(word)
    return is_short and not _MEANING_MARK.match(line.text) and not word.endswith((".", "?"))


def _term(line: Line) -> str:
    return _END_OF_TERM.sub("", LIST_MARK.sub("", line.text)[:200])


def _rows(lines: list[Line]) -> list[Row]:
    lines = [line for line in lines if not is_part_of_speech(line.text)]
    blocks = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda n: n[1].number - n[0])]
    if 2 * sum(len(block) > 1 for block in blocks) <= len(blocks):
        blocks = [lines]  # Blank lines part every line, and so say nothing.
    return [row for block in blocks for row in _block_rows(block)]


def _block_rows(lines: list[Line]) -> list[Row]:
    may_have_title = len(lines) > 2 and (is_section(lines[0].text) or _is_term(lines[1]))
    if may_have_title and (rest := _alternating(lines[1:], either_way=False)):
        return [Row(lines[0].number, (lines[0].text,)), *rest]
    return _alternating(lines, either_way=True) or _by_length(lines)


def _alternating(lines: list[Line], either_way: bool) -> list[Row] | None:
    """Strict turns tell a short meaning from a word."""
    if len(lines) % 2:
        return None
    firsts, seconds = lines[::2], lines[1::2]
    turns = list(zip(firsts, seconds, strict=True))
    asks = len(lines) == 2 or all(line.text.endswith("?") for line in firsts[:2])
    is_longer = all(_term(first).count(" ") > second.text.count(" ") + 1 for first, second in turns)
    if either_way and asks and is_longer and all(map(_is_term, seconds)):
        return [_pair(term, [meaning]) for meaning, term in turns]
    return [_pair(term, [meaning]) for term, meaning in turns] if all(map(_is_term, firsts)) else None


def _by_length(lines: list[Line]) -> list[Row]:
    """A meaning may wrap. Any other line stays alone, to be reported."""
    cards: list[list[Line]] = []
    for line in lines:
        card = cards[-1] if cards and _is_term(cards[-1][0]) else []
        wraps = len(card) > 1 and line.text[0].islower() and not card[-1].text.endswith((".", "!", "?"))
        is_meaning = card and (not _is_term(line) or line.text.count(" ") > _term(card[0]).count(" ") + 1)
        if is_meaning and (len(card) == 1 or wraps):
            card.append(line)
        else:
            cards.append([line])
    return [_pair(top, rest) if rest else Row(top.number, (top.text,)) for top, *rest in cards]


def _pair(term: Line, meaning: list[Line]) -> Row:
    text = " ".join(LIST_MARK.sub("", _MEANING_MARK.sub("", line.text)) for line in meaning)
    return Row(min(term.number, meaning[0].number), (_term(term), text.rstrip(",;")))
