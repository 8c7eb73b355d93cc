"""Finds what would spoil a game in decks that are to be played together."""

import re
from collections.abc import Iterator

from wordfreq import word_frequency

from voice_ref._decks.blanking import blanked
from voice_ref._decks.giveaways import giveaway
from voice_ref._decks.reading import Entry
from voice_ref._language.answers import forms
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import normalise, spoken_words

# Said in two quite different ways, both common, so a synthetic voice has to guess.
_TWO_WAYS = re.compile(
    r"\b(?:bass|bow(?:s|ed|ing)?|dove|invalid|leads?|minute|moped|putting|rows?|sewers?|sows?|tear(?:s|ing)?"
    r"|winds?|windy|wound|live|lives|read|close|refuse|resume|desert)\b|\b(?:St|Dr)\b",
    re.IGNORECASE,
)


def check(entries: list[Entry], words: list[str]) -> dict[str, list[str]]:
    """What was found, under the heading for each kind of fault."""
    answers = [(f"{entry.place}: ", answer) for entry in entries for answer in entry.clue.answers]
    answers += [("", word) for word in words]
    unknown = [f'{place}"{word}"' for place, word in answers if not all(map(_is_english, spoken_words(word)))]
    found = {
        "Duplicates": list(_duplicates(entries)),
        "Clues that give their answer away": list(_giveaways(entries)),
        "Words that the recogniser cannot be expected to know (check the spelling)": unknown,
        "Note: words that a voice may say in two ways": list(_two_ways(entries)),
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _duplicates(entries: list[Entry]) -> Iterator[str]:
    by_answer: dict[str, Entry] = {}
    by_text: dict[str, Entry] = {}
    for entry in entries:
        answer = entry.clue.answer
        text = " ".join(entry.clue.text.casefold().rstrip(".?!").split())
        spellings = [form.replace(" ", "") for form in forms(answer)]
        if first := next((by_answer[spelling] for spelling in spellings if spelling in by_answer), None):
            yield f'{entry.place}: "{answer}" repeats {_named(first, entry)}'
        elif first := by_text.get(text):
            yield f'{entry.place}: "{answer}" shares its clue with {_named(first, entry)}'
        for spelling in spellings[:1]:
            by_answer.setdefault(spelling, entry)
        by_text.setdefault(text, entry)


def _named(entry: Entry, seen_from: Entry) -> str:
    place = f"row {entry.row}" if entry.source == seen_from.source else entry.place
    return f'"{entry.clue.answer}" ({place})'


def _giveaways(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if words := giveaway(entry.clue.text, entry.clue.answers):
            hidden = "" if giveaway(blanked(entry.clue).text, entry.clue.answers) else ', read as "blank"'
            yield f'{entry.place}: the clue for "{entry.clue.answer}" says "{words}"{hidden}'


def _is_english(word: str) -> bool:
    return word.isascii() and bool(pronunciations(word) or word_frequency(word, "en"))


def _two_ways(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if words := _TWO_WAYS.findall(f"{entry.clue.answer} {entry.clue.text}"):
            listed = ", ".join(f'"{word}"' for word in dict.fromkeys(map(normalise, words)))
            yield f'{entry.place}: {listed} (the clue for "{entry.clue.answer}")'
