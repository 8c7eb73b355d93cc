"""How quickly the game falls silent, starts, rules and exits, on the tests' PulseAudio card.

python -m benchmarks.sound_card [--hushes 20] [--starts 5] [--rulings 20]
"""

import argparse
import itertools
import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from tests.support.command import Running
from tests.support.family import Family
from tests.support.virtual_card import RATE, VirtualCard
from voice_ref._app.doctor.recording import record
from voice_ref._audio.soundcard import SoundCard

MONITOR = ["parec", "--raw", "--format=float32le", "--rate=16000", "--channels=1", "--latency-msec=5"]
ANSWERS = (
    "elephant banana umbrella volcano octopus penguin kettle rocket carrot pillow "
    "monkey window ladder tiger castle pencil dolphin guitar candle basket"
)
LOUD = 0.02


class Ear:
    """Another program that listens to the room, and notes when it is loud."""

    def __init__(self, card: VirtualCard) -> None:
        self.loud_at: list[float] = []
        self._sound = card.spawn(MONITOR, stdout=subprocess.PIPE).stdout
        threading.Thread(target=self._watch, daemon=True).start()

    def first_after(self, moment: float) -> float:
        while not self.loud_at or self.loud_at[-1] <= moment:
            time.sleep(0.02)
        return next(at for at in self.loud_at if at > moment)

    def _watch(self) -> None:
        while block := self._sound.read(320):
            if np.abs(np.frombuffer(block, np.float32)).max() > LOUD:
                self.loud_at.append(time.perf_counter())


def hush_times(ear: Ear, count: int) -> list[float]:
    """From the cut until the last sound."""
    times = []
    with closing(SoundCard((), 1, "")) as card:
        card.start()
        for n in range(count):
            card.playback.speak(np.random.default_rng(n).normal(0, 0.1, 2 * card.rate).astype(np.float32))
            record(card, 0.4)
            cut_at = time.perf_counter()
            card.playback.cut()
            record(card, 0.4)
            times.append(ear.loud_at[-1] - cut_at)
    return times


def start_and_exit(card: VirtualCard, ear: Ear, voice: str) -> tuple[float, float]:
    """The first line is spoken only once hearing has begun."""
    card.wait_until(lambda: card.now > card.loud_at + 0.3)
    began = time.perf_counter()
    with Running("--set", f"voice={voice}") as game:
        game.expect("^Referee")
        speaking = ear.first_after(began)
        stopped = time.perf_counter()
        game.process.send_signal(signal.SIGINT)
        game.process.wait()
        game.lines.clear()
        return speaking - began, time.perf_counter() - stopped


def ruling_times(card: VirtualCard, ear: Ear, folder: Path, count: int) -> list[float]:
    """From the end of a lone answer, given once the clue has been read, to the referee's next sound."""
    deck = {f"This is the clue that has the number {n}": word for n, word in enumerate(ANSWERS.split())}
    (folder / "deck.tsv").write_text("".join(f"{word}\t{clue}\n" for clue, word in deck.items()))
    options = ("--players", "Ann,Ben", "--set", "board_colours=white", "--set", "board_length=99")
    times = []
    with Running(*options, "--deck", folder / "deck.tsv") as game:
        family = Family(card, game, deck)
        for name in itertools.islice(itertools.cycle(("Ann", "Ben")), min(count, len(deck))):
            answer = deck[family.next_clue()]
            card.wait_for_quiet()
            loud = np.flatnonzero(np.abs(family.sound(name, answer)) > LOUD)
            began = time.perf_counter()
            family.say(name, answer)
            ended = ear.first_after(began) + (loud[-1] - loud[0]) / RATE
            times.append(ear.first_after(ended + 0.03) - ended)
        game.lines.clear()
    return times


def show(name: str, times: list[float]) -> None:
    print(f"{name}: median {1000 * statistics.median(times):.0f} ms, worst {1000 * max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hushes", type=int, default=20)
    parser.add_argument("--starts", type=int, default=5, help="with each voice")
    parser.add_argument("--rulings", type=int, default=20, help="at most 20")
    args = parser.parse_args()
    with VirtualCard() as card, tempfile.TemporaryDirectory() as home:
        os.environ.update(card.env, VOICE_REF_HOME=home)
        ear = Ear(card)
        show("StopSpeaking to silence", hush_times(ear, args.hushes))
        for voice in ("pyttsx3", "piper"):
            runs = [start_and_exit(card, ear, voice) for _ in range(args.starts)]
            starts, exits = zip(*runs, strict=True)
            show(f"Start to first words, {voice}", starts)
            show(f"Ctrl-C to exit, {voice}", exits)
        show("End of a lone answer to the ruling", ruling_times(card, ear, Path(home), args.rulings))
    print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
