import argparse
from pathlib import Path

import pytest

from voice_ref._cli import deck
from voice_ref._core.errors import UserError
from voice_ref._decks.wordnet import SYSTEM_FOLDER


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("word,clue,also\nsofa,A long seat,couch\nflower,Not flour,\nspoon,,\n")
    Path("b.txt").write_text("Sofas\tThey seat three people each\nzxqv\tNot a word at all\n")
    parser = argparse.ArgumentParser()
    deck.add_to(parser.add_subparsers())

    def output(*words):
        args = parser.parse_args(["deck", *words])
        assert args.run(args) == 0
        return capsys.readouterr()

    return output


def test_show(run):
    shown = run("show", "a.csv", "b.txt")
    assert shown.out.splitlines()[:3] == [
        "sofa\tA long seat",
        "flower\tNot flour",
        "Sofas\tThey seat three people each",
    ]
    assert shown.err == 'a.csv, row 4: left out, because "spoon" has no clue.\n'
    assert run("show", "--alternatives", "a.csv").out.startswith("sofa\tA long seat\tcouch\n")


def test_show_takes_the_box(run):
    assert [line.count("\t") for line in run("show").out.splitlines()] == [1] * 1800


def test_check_counts_first_and_then_names_each_fault(run):
    report = run("check", "a.csv", "b.txt").out
    assert report.startswith("Read 4 clues.\n")
    assert [line.strip() for line in report.splitlines() if line.startswith(" ")] == [
        'b.txt, row 1: "Sofas" repeats "sofa" (a.csv, row 2)',
        'a.csv, row 3: the clue for "flower" says "flour"',
        'b.txt, row 2: "zxqv"',
        'a.csv, row 4: left out, because "spoon" has no clue.',
    ]


@pytest.mark.skipif(not SYSTEM_FOLDER.is_dir(), reason="needs the system's WordNet (Debian: wordnet-base)")
def test_a_draft_can_be_played(run):
    Path("words.txt").write_text("kettle\nvolcano\nzxqv\n")
    assert "Write your own for:\n  zxqv\n" in run("make", "words.txt").out
    Path("words-deck.tsv").write_text(Path("words-deck.tsv").read_text().replace("zxqv\t\n", ""))
    assert run("check", "words-deck.tsv").out == "Read 2 clues.\nNothing to report.\n"


def test_a_word_list_is_shown_and_checked(run):
    Path("words.txt").write_text("because\ntheir\n")
    assert run("show", "words.txt").out == "because\ntheir\n"
    assert run("check", "words.txt").out.startswith("Read 2 words with no clues. `voice-ref play --deck")


def test_make_sends_nobody_to_a_command_that_sends_them_back(run):
    with pytest.raises(UserError, match="has 2 clues already"):
        run("make", "a.csv")
    Path("story.txt").write_text("The night was dark and very cold.\nNobody came to the door at all.\n")
    for action in ("show", "make"):
        with pytest.raises(UserError, match="stands alone") as refusal:
            run(action, "story.txt")
        assert "deck" not in str(refusal.value)


def test_columns_are_chosen_by_number_or_heading_and_saved(run):
    Path("c.csv").write_text("week,English,French\n1,dog,chien\n2,cat,chat\n")
    chosen = ("--columns", "answer=french,clue=2,section=1", "--section", "2")
    assert run("show", "c.csv", *chosen).out == "chat\tcat\n"
    run("save", "c.csv", *chosen)
    assert run("show", "c-saved.tsv").out == "chat\tcat\n"
    with pytest.raises(UserError, match="exists already"):
        run("save", "c.csv")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (("--columns", "answer=9,clue=1"), "a number from 1 to 3"),
        (("--columns", "name=1"), "the role is one of answer, clue"),
        (("--columns", "answer=1"), "one column of answers and one of clues"),
        (("--section", "week 1"), "has no sections"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cure(run, option, message):
    with pytest.raises(UserError, match=message):
        run("show", "a.csv", *option)


def test_a_doubt_is_reported_by_check_and_stops_a_save(run):
    Path("c.csv").write_text("big,large\nsmall,tiny\n")
    assert "No, the other way round: --columns clue=1,answer=2" in run("check", "c.csv").out
    with pytest.raises(UserError, match="Yes: --columns answer=1,clue=2"):
        run("save", "c.csv")


def test_an_answer_in_its_clue(run):
    Path("c.txt").write_text("kettle\tPut the kettle on\n")
    assert run("show", "c.txt").out == "kettle\tPut the ___ on\n"
    assert 'says "kettle", read as "blank"' in run("check", "c.txt").out


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("perro\tIt barks\ncasa\tYou live in it\nleche\tCows give it\n", "answers"),
        ("dog\tIl aboie dans la rue\nhouse\tOn y habite toujours\n", "clues"),
        ("犬\n家\n牛乳\n", "words"),
        (
            "café\tIt sells tea\nLima\tThe capital of Peru\npiñata\tYou hit it\ncat\tIt purrs\n",
            None,
        ),
    ],
)
def test_check_says_that_speech_is_english_only(run, text, part):
    Path("c.txt").write_text(text, encoding="utf-8")
    report = run("check", "c.txt").out
    assert f"English only:\n  The {part} seem" in report if part else "English only" not in report
