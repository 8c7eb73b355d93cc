"""What the screens are offered, and what their taps do."""

import queue
import re

import pytest

from tests.games.test_interruptions import at_phones, build, pick
from tests.support.sitting import WITH_PHONES, Sitting, deck_of
from tests.web.scenes import Filmed
from voice_ref._app.planning import with_own_clues
from voice_ref._app.session import Session
from voice_ref._app.typed_io import TypedIO
from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.intent import OptionChange
from voice_ref._core.messages import Picked, Sat, Save, Say, Shelve, Show, Typed
from voice_ref._core.side import Side
from voice_ref._core.speech import Match
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.setup import Unfinished
from voice_ref._ui.screen import Frame
from voice_ref._ui.web import controls, settings, ways
from voice_ref._ui.web.phone_state import phone_state
from voice_ref._ui.web.requests import Order

TEAMS = ("Foxes", "Owls", "Hares")


def test_the_lobby_waits_and_is_run_from_the_screen():
    sitting = Sitting("", plan=WITH_PHONES)
    sitting.order("begin")
    assert "Nobody has joined" in sitting.news
    for name in ("Ann", "Bo", "Cy", "Di"):
        sitting.order("join", name=name)
    sitting.seat("Cy")
    sitting.order("rename", meant=("Cy",), name="Cyrus")
    sitting.order("pawn", meant=("Bo",), colour="green")
    sitting.order("pawn", meant=("Cyrus",), colour="blue")
    sitting.order("leave", meant=("Di",))
    sitting.order("again", game="junior")
    sitting.order("options", change=OptionChange({"board_length": 20}, "Short."))
    sitting.type("Ed")
    sitting.wait(3600)
    assert not sitting.ctx.current.started
    sitting.order("begin")
    assert sitting.ctx.sides[:2] == (Side("green", ("Ann", "Bo")), Side("blue", ("Cyrus",)))
    assert (sitting.ctx.players[-1], sitting.referee.hands()["Cy"].player) == ("Ed", "Cyrus")
    assert (sitting.ctx.current.log.started.game, sitting.position.options.board_length) == ("junior", 20)


def test_those_who_were_added_on_a_screen_are_heard_before_the_first_clue():
    sitting = Sitting("", voiced=True, plan=WITH_PHONES)
    sitting.hear("", "I'm Ann, and I like cake.", seconds=2)
    sitting.until("Who's next?")
    sitting.order("join", name="Bo")
    for _ in range(20):
        sitting.wait(30)
    assert sitting.ctx.players == ("Ann", "Bo") and not sitting.ctx.current.started
    sitting.order("begin")
    assert "Bo, tell me" in sitting.news
    sitting.hear("", "I like toast and jam", seconds=2)
    sitting.until("Blurt!")
    assert sitting.ctx.enrolment.known == {"Ann", "Bo"}


@pytest.mark.parametrize("voiced", [False, True])
def test_named_players_have_time_to_take_their_seats(voiced):
    sitting = Sitting(plan=WITH_PHONES, voiced=voiced)
    sitting.wait(3600)
    assert not sitting.clues
    sitting.hear("Ann", "go")
    assert sitting.ctx.current.started


@pytest.mark.parametrize("voiced", [False, True])
def test_play_again_stays_alive(voiced):
    sitting = Sitting(voiced=voiced, board_length=1, plan={"screen": True})
    sitting.hear("Ann", "*")
    sitting.until("Play again?")
    for _ in range(5):
        sitting.hear("Bo", "what a lovely evening")
        sitting.wait(600)
    sitting.hear("Bo", "yes") if voiced else None
    assert sitting.referee.view().heard and sitting.referee.view().winners
    sitting.tap("Play again")
    assert sitting.ctx.current.under_way and not sitting.referee.view().heard


def test_who_was_it_a_tie_and_a_takeover_have_buttons_and_a_clock():
    sitting = at_phones("blurt", "Ann,Bo,Cy", dice="table")
    sitting.tap("4")
    sitting.type("*")
    assert sitting.buttons("Cy") == ("Ann", "Bo", "Cy", "A tie", "Nobody")
    assert sitting.referee.view().seconds_left == 8
    sitting.tap("Cy", "Ann")
    sitting.order("tie", "Bo")
    sitting.tap("Bo", "Bo")
    sitting.tap("Cy", "Bo")
    assert sitting.referee.view().answering == ("Bo", "Cy")
    sitting.send("Cy", sitting.answer)
    sitting.tap("2")
    sitting.send("Bo", sitting.answer)
    assert (sitting.buttons("Bo"), sitting.buttons("Ann")) == (("Challenge Cy", "Stay here"), ())
    sitting.tap("Challenge Cy", "Bo")
    sitting.send("Bo", sitting.answer)
    assert sitting.spaces == [0, 4, 2]


@pytest.mark.parametrize("paused", [False, True])
def test_stopping_is_confirmed_and_leads_to_a_lobby_that_waits(paused):
    sitting = at_phones("blurt")
    players = sitting.ctx.players
    if paused:
        sitting.order("pause")
    sitting.order("stop", "Bo")
    assert sitting.ctx.current.under_way
    sitting.requests.clear()
    sitting.tap("Yes", "Bo")
    sitting.wait(3600)
    view = sitting.referee.view()
    assert (view.dealt, view.paused, view.seated, sitting.referee.finished) == (None, False, players, False)
    # The stopped game is still the last one saved, and so is the one that the next start offers.
    assert Shelve() in sitting.requests and not any(isinstance(each, Save) for each in sitting.requests)
    sitting.order("begin")
    assert sitting.ctx.current.under_way
    for _ in range(2):
        sitting.type("referee stop the game")
    assert sitting.referee.finished


def test_with_no_screen_stopping_ends_the_program():
    sitting = Sitting()
    sitting.type("referee stop the game")
    assert sitting.referee.finished


@pytest.mark.parametrize("name", ["quick", "little", "full", "spelling", "blocks"])
def test_a_way_to_play_and_start_begin_a_game(name):
    sitting = Sitting(plan=WITH_PHONES)
    sitting.give(way := ways.arrangement(name))
    assert [each.name for each in ways.on_offer(sitting.referee.view()) if each.chosen] == [name]
    sitting.order("begin")
    started = sitting.ctx.current.log.started
    assert sitting.ctx.current.under_way and started.game == way.game
    assert way.options.items() <= started.options.items()


def test_no_label_in_the_form_says_i_or_you():
    labels = [each.label for game in GAMES for values in settings.values_of(game).values() for each in values]
    assert not [label for label in labels if re.search(r"\b(I|[Yy]ou)\b", label)]


def test_carrying_on_a_game_that_is_offered_takes_one_tap():
    first = at_phones("blurt")
    unfinished = Unfinished(first.ctx.current.log, first.ctx.setup.dealer, offer=True)
    sitting = Sitting("", plan=WITH_PHONES | {"unfinished": unfinished})
    sitting.tap("Carry on")
    assert sitting.ctx.dialogue.prompt.racing


def test_a_thirteenth_name_is_told_of_classes():
    sitting = Sitting(",".join(f"Al{letter}+Bo{letter}" for letter in "abcdef"), plan=WITH_PHONES)
    sitting.order("join", name="Zed")
    assert "as a class" in sitting.news and "as a class" in sitting.referee.view().no_room


def test_bids_keep_their_places_and_cover_the_whole_clue():
    clue = Clue("kettle", "It sits in the kitchen and whistles when the water is hot")
    sitting = at_phones("blurt", bidding=True, dice="table", decks=with_own_clues([clue]))
    sitting.tap("6")
    before = [reply.label for reply in sitting.referee.hands()["Ann"].replies]
    assert before[-2:] == ["12 words", "Pass"]
    sitting.tap("3 words", "Bo")
    assert [reply.label for reply in sitting.referee.hands()["Ann"].replies] == before
    assert sitting.buttons("Ann") == ("1 word", "2 words", "Pass")


def test_the_clock_shows_with_hints_on_and_starts_full_for_a_guess():
    view = at_phones("blurt", hints=True).referee.view()
    assert view.seconds_left == view.seconds_allowed == 10
    sitting = at_phones("block-party", "Ann,Bo,Cy")
    build(sitting)
    sitting.wait(5)
    view = sitting.referee.view()
    assert (view.seconds_left, view.seconds_allowed) == (20, 25)


def test_a_close_call_can_be_reversed_with_a_tap():
    sitting = Sitting(voiced=True, dice="table", board_colours=("white",), plan={"screen": True})
    sitting.hear("Ann", "three")
    sitting.hear("Ann Cy", "*", chances={"Ann": 0.78, "Cy": 0.2})
    view = sitting.referee.view()
    assert (view.spotlight.kind, view.objectors) == ("close", ("Cy", "Bo"))
    order = Order("award", view.prompt, "Cy")
    for given in controls.inputs_for(order, Frame(view, "", 0.5, {}), None, "", on_the_table=True):
        sitting.give(given)
    assert sitting.spaces == [0, 0, 3]


def test_the_menus_hint_spends_one_on_the_level_track():
    sitting = at_phones("block-party", "Ann,Bo", hint_levels=(1,))
    sitting.order("hint", "Bo")
    assert "when it's time to guess" in sitting.news and sitting.position.hints == 1
    pick(sitting, "Ann")
    sitting.tap("Done", "Ann")
    sitting.order("hint", "Bo")
    assert "Ann, give a one-word hint." in sitting.news and sitting.position.hints == 0


def test_a_builder_who_types_is_not_ready_without_a_pick_and_gives_no_object_away():
    sitting = at_phones("block-party", "Ann,Bo")
    thing = sitting.referee.hands()["Ann"].objects[0]
    assert not any(sitting.send("Ann", words).taken for words in ("ready", thing))
    assert sitting.referee.view().awaited == ("Ann",) and sitting.referee.view().seconds_left is None
    sitting.give(Picked("Ann", thing, sitting.referee.view().prompt))
    assert not sitting.send("Ann", f"it's a {thing}").taken
    sitting.tap("Done", "Ann")
    assert not sitting.send("Ann", thing).taken
    assert not sitting.referee.view().heard


@pytest.mark.parametrize("voiced", [False, True])
def test_a_teacher_marks_the_teams_in_any_order_and_may_change_her_mind(voiced):
    sitting = Sitting(
        "Ann+Bo,Cy+Di,Ed+Flo", game="junior", voiced=voiced, plan={"titles": TEAMS, "screen": True}
    )
    sitting.order("begin")
    for label in ("Hares: right", "Owls: right", "Owls: misspelled"):
        sitting.tap(label)
    chosen = [reply.label for reply in sitting.referee.view().replies if reply.chosen]
    assert chosen == ["Owls: misspelled", "Hares: right"]
    sitting.tap("Foxes: no answer")
    assert sitting.spaces == [0, 3, 4]


def test_a_tablet_is_told_its_own_result_and_nobody_elses():
    table = Filmed([["Ann", "Bo"], ["Cy"]], {"titles": TEAMS[:2]}, game="junior")
    table.order("begin")
    word = table.answer
    table.send("Bo", "xylofone")
    table.send("Cy", word + word[-1])
    table.give(Sat("Bo", "borrowed"))
    table.send("Ann", word)

    def told(phone):
        return [phone_state(frame, phone, "", (), None, had_a_seat=True) for frame in table.frames]

    assert any(state.instruction.heading == "Spot on!" for state in told("Ann"))
    assert any(f"You wrote {word + word[-1]}" in state.instruction.detail for state in told("Cy"))
    for phone in ("Ann", "borrowed", "one with no seat"):
        assert "xylofone" not in str(told(phone)) and word + word[-1] not in str(told(phone))


def test_a_question_that_has_been_answered_is_no_longer_the_caption():
    table = Filmed([["Ann"], ["Bo"]])
    table.order("begin")
    table.order("stop", "Bo")
    assert "Stop the game?" in table.now.caption
    table.tap("No", "Bo")
    assert table.now.caption == "" and table.now.view.clue


def test_a_bid_shows_no_old_clue_says_who_may_answer_and_only_its_bidder_gives_up():
    sitting = at_phones("blurt", bidding=True, dice="table")
    sitting.win("Bo", 1)
    sitting.tap("6")
    assert sitting.referee.view().clue == ""
    sitting.tap("1 word", "Bo")
    assert sitting.referee.view().game.status == "Only Bo may answer."
    assert sitting.send("Ann", sitting.answer).remark == "This one isn't yours to answer."
    sitting.order("skip", "Ann")
    assert "Only Bo can give up" in sitting.news and sitting.spaces[1] == 1
    sitting.order("skip", "Bo")
    assert sitting.spaces[1] == 0


def test_a_team_that_is_out_is_shown_and_told():
    sitting = at_phones("blurt", "Ann+Di,Bo,Cy", one_answer=True)
    assert sitting.send("Ann", "xylophonist").remark == "Not \u201cxylophonist\u201d."
    view = sitting.referee.view()
    assert (view.out, view.answering, view.game.status) == (
        ("Ann", "Di"),
        ("Bo", "Cy"),
        "Only Bo or Cy may answer.",
    )
    assert sitting.send("Di", sitting.answer).remark == "You're out of this one."


def test_that_was_right_during_a_live_clue_asks_which_and_gives_nothing_away():
    sitting = at_phones("blurt", dice="table")
    sitting.win("Ann", 1)
    sitting.tap("3")
    answer, _ = sitting.answer, sitting.news
    sitting.order("right", "Bo")
    sitting.tap("This clue", "Bo")
    assert answer not in sitting.news.replace(sitting.clues[-1], "") and sitting.answer == answer
    sitting.send("Cy", "xylophonist")
    sitting.order("right", "Bo")
    sitting.tap("This clue", "Bo")
    sitting.send("Bo", "that was Bo")
    assert sitting.spaces == [1, 0, 0, 0]


def test_a_reader_gets_the_answer_and_rules_but_whoever_takes_the_seat_does_not():
    sitting = at_phones("blurt", "Ann,Bo,Cy", reader="human")
    (reader,), view = sitting.referee.view().readers, sitting.referee.view()
    assert {n: h.to_read for n, h in sitting.referee.hands().items() if h.to_read} == {
        reader: (view.clue, sitting.answer)
    }
    assert sitting.buttons(view.answering[0]) == ()
    sitting.give(Sat(reader, "spare"))
    assert sitting.referee.hands()["spare"].to_read is None
    sitting.seat(reader)
    sitting.tap(f"{view.answering[0]} said it", reader)
    assert sitting.ctx.current.log.last(Ruled).player == view.answering[0]


@pytest.mark.parametrize(("command", "name", "spaces"), [("right", "Bo", [4, 3]), ("nobody", "Ann", [0, 0])])
def test_a_junior_mark_is_corrected_with_name_buttons(command, name, spaces):
    sitting = at_phones("junior", "Ann,Bo", decks=deck_of())
    sitting.send("Ann", sitting.answer)
    sitting.send("Bo", "zzz")
    word = sitting.answer
    sitting.order(command, "Ann")
    assert not sitting.send("Bo", word).taken
    assert word not in str(sitting.referee.view().heard)
    sitting.tap(name, "Ann")
    assert sitting.spaces == spaces and sitting.send("Bo", word).taken


def test_words_to_practise_stay_on_each_childs_phone():
    sitting = at_phones("junior", "Ann,Bo", board_length=4, decks=deck_of())
    sitting.send("Ann", word := sitting.answer)
    sitting.send("Bo", "zzz")
    assert [hand.to_practise for hand in sitting.referee.hands().values()] == [(), (word,)]


def test_a_late_line_is_refused_so_that_it_stays_in_the_box():
    sitting = at_phones("blurt")
    prompt = sitting.referee.view().prompt
    sitting.send("Ann", sitting.answer)
    sitting.give(Typed("kettle", "Bo", prompt))
    assert not sitting.referee.hands()["Bo"].receipt.taken


def test_the_caption_moves_on_after_a_pause_and_a_builders_buttons_say_what_they_mean():
    sitting = at_phones("block-party", "Ann,Bo,Cy")
    build(sitting)
    assert sitting.buttons("Bo") == ("Yes, Ann got it", "No, Ann missed")
    sitting.order("pause")
    sitting.order("resume")
    assert "On we go." in sitting.news


def test_a_tap_does_not_wait_for_speech_to_be_decoded():
    sitting = Sitting(voiced=True, plan={"screen": True})
    sitting.hear("Ann Bo", "*", match=Match.RIGHT)
    sitting.until("Who was")
    sitting.tap("Bo")
    assert sitting.ctx.current.log.last(Ruled).player == "Bo"


def test_rolled_a_is_understood_as_it_sounds():
    sitting = Sitting(voiced=True, dice="table")
    sitting.hear("Ann", "I roll to three")
    sitting.until("3")
    assert sitting.position.stage.roll == 3


@pytest.mark.parametrize("reader_has_a_phone", [True, False])
def test_a_readers_clue_reaches_no_screen_when_they_change_phones_or_have_none(reader_has_a_phone):
    sitting = Sitting("Ann,Bo", plan=WITH_PHONES, reader="human")
    sitting.seat(*sitting.ctx.players if reader_has_a_phone else ())
    sitting.order("begin")
    view = sitting.referee.view()
    sitting.give(Sat(view.readers[0], "spare" if reader_has_a_phone else None))
    sitting.order("repeat")
    assert Session(sitting.referee, TypedIO(queue.Queue()), [])._frame().clue_so_far == ""
    assert not any(hand.to_read for hand in sitting.referee.hands().values())
    told = [each for each in sitting.requests if isinstance(each, Say | Show) and view.clue in each.text]
    assert told and all(isinstance(each, Show) and each.private for each in told)


@pytest.mark.parametrize(("words", "taken"), [("*", True), ("go", False)])
def test_an_answer_from_a_page_that_still_shows_the_lobby_is_taken(words, taken):
    sitting = Sitting("Ann,Bo", game="junior", plan=WITH_PHONES)
    sitting.seat("Ann", "Bo")
    prompt = sitting.referee.view().prompt
    sitting.order("begin")
    sitting.give(Typed(words.replace("*", sitting.answer), "Bo", prompt))
    assert (sitting.referee.hands()["Bo"].receipt.taken, "Bo" in sitting.referee.view().writers) == (
        taken,
        not taken,
    )
