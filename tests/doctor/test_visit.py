import re

from tests.support.command import Running, run
from tests.support.virtual_card import synthetic
from voice_ref._hearing.recognisers.engines import open_engine


def test_a_whole_visit_ends_by_keeping_the_best_engine(card, home, tmp_path, two_word_doctor):
    open_engine("whisper")
    home.mkdir()
    (home / "config.toml").write_text('# Ours\nvoice = "pyttsx3"\nspeed = 1.6\n')
    with Running("doctor", "--spoken", env=card.env, cwd=tmp_path) as doctor:
        doctor.type("yes")
        doctor.expect(r"microphone: default .* in use")
        doctor.expect("microphones: one, so players are told apart by voice alone")
        assert 0 < int(doctor.expect(r"delay: (\d+) ms")[1]) < 700
        doctor.expect(r"echo removed: \d+ dB")
        for word in two_word_doctor:
            doctor.expect(f"Say: {word}")
            card.wait_for_quiet()
            card.play(synthetic(word, "rms"))
        doctor.expect("whisper: heard 2 of 2")
        best = doctor.expect(r"The best here is (.*)\.")[1]
        doctor.expect("Kept")
    assert (
        home / "config.toml"
    ).read_text() == f'# Ours\nvoice = "pyttsx3"\nspeed = 1.6\nengine = "{best}"\n'


def test_with_no_sound_card_terminal_or_model_it_still_reports(home, tmp_path):
    home.mkdir()
    (home / "voices.json").write_text("{")
    (tmp_path / "config.toml").write_text('voice = "pyttsx3"\nmicrophones = ["no such microphone"]')
    env = {"PULSE_SERVER": f"unix:{tmp_path}/none", "VOICE_REF_MODELS": str(tmp_path / "models")}
    result = run("doctor", cwd=tmp_path, env=env)
    assert (result.returncode, result.stderr) == (1, "")
    assert "whisper: not downloaded; the first game fetches it" in result.stdout
    assert "pyttsx3: ready" in result.stdout
    voices, microphone = re.findall("PROBLEM: (.*)", result.stdout)
    assert "voices.json" in voices
    assert microphone.startswith("No microphone")
    assert not (tmp_path / "models").exists()
