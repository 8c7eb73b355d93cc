"""Puts streams that run on their own clocks side by side, from the times at which their samples arrive.

The first microphone's samples are the game's clock. The other microphones are stretched to fit it.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from voice_ref._audio.interface import Block
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

# A stream that falls this late, and has not caught up after the wait, has lost samples.
_LATE_SECONDS = 0.03
_PLAYED_LATE_SECONDS = 0.06
_WAIT_SECONDS = 0.3
_ARRIVALS_KEPT = 150
# Larger errors are mended at once. Moving what was played costs the echo canceller its lock, and a sound
# server asks for samples unevenly, so that is put off as long as the echo still comes after it.
_JUMP_SECONDS = 0.008
_PLAYED_JUMP_SECONDS = 0.04
_EASING_SECONDS = 8.0


@dataclass(frozen=True)
class _Piece:
    samples: Samples
    # Seconds into the stream, counting what was lost.
    start: float
    lost: float


class _Clock:
    """Samples can arrive late but never early, so the earliest arrivals tell when they were heard."""

    def __init__(self, rate: int, late: float) -> None:
        self._rate = rate
        self._late = late
        self._received = self._released = 0.0
        self._origins: deque[float] = deque(maxlen=_ARRIVALS_KEPT)
        self._held: list[tuple[float, float, Samples]] = []

    @property
    def origin(self) -> float:
        """When the stream began, as it now appears. It creeps as the device's clock drifts."""
        return min(self._origins, default=np.inf)

    def add(self, arrived: float, samples: Samples) -> list[_Piece]:
        """Late samples are held until it is known whether any went missing before them."""
        self._received += len(samples) / self._rate
        self._held.append((arrived, arrived - self._received, samples))
        lost = 0.0
        if self._held[-1][1] - self.origin > self._late:
            held_seconds = self._received - self._released
            if min(arrived - self._held[0][0], held_seconds) < _WAIT_SECONDS:
                return []
            lost = round((min(origin for _, origin, _ in self._held) - self.origin) * self._rate) / self._rate
        self._origins.append(self._held[-1][1] - lost)
        self._received += lost
        pieces = []
        for *_, held in self._held:
            pieces.append(_Piece(held, self._released + lost, lost))
            self._released = self._released + lost + len(held) / self._rate
            lost = 0
        self._held.clear()
        return pieces


class _Follower:
    """What was played. It is only ever moved whole: the echo canceller follows its drift more exactly."""

    _tolerance = _PLAYED_JUMP_SECONDS

    def __init__(self, rate: int, columns: int, clock: _Clock) -> None:
        self._rate = rate
        self._clock = clock
        self._samples = np.zeros((0, columns), np.float32)
        # These count the device's frames: the first that is kept, and the next to be taken.
        self._first = 0
        self._place = -np.inf
        self._fraction = 0.0

    def add(self, piece: _Piece) -> None:
        silence = np.zeros((round(piece.lost * self._rate), self._samples.shape[1]), np.float32)
        self._samples = np.concatenate([self._samples, silence, piece.samples])

    def reaches(self, start: float, seconds: float) -> bool:
        """Whether all that `take` would give has arrived."""
        if not len(self._samples):
            return False
        needed = self._place_for(start) + 1.01 * seconds * self._rate + 2
        return needed < self._first + len(self._samples)

    def take(self, start: float, seconds: float) -> Samples:
        self._place = self._place_for(start)
        step = self._step(start - self._clock.origin - self._place / self._rate, seconds)
        count, self._fraction = divmod(self._fraction + seconds * self._rate + 1e-9, 1)
        places = self._place - self._first + step * np.arange(count)
        known = np.arange(len(self._samples))
        taken = np.column_stack([np.interp(places, known, column, left=0) for column in self._samples.T])
        self._place += step * count
        spent = int(np.clip(self._place - self._first - self._rate / 10, 0, len(self._samples) - 1))
        self._first, self._samples = self._first + spent, self._samples[spent:]
        return taken.astype(np.float32)

    def _place_for(self, start: float) -> float:
        due = (start - self._clock.origin) * self._rate
        return self._place if abs(due - self._place) <= self._tolerance * self._rate else round(due)

    def _step(self, error: float, seconds: float) -> float:
        return 1


class _Stretcher(_Follower):
    """A further microphone, whose small errors are eased out by playing it a little faster or slower."""

    _tolerance = _JUMP_SECONDS
    _drift = 0.0

    def _step(self, error: float, seconds: float) -> float:
        self._drift += error * seconds / _EASING_SECONDS**2
        return 1 + self._drift + 2 * error / _EASING_SECONDS


class Aligner:
    def __init__(self, rates: Sequence[int], channels: int) -> None:
        """The streams are the microphones, of `channels` each, and lastly what is played."""
        self._rate = rates[0]
        self._clocks = [
            *(_Clock(rate, _LATE_SECONDS) for rate in rates[:-1]),
            _Clock(rates[-1], _PLAYED_LATE_SECONDS),
        ]
        self._followers = [
            *(_Stretcher(rates[n], channels, self._clocks[n]) for n in range(1, len(rates) - 1)),
            _Follower(rates[-1], 1, self._clocks[-1]),
        ]
        widths = [channels] * (len(rates) - 1) + [1]
        self._resamplers = [
            soxr.ResampleStream(rate, RATE, width, quality="MQ")
            for rate, width in zip(rates, widths, strict=True)
        ]
        self._ready = [np.zeros((0, width), np.float32) for width in widths]
        self._waiting: deque[_Piece] = deque()
        self._lost = 0.0

    def add(self, stream: int, arrived: float, samples: Samples) -> list[Block]:
        """`samples` is [frames, columns], and `arrived` the second at which the last of them came."""
        for piece in self._clocks[stream].add(arrived, samples):
            if stream:
                self._followers[stream - 1].add(piece)
            else:
                self._waiting.append(piece)
            if stream < len(self._followers):
                self._lost = max(self._lost, piece.lost)
        blocks = []
        while self._waiting and self._align(self._waiting[0]):
            self._waiting.popleft()
            if count := min(map(len, self._ready)):
                columns = np.hstack([ready[:count] for ready in self._ready])
                self._ready = [ready[count:] for ready in self._ready]
                blocks.append(Block(columns[:, :-1], columns[:, -1], self._lost))
                self._lost = 0
        return blocks

    def _align(self, piece: _Piece) -> bool:
        """False if another stream has yet to deliver the same moment."""
        start = self._clocks[0].origin + piece.start
        seconds = len(piece.samples) / self._rate
        if not all(follower.reaches(start, seconds) for follower in self._followers):
            return False
        parts = [piece.samples, *(follower.take(start, seconds) for follower in self._followers)]
        self._ready = [
            np.concatenate([ready, resampler.resample_chunk(part)])
            for ready, resampler, part in zip(self._ready, self._resamplers, parts, strict=True)
        ]
        return True
