"""Block Party for a family without the box, in their own words."""

import pytest

from tests.games.test_block_party_rules import sit
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.block_party.replies import count_in


@pytest.fixture
def sitting():
    """Ann guesses, and the others are to pick."""
    return sit(challenge="Teeny-Weeny", voiced=True)


def to_the_guess(sitting):
    sitting.hear("Bo", "Got one.")
    sitting.hear("Cy", "I've picked.")
    sitting.until("?")


@pytest.mark.parametrize("wake", ["", "Referee, "])
@pytest.mark.parametrize("words", ["we don't have any cards", "what do I build?"])
def test_cards_are_shown_on_the_laptop_to_one_builder_at_a_time(sitting, wake, words):
    sitting.hear("Bo", wake + words)
    assert "printed, or on phones" in sitting.news
    sitting.hear("Ann", "yes")
    for name in ("Bo", "Cy"):
        assert f"Only {name}" in sitting.news
        assert sitting.referee.view().card == ""
        sitting.wait(3)
        sitting.hear("Ann", "ready")
        assert sitting.referee.view().card.startswith(f"{name}, pick one: ")
        sitting.hear(name, "ready")
    assert sitting.referee.view().card == ""
    assert sitting.referee.view().seconds_left


@pytest.mark.parametrize("words", ["Can we use Lego?", "Referee, how many blocks do we need?"])
def test_any_blocks_will_do(sitting, words):
    sitting.hear("Bo", words)
    assert "about twenty" in sitting.news


@pytest.mark.parametrize("challenge", ["Tall Order", "Low Ink"])
def test_a_challenge_from_the_box_is_followed(sitting, challenge):
    sitting.hear("Bo", f"We drew {challenge}.")
    assert sitting.position.round.challenge == challenge


@pytest.mark.parametrize("wake", ["", "Referee, "])
def test_the_time_is_told_before_and_during_the_build(sitting, wake):
    sitting.hear("Bo", f"{wake}how long have we got?")
    assert "You'll have" in sitting.news
    sitting.hear("Bo", "We're all ready.")
    sitting.hear("Bo", f"{wake}how long have we got?")
    assert "seconds left" in sitting.news


def test_a_question_about_the_build_is_no_guess(sitting):
    to_the_guess(sitting)
    sitting.hear("Ann", "Can I turn it round?")
    assert sitting.news == ""


def test_a_steal_called_on_the_heels_of_the_builders_no_counts(sitting):
    to_the_guess(sitting)
    sitting.hear("Ann", "a boat")
    called = sitting.ctx.clock.now + 0.4
    sitting.hear("Bo", "no")
    sitting.give(Utterance("steal", called, called + 0.5, ("Cy",), Match.RIGHT))
    sitting.until("Cy steals!")


def test_undo_does_not_reopen_a_steal_once_the_object_is_told(sitting):
    to_the_guess(sitting)
    for _ in range(2):
        sitting.hear("Ann", "a boat")
        sitting.hear("Bo", "no")
        sitting.until("tell us what it was")
        sitting.hear("Ann", "Referee, undo.")
        assert not sitting.position.round.missed
    assert sum("steal" in line for line in sitting.lines) == 1


@pytest.mark.parametrize(
    ("words", "things", "count"),
    [
        ("Red, yellow and brown", "colours", 3),
        ("two reds and three blues", "colours", 2),
        ("three red and four blue", "blocks", 7),
        ("red ones", "blocks", None),
    ],
)
def test_colours_may_be_listed(words, things, count):
    assert count_in(words, things) == count
