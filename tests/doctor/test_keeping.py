import pytest

from voice_ref._app.doctor.saving_engine import keep_engine
from voice_ref._app.settings import read_config
from voice_ref._core.errors import UserError

BEFORE = '# Zoë\'s: engine = "vosk" was bad\nspeed = 1.2\n  engine = {}  # the ears\n\n[handicap]\nDad = 3\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("old", ['"auto"', "vosk"])
def test_only_the_value_changes(tmp_path, encoding, ending, old):
    path = tmp_path / "config.toml"
    path.write_bytes(BEFORE.format(old).replace("\n", ending).encode(encoding))
    keep_engine(path, "whisper-tiny")
    assert path.read_bytes() == BEFORE.format('"whisper-tiny"').replace("\n", ending).encode(encoding)
    assert list(tmp_path.iterdir()) == [path]


def test_a_new_line_goes_above_any_heading_and_a_link_stays_a_link(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "config.toml"
    real.write_bytes(b"[handicap]\r\nDad = 3")
    link.symlink_to(real)
    keep_engine(link, "vosk")
    assert real.read_bytes() == b'engine = "vosk"\r\n\r\n[handicap]\r\nDad = 3'
    assert link.is_symlink()


def test_a_missing_file_is_made(home):
    keep_engine(home / "config.toml", "vosk")
    assert read_config(home / "config.toml") == {"engine": "vosk"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[handicap]\nEngine = 3\n", 'engine = "vosk"\n\n[handicap]\nEngine = 3\n'),
        ('[sound]\nEngine = "auto"\n', '[sound]\nEngine = "vosk"\n'),
    ],
)
def test_the_setting_is_found_under_a_heading_and_no_player_is_taken_for_it(tmp_path, before, after):
    path = tmp_path / "config.toml"
    path.write_text(before)
    keep_engine(path, "vosk")
    assert path.read_text() == after


def test_a_file_with_a_mistake_is_left_alone(tmp_path):
    path, text = tmp_path / "config.toml", "speed = = 2\n"
    path.write_text(text)
    with pytest.raises(UserError, match=r"config\.toml"):
        keep_engine(path, "vosk")
    assert path.read_text() == text
    assert list(tmp_path.iterdir()) == [path]
