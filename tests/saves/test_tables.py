"""A table is saved from its first player, and a new game can be taken back."""

import json
import re

import pytest
from websockets.sync.client import connect

from tests.saves.test_nothing_is_lost import game_files
from tests.support.command import Running, run
from tests.web.test_server import Client


@pytest.mark.parametrize("started", [False, True])
def test_a_table_that_is_killed_before_any_ruling_has_its_players_seats_code_and_deck(
    home, tmp_path, started
):
    deck = tmp_path / "deck.tsv"
    deck.write_text(
        "# voice-ref deck 1\n" + "".join(f"kettle\tIt boils water, number {n}\n" for n in range(9))
    )

    def phone(game):
        host = game.expect(r"Table screen: http://(127\S+)/")[1]
        return host, connect(f"ws://{host}/live", origin=f"http://{host}", proxy=None)

    with Running("--typed", "--phones", "--set", "port=0", "--deck", deck) as game:
        host, line = phone(game)
        game.type("Ann")
        game.expect("Ann, you're green")
        secret = re.search(r'"secret":"([^"]+)"', game_files(home)[0].read_text())[1]
        hello = json.dumps({"do": "hello", "role": "phone", "secret": secret, "token": "Bo" * 16})
        with line:
            line.send(hello)
            (bo := Client(line)).until("sides")
            bo.send("join", name="Bo")
            game.expect("Bo, you're orange")
            if started:
                game.type("")
                game.expect("Clue: ")
    with Running("--typed") as game:
        again, line = phone(game)
        game.expect("Ann and Bo, you have a game of Blurt! to finish. Carry on?")
        game.type("yes")
        with line:
            line.send(hello)
            assert (again, Client(line).until("me")) == (host, "Bo")
        game.type("go" if started else "")
        game.expect("Clue: It boils water")
    assert len(game_files(home)) == 1


def test_a_table_that_never_began_is_listed_and_counts_as_no_game(home):
    run("junior", "--typed")
    assert game_files(home) == []
    run("junior", "--typed", typed="Ann\n")
    assert run("history").stdout.split("  ")[-3:] == [
        "Blurt! Junior",
        "Ann",
        "(not begun: voice-ref resume 1)\n\n",
    ]
    assert "Ann, type your answer" in run("resume", "--typed", typed="\n").stdout


def test_starting_again_can_be_undone_and_the_old_game_goes_on_in_its_own_file(home):
    lines = [
        "referee, put Bo on twelve",
        "referee, start again",
        "referee, undo",
        "referee, move Bo forward two",
    ]
    said = run("--typed", "--players", "Ann,Bo", typed="\n".join(lines) + "\n").stdout
    assert "Undone: the new game. Bo, orange, on 12." in said
    assert len(game_files(home)) == 1
    assert "Welcome back. Bo, orange, on 14." in run("resume", "--typed").stdout
