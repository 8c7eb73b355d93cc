"""The referee's input and output through a microphone and a loudspeaker."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future

import numpy as np

from voice_ref._app.gaps import Gaps
from voice_ref._app.recorder import ANNOUNCEMENT, Recorder
from voice_ref._audio import monitor
from voice_ref._audio.interface import AudioInterface, Block, Outage, Restored
from voice_ref._audio.phones import WithPhones
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._core.errors import UserError
from voice_ref._core.messages import (
    Adjust,
    ChangeVoice,
    Chime,
    Disputed,
    Disrupted,
    InPlay,
    Input,
    Learn,
    Learnt,
    PhoneSound,
    Prerender,
    Recall,
    Remember,
    Rename,
    Replay,
    Request,
    Say,
    Spoken,
    StopSpeaking,
    Tick,
    VoiceChanged,
)
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.speakers import profiles
from voice_ref._referee.scene import Wait
from voice_ref._ui.screen import Inbox

_METER_DECIBELS = 60
# As a share of the whole meter.
_METER_FALL_A_SECOND = 1.5
# This far behind the microphone, the listener sheds work that only makes rulings quicker.
_HURRY_SECONDS = 0.5
_AROUND_SPEECH_SECONDS = 0.2


class SpokenIO:
    def __init__(
        self,
        card: AudioInterface,
        listener: Listener,
        speech_output: SpeechOutput,
        inbox: Inbox,
        notify: Callable[[str], None] = lambda text: None,
        recorder: Recorder | None = None,
        still_to_load: Iterable[Callable[[], object]] = (),
    ) -> None:
        """`still_to_load` is done while the first line is said. The card keeps what it hears meanwhile."""
        self._still_to_load = deque(still_to_load)
        self._has_spoken = False
        self._card = WithPhones(card)
        self._listener = listener
        self._speech = speech_output
        self._inbox = inbox
        self._notify = notify
        self._recorder = recorder
        self._monitor = monitor.SoundMonitor()
        self._gaps = Gaps()
        self._replies: deque[Input] = deque()
        self._voice_changes: deque[Future[bool]] = deque()
        # Whether the referee is waiting to be told that it has finished speaking.
        self._speaking = False
        # When the last line ended, on the listener's clock, which may be behind the card's.
        self._silent_at: float | None = None
        self._in_play = self._deaf = False
        # From the end of a clue until its ruling, or a question about it, has been said.
        self._settling = False
        # Warnings to say, and whether each has been queued.
        self._advice = dict.fromkeys([ANNOUNCEMENT] if recorder else [], False)
        self.level: float | None = 0.0

    @property
    def progress(self) -> float:
        return self._speech.progress

    @property
    def replay_at(self) -> float | None:
        return self._speech.replay_at

    @property
    def listening(self) -> frozenset[str]:
        return self._card.listening

    def warn(self, trouble: str) -> None:
        """It is said once, at a moment when it holds up no clue or ruling."""
        if self._monitor.is_news(trouble):
            self._advice[trouble] = False

    def carry_out(self, request: Request) -> None:
        match request:
            case Say():
                self._advise()
                self._speaking = True
                self._silent_at = None
                self._speech.say(request)
            case Prerender(text):
                self._speech.prerender(text)
            case Replay(start, end):
                self._speaking = True
                self._silent_at = None
                self._speech.replay(request, self._listener.recent(start, end).mean(axis=1), RATE)
            case StopSpeaking():
                self._stop_speaking()
            case Chime():
                self._speech.ring(request)
            case Adjust():
                self._speech.adjust(request)
            case ChangeVoice():
                self._voice_changes.append(self._speech.change_voice(request))
            case Listen():
                self._listener.listen(request)
            case InPlay(at_stake):
                self._settling |= self._in_play
                self._in_play = at_stake
                if at_stake:
                    self._gaps.new_clue()
            case Learn():
                self._learn(request)
            case Rename(old, new):
                self._rename(old, new)
            case Recall() | Remember() | Disputed():
                try:
                    self._use_disk(request)
                except UserError as error:
                    self._notify(str(error))

    def inputs(self, waiting: Wait, caption: Callable[[Say], None]) -> Iterator[Input]:
        while self._replies:
            yield self._replies.popleft()
        while self._voice_changes and (self._voice_changes[0].done() or not self._card.real_time):
            yield VoiceChanged(self._voice_changes.popleft().result())
        while not self._inbox.empty():
            if isinstance(given := self._inbox.get(), PhoneSound):
                self._card.receive(given)
            elif given:
                yield given
        if line := self._speech.begin_next(wait=not self._card.real_time):
            self._advice.pop(line.text, None)
            caption(line)
            self._has_spoken = True
        if self._has_spoken and self._still_to_load:
            # One at a time, so that the line's next sentence does not wait for them all.
            self._still_to_load.popleft()()
        match event := self._card.read():
            case Block():
                yield from self._hear(event)
            case Outage(trouble):
                # The referee is left waiting, with no ticks, until the sound is back.
                self._stop_speaking()
                self._deaf = True
                self.level = 0.0
                cause, _, details = trouble.partition("\n")
                self._speech.say(Say(f"Hold on, I can't hear. {cause}"))
                if details:
                    self._notify(details)
            case Restored(explanation):
                self._deaf = False
                yield self._disrupt(explanation)
        if self._finished_speaking():
            self._speaking = self._settling = False
            yield Spoken()

    def _hear(self, block: Block) -> Iterator[Input]:
        listener = self._listener
        if block.lost:
            self._silent_at = None
        if block.lost and self._in_play:
            if self._gaps.spoils_clue(listener.now, block.lost):
                yield self._disrupt("Sorry, I lost some sound there.")
            elif self._gaps.chronic:
                self.warn(monitor.LOSING)
        self._watch(block)
        if self._recorder:
            self._recorder.hear(block)
        listener.hurried = self._card.behind > _HURRY_SECONDS
        heard_before = listener.heard_until
        if utterances := self._gaps.vetted(
            listener.feed(block.mic, block.played, block.nearby), listener.speakers.names
        ):
            yield Tick(listener.now, heard_before)
            yield from utterances
        yield Tick(listener.now, listener.heard_until)

    def _watch(self, block: Block) -> None:
        peak = 20 * np.log10(np.abs(block.mic).max(initial=1e-6))
        fallen = (self.level or 0) - _METER_FALL_A_SECOND * len(block.mic) / RATE
        self.level = float(np.clip(max(1 + peak / _METER_DECIBELS, fallen), 0, 1))
        for trouble in self._monitor.watch(block, self._listener.echo.delay):
            self._advice[trouble] = False
            if trouble == monitor.MUTED:
                # Nobody can be heard, so there is nothing to hold up.
                self._advise()

    def _advise(self) -> None:
        if not self._in_play and not self._settling and not self._deaf:
            for text in [text for text, given in self._advice.items() if not given]:
                self._advice[text] = True
                self._speech.say(Say(text))

    def _disrupt(self, explanation: str) -> Disrupted:
        self._stop_speaking()
        self._gaps.cut(self._listener.now)
        self._in_play = False
        return Disrupted(explanation)

    def _stop_speaking(self) -> None:
        self._speaking = False
        self._speech.stop()
        self._advice = dict.fromkeys(self._advice, False)

    def _learn(self, speech: Learn) -> None:
        try:
            alike = self._listener.learn(speech.player, speech.start, speech.end, presumed=speech.presumed)
            self._replies.append(Learnt(True, alike))
        except UserError:
            self._replies.append(Learnt(had_speech=False))
            return
        self._monitor.hear_player(self._listener.recent(speech.start, speech.end))
        if self._recorder:
            start = speech.start - _AROUND_SPEECH_SECONDS
            end = speech.end + _AROUND_SPEECH_SECONDS
            self._recorder.learn(speech.player, self._listener.recent(start, end), speech.end)

    def _rename(self, old: str, new: str | None) -> None:
        if new is None:
            self._listener.forget(old)
        else:
            self._listener.rename(old, new)
        if self._recorder:
            self._recorder.rename(old, new)

    def _use_disk(self, request: Recall | Remember | Disputed) -> None:
        if isinstance(request, Recall):
            profiles.load_voices(self._listener.speakers, [request.player])
        elif isinstance(request, Remember):
            profiles.save_voices(self._listener.speakers, request.players)
        elif self._recorder:
            self._recorder.keep(request)
            self._notify(f"That clue is kept in {self._recorder.cases}")

    def _finished_speaking(self) -> bool:
        if not self._speaking or self._speech.busy:
            return False
        if self._silent_at is None:
            self._silent_at = self._listener.now + self._card.behind
        return self._listener.now >= self._silent_at
