import pytest

from voice_ref._core.clue import Clue
from voice_ref._referee.dealer import Dealer, OutOfCluesError

DECKS = {"deck": [tuple(Clue(f"{card}{word}", f"{card}{word}") for word in range(3)) for card in "abcd"]}


def deal(dealer, count):
    dealt = []
    for _ in range(count):
        dealt.append(dealer.deal("deck", 0, 1, dealt)[0].text)
    return dealt


def test_every_clue_is_dealt_once_and_then_the_deck_runs_out():
    assert len(set(deal(Dealer(DECKS), 12))) == 12
    with pytest.raises(OutOfCluesError):
        deal(Dealer(DECKS), 13)


def test_clues_from_earlier_evenings_come_last_and_the_oldest_first():
    assert deal(Dealer(DECKS, ["c0", "a0", "b0", "c0"]), 4) == ["d0", "a0", "b0", "c0"]


def test_a_word_that_the_ears_cannot_know_is_not_dealt():
    assert all(text[0] != "a" for text in deal(Dealer(DECKS, playable=lambda clue: clue.answer[0] != "a"), 9))
