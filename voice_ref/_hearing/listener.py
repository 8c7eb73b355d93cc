"""From microphone samples to utterances: who said what, and when. No threads and no clock."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice_ref._core.errors import UserError
from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Nearby, Samples
from voice_ref._core.speech import RATE, Listen, Utterance
from voice_ref._hearing.decoder import Decoder
from voice_ref._hearing.echo.canceller import EchoCanceller
from voice_ref._hearing.recognisers.rivals import fitting_the_clue, look_up
from voice_ref._hearing.segmenter import LEAD_IN_SAMPLES, TAIL_SAMPLES, Segmenter
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.stages import Canceller, Diariser, SpeechFinder, Verifier
from voice_ref._hearing.voice_activity import STEP
from voice_ref._language.understanding.network import Encoder


class Listener:
    def __init__(
        self,
        engine: Verifier,
        channels: int = 1,
        speakers: Speakers | None = None,
        *,
        echo: Canceller | None = None,
        segmenter: SpeechFinder | None = None,
        diariser: Diariser | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        """`speakers` holds the enrolled voices, and is also the diariser unless another is given.

        Without an `encoder`, no near word is taken to fit the clue.
        """
        self._encoder = encoder
        self.speakers = speakers or Speakers()
        self.echo = echo or EchoCanceller(channels)
        # Set while the computer has fallen behind the microphone: speech is then decoded once, at its end.
        self.hurried = False
        self._segmenter = segmenter or Segmenter()
        self._audio = RingBuffer(60 * RATE, channels)
        self._decoder = Decoder(self._audio, self.echo, diariser or self.speakers, engine)
        self._fed = 0
        self._unread = np.zeros((0, channels + 1), np.float32)
        self._cleaned = np.zeros((0, channels), np.float32)

    @property
    def now(self) -> float:
        return self._fed / RATE

    @property
    def heard_until(self) -> float:
        """All speech that began before this has been reported."""
        return self._segmenter.heard_until(self._audio.end) / RATE

    def listen(self, listen: Listen) -> None:
        listen = replace(listen, players=listen.players or tuple(self.speakers.names))
        if self._encoder:
            listen = replace(listen, fitting=fitting_the_clue(listen.answers, listen.clue, self._encoder))
        if listen != self._decoder.listen:
            self._decoder.listen = listen
            self._segmenter.listen(listen)
            look_up(listen)

    def recent(self, start: float, end: float) -> Samples:
        """What was heard between two moments of the last minute, without the referee's voice."""
        return self._audio.between(round(start * RATE), round(end * RATE))

    def feed(self, mic: Samples, played: Samples, nearby: Sequence[Nearby] = ()) -> list[Utterance]:
        """Hear a block of any size. `played` went to the loudspeaker on the same samples."""
        self._fed += len(mic)
        self._decoder.phones.feed(nearby, played)
        block = np.nan_to_num(np.column_stack([mic, played]), posinf=1, neginf=-1)
        self._unread = np.concatenate([self._unread, block], dtype=np.float32)
        heard = []
        # Always a step at a time, so that the size of the blocks cannot change a ruling.
        while len(self._unread) >= STEP:
            step = self._unread[:STEP]
            self._unread = self._unread[STEP:]
            self._cleaned = np.concatenate([self._cleaned, self.echo.process(step[:, :-1], step[:, -1])])
            while len(self._cleaned) >= STEP:
                self._audio.add(self._cleaned[:STEP])
                self._cleaned = self._cleaned[STEP:]
                heard += self._segmenter.step(self._audio, self._decoder.decode, self.hurried)
        return heard

    def learn(self, name: str, start: float, end: float, *, presumed: bool = False) -> tuple[str, ...]:
        """Add recent sound to a player's voice. Gives the players whose voices are too alike."""
        first = max(0, round(start * RATE) - LEAD_IN_SAMPLES)
        samples = self._audio.between(first, round(end * RATE) + TAIL_SAMPLES)
        nearby = self._decoder.phones.between(first, len(samples), self.echo.delay)
        if name not in self.speakers.names:
            return self.enrol(name, samples, nearby=nearby)
        self.speakers.learn(name, samples, nearby, presumed=presumed)
        return self.speakers.too_alike(name)

    def enrol(
        self, name: str, samples: Samples, channel: int | None = None, nearby: Sequence[Nearby] = ()
    ) -> tuple[str, ...]:
        """As `learn`, from a recording."""
        if not len(samples):
            raise UserError(f"There is no sound of {name} to learn from. Ask {name} to speak again.")
        self.speakers.enrol(name, samples, channel, nearby)
        return self.speakers.too_alike(name)

    def forget(self, name: str) -> None:
        self.speakers.remove(name)

    def rename(self, old: str, new: str) -> None:
        self.speakers.rename(old, new)
