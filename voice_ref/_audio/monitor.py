"""Notices what is wrong with a table's sound. Each trouble is written, with its cure, to be said aloud."""

import re
import sys
from collections import deque

import numpy as np

from voice_ref._audio.devices import Devices
from voice_ref._audio.interface import Block
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

_PERMISSION = {
    "darwin": "In System Settings, Privacy and Security, Microphone, allow this terminal, and open it again.",
    "win32": "In Settings, Privacy, Microphone, allow desktop apps.",
}
MUTED = "The microphone gives me only silence. " + " ".join(
    [
        "If you have been talking, check that it isn't muted in the sound settings.",
        *_PERMISSION.get(sys.platform, "").split(),
    ]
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

SILENCE_AMPLITUDE = 1e-5
CLIPPING_AMPLITUDE = 0.98
LONGEST_GOOD_DELAY_SECONDS = 0.35
_BLUETOOTH = re.compile(r"bluetooth|bluez|airpods|hands-?free|buds", re.IGNORECASE)
_LOUD_AMPLITUDE = 0.01
# How many seconds of each sign make a trouble.
_NEVER_HEARD_SECONDS = 20.0
_SILENT_UNDER_SPEECH_SECONDS = 3.0
_ENOUGH_SOUND_SECONDS = 4.0
_WORD_SECONDS = 0.3
# A sound stands this many decibels over the last three seconds' usual level, and is no fainter than this.
_STANDS_OUT_DB = 6.0
_FAINTEST_DB = -70.0
_LEVELS_KEPT = 30
_PIECE_SAMPLES = RATE // 10
_SURELY_SOUND_DB = -45.0
_FRAME_SAMPLES = 256
_HERTZ = np.fft.rfftfreq(_FRAME_SAMPLES, 1 / RATE)
# What a telephone's band leaves of the high frequencies of speech.
_NARROW_BAND_DB = -50.0
# An echo this much louder than a player hides them.
DROWNING_DB = 20.0
_MOST_CLIPPED_SHARE = 0.2


def is_headset(devices: Devices) -> bool:
    """Some conference microphones run at 16 kHz too, so that rate needs a second sign."""
    loudspeakers = {device.name for device in devices.loudspeakers}
    return any(
        device.rate < RATE
        or _BLUETOOTH.search(f"{device.name} {device.behind}")
        or (device.rate == RATE and ("headset" in device.name.lower() or device.name in loudspeakers))
        for device in devices.microphones
    )


def decibels(power: float) -> float:
    return float(10 * np.log10(power + 1e-12))


class MuteDetector:
    """A muted microphone gives zeros or a steady hiss.

    So does a good one in a quiet room, if the system removes echo and noise. Silence therefore counts only
    where nothing has been heard yet, or where the referee's own voice used to come back and has stopped.
    """

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_LEVELS_KEPT)
        self._piece: list[Block] = []
        self._seconds = self._sounding = self._echoing = self._silent_under_speech = 0.0

    @property
    def heard_anything(self) -> bool:
        return self._sounding >= _WORD_SECONDS

    @property
    def muted(self) -> bool:
        has_echoed = self._echoing > _ENOUGH_SOUND_SECONDS
        echo_gone = has_echoed and self._silent_under_speech > _SILENT_UNDER_SPEECH_SECONDS
        return echo_gone or (not self.heard_anything and self._seconds > _NEVER_HEARD_SECONDS)

    def watch(self, block: Block, delay: float | None) -> None:
        self._piece.append(block)
        if (frames := sum(len(each.mic) for each in self._piece)) < _PIECE_SAMPLES:
            return
        level = decibels(float(np.concatenate([each.mic for each in self._piece]).var(axis=0).max()))
        playing = any(np.abs(each.played).max(initial=0) > _LOUD_AMPLITUDE for each in self._piece)
        seconds = frames / RATE
        self._piece = []
        self._seconds += seconds
        self._levels.append(level)
        usual = float(np.median(self._levels))
        if level > max(usual + _STANDS_OUT_DB, _FAINTEST_DB) or level > _SURELY_SOUND_DB:
            self._sounding += seconds
            if playing and delay is not None:
                self._echoing += seconds
            self._silent_under_speech = 0
        else:
            self._silent_under_speech += seconds * playing


class SoundMonitor:
    """Is shown every block, and names each trouble once."""

    def __init__(self) -> None:
        self._named: set[str] = set()
        self._mute = MuteDetector()
        self._spectrum = np.zeros(len(_HERTZ))
        self._loud_seconds = 0.0
        self._echo_seconds = self._echo_energy = self._clipped_seconds = self._late_seconds = 0.0
        self._player_seconds = self._player_energy = 0.0

    def watch(self, block: Block, delay: float | None) -> list[str]:
        """`delay` is the echo's, if one has been heard."""
        seconds = len(block.mic) / RATE
        peak = float(np.abs(block.mic).max(initial=0))
        playing = bool(np.abs(block.played).max(initial=0) > _LOUD_AMPLITUDE)
        self._mute.watch(block, delay)
        if (
            peak > _LOUD_AMPLITUDE
            and self._loud_seconds < _ENOUGH_SOUND_SECONDS
            and len(block.mic) >= _FRAME_SAMPLES
        ):
            self._loud_seconds += seconds
            frame = block.mic[:_FRAME_SAMPLES].mean(axis=1) * np.hanning(_FRAME_SAMPLES)
            self._spectrum += np.abs(np.fft.rfft(frame)) ** 2
        if playing and delay is not None:
            self._echo_seconds += seconds
            self._echo_energy += seconds * _power(block.mic)
            if peak > CLIPPING_AMPLITUDE:
                self._clipped_seconds += seconds
            self._late_seconds = self._late_seconds + seconds if delay > LONGEST_GOOD_DELAY_SECONDS else 0
        signs = {
            MUTED: self._mute.muted,
            HEADSET: self._narrow(),
            LATE: self._late_seconds > _ENOUGH_SOUND_SECONDS,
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

    def _narrow(self) -> bool:
        if self._loud_seconds < _ENOUGH_SOUND_SECONDS:
            return False
        high, low = (
            self._spectrum[(a < _HERTZ) & (b > _HERTZ)].sum() for a, b in ((4500, 7200), (300, 3400))
        )
        return decibels(high) - decibels(low) < _NARROW_BAND_DB

    def _drowned(self) -> bool:
        if self._echo_seconds < _ENOUGH_SOUND_SECONDS:
            return False
        if self._clipped_seconds > _MOST_CLIPPED_SHARE * self._echo_seconds:
            return True
        if self._player_seconds < _ENOUGH_SOUND_SECONDS / 2:
            return False
        echo = self._echo_energy / self._echo_seconds
        player = self._player_energy / self._player_seconds
        return decibels(echo) - decibels(player) > DROWNING_DB


def _power(samples: Samples) -> float:
    """On the microphone that hears most."""
    return float(np.mean(samples**2, axis=0).max())
