"""Finding words in the phone head's output."""

import itertools

import numpy as np
import pytest

from voice_ref._hearing.recognisers.whisper.phones import BLANK, SYMBOLS, spot, symbols


def heard(text):
    """Each symbol for one frame, and then a blank. Any other costs 5."""
    frames = [n for symbol in text.split() for n in (SYMBOLS.index(symbol), BLANK)]
    return (5 * np.eye(len(SYMBOLS), dtype=np.float32) - 5)[frames]


def test_a_word_is_found_and_timed_among_others():
    (found,) = spot(heard("| IH T S | AH | K AA R | N AW |"), [symbols("car")])
    assert (found.fit, found.first, found.last) == (0, 14, 18)


def test_a_word_inside_a_longer_one_pays_for_its_boundary():
    car, carpet, unknown = spot(
        heard("| K AA R P AH T |"), [symbols(word) for word in ("car", "carpet", "zzyx")]
    )
    assert (car.fit, carpet.fit, unknown) == (-5, 0, None)


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_that_of_the_best_of_all_paths(seed):
    chances = np.random.default_rng(seed).normal(size=(7, 4)).astype(np.float32)
    costs, ways = chances - chances.max(axis=1, keepdims=True), [(1, 2, 2, 1), (1, 3, 1)]

    def best(way):
        return max(
            costs[np.arange(first, first + size), path].sum()
            for size in range(1, 8)
            for path in itertools.product(range(4), repeat=size)
            if tuple(symbol for symbol, _ in itertools.groupby(path) if symbol != BLANK) == way
            for first in range(8 - size)
        )

    assert [found.fit for found in spot(chances, [[way] for way in ways])] == pytest.approx(
        list(map(best, ways)), abs=1e-4
    )
