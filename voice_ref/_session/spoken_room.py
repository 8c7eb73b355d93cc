"""A room with a microphone and a loudspeaker."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from voice_ref._audio.card import Card
from voice_ref._core.errors import UserError
from voice_ref._core.messages import (
    Adjust,
    Chime,
    Hush,
    Input,
    Learn,
    Learnt,
    Recall,
    Remember,
    Rename,
    Request,
    Say,
    Spoken,
    Tick,
)
from voice_ref._core.speech import Listen
from voice_ref._hearing import profiles
from voice_ref._hearing.ears import Ears
from voice_ref._referee.table import Wait
from voice_ref._session.rooms import Inbox
from voice_ref._speaking.mouth import Mouth

_METER_DECIBELS = 60
_METER_FALL = 0.03


class SpokenRoom:
    def __init__(self, card: Card, ears: Ears, mouth: Mouth, inbox: Inbox) -> None:
        self._card = card
        self._ears = ears
        self._mouth = mouth
        self._inbox = inbox
        self._replies: deque[Input] = deque()
        self._speaking = False
        # When the last line ended, on the ears' clock, which may be behind the card's.
        self._silent_at: float | None = None
        self.level: float | None = 0.0

    @property
    def progress(self) -> float:
        return self._mouth.progress

    def carry_out(self, request: Request) -> None:
        match request:
            case Say():
                self._speaking, self._silent_at = True, None
                self._mouth.say(request)
            case Hush():
                self._speaking = False
                self._mouth.hush()
            case Chime():
                self._mouth.ring(request)
            case Adjust():
                self._mouth.adjust(request)
            case Listen():
                self._ears.listen(request)
            case Learn(player, start, end):
                try:
                    self._replies.append(Learnt(True, self._ears.learn(player, start, end)))
                except UserError:
                    self._replies.append(Learnt(had_speech=False))
            case Rename(old, None):
                self._ears.forget(old)
            case Rename(old, str(new)):
                self._ears.rename(old, new)
            case Recall(player):
                profiles.load_voices(self._ears.speakers, [player])
            case Remember(players):
                profiles.save_voices(self._ears.speakers, players)

    def inputs(self, waiting: Wait, caption: Callable[[Say], None]) -> Iterator[Input]:
        while self._replies:
            yield self._replies.popleft()
        while not self._inbox.empty():
            if typed := self._inbox.get():
                yield typed
        if line := self._mouth.begin_next(wait=not self._card.real_time):
            caption(line)
        if block := self._card.read():
            peak = 20 * np.log10(np.abs(block.mic).max(initial=1e-6))
            self.level = float(
                np.clip(max(1 + peak / _METER_DECIBELS, (self.level or 0) - _METER_FALL), 0, 1)
            )
            heard_before = self._ears.heard_until
            utterances = self._ears.feed(block.mic, block.played)
            if utterances:
                yield Tick(self._ears.now, heard_before)
                yield from utterances
            yield Tick(self._ears.now, self._ears.heard_until)
        if self._finished_speaking():
            self._speaking = False
            yield Spoken()

    def _finished_speaking(self) -> bool:
        if not self._speaking or self._mouth.busy:
            return False
        if self._silent_at is None:
            self._silent_at = self._ears.now + self._card.behind
        return self._ears.now >= self._silent_at
