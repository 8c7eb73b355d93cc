"""Numbers as words, both ways."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_LARGEST_NUMBER_HEARD = 199
# Trusted only when they are the whole reply: "for" is usually no number.
_SOUNDS_LIKE = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8}
_NO_NUMBER = re.compile(
    r"\b(one|1) (sec|second|minute|moment|more)\b|\b(this|that|no|which|hard|nice|good) one\b"
)


@cache
def _speller() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # Slow to import, and many games never need it.

    return RbnfEngine.for_language("en")


def in_words(number: int, *, ordinal: bool = False) -> str:
    rules = "spellout-ordinal" if ordinal else "spellout-numbering"
    return _speller().format_number(number, ruleset_names=[rules]).text.replace("-", " ")


def one_to(most: int) -> tuple[str, ...]:
    return tuple(in_words(number) for number in range(1, most + 1))


def written_out(word: str) -> list[str]:
    """The words for "21" or "3rd". Any other word stays as it is."""
    digits = re.fullmatch(r"([0-9]{1,12})(st|nd|rd|th)?", word)
    return in_words(int(digits[1]), ordinal=bool(digits[2])).split() if digits else [word]


@cache
def _values() -> dict[str, int]:
    return {in_words(number): number for number in range(_LARGEST_NUMBER_HEARD + 1)}


def value_of(words: str) -> int | None:
    """The number that normalised text is, whole."""
    return int(words) if words.isdecimal() and len(words) < 6 else _values().get(words)


def number_in(text: str) -> int | None:
    """The last number in normalised text, since people correct themselves. "One second" is none."""
    words = re.sub(r"\b(one )?hundred( and)?\b", "one hundred", _NO_NUMBER.sub("", text)).split()
    if len(words) == 1 and words[0] in _SOUNDS_LIKE:
        return _SOUNDS_LIKE[words[0]]
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 4), end):
            if (value := value_of(" ".join(words[start:end]))) is not None:
                return value
    return None
