"""The terminal view, in a real terminal."""

import os
import secrets
import shlex
import subprocess
import time

import pytest

from tests.support.command import COMMAND


class Terminal:
    def __init__(self, socket):
        self._tmux = ["tmux", "-u", "-S", socket, "-f", os.devnull]

    def tmux(self, *arguments):
        return subprocess.run([*self._tmux, *arguments], capture_output=True, encoding="utf-8").stdout

    def start(self, *arguments):
        command = shlex.join([*COMMAND, *map(str, arguments)])
        self.tmux("new-session", "-d", "-x", "80", "-y", "40", f"trap : INT; {command}; stty -a; sleep 99")

    def type(self, text, *keys):
        self.tmux("send-keys", "-l", text)
        self.tmux("send-keys", *keys)

    def shows(self, text):
        deadline = time.monotonic() + 40
        while text not in (screen := self.tmux("capture-pane", "-p", "-J")):
            assert time.monotonic() < deadline, f"{text!r} is not in:\n{screen}"
            time.sleep(0.1)
        return screen


@pytest.fixture
def terminal(tmp_path):
    # A new socket each time: the last test's server may still be closing, and would take the session along.
    window = Terminal(f"/tmp/voice-ref-tmux-{secrets.token_hex(4)}")
    yield window
    window.tmux("kill-server")


@pytest.fixture
def deck(tmp_path):
    path = tmp_path / "deck.tsv"
    path.write_text(
        "# voice-ref deck 1\n"
        + "".join(f"kettle\tIt [bold]boils[/bold] water, number {n}\n" for n in range(9))
    )
    return path


def test_it_shows_the_track_the_clue_and_the_guesses_but_never_the_answer(terminal, deck):
    rules = ("--set", "dice=table", "--set", "reader=rotating", "--set", "answer_seconds=99")
    terminal.start("--typed", "--players", "Ann,[red]Bo", "--deck", deck, *rules)
    terminal.shows("roll to see who reads")
    terminal.type("6\r1\r3\rAnn: kettle\rorange: teapot\r")
    screen = terminal.shows("[red]Bo: teapot")
    assert "It [bold]boils[/bold] water" in screen
    assert "▲●   1   2   3   4" in screen
    assert "kettle" not in screen
    terminal.type("orange: kettle\r")
    terminal.shows("▲   1   2   ●   4")
    terminal.type("/")
    terminal.shows("undo")
    terminal.type("u")
    terminal.shows("Undone: kettle. Everyone is on the start.")


def test_a_junior_answer_is_hidden_and_ctrl_c_leaves_the_terminal_sane(terminal, deck):
    terminal.start("play", "junior", "--typed", "--players", "Ann,Bo", "--deck", deck)
    terminal.shows("Ann's answer (hidden)")
    terminal.type("ketul\rketl")
    assert "ket" not in terminal.shows("Bo's answer (hidden): *")
    terminal.type("", "C-c")
    screen = terminal.shows("icanon")
    assert "-icanon" not in screen
    assert " -echo " not in screen
    assert "voice-ref resume --typed" in screen
    assert "Traceback" not in screen


def test_arrow_and_function_keys_type_nothing_and_an_accent_is_typed(terminal, deck):
    terminal.start("--typed", "--players", "Ann,Bo", "--deck", deck, "--set", "answer_seconds=99")
    terminal.shows("It [bold]boils")
    terminal.type("junk", "Escape")
    terminal.shows("> type Name")
    terminal.type("voilà", "Up", "Left", "F5", "Home", "DC", "C-Right", "x", "BSpace", "!")
    terminal.shows("> voilà!")


def test_an_answer_is_still_hidden_after_ctrl_z_and_fg(terminal, deck):
    terminal.tmux("new-session", "-d", "-x", "80", "-y", "40", "bash --norc")
    terminal.type(
        shlex.join([*COMMAND, "junior", "--typed", "--players", "Ann,Bo", "--deck", str(deck)]), "Enter"
    )
    terminal.shows("Ann's answer (hidden)")
    terminal.type("", "C-z")
    terminal.shows("Stopped")
    terminal.type("clear; echo $((6 * 7))", "Enter")
    terminal.shows("42\n")
    terminal.type("fg", "Enter")
    terminal.shows("Ann's answer (hidden)")
    terminal.type("ketul")
    assert "ketul" not in terminal.shows("Ann's answer (hidden): *")
