"""Saved games, against crashes, full disks, damage and one another."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import COMMAND, Running, run
from voice_ref._app.saves.format import read_game
from voice_ref._app.saves.index import SaveIndex
from voice_ref._app.saves.results import results_of
from voice_ref._cli import main
from voice_ref._core.errors import UserError
from voice_ref._core.events import SHARED_EVENTS, Ruled
from voice_ref._games.catalogue import GAMES

FROZEN = Path(__file__).parents[1] / "frozen"
ENDLESS = ("--typed", "--players", "Ann,Bo", "--set", "board_length=500", "--set", "board_colours=white")


@pytest.fixture
def deck(tmp_path):
    """Every clue has the same answer, so a script can play."""
    path = tmp_path / "deck.tsv"
    path.write_text(
        "# voice-ref deck 1\n"
        + "".join(f"kettle\tIt boils water, says clue number {n}\n" for n in range(400))
    )
    return path


def game_files(home):
    return sorted((home / "games").glob("*.jsonl"))


def standing_rulings(path):
    return read_game(path).replay().standing_of(Ruled)


def clues_in(text):
    return re.findall(r"Clue: (.*\d)\n", text)


# Forking from a process that has its imports done makes 200 kills take seconds. It is a process of its
# own because pytest's has threads.
KILLER = """
import os, random, signal, sys, time
import voice_ref._app.launch
from voice_ref._cli import main
from voice_ref._language.answers import says_answer
says_answer("cattle", ["kettle"])
folder, deck, *new_game = sys.argv[1:]
for kill in range(200):
    chance = random.Random(kill)
    keys, typist = os.pipe()
    hear, say = os.pipe()
    os.environ["VOICE_REF_HOME"] = f"{folder}/{kill // 10}"
    if not (child := os.fork()):
        os.dup2(keys, 0), os.dup2(say, 1), os.dup2(say, 2)
        sys.stdout = sys.stderr = os.fdopen(1, "w")
        os._exit(main(["resume", "--typed"] if kill % 10 else [*new_game, "--deck", deck]))
    os.close(say)
    os.write(typist, "".join(chance.choices(["Ann: kettle\\n", "Bo: kettle\\n", "\\n"], k=10)).encode())
    with os.fdopen(hear) as speech:
        said = "".join(speech.readline() for _ in range(chance.randint(3, 14)))
        time.sleep(chance.random() * 0.002)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said += speech.read()
    os.close(keys), os.close(typist)
    os.system(f"cp {folder}/{kill // 10}/games/*.jsonl {folder}/after-{kill}.jsonl")
    with open(f"{folder}/said-{kill}.txt", "w") as file:
        file.write(said)
"""


def test_after_200_kills_every_resume_holds_every_announced_ruling_and_repeats_no_clue(tmp_path, deck):
    subprocess.run([sys.executable, "-c", KILLER, tmp_path, deck, *ENDLESS], check=True, timeout=500)
    for game in range(20):
        heard, kept = [], []
        for kill in range(10 * game, 10 * game + 10):
            said = (tmp_path / f"said-{kill}.txt").read_text()
            assert said.startswith("Referee: Welcome back" if kill % 10 else "Referee: Ann is green"), said
            rulings = standing_rulings(tmp_path / f"after-{kill}.jsonl")
            assert rulings[: len(kept)] == kept
            announced = [line for line in said.splitlines() if "kettle" in line.lower()]
            winners = [
                found[0]
                if (found := re.search(r"\b(Ann|Bo)\b", line.split(".")[0])) and "!" in line
                else None
                for line in announced
            ]
            assert [ruling.player for ruling in rulings[len(kept) :]][: len(announced)] == winners
            heard, kept = heard + clues_in(said), rulings
        assert len(heard) == len(set(heard)) > 10


def test_a_half_written_last_line_loses_nothing(home, deck):
    run(*ENDLESS, "--deck", deck, typed="Ann: kettle\nAnn: kettle\n")
    (path,) = game_files(home)
    whole = path.read_bytes()
    last_line = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(last_line, len(whole)):
        path.write_bytes(whole[:cut])
        assert len(standing_rulings(path)) == 2
    for cut in (len(whole) - 1, last_line + 9):
        path.write_bytes(whole[:cut])
        assert run("resume", "--typed", typed="Ann: kettle\n").stderr == ""
        assert len(standing_rulings(path)) == 3


def test_a_full_disk_stops_the_game_before_a_ruling_that_it_cannot_keep(home, deck):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    arguments = [*COMMAND, *ENDLESS, "--deck", deck]
    full = subprocess.run(
        arguments, input="Ann: kettle\n" * 30, capture_output=True, text=True, preexec_fn=limit_files
    )
    assert full.returncode == 1
    assert re.fullmatch(r"voice-ref: The game cannot be saved in .* voice-ref resume\n", full.stderr)
    spaces = re.findall(r"(?:to|on|reaches) (\d+)\.", full.stdout)
    assert len(spaces) == len(standing_rulings(game_files(home)[0])) > 2
    assert f"Welcome back. Ann, green, on {spaces[-1]}." in run("resume", "--typed").stdout


def test_two_games_at_once_keep_apart_and_one_game_cannot_be_played_twice(home, deck):
    with Running(*ENDLESS, "--deck", deck) as one, Running(*ENDLESS, "--deck", deck) as other:
        for _ in range(5):
            for game, name in ((one, "Ann"), (other, "Bo")):
                game.type(f"{name}: kettle")
                game.expect(r"(to|on|reaches) \d")
        assert "no unfinished game that is not being played" in run("resume", "--typed").stderr
    winners = sorted([ruling.player for ruling in standing_rulings(path)] for path in game_files(home))
    assert winners == [["Ann"] * 5, ["Bo"] * 5]


def test_the_next_start_offers_the_unfinished_game(deck):
    first = run(*ENDLESS, "--deck", deck, typed="Bo: kettle\n").stdout
    again = run("--typed", typed="yes\n").stdout
    assert "Ann and Bo, you have a game of Blurt! to finish. Carry on?" in again
    assert f"Bo, orange, on {re.search(r'goes to (.)', first)[1]}." in again
    assert "It boils water" in again
    assert "Who's playing?" in run("--typed", typed="no\n").stdout


def test_clues_from_earlier_evenings_are_dealt_last(tmp_path):
    deck = tmp_path / "short.tsv"
    deck.write_text(
        "# voice-ref deck 1\n" + "".join(f"kettle\tIt boils water, says clue number {n}\n" for n in range(12))
    )
    evenings = [clues_in(run(*ENDLESS, "--deck", deck, typed="\n" * 5).stdout) for _ in range(3)]
    assert len(set(evenings[0] + evenings[1])) == 12
    assert evenings[2] == evenings[0]


def test_a_deck_that_has_moved_can_be_named_again(deck):
    run(*ENDLESS, "--deck", deck, typed="Bo: kettle\n")
    moved = deck.rename(deck.with_name("moved.tsv"))
    assert "If it has moved, add --deck FILE." in run("resume", "--typed").stderr
    assert "It boils water" in run("resume", "--typed", "--deck", moved).stdout


@pytest.fixture
def frozen_games(home):
    (home / "games").mkdir(parents=True)
    for sample in FROZEN.glob("game-1-*.jsonl"):
        shutil.copy(sample, home / "games")
    return game_files(home)


def test_games_saved_in_format_1_open_whole(frozen_games, capsys):
    assert main(["history"]) == 0
    assert capsys.readouterr().out == (FROZEN / "game-1-history.txt").read_text()


def test_a_game_with_moves_by_hand_a_return_and_an_early_end_opens_whole():
    log = read_game(FROZEN / "later-events-1.jsonl").replay()
    kinds = {event.stored_as for event in log.events}
    assert kinds >= {"Moved", "Seated", "LastCalled", "Allowed", "Ended"}
    assert (log.winners, log.position.spaces) == (("Bo",), {"green": 2, "purple": 1, "orange": 7})


@pytest.mark.parametrize(
    ("game", "still_open"),
    [
        ("blurt", ["Bid"]),
        ("junior", ["WordAsked", "Answered"]),
        ("block-party", ["Chose", "Chose", "Building", "Building", "Finished"]),
    ],
)
def test_a_game_that_was_stopped_with_things_handed_in_opens_whole(game, still_open):
    log = read_game(FROZEN / f"handed-in-1-{game}.jsonl").replay()
    assert [aside.stored_as for aside in log.state.open.values()] == still_open
    assert (log.hosted.port, log.hosted.phones, log.hosted.seats["Bo"]) == (8765, True, "Bo")
    if game == "junior":
        assert [(result.team, result.written) for result in results_of(log)] == [("Foxes", "zzz")] * 2 + [
            ("Owls", "")
        ]


def test_a_damaged_game_is_named_and_left_as_it_was_and_the_others_still_open(frozen_games):
    path = next(path for path in frozen_games if "blurt" in path.name)
    lines = path.read_bytes().split(b"\n")
    damaged = b"\n".join([*lines[:3], b'[{"event":"Rolled","roll":"six"}]', *lines[4:]])
    path.write_bytes(damaged)
    shown = run("history")
    assert f"{path}, line 4, is damaged" in shown.stderr
    assert "Block Party" in shown.stdout
    assert path.read_bytes() == damaged


def test_a_game_from_a_newer_version_asks_for_an_upgrade(frozen_games):
    frozen_games[0].write_bytes(frozen_games[0].read_bytes().replace(b'"version":1', b'"version":3'))
    with pytest.raises(UserError, match="Upgrade"):
        read_game(frozen_games[0])


def test_no_damage_to_a_saved_game_gives_a_traceback(frozen_games):
    chance, refused = random.Random(0), 0
    later = [FROZEN / "lesson-1.jsonl", *sorted(FROZEN.glob("*-2*.jsonl"))]
    for path in [*frozen_games, *(Path(shutil.copy(each, frozen_games[0].parent)) for each in later)]:
        whole = path.read_text()
        for _ in range(150):
            tokens = re.split(r'("[^"]*"|\d+|\n|\[|\])', whole)
            tokens[chance.randrange(len(tokens))] = chance.choice(
                [*tokens, "null", "[]", "-1", "0", "1e99", "{}"]
            )
            path.write_text("".join(tokens))
            try:
                if saved := read_game(path):
                    results_of(saved.replay())
            except UserError as error:
                refused += 1
                assert str(path) in str(error)
    assert refused > 100


@pytest.mark.parametrize("arguments", [("resume", "--typed"), ("--typed",), ENDLESS])
def test_a_home_that_cannot_be_written_is_named_with_its_cure(home, deck, arguments):
    run(*ENDLESS, "--deck", deck, typed="Bo: kettle\n")
    for path in (home, *home.rglob("*")):
        path.chmod(0o555)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    refused = subprocess.run([*as_a_user, *COMMAND, *arguments], input="", capture_output=True, text=True)
    assert refused.returncode == 1
    assert re.fullmatch(
        f"voice-ref: .* {home}/games: Permission denied. .*VOICE_REF_HOME.*\n", refused.stderr
    )
    history = subprocess.run([*as_a_user, *COMMAND, "history"], capture_output=True, text=True)
    assert "Ann, Bo  (unfinished" in history.stdout


def test_a_start_reads_only_the_games_that_have_changed(frozen_games, monkeypatch):
    folder, read = frozen_games[0].parent, []
    monkeypatch.setattr(
        "voice_ref._app.saves.index.read_game", lambda path: read.append(path) or read_game(path)
    )

    def start():
        read.clear()
        index = SaveIndex(folder, pytest.fail)
        return index.numbered(), index.unfinished(), index.clues(), index.best_levels()

    first = start()
    assert len(read) == len(first[0]) == 3
    assert (start(), read) == (first, [])
    frozen_games[1].touch()
    assert start()[2][-1] == read_game(frozen_games[1]).clues[-1]
    assert read == [frozen_games[1]]
    whole = start()
    (folder / "index-1.json").write_text('{"games": 7')
    assert start() == whole
    gone = read_game(frozen_games[1]).clues
    frozen_games[1].unlink()
    assert not set(gone) & set(start()[2])


@pytest.mark.parametrize(
    "sample", json.loads((FROZEN / "places.json").read_text()).items(), ids=lambda s: s[0]
)
def test_a_game_full_of_undos_and_comings_and_goings_has_the_places_that_its_release_gave(sample):
    name, places = sample
    position = read_game(FROZEN / name).replay().position
    assert (position.scores if "block-party" in name else position.spaces) == places


def test_an_older_lesson_opens_with_each_pupils_true_result_and_is_carried_on_in_todays_format(home):
    (home / "games").mkdir(parents=True)
    path = Path(shutil.copy(FROZEN / "lesson-1.jsonl", home / "games"))
    said = run("resume", "--typed", typed="go\nFlo: island\n").stdout
    assert "Welcome back. Foxes, on 8. Owls, on 7." in said
    saved = read_game(path)
    assert saved.header.version == 2
    assert [(row.word, *row[3:6]) for row in results_of(saved.replay()) if row.pupil == "Cy"] == [
        ("school", "", "no answer", "pupil"),
        ("knight", "zebra", "wrong", "pupil"),
        ("island", "skool", "wrong", "team"),
    ]


def test_the_samples_of_format_2_hold_every_kind_of_event():
    samples = [read_game(path) for path in FROZEN.glob("*-2*.jsonl")]
    kinds = {*SHARED_EVENTS, *(kind for game in GAMES.values() for kind in game.events)}
    assert {type(event) for saved in samples for _, event in saved.events} == kinds
    assert [saved.replay().started for saved in samples] == [saved.events[0][1] for saved in samples]


def test_a_saved_games_nicknames_are_still_known(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(FROZEN / "nicknames-2.jsonl", home / "games")
    assert "Orange goes to 4" in run("resume", "--typed", typed="referee, put Grandad on four\n").stdout
