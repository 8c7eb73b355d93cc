"""How common written English words are."""

from functools import cache

from spellchecker import SpellChecker

from voice_ref._language.pronunciation import pronunciations

# Frequencies are on the Zipf scale: 3 is once in a million words, and each step is ten times more.
_RAREST_ZIPF = 1.5
_COMMON_ZIPF = 4.0
_RAREST_GUESS_ZIPF = 3.0


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_list  # Slow to import, and many games never need it.

    found: dict[str, float] = {}
    for centibels, words in enumerate(get_frequency_list("en")):
        if (zipf := 9 - centibels / 100) >= _RAREST_ZIPF:
            found.update(dict.fromkeys(words, zipf))
    return found


def frequency(letters: str) -> float:
    """How often these letters are written, as a word or as a mistake; 0 for next to never."""
    return _frequencies().get(letters, 0.0)


@cache
def written_words() -> list[str]:
    return [word for word in _frequencies() if word.isascii() and word.isalpha()]


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()


def is_listed(letters: str) -> bool:
    """Whether an American spelling dictionary has the word."""
    return letters in _dictionary()


def familiarity(letters: str) -> float:
    """As `frequency`, for words alone: the frequency lists also hold abbreviations and common mistakes."""
    zipf = frequency(letters)
    # The dictionary is American and has few names, so anything common that can be said counts too.
    common = zipf >= _COMMON_ZIPF and len(letters) > 2 and pronunciations(letters)
    return zipf if common or is_listed(letters) else 0.0


def with_s(word: str) -> str:
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def relatives(word: str) -> set[str]:
    """The word with each regular ending put on or taken off. Not all of these exist."""
    stems = {word, word.removesuffix("e"), word + word[-1:]}
    found = {stem + ending for stem in stems for ending in ("ed", "ing")}
    found.add(with_s(word))
    if word.endswith("y"):
        found |= {word[:-1] + ending for ending in ("ies", "ied", "ier")}
    for ending in ("s", "ed", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            found |= {stem} if ending == "s" else {stem, stem + "e", stem.removesuffix(stem[-2])}
    return found


@cache
def likely_guesses() -> list[str]:
    """Words common enough for a child to have meant."""
    return [
        word
        for word, zipf in _frequencies().items()
        if zipf >= _RAREST_GUESS_ZIPF and len(word) > 2 and word.isalpha() and is_listed(word)
    ]
