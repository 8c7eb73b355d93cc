"""What "undo" calls the things that people do in any game."""

from collections.abc import Sequence
from typing import Any

from voice_ref._core.events import (
    Allowed,
    Chosen,
    Configured,
    Ended,
    Event,
    LastCalled,
    Moved,
    Nicknamed,
    Pronounced,
    Renamed,
    Seated,
    Skipped,
    TimeSet,
)
from voice_ref._core.options import GameOptions, Options
from voice_ref._core.rules import State
from voice_ref._core.side import Side, listed, players_of
from voice_ref._language.options import Choice


def named(act: Event, before: State[Any], choices: Sequence[Choice]) -> str:
    """Empty for one that only its game can name."""
    match act:
        case Renamed():
            return f"calling {act.old} {act.new}"
        case Seated():
            return _change_of_seats(before.table, act)
        case Configured():
            return _change_of_options(before.options, act.options, choices)
        case Chosen():
            return "the choice of game"
        case Skipped():
            return f"the skip, but you've heard {act.answer}, so it stays out"
        case Moved():
            return f"moving {act.side} by hand"
        case Allowed():
            return f"{'allowing' if act.counts else 'forgetting'} {act.word} for {act.answer}"
        case Nicknamed():
            return listed(f"calling {player} {nickname}" for nickname, player in act.players.items())
        case Pronounced():
            return f"how {act.player} is said"
        case TimeSet():
            return "the time limit" if act.minutes else "lifting the time limit"
        case LastCalled():
            return "calling the last clue" if act.called else "calling off the last clue"
        case Ended():
            return "ending the game"
    return ""


def _change_of_options(before: Options, after: Options, choices: Sequence[Choice]) -> str:
    was = GameOptions.of(before)
    now = GameOptions.of(after)
    changed = {option: value for option, value in after.items() if value != before.get(option)}
    said = {}
    for choice in (choice for choice in choices if choice.option in changed):
        if changed[choice.option] == choice.value:
            said[choice.option] = f'choosing "{choice.read_back}"'
        elif changed[choice.option] is False and choice.read_back_off:
            said[choice.option] = f'choosing "{choice.read_back_off}"'
    if "topic" in changed:
        said["topic"] = "the choice of topic"
    for what, old, new in (("handicap", was.handicap, now.handicap), ("help", was.levels, now.levels)):
        if players := [name for name in {**old, **new} if old.get(name) != new.get(name)]:
            said[what] = f"the change of {what} for {listed(players)}"
    return listed(said.values()) or "the change of options"


def _change_of_seats(before: Sequence[Side], seated: Seated) -> str:
    after = seated.sides
    were, are = players_of(before), players_of(after)
    if left := [name for name in were if name not in are]:
        return f"{listed(left)} {'sitting out' if seated.sitting_out else 'leaving'}"
    if joined := [name for name in are if name not in were]:
        return f"{listed(joined)} {'coming back' if seated.returning else 'joining'}"
    same_teams = {side.players for side in before} == {side.players for side in after}
    return "the change of colours" if same_teams else "the change of teams"
