"""The last clue, kept in case the table wants to see its finish or disputes it."""

import math
from dataclasses import dataclass

from voice_ref._core.messages import Disputed, Send
from voice_ref._core.view import Finisher

_PHOTO_FINISH_SECONDS = 1.0


@dataclass(frozen=True)
class CloseCall:
    """A ruling that the referee made in some doubt."""

    # None if the call was that nobody said it.
    winner: str | None
    # Who else it may have been, likeliest first.
    rivals: tuple[str, ...]
    # More than one said the word, and the doubt is about who was first.
    raced: bool


class LastClue:
    def __init__(self, send: Send) -> None:
        self._send = send
        self.finishers: tuple[Finisher, ...] = ()
        # None once it has been disputed.
        self.span: Disputed | None = None
        self.ended_at = -math.inf
        # The last answer that the table has been told.
        self.answer: str | None = None
        # None if the ruling was sure, or has been disputed.
        self.close_call: CloseCall | None = None
        # An objection that begins before this needs no more than "no, me".
        self.objections_end = -math.inf

    @property
    def photo_finish(self) -> tuple[Finisher, ...]:
        return self.finishers if len({finisher.speakers for finisher in self.finishers}) > 1 else ()

    @property
    def in_the_beat(self) -> bool:
        """Whether a close call has been made, and its move not yet announced."""
        return self.objections_end == math.inf

    def clear_finish(self) -> None:
        self.finishers = ()

    def note_finisher(self, finisher: Finisher) -> None:
        """A runner-up may be decoded only after the ruling, and still belongs in the picture."""
        if not self.finishers or abs(finisher.start - self.finishers[0].start) <= _PHOTO_FINISH_SECONDS:
            self.finishers += (finisher,)

    def note_end(self, span: Disputed) -> None:
        self.span = span
        self.ended_at = span.end

    def note_call(self, call: CloseCall | None) -> None:
        self.close_call = call
        self.objections_end = math.inf if call else -math.inf

    def note_beat_over(self, objections_end: float) -> None:
        self.objections_end = objections_end

    def note_answer(self, answer: str) -> None:
        self.answer = answer

    def dispute(self) -> None:
        if self.span:
            self._send(self.span)
        self.span = None
        self.note_call(None)
