"""Three views of the table's voices, each fitted to its own players."""

from collections.abc import Sequence

import numpy as np

from voice_ref._hearing.speakers import traits
from voice_ref._hearing.speakers.frames import Floats, Frames, spread

_LANDMARKS = 400
SHRINK = 0.3
GAMMA = 0.4
LAM = 0.3
STR = (0.83, 0.91, 1.1, 1.2)
CW = 1.0
PSH = 1.0
PBW = 3.5
EVERY = 1


def _whitener(rows: Floats, shrinkage: float) -> Floats:
    scatter = rows.T @ rows / len(rows)
    scatter += (shrinkage * np.trace(scatter) / len(scatter) + 1e-4) * np.eye(len(scatter), dtype=np.float32)
    return np.asarray(np.linalg.inv(np.linalg.cholesky(scatter)).T, np.float32)


class Timbre:
    """Kernel regression from a frame's spectrum to its speaker, against made-up strangers too."""

    def __init__(self, voices: Sequence[Frames]) -> None:
        groups = [traits.timbre(voice.power) for voice in voices]
        weights = [traits.weights(voice.power) / len(voice) for voice in voices]
        within = np.concatenate([group - group.mean(axis=0) for group in groups])
        self._whiten = _whitener(within, SHRINK)
        self._whiten *= np.sqrt(GAMMA / (np.mean(np.sum((within @ self._whiten) ** 2, axis=1)) + 1e-3))
        everyone = np.concatenate([voice.power for voice in voices])
        strangers = np.concatenate([traits.stretched(everyone[n :: len(STR)], f) for n, f in enumerate(STR)])
        groups.append(traits.timbre(strangers))
        weights.append(np.full(len(strangers), CW / len(strangers), np.float32))
        rows = np.concatenate(groups) @ self._whiten
        self._landmarks = rows[spread(len(rows), _LANDMARKS)]
        root = np.sqrt(120 * np.concatenate(weights))[:, None]
        design = self._nearness(rows) * root
        wanted = np.repeat(
            np.eye(len(groups), len(voices), dtype=np.float32), [len(g) for g in groups], axis=0
        )
        ridge = LAM * self._nearness(self._landmarks) + 1e-3 * np.eye(len(self._landmarks))
        self._mix = np.linalg.solve(design.T @ design + ridge, design.T @ (wanted * root)).astype(np.float32)

    def _nearness(self, rows: Floats) -> Floats:
        marks = self._landmarks
        return np.exp(2 * rows @ marks.T - (rows**2).sum(axis=1)[:, None] - (marks**2).sum(axis=1))

    def scores(self, frames: Frames) -> Floats:
        """[frames, players]: about 1 for the speaker and 0 for the rest."""
        return self._nearness(traits.timbre(frames.power) @ self._whiten) @ self._mix


class Pitch:
    def __init__(self, voices: Sequence[Frames]) -> None:
        steps = np.arange(len(traits.PITCHES))
        near = np.exp(-0.5 * ((steps[:, None] - steps) / PBW) ** 2)
        usual = [near[:, traits.pitch(v.power)] @ traits.weights(v.power) / len(v) for v in voices]
        self._scores = np.log(0.03 + np.stack(usual, axis=1)).astype(np.float32)

    def scores(self, frames: Frames) -> Floats:
        return self._scores[traits.pitch(frames.power)]


class Seat:
    """The ripple that reflections add. It changes when a player moves, so it only ever tips a balance."""

    def __init__(self, voices: Sequence[Frames]) -> None:
        groups = [traits.ripple(voice.fine) for voice in voices]
        means = np.stack([traits.weights(v.power) @ g / len(g) for v, g in zip(voices, groups, strict=True)])
        self._whiten = _whitener(np.concatenate([g - m for g, m in zip(groups, means, strict=True)]), PSH)
        seats = means @ self._whiten
        self._seats = seats / (np.linalg.norm(seats, axis=1, keepdims=True) + 1e-9)

    def scores(self, frames: Frames, spans: Floats) -> Floats:
        """[spans, players], where each row of `spans` weighs the frames."""
        heard = spans @ traits.ripple(frames.fine) @ self._whiten
        return heard @ self._seats.T / (np.linalg.norm(heard, axis=1, keepdims=True) + 1e-9)


class Model:
    def __init__(self, voices: Sequence[Frames]) -> None:
        self._timbre, self._pitch, self._seat = Timbre(voices), Pitch(voices), Seat(voices)

    def views(self, frames: Frames, spans: Floats) -> Floats:
        """[spans, players, views], where each row of `spans` marks the frames that belong to it."""
        spans = spans * traits.weights(frames.power)
        spans /= spans.sum(axis=1, keepdims=True)
        timbre, pitch = spans @ self._timbre.scores(frames), spans @ self._pitch.scores(frames)
        return np.stack([timbre, pitch, self._seat.scores(frames, spans)], axis=-1)
