"""The real process on the virtual card, when the computer fails it or Ctrl-C is pressed."""

import os
import pty
import re
import select
import signal
import socket
import struct
import subprocess
import sys
import termios
import threading
import time
from pathlib import Path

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
    "speed=1.8",
    "--set",
    "board_colours=white",
)
# Only a hang takes this long. The real figure is benchmarks/sound_card.py's.
EXIT_SECONDS = 10
HIDE_CURSOR = b"\x1b[?25l"
SHOW_CURSOR = b"\x1b[?25h"


def test_a_game_outlasts_a_stop_and_the_loss_of_its_audio_server(card, tmp_path):
    deck = tmp_path / "deck.tsv"
    deck.write_text("".join(f"{answer}\t{clue}\n" for clue, answer in DECK.items()))
    with Running(*OPTIONS, "--deck", deck, "--set", "answer_seconds=3", env=card.env) as game:
        family = Family(card, game, DECK)
        first = DECK[family.expect("^Clue: (.*)")[1]]
        game.process.send_signal(signal.SIGSTOP)
        stopped_at = len(game.lines)
        family.say("Ann", first)
        card.wait(3)
        game.process.send_signal(signal.SIGCONT)
        second = DECK[game.expect("^Clue: (.*)")[1]]
        assert game.lines[stopped_at] == "Referee: The computer stopped for a while. Here's a fresh clue."

        card.stop()
        game.expect("Hold on, I can't hear. No microphone was found")
        gone_at = len(game.lines)
        # Tries are a second apart, so the clue's time would have run out by now.
        turn_away(card, tries=5)
        card.start()
        third = DECK[clue := game.expect("^Clue: (.*)")[1]]
        assert game.lines[gone_at] == "Referee: The microphone is back. Here's a fresh clue."
        assert len({first, second, third}) == 3
        assert not [line for line in game.lines if first in line.lower() or second in line.lower()]

        family.answer("Ben", clue)
        family.expect(f"(?i)^Referee: (?=.*Ben)(?=.*{third})(?!.*\\?)")
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(EXIT_SECONDS) == 130
    assert "Ben" in run("history").stdout


def turn_away(card, tries):
    """Takes the stopped card's place, until so many of the game's processes have asked for it."""
    path, askers = card.env["PULSE_SERVER"].removeprefix("unix:"), set()
    with socket.create_server(path, family=socket.AF_UNIX) as server:
        server.settimeout(60)
        while len(askers) < tries:
            with server.accept()[0] as asker:
                askers.add(
                    struct.unpack("3i", asker.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]
                )
    Path(path).unlink()


def interrupted(command, env, ready):
    """Presses Ctrl-C once `ready(shown)`, and checks the terminal. Gives what was shown."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before, began, shown = termios.tcgetattr(theirs), time.monotonic(), b""
    env = {**os.environ, **env, "TERM": "xterm"}
    game = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    try:
        while not ready(shown):
            assert time.monotonic() < began + 90, shown
            shown += read(ours)
        game.send_signal(signal.SIGINT)
        deadline = time.monotonic() + EXIT_SECONDS
        while (more := read(ours)) or game.poll() is None:
            assert time.monotonic() < deadline, shown
            shown += more
        assert termios.tcgetattr(theirs) == before
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
    assert game.wait() in (130, -signal.SIGINT)
    assert not re.search(b"Traceback|failed", shown)
    assert shown.rfind(SHOW_CURSOR) >= shown.rfind(HIDE_CURSOR)
    return shown


def read(terminal):
    return os.read(terminal, 65536) if select.select([terminal], [], [], 0.05)[0] else b""


def test_ctrl_c_while_the_referee_speaks(card):
    assert HIDE_CURSOR in interrupted([*COMMAND, *OPTIONS], card.env, lambda shown: b"Ann is green" in shown)


def game_after(preparation):
    program = f"import sys\n{preparation}\nfrom voice_ref._cli import main\nsys.exit(main())"
    return [sys.executable, "-c", program, *OPTIONS]


def test_ctrl_c_while_the_model_loads(card):
    announce = (
        "sys.addaudithook(lambda event, args: event == 'open' and 'vocab' in str(args) and print('now'))"
    )
    interrupted(game_after(announce), card.env, lambda shown: b"now" in shown)


def test_ctrl_c_during_a_download_that_has_stalled(card, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connections = []

        def stall():
            connections.append(server.accept()[0])
            connections[0].sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 700000\r\n\r\n" + bytes(300_000))

        threading.Thread(target=stall, daemon=True).start()
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        env = {**card.env, "VOICE_REF_MODELS": str(tmp_path / "models"), "no_proxy": "127.0.0.1"}
        interrupted([*COMMAND, *OPTIONS], env | {"HF_ENDPOINT": url}, lambda shown: b"%|" in shown)
        connections[0].close()
    # Only the part that the next start carries on from.
    assert [path.suffix for path in (tmp_path / "models").rglob("*.*") if path.is_file() and path.suffix] == [
        ".unfinished"
    ]
