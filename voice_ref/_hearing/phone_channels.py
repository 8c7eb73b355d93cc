"""Keeps each phone's recent sound, and gives it without the referee's voice. Phones come and go."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Nearby, Samples
from voice_ref._core.speech import RATE
from voice_ref._hearing.speakers.frames import restore, transform

# A winning word is learnt from once nobody has disputed it.
_KEPT_SAMPLES = 30 * RATE
# The echo is fitted with this many frames of what was played, over the sound and this many frames before it.
_HOP = 512
_TAPS = 6
_CONTEXT_HOPS = 48
_SILENCE_AMPLITUDE = 1e-4


@dataclass
class _Channel:
    """An unbroken run of one phone's sound."""

    player: str
    since: int
    sound: RingBuffer = field(default_factory=lambda: RingBuffer(_KEPT_SAMPLES, 1))


class PhoneChannels:
    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}
        self._played = RingBuffer(_KEPT_SAMPLES, 1)

    def feed(self, nearby: Sequence[Nearby], played: Samples) -> None:
        now = self._played.end
        earlier = self._channels
        self._channels = {}
        for phone, player, samples in nearby:
            channel = self._channels[phone] = earlier.get(phone) or _Channel(player, now)
            channel.player = player
            channel.sound.add(samples[:, None])
        for part in np.split(played[:, None], range(RATE, len(played), RATE)):
            self._played.add(part)

    def between(self, start: int, length: int, echo_delay: float | None) -> list[Nearby]:
        """From the phones that heard all of it."""
        oldest = self._played.end - _KEPT_SAMPLES + RATE
        channels = {phone: c for phone, c in sorted(self._channels.items()) if max(c.since, oldest) <= start}
        if not channels or not length:
            return []
        since = max(oldest, *(channel.since for channel in channels.values()))
        first = start - min(_CONTEXT_HOPS, (start - since) // _HOP) * _HOP
        end = start + length
        heard = np.hstack([c.sound.between(first - c.since, end - c.since) for c in channels.values()])
        if echo_delay is not None:
            late = max(0, round(echo_delay * RATE) - _HOP)
            played = self._played.between(first - late, end - late)[:, 0]
            if len(played) == len(heard) and np.abs(played[start - first :]).max() > _SILENCE_AMPLITUDE:
                heard = heard - _echo_in(heard, played)
        own = zip(channels.items(), heard[start - first :].T, strict=True)
        return [Nearby(phone, channel.player, samples) for (phone, channel), samples in own]


def _echo_in(heard: Samples, played: Samples) -> Samples:
    """By least squares at each frequency. A canceller for each phone would take more than a core."""
    spectra = transform(heard, hop=_HOP).T
    source = np.pad(transform(played, hop=_HOP).T, ((0, 0), (_TAPS - 1, 0)))
    taps = np.ascontiguousarray(np.lib.stride_tricks.sliding_window_view(source, _TAPS, axis=1))
    adjoint = taps.conj().transpose(0, 2, 1)
    scatter = adjoint @ taps
    loading = 1e-3 * np.trace(scatter, axis1=1, axis2=2).real[:, None, None] + 1e-12
    echo = taps @ np.linalg.solve(scatter + loading * np.eye(_TAPS, dtype=np.float32), adjoint @ spectra)
    return np.column_stack([restore(each, len(heard), _HOP) for each in echo.T])
