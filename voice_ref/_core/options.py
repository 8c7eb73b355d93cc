"""The rules that a table has chosen. They are saved with its game; config.toml explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

import msgspec

# Every game's options by name, since one evening may go from game to game.
Options = Mapping[str, Any]

# From the measured error in timing the start of a word.
TIE_WINDOW_MS = 50

Asking = Literal["often", "seldom", "never"]
Level = Literal["head start", "easier", "solo", "auto"]
Theme = Literal["any", "animals", "food", "home", "school", "nature", "body", "sport", "travel"]


class Range(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """Those of any race for a word. A game adds its own in a subclass."""

    answer_seconds: Annotated[float, Range(0.5, 600)] = 10
    tie_window_ms: Annotated[int, Range(0, 2000)] = TIE_WINDOW_MS
    # Player to the seconds of each clue in which their side's answers do not count.
    handicap: Annotated[dict[str, float], Range(0, 60)] = field(default_factory=dict)
    levels: dict[str, Level] = field(default_factory=dict)
    pace: Literal["brief", "normal", "chatty"] = "normal"
    asking: Asking = "seldom"

    @classmethod
    def of(cls, options: Options) -> Self:
        return msgspec.convert(options, cls)
