"""The real process on the virtual card, when the computer fails it or Ctrl-C is pressed."""

import os
import pty
import select
import signal
import subprocess
import termios
import time

from tests.support.command import COMMAND, Running, run
from tests.support.family import Family

DECK = {
    f"This is the clue that has the number {n}": word
    for n, word in enumerate(("elephant", "banana", "umbrella", "volcano", "octopus", "penguin"))
}
OPTIONS = (
    "--players",
    "Ann,Ben",
    "--set",
    "voice=pyttsx3",
    "--set",
    "speed=1.4",
    "--set",
    "board_colours=white",
)
# Only a hang takes this long. The real figure is benchmarks/sound_card.py's.
EXIT_SECONDS = 10


def test_a_game_outlasts_a_stop_and_the_loss_of_its_audio_server(card, tmp_path):
    deck = tmp_path / "deck.tsv"
    deck.write_text("".join(f"{answer}\t{clue}\n" for clue, answer in DECK.items()))
    with Running(*OPTIONS, "--deck", deck, "--set", "answer_seconds=3", env=card.env) as game:
        family = Family(card, game)
        first = DECK[family.expect("^Clue: (.*)")[1]]
        game.process.send_signal(signal.SIGSTOP)
        stopped_at = len(game.lines)
        family.say("Ann", first)
        time.sleep(5)
        game.process.send_signal(signal.SIGCONT)
        second = DECK[game.expect("^Clue: (.*)")[1]]
        assert game.lines[stopped_at] == "Referee: The computer stopped for a while. Here's a fresh clue."

        card.stop()
        game.expect("Hold on, I can't hear. No microphone was found")
        gone_at = len(game.lines)
        time.sleep(5)
        card.start()
        third = DECK[game.expect("^Clue: (.*)")[1]]
        assert game.lines[gone_at] == "Referee: The microphone is back. Here's a fresh clue."
        assert len({first, second, third}) == 3
        assert not [line for line in game.lines if first in line.lower() or second in line.lower()]

        family.say("Ben", third)
        family.expect(f"(?i)^Referee: (?=.*Ben)(?=.*{third})(?!.*\\?)")
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(EXIT_SECONDS) == 130
    assert "Ben" in run("history").stdout


def test_ctrl_c_while_starting_or_speaking_leaves_the_terminal_sane(card):
    for moment in (0.5, 1.0, 1.5, None):
        ours, theirs = pty.openpty()
        before = termios.tcgetattr(theirs)
        env = {**os.environ, **card.env, "TERM": "xterm"}
        game = subprocess.Popen([*COMMAND, *OPTIONS], stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        shown, deadline = b"", time.monotonic() + (moment or 60)
        while time.monotonic() < deadline and b"green" not in shown:
            shown += read(ours)
        game.send_signal(signal.SIGINT)
        deadline = time.monotonic() + EXIT_SECONDS
        while game.poll() is None and time.monotonic() < deadline:
            shown += read(ours)
        game.kill()
        shown += read(ours)
        assert game.wait() in (130, -signal.SIGINT)
        assert b"Traceback" not in shown
        assert b"failed" not in shown
        assert termios.tcgetattr(theirs) == before
        hid_cursor, showed_cursor = shown.rfind(b"\x1b[?25l"), shown.rfind(b"\x1b[?25h")
        assert showed_cursor >= hid_cursor >= (-1 if moment else 0)
        os.close(ours)
        os.close(theirs)


def read(terminal):
    return os.read(terminal, 65536) if select.select([terminal], [], [], 0.05)[0] else b""
