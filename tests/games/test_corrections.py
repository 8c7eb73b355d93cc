"""Any ruling can be put right, and undo takes back the last thing that anybody did."""

import pytest

from tests.games.test_block_party_rules import build, on_phones, pick_and_build, scores
from tests.games.test_block_party_rules import sit as block_party
from tests.games.test_interruptions import at_phones, pick
from tests.support.sitting import WITH_PHONES, Sitting
from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.intent import Intent
from voice_ref._games.blurt.rules import Rolling, Showdown


def play(*turns, players="Ann,Bo,Cy", **options):
    """Each turn is a winner and a roll, or for a showdown, a winner alone."""
    sitting = Sitting(players, **{"dice": "table", "board_colours": ("white",)} | options)
    for name, *roll in map(str.split, turns):
        sitting.type(*roll, f"{name}: *")
    sitting.news  # noqa: B018 (it marks all as read)
    return sitting


def words(sitting):
    return [ruled.answer for ruled in sitting.ctx.current.log.standing_of(Ruled)]


@pytest.mark.parametrize(
    "sentence",
    [
        "{} was Cy", "Cy said {} first", "give {} to Cy", "Cy was right on {}", "the word {} was Cy, not Ann",
        "the first clue was Cy", "clue one was Cy", "three clues ago was Cy", "that was Cy on question 1",
    ],
)  # fmt: skip
def test_an_earlier_ruling_is_found_by_its_word_or_its_place_and_later_turns_keep_their_winners(sentence):
    sitting = play("Ann 1", "Bo 2", "Ann 5")
    sitting.type("referee, " + sentence.format(words(sitting)[0]))
    assert sitting.spaces == [5, 2, 1]
    assert f"{words(sitting)[0].capitalize()} goes to Cy." in sitting.news


def test_the_one_before_and_a_ruling_that_there_never_was():
    sitting = play("Ann 1", "Bo 2", "Ann 5")
    sitting.type("referee, the one before was wrong", "referee, clue nine was Bo")
    assert sitting.spaces == [6, 0, 0] and "I can't find that one." in sitting.news


def violin_and_pencil():
    cards = [(Clue(word, f"Clue for {word[::-1]}"),) for word in ("violin", "pencil", "kettle")]
    games = (
        Sitting(decks={"easier": cards}, seed=n, dice="table", board_colours=("white",)) for n in range(99)
    )
    for sitting in games:
        sitting.type("3", "Ann: *", "4", "Ann: *")
        if words(sitting) == ["violin", "pencil"]:
            return sitting


@pytest.mark.parametrize(
    "said", ["violn was Cy", "violins was Cy", "give voilin to Cy", "correct an earlier one/violn/Cy"]
)
def test_a_plural_or_a_slip_finds_its_ruling(said):
    sitting = violin_and_pencil()
    sitting.type(*f"referee, {said}".split("/"))
    assert sitting.spaces == [4, 0, 3]


@pytest.mark.parametrize(
    "said",
    [
        "the fiddle one was Cy", "zebra was Bo", "kettle was wrong", "give ice cream to Bo",
        "Bo was right on zebra",
    ],
)  # fmt: skip
def test_a_word_that_finds_no_ruling_changes_none(said):
    sitting = violin_and_pencil()
    sitting.type(f"referee, {said}", "yes")
    assert sitting.spaces == [7, 0, 0] and "I can't find that one." in sitting.news


@pytest.mark.parametrize(
    ("said", "word"),
    [("I think the fiddle one was really Cy", "pencil"), ("Cy said crayon", "pencil")],
)
def test_a_correction_with_a_stray_word_is_read_back_with_its_ruling(said, word):
    sitting = violin_and_pencil()
    sitting.type(f"referee, {said}")
    assert (sitting.lines[-1], sitting.spaces) == (f"About {word}. Give it to Cy?", [7, 0, 0])


@pytest.mark.parametrize("said", ["that was Cy", "it was definitely Cy", "no, Cy said it first"])
def test_an_ordinary_correction_acts_at_once(said):
    sitting = violin_and_pencil()
    sitting.type(f"referee, {said}")
    assert sitting.spaces == [3, 0, 4]


def test_a_tie_with_somebody_who_joined_later_is_refused_with_the_reason():
    sitting = play("Ann 4")
    sitting.type("referee, Flo is joining", "referee, that was a tie", "Ann and Flo")
    assert "Flo couldn't have won that one. They weren't playing then." in sitting.news


def test_a_screen_turns_back_through_the_words():
    sitting = play("Ann 2", *["Ann 1"] * 11)
    sitting.order("correct")
    sitting.tap("Earlier ones")
    sitting.tap(f"2. {words(sitting)[1]}")
    sitting.tap("Bo")
    assert sitting.spaces == [12, 1, 0]


def test_a_ruling_is_corrected_after_people_have_joined_left_been_renamed_and_changed_teams():
    sitting = play("Ann 4", "Bo 1", players="Ann,Bo,Cy,Di")
    first = words(sitting)[0]
    sitting.type("referee, Flo is joining", "referee, Cy is leaving")
    sitting.order("rename", meant=("Bo",), name="Robert")
    sitting.order("pawn", meant=("Di",), colour="green")
    sitting.tap("Yes")
    sitting.type(f"referee, {first} was Flo")
    assert "Flo couldn't have won that one." in sitting.news
    sitting.type(f"referee, {first} was Robert")
    assert sitting.position.spaces["orange"] == 5
    sitting.type(f"referee, {first} was Cy", "referee, Cy is back")
    assert (sitting.position.spaces["orange"], sitting.position.spaces["purple"]) == (1, 4)


def test_a_showdown_that_would_not_have_happened_no_longer_counts():
    sitting = play("Ann 3", "Bo 3", "Bo", "Cy 1")
    assert sitting.spaces == [0, 3, 1]
    sitting.type("referee, the first clue was wrong")
    assert sitting.spaces == [0, 3, 1]
    assert "The showdown between Bo and Ann no longer counts." in sitting.news


def test_a_showdown_of_several_clues_is_mentioned_once():
    sitting = play("Ann 3", "Bo 3")
    sitting.wait()
    sitting.type(f"Bo: {sitting.answer}", "referee, the first clue was wrong")
    assert sitting.news.count("no longer counts") == 1


def test_a_showdown_that_was_never_played_leaves_the_newcomer_just_behind():
    sitting = play("Ann 3", "Ann 3", "Cy 1")
    sitting.type("referee, the second clue was Bo")
    assert (sitting.spaces, sitting.position.stage) == ([3, 2, 1], Rolling())
    assert "Bo would have had a showdown with Ann, so stopped just behind." in sitting.news


def test_a_showdown_that_falls_due_in_the_last_turn_is_played():
    sitting = play("Ann 3", "Bo 1", "Bo 3")
    sitting.type("2", "referee, the second clue was Cy")
    assert sitting.position.stage == Showdown("orange", "green", 0)


def test_a_correction_can_bring_the_finish_forward_and_a_move_by_hand_keeps_its_size():
    sitting = play("Ann 6", "Bo 5", "Cy 1", board_length=11)
    sitting.type("referee, move Cy forward two", "referee, clue two was Cy")
    assert sitting.spaces == [6, 0, 8]
    sitting.type("referee, clue two was Ann")
    assert sitting.ctx.current.log.winners == ("Ann",) and "Ann wins!" in sitting.news


ACTS = {
    "the correction to": lambda s: s.type("referee, that was Bo"),
    "calling Ann Jo": lambda s: s.order("rename", meant=("Ann",), name="Jo"),
    "Flo joining": lambda s: s.order("join", name="Flo"),
    "Bo leaving": lambda s: s.type("referee, Bo is leaving"),
    "the change of teams": lambda s: s.type("referee, Ann and Bo are a team", "yes"),
    'choosing "a hint when nobody answers"': lambda s: s.type("referee, hints"),
    "the change of handicap for Bo": lambda s: s.type("referee, give Bo a three second handicap"),
    "Bo sitting out": lambda s: s.type("referee, Bo is sitting out"),
    "moving orange by hand": lambda s: s.type("referee, put Bo on twelve"),
    "the roll of 2": lambda s: s.type("2"),
    "calling the last clue": lambda s: s.type("referee, last question"),
    "ending the game": lambda s: s.order("last-clue", about=frozenset({"now"})),
    "the new game": lambda s: s.type("referee, start again"),
}


@pytest.mark.parametrize("name", ACTS)
def test_undo_names_the_last_thing_that_anybody_did_and_takes_back_just_that(name):
    sitting = play("Ann 4")
    sitting.seat("Ann")

    def state():
        view = sitting.referee.view()
        return view.game, view.sides, view.options, view.winners, sitting.referee.hands()["Ann"].player

    before = state()
    ACTS[name](sitting)
    sitting.type("referee, undo")
    assert f"Undone: {name}" in sitting.news and state() == before
    sitting.type("referee, undo")
    assert sitting.spaces == [0, 0, 0]


def test_undoing_a_skip_does_not_bring_back_a_clue_whose_answer_was_told():
    sitting = play("Ann 4")
    sitting.type("2")
    told = sitting.answer
    sitting.type("referee, skip", "referee, undo")
    assert f"you've heard {told}" in sitting.news
    assert (sitting.spaces, sitting.answer != told) == ([4, 0, 0], True)


def test_a_team_that_would_cost_the_leader_her_place_is_asked_about_and_can_be_undone():
    sitting = play("Ann 6", "Ann 6", "Ann 5", players="Ann,Dee")
    sitting.order("pawn", meant=("Ann",), colour="orange")
    assert "Ann would go from 17 to the start. Go ahead?" in sitting.news and sitting.spaces == [17, 0]
    sitting.tap("Yes")
    assert sitting.spaces == [0]
    sitting.order("undo")
    assert sitting.spaces == [17, 0]


def test_the_lobby_has_undo_too():
    sitting = Sitting("", plan={"screen": True})
    for name in ("Ann", "Bo"):
        sitting.order("join", name=name)
    sitting.order("pawn", meant=("Bo",), colour="green")
    sitting.order("undo")
    assert [side.players for side in sitting.ctx.sides] == [("Ann",), ("Bo",)]


class TestBlockParty:
    def three_guesses(self):
        sitting = block_party("Ann,Bo,Cy,Di", challenge="Tall Order")
        build(sitting)
        sitting.type("Ann: boat", "yes", "Ann: cat", "yes", "Ann: house", "yes")
        return sitting

    @pytest.mark.parametrize(("guess", "left"), [("boat", [2, 0, 1, 1]), ("cat", [2, 1, 0, 1])])
    def test_a_build_from_a_printed_card_is_found_by_the_guess(self, guess, left):
        sitting = self.three_guesses()
        sitting.type(f"referee, {guess} was wrong")
        assert scores(sitting) == left

    def test_a_read_back_says_which_guess_it_is_about(self):
        sitting = self.three_guesses()
        sitting.give(Intent("nobody", sure=False))
        assert sitting.lines[-1] == "About Ann's guess at Di's build. Take that answer back?"

    def test_all_who_could_have_had_the_bonus_can_tie_for_it(self):
        sitting = self.three_guesses()
        sitting.type("Bo", "referee, the bonus was a tie", "all")
        assert scores(sitting) == [3, 2, 2, 2]

    @pytest.mark.parametrize("undos", [1, 2, 3])
    def test_no_undo_opens_a_steal_once_the_object_has_been_told(self, undos):
        sitting = on_phones("Ann,Bo,Cy,Di")
        thing = pick_and_build(sitting)["Bo"]
        sitting.type("Ann: pass", "Cy: steal", "Cy: pass")
        sitting.wait()
        assert f"The object was {thing}." in sitting.news
        sitting.type(*["referee, undo"] * undos)
        # After two, Ann is guessing at the next build, where her miss would rightly open a steal.
        names = ("Di", "Cy") if undos == 2 else ("Di", "Cy", "Ann")
        sitting.type(*(f"{name}: {words}" for name in names for words in ("steal", thing)))
        sitting.type("Bo: no", "Di: steal", f"Di: {thing}")
        assert scores(sitting) == [0, 0, 0, 0] and "steal if" not in sitting.news

    @pytest.mark.parametrize("counts", [["13"], ["3", "19"]])
    def test_a_count_that_is_undone_is_asked_for_again(self, counts):
        sitting = block_party(challenge="Teeny-Weeny")
        build(sitting)
        sitting.type("Bo: yes", "Cy: yes")
        for count in counts:
            sitting.tap(count)
        sitting.order("undo")
        name = ("Bo", "Cy")[len(counts) - 1]
        assert sitting.lines[-2:] == [f"Undone: {name}'s count of {counts[-1]}.", f"{name}, how many blocks?"]
        assert scores(sitting) == [2, 1, 1]

    def test_undo_during_the_next_rounds_build_keeps_its_cards_and_its_challenge(self):
        sitting = at_phones("block-party", "Ann,Bo,Cy")
        pick_and_build(sitting)
        while not sitting.position.played:
            sitting.tap("Pass") if "Pass" in sitting.buttons() else sitting.wait()
        sitting.seat("Cy")
        sitting.order("join", name="Di")
        sitting.seat("Di")
        challenge = sitting.position.round.challenge
        cards = {phone: hand.objects for phone, hand in sitting.referee.hands().items()}
        for name in sitting.position.builders:
            pick(sitting, name)
        while sitting.position.played:
            sitting.order("undo")
            if "Undo anyway" in sitting.buttons():
                sitting.tap("Undo anyway")
        sitting.tap("Yes, Ann got it", "Cy")
        sitting.order("join", name="Di")
        assert sitting.position.round.challenge == challenge
        assert {phone: hand.objects for phone, hand in sitting.referee.hands().items()} == cards

    def test_a_build_of_an_earlier_round_is_found_by_its_object(self):
        sitting = on_phones()
        things = []
        for played in (1, 2):
            things.append(pick_and_build(sitting))
            while len(sitting.position.played) < played:
                sitting.tap("Pass") if "Pass" in sitting.buttons() else sitting.wait()
        sitting.type(f"referee, Ann was right on {things[0]['Cy']}")
        assert scores(sitting) == [1, 0, 2] and len(sitting.position.played) == 2
        assert "The bonus for round 1 goes to Cy." in sitting.news

    def test_a_bonus_that_a_correction_unsettles_is_judged_again_while_the_builds_stand(self):
        sitting = block_party(challenge="Tall Order")
        build(sitting)
        sitting.type("Bo: yes", "Cy: no")
        sitting.wait()
        challenge = sitting.position.round.challenge
        sitting.type("referee, Ann was right")
        assert "Whose is tallest: Bo or Cy?" in sitting.news
        sitting.tap("Cy")
        assert (scores(sitting), sitting.position.round.challenge) == ([2, 1, 2], challenge)


@pytest.mark.parametrize("replies", [["never mind"], ["1", "never mind"]])
@pytest.mark.parametrize("game", ["blurt", "junior"])
def test_a_correction_can_be_called_off_at_any_question(game, replies):
    sitting = Sitting("Ann,Bo", game=game)
    sitting.type("Ann: *", "Bo: *")
    events = list(sitting.ctx.current.log.events)
    sitting.type("referee, correct an earlier one", *replies)
    assert sitting.ctx.current.log.events == events and not sitting.ctx.dialogue.interrupted


def test_undo_does_not_unseat_those_who_were_named_at_the_start():
    sitting = Sitting(plan=WITH_PHONES)
    sitting.order("undo")
    assert sitting.ctx.players == ("Ann", "Bo", "Cy")


def test_a_correction_of_the_last_turn_tells_the_new_move_and_keeps_the_next_roll():
    sitting = Sitting(board_colours=("white",))
    roll = sitting.position.stage.roll
    sitting.type("Ann: *")
    stage, _ = sitting.position.stage, sitting.news
    sitting.type("referee, that was Bo")
    assert f"Orange goes to {roll}." in sitting.news and sitting.position.stage == stage


def test_a_correction_names_only_the_pawn_that_goes_back():
    sitting = play("Ann 4")
    sitting.type("referee, that was Bo")
    assert "Green goes back to the start." in (news := sitting.news) and "Everyone" not in news


@pytest.mark.parametrize("act", ["hints", "move Bo forward two", "last question"])
def test_undoing_and_redoing_what_does_not_bear_on_the_open_clue_keeps_it(act):
    sitting = play("Ann 4")
    sitting.type("2")
    answer = sitting.answer
    sitting.type(f"referee, {act}", "referee, undo", "referee, redo", "referee, undo", f"Cy: {answer}")
    assert sitting.spaces == [4, 0, 2]


def test_the_table_is_told_when_an_undo_costs_the_open_clue():
    sitting = play("Ann 4")
    sitting.type("2", "referee, harder clues")
    answer, _ = sitting.answer, sitting.news
    sitting.type("referee, undo")
    assert "The open clue is put aside." in sitting.news and sitting.answer != answer


@pytest.mark.parametrize("said", ["Cy joins Ann's team", "Cy is joining Ann's team", "put Cy with Ann"])
def test_a_player_who_joins_anothers_team_is_no_newcomer(said):
    sitting = play("Ann 3")
    sitting.type(f"referee, {said}")
    assert sitting.lines[-1] == "Cy and Ann as a team?"
    sitting.type("yes")
    assert [set(side.players) for side in sitting.ctx.sides] == [{"Bo"}, {"Ann", "Cy"}]


def test_block_party_knows_a_player_who_comes_back():
    sitting = block_party("Ann,Bo,Cy,Di")
    sitting.type("referee, Bo is leaving", "referee, Bo is back", "referee, Flo is joining")
    assert "Welcome back, Bo." in (news := sitting.news) and "Welcome, Flo." in news
