"""`voice-ref play` and `voice-ref resume`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voice_ref._cli.demo import play_demo
from voice_ref._cli.lists import add_class_choices, add_deck_choices, chosen_class, decks_to_play
from voice_ref._cli.settings import add_settings, settings_from
from voice_ref._core.errors import NoMicrophoneError, UserError
from voice_ref._games.catalogue import GAMES, game_called

if TYPE_CHECKING:
    from voice_ref._app.launch import LaunchOptions
    from voice_ref._app.settings import Settings


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    play = commands.add_parser("play", help="play a game (the default)", description="Play a game.")
    play.add_argument("game", nargs="?", default="blurt", help=f"{', '.join(GAMES)}; default: blurt")
    who = play.add_mutually_exclusive_group()
    who.add_argument("--players", metavar="NAMES", help='skip giving names; + makes a team: "Ann,Bo+Cy"')
    who.add_argument("--class", dest="pupils", type=Path, metavar="FILE", help="a list of pupils and teams")
    add_class_choices(play)
    play.add_argument("--seed", type=int, metavar="N", help="the same rolls and clues every time")
    resume = commands.add_parser("resume", help="carry on an unfinished game")
    resume.add_argument(
        "number", nargs="?", type=int, help="its number in `voice-ref history`; default: the latest"
    )
    for parser in (play, resume):
        parser.add_argument("--typed", action="store_true", help="no sound: type lines such as `Ann: kettle`")
        parser.add_argument(
            "--deck", action="append", default=[], metavar="FILE", help="your own clues or words; repeatable"
        )
        add_deck_choices(parser)
        parser.add_argument("--screen", action="store_true", help="serve a table screen to this computer")
        parser.add_argument(
            "--phones", action="store_true", help="serve it, and phones, to the local network"
        )
        parser.add_argument("--open", action="store_true", help="serve the table screen, and open it")
        parser.add_argument("--record", action="store_true", help="keep the sound of each disputed clue")
        add_settings(parser)
    play.set_defaults(run=_play)
    resume.set_defaults(run=_resume)


def _play(args: argparse.Namespace) -> int:
    from voice_ref._app.planning import parse_teams

    game = game_called(args.game)
    teams = () if args.players is None else parse_teams(args.players)
    if not args.pupils and (args.class_columns or args.class_section):
        raise UserError("--class-columns and --class-section choose from a class list. Add --class FILE.")
    teams, titles = chosen_class(args) if args.pupils else (teams, ())
    if teams and (objection := game.objection(sum(map(len, teams)))):
        raise UserError(f"{objection} Change {'--class' if args.pupils else '--players'}.")
    return _launch(replace(_launch_options(args), game=game.name, teams=teams, titles=titles, seed=args.seed))


def _resume(args: argparse.Namespace) -> int:
    return _launch(replace(_launch_options(args), resume=True, resume_number=args.number))


def _launch_options(args: argparse.Namespace) -> "LaunchOptions":
    from voice_ref._app.launch import LaunchOptions

    if args.record and args.typed:
        raise UserError("A typed game has no sound to record. Leave out --record or --typed.")
    return LaunchOptions(
        settings=settings_from(args),
        typed=args.typed,
        screen=args.screen or args.phones or args.open,
        open_browser=args.open,
        phones=args.phones,
        record=args.record,
        decks=decks_to_play(args),
    )


def _launch(wanted: "LaunchOptions") -> int:
    from voice_ref._app.launch import launch

    try:
        launch(wanted)
    except NoMicrophoneError as error:
        if wanted.resume:
            raise
        return _offer_demo(error, wanted.settings)
    return 0


def _offer_demo(error: UserError, settings: "Settings") -> int:
    print(
        f"{error}\nRun the demo instead (voice-ref demo)? It needs no sound card. [Y/n] ", end="", flush=True
    )
    reply = sys.stdin.readline()
    if not sys.stdin.isatty():
        print()
    if reply.strip().lower() not in ("", "y", "yes"):
        return 1
    return play_demo(settings, seed=None)
