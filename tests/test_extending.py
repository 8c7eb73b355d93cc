"""A game is one folder and one line, and a command is one record and its scene."""

import ast
import json
import shutil
from pathlib import Path

import pytest
from websockets.sync.client import connect

from scripts.command_table import command_table
from tests.support.command import Running, run
from tests.support.sitting import Sitting
from voice_ref._core.intent import Intent
from voice_ref._referee.commands.catalogue import COMMANDS
from voice_ref._referee.commands.command import Command, tell

ROOT = Path(__file__).parents[1]


@pytest.fixture
def with_toy_game(tmp_path):
    package = shutil.copytree(ROOT / "voice_ref", tmp_path / "voice_ref")
    (tmp_path / "data").symlink_to(ROOT / "data")
    shutil.copytree(ROOT / "tests/toy_game", package / "_games/hat_trick")
    catalogue = package / "_games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace('"block_party",', '"block_party", "hat_trick",'))
    (tmp_path / "deck.tsv").write_text(
        "# voice-ref deck 1\n" + "".join(f"kettle\tIt boils water, number {n}\n" for n in range(9))
    )
    return tmp_path


def test_a_fourth_game_is_played_saved_resumed_and_shown(with_toy_game):
    new_game = ("hat-trick", "--typed", "--players", "Ann,Bo", "--deck", "deck.tsv", "--set", "run_to_win=4")
    typed = "Ann: kettle\nAnn: kettle\nreferee, that was Bo\nBo: kettle\n/e\n"
    first = run(*new_game, typed=typed, cwd=with_toy_game).stdout
    assert "Bo has 2 of 4." in first
    assert "Win 4 clues in a row." in first

    with Running("resume", "--typed", "--screen", "--set", "port=0", cwd=with_toy_game) as game:
        host = game.expect(r"Table screen: http://(\S+)/")[1]
        game.expect("Welcome back. Bo has 2 of 4.")
        with connect(f"ws://{host}/live", origin=f"http://{host}", proxy=None) as page:
            page.send(json.dumps({"do": "hello", "role": "table"}))
            shown = {}
            while "title" not in shown:
                shown |= json.loads(page.recv(timeout=30))
        assert (shown["title"], shown["scores"]) == ("Hat Trick", {"Bo": 2})
        game.type("Bo: kettle\nBo: kettle")
        game.expect("Play again")
        game.type("referee, let's play Blurt\nreferee, let's play hat trick")
        game.expect("Hooray")
    assert "Hat Trick  Ann, Bo  (won by Bo)" in run("history", cwd=with_toy_game).stdout


def test_a_new_command_is_heard_keyed_tapped_and_listed():
    cheer = tell(lambda ctx, intent: f"Three cheers for {', '.join(intent.named) or 'everybody'}!")
    COMMANDS.insert(
        0,
        Command(
            name="cheer",
            key="1",
            in_help=True,
            examples=("cheer",),
            plainly="(a )?cheers?( for NAME)?",
            scene=cheer,
        ),
    )
    try:
        sitting = Sitting()
        sitting.type("referee, a cheer for Bo", "/1", "referee, help")
        sitting.give(Intent("cheer"))
    finally:
        del COMMANDS[0]
    assert sitting.lines.count("Three cheers for Bo!") == 1
    assert sitting.lines.count("Three cheers for everybody!") == 2
    assert "and then: cheer, " in sitting.news


def test_the_manual_lists_the_commands_as_their_records_do():
    assert command_table() in (ROOT / "docs/talking.md").read_text(), "run: python scripts/command_table.py"


@pytest.mark.parametrize("package", ["_referee", "_games"])
def test_only_its_owner_sets_an_attribute(package):
    def is_anothers(node):
        owner = node.value if isinstance(node, ast.Attribute) else getattr(node.value, "value", None)
        return isinstance(node.ctx, ast.Store) and owner is not None and ast.unparse(owner) != "self"

    assert [
        f"{path}:{node.lineno}"
        for path in (ROOT / "voice_ref" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute | ast.Subscript) and is_anothers(node)
    ] == []
