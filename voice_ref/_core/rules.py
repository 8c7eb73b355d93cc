"""A game's rules: pure functions of its position."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, TypeVar

from voice_ref._core.events import Aside, Event, Judgement, Ruled, Started
from voice_ref._core.options import GameOptions, Options
from voice_ref._core.side import Side
from voice_ref._core.view import GameView

P = TypeVar("P")
Complaint = Literal["was", "right", "wrong", "tie"]


@dataclass(frozen=True)
class State(Generic[P]):
    """All that the events add up to, at one point of the log."""

    position: P
    # Those who play this game, or who finished it.
    sides: tuple[Side, ...]
    options: Options
    # Those who will play next. It differs from `sides` only while no game is under way.
    table: tuple[Side, ...]
    # Those who have left, and the side that each was on.
    away: Mapping[str, Side] = field(default_factory=dict)
    # The asides of the step in progress, by their index.
    open: Mapping[int, Aside] = field(default_factory=dict)


@dataclass(frozen=True)
class Replayed(Generic[P]):
    position: P
    # The event has no place in the game as it now stands.
    lapsed: bool = False
    # What the table is told of any difference.
    remark: str = ""


@dataclass(frozen=True)
class Step(Generic[P]):
    """An event that stands, as last corrected, and what it now leads from and to."""

    at: int
    event: Event
    # The position in which it really happened.
    played_from: P
    before: State[P]
    after: State[P]
    lapsed: bool
    remark: str


@dataclass(frozen=True)
class Correction:
    """What the table says a ruling should have been: won by these players, or by none."""

    # "That was Bo" disputes only who spoke; the others dispute the verdict.
    complaint: Complaint
    # Their names and pawns at the time.
    players: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()


def corrected_ruling(ruled: Ruled, correction: Correction, may_answer: Collection[str]) -> Ruled | None:
    if not set(correction.sides) <= set(may_answer):
        return None
    player = correction.players[0] if len(correction.sides) == 1 else None
    if (correction.sides, player) == (ruled.sides, ruled.player):
        return ruled
    return replace(ruled, sides=correction.sides, player=player, seconds=None)


class Rules(ABC, Generic[P]):
    """`P` is the game's position: all that its events add up to."""

    name: str
    title: str
    events: tuple[type[Event], ...]
    options: type[GameOptions] = GameOptions

    @abstractmethod
    def objection(self, players: int, position: P | None = None) -> str | None:
        """Why this many cannot start the game, or go on with it from `position`."""

    @abstractmethod
    def start(self, started: Started) -> P: ...

    @abstractmethod
    def apply(self, position: P, event: Event) -> P:
        """Raises ValueError if the event cannot happen here."""

    def replay(self, position: P, event: Event, played_from: P) -> Replayed[P]:
        """Applies an event whose position has changed, because something earlier was put right."""
        if self.winners(position) is not None:
            return Replayed(position, lapsed=True)
        try:
            return Replayed(self.apply(position, event))
        except ValueError:
            return Replayed(position, lapsed=True)

    @abstractmethod
    def winners(self, position: P) -> tuple[str, ...] | None:
        """The winning players; None while the game goes on."""

    def overrule(self, ruling: Step[P], correction: Correction) -> Judgement | None:
        """The ruling as corrected, or None if the correction cannot be about this ruling."""
        event = ruling.event
        return corrected_ruling(event, correction, correction.sides) if isinstance(event, Ruled) else None

    def begins_turn(self, ruling: Step[P]) -> bool:
        """A complaint that names no ruling reaches back to the first of a turn, and no further."""
        return True

    def word_of(self, ruling: Step[P]) -> str:
        """The word that finds it, which the table has been told. If empty, the next ruling's finds it."""
        return getattr(ruling.event, "answer", "")

    def guess_of(self, ruling: Step[P]) -> str:
        """The guess that it judged, if that is known. It finds the ruling too."""
        return ""

    def answerer(self, ruling: Step[P]) -> str | None:
        """The one player whose answer it judged, so that "that was right" needs no name."""
        return None

    def between_turns(self, position: P) -> bool:
        """Whether the game could fairly end here."""
        return True

    def reached(self, position: P) -> int | None:
        """The level reached, in a game where a group keeps its best."""
        return None

    @abstractmethod
    def standings(self, position: P) -> str: ...

    @abstractmethod
    def whose_turn(self, position: P) -> str: ...

    @abstractmethod
    def view(self, position: P) -> GameView: ...
