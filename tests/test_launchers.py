"""The real launchers, in a copy of the project whose game only reports how it was started."""

import fcntl
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHELL_SCRIPTS = ["play", "play.command", "test", ".ci/run", "scripts/lock"]
SOURCES = ["pyproject.toml", "requirements.lock"]
GAME = """
import json, os, subprocess, sys
subprocess.run([sys.executable, "-P", "-c", "import voice_ref"], stdin=subprocess.DEVNULL, check=True)
print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "typed": sys.stdin.read()}))
sys.exit(7)
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Zoë's games (1)"
    (folder / ".ci").mkdir(parents=True)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in [*SHELL_SCRIPTS, *SOURCES, "play.cmd", ".gitattributes"]:
        shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def installed(project):
    """As a finished install leaves it."""
    venv.create(project / ".venv", symlinks=True)
    (packages,) = project.glob(".venv/lib/*/site-packages")
    (packages / "numpy.py").touch()
    # With no .pth file, as when iCloud has hidden it.
    (project / "voice_ref").mkdir()
    (project / "voice_ref/__main__.py").write_text(GAME)
    digest = hashlib.sha256(b"".join((project / name).read_bytes() for name in SOURCES)).hexdigest()
    stamp = {"digest": digest, "extras": ["dev", "piper"], "python": None}
    (project / ".venv/installed.json").write_text(json.dumps(stamp))
    return project


@pytest.fixture
def tools(tmp_path):
    """All that is on PATH: a Python, and no apt-get."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "dirname").symlink_to(shutil.which("dirname"))
    (folder / "python3").symlink_to(Path(sys.executable).resolve())
    return folder


@pytest.fixture
def uv(tools):
    found = shutil.which("uv", path=f"{ROOT / '.uv/tool/bin'}{os.pathsep}{os.environ['PATH']}")
    if not found:
        pytest.skip("needs uv, which ./test fetches")
    (tools / "uv").symlink_to(found)


@pytest.fixture
def start(tools, tmp_path):
    """Runs a launcher from another folder, with no network."""

    def run(*command, **variables):
        env = {"PATH": str(tools), "HOME": str(tmp_path / "user"), "UV_OFFLINE": "1", "PIP_NO_INDEX": "1"}
        return subprocess.run(
            command, cwd=tmp_path, env=env | variables, input="Ann: kettle\n", capture_output=True, text=True
        )

    return run


def assert_stops(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("launcher", ["play", "play.command"])
def test_arguments_input_folder_and_status_are_the_games(installed, start, tmp_path, launcher):
    arguments = ["--players", "Zoë, Bo", "", "*", '"$HOME"', "a\\b"]
    result = start(installed / launcher, *arguments)
    assert (result.returncode, result.stderr) == (7, "")
    assert json.loads(result.stdout) == {
        "arguments": arguments,
        "folder": str(tmp_path),
        "typed": "Ann: kettle\n",
    }


def test_a_moved_folder_needs_no_install(installed, start, tmp_path):
    result = start(installed.rename(tmp_path / "moved") / "play")
    assert (result.returncode, result.stderr) == (7, "")


@pytest.mark.parametrize("name", SOURCES)
def test_a_changed_dependency_is_installed_and_a_failure_is_not_trusted(installed, start, uv, name):
    with (installed / name).open("a") as source:
        source.write("\n")
    result = start(installed / "play")
    assert "Trying the newest" in result.stderr
    assert_stops(result, "Check the internet connection")
    assert not (installed / ".venv/installed.json").exists()


@pytest.mark.parametrize("lost", ["installed.json", "bin/python"])
def test_an_unfinished_or_broken_install_is_started_afresh(installed, start, uv, lost):
    (installed / ".venv" / lost).unlink()
    assert "Installing voice-ref" in start(installed / "play").stderr
    assert (installed / ".venv/bin/python").exists()
    assert not list(installed.glob(".venv/lib/*/site-packages/numpy.py"))


def test_nothing_is_written_outside_the_folder(project, start, uv, tmp_path):
    start(project / "play")
    assert (project / ".uv/cache").exists()
    assert not (tmp_path / "user").exists()


def test_two_windows_do_not_install_at_once(project, start):
    (project / ".uv").mkdir()
    with (project / ".uv/installing").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert_stops(start(project / "play"), "Another window")


def test_with_no_python_it_says_which_to_install(project, start, tools):
    (tools / "python3").unlink()
    assert_stops(start(project / "play"), "Python 3.13 from https://www.python.org")


def test_a_wrong_python_variable_is_named(installed, start):
    assert_stops(start(installed / "play", PYTHON="/no/such/python"), "PYTHON is set to /no/such/python")


def test_the_lock_check_fails_on_a_lock_that_cannot_install(project, start, uv):
    (project / "requirements.lock").write_text("numpy==1.0\n")
    result = start(sys.executable, project / "scripts/check_lock.py")
    assert result.returncode == 1
    assert "Windows on x86-64, Python 3.13" in result.stdout


@pytest.mark.parametrize("autocrlf", ["true", "input", "false"])
def test_line_endings_survive_a_clone_and_a_zip(project, tmp_path, autocrlf):
    def git(*words):
        command = ["git", "-c", f"core.autocrlf={autocrlf}", *words]
        return subprocess.run(command, cwd=project, check=True, capture_output=True).stdout

    git("init")
    git("add", ".")
    git("checkout-index", "--all", f"--prefix={tmp_path}/clone/")
    archive = zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", git("write-tree").decode().strip())))
    for read in (archive.read, lambda name: (tmp_path / "clone" / name).read_bytes()):
        assert read("play.cmd").count(b"\r\n") == read("play.cmd").count(b"\n")
        assert read("play.cmd").isascii()
        assert not any(b"\r" in read(name) for name in [*SHELL_SCRIPTS, "scripts/setup.sh"])
    assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in SHELL_SCRIPTS)
