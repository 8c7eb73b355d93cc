"""Runs the converted Whisper graphs on one core."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE
from voice_ref._files.networks import open_session
from voice_ref._hearing.recognisers.whisper.tokens import Tokens

Floats = NDArray[np.float32]

# Samples in one of the encoder's frames.
FRAME = 320
_FULL_WINDOW_FRAMES = 1500
# Frames of silence after the sound. The adapted encoder was trained with fewer.
_TAIL_FRAMES = 10
ADAPTED_TAIL_FRAMES = 4
_BANDS = 80
_FFT_SAMPLES = 400
_HOP = 160
_SILENT_MEL_LEVEL = -0.75
_RANGE_DECADES = 8
_FAINTEST_PEAK_LOG_POWER = -6
_FIRST_SILENT_FRAME = 90
_SILENCE_GROUPS = 48


def _session(path: Path) -> Any:
    # The graphs are written ready to run, and optimising them again only slows the start.
    return open_session(path, optimise=False)


def _memory_names(session: Any, kind: str = "") -> list[str]:
    return [entry.name for entry in session.get_inputs() if entry.name.endswith((f"{kind}.k", f"{kind}.v"))]


def _mel_filters() -> Floats:
    """Slaney's scale: linear up to 1 kHz, then logarithmic."""
    mels = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))[:, None]
    hertz = np.fft.rfftfreq(_FFT_SAMPLES, 1 / RATE)
    low = edges[:-2]
    middle = edges[1:-1]
    high = edges[2:]
    slopes = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)


_FILTERS = _mel_filters()
_WINDOW = np.hanning(_FFT_SAMPLES + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples, frames: int) -> Floats:
    """Scaled so that the loudest point, and so the silence after the sound, is always the same."""
    padded = np.pad(samples, _FFT_SAMPLES // 2)
    pieces = np.lib.stride_tricks.sliding_window_view(padded, _FFT_SAMPLES)[::_HOP]
    # einsum, because a matrix product would wake BLAS's threads on every core.
    power = np.einsum("bf,tf->bt", _FILTERS, np.abs(np.fft.rfft(pieces * _WINDOW)) ** 2)
    level = np.log10(power + 1e-15)
    mel = np.full((1, _BANDS, 2 * frames), _SILENT_MEL_LEVEL, np.float32)
    mel[0, :, : len(pieces)] += (
        np.maximum(level - max(level.max(), _FAINTEST_PEAK_LOG_POWER) + _RANGE_DECADES, 0) / 4
    )
    return mel


def silence_bias(frames: int) -> Floats:
    """Each key of the summary counts for all the frames that it stands for."""
    bias = np.zeros(_SILENCE_GROUPS + frames, np.float32)
    bias[:_SILENCE_GROUPS] = np.log((_FULL_WINDOW_FRAMES - _FIRST_SILENT_FRAME) / _SILENCE_GROUPS)
    return bias


def summarise_silence(encoder: Path, places: Floats) -> Floats:
    """What each layer makes of an empty 30-second window, pooled into a few keys and values.

    Whisper loses its way on short windows, since it learnt to lean on the padding. Attending to this
    summary stands in for the padding, so only the speech itself has to be encoded.
    """
    session = _session(encoder)
    nothing = np.zeros((places.shape[1] // 64, 0, 64), np.float32)
    feed = dict.fromkeys(_memory_names(session), nothing) | {
        "mel": np.full((1, _BANDS, 2 * _FULL_WINDOW_FRAMES), _SILENT_MEL_LEVEL, np.float32),
        "places": places,
        "bias": np.zeros(1, np.float32),
    }
    edges = np.linspace(_FIRST_SILENT_FRAME, _FULL_WINDOW_FRAMES, _SILENCE_GROUPS + 1).astype(int)
    groups = list(itertools.pairwise(edges))
    memories = session.run(None, feed)
    return np.stack([np.stack([m[:, a:b].mean(axis=1) for a, b in groups], axis=1) for m in memories])


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = _session(folder / "encoder.onnx")
        self.decoder = _session(folder / "decoder.onnx")
        self._adapted = _session(folder / "adapted.onnx")
        with np.load(folder / "tables.npz") as tables:
            self._silence = tables["silence"]
            self._sound_places = tables["sound_places"]
            self._token_places = tables["token_places"]
        # Mapped, because few of its rows are ever used.
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._silence_names = _memory_names(self._encoder)
        self.past_names = _memory_names(self.decoder, "self")
        self.no_past = [self._silence[0, :, :0]] * len(self.past_names)

    def encode(self, samples: Samples) -> dict[str, Floats]:
        """What the decoder needs to know of a sound."""
        return self._encode(self._encoder, samples, _TAIL_FRAMES)[0]

    def encode_adapted(self, samples: Samples) -> tuple[dict[str, Floats], Floats]:
        """The same from the adapted encoder, and the log chance of each phone at each frame."""
        sound, outputs = self._encode(self._adapted, samples, ADAPTED_TAIL_FRAMES + 1)
        return sound, outputs[-1]

    def _encode(self, encoder: Any, samples: Samples, tail: int) -> tuple[dict[str, Floats], list[Floats]]:
        frames = len(samples) // FRAME + tail
        bias = silence_bias(frames)
        feed = {"mel": log_mel(samples, frames), "places": self._sound_places[:frames], "bias": bias}
        outputs = encoder.run(None, feed | dict(zip(self._silence_names, self._silence, strict=True)))
        named = zip(self._silence_names, outputs, strict=False)
        return {"bias": bias} | {name: memory for name, memory in named if ".cross." in name}, outputs

    def embed(self, tokens: list[int], places: list[int]) -> Floats:
        return np.asarray(self._embeddings[tokens] + self._token_places[places], np.float32)


class Tree:
    """Rival transcripts of one sound. A beginning that they share is decoded once."""

    def __init__(self, network: Network, sound: dict[str, Floats]) -> None:
        self._network = network
        self._sound = sound
        self._past = network.no_past
        self._columns: dict[Tokens, int] = {}
        self._next: dict[Tokens, Floats] = {}
        self._attention: dict[Tokens, Floats] = {}

    def grow(self, paths: Iterable[Tokens]) -> None:
        nodes = dict.fromkeys(path[:n] for path in paths for n in range(1, len(path) + 1))
        new = [node for node in nodes if node not in self._columns]
        if not new:
            return
        self._columns |= {node: n for n, node in enumerate(new, len(self._columns))}
        mask = np.full((len(new), len(self._columns)), -1e4, np.float32)
        for row, node in zip(mask, new, strict=True):
            row[[self._columns[node[:n]] for n in range(1, len(node) + 1)]] = 0
        tokens = self._network.embed([node[-1] for node in new], [len(node) - 1 for node in new])
        past = dict(zip(self._network.past_names, self._past, strict=True))
        feed = {"tokens": tokens, "mask": mask} | self._sound | past
        chances, attention, *self._past = self._network.decoder.run(None, feed)
        for n, node in enumerate(new):
            self._next[node] = chances[n]
            self._attention[node] = attention[:, n, _SILENCE_GROUPS:]

    def after(self, path: Tokens) -> Floats:
        """The log probability of each token that could come next."""
        if path not in self._next:
            self.grow([path])
        return self._next[path]

    def chance(self, path: Tokens, more: Tokens) -> float:
        return sum(float(self.after(path + more[:n])[token]) for n, token in enumerate(more))

    def attention(self, path: Tokens) -> Floats:
        """For each alignment head and frame, the attention paid in choosing the next token."""
        self.after(path)
        return self._attention[path]
