"""The teams that a previewed class list makes, and what each pupil is called."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from voice_ref._app.class_table import preview_class
from voice_ref._core.errors import UserError
from voice_ref._core.lists import ListRow, Preview
from voice_ref._core.side import LONGEST_NAME, MOST_PUPILS, MOST_SIDES
from voice_ref._decks.reading import warning_for
from voice_ref._language.names import is_a_name
from voice_ref._language.text import normalise

_PUPILS_A_TEAM = 5
_LONGEST_FULL_NAME = 200
_NUMBERING = re.compile(r"^(\d{1,2}[.)]?|[-*\u2022])\s+")
_ADVICE = "Give it a column headed Name, and if you like, one headed Team."


class ClassList(NamedTuple):
    teams: tuple[tuple[str, ...], ...]
    # Empty for a team that has no name.
    titles: tuple[str, ...]


def read_class(path: Path, notify: Callable[[str], None]) -> ClassList:
    preview = preview_class(path)
    if preview.doubt:
        raise UserError(f"{preview.source}: {preview.doubt.question} {_ADVICE}")
    return class_of(preview, notify)


def class_of(preview: Preview, notify: Callable[[str], None]) -> ClassList:
    rows = list(judged_pupils(preview))
    pupils = [row for row in rows if row.state == "played"]
    if not 1 <= len(pupils) <= MOST_PUPILS:
        advice = "Make a list for each class." if pupils else _ADVICE
        if len(preview.sections) > 1:
            advice = f"Pick one section (--class-section): {', '.join(preview.sections[:20])}."
        raise UserError(
            f"{preview.source} names {len(pupils)} pupils. A class has 1 to {MOST_PUPILS}. {advice}"
        )
    for row in rows:
        # Above the pupils, a row with no name is a part of the headings.
        if row.note and (row.state != "faulty" or row.number > pupils[0].number):
            notify(warning_for(row, preview))
    names = _names(pupils, preview)
    if not any(preview.cell(pupil, "team") for pupil in pupils):
        count = len(names) if len(names) <= MOST_SIDES else min(MOST_SIDES, -(-len(names) // _PUPILS_A_TEAM))
        dealt = tuple(tuple(names[n::count]) for n in range(count))
        return ClassList(dealt, tuple(team[0] if len(team) == 1 else "" for team in dealt))
    teams = _named_teams(pupils, names, preview)
    for title, team in teams.items():
        if len(team) == 1 and len(pupils) > MOST_SIDES:
            notify(f'{preview.source}: {team[0]} is alone in "{title}". Is that team\'s name mistyped?')
    return ClassList(tuple(map(tuple, teams.values())), tuple(teams))


def judged_pupils(preview: Preview) -> Iterator[ListRow]:
    for row in preview.rows:
        if row.state == "played" and not (preview.cell(row, "name") or preview.cell(row, "preferred")):
            yield replace(row, state="faulty", note="it names no pupil")
        else:
            yield row


def _names(pupils: Sequence[ListRow], preview: Preview) -> list[str]:
    """As short as tells them apart, since each is said aloud."""
    ways = [_ways_to_call(pupil, preview) for pupil in pupils]
    counts = Counter(normalise(way) for each in ways for way in set(each))
    names: list[str] = []
    for pupil, each in zip(pupils, ways, strict=True):
        name = next((way for way in each if counts[normalise(way)] == 1), each[-1])
        place = f"{preview.source}, row {pupil.number}"
        if not is_a_name(name):
            raise UserError(f"{place}: {name!r} will not do as a name. Use letters, and no colon.")
        if normalise(name) in map(normalise, names):
            raise UserError(f"{place}: two pupils are called {name}. Add an initial.")
        names.append(name)
    return names


def _ways_to_call(pupil: ListRow, preview: Preview) -> list[str]:
    first = _NUMBERING.sub("", preview.cell(pupil, "preferred") or preview.cell(pupil, "name"))
    last = preview.cell(pupil, "surname")
    if last:
        first = first.removesuffix(f" {last}")  # A preferred name may be a whole one.
    if "," in first or len(first) > LONGEST_NAME:
        first, family = _given_and_family(first)
        last = last or family
    if not last:
        return [_shortened(first)]
    return [
        _shortened(first),
        f"{_shortened(first, LONGEST_NAME - 2)} {last[0]}",
        _shortened(f"{first} {last}"),
    ]


def _given_and_family(full_name: str) -> tuple[str, str]:
    from nameparser import parse  # Slow to load.

    name = parse(full_name[:_LONGEST_FULL_NAME])
    # After a comma, "Mary Jane" is what she is called, but "Mary J." is not.
    middle = [word for word in name.middle.split() if "," in full_name and len(word.rstrip(".")) > 1]
    # The library takes a first name such as "MD" for a qualification.
    given = name.given or full_name.rpartition(",")[2].strip()
    return name.nickname or " ".join([given, *middle]), name.family


def _shortened(name: str, longest: int = LONGEST_NAME) -> str:
    """By whole words, if that is possible."""
    if len(name) <= longest:
        return name
    return re.sub(r"[ -][^ -]*$", "", name[: longest + 1])[:longest]


def _named_teams(pupils: Sequence[ListRow], names: Sequence[str], preview: Preview) -> dict[str, list[str]]:
    teams: dict[str, list[str]] = {}
    for pupil, name in zip(pupils, names, strict=True):
        team = preview.cell(pupil, "team")
        title = f"Team {team}" if len(team) < 2 or team.isdigit() else team
        if not team or not is_a_name(title):
            raise UserError(
                f"{preview.source}, row {pupil.number}: {name} needs a team, named in up to {LONGEST_NAME}"
                " letters. Give every pupil one, or none."
            )
        teams.setdefault(next((t for t in teams if normalise(t) == normalise(title)), title), []).append(name)
    if len(teams) > MOST_SIDES:
        raise UserError(
            f"{preview.source} has {len(teams)} teams, and there are {MOST_SIDES} pawns. Join some together."
        )
    return teams
