"""All that goes into the referee, and all that it asks for."""

from dataclasses import dataclass
from enum import Enum

from voice_ref._core.events import Event
from voice_ref._core.speech import Listen, Utterance


@dataclass(frozen=True, slots=True)
class Tick:
    now: float
    # All speech that began before this has been reported.
    heard_until: float


@dataclass(frozen=True, slots=True)
class Spoken:
    """Everything that the referee asked to say has been said."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A line such as `Ann: kettle`. Where the typist is known, `text` is all theirs."""

    text: str
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Learnt:
    """The reply to `Learn`."""

    had_speech: bool
    # The players who sound too like this one.
    alike: tuple[str, ...] = ()


Input = Utterance | Tick | Spoken | Typed | Learnt


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    is_clue: bool = False
    # What the voice gets, where that differs from the caption.
    spoken: str | None = None


@dataclass(frozen=True, slots=True)
class Show:
    """A line for the screen alone."""

    text: str


@dataclass(frozen=True, slots=True)
class Hush:
    """Stop talking at once, and drop whatever was still to be said."""


class Chime(Enum):
    RIGHT = "right"
    TIME = "time"
    GO = "go"
    WIN = "win"


@dataclass(frozen=True, slots=True)
class Save:
    """Nothing requested after this happens until these events are on disk."""

    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Reopen:
    """The table will carry on the unfinished game that it was offered."""


@dataclass(frozen=True, slots=True)
class Learn:
    """This stretch of sound was this player."""

    player: str
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Rename:
    """Give a learnt voice another name, or none to drop it."""

    old: str
    new: str | None


@dataclass(frozen=True, slots=True)
class Recall:
    """Load this player's remembered voice."""

    player: str


@dataclass(frozen=True, slots=True)
class Remember:
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Adjust:
    """Multiply the voice's speed and volume."""

    speed: float = 1
    volume: float = 1


@dataclass(frozen=True, slots=True)
class Quit:
    pass


Request = (
    Say | Show | Hush | Chime | Listen | Save | Reopen | Learn | Rename | Recall | Remember | Adjust | Quit
)
