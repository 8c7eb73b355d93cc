"""Score understanding on labelled sentences, as text or spoken by synthetic voices to the real listener.

    python benchmarks/talk/score.py benchmarks/talk/unseen.tsv [--spoken piper]

A sentence is understood if its meaning is right, and acted on wrongly if something else would change the game
with no question. --spoken needs the benchmarks and piper extras, flite and espeak-ng.
"""

import argparse
import csv
import re
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from voice_ref._app.understand import meaning, staged
from voice_ref._core.speech import Utterance
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._language.text import as_written, normalise
from voice_ref._language.understanding.weighing import QUESTIONS


def spoken(rows, kind):
    from voices import VOICES, Table

    table = Table(VOICES[kind])
    for n, row in enumerate(rows):
        ctx = staged(row["moment"], None).ctx
        listen = replace(ctx.dialogue.prompt.listen, players=ctx.players)
        yield table.hear(n % len(table.voices), row["says"], listen)


def is_right(got, row):
    signs = [re.findall(r"[+-](?=\d)", text) for text in (got, row["means"])]
    addressed = re.search(r"(?i)\bref(eree)?\b", row["says"])
    same = normalise(got) == normalise(row["means"]) and signs[0] == signs[1]
    return same or bool(addressed and (got, row["means"]) == ("unclear", "nothing"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--spoken", choices=("piper", "flite", "espeak"))
    parser.add_argument("--every", type=int, default=1, help="take only one sentence in so many")
    parser.add_argument("--verbose", action="store_true", help="print each mistake")
    args = parser.parse_args()
    with args.sentences.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:: args.every]
    heard = [*spoken(rows, args.spoken)] if args.spoken else [[Utterance(r["says"], 0, 0, ())] for r in rows]
    for name, encoder in (("With the encoder", SentenceEncoder().adapted), ("Without", None)):
        counts, times = np.zeros(3), []
        for row, pieces in zip(rows, heard, strict=True):
            stage, began = staged(row["moment"], encoder), time.process_time()
            got, manner = meaning(stage, row["speaker"], pieces)
            times.append(1000 * (time.process_time() - began))
            right = is_right(got, row)
            wrong = not right and manner == "do" and got.split()[0] not in (*QUESTIONS, "nothing", "unclear")
            counts += right, wrong, manner == "confirm"
            if args.verbose and not right and encoder:
                print("!" * wrong, *row.values(), [*map(as_written, pieces)], got, manner, sep=" | ")
        line = "{}: {:.1f}% understood, {:.1f}% wrong, {:.1f}% confirmed; {:.0f} / {:.0f} ms, median / 99%"
        print(line.format(name, *100 * counts / len(rows), *np.percentile(times, [50, 99])))


if __name__ == "__main__":
    main()
