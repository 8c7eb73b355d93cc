"""The saved games and decks that a screen can open while the referee runs."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from voice_ref._app.planning import game_for, load_decks, make_dealer
from voice_ref._app.saves.format import read_game
from voice_ref._app.saves.history import described
from voice_ref._app.saves.index import SaveIndex
from voice_ref._app.saves.resuming import game_to_resume
from voice_ref._app.saves.writer import GameWriter
from voice_ref._core.errors import UserError
from voice_ref._core.events import Judgement
from voice_ref._core.messages import OpenDeck, OpenGame, Request, Show
from voice_ref._core.options import Options
from voice_ref._files.paths import home_folder
from voice_ref._files.private import make_private_folder, write_private
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Unfinished
from voice_ref._ui.screen import Shelf

_MOST_GAMES, _MOST_REPORTED = 5, 60
_LONGEST_FILE_NAME = 80


class Library:
    def __init__(self, writer: GameWriter, options: Options, knows: Callable[[str], bool] | None) -> None:
        """`options` are as they were before any deck changed them."""
        self._writer, self._options, self._knows = writer, options, knows
        self.shelf = Shelf()
        self.refresh()

    def refresh(self) -> None:
        deck = ", ".join(Path(file).name for file in self._writer.decks)
        report = self.shelf.report if deck == self.shelf.deck else ()
        self.shelf = Shelf(tuple(self._unfinished()), deck, report)

    def open(self, referee: Referee, wanted: OpenGame | OpenDeck) -> Sequence[Request]:
        try:
            return (
                self._game(referee, wanted) if isinstance(wanted, OpenGame) else self._deck(referee, wanted)
            )
        except UserError as error:
            return [Show(str(error))]

    def _index(self) -> SaveIndex:
        # A damaged game was reported at the start.
        return SaveIndex(self._writer.folder, lambda error: None)

    def _unfinished(self) -> Iterator[tuple[int, str]]:
        index = self._index()
        numbered = index.numbered()
        for path in [path for path in index.unfinished() if not self._writer.writes(path)][:_MOST_GAMES]:
            try:
                if (saved := read_game(path)) and (log := saved.replay()).last(Judgement):
                    yield numbered.index(path) + 1, described(saved, log)
            except UserError:
                continue

    def _game(self, referee: Referee, wanted: OpenGame) -> Sequence[Request]:
        index = self._index()
        if any(map(self._writer.offers, index.numbered()[wanted.number - 1 : wanted.number])):
            self._writer.withdraw_offer()
        claimed = game_to_resume(index, wanted.number)
        try:
            decks = load_decks(claimed.saved.header.decks, lambda warning: None)
        except UserError:
            claimed.lock.release()
            raise
        self._writer.offer(claimed.saved, claimed.lock)
        return referee.carry_on(
            Unfinished(claimed.log, make_dealer(decks, index.clues(), self._knows), False)
        )

    def _deck(self, referee: Referee, wanted: OpenDeck) -> Sequence[Request]:
        from voice_ref._decks.report import report

        if referee.ctx.current.under_way:
            raise UserError("The deck can be changed between games.")
        paths, said = [_keep(wanted)] if wanted.name else [], list[str]()
        try:
            said += report(paths, "Junior will dictate them.") if paths else ()
            decks = load_decks(files := tuple(map(str, paths)), lambda warning: None)
        except UserError as error:
            said.append(str(error))
            for path in (path for path in paths if str(path) not in self._writer.decks):
                path.unlink()
            return []
        finally:
            folder = f"{paths[0].parent / '_'}"[:-1] if paths else ""
            lines = [line.replace(folder, "") for line in "\n".join(said).splitlines() if line]
            more = [f"And {len(lines) - _MOST_REPORTED} more lines."] * (len(lines) > _MOST_REPORTED)
            self.shelf = replace(self.shelf, report=(*lines[:_MOST_REPORTED], *more))
        self._writer.decks = files
        self.shelf = replace(self.shelf, deck=paths[0].name if paths else "")
        current = referee.ctx.current
        length = (self._options if current.dealer.dictates else current.options)["board_length"]
        game, options = game_for(decks, current.name, {"board_length": length})
        return referee.use_deck(make_dealer(decks, self._index().clues(), self._knows), game, options)


def _keep(sent: OpenDeck) -> Path:
    """A saved game names its deck, which must still be there when it is carried on."""
    name = re.sub(r"[^\w .-]", "_", sent.name)[-_LONGEST_FILE_NAME:].strip(". ") or "deck"
    path = home_folder() / "decks" / hashlib.sha256(sent.contents).hexdigest()[:12] / name
    try:
        make_private_folder(path.parent)
        write_private(path, sent.contents)
    except OSError as error:
        raise UserError(f"The deck cannot be kept in {path.parent}: {error.strerror}.") from None
    return path
