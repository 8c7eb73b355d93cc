"""The referee's own pawn, for somebody who plays alone. It is quicker the more they win."""

from voice_ref._core import seating
from voice_ref._core.events import Ruled
from voice_ref._core.side import Side, people_of
from voice_ref._language.text import same_name
from voice_ref._referee.context import Context

_NAMES = ("Robot", "Computer")
# It answers this long after the reading, at first and at the limits.
_FIRST_WAIT_SECONDS = 5.0
_SHORTEST_WAIT_SECONDS = 0.3
_LONGEST_WAIT_SECONDS = 30.0
# The two factors balance when the player wins three clues in five.
_WAIT_FACTOR_AFTER_LOSING = 0.75
_WAIT_FACTOR_AFTER_WINNING = 1.55
# Each wait varies, so that a player cannot time it.
_LOG_WAIT_DEVIATION = 0.4


def with_robot(people: tuple[Side, ...]) -> tuple[Side, ...]:
    name = next(name for name in _NAMES if not same_name(name, people_of(people)[0]))
    return (*people, Side(seating.free_colours(people)[0], (name,), robot=True))


def thinking_seconds(ctx: Context, robot: Side) -> float:
    """From the end of the reading until it answers, which may be too late."""
    wait = _FIRST_WAIT_SECONDS
    for ruled in ctx.current.log.standing_of(Ruled):
        if ruled.sides:
            won = ruled.sides == (robot.colour,)
            wait *= _WAIT_FACTOR_AFTER_WINNING if won else _WAIT_FACTOR_AFTER_LOSING
            wait = min(max(wait, _SHORTEST_WAIT_SECONDS), _LONGEST_WAIT_SECONDS)
    return wait * ctx.current.chance.lognormvariate(0, _LOG_WAIT_DEVIATION)
