"""One duplex stream, in whatever format the device offers."""

import queue
from typing import Any

import numpy as np
import soxr

from voice_ref._audio.card import Block
from voice_ref._core.errors import NoMicrophoneError, UserError
from voice_ref._core.speech import RATE
from voice_ref._speaking.playback import Playback
from voice_ref._speaking.voices import Samples

_BLOCK_SECONDS = 0.02
_LATENCY_SECONDS = 0.06
_WAIT_SECONDS = 0.1


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError:
        raise NoMicrophoneError(
            "The PortAudio library is missing. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from None
    return sounddevice


def _find(name: str, kind: str) -> Any:
    devices, word = _sounddevice(), "microphone" if kind == "input" else "loudspeaker"
    usable = [device for device in devices.query_devices() if device[f"max_{kind}_channels"]]
    if name and (named := [device for device in usable if name.lower() in device["name"].lower()]):
        return named[0]
    if name:
        choices = ", ".join(repr(device["name"]) for device in usable) or "none"
        raise UserError(f"No {word} has {name!r} in its name. There are: {choices}. Change config.toml.")
    try:
        return devices.query_devices(kind=kind)
    except (devices.PortAudioError, ValueError):
        raise NoMicrophoneError(f"No {word} was found. Plug one in, or play with --typed.") from None


class SoundCard:
    real_time = True

    def __init__(self, microphones: tuple[str, ...], channels: int, loudspeaker: str) -> None:
        self.playback = Playback()
        self.channels = channels
        self._blocks: queue.Queue[Samples] = queue.Queue()
        self._stream = self._open(
            _find(microphones[0] if microphones else "", "input"), _find(loudspeaker, "output")
        )
        self.rate = round(self._stream.samplerate)
        self._resampler = soxr.ResampleStream(self.rate, RATE, channels + 1)

    @property
    def behind(self) -> float:
        return self._blocks.qsize() * _BLOCK_SECONDS

    def start(self) -> None:
        self._stream.start()

    def read(self) -> Block | None:
        try:
            both = self._resampler.resample_chunk(self._blocks.get(timeout=_WAIT_SECONDS))
        except queue.Empty:
            return None
        return Block(both[:, :-1], both[:, -1])

    def close(self) -> None:
        self._stream.abort()
        self._stream.close()

    def _open(self, microphone: Any, loudspeaker: Any) -> Any:
        devices, refusal = _sounddevice(), ""
        rates = dict.fromkeys(
            (microphone["default_samplerate"], loudspeaker["default_samplerate"], 48000, 44100)
        )
        for rate in rates:
            for inputs in dict.fromkeys(
                (self.channels, max(self.channels, microphone["max_input_channels"]))
            ):
                try:
                    return devices.Stream(
                        samplerate=rate,
                        blocksize=round(rate * _BLOCK_SECONDS),
                        device=(microphone["index"], loudspeaker["index"]),
                        channels=(inputs, min(2, loudspeaker["max_output_channels"])),
                        dtype="float32",
                        latency=_LATENCY_SECONDS,
                        callback=self._exchange,
                    )
                except devices.PortAudioError as error:
                    refusal = str(error)
        raise NoMicrophoneError(
            f"The microphone {microphone['name']!r} would not open: {refusal}. "
            "Close other programs that use it, or name another in config.toml."
        )

    def _exchange(self, heard: Samples, to_play: Samples, frames: int, time: object, status: object) -> None:
        played = self.playback.take(frames)
        to_play[:] = played[:, None]
        self._blocks.put(np.column_stack([heard[:, : self.channels], played]))
