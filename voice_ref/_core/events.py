"""What a game's log holds. Each `stored_as` and field name is part of the save format: add, never rename."""

from dataclasses import dataclass, field
from typing import ClassVar

from voice_ref._core.options import Options
from voice_ref._core.side import Side


@dataclass(frozen=True)
class Event:
    stored_as: ClassVar[str]
    # An undo of something earlier leaves it standing: it has been dealt, told or handed in.
    survives_undo: ClassVar[bool] = False
    # No aside is open after it.
    collects: ClassVar[bool] = False
    # What was handed in before it can no longer be taken back.
    seals: ClassVar[bool] = False

    @property
    def undoable(self) -> bool:
        """Whether somebody did this, or the referee judged it. Any other event follows from one that is."""
        return False


@dataclass(frozen=True)
class Act(Event):
    """Something that somebody did."""

    @property
    def undoable(self) -> bool:
        return True


@dataclass(frozen=True)
class Note(Event):
    """It moves nothing, and a game's rules never see it."""


@dataclass(frozen=True)
class Aside(Note):
    """Part of a step that is still open, such as a bid. It lets a scene carry on.

    One that survives an undo is open until it is collected. Any other lasts until the next judgement.
    """


@dataclass(frozen=True)
class HandedIn(Aside, Act):
    player: str


@dataclass(frozen=True)
class Judgement(Act):
    """A ruling, which the table may correct at any later time."""

    # It gives away the answer to all that is handed in, so `Collected` goes with it.
    reveals: ClassVar[bool] = False
    # The index of the ruling whose place it takes.
    corrects: int | None = field(default=None, kw_only=True)

    @property
    def judged(self) -> bool:
        """If not, there was nothing to decide, and a complaint is about the ruling before it."""
        return True


@dataclass(frozen=True)
class Collected(Note):
    stored_as = "Collected"
    survives_undo = True
    collects = True
    seals = True


@dataclass(frozen=True)
class Hosted(Note):
    """How the pages are served, so that after a restart they find the game and their seats again."""

    stored_as = "Hosted"
    survives_undo = True
    port: int
    secret: str
    phones: bool
    # Each player's phone.
    seats: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Started(Event):
    stored_as = "Started"
    game: str
    sides: tuple[Side, ...]
    options: Options
    seed: int


@dataclass(frozen=True)
class Gathering(Started):
    """Begins the log of a table that has yet to start its game."""

    stored_as = "Gathering"


@dataclass(frozen=True)
class Chosen(Note, Act):
    """The game that a gathering table will play."""

    stored_as = "Chosen"
    game: str


@dataclass(frozen=True)
class Dealt(Note):
    stored_as = "Dealt"
    survives_undo = True
    clue: str


@dataclass(frozen=True)
class Skipped(Note, Act):
    stored_as = "Skipped"
    answer: str


@dataclass(frozen=True)
class Seated(Act):
    """Somebody joined, left, or changed their team or pawn."""

    stored_as = "Seated"
    sides: tuple[Side, ...]
    # Who has come back, to the place that they left.
    returning: str = field(default="", kw_only=True)
    # Those who go have said that they will be back.
    sitting_out: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Renamed(Seated):
    stored_as = "Renamed"
    old: str
    new: str


@dataclass(frozen=True)
class Configured(Act):
    stored_as = "Configured"
    options: Options


@dataclass(frozen=True)
class Undone(Event):
    """Strikes out the events at these indexes, and puts those back."""

    stored_as = "Undone"
    struck: tuple[int, ...]
    restored: tuple[int, ...] = ()


@dataclass(frozen=True)
class Redone(Undone):
    stored_as = "Redone"


@dataclass(frozen=True)
class RanOut(Event):
    """The deck has no clue left."""

    stored_as = "RanOut"


@dataclass(frozen=True)
class Ended(RanOut):
    """The table ended the game early, and the leader wins."""

    stored_as = "Ended"
    # If not, it follows the last clue that the table called for.
    at_once: bool = False

    @property
    def undoable(self) -> bool:
        return self.at_once


@dataclass(frozen=True)
class LastCalled(Note, Act):
    """The table called for a last clue, or called that off."""

    stored_as = "LastCalled"
    called: bool = True


@dataclass(frozen=True)
class Allowed(Note, Act):
    """The table wants this word to count for this answer from now on, or no longer."""

    stored_as = "Allowed"
    answer: str
    word: str
    counts: bool = True


@dataclass(frozen=True)
class Nicknamed(Note, Act):
    """What the table calls some of its players."""

    stored_as = "Nicknamed"
    # By nickname.
    players: dict[str, str]


@dataclass(frozen=True)
class Pronounced(Note, Act):
    stored_as = "Pronounced"
    player: str
    # The name, written as it sounds.
    sound: str


@dataclass(frozen=True)
class TimeSet(Note, Act):
    """The table wants the game over in so many minutes, or with none, has all the time that it needs."""

    stored_as = "TimeSet"
    minutes: int
    # On the sample clock, which begins again at each start. So it holds only for the sitting with this seed.
    ends_at: float
    sitting: int


@dataclass(frozen=True)
class Moved(Act):
    """The table moved a pawn by hand."""

    stored_as = "Moved"
    side: str
    space: int
    # Where it was moved by so many spaces, that is what counts after an earlier ruling is corrected.
    by: int | None = None


@dataclass(frozen=True)
class Ruled(Judgement):
    """The outcome of one spoken clue."""

    stored_as = "Ruled"
    answer: str
    # No colour: nobody said it. One: the winner. More: a tie.
    sides: tuple[str, ...] = ()
    player: str | None = None
    # From the start of the reading to the start of the word.
    seconds: float | None = None
    # The side that played the clue alone after bidding.
    bidder: str | None = None


SHARED_EVENTS: tuple[type[Event], ...] = (
    Collected,
    Hosted,
    Started,
    Gathering,
    Chosen,
    Dealt,
    Skipped,
    Seated,
    Renamed,
    Configured,
    Undone,
    Redone,
    RanOut,
    Ended,
    LastCalled,
    Allowed,
    Nicknamed,
    Pronounced,
    TimeSet,
    Moved,
    Ruled,
)
