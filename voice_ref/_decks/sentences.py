"""Ways to say which word is meant in a spelling test: a sentence that uses it, or its clue from the box."""

import re
from collections.abc import Iterator
from functools import cache

from voice_ref._core.clue import Clue
from voice_ref._decks.blanking import BLANK
from voice_ref._decks.box import FACES, STARTER, load_box
from voice_ref._files.paths import DATA
from voice_ref._language.spelling.dialects import other_spellings
from voice_ref._language.spelling.marks import tidied
from voice_ref._language.spelling.phonics import as_heard
from voice_ref._language.vocabulary import frequency, likely_guesses, relatives

# Rarer words count only if they have a sentence or a clue: so many of them are surnames.
_EVERYDAY_ZIPF = 4.2
_IN_USE_ZIPF = 2.5


def sentence_for(word: str) -> str | None:
    """A sentence that uses the word once, spelled as it was given, whether British or American."""
    sentences = load_sentences()
    for listed, wanted in _ways(word):
        if listed in sentences:
            return _replaced(sentences[listed], listed, wanted)
    return None


def blanked_sentence_for(word: str) -> str | None:
    """The same sentence, fit to show or to use as a clue."""
    sentences = load_sentences()
    listed = next((listed for listed, _ in _ways(word) if listed in sentences), None)
    return listed and _replaced(sentences[listed], listed, BLANK)


def needs_a_sentence(word: str) -> bool:
    """Whether it sounds the same as another everyday word."""
    return bool(homophones(word))


def homophones(word: str) -> set[str]:
    """The other everyday words that it sounds like, in Britain or in America."""
    word = tidied(word).lower()
    sentences = load_sentences()
    alike = {other for sound in as_heard(word) for other in _everyday_words_by_sound().get(sound, ())}
    # "Color" is "colour", but "practice" and "practise" each have a sentence of their own.
    respelled = {other for other in other_spellings(word) if not (word in sentences and other in sentences)}
    return alike - {word} - respelled


def meaning_for(word: str) -> str | None:
    """The simplest clue that the box has for the word."""
    clue = box_clue_for(word)
    return clue.text if clue else None


def box_clue_for(word: str) -> Clue | None:
    clues = _box_clues()
    return next((clues[listed] for listed, _ in _ways(word) if listed in clues), None)


@cache
def load_sentences() -> dict[str, str]:
    lines = (DATA / "spelling" / "sentences.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if line and not line.startswith("#"))
    return {word: sentence for word, _, sentence in rows}


@cache
def _box_clues() -> dict[str, Clue]:
    simplest_last = (STARTER, *FACES)[::-1]
    return {clue.answer: clue for face in simplest_last for card in load_box(face) for clue in card}


@cache
def _everyday_words_by_sound() -> dict[str, list[str]]:
    words = {word.lower() for word in (*load_sentences(), *_box_clues())}
    words |= {
        form for word in words if len(word) > 2 for form in relatives(word) if frequency(form) >= _IN_USE_ZIPF
    }
    words |= {word for word in likely_guesses() if frequency(word) >= _EVERYDAY_ZIPF}
    found: dict[str, list[str]] = {}
    for word in words:
        for sound in as_heard(word):
            found.setdefault(sound, []).append(word)
    return found


def _ways(word: str) -> Iterator[tuple[str, str]]:
    """How the word may be listed, best first, each with what to put in its place. "May" is not "may"."""
    word = tidied(word).removesuffix(".")
    for listed in (word, word.lower(), word.capitalize(), word.title()):
        yield listed, listed
    for listed in sorted(other_spellings(word.lower())):
        yield listed, word.lower()


def _replaced(sentence: str, word: str, new: str) -> str:
    return re.sub(rf"(?<![\w']){re.escape(word)}(?![\w'])", lambda _: new, sentence)
