"""Takes the referee's own voice out of what the microphones hear."""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE
from voice_ref._hearing.echo import path as echo_path
from voice_ref._hearing.echo.delay import (
    HEARD_SAMPLES,
    LONGEST_DELAY,
    PLAYED_SAMPLES,
    DelayFinder,
    left_by_a_copy,
)
from voice_ref._hearing.echo.path import BINS, HOP, TAPS, TERMS, WINDOW, EchoPath, Spectra, power
from voice_ref._hearing.echo.residue import Suppressor

_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
_SYNTHESIS = (_HANN / (_HANN**2).sum() * HOP)[:, None]
_TAPS_BEFORE_PEAK = 2
_SEARCH_EVERY_FRAMES = 8
# Frames heard again once a new delay is known.
_REPLAY_FRAMES = 56
_KEPT_SAMPLES = LONGEST_DELAY + (_REPLAY_FRAMES + TAPS) * HOP + WINDOW
_REMEMBERED_FRAMES = 30 * RATE // HOP
# No word is shorter than this.
_PLAYER_FRAMES = 9
# Just after an exact copy a rough one will do, since a hiss or a further jump spoils the match.
_EXACT_COPY_UNEXPLAINED_SHARE = 0.05
_ROUGH_COPY_UNEXPLAINED_SHARE = 0.4
_COPY_FRAMES = 32
_SILENCE_AMPLITUDE = 1e-4


class EchoCanceller:
    def __init__(self, channels: int) -> None:
        self._channels = channels
        self._unread = np.zeros((0, channels + 1), np.float32)
        self._recent = RingBuffer(_KEPT_SAMPLES, channels + 1)
        self._frames = 0
        self._last_played = -_KEPT_SAMPLES
        self._last_copy = -_COPY_FRAMES
        self._finder = DelayFinder()
        self._delay: int | None = None
        self._path: EchoPath | None = None
        self._played = np.zeros((BINS, TERMS, TAPS), np.complex64)
        self._removed = np.zeros((WINDOW, channels), np.float32)
        self._suppressor = Suppressor()
        # For each frame: None when there was no echo, else whether somebody spoke over it.
        self._player_heard: deque[bool | None] = deque(maxlen=_REMEMBERED_FRAMES)
        self._heard_power = self._left_power = 0.0

    @property
    def delay(self) -> float | None:
        """Seconds from playing a sample to hearing it; None until an echo has been heard."""
        return None if self._delay is None else self._delay / RATE

    @property
    def removed_db(self) -> float | None:
        """How much quieter the referee's last few seconds of speech were made."""
        if not self._heard_power:
            return None
        return float(10 * np.log10(self._heard_power / (self._left_power + 1e-9 * self._heard_power)))

    def process(self, mic: Samples, played: Samples) -> Samples:
        """`mic` [frames, channels] without the echo. Output lines up with input, up to 32 ms behind."""
        unread = np.concatenate([self._unread, np.column_stack([mic, played])], dtype=np.float32)
        hops = len(unread) // HOP
        self._unread = unread[hops * HOP :]
        cleaned = [self._step(unread[n * HOP : (n + 1) * HOP]) for n in range(hops)]
        return np.concatenate([np.zeros((0, self._channels), np.float32), *cleaned])

    def only_own_voice(self, start: int, end: int) -> bool:
        """Whether these samples held the referee's voice and nobody else's."""
        oldest = self._frames - len(self._player_heard)
        first, last = (max(0, (at + WINDOW // 2) // HOP - 1 - oldest) for at in (start, end))
        frames = list(self._player_heard)[first : last + 1]
        return frames.count(False) > frames.count(None) and frames.count(True) < _PLAYER_FRAMES

    def _step(self, hop: Samples) -> Samples:
        self._recent.add(hop)
        self._frames += 1
        now = self._frames * HOP
        if np.abs(hop[:, -1]).max() > _SILENCE_AMPLITUDE:
            self._last_played = now
        quiet_for = now - self._last_played
        if quiet_for < LONGEST_DELAY and self._frames % _SEARCH_EVERY_FRAMES == 0:
            self._search()
        heard = self._heard_frame(0)
        if self._path and self._delay is not None and quiet_for < self._delay + TAPS * HOP + WINDOW:
            removed = heard - self._clean(self._path, heard)
            self._removed += np.fft.irfft(removed, axis=0) * _SYNTHESIS
        else:
            level = power(heard).mean(axis=1)
            self._suppressor.note_noise(level)
            loud = level.sum() > 10 * self._suppressor.noise.sum()
            copied = loud and quiet_for < LONGEST_DELAY and self._is_a_copy(1)
            self._player_heard.append(False if copied else None)
            if copied:
                self._removed += np.fft.irfft(heard, axis=0) * _SYNTHESIS
        cleaned = self._recent.last(WINDOW)[:HOP, :-1] - self._removed[:HOP]
        self._removed = np.concatenate([self._removed[HOP:], np.zeros_like(cleaned)])
        return cleaned if now >= WINDOW else cleaned[:0]

    def _clean(self, path: EchoPath, heard: Spectra) -> Spectra:
        self._played[:, :, 1:] = self._played[:, :, :-1]
        self._played[:, :, :1] = self._played_frames(1)
        echo, misfit = path.cancel(heard, self._played)
        left = heard - echo
        if power(left).sum() > 2 * power(heard).sum():
            # The echo did not come when it was due, and taking it away would add it.
            left = heard
        heard_power, left_power, echo_power = (power(x).mean(axis=1) for x in (heard, left, echo))
        self._suppressor.note_noise(left_power)
        gain, player = self._suppressor.judge(left_power, echo_power, misfit)
        if player and self._is_a_copy(float(left_power.sum() / (heard_power.sum() + 1e-12))):
            gain = np.zeros_like(gain)
            player = False
        self._player_heard.append(player)
        if not player:
            self._heard_power = 0.997 * self._heard_power + float(heard_power.sum())
            self._left_power = 0.997 * self._left_power + float(left_power @ gain**2)
        self._watch(path, float(left_power.sum()), float(echo_power.sum()))
        return np.asarray(left * gain[:, None], np.complex64)

    def _is_a_copy(self, left: float) -> bool:
        """A virtual card's delay can jump faster than it is measured, but its echo is exact.

        `left` is the share of this frame that the filter could not remove.
        """
        if left < 0.1:
            return False
        heard = self._recent.last(WINDOW)[:, :-1].mean(axis=1)
        unexplained = left_by_a_copy(heard, self._recent.last(LONGEST_DELAY + WINDOW)[:, -1]) / min(1, left)
        if unexplained < _EXACT_COPY_UNEXPLAINED_SHARE:
            self._last_copy = self._frames
        return unexplained < _ROUGH_COPY_UNEXPLAINED_SHARE and self._frames - self._last_copy < _COPY_FRAMES

    def _watch(self, path: EchoPath, left: float, echo: float) -> None:
        """Keep the path in step with clocks that drift, and relearn it when it stops working."""
        if self._delay is not None and abs(path.slip) >= 1 and self._delay > _TAPS_BEFORE_PEAK * HOP + 1:
            whole = int(np.sign(path.slip))
            path.slide(-whole)
            path.trust()
            self._delay += whole
            self._played = self._played_frames(TAPS)
        if 30 * self._suppressor.noise.sum() < echo and left < 0.02 * echo:
            path.trust()
        if self._frames % _SEARCH_EVERY_FRAMES == 0 and path.stale:
            path.doubt(0.3 * self._gain(), self._peak())

    def _search(self) -> None:
        recent = self._recent.last(PLAYED_SAMPLES)
        heard = recent[-HEARD_SAMPLES:, :-1]
        loudest = int(np.abs(heard).sum(axis=0).argmax())
        delay = self._finder.new_delay(heard[:, loudest], recent[:, -1], self._delay)
        if delay is not None:
            self._delay = delay
            self._replay()

    def _replay(self) -> None:
        """What passed for a player while the delay was wrong may have been the referee after all."""
        frames = min(_REPLAY_FRAMES, len(self._player_heard))
        played = self._played_frames(frames + TAPS)
        first_lock = self._path is None
        path = self._path = self._path or EchoPath(self._channels)
        if not first_lock:
            path.recall()
        path.doubt(self._gain() * (1 if first_lock else 0.1), self._peak())
        for age in range(frames, 0, -1):
            heard = self._heard_frame(age)
            taps = played[:, :, age : age + TAPS]
            echo, misfit = (
                path.cancel(heard, taps) if first_lock else (path.predict(taps), np.zeros(BINS, np.float32))
            )
            left = power(heard - echo).mean(axis=1)
            _, player = self._suppressor.judge(left, power(echo).mean(axis=1), misfit)
            if player is False or (first_lock and self._player_heard[-age] is None):
                self._player_heard[-age] = player
        self._played = played[:, :, 1 : TAPS + 1].copy()

    def _peak(self) -> int:
        """The tap that holds the direct sound."""
        return min(_TAPS_BEFORE_PEAK, (self._delay or 0) // HOP)

    def _gain(self) -> float:
        heard = self._recent.last(HEARD_SAMPLES)[:, :-1]
        played = self._recent.last(HEARD_SAMPLES, self._delay or 0)[:, -1]
        return min(100.0, float(np.mean(heard**2) / (np.mean(played**2) + 1e-7)))

    def _heard_frame(self, age: int) -> Spectra:
        frame = self._recent.last(WINDOW, age * HOP)[:, :-1]
        return np.asarray(np.fft.rfft(frame * _HANN[:, None], axis=0), np.complex64)

    def _played_frames(self, count: int) -> Spectra:
        """[bins, terms, count], newest first, moved by the delay."""
        ago = (self._delay or 0) - self._peak() * HOP
        played = self._recent.last(WINDOW + (count - 1) * HOP, ago)[:, -1]
        frames = sliding_window_view(played, WINDOW)[::-HOP] if count > 1 else played[None]
        return np.ascontiguousarray(np.fft.rfft(echo_path.loudspeaker_terms(frames) * _HANN).T, np.complex64)
