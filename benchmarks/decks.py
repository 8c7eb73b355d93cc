"""How much CPU time a deck of 20,000 clues takes to load in each format, and refusing a file past the limits.

python benchmarks/decks.py [--clues 20000] [--runs 5]
"""

import argparse
import csv
import itertools
import statistics
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import openpyxl

from voice_ref._core.errors import UserError
from voice_ref._decks import previewing
from voice_ref._decks.box import FACES, load_box
from voice_ref._decks.reading import read_deck

Pairs = list[tuple[str, str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clues", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=5, help="print the median of so many")
    args = parser.parse_args()
    box = [clue for face in FACES for card in load_box(face) for clue in card]
    numbered = zip(range(args.clues), itertools.cycle(box))
    pairs = [(f"{clue.answer} {n}", f"{clue.text}, café {n}") for n, clue in numbered]
    with tempfile.TemporaryDirectory() as folder:
        for path in decks(Path(folder), pairs):
            if [(clue.answer, clue.text) for clue in read_deck(path)] != pairs:
                raise SystemExit(f"{path.name} was misread")
            report(path, read_deck, args.runs)
        for path in oversized(Path(folder)):
            report(path, refuse, args.runs)


def decks(folder: Path, pairs: Pairs) -> Iterator[Path]:
    for name, encoding, dialect in (
        ("plain.csv", "utf-8", {}),
        ("windows-quoted.csv", "cp1252", {"delimiter": ";", "quoting": csv.QUOTE_ALL}),
        ("utf-16.tsv", "utf-16", {"delimiter": "\t"}),
    ):
        with (folder / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows([("word", "clue"), *pairs])
        yield folder / name
    for name, head, line in (
        ("quizlet.txt", "", "{},{};"),
        ("anki.txt", "#separator:tab\n#html:true\n#tags column:3\n", "<b>{}</b>\t<div>{}&nbsp;</div>\ttag\n"),
        ("own-format.tsv", "# voice-ref deck 1\n", "{}\t{}\n"),
    ):
        (folder / name).write_text(head + "".join(itertools.starmap(line.format, pairs)), encoding="utf-8")
        yield folder / name
    book = openpyxl.Workbook()
    for pair in pairs:
        book.active.append(pair)
    book.save(folder / "workbook.xlsx")
    yield folder / "workbook.xlsx"


def oversized(folder: Path) -> Iterator[Path]:
    (folder / "too-many-rows.csv").write_text("word,a clue for it\n" * 1_000_000)
    yield folder / "too-many-rows.csv"
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(200_000_000))
    yield folder / "bomb.xlsx"


def refuse(path: Path) -> None:
    try:
        read_deck(path)
    except UserError:
        return
    raise SystemExit(f"{path.name} was not refused")


def report(path: Path, action: Callable[[Path], object], runs: int) -> None:
    seconds = []
    for _ in range(runs):
        previewing._preview.cache_clear()
        start = time.process_time()
        action(path)
        seconds.append(time.process_time() - start)
    print(f"{path.name:20} {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
