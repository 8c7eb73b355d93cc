"""Each benchmark runs on its smallest input. The figures themselves are in docs/figures.md."""

import itertools
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks.corpora import write_an4, write_misspellings, write_speech_corpora
from voice_ref._decks.box import STARTER, load_box

ROOT = Path(__file__).parents[2]


def run(script, *arguments, **env):
    command = [sys.executable, ROOT / "benchmarks" / script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, env=os.environ | env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def smokes(*scripts):
    """Names the scripts that a test runs."""

    def named(test):
        test.scripts = scripts
        return test

    return named


def rows(markdown):
    """A table's rows by their first cell, each with its cells by heading."""
    lines = [line.strip("|").split("|") for line in markdown.splitlines() if line.startswith("|")]
    headings, _, *body = ([cell.strip() for cell in line] for line in lines)
    return {cells[0]: dict(zip(headings, cells, strict=True)) for cells in body}


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    write_speech_corpora(folder)
    return folder


def test_every_benchmark_has_a_smoke_run():
    folder = ROOT / "benchmarks"
    runnable = [path for path in folder.rglob("*.py") if "__main__" in path.read_text(encoding="utf-8")]
    smoked = [script for test in globals().values() for script in getattr(test, "scripts", ())]
    assert {path.relative_to(folder).as_posix() for path in runnable} == set(smoked)


@smokes("box_blind.py")
def test_a_blind_solver_is_scored(tmp_path):
    run("box_blind.py", "write", tmp_path)
    answers = {clue.text: clue.answer for card in load_box(STARTER) for clue in card}
    number, text = (tmp_path / "starter.txt").read_text(encoding="utf-8").splitlines()[0].split("\t")
    (tmp_path / "starter.answers").write_text(f"{number}\t{answers[text]}\n", encoding="utf-8")
    assert f"starter: 1 of {len(answers)} solved, 0 not tried" in run("box_blind.py", "score", tmp_path)


@smokes("commands.py")
def test_commands_are_timed():
    names = ["resume", "forget", "deck show", "spell", "understand"]
    printed = run("commands.py", "--small", *names)
    assert re.findall(r"(?m)^(.+): [\d.]+ s for \d+ \w+$", printed) == names


@smokes("decks.py")
def test_decks_are_timed():
    timed = re.findall(r"(?m)^(\S+) +[\d.]+ s$", run("decks.py", "--clues", 20, "--runs", 1))
    assert {"plain.csv", "anki.txt", "workbook.xlsx", "too-many-rows.csv", "bomb.xlsx"} < set(timed)


@smokes("hosting.py")
def test_each_simulated_family_plays_to_a_win():
    tables = rows(run("hosting.py", "--games", 1))
    assert float(tables["Brief"]["Words a clue"]) < float(tables["Chatty"]["Words a clue"])
    for row in tables.values():
        assert "100" in [cell for heading, cell in row.items() if heading.endswith("wins %")]


@smokes("soak.py")
def test_the_soak_plays_clues():
    (row,) = rows(run("soak.py", "--minutes", 0.75, "--every", 0.75)).values()
    assert int(row["Clues"]) > 0
    assert int(row["MB"]) > 0


@pytest.mark.real_time
@smokes("sound_card.py")
def test_the_sound_card_is_timed():
    printed = run("sound_card.py", "--hushes", 1, "--starts", 1, "--rulings", 1)
    assert re.findall(r"(?m)^(.+): median -?\d+ ms", printed) == [
        "StopSpeaking to silence",
        "Start to first words, pyttsx3",
        "Ctrl-C to exit, pyttsx3",
        "Start to first words, piper",
        "Ctrl-C to exit, piper",
        "End of a lone answer to the ruling",
    ]


@pytest.mark.real_time
@smokes("evening/evening.py")
def test_an_evening_begins():
    command = [sys.executable, ROOT / "benchmarks/evening/evening.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as evening:
        lines = (line for line in evening.stdout if re.search("Referee:| says:", line))
        opening = list(itertools.islice(lines, 3))
        evening.send_signal(signal.SIGINT)
    assert "Who's playing" in opening[0]
    assert "Ann says" in opening[1]
    assert "Referee:" in opening[2]


@smokes("screens.py")
def test_a_ruling_reaches_the_pages():
    row = rows(run("screens.py", "--rulings", 1, "--chromium", 1))["30, 1 of them in Chromium"]
    assert re.fullmatch(r"\d+ / \d+ / \d+", row["Answer to last page"])


@smokes("spelling_pairs.py", "spelling.py")
def test_misspellings_are_gathered_and_judged(tmp_path):
    write_misspellings(tmp_path)
    printed = run("spelling_pairs.py", tmp_path, tmp_path, tmp_path / "out")
    assert sum(map(int, re.findall(r"(\d+) misspellings", printed))) == 8
    pairs = tmp_path / "out/measuring.tsv"
    count = len(pairs.read_text().splitlines()) - 1
    assert re.search(rf"(?m)^judge +{count} +100.0% +0.0%", run("spelling.py", pairs))


@smokes("spelling_aloud.py")
def test_a_word_is_spelled_aloud(tmp_path):
    write_an4(tmp_path)
    printed = run("spelling_aloud.py", tmp_path, "--verbose")
    assert re.search(r"(?m)^john \| right \| john \| [a-z]+$", printed)
    assert re.search(r"Of 1: [\d.]+% unaided", printed)


@smokes("hearing/make_cases.py", "hearing/score.py", "hearing/baseline.py", "hearing/whole_games.py")
def test_a_case_is_made_and_ruled_on_and_played(corpora, tmp_path):
    assert "6 words, 6 adult" in run("hearing/make_cases.py", corpora, tmp_path, "alone", "--count", 1)

    answer = json.loads((tmp_path / "alone.jsonl").read_text())["answer"]
    stock = stock_whisper_that_hears(answer, tmp_path / "stock")
    row = rows(run("hearing/score.py", tmp_path, "--baseline", stock))["`alone`"]
    assert row["Cases"] == "1"
    assert re.fullmatch(r"\d+ / \d+", row["Stock Whisper's delay"])

    printed = run("hearing/whole_games.py", tmp_path, "alone", "--games", 1)
    assert re.search(r"A game: .*1\.0 (right|asked|wrong)", printed)


def stock_whisper_that_hears(word, folder):
    """A Python with mocks of torch and transformers, which cannot be installed beside voice-ref."""
    folder.mkdir()
    (folder / "torch.py").write_text("set_num_threads = set_grad_enabled = bool\n")
    (folder / "transformers.py").write_text(
        "from unittest.mock import Mock\n"
        "WhisperForConditionalGeneration = WhisperProcessor = logging = Mock()\n"
        f"WhisperProcessor.from_pretrained().batch_decode.return_value = [{word!r}]\n"
    )
    python = folder / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    return python


@smokes("hearing/live_phones.py")
def test_phones_hear_a_case(corpora):
    printed = run("hearing/live_phones.py", corpora, "--set", "echo", "--rows", "two phones", "--count", 1)
    assert rows(printed)["two phones"]["Cases"] == "1"


@smokes("hearing/live_phones.py")
def test_a_crowd_is_timed(corpora):
    printed = run("hearing/live_phones.py", corpora, "--crowd", 1, "--seconds", 2)
    assert re.fullmatch(r"[\d.]+ of a core, and \d+ MB in all\n", printed)


@smokes("evening/names.py")
def test_a_newcomer_says_a_name():
    printed = run("evening/names.py", "--names", "development", "--voices", "flite", "--count", 1)
    assert re.fullmatch(r"flite: of 1 names, [01] right at once, [01] by the second try\n", printed)


@smokes("talk/overheard.py")
def test_an_order_is_counted_among_overheard_talk(tmp_path):
    (tmp_path / "talk.stm").write_text(
        "one 1 A 0 2 the bus was late again this morning\none 1 B 3 5 referee skip this one\n"
    )
    assert ": 1 done, 0 asked about" in run("talk/overheard.py", tmp_path / "talk.stm")


@smokes("talk/replies.py")
def test_a_spoken_reply_is_counted():
    printed = run("talk/replies.py", "flite", "--count", 1)
    assert re.fullmatch(r"\w+ [01]/1\n[\d.]+% taken the first time\n", printed)


@smokes("talk/scenes.py")
def test_scenes_pass_and_fail(tmp_path):
    scenes = "= A right\nDave: $\nmoved: Dave\n\n= B labelled wrongly\nDave: $\nmoved: Ellie\n"
    (tmp_path / "scenes.txt").write_text(scenes)
    assert run("talk/scenes.py", tmp_path / "scenes.txt").startswith("A 1/1, B 0/1\n50.0% of 2 scenes")


@smokes("talk/score.py")
def test_sentences_are_scored_as_text_and_spoken(tmp_path):
    path = tmp_path / "sentences.tsv"
    path.write_text(
        "moment\tspeaker\tsays\tmeans\n"
        "clue\tNana\tReferee, skip this one.\tskip\n"
        "clue\tNana\tReferee, skip this one.\tpause\n"
    )
    assert "With the encoder: 50.0% understood" in run("talk/score.py", path)
    spoken = run("talk/score.py", path, "--spoken", "piper", "--every", 2, TMPDIR=str(tmp_path))
    assert "With the encoder: 100.0% understood" in spoken
