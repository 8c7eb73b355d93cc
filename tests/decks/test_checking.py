import pytest

from voice_ref._core.clue import Clue
from voice_ref._decks.checking import check
from voice_ref._decks.giveaways import giveaway
from voice_ref._decks.reading import Entry


def checked(*clues):
    found = check([Entry(Clue(*clue), "deck", row) for row, clue in enumerate(clues, 1)], [])
    return [line for lines in found.values() for line in lines]


@pytest.mark.parametrize(
    ("answer", "text", "words"),
    [
        ("kettle", "Put the Kettle on", "kettle"),
        ("mouse", "One of three blind mice", "mice"),
        ("dog", "A dog's life", "dogs"),
        ("flower", "Bread is made of flour", "flour"),
        ("12", "Twelve months", "twelve"),
        ("café", "A cafe sells tea", "cafe"),
        ("ice cream", "An ice-cream van sells it", "ice cream"),
        ("bake", "What bakers do", "bakers"),
        ("teacher", "She is teaching you", "teaching"),
        ("swim", "Go swimming", "swimming"),
        ("run", "He ran fast", "ran"),
        ("happy", "Full of happiness", "happiness"),
        ("kind", "Not unkind", "unkind"),
        ("invention", "What you invent", "invent"),
        ("snow", "A snowman is made of it", "snowman"),
        ("toothbrush", "You brush each tooth with it", "tooth ... brush"),
        ("ice cream", "Cream as cold as ice", "ice ... cream"),
    ],
)
def test_giveaways(answer, text, words):
    assert giveaway(text, [answer]) == words


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("cat", "Scatters the cattle in this category"),
        ("moth", "Your mother hates it"),
        ("car", "Too heavy for the carpet"),
        ("sea", "Warm in this season"),
        ("house", "A mouse may share it"),
        ("ear", "You hear with it all year"),
        ("ice cream", "Frozen cream in a cone"),
        ("21", "One more than twenty"),
    ],
)
def test_fair_clues(answer, text):
    assert giveaway(text, [answer]) is None


def test_an_alternative_can_be_given_away():
    assert checked(("sofa", "A long couch", ("couch",))) == ['deck, row 1: the clue for "sofa" says "couch"']


def test_duplicates():
    found = checked(("kettle", "One"), ("sofa", "A seat"), ("The Kettles", "Two"), ("chair", "a seat."))
    assert found == [
        'deck, row 3: "The Kettles" repeats "kettle" (row 1)',
        'deck, row 4: "chair" shares its clue with "sofa" (row 2)',
    ]


@pytest.mark.parametrize(
    "pair",
    ["mouse,mice", "knives,knife", "baby,babies", "ox,oxen", "cactus,cacti", "firemen,fireman", "12,twelve"],
)
def test_any_form_of_an_answer_repeats_it(pair):
    first, second = pair.split(",")
    assert checked((first, "A clue"), (second, "Not the same")) == [
        f'deck, row 2: "{second}" repeats "{first}" (row 1)'
    ]


def test_names_phrases_and_numbers_are_fine():
    answers = ["Paris", "ice cream", "12", "1,000", "3.5", "café", "T-shirt", "o'clock", "plagiarise", "H2O"]
    assert checked(*((answer, f"Clue {'x' * n}") for n, answer in enumerate(answers))) == []


def test_unknown_words():
    found = checked(("zxqvblorp", "Nonsense"), ("cat", "A pet", ("猫",)))
    assert found == ['deck, row 1: "zxqvblorp"', 'deck, row 2: "猫"']


def test_words_said_in_two_ways():
    found = checked(("arrow", "Shot from a bow"), ("elbow", "Bends in the window"))
    assert found == ['deck, row 1: "bow" (the clue for "arrow")']
