"""One test for each rule of Block Party."""

import re
from unittest import mock

import pytest

from tests.support.sitting import Sitting
from voice_ref._core.messages import Picked, Sat
from voice_ref._games.block_party import scenes
from voice_ref._games.block_party.party import CHALLENGES


def sit(players="Ann,Bo,Cy", challenge=None, **options):
    """The first round is drawn from a pack that holds only this `challenge`."""
    pack = {challenge: CHALLENGES[challenge]} if challenge else CHALLENGES
    with mock.patch.object(scenes, "CHALLENGES", pack):
        return Sitting(players, game="block-party", **options)


def build(sitting):
    sitting.type("ready")
    sitting.wait()


def on_phones(players="Ann,Bo,Cy", **options):
    sitting = sit(players, **options)
    sitting.seat(*sitting.ctx.players)
    return sitting


def pick_and_build(sitting):
    """Every Builder picks their first object left. Returns who picked what."""
    picks = {}
    for name, hand in sitting.referee.hands().items():
        if hand.may_pick:
            picks[name] = next(thing for thing in hand.objects if thing not in hand.built)
            sitting.give(Picked(name, picks[name], sitting.referee.view().prompt))
    sitting.wait()
    return picks


def scores(sitting):
    return list(sitting.position.scores.values())


def miss_everything(sitting):
    played = len(sitting.position.played)
    build(sitting)
    while len(sitting.position.played) == played:
        sitting.wait()


class TestThreeToSix:
    def test_each_player_holds_a_secret_card_of_ten_objects_and_builds_each_once(self):
        sitting = on_phones()
        picks = pick_and_build(sitting)
        hands = sitting.referee.hands()
        assert [len(hand.objects) for hand in hands.values()] == [10, 10, 10]
        assert hands["Cy"].built == (picks["Cy"],)
        assert picks["Cy"] not in sitting.news + repr(sitting.referee.view())
        while not sitting.referee.hands()["Cy"].may_pick:
            sitting.wait()
        sitting.give(Picked("Cy", picks["Cy"], sitting.referee.view().prompt))
        assert sitting.referee.hands()["Cy"].picked is None

    @pytest.mark.parametrize(
        ("players", "guessers"), [("ABC", "ABCABC"), *((p, p) for p in ("ABCD", "ABCDE", "ABCDEF"))]
    )
    def test_the_rounds_give_everyone_the_same_turns_to_guess(self, players, guessers):
        sitting = sit(",".join(players))
        while sitting.ctx.current.log.winners is None:
            miss_everything(sitting)
        assert "".join(re.findall(r"(\w) guesses\. The challenge", sitting.news)) == guessers
        assert len(set(sitting.position.played)) == len(guessers)

    @pytest.mark.parametrize(
        ("challenge", "seconds"),
        list(zip(CHALLENGES, (30, 60, 60, 45, 45, 45), strict=True)),
    )
    def test_the_clock_starts_when_all_are_ready_and_runs_for_the_challenges_time(self, challenge, seconds):
        sitting = sit(challenge=challenge)
        assert f"{challenge}: {seconds} seconds" in sitting.news
        sitting.type("Bo: ready")
        assert sitting.referee.view().seconds_left is None
        sitting.type("Cy: I'm ready")
        for _ in range(seconds):
            assert sitting.position.round.built is None
            sitting.wait(1)
        assert "10 seconds! 5 4 3 2 1" in sitting.news
        assert sitting.position.round.built

    def test_a_builder_can_look_at_their_pick_while_building(self):
        sitting = on_phones()
        picks = {name: sitting.referee.hands()[name].objects[3] for name in ("Bo", "Cy")}
        for name, thing in picks.items():
            sitting.give(Picked(name, thing, sitting.referee.view().prompt))
        sitting.type("referee, pause")
        assert sitting.referee.hands()["Cy"].picked == picks["Cy"]

    def test_a_card_that_another_phone_has_seen_is_replaced(self):
        sitting = on_phones()
        seen = sitting.referee.hands()["Bo"].objects
        sitting.give(Sat("Bo", "spare"))
        assert len(objects := sitting.referee.hands()["spare"].objects) == 10
        assert objects != seen

    def test_a_pause_stops_the_clock(self):
        sitting = sit(challenge="Teeny-Weeny")
        sitting.type("ready")
        sitting.wait(10)
        sitting.type("referee, pause")
        sitting.wait(100)
        sitting.type("referee, carry on")
        assert sitting.referee.view().seconds_left == 20

    def test_a_right_guess_gives_the_guesser_and_the_builder_a_point_each(self):
        sitting = sit()
        build(sitting)
        sitting.type("Ann: a boat", "Cy: yes")
        assert scores(sitting) == [0, 0, 0]
        sitting.type("Bo: yes")
        assert scores(sitting) == [1, 1, 0]

    def test_with_phones_the_referee_judges_the_guessers_one_guess(self):
        sitting = on_phones()
        picks = pick_and_build(sitting)
        sitting.type(f"Ann: is it a {picks['Bo']}", "Ann: xylophonist", f"Ann: {picks['Cy']}")
        assert scores(sitting) == [1, 1, 0]
        assert "Bo, call steal" in sitting.news

    def test_questions_and_chatter_start_stop_and_score_nothing(self):
        sitting = sit()
        sitting.type("Bo: is everyone ready")
        assert sitting.referee.view().seconds_left is None
        sitting.type("ready", "Bo: are you done", "Cy: nearly done")
        assert sitting.position.round.built is None
        sitting.wait()
        sitting.type("Bo: okay", "Bo: no", "Cy: I don't want to steal")
        assert (scores(sitting), sitting.position.round.spent) == ([0, 0, 0], ())
        assert "Cy steals" not in sitting.news

    def test_a_list_of_guesses_is_none_and_a_long_wrong_one_is_a_miss(self):
        sitting = on_phones()
        picks = pick_and_build(sitting)
        sitting.type(f"Ann: a xylophonist or a {picks['Bo']}", "Ann: I think it is a big old xylophonist")
        assert (scores(sitting), sitting.position.round.missed) == ([0, 0, 0], True)

    def test_a_right_steal_gives_the_stealer_and_the_builder_a_point_each(self):
        sitting = sit()
        build(sitting)
        sitting.type("Bo: no", "Cy: steal", "Cy: a boat", "Bo: yes")
        assert scores(sitting) == [0, 1, 1]

    def test_a_steal_spends_the_rounds_one_token_and_neither_guesser_nor_builder_may_steal(self):
        sitting = sit("Ann,Bo,Cy,Di")
        build(sitting)
        sitting.type("Bo: no", "Ann: steal", "Bo: steal", "Di: steal", "Bo: no")
        assert sitting.position.round.spent == ("Di",)
        sitting.type("Cy: steal", "Bo: no", "Cy: no")
        assert sitting.position.thieves == ("Bo",)

    def test_a_build_nobody_names_scores_nothing_and_is_revealed(self):
        sitting = on_phones()
        picks = pick_and_build(sitting)
        sitting.type("Ann: pass")
        assert picks["Bo"] not in sitting.news
        sitting.wait()
        assert f"The object was {picks['Bo']}." in sitting.news
        assert scores(sitting) == [0, 0, 0]

    @pytest.mark.parametrize(
        ("challenge", "replies", "bonus"),
        [
            ("Teeny-Weeny", ("Cy: I used 2", "3", "nine"), [1, 0]),
            ("Chock-A-Block", ("3", "twenty one"), [0, 1]),
            ("Low Ink", ("2", "2"), [1, 1]),
            ("Technicolour", ("5", "4"), [1, 0]),
            ("Tall Order", ("Cy's",), [0, 1]),
            ("Tall Order", ("it's a tie",), [1, 1]),
        ],
    )
    def test_the_named_build_that_best_meets_the_challenge_gets_one_more_point(
        self, challenge, replies, bonus
    ):
        sitting = sit(challenge=challenge)
        build(sitting)
        sitting.type("Bo: yes", "Cy: yes", *replies)
        assert scores(sitting) == [2, 1 + bonus[0], 1 + bonus[1]]

    def test_make_it_snappy_is_timed_by_calls_of_done_among_the_builds_that_were_named(self):
        sitting = sit("Ann,Bo,Cy,Di", challenge="Make It Snappy")
        sitting.type("ready")
        for name in ("Bo", "Di", "Cy"):
            sitting.wait(2)
            sitting.type(f"{name}: done")
        sitting.type("Bo: no")
        sitting.wait()
        sitting.type("Cy: yes", "Di: yes")
        assert scores(sitting) == [2, 0, 1, 2]

    def test_the_highest_score_wins_and_tied_top_scores_share(self):
        sitting = sit("Ann,Bo,Cy,Di")
        build(sitting)
        sitting.type("Bo: yes")
        while sitting.position.round.built:
            sitting.wait()
        build(sitting)
        sitting.type("Cy: no")
        sitting.wait()
        sitting.type("Di: no")
        sitting.wait()
        sitting.type("Ann: yes")
        for _ in range(2):
            miss_everything(sitting)
        assert (scores(sitting), sitting.ctx.current.log.winners) == ([3, 3, 0, 0], ("Ann", "Bo"))

    def test_an_overrule_gives_the_guess_and_returns_the_token(self):
        sitting = sit("Ann,Bo,Cy,Di")
        build(sitting)
        sitting.type("Bo: no", "Cy: steal", "Bo: yes", "referee, Ann was right")
        assert (scores(sitting), sitting.position.round.spent) == ([1, 1, 0, 0], ())


def attempt(sitting, verdict="yes", blocks=3):
    builder = sitting.position.builder
    build(sitting)
    if sitting.position.limits.most_blocks:
        sitting.type(str(blocks))
    if sitting.position.built:
        sitting.type(f"{builder}: {verdict}")


class TestLevelTrack:
    def test_each_level_has_its_seconds_blocks_and_rewards_and_clearing_the_tenth_wins(self):
        sitting, hearts, hints = sit("Ann,Bo"), [], []
        while sitting.ctx.current.log.winners is None:
            hearts.append(sitting.position.hearts)
            hints.append(sitting.position.hints)
            attempt(sitting)
        said = sitting.news
        assert re.findall(r"(\d+) seconds, and", said) == [
            "60",
            "60",
            "45",
            "45",
            "45",
            "30",
            "30",
            "30",
            "15",
            "15",
        ]
        assert re.findall(r"(\d+) blocks at most", said) == ["15", "14", "13", "12", "12", "8", "5", "5", "3"]
        assert "Up to level 5, and you earn a Building Card. Ann, take another Building Card." in said
        assert hearts == [3, 3, 5, 5, 5, 5, 7, 7, 8, 8]
        assert hints == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3]
        assert sitting.ctx.current.log.winners == ("Ann", "Bo")

    def test_they_hold_ten_hearts_at_most(self):
        sitting = sit("Ann,Bo", starting_hearts=9)
        attempt(sitting)
        attempt(sitting)
        assert sitting.position.hearts == 10

    def test_they_take_turns_and_a_miss_or_too_many_blocks_costs_a_heart(self):
        sitting = sit("Ann,Bo")
        attempt(sitting)
        attempt(sitting, "no")
        attempt(sitting, blocks=16)
        assert (sitting.position.level, sitting.position.hearts, sitting.position.builder) == (2, 1, "Bo")

    def test_they_lose_at_no_hearts_and_hear_their_best(self):
        sitting = sit("Ann,Bo", starting_hearts=1)
        attempt(sitting)
        attempt(sitting, "no")
        assert sitting.ctx.current.log.winners == ()
        assert "You reached level 2, your best yet!" in sitting.news
        sitting.type("yes")
        attempt(sitting, "no")
        assert "You reached level 1, and your best is 2." in sitting.news

    def test_a_hint_keeps_until_it_is_used(self):
        sitting = sit("Ann,Bo", hint_levels=(2,))
        attempt(sitting)
        attempt(sitting)
        build(sitting)
        sitting.type("3", "Bo: hint please")
        assert "Ann, give a one-word hint." in sitting.news
        sitting.type("Ann: yes")
        assert (sitting.position.level, sitting.position.hints) == (4, 0)

    def test_a_player_who_has_built_all_ten_objects_is_dealt_a_new_card(self):
        sitting, built = on_phones("Ann,Bo", starting_hearts=10, hint_levels=()), []
        # Climbing only as the hearts run low makes the game last.
        for right in "00000000011001111001":
            guesser = sitting.position.guesser
            (thing,) = pick_and_build(sitting).values()
            if guesser == "Ann":
                built.append(thing)
            if sitting.position.limits.most_blocks:
                sitting.type("3")
            sitting.type(f"{guesser}: {thing if right == '1' else 'pass'}")
        hand = sitting.referee.hands()["Bo"]
        assert len(set(built)) == 10
        assert len(set(hand.objects) - set(hand.built)) >= 9


class TestAChangingTable:
    def test_somebody_who_leaves_and_comes_back_has_their_points(self):
        sitting = sit("Ann,Bo,Cy,Di")
        build(sitting)
        sitting.type("Bo: yes", "Cy: yes", "referee, Cy is leaving", "referee, Cy is back")
        assert sitting.position.scores == {"Ann": 2, "Bo": 1, "Di": 0, "Cy": 1}

    @pytest.mark.parametrize("rounds_played", [0, 3])
    def test_a_newcomer_gets_a_turn_to_guess(self, rounds_played):
        sitting = sit("Ann,Bo,Cy,Di")
        for _ in range(rounds_played):
            miss_everything(sitting)
        sitting.type("referee, Flo is joining")
        assert "of 5" in sitting.referee.view().game.banner
        while sitting.ctx.current.under_way:
            miss_everything(sitting)
        assert sitting.position.guessed == ("Ann", "Bo", "Cy", "Di", "Flo")

    @pytest.mark.parametrize(("button", "bonus"), [("Bo and Di", [1, 0, 1]), ("All of them", [1, 1, 1])])
    def test_a_tie_among_three_asks_who_tied(self, button, bonus):
        sitting = sit("Ann,Bo,Cy,Di", challenge="Tall Order")
        build(sitting)
        sitting.type("Bo: yes", "Cy: yes", "Di: yes")
        sitting.tap("A tie")
        assert sitting.lines[-1] == "A tie between whom?"
        sitting.tap(button)
        assert scores(sitting) == [3, *(1 + point for point in bonus)]


def test_in_a_typed_game_a_card_on_the_laptop_is_covered_until_its_builder_turns_it_over():
    sitting = sit(cards="laptop")
    for name, turn_over in (
        ("Bo", lambda: sitting.type("")),
        ("Cy", lambda: sitting.tap("Turn my card over")),
    ):
        sitting.type("Ann: ", "Ann: ready", "ready")
        assert f"Only {name} may look" in sitting.news and sitting.referee.view().card == ""
        turn_over()
        assert sitting.referee.view().card.startswith(f"{name}, pick one: ")
        sitting.type("ready")
    assert sitting.referee.view().seconds_left
