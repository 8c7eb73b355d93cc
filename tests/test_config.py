import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from voice_ref._app.settings import Settings, load_settings, read_config
from voice_ref._core.errors import UserError

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def settings_from(text, encoding="utf-8"):
    Path("config.toml").write_bytes(text.encode(encoding))
    return load_settings()


def test_config_toml_lists_every_setting_with_its_default_and_a_comment():
    text = (ROOT / "config.toml").read_text()
    assert set(tomllib.loads(text)) == {
        "version",
        *Settings().options,
        *(field.name for field in fields(Settings)),
    } - {"options"}
    assert Settings.of(read_config(ROOT / "config.toml")) == Settings()
    assert len(re.findall(r"(?m)^#.*\n\w+ = ", text)) == len(tomllib.loads(text))


def test_a_config_in_format_1_opens_whole():
    sample = ROOT / "tests/frozen/config-1.toml"
    written = {
        k: tuple(v) if isinstance(v, list) else v for k, v in tomllib.loads(sample.read_text()).items()
    }
    assert read_config(sample) | {"version": 1} == written


def test_the_current_folder_overrides_the_users_own_and_set_overrides_both(home):
    home.mkdir()
    (home / "config.toml").write_text('face = "harder"\nboard_length = 9\nspeed = 1.5')
    Path("config.toml").write_text("board_length = 12\nspeed = 0.8")
    settings = load_settings(["speed=2", "handicap={Dad=3}", "reader=human"])
    assert (settings.options["face"], settings.options["board_length"], settings.speed) == ("harder", 12, 2)
    assert (settings.options["handicap"], settings.options["reader"]) == ({"Dad": 3}, "human")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'face = "harder"\r\nbidding = true\r\nboard_length = 20\r\n',
        "Face = Harder\nBIDDING = True\nboard-length = 20.0 # short\n",
        '[blurt]\nface = \u201charder\u201d\nbidding = "yes"\n\n\nboard_length = "20"',
    ],
)
def test_a_file_reads_as_people_write_it(text, encoding):
    assert settings_from(text, encoding) == Settings.of(
        {"face": "harder", "bidding": True, "board_length": 20}
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nbord_length = 30", "line 2: there is no setting called bord_length. Did you mean board_length?"),
        ('face = "hardr"', "must be 'starter' or 'easier' or 'harder'. Did you mean harder?"),
        ("board_length = 0", "a whole number from 1 to 500"),
        ("board_length = 2.5", "a whole number"),
        ("answer_seconds = nan", "a number from"),
        ("bidding = 3", "true or false"),
        ("handicap = 3", "such as { Dad = 3 }"),
        ("hint_levels = [4, 11]", "from 1 to 10"),
        ('face = "harder', "Each setting needs one line of its own"),
        ("version = 2", "Upgrade voice-ref"),
        ("#" * 200_000, "config.toml"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_cure(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        settings_from(text)


@pytest.mark.parametrize(
    "damage",
    ["", "x", '"', "=", "inf", "[[", "{a={}}", "2020-01-01", "9" * 5000, "[" * 5000],
    ids=lambda damage: damage[:10],
)
def test_no_damage_to_a_config_gives_a_traceback(damage):
    lines = (ROOT / "tests/frozen/config-1.toml").read_text().splitlines()
    text = "\n".join(line for line in lines if not line.startswith("#"))
    refused = 0
    for token in re.finditer(r"\w+|\S", text):
        try:
            settings_from(text[: token.start()] + damage + text[token.end() :])
        except UserError:
            refused += 1
    assert refused > 10
