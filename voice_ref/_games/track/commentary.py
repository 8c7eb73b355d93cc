"""Occasional remarks on how the race stands."""

from collections.abc import Iterator
from itertools import takewhile

from voice_ref._core.events import LastCalled, Ruled
from voice_ref._core.options import GameOptions
from voice_ref._core.side import listed, side_coloured
from voice_ref._games.track.board import Spaces, leaders
from voice_ref._referee.context import Context

_CLUES_PER_REMARK = {"normal": 5, "chatty": 2}
_QUICK_SECONDS = 1.8
_STREAKS = {3: "Three in a row!", 5: "Five in a row!", 8: "Eight in a row!"}
_NEW_LEADER = ("{} the lead!", "{} over in front!", "{} first place!")


def remark(ctx: Context, before: Spaces, after: Spaces, length: int, furthest_move: int) -> str:
    """Each thing is said once a game, and only being near the finish is said whatever the pace."""
    log = ctx.current.log
    pace = GameOptions.of(ctx.current.options).pace

    def first(*subject: object) -> bool:
        return not ctx.dialogue.count(log.started.seed, *subject)

    if log.last(LastCalled) == LastCalled():
        return ""
    near = [c for c, space in after.items() if length - furthest_move <= space < length and first("near", c)]
    if near and length > 2 * furthest_move:
        return f"{listed(side_coloured(ctx.sides, colour).name for colour in near)} could win now!"
    spell = ("remark", len(log.dealt) // _CLUES_PER_REMARK.get(pace, 1))
    if pace == "brief" or len(after) < 2 or ctx.dialogue.times_counted(log.started.seed, *spell):
        return ""
    line = next((line for subject, line in _news(ctx, before, after, length) if first(subject)), "")
    return line if line and first(*spell) else ""


def _news(ctx: Context, before: Spaces, after: Spaces, length: int) -> Iterator[tuple[object, str]]:
    """The best first, each with what it is about."""
    log = ctx.current.log
    (leader, *level) = leaders(after)
    side = side_coloured(ctx.sides, leader)
    if not level and leader not in leaders(before) and after[leader] > length / 4:
        earlier = (step.after.position.spaces for step in log.steps)
        if max(max(spaces.values()) - spaces.get(leader, 0) for spaces in earlier) >= length / 4:
            yield ("comeback", leader), f"What a comeback! {side.verb('leads', 'lead')}."
        line = ctx.dialogue.pick(_NEW_LEADER).format(side.verb("takes", "take"))
        yield line, line
    if after[leader] >= length / 2 > max(before.values()):
        yield "halfway", f"Halfway! The finish is {length}."
    rulings = log.standing_of(Ruled)
    if not rulings or not (last := rulings[-1]).player:
        return
    streak = len(list(takewhile(lambda ruled: ruled.player == last.player, reversed(rulings))))
    if streak in _STREAKS:
        yield (streak, last.player), _STREAKS[streak]
    if ctx.voiced and last.seconds is not None and last.seconds < _QUICK_SECONDS:
        line = ctx.dialogue.pick(("That was quick!", "I'd hardly begun!"))
        yield line, line
