"""Shouts, whispers, laughs and coughs, made from calm recordings. They are no substitute for real ones."""

import numpy as np
import soxr
from scipy import signal

from voice_ref._core.speech import RATE


def pick(rng, things):
    return things[rng.integers(len(things))]


def decibels(rng, low, high):
    return 10 ** (rng.uniform(low, high) / 20)


def level(samples):
    return np.sqrt(np.mean(samples**2)) + 1e-9


def _spectra(samples):
    return signal.stft(samples, nperseg=512, noverlap=384)[2]


def _samples(spectra, like):
    samples = signal.istft(spectra, nperseg=512, noverlap=384)[1]
    return samples * level(like) / level(samples)


def _envelope(spectra):
    """The spectrum without its harmonics."""
    cepstrum = np.fft.irfft(np.log(np.abs(spectra) + 1e-6), axis=0)
    cepstrum[28:-27] = 0
    return np.exp(np.fft.rfft(cepstrum, axis=0).real)


def shouted(samples, rng):
    """3 to 7 semitones higher, with the formants 4% up, 9 dB brighter and 10 to 20 dB louder."""
    higher = 2 ** (rng.uniform(3, 7) / 12)
    spectra = _spectra(soxr.resample(slower(samples, higher), RATE * higher, RATE))
    envelope = _envelope(spectra)
    bins = np.arange(len(spectra))
    formants = envelope[np.minimum(bins * higher / 1.04, bins[-1]).astype(int)]
    brighter = 10 ** (np.interp(bins * RATE / 512, [300, 2000, 4000, 8000], [0, 9, 9, 3]) / 20)
    louder = 10 ** (rng.uniform(10, 20) / 20)
    return louder * _samples(spectra * formants / envelope * brighter[:, None], samples)


def slower(samples, factor):
    """Overlap-add of pieces, each placed where it best continues the last."""
    size, reach = 512, 128
    padded = np.pad(samples, (reach, 3 * size))
    result = np.zeros(int(len(samples) * factor) + size)
    last = reach - size // 2
    for at in range(0, len(result) - size, size // 2):
        near = int(at / factor)
        follows = padded[last + size // 2 :][:size]
        last = near + int(np.correlate(padded[near : near + size + 2 * reach], follows).argmax())
        result[at : at + size] += padded[last : last + size] * np.hanning(size)
    return result[:-size]


def whispered(samples, rng):
    """Breath through the same mouth shapes, 12 dB quieter and without the lowest frequencies."""
    envelope = _envelope(_spectra(samples))
    thinner = np.minimum(1, np.arange(len(envelope)) * RATE / 512 / 900)[:, None] ** 2
    return _samples(_spectra(rng.normal(size=len(samples))) * envelope * thinner, samples) / 4


def breath_or_click(samples, rng):
    """What a mouth does before it speaks, 12 to 28 dB below the word."""
    size = int(RATE * (rng.uniform(0.1, 0.3) if rng.random() < 0.5 else rng.uniform(0.01, 0.04)))
    peak = int(np.convolve(samples**2, np.ones(1000), "valid").argmax())
    noise = whispered(np.tile(samples[peak : peak + 1000], 5), rng)[:size] * np.hanning(size)
    return noise * level(samples) / level(noise) * 10 ** (rng.uniform(-28, -12) / 20)


def laugh_or_cough(samples, rng):
    """Bursts cut from the loudest vowel of a word: voiced and falling, or breath that may end in voice."""
    samples = np.pad(samples, (0, max(0, 2400 - len(samples))))
    peak = int(np.diff(np.cumsum(samples**2)[::200]).argmax()) * 200
    vowel = samples[max(0, min(peak - 1000, len(samples) - 2400)) :][:2400]
    breath = whispered(np.tile(vowel, 3), rng) * 4
    bursts = []
    if rng.random() < 0.55:
        high = rng.uniform(1.1, 2)
        breathy = rng.uniform(0.1, 1.2)
        for pitch in np.linspace(high, high * rng.uniform(0.7, 1), rng.integers(2, 8)):
            voiced = soxr.resample(vowel, RATE * pitch, RATE, "LQ")
            burst = (voiced + breathy * np.roll(breath, rng.integers(4000))[: len(voiced)]) * np.hanning(
                len(voiced)
            )
            bursts.append(np.pad(burst * decibels(rng, -6, 0), (0, rng.integers(400, 1800))))
    else:
        for _ in range(rng.integers(1, 4)):
            hiss = signal.lfilter([1], [1, -rng.uniform(0.3, 0.9)], rng.normal(size=len(breath)))
            burst = np.roll(breath, rng.integers(4000)) + hiss * level(breath) / level(hiss) * rng.random()
            burst *= np.exp(-np.arange(len(burst)) / rng.uniform(700, 2200))
            burst[1500:3900] += vowel * np.hanning(2400) * rng.choice([0, rng.uniform(0.2, 0.8)])
            bursts.append(burst[: rng.integers(4000, 7000)])
    sound = np.concatenate(bursts)
    return sound * 0.7 * level(samples) / level(sound)


def echo_residue(samples, rng):
    """What a canceller leaves of a voice: patches of it, with the rest turned down."""
    spectra = _spectra(np.pad(samples, (0, 512)))
    patches = rng.random((len(spectra) // 8 + 1, spectra.shape[1] // 4 + 1)) ** 3
    kept = patches.repeat(8, axis=0).repeat(4, axis=1)[: len(spectra), : spectra.shape[1]]
    return _samples(spectra * kept, samples)[: len(samples)]
