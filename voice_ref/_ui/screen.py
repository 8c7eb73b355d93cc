"""What the session shows, and to whom."""

import queue
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from voice_ref._core.messages import FromScreens, PhoneSound, Say, Show
from voice_ref._core.view import Hand, View

# From the keyboard and phones, on any thread. None means that the keyboard has no more.
Inbox = queue.Queue[FromScreens | PhoneSound | None]


@dataclass(frozen=True)
class Team:
    title: str
    pupils: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    # In `voice-ref history`.
    number: int
    title: str
    date: str


@dataclass(frozen=True)
class Cell:
    # As in the spreadsheet, or empty if the pupil was away for that word.
    mark: str = ""
    written: str = ""


@dataclass(frozen=True)
class Score:
    right: int
    asked: int


@dataclass(frozen=True)
class PupilRecord:
    """One pupil's."""

    pupil: str
    # For each word of the lesson that is open. Empty if they missed it.
    cells: tuple[Cell, ...]
    # For each lesson. None where they missed it.
    scores: tuple[Score | None, ...]


@dataclass(frozen=True)
class Gradebook:
    # Oldest first.
    lessons: tuple[Lesson, ...] = ()
    # The place in `lessons` of the one that is open, and its words.
    opened: int = 0
    words: tuple[str, ...] = ()
    records: tuple[PupilRecord, ...] = ()
    spreadsheet: str = ""
    # How many of its words somebody missed.
    missed: int = 0


@dataclass(frozen=True)
class School:
    """The remembered class. It is for the laptop and the teacher's screen alone."""

    teams: tuple[Team, ...] = ()
    weeks: tuple[str, ...] = ()
    # Only once it has been asked for.
    gradebook: Gradebook | None = None


@dataclass(frozen=True)
class Shelf:
    """What there is on disk for a screen to choose from."""

    # Unfinished games: the number in `voice-ref history`, and a description.
    games: tuple[tuple[int, str], ...] = ()
    # The deck in use, or none for the box, and whether it is a list of spelling words.
    deck: str = ""
    dictates: bool = False
    # That a saved game's deck is now in doubt. The game opens all the same.
    warning: str = ""
    school: School = School()


@dataclass(frozen=True)
class Frame:
    view: View
    # As much of the clue as has been read out.
    clue_so_far: str
    # The microphone's level from 0 to 1; None in a typed game.
    level: float | None
    # By phone, and each for that phone alone.
    hands: Mapping[str, Hand]
    # While a finish is replayed, the second of the sample clock that is sounding.
    replay_at: float | None = None
    shelf: Shelf = Shelf()
    # The phones that are in use as microphones.
    listening: frozenset[str] = frozenset()
    # What the referee has just said, and as much of that as came after the clue and asked nothing.
    caption: str = ""
    aside: str = ""


class Screen(Protocol):
    """Called on the game's thread, so none of these may wait."""

    def caption(self, line: Say) -> None:
        """The referee has begun to say this."""

    def notice(self, line: Show) -> None: ...

    def show(self, frame: Frame) -> None: ...
