"""`voice-ref history`."""

import argparse
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._files.private import write_private


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("history", help="list past games, wins, and each child's spelling results")
    parser.add_argument("number", nargs="?", type=int, help="only this game's results; default: the latest")
    parser.add_argument("--pupil", metavar="NAME", help="only this child's results")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the results to a new spreadsheet")
    parser.add_argument("--practice", type=Path, metavar="FILE", help="write the missed words to a new deck")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._app.saves.history import history
    from voice_ref._app.saves.index import SaveIndex
    from voice_ref._files.paths import games_folder
    from voice_ref._ui.terminal.plain import notify, printable

    games = SaveIndex(games_folder(), notify).numbered()
    one_game = args.number is not None or args.pupil or args.csv or args.practice
    lines = _results(args, games) if one_game else history(games, notify)
    for line in lines:
        print(printable(line))
    return 0


def _results(args: argparse.Namespace, games: list[Path]) -> list[str]:
    from voice_ref._app.saves import results
    from voice_ref._app.saves.format import read_game
    from voice_ref._app.saves.history import described
    from voice_ref._language.text import same_name

    everybody: list[results.Result] = []
    for number, path in reversed(list(enumerate(games, 1))):
        if args.number in (None, number) and (saved := read_game(path)):
            log = saved.replay()
            found = results.results_of(log)
            everybody += found
            if found := [each for each in found if not args.pupil or same_name(each.pupil, args.pupil)]:
                break
    else:
        which = "No game has" if args.number is None else f"Game {args.number} has no"
        whose = f" for {args.pupil}" if args.pupil else ""
        near = results.names_like(args.pupil or "", everybody)
        raise UserError(f"{which} spelling results{whose}.{near} For those that are kept: voice-ref history")
    files = [(args.csv, results.as_csv(saved, found))] if args.csv else []
    files += [(args.practice, results.as_deck(log, found))] if args.practice else []
    _write_new(files)
    lines = [described(saved, log), *results.as_lines(found, None if args.pupil else log)]
    if args.csv:
        lines.append(f"The results are in {args.csv}")
    if args.practice:
        lines.append(f"To play the missed words, start Junior as before, with --deck {args.practice}")
    return lines


def _write_new(files: list[tuple[Path, bytes]]) -> None:
    for path, _ in files:
        if path.exists():
            raise UserError(f"{path} is there already. Give another name, or delete it first.")
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise UserError(
                f"This writes a text file. Name it {path.with_suffix('.csv')}: a spreadsheet opens that."
            )
    for path, contents in files:
        try:
            write_private(path, contents)
        except OSError as error:
            raise UserError(f"{path} cannot be written: {error.strerror}. Give another place.") from None
