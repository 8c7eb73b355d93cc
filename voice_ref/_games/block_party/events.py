"""What happens in Block Party. Each `stored_as` and field name is part of the save format."""

from dataclasses import dataclass, field
from typing import Literal

from voice_ref._core.events import Act, Aside, Event, HandedIn, Judgement

# An object's name, and then the other names that are accepted.
Thing = tuple[str, ...]


@dataclass(frozen=True)
class CardDealt(Event):
    """A Building Card went to a phone, or with no objects, a printed one was taken."""

    stored_as = "CardDealt"
    survives_undo = True
    player: str
    objects: tuple[Thing, ...] = ()
    # The card held so far is on another phone, and so is given up.
    replaces: bool = False
    # The only one that may ever show it.
    phone: str = ""


@dataclass(frozen=True)
class ChallengeDrawn(Event):
    stored_as = "ChallengeDrawn"
    survives_undo = True
    challenge: str
    # The table drew it from the box.
    called: bool = False

    @property
    def undoable(self) -> bool:
        return self.called


@dataclass(frozen=True)
class Extended(Event):
    """The game now has this many rounds, so that a newcomer has a turn to guess."""

    stored_as = "Extended"
    rounds: int


@dataclass(frozen=True)
class SatOut(Act):
    """They take no part in the rest of this round, or between rounds, in the next."""

    stored_as = "SatOut"
    player: str


@dataclass(frozen=True)
class Built(Event):
    stored_as = "Built"
    collects = True
    # Each Builder's object; empty where it is on a printed card.
    objects: dict[str, Thing]
    # Seconds from the start to each "done" whose caller was certain.
    finished: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Guessed(Judgement):
    stored_as = "Guessed"
    right: bool
    # On the Level Track, a build with too many blocks is not guessed at all.
    too_many_blocks: bool = False
    # What the Guesser said, if the referee heard it.
    guess: str = ""

    @property
    def undoable(self) -> bool:
        return not self.too_many_blocks


@dataclass(frozen=True)
class Stolen(Judgement):
    """With no thief, nobody tried."""

    stored_as = "Stolen"
    thief: str | None
    right: bool = False
    guess: str = ""

    @property
    def undoable(self) -> bool:
        return self.thief is not None or self.corrects is not None


@dataclass(frozen=True)
class BonusWon(Judgement):
    stored_as = "BonusWon"
    players: tuple[str, ...]
    # The Builders that it was between, if not those whose builds had been named at the time.
    among: tuple[str, ...] | None = None
    # By the table's choice, by counts or times, or unopposed: with one build named or none.
    how: Literal["chosen", "measured", "unopposed"] = "chosen"

    @property
    def undoable(self) -> bool:
        return self.how == "chosen"

    @property
    def judged(self) -> bool:
        return self.how != "unopposed"


@dataclass(frozen=True)
class HintUsed(Act):
    stored_as = "HintUsed"


@dataclass(frozen=True)
class Chose(HandedIn):
    """A Builder is ready: with an object from the card on this phone, or with one that only they know."""

    stored_as = "Chose"
    survives_undo = True
    thing: Thing = ()
    phone: str = ""


@dataclass(frozen=True)
class Building(Aside):
    """The clock has run this long."""

    stored_as = "Building"
    survives_undo = True
    builders: tuple[str, ...]
    seconds: int
    # Empty on the Level Track.
    challenge: str = ""


@dataclass(frozen=True)
class Finished(HandedIn):
    stored_as = "Finished"
    survives_undo = True
    # With no player and no time, it was not certain who called.
    seconds: float | None

    @property
    def undoable(self) -> bool:
        return self.seconds is not None


@dataclass(frozen=True)
class StealCalled(HandedIn):
    stored_as = "StealCalled"


@dataclass(frozen=True)
class Counted(HandedIn):
    stored_as = "Counted"
    count: int


ASIDES = (Chose, Building, Finished, StealCalled, Counted)
EVENTS = (CardDealt, ChallengeDrawn, Extended, SatOut, Built, Guessed, Stolen, BonusWon, HintUsed, *ASIDES)
