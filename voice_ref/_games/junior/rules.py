"""The rules of Blurt! Junior, as pure functions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voice_ref._core.events import Configured, Event, Moved, RanOut, Ruled, Seated, Started
from voice_ref._core.side import Side, colours_of
from voice_ref._games.junior.events import Marked, Placed, Verdict
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._games.track.board import Spaces, destination, leaders, left_at, reseated, returning_pawn

PRIZES: Mapping[Verdict, int] = {"correct": 4, "misspelled": 3, "wrong": 0}


@dataclass(frozen=True)
class Position:
    sides: tuple[Side, ...]
    options: JuniorOptions
    spaces: Spaces
    # How many words each side has misspelled.
    mistakes: Mapping[str, int] = field(default_factory=dict)
    # Those over the line and still level: one has won, several play a spoken clue.
    finalists: tuple[str, ...] = ()
    ran_out: bool = False
    # By player: the space and the mistakes of each when the table last changed.
    left: Spaces = field(default_factory=dict)
    left_with: Mapping[str, int] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return self.ran_out or len(self.finalists) == 1


def start(started: Started) -> Position:
    spaces = reseated({}, started.sides)
    return Position(started.sides, JuniorOptions.of(started.options), spaces, dict.fromkeys(spaces, 0))


def apply(position: Position, event: Event) -> Position:
    match event:
        case Configured():
            return replace(position, options=JuniorOptions.of(event.options))
        case Seated():
            return _reseat(position, event)
        case Moved() if event.side in position.spaces:
            space = destination(event, position.spaces, position.options.board_length)
            return replace(position, spaces={**position.spaces, event.side: space})
        case Placed() if event.side in position.spaces:
            spaces = {**position.spaces, event.side: event.space}
            return replace(
                position, spaces=spaces, mistakes={**position.mistakes, event.side: event.mistakes}
            )
        case RanOut():
            return replace(position, finalists=position.finalists or leaders(position.spaces), ran_out=True)
        case Marked():
            # A correction may bring the finish forward. Later words move nobody, but keep their results.
            return position if position.finalists else _move_all(position, event)
        case Ruled() if position.finalists and set(event.sides) <= set(position.finalists):
            return replace(position, finalists=event.sides or position.finalists)
    raise ValueError(f"{type(event).__name__} cannot happen at this point of a game")


def _reseat(position: Position, seated: Seated) -> Position:
    sides = seated.sides
    return replace(
        position,
        sides=sides,
        spaces=reseated(position.spaces, sides) | returning_pawn(seated, position.left),
        mistakes=reseated(position.mistakes, sides) | returning_pawn(seated, position.left_with),
        finalists=tuple(colour for colour in position.finalists if colour in colours_of(sides)),
        left=left_at(position.left, position.sides, position.spaces),
        left_with=left_at(position.left_with, position.sides, position.mistakes),
    )


def _move_all(position: Position, marked: Marked) -> Position:
    length = position.options.board_length
    spaces = dict(position.spaces)
    mistakes = dict(position.mistakes)
    for mark in marked.marks:
        spaces[mark.side] = min(length, spaces[mark.side] + PRIZES[mark.verdict])
        if mark.verdict == "misspelled":
            mistakes[mark.side] += 1
    finalists = tuple(colour for colour, space in spaces.items() if space == length)
    if finalists and position.options.edition == "newer":
        finalists = leaders({colour: -mistakes[colour] for colour in finalists})
    return replace(position, spaces=spaces, mistakes=mistakes, finalists=finalists)
