"""What happens in Blurt! Junior. Each `stored_as` and field name is part of the save format."""

from dataclasses import dataclass
from typing import Literal

from voice_ref._core.clue import Clue
from voice_ref._core.events import Aside, Event, HandedIn

Verdict = Literal["correct", "misspelled", "wrong"]


@dataclass(frozen=True)
class WordAsked(Aside):
    stored_as = "WordAsked"
    survives_undo = True
    clue: Clue


@dataclass(frozen=True)
class Answered(HandedIn):
    stored_as = "Answered"
    survives_undo = True
    # None where the referee has no letters: it could not make them out, or an adult marked the paper.
    attempt: str | None
    # An adult's.
    verdict: Verdict | None = None
    # It was spelled aloud, and so has no capitals or apostrophes to mark.
    aloud: bool = False
    # The teacher tapped or typed it for a team.
    relayed: bool = False

    @property
    def undoable(self) -> bool:
        return self.relayed


@dataclass(frozen=True)
class Mark:
    side: str
    # Empty where nothing was written, or where the referee could not make out the letters.
    attempt: str
    verdict: Verdict


@dataclass(frozen=True)
class Work:
    """One child's result: their own answer, or else their team's."""

    player: str
    # Empty for no answer, and None where the referee has no letters.
    attempt: str | None
    verdict: Verdict
    own: bool = True


@dataclass(frozen=True)
class Marked(Event):
    stored_as = "Marked"
    collects = True
    answer: str
    marks: tuple[Mark, ...]
    accept: tuple[str, ...] = ()
    work: tuple[Work, ...] = ()
    strict: bool = False

    @property
    def undoable(self) -> bool:
        return True


EVENTS = (WordAsked, Answered, Marked)
