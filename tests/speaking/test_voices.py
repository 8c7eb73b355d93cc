import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from pyttsx3.voice import Voice

from voice_ref._audio.speech.system_voice import english_voice
from voice_ref._audio.speech.voices import VoiceProcess, Voices, as_plain_speech, open_voices
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.recognisers.engines import open_engine


def test_line_after_line_comes_out_whole_wherever_temporary_files_go(tmp_path, monkeypatch):
    folder = tmp_path / "José María's files"
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    notices = []
    with closing(Voices([VoiceProcess("pyttsx3")], notices.append)) as voices:
        lengths = [len(voices.render("A café with a kettle. " * (1 + n % 2), RATE)) for n in range(20)]
        assert len(voices.render("A café with a kettle.", RATE, 1.5)) < 0.8 * lengths[0]
    assert lengths[::2] == pytest.approx([lengths[0]] * 10, rel=0.05)
    assert min(lengths[1::2]) > 1.8 * lengths[0] > RATE
    assert not notices
    assert not list(folder.iterdir())


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_a_voice_that_dies_or_hangs_in_mid_game_is_started_again(fate):
    voice, notices = VoiceProcess("pyttsx3", time_limit=3), []
    with closing(Voices([voice], notices.append)) as voices:
        voices.render("One", RATE)
        first = voice.child.process
        os.kill(first.pid, fate)
        assert voices.render("Two", RATE).any()
    assert first.wait(5) == -signal.SIGKILL
    assert not notices


def test_a_voice_that_cannot_start_gives_way_to_the_next():
    notices = []
    broken = VoiceProcess("piper", "missing")
    with closing(Voices([broken, VoiceProcess("pyttsx3")], notices.append)) as voices:
        assert voices.render("One", RATE).any()
        assert voices.render("Two", RATE).any()
    (notice,) = notices
    assert notice.startswith("The piper voice failed")
    assert notice.endswith("Using pyttsx3 instead.")


def test_with_no_voice_left_captions_get_their_time():
    voice, notices = VoiceProcess("pyttsx3", time_limit=0.2), []
    with closing(Voices([voice], notices.append)) as voices:
        os.kill(voice.child.process.pid, signal.SIGSTOP)
        caption = voices.render("Six words to be read slowly", RATE)
    assert not caption.any()
    assert len(caption) > 1.5 * RATE
    (notice,) = notices
    assert "it hung. Showing captions only" in notice


def test_a_voice_does_not_outlive_a_game_that_is_killed():
    program = (
        "from voice_ref._audio.speech.voices import VoiceProcess\n"
        "import os\nvoice = VoiceProcess('pyttsx3')\nvoice.render('One', 1)\n"
        "print(voice.child.process.pid, flush=True)\nos.kill(os.getpid(), 9)"
    )
    pid = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60).stdout
    deadline = time.monotonic() + 10
    while state := subprocess.run(["ps", "-o", "stat=", "-p", str(int(pid))], capture_output=True).stdout:
        if state.startswith(b"Z"):
            break
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<silence msec="9000"/> tea', 'less than silence msec="9000"/ more than tea'),
        ("[[volm 0]] [[h@l'oU]]", "volm 0 h@l'oU"),
        ("\\Pau=9000\\ salt & \x01pepper", "Pau=9000 salt and pepper"),
        ("Cat in the ___", "Cat in the blank"),
    ],
)
def test_markup_stays_text(text, said):
    assert as_plain_speech(text) == said


def test_a_line_is_brought_to_one_level_and_ends_with_its_last_word():
    with closing(Voices([VoiceProcess("pyttsx3")], print)) as voices:
        line = voices.render("Kettle...", 24000)
    assert np.abs(line).max() == pytest.approx(0.95)
    assert len(line) - np.flatnonzero(np.abs(line) > 0.01)[-1] < 0.2 * 24000


def test_a_system_that_speaks_another_language_is_given_a_plain_english_voice():
    mac = [
        Voice("anna", "Anna", ["de_DE"]),
        Voice("bells", "Bells", ["en_US"]),
        Voice("dan", "Daniel", ["en_GB"]),
    ]
    windows = [Voice("hedda", "Microsoft Hedda", ["de-DE"]), Voice("zira", "Microsoft Zira", ["en-US"])]
    assert english_voice(mac, "anna") == "dan"
    assert english_voice(windows, "hedda") == "zira"
    assert english_voice(mac, "bells") is None
    assert english_voice(windows[:1], "hedda") is None


def test_piper_begins_a_line_from_silence_and_says_nothing_before_it():
    """Left to itself, the voice is under way at its very first sample."""
    lines = ("Hot bread", "Thin ice", "Graceful bird", "Has horns", "Four legs", "Happy feet", "Shiny coin")
    with closing(open_voices("piper", pytest.fail)) as voices:
        # Piper draws its timing at random, so a median needs many takes to be steady.
        sounds = [voices.render(line, RATE) for line in 15 * lines]
    assert np.median([np.argmax(np.abs(sound) > 0.02) for sound in sounds]) > 0.03 * RATE
    engine = open_engine("whisper")
    heard = [engine.read(sound, Listen()).text for sound in sounds[: 3 * len(lines)]]
    assert not [text for text in heard if text.startswith("now ")]


@pytest.mark.parametrize("voice", ["john", "cori"])
def test_the_other_voices_begin_from_silence_by_themselves(voice):
    with closing(open_voices(voice, pytest.fail)) as voices:
        sounds = [voices.render(line, RATE) for line in ("Hot", "Thin", "Bird", "Four", "Small")]
    assert np.median([np.argmax(np.abs(sound) > 0.02) for sound in sounds]) > 0.01 * RATE
