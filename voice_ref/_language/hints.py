"""What can be said about an answer without giving it away."""

from collections.abc import Iterable, Iterator

from voice_ref._core.messages import Say
from voice_ref._language.letters import aloud
from voice_ref._language.pronunciation import first_vowel, pronunciations
from voice_ref._language.text import counted, normalise

# Beyond this many letters, the last one is safe to tell as well.
_SHORT_WORD_LETTERS = 3


def hints_for(answer: str, known_words: Iterable[str]) -> Iterator[Say]:
    """The mildest first. A rhyme is taken from `known_words`."""
    words = normalise(answer).split()
    letters = "".join(words)
    if len(letters) < 2 or not letters[0].isalpha():
        return
    size = counted(len(words), "word") if len(words) > 1 else counted(len(letters), "letter")
    yield about_a_letter(f"It starts with {{}}, and has {size}.", letters[0])
    if rhyme := rhyme_for(answer, known_words):
        yield Say(f"It rhymes with {rhyme}.")
    if len(letters) > _SHORT_WORD_LETTERS and letters[-1].isalpha():
        yield about_a_letter("It ends with {}.", letters[-1])


def rhyme_for(answer: str, known_words: Iterable[str]) -> str:
    """Empty if there is none. It is the second hint."""
    letters = normalise(answer).replace(" ", "")
    return next((word for word in known_words if rhymes(letters, word)), "")


def about_a_letter(line: str, letter: str) -> Say:
    return Say(line.format(letter.upper()), spoken=line.format(aloud(letter)))


def rhymes(one: str, other: str) -> bool:
    """The dictionary marks no stress, so all but the opening consonants must match."""
    sounds = [pronunciations(word) for word in (one, other)]
    if one in other or any(len(ways) != 1 for ways in sounds) or sounds[0] == sounds[1]:
        return False
    return _from_the_vowel(sounds[0][0]) == _from_the_vowel(sounds[1][0])


def _from_the_vowel(sound: str) -> list[str]:
    phones = sound.split()
    return phones[first_vowel(phones) :]
