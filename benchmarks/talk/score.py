"""Score understanding on labelled sentences, as text or spoken by synthetic voices to the real listener.

    python benchmarks/talk/score.py benchmarks/talk/unseen.tsv [--spoken piper]

A sentence is understood if its meaning is right, and acted on wrongly if something else would change the game
with no question. --spoken needs the benchmarks and piper extras, flite and espeak-ng.
"""

import argparse
import csv
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from voice_ref._app.understand import NEWEST, PLAYERS, Table
from voice_ref._core.speech import Listen, Utterance
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._language import replies
from voice_ref._language.numbers import one_to
from voice_ref._language.text import as_written, joined, normalise
from voice_ref._language.understanding.understander import QUESTIONS

_WHO = Listen(phrases=(*PLAYERS, *replies.WHO_SAID_IT), names=PLAYERS)
_IN_PLAY = Listen(answers=("kettle",))
_LISTENING = {
    **dict.fromkeys(("clue", "won", "missed"), _IN_PLAY),
    **dict.fromkeys(("who", "did-you"), _WHO),
    "takeover": Listen(phrases=(*replies.YES_AND_NO, "José", "Nana"), names=("José", "Nana")),
    "bidding": Listen(phrases=tuple(one_to(12))),
    "roll": Listen(phrases=tuple(one_to(6))),
    "over": Listen(phrases=replies.ANOTHER_GAME),
}
_VOICES = {
    "piper": ("piper/ljspeech", "piper/john", "piper/cori"),
    "flite": ("awb", "kal16", "rms", "slt"),
    "espeak": ("en-us", "en-gb+f3"),
}
# The voices would otherwise say these as they are spelled.
_SOUNDS = {"Siobhan": "Shivawn", "José": "Hozay", "DJ": "Dee Jay"}


def typed(row):
    return [Utterance(row["says"], 0, 0, ())]


def spoken(voices):
    sys.path.append(str(Path(__file__).parents[1] / "hearing"))
    sys.path.append(str(Path(__file__).parents[1]))
    import box_voices
    from rooms import RATE, Room, synthesise

    from training.effects import pick
    from voice_ref._hearing.listener import Listener
    from voice_ref._hearing.recognisers.engines import open_engine
    from voice_ref._language.names import respelled

    engine, rng = open_engine("whisper"), np.random.default_rng(0)
    room = Room(rng, 4, 0.3, 0.7)
    seats = [room.from_seat(seat) for seat in range(4)]

    def hear(row):
        voice, text = pick(rng, voices), respelled(row["says"], _SOUNDS)
        speech = box_voices.spoken(voice, text.rstrip(".")) if "/" in voice else synthesise(voice, text)
        speech = 0.05 * speech / speech.std()
        mic = room.record([(speech, pick(rng, seats), 0.5)], len(speech) / RATE + 2.2).astype("f")
        listener, joining = Listener(engine), row["moment"] in ("joining", "name-check")
        listener.listen(
            replace(_LISTENING.get(row["moment"], Listen()), players=(NEWEST,) if joining else PLAYERS)
        )
        return [heard for heard in listener.feed(mic, np.zeros_like(mic)) if heard.clear]

    return hear


def meaning(table, row, pieces):
    """As in a game, the first piece that means something counts, and a later one may complete an earlier."""
    speakers, found, earlier = tuple(filter(None, [row["speaker"]])), ("nothing", "do"), None
    for piece in pieces:
        piece = replace(piece, speakers=speakers)
        whole = earlier and joined((earlier, piece))
        found = table.meaning(row["moment"], piece)
        if whole and found[0] in ("nothing", "unclear") and table.understand(row["moment"], whole).addressed:
            found = table.meaning(row["moment"], whole)
        if found[0] not in ("nothing", "unclear"):
            break
        earlier = whole or piece
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--spoken", choices=_VOICES)
    parser.add_argument("--every", type=int, default=1, help="take only one sentence in so many")
    parser.add_argument("--verbose", action="store_true", help="print each mistake")
    args = parser.parse_args()
    with args.sentences.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:: args.every]
    heard = list(map(spoken(_VOICES[args.spoken]) if args.spoken else typed, rows))
    for name, table in (("With the encoder", Table(SentenceEncoder())), ("Without", Table(None))):
        counts, times = np.zeros(3), []
        for row, pieces in zip(rows, heard, strict=True):
            began = time.process_time()
            got, manner = meaning(table, row, pieces)
            times.append(1000 * (time.process_time() - began))
            signs = [
                text.rpartition(" ")[2][:1] in "+-" and text.rpartition(" ")[2]
                for text in (got, row["means"])
            ]
            right = normalise(got) == normalise(row["means"]) and signs[0] == signs[1]
            right |= (got, row["means"]) == ("unclear", "nothing")
            wrong = not right and manner == "do" and got not in (*QUESTIONS, "nothing", "unclear")
            counts += right, wrong, manner == "confirm"
            if args.verbose and not right and name != "Without":
                print(
                    "!" * wrong,
                    *row.values(),
                    [as_written(piece) for piece in pieces],
                    got,
                    manner,
                    sep=" | ",
                )
        line = "{}: {:.1f}% understood, {:.1f}% wrong, {:.1f}% confirmed; {:.0f} / {:.0f} ms, median / 99%"
        print(line.format(name, *100 * counts / len(rows), *np.percentile(times, [50, 99])))


if __name__ == "__main__":
    main()
