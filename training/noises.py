"""What goes on in a lively room. Each noise is half a minute of one channel, at a level of 1."""

import numpy as np
import soundfile
import soxr
from scipy import fft, signal

from training.effects import decibels, level, pick
from voice_ref._core.speech import RATE

_NOISE_SAMPLES = 30 * RATE
_NOISES_OF_A_KIND = 40
_SCALE = np.array([0, 2, 4, 5, 7, 9, 11])


def noise_bank(corpora, people, rng):
    """Noises by kind. `people` do the talking."""
    paths = sorted((corpora / "music").iterdir())
    tracks = [
        (soundfile.read(path, always_2d=True)[0].mean(axis=1), soundfile.info(path).samplerate)
        for path in paths
    ]
    makers = {
        "music": lambda: _record(pick(rng, tracks), rng) if rng.random() < 0.4 else _band(rng),
        "talk": lambda: _talk(people, pick(rng, [1, 1, 1, 2, 4]), rng),
        "television": lambda: _talk(people, 1, rng) + _band(rng) * decibels(rng, -15, 0),
        "hum": lambda: _hum(rng),
        "fan": lambda: _fan(rng),
    }
    return {kind: [_levelled(make()) for _ in range(_NOISES_OF_A_KIND)] for kind, make in makers.items()}


def _levelled(samples):
    return (samples / level(samples)).astype(np.float32)


def _record(track, rng):
    samples, rate = track
    part = np.roll(samples, rng.integers(len(samples)))[: 40 * rate]
    return np.resize(soxr.resample(part, rate * rng.uniform(0.7, 1.4), RATE, "LQ"), _NOISE_SAMPLES)


def _talk(people, voices, rng):
    total = np.zeros(_NOISE_SAMPLES)
    for _ in range(voices):
        person = pick(rng, people)
        talk = np.concatenate([pick(rng, person.recordings).samples for _ in range(8)])
        total += np.resize(talk, _NOISE_SAMPLES)
    return _levelled(total)


def _band(rng):
    """A bass, chords and a tune in one key, each with a timbre of its own, and drums."""
    beat = int(RATE * rng.uniform(0.15, 0.35))
    key = rng.uniform(0, 12)
    total = np.zeros(_NOISE_SAMPLES // 3 + 2 * RATE)
    for lowest, notes, beats in ((40, 1, 2), (130, 3, 4), (260, 1, 1), (520, 1, 2)):
        wave = np.sin(np.outer(np.arange(1024) / 1024 * 2 * np.pi, np.arange(1, 9))) @ (
            rng.random(8) / np.arange(1, 9) ** rng.uniform(0.3, 2.5)
        )
        seconds = np.arange(beat * beats) / RATE
        shape = np.exp(-seconds * rng.uniform(0, 10)) * np.minimum(
            1, np.minimum(seconds, seconds[::-1]) * 150
        )
        wobble = rng.choice([0, rng.uniform(0, 6e-4)]) * np.sin(2 * np.pi * 5.5 * seconds)
        loudness = decibels(rng, -14, 0)
        for at in range(0, _NOISE_SAMPLES // 3, beat * beats):
            is_rest = rng.random() >= 0.85
            for step in rng.choice(_SCALE, 0 if is_rest else notes, replace=False):
                turns = lowest * 2 ** ((key + step) / 12) * (seconds + wobble)
                total[at : at + len(seconds)] += wave[(turns * 1024).astype(int) % 1024] * shape * loudness
    for tone in (0.99, 0.5, -0.7):
        drum = signal.lfilter([1], [1, -tone], rng.normal(size=beat)) * np.exp(
            -np.arange(beat) / rng.uniform(200, 1200)
        )
        drum *= decibels(rng, -30, -6) / level(drum)
        for at in np.flatnonzero(np.resize(rng.random(8) < 0.5, _NOISE_SAMPLES // 3 // beat)) * beat:
            total[at : at + beat] += drum
    return _levelled(np.resize(total[: _NOISE_SAMPLES // 3], _NOISE_SAMPLES))


def _hum(rng):
    harmonics = np.arange(1, rng.integers(6, 70))
    sizes = harmonics ** -rng.uniform(0.5, 1.8) * np.where(harmonics % 2, 1, rng.uniform(0, 1.5))
    phases = rng.uniform(0, 7, len(harmonics)) * rng.integers(2)
    wave = np.sin(np.outer(np.arange(4096) / 4096 * 2 * np.pi, harmonics) + phases) @ sizes
    hertz = rng.choice([50, 60]) + rng.uniform(-0.1, 0.1)
    return wave[(np.arange(_NOISE_SAMPLES) / RATE * hertz * 4096).astype(int) % 4096]


def _fan(rng):
    hertz = fft.rfftfreq(_NOISE_SAMPLES, 1 / RATE)
    slope = (1 + hertz / rng.uniform(80, 1500)) ** -rng.uniform(0.5, 1.4)
    bumps = 10 ** (np.interp(hertz, np.geomspace(50, 8000, 16), rng.normal(0, 2.5, 16)) / 20)
    return fft.irfft(fft.rfft(rng.normal(size=_NOISE_SAMPLES)) * slope * bumps)
