"""What screens may show. A `Hand` holds secrets, and is for one player's phone."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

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


Tone = Literal["good", "near", "bad", "plain"]


@dataclass(frozen=True)
class Billing:
    """A player or a team in the spotlight."""

    name: str
    colour: str
    note: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Spotlight:
    """A moment that takes over the table screen."""

    kind: Literal["right", "nobody", "tie", "close", "duel", "challenge", "steal", "reveal", "spelling"]
    heading: str
    word: str = ""
    detail: str = ""
    cast: tuple[Billing, ...] = ()


@dataclass(frozen=True)
class OwnResult:
    """What a ruling means to one player."""

    tone: Tone
    heading: str
    detail: str = ""


@dataclass(frozen=True)
class Highlight:
    """A ruling, as it is shown while it is announced."""

    spotlight: Spotlight
    # By phone, and each for that phone alone.
    results: Mapping[str, OwnResult] = field(default_factory=dict)
    # Who may say that a close call was theirs, likeliest first.
    objectors: tuple[str, ...] = ()
    # When it comes down, if the announcement has not ended by then.
    until: float = math.inf


@dataclass(frozen=True)
class Placing:
    rank: int
    name: str
    colour: str
    # Such as "5 points".
    score: str


@dataclass(frozen=True)
class Award:
    # A player, or a team that answered as one.
    name: str
    colour: str
    words: str


@dataclass(frozen=True)
class Podium:
    heading: str
    # If not, nobody is crowned.
    won: bool
    places: tuple[Placing, ...]
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class Reply:
    """A button. A tap sends its label."""

    label: str
    # What it shows, which is shorter where its place says the rest.
    face: str
    # The pawn of the team beside which it stands, if any.
    team: str = ""
    # One that is not enabled only keeps its place, so that no other moves under a finger.
    enabled: bool = True
    chosen: bool = False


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
    # Shown in place of the board or the scores for as long as the position lasts, such as a showdown.
    feature: Spotlight | None = None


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
    # Of the table screens, only the teacher's is sent it.
    confidential: bool = False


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
    replies: tuple[Reply, ...] = ()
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
    # How long the running clock had at its start.
    seconds_allowed: float | None = None
    # The question that is open, as it was asked.
    question: str = ""
    # Those who have yet to hand something in, or to finish building.
    awaited: tuple[str, ...] = ()
    # The ruling that is being announced, and who may say that it was theirs.
    spotlight: Spotlight | None = None
    objectors: tuple[str, ...] = ()
    podium: Podium | None = None
    # The spelling word in play, as it is read out. It is for the teacher's own screen, and no other.
    dictation: str = ""
    # Why the chosen game cannot start, and why nobody else can join.
    objection: str = ""
    no_room: str = ""

    @property
    def buttons(self) -> tuple[str, ...]:
        return _labels(self.replies)

    @property
    def under_way(self) -> bool:
        return self.dealt is not None and self.winners is None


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
    replies: tuple[Reply, ...] = ()
    receipt: Receipt = Receipt()
    # For a human reader: the clue and its answer.
    to_read: tuple[str, str] | None = None
    # They may say a word now, and so may type it.
    may_guess: bool = False
    # Of the ruling that is being announced.
    result: OwnResult | None = None

    @property
    def buttons(self) -> tuple[str, ...]:
        return _labels(self.replies)


def _labels(replies: tuple[Reply, ...]) -> tuple[str, ...]:
    return tuple(reply.label for reply in replies if reply.enabled)
