"""The voices at one table."""

from dataclasses import dataclass

import numpy as np

from voice_ref._core.errors import UserError
from voice_ref._hearing.speakers.frames import HOP, Floats, Frames, speech_frames
from voice_ref._hearing.speakers.model import Model

# Stands beside a name when the voice may be that player's or a stranger's.
UNKNOWN = "?"


@dataclass(frozen=True)
class Talker:
    speakers: tuple[str, ...]
    start: int
    end: int
    samples: Floats


def _mono(samples: Floats) -> Floats:
    return samples if samples.ndim == 1 else samples[:, int((samples**2).sum(axis=0).argmax())]


class Speakers:
    def __init__(self) -> None:
        self._voices: dict[str, Frames] = {}
        self._model: Model | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._voices)

    def enrol(self, name: str, samples: Floats, channel: int | None = None) -> None:
        frames, _ = speech_frames(_mono(samples))
        if len(frames) < 10:
            raise UserError(f"I heard no speech from {name}. Say a short sentence, closer to the microphone.")
        self._voices[name] = frames.at_most(300)
        self._model = None

    def voice(self, name: str) -> Frames:
        return self._voices[name]

    def seat(self, name: str, voice: Frames) -> None:
        self._voices[name] = voice
        self._model = None

    def learn(self, name: str, samples: Floats) -> None:
        self._voices[name] = (self._voices[name] + speech_frames(_mono(samples))[0]).at_most(400)
        self._model = None

    def remove(self, name: str) -> None:
        self._voices.pop(name, None)
        self._model = None

    def rename(self, old: str, new: str) -> None:
        self._voices = {new if name == old else name: voice for name, voice in self._voices.items()}

    def too_alike(self, name: str) -> tuple[str, ...]:
        return ()

    def identify(self, samples: Floats) -> tuple[str, ...]:
        frames, _ = speech_frames(_mono(samples))
        if not len(frames) or not self._voices:
            return ()
        self._model = self._model or Model(list(self._voices.values()))
        views = self._model.views(frames, np.ones((1, len(frames)), np.float32))[0]
        odds = np.exp(np.append(views @ [11.5, 1.3, 8.8] + views.mean(axis=0) @ [7.2, -1.2, -1.4] - 6.3, 0))
        chances = odds / odds.sum()
        order = [n for n in np.argsort(-chances[:-1])]
        if chances[order[0]] > 0.85:
            return (self.names[order[0]],)
        if chances[-1] > 0.85:
            return ()
        names = tuple(self.names[n] for n in order if chances[n] > 0.02)
        return names if len(names) > 1 else (*names, UNKNOWN)

    def talkers(self, samples: Floats) -> list[Talker]:
        mono = _mono(samples)
        _, rows = speech_frames(mono)
        if not len(rows):
            return []
        return [Talker(self.identify(mono), int(rows[0]) * HOP, int(rows[-1]) * HOP, mono)]
