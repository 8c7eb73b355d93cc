"""Tidies a transcript into the replies or the letters that the referee is listening for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_ref._core.speech import Listen
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._language.letters import LETTER_NAMED, REPEATS
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import is_rude, normalise, spoken_words

_LONGEST_REPLY = 3


def polite(recognition: Recognition) -> Recognition:
    """A misheard "up" can come out as a curse, and what is heard is shown and read back to children."""
    words = tuple(word for word in recognition.words if not is_rude(word.text))
    return recognition if words == recognition.words else replace(recognition, words=words, clear=False)


def with_phrases(words: Sequence[Word], listen: Listen) -> tuple[Word, ...]:
    """Writes "know" as "no", "bow" as "bo" and "2" as "two", when those are expected."""
    expected = [part for phrase in listen.phrases for part in spoken_words(phrase)]
    # In a longer sentence "for" is seldom four, but a name that has been asked for is still a name.
    short = expected if len(words) <= _LONGEST_REPLY else spoken_words(" ".join(listen.names))
    by_sound = {sound: part for part in short for sound in pronunciations(part)}
    tidied = []
    for word in words:
        for part in spoken_words(word.text):
            alike = [by_sound[sound] for sound in pronunciations(part) if sound in by_sound]
            tidied.append(replace(word, text=alike[0] if alike and part not in expected else part))
    return tuple(tidied)


def spelled(words: Iterable[Word]) -> tuple[Word, ...]:
    """Letters' names become letters, and "double l" two of them. Other words stay."""
    tidied: list[Word] = []
    for word in words:
        name = LETTER_NAMED.get(word.text)
        times = REPEATS.get(tidied[-1].text) if tidied and name else None
        if times and word.text == "you":
            tidied[-1] = replace(word, text="w", start=tidied[-1].start)
        elif times and name:
            tidied[-1:] = [replace(word, text=name, start=tidied[-1].start)] * times
        else:
            tidied.append(replace(word, text=name or word.text))
    return tuple(tidied)


def differs_by_a_name(text: str, other: str, names: Iterable[str]) -> bool:
    """Whether one name is all that `text` adds, as with "Ann" for "and", and not "Ann gone" for "hang on"."""
    added = set(text.split()) - set(other.split())
    return any(added == set(normalise(name).split()) for name in names)
