"""The rules of Blurt!, as pure functions from a position and an event to the next position."""

from dataclasses import dataclass, field, replace

from voice_ref._core.events import Act, Configured, Event, HandedIn, Moved, RanOut, Ruled, Seated, Started
from voice_ref._core.side import Side, colours_of
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._games.track.board import (
    START,
    Board,
    Spaces,
    board_for,
    destination,
    leaders,
    left_at,
    reseated,
    returning_pawn,
)

MOST_UNANSWERED = 3
BIDDING_ROLL = 6


@dataclass(frozen=True)
class OpeningRolled(Event):
    stored_as = "OpeningRolled"
    rolls: dict[str, int]
    called: bool = False

    @property
    def undoable(self) -> bool:
        return self.called


@dataclass(frozen=True)
class Rolled(Event):
    stored_as = "Rolled"
    roll: int
    # The table called the number, so the referee may have misheard it.
    called: bool = False

    @property
    def undoable(self) -> bool:
        return self.called


@dataclass(frozen=True)
class Challenged(Act):
    """The reply to a takeover offer: the side challenged, or none."""

    stored_as = "Challenged"
    target: str | None


@dataclass(frozen=True)
class Bid(HandedIn):
    stored_as = "Bid"
    words: int
    # Nobody went lower.
    won: bool = False

    @property
    def undoable(self) -> bool:
        return not self.won


@dataclass(frozen=True)
class Opening:
    contenders: tuple[str, ...]


@dataclass(frozen=True)
class Rolling:
    pass


@dataclass(frozen=True)
class Turn:
    roll: int


@dataclass(frozen=True)
class TieBreak:
    roll: int
    sides: tuple[str, ...]
    unanswered: int = 0


@dataclass(frozen=True)
class Showdown:
    newcomer: str
    holder: str
    came_from: int
    unanswered: int = 0


@dataclass(frozen=True)
class Offer:
    side: str


@dataclass(frozen=True)
class Takeover:
    challenger: str
    target: str
    unanswered: int = 0


@dataclass(frozen=True)
class Over:
    winners: tuple[str, ...]


Stage = Opening | Rolling | Turn | TieBreak | Showdown | Offer | Takeover | Over


@dataclass(frozen=True)
class Position:
    sides: tuple[Side, ...]
    options: BlurtOptions
    spaces: Spaces
    # Whose turn it is to read, or just to roll where the referee reads for everybody.
    reader: str
    stage: Stage
    # By player: where each stood when the table last changed.
    left: Spaces = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return board_for(self.options, self.sides)

    @property
    def reader_sits_out(self) -> bool:
        return self.options.reader != "referee" and sum(not side.robot for side in self.sides) > 1

    @property
    def may_answer(self) -> tuple[str, ...]:
        if isinstance(self.stage, Turn | Rolling):
            return tuple(c for c in colours_of(self.sides) if c != self.reader or not self.reader_sits_out)
        return _involved(self.stage)

    def ahead_of(self, colour: str) -> tuple[str, ...]:
        return tuple(other for other, space in self.spaces.items() if space > self.spaces[colour])


def start(started: Started) -> Position:
    colours = colours_of(started.sides)
    position = Position(
        started.sides, BlurtOptions.of(started.options), dict.fromkeys(colours, START), colours[0], Rolling()
    )
    return replace(position, stage=Opening(colours)) if position.reader_sits_out else position


def word_for(roll: int, edition: str) -> int:
    """Which word of the card a roll picks, counting from 0."""
    return (roll - 1) // (3 if edition == "older" else 2)


def apply(position: Position, event: Event) -> Position:
    match event, position.stage:
        case Configured(), _:
            return replace(position, options=BlurtOptions.of(event.options))
        case Seated(), _:
            seated = _reseat(position, event.sides)
            for colour, space in returning_pawn(event, position.left).items():
                seated = put_behind_others(seated, colour, space)
            return seated
        case Moved(), stage if event.side in position.spaces:
            moved = put_behind_others(
                position, event.side, destination(event, position.spaces, position.board.length)
            )
            # A duel is for the pawns' spaces, so it ends when one of its pawns is moved.
            duelling = isinstance(stage, Showdown | Takeover) and event.side in _involved(stage)
            return next_turn(moved) if duelling or isinstance(stage, Offer) else moved
        case RanOut(), _:
            return replace(position, stage=Over(leaders(position.spaces)))
        case OpeningRolled(), Opening():
            highest = leaders(event.rolls)
            return replace(position, reader=highest[0], stage=Opening(highest) if highest[1:] else Rolling())
        case Rolled(), Rolling():
            return replace(position, stage=Turn(event.roll))
        case Ruled(), Turn() | TieBreak() as stage:
            return _after_clue(position, stage, event)
        case Ruled(), Showdown() as stage:
            return _after_showdown(position, stage, event)
        case Challenged(), Offer(side):
            return (
                replace(position, stage=Takeover(side, event.target)) if event.target else next_turn(position)
            )
        case Ruled(), Takeover() as stage:
            return _after_takeover(position, stage, event)
    raise ValueError(f"{type(event).__name__} cannot happen at this point of a game")


def _after_clue(position: Position, stage: Turn | TieBreak, ruled: Ruled) -> Position:
    unanswered = stage.unanswered if isinstance(stage, TieBreak) else 0
    if len(ruled.sides) > 1:
        return replace(position, stage=TieBreak(stage.roll, ruled.sides, unanswered))
    if ruled.sides:
        return _advance(position, ruled.sides[0], stage.roll)
    if ruled.bidder:
        return next_turn(_fall_back(position, ruled.bidder, stage.roll))
    if isinstance(stage, TieBreak) and unanswered + 1 < MOST_UNANSWERED:
        return replace(position, stage=replace(stage, unanswered=unanswered + 1))
    return next_turn(position)


def _advance(position: Position, colour: str, roll: int) -> Position:
    came_from = position.spaces[colour]
    space = min(came_from + roll, position.board.length)
    holder = next((other for other, at in position.spaces.items() if at == space), None)
    moved = _put(position, {colour: space})
    if space == position.board.length:
        return replace(moved, stage=Over((colour,)))
    return replace(moved, stage=Showdown(colour, holder, came_from)) if holder else _settle(moved, colour)


def _fall_back(position: Position, colour: str, roll: int) -> Position:
    return put_behind_others(position, colour, max(START, position.spaces[colour] - roll))


def put_behind_others(position: Position, colour: str, space: int) -> Position:
    """Only a showdown has two pawns on one space."""
    while space != START and any(at == space for other, at in position.spaces.items() if other != colour):
        space -= 1
    return _put(position, {colour: space})


def _after_showdown(position: Position, stage: Showdown, ruled: Ruled) -> Position:
    if len(ruled.sides) > 1:
        return position
    if ruled.sides == (stage.newcomer,):
        return _settle(put_behind_others(position, stage.holder, stage.came_from), stage.newcomer)
    if not ruled.sides and stage.unanswered + 1 < MOST_UNANSWERED:
        return replace(position, stage=replace(stage, unanswered=stage.unanswered + 1))
    return next_turn(put_behind_others(position, stage.newcomer, stage.came_from))


def _after_takeover(position: Position, stage: Takeover, ruled: Ruled) -> Position:
    if len(ruled.sides) > 1:
        return position
    if ruled.sides == (stage.challenger,):
        swap = {
            stage.challenger: position.spaces[stage.target],
            stage.target: position.spaces[stage.challenger],
        }
        return next_turn(_put(position, swap))
    if not ruled.sides and stage.unanswered + 1 < MOST_UNANSWERED:
        return replace(position, stage=replace(stage, unanswered=stage.unanswered + 1))
    return next_turn(position)


def _settle(position: Position, colour: str) -> Position:
    """A side has come to rest on a space that it moved forward to."""
    if position.board.colour_of(position.spaces[colour]) == colour and position.ahead_of(colour):
        return replace(position, stage=Offer(colour))
    return next_turn(position)


def _put(position: Position, moves: Spaces) -> Position:
    return replace(position, spaces={**position.spaces, **moves})


def next_turn(position: Position) -> Position:
    colours = colours_of(position.sides)
    return replace(
        position, reader=colours[(colours.index(position.reader) + 1) % len(colours)], stage=Rolling()
    )


def _involved(stage: Stage) -> tuple[str, ...]:
    match stage:
        case Opening(colours) | TieBreak(_, colours):
            return colours
        case Showdown(one, other) | Takeover(one, other):
            return (one, other)
        case Offer(side):
            return (side,)
    return ()


def _reseat(position: Position, sides: tuple[Side, ...]) -> Position:
    """A newcomer begins at the start. Whatever a leaver was part of is dropped."""
    staying = colours_of(sides)
    before = colours_of(position.sides)
    at = before.index(position.reader)
    reader = next((colour for colour in before[at:] + before[:at] if colour in staying), staying[0])
    seated = replace(position, sides=sides, spaces=reseated(position.spaces, sides), reader=reader)
    seated = replace(seated, left=left_at(position.left, position.sides, position.spaces))
    stage = position.stage
    left = tuple(colour for colour in _involved(stage) if colour in staying)
    if left == _involved(stage):
        return (
            replace(seated, stage=Rolling())
            if isinstance(stage, Offer) and not seated.ahead_of(stage.side)
            else seated
        )
    if isinstance(stage, TieBreak) and left:
        return replace(seated, stage=replace(stage, sides=left))
    return replace(seated, stage=Rolling())
