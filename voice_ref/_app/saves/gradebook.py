"""A class's results over its lessons, read from the saved games."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from voice_ref._app.saves.format import SavedGame, read_game
from voice_ref._app.saves.results import Result, as_csv, results_of
from voice_ref._core.errors import UserError
from voice_ref._core.log import GameLog
from voice_ref._games.catalogue import GAMES
from voice_ref._games.junior.results import results
from voice_ref._language.text import normalise
from voice_ref._ui.screen import Cell, Gradebook, Lesson, PupilRecord, Score

# A school year of weekly tests, each with its retest.
_MOST_GAMES = 80


class Played(NamedTuple):
    saved: SavedGame
    log: GameLog[Any]
    results: Sequence[Result]

    @property
    def title(self) -> str:
        return ", ".join(Path(file).stem for file in self.saved.header.decks) or GAMES[self.log.game].title


def lessons_of(games: Sequence[Path], pupils: Collection[str]) -> dict[int, Played]:
    """By number. Another class may have an Ann too, so a lesson counts if most of its pupils are these."""
    known = set(map(normalise, pupils))
    found = {}
    for number, path in list(enumerate(games, 1))[-_MOST_GAMES:]:
        if played := _played(path, path.stat().st_mtime_ns, path.stat().st_size):
            theirs = {normalise(result.pupil) for result in played.results if result.team}
            if 2 * len(theirs & known) > len(theirs):
                found[number] = played
    return found


@lru_cache(maxsize=_MOST_GAMES)
def _played(path: Path, changed: int, size: int) -> Played | None:
    try:
        if not (saved := read_game(path)):
            return None
        log = saved.replay()
    except UserError:
        # A damaged game was reported at the start.
        return None
    return Played(saved, log, results_of(log))


def gradebook(lessons: dict[int, Played], pupils: Collection[str], number: int | None) -> Gradebook:
    """With that lesson open, or else the latest."""
    if not lessons:
        return Gradebook()
    number = number if number is not None and number in lessons else max(lessons)
    opened = lessons[number]
    words = tuple(dict.fromkeys(result.word for result in results(opened.log)))
    names = {normalise(name): name for name in (*(result.pupil for result in opened.results), *pupils)}
    by_pupil = [_by_pupil(played) for played in lessons.values()]
    place = list(lessons).index(number)
    records = (
        PupilRecord(
            names[key],
            tuple(_cells(by_pupil[place].get(key, []), words)),
            tuple(_score(lesson.get(key, [])) for lesson in by_pupil),
        )
        for key in sorted(names)
    )
    return Gradebook(
        tuple(Lesson(n, each.title, f"{each.saved.header.began:%Y-%m-%d}") for n, each in lessons.items()),
        place,
        words,
        tuple(records),
        as_csv(opened.saved, opened.results).decode(),
        len({result.word for result in opened.results if result.to_practise}),
    )


def _by_pupil(played: Played) -> dict[str, list[Result]]:
    found: dict[str, list[Result]] = {}
    for result in played.results:
        found.setdefault(normalise(result.pupil), []).append(result)
    return found


def _cells(own: Sequence[Result], words: Sequence[str]) -> Iterator[Cell]:
    cells = {result.word: Cell(result.mark, result.written) for result in own}
    return (cells.get(word, Cell()) for word in words if own)


def _score(own: Sequence[Result]) -> Score | None:
    return Score(sum(result.mark == "correct" for result in own), len(own)) if own else None
