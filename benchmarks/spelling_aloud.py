"""How often a word that is spelled aloud is read back rightly the first time.

    python benchmarks/spelling_aloud.py AN4 [--speakers development]

AN4 holds the `wav` and `etc` folders of https://github.com/cmusphinx/an4, in which adults spell names and
places. Each is heard in a simulated room three times: with no word expected, as the right spelling of the
word in play, and as a misspelling of it. For that the word in play is one random slip away.
"""

import argparse
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile

from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._language.letters import spelled

sys.path.append(str(Path(__file__).with_name("hearing")))
from rooms import Room

from training.effects import pick

_CONFUSED = {a: b for pair in ("bd", "ck", "sz", "gj", "mn", "fv") for a, b in (pair, pair[::-1])}


def recordings(folder, development):
    paths = {path.stem: path for path in folder.glob("wav/*/*/*.wav")}
    text = "".join(path.read_text() for path in sorted(folder.glob("etc/*.transcription")))
    for letters, name in re.findall(r"(?m)^(?:<s> )?((?:[A-Z] ){3,10})(?:</s> )?\((.+)\)", text):
        if (zlib.crc32(name.split("-")[1].encode()) % 3 == 0) == development:
            yield letters.replace(" ", "").lower(), paths[name]


def one_slip_from(letters, rng):
    """A word of which these letters would be a misspelling."""
    while True:
        at = rng.integers(len(letters))
        before, letter, after = letters[:at], letters[at], letters[at + 1 :]
        other = pick(rng, "aeiou") if letter in "aeiou" else _CONFUSED.get(letter, letter)
        slips = (other + after, 2 * letter + after, after, letter + pick(rng, "aeiou") + after)
        word = before + pick(rng, (*slips, after[:1] + letter + after[1:]))
        if word != letters:
            return word


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("an4", type=Path)
    parser.add_argument("--speakers", default="measuring", choices=["measuring", "development"])
    parser.add_argument("--count", type=int)
    parser.add_argument("--verbose", action="store_true", help="print what was spelled, expected and heard")
    args, rng, counts = parser.parse_args(), np.random.default_rng(0), Counter()
    engine, room = open_engine("whisper"), Room(rng, 4, 0.3, 0.7)
    seats = [room.from_seat(seat) for seat in range(4)]
    found = list(recordings(args.an4, args.speakers == "development"))
    found = [found[n] for n in rng.permutation(len(found))[: args.count]]
    for letters, path in found:
        speech = soundfile.read(path)[0]
        mic = room.record([(0.04 * speech / speech.std(), pick(rng, seats), 0.5)], len(speech) / RATE + 2)
        for case, word in {
            "unaided": "",
            "right": letters,
            "misspelled": one_slip_from(letters, rng),
        }.items():
            listener = Listener(engine)
            listener.listen(Listen(letters=True, spelling=word))
            heard = spelled(" ".join(piece.text for piece in listener.feed(mic, 0 * mic)))
            if args.verbose:
                print(letters, case, word, heard, sep=" | ")
            counts[case] += heard == letters
            counts["misspelled, but read back as right"] += case == "misspelled" and heard == word
    print(f"Of {len(found)}:", ", ".join(f"{100 * n / len(found):.1f}% {case}" for case, n in counts.items()))


if __name__ == "__main__":
    main()
