"""The clues or the words that a previewed file plays, and what there is to say of each row."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._core.lists import ListRow, Preview
from voice_ref._decks.blanking import blanked
from voice_ref._decks.headwords import answers_in, split_alternatives, words_in
from voice_ref._decks.layouts.table import quoted
from voice_ref._decks.previewing import preview_deck

MAX_CLUES = 100_000
MAX_CLUE_CHARACTERS = 1_000
MAX_ANSWER_CHARACTERS = 100
_MOST_NAMED = 10

_SAYABLE = re.compile(r"[^\W_]")
_SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|ERROR!)")
_IS_AN_OPTION = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)\.?", re.IGNORECASE)
_SPEAKS_OF_OPTIONS = re.compile(r"of the following\b|\b(?:which|what|who|all)(?: \w+){0,2} of these\b", re.I)


class Entry(NamedTuple):
    clue: Clue
    source: str
    row: int

    @property
    def place(self) -> str:
        return f"{self.source}, row {self.row}"


@dataclass
class Deck:
    entries: list[Entry] = field(default_factory=list)
    # Those of a bare list, each once.
    words: list[str] = field(default_factory=list)
    # Every doubt, every guess and every row that was left out, so that no misreading is silent.
    warnings: list[str] = field(default_factory=list)
    # The rows that were taken for titles. They are named on request, but not before every game.
    titles: list[str] = field(default_factory=list)

    def brief_warnings(self) -> list[str]:
        more = len(self.warnings) - _MOST_NAMED
        rest = [f"And {more:,} more: `voice-ref deck check` lists them all."] if more > 0 else []
        return self.warnings[:_MOST_NAMED] + rest


def read_deck(source: Path | Preview, notify: Callable[[str], None] = lambda warning: None) -> list[Clue]:
    """The clues as they are read out. `notify` hears of rows that were left out, guesses and doubts."""
    deck = open_decks([source])
    if deck.words:
        raise UserError(
            f"{source if isinstance(source, Path) else source.source} is a list of words with no clues."
            " `voice-ref play --deck FILE` plays it as a spelling game, and `voice-ref deck make FILE`"
            " drafts clues for the other games."
        )
    for warning in deck.brief_warnings():
        notify(warning)
    return [blanked(entry.clue) for entry in deck.entries]


def open_decks(sources: Iterable[Path | Preview]) -> Deck:
    deck = Deck()
    words: dict[str, str] = {}
    for source in sources:
        preview = preview_deck(source) if isinstance(source, Path) else source
        rows = list(judged(preview))
        refuse_unplayable(replace(preview, rows=tuple(row for row, _ in rows)))
        if preview.doubt:
            ways = (f"{way.label}: --columns {way.as_columns()}." for way in preview.doubt.readings)
            deck.warnings.append(" ".join([f"{preview.source}: {preview.doubt.question}", *ways]))
        deck.warnings += [*preview.notes, *(warning_for(row, preview) for row, _ in rows if row.note)]
        deck.titles += _titles(preview)
        for row, clues in rows:
            if preview.kind == "deck":
                deck.entries += [Entry(clue, preview.source_of(row), row.number) for clue in clues]
            elif preview.kind == "words":
                for clue in clues:
                    words.setdefault(clue.answer.casefold(), clue.answer)
    deck.words = list(words.values())
    return deck


def refuse_unplayable(preview: Preview) -> None:
    """Its rows have been judged."""
    played = sum(row.state == "played" for row in preview.rows)
    if preview.kind == "deck" and played > MAX_CLUES:
        raise UserError(f"{preview.source} has more than {MAX_CLUES:,} clues, the limit. Split it.")
    if preview.refusal:
        raise UserError(preview.refusal)
    if not played:
        causes = (*preview.notes, *(warning_for(row, preview) for row in preview.rows if row.note))
        cause = causes[0] if causes else "Below any headings, each row needs an answer and a clue."
        raise UserError(f"{preview.source} holds no clues. {cause}")


def judged(preview: Preview) -> Iterator[tuple[ListRow, list[Clue]]]:
    """Each row, marked if it is faulty or odd, and what it plays. A bare word is a clue with no text."""
    is_quiz = any("question" in heading.lower() for heading in preview.headings)
    for row in preview.rows:
        if row.state != "played":
            yield row, []
        elif preview.kind == "words":
            yield _words(row, preview)
        else:
            yield _clue(row, preview, is_quiz)


def warning_for(row: ListRow, preview: Preview) -> str:
    because = "left out, because " if row.state in ("left out", "faulty") else ""
    return f"{preview.source_of(row)}, row {row.number}: {because}{row.note}."


def _titles(preview: Preview) -> Iterator[str]:
    titles = (row for row in preview.rows if row.state == "title" and not row.note)
    for source, rows in groupby(titles, preview.source_of):
        numbers = [str(row.number) for row in rows]
        listed = f"rows {', '.join(numbers[:_MOST_NAMED])}" if len(numbers) > 1 else f"row {numbers[0]}"
        more = f" and {len(numbers) - _MOST_NAMED:,} more" if len(numbers) > _MOST_NAMED else ""
        yield f"{source}, {listed}{more}: read as titles or comments."


def _words(row: ListRow, preview: Preview) -> tuple[ListRow, list[Clue]]:
    found = {cell: words_in(cell) for cell in preview.cells(row, "word")}
    clues = [Clue(word, "") for words in found.values() for word in words or ()]
    sentence = next((cell for cell, words in found.items() if words is None), None)
    note = f"{quoted(sentence)} is not a word" if sentence else ""
    return replace(row, state="played" if clues else "faulty", note=note), clues


def _clue(row: ListRow, preview: Preview, is_quiz: bool) -> tuple[ListRow, list[Clue]]:
    (answer, *others) = answers_in(preview.cell(row, "answer"))
    text = preview.cell(row, "clue")
    if fault := _fault(answer, text, is_quiz):
        is_a_rule = not any(map(_SAYABLE.search, row.cells))  # Just a line of dashes.
        return replace(row, state="faulty", note="" if is_a_rule else fault), []
    if answer.count(" ") > 3 and text.count(" ") < 2:
        row = replace(row, note="its answer and its clue look swapped")
    elif "of the" in text and _SPEAKS_OF_OPTIONS.search(text):
        row = replace(row, note="its question speaks of options, which are not read out")
    if alternatives := preview.cell(row, "alternatives"):
        others += split_alternatives(alternatives[:MAX_CLUE_CHARACTERS])
    accept = dict.fromkeys(other for other in others if other != answer and _SAYABLE.search(other))
    return row, [Clue(answer, text, tuple(accept))]


def _fault(answer: str, text: str, is_quiz: bool) -> str | None:
    if not answer:
        return f"{quoted(text)} has no answer" if text else "it has no answer and no clue"
    if not text:
        return f"{quoted(answer)} has no clue"
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return f"its answer is longer than {MAX_ANSWER_CHARACTERS} characters"
    if len(text) > MAX_CLUE_CHARACTERS:
        return f"its clue is longer than {MAX_CLUE_CHARACTERS:,} characters"
    if answer.casefold() == text.casefold():
        return f"the clue for {quoted(answer)} is the word itself"
    if _IS_AN_OPTION.fullmatch(answer) or (is_quiz and answer.lower() in ("true", "false")):
        return f"its answer is {quoted(answer)}, and no options are read out"
    for cell in (answer, text):
        if cell[0] == "#" and _SPREADSHEET_ERROR.fullmatch(cell):
            return f"it holds the spreadsheet error {cell}"
        if not _SAYABLE.search(cell):
            return f"{quoted(cell)} cannot be said"
    return None
