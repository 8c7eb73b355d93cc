"""The spaces, and the pawns on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_ref._core.events import Moved, Seated
from voice_ref._core.side import PAWNS, Side
from voice_ref._core.view import Track
from voice_ref._games.track.options import TrackOptions

START = 0
_PAWNS_IN_THE_BOX = 4

Spaces = Mapping[str, int]


@dataclass(frozen=True)
class Board:
    """Spaces run from 1 to `length`, which is the finish. `colours` repeats along them."""

    length: int
    colours: tuple[str, ...]

    def colour_of(self, space: int) -> str | None:
        return None if space == START else self.colours[(space - 1) % len(self.colours)]


def board_for(options: TrackOptions, sides: Sequence[Side] = ()) -> Board:
    in_play = {side.colour for side in sides}
    cycle = tuple(c for place, c in enumerate(PAWNS) if place < _PAWNS_IN_THE_BOX or c in in_play)
    return Board(options.board_length, options.board_colours or cycle)


def track_view(board: Board, spaces: Spaces) -> Track:
    return Track(tuple(board.colour_of(space) or "" for space in range(1, board.length + 1)), spaces)


def reseated(spaces: Spaces, sides: Sequence[Side]) -> dict[str, int]:
    return {side.colour: spaces.get(side.colour, START) for side in sides}


def left_at(earlier: Spaces, sides: Sequence[Side], spaces: Spaces) -> dict[str, int]:
    """Each player's space as the table changes, for if they leave and come back."""
    return {**earlier, **{name: spaces[side.colour] for side in sides for name in side.players}}


def returning_pawn(seated: Seated, left: Spaces) -> dict[str, int]:
    """The space of somebody who comes back to a pawn of their own."""
    return {
        side.colour: left[seated.returning] for side in seated.sides if side.players == (seated.returning,)
    }


def destination(moved: Moved, spaces: Spaces, length: int) -> int:
    return moved.space if moved.by is None else max(START, min(length - 1, spaces[moved.side] + moved.by))


def leaders(spaces: Spaces) -> tuple[str, ...]:
    furthest = max(spaces.values())
    return tuple(colour for colour, space in spaces.items() if space == furthest)
