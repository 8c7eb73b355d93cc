"""The separator's inputs: the sound, and how well each of its frames fits each player.

The network was trained on exactly these, so a change here needs training/separator.py again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice_ref._hearing.speakers import features
from voice_ref._hearing.speakers.frames import (
    FINE_BINS,
    WINDOW,
    Floats,
    Frames,
    Spectra,
    loudness,
    power_of,
    powers,
    transform,
)
from voice_ref._hearing.speakers.places import Places
from voice_ref._hearing.speakers.voice_model import VoiceModel

# Samples from one of the network's frames to the next.
STRIDE = 320
# Bins are kept up to 4 kHz, and pooled above, where no harmonics are resolved.
_KEPT_BINS = 256
_POOLED_BINS = 8
BAND_OF_BIN = np.minimum(
    np.arange(513), _KEPT_BINS + (np.minimum(np.arange(513), 511) - _KEPT_BINS) // _POOLED_BINS
)
BAND_OF_BIN[:_KEPT_BINS] = np.arange(_KEPT_BINS)
_EXEMPLARS = 64
_SHORT_WINDOW_SAMPLES = 320
_SHORT_EDGES = np.unique(np.geomspace(2, 160, 30).astype(int))[:-1]
_PLACE_EDGES = np.array([6, 16, 24, 34, 46, 60, 78, 100, 128, 160, 200, 244, 266, 276])
# A shout is this far over the level at which the loudest player usually speaks.
_SHOUT_POWER_RATIO = 4.5


class Cues(NamedTuple):
    """The voices are the players, and lastly a stranger."""

    # [frames, ...]: log spectra against the loudest point, and against each frame's own.
    sound: Floats
    shapes: Floats
    # [frames, frames]: whether two frames have the grain of one place in the room.
    same_place: Floats
    # [voices, frames, ...]
    fits: Floats
    places: Floats
    # [voices, exemplars, bands]
    exemplars: Floats


def bands(values: Floats) -> Floats:
    high = values[..., _KEPT_BINS:-1].reshape(*values.shape[:-1], -1, _POOLED_BINS).mean(axis=-1)
    return np.concatenate([values[..., :_KEPT_BINS], high], axis=-1)


def _scaled(power: Floats, peak: Floats, decades: int) -> Floats:
    return np.asarray(np.log10(power / peak + 10.0**-decades) / 1.5 + decades / 3, np.float32)


def _shapes(power: Floats) -> Floats:
    return _scaled(pooled := bands(power), pooled[:, 4:].max(axis=1, keepdims=True), 5)


def _level(power: Floats) -> float:
    return float(np.quantile(loudness(power), 0.8))


class CueMaker:
    def __init__(self, voices: Sequence[Frames], places: Sequence[Spectra | None]) -> None:
        self._voices = voices
        self._places = Places(places)
        self.knows_places = bool(self._places.known.any())
        levels = [_level(voice.power) for voice in voices]
        self._levels = np.array([*levels, np.median(levels)], np.float32)
        # For calm and for raised voices.
        self._models: dict[bool, tuple[VoiceModel, Floats]] = {}
        self._model(raised=False)

    def _model(self, raised: bool) -> tuple[VoiceModel, Floats]:
        if raised not in self._models:
            voices = [features.with_shouts(voice) if raised else voice for voice in self._voices]
            heaps = [*(voice.power for voice in voices), features.made_up_strangers(voices, _EXEMPLARS)]
            # Sorted, since a remembered voice is stored in order of loudness.
            heaps = [heap[np.argsort(loudness(heap))] for heap in heaps]
            picked = [heap[np.linspace(0, len(heap) - 1, _EXEMPLARS).astype(int)] for heap in heaps]
            self._models[raised] = VoiceModel(voices), np.stack([_shapes(heap) for heap in picked])
        return self._models[raised]

    def cues(self, samples: Floats, phones: tuple[Places, Floats] | None = None) -> tuple[Cues, Spectra]:
        """From [frames, channels]. The spectra are those that the network's masks apply to.

        `phones` add channels, and the places at all of them. Voices are known only as the laptop hears them.
        """
        spectra = transform(samples, hop=STRIDE)
        power = power_of(spectra) + np.float32(1e-13)
        frames = Frames(power, powers(samples, 2 * WINDOW, STRIDE)[:, :FINE_BINS] + np.float32(1e-13))
        level = loudness(power)
        pooled = bands(power)
        raised = _level(power[level >= level.max() / 300]) > _SHOUT_POWER_RATIO * self._levels.max()
        model, exemplars = self._model(raised)
        seats = phones[0] if phones else self._places
        if phones:
            spectra = np.concatenate([spectra, transform(phones[1], hop=STRIDE)])
        places = bands(seats.odds(spectra))
        count = len(self._levels)
        facts = np.stack([np.arange(count) == count - 1, seats.known, np.full(count, raised)], axis=1)
        fits = [
            model.scores(frames),
            _scaled(level, self._levels[:, None], 4)[:, :, None],
            facts[:, None].repeat(len(power), axis=1),
            *_by_band(places, pooled),
        ]
        sound = np.hstack([_scaled(pooled, pooled[:, 4:].max(), 6), _quick_spectra(samples, len(power))])
        grain = features.grain(frames.fine)
        grain = features.unit(grain + np.roll(grain, 1, axis=0) + np.roll(grain, -1, axis=0))
        joined = np.concatenate(fits, axis=2, dtype=np.float32)
        return Cues(sound, _shapes(power), grain @ grain.T, joined, places, exemplars), spectra


def _quick_spectra(samples: Floats, count: int) -> Floats:
    """Two coarse spectra a frame, which time an onset more finely than the long window can."""
    fine = powers(samples, _SHORT_WINDOW_SAMPLES, STRIDE // 2)
    power = np.asarray(np.add.reduceat(fine, _SHORT_EDGES, axis=1) + 1e-13, np.float32)
    rows = np.minimum(np.arange(2 * count), len(power) - 1)
    return _scaled(power[rows], power.max(), 6).reshape(count, -1)


def _by_band(places: Floats, power: Floats) -> list[Floats]:
    """The places' odds where there is sound, and where it is rising: echoes come from everywhere."""
    size = np.sqrt(power)
    rise = np.maximum(size - np.roll(size, 2, axis=0), 0)
    total: Floats = np.add.reduceat(size, _PLACE_EDGES, axis=1)
    return [
        np.asarray(np.add.reduceat(places * w, _PLACE_EDGES, axis=2) / total, np.float32)
        for w in (size, rise)
    ]
