"""No device here refuses a format, so a stand-in for PortAudio's stream does."""

from types import SimpleNamespace

import numpy as np
import pytest

from voice_ref._audio import streams
from voice_ref._audio.devices import Device, choose
from voice_ref._audio.playback import Playback
from voice_ref._core.errors import NoMicrophoneError

DEVICE = Device(3, "Picky", 0, 4, 96000, 0.09)


@pytest.fixture
def accepted(monkeypatch):
    """The rates and channel counts that will open."""
    formats = set()

    def stream(**wanted):
        if (wanted["samplerate"], wanted["channels"]) not in formats:
            raise LookupError("Error opening InputStream: Invalid sample rate", -9997)
        return SimpleNamespace(**wanted)

    library = SimpleNamespace(InputStream=stream, OutputStream=stream, PortAudioError=LookupError)
    monkeypatch.setattr(streams, "_sounddevice", lambda: library)
    return formats


@pytest.mark.parametrize(("rate", "channels"), [(44100, 2), (16000, 4)])
def test_a_device_that_refuses_mono_and_its_own_rate_is_heard_on_either_side(accepted, rate, channels):
    accepted.add((rate, channels))
    delivered = []
    stream = streams.open_microphone(DEVICE, 1, lambda now, samples: delivered.append(samples))
    stream.callback(np.eye(channels, dtype=np.float32)[:2])
    assert stream.samplerate == rate
    assert delivered[0].tolist() == [[0.5], [0.5]]


@pytest.mark.parametrize(("channels", "block"), [(1, [[1, 1]]), (2, [[1, 2]]), (4, [[1, 2]])])
def test_a_pair_is_kept_apart_and_a_device_with_no_pair_is_doubled(accepted, channels, block):
    accepted.add((48000, channels))
    delivered = []
    stream = streams.open_microphone(DEVICE, 2, lambda now, samples: delivered.append(samples))
    stream.callback(np.arange(1, channels + 1, dtype=np.float32)[None])
    assert delivered[0].tolist() == block


def test_a_device_that_refuses_everything_is_explained(accepted):
    with pytest.raises(NoMicrophoneError, match=r"'Picky' would not open: Invalid sample rate\. Close"):
        streams.open_microphone(DEVICE, 1, print)


def test_on_other_systems_a_callback_plays_with_the_latency_that_the_driver_advises(accepted, monkeypatch):
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32"))
    accepted.add((48000, 2))
    playback, delivered, out = Playback(), [], np.ones((3, 2), np.float32)
    playback.speak(np.array([0.25, 0.5], np.float32))
    stream = streams.Loudspeaker(DEVICE, playback, lambda now, samples: delivered.append(samples))._stream
    stream.callback(out, 3, None, SimpleNamespace(output_underflow=False))
    assert out.T.tolist() == [delivered[0][:, 0].tolist()] * 2 == [[0.25, 0.5, 0]] * 2
    assert stream.latency == DEVICE.latency


@pytest.mark.parametrize(("gap", "stutters"), [(0.05, False), (0.15, True)])
def test_callbacks_further_apart_than_the_buffer_lasts_are_a_stutter_though_none_is_reported(
    accepted, monkeypatch, gap, stutters
):
    clock = SimpleNamespace(perf_counter=lambda: now)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(streams, "time", clock)
    accepted.add((48000, 2))
    loudspeaker = streams.Loudspeaker(DEVICE, Playback(), lambda now, samples: None)
    # The driver asks for several blocks at a time.
    for moment in np.arange(5).repeat(3) * gap:
        now = moment
        loudspeaker._stream.callback(
            np.ones((3, 2), np.float32), 3, None, SimpleNamespace(output_underflow=False)
        )
    assert loudspeaker._stutters() == stutters


def test_on_windows_wasapi_comes_first_with_its_own_defaults(monkeypatch):
    listed = [
        ("Microphone Array (Realtek(R) Au", 0),
        ("Webcam", 1),
        ("Microphone Array (Realtek(R) Audio)", 1),
    ]
    facts = {"default_samplerate": 48000, "max_input_channels": 2, "max_output_channels": 2}
    facts |= {"default_low_input_latency": 0.01, "default_low_output_latency": 0.01}
    library = SimpleNamespace(
        default=SimpleNamespace(hostapi=0),
        query_devices=lambda: [
            facts | {"index": n, "name": d[0], "hostapi": d[1]} for n, d in enumerate(listed)
        ],
        query_hostapis=lambda: [
            {"name": name, "default_input_device": default, "default_output_device": default}
            for name, default in (("MME", 0), ("Windows WASAPI", 2))
        ],
    )
    monkeypatch.setattr(streams, "_sounddevice", lambda: library)
    # A name that was copied from the other system's list still finds it.
    for name in ("", listed[0][0]):
        chosen = choose(streams.list_devices(), [name], 1, name)
        assert chosen.microphones[0].index == chosen.loudspeakers[0].index == 2
