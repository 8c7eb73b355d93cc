"""The arguments that choose a list's columns and sections, and the question that settles a doubt."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from voice_ref._core.errors import UserError

if TYPE_CHECKING:
    from voice_ref._app.class_list import ClassList
    from voice_ref._core.lists import Kind, Preview, Role

_MOST_SECTIONS_NAMED = 12


def add_deck_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        metavar="ROLE=N,...",
        help="which column is which: answer=2,clue=1,alternatives=3 or word=2",
    )
    parser.add_argument(
        "--section", action="append", default=[], metavar="TITLE", help='only this part: "week 2"; repeatable'
    )


def add_class_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--class-columns", metavar="ROLE=N,...", help="such as name=2,surname=1,team=5")
    parser.add_argument(
        "--class-section", action="append", default=[], metavar="TITLE", help="only this class of the list"
    )


def chosen_decks(paths: Sequence[Path], args: argparse.Namespace, *, settle: bool) -> list["Preview"]:
    """To `settle` a doubt is to ask about it. Otherwise it is left in the preview, to be reported."""
    _check_has_files(paths, args)
    return [_chosen(path, None, args.columns, args.section, settle)[0] for path in paths]


def decks_to_play(args: argparse.Namespace) -> tuple[str, ...]:
    """A saved game names its files, so whatever was chosen from one is kept as a file of its own."""
    _check_has_files(args.deck, args)
    if not args.deck:
        return ()
    from voice_ref._app.lists import save_list
    from voice_ref._decks.reading import open_decks
    from voice_ref._ui.terminal.plain import notify

    files = []
    for file in args.deck:
        preview, is_changed = _chosen(Path(file), None, args.columns, args.section, settle=True)
        is_changed = is_changed or not Path(file).is_file()  # A pipe cannot be read again.
        if is_changed:
            for warning in open_decks([preview]).brief_warnings():
                notify(warning)
        files.append(str(save_list(preview)) if is_changed else file)
    return tuple(files)


def chosen_class(args: argparse.Namespace) -> "ClassList":
    from voice_ref._app.class_list import class_of
    from voice_ref._ui.terminal.plain import notify

    preview, _ = _chosen(args.pupils, "class", args.class_columns, args.class_section, settle=True)
    return class_of(preview, notify)


def _check_has_files(files: Sequence[object], args: argparse.Namespace) -> None:
    if not files and (args.columns or args.section):
        raise UserError("--columns and --section choose from a deck of your own. Name its file.")


def _chosen(
    path: Path, kind: "Kind | None", columns: str | None, sections: Sequence[str], settle: bool
) -> tuple["Preview", bool]:
    """The preview, and whether any choice was applied to it."""
    from voice_ref._app.lists import apply_choices, preview_list
    from voice_ref._core.lists import Choices
    from voice_ref._ui.terminal.plain import notify

    preview = preview_list(path, kind)
    prefix = "--class-" if kind == "class" else "--"
    roles = _roles(columns, preview, f"{prefix}columns") if columns else ()
    if settle and not roles and not preview.needs_roles:
        roles = _settled(preview, f"{prefix}columns")
    if roles:
        preview = apply_choices(preview, Choices(roles=roles))
    if sections:
        names = tuple(_section(wanted, preview) for wanted in sections)
        preview = apply_choices(preview, Choices(sections=names))
    elif len(preview.sections) > 1 and not preview.refusal:
        count = len(preview.sections)
        notify(
            f"{preview.source}: {count} sections are mixed. Pick with {prefix}section: {_listed(preview)}."
        )
    return preview, bool(roles or sections)


def _roles(columns: str, preview: "Preview", option: str) -> tuple["Role", ...]:
    """From "answer=2,clue=Meaning": each column by its number or its heading."""
    from voice_ref._core.lists import ROLES

    known = ROLES["class"] if preview.kind == "class" else (*ROLES["deck"], *ROLES["words"])
    width = max([len(preview.roles), *(len(row.cells) for row in preview.rows)])
    places = {heading.casefold(): column for column, heading in enumerate(preview.headings)}
    places |= {str(column + 1): column for column in range(width)}
    chosen: dict[int, Role] = {}
    for part in columns.split(","):
        name, _, column = (text.strip().casefold() for text in part.partition("="))
        role = next((role for role in known if role == name), None)
        if role is None or column not in places:
            names = ", ".join(dict.fromkeys(role for role in known if role != "ignored"))
            raise UserError(
                f'{option} cannot use "{part}". Write ROLE=COLUMN, where the role is one of {names},'
                f" and the column is a heading or a number from 1 to {width}."
            )
        chosen[places[column]] = role
    if "section" in preview.roles and "section" not in chosen.values():
        chosen.setdefault(preview.roles.index("section"), "section")
    return tuple(chosen.get(column, "ignored") for column in range(width))


def _settled(preview: "Preview", option: str) -> tuple["Role", ...]:
    if not preview.doubt:
        return ()
    readings = preview.doubt.readings
    question = f"{preview.source}: {preview.doubt.question}"
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        ways = (f"  {reading.label}: {option} {reading.as_columns()}" for reading in readings)
        raise UserError("\n".join([question, *ways]))
    by_number = {str(number): reading for number, reading in enumerate(readings, 1)}
    print(
        question, *(f"  {n}. {reading.label}" for n, reading in by_number.items()), sep="\n", file=sys.stderr
    )
    while True:
        print(f"Type a number from 1 to {len(readings)}: ", end="", file=sys.stderr, flush=True)
        if not (reply := sys.stdin.readline()):
            raise UserError(f"That was not answered. Choose the columns with {option}.")
        if reading := by_number.get(reply.strip()):
            print(f"Next time, add: {option} {reading.as_columns()}", file=sys.stderr)
            return reading.roles


def _section(wanted: str, preview: "Preview") -> str:
    """By its whole title, or by words that are in no other: "week 2", or just "2"."""
    from voice_ref._language.text import normalise

    words = re.compile(rf"\b{re.escape(normalise(wanted))}\b")
    found = [name for name in preview.sections if normalise(name) == normalise(wanted)]
    found = found or [name for name in preview.sections if words.search(normalise(name))]
    if len(found) == 1:
        return found[0]
    if not preview.sections:
        raise UserError(f'{preview.source} has no sections. Put a title such as "Week 1" above each part.')
    raise UserError(f'"{wanted}" is not one section of {preview.source}. It has: {_listed(preview)}.')


def _listed(preview: "Preview") -> str:
    names = [f'"{name}"' for name in preview.sections]
    if len(names) > _MOST_SECTIONS_NAMED:
        names[_MOST_SECTIONS_NAMED - 1 : -1] = ["..."]
    return ", ".join(names)
