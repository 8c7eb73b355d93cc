import json

import openpyxl
import pytest

from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._decks.blanking import blanked
from voice_ref._decks.reading import open_decks

CARDS = [
    ("walrus", "A sea beast with tusks, whiskers and flippers"),
    ("ice cream", "Cold and sweet: you lick it from a cone"),
    ("tunnel", "A road under a hill"),
    ("compass", "Its needle points north"),
]
OBJECTS = [{"word": word, "definition": clue} for word, clue in CARDS]
WRONG = ["pear", "spade", "cloud"]


@pytest.fixture
def opened(tmp_path):
    def read(text, name="deck.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return open_decks([tmp_path / name])

    return read


def pairs(deck):
    return [(entry.clue.answer, entry.clue.text) for entry in deck.entries]


def options(at):
    """The right one is in a different place on each card."""
    return [*WRONG[:at], CARDS[at][0], *WRONG[at:]]


def each(pattern):
    return "".join(
        pattern.format(*options(at), word=word, clue=clue, n=at + 1, key="ABCD"[at]) + "\n"
        for at, (word, clue) in enumerate(CARDS)
    )


def quiz(key):
    return json.dumps([{"question": c, "options": options(at), **key(at)} for at, (_, c) in enumerate(CARDS)])


LAYOUTS = {
    "letter key": "Question,A,B,C,D,Answer\n" + each('"{clue}",{0},{1},{2},{3},{key}'),
    "key first": "Correct;Question;Option A;Option B;Option C;Option D\n"
    + each("{key};{clue};{0};{1};{2};{3}"),
    "key spelt out": "question\tchoice_1\tchoice_2\tchoice_3\tchoice_4\tanswer\n"
    + each("{clue}\t{0}\t{1}\t{2}\t{3}\t{word}"),
    "blooket": '"Import\nsheet",,,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
    'Answer 4,Time Limit (sec),"Correct Answer(s)\n(number)"\n'
    + each('{n},"{clue}",{0},{1},{2},{3},20,{n}')
    + "5,,,,,,,\n",
    "gimkit": "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n"
    + each('"{clue}",{word},pear,spade'),
    "quiz with no headings": each("{clue}\t{0}\t{1}\t{2}\t{3}\t{key}"),
    "quiz with numbers and times": each("{n}\t{clue}\t{0}\t{1}\t{2}\t{3}\t30\t{n}"),
    "numbered questions": "Question Number,Question,Correct Answer\n" + each('{n},"{clue}",{word}'),
    "meaning in brackets": each("{word} ({clue})"),
    "headings and a part of speech": each("## {word}\n<b>Noun</b>- {clue}\n"),
    "aiken": each("{clue}\nA. {0}\nB. {1}\nC. {2}\nD. {3}\nANSWER: {key}\n"),
    "typed quiz": "Quiz 2\n\n"
    + each("{n}. {clue}\na) {0}\nb) {1}\nc) {2}\nd) {3}\nCorrect answer: {key}) {word}"),
    "json quiz from 0": quiz(lambda at: {"answerIndex": at}),
    "json quiz from 1": quiz(lambda at: {"correct": at + 1}),
    "json quiz in words": quiz(lambda at: {"answer": CARDS[at][0]}),
    "mixed dashes": each("{word} - {clue}").replace(" - ", " \u2013 ", 1).replace(" - ", "\xa0- ", 1),
    "q and a": each("Q: {clue}\nA: {word}\n"),
    "q and a, numbered": "Week 3\n" + each("Q{n}. {clue}\nA{n}. {word}"),
    "q and a on a line": each("Q: {clue} A: {word}"),
    "q and a in bold": each("**Q:** {clue}\n**A:** {word}\n"),
    "q that wraps": each("Question: {clue}\nAnswer: {word}\n").replace("tusks, ", "tusks,\n"),
    "only the answer labelled": each("{n}. {clue}\nAnswer: {word}\n"),
    "labels": each("Word: {word}\nMeaning: {clue}\nExample: I saw one today\n"),
    "yaml": each('- term: {word}\n  definition: "{clue}"'),
    "json": json.dumps(OBJECTS),
    "json, indented": json.dumps({"title": "Week 3", "cards": OBJECTS}, indent=2),
    "json lines": each('{{"front": "{clue}", "back": "{word}"}}'),
    "json, a card a line": "[\n" + ",\n".join(map(json.dumps, OBJECTS)) + "\n]",
    "json from a chat": f"```json\n{json.dumps(OBJECTS, indent=2)}\n```\n",
    "json with markup": json.dumps({f"<b>{word}</b>": f"**{clue}**" for word, clue in CARDS}),
    "keys with a point": "Question,1,2,3,4,Key\n" + each('"{clue}",{0},{1},{2},{3},{n}.0'),
    "bold list from the web": each("-\xa0**{word}**:\xa0{clue}"),
    "json pairs": json.dumps(CARDS),
    "json dictionary": json.dumps(dict(CARDS), indent=1),
    "json senses": json.dumps({word: [{"pos": "noun", "definition": clue}] for word, clue in CARDS}),
    "json topics": json.dumps({"first": OBJECTS[:2], "second": OBJECTS[2:]}),
    "bold list": "# Week 3\n\n" + each("- **{word}**: {clue}"),
    "bold colon": each("{n}. **{word}:** {clue}"),
    "bold and a part of speech": each("**{word}** *(noun)* \u2014 {clue}\n"),
    "bold above": each("**{word}**\n\n{clue}\n"),
    "headings": "# Glossary\n\n" + each("## {word}\n\n{clue}\n").replace("tusks, ", "*tusks*,\n"),
    "markdown table": "# Week 3\n\nWord | Meaning\n--- | ---\n" + each("**{word}** | {clue}"),
    "definition list": "# Glossary\n\n" + each("{word}\n: {clue}\n"),
    "nested list": each("- {word}\n  - {clue}"),
    "next line": each("{word}\n{clue}"),
    "next line, titled": "Unit 4\n\n" + each("{n}. {word}:\n\t{clue}\n"),
    "line above": each("{clue}\n{word}\n"),
    "dictionary": each("{word} n. {clue}"),
    "dictionary in brackets": each("{n}. {word} /abc/ (noun): {clue}"),
    "example": each('{word},n,"{clue}",we talked about the {word} all day'),
    "example first": each("{word}\twe talked about the {word} all day\t{clue}"),
    **{
        f"own mark {mark}": each(f"{{word}}{mark}{{clue}}")
        for mark in ("---", "##", " => ", "~", "-", ":", "||", "/////", "    ")
    },
    "own mark, with examples": each("{word}#{clue}#we talked about the {word} all day"),
    "loose bold": each("**{word} - **{clue}\n"),
    "own marks": "###".join(map("==".join, CARDS)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(opened, layout):
    deck = opened(LAYOUTS[layout])
    assert [entry.clue for entry in deck.entries] == [Clue(*card) for card in CARDS]
    assert not deck.warnings


def test_a_kahoot_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([None, "Quiz template"])
    book.active.append([None, "Fill in a row for each question, and give the right answer's number"])
    answers = [f"Answer {n} - max 75 characters" for n in "1234"]
    book.active.append([None, "Question - max 120 characters", *answers, "Time limit", "Correct answer(s)"])
    for at in range(100):
        book.active.append([at + 1, *([CARDS[at][1], *options(at), 20, at + 1] if at < 4 else [])])
    book.save(tmp_path / "quiz.xlsx")
    deck = open_decks([tmp_path / "quiz.xlsx"])
    assert pairs(deck) == CARDS
    assert not deck.warnings
    assert deck.titles[0].endswith("rows 1, 2: read as titles or comments.")


def test_the_english_side_is_the_answer(opened):
    deck = opened("French,English\nle chien,dog\nle chat,cat\n")
    assert pairs(deck) == [("dog", "le chien"), ("cat", "le chat")]
    assert "the English column was read as the answers" in deck.warnings[0]


def test_keys_among_figures_and_two_right_options(opened):
    deck = opened(
        'Question,1,2,3,Key\nOne and one,3,4,2,3\nHalf of two,2,1,3,2\nA long seat,bed,sofa,couch,"2,3"\n'
    )
    assert [entry.clue.answers for entry in deck.entries] == [("2",), ("1",), ("sofa", "couch")]


@pytest.mark.parametrize(
    ("layout", "extra", "warning"),
    [
        ("letter key", "It has a spout,jug,cup,,,D", 'row 6: left out, because its key "D" names none'),
        ("letter key", "It has a spout,jug,cup,,,", "row 6: left out, because it has no key"),
        ("letter key", "Ice is cold,True,False,,,A", 'row 6: left out, because its answer is "True"'),
        ("q and a", "Q: It has a spout", 'row 13: left out, because "It has a spout" has no answer'),
        ("q and a", "See you on Friday", 'row 13: left out, because "See you on Friday" has no label'),
        ("json lines", '{"back": "jug"}', 'row 5: left out, because "jug" has no clue'),
        ("bold list", "- **jug**", 'row 7: left out, because "jug" has no clue'),
        ("next line", "jug", 'row 9: left out, because "jug" has no clue'),
        ("dictionary", "jug", 'row 5: left out, because "jug" has no clue'),
        ("own mark ##", "jug", 'row 5: left out, because "jug" has no clue'),
        ("mixed dashes", "taxi - Taxi", 'row 5: left out, because the clue for "taxi" is the word itself'),
    ],
)
def test_a_row_that_does_not_fit_is_named(opened, layout, extra, warning):
    deck = opened(LAYOUTS[layout] + extra)
    assert pairs(deck) == CARDS
    assert len(deck.warnings) == 1
    assert warning in deck.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (each("{clue}\t{key}"), "every answer would be a letter"),
        ("answer\tclue\n" + each("noun\t{clue}"), 'every answer would be "noun"'),
        (each("Card {n}\t{clue}"), "the answers would be labels"),
        (each("{word}\tLook this one up at home"), "every clue would be"),
        ("Question,A,B,C,D\n" + each('"{clue}",{0},{1},{2},{3}'), "it has no key"),
        ("Question,A,B,C,D,Answer\n", "holds no clues"),
        ("A,B,C,D,Answer\n" + each("{0},{1},{2},{3},{key}"), '"walrus" has no clue'),
        (json.dumps(OBJECTS, indent=1)[:-20], "line 16: the JSON is broken"),
        ("[" * 5000 + '{"a"', "too deeply"),
        ("<!DOCTYPE html>\n" + each("<p>{word}: {clue}</p>"), "web page"),
        ("The night was dark and very cold.\nNobody came to the door at all.\n", "row 1 .* stands alone"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_a_deck_is_refused(opened, text, cause):
    with pytest.raises(UserError, match=cause):
        opened(text)


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        *(
            (written, ("mend",))
            for written in ("mend v.", "mend(v)", "mend [vt]", "mend, n. & v.", "**mend**")
        ),
        ("damp(adj)", ("damp",)),
        ("bank (of a river)", ("bank",)),
        ("to sprint (v.)", ("sprint", "to sprint")),
        ("to rely on sb./sth.", ("rely on", "to rely on")),
        ("forward(s)", ("forward", "forwards")),
        *(
            (written, (written,))
            for written in ("Henry V", "vitamin a", "to and fro", "f(x)", "C++", "Roe v. Wade")
        ),
    ],
)
def test_the_bare_word_is_the_answer(opened, written, answers):
    assert opened(f"answer\tclue\n{written}\tSomething to guess\n").entries[0].clue.answers == answers


def test_anki_clozes(opened):
    notes = [
        "{{c1,2::Lima::city}} is in {{c2::Peru}}",
        "{{c1::Oslo lies in {{c2::Norway}}}}, by the sea",
        "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.1}}\t<img src=map.png>",
    ]
    for start in ("#separator:tab\n", "\n"):
        deck = opened(start + "\n".join(notes))
        assert pairs(deck) == [("Lima", "___ is in Peru"), ("Norway", "Oslo lies in ___, by the sea")]
        assert "row 4: left out, because it hides part of a picture" in deck.warnings[0]


@pytest.mark.parametrize(
    ("answer", "text", "read"),
    [
        ("mend", "Mend it, as she mended mine", "___ it, as she ___ mine"),
        ("the ice cream", "Two ice-creams on ice", "Two ___ on ice"),
        ("carry", "He carries a dog's bowl", "He ___ a dog's bowl"),
        ("dog", "A dog's life", "A ___'s life"),
        ("hop", "Hopping, and hoping", "___, and hoping"),
        ("mouse", "Three blind mice", "Three blind ___"),
        ("we're", "We're late, as they were", "___ late, as they were"),
        ("car", "Nobody cared for the carpet", None),
        ("can", "You can't open it", None),
        ("5", "Twice 2.5", None),
    ],
)
def test_an_answer_in_its_clue_is_blanked(answer, text, read):
    assert blanked(Clue(answer, text)).text == (read or text)
