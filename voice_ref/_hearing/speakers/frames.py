"""Short-time spectra of speech: all that is ever kept of a voice."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Spectra = NDArray[np.complex64]
Rows = NDArray[np.intp]

HOP = 160
WINDOW = 1024
BINS = WINDOW // 2 + 1
# A window twice as long resolves the ripple that a seat's reflections leave on the low frequencies.
FINE_BINS = 384
# Less speech than this teaches nothing about a voice.
FEWEST_FRAMES = 15
# Below this is hum and rumble.
_LOWEST_BIN = 5
_RANGE = 10**-2.5
_ABOVE_BACKGROUND_RATIO = 4.0
_ABOVE_STEADY_RATIO = 3.0
# With this many frames of it before the speech, the background's spectrum is taken away.
_ENOUGH_BACKGROUND_FRAMES = 10
_SMOOTHING = np.full(9, 1 / 9, np.float32)
_SILENCE_POWER = 1e-9
_TINY = np.float32(1e-13)


@dataclass(frozen=True)
class Frames:
    """Power spectra, one row a frame."""

    power: Floats
    fine: Floats

    def __len__(self) -> int:
        return len(self.power)

    def __getitem__(self, rows: slice | Rows) -> "Frames":
        return Frames(self.power[rows], self.fine[rows])

    def __add__(self, other: "Frames") -> "Frames":
        return Frames(np.concatenate([self.power, other.power]), np.concatenate([self.fine, other.fine]))

    def at_most(self, count: int) -> "Frames":
        return self[spread(len(self), count)]


def spread(total: int, count: int) -> Rows:
    """Up to `count` indexes, evenly spaced."""
    return np.linspace(0, total - 1, min(total, count)).round().astype(np.intp)


def centred(samples: Floats) -> Floats:
    """[frames, channels], without the steady offset that some microphones add."""
    columns = np.column_stack([samples])
    return np.asarray(columns - columns.sum(axis=0) / max(1, len(columns)), np.float32)


def hann(window: int) -> Floats:
    return np.hanning(window + 1)[:-1].astype(np.float32)


def transform(samples: Floats, window: int = WINDOW, hop: int = HOP) -> Spectra:
    """[frames, bins], or [channels, frames, bins]. Frame n is centred on sample n * hop.

    Full-scale white noise has power 1 in every bin.
    """
    taper = hann(window)
    padded = np.pad(samples.T, [(0, 0)] * (samples.ndim - 1) + [(window // 2, window // 2)])
    frames = sliding_window_view(padded, window, axis=-1)[..., ::hop, :]
    # With no `norm`, NumPy would work in double precision, at a third of the speed.
    taper *= window**0.5 / np.linalg.norm(taper)
    return np.asarray(np.fft.rfft(frames * taper, norm="ortho"), np.complex64)


def restore(spectra: Spectra, length: int, hop: int = HOP) -> Floats:
    """Undoes `transform`, for one channel."""
    taper = hann(WINDOW)
    total, cover = np.zeros((2, length + WINDOW + hop), np.float32)
    for n, frame in enumerate(np.fft.irfft(spectra) * (taper * np.linalg.norm(taper))):
        total[n * hop : n * hop + WINDOW] += frame
        cover[n * hop : n * hop + WINDOW] += taper**2
    inside = slice(WINDOW // 2, WINDOW // 2 + length)
    return total[inside] / cover[inside]


def power_of(spectra: Spectra) -> Floats:
    """[frames, bins], averaged over any channels."""
    power = spectra.real**2 + spectra.imag**2
    return np.asarray(power.mean(axis=0) if power.ndim == 3 else power, np.float32)


def powers(samples: Floats, window: int = WINDOW, hop: int = HOP) -> Floats:
    return power_of(transform(samples, window, hop))


def loudness(power: Floats) -> Floats:
    return np.asarray(power[..., _LOWEST_BIN:].mean(axis=-1), np.float32)


@dataclass(frozen=True)
class Speech:
    """The frames that stand out from the background."""

    frames: Frames
    # Each frame's place in time.
    rows: Rows


def speech_in(samples: Floats) -> Speech:
    power = powers(samples)
    fine = powers(samples, 2 * WINDOW)[:, :FINE_BINS]
    quiet = loudness(power) <= np.quantile(loudness(power), 0.15)
    steady = power[quiet].mean(axis=0)
    # Measured frequency by frequency, so that a hum as loud as the voice does not hide it.
    level = loudness(np.maximum(power - _ABOVE_STEADY_RATIO * steady, 0))
    peak = float(np.quantile(level, 0.98))
    noise = float(loudness(steady))
    background = max(
        _ABOVE_BACKGROUND_RATIO * float(level[quiet].mean()), noise / 4, min(2 * noise, peak / 10)
    )
    rows = np.flatnonzero(level > max(peak * _RANGE, background, _SILENCE_POWER))
    if len(rows):
        before = power[: max(rows[0] - 2, 5)].mean(axis=0)
        if rows[0] > _ENOUGH_BACKGROUND_FRAMES:
            power = np.maximum(power - np.convolve(before, _SMOOTHING, "same"), power / 5)
    return Speech(Frames(power[rows] + _TINY, fine[rows] + _TINY), rows)
