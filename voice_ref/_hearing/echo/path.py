"""The way from loudspeaker to microphones, learnt by one Kalman filter for each frequency.

Each filter keeps the full covariance of its taps, so it converges as fast as least squares, and
it treats what it cannot explain as noise, so a player talking over it does not throw it off.
"""

import numpy as np
from numpy.typing import NDArray

Spectra = NDArray[np.complex64]
Powers = NDArray[np.float32]

WINDOW = 512
HOP = 128
BINS = WINDOW // 2 + 1
TERMS = 3
TAPS = 24

_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)[:, None]
_DIAGONAL = np.arange(TAPS)
# The covariance is the bulk of the work, so its updates are gathered and applied together.
_BATCH_FRAMES = 8
# Frames overlap, so each brings only a share of what an independent one would.
_SHARE = 0.7
# For each frame: how far the path may wander, and how much of the room's ring and the bend's past is kept.
_WANDER_SHARE = 1e-5
_RING_KEPT_SHARE = 0.85
_BEND_KEPT_SHARE = 0.98
_DRIFT_GAIN = 0.008
_SLIP_GAIN = 0.35
_VOLUME_GAIN = 0.3
# Unrelated sounds agree by about 0.06.
_STALE_AGREEMENT = 0.085
_TINY = 1e-12


def loudspeaker_terms(played: NDArray[np.float32]) -> NDArray[np.float32]:
    """The played samples, and the ways in which a small loudspeaker bends them."""
    return np.stack([played, played * np.abs(played), played * played * played], axis=-2)


def _usual_room(peak: int) -> Powers:
    """Each tap's likely power: the direct sound, then a tail that dies away."""
    after = np.arange(TAPS) - peak
    tail = np.where(after < 0, 0.01, 0.04 * 0.87 ** np.abs(after))
    direct = np.where(after == 0, 1.0, 0.0)
    return np.asarray(tail + direct, np.float32)


def power(spectra: Spectra) -> Powers:
    return np.asarray(spectra.real**2 + spectra.imag**2, np.float32)


class EchoPath:
    """All microphones share one covariance, since they hear the same played sound."""

    def __init__(self, channels: int) -> None:
        self._taps = np.zeros((BINS, TAPS, channels), np.complex64)
        self._trusted = self._taps.copy()
        self._covariance = np.zeros((BINS, TAPS, TAPS), np.complex64)
        self._pending = np.zeros((BINS, _BATCH_FRAMES, TAPS), np.complex64)
        self._steps = 0
        self._noise = np.zeros(BINS, np.float32)
        self._bend = np.array([1, 0, 0], np.float32)
        self._bend_information = np.diag([1.0, 0.3])
        self._drift = 0.0
        self._agreement = np.zeros((BINS, TAPS), np.complex64)
        # The echo that outlasts the taps, judged from the strength of the last few.
        self._last_taps = np.zeros(BINS, np.float32)
        self._ringing = np.zeros(BINS, np.float32)
        # Samples by which the two clocks have slid apart, and which the taps now make up for.
        self.slip = 0.0
        self._shape = _usual_room(0)

    def doubt(self, gain: float, peak: int) -> None:
        """Keep the taps, but be ready to learn others, of about this power and strongest at tap `peak`."""
        self._shape = _usual_room(peak)
        self._agreement[:] = 0
        self._pending[:] = 0
        self._covariance[:] = np.diag(gain * self._shape)

    @property
    def stale(self) -> bool:
        """Whether what is left keeps in phase with the played sound, as no player's voice does."""
        return bool(power(self._agreement).mean(axis=0).max() > _STALE_AGREEMENT)

    def trust(self) -> None:
        self._trusted[:] = self._taps

    def recall(self) -> None:
        """Unlearn whatever came after the last `trust`."""
        self._taps[:] = self._trusted
        self.slip = 0.0

    def slide(self, samples: float) -> None:
        self._taps *= np.exp(-1j * samples * _RADIANS)[:, :, None]
        self.slip += samples

    def predict(self, played: Spectra) -> Spectra:
        """The echo [bins, channels] of `played` [bins, terms, taps], newest tap first."""
        return np.asarray(self._bend @ (played @ self._taps), np.complex64)

    def cancel(self, heard: Spectra, played: Spectra) -> tuple[Spectra, Powers]:
        """Learn from one frame. Returns its echo, and the expected power of the error in that."""
        terms = played @ self._taps
        echo = self._bend @ terms
        error = heard - echo
        bent = (self._bend @ played)[:, :, None]
        pending = self._pending[:, : self._steps % _BATCH_FRAMES]
        spread = self._covariance @ bent.conj() - pending.transpose(0, 2, 1) @ (pending @ bent).conj()
        misfit = np.maximum((bent * spread).real.sum(axis=(1, 2)), 0)

        error_power = power(error).mean(axis=1)
        self._noise = 0.6 * self._noise + 0.4 * error_power
        variance = misfit + self._noise + 1e-4 * power(echo).mean(axis=1) + _TINY
        self._taps += spread * (error / variance[:, None])[:, None, :]
        self._pending[:, self._steps % _BATCH_FRAMES] = spread[:, :, 0] * np.sqrt(_SHARE / variance)[:, None]
        if self._steps % 2:
            self._learn_bend(terms, error, variance)
        else:
            self._follow_clock_and_volume(echo, error, variance)
        self._ringing = _RING_KEPT_SHARE * self._ringing + self._last_taps * power(bent[:, -1, 0])
        if self._steps % (WINDOW // HOP) == 0:
            self._note_agreement(bent[:, :, 0], echo[:, :1], error[:, :1])
        self._steps += 1
        if self._steps % _BATCH_FRAMES == 0:
            self._settle()
        return echo, misfit + 2 * self._ringing

    def _learn_bend(self, terms: Spectra, error: Spectra, variance: Powers) -> None:
        # The distortion is estimated only from the part that the linear taps cannot model.
        straight = terms[:, 0].ravel()
        bends = terms[:, 1:].transpose(1, 0, 2).reshape(TERMS - 1, -1)
        weight = np.repeat(1 / variance, error.shape[1])
        mimic = (bends @ (straight.conj() * weight)).real / (power(straight) @ weight + _TINY)
        bends = bends - mimic[:, None] * straight
        weighted = bends.conj() * weight
        news = (weighted @ bends.T).real
        self._bend_information = _BEND_KEPT_SHARE * self._bend_information + news + 1e-2 * np.eye(2)
        step = np.linalg.solve(self._bend_information, (weighted @ error.ravel()).real)
        self._bend[1:] += step
        self._bend[0] -= step @ mimic

    def _follow_clock_and_volume(self, echo: Spectra, error: Spectra, variance: Powers) -> None:
        weighted = _RADIANS * echo / variance[:, None]
        late = -np.vdot(weighted, error).imag / (np.vdot(weighted, _RADIANS * echo).real + 100)
        self._drift += _DRIFT_GAIN * float(late)
        self.slide(self._drift + _SLIP_GAIN * float(late))
        weighted = echo / variance[:, None]
        louder = np.vdot(weighted, error).real / (np.vdot(weighted, echo).real + 100)
        self._taps *= 1 + _VOLUME_GAIN * float(louder)

    def _note_agreement(self, played: Spectra, echo: Spectra, error: Spectra) -> None:
        # An error far below the echo is no reason to start again, whatever its phase.
        size = np.abs(played) * np.maximum(np.abs(error), 0.03 * np.abs(echo))
        self._agreement += 0.1 * (error * played.conj() / (size + _TINY) - self._agreement)

    def _settle(self) -> None:
        self._covariance -= self._pending.transpose(0, 2, 1) @ self._pending.conj()
        self._pending[:] = 0
        taps = power(self._taps).mean(axis=2)
        self._last_taps = np.convolve(taps[:, -4:].mean(axis=1), np.full(9, 1 / 9, np.float32), "same")
        strength = taps.sum(axis=1, keepdims=True)
        self._covariance[:, _DIAGONAL, _DIAGONAL] += _WANDER_SHARE * _BATCH_FRAMES * strength * self._shape
