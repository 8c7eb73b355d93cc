"""Time every command that needs no sound, on a small input and a large one.

python benchmarks/commands.py [NAME...] [--small]
"""

import argparse
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from voice_ref._decks.box import FACES, load_box
from voice_ref._language.vocabulary import likely_guesses

CLUES = [clue for face in FACES for card in load_box(face) for clue in card]
TYPED = ("--typed", "--players", "Ann,Bo,Cy")


def run(home, *arguments, typed=""):
    command, began = [sys.executable, "-m", "voice_ref", *map(str, arguments)], time.perf_counter()
    environment = {**os.environ, "VOICE_REF_HOME": str(home)}
    done = subprocess.run(command, input=typed, text=True, capture_output=True, env=environment, cwd=home)
    if "Traceback" in done.stderr or done.returncode > 1:
        raise SystemExit(done.stderr)
    return time.perf_counter() - began


def deck(home, count):
    pairs = zip(likely_guesses(), itertools.cycle(CLUES))
    rows = (f"{word}\t{clue.text} {n}\n" for n, (word, clue) in enumerate(itertools.islice(pairs, count)))
    (home / "deck.tsv").write_text("".join(rows))
    return home / "deck.tsv"


def saves(home, count):
    """Half are games of Junior, with results to forget."""
    run(home, *TYPED, "--seed", 1, typed="\n" * 40)
    run(home, "junior", *TYPED, "--seed", 1, typed="Ann: cat\nBo: dog\nCy: pig\n" * 10)
    for path in list((home / "games").glob("*.jsonl")):
        for n in range(count // 2 - 1):
            shutil.copy(path, path.with_stem(f"{path.stem}-{n}"))


def undone(home, count):
    run(home, *TYPED, "--set", "board_length=500", typed="\n" * count + "/u\n" * count)


def table(home, rows, count):
    (home / "rows.tsv").write_text("".join(itertools.islice(rows, count)))
    return home / "rows.tsv"


def sentences():
    yield "moment\tspeaker\tsays\n"
    yield from (f"won\tNana\tI think {clue.answer} was mine\n" for clue in CLUES)


def pairs():
    return (f"{word}\t{word[:-1]}\n" for word in likely_guesses())


def after(prepare, *arguments):
    def timed(home, count):
        prepare(home, count)
        return run(home, *arguments)

    return timed


# Each with what it is given, a small and a large count of that, and how to time it.
COMMANDS = {
    "play": ("clues", 10, 15_000, lambda home, n: run(home, *TYPED, "--deck", deck(home, n))),
    "first start": ("saves", 2, 2000, after(saves, *TYPED)),
    "resume": ("undos", 10, 500, after(undone, "resume", "--typed")),
    "history": ("saves", 2, 2000, after(saves, "history")),
    "forget": ("saves", 2, 2000, after(saves, "forget", "Ann")),
    "deck check": ("clues", 10, 15_000, lambda home, n: run(home, "deck", "check", deck(home, n))),
    "deck show": ("clues", 10, 15_000, lambda home, n: run(home, "deck", "show", deck(home, n))),
    "print": ("clues", 10, 1000, lambda home, n: run(home, "print", "--deck", deck(home, n))),
    "spell": ("pairs", 1, 5000, lambda home, n: run(home, "spell", table(home, pairs(), n))),
    "understand": ("rows", 2, 350, lambda home, n: run(home, "understand", table(home, sentences(), n))),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help=f"default: {', '.join(COMMANDS)}")
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    args = parser.parse_args()
    if unknown := set(args.names) - set(COMMANDS):
        parser.error(f"choose from {', '.join(COMMANDS)}, not {', '.join(sorted(unknown))}")
    for name in args.names or COMMANDS:
        unit, small, large, timed = COMMANDS[name]
        times = []
        for count in [small] if args.small else [small, large]:
            with tempfile.TemporaryDirectory() as home:
                times.append(f"{timed(Path(home), count):.1f} s for {count:,} {unit}")
        print(f"{name}: {', '.join(times)}", flush=True)


if __name__ == "__main__":
    main()
