"""Where each player sits, as the microphones hear it: a laptop's pair, or one at each seat.

A place is a spatial covariance at each frequency, the parameter of a complex angular Gaussian. It is smoothed
over frequency, which keeps the delay between close microphones and only the levels of distant ones. So it
outlasts a lean of the head, and clocks that are some milliseconds apart.
"""

from collections.abc import Sequence

import numpy as np

from voice_ref._hearing.speakers.frames import BINS, Floats, Spectra, power_of

# How much better a microphone is taken to hear its own seat, until that has been measured.
OWN_SEAT_POWER_RATIO = 6
_DIAGONAL_LOADING = 2e-3
# Channels are copies when what they do not share is this far below what they do.
_COPIES_POWER_RATIO = 1e-3
_MOST_ODDS = 3
_TELLING = slice(20, 260)


def smoother(narrowest: int, widening: int, widest: int) -> Floats:
    """[bins, bins]: it averages over a band that is one bin wider every `widening` bins."""
    bins = np.arange(BINS)
    near = np.maximum(
        0, 1 - np.abs(bins[:, None] - bins) / np.minimum(narrowest + bins[:, None] / widening, widest)
    )
    return np.asarray(near / near.sum(axis=1, keepdims=True), np.float32)


_SMOOTHER = smoother(3, 8, 16)


def covariance(spectra: Spectra, weights: Floats) -> Spectra:
    """[bins, channels, channels], from [channels, frames, bins] and a weight for each frame and bin."""
    by_bin = spectra.transpose(2, 0, 1)
    return np.asarray((by_bin * weights.T[:, None]) @ by_bin.conj().transpose(0, 2, 1), np.complex64)


def are_copies(samples: Floats) -> bool:
    """Whether [frames, channels] is one microphone's sound, perhaps at several levels or beside silence."""
    *rest, shared = np.linalg.eigvalsh(np.atleast_2d(np.cov(np.diff(samples, axis=0).T)))
    return bool(sum(rest) <= _COPIES_POWER_RATIO * shared)


def mixed_down(samples: Floats) -> Floats:
    """One channel from [frames, channels]. A balanced microphone in a stereo socket would cancel itself."""
    products = samples.T @ samples
    sizes = np.sqrt(np.diag(products))
    opposite = products[sizes.argmax()] < -0.9 * sizes * sizes.max()
    return np.asarray(samples @ np.where(opposite, -1, 1) / len(sizes), np.float32)


def place_of(spectra: Spectra) -> Spectra:
    """From frames of one voice. Loud sound counts for more, but not so much that one harmonic decides."""
    rough = covariance(spectra, (power_of(spectra) + 1e-12) ** -0.5)
    smooth = (_SMOOTHER @ rough.reshape(BINS, -1).view(np.float32)).view(np.complex64).reshape(rough.shape)
    return normalised(smooth)


def place_at(channel: int, channels: int) -> Spectra:
    """For a player who was given a microphone, but has not been heard through it."""
    levels = np.diag(np.where(np.arange(channels) == channel, OWN_SEAT_POWER_RATIO, 1))
    return normalised(np.tile(levels.astype(np.complex64), (BINS, 1, 1)))


def distance(place: Spectra, other: Spectra) -> float:
    """Bhattacharyya's, averaged over the frequencies at which voices are strong."""
    both = np.stack([place, other])[:, _TELLING]
    both += _DIAGONAL_LOADING * np.eye(place.shape[1], dtype=np.float32)
    return float(np.mean(np.linalg.slogdet(both.mean(axis=0))[1] - np.linalg.slogdet(both)[1].mean(axis=0)))


def normalised(place: Spectra) -> Spectra:
    trace = np.trace(place, axis1=1, axis2=2).real[:, None, None]
    return np.asarray(place / (trace + 1e-20), np.complex64)


class Places:
    """Every player's place, and lastly a stranger's. An unknown place is the average of the known."""

    def __init__(self, places: Sequence[Spectra | None]) -> None:
        known = [place for place in places if place is not None]
        self.known = np.array([place is not None for place in (*places, None)])
        self.channels = known[0].shape[1] if known else 1
        if not known:
            return
        even = np.eye(self.channels, dtype=np.float32)
        average = np.mean(known, axis=0)
        anywhere = 0.9 * average + 0.1 * average * even
        each = np.stack([anywhere if place is None else place for place in (*places, None)], axis=1)
        roots = np.linalg.cholesky(
            0.9 * each + 0.1 * average[:, None] + _DIAGONAL_LOADING * even / self.channels
        )
        self._whiten = np.linalg.inv(roots).reshape(BINS, -1, self.channels).astype(np.complex64)
        self._volume = 2 * np.log(np.diagonal(roots, axis1=2, axis2=3).real).sum(axis=2).astype(np.float32)

    def odds(self, spectra: Spectra) -> Floats:
        """[voices, frames, bins]: the log of how much better than average each place explains the sound."""
        channels, frames, _ = spectra.shape
        if channels != self.channels or not self.known.any():
            return np.zeros((len(self.known), frames, BINS), np.float32)
        by_bin = (spectra / np.sqrt(power_of(spectra) + 1e-20)).transpose(2, 0, 1)
        white = self._whiten @ np.ascontiguousarray(by_bin)
        distance = (white.real**2 + white.imag**2).reshape(BINS, -1, channels, frames).sum(axis=2)
        fit = -channels * np.log(distance + 1e-9) - self._volume[:, :, None]
        fit -= fit.max(axis=1, keepdims=True)
        fit -= np.log(np.exp(np.maximum(fit, -30)).mean(axis=1, keepdims=True))
        return np.asarray(np.maximum(fit, -_MOST_ODDS).transpose(1, 2, 0), np.float32)
