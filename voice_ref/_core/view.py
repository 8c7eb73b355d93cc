"""What screens may show. A `Hand` holds secrets, and is for one player's phone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_ref._core.options import Options
from voice_ref._core.side import Side


@dataclass(frozen=True)
class Track:
    # The colour of each space after the start; the last is the finish.
    colours: tuple[str, ...]
    # Pawn colour to space; 0 is the start.
    spaces: Mapping[str, int]


@dataclass(frozen=True)
class Levels:
    level: int
    hearts: int
    hints: int
    # Each level's seconds and most blocks.
    limits: tuple[tuple[int, int | None], ...]


@dataclass(frozen=True)
class GameView:
    title: str = "voice-ref"
    status: str = ""
    track: Track | None = None
    die: int | None = None
    # Answers are written in secret, so a phone must not offer to blurt.
    written: bool = False
    # Block Party: the round and challenge, each player's points and part, and who may still steal.
    banner: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    tokens: tuple[str, ...] = ()
    levels: Levels | None = None


@dataclass(frozen=True)
class Overheard:
    speakers: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Finisher:
    """One saying of the answer, in seconds on the sample clock."""

    speakers: tuple[str, ...]
    start: float
    end: float


@dataclass(frozen=True)
class Receipt:
    """What became of the last line that was typed on a page."""

    number: int = 0
    # If not, it stays in the text box.
    taken: bool = False
    remark: str = ""


@dataclass(frozen=True)
class View:
    game: GameView
    sides: tuple[Side, ...]
    # The whole clue, of which a screen may show only what has been read.
    clue: str
    # The players who read the clue aloud, when the referee does not. No screen shows it then.
    readers: tuple[str, ...]
    seconds_left: float | None
    heard: tuple[Overheard, ...]
    # Whose answer is being typed at the keyboard, and must be hidden.
    secret_from: str | None
    # Those whose written answer is awaited.
    writers: tuple[str, ...]
    paused: bool
    # The last clue's close call, earliest first, once its answer is out; otherwise empty.
    photo_finish: tuple[Finisher, ...]
    # None until the game is over.
    winners: tuple[str, ...] | None
    # Changes whenever the referee asks for something new, so that a late tap can be refused.
    prompt: int
    # For the laptop and the table screen, while all but one player look away.
    card: str = ""
    # The replies that the table screen offers.
    buttons: tuple[str, ...] = ()
    receipt: Receipt = Receipt()
    # Who may answer now, where anybody is asked, and who has lost their chance.
    answering: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    # Those who have a phone.
    seated: tuple[str, ...] = ()
    # The game that is chosen, how it is set, and how many cards it has dealt: None before it starts.
    chosen: str = "blurt"
    options: Options = field(default_factory=dict)
    dealt: int | None = None


@dataclass(frozen=True)
class Hand:
    """One player's secrets, and what they can do now."""

    objects: tuple[str, ...] = ()
    built: tuple[str, ...] = ()
    picked: str | None = None
    may_pick: bool = False
    # Their card was dealt to another phone.
    withheld: bool = False
    to_practise: tuple[str, ...] = ()
    # Those that their team missed, where it answered as one.
    team_to_practise: tuple[str, ...] = ()
    player: str = ""
    # The replies on offer.
    buttons: tuple[str, ...] = ()
    receipt: Receipt = Receipt()
    # For a human reader: the clue and its answer.
    to_read: tuple[str, str] | None = None
