"""`voice-ref rule`: rule on recordings."""

import argparse
import json
import sys
from pathlib import Path

from voice_ref._referee.race import TIE_WINDOW_MS


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "rule",
        help="rule on recordings, as a live game would",
        description="Rule on recorded clues with the code that rules live. Prints one JSON ruling a line.",
    )
    parser.add_argument(
        "cases",
        type=Path,
        metavar="CASES.jsonl",
        help='one clue a line: {"id": "1", "audio": "clue.wav", "answer": "kettle", '
        '"players": {"Ann": {"voice": "ann.wav"}}}',
    )
    parser.add_argument(
        "--engine", default="auto", metavar="NAME", help="auto, whisper, whisper-tiny or vosk"
    )
    parser.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="a Vosk model of your own")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._hearing.cases import read_cases
    from voice_ref._hearing.engines import load_engine
    from voice_ref._hearing.replay import rule

    def notify(message: str) -> None:
        print(message, file=sys.stderr)

    cases = read_cases(args.cases)
    engine = load_engine(args.engine, notify, args.vosk_model)
    for case in cases:
        if not any(map(engine.knows, case.answers)):
            notify(f"{case.source}: {engine.name} cannot recognise {case.answers[0]!r}. Try another engine.")
    for ruling in rule(cases, engine, TIE_WINDOW_MS):
        print(json.dumps(ruling), flush=True)
    return 0
