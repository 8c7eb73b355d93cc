"""Where speech starts and stops, from its loudness. Levels are in decibels, one every `STEP` samples."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

STEP = RATE // 100
_WINDOW = np.hanning(2 * STEP).astype(np.float32)
# From 150 Hz up, which leaves out hum and knocks on the table.
_LOWEST_BIN = 3
_QUIETEST_DB = -80.0
_FLOOR_STEPS = 300
_ABOVE_FLOOR_DB = 8.0
# A room's echo stays this far below a peak that sinks more slowly than the echo does.
_BELOW_PEAK_DB = 18.0
_PEAK_SINKS_DB_A_STEP = 0.12
_STRONG_BELOW_PEAK_DB = 10.0
_ONSET_BELOW_PEAK_DB = 24.0
_ONSET_GAP_STEPS = 7
# Background talk fills all but the latest steps. Over fewer, the start of a sentence would pass for it.
_TALK = slice(-15)
_BLURT_STEPS = 55
# A blurt rises this far over it.
_ABOVE_TALK_DB = 7.0
_CLEAR_OF_TALK_DB = 2.0
_STEADY_RANGE_DB = 10.0


def levels(samples: Samples) -> NDArray[np.float64]:
    """Level n covers steps n - 1 and n."""
    padded = np.pad(samples, (STEP, STEP))
    pieces = np.lib.stride_tricks.sliding_window_view(padded, 2 * STEP)[: len(samples) : STEP]
    return _level(pieces)


def _level(pieces: Samples) -> NDArray[np.float64]:
    power = (np.abs(np.fft.rfft(pieces * _WINDOW)[..., _LOWEST_BIN:]) ** 2).sum(axis=-1) / (STEP * 120)
    return np.asarray(10 * np.log10(power + 10 ** (_QUIETEST_DB / 10)), np.float64)


class VoiceActivity:
    """Follows the room a step at a time."""

    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=_FLOOR_STEPS)
        self._peak = _QUIETEST_DB
        self._talk_floor = _QUIETEST_DB
        self._since_blurt = _BLURT_STEPS
        # The level between words, and the same with any background talk that is being ignored.
        self.room = self.floor = _QUIETEST_DB
        self.level = _QUIETEST_DB
        # Steps since anything was said, and since anything was said nearly as loudly as the last peak.
        self.quiet = self.lull = _FLOOR_STEPS

    def push(self, last_two_steps: Samples) -> None:
        self.level = float(_level(last_two_steps.T).max())
        self._recent.append(self.level)
        self._since_blurt += 1
        self.room = sorted(self._recent)[len(self._recent) // 10]
        self.floor = max(self.room, self._talk_floor)
        self._peak = max(self.level, self._peak - _PEAK_SINKS_DB_A_STEP)
        spoken = self.level > max(self.floor + _ABOVE_FLOOR_DB, self._peak - _BELOW_PEAK_DB)
        self.quiet = 0 if spoken else self.quiet + 1
        self.lull = 0 if spoken and self.level > self._peak - _STRONG_BELOW_PEAK_DB else self.lull + 1

    def blurted(self) -> int:
        """For how many steps a voice has stood out from steady background talk; 0 if none does."""
        recent = list(self._recent)
        talk = sorted(recent[_TALK])
        if len(talk) < _FLOOR_STEPS // 4 or self._since_blurt < _BLURT_STEPS:
            return 0
        usual = talk[len(talk) // 2]
        loud = talk[len(talk) * 4 // 5]
        # One earlier word is not background: it may be the winner's, and must not be cut short.
        steady = self.room + _CLEAR_OF_TALK_DB <= usual and loud < usual + _STEADY_RANGE_DB
        if not steady or self.level < loud + _ABOVE_TALK_DB:
            return 0
        return next(n for n, level in enumerate(reversed(recent)) if level <= loud)

    def ignore_talk(self) -> None:
        """Count the background as silence, so that the end of the blurt can be found."""
        talk = sorted(list(self._recent)[_TALK])
        self._since_blurt = 0
        self._talk_floor = talk[len(talk) * 4 // 5] + _CLEAR_OF_TALK_DB - _ABOVE_FLOOR_DB

    def hear_talk(self) -> None:
        self._talk_floor = _QUIETEST_DB


def bounds(samples: Samples, start: int, end: int, floor: float) -> tuple[int, int]:
    """Where the speech inside a rough span really begins and ends."""
    first = min(start, len(samples) - 1) // STEP
    level = levels(samples)[first : max(end // STEP, first) + 1]
    strong = np.flatnonzero(level >= level.max() - _STRONG_BELOW_PEAK_DB)
    audible = level > max(floor + _ABOVE_FLOOR_DB, level.max() - _ONSET_BELOW_PEAK_DB)
    begins, ends = int(strong[0]), int(strong[-1])
    while (earlier := np.flatnonzero(audible[max(0, begins - _ONSET_GAP_STEPS) : begins])).size:
        begins = max(0, begins - _ONSET_GAP_STEPS) + int(earlier[0])
    while (later := np.flatnonzero(audible[ends + 1 : ends + 1 + _ONSET_GAP_STEPS])).size:
        ends += int(later[-1]) + 1
    return (first + begins) * STEP, min((first + ends + 1) * STEP, len(samples))
