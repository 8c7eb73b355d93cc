"""What every game on the track has in common, as the referee sees it."""

from collections.abc import Sequence

from voice_ref._core.rules import P
from voice_ref._core.side import Side, listed, side_with
from voice_ref._games.track import lines
from voice_ref._games.track.commands import COMMANDS, space_of
from voice_ref._language.lines import FAREWELL, YOUR_PAWN
from voice_ref._language.understanding.plain import Wording
from voice_ref._referee.context import Context
from voice_ref._referee.game import Game


class TrackGame(Game[P]):
    commands: Sequence[Wording] = COMMANDS

    def introduction(self, sides: Sequence[Side]) -> str:
        return lines.whose_pawns(sides)

    def taking_back(self, now: P, then: P) -> str:
        moved = self.view(now).track
        back = self.view(then).track
        assert moved is not None and back is not None
        return " ".join(
            lines.GOES_BACK.format(colour.capitalize(), lines.place(space))
            for colour, space in back.spaces.items()
            if space != moved.spaces.get(colour)
        )

    def welcome(self, ctx: Context, name: str) -> str:
        side = side_with(ctx.sides, name)
        if mates := [other for other in side.players if other != name]:
            return lines.YOUR_LATE_TEAM.format(name, side.title or listed(mates), side.colour)
        if space := space_of(ctx, side.colour):
            return lines.BACK_ON.format(name, side.colour, space)
        return (lines.YOUR_LATE_PAWN if ctx.current.under_way else YOUR_PAWN).format(name, side.colour)

    def farewell(self, ctx: Context, leavers: Sequence[str]) -> str:
        pawns = listed(side.colour for side in ctx.sides if set(side.players) <= set(leavers))
        line = lines.FAREWELL_AND_PAWNS if pawns and ctx.current.under_way else FAREWELL
        return line.format(listed(leavers), pawns)
