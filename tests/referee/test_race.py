import random

import pytest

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


def weighed(*claims, asking="seldom", sides=SIDES):
    """Each claim is its chances, half a second after the last."""
    race = Race(sides, 0.05, asking)
    for n, chances in enumerate(claims):
        match = Match.RIGHT if sum(chances.values()) > 0.9 else Match.UNSURE
        race.hear(Utterance("kettle", n / 2, n / 2 + 0.4, tuple(chances), match, chances=chances))
    ruling = race.ruling(99) or race.final_ruling()
    return ruling.outcome.value, " ".join(ruling.players), round(ruling.confidence, 2), ruling.close


@pytest.mark.parametrize(
    ("claims", "ruling"),
    [
        ([{"Ann": 0.97, "Di": 0.02}], ("won", "Ann", 0.97, False)),
        ([{"Ann": 0.89}], ("won", "Ann", 0.89, False)),
        ([{"Ann": 0.87}], ("won", "Ann", 0.87, True)),
        ([{"Ann": 0.8, "Di": 0.19}], ("won", "Ann", 0.8, True)),
        ([{"Ann": 0.8}], ("won", "Ann", 0.8, True)),
        ([{"Ann": 0.5, "Di": 0.49}], ("ask", "Ann Di", 0.5, False)),
        ([{"Ann": 0.5}], ("ask", "Ann", 0.5, False)),
        ([{"Ann": 0.2}], ("nobody", "", 0.8, True)),
        ([], ("nobody", "", 1, False)),
        # Team-mates' chances add up.
        ([{"Bo": 0.5, "Cy": 0.45, "Ann": 0.05}], ("won", "Bo", 0.95, False)),
        # A faint earlier claim makes a sure later one a close call.
        ([{"Ann": 0.2}, {"Di": 1.0}], ("won", "Di", 0.8, True)),
        ([{"Ann": 0.5}, {"Ann": 0.99}], ("won", "Ann", 0.99, False)),
    ],
)
def test_a_ruling_is_sure_close_or_a_question_by_its_chance(claims, ruling):
    assert weighed(*claims) == ruling


def test_the_chance_of_somebody_who_may_not_answer_passes_to_the_next_voice():
    duel = {"Bo": "blue", "Di": "green"}
    assert weighed({"Ann": 0.7, "Bo": 0.3}, {"Bo": 1.0}, sides=duel) == ("won", "Bo", 1, False)


def test_a_table_chooses_how_readily_it_is_asked():
    assert weighed({"Ann": 0.5, "Di": 0.49}, asking="never") == ("won", "Ann", 0.5, True)
    assert weighed({"Ann": 0.8, "Di": 0.19}, asking="often")[0] == "ask"
    assert weighed({"Ann": 0.97}, asking="often") == ("won", "Ann", 0.97, False)


def test_a_line_that_could_be_anybodys_is_never_guessed_at():
    race = Race({"Ann": "red"} | dict.fromkeys(("Bo", "Cy", "Di"), "blue"), 0.05, "never")
    race.hear(said("Ann Bo Cy Di", 1))
    assert race.ruling(99).outcome is Outcome.ASK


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
                # A doubtful word is asked for again, and the race goes on meanwhile.
                ruling = None if ruling and waiting and not ruling.word_is_out else ruling
            rulings.add(ruling and (ruling.outcome, ruling.players, ruling.evidence))
        assert len(rulings) == 1
        outcomes.add(ruling and ruling.outcome)
    assert outcomes == {None, Outcome.WON, Outcome.TIE, Outcome.ASK}
