"""Runs the network that says which players spoke in a sound, when, and which parts of it are whose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from voice_ref._files.networks import open_session
from voice_ref._hearing import fitted
from voice_ref._hearing.speakers.cues import BAND_OF_BIN, STRIDE, CueMaker
from voice_ref._hearing.speakers.frames import Floats, Spectra, power_of, restore
from voice_ref._hearing.speakers.places import Places, covariance

MOST_VOICES = 4
MOST_TALKERS = 5
_ONSET_BLUR = np.array([0.08, 0.22, 0.4, 0.22, 0.08])
_DIAGONAL_LOADING = 3e-3
# A recogniser minds a trace of another voice more than it minds a thinner word.
_MASK_EXPONENT = 1.3


@dataclass(frozen=True)
class Talker:
    """A player, or a stranger, who may have spoken. All but `odds` and `chance` suppose that they did."""

    name: str
    # Log odds, to which those of the number of voices are added, and the chance that results.
    odds: float
    chance: float
    # For each frame, the chance that they began there, and that they are heard there.
    onset: Floats
    activity: Floats
    # [frames, bins]: their share of the sound's magnitude.
    mask: Floats
    spectra: Spectra
    young: bool = False

    @cached_property
    def start(self) -> int:
        return peak_of(self.onset)

    @cached_property
    def end(self) -> int:
        last = int(np.flatnonzero(self.activity >= self.activity.max() / 2)[-1])
        return max(last * STRIDE, self.start + STRIDE)

    @cached_property
    def power(self) -> Floats:
        return np.asarray(self.mask**2 * power_of(self.spectra), np.float32)

    @cached_property
    def samples(self) -> Floats:
        """One channel, with the other voices turned down."""
        return restore(self._beam() * self.mask**_MASK_EXPONENT, len(self.mask) * STRIDE, STRIDE)

    def _beam(self) -> Spectra:
        """A minimum-variance beamformer, steered by the mask, towards the microphone that hears them best."""
        channels = len(self.spectra)
        if channels == 1:
            return np.asarray(self.spectra[0])
        own = covariance(self.spectra, self.mask**2)
        rest = covariance(self.spectra, (1 - self.mask) ** 2)
        best = np.argmax(np.einsum("fcc->c", own).real ** 2 / (np.einsum("fcc->c", own + rest).real + 1e-20))
        level = np.einsum("fcc->f", own + rest).real[:, None, None] + 1e-20
        ratio = np.linalg.solve(rest / level + _DIAGONAL_LOADING * np.eye(channels), own / level)
        weights = ratio[:, :, best] / (np.einsum("fcc->f", ratio).real[:, None] + 1e-9)
        return np.asarray(np.einsum("fc,ctf->tf", weights.conj(), self.spectra), np.complex64)


def peak_of(onset: Floats) -> int:
    """The likeliest sample, from a chance for each frame."""
    peak = int(onset.argmax())
    near = np.arange(max(0, peak - 3), min(len(onset), peak + 4))
    return round(float(np.average(near, weights=onset[near])) * STRIDE)


def overlap(talkers: Sequence[Talker]) -> Floats:
    """[talkers, talkers]: 1 where two claim the very same sound, and 0 where they share none."""
    sizes = np.stack([np.sqrt(talker.power).ravel() for talker in talkers]) + 1e-12
    sizes /= np.linalg.norm(sizes, axis=1, keepdims=True)
    return np.asarray(sizes @ sizes.T, np.float32)


class Separation(NamedTuple):
    # The likeliest first.
    talkers: Sequence[Talker] = ()
    # For 0 voices, 1 voice and so on: log odds, and the chance that results.
    count_odds: Floats = np.zeros(MOST_VOICES + 1, np.float32)
    count_chances: Floats = np.eye(MOST_VOICES + 1, dtype=np.float32)[0]

    @property
    def several(self) -> float:
        return float(self.count_chances[2:].sum())


@cache
def _network() -> Any:
    return open_session(fitted.FOLDER / "separator.onnx")


def prepare() -> None:
    """Do the slow part while nobody is waiting for a ruling."""
    _network()


@cache
def _sets_of(voices: int) -> Floats:
    sets = [some for size in range(MOST_VOICES + 1) for some in combinations(range(voices), size)]
    return np.array([[voice in some for voice in range(voices)] for some in sets], np.float32)


def softmax(odds: Floats) -> Floats:
    shares = np.exp(odds - odds.max(axis=-1, keepdims=True))
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True), np.float32)


def separate(
    samples: Floats, cue_maker: CueMaker, young: dict[str, bool], phones: tuple[Places, Floats] | None = None
) -> Separation:
    """`young` names the cue maker's voices in order, the stranger last."""
    cues, spectra = cue_maker.cues(samples, phones)
    masks, presence, count, onset, activity = _network().run(None, cues._asdict())
    sets = _sets_of(len(young))
    sizes = sets.sum(axis=1).astype(int)
    set_chances = softmax(sets @ presence + count[sizes])
    chances = set_chances @ sets
    names = list(young)
    talkers = [
        Talker(
            names[n],
            float(presence[n]),
            float(chances[n]),
            np.convolve(softmax(onset[n]), _ONSET_BLUR)[2:-2].astype(np.float32),
            (1 + np.tanh(activity[n] / 2)) / 2,
            masks[n][:, BAND_OF_BIN],
            spectra,
            young[names[n]],
        )
        for n in np.argsort(-presence)[:MOST_TALKERS]
    ]
    return Separation(talkers, count, np.bincount(sizes, set_chances, MOST_VOICES + 1).astype(np.float32))
