import os
import signal
import subprocess
import time
from contextlib import closing

import numpy as np
import pytest

from tests.support.virtual_card import VirtualCard
from voice_ref._audio import soundcard
from voice_ref._audio.card import Block
from voice_ref._audio.soundcard import SoundCard
from voice_ref._core.speech import RATE
from voice_ref._doctor.sounding import play, record

SIDES = ("front-left", "front-right")
SOURCES = {"desk": "desk.monitor", **{f"seat{n}": f"seat{n}" for n in (0, 1)}}


@pytest.fixture(scope="module")
def server():
    """A desk with two inputs, each of which is also a source of its own."""
    seats = [
        f"module-remap-source source_name=seat{n} master=desk.monitor "
        f"channels=1 channel_map=mono master_channel_map={side} remix=no"
        for n, side in enumerate(SIDES)
    ]
    with VirtualCard("module-null-sink sink_name=desk rate=48000 channels=2", *seats) as card:
        yield card


@pytest.fixture(autouse=True)
def named_sources(server, tmp_path, monkeypatch):
    lines = [f'pcm.{name} {{ type pulse; device "{source}" }}' for name, source in SOURCES.items()]
    (tmp_path / ".asoundrc").write_text("\n".join(lines))
    for name, value in {**server.env, "HOME": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)


def hiss(frames):
    return np.random.default_rng(0).normal(0, 0.15, frames).astype(np.float32)


@pytest.mark.parametrize(
    ("microphones", "channels", "tolerance"), [(("desk",), 2, 0.001), (("seat0", "seat1"), 1, 0.025)]
)
def test_each_seat_is_a_channel_and_the_earlier_sound_comes_first(microphones, channels, tolerance):
    sound = np.zeros((2 * RATE, 2), np.float32)
    sound[RATE : RATE + 1600, 0] = sound[RATE - 960 : RATE + 640, 1] = hiss(1600)
    with closing(SoundCard(microphones, channels, "")) as card:
        card.start()
        record(card, 2)
        command = [
            "pacat",
            "--device=desk",
            "--raw",
            "--format=float32le",
            f"--rate={RATE}",
            "--latency-msec=200",
        ]
        subprocess.run([*command, "--channels=2"], input=sound.tobytes(), check=True, timeout=30)
        mic = record(card, 3).mic
    onsets = (np.abs(mic) > 0.05).argmax(axis=0) / RATE
    assert onsets[0] - onsets[1] == pytest.approx(0.06, abs=tolerance)


def test_the_echo_comes_after_what_was_played_and_a_cut_stops_both():
    with closing(SoundCard((), 1, "")) as card:
        card.start()
        record(card, 0.5)
        take = play(card, hiss(card.rate // 2), 0.6)
        heard, played = ((np.abs(sound) > 0.05).argmax() for sound in (take.mic[:, 0], take.played))
        assert 0 < heard - played < 0.5 * RATE
        assert card.playback.idle
        card.playback.speak(hiss(20 * card.rate))
        assert np.abs(record(card, 1).mic).max() > 0.1
        card.playback.cut()
        record(card, 1)
        assert np.abs(record(card, 0.3).mic).max() < 0.001


def test_a_reader_that_falls_behind_gets_everything_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(soundcard, "_LONGEST_BACKLOG_SECONDS", 2)
    with closing(SoundCard((), 1, "")) as card:
        card.start()
        time.sleep(1)
        assert isinstance(card.read(), Block)
        assert card.behind > 0.5
        time.sleep(1.5)
        assert record(card, 0.01).blocks[0].lost > 2
        assert card.behind < 1


def test_a_card_that_keeps_losing_samples_is_opened_with_more_in_hand():
    with closing(SoundCard((), 1, "")) as card:
        card.start()
        latency, lost = card._wanted.latency, 0
        for _ in range(8):
            if card._wanted.latency > latency:
                break
            os.kill(card._child.process.pid, signal.SIGSTOP)
            time.sleep(0.5)
            os.kill(card._child.process.pid, signal.SIGCONT)
            lost += sum(block.lost for block in record(card, 0.7).blocks)
        assert card._wanted.latency > latency
        assert lost > 0.5
