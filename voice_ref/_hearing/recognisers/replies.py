"""Tidies a transcript into the replies or the letters that the referee is listening for."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.speech import Listen
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._language.letters import as_letters
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import is_rude, spoken_words

_LONGEST_REPLY_WORDS = 3


def polite(recognition: Recognition) -> Recognition:
    """A misheard "up" can come out as a curse, and what is heard is shown and read back to children."""
    words = tuple(word for word in recognition.words if not is_rude(word.text))
    return recognition if words == recognition.words else replace(recognition, words=words, clear=False)


def with_phrases(words: Sequence[Word], listen: Listen) -> tuple[Word, ...]:
    """Writes "know" as "no", "bow" as "bo" and "2" as "two", when those are expected."""
    expected = [part for phrase in listen.phrases for part in spoken_words(phrase)]
    # In a longer sentence "for" is seldom four, but a name that has been asked for is still a name.
    short = expected if len(words) <= _LONGEST_REPLY_WORDS else spoken_words(" ".join(listen.names))
    by_sound = {sound: part for part in short for sound in pronunciations(part)}
    tidied = []
    for word in words:
        for part in spoken_words(word.text):
            alike = [by_sound[sound] for sound in pronunciations(part) if sound in by_sound]
            tidied.append(replace(word, text=alike[0] if alike and part not in expected else part))
    return tuple(tidied)


def lettered(words: Sequence[Word]) -> tuple[Word, ...]:
    found = as_letters([word.text for word in words])
    return tuple(Word(text, words[first].start, words[last].end) for text, first, last in found)
