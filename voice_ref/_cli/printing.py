"""`voice-ref print`: a board, pawns and cards as a PDF."""

import argparse
from pathlib import Path

from voice_ref._cli.lists import add_deck_choices, chosen_decks
from voice_ref._core.errors import UserError
from voice_ref._core.side import MOST_SIDES
from voice_ref._games.catalogue import GAMES
from voice_ref._language.text import counted

_TRACK_PARTS = ("board", "pawns", "cards")
_PARTS = (*_TRACK_PARTS, *(name for name, game in GAMES.items() if game.rule_sheet({})))
_USUAL_SIDES = 4


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("print", help="make a PDF of a board, pawns, clue cards and Building Cards")
    add = parser.add_argument
    add("-o", "--out", type=Path, default=Path("blurt.pdf"), metavar="FILE", help="default: blurt.pdf")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    add("--deck", type=Path, action="append", metavar="FILE", help="your own cards; give it again to mix")
    add_deck_choices(parser)
    add(
        "--face",
        choices=("starter", "easier", "harder"),
        help="which of the box's clues (default: as configured)",
    )
    add("--cards", type=int, metavar="N", help="only the first N cards of each game, nine to a page")
    add("--only", choices=_PARTS, action="append", help="only this part; give it again for another")
    add(
        "--sides",
        type=int,
        choices=range(1, MOST_SIDES + 1),
        default=_USUAL_SIDES,
        metavar="N",
        help="5 or 6 adds blue and yellow spaces to the board",
    )
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting: board_length=30")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._app.printing import compose
    from voice_ref._app.settings import load_settings
    from voice_ref._ui.terminal.plain import notify

    if args.out.suffix.lower() != ".pdf":
        raise UserError(f"{args.out} is not a PDF's name. Give --out a name that ends in .pdf.")
    if args.cards is not None and args.cards < 1:
        raise UserError("--cards must be 1 or more. For no cards, use --only board --only pawns.")
    options = load_settings([*args.set, *([f"face={args.face}"] if args.face else [])]).options
    parts = args.only or (_TRACK_PARTS if args.deck else _PARTS)
    decks = chosen_decks(args.deck or (), args, settle=True)
    document = compose(parts, options, args.paper, args.sides, decks, args.cards)
    document.save(args.out)
    print(f"Wrote {args.out}: {counted(document.pages, 'page')}. Print them single-sided.")
    if document.unprintable:
        notify(f'These cannot be printed, and appear as "?": {" ".join(sorted(document.unprintable)[:20])}')
    return 0
