"""Works out what a player's own file holds: one table, its columns' roles, and any doubt about them."""

from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from voice_ref._core.lists import ListRow, Preview, Role
from voice_ref._decks.clue_table import preview_clues, preview_native
from voice_ref._decks.layouts import read_tables
from voice_ref._decks.layouts.table import Table
from voice_ref._decks.native import AS_WRITTEN
from voice_ref._decks.sections import with_sections
from voice_ref._decks.word_list import preview_words
from voice_ref._files.sheets import MAX_FILE_BYTES
from voice_ref._files.sheets.rows import clean
from voice_ref._files.text import read_bytes


def preview_deck(path: Path, data: bytes | None = None) -> Preview:
    """Of a deck or a word list. With `data`, the path only names it."""
    return _preview(path, read_bytes(path, MAX_FILE_BYTES) if data is None else data)


@lru_cache(maxsize=4)  # A file is read once to settle any doubt, and again to be played.
def _preview(path: Path, data: bytes) -> Preview:
    name = clean(str(path))
    tables = read_tables(path, data)
    tables = [table for table in tables if table.rows or table.warnings or table.sheet.hidden]
    if tables and tables[0].native_kind:
        whole = preview_native(tables[0], name)
    else:
        whole = _joined(tables, preview_words(tables) or preview_clues(tables), name)
    comments = {row.cell(0) for table in tables for row in table.sheet.comments}
    return with_sections(replace(whole, capitals_as_written=AS_WRITTEN in comments))


def _joined(tables: list[Table], parts: list[Preview], name: str) -> Preview:
    """The tables that can be played, in the columns of the first. Failing any, the first, to be mended."""
    playable = [part for part in parts if part.rows and not part.refusal]
    first = (playable or [part for part in parts if part.rows] or [Preview(name, "deck", (), ())])[0]
    roles = first.roles + tuple(sorted({role for part in playable for role in part.roles} - set(first.roles)))
    rows: list[ListRow] = []
    notes: list[str] = []
    doubt = None
    for table, part in zip(tables, parts, strict=True):
        sheet = table.sheet.sheet if len(tables) > 1 else ""
        source = f'{name}, sheet "{sheet}"' if sheet else name
        notes += [f"{source}, row {row}: {warning}." for row, warning in table.warnings.items()]
        cause = "it is hidden" if table.sheet.hidden else part.refusal
        if cause and part is not first:
            notes.append(f"{source}: left out, because {cause}.")
            continue
        notes += [f"{source}: {note}." for note in part.notes]
        is_aligned = part.roles == roles[: len(part.roles)]
        if part.doubt and not is_aligned:  # Choosing the columns cannot settle this one.
            notes.append(f"{source}: {part.doubt.question} If not, give it headings.")
        doubt = doubt or (part.doubt if is_aligned else None)
        titles = [ListRow(row.cells, row.number, state="title") for row in table.sheet.comments]
        for row in sorted([*titles, *part.rows], key=lambda row: row.number):
            cells = row.cells if is_aligned or row.state == "title" else _aligned(row, part, roles)
            rows.append(replace(row, sheet=sheet, cells=cells))
    whole = replace(first, source=name, roles=roles, rows=tuple(rows), doubt=doubt, notes=tuple(notes))
    if first.refusal:
        return replace(whole, refusal=f"{name} cannot be played, because {first.refusal}.", needs_roles=True)
    return whole


def _aligned(row: ListRow, part: Preview, roles: tuple[Role, ...]) -> tuple[str, ...]:
    by_role = {role: part.cell(row, role) for role in part.roles}
    return tuple(by_role.pop(role, "") for role in roles)
