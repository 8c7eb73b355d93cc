"""The saved games, the decks and the class that a screen can open while the referee runs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from voice_ref._app import classroom
from voice_ref._app.lists import preview_list, save_list
from voice_ref._app.planning import game_for, load_decks, make_dealer
from voice_ref._app.saves.format import read_game
from voice_ref._app.saves.gradebook import Played, gradebook, lessons_of
from voice_ref._app.saves.history import described
from voice_ref._app.saves.index import SaveIndex
from voice_ref._app.saves.remembered_class import RememberedClass, read_remembered_class, remember_class
from voice_ref._app.saves.results import as_deck
from voice_ref._app.saves.resuming import game_to_resume
from voice_ref._app.saves.writer import GameWriter
from voice_ref._core.errors import UserError
from voice_ref._core.events import Judgement
from voice_ref._core.messages import (
    Arranged,
    ForTheClass,
    ForTheLibrary,
    OpenClass,
    OpenDeck,
    OpenGame,
    Request,
    Show,
)
from voice_ref._core.options import Options
from voice_ref._decks.previewing import preview_deck
from voice_ref._files.paths import home_folder
from voice_ref._language import lines
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Unfinished
from voice_ref._ui.screen import Gradebook, School, Shelf, Team

_MOST_GAMES = 5
_CLASS_GAME = "junior"
_RETEST = "Retest of "


class Library:
    def __init__(self, writer: GameWriter, options: Options, knows: Callable[[str], bool] | None) -> None:
        """`options` are as they were before any deck changed them."""
        self._writer, self._options, self._knows = writer, options, knows
        self.shelf = Shelf()

    def refresh(self, referee: Referee) -> None:
        current = referee.ctx.current
        deck = ", ".join(Path(file).stem for file in self._writer.decks)
        games = tuple(self._unfinished(playing=current.started))
        warning = " ".join(filter(None, (_doubt_about(Path(file)) for file in self._writer.decks)))
        self.shelf = replace(
            self.shelf, games=games, deck=deck, dictates=current.dealer.dictates, warning=warning
        )

    def open(self, referee: Referee, wanted: ForTheLibrary) -> Sequence[Request]:
        try:
            match wanted:
                case OpenGame():
                    return self._game(referee, wanted)
                case OpenDeck():
                    return self._deck(referee, wanted)
                case OpenClass():
                    return self._class_list(referee, wanted)
                case ForTheClass():
                    return self._class(referee, wanted)
        except UserError as error:
            return [Show(str(error))]

    def _index(self) -> SaveIndex:
        # A damaged game was reported at the start.
        return SaveIndex(self._writer.folder, lambda error: None)

    def _unfinished(self, *, playing: bool) -> Iterator[tuple[int, str]]:
        index = self._index()
        numbered = index.numbered()
        others = [path for path in index.unfinished() if not (playing and self._writer.writes(path))]
        for path in others[:_MOST_GAMES]:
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
        except UserError as error:
            claimed.lock.release()
            cause = str(error)
            for file in claimed.saved.header.decks:
                cause = cause.replace(file, Path(file).name)
            raise UserError(cause) from None
        self._writer.offer(claimed.saved, claimed.lock)
        return referee.carry_on(
            Unfinished(claimed.log, make_dealer(decks, index.clues(), self._knows), False)
        )

    def _deck(self, referee: Referee, wanted: OpenDeck) -> Sequence[Request]:
        _check_between_games(referee)
        path = Path(wanted.file) if wanted.file else None
        requests = self._use_deck(referee, path)
        if path and wanted.from_the_host and (wanted.as_a_week or referee.ctx.roster.company.supervised):
            try:
                self._add_weeks(referee, [*map(Path, wanted.weeks), path])
            except UserError as error:
                return [*requests, Show(str(error))]
        return requests

    def _week(self, referee: Referee, path: Path) -> Sequence[Request]:
        """Its file may be as it was sent to an earlier release, or have been edited since."""
        if doubt := _doubt_about(path):
            return [Show(doubt)]
        try:
            return self._use_deck(referee, path)
        except UserError:
            # Every screen gets this, and the cause may quote the words.
            return [Show(f"{path.name} can no longer be played. Send it again.")]

    def _use_deck(self, referee: Referee, path: Path | None) -> Sequence[Request]:
        files = (str(path),) if path else ()
        # Whoever sent it has seen the warnings, which name its words.
        decks = load_decks(files, lambda warning: None)
        current, dealer = referee.ctx.current, make_dealer(decks, self._index().clues(), self._knows)
        # A list of words has a track of its own, which takes every word to finish.
        lengths = self._options if dealer.dictates or current.dealer.dictates else current.options
        game, options = game_for(decks, current.name, {"board_length": lengths["board_length"]})
        self._writer.decks = files
        self.shelf = replace(self.shelf, deck=path.stem if path else "", dictates=dealer.dictates, warning="")
        return referee.use_deck(dealer, game, options)

    def _add_weeks(self, referee: Referee, paths: Sequence[Path]) -> None:
        """Each takes the place of any week that has its title."""
        remembered = classroom.class_at(referee.ctx.roster.table)
        added = {path.stem: path.relative_to(home_folder()).as_posix() for path in paths}
        others = (week for week in remembered.weeks if Path(week).stem not in added)
        remembered = replace(remembered, weeks=(*others, *added.values()))
        remember_class(remembered)
        self._show_class(remembered)

    def _class_list(self, referee: Referee, wanted: OpenClass) -> Sequence[Request]:
        _check_between_games(referee)
        remembered = classroom.with_teams(read_remembered_class(), wanted.sides)
        remember_class(remembered)
        self._show_class(remembered)
        sides = classroom.sides_of(remembered, ())
        return referee.handle(Arranged(_CLASS_GAME, sides=sides, read_back=lines.CLASS_READY))

    def _class(self, referee: Referee, wanted: ForTheClass) -> Sequence[Request]:
        table = referee.ctx.roster.table
        remembered = classroom.class_at(table)
        number = int(wanted.subject) if wanted.subject.isdecimal() else None
        if wanted.action == "results":
            self._show_class(remembered, gradebook(self._lessons(remembered), remembered.pupils, number))
            return []
        _check_between_games(referee)
        match wanted.action:
            case "retest":
                return self._retest(referee, self._lessons(remembered).get(number or 0))
            case "week":
                weeks = {Path(week).stem: home_folder() / week for week in remembered.weeks}
                return self._week(referee, weeks[wanted.subject]) if wanted.subject in weeks else []
            case "dismiss":
                return referee.handle(Arranged(sides=()))
        return self._seat(referee, remembered, wanted)

    def _seat(self, referee: Referee, remembered: RememberedClass, edit: ForTheClass) -> Sequence[Request]:
        roster = referee.ctx.roster
        absent = classroom.absent_from(roster.table, remembered)
        if edit.action == "absent":
            absent.add(edit.subject)
        elif edit.action == "present":
            absent.discard(edit.subject)
        changed = classroom.edited(remembered, edit)
        if changed != remembered:
            remember_class(changed)
        self._show_class(changed)
        if edit.action == "seat" and (roster.company.supervised or not changed.teams):
            return []
        game = _CLASS_GAME if edit.action == "seat" else None
        return referee.handle(Arranged(game, sides=classroom.sides_of(changed, absent)))

    def _lessons(self, remembered: RememberedClass) -> dict[int, Played]:
        return lessons_of(self._index().numbered(), remembered.pupils)

    def _retest(self, referee: Referee, played: Played | None) -> Sequence[Request]:
        if played is None:
            raise UserError("That lesson's results are no longer kept.")
        name = f"{_RETEST}{played.title.removeprefix(_RETEST)}.tsv"
        missed = preview_list(Path(name), data=as_deck(played.log, played.results))
        return self._use_deck(referee, save_list(missed))

    def _show_class(self, remembered: RememberedClass, book: Gradebook | None = None) -> None:
        teams = tuple(Team(team.title, team.pupils) for team in remembered.teams)
        weeks = tuple(Path(week).stem for week in remembered.weeks)
        self.shelf = replace(self.shelf, school=School(teams, weeks, book))


def _check_between_games(referee: Referee) -> None:
    if referee.ctx.current.under_way:
        raise UserError("That can be changed between games. Stop this one first.")


def _doubt_about(path: Path) -> str:
    """Without the question, which quotes the answers. A file that cannot be read is in no doubt."""
    try:
        if not preview_deck(path).doubt:
            return ""
    except UserError:
        return ""
    return f"{path.name} can be read in more than one way. Send it again, and choose its columns."
