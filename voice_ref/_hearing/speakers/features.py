"""What tells voices apart in one frame: timbre, pitch, and the ripple of the seat. None depends on level."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.speech import RATE
from voice_ref._hearing.speakers.frames import BINS, WINDOW, Floats, Frames, loudness

HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
PITCHES = np.geomspace(65, 560, 108)
_PITCH_BINS = 200
_MEL_BANDS = 48
_COMPRESSION_EXPONENT = 0.1
# Up to 1 kHz: higher ripple changes with every nod of the head.
_RIPPLE_BINS = 128
_RIPPLE_WIDTH_BINS = 15
_LOWEST_GRAIN_BIN = 10
_GRAIN_WIDTH_BINS = 5
# Pitch ratio and decibels of extra brightness.
_SHOUTS = ((1.15, 3), (1.3, 6), (1.5, 9))


def _bands() -> Floats:
    edges = np.linspace(np.log1p(60 / 700), np.log1p(7800 / 700), _MEL_BANDS + 2)
    bands = np.maximum(0, 1 - np.abs(np.log1p(HERTZ / 700)[:, None] - edges[1:-1]) / (edges[1] - edges[0]))
    return np.asarray(bands / bands.sum(axis=0), np.float32)


def _combs() -> Floats:
    hertz = HERTZ[:_PITCH_BINS, None]
    harmonic = hertz / PITCHES
    heard = harmonic > 0.3
    combs = np.cos(2 * np.pi * harmonic) * heard / np.sqrt(np.maximum(hertz, 100))
    combs -= combs.mean(axis=0) * heard
    return np.asarray(combs / np.linalg.norm(combs, axis=0), np.float32)


_BANDS = _bands()
_COMBS = _combs()


def weights(power: Floats) -> Floats:
    """Loud frames hold less noise and reverberation, so they count for more."""
    weight = loudness(power) ** 0.25
    return np.asarray(weight / weight.mean(), np.float32)


def timbre(power: Floats) -> Floats:
    bands = (power @ _BANDS) ** _COMPRESSION_EXPONENT
    return np.asarray(bands / bands.mean(axis=1, keepdims=True) / _COMPRESSION_EXPONENT, np.float32)


def _salience(power: Floats) -> Floats:
    squeezed = np.cbrt(power[:, :_PITCH_BINS])
    return np.asarray(squeezed @ _COMBS / np.linalg.norm(squeezed, axis=1, keepdims=True), np.float32)


def pitch(power: Floats) -> NDArray[np.intp]:
    """An index into PITCHES for each frame."""
    return np.asarray(_salience(power).argmax(axis=1), np.intp)


def usual_hertz(power: Floats) -> float:
    level = loudness(power)
    return float(np.median(PITCHES[pitch(power[level >= np.median(level)])]))


def ripple(fine: Floats) -> Floats:
    return unevenness(fine[:, :_RIPPLE_BINS], _RIPPLE_WIDTH_BINS)


def grain(fine: Floats) -> Floats:
    """The finest ripple. It holds only while a head keeps still, so it compares parts of one word."""
    return unevenness(fine, _GRAIN_WIDTH_BINS)[:, _LOWEST_GRAIN_BIN:]


def unevenness(power: Floats, width: int) -> Floats:
    level = np.log(power + 1e-4 * power.mean(axis=1, keepdims=True))
    return np.asarray(level - _running_mean(level, width), np.float32)


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9), np.float32)


def _running_mean(rows: Floats, width: int) -> Floats:
    sums = np.cumsum(np.pad(rows, ((0, 0), (width // 2 + 1, width // 2)), "reflect"), axis=1)
    return np.asarray((sums[:, width:] - sums[:, :-width]) / width, np.float32)


def stretched(power: Floats, factor: float) -> Floats:
    """The same sounds from a smaller or a larger throat."""
    source = np.minimum(np.arange(BINS) / factor, BINS - 1.001)
    below = source.astype(int)
    part = (source % 1).astype(np.float32)
    return np.asarray(power[:, below] * (1 - part) + power[:, below + 1] * part, np.float32)


def made_up_strangers(voices: Sequence[Frames], count: int) -> Floats:
    """Frames of voices that are near the players' own, but are not theirs."""
    factors = (0.86, 0.925, 1.08, 1.16)
    everyone = sum(voices[1:], voices[0]).at_most(count).power
    return np.concatenate([stretched(everyone[n :: len(factors)], f) for n, f in enumerate(factors)])


def with_shouts(voice: Frames) -> Frames:
    """A calm voice, and guesses at it when raised: higher and brighter, from the same throat."""
    raised = []
    for n, (higher, brighter) in enumerate(_SHOUTS):
        some = voice[n :: len(_SHOUTS)]
        envelope: Floats = np.exp(_running_mean(_running_mean(np.log(some.power), 21), 15))
        tilt = 10 ** (brighter / 10 * np.minimum(HERTZ / 1500, 1))
        power = stretched(some.power / envelope, higher) * stretched(envelope, higher**0.15) * tilt
        raised.append(Frames(power.astype(np.float32), some.fine))
    return sum(raised, voice[::2])
