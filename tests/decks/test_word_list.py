import openpyxl
import pytest

from voice_ref._decks.previewing import preview_deck
from voice_ref._decks.reading import open_decks

WORDS = ["because", "their", "ice cream", "we're"]


def read_word_list(path, notify=None):
    if (preview := preview_deck(path)).kind != "words":
        return None
    deck = open_decks([preview])
    for warning in deck.warnings if notify else ():
        notify(warning)
    return deck.words


def listed(tmp_path, text, notify=None):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8")
    return read_word_list(tmp_path / "words.txt", notify)


def lines(pattern):
    return "".join(pattern.format(word, n=n) + "\n" for n, word in enumerate(WORDS, 1))


@pytest.mark.parametrize(
    "text",
    [
        lines("{}"),
        lines("{}\n") + "Their\n",
        "Words\n" + lines("{}"),
        "Week 3 spellings\n" + lines("{n}. {}"),
        "Owls\n" + lines("{n}) {}"),
        "Mrs Okafor's class\n\n" + lines("{}"),
        "# Week 3\n\n" + lines("- {}"),
        lines("\u2022\t{}"),
        lines("{n} {}"),
        lines("{n}.{}"),
        lines("{n}\t{}"),
        lines("{},"),
        lines("{} (n.)"),
        lines("**{}**"),
        lines("- **{}**"),
        lines("{},noun"),
        "No.,Word\n" + lines("{n},{}"),
        "word,clue\n" + lines("{},"),
        "word,level\n" + lines("{},easy"),
        "because, their, ice cream, we're\n",
        "Week 3: because, their, ice cream, we're\n",
        "#common-words\n\nbecause\t\ttheir\tice cream\twe're\n",
        "Spelling List\nName: ______\n\n" + lines("{n}. {}"),
        "because, their, ice cream\nwe're, because, their\n",
        '{"week1": ["because", "their"], "week2": ["ice cream", "we\'re"]}',
        "Week 1,Week 2\nbecause,their\nice cream,we're\n",
        "Week 1\nbecause\ntheir\n\nWeek 2\nice cream\nwe're\n",
        '["because", "their", "ice cream", "we\'re"]',
        '{"title": "Owls", "words": ["because", "their", "ice cream", "we\'re"]}',
        lines('{{"word": "{}"}}'),
    ],
)
def test_lists(tmp_path, text):
    assert listed(tmp_path, text) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "",
        "kettle,It boils water for your tea\n",
        "No.,Word\n1,\n2,\n3,\n",
        "big,large\nsmall,tiny\n",
        "word,meaning\nbig,large\nsmall,\ntall,\n",
        "word,French\ncat,chat\ndog,chien\n",
        "1 mile\t5280 feet\n1 yard\t3 feet\n",
        "dozen,12\nscore,20\ngross,144\n",
        "kettle - It boils water for your tea\nsofa\nlemon - A yellow fruit with a sour taste\n",
        '{"kettle": "It boils water", "sofa": "A long seat"}',
        "Which of these birds cannot fly at all?\nA owl\nB emu\nC wren\n\n" * 20,
        '{"word": "A group of letters", "term": "A part of the school year"}',
        "It was a dark and stormy night.\nThe rain fell on all the roofs.\n",
    ],
)
def test_other_files(tmp_path, text):
    assert listed(tmp_path, text) is None


def test_a_cell_may_offer_two_words(tmp_path):
    assert listed(tmp_path, "forward(s)\nbusy/business\n") == ["forward", "forwards", "busy", "business"]


def test_what_is_left_out_is_named(tmp_path):
    heard = []
    assert listed(tmp_path, "word\n" + lines("{}") + "Look, say, cover and write.\n", heard.append) == WORDS
    assert [line.partition(", ")[2] for line in heard] == [
        'row 1: "word" was read as a heading.',
        'row 6: left out, because "Look, say, cover and write." is not a word.',
    ]


def test_every_sheet_is_read(tmp_path):
    book = openpyxl.Workbook()
    for sheet, words in ((book.active, WORDS[:2]), (book.create_sheet(), WORDS[2:])):
        for word in ("Word", *words):
            sheet.append([None, word])
    book.save(tmp_path / "words.xlsx")
    assert read_word_list(tmp_path / "words.xlsx") == WORDS
