"""`voice-ref forget`."""

import argparse

from voice_ref._core.errors import UserError
from voice_ref._core.side import listed


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "forget", help="delete remembered voices, spelling results, recordings and the class"
    )
    parser.add_argument("name", nargs="?", help="only this player's; default: everyone's")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._app.forget import forget
    from voice_ref._app.saves.results import names_like
    from voice_ref._language.text import counted
    from voice_ref._ui.terminal.plain import printable

    done = forget(args.name)
    said = [f"Forgotten: {listed(done.voices)}."] if done.voices else []
    if not done.voices and not done.faults:
        said.append(f"No voice is remembered{f' for {args.name}' if args.name else ''}.")
    if done.pupils:
        said.append(f"Spelling results removed: {listed(sorted(done.pupils))}.")
    elif done.results and args.name and not done.faults:
        said.append(f"No spelling results are kept for {args.name}.{names_like(args.name, done.results)}")
    if done.classmates:
        said.append(f"Taken out of the remembered class: {listed(done.classmates)}.")
    if done.recordings:
        said.append(f"Deleted: {counted(done.recordings, 'recorded clue')}.")
    for line in said:
        print(printable(line), flush=True)
    if done.faults:
        raise UserError("\n".join(["Not everything could be forgotten.", *done.faults]))
    return 0
