"""Turns down the echo that subtraction leaves, and tells a player from that residue."""

import numpy as np

from voice_ref._hearing.echo_path import BINS, Powers

_SPEECH_BINS = slice(4, 200)
# The share of the echo's power that no filter removes, and how much of it rings on each frame.
_LEAK, _RING = 0.001, 0.88
# A player stands this far above the expected residue, in this many bins at once.
_STANDS_OUT, _PLAYER_BINS = 8.0, 8
# And is not far below the echo itself, which is all that is left when somebody moves the laptop.
_SHARE_OF_ECHO = 0.35
_NEIGHBOURS = np.full(5, 1 / 5, np.float32)


class Suppressor:
    def __init__(self) -> None:
        self.noise: Powers = np.zeros(BINS, np.float32)
        self._smooth: Powers = np.zeros(BINS, np.float32)
        self._echo: Powers = np.zeros(BINS, np.float32)
        self._frames = 0

    def note_noise(self, heard: Powers) -> None:
        """The estimate falls at once and rises by 2 dB a second."""
        self._frames += 1
        self._smooth += max(0.1, 1 / self._frames) * (heard - self._smooth)
        if self._frames < 12:
            self.noise = self._smooth.copy()
        else:
            self.noise = np.minimum(self.noise * 1.004 + 1e-10, 1.6 * self._smooth)

    def judge(self, left: Powers, echo: Powers, misfit: Powers) -> tuple[Powers, bool | None]:
        """A gain for each bin, and whether a player is heard (None if there is no echo to speak of)."""
        self._echo = np.maximum(_RING * self._echo, echo)
        residue = misfit + _LEAK * (self._echo + 0.1 * self._echo.mean())
        # Never below the room's own noise, whose coming and going would look like speech.
        wanted = np.maximum(left - 2 * residue, self.noise)
        gain = np.sqrt(np.minimum(1, wanted / (left + 1e-12)))
        nearby = np.convolve(self._echo, _NEIGHBOURS, "same")
        bar = _STANDS_OUT * (residue + self.noise + 1e-8) + _SHARE_OF_ECHO * nearby
        if np.count_nonzero((left > bar)[_SPEECH_BINS]) >= _PLAYER_BINS:
            return gain, True
        return gain, False if residue.sum() + self._echo.sum() > self.noise.sum() else None
