"""What the game needs from a sound card, real or simulated."""

from dataclasses import dataclass
from typing import Protocol

from voice_ref._speaking.playback import Playback
from voice_ref._speaking.voices import Samples


@dataclass(frozen=True)
class Block:
    """A few milliseconds at the ears' rate: what came in, [frames, channels], and what went out with it."""

    mic: Samples
    played: Samples


class Card(Protocol):
    playback: Playback
    # The rate at which `playback` is taken.
    rate: int
    channels: int
    # False where time stands still until the next block is asked for.
    real_time: bool

    def read(self) -> Block | None:
        """The next block, or None if none came within a moment."""

    @property
    def behind(self) -> float:
        """Seconds of sound that have come in and not been read."""
