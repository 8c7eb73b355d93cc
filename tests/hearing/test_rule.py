import json

import numpy as np
import pytest
import soundfile
import soxr

from voice_ref._cli import main
from voice_ref._core.speech import RATE

PLAYERS = {"Ann": {"voice": "ann.wav"}, "Zoë": {"voice": "zoe.wav"}}
CASE = {"id": "one", "audio": "clue.flac", "answer": "kettle", "players": PLAYERS}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, speak, room):
    folder = tmp_path_factory.mktemp("cases")
    for name, voice in (("ann", "slt"), ("zoe", "rms")):
        joining = speak(voice, "Hello everybody, I like pancakes with maple syrup.")
        soundfile.write(folder / f"{name}.wav", room((0.3, joining)), RATE)
    # Stereo at another rate, and it stops on the last sample of the word.
    clue = soxr.resample(room((1, speak("rms", "kettle")), after=0), RATE, 44100)
    soundfile.write(folder / "clue.flac", np.column_stack([clue, clue]), 44100)
    soundfile.write(folder / "empty.wav", clue[:0], RATE)
    soundfile.write(folder / "silent.wav", clue * 0, RATE)
    (folder / "text.wav").write_text("not sound")
    return folder


def rule(folder, capsys, *lines, options=()):
    text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (folder / "cases.jsonl").write_text(text, encoding="utf-8-sig")
    return main(["rule", str(folder / "cases.jsonl"), *options]), *capsys.readouterr()


@pytest.mark.parametrize("engine", ["whisper", "whisper-tiny"])
def test_one_ruling_a_line_and_nothing_else(folder, capsys, engine):
    other = CASE | {"id": 2, "answer": "umbrella"}
    alternative = other | {"id": 3, "accept": ["kettle"]}
    status, out, _ = rule(folder, capsys, CASE, "", other, alternative, options=["--engine", engine])
    rulings = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [(r["id"], r["outcome"], r["players"]) for r in rulings] == [
        ("one", "won", ["Zoë"]),
        (2, "nobody", []),
        (3, "won", ["Zoë"]),
    ]
    assert all(r["confidence"] > 0.9 and "close" not in r for r in rulings)
    assert rulings[0]["decided_at"] > soundfile.info(folder / "clue.flac").duration


@pytest.mark.parametrize(("asking", "outcome", "close"), [("often", "ask", None), ("never", "won", True)])
def test_twins_are_asked_about_or_called_close(folder, capsys, asking, outcome, close):
    twins = CASE | {"players": {"Zoë": PLAYERS["Zoë"], "Zara": PLAYERS["Zoë"]}, "clue": "It boils water"}
    ruling = json.loads(rule(folder, capsys, twins, options=["--set", f"asking={asking}"])[1])
    assert (ruling["outcome"], ruling.get("close")) == (outcome, close)
    assert ruling["confidence"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"id": ', "not a JSON object"),
        ("[1]", "not a JSON object"),
        ({"id": 1}, '"audio" is missing'),
        (CASE | {"answer": "?"}, "must be a word"),
        (CASE | {"clue": ["it boils"]}, "words of the clue"),
        (CASE | {"accept": [None]}, "list of words"),
        (CASE | {"audio": "gone.wav"}, "there is no file"),
        (CASE | {"audio": 3}, "name of a sound file"),
        (CASE | {"playback": "text.wav"}, "cannot be read as sound"),
        (CASE | {"audio": "empty.wav"}, "holds no sound"),
        (CASE | {"players": ["Ann"]}, "must name each player"),
        (CASE | {"players": {"Ann": "ann.wav"}}, "Ann needs a recording"),
        (CASE | {"players": {"Ann": {"voice": "ann.wav", "channel": 2}}}, "from 0 to 1"),
        (CASE | {"players": {"Ann": {"voice": "silent.wav"}}}, "no speech from Ann"),
    ],
)
def test_a_broken_case_names_its_line_and_the_cure(folder, capsys, line, complaint):
    status, out, err = rule(folder, capsys, "", line)
    assert (bool(status), out) == (True, "")
    assert "cases.jsonl, line 2: " in err
    assert complaint in err


def test_an_empty_file_is_an_error(folder, capsys):
    assert "holds no cases" in rule(folder, capsys, "")[2]
