"""A scene is a generator that talks and listens, and yields when it must wait."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Learnt, Picked, Spoken, Tick, VoiceChanged
from voice_ref._core.speech import Utterance


@dataclass(frozen=True, slots=True)
class Wait:
    """A scene is waiting for input, and has something to do at `until` if none comes."""

    until: float | None = None
    # Whether screens count down to it.
    shown: bool = False
    # What they count down to, where that is later.
    ends: float | None = None

    @property
    def deadline(self) -> float | None:
        return (self.ends or self.until) if self.shown else None


@dataclass(frozen=True, slots=True)
class Resumed:
    """A command interrupted the scene for this many seconds."""

    after: float


@dataclass(frozen=True, slots=True)
class Written:
    """Text as it was typed, for a scene that asked for a secret."""

    player: str
    text: str


T = TypeVar("T")
# An `Intent` comes only to a scene whose prompt `takes` it, in place of `Resumed`.
Cue = Utterance | Tick | Spoken | Learnt | VoiceChanged | Resumed | Written | Picked | Intent
Scene = Generator[Wait, Cue, T]
