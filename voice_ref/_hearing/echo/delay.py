"""Measures how long the played sound takes to come back, by whitened cross-correlation."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

HEARD_SAMPLES = 4096
PLAYED_SAMPLES = 16384
LONGEST_DELAY = PLAYED_SAMPLES - HEARD_SAMPLES

# The echo's peak must stand this many standard deviations above the other lags.
_LEAST_PEAK_DEVIATIONS = 9.0
# Peaks this close are the same path; the filter follows so small a change by itself.
_SAME_PATH_SAMPLES = 3
_HERTZ = np.fft.rfftfreq(PLAYED_SAMPLES, 1 / RATE)
_BAND = (_HERTZ > 150) & (_HERTZ < 7000)


def _taper(length: int) -> Samples:
    """Whitening would turn a hard edge into a click, and two clicks into a false peak."""
    edge = np.minimum(np.arange(length), np.arange(length)[::-1])
    return np.asarray(np.sin(np.pi / 2 * np.minimum(edge / 256, 1)) ** 2, np.float32)


_HEARD_TAPER = _taper(HEARD_SAMPLES)
_PLAYED_TAPER = _taper(PLAYED_SAMPLES)


class DelayFinder:
    def __init__(self) -> None:
        self._candidate = -PLAYED_SAMPLES

    def new_delay(self, heard: Samples, played: Samples, known: int | None) -> int | None:
        """The delay in samples, if it is clearly not `known`. Both stretches end at the same moment."""
        cross = np.fft.rfft(played * _PLAYED_TAPER) * np.fft.rfft(heard * _HEARD_TAPER, PLAYED_SAMPLES).conj()
        size = np.abs(cross)
        whitened = _BAND * cross / (size + 1e-4 * size.mean() + 1e-20)
        # Either sign counts: a loudspeaker may be wired backwards.
        every_lag = np.abs(np.fft.irfft(whitened))
        match = every_lag[LONGEST_DELAY::-1]
        best = int(match.argmax())
        # As speech starts or ends, few of the possible delays meet it, and any of those would stand out.
        spread = np.sqrt(max(np.mean(match**2), np.mean(every_lag**2)))
        if match[best] <= _LEAST_PEAK_DEVIATIONS * spread:
            return None
        seen_twice = abs(best - self._candidate) <= _SAME_PATH_SAMPLES
        self._candidate = best
        old_peak = 0
        if known is not None:
            old_peak = match[max(0, known - _SAME_PATH_SAMPLES) : known + _SAME_PATH_SAMPLES + 1].max()
        return best if seen_twice and match[best] >= 2 * old_peak else None


def left_by_a_copy(heard: Samples, played: Samples) -> float:
    """The share of a short sound that is not a plain copy of some part of `played`, whatever the delay."""
    # Flattened first, or any hum on the same note would pass.
    heard, played = (sound[1:] - 0.9 * sound[:-1] for sound in (heard, played))
    size = len(heard)
    places = len(played) - len(heard)
    spectrum = np.fft.rfft(played, PLAYED_SAMPLES) * np.fft.rfft(heard, PLAYED_SAMPLES).conj()
    so_far = np.cumsum(played**2, dtype=np.float64)
    match = np.fft.irfft(spectrum)[1 : places + 1] ** 2 / (so_far[size:] - so_far[:-size] + 1e-7)
    best = int(match.argmax()) + 1
    # A few neighbours too, since resampling delays a sound by a fraction of a sample.
    copies = sliding_window_view(played, size)[max(0, best - 2) : best + 3].T
    left = heard - copies @ np.linalg.lstsq(copies, heard, rcond=1e-4)[0]
    return float((left @ left + 1e-12) / (heard @ heard + 1e-12))
