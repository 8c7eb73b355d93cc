"""Rubs children's spelling results out of a saved game. The names stay, and so do the pawns' places."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from voice_ref._app.saves.format import VERSION, SavedGame, read_game, whole_game
from voice_ref._app.saves.writer import claim
from voice_ref._core.errors import UserError
from voice_ref._core.events import Configured, Event, Judgement, Renamed, Seated, Started
from voice_ref._core.log import GameLog
from voice_ref._core.rules import Step
from voice_ref._core.side import Side, colours_of, players_of
from voice_ref._files.private import write_private
from voice_ref._games.junior.events import Answered, Marked, MarkGiven, Placed
from voice_ref._language.text import normalise


def names_of(name: str, games: Sequence[SavedGame], logs: Sequence[GameLog[Any]]) -> set[str]:
    """Every name that one child has had, normalised. Two that have sat at one table are two children."""
    events = [event for saved in games for _, event in saved.events]
    tables = [{*map(normalise, players_of(e.sides))} for e in events if isinstance(e, Started | Seated)]
    standing = [step.event for log in logs for step in log.steps]
    changes = [{normalise(e.old), normalise(e.new)} for e in standing if isinstance(e, Renamed)]
    names = {normalise(name)}
    while more := [
        pair for pair in changes if len(pair & names) == 1 < len(pair) and not any(pair <= t for t in tables)
    ]:
        names = names.union(*more)
    return names


def bears_on_results(saved: SavedGame) -> bool:
    """If not, it need not be replayed."""
    return any(isinstance(event, Answered | MarkGiven | Marked | Renamed) for _, event in saved.events)


def forget_results(seen: SavedGame, log: GameLog[Any], names: Collection[str] | None) -> set[str]:
    """Those of the children with these normalised names, or everybody's. Returns whose there were."""
    path = seen.path
    lock = claim(seen.path)
    try:
        # It may have been played on since it was seen.
        if not (saved := read_game(path)):
            return set()
        if saved != seen:
            log = saved.replay()
        everybody = {*players_of(log.state.table), *log.state.away}
        children = {name for name in everybody if names is None or normalise(name) in names}
        kept = list(_without(log, children))
        if not children or (kept == list(_without(log, set())) and not _has_undone_work(log)):
            return set()
        if lock is None:
            raise UserError(f"{path} is being played, and holds results. Stop it, and run forget again.")
        times = path.stat()
        write_private(path, whole_game(replace(saved.header, version=VERSION), kept))
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    except OSError as error:
        raise UserError(f"{path} cannot be changed: {error.strerror}. Check its permissions.") from None
    finally:
        if lock:
            lock.release()
    return children


def _has_undone_work(log: GameLog[Any]) -> bool:
    standing = {step.at for step in log.steps}
    undone = (event for at, event in enumerate(log.events) if at not in standing)
    return any(isinstance(event, Answered | MarkGiven | Marked) for event in undone)


def _without(log: GameLog[Any], forgotten: set[str]) -> Iterator[Event]:
    """Only what stands is kept, so that nothing lingers in what was undone or corrected."""
    words = log.steps_of(Marked)
    following = {step.at: after for step, after in zip_longest(words, words[1:])}
    yield log.started
    for step in log.steps:
        event = step.event
        is_a_correction = isinstance(event, Judgement) and event.corrects
        if is_a_correction or (step.lapsed and not isinstance(event, Seated | Configured)):
            continue
        if not isinstance(event, Answered | MarkGiven | Marked):
            yield event
            continue
        children = {then for then, now in log.names_now(step).items() if now in forgotten}
        # These pawns stand for them alone.
        theirs = [side for side in step.before.sides if set(side.players) <= children]
        match event:
            case Answered() if event.player in children:
                pass
            case MarkGiven() if event.side in colours_of(theirs):
                pass
            case Marked():
                moved = [side for side in theirs if any(mark.side == side.colour for mark in event.marks)]
                yield from _places(step, following[step.at], moved)
                yield _rubbed_out(step, event, children, theirs)
            case _:
                yield event


def _places(step: Step[Any], following: Step[Any] | None, sides: Sequence[Side]) -> Iterator[Placed]:
    """A move gives its mark away, so a run of them becomes the one place that it led to."""
    position = step.after.position
    for side in sides:
        space = position.spaces[side.colour]
        runs_on = following and side in following.before.sides and not position.finalists
        if not (following and runs_on and following.before.position.spaces[side.colour] == space):
            yield Placed(side.colour, space, position.mistakes[side.colour])


def _rubbed_out(step: Step[Any], marked: Marked, children: set[str], theirs: Sequence[Side]) -> Marked:
    """A team that they were in keeps its mark, but not its copy of their letters."""
    papers = [aside for aside in step.before.open.values() if isinstance(aside, Answered)]
    letters = {paper.attempt for paper in papers if paper.player in children}
    if not any(mark.attempt in [paper.attempt for paper in papers] for mark in marked.marks if mark.attempt):
        # An older game does not show who wrote for a team.
        letters |= {mark.attempt for mark in marked.marks}
    teams = [side for side in step.before.sides if set(side.players) & children]
    marks, work = [], []
    for mark in (mark for mark in marked.marks if mark.side not in colours_of(theirs)):
        is_a_copy = mark.side in colours_of(teams) and mark.attempt in letters
        marks.append(replace(mark, attempt="") if is_a_copy else mark)
    for each in (each for each in marked.work if each.player not in children):
        wrote_it = any((paper.player, paper.attempt) == (each.player, each.attempt) for paper in papers)
        is_a_copy = each.player in players_of(teams) and each.attempt in letters - {""} and not wrote_it
        work.append(replace(each, attempt=None) if is_a_copy else each)
    return replace(marked, marks=tuple(marks), work=tuple(work))
