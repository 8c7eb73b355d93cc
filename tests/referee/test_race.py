import random

from voice_ref._core.speech import Match, Utterance
from voice_ref._referee.race import Outcome, Race

SIDES = {"Ann": "red", "Bo": "blue", "Cy": "blue", "Di": "green"}


def said(speakers, start, match=Match.RIGHT, length=0.4):
    return Utterance("kettle", start, start + length, tuple(speakers.split()), match)


def ruled(*utterances, heard_until=99):
    race = Race(SIDES, 0.05)
    for utterance in utterances:
        race.hear(utterance)
    ruling = race.ruling(heard_until)
    return ruling and (ruling.outcome, ruling.players)


def test_the_word_that_began_first_wins_though_it_ends_last():
    assert ruled(said("Bo", 1.2), said("Ann", 1.0, length=1)) == (Outcome.WON, ("Ann",))


def test_no_ruling_while_an_earlier_or_tying_word_could_still_arrive():
    assert ruled(said("Ann", 1), heard_until=1.04) is None


def test_starts_within_the_window_tie():
    assert ruled(said("Ann", 1), said("Bo", 1.04), said("Di", 1.07)) == (Outcome.TIE, ("Ann", "Bo"))


def test_team_mates_neither_tie_nor_cause_doubt():
    assert ruled(said("Bo", 1), said("Cy", 1.01)) == (Outcome.WON, ("Bo",))
    assert ruled(said("Cy Bo", 1)) == (Outcome.WON, ("Cy",))


def test_wrong_guesses_and_strangers_claim_nothing():
    assert ruled(said("Ann", 1, Match.WRONG), said("", 1.1)) is None


def test_a_doubtful_speaker_is_asked_about():
    assert ruled(said("Ann Di", 1)) == (Outcome.ASK, ("Ann", "Di"))
    assert ruled(said("Ann ?", 1)) == (Outcome.ASK, ("Ann",))


def test_a_doubtful_word_is_asked_about_without_giving_the_answer_away():
    race = Race(SIDES, 0.05)
    race.hear(said("Ann", 1, Match.UNSURE))
    assert race.ruling(1.5) is None
    assert race.ruling(3).outcome is Outcome.ASK
    assert not race.ruling(3).word_is_out


def test_saying_it_again_at_once_settles_a_doubtful_word():
    assert ruled(said("Ann", 1, Match.UNSURE), said("Ann", 1.8)) == (Outcome.WON, ("Ann",))


def test_a_sure_word_never_beats_an_earlier_doubtful_one():
    assert ruled(said("Ann", 1, Match.UNSURE), said("Bo", 1.3)) == (Outcome.ASK, ("Ann", "Bo"))


def test_shuffled_decode_delays_give_the_same_rulings():
    rng, outcomes = random.Random(0), set()
    for _ in range(500):
        voices = [*SIDES, "Ann Bo", "Bo Cy", "Di ?", ""]
        spoken = [
            said(rng.choice(voices), rng.uniform(0, 1.5) ** 2, rng.choice(list(Match)), rng.uniform(0.2, 1))
            for _ in range(rng.randint(1, 6))
        ]
        rulings = set()
        for _ in range(8):
            race, waiting, ruling = Race(SIDES, 0.1), rng.sample(spoken, len(spoken)), None
            while waiting and not ruling:
                race.hear(waiting.pop())
                ruling = race.ruling(min((utterance.start for utterance in waiting), default=99))
            rulings.add(ruling and (ruling.outcome, ruling.players, ruling.evidence))
        assert len(rulings) == 1
        outcomes.add(ruling and ruling.outcome)
    assert outcomes == {None, Outcome.WON, Outcome.TIE, Outcome.ASK}
