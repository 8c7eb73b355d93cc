"""How long a table says that it has."""

import re

from voice_ref._language.numbers import value_of
from voice_ref._language.text import keywords, normalise

_PARTS_OF_AN_HOUR = {
    "(an|one|1) hour and a half": 90,
    "three quarters": 45,
    "quarter": 15,
    "half( an| a)? hour": 30,
}
_VAGUE_COUNTS = {"a": 1, "an": 1, "couple": 2, "few": 5}
_MINUTES_IN = {"minute": 1, "min": 1, "hour": 60}
_LONGEST_NUMBER_WORDS = 3

lifts_the_limit = keywords(
    r"(no|forget|cancel|remove|drop|scrap|without|lift|ignore|never mind)( \w+){0,3} "
    r"(limit|timer|clock|rush|hurry|deadline)|all (night|day|evening|the time)|as long as"
)


def minutes_in(text: str) -> int | None:
    """The last length of time that is named, since people correct themselves. A bare number is minutes."""
    for pattern, minutes in _PARTS_OF_AN_HOUR.items():
        if keywords(pattern)(text):
            return minutes
    words = re.sub(r"\b(more|of|or so) ", "", normalise(text)).split()
    for end in range(len(words) - 1, 0, -1):
        if (unit := _MINUTES_IN.get(words[end].removesuffix("s"))) and (count := _count_ending(words[:end])):
            return count * unit
    return value_of(" ".join(words))


def _count_ending(words: list[str]) -> int | None:
    counts = (value_of(" ".join(words[-length:])) for length in range(_LONGEST_NUMBER_WORDS, 0, -1))
    return next(filter(None, counts), _VAGUE_COUNTS.get(words[-1]))
