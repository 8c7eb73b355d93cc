"""One test for each rule of Blurt!, played through the referee. In a typed line, * is the right answer."""

import pytest

from tests.support.sitting import Sitting, box
from voice_ref._core.clue import Clue
from voice_ref._games.blurt.rules import Offer, Rolling, Showdown, Takeover, TieBreak


def sit(players="Ann,Bo,Cy", **options):
    """The table rolls, and unless colours are given, no space is anybody's own."""
    return Sitting(players, **{"dice": "table", "board_colours": ("white",)} | options)


def rotating(**options):
    """Ann reads first."""
    sitting = sit(**{"reader": "rotating"} | options)
    sitting.type("6", "2", "1")
    return sitting


def card_of(sitting, face="easier"):
    return next(card for card in box()[face] if sitting.answer in [clue.answer for clue in card])


def in_a_showdown(**options):
    """Bo has come from 1 and landed on Ann, at 4."""
    sitting = sit(**options)
    sitting.win("Ann", 4)
    sitting.win("Bo", 1)
    sitting.win("Bo", 3)
    return sitting


def offered_a_takeover():
    """Ann is on her own colour, at 1, behind Bo at 4 and Cy at 6."""
    sitting = sit(board_colours=())
    sitting.win("Cy", 6)
    sitting.win("Bo", 4)
    sitting.win("Ann", 1)
    return sitting


def bidding(**options):
    sitting = sit(bidding=True, **options)
    sitting.type("6")
    return sitting


class TestSetUp:
    def test_the_pawns_are_green_orange_purple_and_red_and_begin_on_the_start(self):
        assert sit("A,B,C,D").position.spaces == {"green": 0, "orange": 0, "purple": 0, "red": 0}

    @pytest.mark.parametrize("face", ["easier", "harder"])
    def test_a_box_has_300_cards_and_the_table_picks_one_face(self, face):
        sitting = sit(face=face)
        sitting.type("1")
        assert len(box()[face]) == 300
        assert len(card_of(sitting, face)) == 3

    @pytest.mark.parametrize(("roll", "word"), [(1, 0), (2, 0), (3, 0), (4, 1), (5, 1), (6, 1)])
    def test_on_older_cards_1_to_3_takes_the_top_word_and_4_to_6_the_bottom(self, roll, word):
        sitting = sit(edition="older")
        sitting.type(str(roll))
        assert sitting.answer == card_of(sitting)[word].answer

    @pytest.mark.parametrize(("roll", "word"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
    def test_newer_cards_have_three_words_a_face(self, roll, word):
        sitting = sit()
        sitting.type(str(roll))
        assert sitting.answer == card_of(sitting)[word].answer

    def test_the_highest_roll_reads_first_and_reading_passes_clockwise(self):
        sitting = sit(reader="rotating")
        sitting.type("2", "5", "3")
        for reader in ("Bo", "Cy", "Ann", "Bo"):
            sitting.type("1")
            assert f"{reader} sits out" in sitting.news
            sitting.wait()

    def test_sides_tied_on_the_opening_roll_roll_again(self):
        sitting = sit(reader="rotating")
        sitting.type("5", "2", "5")
        assert "Ann and Cy roll again" in sitting.news
        sitting.type("1", "3")
        assert "Cy goes first" in sitting.news

    def test_the_track_has_40_spaces_in_a_cycle_of_the_pawn_colours(self):
        assert Sitting().referee.view().game.track.colours == ("green", "orange", "purple", "red") * 10

    def test_owners_can_set_their_boards_length_and_colours(self):
        track = Sitting(board_length=3, board_colours=("red", "white")).referee.view().game.track
        assert track.colours == ("red", "white", "red")

    def test_the_fifth_and_sixth_sides_are_blue_and_yellow_and_join_the_cycle(self):
        assert Sitting("A,B,C,D,E,F").position.board.colours[4:] == ("blue", "yellow")

    def test_more_than_six_people_are_put_in_teams(self):
        sitting = Sitting("A,B,C,D,E,F,G")
        assert "let's have teams" in sitting.news
        assert [side.players for side in sitting.ctx.sides] == [("A", "E"), ("B", "F"), ("C", "G"), ("D",)]

    @pytest.mark.parametrize("reader", ["referee", "rotating", "human"])
    def test_one_can_practise(self, reader):
        sitting = sit("Ann", reader=reader)
        sitting.win("Ann", 2)
        assert sitting.spaces == [2]

    def test_a_human_reader_is_shown_the_clue_and_the_referee_only_listens(self):
        sitting = rotating(reader="human")
        sitting.type("1")
        assert f"Ann to read aloud: {card_of(sitting)[0].text}" in sitting.news
        assert sitting.clues == []
        sitting.type("Bo: *")
        assert sitting.spaces == [0, 1, 0]

    def test_a_called_roll_must_be_from_one_to_six(self):
        sitting = sit()
        sitting.type("7", "Ann: I rolled a four", "Ann: *")
        assert sitting.spaces == [4, 0, 0]


class TestATurn:
    def test_the_roll_is_the_prize_and_the_first_to_say_the_word_moves(self):
        sitting = sit()
        sitting.win("Bo", 5)
        assert sitting.spaces == [0, 5, 0]

    def test_answers_count_from_the_moment_reading_begins(self):
        sitting = sit(voiced=True)
        sitting.hear("Ann", "three")
        assert sitting.ctx.dialogue.speaking
        sitting.hear("Cy", "*")
        assert sitting.spaces == [0, 0, 3]

    def test_the_readers_team_may_not_answer(self):
        sitting = rotating(players="Ann+Di,Bo,Cy")
        sitting.type("3", "Ann: *", "Di: *")
        assert sitting.spaces == [0, 0, 0]
        sitting.type("Bo: *")
        assert sitting.spaces == [0, 3, 0]

    def test_wrong_guesses_are_free_and_unlimited(self):
        sitting = sit()
        sitting.type("2", *["Ann: xylophonist"] * 100, "Ann: *")
        assert sitting.spaces == [2, 0, 0]

    def test_if_nobody_finds_it_in_time_the_answer_is_given_and_nobody_moves(self):
        sitting = sit()
        sitting.type("2")
        answer = sitting.answer
        sitting.wait(9.9)
        assert "Nobody moves" not in sitting.news
        sitting.wait(0.2)
        assert f"{answer}. Nobody moves." in sitting.news
        assert sitting.spaces == [0, 0, 0]

    def test_only_tied_sides_play_a_new_card_for_the_same_roll(self):
        sitting = sit()
        sitting.type("4")
        first = card_of(sitting)
        sitting.type("Ann+Bo: *")
        assert card_of(sitting) != first
        sitting.type("Cy: *", "Bo: *")
        assert sitting.spaces == [0, 4, 0]

    def test_team_mates_do_not_tie_with_each_other(self):
        sitting = sit("Ann+Bo,Cy")
        sitting.type("4", "Ann+Bo: *")
        assert sitting.spaces == [4, 0]

    @pytest.mark.parametrize(
        ("said", "moves"),
        [
            ("flowers", 1),
            ("um, is it a flower", 1),
            ("flour", 1),
            ("Blossom!", 1),
            ("tower", 0),
            ("floor", 0),
        ],
    )
    def test_plurals_articles_homophones_and_alternatives_are_right_but_close_words_are_not(
        self, said, moves
    ):
        cards = [(Clue("flower", f"Clue {n}", ("blossom",)),) for n in range(2)]
        sitting = sit("Ann", decks={"easier": cards})
        sitting.type("1", f"Ann: {said}")
        assert sitting.spaces == [moves]

    def test_a_tie_break_has_three_clues_at_most(self):
        sitting = sit()
        sitting.type("4", "Ann+Bo: *")
        for _ in range(3):
            assert isinstance(sitting.position.stage, TieBreak)
            sitting.wait()
        assert (sitting.position.stage, sitting.spaces) == (Rolling(), [0, 0, 0])

    def test_a_tie_inside_a_tie_break_narrows_it(self):
        sitting = sit()
        sitting.type("4", "Ann+Bo+Cy: *", "Ann+Cy: *")
        assert sitting.position.may_answer == ("green", "purple")


class TestShowdown:
    def test_landing_on_another_pawn_starts_a_duel_of_those_two_alone(self):
        sitting = in_a_showdown()
        sitting.type("Cy: *")
        assert sitting.position.stage == Showdown("orange", "green", came_from=1)

    def test_someone_neutral_reads_it(self):
        sitting = rotating(reader="human")
        sitting.win("Bo", 2)
        sitting.win("Cy", 2)
        assert "Showdown: Cy against Bo. Nobody else. Ann to read aloud" in sitting.news

    def test_if_the_newcomer_wins_the_other_pawn_goes_back_to_where_it_came_from(self):
        sitting = in_a_showdown()
        sitting.type("Bo: *")
        assert sitting.spaces == [1, 4, 0]
        assert "Bo keeps the space. Green goes back to 1." in sitting.news

    def test_if_the_holder_wins_the_newcomer_goes_back(self):
        sitting = in_a_showdown()
        sitting.type("Ann: *")
        assert sitting.spaces == [4, 1, 0]

    def test_the_order_of_readers_is_not_disturbed(self):
        sitting = rotating()
        sitting.win("Bo", 2)
        sitting.win("Cy", 2)
        sitting.type("Bo: *")
        assert (sitting.spaces, sitting.position.reader) == ([0, 2, 0], "purple")

    def test_the_start_is_shared_in_peace(self):
        sitting = sit()
        sitting.win("Ann", 2)
        sitting.win("Bo", 2)
        sitting.type("Bo: *")
        assert (sitting.spaces, sitting.position.stage) == ([0, 2, 0], Rolling())

    def test_after_three_unanswered_clues_the_holder_has_won(self):
        sitting = in_a_showdown()
        for _ in range(3):
            assert sitting.spaces == [4, 4, 0]
            sitting.wait()
        assert sitting.spaces == [4, 1, 0]


class TestTakeover:
    def test_a_side_on_its_own_colour_may_challenge_any_side_ahead_and_a_win_swaps_the_pawns(self):
        sitting = offered_a_takeover()
        sitting.type("Ann: Bo, not Cy")
        assert sitting.position.stage == Takeover("green", "orange")
        sitting.type("Cy: *", "Ann: *")
        assert sitting.spaces == [4, 1, 6]

    def test_a_loss_changes_nothing(self):
        sitting = offered_a_takeover()
        sitting.type("Ann: yes", "Ann: purple", "Cy: *")
        assert (sitting.spaces, sitting.position.stage) == ([1, 4, 6], Rolling())

    def test_only_that_side_decides_and_silence_declines(self):
        sitting = offered_a_takeover()
        sitting.type("Bo: yes")
        assert sitting.position.stage == Offer("green")
        sitting.wait()
        assert sitting.position.stage == Rolling()

    def test_it_is_not_offered_with_nobody_ahead(self):
        sitting = sit(board_colours=())
        sitting.win("Ann", 1)
        assert sitting.position.stage == Rolling()

    @pytest.mark.parametrize(("winner", "stage"), [("Ann", Offer("green")), ("Bo", Rolling())])
    def test_it_is_offered_after_a_showdown_only_if_the_side_still_stands_there(self, winner, stage):
        sitting = sit(board_colours=())
        sitting.win("Cy", 6)
        sitting.win("Bo", 1)
        sitting.win("Ann", 1)
        sitting.type(f"{winner}: *")
        assert sitting.position.stage == stage

    def test_a_swap_sets_off_nothing_further(self):
        sitting = sit(board_colours=("green",))
        sitting.win("Cy", 6)
        sitting.win("Bo", 4)
        sitting.win("Ann", 1)
        sitting.type("Ann: Bo", "Ann: *")
        assert (sitting.spaces, sitting.position.stage) == ([4, 1, 6], Rolling())

    def test_after_three_unanswered_clues_nothing_changes(self):
        sitting = offered_a_takeover()
        sitting.type("Ann: Cy")
        for _ in range(3):
            assert isinstance(sitting.position.stage, Takeover)
            sitting.wait()
        assert (sitting.spaces, sitting.position.stage) == ([1, 4, 6], Rolling())


class TestWinning:
    @pytest.mark.parametrize("roll", [2, 6])
    def test_the_first_pawn_to_complete_the_lap_wins_and_overshooting_is_fine(self, roll):
        sitting = sit(board_length=7)
        sitting.win("Cy", 5)
        assert sitting.ctx.current.log.winners is None
        sitting.win("Cy", roll)
        assert (sitting.ctx.current.log.winners, sitting.spaces) == (("Cy",), [0, 0, 7])

    def test_a_short_deck_says_when_it_runs_out_and_the_leader_wins(self):
        sitting = sit(decks={"easier": [(Clue("kettle", "It boils"),)]})
        sitting.win("Bo", 2)
        sitting.type("3")
        assert "The deck has run out of clues. Furthest along, Bo wins!" in sitting.news


class TestOneAnswer:
    def test_a_sides_first_wrong_answer_puts_it_out_for_that_turn(self):
        sitting = sit("Ann+Di,Bo", one_answer=True)
        sitting.type("2", "Ann: is it a xylophonist", "Di: *")
        assert "Ann and Di are out, on xylophonist." in sitting.news
        sitting.type("Bo: *")
        sitting.win("Di", 1)
        assert sitting.spaces == [1, 2]

    def test_the_clue_ends_when_everybody_is_out(self):
        sitting = sit("Ann,Bo", one_answer=True)
        sitting.type("2", "Ann: xylophonist", "Bo: oboist")
        assert "Nobody moves" in sitting.news

    @pytest.mark.parametrize(
        "remark",
        [
            "ha ha ha",
            "um",
            "hmm, er",
            "oh no",
            "nice one",
            "Mum",
            "Bo",
            "good luck",
            "I don't know",
            "referee, what's the score",
            "what was that",
        ],
    )
    def test_laughter_fillers_and_commands_are_not_answers(self, remark):
        sitting = sit(one_answer=True)
        sitting.type("2", f"Ann: {remark}", "Ann: *")
        assert sitting.spaces == [2, 0, 0]

    @pytest.mark.parametrize(("speakers", "clear"), [("Ann", False), ("Ann Bo", True), ("Ann ?", True)])
    def test_nobody_is_put_out_by_a_noise_or_a_doubtful_voice(self, speakers, clear):
        sitting = sit(one_answer=True, voiced=True)
        sitting.hear("Ann", "two")
        sitting.hear(speakers, "cough", clear=clear)
        sitting.hear("Ann", "*")
        assert sitting.spaces == [2, 0, 0]

    def test_the_table_can_overrule_who_is_out(self):
        sitting = sit(one_answer=True)
        sitting.type("2", "Ann: xylophonist", "referee, that was Bo")
        assert "Ann, you're back in. Bo is out, on xylophonist." in sitting.news
        sitting.type("Bo: *", "Ann: *")
        assert sitting.spaces == [2, 0, 0]


class TestBidding:
    def test_on_a_six_the_clues_length_is_announced(self):
        sitting = bidding()
        sitting.wait()
        assert f"This clue has {len(sitting.clues[0].split())} words" in sitting.news

    def test_other_rolls_are_played_as_usual(self):
        sitting = sit(bidding=True)
        sitting.win("Ann", 5)
        assert sitting.spaces == [5, 0, 0]

    def test_the_lowest_bidder_alone_hears_that_many_words_and_goes_six_forward(self):
        sitting = bidding()
        sitting.type("Cy: five", "Ann: I can do it in 3")
        assert "Cy bids 5" in sitting.news
        sitting.wait()
        assert len(sitting.clues[0].split()) == 3
        sitting.type("Cy: *", "Ann: *")
        assert sitting.spaces == [6, 0, 0]

    @pytest.mark.parametrize("one_answer", [False, True])
    def test_a_wrong_answer_goes_six_back(self, one_answer):
        sitting = sit(bidding=True, one_answer=one_answer)
        sitting.win("Ann", 4)
        sitting.win("Ann", 4)
        sitting.type("6", "Ann: 1", "Ann: xylophonist")
        assert sitting.spaces == [2, 0, 0]

    def test_a_bid_must_be_lower_than_the_last_and_at_least_one(self):
        sitting = bidding()
        sitting.type("Cy: 4", "Ann: 4", "Bo: 5", "Bo: 0", "Bo: I can't do it in 3", "Bo: wait one second")
        sitting.type("referee, carry on")
        sitting.wait()
        assert "Cy alone, in 4 words" in sitting.news

    def test_with_no_bid_the_turn_is_played_in_the_ordinary_way(self):
        sitting = bidding()
        sitting.wait()
        sitting.type("Bo: xylophonist", "Bo: *")
        assert sitting.spaces == [0, 6, 0]

    def test_a_bidder_who_skips_has_given_up(self):
        sitting = sit(bidding=True)
        sitting.win("Ann", 2)
        sitting.type("6", "Ann: 1", "referee, skip")
        assert sitting.spaces == [0, 0, 0]

    def test_going_back_stops_at_the_start(self):
        sitting = sit(bidding=True)
        sitting.win("Ann", 2)
        sitting.type("6", "Ann: 1")
        sitting.wait()
        assert sitting.spaces == [0, 0, 0]

    def test_going_back_passes_on_to_the_nearest_free_space(self):
        sitting = sit(bidding=True)
        for name, roll in (("Ann", 5), ("Ann", 4), ("Bo", 3), ("Cy", 2)):
            sitting.win(name, roll)
        sitting.type("6", "Ann: 1", "Ann: xylophonist")
        assert (sitting.spaces, sitting.position.stage) == ([1, 3, 2], Rolling())


class TestHandicap:
    def test_a_handicapped_sides_answers_count_only_after_the_head_start(self):
        sitting = sit(handicap={"ann": 3})
        sitting.type("2", "Ann: *")
        sitting.wait(2.9)
        sitting.type("Ann: *")
        assert sitting.spaces == [0, 0, 0]
        sitting.wait(0.2)
        sitting.type("Ann: *")
        assert sitting.spaces == [2, 0, 0]

    def test_a_pause_does_not_use_up_the_head_start(self):
        sitting = sit(handicap={"Ann": 3})
        sitting.type("2", "referee, pause")
        sitting.wait(10)
        sitting.type("referee, carry on", "Ann: *")
        assert sitting.spaces == [0, 0, 0]

    def test_the_others_need_not_wait(self):
        sitting = sit(handicap={"Ann": 3})
        sitting.win("Bo", 2)
        assert sitting.spaces == [0, 2, 0]
