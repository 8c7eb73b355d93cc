"""All that goes into the referee, and all that it asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from voice_ref._core.events import Event
from voice_ref._core.intent import Intent, VoiceKind
from voice_ref._core.options import Options
from voice_ref._core.side import Side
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
    # The `View.prompt` that a phone was showing. A line for an earlier one is dropped.
    prompt: int | None = None


@dataclass(frozen=True, slots=True)
class Picked:
    """A player chose something from their secret hand."""

    player: str
    choice: str
    prompt: int


@dataclass(frozen=True, slots=True)
class Tapped:
    """One of the buttons on offer: on a player's phone, or with no player, on the table screen."""

    label: str
    player: str | None
    prompt: int


@dataclass(frozen=True, slots=True)
class Sat:
    """A player's seat is now on this phone, or with none, on no phone."""

    player: str
    phone: str | None


@dataclass(frozen=True, slots=True)
class Served:
    """Where the pages are."""

    port: int
    secret: str
    phones: bool


@dataclass(frozen=True, slots=True)
class Disrupted:
    """Sound was lost, so a clue that was being raced for is void, and a question is asked again."""

    # Said first, such as "The microphone is back."
    explanation: str


@dataclass(frozen=True, slots=True)
class Learnt:
    """The reply to `Learn`."""

    had_speech: bool
    # The players who sound too like this one.
    alike: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class VoiceChanged:
    """The reply to `ChangeVoice`."""

    # If not, there is no other voice of that kind to be had.
    changed: bool


@dataclass(frozen=True, slots=True)
class OpenGame:
    """A screen asks to carry on the saved game that has this number."""

    number: int


@dataclass(frozen=True, slots=True)
class OpenDeck:
    """A screen has chosen the deck that is kept in this file. With no file, it asks for the box."""

    file: str = ""
    # It was sent as a week's words for the class.
    as_a_week: bool = False
    # It came from the laptop or the teacher's screen, which alone may change the class.
    from_the_host: bool = False
    # A file for each section of the list that it came from.
    weeks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class OpenClass:
    """The teacher has sent a class list, which takes the place of the remembered one."""

    sides: tuple[Side, ...]


ClassAction = Literal[
    "seat", "dismiss", "place", "remove", "retitle", "absent", "present", "week", "results", "retest"
]


@dataclass(frozen=True, slots=True)
class ForTheClass:
    """Something that the teacher does to the remembered class, its words or its results."""

    action: ClassAction
    # A pupil, a team's title, a week's title, or a game's number.
    subject: str = ""
    # The title of the pupil's team, or the team's new one.
    title: str = ""


@dataclass(frozen=True, slots=True)
class Arranged:
    """Several things about the next game are set at once. Whatever is None stays as it is."""

    game: str | None = None
    options: Options = field(default_factory=dict)
    sides: tuple[Side, ...] | None = None
    read_back: str = ""


@dataclass(frozen=True, slots=True)
class MoveOn:
    """The table has seen enough of what a `Dwell` holds on the screens."""


@dataclass(frozen=True, slots=True)
class PhoneSound:
    """The next moment of a phone's microphone, as 16-bit samples. It goes to hearing, not the referee."""

    phone: str
    player: str
    rate: int
    # The phone's own count of the samples before these. It can show a gap, and never says when.
    count: int
    samples: bytes


ForTheLibrary = OpenGame | OpenDeck | OpenClass | ForTheClass
FromScreens = Typed | Intent | Picked | Tapped | Sat | Served | Arranged | MoveOn | ForTheLibrary
Input = Utterance | Tick | Spoken | Learnt | VoiceChanged | Disrupted | FromScreens


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    is_clue: bool = False
    # What the voice gets, where that differs from the caption.
    spoken: str | None = None


@dataclass(frozen=True, slots=True)
class Prerender:
    """This is about to be said, so a slow voice can make a start on it."""

    text: str


@dataclass(frozen=True, slots=True)
class Show:
    """A line for the screen alone."""

    text: str
    # For the terminal, and no page.
    private: bool = False


@dataclass(frozen=True, slots=True)
class StopSpeaking:
    """Stop talking at once, and drop whatever was still to be said."""


@dataclass(frozen=True, slots=True)
class Dwell:
    """In a typed game, the next line takes this long to say, so that the screens can show its moment."""

    seconds: float


class Chime(Enum):
    RIGHT = "right"
    TIME = "time"
    GO = "go"
    WIN = "win"
    TICK = "tick"
    # It heard something, which was not what it wanted.
    HEARD = "heard"


@dataclass(frozen=True, slots=True)
class InPlay:
    """From now on lost sound could change a ruling, or with False, no longer can."""

    at_stake: bool


@dataclass(frozen=True, slots=True)
class Save:
    """Nothing requested after this happens until these events are on disk."""

    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Reopen:
    """The table will carry on the unfinished game that it was offered."""


@dataclass(frozen=True, slots=True)
class Shelve:
    """The table has left its game for the lobby. If that is unfinished, it can be carried on."""


@dataclass(frozen=True, slots=True)
class GoBack:
    """The table has taken back a new game, and will carry on the one before, which had so many events."""

    events: int


@dataclass(frozen=True, slots=True)
class Learn:
    """This stretch of sound was this player."""

    player: str
    start: float
    end: float
    # Only the referee says so, and nobody at the table.
    presumed: bool = False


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
class ChangeVoice:
    """Speak with the next voice that is of all these kinds."""

    kinds: frozenset[VoiceKind] = frozenset()


@dataclass(frozen=True, slots=True)
class Replay:
    """Play this stretch of recent sound through the loudspeaker, in its turn like a line of speech."""

    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Disputed:
    """The table questioned or overruled the clue that ran between these times."""

    answers: tuple[str, ...]
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Quit:
    pass


_Sound = Say | Prerender | StopSpeaking | Dwell | Chime | Adjust | ChangeVoice | Replay
_Hearing = Listen | InPlay | Learn | Rename | Recall | Remember | Disputed
Request = _Sound | _Hearing | Show | Save | Reopen | Shelve | GoBack | Quit
Send = Callable[[Request], None]
