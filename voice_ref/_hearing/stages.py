"""Hearing's four stages. Listener takes a replacement for any. Places are on the sample clock."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Nearby, Samples
from voice_ref._core.speech import RATE, Listen, Utterance
from voice_ref._hearing.recognition import Recognition
from voice_ref._hearing.speakers.separator import Separation

# Among other voices, one has ended when it has been silent for this long.
ENDED_SAMPLES = RATE // 8


class Segment(NamedTuple):
    start: int
    # Where the speech begins, after a lead-in.
    onset: int
    end: int
    # Decibels between words, with any background talk.
    floor: float
    # While speech goes on: it is worth reading only if more voices than this have ended.
    ended: int | None = None


class Hypothesis(NamedTuple):
    start: int
    end: int
    recognition: Recognition
    utterances: list[Utterance]
    # How many voices had ended while another went on, if the segment asked.
    ended: int = 0
    # Samples that the verifier was given, of all the voices.
    work: int = 0


Decode = Callable[[Segment], Hypothesis]


class Canceller(Protocol):
    """1. Cancel the echo: echo/canceller.py."""

    @property
    def delay(self) -> float | None: ...
    def process(self, mic: Samples, played: Samples) -> Samples: ...
    def only_own_voice(self, start: int, end: int) -> bool: ...


class SpeechFinder(Protocol):
    """2. Find speech: segmenter.py. It calls `decode`, since the words decide when speech has ended."""

    def listen(self, listen: Listen) -> None: ...
    def step(self, audio: RingBuffer, decode: Decode, hurried: bool) -> list[Utterance]: ...
    def heard_until(self, now: int) -> int: ...


class Diariser(Protocol):
    """3. Separate and name the voices: speakers/."""

    def separate(self, samples: Samples, nearby: Sequence[Nearby] = ()) -> Separation: ...


class Verifier(Protocol):
    """4. Verify the word, in one channel: recognisers/. Only `read` need write a sentence down well."""

    def read(self, samples: Samples, listen: Listen) -> Recognition: ...
    def verify(self, samples: Samples, listen: Listen) -> Recognition: ...


class Engine(Verifier, Protocol):
    """A verifier that the user can choose by name."""

    name: str

    def prepare(self) -> None:
        """Load now what the first speech would otherwise wait for."""

    def knows(self, answer: str) -> bool:
        """Whether this answer can be recognised at all."""
