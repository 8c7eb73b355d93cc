"""Whether typed or transcribed words hold an answer. Spoken answers match by sound, never by nearness."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from voice_ref._judging.sounds import pronunciations

ARTICLES = ("a", "an", "the")
_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
          "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
          "nineteen")  # fmt: skip
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
             "nine": "ninth", "twelve": "twelfth"}  # fmt: skip
_IRREGULAR = {
    "alga": "algae", "antenna": "antennae", "appendix": "appendices", "axis": "axes",
    "bacterium": "bacteria", "cactus": "cacti", "calf": "calves", "child": "children", "crisis": "crises",
    "criterion": "criteria", "die": "dice", "dwarf": "dwarves", "elf": "elves", "foot": "feet",
    "formula": "formulae", "fungus": "fungi", "goose": "geese", "half": "halves",
    "hippopotamus": "hippopotami", "hoof": "hooves", "index": "indices", "knife": "knives",
    "larva": "larvae", "leaf": "leaves", "life": "lives", "loaf": "loaves", "louse": "lice", "man": "men",
    "mouse": "mice", "nucleus": "nuclei", "oasis": "oases", "octopus": "octopi", "ox": "oxen",
    "penny": "pence", "person": "people", "phenomenon": "phenomena", "quiz": "quizzes", "radius": "radii",
    "scarf": "scarves", "self": "selves", "shelf": "shelves", "thief": "thieves", "tooth": "teeth",
    "vertebra": "vertebrae", "wharf": "wharves", "wife": "wives", "wolf": "wolves", "woman": "women",
}  # fmt: skip
_COMPOUND_ENDS = ("child", "foot", "knife", "leaf", "loaf", "man", "mouse", "shelf", "tooth", "wife", "wolf")
# These look like another word's plural and are not.
_NOT_PLURALS = {"as", "bus", "does", "gas", "has", "his", "is", "its", "lens", "mars", "news", "ours", "plus",
                "this", "thus", "us", "was", "yes", "species", "omen", "amen", "ramen"}  # fmt: skip


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Lower case, with no accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("&", " and "))
    plain = unicodedata.normalize("NFC", "".join(c for c in plain if not unicodedata.combining(c)))
    plain = re.sub(r"['\u2018\u2019\u02bc]|(?<=\d),(?=\d{3})", "", plain)
    return " ".join(re.findall(r"[^\W_]+", plain))


def says_answer(text: str, answers: Sequence[str]) -> bool:
    """Whether the text holds one of the answers, alone or among other words."""
    return find_answer(spoken_words(text), answers) is not None


def find_answer(words: Sequence[str], answers: Sequence[str]) -> tuple[int, int] | None:
    """The slice of `spoken_words` that first says an answer."""
    targets = [_target(answer) for answer in answers]
    for first in range(len(words)):
        for spellings, sounds, length in targets:
            for last in range(first + 1, min(len(words), first + length + 1) + 1):
                run = tuple(words[first:last])
                if "".join(run) in spellings:
                    if len(run) <= length or _may_be_split(run, sounds):
                        return first, last
                elif len(run) <= length and _sounds(run) & sounds:
                    return first, last
    return None


def spoken_words(text: str) -> list[str]:
    """The words as they would be said: normalised, with numbers written out."""
    return [part for word in normalise(text).split() for part in _number_words(word)]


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
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def _target(answer: str) -> tuple[frozenset[str], frozenset[str], int]:
    said = forms(answer)
    sounds = frozenset(sound for form in said for sound in _sounds(tuple(form.split())))
    return frozenset(form.replace(" ", "") for form in said), sounds, len(said[0].split()) if said else -1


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
    singulars = {word[:-1], word[:-2], word[:-3] + "y"} if word.endswith("s") else set()
    singulars |= {word.removesuffix(many) + one for one, many in _IRREGULAR.items() if word.endswith(many)}
    found = sorted(one for one in singulars if len(one) > 1 and word in _plurals(one) and pronunciations(one))
    # "Boxes" is the plural of "box", and has no plural of its own.
    return found or _plurals(word)


def _plurals(word: str) -> list[str]:
    found = [_IRREGULAR[word]] if word in _IRREGULAR else []
    found += [
        word.removesuffix(end) + _IRREGULAR[end]
        for end in _COMPOUND_ENDS
        if word.endswith(end) and len(word) > len(end) + 2
    ]
    if word.endswith(("s", "x", "z", "sh")):
        found.append(word + "es")
    elif re.search("[^aeiou]y$", word):
        found.append(word[:-1] + "ies")
    elif word.endswith("ch") or (word.endswith("o") and len(word) > 3):
        found += [word + "es", word + "s"]
    else:
        found.append(word + "s")
    return [plural for plural in found if plural not in _NOT_PLURALS]


def _number_words(word: str) -> list[str]:
    number = re.fullmatch(r"([0-9]{1,12})(st|nd|rd|th)?", word)
    if not number:
        return [word]
    *words, last = _cardinal(int(number[1]))
    if number[2]:
        last = _ORDINALS.get(last) or re.sub("y$", "ie", last) + "th"
    return [*words, last]


def _cardinal(n: int) -> list[str]:
    if n < 20:
        return [_SMALL[n]]
    if n < 100:
        return [_TENS[n // 10], *(_cardinal(n % 10) if n % 10 else [])]
    size, name = next(scale for scale in _SCALES if n >= scale[0])
    return [*_cardinal(n // size), name, *(_cardinal(n % size) if n % size else [])]
