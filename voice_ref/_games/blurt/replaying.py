"""How the rest of a game follows when an earlier ruling is corrected. Every later turn keeps its winner."""

from dataclasses import replace

from voice_ref._core.events import Event, RanOut, Ruled
from voice_ref._core.rules import Replayed
from voice_ref._games.blurt import lines
from voice_ref._games.blurt.rules import (
    Challenged,
    Offer,
    Over,
    Position,
    Rolled,
    Rolling,
    Showdown,
    Takeover,
    TieBreak,
    Turn,
    apply,
    next_turn,
    put_behind_others,
)


def replay(position: Position, event: Event, played_from: Position) -> Replayed[Position]:
    """A contest that now falls due is played next, unless a later turn has been played already."""
    stage = position.stage
    then = played_from.stage
    between_turns = isinstance(stage, Rolling | Turn)
    if isinstance(stage, Over):
        return Replayed(position, lapsed=True)
    match event:
        case Rolled() if between_turns:
            return Replayed(apply(replace(position, stage=Rolling()), event))
        case Rolled():
            return Replayed(position, lapsed=True)
        case RanOut() if not between_turns and not event.undoable:
            return Replayed(position, lapsed=True)
        case Ruled() if isinstance(then, Turn):
            settled = replace(_settled(position), stage=then, reader=played_from.reader)
            return Replayed(apply(settled, event), remark=lines.unplayed(position))
        case Ruled() | Challenged() if not _is_the_same_contest(position, event, played_from):
            return Replayed(position, lapsed=True, remark=lines.void(played_from))
        case Challenged(str(target)) if target not in position.ahead_of(position.may_answer[0]):
            return Replayed(next_turn(position))
    return Replayed(apply(position, event))


def _is_the_same_contest(position: Position, event: Event, played_from: Position) -> bool:
    if isinstance(position.stage, TieBreak) and isinstance(played_from.stage, TieBreak):
        return isinstance(event, Ruled) and set(event.sides) <= set(position.may_answer)
    same_kind = type(position.stage) is type(played_from.stage)
    is_a_contest = isinstance(position.stage, Showdown | Offer | Takeover)
    return is_a_contest and same_kind and position.may_answer == played_from.may_answer


def _settled(position: Position) -> Position:
    """With no showdown played, the newcomer keeps as much of the move as it can."""
    if isinstance(stage := position.stage, Showdown):
        return put_behind_others(position, stage.newcomer, position.spaces[stage.newcomer])
    return position
