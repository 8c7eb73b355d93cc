"""Near words are weighed by whether anybody would guess them."""

from dataclasses import replace
from unittest import mock

import pytest

from tests.support.sitting import encoder
from voice_ref._core.speech import Listen
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.rivals import (
    ends_in_half_an_answer,
    fitting_the_clue,
    may_go_on,
    rarity,
    rivals_of,
)


def full_rivals(listen):
    return {word for word, head_start in rivals_of(listen).items() if head_start}


def test_a_form_of_the_answer_is_a_full_rival_and_any_other_near_word_is_not():
    listen = Listen(answers=("baker",))
    assert {"bakery", "baking"} <= full_rivals(listen)
    assert "maker" in set(rivals_of(listen)) - full_rivals(listen)
    assert "bakers" not in rivals_of(listen)


def test_each_half_of_an_answer_is_a_full_rival_unless_the_card_accepts_it():
    assert {"apple", "pie"} <= full_rivals(Listen(answers=("apple pie",)))
    assert "pie" not in rivals_of(Listen(answers=("apple pie", "pie")))


def test_rhymes_are_full_rivals_once_a_rhyme_has_been_given():
    listen = Listen(answers=("rope",))
    assert "hope" not in full_rivals(listen)
    hinted = full_rivals(replace(listen, rhyme="soap"))
    assert "hope" in hinted
    assert "road" not in hinted


@pytest.mark.parametrize(
    ("answer", "clue", "fits", "does_not"),
    [
        ("cherry", "A small red fruit that grows in summer", "berry", "ferry"),
        ("mouse", "A small rodent that lives in your house", "house", "mouth"),
    ],
)
def test_a_near_word_may_fit_the_clue(answer, clue, fits, does_not):
    listen = Listen(answers=(answer,), clue=clue)
    full = full_rivals(replace(listen, fitting=fitting_the_clue((answer,), clue, encoder())))
    assert fits in full
    assert does_not not in full


def test_a_clue_is_compared_with_its_near_words_only_once():
    counting = mock.Mock(wraps=encoder())
    listener = Listener(mock.Mock(), encoder=counting)
    listen = Listen(answers=("cherry",), clue="A small red fruit")
    listener.listen(listen)
    assert counting.called
    counting.reset_mock()
    listener.listen(replace(listen, guesses=True))
    assert not counting.called


def test_an_answer_is_as_rare_as_its_commonest_spelling():
    assert rarity(("night",)) == rarity(("knight",)) < rarity(("kettle",)) <= rarity(("zorblatt",))


def test_a_full_rival_takes_away_the_answers_lead(whisper, speak, room):
    sound, listen = room((0.25, speak("rms", "hope")), after=0.2), Listen(answers=("rope",))
    plain, hinted = (
        whisper.verify(sound, each).scores.lead for each in (listen, replace(listen, rhyme="soap"))
    )
    assert hinted < plain - 2


@pytest.mark.parametrize(
    ("answer", "waits"), [("car", True), ("pump", True), ("banana", False), ("lemon", False)]
)
def test_a_word_may_go_on_only_where_a_longer_one_has_a_silence_there(answer, waits):
    assert may_go_on((answer,)) == waits


@pytest.mark.parametrize(
    ("text", "half"), [("is it apple", True), ("pie", False), ("apple tart", False), ("", False)]
)
def test_only_the_first_half_of_an_answer_is_waited_on(text, half):
    assert ends_in_half_an_answer(text, ("apple pie",)) == half
