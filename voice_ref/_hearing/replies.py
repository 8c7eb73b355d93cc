"""Tidies a transcript into the replies or the letters that the referee is listening for."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from voice_ref._hearing.recogniser import Word
from voice_ref._judging.sounds import pronunciations
from voice_ref._judging.spoken import spoken_words

LETTERS = tuple(string.ascii_lowercase)
_OTHER_NAMES = {"zed": "z", "haitch": "h", "aitch": "h", "ef": "f", "ar": "r", "ess": "s", "0": "o"}
_REPEATS = {"double": 2, "triple": 3}


def with_phrases(words: Iterable[Word], phrases: Sequence[str]) -> tuple[Word, ...]:
    """Writes "know" as "no", "bow" as "bo" and "2" as "two", when those are expected."""
    expected = [part for phrase in phrases for part in spoken_words(phrase)]
    by_sound = {sound: part for part in expected for sound in pronunciations(part)}
    tidied = []
    for word in words:
        for part in spoken_words(word.text):
            alike = [by_sound[sound] for sound in pronunciations(part) if sound in by_sound]
            tidied.append(replace(word, text=alike[0] if alike and part not in expected else part))
    return tuple(tidied)


def letter(word: str) -> str | None:
    """The letter that a word names: "b", "bee" or "be"."""
    if word in LETTERS:
        return word
    named = (_letter_sounds().get(sound) for sound in pronunciations(word))
    return _OTHER_NAMES.get(word) or next(filter(None, named), None)


def spelled(words: Iterable[Word]) -> tuple[Word, ...]:
    """Letters' names become letters, and "double l" two of them. Other words stay."""
    tidied: list[Word] = []
    for word in words:
        name = letter(word.text)
        times = _REPEATS.get(tidied[-1].text) if tidied and name else None
        if times and word.text == "you":
            tidied[-1] = replace(word, text="w", start=tidied[-1].start)
        elif times and name:
            tidied[-1:] = [replace(word, text=name, start=tidied[-1].start)] * times
        else:
            tidied.append(replace(word, text=name or word.text))
    return tuple(tidied)


@cache
def _letter_sounds() -> dict[str, str]:
    return {sound: name for name in LETTERS for sound in pronunciations(name) if "1" in sound}
