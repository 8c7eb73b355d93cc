"""Capitals, accents, apostrophes and hyphens, which count only in strict marking."""

import re
import unicodedata

from voice_ref._language.text import capitalised, normalise

_APOSTROPHES = re.compile("[\u2018\u2019\u02bc\u2032\u00b4`]")
_HYPHENS = re.compile("[\u2010-\u2015\u2212]")
_MARKS = {"accent": "[\u0300-\u036f]", "apostrophe": "'", "hyphen": "-", "space": " "}


def tidied(text: str) -> str:
    """With the differences that no reader sees, or that a keyboard chooses, taken out."""
    text = _HYPHENS.sub("-", unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", text)))
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def is_exactly(right: str, attempt: str, *, capitals: bool = True) -> bool:
    """A phone gives the first letter a capital and adds a full stop, and young children write in capitals."""
    right, attempt = (tidied(text).rstrip(".!? ") for text in (right, attempt))
    if not capitals:
        right, attempt = right.lower(), attempt.lower()
    return bool(attempt) and attempt in (right, capitalised(right), right.upper())


def wrong_marks(right: str, attempt: str, *, capitals: bool = True) -> tuple[str, ...]:
    """Which of "capital", "accent", "apostrophe", "hyphen" and "space" are missing, extra or misplaced."""
    right, attempt = (unicodedata.normalize("NFD", tidied(text).rstrip(".!? ")) for text in (right, attempt))
    same_letters = normalise(right).replace(" ", "") == normalise(attempt).replace(" ", "")

    def found(mark: str, text: str) -> list[tuple[str, int]]:
        # Places can be compared only when the letters are the same.
        return [
            (match[0], sum(map(str.isalnum, text[: match.start()])) if same_letters else 0)
            for match in re.finditer(mark, text)
        ]

    wrong = [name for name, mark in _MARKS.items() if found(mark, right) != found(mark, attempt)]
    ours, theirs = ("".join(filter(str.isalpha, text)) for text in (right, attempt))
    lost = ours[:1].isupper() and theirs[:1].islower()
    if capitals and (lost or (ours.lower() == theirs.lower() and ours and not is_exactly(ours, theirs))):
        wrong.insert(0, "capital")
    return tuple(wrong)
