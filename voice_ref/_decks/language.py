"""Whether a deck is in a language that the referee can neither say nor hear."""

import re
from collections.abc import Sequence

from wordfreq import zipf_frequency

# Their words turn up in English text, so being listed in English says little.
_NEIGHBOURS = ("es", "fr", "de", "it", "pt", "nl")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_LATIN = "\u024f"
_SAMPLE_TEXTS = 200
_FOREIGN_SHARE = 0.4


def is_foreign(texts: Sequence[str]) -> bool:
    sample = " ".join(texts[:: max(1, len(texts) // _SAMPLE_TEXTS)])
    words = _WORD.findall(sample)
    # Names say nothing of the language, unless all else has a capital too.
    plain = [word for word in words if not word.istitle()]
    words = plain if 4 * len(plain) > len(words) else words
    foreign = sum(map(_is_foreign_word, words))
    return foreign > 1 and foreign > _FOREIGN_SHARE * len(words)


def _is_foreign_word(word: str) -> bool:
    english = zipf_frequency(word, "en") if max(word) <= _LAST_LATIN else 0
    # Thirty times as common in another language, which "café" is not.
    return not english or any(zipf_frequency(word, other, "small") > english + 1.5 for other in _NEIGHBOURS)
