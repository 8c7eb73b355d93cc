"""Finds the earlier ruling that a sentence names, by its word or by its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from voice_ref._core.intent import NO_SUCH_RULING, OPEN_CLUE
from voice_ref._language.answers import forms
from voice_ref._language.numbers import value_of
from voice_ref._language.text import normalise
from voice_ref._language.tokens import Token, tokenise
from voice_ref._language.understanding.dispute_words import DISPUTE_WORDS
from voice_ref._language.understanding.situation import Situation
from voice_ref._language.vocabulary import is_listed

# The commands that may be about an earlier ruling.
CORRECTIONS = ("award", "right", "nobody", "tie", "misspelled", "correct")

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_THING = "(?:one|clue|word|question|answer|ruling|turn)"
_COUNT = r"(\d+|(?:twenty |thirty |forty )?[a-z]+)"
_BEFORE_LAST = re.compile(rf"\b(?:the {_THING} before(?: last| that)?|the last (?:{_THING} )?but one)\b")
_AGO = re.compile(rf"\b{_COUNT} {_THING}s? (?:ago|back)\b")
_NUMBERED = re.compile(rf"\b(?:(?:clue|word|question|turn)(?: number)?|number) {_COUNT}\b")
_NTH = re.compile(rf"\bthe ({'|'.join(_ORDINALS)}|\d+(?:st|nd|rd|th)) {_THING}\b")
_LEADS_IN = re.compile(r"\b(?:on|for|about|with|in) $")
_SAID = re.compile(r"\bsaid $")
# These stand for the last ruling, and name none.
_STAND_INS = ("that", "it", "this", "one", "last", "so", "there", "mine", "his", "hers", "point", "points")
# One letter changes a shorter word into too many others.
_FEWEST_LETTERS_FOR_A_SLIP = 4
_FEWEST_LETTERS_FOR_TWO_SLIPS = 8


class Reference(NamedTuple):
    ruling: int
    # The sentence as it would be said of the last ruling.
    sentence: str
    # False if the ruling's word is only like the one that was said.
    certain: bool = True


def strays_in(tokens: Sequence[Token]) -> list[str]:
    """The words that are no part of disputing a ruling."""
    plain = (token for token in tokens if token.kind == "word" and not token.guesser)
    return [word for token in plain for word in normalise(token.written).split() if word not in DISPUTE_WORDS]


def with_references(tokens: Sequence[Token], situation: Situation) -> tuple[Token, ...]:
    """With the last word of each mention marked: of a ruling, or of somebody's guess."""
    marked, memory = list(tokens), situation.memory
    said = [normalise(token.written) for token in tokens]
    text, certain = _mended(" ".join(said), strays_in(tokens), situation)
    words, ends = text.split(), list(accumulate(len(each.split()) for each in said))

    def mark(found: re.Match[str], ruling: int | None, guesser: str | None = None) -> None:
        length = len(text[: found.end()].split())
        at = next(at for at, end in enumerate(ends) if end >= length)
        if marked[at].ruling is None and not marked[at].player:
            doubtful = not certain and not set(words[:length][-1:]) & set(said[at].split())
            marked[at] = replace(marked[at], ruling=ruling, guesser=guesser, doubtful=doubtful)

    for ruling, found in _places(text, situation):
        mark(found, ruling)
    for at, guesses in ((OPEN_CLUE, memory.guesses), (situation.last_ruling, memory.earlier_guesses)):
        for guess in reversed(guesses):
            for found in re.finditer(rf"\b{re.escape(guess.word)}s?\b", text):
                mark(found, at, guess.speakers[0] if len(guess.speakers) == 1 else None)
    for ruling, word in _words(text, situation):
        for found in re.finditer(rf"\b{re.escape(word)}\b", text):
            mark(found, ruling)
    return tuple(marked)


def may_name_another_ruling(tokens: Sequence[Token], ruling: int | None) -> bool:
    """An answer may be any word at all, and may have been misheard."""
    strays = strays_in([token for token in tokens if token.ruling is None])
    return bool(strays) or any(token.ruling not in (None, ruling) for token in tokens)


def readings(text: str, strays: Sequence[str], situation: Situation) -> Iterator[Reference]:
    """Each ruling that the sentence may name: by its very word, or else by a plural or a slip."""
    text = normalise(text)
    mended, certain = _mended(text, strays, situation)
    spellings = [(text, True)] if mended == text else [(text, True), (mended, certain)]
    for spelling, sure in spellings:
        for ruling, found in _references(spelling, situation):
            for sentence in _without(found):
                yield Reference(ruling, sentence, sure)


def unknown_readings(text: str, strays: Sequence[str]) -> Iterator[Reference]:
    """As `readings`, for a run of stray words. One that may be somebody's guess is not certain."""
    if not strays:
        return
    stray = f"(?:{'|'.join(map(re.escape, strays))})"
    for found in _mentions(f"{stray}(?: {stray})*", normalise(text)):
        may_be_a_guess = _SAID.search(found.string[: found.start()])
        for sentence in _without(found):
            yield Reference(NO_SUCH_RULING, sentence, certain=not may_be_a_guess)


def without_each_word(text: str) -> Iterator[str]:
    """The sentence as it would be said of the last ruling, if any one of its words named another."""
    for found in re.finditer(r"\w+", normalise(text)):
        if found[0] not in _STAND_INS:
            yield from _without(found)


def ruling_in(reply: str, situation: Situation) -> int | None:
    """The ruling that is named in reply to "which one?"."""
    text = reply if value_of(normalise(reply)) is None else f"number {reply}"
    return next((each.ruling for each in readings(text, strays_in(tokenise(text)), situation)), None)


def _without(found: re.Match[str]) -> Iterator[str]:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if _LEADS_IN.search(before):
        yield _LEADS_IN.sub("", before) + after
    for pronoun in ("that", "it"):
        yield before + pronoun + after


def _mentions(word: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"\b(?:the (?:word |clue )?)?{word}(?: one| clue)?\b", text)


def _mended(text: str, strays: Sequence[str], situation: Situation) -> tuple[str, bool]:
    """With each plural or slip of a ruling's word put right, and whether none could be another word."""
    known = dict.fromkeys(part for _, word in situation.ruling_words for part in normalise(word).split())
    certain = True
    for stray in (stray for stray in strays if stray not in known):
        plurals = [word for word in known if stray in forms(word)]
        if near := plurals or [word for word in known if _is_a_slip(stray, word)]:
            text = re.sub(rf"\b{stray}\b", near[-1], text)
            certain = certain and len(near) == 1 and bool(plurals or not is_listed(stray))
    return text, certain


def _is_a_slip(written: str, word: str) -> bool:
    if len(word) < _FEWEST_LETTERS_FOR_A_SLIP:
        return written == word
    slips = 2 if len(word) >= _FEWEST_LETTERS_FOR_TWO_SLIPS else 1
    return DamerauLevenshtein.distance(written, word) <= slips


def _references(text: str, situation: Situation) -> Iterator[tuple[int, re.Match[str]]]:
    yield from _places(text, situation)
    for ruling, word in _words(text, situation):
        for found in _mentions(re.escape(word), text):
            yield ruling, found


def _words(text: str, situation: Situation) -> list[tuple[int, str]]:
    """Longer ones come first, and then later ones."""
    words = ((ruling, normalise(word)) for ruling, word in situation.ruling_words)
    found = [(ruling, word) for ruling, word in words if word and word in text]
    return sorted(found, key=lambda each: (len(each[1]), each[0]), reverse=True)


def _places(text: str, situation: Situation) -> Iterator[tuple[int, re.Match[str]]]:
    order = list(situation.rulings)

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
