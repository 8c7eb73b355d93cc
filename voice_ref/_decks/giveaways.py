"""Whether a clue holds its answer, a form of it, or something that sounds like it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from voice_ref._decks.blanking import IRREGULAR_PLURALS
from voice_ref._language.answers import find_answer
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import spoken_words

_ENDINGS = re.compile(
    r"(?=(s|es|ed|ing|ings|er|ers|or|ors|est|ly|y|ness|ful|less|ment|ish|ist|ion|ation|al|en)$)"
)
_BEGINNINGS = ("un", "dis", "non")
_LINKING_WORDS = frozenset(("a", "an", "the", "of", "in", "on", "to", "and"))
_SHORTEST_STEM_LETTERS = 3
_LONGEST_WORD_LETTERS = 30
_IRREGULAR_VERBS = """
    begin began begun, bend bent, bite bitten, bleed bled, blow blew blown, break broke broken,
    bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen, creep crept,
    dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten,
    fall fell, feed fed, feel felt, fight fought, fly flew flown, forget forgot forgotten,
    freeze froze frozen, give gave given, grow grew grown, hang hung, hear heard, hide hid hidden,
    hold held, keep kept, kneel knelt, know knew known, leap leapt, lend lent, light lit, lose lost,
    make made, meet met, pay paid, ride rode ridden, ring rang rung, run ran, say said, see seen,
    sell sold, send sent, shake shook, shine shone, shoot shot, shrink shrank shrunk, sing sang sung song,
    sink sank sunk, sit sat, sleep slept, slide slid, speak spoken, spend spent, spin spun, stand stood,
    steal stole stolen, sting stung, swear swore sworn, sweep swept, swim swam swum, swing swung,
    take took, teach taught, tell told, think thought, throw threw thrown, wake woke woken,
    wear wore worn, weave wove woven, weep wept, win won, write wrote written
"""
_PLAIN_VERB = {form: verb.split()[0] for verb in _IRREGULAR_VERBS.split(",") for form in verb.split()[1:]}


def giveaway(text: str, answers: Sequence[str]) -> str | None:
    """The words of the clue that give one of the answers away."""
    if not any(_may_hold(text, answer) for answer in answers):
        return None
    words = spoken_words(text)
    if said := find_answer(words, answers):
        return " ".join(words[slice(*said)])
    for answer in answers:
        key_words = [word for word in spoken_words(answer) if word not in _LINKING_WORDS]
        # One half of "ice cream" or "toothbrush" is a fair hint. Both are not.
        for parts in [key_words, *(_halves(key_words[0]) if len(key_words) == 1 else ())]:
            found = [next((word for word in words if _is_form_of(word, part)), "") for part in parts]
            if found and all(found) and not (len(found) > 1 and any(map(str.isdigit, answer))):
                return " ... ".join(dict.fromkeys(found))
    return None


def _may_hold(text: str, answer: str) -> bool:
    """A quick test that most fair clues fail: no word of theirs even begins like the answer."""
    if not (answer.isalpha() and text.isascii()) or len(answer) <= _SHORTEST_STEM_LETTERS:
        return True
    starts = _starts(answer)
    return answer.lower() in text.lower().replace(" ", "") or not all(
        starts.isdisjoint(_starts(word)) for word in text.replace("-", " ").split()
    )


@lru_cache(maxsize=65_536)
def _starts(written: str) -> frozenset[str | tuple[str, ...]]:
    """The first letters and the first sounds of a word, and of what it may be made from."""
    words = set(spoken_words(written))
    words |= {table.get(word, word) for word in words for table in (_PLAIN_VERB, IRREGULAR_PLURALS)}
    words |= {word.removeprefix(start) for word in words for start in _BEGINNINGS}
    letters = [word[:_SHORTEST_STEM_LETTERS] for word in words]
    return frozenset([*letters, *(sound[:2] for word in words for sound in _sounds(word))])


def _is_form_of(word: str, answer: str) -> bool:
    if not _stems(word).isdisjoint(_stems(answer)):
        return True
    return answer in word and any(answer in halves for stem in _stems(word) for halves in _halves(stem))


@lru_cache(maxsize=65_536)
def _stems(word: str) -> frozenset[str]:
    """The word, and what it was made from: "bake" for "bakers", but not "moth" for "mother"."""
    stems = {word, _PLAIN_VERB.get(word, word)}
    stems |= {
        word.removeprefix(start) for start in _BEGINNINGS if len(word) > len(start) + _SHORTEST_STEM_LETTERS
    }
    if len(word) > _LONGEST_WORD_LETTERS:
        return frozenset(stems)
    for ending in _ENDINGS.finditer(word):
        rest = word[: ending.start()]
        if len(rest) >= _SHORTEST_STEM_LETTERS:
            spellings = {rest, rest + "e", re.sub(r"(.)\1$", r"\1", rest), re.sub("i$", "y", rest)}
            stems |= {stem for stem in spellings if _begins_like(word, stem)}
    return frozenset(stems)


def _begins_like(word: str, stem: str) -> bool:
    if not _sounds(word):
        return bool(_sounds(stem)) or word == stem + "s"
    # The last sound of a longer stem may change, as in "invent" and "invention".
    starts = [sound[:-1] if len(sound) > 4 else sound for sound in _sounds(stem)]
    return any(sound[: len(start)] == start for sound in _sounds(word) for start in starts)


@lru_cache(maxsize=65_536)
def _halves(word: str) -> list[list[str]]:
    """The two words that a compound is made of: "snow" and "man", but not the "car" and "pet" of "carpet"."""
    if not _sounds(word):
        return []
    found = []
    for cut in range(_SHORTEST_STEM_LETTERS, len(word) - _SHORTEST_STEM_LETTERS + 1):
        first, second = word[:cut], word[cut:]
        endings = [("M", "AH", "N"), *_sounds(second)] if second == "man" else _sounds(second)
        if any(start + end in _sounds(word) for end in endings for start in _sounds(first)):
            found.append([first, second])
    return found


@lru_cache(maxsize=65_536)
def _sounds(word: str) -> list[tuple[str, ...]]:
    return [tuple(sound.split()) for sound in pronunciations(word)]
