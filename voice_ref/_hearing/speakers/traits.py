"""What tells voices apart in one frame: timbre, pitch, and the ripple of the seat. None depends on level."""

import numpy as np

from voice_ref._core.speech import RATE
from voice_ref._hearing.speakers.frames import BINS, WINDOW, Floats, loudness

HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
PITCHES = np.geomspace(65, 560, 108)
_PITCH_BINS = 200


def mel_bands(count: int) -> Floats:
    """[bins, bands]; each band's weights add up to 1."""
    edges = np.linspace(np.log1p(60 / 700), np.log1p(7800 / 700), count + 2)
    bands = np.maximum(0, 1 - np.abs(np.log1p(HERTZ / 700)[:, None] - edges[1:-1]) / (edges[1] - edges[0]))
    return np.asarray(bands / bands.sum(axis=0), np.float32)


def _combs() -> Floats:
    hertz = HERTZ[:_PITCH_BINS, None]
    harmonic = hertz / PITCHES
    heard = harmonic > 0.3
    combs = np.cos(2 * np.pi * harmonic) * heard / np.sqrt(np.maximum(hertz, 100))
    combs -= combs.mean(axis=0) * heard
    return np.asarray(combs / np.linalg.norm(combs, axis=0), np.float32)


_BANDS = mel_bands(80)
_COMBS = _combs()
FLOOR = 1e-3
POW = 0.0
SAL = 0.0
WP = 0.25


def weights(power: Floats) -> Floats:
    """Loud frames hold less noise and reverberation, so they count for more."""
    weight = loudness(power) ** WP
    return np.asarray(weight / weight.mean(), np.float32)


def _shape(power: Floats) -> Floats:
    level = np.log(power + FLOOR * power.mean(axis=1, keepdims=True))
    return np.asarray(level - level.mean(axis=1, keepdims=True), np.float32)


def salience(power: Floats) -> Floats:
    s = np.cbrt(power[:, :_PITCH_BINS])
    return s @ _COMBS / np.linalg.norm(s, axis=1, keepdims=True)


def timbre(power: Floats) -> Floats:
    t = _shape(power @ _BANDS)
    if POW:
        t = (power @ _BANDS) ** POW
        t = t / t.mean(1, keepdims=True) / POW
    if SAL:
        t = np.concatenate([t, SAL * salience(power)[:, ::3]], axis=1)
    return t


def pitch(power: Floats) -> "np.ndarray[tuple[int], np.dtype[np.intp]]":
    """An index into PITCHES for each frame."""
    return salience(power).argmax(axis=1)


RIP = 41
FB = 384


def ripple(fine: Floats) -> Floats:
    level = _shape(fine[:, :FB])
    padded = np.cumsum(np.pad(level, ((0, 0), (RIP // 2 + 1, RIP // 2)), "reflect"), axis=1)
    return level - (padded[:, RIP:] - padded[:, :-RIP]) / RIP


def stretched(power: Floats, factor: float) -> Floats:
    """The same sounds from a smaller or a larger throat."""
    source = np.minimum(np.arange(BINS) / factor, BINS - 1.001)
    below, part = source.astype(int), (source % 1).astype(np.float32)
    return np.asarray(power[:, below] * (1 - part) + power[:, below + 1] * part, np.float32)
