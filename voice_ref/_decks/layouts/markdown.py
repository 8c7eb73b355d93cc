"""Markdown: tables, lists with the word in bold, and glossaries with a heading for each word."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

from voice_ref._core.errors import UserError
from voice_ref._decks.headwords import PART_OF_SPEECH
from voice_ref._decks.layouts.labelled import read_labelled
from voice_ref._decks.layouts.table import HEADINGS, SAMPLE_CHARACTERS, Table, quoted
from voice_ref._decks.sections import is_section
from voice_ref._files.sheets.rows import Row, Sheet, add_row, clean

if TYPE_CHECKING:
    from markdown_it.token import Token

# The parser takes seconds for this much.
MAX_CHARACTERS = 1_000_000
_MARKED_LINE = re.compile(
    r"^ *(?:(?:[-*+]|\d+\.) +)?(?:\*\*|__)\w[^\t\n]*$|^#{2,6} \w|^\| ?:?---", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n)+---\n")
# CommonMark does not take `**term: **meaning` for bold, though its writer does.
_LOOSE_BOLD = re.compile(r"(?<!\S)\*\*(\w[^*\n]{0,100}?) *\*\*(?=\w)")
_AFTER_TERM = re.compile(
    rf"^ ?(?:/[^/]+/ ?)?"
    rf"(?:{PART_OF_SPEECH}|(?i:noun|verb|adjective|adverb|definition|meaning)(?= ?[-:\u2013\u2014]|$))?"
    r" ?(?:[-:=,;|\u2013\u2014]+ ?)?"
)


class _Line(NamedTuple):
    number: int
    text: str
    # What it begins with in bold.
    term: str
    # "h2", "p" or "td".
    tag: str
    carries_on: bool


def is_markdown(text: str, suffix: str) -> bool:
    marked = _MARKED_LINE.findall(sample := text[:SAMPLE_CHARACTERS])
    is_table = any(line.startswith("|") for line in marked)
    quotes_cells = re.search(r'\*\*[,;]"', sample)
    return suffix in (".md", ".markdown") or is_table or (len(marked) > 1 and not quotes_cells)


def read_markdown(text: str, source: str) -> list[Table] | str:
    """Its tables or its glossary. Failing those, its plain text line for line, for the other readers."""
    from markdown_it import MarkdownIt  # Slow to load.

    if len(text) > MAX_CHARACTERS:
        raise UserError(f"{source} is Markdown of more than 1 MB, the limit. Split it into smaller files.")
    text = _FRONT_MATTER.sub(lambda found: "#\n" * found[0].count("\n"), text)
    text = _LOOSE_BOLD.sub(r"**\1** ", text)
    tokens = MarkdownIt("commonmark").enable("table").disable(["code", "reference"]).parse(text)
    lines = list(_lines(tokens))
    prose = [line for line in lines if line.tag not in ("td", "th")]
    if 2 * sum(line.tag == "p" for line in prose) < len(lines) - len(prose):
        return list(_tables(lines))
    plain = text.split("\n")
    for line in prose:
        # List marks tell words from the lines around them, and a heading's marks give its level.
        if line.tag != "p":
            plain[line.number - 1] = f"{'#' * int(line.tag[1])} {line.text}"
        else:
            mark = re.match(r"\d+[.)] |[-*+] ", plain[line.number - 1])
            plain[line.number - 1] = mark[0] + line.text if mark else line.text
    if table := read_labelled("\n".join(plain)) or _glossary(lines):
        return [table]
    return "\n".join(plain)


def _lines(tokens: list["Token"]) -> Iterator[_Line]:
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map:
            continue
        number = token.map[0] + 1
        text = ""
        term = ""
        leads = False
        for part in (*(token.children or ()), None):
            if part is None or part.type in ("softbreak", "hardbreak"):
                yield _Line(number, text, term, opening.tag, number > token.map[0] + 1)
                number += 1
                text = ""
                term = ""
            elif part.type in ("text", "code_inline"):
                text += part.content
            elif part.type == "html_inline" and part.content.startswith("<br"):
                text += " "
            elif part.type == "strong_open":
                leads = not text
            elif part.type == "strong_close" and leads:
                term = text


def _tables(lines: list[_Line]) -> Iterator[Table]:
    """Each table, with the titles above it. Prose that follows a table is reported."""
    table = Table(Sheet([]))
    is_first = True
    for number, run in groupby(lines, lambda line: line.number):
        cells = list(run)
        texts = [clean(cell.text) for cell in cells]
        tag = cells[0].tag
        if table.rows and tag not in ("td", "p"):
            yield table
            table = Table(Sheet([]))
            is_first = False
        if tag in ("td", "th"):
            add_row(table.rows, number, texts)
        elif tag == "p" and (table.rows or not is_first):
            table.warnings[number] = f"left out, because {quoted(texts[0])} is outside the table"
        else:
            table.sheet = table.sheet._replace(comments=(*table.sheet.comments, Row(number, (texts[0],))))
    yield table


def _glossary(lines: list[_Line]) -> Table | None:
    bold = sum(bool(line.term) and line.tag == "p" for line in lines)
    levels = Counter(
        line.tag
        for line, below in pairwise(lines)
        if line.tag[0] == "h" and below.tag == "p" and len(line.text) > 1 and not is_section(line.text)
    )
    level, headed = levels.most_common(1)[0] if levels else ("", 0)
    paragraphs = sum(line.tag == "p" and not line.carries_on for line in lines)
    different = len({line.term for line in lines if line.term})
    if different > max(1, headed) and 3 * bold >= paragraphs:
        level = ""
    elif headed < 2 or 3 * headed < paragraphs or _lists_under_topics(lines, headed):
        return None
    rows = [HEADINGS]
    titles = []
    is_open = False
    for line in lines:
        text = clean(line.text)
        if line.tag == level:
            rows.append(Row(line.number, (text, "")))
        elif line.tag[0] == "h":
            titles.append(Row(line.number, (text,)))
        elif line.term and not level:
            meaning = _AFTER_TERM.sub("", clean(line.text[len(line.term) :]))
            rows.append(Row(line.number, (clean(line.term).rstrip(":-\u2013 "), meaning)))
        elif is_open and (not rows[-1].cells[1] or (line.carries_on and rows[-1].cells[1][-1] not in ".?!")):
            term, meaning = rows[-1].cells
            meaning = f"{meaning} {text}" if meaning else _AFTER_TERM.sub("", text)
            rows[-1] = Row(rows[-1].number, (term, meaning.strip()))
        elif text:
            rows.append(Row(line.number, (text,)))
        is_open = len(rows[-1].cells) == 2 and not (titles and titles[-1].number == line.number)
    rows = [row if row.cells[-1] else Row(row.number, row.cells[:1]) for row in rows]
    has_meanings = any(len(row.cells) > 1 for row in rows[1:])
    return Table(Sheet(rows, comments=tuple(titles))) if has_meanings else None


def _lists_under_topics(lines: list[_Line], headed: int) -> bool:
    """Whether what follows the headings is words, or whole cards, rather than meanings."""
    firsts = [below.text for line, below in pairwise(lines) if line.tag[0] == "h" and below.tag == "p"]
    is_card = re.compile(r"(?!Def|Mean)\S+(?: \S+)?(?:: | [-=\u2013\u2014] |$)|(?:\S+, ){2}")
    return 2 * sum(bool(is_card.match(text)) for text in firsts) > headed
