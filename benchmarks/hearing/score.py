"""Rule on every set in a folder of cases, and print the figures as Markdown.

    python benchmarks/hearing/score.py CASES [SET ...] [--baseline PYTHON]

Play stops when the referee asks, or rules wrongly. A tie that includes the winner is a question. Figures are
shares of all cases. Delay runs from the end of the winning word to the ruling, computing included.
"""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np

from voice_ref._app.cases import read_cases
from voice_ref._app.rule import rule
from voice_ref._hearing.recognisers.engines import ENGINES, open_engine

HEADINGS = ["Cases", "Stops %", "Asked %", "Wrong %", "Sure and wrong %", "Close calls %", "Delay, ms"]


def read_set(folder, name):
    truths = (folder / f"{name}.truth.jsonl").read_text().splitlines()
    return read_cases(folder / f"{name}.jsonl"), [json.loads(line) for line in truths]


def table(headings, rows):
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (headings, ["---"] * len(headings), *rows))


def grade(truth, ruling):
    winner, outcome = truth["winner"], ruling["outcome"]
    if outcome == "ask" or (outcome == "tie" and winner in ruling["players"]):
        return "asked"
    return "right" if ruling["players"] == ([winner] if winner else []) else "wrong"


def median_and_tail(delays):
    return "{:.0f} / {:.0f}".format(*np.percentile(delays, [50, 95])) if delays else "-"


def figures(truths, rulings):
    grades = np.array(list(map(grade, truths, rulings)))
    close = np.array([bool(ruling.get("close")) for ruling in rulings])
    shares = (grades != "right", grades == "asked", grades == "wrong", (grades == "wrong") & ~close, close)
    delays = [
        1000 * (ruling["decided_at"] - truth["end"])
        for truth, ruling, verdict in zip(truths, rulings, grades, strict=True)
        if verdict == "right" and truth["winner"]
    ]
    return [len(truths), *(f"{100 * share.mean():.1f}" for share in shares), median_and_tail(delays)]


def stock_delays(python, cases, truths):
    lines = "".join(json.dumps([str(case.audio), case.answers[0]]) + "\n" for case in cases)
    command = [python, Path(__file__).with_name("baseline.py")]
    found = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    pairs = zip(map(json.loads, found.splitlines()), truths, strict=True)
    return [1000 * (at - truth["end"]) for at, truth in pairs if at and truth["winner"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--engine", default="whisper", choices=ENGINES)
    parser.add_argument("--baseline", metavar="PYTHON", help="time stock Whisper too: see baseline.py")
    args = parser.parse_args()
    built = sorted(path.name.removesuffix(".truth.jsonl") for path in args.cases.glob("*.truth.jsonl"))
    if not built or set(args.sets) - set(built):
        parser.error(f"{args.cases} holds these sets: {', '.join(built) or 'none'}")
    engine, rows = open_engine(args.engine), []
    for name in args.sets or built:
        cases, truths = read_set(args.cases, name)
        rows.append([f"`{name}`", *figures(truths, list(rule(cases, engine)))])
        if args.baseline:
            rows[-1].append(median_and_tail(stock_delays(args.baseline, cases, truths)))
    print(table(["Set", *HEADINGS, *(["Stock Whisper's delay"] if args.baseline else [])], rows))


if __name__ == "__main__":
    main()
