"""How common written English words are."""

from functools import cache

from voice_ref._judging.sounds import pronunciations

# Frequencies are on the Zipf scale: 3 is once in a million words, and each step is ten times more.
_RAREST = 1.5
_RAREST_WORD = 2.2
_RAREST_GUESS = 3.0


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_list  # Slow to import, and only Junior needs it.

    found: dict[str, float] = {}
    for centibels, words in enumerate(get_frequency_list("en")):
        if (zipf := 9 - centibels / 100) >= _RAREST:
            found.update(dict.fromkeys(words, zipf))
    return found


def frequency(letters: str) -> float:
    """How often these letters are written, as a word or as a mistake; 0 for next to never."""
    return _frequencies().get(letters, 0.0)


def familiarity(letters: str) -> float:
    """As `frequency`, for words alone.

    The lists also hold surnames, abbreviations and common mistakes. Those seldom take endings, so a
    word with no relatives counts for less.
    """
    zipf = frequency(letters)
    if zipf < _RAREST_WORD or not pronunciations(letters):
        return 0.0
    if any(frequency(relative) > zipf - 1.3 and pronunciations(relative) for relative in relatives(letters)):
        return zipf
    return zipf if zipf >= 4.2 else zipf - 1


def relatives(word: str) -> set[str]:
    """The word with each regular ending put on or taken off. Not all of these exist."""
    stems = {word, word.removesuffix("e"), word + word[-1:]}
    found = {stem + ending for stem in stems for ending in ("ed", "ing")}
    found.add(word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s"))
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
        if zipf >= _RAREST_GUESS and len(word) > 2 and word.isascii() and word.isalpha()
    ]
