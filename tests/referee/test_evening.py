"""What makes an evening: nobody left out, regulars, the warm-up, and what a table asks of a host."""

import random

import pytest

from tests.referee.test_joining import introduce, sent, teams
from tests.support.sitting import Sitting
from voice_ref._app.dictionary import look_up
from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.messages import (
    ChangeVoice,
    Chime,
    Learn,
    Recall,
    Rename,
    Say,
    Spoken,
    StopSpeaking,
    Tick,
    VoiceChanged,
)
from voice_ref._core.side import Side
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.catalogue import GAMES
from voice_ref._language.durations import minutes_in
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Regulars

LAST_TIME = Regulars(
    sides=(Side("red", ("Ann",)), Side("green", ("Bo",))),
    game="blurt",
    options={"face": "starter"},
    names=frozenset(("ann", "bo")),
    nicknames={"Grandad": "Bo"},
    sounds={"Ann": "Anne"},
)
ANN_AND_BO = ("I'm Ann, and I like cake.", "I'm Bo, and I like frogs.")


def lobby(regulars=None, remembered=(), **options):
    return Sitting("", voiced=True, plan={"regulars": regulars, "remembered": remembered}, **options)


def racing(players="Ann,Bo,Cy", **options):
    sitting = Sitting(players, voiced=True, board_colours=("white",), pace="normal", **options)
    sitting.read_out()
    sitting.news  # noqa: B018 (reading it marks it read)
    return sitting


def test_silence_never_shuts_anybody_out():
    sitting = lobby()
    introduce(sitting, *ANN_AND_BO)
    sitting.until("I have Ann and Bo. Anyone else?")
    for _ in range(20):
        sitting.wait(30)
    introduce(sitting, "I'm Cy, and I like trains.")
    assert (teams(sitting), sitting.ctx.current.started) == (["Ann", "Bo", "Cy"], False)


def test_a_no_to_the_roll_call_starts_the_game():
    sitting = lobby()
    introduce(sitting, *ANN_AND_BO)
    sitting.until("Anyone else?")
    sitting.hear("Bo", "no")
    assert len(sitting.clues) == 1


def test_a_scrap_of_its_own_first_line_is_no_reply():
    referee = Referee(GAMES, lobby(LAST_TIME, ("Ann", "Bo")).ctx.setup)
    referee.start()
    for given in (Tick(3, 1), Spoken(), Utterance("yeah", 1, 1.4, ("Ann", "Bo")), Tick(4, 4)):
        referee.handle(given)
    assert not referee.ctx.players


def test_a_late_comer_whose_name_is_missed_is_asked_to_spell_it():
    sitting = racing("Ann,Bo")
    sitting.hear("Ann", "Referee, someone is joining.")
    sitting.hear("", "I call it")
    sitting.hear("", "c o l i n")
    sitting.until("Colin, you're purple")


def test_a_yes_to_the_roll_call_asks_for_a_name():
    sitting = lobby()
    introduce(sitting, *ANN_AND_BO)
    sitting.until("Anyone else?")
    sitting.hear("", "yes")
    assert sitting.until("What's your name?").count("?") == 1


def test_a_table_that_says_thats_everyone_still_hears_who_is_in():
    sitting = lobby()
    introduce(sitting, *ANN_AND_BO, "That's everyone.")
    assert "I have Ann and Bo. Say go" in sitting.news


def test_a_bare_name_and_a_liking_join():
    sitting = lobby()
    introduce(sitting, "Kwame. Pizza.")
    if "Is Kwame joining?" in sitting.news:
        sitting.hear("", "yes")
    assert teams(sitting) == ["Kwame"]


def test_whoever_speaks_is_answered_and_a_chatting_table_is_not_nagged():
    sitting, answers = lobby(), []
    for _ in range(4):
        known = len(sitting.requests)
        introduce(sitting, "Put that down, would you.")
        sitting.wait(1)
        answers += [type(each) for each in sitting.requests[known:] if isinstance(each, Say | Chime)]
    assert answers == [Say, Say, Chime, Chime]


def test_a_name_that_is_misheard_the_same_way_twice_is_spelled():
    sitting = lobby()
    introduce(sitting, "I'm Cormae, and I like pizza.", "No, it's Cormae.")
    assert "Spell it for me" in sitting.news and sitting.ctx.dialogue.prompt.listen.letters
    for letters in ("k w", "a", "m e"):
        sitting.hear("", letters)
    sitting.until("Kwame, you're green")
    assert teams(sitting) == ["Kwame"]


@pytest.mark.parametrize("objection", [["No, it's Kwame."], ["No.", "k w a m e"]])
def test_a_late_comers_name_is_put_right_and_the_objection_is_not_learnt_as_their_voice(objection):
    sitting = racing("Ann,Bo")
    sitting.hear("Ann", "Referee, Cormae is joining.")
    for words in objection:
        sitting.hear("", words)
    sitting.until("Hello, Kwame. Tell me")
    introduce(sitting, "Porridge with honey, every day.")
    assert teams(sitting) == ["Ann", "Bo", "Kwame"]
    assert [learn.player for learn in sent(sitting, Learn)] == ["Kwame"]


@pytest.mark.parametrize("reply", ["yes", "Same as last time."])
def test_regulars_start_with_one_reply(reply):
    sitting = lobby(LAST_TIME, ("Ann", "Bo", "Cy"), levels={"bo": "auto"})
    assert sitting.news == "Hello again, Ann and Grandad! Same as last time?"
    sitting.hear("Ann", reply)
    assert "Bo gets some easier clues" in sitting.news
    assert (sitting.ctx.sides, len(sitting.clues)) == (LAST_TIME.sides, 1)
    assert sitting.ctx.current.options["face"] == "starter"
    assert sitting.ctx.current.nicknames == {"Grandad": "Bo"}
    assert sent(sitting, Rename) == [Rename("Cy", None)]


@pytest.mark.parametrize(
    ("said", "players"),
    [
        (["Same as last time, but Bo isn't here."], "Ann"),
        (["Yes, but without Ann."], "Bo"),
        (["Yes, and Grandma too."], "Ann and Bo"),
        (["I'm Di, and I like cake.", "And the rest of us are the same as last time."], "Ann, Bo and Di"),
    ],
)
def test_the_same_with_a_difference_leads_to_a_roll_call(said, players):
    sitting = lobby(LAST_TIME, ("Ann", "Bo"))
    introduce(sitting, *said)
    if sitting.ctx.moment.name == "confirm":
        sitting.hear("Ann", "yes")
    assert sitting.lines[-1] == f"I have {players}. Anyone else?"


@pytest.mark.parametrize("reply", ["just me", "No, I'm on my own.", "no that's it"])
def test_the_roll_call_takes_ordinary_ways_to_say_no(reply):
    sitting = lobby()
    introduce(sitting, ANN_AND_BO[0])
    sitting.until("Anyone else?")
    introduce(sitting, reply)
    assert sitting.ctx.current.started


def test_a_parent_who_answers_for_a_child_is_not_learnt_as_the_child():
    sitting = racing("Ann,Bo")
    sitting.hear("Ann", "Referee, Poppy is joining.")
    sitting.hear("Ann", "She is a bit too shy to talk", seconds=2.5)
    sitting.wait(2)
    assert sent(sitting, Learn) == []


def test_never_mind_ends_the_learning_of_voices():
    sitting = racing()
    for words in ("Referee, we've swapped seats.", "Oh, never mind."):
        sitting.hear("Ann", words, seconds=2)
    assert sent(sitting, Learn) == [] and sitting.ctx.dialogue.prompt.racing


def test_that_is_the_last_answer_and_the_time_left_can_be_asked():
    sitting = racing()
    answer, clue = sitting.answer, sitting.clues[-1]
    sitting.hear("Ann", answer)
    sitting.wait(2)
    for words in ("what does that mean?", "we've got ten minutes", "how long have we got left?"):
        sitting.hear("Bo", f"Referee, {words}")
    assert f"It means: {clue}" in (said := sitting.news) and "About 10 minutes to go" in said


def test_a_regular_is_known_by_voice_and_greeted():
    sitting = lobby(LAST_TIME, ("Ann", "Bo"))
    assert sent(sitting, Recall) == [Recall("Ann"), Recall("Bo")]
    sitting.hear("Ann", "no")
    sitting.hear("Bo", "Hello there.")
    sitting.until("Is Bo joining?")
    sitting.hear("Bo", "yes")
    assert "Welcome back, Grandad. You're green." in sitting.news


def test_a_regulars_voice_does_not_pass_to_a_newcomer_whose_name_was_misheard():
    sitting = lobby(LAST_TIME, ("Ann",))
    introduce(sitting, "I'm Ann, and I like cake.", "No, it's Hannah.")
    assert (teams(sitting), sent(sitting, Rename)) == (["Hannah"], [Rename("Ann", None)])


def test_same_as_last_time_can_be_typed():
    sitting = Sitting("", plan={"regulars": LAST_TIME})
    sitting.type("same as last time")
    assert (sitting.ctx.sides, len(sitting.clues)) == (LAST_TIME.sides, 1)


def warming_up():
    sitting = lobby(Regulars())
    introduce(sitting, *ANN_AND_BO, "That's everyone.", "Go.")
    return sitting


def test_a_new_table_warms_up_and_each_shout_is_learnt():
    sitting = warming_up()
    joined = len(sent(sitting, Learn))
    sitting.hear("Ann", "*")
    sitting.read_out()
    sitting.hear("Ann", "*")
    assert "Now you shout it, Bo" in sitting.news
    sitting.hear("Bo", "*")
    sitting.until("Now, everybody")
    sitting.read_out()
    said = " ".join(sitting.lines)
    assert all(taught in said for taught in ("while I'm reading", "no, me", "referee, help"))
    assert [learn.player for learn in sent(sitting, Learn)[joined:]] == ["Ann", "Bo"]
    assert sitting.spaces == [0, 0] and sitting.ctx.dialogue.prompt.racing


@pytest.mark.parametrize("words", ["skip", "referee, skip the warm-up"])
def test_the_warm_up_can_be_skipped(words):
    sitting = warming_up()
    sitting.hear("Bo", words)
    assert "Just you, Bo" not in sitting.news and sitting.ctx.dialogue.prompt.racing


def test_a_table_with_a_regular_has_no_warm_up():
    sitting = lobby(Regulars(names=frozenset(("bo",))))
    introduce(sitting, *ANN_AND_BO, "That's everyone.", "Go.")
    assert "warm-up" not in sitting.news and sitting.ctx.dialogue.prompt.racing


def with_clue(answer, text, **options):
    deck = [(Clue(answer, f"{text} {n}"),) for n in range(9)]
    decks = dict.fromkeys(("starter", "easier", "harder"), deck)
    return Sitting("Ann,Bo", voiced=True, decks=decks, plan={"look_up": look_up}, **options)


def test_a_wrong_guess_gets_a_soft_sound_but_never_over_the_clue():
    sitting = with_clue("frog", "It hops")
    sitting.hear("Ann", "piano")
    assert Chime.HEARD not in sitting.requests
    sitting.read_out()
    sitting.wait(0.1)
    assert sitting.requests.count(Chime.HEARD) == 1


def test_a_guess_that_is_near_in_meaning_is_called_close_now_and_then():
    sitting = with_clue("frog", "It hops")
    sitting.read_out()
    for _ in range(2):
        sitting.hear("Ann", "toad")
    assert sum(line in ("Close!", "Warm!", "Nearly!") for line in sitting.lines) == 1
    assert Chime.HEARD in sitting.requests


def test_it_says_what_it_heard_and_the_table_can_allow_it():
    sitting = with_clue("sofa", "You sit on it")
    sitting.hear("Bo", "settee")
    sitting.hear("Bo", "referee, what did you hear?")
    assert "I heard settee from Bo" in sitting.news
    sitting.hear("Ann", "referee, that was right")
    sitting.hear("Bo", "yes")
    sitting.wait(1)
    assert sitting.ctx.current.log.last(Ruled).player == "Bo"


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("Referee, we've swapped seats.", ["Ann", "Bo", "Cy"]),
        ("Referee, you keep mixing up Bo and Cy.", ["Bo", "Cy"]),
    ],
)
def test_voices_are_learnt_afresh_when_the_table_says_so(said, heard):
    sitting = racing()
    sitting.hear("Ann", said)
    if sitting.ctx.moment.name == "confirm":
        sitting.hear("Ann", "yes")
    for name in heard:
        sitting.until(f"{name}, tell me")
        introduce(sitting, "Porridge with honey, every day.")
    assert [learn.player for learn in sent(sitting, Learn)] == heard
    assert sent(sitting, Rename) == [Rename(name, None) for name in heard]
    assert sitting.ctx.enrolment.known == {"Ann", "Bo", "Cy"} and sitting.ctx.dialogue.prompt.racing


@pytest.mark.parametrize(
    ("said", "kinds"), [("use a different voice", ()), ("use a British voice", ("british",))]
)
def test_the_voice_is_changed(said, kinds):
    sitting = racing()
    sitting.hear("Ann", f"referee, {said}")
    assert sent(sitting, ChangeVoice) == [ChangeVoice(frozenset(kinds))]
    sitting.give(VoiceChanged(True))
    assert "How's this one?" in sitting.news


def test_any_word_has_a_meaning_unless_it_gives_the_clue_away():
    sitting = with_clue("frog", "It hops")
    sitting.hear("Bo", "referee, what's an abacus?")
    assert "sliding counters" in sitting.news
    sitting.hear("Bo", "referee, what's a tadpole?")
    assert "Ask me after" in (said := sitting.news) and "frog" not in said
    sitting.hear("Bo", "referee, what's a showdown?")
    assert "Land on another pawn" in sitting.news


def test_a_meaning_does_not_show_how_the_word_in_play_is_spelled():
    sitting = with_clue("giraffe", "It is tall", game="junior")
    sitting.hear("Bo", "referee, what's a giraffe?")
    assert "It means: " in (said := sitting.news) and "giraffe" not in said.lower()


def test_a_topic_is_found_by_meaning_and_comes_first():
    sitting = Sitting("Ann,Bo", dice="table", board_colours=("white",))
    sitting.type("referee, questions about pirates")
    count = int(sitting.news.split("I have ")[1].split()[0])
    answers = []
    for _ in range(count):
        sitting.type("1")
        answers.append(sitting.answer)
        sitting.wait()
    assert {"pirate", "captain"} <= set(answers) and len(set(answers)) == count < 30
    sitting.type("referee, questions about zzyzx")
    assert "nothing near" in sitting.news


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("we've got ten minutes", 10),
        ("twenty five more minutes, no, 15 mins", 15),
        ("bed in a quarter of an hour", 15),
        ("half an hour", 30),
        ("we have an hour", 60),
        ("twelve", 12),
        ("soon", None),
    ],
)
def test_a_length_of_time_is_read(said, minutes):
    assert minutes_in(said) == minutes


def play_on(sitting, rng, wins):
    """`wins` gives who answers a clue and after how long, or None."""
    for _ in range(20_000):
        if not sitting.ctx.current.under_way:
            return
        if sitting.ctx.dialogue.speaking:
            sitting.wait(3)
            sitting.read_out()
            clue, (name, seconds) = sitting.clues[-1], wins(rng)
            until = sitting.ctx.clock.now + seconds
            while sitting.ctx.dialogue.prompt.racing and sitting.clues[-1] == clue:
                due = sitting.ctx.clock.now >= until and name in sitting.ctx.dialogue.prompt.answering
                sitting.hear(name, "*") if due else sitting.wait(0.5)
        else:
            sitting.wait(0.5)
    raise AssertionError("the game never ended")


@pytest.mark.parametrize("minutes", [2, 5])
def test_a_game_ends_on_time(minutes):
    sitting = Sitting("Ann,Bo", voiced=True, board_length=500, board_colours=("white",))
    sitting.hear("Ann", f"referee, we've got {minutes} minutes")
    play_on(sitting, random.Random(minutes), lambda rng: (rng.choice(("Ann", "Bo")), rng.uniform(0, 8)))
    assert "Time for one more" in sitting.news
    assert minutes * 60 - 45 < sitting.ctx.clock.now < minutes * 60


def test_a_time_limit_that_is_set_in_the_lobby_holds_and_can_be_undone():
    sitting = lobby()
    introduce(sitting, *ANN_AND_BO, "That's everyone.", "Referee, we've got ten minutes.", "Go.")
    assert sitting.ctx.current.started and sitting.ctx.current.time_limit.minutes == 10
    sitting.hear("Ann", "referee, undo")
    assert sitting.ctx.current.time_limit is None


@pytest.mark.parametrize("usual_seconds", [0.7, 6])
def test_the_robot_keeps_up_with_a_quick_player_and_waits_for_a_slow_one(usual_seconds):
    sitting = Sitting("Ann", voiced=True, opponent=True, board_length=150)
    play_on(sitting, random.Random(0), lambda rng: ("Ann", rng.uniform(0.5, 1.5) * usual_seconds))
    winners = [ruled.player for ruled in sitting.ctx.current.log.standing_of(Ruled) if ruled.player]
    assert set(winners) == {"Ann", "Robot"}
    assert 0.5 < winners.count("Ann") / len(winners) < 0.8


def test_somebody_alone_gets_a_robot_which_plays_no_other_game():
    sitting = lobby()
    introduce(sitting, ANN_AND_BO[0], "That's everyone.", "Go.")
    assert (teams(sitting), sitting.ctx.players) == (["Ann", "Robot"], ("Ann",))
    sitting.hear("Ann", "referee, play junior")
    if sitting.ctx.moment.name == "confirm":
        sitting.hear("Ann", "yes")
    assert (sitting.ctx.current.name, teams(sitting)) == ("junior", ["Ann"])


def test_a_question_in_mid_ruling_waits_for_it_and_the_move_is_announced_once():
    sitting = racing()
    referee, now = sitting.referee, sitting.ctx.clock.now
    said = referee.handle(Utterance(sitting.answer, now, now + 0.4, ("Bo",), Match.RIGHT))
    said += referee.handle(Tick(now + 1, now + 1))
    said += referee.handle(Utterance("referee, what's the score", now + 1, now + 2, ("Ann",)))
    for _ in range(2):
        said += referee.handle(Spoken())
    ruling, score = (request.text for request in said if isinstance(request, Say))
    assert "Bo" in ruling and "Ann, green, on the start" in score
    assert StopSpeaking() not in said
