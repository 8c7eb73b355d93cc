"""Who is playing?"""

import pytest

from tests.support.sitting import Sitting
from voice_ref._core.intent import Moment
from voice_ref._core.messages import Learn, Recall, Remember, Rename
from voice_ref._core.speech import Utterance


def teams(sitting):
    return ["+".join(side.players) for side in sitting.ctx.sides]


def introduce(sitting, *sentences):
    for sentence in sentences:
        sitting.hear("", sentence, seconds=2.5)
        sitting.wait(0.5)


def sent(sitting, kind):
    return [request for request in sitting.requests if isinstance(request, kind)]


@pytest.fixture
def sitting():
    return Sitting("", voiced=True)


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("hi my name is priya and i like cake", "Priya"),
        ("I'm Bo, and I'm very fond of frogs", "Bo"),
        ("um sam here i like trains", "Sam"),
        ("Granny, and I like a nap", "Granny"),
        ("I'm seven and my name is Ann", "Ann"),
        ("Ann, I'm seven", "Ann"),
        ("Bo, and I'm good at football", "Bo"),
        ("I'm Uncle Bob", "Uncle Bob"),
        ("My name is Mary Jane", "Mary Jane"),
        ("I'm Anne-Marie.", "Anne-Marie"),
        ("I'm Grandma Jo, and I like soup.", "Grandma Jo"),
        ("This is Dr. Patel.", "Dr Patel"),
        ("I'm D.J.", "DJ"),
        ("Hi, I'm Émilie.", "Émilie"),
        ("It's me, Sam.", "Sam"),
        ("i'm not sure what to say", None),
        ("pass the crisps would you", None),
    ],
)
def test_a_name_is_found_in_an_introduction(sitting, said, name):
    assert sitting.ctx.understand(Utterance(said, 0, 0, ()), Moment("joining")).name == name


def test_each_player_is_named_learnt_and_given_a_pawn(sitting):
    introduce(sitting, "i'm ann and i like cake", "my name is bo i like frogs", "i'm cy and i'm with bo")
    sitting.hear("Bo", "that's everyone")
    said = sitting.until("Say go")
    assert "Ann, you're green" in said
    assert "Cy, you're with Bo" in said
    assert [request.player for request in sent(sitting, Learn)] == ["Ann", "Bo", "Cy"]
    sitting.hear("Ann", "harder clues and bidding")
    sitting.hear("Ann", "go")
    options = sitting.ctx.current.log.options
    assert (teams(sitting), options["face"], options["bidding"]) == (["Ann", "Bo+Cy"], "harder", True)


@pytest.mark.parametrize("correction", [["no it's anna"], ["not hannah anna"], ["no", "a n n a"]])
def test_a_misheard_name_is_corrected(sitting, correction):
    introduce(sitting, "i'm hannah and i like cake", *correction)
    sitting.until("Anna, you're green")
    assert (teams(sitting), sent(sitting, Rename)) == (["Anna"], [Rename("Hannah", "Anna")])


def test_only_a_plain_request_makes_a_team_or_changes_a_name(sitting):
    introduce(sitting, "i'm ann and i like cake", "no you go next", "i'm bo and i like playing with ann")
    introduce(sitting, "i'm cy and i like frogs", "i'm with ann")
    assert teams(sitting) == ["Ann+Cy", "Bo"]


def test_somebody_taken_for_a_player_can_be_removed(sitting):
    introduce(sitting, "i'm ann and i like cake", "i'm tim and i like tea", "no", "nobody")
    assert teams(sitting) == ["Ann"]


def test_a_bare_name_is_too_little_to_learn_a_voice_from(sitting):
    sitting.hear("", "ann")
    sitting.until("Ann, tell me")
    assert sent(sitting, Learn) == []


def test_two_players_with_one_name_need_a_nickname(sitting):
    introduce(sitting, "i'm ann and i like cake", "i'm ann too and i like tea", "granny")
    assert teams(sitting) == ["Ann", "Granny"]


def test_voices_that_are_too_alike_get_a_warning(sitting):
    introduce(sitting, "i'm ann and i like cake")
    sitting.alike = ("Ann",)
    introduce(sitting, "i'm bo and i like cake")
    assert "Bo, you sound like Ann" in sitting.news


def test_an_empty_room_is_asked_three_times_and_then_waited_for(sitting):
    for _ in range(100):
        sitting.wait(60)
    assert sitting.news.count("Who's playing?") == 3
    introduce(sitting, "I'm Ann, and I like cake.")
    assert teams(sitting) == ["Ann"]


@pytest.mark.parametrize(("reply", "kept"), [("yes", [Remember(("Ann",))]), ("no", []), ("i don't know", [])])
def test_voices_are_remembered_only_if_the_table_agrees(sitting, reply, kept):
    introduce(
        sitting, "i'm ann and i like cake", "that's everyone", "go", "referee stop the game", "yes", reply
    )
    sitting.until("Goodbye")
    assert sent(sitting, Remember) == kept


def test_a_remembered_voice_needs_no_sentence():
    sitting = Sitting("Ann", voiced=True)
    assert (sent(sitting, Recall), len(sitting.clues)) == ([Recall("Ann")], 1)


def test_names_can_be_typed():
    sitting = Sitting("")
    sitting.type("Ann: hello", "Mary Jo, Bo+Cy", "ann", "x" * 99)
    sitting.wait(3600)
    assert not sitting.ctx.current.started
    sitting.type("")
    assert teams(sitting) == ["Ann", "Mary Jo", "Bo+Cy"]
    assert len(sitting.clues) == 1


def test_names_that_sound_the_same_cannot_both_be_typed():
    sitting = Sitting("")
    sitting.type("Ann+ann, Zoë, Zoe")
    assert teams(sitting) == ["Ann", "Zoë"]


def test_a_list_of_names_is_a_reason_to_ask_each_in_turn(sitting):
    introduce(sitting, "Siobhan, José and the kids.")
    sitting.until("Siobhan, tell me")
    introduce(sitting, "Porridge with honey, every day.")
    sitting.until("José, tell me")
    introduce(sitting, "I would teach it to toast my bread.")
    assert "Who's next?" in sitting.news
    assert teams(sitting) == ["Siobhan", "José"]


def test_a_spelling_corrects_the_name(sitting):
    introduce(sitting, "I'm Shevonne, and I like cake.", "It's spelled S I O B H A N.")
    assert teams(sitting) == ["Siobhan"]


def test_one_player_is_never_started_by_silence(sitting):
    introduce(sitting, "I'm Ann, and I like cake.")
    for _ in range(100):
        sitting.wait(9)
    assert not sitting.ctx.current.started


def test_joining_waits_while_people_talk(sitting):
    introduce(sitting, "I'm Ann, and I like cake.", "I'm Bo, and I like frogs.")
    for _ in range(5):
        sitting.wait(3)
        sitting.hear("", "Go on, say your name.")
    introduce(sitting, "I'm Cy, and I like trains.")
    sitting.until("Cy, you're purple")
    assert teams(sitting) == ["Ann", "Bo", "Cy"]
    assert sent(sitting, Learn)[-1].end - sent(sitting, Learn)[-1].start == pytest.approx(2.5)
    assert [learn.player for learn in sent(sitting, Learn)].count("Cy") == 1


def test_how_do_you_play_gets_the_rules(sitting):
    introduce(sitting, "I'm Ann, and I like cake.", "I'm Bo, and I like frogs.", "That's everyone.")
    sitting.hear("Bo", "How do you play?")
    assert "Shout the word" in sitting.news
    assert not sitting.ctx.current.started
