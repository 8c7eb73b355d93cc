"""The host's pace, remarks, hints, levels and themes."""

import re
from typing import get_args

import pytest

from tests.support.sitting import Sitting, box, deck_of
from voice_ref._core.messages import Chime, Prerender, Tick
from voice_ref._core.options import Theme
from voice_ref._decks.box import load_themes
from voice_ref._language.hints import hints_for


def sit(players="Ann,Bo,Cy", **options):
    return Sitting(players, **{"dice": "table", "board_colours": ("white",), "pace": "normal"} | options)


def test_a_move_is_explained_once_and_then_takes_four_words():
    sitting = sit(decks=deck_of("kettle", "ladder"))
    sitting.win("Ann", 2)
    assert "Green goes to 2." in sitting.news
    sitting.win("Ann", 3)
    assert re.fullmatch(r"\w+! Ann(, to| reaches|'s on) 5\.", sitting.lines[-2])


def test_with_a_screen_neither_the_roll_nor_the_space_is_said():
    sitting = sit("Ann", dice="referee", plan={"screen": True}, decks=deck_of("kettle", "ladder", "pillow"))
    sitting.type("Ann: *")
    assert sitting.news
    answer = sitting.answer
    sitting.type("Ann: *")
    assert sitting.news == f"{answer.capitalize()}! Ann. {sitting.clues[-1]}"


def test_the_next_clue_waits_while_the_table_talks_and_then_starts_at_once():
    sitting = sit(voiced=True, dice="referee")
    sitting.hear("Ann", "*")
    laughing = sitting.ctx.clock.now
    for seconds in (1, 2, 3, 4):
        sitting.give(Tick(laughing + seconds, laughing))
    assert len(sitting.clues) == 1
    sitting.wait(0.1)
    assert len(sitting.clues) == 2


def test_the_ruling_is_rendered_ahead_and_the_last_seconds_tick():
    sitting = sit(voiced=True, dice="referee", decks=deck_of())
    assert Prerender(f"{sitting.answer.capitalize()}!") in sitting.requests
    sitting.until("Nobody moves")
    assert sitting.requests.count(Chime.TICK) == 3


def played(pace):
    sitting = sit(pace=pace)
    for name, roll in [("Ann", 6), ("Ann", 5), *[("Bo", 3)] * 3, *[("Bo", 4)] * 8]:
        sitting.win(name, roll)
    return sitting.news


def test_the_race_is_remarked_on_without_repeating():
    said = played("chatty")
    for remark in ("What a comeback! Bo leads.", "The finish is 40.", "Bo could win now!", "Three in a row!"):
        assert said.count(remark) == 1, remark


def test_a_brief_referee_mentions_only_the_finish():
    said = played("brief")
    assert "could win" in said
    assert "comeback" not in said


def test_the_end_gives_the_places_and_a_true_word_for_each():
    said = played("normal")
    assert "Bo wins! Second, Ann. Third, Cy." in said
    assert "Bo got the most, with 11 words. Cy stayed in it to the end." in said


def test_hints_come_mildest_first_and_never_hold_the_answer():
    assert [hint.text for hint in hints_for("house", ["lighthouse", "horse", "mouse"])] == [
        "It starts with H, and has 5 letters.",
        "It rhymes with mouse.",
        "It ends with E.",
    ]
    assert [hint.text for hint in hints_for("sea", ["see"])] == ["It starts with S, and has 3 letters."]
    assert list(hints_for("1787", [])) == []


def test_each_request_gives_the_next_hint():
    sitting = sit(decks=deck_of("kettle"))
    sitting.type("2", *["referee, give us a hint"] * 3)
    assert re.search("starts with K.*ends with E.*Any more", sitting.news)


@pytest.mark.parametrize("voiced", [False, True])
def test_turning_hints_on_keeps_the_clue_and_gives_a_letter(voiced):
    sitting = sit(dice="referee", voiced=voiced)
    answer = sitting.answer
    sitting.hear("Ann", "referee, hints") if voiced else sitting.type("referee, hints")
    sitting.until(f"It starts with {answer[0].upper()}")
    assert sitting.answer == answer


def test_a_solo_clue_is_a_starter_one_that_nobody_else_can_win():
    sitting = sit("Ann,Bo", levels={"ann": "solo"})
    sitting.type("1", "Ann: *", "2", "Bo: *", "3", "Bo: *", "4", "Bo: *")
    starter = {clue.text for card in box()["starter"] for clue in card}
    assert sitting.spaces[0] == 1
    assert "Just for Ann." in sitting.news
    assert [text in starter for text in sitting.clues[:3]] == [True, False, True]


def test_a_head_start_makes_the_others_wait():
    sitting = sit(levels={"Cy": "head start"})
    sitting.type("2", "Ann: *", "Cy: *")
    assert sitting.spaces == [0, 0, 2]


@pytest.mark.parametrize(("reply", "levels"), [("yes", {"Bo": "auto"}), ("no", {})])
def test_help_is_offered_once(reply, levels):
    sitting = sit("Ann,Bo", voiced=True, board_length=40)
    for _ in range(14):
        sitting.until("roll" if len(sitting.clues) != 9 else "solo clues for Bo?")
        if len(sitting.clues) == 9:
            sitting.hear("Ann", reply)
        sitting.hear("Ann", "one")
        sitting.hear("Ann Bo"[4:] if "Just for" in sitting.lines[-2] else "Ann", "*")
    assert sum("solo clues" in line for line in sitting.lines) == 1
    assert sitting.ctx.current.options["levels"] == levels


@pytest.mark.parametrize(
    ("words", "levels"),
    [
        ("help Cy along", {"Bo": "solo", "Cy": "auto"}),
        ("easier clues for Bo", {"Bo": "easier"}),
        ("no help for Bo", {}),
    ],
)
def test_a_level_is_set_by_asking(words, levels):
    sitting = sit(levels={"Bo": "solo"})
    sitting.type(f"referee, {words}")
    assert sitting.ctx.current.options["levels"] == levels


def test_every_theme_has_clues_on_every_face_and_names_only_real_answers():
    answers = {
        clue.answer for face in ("starter", "easier", "harder") for card in box()[face] for clue in card
    }
    assert set(load_themes()) == set(get_args(Theme)) - {"any"}
    for theme, words in load_themes().items():
        assert words <= answers
        assert all(len(box()[f"{face} {theme}"]) >= 15 for face in ("starter", "easier", "harder"))


def test_a_theme_is_played_until_it_runs_out():
    sitting = sit("Ann", board_length=500, face="starter")
    sitting.type("referee, can we have animal questions")
    answers = []
    for _ in range(len(box()["starter animals"]) + 1):
        sitting.type("1")
        answers.append(sitting.answer in load_themes()["animals"])
        sitting.type("Ann: *")
    assert answers == [*[True] * (len(answers) - 1), False]


def test_a_players_name_is_not_dealt_as_an_answer():
    sitting = sit("Mum,Bo", decks=deck_of("mum", "kettle"))
    sitting.type("1")
    assert sitting.answer == "kettle"


@pytest.mark.parametrize(
    ("words", "option", "value"),
    [("no more harder clues", "face", "easier"), ("no more animal questions", "theme", "any")],
)
def test_no_more_turns_an_option_off(words, option, value):
    sitting = sit(face="harder", theme="animals")
    assert sitting.ctx.situation.change_in(words).values == {option: value}


def test_a_bidder_gets_no_hint_and_no_other_clue():
    sitting = sit(bidding=True)
    sitting.type("6", "Bo: 1")
    answer = sitting.answer
    sitting.type("referee, give us a hint", "referee, starter clues")
    assert "starts with" not in sitting.news
    assert (sitting.answer, sitting.referee.view().game.status) == (answer, "Only Bo may answer.")


def test_a_remembered_answer_can_be_forgotten():
    sitting = sit(decks=deck_of("sofa"), board_length=2)
    sitting.type("2", "Ann: davenport", "Ann: I give up")
    sitting.wait()
    sitting.type("referee, Ann was right", "referee, remember that", "referee, forget that", "yes", "2")
    assert "davenport counts for sofa" in sitting.news
    assert sitting.ctx.dialogue.prompt.answers == ("sofa",)
