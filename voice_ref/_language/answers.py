"""Whether typed or transcribed words hold an answer. Spoken answers match by sound, never by nearness."""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache

from pluralizer import Pluralizer

from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.readings import readings
from voice_ref._language.text import spoken_words

ARTICLES = ("a", "an", "the")
# These look like another word's plural and are not.
_NOT_PLURALS = {"as", "bus", "does", "gas", "has", "his", "is", "its", "lens", "mars", "news", "ours", "plus",
                "this", "thus", "us", "was", "yes", "species", "omen", "amen", "ramen"}  # fmt: skip
# The library also turns "her" into "their", which in a spelling list is another word.
_NOT_NOUNS = re.compile(
    r"i|me|my|we|us|our|s?he|her|his|its?|th(ey|em|eir|is|at|ese|ose|ou)|you"
    r"|is|are|was|were|has|have|\w+sel(f|ves)"
)
# Homophones that are far more often a part of a remark than a guess.
_NEVER_A_GUESS = re.compile(
    "which|would|i|you|your|youre|we|weve|well|our|ours|their|theyre|there|by|be|been|to|too|for|or|in|not|no|so"
    "|some|oh|hey|hi|bye|where|whether|him|through|but|why|whos|whose|its|ill|wed|hed|theres|thats"
)
_TALK = re.compile(
    rf"{_NEVER_A_GUESS.pattern}|knows?|knew|sees?|seen|seems?|hear|heard|here|right|writes?|read|wait|waits|won|one"
    r"|new|do|made|missed|guessed|passed|past|allowed|threw|ate|meet|needs?|great|whole|real|fair|break|dear"
    r"|time|week|night|way|buy|sent|told|sell|mind|find|please|sure|wear|bored|high|two|four|eight|hour|son|pause"
)
_GUESS_FRAME = re.compile(
    r"((u+m+|u+h+|e+r+m*|o+h*|a+h+|is (it|that)|its|it is|i think|i know|maybe|an?|the|your|some"
    r"|or something)( |$))*"
)
_UNIT = "one|two|three|four|five|six|seven|eight|nine"
_SCALE = "hundred|thousand|million"
_TENS = "(twen|thir|for|fif|six|seven|eigh|nine)ty"
_TEEN = r"ten|eleven|twelve|\w+teen"
# Two words that are one number, and not two guesses.
_NUMBER_GOES_ON = re.compile(
    f"({_TENS}) ({_UNIT})|({_UNIT}|{_TEEN}|{_TENS}) ({_SCALE})|({_SCALE}) ({_UNIT}|{_TEEN}|{_TENS})"
)
_INFLECTOR = Pluralizer()  # type: ignore[no-untyped-call]


def says_answer(text: str, answers: Sequence[str]) -> bool:
    """Whether the text holds one of the answers, alone or among other words."""
    return find_answer(spoken_words(text), answers) is not None


def gives_answer(text: str, answers: Sequence[str]) -> bool:
    """As `says_answer`, but "who knows" is not "nose"."""
    return says_answer(text, answers) and not homophone_in_talk(text, answers, typed=True)


def homophone_in_talk(text: str, answers: Sequence[str], *, typed: bool = False) -> str | None:
    """The word that only sounds like an answer, and has its everyday meaning in a remark."""
    words = spoken_words(text)
    if (place := find_answer(words, answers)) is None:
        return None
    found = " ".join(words[slice(*place)])
    rest = " ".join([*words[: place[0]], *words[place[1] :]])
    spellings = {form.replace(" ", "") for answer in answers for form in forms(answer)}
    if any("".join(words[a:b]) in spellings for a in range(len(words)) for b in range(a + 1, a + 9)):
        return None
    offered = _GUESS_FRAME.fullmatch(" ".join(word for word in rest.split() if word != found))
    return (
        found
        if _TALK.fullmatch(found) and (not offered or (typed and _NEVER_A_GUESS.fullmatch(found)))
        else None
    )


def find_answer(words: Sequence[str], answers: Sequence[str]) -> tuple[int, int] | None:
    """The slice of `spoken_words` that first says an answer."""
    targets = [_target(answer) for answer in answers]
    for first in range(len(words)):
        for spellings, sounds, length in targets:
            for last in range(first + 1, min(len(words), first + length + 1) + 1):
                run = tuple(words[first:last])
                if _in_a_longer_number(words, first, last):
                    continue
                if "".join(run) in spellings:
                    if len(run) <= length or _may_be_split(run, sounds):
                        return first, last
                elif len(run) <= length and _sounds(run) & sounds:
                    return first, last
    return None


def only_in_a_longer_number(text: str, answers: Sequence[str]) -> bool:
    """As "seven" is in "twenty seven"."""
    words = spoken_words(text)
    if not _NUMBER_GOES_ON.search(" ".join(words)) or find_answer(words, answers):
        return False
    spans = itertools.combinations(range(len(words) + 1), 2)
    return any(find_answer(words[first:last], answers) for first, last in spans)


def _in_a_longer_number(words: Sequence[str], first: int, last: int) -> bool:
    # "One hundred" is the same number as "hundred".
    edges = (last,) if not first or words[first - 1] == "one" else (first, last)
    return any(_NUMBER_GOES_ON.fullmatch(" ".join(words[edge - 1 : edge + 1])) for edge in edges)


def forms(answer: str) -> tuple[str, ...]:
    """The answer without its article, then its plurals or its singular."""
    words = spoken_words(answer)
    if len(words) > 1 and words[0] in ARTICLES:
        words = words[1:]
    if not words:
        return ()
    # "Bars of soap", "mothers in law".
    heads = {len(words) - 1} | {n - 1 for n, word in enumerate(words) if n and word in ("of", "in")}
    found = [" ".join(words)]
    for n in sorted(heads):
        found += [" ".join([*words[:n], other, *words[n + 1 :]]) for other in _other_numbers(words[n])]
    found += [way.removeprefix("the ") for way in readings(answer) if way.split() != spoken_words(answer)]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def _target(answer: str) -> tuple[frozenset[str], frozenset[str], int]:
    said = forms(answer)
    sounds = frozenset(sound for form in said for sound in _sounds(tuple(form.split())))
    return (
        frozenset(form.replace(" ", "") for form in said),
        sounds,
        max((len(form.split()) for form in said), default=-1),
    )


@lru_cache(maxsize=16384)
def _sounds(words: tuple[str, ...]) -> frozenset[str]:
    ways = itertools.product(*map(pronunciations, words))
    return frozenset(" ".join(way) for way in itertools.islice(ways, 64))


def _may_be_split(run: tuple[str, ...], sounds: frozenset[str]) -> bool:
    """The words "rain bow" are "rainbow", but "so up" is not "soup"."""
    said = _sounds(run)
    if not said or not sounds:
        return True
    return bool({_skeleton(sound) for sound in said} & {_skeleton(sound) for sound in sounds})


def _skeleton(sound: str) -> str:
    """Consonants and the places of vowels, which weaken when words are joined."""
    phones = (phone for phone, _ in itertools.groupby(sound.split()))
    return " ".join("*" if phone[0] in "AEIOU" else phone for phone in phones)


def _other_numbers(word: str) -> list[str]:
    singulars = {word[:-1], _INFLECTOR.singular(word)}
    found = sorted(one for one in singulars if len(one) > 1 and pronunciations(one) and word in _plurals(one))
    # "Boxes" is the plural of "box", and has no plural of its own.
    return found or _plurals(word)


@lru_cache(maxsize=4096)
def _plurals(word: str) -> list[str]:
    """The true plural, and the regular one that a child would say: "sheeps"."""
    if _NOT_NOUNS.fullmatch(word):
        return []
    true = _INFLECTOR.plural(word)
    regular = word + ("es" if word.endswith(("s", "x", "z", "sh", "ch")) else "s")
    return [
        plural for plural in dict.fromkeys((true, regular)) if plural != word and plural not in _NOT_PLURALS
    ]
