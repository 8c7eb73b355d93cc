import pytest

from voice_ref._language.answers import gives_answer, says_answer
from voice_ref._language.text import normalise


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Um, is it a KETTLE?", "kettle"),
        ("kettles", "kettle"),
        ("sock", "socks"),
        ("mice", "mouse"),
        ("tooth", "teeth"),
        ("firemen", "fireman"),
        ("berries", "berry"),
        ("potatoes", "potato"),
        ("bars of soap", "bar of soap"),
        ("moon", "the moon"),
        ("night", "knight"),
        ("flours", "flower"),
        ("icecream", "ice cream"),
        ("ice cream", "icecream"),
        ("rain bow", "rainbow"),
        ("yo yo", "yo-yo"),
        ("12", "twelve"),
        ("twenty-one", "21"),
        ("3rd", "third"),
        ("cafe", "Café"),
        ("o\u2019clock", "o'clock"),
        ("zorblat", "zorblat"),
    ],
)
def test_says_the_answer(text, answer):
    assert says_answer(text, [answer])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("mouse", "house"),
        ("horse", "house"),
        ("cattle", "kettle"),
        ("carpet", "car"),
        ("cares", "car"),
        ("princess", "prince"),
        ("new", "news"),
        ("his", "hi"),
        ("ice", "ice cream"),
        ("so up", "soup"),
        ("for", "fur"),
        ("", "kettle"),
        ("kettle", "?"),
        ("the", "the moon"),
    ],
)
def test_a_word_that_is_only_close_is_wrong(text, answer):
    assert not says_answer(text, [answer])


def test_any_alternative_will_do():
    assert says_answer("a couch", ["sofa", "couch"])


def test_normalise_keeps_only_words():
    assert normalise("  It's Zoë's—turn, 1,000! ") == "its zoes turn 1000"


@pytest.mark.parametrize(
    ("said", "answer"), [("for", "fur"), ("been", "bun"), ("just", "gist"), ("or", "err")]
)
def test_a_little_word_mumbled_is_no_homophone(said, answer):
    assert not says_answer(said, [answer])


@pytest.mark.parametrize(
    ("said", "answer"), [("her", "their"), ("was", "were"), ("that", "those"), ("us", "uses")]
)
def test_only_a_noun_has_a_plural(said, answer):
    assert not says_answer(said, [answer])
    assert not says_answer(answer, [said])


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("a hundred", "100"),
        ("one hundred and one", "101"),
        ("seventeen eighty seven", "1787"),
        ("three point five", "3.5"),
        ("a half", "1/2"),
        ("World War Two", "World War II"),
        ("Henry the eighth", "Henry VIII"),
        ("July fourth", "July 4"),
        ("H two O", "H2O"),
    ],
)
def test_an_answer_matches_the_way_people_say_it(said, written):
    assert gives_answer(said, [written])


@pytest.mark.parametrize(
    ("said", "written"), [("seventeen eighty", "1787"), ("Henry the seventh", "Henry VIII")]
)
def test_another_number_does_not(said, written):
    assert not gives_answer(said, [written])


@pytest.mark.parametrize(("talk", "answer"), [("which", "witch"), ("who knows", "nose"), ("I see", "sea")])
def test_a_homophone_in_ordinary_talk_is_no_blurt(talk, answer):
    assert not gives_answer(talk, [answer])
    assert gives_answer(f"is it a {answer}", [answer])


@pytest.mark.parametrize(
    ("said", "answer", "right"),
    [
        ("twenty seven", "7", False),
        ("27", "seven", False),
        ("twenty one", "twenty", False),
        ("two hundred", "100", False),
        ("seven hundred", "7", False),
        ("one hundred", "100", True),
        ("one hundred", "hundred", True),
        ("is it twenty seven", "27", True),
        ("six seven", "7", True),
        ("twenty seven no seven", "7", True),
    ],
)
def test_a_number_is_not_found_inside_a_longer_one(said, answer, right):
    assert says_answer(said, [answer]) == right
