"""`voice-ref spell`: rule on written attempts."""

import argparse
import sys
from pathlib import Path


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "spell",
        help="judge written attempts, as Blurt! Junior does",
        description="Reads answer<TAB>attempt lines, and prints each with a third field: "
        "correct, misspelled, wrong or ask.",
    )
    parser.add_argument("pairs", metavar="PAIRS.tsv", help="a table of pairs, or - for standard input")
    parser.add_argument(
        "--strict", action="store_true", help="mark as in a lesson: only the answer as written is correct"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._files.sheets import MAX_FILE_BYTES, parse_table, read_rows
    from voice_ref._files.sheets.pairs import find_pairs
    from voice_ref._files.text import decode_text
    from voice_ref._language.spelling.judge import judge_spelling

    if args.pairs == "-":
        source = "Standard input"
        text = decode_text(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), source, MAX_FILE_BYTES)
        rows = parse_table(text, source).rows
    else:
        source = args.pairs
        rows = read_rows(Path(args.pairs))
    for answer, attempt in find_pairs(rows, source):
        verdict = judge_spelling(answer, attempt, strict=args.strict)
        print(_as_text(answer), _as_text(attempt), verdict.value, sep="\t")
    return 0


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    bare = cell.lstrip('" ')
    return f"'{cell}" if len(bare) > 1 and bare[0] in "=+-@" else cell
