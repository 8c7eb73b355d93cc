"""Puts a live game together, and takes it apart again however it ends."""

import queue
import secrets
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from voice_ref._app import dictionary
from voice_ref._app.awake import kept_awake
from voice_ref._app.library import Library
from voice_ref._app.planning import game_for, load_decks, make_dealer
from voice_ref._app.saves.format import SavedGame
from voice_ref._app.saves.index import SaveIndex
from voice_ref._app.saves.resuming import Claimed, claim_unfinished, game_to_resume
from voice_ref._app.saves.writer import GameWriter
from voice_ref._app.sent_lists import SentList
from voice_ref._app.session import GameIO, Session
from voice_ref._app.settings import Settings
from voice_ref._app.typed_io import TypedIO
from voice_ref._core.clue import Card
from voice_ref._core.errors import UserError
from voice_ref._core.events import Hosted
from voice_ref._core.messages import Served
from voice_ref._core.side import players_of
from voice_ref._files.paths import games_folder, home_folder
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.sentence_encoder import meanings_if_on_disk
from voice_ref._language.understanding.network import Aid
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup, Unfinished
from voice_ref._ui.screen import Inbox, Screen
from voice_ref._ui.terminal.pipe import read_pipe
from voice_ref._ui.terminal.plain import PlainScreen, notify

_DISK_PATIENCE_SECONDS = 600
# A table that has been silent for this long has gone, and the laptop may sleep.
_AWAKE_SECONDS = 1800


@dataclass(frozen=True, kw_only=True)
class LaunchOptions:
    """What the command line asked for."""

    settings: Settings
    typed: bool
    screen: bool = False
    phones: bool = False
    open_browser: bool = False
    record: bool = False
    decks: tuple[str, ...] = ()
    game: str = "blurt"
    teams: tuple[tuple[str, ...], ...] = ()
    titles: tuple[str, ...] = ()
    seed: int | None = None
    resume: bool = False
    resume_number: int | None = None


def launch(wanted: LaunchOptions) -> None:
    earlier = SaveIndex(games_folder(), notify)
    files = tuple(str(Path(file).absolute()) for file in wanted.decks)
    decks = load_decks(wanted.decks, notify)
    writer = GameWriter(games_folder(), files)
    inbox: Inbox = queue.Queue()
    with ExitStack() as stack:
        stack.callback(writer.close)
        claimed = (
            game_to_resume(earlier, wanted.resume_number)
            if wanted.resume
            else _worth_offering(wanted, earlier)
        )
        if claimed:
            writer.offer(claimed.saved, claimed.lock)
            its_decks = decks if files or not claimed.saved.header.decks else _decks_of(claimed.saved)
        if hosted := claimed.log.hosted if claimed else None:
            wanted = replace(wanted, screen=True, phones=wanted.phones or hosted.phones)
        io, knows, remembered = _open_io(wanted, inbox, stack)
        pages, served = _open_pages(wanted, hosted, inbox, stack) if wanted.screen else ([], None)
        heard = earlier.clues()
        unfinished = None
        if claimed:
            unfinished = Unfinished(claimed.log, make_dealer(its_decks, heard, knows), not wanted.resume)
        # A seed promises the same game again, whatever was played in between.
        levels = earlier.levels() if wanted.seed is None else {}
        game, options = game_for(decks, wanted.game, wanted.settings.options)
        chosen = {name.casefold() for name in options["levels"]}
        levels = {name: level for name, level in levels.items() if name not in chosen} | options["levels"]
        setup = Setup(
            dealer=make_dealer(decks, heard if wanted.seed is None else (), knows),
            game=game,
            options={**options, "levels": levels},
            seed=secrets.randbits(32) if wanted.seed is None else wanted.seed,
            voiced=not wanted.typed,
            screen=wanted.screen,
            served=served,
            encoder=_open_encoder(typed=wanted.typed),
            meanings=meanings_if_on_disk,
            look_up=dictionary.look_up,
            regulars=earlier.regulars() if wanted.seed is None else None,
            teams=wanted.teams,
            titles=wanted.titles,
            remembered=remembered,
            bests=earlier.best_levels(),
            allowed=earlier.allowed() if wanted.seed is None else {},
            unfinished=unfinished,
        )
        referee = Referee(GAMES, setup)
        if not wanted.typed:
            dictionary.fetch_in_background()
        if wanted.screen or not wanted.typed:
            stack.enter_context(kept_awake(lambda: referee.ctx.clock.idle_seconds < _AWAKE_SECONDS))
        patience = _DISK_PATIENCE_SECONDS if not wanted.typed or sys.stdin.isatty() else 0
        library = Library(writer, wanted.settings.options, knows) if wanted.screen else None
        screens = [_open_terminal(inbox, stack), *pages]
        try:
            Session(referee, io, screens, writer, patience, library).run()
        except KeyboardInterrupt:
            stack.close()
            _say_how_to_resume(referee, wanted)
            raise
    _say_how_to_resume(referee, wanted)


def _say_how_to_resume(referee: Referee, wanted: LaunchOptions) -> None:
    if referee.ctx.current.under_way:
        command = "voice-ref resume --typed" if wanted.typed else "voice-ref resume"
        print(f"The game is saved. Start again to carry on, or: {command}")


def _worth_offering(wanted: LaunchOptions, earlier: SaveIndex) -> Claimed | None:
    """The last game played, if the command line does not ask for another."""
    path = earlier.last_played()
    # A teacher starts each lesson with the same command, and open pages wait for the same code.
    same_again = wanted.screen or (wanted.titles and not wanted.typed)
    asks_for_another = not same_again and (wanted.decks or (wanted.teams and wanted.typed))
    if not path or wanted.seed is not None or asks_for_another:
        return None
    try:
        if (claimed := claim_unfinished(path)) is None:
            return None
    except UserError as error:
        notify(error)
        return None
    log = claimed.log
    named = {name for team in wanted.teams for name in team}
    same_game = wanted.game in (LaunchOptions.game, log.game)
    same_table = same_game and named in (
        set(),
        set(players_of(log.sides)),
        set(players_of(log.started.sides)),
    )
    playable = all(Path(file).exists() for file in claimed.saved.header.decks)
    files = tuple(str(Path(file).absolute()) for file in wanted.decks)
    same_deck = not files or files == claimed.saved.header.decks
    if same_table and same_deck and playable and log.sides:
        return claimed
    claimed.lock.release()
    return None


def _decks_of(saved: SavedGame) -> dict[str, Sequence[Card]]:
    try:
        return load_decks(saved.header.decks, notify)
    except UserError as error:
        raise UserError(
            f"{error}\nThis game was played with that deck. If it has moved, add --deck FILE."
        ) from None


def _open_io(
    wanted: LaunchOptions, inbox: Inbox, stack: ExitStack
) -> tuple[GameIO, Callable[[str], bool] | None, tuple[str, ...]]:
    """The input and output, which words can be recognised, and whose voices are remembered."""
    if wanted.typed:
        return TypedIO(inbox), None, ()
    # Imported here so that a typed game loads nothing to do with sound.
    from voice_ref._app.spoken_setup import open_spoken_io

    return open_spoken_io(wanted.settings, inbox, stack, notify, wanted.record)


def _open_encoder(*, typed: bool) -> Aid | None:
    from voice_ref._hearing.sentence_encoder import adapted_if_on_disk, load_encoder

    if typed:
        return adapted_if_on_disk
    encoder = load_encoder(notify)
    return encoder.adapted if encoder else None


def _open_pages(
    wanted: LaunchOptions, earlier: Hosted | None, inbox: Inbox, stack: ExitStack
) -> tuple[list[Screen], Served]:
    """A game that is carried on is served where it was, so that open pages find it by themselves."""
    from voice_ref._ui.web.server import serve

    port, secret = (earlier.port, earlier.secret) if earlier else (wanted.settings.port, None)
    key_file = None if wanted.typed else home_folder() / "phones.pem"
    pages = stack.enter_context(
        serve(inbox, phones=wanted.phones, port=port, secret=secret, key_file=key_file, open_list=SentList)
    )
    print(pages.invitation.as_text(), flush=True)
    if wanted.open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(pages.invitation.table_link,), daemon=True).start()
    return [pages], pages.invitation.served


def _open_terminal(inbox: Inbox, stack: ExitStack) -> Screen:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        read_pipe(inbox)
        return PlainScreen(sys.stdout)
    from voice_ref._ui.terminal.keyboard import Keyboard
    from voice_ref._ui.terminal.live import LiveScreen

    keyboard = Keyboard(inbox)
    screen = LiveScreen(keyboard)
    stack.enter_context(keyboard.reading())
    stack.enter_context(screen.showing())
    return screen
