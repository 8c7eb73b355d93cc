"""A list is shown, mended and saved."""

import stat
from pathlib import Path

import msgspec
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voice_ref._app.class_list import class_of, read_class
from voice_ref._app.lists import apply_choices, preview_list, save_list
from voice_ref._app.planning import load_decks
from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._core.lists import Choices, Edit, Preview
from voice_ref._decks.reading import open_decks, read_deck

FROZEN = Path(__file__).parents[1] / "frozen"
OWL = "It hoots in the night"
FOX = "It raids the bins at dusk"
BEE = "It makes honey for you"


@pytest.fixture
def shown(tmp_path):
    def preview(text, kind=None, name="list.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return preview_list(tmp_path / name, kind)

    return preview


def answers(preview, **choices):
    deck = open_decks([apply_choices(preview, Choices(**choices))])
    return deck.words or [entry.clue.answer for entry in deck.entries]


def by_section(preview):
    return {name: answers(preview, sections=(name,)) for name in preview.sections}


def test_a_preview_and_choices_travel_as_json(shown):
    preview = shown("Week 1\nbig,large\nsmall,tiny\n")
    assert msgspec.json.decode(msgspec.json.encode(preview), type=Preview) == preview
    sent = b'{"roles": ["clue", "answer"], "edits": [{"row": 2, "column": 1, "text": "wee\\u001b[2J"}]}'
    assert answers(apply_choices(preview, msgspec.json.decode(sent, type=Choices))) == ["large", "wee"]


def test_each_reading_of_a_doubt_settles_it(shown):
    preview = shown("big,large\nsmall,tiny\n")
    with pytest.raises(UserError, match="Are the answers in column 1"):
        save_list(preview)
    settled = [apply_choices(preview, Choices(roles=reading.roles)) for reading in preview.doubt.readings]
    assert [each.doubt for each in settled] == [None] * 3
    assert list(map(answers, settled)) == [
        ["big", "small"],
        ["large", "tiny"],
        ["big", "large", "small", "tiny"],
    ]


def test_rows_are_dropped_restored_and_mended(shown):
    preview = shown(f"word,clue\nowl,{OWL}\nfox,\nYear 3\nbee,{BEE}\n")
    assert [row.state for row in preview.rows] == ["played", "faulty", "title", "played"]
    edits = (Edit(1, 1, FOX), Edit(2, 1, "It follows the second"))
    assert answers(preview, dropped=(0,), restored=(2,), edits=edits) == ["fox", "Year 3", "bee"]
    assert "holds no clues" in apply_choices(preview, Choices(dropped=(0, 3))).refusal


def test_a_refused_table_is_shown_and_can_be_mended(shown):
    preview = shown(
        "answer,clue,name\n"
        + "".join(f"noun,{c},{w}\n" for c, w in [(OWL, "owl"), (FOX, "fox"), (BEE, "bee")])
    )
    assert 'every answer would be "noun"' in preview.refusal
    assert answers(preview, roles=("ignored", "clue", "answer")) == ["owl", "fox", "bee"]


def test_the_kind_can_be_changed(shown):
    assert open_decks([shown(f"owl,{OWL}\nfox,{FOX}\n", "words")]).words == ["owl", "fox"]
    names = shown("Ann\nBo\n")
    assert class_of(apply_choices(names, Choices(kind="class")), pytest.fail).titles == ("Ann", "Bo")
    assert answers(names, kind="deck", edits=(Edit(1, 1, "He is second"),)) == ["Bo"]


@pytest.mark.parametrize(
    "choices",
    [
        Choices(dropped=(2,)),
        Choices(restored=(-1,)),
        Choices(edits=(Edit(0, 10**9, "x"),)),
        Choices(roles=("answer", "answer", "clue")),
        Choices(roles=("word", "clue")),
        Choices(sections=("Week 9",)),
    ],
)
def test_choices_that_do_not_fit_are_refused(shown, choices):
    with pytest.raises(UserError):
        apply_choices(shown(f"owl,{OWL}\nfox,{FOX}\n"), choices)


@pytest.mark.parametrize(
    "text",
    [
        "Week 1\nowl\nfox\nWeek 2\nbee\n",
        "# Spring\n\n## Week 1\n\n- owl\n- fox\n\n## Week 2\n\n- bee\n",
        "Week 1,Week 2\nowl,bee\nfox,\n",
        "Week 1: owl, fox, owl\nWeek 2: bee, bee, bee\n",
        "week,word\nWeek 1,owl\nWeek 2,bee\nWeek 1,fox\n",
        '{"Week 1": ["owl", "fox"], "Week 2": ["bee"]}',
        f"Week 1\nowl - {OWL}\nfox - {FOX}\n\nWeek 2\nbee - {BEE}\n",
        f"unit,word,clue\nWeek 1,owl,{OWL}\nWeek 1,fox,{FOX}\nWeek 2,bee,{BEE}\n",
        f"## Week 1\n|word|clue|\n|---|---|\n|owl|{OWL}|\n|fox|{FOX}|\n\n"
        f"## Week 2\n|clue|word|\n|---|---|\n|{BEE}|bee|\n",
        f"Week 1\nQ: {OWL}\nA: owl\n\nQ: {FOX}\nA: fox\n\nWeek 2\n\nQ: {BEE}\nA: bee\n",
    ],
)
def test_titles_are_sections(shown, text):
    preview = shown(text)
    assert by_section(preview) == {"Week 1": ["owl", "fox"], "Week 2": ["bee"]}
    assert by_section(preview_list(save_list(preview))) == by_section(preview)


def test_a_lessons_other_titles_are_not_words(shown):
    preview = shown(
        "Unit 1\nLong a\n1. cake\n2. rain\n3. day\n\nBonus\nneighbour\n\nUnit 2\nRevision\n1. tree\n2. me\n"
    )
    assert by_section(preview) == {
        "Unit 1: Long a": ["cake", "rain", "day", "neighbour"],
        "Unit 2: Revision": ["tree", "me"],
    }


def test_a_markdown_lists_wrapped_subtitles_and_its_appendix_are_kept_from_its_weeks(shown):
    weeks = "## Week 1\n\nAnimals, long and\nshort ones\n\n1. owl\n2. hen\n\n### Extra\n\n1. emu\n\n"
    weeks += "## Week 2\n\n1. bee\n2. ant\n"
    preview = shown(f"{weeks}\n## Next steps\n\n- Read aloud\n", name="term.md")
    assert list(by_section(preview).values()) == [["owl", "hen", "emu"], ["bee", "ant"], ["Read aloud"]]


def test_topics_are_sections_but_a_name_among_the_words_is_a_word(shown):
    assert by_section(shown("Birds\nowl\nhen\n\nBugs\nbee\nant\n")) == {
        "Birds": ["owl", "hen"],
        "Bugs": ["bee", "ant"],
    }
    words = ["owl", "hen", "February", "bee", "ant"]
    assert answers(shown("Week 1\nowl\nhen\n\nWeek 2\nFebruary\nbee\nant\n")) == words


def test_sheets_are_sections(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["owl", OWL])
    book.create_sheet("Bugs").append([BEE, "bee"])
    book.save(tmp_path / "a.xlsx")
    assert by_section(preview_list(tmp_path / "a.xlsx")) == {"Sheet": ["owl"], "Bugs": ["bee"]}


def test_one_class_is_picked_from_a_schools_export_and_saved_without_its_other_columns(shown):
    rows = "".join(f"Child {n},Room {n // 25},2019-01-{n}\n" for n in range(52))
    preview = shown(f"Name,Homeroom,Born\n{rows}", "class")
    assert "names 52 pupils" in preview.refusal
    path = save_list(apply_choices(preview, Choices(sections=("Room 2",))))
    assert read_class(path, pytest.fail).titles == ("Child 50", "Child 51")
    assert "2019" not in path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_class_in_doubt_offers_its_columns(shown):
    preview = shown('Ref,Scholar\nA1,"Ash, Ann"\nA2,"Bell, Bo"\n', "class")
    settled = apply_choices(preview, Choices(roles=preview.doubt.readings[0].roles))
    assert class_of(settled, pytest.fail).titles == ("Ann", "Bo")


CELLS = st.lists(
    st.sampled_from([*"#=\"',;-é ", "word", "clue", "Week 1", "a b c", "<b>", "1. "]), max_size=5
).map("".join)


@settings(deadline=None, max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["deck", "words"]), st.lists(CELLS, min_size=4, max_size=4))
def test_whatever_is_typed_in_plays_the_same_once_saved(shown, kind, cells):
    edits = tuple(Edit(at // 2, at % 2, cell) for at, cell in enumerate(cells))
    mended = apply_choices(shown(f"owl,{OWL}\nfox,{FOX}\nbee,{BEE}\n"), Choices(kind=kind, edits=edits))
    before, after = open_decks([mended]), open_decks([save_list(mended)])
    assert [entry.clue for entry in after.entries] == [entry.clue for entry in before.entries]
    assert after.words == before.words


def test_the_first_formats_with_sections():
    deck = preview_list(FROZEN / "deck-1-sections.tsv")
    assert read_deck(deck) == [
        Clue("To be or not to be", "Hamlet"),
        Clue("sofa", "A long seat", ("couch", "settee")),
    ]
    assert deck.sections == preview_list(FROZEN / "words-1.tsv").sections == ("Week 1", "Week 2")
    words = load_decks([FROZEN / "words-1.tsv"], print)["easier"]
    assert [clue.answer for (clue,) in words] == ["March", "Year 3", "-ful"]
    assert read_class(FROZEN / "class-1.tsv", pytest.fail) == ((("Ann",), ("Test",)), ("Foxes", "Owls"))


def test_contents_overrule_the_headings_of_a_quiz(shown):
    preview = shown(f"answer\tquestion\n{OWL}\towl\n{FOX}\tfox\n")
    assert (answers(preview), preview.doubt) == (["owl", "fox"], None)
    assert "despite its heading" in preview.notes[0]
    assert shown(f"answer\tquestion\n{OWL}\tWhy owls?\n{FOX}\tWhy foxes?\n").doubt
    assert shown("term,meaning\nThe law of supply and demand,how prices move\n").roles == ("answer", "clue")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("(Isaac) Newton", ("Isaac Newton", "Newton")),
        ("Jerome [K.] Jerome", ("Jerome K. Jerome", "Jerome Jerome")),
        ("(2 + 3) x 4", ("(2 + 3) x 4",)),
    ],
)
def test_words_in_brackets_are_optional(shown, written, said):
    assert read_deck(shown(f"question\tanswer\n{OWL}\t{written}\n"))[0].answers == said


@pytest.mark.parametrize(
    "layout",
    ['{{"question": "{}", "correct_answer": "{}"}}\n', "Q: {}\nA: {}\n\n", "#Q {0}\n^ {1}\nA hen\nB {1}\n\n"],
)
def test_a_question_that_needs_its_options_is_reported_in_any_format(shown, layout):
    quiz = [(OWL, "owl"), ("Which of these can sting?", "bee"), ("Foxes can fly a long way", "False")]
    deck = open_decks([shown("".join(layout.format(*card) for card in quiz))])
    assert [entry.clue.answer for entry in deck.entries] == ["owl", "bee"]
    assert "speaks of options" in deck.warnings[0]
    assert 'left out, because its answer is "False"' in deck.warnings[1]


@pytest.mark.parametrize(
    "text",
    ["Word\n", "id,question,answer,source\n", "Week 1\nWeek 2\n", "No.\tWord\tLevel\n", "# Spellings\n"],
)
def test_a_file_with_only_headings_is_refused(shown, text):
    assert shown(text).refusal
