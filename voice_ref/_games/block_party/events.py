"""What happens in Block Party. Class and field names are the save file's format: add, never rename."""

from dataclasses import dataclass, field

from voice_ref._core.events import Event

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

    player: str
    objects: tuple[Thing, ...] = ()
    # The card held so far is on another phone, and so is given up.
    replaces: bool = False


@dataclass(frozen=True)
class ChallengeDrawn(Event):
    challenge: str


@dataclass(frozen=True)
class Built(Event):
    ends_appeals = True
    # Each Builder's object; empty where it is on a printed card.
    objects: dict[str, Thing]
    # Seconds from the start to each "done" whose caller was certain.
    finished: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Guessed(_Heard):
    right: bool
    # On the Level Track, a build with too many blocks is not guessed at all.
    too_many_blocks: bool = False


@dataclass(frozen=True)
class Stolen(_Heard):
    """With no thief, nobody tried."""

    thief: str | None
    right: bool = False


@dataclass(frozen=True)
class BonusWon(_Heard):
    players: tuple[str, ...]
    # With one build named or none, there was nothing to judge.
    judged: bool = True

    @property
    def undoable(self) -> bool:
        return self.judged


@dataclass(frozen=True)
class HintUsed(_Heard):
    pass


EVENTS = (CardDealt, ChallengeDrawn, Built, Guessed, Stolen, BonusWon, HintUsed)
