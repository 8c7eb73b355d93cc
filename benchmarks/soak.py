"""Plays Blurt! for hours in the demo's simulated room, to see whether memory, latency or timing creep.

python benchmarks/soak.py [--minutes 180] [--every 30] [--engine whisper]

The listener, referee and save files are the real ones, and last the whole evening. Time passes as fast as
they can go. Memory is read from /proc, so this needs Linux.
"""

import argparse
import functools
import mmap
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from queue import Queue

import numpy as np

from voice_ref._app.demo.players import PITCHES, Players
from voice_ref._app.demo.room import SimulatedAudio
from voice_ref._app.planning import load_decks, make_dealer
from voice_ref._app.saves.writer import GameWriter
from voice_ref._app.session import Session
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import Voices, open_voices
from voice_ref._core.messages import Input, Request, Say
from voice_ref._core.speech import RATE, Match, Utterance
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._referee.referee import Referee
from voice_ref._referee.scene import Wait
from voice_ref._referee.setup import Setup

CACHED_LINES = 64
HEADINGS = (
    "| Minute | Games | Clues | Longest gap (s) | MB | Objects (1,000s) | CPU | Latency 50/95% (ms) "
    "| Onset error (ms) | Clock (ms) |"
)


@dataclass
class Period:
    clues: int = 0
    games: int = 0
    cpu: float = 0
    longest_gap: float = 0
    latencies: list[float] = field(default_factory=list)
    onset_errors: list[float] = field(default_factory=list)


class Insatiable(Players):
    def caption(self, line: Say) -> None:
        super().caption(line)
        if "Play again?" in line.text:
            self._planned = [(self._card.now + 2 + 4 * n, name, "Yes.") for n, name in enumerate(PITCHES)]


class TimedRoom(SpokenIO):
    """Compares what the listener reports with what the players really did."""

    def __init__(
        self, card: SimulatedAudio, listener: Listener, speech_output: SpeechOutput, voices: Voices
    ) -> None:
        super().__init__(card, listener, speech_output, Queue())
        self._simulated, self._players_voices = card, voices
        self.period = Period()
        # When a live game would be done with this block: it cannot start before the block is there.
        self._live_clock = 0.0
        self._began = time.thread_time()
        self._last_clue = 0.0
        self._word: tuple[float, float] | None = None

    def note_speech(self, name: str, words: str) -> None:
        pitch, now = PITCHES[name], self._simulated.now
        samples = self._players_voices.render(words, round(RATE / pitch), 0.95 / pitch)
        loud = np.flatnonzero(np.abs(samples) > 0.05) / RATE
        self._word = (now + loud[0], now + loud[-1]) if words.endswith("!") else None

    def carry_out(self, request: Request) -> None:
        if isinstance(request, Say):
            self.period.clues += request.is_clue
            self.period.games += "Play again?" in request.text
            self.period.longest_gap = max(self.period.longest_gap, self._simulated.now - self._last_clue)
            self._last_clue = self._simulated.now if request.is_clue else self._last_clue
        super().carry_out(request)

    def inputs(self, waiting: Wait, caption: Callable[[Say], None]) -> Iterator[Input]:
        for given in super().inputs(waiting, caption):
            if isinstance(given, Utterance) and given.match is Match.RIGHT and self._word:
                self._count_time()
                self.period.onset_errors.append(given.start - self._word[0])
                self.period.latencies.append(self._live_clock - self._word[1])
                self._word = None
            yield given
        self._count_time()

    def _count_time(self) -> None:
        began, self._began = self._began, time.thread_time()
        self.period.cpu += self._began - began
        self._live_clock = max(self._live_clock, self._simulated.now) + self._began - began


def cached_voices() -> Voices:
    voices = open_voices("pyttsx3", print)
    voices.render = functools.lru_cache(CACHED_LINES)(voices.render)
    return voices


def row(period: Period, minutes: float, seconds: float, clock_error: float) -> str:
    megabytes = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6
    median, late = 1000 * np.percentile(period.latencies, [50, 95])
    cells = (
        f"{minutes:g}",
        period.games,
        period.clues,
        f"{period.longest_gap:.0f}",
        f"{megabytes:.0f}",
        f"{sys.getallocatedblocks() / 1000:.0f}",
        f"{period.cpu / seconds:.0%}",
        f"{median:.0f} / {late:.0f}",
        f"{1000 * statistics.median(period.onset_errors):+.0f}",
        f"{1000 * clock_error:+.1f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=180)
    parser.add_argument("--every", type=float, default=30, help="minutes to a row")
    parser.add_argument("--engine", default="auto")
    args = parser.parse_args()
    engine, decks, card = load_engine(args.engine, print), load_decks((), print), SimulatedAudio(keep=False)
    plan = Setup(
        dealer=make_dealer(decks, (), engine.knows),
        game="blurt",
        options={},
        seed=1,
        voiced=True,
        encoder=SentenceEncoder().adapted,
        teams=tuple((name,) for name in PITCHES),
    )
    clues = {clue.text: clue for deck_card in decks["easier"] for clue in deck_card}
    listener, referee = Listener(engine), Referee(GAMES, plan)
    with (
        closing(SpeechOutput(open_voices("pyttsx3", print), card.playback, RATE, 1, 0.6)) as speech_output,
        closing(cached_voices()) as voices,
        tempfile.TemporaryDirectory() as folder,
        closing(GameWriter(Path(folder), ())) as writer,
    ):
        room = TimedRoom(card, listener, speech_output, voices)
        session = Session(
            referee, room, [Insatiable(card, voices, clues, random.Random(1), room.note_speech)], writer
        )
        session._carry_out(referee.start())
        print(HEADINGS, "|---" * (HEADINGS.count("|") - 1) + "|", sep="\n")
        for period in range(int(args.minutes / args.every)):
            minutes = (period + 1) * args.every
            while card.now < 60 * minutes:
                if referee.finished:
                    raise SystemExit(f"The referee said goodbye after {card.now / 60:.0f} minutes.")
                session.step()
            print(row(room.period, minutes, 60 * args.every, listener.now - card.now), flush=True)
            room.period = Period()


if __name__ == "__main__":
    main()
