"""How one clue is ruled on, and what is asked in doubt."""

import pytest

from tests.support.sitting import Sitting, deck_of
from voice_ref._core.events import Ruled
from voice_ref._core.messages import Chime, Disrupted, Learn, Replay, Save, Say, StopSpeaking, Tick
from voice_ref._core.speech import Match, Utterance


@pytest.fixture
def sitting():
    """The clue for a roll of three is being read."""
    seated = Sitting(voiced=True, dice="table", board_colours=("white",))
    seated.hear("Ann", "three")
    seated.requests.clear()
    return seated


def blurt(sitting, name, after, match=Match.RIGHT):
    start = sitting.ctx.clock.now + after
    sitting.give(Utterance(sitting.answer, start, start + 0.5, (name,), match))


def test_a_right_answer_cuts_the_reading_off_and_is_saved_before_it_is_announced(sitting):
    sitting.hear("Bo", "*")
    kinds = [type(request) for request in sitting.requests]
    assert kinds.index(StopSpeaking) < kinds.index(Chime) < kinds.index(Save) < kinds.index(Say)
    assert sitting.spaces == [0, 3, 0]


@pytest.mark.parametrize(("speakers", "said"), [("Bo", "sausages"), ("Bo", "pass the crisps"), ("", "*")])
def test_wrong_guesses_chatter_and_strangers_do_not(sitting, speakers, said):
    sitting.hear(speakers, said)
    assert sitting.requests == []


def test_the_referees_own_words_do_not_answer_its_question():
    sitting = Sitting(voiced=True, dice="table")
    sitting.ctx.dialogue.start_saying("Roll the die, and tell me the number, from one to six.")
    sitting.hear("Ann ?", "six")
    assert sitting.clues == []
    sitting.hear("Ann ?", "four")
    assert len(sitting.clues) == 1


def test_a_word_decoded_late_still_beats_one_that_began_after_it(sitting):
    now = sitting.ctx.clock.now
    blurt(sitting, "Ann", 0.5)
    sitting.give(Tick(now, now))
    blurt(sitting, "Bo", 0.1)
    sitting.wait(2)
    assert sitting.spaces == [0, 3, 0]


def test_starts_within_the_tie_window_are_a_tie(sitting):
    blurt(sitting, "Ann", 0.1)
    blurt(sitting, "Bo", 0.11)
    sitting.wait(2)
    assert sitting.position.may_answer == ("green", "orange")


def test_an_answer_begun_in_time_counts_however_late_it_is_decoded(sitting):
    sitting.read_out()
    now = sitting.ctx.clock.now
    sitting.give(Tick(now + 12, now + 9))
    blurt(sitting, "Cy", -2.5)
    sitting.wait(0)
    assert sitting.spaces == [0, 0, 3]


def lessons(sitting):
    return [(request.player, request.presumed) for request in sitting.requests if isinstance(request, Learn)]


@pytest.mark.parametrize(("speakers", "reply"), [("Cy", "me"), ("Ann", "it was cy"), ("Bo Cy", "purple")])
def test_a_doubtful_voice_is_asked_about_and_learnt_from(sitting, speakers, reply):
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that: Bo or Cy?")
    sitting.hear(speakers, reply)
    sitting.until("to 3")
    sitting.wait(21)
    assert sitting.spaces == [0, 0, 3]
    assert lessons(sitting) == [("Cy", False)]


@pytest.mark.parametrize(
    ("overrule", "learnt"),
    [("hello", [("Bo", True)]), ("referee that was cy", [("Cy", False)]), ("referee undo", [])],
)
def test_a_voice_is_learnt_from_a_ruling_only_as_the_table_lets_it_stand(sitting, overrule, learnt):
    sitting.hear("Bo", "*")
    sitting.hear("Ann", overrule)
    sitting.wait(21)
    assert lessons(sitting) == learnt


@pytest.mark.parametrize("denial", ["it wasn't me", "it wasn't cy", "i didn't say it"])
def test_a_denial_wins_nothing(sitting, denial):
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that: Bo or Cy?")
    sitting.hear("Cy", denial)
    sitting.hear("Ann", "it was bo not cy")
    sitting.until("Orange")


def test_a_name_that_follows_me_is_the_same_reply(sitting):
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that: Bo or Cy?")
    sitting.hear("Cy", "that was me")
    sitting.hear("Bo Cy", "bo", seconds=0.1)
    sitting.until("Orange")


def test_me_in_a_doubtful_voice_is_asked_about_if_the_table_likes_to_be_asked(sitting):
    sitting.ctx.current.configure({"asking": "often"})
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that: Bo or Cy?")
    sitting.hear("Bo Cy", "that was me")
    sitting.until("Just your name")
    sitting.hear("Bo Cy", "bo")
    sitting.until("Orange")


@pytest.mark.parametrize("replies", [["Bo", "Cy"], []])
def test_two_claimants_or_no_reply_go_to_a_tie_break(sitting, replies):
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that: Bo or Cy?")
    for name in replies:
        sitting.hear(name, "me", seconds=0.1)
    sitting.until("Tie-break, for Bo and Cy only")


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        ([("Bo", "me"), ("Cy", "me")], "Tie-break, for Bo and Cy only"),
        ([("Bo Cy", "me"), ("Cy Bo", "me")], "Tie-break, for Bo and Cy only"),
        ([("Bo Cy", "me"), ("Cy", "me")], "Tie-break, for Bo and Cy only"),
        ([("Bo", "me"), ("Cy Ann", "knee")], "Tie-break, for Bo and Cy only"),
        ([("Bo", "me"), ("Cy", "bo")], "Orange"),
        ([("Bo", "me"), ("Ann", "hooray")], "Orange"),
        ([("Bo Cy", "cy"), ("Ann ?", "cy")], "Purple"),
        ([("Cy Ann", "me")], "Purple"),
    ],
)
def test_replies_at_once_are_settled_without_a_second_question(sitting, replies, outcome):
    sitting.hear("Bo Cy", "*")
    sitting.until("Who was that")
    now = sitting.ctx.clock.now
    sitting.give(Tick(now + 0.6, now))
    for n, (speakers, text) in enumerate(replies):
        sitting.give(Utterance(text, now + n / 20, now + 0.5, tuple(speakers.split())))
    assert "?" not in sitting.until(outcome)


def test_a_question_names_no_more_than_three():
    sitting = Sitting("Ann,Bo,Cy,Di", voiced=True, decks=deck_of())
    while not sitting.clues:
        sitting.wait(1)
    answer = sitting.answer
    sitting.hear("Di Cy Bo Ann", "*")
    sitting.until(f"{answer.capitalize()}! Who was first? Say your name.")


def test_a_doubtful_word_waits_for_the_reading_and_the_question_gives_nothing_away(sitting):
    answer = sitting.answer
    sitting.hear("Bo", "*", match=Match.UNSURE)
    sitting.wait(1)
    assert sitting.requests == []
    said = sitting.until(", Bo?")
    assert answer not in said + repr(sitting.referee.view().heard)
    sitting.hear("Bo", "*")
    sitting.until("Orange")


def test_a_doubtful_word_that_turns_out_to_be_another_leaves_the_clue_open(sitting):
    sitting.hear("Bo", "mumble", match=Match.UNSURE)
    sitting.until(", Bo?")
    sitting.hear("Bo", "sausages")
    sitting.hear("Cy", "*")
    assert sitting.spaces == [0, 0, 3]


@pytest.mark.parametrize(("reply", "moves"), [("yes", 3), ("no", 0)])
def test_a_word_that_stays_doubtful_is_put_to_the_table_once_the_clue_is_over(sitting, reply, moves):
    sitting.hear("Bo", "mumble", match=Match.UNSURE)
    sitting.until(", Bo?")
    sitting.hear("Bo", "mumble", match=Match.UNSURE)
    sitting.until("Bo, did you say that?")
    sitting.hear("Bo", reply)
    sitting.until("roll")
    assert sitting.spaces == [0, moves, 0]


def test_a_clear_answer_never_silently_beats_an_earlier_doubtful_one(sitting):
    blurt(sitting, "Bo", 0.1, Match.UNSURE)
    blurt(sitting, "Cy", 0.4)
    sitting.wait(2)
    assert "! Who was first: Bo or Cy?" in sitting.news
    assert sitting.spaces == [0, 0, 0]


def test_a_runner_up_heard_after_the_ruling_makes_a_photo_finish_that_can_be_replayed(sitting):
    start, answer = sitting.ctx.clock.now, sitting.answer
    sitting.hear("Bo", "*")
    assert sitting.referee.view().photo_finish == ()
    sitting.give(Utterance(answer, start + 0.3, start + 0.9, ("Cy",), Match.RIGHT))
    assert [finisher.speakers for finisher in sitting.referee.view().photo_finish] == [("Bo",), ("Cy",)]
    sitting.hear("Ann", "referee play that back")
    assert Replay(start - 0.5, start + 0.9 + 0.5) in sitting.requests


def test_lost_sound_voids_the_clue_and_deals_a_fresh_one_for_the_same_roll(sitting):
    blurt(sitting, "Bo", 0.1)
    sitting.give(Disrupted("The microphone is back."))
    sitting.wait(2)
    assert not any(isinstance(event, Ruled) for event in sitting.ctx.current.log.events)
    assert len(set(sitting.clues)) == 2
    sitting.hear("Cy", "*")
    assert sitting.spaces == [0, 0, 3]


def test_the_deck_is_not_read_to_an_empty_room():
    sitting = Sitting(voiced=True)
    for _ in range(2000):
        sitting.read_out()
        sitting.wait(1)
    read = len(sitting.clues)
    assert 10 < read < 30
    sitting.hear("Ann", "hello")
    assert len(sitting.clues) == read + 1


def test_everyone_who_may_have_said_it_is_asked_about_and_not_just_the_first(sitting):
    sitting.hear("Ann", "mumble", match=Match.UNSURE)
    sitting.until("Ann?")
    sitting.hear("Bo", "mumble", match=Match.UNSURE)
    sitting.until("Hold that thought. Anyone else")
    sitting.until("Who was first: Ann or Bo? Or nobody?")
    sitting.hear("Cy", "it was bo")
    sitting.until("to 3")
    assert sitting.spaces == [0, 3, 0]


def test_both_is_no_answer_when_only_one_player_was_asked_about(sitting):
    sitting.hear("Ann ?", "*")
    sitting.until("Ann, did you say")
    sitting.hear("Cy", "it was both")
    sitting.until("who is that")
    sitting.hear("Cy", "bo")
    sitting.until("to 3")
    assert sitting.spaces == [0, 3, 0]


def test_other_players_guesses_do_not_make_the_referee_ask_for_a_doubtful_word_for_ever(sitting):
    sitting.hear("Ann", "mumble", match=Match.UNSURE)
    sitting.until("Ann?")
    for _ in range(4):
        sitting.read_out()
        sitting.hear("Bo", "sausages")
    sitting.until("Ann, did you say that?")
    assert sum(line.endswith(", Ann?") for line in sitting.lines) == 1
