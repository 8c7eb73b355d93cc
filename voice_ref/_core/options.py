from dataclasses import dataclass, field
from typing import Literal

# From the measured error in timing the start of a word: see docs/fairness.md.
TIE_WINDOW_MS = 50


@dataclass(frozen=True, kw_only=True)
class Options:
    """The rules that a table has chosen. They are saved with its game; config.toml explains each."""

    face: Literal["easier", "harder"] = "easier"
    edition: Literal["newer", "older"] = "newer"
    reader: Literal["referee", "rotating", "human"] = "referee"
    dice: Literal["referee", "table"] = "referee"
    board_length: int = 40
    board_colours: tuple[str, ...] = ()
    answer_seconds: float = 10
    tie_window_ms: int = TIE_WINDOW_MS
    one_answer: bool = False
    bidding: bool = False
    # Player to the seconds of each clue in which their side's answers do not count.
    handicap: dict[str, float] = field(default_factory=dict)
    first_letter_hint: bool = False
    junior_answers: Literal["paper", "keyboard"] = "paper"
    writing_seconds: float = 45
    starting_hearts: int = 3
    hint_levels: tuple[int, ...] = (4, 7, 10)
