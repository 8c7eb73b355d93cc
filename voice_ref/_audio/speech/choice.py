"""Which voice to change to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    # Slow to import, and a voice's process has to start quickly.
    from voice_ref._core.intent import VoiceKind


class Voice(NamedTuple):
    # What its engine calls it.
    name: str
    kinds: frozenset["VoiceKind"]


def others(voices: Sequence[Voice], current: str | None, kinds: frozenset["VoiceKind"]) -> list[str]:
    """Those of all these kinds, from the one after `current`, so that asking again goes through them all."""
    names = [voice.name for voice in voices]
    if current in names:
        place = names.index(current)
        voices = [*voices[place + 1 :], *voices[:place]]
    return [voice.name for voice in voices if kinds <= voice.kinds]
