"""Ends a game by the time that the table has asked for, and only between turns."""

from voice_ref._core.events import Judgement, LastCalled
from voice_ref._language import lines
from voice_ref._language.text import counted
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say

# For the places and a kind word about each player.
_CLOSING_SECONDS = 12.0
# The last turn is called when no more than this many are left.
_LAST_CALL_TURNS = 2.0


def keep_time(ctx: HostContext) -> Scene[None]:
    """Calls the last turn when it is due. Once the table has called that off, the limit is spent."""
    log = ctx.current.log
    limit = ctx.current.time_limit
    if not log.rules.between_turns(log.position):
        return
    ctx.clock.note_turn(len(log.steps_of(Judgement)))
    if not limit or any(isinstance(event, LastCalled) for event in log.events[log.events.index(limit) :]):
        return
    turn = ctx.clock.usual_turn_seconds or ctx.game.turn_seconds
    if limit.ends_at - _CLOSING_SECONDS - ctx.clock.now < _LAST_CALL_TURNS * turn:
        ctx.current.record(LastCalled())
        yield from say(ctx, lines.TIME_FOR_ONE_MORE)


def time_left(ctx: HostContext) -> str:
    """Empty if there is no limit."""
    if not (limit := ctx.current.time_limit):
        return ""
    return lines.TIME_LEFT.format(counted(max(1, round((limit.ends_at - ctx.clock.now) / 60)), "minute"))
