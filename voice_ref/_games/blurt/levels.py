"""Help for a young player or a learner. It changes who gets which clue, and none of the rules of moving."""

from collections import Counter
from typing import NamedTuple

from voice_ref._core.events import Ruled
from voice_ref._core.options import GameOptions, Level
from voice_ref._core.side import Side, colours_of
from voice_ref._games.blurt.rules import Position, Rolled
from voice_ref._language.text import same_name
from voice_ref._referee.context import Context

_HEAD_START_SECONDS = 2.0
# Shares of the track. This far behind the leader, "auto" makes each turn a solo; and then adds one more.
_BEHIND_SHARE = 0.02
_FAR_BEHIND_SHARE = 0.075
# Help is offered to a side that is this far behind, and has won at most one of so many clues.
_OFFER_HELP_BEHIND_SHARE = 0.2
_OFFER_HELP_AFTER_CLUES = 9


class Help(NamedTuple):
    side: Side
    alone: bool


def level_of(ctx: Context, side: Side) -> Level | None:
    """A team has a level only if all its players have one."""
    levels = GameOptions.of(ctx.current.options).levels
    found = [next((v for k, v in levels.items() if same_name(k, name)), None) for name in side.players]
    return found[0] if all(found) else None


def waits(ctx: Context) -> dict[str, float]:
    """The handicaps that give a head start."""
    others = [side for side in ctx.sides if level_of(ctx, side) != "head start"]
    waiting = others if len(others) < len(ctx.sides) else []
    return {name: _HEAD_START_SECONDS for side in waiting for name in side.players}


def help_this_turn(ctx: Context, position: Position) -> Help | None:
    """A side's turn is its roll, or the next one where the roller sits out."""
    count = len(position.sides)
    at = colours_of(position.sides).index(position.reader) - position.reader_sits_out
    own = position.sides[at]
    opposite = position.sides[(at + count // 2) % count]
    if count < 2:
        return None
    if (level := level_of(ctx, own)) in ("easier", "solo", "auto"):
        rounds = len(ctx.current.log.standing_of(Rolled)) // count
        behind = _behind(position, own) >= _BEHIND_SHARE
        return Help(own, behind if level == "auto" else level == "solo" and rounds % 2 == 0)
    struggling = level_of(ctx, opposite) == "auto" and _behind(position, opposite) >= _FAR_BEHIND_SHARE
    return Help(opposite, True) if struggling and opposite.colour in position.may_answer else None


def left_behind(ctx: Context, position: Position) -> Side | None:
    rulings = ctx.current.log.standing_of(Ruled)
    wins = Counter(ruled.sides for ruled in rulings)
    last = min(position.sides, key=lambda side: (wins[side.colour,], position.spaces[side.colour]))
    lost = (
        len(rulings) >= _OFFER_HELP_AFTER_CLUES
        and wins[last.colour,] <= 1
        and _behind(position, last) >= _OFFER_HELP_BEHIND_SHARE
    )
    return last if lost and not last.robot and not level_of(ctx, last) else None


def _behind(position: Position, side: Side) -> float:
    return (max(position.spaces.values()) - position.spaces[side.colour]) / position.options.board_length
