"""One test for each rule of Blurt! Junior."""

import pytest

from tests.support.sitting import Sitting, box
from voice_ref._core.clue import Clue
from voice_ref._core.messages import Say, Typed
from voice_ref._language.letters import aloud, spelled


def sit(players="Ann,Bo,Cy", answer="elephant", **options):
    cards = [(Clue(answer, f"Clue number {n}"),) for n in range(9)]
    return Sitting(players, game="junior", decks={"easier": cards}, **options)


def spelling_aloud():
    sitting = sit("Ann", voiced=True, checked_by="referee")
    sitting.hear("Ann", "ready")
    return sitting


def spell(sitting, letters):
    sitting.hear("Ann", " ".join(letters))
    sitting.wait()


def test_any_of_the_six_pawns_may_play():
    assert len(sit("A,B,C,D,E,F").position.spaces) == 6


def test_the_word_is_always_the_first_of_the_easier_face():
    sitting = Sitting("Ann", game="junior", face="harder")
    for _ in range(9):
        assert sitting.answer in [card[0].answer for card in box()["easier"]]
        sitting.type("*")


@pytest.mark.parametrize("hint", [True, False])
def test_the_first_letter_may_be_given(hint):
    assert ("It starts with E." in sit(first_letter_hint=hint).news) == hint


def test_spelled_right_moves_4_misspelled_3_and_anything_else_0():
    sitting = sit()
    sitting.type("elephant", "elefant", "giraffe")
    assert sitting.spaces == [4, 3, 0]
    assert "You wrote elefant, and it's elePHant. It has PH where you put F." in sitting.news


def test_nothing_is_judged_or_shown_until_all_are_in():
    sitting = sit()
    sitting.type("Cy: elephant", "Ann: elefant")
    assert sitting.referee.view().secret_from == "Bo"
    assert "ele" not in sitting.news + repr(sitting.referee.view())
    sitting.type("")
    assert sitting.spaces == [3, 0, 4]


def test_pawns_share_spaces_with_no_showdown():
    sitting = sit("Ann,Bo")
    sitting.type(*["elephant"] * 4)
    assert sitting.spaces == [8, 8]


@pytest.mark.parametrize(
    ("answer", "attempt", "moves"),
    [("flower", "  FLOWER ", 4), ("colour", "color", 4), ("flower", "flour", 3), ("house", "horse", 0)],
)
def test_case_and_dialect_never_matter_and_a_homophone_is_a_misspelling(answer, attempt, moves):
    sitting = sit("Ann", answer)
    sitting.type(attempt)
    assert sitting.spaces == [moves]


def test_first_round_the_board_wins_and_each_child_hears_their_words_to_practise():
    sitting = sit("Ann,Bo", board_length=4)
    sitting.type("elefant", "elephant")
    assert sitting.ctx.current.log.winners == ("Bo",)
    assert (
        "Ann, you knew 1 word. Your words to practise: elephant. Bo, you spelled 1 word perfectly."
        in sitting.news
    )


def test_in_the_newer_edition_the_fewest_mistakes_wins_a_joint_finish():
    sitting = sit("Ann,Bo", board_length=3)
    sitting.type("elefant", "elephant")
    assert sitting.ctx.current.log.winners == ("Bo",)


@pytest.mark.parametrize(("edition", "attempt"), [("older", "elefant"), ("newer", "elephant")])
def test_the_older_edition_and_a_tie_on_mistakes_play_a_spoken_clue(edition, attempt):
    sitting = sit(board_length=3, edition=edition)
    sitting.type(attempt, "elephant", "giraffe", "Cy: elephant")
    assert sitting.ctx.current.log.winners is None
    sitting.type("Ann: elephant")
    assert sitting.ctx.current.log.winners == ("Ann",)


def test_the_adult_can_raise_or_strike_a_mark():
    sitting = sit("Ann,Bo")
    sitting.type("jumbo", "elephant", "referee, Ann was right")
    assert sitting.spaces == [3, 4]
    sitting.type("referee, Bo was wrong")
    assert sitting.spaces == [3, 0]
    sitting.type("referee, Bo misspelled it", "referee, that was a tie")
    assert sitting.spaces == [3, 3]


def test_one_childs_word_does_not_end_the_others_writing_or_give_them_no_answer():
    sitting = sit("Ann,Bo", voiced=True, checked_by="referee")
    for name, words in (("Ann", "are you ready"), ("Bo", "i'm done")):
        sitting.hear(name, words)
    assert "spell yours" not in sitting.news
    for name, words in (("Ann", "ready"), ("Bo", "i didn't finish"), ("Ann", "no")):
        sitting.hear(name, words)
    assert "Sorry, Ann" in sitting.news


def test_phones_write_at_once_and_a_late_tap_is_refused():
    sitting = sit("Ann,Bo")
    sitting.seat("Ann", "Bo")
    prompt = sitting.referee.view().prompt
    sitting.give(Typed("elephant", "Bo", prompt))
    sitting.give(Typed("elefant", "Ann", prompt))
    sitting.give(Typed("elefant", "Ann", prompt))
    assert (sitting.spaces, sitting.referee.view().writers) == ([3, 4], ("Ann", "Bo"))


def test_letters_spelled_aloud_are_read_back_before_they_count():
    sitting = spelling_aloud()
    spell(sitting, "elefant")
    read_back = [request for request in sitting.requests if isinstance(request, Say)][-1]
    assert aloud("elefant") in read_back.spoken
    assert sitting.spaces == [0]
    sitting.hear("Ann", "yes")
    assert sitting.spaces == [3]


def test_a_child_is_never_charged_for_a_mishearing():
    sitting = spelling_aloud()
    for _ in range(3):
        spell(sitting, "eledhant")
        sitting.hear("Ann", "no")
        sitting.wait(1)
    assert "please look at Ann's paper" in sitting.news
    sitting.hear("", "it's right")
    assert sitting.spaces == [4]


@pytest.mark.parametrize(
    ("said", "letters"),
    [
        ("k e double t l e", "kettle"),
        ("see a tea", "cat"),
        ("d for ball a t", "bat"),
        ("p as in dog o g", "dog"),
        ("um o double u l", "owl"),
        ("zed o o", "zoo"),
    ],
)
def test_letters_are_understood_as_people_say_them(said, letters):
    assert spelled(said) == letters
