"""Places one phone's samples on the laptop's sample clock, by the sound that both have heard.

When a packet arrived only says roughly where to look. Places are in samples at hearing's rate.
"""

from collections import deque
from statistics import median

import numpy as np
import soxr

from voice_ref._core.messages import PhoneSound
from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

_COMPARED_SAMPLES = RATE * 3 // 4
_COMPARE_EVERY_SAMPLES = RATE // 3
# A phone's sound may be this much older than the laptop's when it arrives, or this much newer.
_OLDEST_SAMPLES = RATE
_NEWEST_SAMPLES = RATE // 4
_FFT_SAMPLES = 2**15
_SPEECH = slice(200 * _FFT_SAMPLES // RATE, 5000 * _FFT_SAMPLES // RATE)
# In standard deviations of the correlation.
_MATCH_DEVIATIONS = 10.0
# How much better than at any other place, leaving out the room's first echoes.
_OVER_RIVALS_RATIO = 1.6
_ECHO_SAMPLES = RATE // 50
# Voices reach the two microphones some milliseconds apart, according to who speaks.
_AGREEMENT_SAMPLES = RATE // 100
_WORTH_MOVING_SAMPLES = RATE // 400
# By now a drift of 100 ppm would matter.
_UNCONFIRMED_SAMPLES = 60 * RATE


def best_match(piece: Samples, within: Samples) -> int | None:
    """Where `piece` begins, by cross-correlation of the phases alone, which ignores gain and colour."""
    tapered = piece * np.hanning(len(piece)) ** 0.25
    product = np.fft.rfft(within, _FFT_SAMPLES) * np.fft.rfft(tapered, _FFT_SAMPLES).conj()
    phases = np.zeros_like(product)
    phases[_SPEECH] = product[_SPEECH] / (np.abs(product[_SPEECH]) + 1e-12)
    scores = np.abs(np.fft.irfft(phases))
    best = int(scores[: max(1, len(within) - len(piece))].argmax())
    # Any two clicks match well, and a steady vowel matches itself a period later.
    rival = np.roll(scores, _ECHO_SAMPLES - best)[2 * _ECHO_SAMPLES :].max()
    deviation = np.sqrt(np.mean(scores**2))
    stands_out = scores[best] > max(_MATCH_DEVIATIONS * deviation, _OVER_RIVALS_RATIO * rival) + 1e-9
    return best if stands_out else None


class PhoneClock:
    """For one unbroken stream. After a gap, begin another."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._count = -1
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._sound = RingBuffer(4 * RATE, 1)
        # Pieces to compare, once the laptop has caught up: where each ends, and when it arrived.
        self._due: deque[tuple[int, int]] = deque(maxlen=4)
        self._compared_to = _COMPARED_SAMPLES - _COMPARE_EVERY_SAMPLES
        self._matches: deque[int] = deque(maxlen=9)
        self._confirmed_at = self.arrived_at = 0
        # What to add to a place in this stream for its place on the laptop's clock. None until it is sure.
        self.offset: int | None = None

    def continues_with(self, sound: PhoneSound) -> bool:
        return (sound.rate, sound.count) == (self._rate, self._count)

    def add(self, sound: PhoneSound, now: int) -> None:
        samples = np.frombuffer(sound.samples, "<i2").astype(np.float32) / 2**15
        self._count = sound.count + len(samples)
        self.arrived_at = now
        self._sound.add(self._resampler.resample_chunk(samples)[:, None])
        if self._sound.end >= self._compared_to + _COMPARE_EVERY_SAMPLES:
            self._compared_to = self._sound.end
            self._due.append((self._sound.end, now))

    @property
    def reaches(self) -> int | None:
        """How far its sound has come, on the laptop's clock."""
        return None if self.offset is None else self._sound.end + self.offset

    def between(self, start: int, end: int) -> Samples | None:
        if self.offset is None:
            return None
        samples = self._sound.between(start - self.offset, end - self.offset)[:, 0]
        return samples if len(samples) == end - start else None

    def follow(self, laptop: RingBuffer) -> None:
        if self._due and laptop.end >= self._due[0][1] + _NEWEST_SAMPLES:
            end, arrived = self._due.popleft()
            start = max(0, arrived - _OLDEST_SAMPLES - _COMPARED_SAMPLES)
            piece = self._sound.between(end - _COMPARED_SAMPLES, end)
            within = laptop.between(start, arrived + _NEWEST_SAMPLES)
            whole = len(piece) == _COMPARED_SAMPLES and len(within) == arrived + _NEWEST_SAMPLES - start
            if whole and (at := best_match(piece[:, 0], within[:, 0])) is not None:
                self._note(start + at - (end - _COMPARED_SAMPLES))
                self._confirmed_at = laptop.end
        if laptop.end > self._confirmed_at + _UNCONFIRMED_SAMPLES:
            self._matches.clear()
            self.offset = None

    def _note(self, offset: int) -> None:
        """Two matches that agree set the clock, and one that does not puts it in doubt."""
        if self._matches and abs(offset - median(self._matches)) > _AGREEMENT_SAMPLES:
            self._matches.clear()
            self.offset = None
        self._matches.append(offset)
        middle = round(median(self._matches))
        # Each move costs the echo canceller its bearings, so small ones are saved up.
        is_worth_moving = self.offset is None or abs(middle - self.offset) > _WORTH_MOVING_SAMPLES
        if len(self._matches) > 1 and is_worth_moving:
            self.offset = middle
