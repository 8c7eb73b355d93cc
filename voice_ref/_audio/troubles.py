"""Notices what is wrong with a table's sound. Each trouble is written, with its cure, to be said aloud."""

import re
import sys
from collections.abc import Iterable

import numpy as np

from voice_ref._audio.card import Block
from voice_ref._audio.devices import Device
from voice_ref._core.speech import RATE
from voice_ref._speaking.playback import Samples

_PERMISSION = {
    "darwin": "In System Settings, Privacy and Security, Microphone, allow this terminal, and open it again.",
    "win32": "In Settings, Privacy, Microphone, allow desktop apps.",
}
MUTED = "The microphone gives me only silence. " + " ".join(
    ["Check that it isn't muted in the sound settings.", *_PERMISSION.get(sys.platform, "").split()]
)
HEADSET = (
    "This microphone sounds like a Bluetooth headset's, and I will mishear more. "
    "Choose the computer's own in the sound settings."
)
LATE = (
    "My voice comes out late, as it does over Bluetooth, so I will be slow to stop talking. "
    "The computer's own loudspeaker is quicker."
)
DROWNED = "My own voice drowns yours. Turn the loudspeaker down, or move it away from the microphone."
LOSING = (
    "This computer keeps losing sound, so I will ask more often who spoke. "
    "Close other programs, and plug its charger in."
)

SILENCE = 1e-5
CLIPPING = 0.98
LONGEST_GOOD_DELAY = 0.35
_BLUETOOTH = re.compile(r"bluetooth|bluez|airpods|hands-?free|buds", re.IGNORECASE)
_LOUD = 0.01
# How many seconds of each sign make a trouble.
_NEVER_HEARD, _SILENT_UNDER_SPEECH, _ENOUGH_SOUND = 30.0, 3.0, 4.0
_FRAME = 256
_HERTZ = np.fft.rfftfreq(_FRAME, 1 / RATE)
# In decibels: what a telephone's band leaves of the hiss of speech, and an echo that hides a player.
_NARROW, DROWNING = -50.0, 20.0
_MOST_CLIPPED = 0.2


def is_headset(microphones: Iterable[Device]) -> bool:
    return any(device.rate < RATE or _BLUETOOTH.search(device.name) for device in microphones)


def decibels(power: float) -> float:
    return float(10 * np.log10(power + 1e-12))


class Lookout:
    """Is shown every block, and names each trouble once."""

    def __init__(self) -> None:
        self._named: set[str] = set()
        self._heard_anything = False
        self._silent = self._silent_under_speech = 0.0
        self._spectrum = np.zeros(len(_HERTZ))
        self._loud_seconds = 0.0
        self._echo_seconds = self._echo_energy = self._clipped_seconds = self._late_seconds = 0.0
        self._player_seconds = self._player_energy = 0.0

    def watch(self, block: Block, delay: float | None) -> list[str]:
        """`delay` is the echo's, if one has been heard."""
        seconds, peak = len(block.mic) / RATE, float(np.abs(block.mic).max(initial=0))
        playing = bool(np.abs(block.played).max(initial=0) > _LOUD)
        if peak > SILENCE:
            self._heard_anything, self._silent, self._silent_under_speech = True, 0, 0
        else:
            self._silent += seconds
            self._silent_under_speech += seconds * playing
        if peak > _LOUD and self._loud_seconds < _ENOUGH_SOUND and len(block.mic) >= _FRAME:
            self._loud_seconds += seconds
            self._spectrum += np.abs(np.fft.rfft(block.mic[:_FRAME].mean(axis=1) * np.hanning(_FRAME))) ** 2
        if playing and delay is not None:
            self._echo_seconds += seconds
            self._echo_energy += seconds * _power(block.mic)
            self._clipped_seconds += seconds * (peak > CLIPPING)
            self._late_seconds = self._late_seconds + seconds if delay > LONGEST_GOOD_DELAY else 0
        signs = {
            MUTED: self._muted(),
            HEADSET: self._narrow(),
            LATE: self._late_seconds > _ENOUGH_SOUND,
            DROWNED: self._drowned(),
        }
        return [trouble for trouble, seen in signs.items() if seen and self.is_news(trouble)]

    def hear_player(self, samples: Samples) -> None:
        """Speech that is known to be a player's, without the echo."""
        if len(samples):
            self._player_seconds += len(samples) / RATE
            self._player_energy += len(samples) / RATE * _power(samples)

    def is_news(self, trouble: str) -> bool:
        """True the first time only."""
        news = trouble not in self._named
        self._named.add(trouble)
        return news

    def _muted(self) -> bool:
        # Some microphones give pure silence between words, so later on that alone proves nothing.
        never = not self._heard_anything and self._silent > _NEVER_HEARD
        return never or self._silent_under_speech > _SILENT_UNDER_SPEECH

    def _narrow(self) -> bool:
        if self._loud_seconds < _ENOUGH_SOUND:
            return False
        high, low = (
            self._spectrum[(a < _HERTZ) & (b > _HERTZ)].sum() for a, b in ((4500, 7200), (300, 3400))
        )
        return decibels(high) - decibels(low) < _NARROW

    def _drowned(self) -> bool:
        if self._echo_seconds < _ENOUGH_SOUND:
            return False
        if self._clipped_seconds > _MOST_CLIPPED * self._echo_seconds:
            return True
        if self._player_seconds < _ENOUGH_SOUND / 2:
            return False
        echo, player = self._echo_energy / self._echo_seconds, self._player_energy / self._player_seconds
        return decibels(echo) - decibels(player) > DROWNING


def _power(samples: Samples) -> float:
    """On the microphone that hears most."""
    return float(np.mean(samples**2, axis=0).max())
