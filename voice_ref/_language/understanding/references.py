"""Finds the earlier ruling that a sentence names, by its word or by its place."""

import re
from collections.abc import Iterator, Mapping

from voice_ref._language.numbers import value_of
from voice_ref._language.text import normalise

# The commands that may be about an earlier ruling.
CORRECTIONS = ("award", "right", "nobody", "tie", "misspelled", "correct")
NO_SUCH_RULING = -1

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_THING = "(?:one|clue|word|question|answer|ruling|turn)"
_COUNT = r"(\d+|(?:twenty |thirty |forty )?[a-z]+)"
_BEFORE_LAST = re.compile(rf"\b(?:the {_THING} before(?: last| that)?|the last (?:{_THING} )?but one)\b")
_AGO = re.compile(rf"\b{_COUNT} {_THING}s? (?:ago|back)\b")
_NUMBERED = re.compile(rf"\b(?:(?:clue|word|question|turn)(?: number)?|number) {_COUNT}\b")
_NTH = re.compile(rf"\bthe ({'|'.join(_ORDINALS)}|\d+(?:st|nd|rd|th)) {_THING}\b")
_LEADS_IN = re.compile(r"\b(?:on|for|about|with|in) $")


def readings(text: str, rulings: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """Each ruling that the sentence may name, and the sentence as it would be said of the last ruling."""
    text = normalise(text)
    for ruling, found in _references(text, rulings):
        before, after = text[: found.start()], text[found.end() :]
        if _LEADS_IN.search(before):
            yield ruling, _LEADS_IN.sub("", before) + after
        for pronoun in ("that", "it"):
            yield ruling, before + pronoun + after


def ruling_in(reply: str, rulings: Mapping[int, str]) -> int | None:
    """The ruling that is named in reply to "which one?"."""
    text = normalise(reply)
    found = _references(text if value_of(text) is None else f"number {text}", rulings)
    return next((ruling for ruling, _ in found), None)


def _references(text: str, rulings: Mapping[int, str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Places come first. Of the words, longer ones do, and then later ones."""
    order = list(rulings)

    def numbered(number: int) -> int:
        return order[number - 1] if 1 <= number <= len(order) else NO_SUCH_RULING

    if found := _BEFORE_LAST.search(text):
        yield numbered(len(order) - 1), found
    if (found := _AGO.search(text)) and (count := value_of(found[1])):
        yield numbered(len(order) + 1 - count), found
    if (found := _NUMBERED.search(text)) and (count := value_of(found[1])):
        yield numbered(count), found
    if found := _NTH.search(text):
        yield numbered(_ORDINALS.index(found[1]) + 1 if found[1] in _ORDINALS else int(found[1][:-2])), found
    for ruling in sorted(order, key=lambda at: (len(rulings[at]), at), reverse=True):
        if (word := normalise(rulings[ruling])) and word in text:
            for found in re.finditer(rf"\b(?:the (?:word |clue )?)?{re.escape(word)}(?: one| clue)?\b", text):
                yield ruling, found
