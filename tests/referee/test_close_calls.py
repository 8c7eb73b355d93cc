"""A likely ruling is announced as a close call, which the table can reverse in one step."""

import pytest

from tests.support.sitting import Sitting
from voice_ref._core.clue import Clue
from voice_ref._core.messages import Learn, Save, Say
from voice_ref._core.speech import Listen, Match

LIKELY_ANN = {"Ann": 0.78, "Bo": 0.2}


@pytest.fixture
def sitting():
    """The clue for a roll of three is being read."""
    seated = Sitting(voiced=True, dice="table", board_colours=("white",), pace="normal")
    seated.hear("Ann", "three")
    seated.requests.clear()
    seated.news  # noqa: B018 (it marks all as read)
    return seated


def test_a_close_call_is_saved_then_called_and_the_move_waits_for_the_beat(sitting):
    answer = sitting.answer.capitalize()
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    kinds = [type(request) for request in sitting.requests]
    assert kinds.index(Save) < kinds.index(Say)
    assert sitting.news == f"{answer}! Ann, I think. If I'm wrong, say: no, me."
    assert answer not in sitting.until("to 3")
    assert sitting.spaces == [3, 0, 0]


@pytest.mark.parametrize(
    ("speakers", "said", "spaces"),
    [
        ("Bo", "no me", [0, 3, 0]),
        ("Bo", "me", [0, 3, 0]),
        ("Cy", "no that was me", [0, 0, 3]),
        ("Cy", "no it was bo", [0, 3, 0]),
        ("Cy", "no bo", [0, 3, 0]),
        # The voices that were confused in the race are confused again.
        ("Ann", "no me", [0, 3, 0]),
        ("Ann Cy Bo", "no me", [0, 3, 0]),
        ("", "no me", [0, 3, 0]),
        ("Cy", "no nobody said it", [0, 0, 0]),
    ],
)
def test_an_objection_reverses_it_with_no_question(sitting, speakers, said, spaces):
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.news  # noqa: B018
    sitting.hear(speakers, said)
    assert sitting.spaces == spaces
    news = sitting.news
    assert not any(words in news for words in ("?", "I think", "Back to"))


@pytest.mark.parametrize(
    ("speakers", "said"),
    [
        ("Ann", "me"),
        ("Ann", "yes"),
        ("Ann", "yes that was me"),
        ("Ann", "i said it first"),
        ("Cy", "no it was ann"),
        ("Cy", "well done ann"),
        ("Cy", "bo"),
        ("Bo", "oh no"),
        ("Cy", "it was ann"),
    ],
)
def test_cheers_and_groans_leave_it_standing(sitting, speakers, said):
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.news  # noqa: B018
    sitting.hear(speakers, said)
    assert "?" not in sitting.until("to 3")
    assert sitting.spaces == [3, 0, 0]


@pytest.mark.parametrize("said", ["i said it second", "i said it too late", "i said it too"])
def test_a_runner_up_who_concedes_takes_nothing(sitting, said):
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.hear("Bo", said)
    assert sitting.spaces == [3, 0, 0]


def test_an_objection_does_not_offer_to_remember_an_earlier_wrong_guess(sitting):
    sitting.hear("Bo", "sausages")
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.hear("Bo", "no me")
    assert "sausages" not in sitting.until("to 3")


def test_me_means_nothing_once_the_beat_is_long_over_or_after_a_sure_ruling(sitting):
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.until("to 3")
    sitting.wait(5)
    sitting.hear("Bo", "me")
    sitting.hear("Ann", "two")
    sitting.hear("Cy", "*", chances={"Cy": 0.99})
    sitting.hear("Bo", "me")
    assert sitting.spaces == [3, 0, 2]


def test_the_objectors_voice_is_learnt_from_the_word(sitting):
    sitting.hear("Ann Bo", "*", chances=LIKELY_ANN)
    sitting.hear("Bo", "no me")
    sitting.wait(21)
    assert [(r.player, r.presumed) for r in sitting.requests if isinstance(r, Learn)] == [("Bo", False)]


def test_a_faint_claim_stops_nothing_and_can_be_owned_when_time_is_up(sitting):
    answer = sitting.answer
    sitting.hear("Bo", "mumble", match=Match.UNSURE, chances={"Bo": 0.25})
    assert "?" not in sitting.until(f"It was {answer}. Nobody had it, I think.")
    sitting.hear("Bo", "no me")
    assert sitting.spaces == [0, 3, 0]


@pytest.mark.parametrize(
    ("order", "chances", "then"),
    [
        ("referee just decide", {"Ann": 0.5, "Bo": 0.49}, "Ann, I think"),
        ("referee stop asking just decide", {"Ann": 0.5, "Bo": 0.49}, "Ann, I think"),
        ("referee ask us more", LIKELY_ANN, "Who was that: Ann or Bo?"),
    ],
)
def test_the_table_says_how_readily_to_ask_and_keeps_its_clue(sitting, order, chances, then):
    answer = sitting.answer
    sitting.hear("Cy", order)
    sitting.until("I'll")
    assert sitting.answer == answer
    sitting.hear("Ann Bo", "*", chances=chances)
    sitting.until(then)


def test_hearing_is_told_the_clue_and_a_rhyme_once_it_has_been_given():
    cards = [(Clue(word, f"A clue for number {n}"),) * 3 for n, word in enumerate(("cat", "hat"))]
    sitting = Sitting(voiced=True, dice="table", decks={"easier": cards})
    sitting.hear("Ann", "three")
    other = ({"cat", "hat"} - {sitting.answer}).pop()
    told = []
    for _ in range(2):
        sitting.hear("Ann", "referee give us a hint")
        told.append([request for request in sitting.requests if isinstance(request, Listen)][-1])
    assert [(listen.clue, listen.rhyme) for listen in told] == [
        (sitting.clues[0], ""),
        (sitting.clues[0], other),
    ]
