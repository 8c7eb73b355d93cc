"""Letters as people say them aloud."""

import re
from collections.abc import Sequence

from voice_ref._language.text import normalise

# The first of each is how the referee's voice says it.
_NAMES = {
    "a": "eigh ay eh hey", "b": "bee be", "c": "see sea cee", "d": "dee", "e": "ee", "f": "ef eff",
    "g": "jee gee", "h": "aitch haitch", "i": "eye aye", "j": "jay", "k": "kay", "l": "ell el elle",
    "m": "emm em", "n": "enn en", "o": "oh owe 0", "p": "pee pea", "q": "cue queue", "r": "ar are",
    "s": "ess es", "t": "tee tea", "u": "you yew", "v": "vee", "w": "double-you", "x": "ex", "y": "why",
    "z": "zed zee",
}  # fmt: skip
LETTERS = {letter: (letter, *names.split()) for letter, names in _NAMES.items()}
LETTER_NAMED = {name: letter for letter, names in LETTERS.items() for name in names}
_REPEATS = {"double": 2, "triple": 3}
_EXAMPLE = re.compile(r"(\w+) (?:for|as \w+) (\w)\w*")


def aloud(letters: str) -> str:
    return ", ".join(
        LETTERS[letter][1] if letter in LETTERS else letter for letter in normalise(letters).replace(" ", "")
    )


def as_letters(words: Sequence[str]) -> list[tuple[str, int, int]]:
    """Letters' names become letters, and "double l" two of them. Other words stay.

    Each comes with the places of the first and last words that it stands for.
    """
    found: list[tuple[str, int, int]] = []
    for at, word in enumerate(words):
        letter = LETTER_NAMED.get(word)
        times = _REPEATS.get(found[-1][0]) if found and letter else None
        if letter and times:
            found[-1:] = [("w", at - 1, at)] if letter == "u" else [(letter, at - 1, at)] * times
        else:
            found.append((letter or word, at, at))
    return found


def spelled(text: str) -> str:
    """The letters in "k e double t l e" or "b for ball, a, t". Other words are passed over."""
    # The example is heard far more surely than the letter.
    text = _EXAMPLE.sub(lambda found: found[2] if found[1] in LETTER_NAMED else found[0], normalise(text))
    return "".join(word for word, _, _ in as_letters(text.split()) if word in LETTERS)


def closed_up(text: str) -> str:
    """Letters that were typed with spaces between them, without."""
    return text.replace(" ", "") if re.fullmatch(r"(\w )+\w", text) else text
