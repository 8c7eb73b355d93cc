"""Overlapping voices through Whisper base."""

from itertools import permutations

import numpy as np
import pytest

from tests.support.acoustics import at_a_pair, in_a_room, mixed, spoken
from voice_ref._core.speech import RATE, Listen, Match
from voice_ref._hearing.attribution import attribute
from voice_ref._hearing.recognition import Recognition, Scores, Word
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.streams import Sound
from voice_ref._referee.race import Outcome, Race

VOICES = {"Ann": "slt", "Bo": "rms", "Cy": "awb"}
LISTEN = Listen(answers=("banana",))


@pytest.fixture(scope="module")
def engine(whisper):
    return whisper


def heard(words, microphones, seconds=1.6):
    """`words` holds (name, text, starting second). Two microphones are a laptop's; three, one a seat."""
    total = 0
    for name, text, at in words:
        seat, dry = list(VOICES).index(name), mixed((spoken(text, VOICES[name]), at), seconds=seconds)
        gains = [1] if microphones == 1 else np.where(np.arange(microphones) == seat, 1, 0.35)
        each = [in_a_room(gain * dry, 3 * seat + n) for n, gain in enumerate(gains)]
        total += at_a_pair(dry, seat) if microphones == 2 else np.column_stack(each)
    return total


def utterances(engine, samples, listen=LISTEN, together=None):
    speakers = Speakers()
    for name in VOICES:
        sentence = name, "I would like to play a game with my whole family tonight", 0.2
        speakers.enrol(name, heard([sentence], samples.shape[1], seconds=4))

    def read(part):
        return engine.read(part.mono, listen)

    sound = Sound(samples, 0, -62)
    return attribute(
        sound, together or read(sound), read, lambda part: speakers.separate(part.samples), listen
    )


def weighed(engine, microphones, *words, answer="banana"):
    race = Race({name: name for name in VOICES}, 0.05)
    for utterance in utterances(engine, heard(words, microphones), Listen(answers=(answer,))):
        race.hear(utterance)
    return race.ruling(np.inf)


def ruling(engine, microphones, *words, answer="banana"):
    result = weighed(engine, microphones, *words, answer=answer)
    return result and (result.outcome, set(result.players))


@pytest.mark.parametrize(("microphones", "gap"), [(1, 0.3), (2, 0.2), (3, 0.12)])
def test_the_earlier_of_two_who_say_it_wins_or_is_asked_about(engine, microphones, gap):
    outcomes = []
    for word, (first, second) in zip(("banana", "tomato") * 3, permutations(VOICES, 2), strict=True):
        outcome, players = ruling(
            engine, microphones, (first, word, 0.25), (second, word, 0.25 + gap), answer=word
        )
        assert first in players
        outcomes.append(outcome)
    assert outcomes.count(Outcome.WON) > len(outcomes) / 2


@pytest.mark.parametrize("microphones", [1, 3])
@pytest.mark.parametrize("right_at", [0.25, 0.85])
def test_a_wrong_guess_that_overlaps_neither_steals_nor_hides_it(engine, microphones, right_at):
    words = ("Ann", "banana", right_at), ("Bo", "cucumber", 0.55 if right_at < 0.5 else 0.45)
    outcome, players = ruling(engine, microphones, *words)
    assert (outcome, players) == (Outcome.WON, {"Ann"})


@pytest.mark.parametrize("microphones", [1, 3])
def test_two_wrong_guesses_win_nothing(engine, microphones):
    assert ruling(engine, microphones, ("Ann", "tractor", 0.25), ("Bo", "cucumber", 0.5)) is None


@pytest.mark.parametrize("microphones", [1, 2, 3])
def test_most_pile_ups_of_three_are_called_rightly_and_none_surely_and_wrongly(engine, microphones):
    settled = 0
    for first, second, third in permutations(VOICES):
        words = (first, "banana", 0.45), (second, "banana", 0.75), (third, "cucumber", 0.25)
        result = weighed(engine, microphones, *words)
        assert first in result.players or (microphones == 1 and result.close and first in result.rivals)
        settled += (result.outcome, result.players) == (Outcome.WON, (first,))
    assert settled >= (4 if microphones > 1 else 3)


def test_a_later_voice_keeps_its_claim_in_case_the_first_may_not_answer(engine):
    found = utterances(engine, heard([("Ann", "banana", 0.25), ("Bo", "banana", 0.65)], 1))
    assert [(u.speakers, u.match) for u in found] == [(("Ann",), Match.RIGHT), (("Bo",), Match.RIGHT)]


def test_two_who_say_me_at_once_are_two_replies(engine):
    listen = Listen(phrases=(*VOICES, "me"), names=tuple(VOICES))
    found = utterances(engine, heard([("Ann", "me", 0.25), ("Bo", "me", 0.3)], 1, 0.9), listen)
    assert sorted((u.speakers[0], u.text) for u in found) == [("Ann", "me"), ("Bo", "me")]


@pytest.mark.parametrize(("word", "right"), [("banana", True), ("cucumber", False)])
def test_a_doubtful_word_in_a_din_is_read_again_by_itself(engine, word, right):
    chatter = np.resize(spoken("we could all go down to the beach tomorrow", "kal16", 0.006), 2 * RATE)
    samples = heard([("Bo", word, 0.6)], 1, 2) + in_a_room(chatter, 7)[:, None]
    whole = Word("bandanna", 0, len(samples))
    found = utterances(
        engine, samples, together=Recognition((whole,), True, Scores(-3, -0.5, -4, -1, -3, lead=0), whole)
    )
    claims = [(u.speakers, round(u.start, 1)) for u in found if u.match is Match.RIGHT]
    assert claims == ([(("Bo",), 0.6)] if right else [])


def test_two_seats_at_the_same_moment_tie(engine):
    assert ruling(engine, 3, ("Ann", "banana", 0.25), ("Cy", "banana", 0.26)) == (Outcome.TIE, {"Ann", "Cy"})
