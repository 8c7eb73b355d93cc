"""`voice-ref deck`: check, show or draft a deck."""

import argparse
import sys
from pathlib import Path

from voice_ref._cli.lists import add_deck_choices, chosen_decks
from voice_ref._core.errors import UserError
from voice_ref._language.text import counted

_FILES_HELP = "a table, workbook, document, word list or flashcard export (default: the box)"


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("deck", help="check, show or draft a deck of your own")
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    check = actions.add_parser("check", help="count the clues and name anything that would spoil a game")
    check.add_argument("files", nargs="*", type=Path, metavar="FILE", help=_FILES_HELP)
    check.set_defaults(run=run_check)

    show = actions.add_parser("show", help="print a deck as it was understood: answer, tab, clue")
    show.add_argument("files", nargs="*", type=Path, metavar="FILE", help=_FILES_HELP)
    show.add_argument("--alternatives", action="store_true", help="add a column of other accepted answers")
    show.set_defaults(run=run_show)

    make = actions.add_parser("make", help="draft clues for a list of words, from WordNet")
    make.add_argument("words", type=Path, metavar="WORDS", help="a file with one word or phrase to a line")
    make.add_argument(
        "-o", "--out", type=Path, metavar="FILE", help="a new .tsv or .csv file (default: WORDS-deck.tsv)"
    )
    make.set_defaults(run=run_make)

    save = actions.add_parser("save", help="save the chosen columns and sections in voice-ref's own format")
    save.add_argument("file", type=Path, metavar="FILE", help="a deck or a list of words")
    save.add_argument("-o", "--out", type=Path, metavar="FILE", help="a new file (default: FILE-saved.tsv)")
    save.set_defaults(run=run_save)
    for action in (check, show, make, save):
        add_deck_choices(action)


def run_check(args: argparse.Namespace) -> int:
    from voice_ref._decks.report import report

    for line in report(chosen_decks(args.files, args, settle=False) or _box()):
        print(line, flush=True)
    return 0


def run_show(args: argparse.Namespace) -> int:
    from voice_ref._decks.blanking import blanked
    from voice_ref._decks.reading import open_decks
    from voice_ref._decks.report import WORD_LIST_ADVICE

    deck = open_decks(chosen_decks(args.files, args, settle=False) or _box())
    for clue, _, _ in deck.entries:
        others = [", ".join(clue.accept)] if args.alternatives and clue.accept else []
        print(clue.answer, blanked(clue).text, *others, sep="\t")
    for word in deck.words:
        print(word)
    advice = [f"These words have no clues. {WORD_LIST_ADVICE}"] if deck.words else []
    for warning in deck.brief_warnings() + deck.titles + advice:
        print(warning, file=sys.stderr)
    return 0


def run_make(args: argparse.Namespace) -> int:
    from voice_ref._decks.drafting import draft, write_drafts
    from voice_ref._decks.wordnet import WordNet, find_wordnet

    words = _words_to_draft(args)
    out = args.out or args.words.with_name(f"{args.words.stem}-deck.tsv")
    if out.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(
            f"A draft is a text file. Name it {out.with_suffix('.csv')}: a spreadsheet opens that."
        )
    drafts = draft(words, WordNet(find_wordnet()))
    write_drafts(drafts, out)
    missing = [word for word, clues in drafts if not clues]
    print(f"Drafted {counted(len(drafts) - len(missing), 'clue')} from Princeton's WordNet into {out}")
    if missing:
        print("Write your own for:", *missing, sep="\n  ")
    print("Read them before you play: a dictionary's first meaning may not be yours.")
    return 0


def run_save(args: argparse.Namespace) -> int:
    from voice_ref._app.lists import save_list
    from voice_ref._decks.reading import open_decks

    [preview] = chosen_decks([args.file], args, settle=True)
    for warning in open_decks([preview]).brief_warnings():
        print(warning, file=sys.stderr)
    print(f"Wrote {save_list(preview, args.out or args.file.with_name(f'{args.file.stem}-saved.tsv'))}")
    return 0


def _box() -> list[Path]:
    from voice_ref._decks.box import FACES, box_path

    return [box_path(face) for face in FACES]


def _words_to_draft(args: argparse.Namespace) -> list[str]:
    from voice_ref._decks.drafting import MAX_WORDS
    from voice_ref._decks.reading import open_decks

    path = args.words
    deck = open_decks(chosen_decks([path], args, settle=True))
    if deck.entries:
        raise UserError(
            f"{path} has {counted(len(deck.entries), 'clue')} already. Play it with --deck, or list the words"
            " that need clues in a file of their own."
        )
    if len(deck.words) > MAX_WORDS:
        raise UserError(f"{path} has more than {MAX_WORDS:,} words, the limit. Split it into smaller lists.")
    for warning in deck.brief_warnings():
        print(warning, file=sys.stderr)
    return deck.words
