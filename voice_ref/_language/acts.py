"""What "undo" calls the things that people do in any game."""

from collections.abc import Sequence

from voice_ref._core.events import (
    Allowed,
    Chosen,
    Configured,
    Ended,
    Event,
    LastCalled,
    Moved,
    Renamed,
    Seated,
    Skipped,
)
from voice_ref._core.side import Side, listed, players_of


def named(act: Event, sides_before: Sequence[Side]) -> str:
    """Empty for one that only its game can name."""
    match act:
        case Renamed():
            return f"calling {act.old} {act.new}"
        case Seated():
            return _change_of_seats(sides_before, act.sides)
        case Configured():
            return "the change of options"
        case Chosen():
            return "the choice of game"
        case Skipped():
            return f"the skip, but you've heard {act.answer}, so it stays out"
        case Moved():
            return f"moving {act.side} by hand"
        case Allowed():
            return f"{'allowing' if act.counts else 'forgetting'} {act.word} for {act.answer}"
        case LastCalled():
            return "calling the last clue" if act.called else "calling off the last clue"
        case Ended():
            return "ending the game"
    return ""


def _change_of_seats(before: Sequence[Side], after: Sequence[Side]) -> str:
    were, are = players_of(before), players_of(after)
    if left := [name for name in were if name not in are]:
        return f"{listed(left)} leaving"
    if joined := [name for name in are if name not in were]:
        return f"{listed(joined)} joining"
    same_teams = {side.players for side in before} == {side.players for side in after}
    return "the change of colours" if same_teams else "the change of teams"
