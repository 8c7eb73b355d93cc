"""PortAudio's streams, each in whatever format its device offers.

Input and output never share a stream. Two devices may have no rate in common, and on PulseAudio a shared
stream dies at its first underrun.
"""

import functools
import itertools
import math
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from voice_ref._audio.devices import Device, Devices
from voice_ref._audio.playback import Playback
from voice_ref._core.errors import NoMicrophoneError
from voice_ref._core.samples import Samples

_BLOCK_SECONDS = 0.01
# Seconds of sound that the driver holds.
_INPUT_LATENCY_SECONDS = 0.08
_OUTPUT_LATENCIES = (0.04, 0.1, 0.2)
_MOST_UNDERRUNS = 3
_UNDERRUNS_SECONDS = 60.0
_SOUND_SERVER = ("default", "pulse", "pipewire")
# Is given the time, and the samples just heard or played, as [frames, channels].
Deliver = Callable[[float, Samples], None]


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
    systems = library.query_hostapis()

    def of(kind: str) -> tuple[Device, ...]:
        found = [facts for facts in library.query_devices() if facts[f"max_{kind}_channels"]]
        # Windows' usual system, MME, is slower, cuts names short and hides a device's true rate.
        wasapi = (facts["hostapi"] for facts in found if "WASAPI" in systems[facts["hostapi"]]["name"])
        best = next(wasapi, library.default.hostapi)
        return tuple(
            Device(
                facts["index"],
                " ".join(facts["name"].split()),
                facts["hostapi"],
                facts[f"max_{kind}_channels"],
                round(facts["default_samplerate"]),
                facts[f"default_low_{kind}_latency"],
                facts["index"] == systems[best][f"default_{kind}_device"],
                _sound_servers_source() if kind == "input" and facts["name"] in _SOUND_SERVER else "",
            )
            for facts in sorted(found, key=lambda facts: facts["hostapi"] != best)
        )

    return Devices(of("input"), of("output"))


@functools.cache
def _sound_servers_source() -> str:
    try:
        return subprocess.run(
            ["pactl", "get-default-source"], capture_output=True, text=True, timeout=2
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def open_microphone(microphone: Device, channels: int, deliver: Deliver) -> Any:
    def callback(heard: Samples, *_: object) -> None:
        # Where mono was refused, the microphone may be on either side. Where a pair was, one is doubled.
        mixed = heard[:, :2].mean(axis=1, keepdims=True) if channels == 1 else heard
        wanted = mixed[:, :channels].copy() if mixed.shape[1] >= channels else mixed.repeat(channels, axis=1)
        deliver(time.perf_counter(), wanted)

    try:
        return _open(_sounddevice().InputStream, microphone, channels, _INPUT_LATENCY_SECONDS, callback)
    except _RefusedError as refusal:
        raise NoMicrophoneError(
            f"The microphone {microphone.name!r} would not open: {refusal}. "
            "Close other programs that use it, allow this terminal to use it in the privacy settings, "
            "or name another in config.toml."
        ) from None


class Loudspeaker:
    """Keeps little sound in hand, so that the voice stops quickly, and more if it keeps running dry."""

    def __init__(self, device: Device, playback: Playback, deliver: Deliver) -> None:
        self._device = device
        self._playback = playback
        self._deliver = deliver
        # A callback refills an empty buffer a block at a time. When PulseAudio resamples, that is too little
        # to start on, and one underrun becomes seconds of them. But on macOS, writing lags far behind.
        self._writes = sys.platform == "linux"
        self._latencies = list(_OUTPUT_LATENCIES)
        self._underruns: deque[float] = deque(maxlen=_MOST_UNDERRUNS)
        # When the sound that the driver holds will have been played.
        self._dry_at = math.inf
        self._stream = self._open()
        self.rate = round(self._stream.samplerate)

    def keep_playing(self) -> None:
        while True:
            self._stream.start()
            while not (self._latencies and self._stutters() and self._playback.idle):
                if self._writes:
                    self._write()
                else:
                    time.sleep(_INPUT_LATENCY_SECONDS)
            self._stream.close()
            self._underruns.clear()
            self._dry_at = math.inf
            self._stream = self._open()

    def _stutters(self) -> bool:
        times = tuple(self._underruns)
        return len(times) == _MOST_UNDERRUNS and times[-1] - times[0] < _UNDERRUNS_SECONDS

    def _open(self) -> Any:
        channels = min(2, self._device.channels)
        callback = None if self._writes else self._callback
        try:
            return _open(
                _sounddevice().OutputStream, self._device, channels, self._latencies.pop(0), callback
            )
        except _RefusedError as refusal:
            raise NoMicrophoneError(
                f"The loudspeaker {self._device.name!r} would not open: {refusal}. "
                "Close other programs that use it, or name another in config.toml."
            ) from None

    def _write(self) -> None:
        stream = self._stream
        frames = max(1, stream.write_available // stream.blocksize) * stream.blocksize
        if stream.write(self._take(frames).repeat(stream.channels, axis=1)):
            self._underruns.append(time.perf_counter())

    def _callback(self, to_play: Samples, frames: int, times: object, status: Any) -> None:
        to_play[:] = self._take(frames)
        now = time.perf_counter()
        # WASAPI never reports an underflow, but a callback that comes this late follows one.
        if status.output_underflow or now > self._dry_at:
            self._underruns.append(now)
        self._dry_at = now + self._stream.latency + _BLOCK_SECONDS

    def _take(self, frames: int) -> Samples:
        played = self._playback.take(frames)[:, None]
        self._deliver(time.perf_counter(), played)
        return played


def _open(
    kind: Any, device: Device, channels: int, latency: float, callback: Callable[..., None] | None
) -> Any:
    least = 1 if channels == 2 else channels
    counts = [count for count in (channels, 2, device.channels, 1) if least <= count <= device.channels]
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
