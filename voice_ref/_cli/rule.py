"""`voice-ref rule`: rule on recordings."""

import argparse
import json
import sys
from pathlib import Path

from voice_ref._cli.settings import add_settings, settings_from
from voice_ref._core.options import GameOptions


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
    add_settings(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._app.cases import read_cases
    from voice_ref._app.rule import rule
    from voice_ref._hearing.recognisers.engines import load_engine

    def notify(message: str) -> None:
        print(message, file=sys.stderr)

    settings = settings_from(args)
    cases = read_cases(args.cases)
    engine = load_engine(settings.engine, notify, settings.vosk_folder)
    for case in cases:
        if not any(map(engine.knows, case.answers)):
            notify(f"{case.source}: {engine.name} cannot recognise {case.answers[0]!r}. Try another engine.")
    for ruling in rule(cases, engine, GameOptions.of(settings.options)):
        print(json.dumps(ruling), flush=True)
    return 0
