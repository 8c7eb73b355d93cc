"""Scores for how well a frame fits each player, from models fitted to this table's own voices."""

from collections.abc import Sequence

import numpy as np

from voice_ref._hearing.speakers import features
from voice_ref._hearing.speakers.frames import Floats, Frames, spread

# Whatever the size of the table, these bound the work of a fit.
_MOST_FRAMES = 2000
_STRANGER_FRAMES = 600
_LANDMARKS = 400
# In bins of the fine spectrum.
_RIPPLE_EDGES = np.array([8, 32, 64, 96, 128, 192, 256])


def _whitener(rows: Floats, shrinkage: float) -> Floats:
    scatter = rows.T @ rows / len(rows)
    scatter += (shrinkage * np.trace(scatter) / len(scatter) + 1e-4) * np.eye(len(scatter), dtype=np.float32)
    return np.asarray(np.linalg.inv(np.linalg.cholesky(scatter)).T, np.float32)


def _means(voices: Sequence[Frames], groups: Sequence[Floats]) -> Floats:
    return np.stack([features.weights(v.power) @ g / len(g) for v, g in zip(voices, groups, strict=True)])


def _whitened_means(voices: Sequence[Frames], groups: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Each voice's mean, in units in which its frames scatter alike in all directions, and that map."""
    means = _means(voices, groups)
    whiten = _whitener(np.concatenate([g - m for g, m in zip(groups, means, strict=True)]), 0.1)
    return means @ whiten, whiten


class _Timbre:
    """Kernel regression from a frame's spectrum to its speaker, against made-up strangers too."""

    _SHRINKAGE = 0.4
    _SHARPNESS = 0.7
    _RIDGE = 0.001

    def __init__(self, voices: Sequence[Frames]) -> None:
        groups = [features.timbre(voice.power) for voice in voices]
        weights = [features.weights(voice.power) / len(voice) for voice in voices]
        within = np.concatenate([group - group.mean(axis=0) for group in groups])
        self._centre = np.concatenate(groups).mean(axis=0)
        self._whiten = _whitener(within, self._SHRINKAGE)
        self._whiten *= np.sqrt(self._SHARPNESS / (np.sum((within @ self._whiten) ** 2) / len(within) + 0.1))
        groups.append(features.timbre(features.made_up_strangers(voices, _STRANGER_FRAMES)))
        weights.append(np.full(len(groups[-1]), 1 / len(groups[-1]), np.float32))
        rows = (np.concatenate(groups) - self._centre) @ self._whiten
        self._landmarks = rows[spread(len(rows), _LANDMARKS)]
        root = np.sqrt(np.concatenate(weights))[:, None]
        design = self._nearness(rows) * root
        wanted = np.eye(len(groups), len(voices), dtype=np.float32).repeat([len(g) for g in groups], axis=0)
        ridge = self._RIDGE * (self._nearness(self._landmarks) + 0.01 * np.eye(len(self._landmarks)))
        self._mix = np.linalg.solve(design.T @ design + ridge, design.T @ (wanted * root)).astype(np.float32)

    def _nearness(self, rows: Floats) -> Floats:
        marks = self._landmarks
        distance = (rows**2).sum(axis=1)[:, None] + (marks**2).sum(axis=1) - 2 * rows @ marks.T
        return np.asarray(np.exp(-np.minimum(distance, 20)), np.float32)

    def scores(self, frames: Frames) -> Floats:
        """About 4 for the speaker and 0 for the rest."""
        near = self._nearness((features.timbre(frames.power) - self._centre) @ self._whiten)
        return np.asarray(4 * (near @ self._mix).T[:, :, None], np.float32)


class _Colour:
    """How near a frame's timbre is to each player's average, whoever else is at the table."""

    def __init__(self, voices: Sequence[Frames]) -> None:
        self._means, self._whiten = _whitened_means(voices, [features.timbre(v.power) for v in voices])

    def scores(self, frames: Frames) -> Floats:
        heard = features.timbre(frames.power) @ self._whiten
        distance = np.log(np.mean((heard - self._means[:, None]) ** 2, axis=2) + 0.02)
        return np.stack([-distance, 3 * (distance.mean(axis=0) - distance)], axis=2)


class _Pitch:
    """The log of how often each player is near a frame's pitch."""

    def __init__(self, voices: Sequence[Frames]) -> None:
        steps = np.arange(len(features.PITCHES))
        near = np.exp(-0.5 * ((steps[:, None] - steps) / 3.5) ** 2)
        usual = [near[:, features.pitch(v.power)] @ features.weights(v.power) / len(v) for v in voices]
        self._scores = 2.5 + np.log(0.03 + np.stack(usual)).astype(np.float32)

    def scores(self, frames: Frames) -> Floats:
        return np.asarray(self._scores[:, features.pitch(frames.power), None], np.float32)


class _Seat:
    """The ripple that reflections add, as a whole and band by band. It changes when a player moves."""

    def __init__(self, voices: Sequence[Frames]) -> None:
        means, self._whiten = _whitened_means(voices, [features.ripple(voice.fine) for voice in voices])
        self._seats = features.unit(means)
        self._grains = _means(voices, [features.unevenness(voice.fine, 9) for voice in voices])

    def scores(self, frames: Frames) -> Floats:
        whole = self._seats @ features.unit(features.ripple(frames.fine) @ self._whiten).T
        grain = features.unevenness(frames.fine, 9)
        parts = zip(
            *(np.split(rows, _RIPPLE_EDGES, axis=1)[1:] for rows in (self._grains, grain)), strict=True
        )
        return 4 * np.stack(
            [whole, *(features.unit(own) @ features.unit(now).T for own, now in parts)], axis=2
        )


class VoiceModel:
    def __init__(self, voices: Sequence[Frames]) -> None:
        voices = [voice.at_most(_MOST_FRAMES // len(voices)) for voice in voices]
        self._parts = _Timbre(voices), _Colour(voices), _Pitch(voices), _Seat(voices)

    def scores(self, frames: Frames) -> Floats:
        """[voices, frames, scores]. The last voice is a stranger, whose scores are all 0."""
        scores = np.concatenate([part.scores(frames) for part in self._parts], axis=2)
        return np.pad(scores, ((0, 1), (0, 0), (0, 0)))


def differences(voices: Sequence[Frames]) -> Floats:
    """[players, players]: the distance between their average timbres, against their own scatter."""
    means, _ = _whitened_means(voices, [features.timbre(voice.power) for voice in voices])
    return np.asarray(np.mean((means[:, None] - means) ** 2, axis=2), np.float32)
