"""The options of Blurt!, and how each is asked for."""

from dataclasses import dataclass
from typing import Literal

from voice_ref._core.options import Theme
from voice_ref._games.track.options import TRACK_CHOICES, TrackOptions
from voice_ref._language.options import Choice


@dataclass(frozen=True, kw_only=True)
class BlurtOptions(TrackOptions):
    face: Literal["starter", "easier", "harder"] = "easier"
    theme: Theme = "any"
    topic: str = ""
    opponent: bool | Literal["auto"] = "auto"
    hints: bool = False
    reader: Literal["referee", "rotating", "human"] = "referee"
    dice: Literal["referee", "table"] = "referee"
    one_answer: bool = False
    bidding: bool = False


_THEMES = {
    "animals": "animals?|pets|creatures",
    "food": "food|cooking",
    "home": "home|house(hold)?",
    "school": "school|science",
    "nature": "nature|weather|plants",
    "body": "body|clothes",
    "sport": "sports?|toys",
    "travel": "travel|transport|vehicles|places",
}
_ANY = ("any", "clues of all sorts")
_USUAL = ("easier", "the usual clues")
CHOICES = (
    *(
        Choice(pattern, "theme", theme, f"the {theme} theme", otherwise=_ANY)
        for theme, pattern in _THEMES.items()
    ),
    Choice("(no|any) (more )?themes?|all sorts|a mixture|any subject", "theme", *_ANY),
    Choice("hints", "hints", True, "a hint when nobody answers", "no hints", keeps_the_clue=True),
    Choice(
        r"(one|single) (answer|guess)\w*|advanced",
        "one_answer",
        True,
        "one answer each",
        "as many guesses as you like",
        ("one answer",),
    ),
    Choice(
        "bid(s|ding)|advanced",
        "bidding",
        True,
        "bidding on a six",
        "no bidding",
        ("bidding", "advanced rules"),
    ),
    Choice("hard(er)?", "face", "harder", "harder clues", otherwise=_USUAL, phrases=("harder clues",)),
    Choice(
        "eas(y|ier)|(normal|usual|ordinary) clues",
        "face",
        "easier",
        "easier clues",
        phrases=("easier clues",),
    ),
    Choice(
        "starters?|beginners?|easiest|learners?|learning english",
        "face",
        "starter",
        "starter clues",
        otherwise=_USUAL,
    ),
    Choice(
        "(own|real|our) (die|dice)|we(ll| will)? roll", "dice", "table", "you roll the die", restarts=True
    ),
    Choice("you (will )?roll", "dice", "referee", "I roll the die", restarts=True),
    Choice("we(ll| will)? read", "reader", "human", "you read the clues"),
    Choice("you (will )?read", "reader", "referee", "I read and everybody answers"),
    Choice("take turns", "reader", "rotating", "you take turns to sit out"),
    Choice("usual opponent", "opponent", "auto", "a robot for anybody who joins alone", keeps_the_clue=True),
    Choice(
        "against (you|me|the (robot|computer))|robot",
        "opponent",
        True,
        "a robot in any game that is played alone",
        "no robot from the next game",
        keeps_the_clue=True,
    ),
    *TRACK_CHOICES,
)
