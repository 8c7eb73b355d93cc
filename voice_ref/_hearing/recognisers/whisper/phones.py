"""Finds words in the phone head's output, which is trained by CTC."""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_ref._language.pronunciation import pronunciations

_PHONES = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
)
BLANK = 0
BOUNDARY = 1
SYMBOLS = ("", "|", *_PHONES.split())
_MOST_WAYS = 4
_IMPOSSIBLE_LOG_CHANCE = -1e4

Symbols = tuple[int, ...]


class Spot(NamedTuple):
    # The log odds of the best path that holds the words, against the best path of all.
    fit: float
    # The frames of the first phone and of the last.
    first: int
    last: int


@lru_cache(maxsize=4096)
def symbols(*spellings: str) -> tuple[Symbols, ...]:
    """The ways to say them, with a boundary round each word. What the dictionary lacks has none."""
    ways = (itertools.product(*map(pronunciations, words.split())) for words in spellings)
    said = (way for each in ways for way in itertools.islice(each, _MOST_WAYS))
    return tuple(dict.fromkeys(tuple(map(SYMBOLS.index, " | ".join(["", *way, ""]).split())) for way in said))


def halves(ways: Sequence[Symbols]) -> tuple[list[Symbols], list[Symbols]]:
    """Their openings and their endings. Another voice often covers one and leaves the other."""
    return [way[: len(way) // 2 + 1] for way in ways], [way[(len(way) - 1) // 2 :] for way in ways]


def spot(chances: NDArray[np.float32], phrases: Sequence[Sequence[Symbols]]) -> list[Spot | None]:
    """Each phrase's best place, said in any of its ways, with anything around it."""
    owners = [n for n, ways in enumerate(phrases) for _ in ways]
    best: list[Spot | None] = [None] * len(phrases)
    if owners:
        costs = chances - chances.max(axis=1, keepdims=True)
        fits, firsts, lasts = _viterbi(costs, [way for ways in phrases for way in ways])
        for row in np.argsort(fits):
            best[owners[row]] = Spot(float(fits[row]), int(firsts[row]), int(lasts[row]))
    return best


def _viterbi(costs: NDArray[np.float32], ways: Sequence[Symbols]) -> tuple[NDArray[np.float32], ...]:
    """All the ways are laid end to end as one row of states, each a symbol and then a blank."""
    states = np.array([state for way in ways for symbol in way for state in (symbol, BLANK)])
    ends = np.cumsum([2 * len(way) for way in ways]) - 2
    starts = np.append(0, ends[:-1] + 2)
    # A blank may be skipped, except between two of a kind.
    skip_cost = np.where((states != BLANK) & (states != np.roll(states, 2)), 0, _IMPOSSIBLE_LOG_CHANCE)
    # For each state: the best path's score, and its frames at the first phone and the last.
    paths = np.zeros((3, len(states) + 2), np.float32)
    paths[0] = _IMPOSSIBLE_LOG_CHANCE
    found = paths[:, ends].copy()
    own = np.arange(len(states)) + 2
    for frame, cost in enumerate(costs[:, states]):
        choices = np.stack([paths[0, 2:], paths[0, 1:-1], paths[0, :-2] + skip_cost])
        paths[:, 2:] = paths[:, own - choices.argmax(axis=0)]
        paths[0, 2:] = choices.max(axis=0) + cost
        # Anything at all may come first, at no cost.
        paths[0, starts + 2] = cost[starts]
        paths[1, starts + 2] = paths[1, starts + 3] = frame + 1
        paths[2, ends] = frame
        found = np.where(paths[0, ends + 2] > found[0], paths[:, ends + 2], found)
    return tuple(found)
