"""PortAudio's streams, each in whatever format its device offers.

Input and output never share a stream. Two devices may have no rate in common, and on PulseAudio a shared
stream dies at its first underrun.
"""

import itertools
import sys
import time
from collections.abc import Callable
from typing import Any

from voice_ref._audio.devices import Device, Devices
from voice_ref._core.errors import NoMicrophoneError
from voice_ref._speaking.playback import Playback, Samples

_BLOCK_SECONDS = 0.01


class _RefusedError(Exception):
    pass


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError:
        cure = (
            "Install voice-ref again."
            if sys.platform in ("win32", "darwin")
            else "On Debian, Ubuntu or a Raspberry Pi: sudo apt install libportaudio2"
        )
        raise NoMicrophoneError(f"The PortAudio library is missing. {cure}") from None
    return sounddevice


def list_devices() -> Devices:
    library = _sounddevice()
    found = sorted(library.query_devices(), key=lambda facts: facts["hostapi"] != library.default.hostapi)

    def of(kind: str, default: int) -> tuple[Device, ...]:
        return tuple(
            Device(
                facts["index"],
                " ".join(facts["name"].split()),
                facts["hostapi"],
                facts[f"max_{kind}_channels"],
                round(facts["default_samplerate"]),
                facts[f"default_low_{kind}_latency"],
                facts["index"] == default,
            )
            for facts in found
            if facts[f"max_{kind}_channels"]
        )

    return Devices(of("input", library.default.device[0]), of("output", library.default.device[1]))


def open_microphone(
    microphone: Device, channels: int, latency: float, deliver: Callable[[float, Samples], None]
) -> Any:
    """`deliver` is given the time, and samples as [frames, channels]."""

    def callback(heard: Samples, *_: object) -> None:
        # Where mono was refused, the microphone may be on either side.
        wanted = heard[:, :2].mean(axis=1, keepdims=True) if channels == 1 else heard[:, :channels].copy()
        deliver(time.perf_counter(), wanted)

    try:
        return _open(_sounddevice().InputStream, microphone, channels, latency, callback)
    except _RefusedError as refusal:
        raise NoMicrophoneError(
            f"The microphone {microphone.name!r} would not open: {refusal}. "
            "Close other programs that use it, allow this terminal to use it in the privacy settings, "
            "or name another in config.toml."
        ) from None


def open_loudspeaker(loudspeaker: Device, latency: float) -> Any:
    try:
        return _open(_sounddevice().OutputStream, loudspeaker, min(2, loudspeaker.channels), latency, None)
    except _RefusedError as refusal:
        raise NoMicrophoneError(
            f"The loudspeaker {loudspeaker.name!r} would not open: {refusal}. "
            "Close other programs that use it, or name another in config.toml."
        ) from None


def keep_playing(
    stream: Any,
    playback: Playback,
    deliver: Callable[[float, Samples], None],
    on_underrun: Callable[[], None],
) -> None:
    """`deliver` is given the time, and what was played as one column.

    A callback would refill an empty buffer a block at a time. When PulseAudio resamples, that is too little
    to start on, and one underrun becomes seconds of them.
    """
    while True:
        blocks = max(1, stream.write_available // stream.blocksize)
        played = playback.take(blocks * stream.blocksize)[:, None]
        deliver(time.perf_counter(), played)
        if stream.write(played.repeat(stream.channels, axis=1)):
            on_underrun()


def _open(
    kind: Any, device: Device, channels: int, latency: float, callback: Callable[..., None] | None
) -> Any:
    counts = [count for count in (channels, 2, device.channels) if channels <= count <= device.channels]
    refusal = ""
    for rate, count in dict.fromkeys(itertools.product((device.rate, 48000, 44100, 16000), counts)):
        try:
            return kind(
                samplerate=rate,
                blocksize=round(rate * _BLOCK_SECONDS),
                device=device.index,
                channels=count,
                dtype="float32",
                latency=max(latency, device.latency),
                callback=callback,
            )
        except _sounddevice().PortAudioError as error:
            refusal = refusal or str(error.args[0]).rpartition(": ")[2]
    raise _RefusedError(refusal)
