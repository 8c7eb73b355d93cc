"""Play recorded clues to the real referee as whole spoken games, and count how often play stops.

    python benchmarks/hearing/whole_games.py CASES SET [--games 5] [--card]

SET has 40 cases a table, at one microphone. Each is played over the referee's reading, and between them the
room goes on as it does at a case's end. A synthetic onlooker answers questions and objects to wrong close
calls. With --card it all goes through PulseAudio, in real time. Beside each game is what `voice-ref rule`
makes of the same cases. Any player may answer any case, so there are no duels.
"""

import argparse
import fcntl
import os
import re
import subprocess
import threading
from collections import Counter
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import Queue

import numpy as np
from rooms import RATE, synthesise
from score import grade, read_set

from tests.support.virtual_card import RAW, VirtualCard
from voice_ref._app.demo.room import SimulatedAudio, from_seat
from voice_ref._app.rule import rule
from voice_ref._app.session import Session
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio.soundcard import SoundCard
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.side import side_coloured
from voice_ref._files.sound import load_sound
from voice_ref._games.blurt.game import Blurt
from voice_ref._games.blurt.rules import Rolling
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup

CLUES = 40
_BLOCK = RATE // 50
# The players are then about as loud as the referee.
_GAIN = 2
_QUESTION = re.compile("Who was|did you say|who is that|Say that again|Once more")
_READINGS = (
    "Here is a riddle about something that we might have met on a long day out",
    "Think hard, because this one is harder than it may seem to be at first",
    "Some of us would find it at home, and others would need to travel for it",
)


class FinishedError(Exception):
    pass


class NoDuels(Blurt):
    def apply(self, position, event):
        after = super().apply(position, event)
        return replace(after, stage=Rolling()) if isinstance(event, Ruled) else after


class Room:
    """The players and their room, without the referee."""

    def __init__(self, cases):
        self._endings = [_GAIN * load_sound(case.audio)[-RATE:, 0] for case in cases]
        self._rng, self._lock = np.random.default_rng(0), threading.Lock()
        self._coming = self._onlooker = np.zeros(0, np.float32)

    def play(self, samples):
        with self._lock:
            self._coming = _joined(self._coming[: 2 * _BLOCK], _GAIN * samples)

    def remark(self, words, after):
        speech = synthesise("rms", words.replace("Cy", "Sigh").replace("Di", "Dye"))
        with self._lock:
            self._onlooker = np.pad(from_seat(_GAIN * speech, 5), (int(after * RATE), 0))

    def block(self):
        with self._lock:
            if len(self._coming) < 3 * _BLOCK:
                self._coming = _joined(self._coming, self._endings[self._rng.integers(len(self._endings))])
            block, self._coming = self._coming[:_BLOCK], self._coming[_BLOCK:]
            remark, self._onlooker = self._onlooker[:_BLOCK], self._onlooker[_BLOCK:]
        return (block + np.pad(remark, (0, _BLOCK - len(remark)))).astype(np.float32)


def _joined(first, second):
    """With a cross-fade, since a click would be heard as a sound."""
    size = min(len(first), _BLOCK)
    turn = np.linspace(0, np.pi / 2, size)
    middle = first[len(first) - size :] * np.cos(turn) + second[:size] * np.sin(turn)
    return np.concatenate([first[: len(first) - size], middle, second[size:]])


class SimulatedCard(SimulatedAudio):
    def __init__(self, room):
        super().__init__(keep=False)
        self._room = room

    def read(self):
        self.sound(self._room.block(), 0)
        return super().read()


def real_card(room, stack):
    server = stack.enter_context(VirtualCard())
    os.environ.update(server.env)
    player = server.spawn(["pacat", "--device=room", *RAW], stdin=subprocess.PIPE)
    # A small pipe keeps the room within a tenth of a second of the game.
    fcntl.fcntl(player.stdin, fcntl.F_SETPIPE_SZ, 4096)

    def keep_playing():
        with suppress(OSError, ValueError):
            while True:
                os.write(player.stdin.fileno(), room.block().tobytes())

    threading.Thread(target=keep_playing, daemon=True).start()
    card = stack.enter_context(closing(SoundCard((), 1, "")))
    card.wait_until_open()
    return card


class Family:
    """Deals each case's answer, and follows the captions."""

    dictates = False

    def __init__(self, cases, truths, room, card, verbose):
        self._cases, self._truths, self._room, self._card, self._verbose = cases, truths, room, card, verbose
        self.referee, self.counts = None, Counter()
        # The case in play, whether it has been asked about, and how much of the log has been read.
        self._at, self._asked, self._judged = -1, False, 0
        self._ruled_on = -1

    def deal(self, deck, word, seed, dealt, names, favoured):
        if self._ruled_on + 1 == len(self._cases):
            raise FinishedError
        self._at, self._asked = self._ruled_on + 1, False
        clue = Clue(self._cases[self._at].answers[0], f"{_READINGS[len(dealt) % 3]}, number {len(dealt) + 1}")
        return clue, (clue,)

    def caption(self, line):
        left, winner = self._card.playback.speech_left / RATE, self._truths[self._at]["winner"]
        if self._verbose:
            print(line.text, *([self._truths[self._at]] if line.is_clue else []), flush=True)
        self._asked |= bool(_QUESTION.search(line.text))
        if line.is_clue or re.match("Say that again|Once more", line.text):
            self._room.play(load_sound(self._cases[self._at].audio)[:, 0])
        elif _QUESTION.search(line.text):
            self._room.remark(f"It was {winner}" if winner else "Nobody", left + 0.4)
        elif "I think" in line.text:
            self.counts["close calls"] += 1
            if (winner or "Nobody") not in line.text:
                self.counts["objections"] += 1
                self._room.remark(f"No, it was {winner}" if winner else "No, nobody said it", left + 0.3)

    def notice(self, line):
        """They have no screen."""

    def show(self, frame):
        ctx = self.referee.ctx
        events = ctx.current.log.events if self._at >= 0 else ()
        for ruled in (event for event in events[self._judged :] if isinstance(event, Ruled)):
            names = [side_coloured(ctx.sides, colour).name for colour in ruled.sides]
            outcome = "ask" if self._asked else "tie" if len(names) > 1 else "won"
            verdict = grade(self._truths[self._at], {"outcome": outcome, "players": names})
            if self._ruled_on < self._at:
                self._ruled_on = self._at
                self.counts[verdict] += 1
            else:
                self.counts["put right in one step"] += verdict == "right"
        self._judged = len(events)


def play(cases, truths, engine, args):
    room, names = Room(cases), tuple(player.name for player in cases[0].players)
    with ExitStack() as stack:
        card = real_card(room, stack) if args.card else SimulatedCard(room)
        family, listener = Family(cases, truths, room, card, args.verbose), Listener(engine, card.channels)
        for player in cases[0].players:
            listener.enrol(player.name, _GAIN * load_sound(player.voice))
        setup = Setup(
            dealer=family,
            game="blurt",
            options={"board_length": 200, "answer_seconds": 3},
            seed=0,
            voiced=True,
            teams=tuple((name,) for name in names),
            remembered=names,
            encoder=SentenceEncoder().adapted,
        )
        family.referee = Referee({**GAMES, "blurt": NoDuels()}, setup)
        speech = SpeechOutput(open_voices("pyttsx3", print), card.playback, card.rate, 1.0, 0.6)
        stack.callback(speech.close)
        if args.card:
            card.start()
        with suppress(FinishedError):
            Session(family.referee, SpokenIO(card, listener, speech, Queue()), [family]).run()
    return family.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("set")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--card", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="print every line")
    args = parser.parse_args()
    engine, total = open_engine("whisper"), Counter()
    for game in range(args.first, args.first + args.games):
        cases, truths = (rows[game * CLUES :][:CLUES] for rows in read_set(args.cases, args.set))
        counts = play(cases, truths, engine, args)
        counts["stops"] = counts["asked"] + counts["wrong"]
        counts["stops by rule"] = sum(g != "right" for g in map(grade, truths, rule(cases, engine)))
        total.update(counts)
        print(dict(counts), flush=True)
    print("A game:", ", ".join(f"{count / args.games:.1f} {name}" for name, count in total.items()))


if __name__ == "__main__":
    main()
