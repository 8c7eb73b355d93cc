"""What is written is whole, and is its owner's alone."""

import resource
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import COMMAND, run
from voice_ref._cli import main

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def old_game(home):
    (home / "games").mkdir(0o755, parents=True)
    path = Path(shutil.copy(FROZEN / "handed-in-1-junior.jsonl", home / "games"))
    path.chmod(0o644)
    return path


def open_to_others(*paths):
    return [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_saves_and_exports_are_for_their_owner_alone_and_so_are_older_saves(home, old_game, tmp_path):
    exports = [tmp_path / "results.csv", tmp_path / "again.txt"]
    assert main(["history", "--csv", str(exports[0]), "--practice", str(exports[1])]) == 0
    assert open_to_others(old_game, old_game.parent, *exports) == []
    run("junior", "--typed", "--players", "Di,Ed", typed="cat\ndog\n")
    assert len(list(old_game.parent.glob("*.json*"))) == 3
    assert open_to_others(*old_game.parent.glob("*.json*")) == []


@pytest.mark.parametrize(
    ("arguments", "before"),
    [(("history", "--csv", "out.csv"), {}), (("print", "--only", "pawns"), {"blurt.pdf": b"last week's"})],
)
def test_a_full_disk_leaves_the_old_file_and_no_part_of_a_new_one(old_game, tmp_path, arguments, before):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (folder := tmp_path / "out").mkdir()
    for name, contents in before.items():
        (folder / name).write_bytes(contents)
    # Bytecode would be cut short by the same limit.
    command = [COMMAND[0], "-B", *COMMAND[1:], *arguments]
    full = subprocess.run(command, cwd=folder, capture_output=True, text=True, preexec_fn=limit_files)
    assert (full.returncode, full.stderr.count("\n")) == (1, 1) and "File too large" in full.stderr
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


def test_any_process_of_ours_turns_telemetry_off_before_onnxruntime_loads(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    program = (
        "import os, sys, voice_ref\nprint(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 False\n"
