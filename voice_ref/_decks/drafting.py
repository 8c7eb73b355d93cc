"""Drafts clues for a bare word list."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from voice_ref._core.errors import UserError
from voice_ref._decks.giveaways import giveaway
from voice_ref._decks.native import FIRST_LINE, encoded, guarded
from voice_ref._decks.sentences import blanked_sentence_for, box_clue_for
from voice_ref._decks.wordnet import CREDIT, Sense, WordNet
from voice_ref._files.private import write_private

MAX_WORDS = 5_000
_MEANINGS_OFFERED = 3
_HOW_TO_EDIT = (
    "A row is an answer and its clue and then any other right answers. Rows that start with # are not played."
)
_LONGEST_CLUE_WORDS = 20
_SHORTEST_CUT_WORDS = 5
_ASIDE = re.compile(r"\s*\([^()]*\)")
_PAUSE = re.compile(r":|,? (?=(?:and|or|but|that|which|who|with|having|used|especially|as) )|, (?=usually )")
_DANGLING = re.compile(
    r"\b(?:a|an|the|of|to|in|for|by|is|are|such|and|or|that|usually|often|especially|used)$"
)


class Draft(NamedTuple):
    word: str
    # The best first. Empty when there is nothing that would do.
    clues: list[str]


def draft(words: list[str], wordnet: WordNet) -> list[Draft]:
    # In a list that capitalises everything, a capital does not mark a name.
    capitals_tell = any(word.islower() for word in words)
    return [
        Draft(word, list(islice(_clues(word, wordnet, capitals_tell), _MEANINGS_OFFERED))) for word in words
    ]


def write_drafts(drafts: list[Draft], path: Path) -> None:
    """Never over an existing file, which may hold someone's edits."""
    rows: list[tuple[str, ...]] = [(FIRST_LINE,), *((f"# {line}",) for line in (*CREDIT, _HOW_TO_EDIT))]
    is_csv = path.suffix.lower() == ".csv"
    if is_csv:
        rows.append(("answer", "clue", "alternatives"))
    for word, clues in drafts:
        rows.append((guarded(word), guarded(clues[0]) if clues else ""))
        rows += [(f"# or: {clue}",) for clue in clues[1:]]
    if path.exists():
        raise UserError(f"{path} exists already. Delete it, or name another file with --out.")
    try:
        write_private(path, encoded(rows, "," if is_csv else "\t"))
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Name another file with --out.") from None


def _clues(word: str, wordnet: WordNet, capitals_tell: bool) -> Iterator[str]:
    """Best first: the box's clue, the word's sentence with a blank, and then WordNet's meanings."""
    spelling = _without_accents(word)
    bare = re.sub(r"(?i)^(?:a|an|the|to) ", "", spelling)
    senses = wordnet.senses(spelling) or wordnet.senses(bare)
    if capitals_tell:
        senses.sort(key=lambda sense: _is_name(sense, spelling) == word.islower())
    meanings = filter(None, (_clue(sense, word) for sense in senses))
    sentence = blanked_sentence_for(word)
    if clue := box_clue_for(word) or box_clue_for(bare):
        # The box's "turkey" is not "Turkey".
        is_another_word = capitals_tell and senses and _is_name(senses[0], spelling) == clue.answer.islower()
        if is_another_word and word.islower() != clue.answer.islower():
            yield from islice(meanings, 1)
        yield clue.text
    if sentence:
        yield sentence
    yield from meanings


def _without_accents(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.replace("\u2019", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _is_name(sense: Sense, word: str) -> bool:
    spellings = [known for known in sense.words if known.lower() == word.lower()]
    return bool(spellings) and not any(map(str.islower, spellings))


def _clue(sense: Sense, word: str) -> str:
    text = next((text for text in _wordings(sense, word) if " " in text and not giveaway(text, [word])), "")
    return text[:1].upper() + text[1:]


def _wordings(sense: Sense, word: str) -> Iterator[str]:
    """Ways to put one sense, best first."""
    definition = _ASIDE.sub("", _ASIDE.sub("", sense.definition)).replace("`", "'")
    if len(definition.split()) <= 2:
        definition = sense.definition
    clauses = [clause for part in definition.split(";") if (clause := part.strip(" ,:"))]
    if not clauses:
        return
    first = clauses[0]
    if len(first.split()) < _SHORTEST_CUT_WORDS:
        yield "; ".join(clauses[:2])
    shorter = [first[: pause.start()] for pause in _PAUSE.finditer(first)]
    shorter = [
        cut for cut in shorter[::-1] if len(cut.split()) >= _SHORTEST_CUT_WORDS and not _DANGLING.search(cut)
    ]
    yield from sorted([first, *shorter], key=lambda text: len(text.split()) > _LONGEST_CLUE_WORDS)
    gapped = ["blank" if giveaway(token, [word]) else token for token in first.split()]
    if len(gapped) - gapped.count("blank") > _SHORTEST_CUT_WORDS:
        yield " ".join(gapped)
    if others := [other for other in sense.words if not giveaway(other, [word])]:
        yield "another word for " + " or ".join(others[:2])
