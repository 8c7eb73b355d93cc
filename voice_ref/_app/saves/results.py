"""Each child's results in Junior: as text, as a spreadsheet, and as a deck to practise."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from voice_ref._app.saves.format import SavedGame
from voice_ref._core.errors import UserError
from voice_ref._core.log import GameLog
from voice_ref._core.side import listed, players_of
from voice_ref._decks.dictation import as_word_list
from voice_ref._decks.native import FIRST_LINE, guarded
from voice_ref._games.junior.events import WordAsked
from voice_ref._games.junior.results import results
from voice_ref._language.text import normalise, sentences

NO_ANSWER = "no answer"
_COLUMNS = ("pupil", "team", "word", "written", "mark", "answered_by")


class Result(NamedTuple):
    pupil: str
    team: str
    word: str
    written: str
    # "correct", "misspelled", "wrong" or "no answer".
    mark: str
    # "pupil" or "team".
    answered_by: str
    # An adult changed the mark afterwards.
    corrected: bool = False

    @property
    def to_practise(self) -> bool:
        return self.mark not in ("correct", NO_ANSWER)


def results_of(log: GameLog[Any]) -> list[Result]:
    """By pupil, and then in the order played."""
    rows = [
        Result(
            player, team, word, work.attempt or "", work.verdict if work.answered else NO_ANSWER,
            "pupil" if work.own else "team", bool(work.corrected_for),
        )
        for player, team, word, work in results(log)
    ]  # fmt: skip
    return sorted(rows, key=lambda result: result.pupil.casefold())


def names_like(name: str, found: Iterable[Result]) -> str:
    """A sentence that suggests who was meant, if anybody is near."""
    pupils = {result.pupil for result in found}
    near = [
        p for p in pupils if {*normalise(p).split()} & {*normalise(name).split()} or fuzz.ratio(p, name) > 75
    ]
    return f" Did you mean {listed(sorted(near), 'or')}?" if near else ""


def as_lines(found: Sequence[Result], log: GameLog[Any] | None = None) -> Iterator[str]:
    """With the game's `log`, anybody who has no results is named too."""
    pupils = dict.fromkeys(result.pupil for result in found)
    for pupil in pupils:
        yield _line_for(pupil, [result for result in found if result.pupil == pupil])
    everybody = (*players_of(log.state.table), *log.state.away) if log and found else ()
    if others := sorted(name for name in everybody if name not in pupils):
        yield f"No results for {listed(others)}."


def _line_for(pupil: str, own: Sequence[Result]) -> str:
    def explained(result: Result) -> str:
        notes = ["team"] if result.answered_by == "team" else []
        if result.written:
            notes = [" ".join([*notes, "wrote", result.written])]
        if result.corrected:
            notes.append(f"mark changed to {result.mark}")
        return f"{result.word} ({', '.join(notes)})" if notes else result.word

    right = sum(result.mark == "correct" for result in own)
    teams = sum(result.answered_by == "team" for result in own)
    how_many = "all" if teams == len(own) else teams
    whose = f", {how_many} answered by the team" if teams else ""
    practise = ", ".join(explained(result) for result in own if result.to_practise)
    allowed = ", ".join(explained(each) for each in own if each.corrected and each.mark == "correct")
    blank = ", ".join(result.word for result in own if result.mark == NO_ANSWER)
    return sentences(
        f"{pupil}: {right} of {len(own)} right{whose}.",
        practise and f"To practise: {practise}.",
        allowed and f"Allowed: {allowed}.",
        blank and f"No answer: {blank}.",
    )


def as_csv(saved: SavedGame, found: Sequence[Result]) -> bytes:
    text = io.StringIO()
    rows = [
        [f"{saved.header.began:%Y-%m-%d}", *(guarded(getattr(result, c)) for c in _COLUMNS)]
        for result in found
    ]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([["date", *_COLUMNS], *rows])
    # Without the mark at the start, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def as_deck(log: GameLog[Any], found: Sequence[Result]) -> bytes:
    """The words that were missed, the most missed first: a bare list if that is how they were given."""
    missed = Counter(result.word for result in found if result.to_practise)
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
