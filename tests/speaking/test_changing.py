import shutil
import socket
from contextlib import closing
from queue import Queue
from types import SimpleNamespace

import numpy as np
import pytest
from pyttsx3.voice import Voice as Listed

from voice_ref._app.demo.room import SimulatedAudio
from voice_ref._app.settings import load_settings
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio.speech import piper_voice
from voice_ref._audio.speech.choice import others
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.system_voice import english_voices
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.messages import ChangeVoice, Say, Tick, VoiceChanged
from voice_ref._core.speech import RATE
from voice_ref._files.models import fetch
from voice_ref._hearing.listener import Listener
from voice_ref._referee.scene import Wait

LINE = "All around the mulberry bush"
# In hertz, between a man's voice and a woman's.
MIDDLE_PITCH = 160


def pitch(sound):
    frames = sound[: len(sound) // 640 * 640].reshape(-1, 640)
    loudest = frames[frames.std(axis=1) > frames.std(axis=1).max() / 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loudest, 1280)) ** 2)
    return RATE / (40 + np.median(likeness[:, 40:240].argmax(axis=1)))


class Room:
    def __init__(self, voices):
        self.card = SimulatedAudio(keep=False)
        self.speech = SpeechOutput(voices, self.card.playback, RATE, 1, 1)
        self.io = SpokenIO(self.card, Listener(SimpleNamespace()), self.speech, Queue())
        self.close = self.speech.close

    def step(self):
        return list(self.io.inputs(Wait(), print))

    def change(self, *kinds):
        self.io.carry_out(ChangeVoice(frozenset(kinds)))
        (reply,) = [given for given in self.step() if isinstance(given, VoiceChanged)]
        return reply.changed

    def pitch(self):
        self.speech.say(Say(LINE))
        self.speech.begin_next(wait=True)
        return pitch(self.card.playback.take(self.card.playback.speech_left))


def test_a_line_that_was_said_before_is_said_in_the_new_voice():
    fetch(piper_voice.MODELS["john"])
    with closing(Room(open_voices("auto", pytest.fail))) as room:
        assert room.pitch() > MIDDLE_PITCH
        assert room.change("male")
        assert room.pitch() < MIDDLE_PITCH


def test_the_systems_voices_serve_without_piper_and_an_impossible_one_changes_nothing():
    with closing(Room(open_voices("pyttsx3", pytest.fail))) as room:
        assert room.pitch() < MIDDLE_PITCH
        assert room.change("female", "british")
        assert room.pitch() > MIDDLE_PITCH
        assert not room.change("british", "american")
        assert room.pitch() > MIDDLE_PITCH


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A port that refuses until it listens, on a computer that has only the usual voice."""
    usual = fetch(piper_voice.MODELS[piper_voice.USUAL])
    shutil.copytree(usual, tmp_path / "models" / usual.name)
    monkeypatch.setenv("VOICE_REF_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.getsockname()[1]}")
        yield server
    shutil.rmtree(tmp_path / "models")


def test_listening_goes_on_during_a_download_and_when_it_fails_a_system_voice_serves(hub):
    notices = []
    hub.listen()
    with closing(Room(open_voices("auto", notices.append))) as room:
        room.io._card.real_time = True
        room.io.carry_out(ChangeVoice())
        with hub.accept()[0]:
            assert [type(given) for _ in range(20) for given in room.step()] == [Tick] * 20
            assert room.pitch() > MIDDLE_PITCH
            hub.close()
        room.io._card.real_time = False
        assert VoiceChanged(True) in room.step()
        assert room.pitch() < MIDDLE_PITCH
    downloading, failed = notices
    assert downloading == "Downloading the voice john (64 MB)."
    assert failed.endswith("Connect to the internet and try again.")


def test_asking_again_goes_through_every_voice_of_the_kind():
    assert others(piper_voice.VOICES, "john", frozenset()) == ["cori", "ljspeech"]
    assert others(piper_voice.VOICES, "cori", frozenset({"female"})) == ["ljspeech"]
    assert others(piper_voice.VOICES, None, frozenset({"british"})) == ["cori"]
    assert others(piper_voice.VOICES, "cori", frozenset({"british"})) == []


def test_the_voices_of_a_mac_and_of_windows_are_told_apart_and_jokes_left_out():
    mac = [
        Listed("com.apple.speech.synthesis.voice.Bells", "Bells", ["en_US"], "VoiceGenderNeuter"),
        Listed("anna", "Anna", ["de_DE"], "VoiceGenderFemale"),
        Listed("daniel", "Daniel", ["en_GB"], "VoiceGenderMale"),
        Listed("karen", "Karen", ["en_AU"], "VoiceGenderFemale"),
    ]
    windows = [Listed("zira", "Microsoft Zira", ["en-US"], "Female")]
    assert english_voices(mac, "karen", "nsss") == [("karen", {"female"}), ("daniel", {"british", "male"})]
    assert english_voices(windows, "zira", "sapi5") == [("zira", {"american", "female"})]


def test_the_setting_names_each_voice():
    names = [voice.name for voice in piper_voice.VOICES]
    assert [load_settings([f"voice={name}"]).voice for name in names] == list(piper_voice.MODELS)
