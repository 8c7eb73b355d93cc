"""The referee acts on what was meant, and asks when in doubt."""

import pytest

from tests.support.sitting import Sitting, deck_of
from voice_ref._core.events import LastCalled
from voice_ref._core.log import GameLog
from voice_ref._core.messages import Say
from voice_ref._core.speech import Match


def typed(players="Ann,Bo,Cy", **options):
    return Sitting(players, **{"dice": "table", "board_colours": ("white",)} | options)


def spoken(players="Ann,Bo,Cy", **options):
    """Bo has just won three spaces."""
    sitting = typed(players, voiced=True, **options)
    sitting.hear("Ann", "three")
    sitting.hear("Bo", "*")
    sitting.until("3")
    return sitting


def agree(sitting):
    """Say yes, if the referee is checking."""
    moment = sitting.ctx.dialogue.prompt.moment
    if moment and moment.name == "confirm":
        sitting.hear("Ann", "yes") if sitting.ctx.voiced else sitting.type("yes")


@pytest.mark.parametrize(
    "words",
    [
        "Bo isn't playing fair",
        "leave Bo alone",
        "Bo is not leaving",
        "don't undo that",
        "don't stop",
        "don't start again",
        "don't move Bo forward two",
        "move Bo forward two, actually never mind",
        "Ann and Bo are not a team",
    ],
)
@pytest.mark.parametrize("voiced", [False, True])
def test_a_complaint_or_a_refusal_gets_a_reply_and_changes_nothing(words, voiced):
    sitting = spoken() if voiced else typed()
    if not voiced:
        sitting.win("Bo", 3)
    lines = len(sitting.lines)
    sitting.hear("Ann", f"Referee, {words}") if voiced else sitting.type(f"referee, {words}")
    assert len(sitting.lines) > lines
    assert (sitting.spaces, sitting.referee.finished) == ([0, 3, 0], False)


def test_whatever_is_addressed_to_the_referee_during_a_clue_gets_a_reply():
    sitting = typed(voiced=True, dice="referee")
    sitting.hear("Ann", "Referee, the moon is made of marmalade.")
    assert "didn't follow" in sitting.news


@pytest.mark.parametrize(
    ("words", "roll"), [("three not four", 3), ("for", 4), ("five, no, two", 2), ("I rolled a six", 6)]
)
def test_a_roll_is_the_number_that_was_meant(words, roll):
    sitting = typed()
    sitting.type(words)
    assert sitting.position.stage.roll == roll


def test_one_less_is_a_bid_and_a_boast_that_nobody_can_is_not():
    sitting = typed(voiced=True, bidding=True)
    for speaker, words in (
        ("Ann", "six"),
        ("Bo", "five"),
        ("Cy", "One less."),
        ("Ann", "No one can do it in two."),
    ):
        sitting.hear(speaker, words)
    assert "Cy alone, in 4 words" in sitting.until("alone")


def test_no_i_said_something_else_is_no():
    sitting = typed(voiced=True, dice="referee")
    for _ in range(2):
        sitting.hear("Bo", "mumble", match=Match.UNSURE)
        sitting.until("Bo")
    sitting.until("did you say that")
    sitting.hear("Bo", "No, I said something else.")
    sitting.until("It was")
    assert sitting.spaces == [0, 0, 0]


@pytest.mark.parametrize(
    "words", ["Cy said it before Bo did", "Bo said it after Cy", "Bo didn't say it, Cy did"]
)
def test_word_order_says_who_was_first(words):
    sitting = spoken()
    sitting.hear("Ann", f"Referee, {words}.")
    agree(sitting)
    assert sitting.spaces == [0, 0, 3]


def test_an_objection_needs_no_wake_word_and_holds_the_next_clue():
    sitting = typed(voiced=True, dice="referee", decks=deck_of("bedroom", "kettle", "ladder"))
    sitting.hear("Bo", "*")
    sitting.until("Bo")
    won = sitting.spaces[1]
    sitting.hear("Cy", "Hey, I said it first!")
    sitting.wait(2)
    assert (sitting.lines[-1], len(sitting.clues)) == ("About bedroom. Give it to Cy?", 1)
    sitting.hear("Ann", "yes")
    assert sitting.spaces == [0, 0, won]


def test_a_part_of_a_name_will_do():
    sitting = typed("Ann,Zoë Østergaard")
    sitting.win("Ann", 2)
    sitting.type("referee, that was Zoë")
    assert sitting.spaces == [0, 2]


def test_we_are_back_ends_a_pause_and_table_talk_does_not():
    sitting = spoken()
    sitting.hear("Ann", "Referee, pause.")
    sitting.hear("Ann", "Go and wash your hands.")
    assert sitting.referee.view().paused
    sitting.hear("Ann", "Okay, we're back.")
    assert not sitting.referee.view().paused


@pytest.mark.parametrize("words", ["stop sign", "go kart", "skipping rope"])
def test_a_wrong_guess_is_no_command(words):
    sitting = typed(voiced=True, dice="referee")
    sitting.requests.clear()
    sitting.hear("Ann", words)
    assert sitting.requests == []


@pytest.mark.parametrize("words", ["Bo is leaving", "stop the game", "start again"])
def test_what_is_drastic_is_confirmed_and_never_mind_cancels_it(words):
    sitting = spoken()
    sitting.hear("Ann", f"Referee, {words}.")
    assert sitting.ctx.dialogue.prompt.moment.name == "confirm"
    sitting.hear("Ann", "Never mind.")
    assert (sitting.spaces, sitting.referee.finished) == ([0, 3, 0], False)


@pytest.mark.parametrize("reply", ["Not yet.", "Not just yet.", "Not before tea.", "Carry on.", "Play on."])
def test_putting_it_off_declines_to_stop(reply):
    sitting = spoken()
    sitting.hear("Ann", "Referee, stop the game.")
    assert sitting.ctx.dialogue.prompt.moment.name == "confirm"
    sitting.hear("Bo", reply)
    assert (sitting.ctx.moment.name, sitting.referee.finished) == ("roll", False)


def test_leaving_can_be_undone_and_so_can_an_undo():
    sitting = typed()
    sitting.win("Bo", 3)
    sitting.type("referee, Bo is leaving", "referee, undo")
    assert (sitting.ctx.players, sitting.spaces) == (("Ann", "Bo", "Cy"), [0, 3, 0])
    sitting.type("referee, undo")
    assert sitting.spaces == [0, 0, 0]
    sitting.type("referee, redo")
    assert sitting.spaces == [0, 3, 0]


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("what colour am I", "Bo is orange."),
        ("how many more do I need", "Bo is on 3, with 37 to go."),
        ("what was the last answer", "The last answer was {answer}, and Bo had it."),
        ("how do you spell that", "The last answer was {answer}: {letters}."),
    ],
)
def test_a_question_gets_just_its_answer(words, reply):
    sitting = typed(decks=deck_of())
    sitting.type("3")
    answer = sitting.answer
    sitting.type("Bo: *", "2", f"Bo: referee, {words}")
    assert reply.format(answer=answer, letters="-".join(answer.upper())) in sitting.lines


def test_more_time_starts_the_clock_again():
    sitting = typed()
    sitting.type("2")
    sitting.wait(9)
    sitting.type("referee, more time")
    sitting.wait(9)
    sitting.type("Ann: *")
    assert sitting.spaces == [2, 0, 0]


def test_a_pawn_is_moved_by_hand_but_not_over_the_line():
    sitting = typed()
    sitting.type("referee, put Bo on twelve", "referee, move Bo back one", "referee, move Cy forward two")
    sitting.type("referee, put Ann on forty")
    assert sitting.spaces == [0, 11, 2]


def test_after_the_last_question_the_leader_wins():
    sitting = typed()
    sitting.win("Bo", 3)
    sitting.type("referee, last question")
    sitting.win("Cy", 5)
    assert sitting.ctx.current.log.winners == ("Cy",)


def test_somebody_who_sits_out_comes_back_to_their_space():
    sitting = typed()
    sitting.win("Bo", 3)
    sitting.type("referee, Bo is sitting out")
    sitting.win("Ann", 1)
    sitting.type("referee, Bo is back")
    assert sitting.position.spaces == {"green": 1, "purple": 0, "orange": 3}


def test_colours_and_teams_are_chosen_after_joining():
    sitting = typed("Ann,Bo,Cy,Di")
    sitting.type("Ann: referee, can I be yellow", "Cy: referee, Bo and I are a team")
    assert {side.colour: side.players for side in sitting.ctx.sides} == {
        "yellow": ("Ann",),
        "orange": ("Bo", "Cy"),
        "red": ("Di",),
    }


def test_a_name_is_said_as_its_owner_asks():
    sitting = typed("Siobhan,Bo")
    sitting.type("Siobhan: referee, it's pronounced Shivawn")
    sitting.win("Siobhan", 2)
    said = [r for r in sitting.requests if isinstance(r, Say) and "Siobhan" in r.text][-1]
    assert "Shivawn" in said.spoken


@pytest.mark.parametrize("words", ["One more!", "Best of three.", "Can we have another go?"])
def test_there_are_many_ways_to_ask_for_another_game(words):
    sitting = spoken(board_length=3)
    sitting.until("Play again")
    sitting.hear("Ann", words)
    agree(sitting)
    assert sitting.ctx.current.under_way


def test_with_one_answer_a_list_counts_as_its_first():
    sitting = typed(one_answer=True)
    sitting.type("2", "Ann: oboist, *", "Bo: *, oboist")
    assert sitting.spaces == [0, 2, 0]


def test_typed_names_are_kept_whole():
    sitting = Sitting("")
    sitting.type("I'm Grandma Sue", "I'm Grandma Jo", "I'm Dr. Patel", "I'm Zoë")
    assert sitting.ctx.players == ("Grandma Sue", "Grandma Jo", "Dr Patel", "Zoë")


@pytest.mark.parametrize("pieces", [["Can you speak", "more slowly,", "referee?"], ["Rev, slow down."]])
def test_a_command_may_come_in_pieces_or_with_ref_misheard(pieces):
    sitting = typed(voiced=True, dice="referee")
    for piece in pieces:
        sitting.hear("Ann", piece)
    agree(sitting)
    assert "Slower, like this." in sitting.news


@pytest.mark.parametrize("words", ["never mind", "cancel the last question"])
def test_the_last_question_is_in_the_log_and_can_be_called_off(words):
    sitting = typed()
    sitting.type("referee, last question")
    log = sitting.ctx.current.log
    assert GameLog(log.rules, log.started, log.events[1:]).last(LastCalled).called
    sitting.type(f"referee, {words}")
    sitting.win("Cy", 5)
    assert sitting.ctx.current.under_way
