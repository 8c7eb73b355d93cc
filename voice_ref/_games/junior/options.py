"""The options of Blurt! Junior, and how each is asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from voice_ref._core.clue import Clue
from voice_ref._core.options import Range
from voice_ref._core.side import Side, company_of
from voice_ref._games.track.options import TRACK_CHOICES, TrackOptions
from voice_ref._language.options import Choice


@dataclass(frozen=True, kw_only=True)
class JuniorOptions(TrackOptions):
    first_letter_hint: bool = False
    junior_answers: Literal["paper", "keyboard"] = "paper"
    checked_by: Literal["auto", "themselves", "referee"] = "auto"
    strict: bool | Literal["auto"] = "auto"
    writing_seconds: Annotated[float, Range(1, 600)] = 45

    def check_their_own(self, sides: Iterable[Side]) -> bool:
        if self.checked_by == "auto":
            return not company_of(sides).supervised
        return self.checked_by == "themselves"

    def marks_strictly(self, clue: Clue, sides: Iterable[Side]) -> bool:
        if self.strict == "auto":
            return bool(clue.dictation) and any(side.title for side in sides)
        return self.strict


CHOICES = (
    Choice(
        "first letters?|hints",
        "first_letter_hint",
        True,
        "first letter hints",
        "no hints",
        keeps_the_clue=True,
    ),
    Choice("usual marking", "strict", "auto", "strict for a class's list", keeps_the_clue=True),
    Choice("strict(ly)?", "strict", True, "strict marking", "kind marking", keeps_the_clue=True),
    Choice("keyboard", "junior_answers", "keyboard", "answers at the keyboard"),
    Choice("paper", "junior_answers", "paper", "answers on paper"),
    Choice("usual checking", "checked_by", "auto", "only a class spells first", keeps_the_clue=True),
    Choice(
        "(we|well|they) (will )?(check|mark)( (our|their) own)?",
        "checked_by",
        "themselves",
        "you check your own",
        keeps_the_clue=True,
    ),
    Choice(
        "you (will )?(check|mark)|every(one|body) spells",
        "checked_by",
        "referee",
        "everybody spells theirs to me",
        keeps_the_clue=True,
    ),
    *TRACK_CHOICES,
)
