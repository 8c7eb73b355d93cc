"""Each child's results in Junior: as text, as a spreadsheet, as a deck to practise, and forgotten."""

import csv
import io
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from voice_ref._app.saves.format import SavedGame, read_game
from voice_ref._app.saves.writer import claim
from voice_ref._core.errors import UserError
from voice_ref._core.events import Seated
from voice_ref._core.side import listed, renamed
from voice_ref._decks.dictation import as_word_list
from voice_ref._decks.native import FIRST_LINE, guarded
from voice_ref._games.junior.events import WordAsked
from voice_ref._games.junior.rules import Position
from voice_ref._language.text import normalise, same_name
from voice_ref._referee.log import GameLog


class Result(NamedTuple):
    pupil: str
    team: str
    word: str
    written: str
    # "correct", "misspelled", "wrong" or "no answer".
    mark: str
    # "pupil" or "team".
    answered_by: str


def results_of(log: GameLog[Any]) -> list[Result]:
    """By pupil, and then in the order played."""
    if not isinstance(log.position, Position):
        return []
    teams = {name: side.title for side in (*log.started.sides, *log.sides) for name in side.players}
    results = [
        Result(
            work.player,
            teams.get(work.player, ""),
            word,
            work.attempt or "",
            "no answer" if (work.attempt, work.verdict) == ("", "wrong") else work.verdict,
            "pupil" if work.own else "team",
        )
        for word, work in log.position.results
    ]
    return sorted(results, key=lambda result: result.pupil.casefold())


def names_like(name: str, results: Iterable[Result]) -> str:
    """A sentence that suggests who was meant, if anybody is near."""
    pupils = {result.pupil for result in results}
    near = [
        p for p in pupils if {*normalise(p).split()} & {*normalise(name).split()} or fuzz.ratio(p, name) > 75
    ]
    return f" Did you mean {listed(sorted(near), 'or')}?" * bool(near)


def as_lines(results: Sequence[Result]) -> Iterator[str]:
    for pupil in dict.fromkeys(result.pupil for result in results):
        own = [result for result in results if result.pupil == pupil]
        missed = [r.word + f" (wrote {r.written})" * bool(r.written) for r in own if r.mark != "correct"]
        practise = f" To practise: {', '.join(missed)}." * bool(missed)
        yield f"{pupil}: {len(own) - len(missed)} of {len(own)} right.{practise}"


def as_csv(saved: SavedGame, results: Sequence[Result]) -> bytes:
    text = io.StringIO()
    rows = [[f"{saved.header.began:%Y-%m-%d}", *map(guarded, result)] for result in results]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([["date", *Result._fields], *rows])
    # Without the mark at the start, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def as_deck(log: GameLog[Any], results: Sequence[Result]) -> bytes:
    """The words that were missed, the most missed first: a bare list if that is how they were given."""
    missed = Counter(result.word for result in results if result.mark != "correct")
    clues = {event.clue.answer: event.clue for event in log.events if isinstance(event, WordAsked)}
    deck = [clues[word] for word, _ in missed.most_common()]
    if not deck:
        raise UserError("No word was missed, so there is nothing to practise.")
    if any(clue.dictation for clue in deck):
        return as_word_list([clue.answer for clue in deck])
    rows = ((clue.answer, clue.text, ", ".join(clue.accept)) for clue in deck)
    return "".join(
        [f"{FIRST_LINE}\n", *("\t".join(map(guarded, row)).rstrip() + "\n" for row in rows)]
    ).encode()


def forget_results(path: Path, name: str | None) -> set[str]:
    """Rubs out one child's answers and marks, or everybody's, and says whose. The pawns' moves stay."""
    if not (saved := read_game(path)) or not isinstance((log := saved.replay()).position, Position):
        return set()
    names = _names_of(log, name)
    solo = {side.colour for at in log.standing for side in log.sides_at(at + 1) if {*side.players} <= names}

    def rubbed_out(event: dict[str, Any]) -> dict[str, Any]:
        if event["event"] == "Answered" and event["player"] in names:
            return event | {"attempt": ""}
        if event["event"] != "Marked":
            return event
        marks = [mark | {"attempt": ""} if mark["side"] in solo else mark for mark in event["marks"]]
        work = [each for each in event.get("work", ()) if each["player"] not in names]
        return event | {"marks": marks} | ({"work": work} if "work" in event else {})

    lines = [json.loads(line) for line in path.read_bytes()[: saved.whole_bytes].splitlines() if line.strip()]
    kept = [lines[0], *([rubbed_out(event) for event in line] for line in lines[1:])]
    if kept == lines:
        return set()
    if (lock := claim(path)) is None:
        raise UserError("A game that holds results is being played. Stop it, and run forget again.")
    try:
        draft, times = path.with_suffix(".draft"), path.stat()
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(line)}\n" for line in kept)
            file.flush()
            os.fsync(file.fileno())
        os.utime(draft, ns=(times.st_atime_ns, times.st_mtime_ns))
        draft.replace(path)
    except OSError as error:
        raise UserError(f"{path} cannot be changed: {error.strerror}. Check its permissions.") from None
    finally:
        lock.release()
    return names


def _names_of(log: GameLog[Any], name: str | None) -> set[str]:
    """Every name that they played under."""
    seatings = [log.started.sides, *(event.sides for event in log.events if isinstance(event, Seated))]
    everybody = {player for sides in seatings for side in sides for player in side.players}
    names = {player for player in everybody if name is None or same_name(player, name)}
    for after, before in zip(seatings[:0:-1], seatings[-2::-1], strict=True):
        names |= {old for old, new in renamed(before, after).items() if new in names}
    return names
