"""Previews any deck, word list or class list, applies a person's choices to it, and saves the result."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from voice_ref._app.class_list import class_of, judged_pupils
from voice_ref._app.class_table import preview_class
from voice_ref._core.errors import UserError
from voice_ref._core.lists import ROLES, Choices, Kind, ListRow, Preview, Role
from voice_ref._decks.native import AS_WRITTEN, encoded, first_line, guarded
from voice_ref._decks.previewing import preview_deck
from voice_ref._decks.reading import judged, refuse_unplayable
from voice_ref._decks.sections import with_sections
from voice_ref._files.paths import home_folder
from voice_ref._files.private import make_private_folder, write_private
from voice_ref._files.sheets.rows import MAX_COLUMNS, clean

_LONGEST_FILE_NAME = 60
_NEEDED: dict[Kind, tuple[set[Role], ...]] = {
    "deck": ({"answer", "clue"},),
    "words": ({"word"},),
    "class": ({"name"}, {"preferred"}),
}
_REPEATABLE = ("ignored", "alternatives", "word")


class UnfitRolesError(UserError):
    """The roles that were chosen make no kind of list."""


def preview_list(path: Path, kind: Kind | None = None, data: bytes | None = None) -> Preview:
    """With no `kind`, it is a deck or a word list, whichever it seems. With `data`, no file is opened.

    Raises UserError only if no table can be read from it. One that cannot be played has a `refusal`.
    """
    preview = preview_class(path, data) if kind == "class" else preview_deck(path, data)
    return apply_choices(preview, Choices(kind=kind))


def apply_choices(preview: Preview, choices: Choices) -> Preview:
    """Give it what `preview_list` gave, and every choice so far. The rows keep their indexes.

    The exception is a change to or from a class, which reads the file again and takes no other choice.
    """
    if choices.kind and (choices.kind == "class") != (preview.kind == "class"):
        return preview_list(Path(preview.source), choices.kind)
    if choices.roles:
        preview = _with_roles(preview, choices.roles)
    elif choices.kind and choices.kind != preview.kind:
        preview = _with_roles(preview, _roles_as(choices.kind, preview.roles))
    _check_choices(preview, choices)
    preview = with_sections(replace(preview, rows=tuple(_mended(preview, choices))))
    picked = set(choices.sections)
    if unknown := picked - set(preview.sections):
        raise UserError(f'{preview.source} has no section "{clean(min(unknown))}". Pick one that it lists.')
    if picked:
        rows = (r if r.section in picked else replace(r, state="elsewhere", note="") for r in preview.rows)
        preview = replace(preview, rows=tuple(rows))
    return _judged(preview)


def check_playable(preview: Preview) -> None:
    if objection := preview.refusal or (preview.doubt and preview.doubt.question):
        raise UserError(objection)


def in_our_format(preview: Preview) -> bytes:
    """What is played of it, and nothing else: no row that was left out, and no column that is ignored."""
    check_playable(preview)
    roles = [role for role in ROLES[preview.kind] if role not in ("section", "ignored")]
    lines = [[first_line(preview.kind)]]
    if preview.capitals_as_written:
        lines.append([AS_WRITTEN])
    lines.append([*roles, "section"])
    for row in preview.rows:
        if row.state == "played":
            records = [[preview.cell(row, role) for role in roles]]
            if preview.kind == "words":
                records = [[cell] for cell in preview.cells(row, "word")]
            lines += [[guarded(cell) for cell in (*record, row.section)] for record in records]
    return encoded(lines)


def save_list(preview: Preview, path: Path | None = None) -> Path:
    """Saves it in our own format, for its owner alone, and never over another file.

    With no `path` it goes in the home folder, where a saved game finds it again.
    """
    contents = in_our_format(preview)
    if path and path.exists():
        raise UserError(f"{path} exists already. Delete it, or name another file.")
    try:
        if not path:
            name = re.sub(r"[^\w -]", "_", Path(preview.source).stem)[:_LONGEST_FILE_NAME]
            path = home_folder() / "decks" / hashlib.sha256(contents).hexdigest()[:12] / f"{name}.tsv"
            make_private_folder(path.parent)
        write_private(path, contents)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Check its folder.") from None
    return path


def _roles_as(kind: Kind, roles: tuple[Role, ...]) -> tuple[Role, ...]:
    """A deck's answers as words, or a word list's first column as answers and the next as their clues."""
    changed: list[Role] = ["section" if role == "section" else "ignored" for role in roles]
    if kind == "words":
        return tuple("word" if role == "answer" else new for role, new in zip(roles, changed, strict=True))
    changed[roles.index("word")] = "answer"
    if "ignored" not in changed[changed.index("answer") :]:
        changed.append("ignored")
    changed[changed.index("ignored", changed.index("answer"))] = "clue"
    return tuple(changed)


def _with_roles(preview: Preview, roles: tuple[Role, ...]) -> Preview:
    kinds: tuple[Kind, ...] = ("class",) if preview.kind == "class" else ("deck", "words")
    is_repeated = any(roles.count(role) > 1 for role in set(roles) if role not in _REPEATABLE)
    for kind in kinds:
        fits = set(roles) <= set(ROLES[kind]) and any(needed <= set(roles) for needed in _NEEDED[kind])
        if fits and not is_repeated and len(roles) <= MAX_COLUMNS + 1:
            return replace(preview, kind=kind, roles=roles, doubt=None, needs_roles=False)
    if preview.kind == "class":
        raise UnfitRolesError("Choose one column of names, and at most one each of surnames and teams.")
    raise UnfitRolesError("Choose one column of answers and one of clues, or else columns of words alone.")


def _check_choices(preview: Preview, choices: Choices) -> None:
    rows = (*choices.dropped, *choices.restored, *(edit.row for edit in choices.edits))
    has_rows = all(0 <= row < len(preview.rows) for row in rows)
    if not has_rows or not all(0 <= edit.column < len(preview.roles) for edit in choices.edits):
        raise UserError(f"{preview.source} has no such row or column. Open it again.")


def _mended(preview: Preview, choices: Choices) -> Iterator[ListRow]:
    rows = list(preview.rows)
    for edit in choices.edits:
        cells = list(rows[edit.row].cells)
        cells += [""] * (edit.column + 1 - len(cells))
        cells[edit.column] = clean(edit.text)
        rows[edit.row] = replace(rows[edit.row], cells=tuple(cells))
    dropped, restored = set(choices.dropped), set(choices.restored)
    for at, row in enumerate(rows):
        if at in dropped:
            yield replace(row, state="left out", note="")
        elif at in restored or row.state in ("played", "faulty"):
            yield replace(row, state="played", note="")
        else:
            yield row


def _judged(preview: Preview) -> Preview:
    """With each faulty row marked, and the refusal that playing it would meet."""
    rows = judged_pupils(preview) if preview.kind == "class" else (row for row, _ in judged(preview))
    preview = replace(preview, rows=tuple(rows), refusal=preview.refusal if preview.needs_roles else "")
    try:
        if preview.kind == "class":
            class_of(preview, lambda warning: None)
        else:
            refuse_unplayable(preview)
    except UserError as error:
        return replace(preview, refusal=str(error))
    return preview
