"""Turns down the echo that subtraction leaves, and tells a player from that residue."""

import numpy as np

from voice_ref._hearing.echo.path import BINS, Powers

_SPEECH_BINS = slice(4, 200)
# The share of the echo's power that no filter removes, and how much of it rings on each frame.
_LEAK_SHARE = 0.001
_RING_KEPT_SHARE = 0.88
# A player stands this far above the expected residue, in this many bins at once.
_PLAYER_POWER_RATIO = 8.0
_PLAYER_BINS = 8
# And is not far below the echo itself, which is all that is left when somebody moves the laptop.
_SHARE_OF_ECHO = 0.35
# Once the filter has left only `_CLEAN_SHARE` of the echo for this many frames, a quieter player will do.
_CLEAN_SHARE = 0.02
_PROOF_FRAMES = 40
_SHARE_ONCE_PROVEN = 0.07
# How many times the residue is taken away. Within a word, the firm factor would remove soft consonants.
_FIRM_SUBTRACTION_FACTOR = 2.0
_GENTLE_SUBTRACTION_FACTOR = 0.15
_WORD_TAIL_FRAMES = 25
_NEIGHBOURS = np.full(5, 1 / 5, np.float32)


class Suppressor:
    def __init__(self) -> None:
        self.noise: Powers = np.zeros(BINS, np.float32)
        self._smooth: Powers = np.zeros(BINS, np.float32)
        self._echo: Powers = np.zeros(BINS, np.float32)
        self._frames = self._clean_frames = 0
        self._since_player = _WORD_TAIL_FRAMES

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
        self._echo = np.maximum(_RING_KEPT_SHARE * self._echo, echo)
        residue = misfit + _LEAK_SHARE * (self._echo + 0.1 * self._echo.mean())
        nearby = np.convolve(self._echo, _NEIGHBOURS, "same")
        if left.sum() < _CLEAN_SHARE * echo.sum():
            self._clean_frames += 1
        share = _SHARE_ONCE_PROVEN if self._clean_frames > _PROOF_FRAMES else _SHARE_OF_ECHO
        bar = _PLAYER_POWER_RATIO * (residue + self.noise + 1e-8) + share * nearby
        player = np.count_nonzero((left > bar)[_SPEECH_BINS]) >= _PLAYER_BINS
        self._since_player = 0 if player else self._since_player + 1
        is_in_a_word = self._since_player < _WORD_TAIL_FRAMES
        caution = _GENTLE_SUBTRACTION_FACTOR if is_in_a_word else _FIRM_SUBTRACTION_FACTOR
        # Never below the room's own noise, whose coming and going would look like speech.
        wanted = np.maximum(left - caution * residue, self.noise)
        gain = np.sqrt(np.minimum(1, wanted / (left + 1e-12)))
        if player:
            return gain, True
        return gain, False if residue.sum() + self._echo.sum() > self.noise.sum() else None
