"""Turns a file into tables. Each layout has a small reader, which gives None for a file of another kind."""

import re
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._decks.layouts.anki import read_anki, without_markup
from voice_ref._decks.layouts.dictionary import read_dictionary
from voice_ref._decks.layouts.json_cards import read_json
from voice_ref._decks.layouts.labelled import read_labelled
from voice_ref._decks.layouts.markdown import is_markdown, read_markdown
from voice_ref._decks.layouts.multiple_choice import read_multiple_choice
from voice_ref._decks.layouts.quizlet import one_card_a_line, read_own_mark
from voice_ref._decks.layouts.table import Table
from voice_ref._decks.layouts.two_lines import read_two_lines
from voice_ref._decks.native import native_kind, native_rows
from voice_ref._files.sheets import Sheet, parse_table, read_file
from voice_ref._files.sheets.rows import clean, plain, refuse_too_many
from voice_ref._files.sheets.text import comments_in

# The more particular a layout, the earlier it is tried.
_LINE_READERS = (read_labelled, read_dictionary, read_own_mark, read_two_lines)
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)


def read_tables(path: Path, data: bytes) -> list[Table]:
    found = read_file(path, data)
    source = clean(str(path))
    if not isinstance(found, str):
        tables = list(map(without_markup, found))
    elif (kind := native_kind(found, source)) in ("deck", "words"):
        comments = comments_in(found.split("\n", 2)[:2])
        return [Table(Sheet(native_rows(found, source), comments=comments), native_kind=kind)]
    else:
        tables = _text_tables(found, source, path.suffix.lower())
    return [read_multiple_choice(table) or table for table in tables]


def _text_tables(text: str, source: str, suffix: str) -> list[Table]:
    if _WEB_PAGE.match(text):
        raise UserError(f"{source} is a web page or XML. Copy its words into a spreadsheet or a text file.")
    if table := read_anki(text, source):
        return [table]
    if (tables := read_json(text, source)) is not None:
        return tables
    refuse_too_many(text.count("\n"), source)
    text = plain(text)
    if is_markdown(text, suffix):
        found = read_markdown(text, source)
        if not isinstance(found, str):
            return found
        text = found
    text = one_card_a_line(text)
    refuse_too_many(text.count("\n"), source)
    table = next(filter(None, (read(text) for read in _LINE_READERS)), None)
    return [table or without_markup(parse_table(text, source))]
