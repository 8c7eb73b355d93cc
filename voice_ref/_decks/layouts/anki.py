"""Anki's notes and cards in plain text."""

import re

from voice_ref._decks.blanking import BLANK
from voice_ref._decks.layouts.markup import html_to_text, without_stray_markup
from voice_ref._decks.layouts.table import Table, most_match
from voice_ref._files.sheets.rows import Row, Sheet, add_row, clean
from voice_ref._files.sheets.text import parse_table

_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)\n?"
)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE_MARK = re.compile(r"(\{\{c\d++(?:,\d++)*+::|\}\})")
_OCCLUSION = re.compile(r"::image-occlusion:|image-occlusion-canvas")
_PICTURE_NOTE = "left out, because it hides part of a picture, which cannot be said"
_MEDIA = re.compile(r"\[(?:sound|anki):[^\[\]]*+\]|\[\[type:[^\[\]]*+\]\]")


def read_anki(text: str, source: str) -> Table | None:
    """The notes' own fields, as plain text."""
    if not _ANKI_SETTING.match(text):
        # The commas of a bare cloze part nothing.
        is_cloze = most_match(text, lambda line: "{{c" in line and not line.startswith('"'))
        return without_markup(parse_table(text, source, "\t")) if is_cloze else None
    settings = {}
    end = 0
    while setting := _ANKI_SETTING.match(text, end):
        settings[setting[1]] = setting[2]
        end = setting.end()
    named = settings.get("separator", "")
    separator = _ANKI_SEPARATORS.get(named.strip().lower(), named if len(named) == 1 else None)
    if separator and separator not in text[end:]:
        separator = None  # Saved again by a spreadsheet.
    names = settings.get("columns", "")
    table = parse_table("\n" * (text.count("\n", 0, end) - 1) + names + "\n" + text[end:], source, separator)
    bookkeeping = {value.strip(" \t,;") for key, value in settings.items() if key.endswith(" column")}
    is_html = settings.get("html", "").lower().startswith("true")
    rows: list[Row] = []
    pictures = {}
    for row in table.rows:
        fields = [cell for column, cell in enumerate(row.cells, 1) if str(column) not in bookkeeping]
        if any(map(_OCCLUSION.search, fields)):
            pictures[row.number] = _PICTURE_NOTE
            continue
        if is_html or "html" not in settings:
            fields = [html_to_text(field) if is_html else without_stray_markup(field) for field in fields]
        add_row(rows, row.number, _cloze_card(_plain_note(fields)))
    return Table(table._replace(rows=rows), pictures, guess_alternatives=False)


def without_markup(table: Sheet) -> Table:
    """For files that do not say where they came from, as older Anki exports do not."""
    rows: list[Row] = []
    pictures = {}
    for row in table.rows:
        whole = "".join(row.cells)
        if not ("<" in whole or "&" in whole or "[" in whole or "{" in whole or "**" in whole):
            rows.append(row)
        elif _OCCLUSION.search(whole):
            pictures[row.number] = _PICTURE_NOTE
        else:
            add_row(rows, row.number, _plain_note([without_stray_markup(cell) for cell in row.cells]))
    return Table(table._replace(rows=rows), pictures)


def _plain_note(fields: list[str]) -> list[str]:
    """Drops sounds, and turns a cloze note into its first hidden word and the sentence around it."""
    fields = [clean(_MEDIA.sub(" ", field)) if "[" in field else field for field in fields]
    return next(filter(None, (_first_gap(field) for field in fields if "{{c" in field)), fields)


def _first_gap(note: str) -> list[str] | None:
    """Of nested gaps the innermost is asked, since it is the shortest. Those around it are shown."""
    texts = [""]
    answer = ""
    for piece in _CLOZE_MARK.split(note):
        if piece.startswith("{{c") and _CLOZE_MARK.fullmatch(piece):
            texts.append("")
        elif piece == "}}" and len(texts) > 1:
            hidden = texts.pop().partition("::")[0].strip()  # A hint may follow.
            answer = answer or hidden
            texts[-1] += BLANK if hidden == answer else hidden
        else:
            texts[-1] += piece
    return [answer, "".join(texts)] if answer else None


def _cloze_card(fields: list[str]) -> list[str]:
    """Exported as a card, a cloze is a sentence with a [gap] on the front and without it on the back."""
    if len(fields) < 2:
        return fields
    before, _, rest = fields[0].partition("[")
    _, closed, after = rest.partition("]")
    if not closed or not (before or after) or not fields[1].startswith(before):
        return fields
    hidden = fields[1][len(before) :]
    if after not in hidden:
        return fields
    return [(hidden.partition(after)[0] if after else hidden).strip(), f"{before}{BLANK}{after}"]
