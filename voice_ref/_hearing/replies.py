"""Tidies a transcript into the replies or the letters that the referee is listening for."""

import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_ref._hearing.recogniser import Reading, Word
from voice_ref._judging.sounds import pronunciations
from voice_ref._judging.spoken import spoken_words

LETTERS = tuple(string.ascii_lowercase)
_NAMES = {
    "a": "eh ay", "b": "be bee", "c": "see sea", "d": "dee", "e": "ee", "f": "ef eff", "g": "gee",
    "h": "aitch haitch", "i": "eye aye", "j": "jay", "k": "kay", "l": "el elle", "m": "em", "n": "en",
    "o": "oh owe 0", "p": "pea pee", "q": "cue queue", "r": "are ar", "s": "es ess", "t": "tea tee",
    "u": "you", "v": "vee", "x": "ex", "y": "why", "z": "zee zed",
}  # fmt: skip
_REPEATS = {"double": 2, "triple": 3}
_RUDE = re.compile(
    r".*(fuck|shit|bitch|asshole|nigg[ae]|whore).*"
    r"|(cunt|cock|dick|ass|arse|fag|faggot|slut|twat|wanker|bastard|tit|retard|porn|penis|pussy|piss|rape)s?"
)


def polite(reading: Reading) -> Reading:
    """A misheard "up" can come out as a curse, and what is heard is shown and read back to children."""
    words = tuple(word for word in reading.words if not _RUDE.fullmatch(word.text))
    return reading if words == reading.words else replace(reading, words=words, clear=False)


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


def letter_names(letter: str) -> list[str]:
    return [letter, *_NAMES.get(letter, "").split()]


def letter(word: str) -> str | None:
    """The letter that a word names: "b", "bee" or "be"."""
    return next((name for name in LETTERS if word in letter_names(name)), None)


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
