"""What happens in Blurt! Junior. Each `stored_as` and field name is part of the save format."""

from dataclasses import dataclass
from typing import Literal

from voice_ref._core.clue import Clue
from voice_ref._core.events import Act, Aside, Event, HandedIn, Judgement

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
    # Empty for no answer, and None where the referee could not make out the letters.
    attempt: str | None
    # An adult's, or that of a child who has checked their own.
    verdict: Verdict | None = None
    # It was spelled aloud, and so has no capitals or apostrophes to mark.
    aloud: bool = False
    # The pawn of the team that it was given for, if the team had one answer between them.
    for_team: str = ""
    # Where it was sent from.
    phone: str = ""

    @property
    def undoable(self) -> bool:
        """A verdict is asked for only once the word is out."""
        return self.verdict is None


@dataclass(frozen=True)
class MarkGiven(Aside, Act):
    """The teacher marked a team's paper, and nobody waits any longer for its pupils."""

    stored_as = "MarkGiven"
    survives_undo = True
    side: str
    verdict: Verdict


@dataclass(frozen=True)
class WaitingStopped(Aside, Act):
    """These sides are marked on what they have sent so far."""

    stored_as = "WaitingStopped"
    survives_undo = True
    sides: tuple[str, ...]


@dataclass(frozen=True)
class WordTold(Aside):
    """An adult has been asked about an answer, and so the word is out."""

    stored_as = "WordTold"
    survives_undo = seals = True


@dataclass(frozen=True)
class WordSpelled(Aside):
    """The referee has spelled the word out, for the children to check their own."""

    stored_as = "WordSpelled"
    survives_undo = seals = True


@dataclass(frozen=True)
class Mark:
    """What a side moves by."""

    side: str
    # Empty where nothing was written, or where the referee has no letters.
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
    # In a class, the only tablet that may show it.
    phone: str = ""
    # Whose mark an adult changed afterwards. A pupil's own no longer follows the team's.
    corrected_for: Literal["", "team", "pupil"] = ""

    @property
    def answered(self) -> bool:
        return self.attempt != "" or self.verdict != "wrong"


@dataclass(frozen=True)
class Marked(Judgement):
    stored_as = "Marked"
    reveals = True
    answer: str
    marks: tuple[Mark, ...]
    accept: tuple[str, ...] = ()
    work: tuple[Work, ...] = ()
    strict: bool = False


@dataclass(frozen=True)
class Placed(Event):
    """All that is left of a side's marks once they have been forgotten."""

    stored_as = "Placed"
    survives_undo = True
    side: str
    space: int
    mistakes: int = 0


EVENTS = (WordAsked, Answered, MarkGiven, WaitingStopped, WordTold, WordSpelled, Marked, Placed)
