"""What happens in Block Party. Each `stored_as` and field name is part of the save format."""

from dataclasses import dataclass, field

from voice_ref._core.events import Aside, Event, HandedIn

# An object's name, and then the other names that are accepted.
Thing = tuple[str, ...]


@dataclass(frozen=True)
class _Heard(Event):
    @property
    def undoable(self) -> bool:
        return True


@dataclass(frozen=True)
class CardDealt(Event):
    """A Building Card went to a phone, or with no objects, a printed one was taken."""

    stored_as = "CardDealt"
    player: str
    objects: tuple[Thing, ...] = ()
    # The card held so far is on another phone, and so is given up.
    replaces: bool = False
    # The only one that may ever show it.
    phone: str = ""


@dataclass(frozen=True)
class ChallengeDrawn(Event):
    stored_as = "ChallengeDrawn"
    challenge: str


@dataclass(frozen=True)
class Extended(Event):
    """The game now has this many rounds, so that a newcomer has a turn to guess."""

    stored_as = "Extended"
    rounds: int


@dataclass(frozen=True)
class Built(Event):
    stored_as = "Built"
    ends_appeals = collects = True
    # Each Builder's object; empty where it is on a printed card.
    objects: dict[str, Thing]
    # Seconds from the start to each "done" whose caller was certain.
    finished: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Guessed(_Heard):
    stored_as = "Guessed"
    right: bool
    # On the Level Track, a build with too many blocks is not guessed at all.
    too_many_blocks: bool = False


@dataclass(frozen=True)
class Stolen(_Heard):
    """With no thief, nobody tried."""

    stored_as = "Stolen"
    thief: str | None
    right: bool = False

    @property
    def undone_alone(self) -> bool:
        return self.thief is not None


@dataclass(frozen=True)
class BonusWon(_Heard):
    stored_as = "BonusWon"
    players: tuple[str, ...]
    # With one build named or none, there was nothing to judge.
    judged: bool = True

    @property
    def undoable(self) -> bool:
        return self.judged


@dataclass(frozen=True)
class HintUsed(_Heard):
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


@dataclass(frozen=True)
class StealCalled(HandedIn):
    stored_as = "StealCalled"


@dataclass(frozen=True)
class Counted(HandedIn):
    stored_as = "Counted"
    count: int


ASIDES = (Chose, Building, Finished, StealCalled, Counted)
EVENTS = (CardDealt, ChallengeDrawn, Extended, Built, Guessed, Stolen, BonusWon, HintUsed, *ASIDES)
