"""What any screen may show. It never holds an answer in play."""

from collections.abc import Mapping
from dataclasses import dataclass

from voice_ref._core.side import Side


@dataclass(frozen=True)
class Track:
    # The colour of each space after the start; the last is the finish.
    colours: tuple[str, ...]
    # Pawn colour to space; 0 is the start.
    spaces: Mapping[str, int]


@dataclass(frozen=True)
class GameView:
    title: str = "voice-ref"
    status: str = ""
    track: Track | None = None
    die: int | None = None


@dataclass(frozen=True)
class Overheard:
    speakers: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class View:
    game: GameView
    sides: tuple[Side, ...]
    clue: str
    # A player reads the clue, so it is shown whole.
    clue_is_for_reader: bool
    seconds_left: float | None
    heard: tuple[Overheard, ...]
    # Whose answer is being typed, and must be hidden.
    secret_from: str | None
    paused: bool
