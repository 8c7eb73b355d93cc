"""All that a page is told. `scripts/page_types.py` writes the pages' own types from these."""

from typing import Literal

import msgspec

from voice_ref._core.side import Side
from voice_ref._core.view import Levels, Overheard, Podium, Receipt, Reply, Spotlight, Tone, Track
from voice_ref._ui.screen import School

TableScene = Literal["lobby", "board", "scores", "ladder", "spotlight", "question", "paused", "podium"]
PhoneScene = Literal[
    "door",
    "lobby",
    "wait",
    "guess",
    "out",
    "listen",
    "write",
    "read",
    "pick",
    "reply",
    "result",
    "paused",
    "over",
]


class _Record(msgspec.Struct, frozen=True, kw_only=True, rename="camel"):
    pass


class Curtain(_Record, frozen=True, kw_only=True):
    """A page that shows no game: one is starting or has closed, or the page waits to be let in."""

    scene: Literal["starting", "knocking", "turnedAway", "closed"]
    # What a page that is knocking shows, so that it is known from any other.
    number: str = ""


class Knock(_Record, frozen=True):
    number: str
    as_teacher: bool


class Clock(_Record, frozen=True):
    left: int
    allowed: int


class Setting(_Record, frozen=True):
    option: str
    name: str
    labels: tuple[str, ...]
    place: int


class Way(_Record, frozen=True):
    """A game with its options, as the lobby offers it."""

    name: str
    title: str
    about: str
    chosen: bool


class GameOnOffer(_Record, frozen=True):
    name: str
    title: str
    has_pawns: bool
    chosen: bool


class Lobby(_Record, frozen=True, kw_only=True):
    ways: tuple[Way, ...]
    games: tuple[GameOnOffer, ...]
    settings: tuple[Setting, ...]
    saved: tuple[tuple[int, str], ...]
    deck: str
    objection: str


class Saying(_Record, frozen=True):
    """One voice in a photo finish, in milliseconds from the first."""

    speakers: tuple[str, ...]
    start: int
    end: int


class Card(_Record, frozen=True):
    objects: tuple[str, ...]
    built: tuple[str, ...]
    picked: str | None
    may_pick: bool


class _Playing(_Record, frozen=True, kw_only=True):
    title: str
    sides: tuple[Side, ...]
    supervised: bool
    seated: tuple[str, ...]
    listening: tuple[str, ...]
    # Goes back with each tap, so that a late one can be refused.
    prompt: int
    clue: str
    clock: Clock | None
    replies: tuple[Reply, ...]
    # Who may say that a close call was theirs.
    objectors: tuple[str, ...]
    receipt: Receipt
    # Each command, with its label.
    menu: tuple[tuple[str, str], ...]
    under_way: bool
    notice: str
    knocking: tuple[Knock, ...]


class Table(_Playing, frozen=True, kw_only=True):
    scene: TableScene
    paused: bool
    banner: str
    status: str
    caption: str
    question: str
    track: Track | None
    die: int | None
    scores: dict[str, int]
    roles: dict[str, str]
    tokens: tuple[str, ...]
    levels: Levels | None
    spotlight: Spotlight | None
    # A typed game is dwelling on the spotlight, and can be moved on.
    may_move_on: bool
    podium: Podium | None
    # What lies under the stage.
    slot: Literal["nothing", "clue", "finish"]
    readers: tuple[str, ...]
    answering: tuple[str, ...]
    out: tuple[str, ...]
    awaited: tuple[str, ...]
    waiting_for: str
    # The prompt in the box for typed lines, if there is one, and whether what is typed is hidden.
    entry: str
    entry_is_secret: bool
    heard: tuple[Overheard, ...]
    finish: tuple[Saying, ...]
    playhead: int | None
    microphone: int | None
    lobby: Lobby
    # The picture that phones scan, and whether they have been let in.
    code: str | None
    phones: bool
    # With no voice to say the spelling word, somebody must read it from the teacher's screen.
    needs_a_reader: bool
    # These two are only for the teacher's screen, and the first also for the laptop.
    school: School | None
    dictation: str


class Instruction(_Record, frozen=True):
    """The one thing that a phone says."""

    heading: str
    detail: str = ""
    tone: Tone = "plain"


class Phone(_Playing, frozen=True, kw_only=True):
    scene: PhoneScene
    instruction: Instruction
    me: str | None
    # Their place or their points, in a few words.
    standing: str
    # What the referee has said, where the instruction does not say it.
    aside: str
    # A command that has the one large button, with its label.
    action: tuple[str, str] | None
    entry: Literal["none", "text", "letters"]
    # Names the word in play, so that half a spelling is kept for that word and no other.
    draft: str
    card: Card | None
    card_withheld: bool
    # For a human reader: the clue and its answer.
    to_read: tuple[str, str] | None
    to_practise: tuple[str, ...]
    team_to_practise: tuple[str, ...]
    seat_lost: bool
    no_room: str
    secure_port: int | None
    # Whether sound from its microphone is wanted now.
    running: bool


class Private(_Record, frozen=True, kw_only=True):
    """Said to one page, on top of its state."""

    # The last refusal, with its number.
    remark: tuple[int, str] | None = None
    # For a page that was let in without the code.
    secret: str | None = None


State = Curtain | Table | Phone
