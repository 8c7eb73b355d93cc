"""Which name somebody is likely to be spelling, where the letters were hard to hear."""

import math
from collections import Counter
from functools import cache

import jellyfish
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_ref._language.pronunciation import headwords
from voice_ref._language.spelling.expected import between
from voice_ref._language.vocabulary import frequency, written_words

_MOST_SLIPS = 2
_MOST_NEIGHBOURS = 25
# Natural logs. How much of a name's chance goes by its letters, its being a known word, and its sound.
_LETTERS_WEIGHT = 0.5
_KNOWN_BONUS = 3.0
_SOUND_WEIGHT = 4.0


def candidates(heard: str, misheard: str) -> set[str]:
    """Known words that are spelled nearly so, and mixtures with the name as it was first heard."""
    near = process.extract(
        heard, written_words(), scorer=Levenshtein.distance, score_cutoff=_MOST_SLIPS, limit=None
    )
    known = sorted((word for word, _, _ in near), key=lambda word: -_rough_fit(word, heard, misheard))
    return {heard, *known[:_MOST_NEIGHBOURS], *between(heard, misheard or heard)} - {misheard} or {heard}


def log_prior(name: str, misheard: str) -> float:
    """Up to a constant. Lists of written words hold most given names, from any language."""
    alike = Levenshtein.normalized_similarity(jellyfish.metaphone(name), jellyfish.metaphone(misheard))
    known = _KNOWN_BONUS if frequency(name) else 0
    return _LETTERS_WEIGHT * _log_chance_of_letters(name) + known + _SOUND_WEIGHT * alike


def _rough_fit(name: str, heard: str, misheard: str) -> float:
    return log_prior(name, misheard) - 4 * Levenshtein.distance(name, heard, weights=(2, 2, 1))


def _log_chance_of_letters(name: str) -> float:
    counts, padded = _letter_runs(), f"^^{name}$"
    triples = (padded[at : at + 3] for at in range(len(padded) - 2))
    return sum(math.log((counts[triple] + 0.1) / (counts[triple[:2]] + 2.7)) for triple in triples)


@cache
def _letter_runs() -> Counter[str]:
    """Of two letters and of three. The pronouncing dictionary is largely names."""
    text = "".join(f"^^{word}$" for word in headwords()[::3])
    return Counter(text[at : at + length] for length in (2, 3) for at in range(len(text)))
