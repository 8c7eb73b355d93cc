"""What has lately been said and ruled, which a sentence may refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from voice_ref._core.intent import Intent


class Guess(NamedTuple):
    word: str
    # Several, if the voice was in doubt.
    speakers: tuple[str, ...]


class Remark(NamedTuple):
    speaker: str | None
    named: tuple[str, ...]
    # It was a sentence, and asked nothing of the referee.
    is_chatter: bool


@dataclass(frozen=True)
class Memory:
    clue_is_open: bool = False
    # The ruling that is being talked about: the last, unless somebody has just brought up another.
    topic: int | None = None
    # Whether it is so recent that "that" may mean it.
    fresh: bool = False
    # Who has it. None if it is no race's ruling.
    winners: tuple[str, ...] | None = None
    # Who had it until it was corrected.
    overruled: str | None = None
    # Wrong guesses, earliest first: at the open clue, and at the last.
    guesses: Sequence[Guess] = ()
    earlier_guesses: Sequence[Guess] = ()
    # Since the last ruling, earliest first.
    remarks: Sequence[Remark] = ()
    # How many sentences of table talk there have lately been.
    chatter: int = 0
    # The last change that anybody asked for, if that was just now, and whether it was made.
    request: Intent | None = None
    granted: bool = False
