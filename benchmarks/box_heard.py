"""Whether the default engine accepts every answer in the box, and no clue sets off its own answer.

    python benchmarks/box_heard.py [answers] [clues] [aloud] [--sample N] [--seconds N] [--afresh]

`aloud` lists how a seeded hundred clues come back through the referee's Piper voice and the recogniser.
It needs piper-tts, flite and espeak-ng. Sounds and readings are kept in the temporary folder, so a run
carries on where the last one stopped, and after an edit only the changed lines are heard again.
"""

import argparse
import json
import math
import random
import time
from collections import Counter

import numpy as np
from box_voices import CACHE, spoken
from rapidfuzz.distance import Levenshtein

from voice_ref._core.speech import RATE, Listen, Match
from voice_ref._decks.box import FACES, load_box
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._language.text import spoken_words

PLAYERS = ("flite/rms", "piper/john", "piper/ljspeech")
# A voice can garble a lone word. These tell its faults from the word's.
SECOND_OPINIONS = ("flite/slt", "piper/cori")
# The silence that the ears leave around speech.
_MARGINS = (RATE // 4, RATE // 5)


class OutOfTime(Exception):
    pass


class Listener:
    def __init__(self, seconds, afresh):
        self._engine = load_engine("auto", print)
        self._deadline = time.monotonic() + seconds
        self._path = CACHE / f"{self._engine.name}.jsonl"
        CACHE.mkdir(exist_ok=True)
        with self._path.open("w+" if afresh else "a+", encoding="utf-8") as file:
            file.seek(0)
            self._readings = {tuple(key): value for key, value in map(json.loads, file)}

    def hear(self, voice, text, clue):
        """What was written down, and how it was ruled with this clue in play."""
        key = (voice, text, *clue.answers)
        if key not in self._readings:
            if time.monotonic() > self._deadline:
                raise OutOfTime
            reading = self._engine.read(np.pad(spoken(voice, text), _MARGINS), Listen(answers=clue.answers))
            self._readings[key] = (reading.text, reading.match.value)
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps([key, self._readings[key]]), file=file)
        written, match = self._readings[key]
        return written, Match(match)


def answers(listener, clues):
    heard = {}
    for voice in PLAYERS:
        heard[voice] = {clue: listener.hear(voice, clue.answer, clue) for clue in clues}
        print(f"Answers by {voice}: {_tally(heard[voice].values())}")
    failures = []
    for clue in clues:
        tries = {voice: heard[voice][clue] for voice in PLAYERS}
        for voice in SECOND_OPINIONS:
            if _accepted(tries.values()) < len(PLAYERS):
                tries[voice] = listener.hear(voice, clue.answer, clue)
        if _accepted(tries.values()) < len(PLAYERS):
            failures.append(clue)
            print(f"  {clue.answer}:", ", ".join(f'"{text}" {match.value}' for text, match in tries.values()))
    by_all = sum(_accepted(heard[voice][clue] for voice in PLAYERS) == len(PLAYERS) for clue in clues)
    print(f"Accepted from all of the first three voices: {by_all} of {len(clues)}")
    print(f"Accepted from three of five voices: {len(clues) - len(failures)} of {len(clues)}")


def own_clues(listener, clues):
    heard = {clue: listener.hear("referee/pyttsx3", clue.text, clue) for clue in clues}
    for clue, (text, match) in heard.items():
        if match is not Match.WRONG:
            print(f'  {clue.answer} ({match.value}): "{clue.text}" as "{text}"')
    print(f"Clues taken for their own answers: {_tally(heard.values())}")


def aloud(listener, clues):
    heard = {
        clue: listener.hear("referee/piper", clue.text, clue) for clue in random.Random(0).sample(clues, 100)
    }
    errors = [
        Levenshtein.distance(spoken_words(c.text), spoken_words(text)) for c, (text, _) in heard.items()
    ]
    for wrong, (clue, (text, _)) in zip(errors, heard.items(), strict=True):
        if wrong:
            print(f'  "{clue.text}" as "{text}"')
    words = sum(len(spoken_words(clue.text)) for clue in heard)
    print(
        f"Read aloud: {errors.count(0)} of {len(heard)} word for word, {sum(errors)} of {words} words differ"
    )
    print(f"Of these, taken for their own answers: {_tally(heard.values())}")


def _accepted(rulings):
    return sum(match is Match.RIGHT for _, match in rulings)


def _tally(rulings):
    counts = Counter(match for _, match in rulings)
    return ", ".join(f"{counts[match]} {match.value}" for match in Match)


def main():
    parts = {"answers": answers, "clues": own_clues, "aloud": aloud}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="default: all three")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after this long")
    parser.add_argument("--sample", type=int, help="only this many clues, always the same ones")
    parser.add_argument("--afresh", action="store_true", help="forget the readings: the engine has changed")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"choose from {', '.join(parts)}, not {', '.join(unknown)}")
    listener = Listener(args.seconds, args.afresh)
    clues = [clue for face in FACES for card in load_box(face) for clue in card]
    sample = random.Random(1).sample(clues, len(clues))[: args.sample]
    try:
        for part in args.parts or parts:
            parts[part](listener, clues if part == "aloud" else sample)
    except OutOfTime:
        raise SystemExit("Out of time. Run it again to carry on.") from None


if __name__ == "__main__":
    main()
