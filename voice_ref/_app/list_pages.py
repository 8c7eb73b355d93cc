"""What a screen is shown of a previewed list: one page of its rows, and what there is to say of the whole."""

import math
import re
from itertools import islice

from msgspec.structs import replace

from voice_ref._app.class_list import class_of
from voice_ref._core.lists import ROLES, ListRow, Preview, Role
from voice_ref._decks.reading import MAX_CLUE_CHARACTERS, open_decks, warning_for
from voice_ref._decks.report import faults
from voice_ref._language.names import named_teams
from voice_ref._language.text import capitalised, counted
from voice_ref._ui.lists import ListPage, ListQuery, ShownRow

ROWS_A_PAGE = 50

# The check is made again after each change, so it must be quick.
_MOST_ROWS_CHECKED = 500
_MOST_NOTES = 60
_MOST_NAMED = 20
_LONGEST_CELL = 2 * MAX_CLUE_CHARACTERS
_NOUNS = {"deck": "clue", "words": "word", "class": "pupil"}


def page_of(
    preview: Preview, query: ListQuery, title: str, notes: tuple[str, ...], first_roles: tuple[Role, ...]
) -> ListPage:
    """`first_roles` are from before any choice, so that the columns keep their places."""
    rows = [(index, row) for index, row in enumerate(preview.rows) if row.state != "elsewhere"]
    noted = [(index, row) for index, row in rows if _is_noted(row)]
    if query.only_noted and noted:
        rows = noted
    pages = max(1, math.ceil(len(rows) / ROWS_A_PAGE))
    page = min(query.page, pages - 1)
    understood = {column for column, role in enumerate(first_roles) if role != "ignored"}
    return ListPage(
        name=preview.source,
        title=title,
        kind=preview.kind,
        roles=preview.roles,
        roles_on_offer=ROLES[preview.kind],
        headings=preview.headings,
        order=tuple(sorted(range(len(preview.roles)), key=lambda column: column not in understood)),
        sections=preview.sections,
        summary=_summary(preview, is_whole=not query.choices.sections),
        doubt=preview.doubt,
        refusal=preview.refusal,
        notes=notes,
        noted=len(noted),
        page=page,
        pages=pages,
        rows=tuple(_shown(*each) for each in rows[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]),
    )


def notes_on(preview: Preview) -> tuple[str, ...]:
    """Guesses, and what would spoil a game. A row's own note is shown beside it."""
    notes = list(preview.notes)
    if not preview.refusal and not preview.doubt:
        notes += _class_notes(preview) if preview.kind == "class" else _deck_notes(preview)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES:,} more."]
    # The file's name heads the page.
    source = re.compile(rf"{re.escape(preview.source)}[,:] ")
    return tuple(capitalised(source.sub("", note)) for note in notes)


def _class_notes(preview: Preview) -> list[str]:
    warnings: list[str] = []
    sides = named_teams(*class_of(preview, warnings.append))
    beside_rows = {warning_for(row, preview) for row in preview.rows if row.note}
    notes = [warning for warning in warnings if warning not in beside_rows]
    if all(side.players == (side.title,) for side in sides):
        return [*notes, f"They are called {', '.join(side.title for side in sides)}."]
    return notes + [f"{side.title}: {', '.join(side.players)}" for side in sides]


def _deck_notes(preview: Preview) -> list[str]:
    from voice_ref._decks.dictation import dictated

    played = (row for row in preview.rows if row.state == "played")
    deck = open_decks([replace(preview, rows=tuple(islice(played, _MOST_ROWS_CHECKED)))])
    notes = []
    if next(played, None):
        notes.append(f"Only the first {_MOST_ROWS_CHECKED} rows were checked for repeats and rare words.")
    for heading, lines in faults(deck).items():
        if lines:
            more = [f"and {len(lines) - _MOST_NAMED} more"] if len(lines) > _MOST_NAMED else []
            notes.append(f"{heading}: {'; '.join(lines[:_MOST_NAMED] + more)}")
    if deck.words:
        dictated(deck.words, notes.append, as_written=preview.capitals_as_written)
    return notes


def _is_noted(row: ListRow) -> bool:
    return bool(row.note) or row.state in ("left out", "faulty")


def _shown(index: int, row: ListRow) -> ShownRow:
    return ShownRow(index, row.number, tuple(cell[:_LONGEST_CELL] for cell in row.cells), row.state, row.note)


def _summary(preview: Preview, *, is_whole: bool) -> str:
    played = [row for row in preview.rows if row.state == "played"]
    count = len(played)
    if preview.kind == "words" and not preview.refusal:
        # A row may hold several words, and a word that is repeated is played once.
        count = len(open_decks([preview]).words)
    parts = [counted(count, _NOUNS[preview.kind])]
    if is_whole and len(preview.sections) > 1:
        parts.append(f"{len(preview.sections)} sections mixed")
    if left_out := sum(row.state in ("left out", "faulty") for row in preview.rows):
        parts.append(f"{counted(left_out, 'row')} left out")
    return ", ".join(parts)
