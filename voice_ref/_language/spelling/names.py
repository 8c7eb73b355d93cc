"""Which name somebody is likely to be spelling, where the letters were hard to hear."""

import jellyfish
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_ref._language.spelling.expected import between
from voice_ref._language.vocabulary import frequency, written_words

_MOST_SLIPS = 2
_MOST_NEIGHBOURS = 20
# Natural logs, fitted to the development names of benchmarks/evening/names.py.
_EACH_LETTER_BONUS = 1.0
_KNOWN_BONUS = 4.0
_SOUNDS_ALIKE_BONUS = 3.0
_SLIP_COST = 4.0
# On the Zipf scale. A word that is commoner than this is no likelier to be a name.
_COMMON_NAME_FREQUENCY = 3.5


def candidates(heard: str, misheard: str) -> set[str]:
    """Known words that are spelled nearly so, and mixtures with the name as it was first heard."""

    def rough_fit(word: str) -> float:
        # A letter is more often mistaken than lost or made up.
        return log_prior(word, misheard) - _SLIP_COST * Levenshtein.distance(word, heard, weights=(2, 2, 1))

    near = process.extract(
        heard, written_words(), scorer=Levenshtein.distance, score_cutoff=_MOST_SLIPS, limit=None
    )
    known = sorted((word for word, _, _ in near), key=rough_fit, reverse=True)[:_MOST_NEIGHBOURS]
    mixtures = between(heard, misheard) if misheard.isalpha() else set()
    return {heard} | ({*known, *mixtures} - {misheard})


def log_prior(name: str, misheard: str) -> float:
    """Up to a constant. The list of written words holds most given names, from any language."""
    alike = Levenshtein.normalized_similarity(jellyfish.metaphone(name), jellyfish.metaphone(misheard))
    known = _KNOWN_BONUS + min(zipf, _COMMON_NAME_FREQUENCY) if (zipf := frequency(name)) else 0
    return _EACH_LETTER_BONUS * len(name) + known + _SOUNDS_ALIKE_BONUS * alike
