"""The referee follows the talk from one line to the next, with the sentence encoder and without."""

import pytest

from tests.support.sitting import Sitting, encoder
from voice_ref._core.clue import Clue
from voice_ref._core.events import Nicknamed
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Tick
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.junior.events import Answered
from voice_ref._referee.talk import yes_or_no

CLUES = {
    "ladder": "Climb its rungs",
    "sofa": "A long soft seat",
    "walrus": "It has tusks and whiskers",
    "trumpet": "Brass, with three valves",
    "candle": "Wax and a wick",
    "bucket": "It carries water",
}


class Family(Sitting):
    def __init__(self, players="Sarah,Dave,Ellie,Frank", *, aided=True, **options):
        decks = {"easier": [(Clue(*clue),) for clue in CLUES.items()]}
        plan = {"encoder": encoder().adapted if aided else None}
        super().__init__(players, decks=decks, plan=plan, dice="table", board_colours=("white",), **options)

    @property
    def moved(self):
        return {name for name, space in zip(self.ctx.players, self.spaces, strict=True) if space}

    @property
    def asking(self):
        return self.ctx.dialogue.interrupted and self.ctx.dialogue.prompt.is_reply is not None

    def won_by(self, name, roll=3):
        """The next clue is then open. Returns the word that was won."""
        if not self.ctx.dialogue.prompt.answers:
            self.type(str(roll))
        word = self.answer
        self.type(f"{name}: *", str(roll + 1))
        return word

    def says(self, line, then="Sarah: Yes."):
        """With the reply to any question."""
        self.type(line)
        if self.asking:
            self.type(then)


@pytest.fixture(params=[True, False], ids=["aided", "unaided"])
def family(request):
    return Family(aided=request.param)


def ask(family, command, **details):
    family.give(Intent(command, ("Sarah",), sure=False, plain=False, **details))
    assert family.asking


def test_a_reply_may_say_more_than_yes(family):
    family.won_by("Dave")
    ask(family, "pause")
    family.type("Sarah: Yes, pause it.")
    assert family.referee.view().paused


def test_a_reply_may_say_more_than_no(family):
    family.won_by("Dave")
    ask(family, "stop")
    family.type("Sarah: Don't end it, we'll keep playing.")
    assert not family.asking and not family.referee.finished


def test_a_reply_may_mend_what_was_proposed(family):
    family.won_by("Dave")
    ask(family, "award", meant=("Frank",))
    family.type("Sarah: No, Ellie.")
    assert family.moved == {"Ellie"}


@pytest.mark.parametrize("question", ["referee, I think we should stop now", "referee, someone is leaving"])
def test_no_question_traps_the_table(family, question):
    family.won_by("Dave")
    family.type(f"Sarah: {question}")
    assert family.asking
    family.type("Dave: Is there any cake left?", "Ellie: *")
    assert family.moved == {"Dave", "Ellie"}
    assert "does not answer" not in family.news


def test_the_winner_may_give_it_away_unasked(family):
    family.won_by("Dave")
    family.type("Dave: No, that wasn't me, that was Frank.")
    assert family.moved == {"Frank"}


def test_anybody_else_is_asked_before_it_costs_a_place(family):
    word = family.won_by("Dave")
    family.type("Frank: Hey, I said it first!")
    assert (family.lines[-1], family.moved) == (f"About {word}. Give it to Frank?", {"Dave"})


def test_a_ruling_is_named_by_its_word_a_clue_later(family):
    word = family.won_by("Dave")
    family.won_by("Ellie", 1)
    family.says(f"Dave: {word.capitalize()} was Sarah's really.")
    assert family.moved == {"Sarah", "Ellie"}


def test_she_is_whoever_has_just_claimed_it(family):
    family.won_by("Dave")
    family.type("Ellie: But I said it first!", "Frank: No.")
    family.says("Dave: She did, actually. Give it to her.")
    assert family.moved == {"Ellie"}


def test_a_third_person_settles_an_argument(family):
    family.won_by("Dave")
    family.type("Frank: I said that first!", "Dave: No, you didn't.")
    assert family.moved == {"Dave"}
    family.type("Sarah: It was Frank, he said it first.")
    assert family.moved == {"Frank"}


def test_a_correction_is_corrected_and_then_taken_back(family):
    word = family.won_by("Dave")
    family.won_by("Ellie", 1)
    family.type(f"Sarah: referee, {word} was Sarah")
    family.says("Sarah: Sorry, I mean Frank.")
    assert family.moved == {"Frank", "Ellie"}
    family.says("Sarah: No, ignore me, put it back how it was.")
    assert family.moved == {"Sarah", "Ellie"}


def test_a_new_game_that_was_not_meant_is_taken_back(family):
    family.won_by("Dave")
    family.ctx.current.configure({"dice": "referee"})
    family.type("Frank: referee, start again")
    family.says("Frank: No, no, I was only joking! Keep the scores.")
    assert family.moved == {"Dave"}


def test_it_asks_once_who_grandad_is_and_remembers_after_a_restart(family):
    family.won_by("Dave")
    family.type("Dave: That was Grandad, not me.")
    assert family.lines[-1].endswith("Give it to Grandad? Which of you is Grandad?")
    family.type("Dave: Frank.")
    assert family.moved == {"Frank"}
    family.restart()
    family.won_by("Ellie", 1)
    family.type("Ellie: referee, that was Grandpa")
    assert family.moved == {"Frank"}


def test_nicknames_are_told_outlast_the_game_and_are_undone(family):
    family.says("Dave: Referee, I'm Dad and Sarah is Mum.")
    assert family.ctx.current.nicknames == {"Dad": "Dave", "Mum": "Sarah"}
    family.type("referee, undo")
    assert (family.ctx.current.nicknames, family.ctx.current.log.last(Nicknamed)) == ({}, None)
    family.type("referee, redo", "referee, start again", "referee, call Dave David")
    assert family.ctx.current.nicknames == {"Dad": "David", "Mum": "Sarah"}


def test_a_fair_guess_is_found_by_its_word(family):
    family.type("3", "Frank: hose", "Dave: settee", "Ellie: plug")
    family.says("Sarah: Referee, settee is the same thing, that should count.")
    assert family.moved == {"Dave"}


def test_a_guesser_cannot_allow_their_own_guess_or_learn_the_answer_by_asking(family):
    family.type("3", "Dave: settee")
    answer, _ = family.answer, family.news
    family.type("Dave: Referee, can I have settee? It's the same thing.")
    assert family.asking and answer not in family.news
    family.type("Sarah: No.", "Ellie: *")
    assert family.moved == {"Ellie"}


def test_somebody_at_the_door_stops_the_clock(family):
    family.type("3", "Sarah: Hang on, someone's at the door.")
    assert family.referee.view().paused


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("Sorry, what was that?", "{clue}"),
        ("Can we have a hint, please?", "starts with"),
        ("Who's winning at the moment?", "Dave, orange, on 3"),
        ("We all give up, tell us the answer.", "It was {answer}"),
        ("What does {last} mean?", "{meaning}"),
    ],
)
def test_a_plain_request_needs_no_wake_word_and_no_question(family, said, reply):
    last = family.won_by("Dave")
    words = {"last": last, "meaning": CLUES[last], "answer": family.answer, "clue": CLUES[family.answer]}
    family.news  # noqa: B018 (it marks all as read)
    family.type(f"Frank: {said.format_map(words)}")
    assert reply.format_map(words) in family.news


@pytest.mark.parametrize(
    "talk",
    [
        ["Sarah: Ellie, stop picking at your sleeve."],
        ["Dave: What was the score at the rugby, Frank?"],
        ["Sarah: I saw Margaret at the shops on Tuesday.", "Frank: Say that again?"],
        ["Sarah: Well done, Dave, that was quick."],
        ["Ellie: That's Frank's biscuit, give it back to him."],
    ],
)
def test_talk_about_other_things_gets_no_reply(family, talk):
    family.won_by("Dave")
    family.news  # noqa: B018
    family.type(*talk)
    assert (family.news, family.moved) == ("", {"Dave"})


def test_that_was_somebody_is_no_correction_long_after_a_ruling(family):
    family.win("Dave", 3)
    family.wait(16)
    family.type("Frank: Hey, I said it first!")
    assert not family.asking


@pytest.mark.parametrize("said", ["order us a pizza", "play some music"])
def test_it_says_what_it_cannot_do(family, said):
    family.type("3", f"Sarah: Referee, {said}.")
    assert "not something I can do" in family.news


@pytest.mark.parametrize(
    ("said", "asking"),
    [
        ("stop asking, just decide", "never"),
        ("make the call yourself", "never"),
        ("check with us when you're not sure", "often"),
    ],
)
def test_the_table_says_in_its_own_words_how_readily_to_ask(family, said, asking):
    family.type("3")
    family.says(f"Sarah: Referee, {said}.")
    assert family.ctx.current.options["asking"] == asking


def test_a_clue_that_has_served_as_a_meaning_is_not_dealt(family):
    family.type("3")
    unplayed = next(word for word in CLUES if word != family.answer)
    family.type(f"Ellie: Referee, what does {unplayed} mean?")
    assert CLUES[unplayed].rstrip(".") in family.news
    assert CLUES[unplayed] in family.ctx.current.log.dealt


@pytest.mark.parametrize("voiced", [False, True])
def test_never_mind_is_nobodys_name(voiced):
    sitting = Sitting("Ann,Bo,Neve", dice="table", voiced=voiced)
    for line in ("Referee, someone is joining.", "Never mind."):
        sitting.hear("Ann", line) if voiced else sitting.type(line)
    assert sitting.ctx.players == ("Ann", "Bo", "Neve")
    assert not sitting.ctx.dialogue.interrupted


def test_its_me_sam_is_one_player():
    sitting = Sitting("")
    sitting.type("It's me, Sam", "it's Jo")
    assert sitting.ctx.players == ("Sam", "Jo")


@pytest.fixture
def asked_who():
    sitting = Sitting("Sarah,Neve,Dave", voiced=True, dice="table", board_colours=("white",))
    sitting.hear("Dave", "three")
    sitting.hear("Sarah Neve", "*", chances={"Sarah": 0.5, "Neve": 0.49})
    sitting.until("Sarah or Neve?")
    return sitting


def test_me_from_somebody_who_was_not_asked_about_wins_nothing(asked_who):
    asked_who.hear("Dave", "it was me")
    asked_who.until("Just your name")
    asked_who.hear("Dave", "Neve")
    asked_who.until("to 3")
    assert asked_who.spaces == [0, 3, 0]


@pytest.mark.parametrize(
    "pieces",
    [
        [("Sarah", "That was me, Neve.", 0)],
        [("Sarah", "That was me.", 0), ("Neve", "Neve.", 0.6)],
        [("Sarah", "That was me.", 0), ("Neve", "That was me, Neve.", 0)],
    ],
)
def test_me_with_a_name_is_that_player_whoever_the_voice_seems_to_be(asked_who, pieces):
    now = asked_who.ctx.clock.now
    for speaker, text, after in pieces:
        asked_who.give(Utterance(text, now + after, now + after + 0.5, (speaker,)))
    asked_who.until("to 3")
    assert asked_who.spaces == [0, 3, 0]


@pytest.mark.parametrize(("speakers", "then"), [("Dave Neve", "Neve"), ("Neve Sarah", "Neve, I think")])
def test_me_in_a_doubtful_voice_needs_no_second_question(asked_who, speakers, then):
    asked_who.hear(speakers, "Me!")
    news = asked_who.until("to 3")
    assert then in news and "who is that" not in news
    assert asked_who.spaces == [0, 3, 0]


def test_a_family_name_in_reply_to_who_takes_one_more_question(asked_who):
    asked_who.hear("Dave", "It was Mummy.")
    assert asked_who.news == "Which of you is Mummy?"
    asked_who.hear("Dave", "Sarah.")
    asked_who.until("to 3")
    assert (asked_who.spaces, asked_who.ctx.current.nicknames) == ([3, 0, 0], {"Mummy": "Sarah"})


@pytest.fixture
def guessing():
    sitting = Sitting(game="block-party")
    sitting.type("we're all ready")
    for _ in range(5):
        if sitting.ctx.moment.name != "guessing":
            sitting.wait()
    sitting.news  # noqa: B018
    return sitting


def test_admiring_a_build_is_no_guess_and_nor_is_others_talk(guessing):
    guesser = guessing.ctx.moment.subject
    other = next(name for name in guessing.ctx.players if name != guesser)
    guessing.type(f"{guesser}: Oh, that's lovely", *[f"{other}: I could murder a cup of tea"] * 4)
    assert (guessing.ctx.moment.name, guessing.news) == ("guessing", "")


def test_a_spellers_no_outweighs_anothers_yes():
    sitting = Sitting("Ann,Bo", game="junior", voiced=True, checked_by="referee")
    sitting.until("ready")
    sitting.hear("Ann", "we're all ready")
    sitting.until("Ann")
    sitting.hear("Ann", "c a t")
    sitting.until("C-A-T")
    now = sitting.ctx.clock.now
    for speaker, text in (("Bo", "yes"), ("Ann", "no")):
        sitting.give(Utterance(text, now, now + 0.4, (speaker,), Match.WRONG))
    sitting.give(Tick(now + 1, now + 1))
    assert "Ann" in sitting.news
    assert not sitting.ctx.current.log.asides(Answered)


def test_a_denial_does_not_say_who_mum_is():
    family = Family()
    family.won_by("Dave")
    family.type("Ellie: referee, that was Mum", "Ellie: not Frank")
    assert (family.moved, family.ctx.current.nicknames, family.asking) == ({"Dave"}, {}, True)


def test_a_nickname_can_be_mended():
    family = Family()
    family.says("Frank: Referee, everybody calls me Grandad.")
    family.says("Sarah: Referee, Grandad is Dave.")
    assert family.ctx.current.nicknames == {"Grandad": "Dave"}


def test_a_question_about_a_proposal_is_no_yes(family):
    family.won_by("Dave")
    ask(family, "game", game="junior")
    family.type("Ellie: What's Junior?")
    assert family.ctx.current.name == "blurt"


def test_a_claim_that_is_made_twice_is_not_granted(family):
    family.won_by("Dave")
    family.type("Ellie: I said it first", "Ellie: I said it first")
    assert family.moved == {"Dave"}


def test_i_mean_mends_the_request_that_came_before_it():
    family = Family()
    family.won_by("Dave")
    ask(family, "leave", meant=("Frank",))
    family.type("Sarah: Sorry, I mean Ellie.")
    assert family.lines[-1] == "Take Ellie out of the game?"
    family.type("Sarah: no", "Sarah: referee, put Ellie on ten", "Sarah: Referee, sorry, I meant Frank.")
    assert family.moved == {"Dave", "Ellie"}


def test_a_request_is_not_marked_as_a_written_answer():
    sitting = Sitting("Ann,Bo", game="junior")
    sitting.type("Ann: Can we have a hint, please?", "Bo: c a t")
    assert [(each.player, each.attempt) for each in sitting.ctx.current.log.asides(Answered)] == [
        ("Bo", "cat")
    ]
    assert "starts with" in sitting.news


def test_no_idea_passes_a_guess(guessing):
    guessing.type(f"{guessing.ctx.moment.subject}: I've no idea")
    assert "steal" in guessing.news


@pytest.mark.parametrize(
    ("said", "agrees"),
    [
        ("Yes it is.", True),
        ("yes it is", True),
        ("Yes, that's right.", True),
        ("That's right.", True),
        ("Yeah, that's it.", True),
        ("No it isn't.", False),
        ("No, that's wrong.", False),
        ("No, that's not it.", False),
    ],
)
def test_a_games_own_question_takes_an_ordinary_yes_or_no(said, agrees):
    ctx = Sitting(game="junior", voiced=True).ctx
    assert yes_or_no(ctx, Utterance(said, 0, 0, ("Ann",))) is agrees
