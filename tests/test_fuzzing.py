"""Damage to what the parsers read. Decks, config and saved games are fuzzed beside their own tests."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from tests.games.test_properties import ORDERS, REPLIES, do_anything, examples, plans
from tests.support.sitting import Sitting
from voice_ref._app.cases import read_cases
from voice_ref._app.lists import preview_list, save_list
from voice_ref._app.planning import parse_teams
from voice_ref._core.errors import UserError
from voice_ref._core.intent import Moment
from voice_ref._core.messages import Typed
from voice_ref._core.speech import Utterance
from voice_ref._decks.building import read_building_cards
from voice_ref._files.sound import load_sound
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.speakers.profiles import load_voices, remembered_names
from voice_ref._ui.web.requests import parse

FROZEN = Path(__file__).parent / "frozen"
ODD_TEXT = [*"{}[]\"\\:,+&/'%\t\n\0 ²½İß٣😀\u202e\u0301", "{0}", "-1", "9" * 5000, "x" * 400, "\x1b[2J"]
ODD_VALUES = [
    None,
    True,
    -1,
    2.5,
    10**30,
    float("nan"),
    "",
    "\0",
    "\ud800",
    "x" * 5000,
    [],
    [[]],
    {},
    {"": {}},
]
# Hypothesis makes each of its choices, and so can shrink them.
CHANCES = st.randoms(use_true_random=False)


def with_odd_text(text, chance):
    pieces = re.split(r"(\W)", text)
    for _ in range(chance.randint(1, 3)):
        pieces[chance.randrange(len(pieces))] = chance.choice(chance.choice([pieces, ODD_TEXT, [""]]))
    return "".join(pieces)


def with_an_odd_value(value, chance):
    if not isinstance(value, dict) or chance.randrange(10) == 0:
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value))
    if chance.randrange(10) == 0:
        return {chance.choice(["", "?", "\ud800"]) if k == key else k: v for k, v in value.items()}
    return value | {key: with_an_odd_value(value[key], chance)}


def damaged_json(text, chance):
    if chance.randrange(10) < 3:
        return with_odd_text(text, chance)
    return json.dumps(with_an_odd_value(json.loads(text), chance))


def assert_reads_or_refuses(read, tries):
    """Anything but a UserError fails the test, and so does damage that is all fatal or all harmless."""
    outcomes = set()

    @examples(tries)
    @given(CHANCES)
    def attempt(chance):
        try:
            read(chance)
        except UserError:
            outcomes.add("refused")
        else:
            outcomes.add("read")

    attempt()
    assert outcomes == {"read", "refused"}


def test_cases_for_the_rule_command(tmp_path):
    case = json.loads((FROZEN / "recorded-cases-1.jsonl").read_text())
    case["players"]["Ann"]["channel"] = 0
    for name in re.findall(r"[\w-]+\.wav", json.dumps(case)):
        soundfile.write(tmp_path / name, np.zeros(160), 16000)

    def read(chance):
        (tmp_path / "cases.jsonl").write_text(damaged_json(json.dumps(case), chance), encoding="utf-8")
        read_cases(tmp_path / "cases.jsonl")

    assert_reads_or_refuses(read, 400)


def test_recordings_with_a_damaged_header(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(160), 16000)
    sound = (tmp_path / "a.wav").read_bytes()
    case = {"id": 1, "audio": "a.wav", "answer": "kettle", "players": {"Ann": {"voice": "a.wav"}}}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))

    def read(chance):
        at = chance.randrange(44)
        byte = bytes([chance.choice([0, 1, 127, 255, chance.randrange(256)])])
        (tmp_path / "a.wav").write_bytes(sound[:at] + byte + sound[at + 1 :])
        assert np.isfinite(load_sound(read_cases(tmp_path / "cases.jsonl")[0].audio)).all()

    assert_reads_or_refuses(read, 200)


def test_remembered_voices(home):
    home.mkdir()
    voices = (FROZEN / "voices-1.json").read_text()

    def read(chance):
        (home / "voices.json").write_text(damaged_json(voices, chance), encoding="utf-8")
        " ".join(load_voices(Speakers(), remembered_names())).encode()

    assert_reads_or_refuses(read, 200)


def test_building_cards(tmp_path):
    cards = (FROZEN / "building-cards-1.tsv").read_text()

    def read(chance):
        (tmp_path / "cards.tsv").write_text(with_odd_text(cards, chance), encoding="utf-8")
        assert all(clue.answer for card in read_building_cards(tmp_path / "cards.tsv") for clue in card)

    assert_reads_or_refuses(read, 150)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("class", 'Student,Role,Team\n"Ash, Ann",student,Foxes\n"Bell, Bo",teacher,Owls\n'),
        ("class", "1,Ann,Foxes\n2,Bo,Foxes\n"),
        ("class", "# voice-ref class 1\nname\tsection\nAnn\t3B\n"),
        ("words", "# voice-ref words 1\nword\tsection\nowl\tWeek 1\n"),
        ("words", "Week 1,Week 2\nowl,bee\n"),
        ("deck", "## Week 1\n1. owl - It hoots at night\n"),
    ],
)
def test_lists_that_are_previewed_and_saved(tmp_path, kind, text):
    def read(chance):
        (tmp_path / "list.txt").write_text(with_odd_text(text, chance), encoding="utf-8")
        preview = preview_list(tmp_path / "list.txt", kind)
        assert not preview_list(save_list(preview), preview.kind).refusal

    assert_reads_or_refuses(read, 100)


def test_the_list_of_players():
    assert_reads_or_refuses(lambda chance: parse_teams(with_odd_text("Ann, Bo+Cy;Di", chance)), 200)


def test_messages_from_a_page():
    messages = ['{"do": "hello", "role": "phone", "secret": "s"}', '{"do": "type", "text": "a", "prompt": 1}']
    parsed = []

    @examples(200)
    @given(st.sampled_from(messages), CHANCES)
    def attempt(message, chance):
        parsed.append(parse(damaged_json(message, chance)))

    attempt()
    assert None in parsed
    assert any(parsed)


def test_introductions():
    lines = ["my name is Ann", "no, it's Bo", "I'm Cy and I like toast", "call me Di"]
    understand = Sitting("").ctx.understand
    found = set()

    @examples(400)
    @given(st.sampled_from(lines), st.sampled_from(["joining", "welcomed"]), CHANCES)
    def attempt(line, moment, chance):
        name = understand(Utterance(with_odd_text(line, chance), 0, 0, ()), Moment(moment)).name
        assert name is None or name.isprintable()
        found.add(name)

    attempt()
    assert {None, "Ann"} < found


@pytest.mark.parametrize("game", ["blurt", "junior", "block-party"])
def test_typed_nonsense_at_any_moment_leaves_a_game_that_can_be_finished(game):
    lines = [f"Ann: {reply}" for reply in REPLIES] + [f"referee, {order}" for order in ORDERS]

    @examples(12)
    @given(plans(game))
    def ends(plan):
        sitting = plan.seat()
        for chance in plan.chances():
            line = chance.choice(lines).format(name="Ann", other="Bo", new="Cy")
            sitting.give(Typed(with_odd_text(line, chance)))
            if sitting.ctx.current.log.winners is not None:
                break
            if sitting.referee.finished:
                # Nonsense may ask to stop, and then say yes.
                sitting.restart()
            do_anything(sitting, chance, orders=0)
            if sitting.ctx.current.log.winners is not None:
                break
        assert sitting.ctx.current.log.winners is not None

    ends()
