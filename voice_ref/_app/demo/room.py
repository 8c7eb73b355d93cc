"""A simulated room that stands in for the sound card."""

import numpy as np

from voice_ref._audio.interface import Block
from voice_ref._audio.playback import Playback
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

_BLOCK_SAMPLES = RATE // 50
_ECHO_DELAY_SAMPLES = RATE * 7 // 100
_ECHO_GAIN = 0.4
_REFLECTIONS = 6
_REFLECTION_GAIN = 0.25
_LAST_REFLECTION_SAMPLES = RATE // 60
_HISS_AMPLITUDE = 0.0005


def from_seat(samples: Samples, seat: int) -> Samples:
    """As the microphone hears it: straight, and then off the table and walls, differently for each seat."""
    heard = np.pad(samples, (0, _LAST_REFLECTION_SAMPLES))
    for delay in np.random.default_rng(seat).integers(RATE // 1000, _LAST_REFLECTION_SAMPLES, _REFLECTIONS):
        heard[delay : delay + len(samples)] += _REFLECTION_GAIN * samples
    return heard


class SimulatedAudio:
    """Its microphone hears the players, a little hiss, and the referee's own voice coming back."""

    rate = RATE
    channels = 1
    real_time = False
    behind = 0.0

    def __init__(self, *, keep: bool) -> None:
        self.playback = Playback()
        self.now = 0.0
        # All that the microphone heard, if it is to be kept.
        self.recording: list[Samples] | None = [] if keep else None
        self._noise = np.random.default_rng(0)
        self._coming: Samples = np.zeros(0, np.float32)

    def sound(self, samples: Samples, after: float) -> None:
        """Something will be heard this many seconds from now."""
        start = round(after * RATE)
        self._coming = np.pad(self._coming, (0, max(0, start + len(samples) - len(self._coming))))
        self._coming[start : start + len(samples)] += samples

    def read(self) -> Block:
        played = self.playback.take(_BLOCK_SAMPLES)
        self.sound(_ECHO_GAIN * played, _ECHO_DELAY_SAMPLES / RATE)
        hiss = self._noise.normal(0, _HISS_AMPLITUDE, _BLOCK_SAMPLES).astype(np.float32)
        mic = self._coming[:_BLOCK_SAMPLES] + hiss
        self._coming = self._coming[_BLOCK_SAMPLES:]
        self.now += _BLOCK_SAMPLES / RATE
        if self.recording is not None:
            self.recording.append(mic)
        return Block(mic[:, None], played)
