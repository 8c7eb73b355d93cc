"""Talking to the referee."""

import pytest

from tests.support.sitting import Sitting, deck_of
from voice_ref._core.messages import Adjust, Typed
from voice_ref._core.speech import Utterance
from voice_ref._games.blurt.rules import Rolling, Showdown, Turn
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.commands.catalogue import command_named, commands_of

COMMANDS = commands_of(GAMES)
WORDINGS = {
    "repeat": [
        "repeat that",
        "can you say that again",
        "what did you say",
        "what's the clue again",
        "read it one more time",
    ],
    "skip": ["skip this one", "we give up", "give us another clue"],
    "pause": ["pause", "hang on a minute", "can we take a break", "we're not ready"],
    "resume": ["carry on", "we're back", "let's keep going"],
    "score": ["what's the score", "who's winning", "where is everybody", "how many spaces have I got left"],
    "turn": ["whose turn is it", "who's next", "is it my go", "it's Bo's turn", "what's the roll"],
    "rules": [
        "how does a showdown work",
        "what's a takeover",
        "tell us the rules",
        "what is junior",
        "how do you play junior",
    ],
    "slower": ["slower", "you're too fast", "stop reading so fast"],
    "faster": ["faster please", "hurry up"],
    "louder": ["louder", "we can't hear you"],
    "quieter": ["turn it down", "that's too loud"],
    "undo": ["undo", "take that back"],
    "award": [
        "that was Bo",
        "no, Bo said it first",
        "it wasn't Ann",
        "wait, that was Bo",
        "that wasn't a tie",
    ],
    "right": ["that was right", "I was right", "that should count"],
    "nobody": ["that was wrong", "nobody said it", "that doesn't count", "I'm not out"],
    "misspelled": ["Bo misspelled it"],
    "hint": ["give us a hint"],
    "tie": ["that was a tie", "we said it at the same time"],
    "join": ["Di is joining", "Gran wants to play", "can I play"],
    "leave": ["Bo is leaving", "Cy is going to bed", "I have to go"],
    "stop": ["stop the game", "we've had enough", "goodbye"],
    "again": ["play again", "start a new game", "let's play junior"],
    "options": ["turn on bidding", "harder clues please", "give Dad a handicap"],
    "replay": ["play that back"],
    "unclear": ["that's not fair", "Bo isn't playing fair", "leave Bo alone", "don't undo that"],
    "help": ["what can we say"],
}


def kind_of(words):
    ctx = sit().ctx
    intent = ctx.understand(Utterance(f"referee, {words}", 0, 0, ("Ann",)))
    return command_named(ctx, intent.command).name if intent.sure else f"perhaps {intent.command}"


def sit(players="Ann,Bo,Cy", **options):
    return Sitting(players, **{"dice": "table", "board_colours": ("white",)} | options)


@pytest.mark.parametrize(
    ("words", "kind"), [(words, kind) for kind, ways in WORDINGS.items() for words in ways]
)
def test_a_command_is_understood_in_the_tables_own_words(words, kind):
    assert kind_of(words) == kind


def test_every_command_has_a_key_of_its_own():
    keys = [command.key for command in COMMANDS if command.key]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("words", "kind"), [(words, each.name) for each in COMMANDS for words in each.examples]
)
def test_every_example_gives_its_own_command(words, kind):
    assert kind_of(words) == kind


@pytest.mark.parametrize("voiced", [False, True])
def test_during_a_clue_no_place_changes_without_the_wake_word_or_a_yes(voiced):
    costly = (ways for kind, ways in WORDINGS.items() if kind not in ("skip", "pause"))
    for words in (words for ways in costly for words in ways):
        sitting = sit(voiced=voiced, dice="referee", decks=deck_of())
        events, clue = list(sitting.ctx.current.log.events), sitting.answer
        sitting.hear("Ann", words) if voiced else sitting.type(f"Ann: {words}")
        assert (sitting.ctx.current.log.events, sitting.answer) == (events, clue), words
        assert not (sitting.referee.finished or sitting.referee.view().paused), words


def test_just_after_a_question_the_wake_word_is_not_needed():
    sitting = sit()
    sitting.type("Ann: what's the score")
    assert "Everyone is on the start." in sitting.news
    sitting.type("2", "Ann: referee", "Ann: skip")
    assert len(sitting.clues) == 2


@pytest.mark.parametrize(
    "chatter",
    ["pass the dice", "wait", "that was close", "it's my go I think Ann", "who left the crisps there"],
)
def test_even_then_table_talk_sets_off_nothing(chatter):
    sitting = sit(voiced=True)
    sitting.requests.clear()
    sitting.hear("Ann", chatter)
    assert sitting.requests == []


def test_repeat_reads_the_same_clue_again_and_restarts_its_time():
    sitting = sit()
    sitting.type("2")
    sitting.wait(9)
    sitting.type("/r")
    sitting.wait(9)
    sitting.type("Ann: *")
    assert sitting.clues[0] == sitting.clues[1]
    assert sitting.spaces == [2, 0, 0]


def test_skip_gives_the_answer_and_a_new_clue_for_the_same_roll():
    sitting = sit()
    sitting.type("2")
    answer = sitting.answer
    sitting.type("referee, skip this one")
    assert f"Skipped. It was {answer}." in sitting.news
    assert (sitting.position.stage, len(set(sitting.clues))) == (Turn(2), 2)


def test_while_paused_no_time_runs_and_no_answer_counts_but_questions_are_answered():
    sitting = sit()
    sitting.type("2")
    answer = sitting.answer
    sitting.type("referee, pause", f"Ann: {answer}", "referee, whose turn is it")
    sitting.wait(600)
    assert sitting.referee.view().paused
    assert answer not in repr(sitting.referee.view().heard)
    assert "Everybody may answer" in sitting.news
    sitting.type("carry on", "Bo: *")
    assert sitting.spaces == [0, 2, 0]


def test_the_voice_is_adjusted():
    sitting = sit()
    sitting.type("referee, slower", "referee, louder")
    slower, louder = (request for request in sitting.requests if isinstance(request, Adjust))
    assert slower.speed < 1 < louder.volume


def test_the_rules_take_about_half_a_minute():
    for game in ("blurt", "junior", "block-party"):
        sitting = sit(game=game)
        assert 40 < len(sitting.ctx.game.summary(sitting.ctx.current.options).split()) < 85


def test_an_overrule_repairs_the_showdown_that_followed():
    sitting = sit()
    sitting.win("Ann", 3)
    sitting.win("Bo", 3)
    sitting.type("Bo: *")
    assert sitting.spaces == [0, 3, 0]
    sitting.type("referee, that was Cy, not Bo")
    assert (sitting.spaces, sitting.position.stage) == ([3, 0, 3], Showdown("purple", "green", 0))


def test_an_overrule_does_not_reach_into_an_earlier_turn():
    sitting = sit(reader="rotating")
    sitting.type("6", "1", "1")
    sitting.win("Cy", 1)
    sitting.win("Ann", 2)
    sitting.type("referee, that was Bo")
    assert "Bo couldn't have won that one." in sitting.news
    assert sitting.spaces == [2, 0, 1]


def test_that_was_right_awards_a_clue_that_had_timed_out():
    sitting = sit()
    sitting.type("4", "Bo: xylophonist")
    sitting.wait()
    sitting.type("referee, that was right", "Bo: me")
    assert sitting.spaces == [0, 4, 0]


def test_that_was_right_after_a_guess_is_about_the_clue_in_play():
    sitting = sit()
    sitting.win("Ann", 1)
    sitting.type("4", "Bo: xylophonist", "referee, Bo was right", "yes")
    assert sitting.spaces == [1, 4, 0]


def test_that_was_a_tie_takes_the_move_back_and_plays_a_tie_break():
    sitting = sit()
    sitting.win("Ann", 4)
    sitting.type("referee, that was a tie", "Ann and Cy")
    assert (sitting.spaces, sitting.position.may_answer) == ([0, 0, 0], ("green", "purple"))


def test_a_win_can_be_overruled():
    sitting = sit(board_length=3)
    sitting.win("Ann", 4)
    sitting.type("Bo: no, that was Bo", "Cy: yes")
    assert sitting.ctx.current.log.winners == ("Bo",)


def test_a_misheard_roll_can_be_undone():
    sitting = sit()
    sitting.type("5", "referee, undo")
    assert sitting.position.stage == Rolling()


@pytest.mark.parametrize(
    "words", ["no that's wrong, it was Bo", "Ann was wrong, Bo was right", "it was Bo, not Ann"]
)
def test_an_overrule_credits_the_player_who_is_not_denied(words):
    sitting = sit()
    sitting.win("Ann", 4)
    sitting.type(f"referee, {words}")
    assert sitting.spaces == [0, 4, 0]


def test_an_overrule_for_somebody_who_has_not_guessed_this_clue_is_about_the_last():
    sitting = sit()
    sitting.type("4", "Bo: xylophonist")
    sitting.wait()
    sitting.type("1", "Cy: oboist", "referee, Bo was right")
    assert sitting.spaces == [0, 4, 0]


@pytest.mark.parametrize(("reply", "spaces"), [("the last one", [0, 4, 0]), ("this one", [0, 1, 0])])
def test_where_either_clue_could_be_meant_the_table_is_asked_which(reply, spaces):
    sitting = sit(voiced=True)
    sitting.hear("Ann", "four")
    sitting.until("Nobody moves")
    sitting.until("roll")
    for words in ("one", "oboist", "referee i was right", reply, "yes"):
        sitting.hear("Bo", words)
    sitting.wait(1)
    assert sitting.spaces == spaces


def test_a_protest_at_being_out_does_not_strike_the_last_win():
    sitting = sit(one_answer=True)
    sitting.win("Ann", 1)
    sitting.type("3", "Bo: oboist", "Bo: referee, I didn't say that", "Bo: *")
    assert sitting.spaces == [1, 3, 0]


def test_a_change_made_while_paused_leaves_the_game_paused():
    sitting = sit()
    sitting.type("2", "referee, pause", "referee, Bo is leaving")
    assert (sitting.referee.view().paused, len(sitting.clues)) == (True, 1)
    sitting.type("referee, let's play")
    assert len(set(sitting.clues)) == 2


def test_a_winner_who_leaves_keeps_the_win():
    sitting = sit(board_length=1)
    sitting.win("Ann", 1)
    sitting.type("referee, Ann is leaving", "No way!")
    assert sitting.ctx.current.log.winners == ("Ann",)
    sitting.type("yes")
    assert sitting.ctx.players == ("Bo", "Cy")


def test_people_join_and_leave():
    sitting = sit("Ann,Bo")
    sitting.win("Bo", 2)
    sitting.type(
        "referee, Di is joining", "referee, Ed wants to join Bo's team", "Ann: referee, I have to go"
    )
    assert [side.players for side in sitting.ctx.sides] == [("Bo", "Ed"), ("Di",)]
    sitting.win("Ed", 1)
    assert sitting.position.spaces == {"orange": 3, "purple": 0}


def test_options_and_the_game_are_chosen_by_voice():
    sitting = sit(one_answer=True)
    sitting.type(
        "referee, play with bidding but without one answer", "referee, give Cy a two second head start"
    )
    options = sitting.ctx.current.options
    assert (options["bidding"], options["one_answer"], options["handicap"]) == (
        True,
        False,
        {"Ann": 2, "Bo": 2},
    )
    sitting.type("referee, let's play Blurt Junior")
    assert sitting.ctx.current.log.rules.name == "junior"


def test_stopping_by_voice_is_confirmed_first():
    sitting = sit(voiced=True)
    for reply, finished in (("no", False), ("yes", True)):
        sitting.hear("Ann", "referee stop the game")
        sitting.hear("Ann", reply)
        assert sitting.referee.finished == finished


def test_playing_again_deals_other_clues():
    sitting = sit(board_length=1)
    for _ in range(20):
        sitting.win("Ann", 1)
        sitting.type("yes please")
    assert len(set(sitting.clues)) == 20


def test_a_name_that_is_not_playing_is_pointed_out():
    sitting = sit()
    sitting.type("2", "Zed: *")
    assert "Nobody called Zed is playing. The players are Ann, Bo and Cy." in sitting.news


@pytest.mark.parametrize("command", ["that was Bo", "undo", "skip", "Di is joining", "let's play Blurt"])
def test_a_command_that_is_cut_off_by_another_still_ends_the_clue(command):
    sitting = sit()
    sitting.win("Ann", 1)
    sitting.type("2")
    old_clue = sitting.ctx.dialogue.prompt.clue
    # Not through the sitting, which would let the first command finish speaking.
    sitting.referee.handle(Typed(f"referee, {command}"))
    sitting.type("referee, what's the score")
    assert sitting.ctx.dialogue.prompt.clue != old_clue


def test_a_key_is_never_taken_for_a_name():
    sitting = Sitting("")
    sitting.type("/c", "/k")
    assert sitting.ctx.players == ()


@pytest.mark.parametrize(("words", "seconds"), [("thirty seconds", 30), ("a forty five second", 45)])
def test_a_long_handicap_is_read_whole(words, seconds):
    sitting = sit()
    sitting.type(f"referee, give Bo {words} handicap")
    assert sitting.ctx.current.options["handicap"] == {"Bo": seconds}


@pytest.mark.parametrize("later", ["harder clues", "that was Bo"])
def test_somebody_who_joins_after_the_end_plays_the_next_game(later):
    sitting = sit(board_length=2)
    sitting.win("Ann", 2)
    sitting.type("referee, Di is joining", f"referee, {later}", "yes")
    assert sitting.ctx.current.under_way
    assert "Di" in sitting.ctx.players


def test_a_handicap_is_removed_however_the_settings_spell_the_name():
    sitting = sit(handicap={"bo": 5, "Cy": 1})
    sitting.type("referee, no handicap for Bo")
    assert sitting.ctx.current.options["handicap"] == {"Cy": 1}
