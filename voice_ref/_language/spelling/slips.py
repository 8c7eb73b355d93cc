"""How unlikely it is that a child who meant one word wrote these letters.

An edit distance in which each slip has its own cost: about 1 for another way to write the same sound,
3 for a common slip of the pen, and 6 for a letter that nothing explains.
"""

from functools import lru_cache
from math import inf

from voice_ref._language.spelling.phonics import UNUSUAL, USUAL, graphemes

_VOWELS = frozenset("aeiouy")
_MIRRORED = ("bd", "pq")
_LOOK_OR_SOUND_ALIKE = ("mn", "bp", "dt", "gk", "cg", "fv", "sz", "cs", "ck", "gj", "gq", "nu", "mw", "il",
                        "lr", "rw", "uw", "vw", "hn", "nr", "lw")  # fmt: skip
# Children hardly hear these beside another consonant.
_FAINT = frozenset("lrnmhw")

_USUAL_SPELLING_COST = 1.0
_UNUSUAL_SPELLING_COST = 2.0
_SILENT_LETTER_COST = 1.0
_SWAP_COST = 2.5
_SWAP_AT_THE_START_COST = 3.5
_LETTER_MOVED_COST = 3.8
_ENDING_LEFT_OFF_COST = 3.0
# The first sound is the one that children most often get right.
_FIRST_LETTER_EXTRA_COST = 2.5

_REPLACEMENTS = {
    **{a + b: 3.0 for a in _VOWELS for b in _VOWELS},
    **{way: 3.8 for pair in _LOOK_OR_SOUND_ALIKE for way in (pair, pair[::-1])},
}
_REVERSALS = frozenset(way for pair in _MIRRORED for way in (pair, pair[::-1]))

# From one place in the word: the place reached, the letters written instead, and the cost.
_Rewrite = tuple[int, str, float]


def slip_cost(word: str, attempt: str, limit: float = inf) -> float:
    """The cheapest set of slips that turns `word` into `attempt`; exact only up to `limit`."""
    extra = [_extra_letter(attempt, at) for at in range(len(attempt))]
    costs = [[inf] * (len(attempt) + 1) for _ in range(len(word) + 1)]
    costs[0][0] = 0.0
    for at, rewrites in enumerate(_rewrites(word)):
        row = costs[at]
        for written in range(len(attempt) + 1):
            cost = row[written]
            letter = attempt[written : written + 1]
            if cost > limit:
                continue
            if letter:
                row[written + 1] = min(row[written + 1], cost + extra[written])
            if letter and at < len(word):
                step = _replaced_letter(word[at], letter, first=at == 0)
                costs[at + 1][written + 1] = min(costs[at + 1][written + 1], cost + step)
            for end, letters, step in rewrites:
                if attempt.startswith(letters, written):
                    reached = written + len(letters)
                    costs[end][reached] = min(costs[end][reached], cost + step)
    return costs[-1][-1]


@lru_cache(maxsize=4096)
def _rewrites(word: str) -> list[list[_Rewrite]]:
    found: list[list[_Rewrite]] = [[] for _ in range(len(word) + 1)]
    for at in range(len(word)):
        found[at].append((at + 1, "", _missing_letter(word, at)))
        if len(two := word[at : at + 2]) == 2:
            found[at].append((at + 2, two[::-1], _SWAP_COST if at else _SWAP_AT_THE_START_COST))
        if len(three := word[at : at + 3]) == 3 and at:
            moved = (three[1:] + three[0], three[2] + three[:2], three[::-1])
            found[at] += [(at + 3, letters, _LETTER_MOVED_COST) for letters in moved]
        if at > 2 and word[at:] in ("ed", "s", "es"):
            found[at].append((len(word), "", _ENDING_LEFT_OFF_COST))
    for grapheme in graphemes(word):
        start = grapheme.start
        end = grapheme.end
        sound = grapheme.sound
        if not sound:
            found[start].append((end, "", _SILENT_LETTER_COST))
            continue
        found[start] += [(end, letters, _USUAL_SPELLING_COST) for letters in USUAL[sound]]
        found[start] += [(end, letters, _UNUSUAL_SPELLING_COST) for letters in UNUSUAL[sound]]
        if start and sound[0] in "AEIOU" and " " not in sound:
            found[start].append((end, "", 2.0 if sound.startswith("AX") else 3.2))
            found[start] += [(end, vowel, 3.2) for vowel in "aeiou"]
        elif start and end - start > 1 and " " not in sound:
            found[start].append((end, "", 4.5))
    return found


def _missing_letter(word: str, at: int) -> float:
    letter = word[at]
    before = word[at - 1 : at]
    after = word[at + 1 : at + 2]
    if letter == before:
        return _SILENT_LETTER_COST
    if at == 0:
        return (2.5 if letter in "aeiouh" else 4.0) + _FIRST_LETTER_EXTRA_COST
    if letter in _VOWELS:
        return 2.5
    in_cluster = any(other and other not in _VOWELS for other in (before, after))
    if letter == "r" and after not in _VOWELS:
        return 2.0
    if in_cluster:
        return 2.5 if letter in _FAINT else 3.0
    return 4.2


def _extra_letter(attempt: str, at: int) -> float:
    letter = attempt[at]
    before = attempt[at - 1 : at]
    after = attempt[at + 1 : at + 2]
    if letter == before:
        return 1.5
    if at == 0:
        return 4.0 + _FIRST_LETTER_EXTRA_COST
    if letter == "e":
        return 1.2 if attempt[at + 1 :] in ("", "s", "d", "ing") else 2.5
    if letter in _VOWELS:
        return 3.0
    if before + letter in ("wh", "ck") or (letter in "rw" and before in _VOWELS and after not in _VOWELS):
        return 2.5
    return 3.8 if letter in _FAINT or not after else 4.8


def _replaced_letter(meant: str, written: str, first: bool) -> float:
    if meant == written:
        return 0.0
    if meant + written in _REVERSALS:
        return 2.0
    cost = _REPLACEMENTS.get(meant + written, 5.8)
    return cost + _FIRST_LETTER_EXTRA_COST if first and not {meant, written} <= _VOWELS else cost
