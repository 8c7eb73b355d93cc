"""Which of two overlapping voices said the answer. Each one's stream leaks some of the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice_ref._core.speech import RATE
from voice_ref._hearing.recogniser import Reading
from voice_ref._hearing.speakers import Talker

# One row for each field of Said and one column for each sign, from benchmarks/fit_voices.py.
_WEIGHTS = np.array(
    [
        [0.25, -0.32, -0.07, 0.23, -0.27, 0.51, -0.0, -0.33, 0.28, -0.13],
        [0.13, 0.32, -0.27, -0.1, 0.12, -0.36, 0.35, -0.45, -0.35, 0.08],
        [0.77, -0.09, -0.01, -0.13, 0.25, -0.1, -0.39, 0.42, 0.25, -0.05],
        [-1.15, 0.08, 0.35, 0.0, -0.11, -0.04, 0.04, 0.36, -0.18, 0.1],
    ]
)
# The fit sees half as many cases of both as of the others, since few speakers share a word.
_PRIOR = np.array([1, 1, 1, 2])


class Said(NamedTuple):
    neither: float
    first: float
    second: float
    both: float


def signs(together: Reading, apart: Sequence[Reading], talkers: Sequence[Talker]) -> list[float]:
    """All three readings and both talkers count their places from the same sample."""
    whole, first, second = (min(6, max(-8, reading.evidence)) for reading in (together, *apart))
    gap = 10 * min((talkers[1].start - talkers[0].start) / RATE, 0.3)
    late = np.tanh(4 * (together.answer.start - talkers[1].start) / RATE + 0.5) if together.answer else 0
    louder = np.log((talkers[0].samples.std() + 1e-6) / (talkers[1].samples.std() + 1e-6))
    return [
        1,
        whole,
        first,
        second,
        max(first, second),
        gap,
        gap * first / 3,
        gap * second / 3,
        3 * late,
        3 * louder,
    ]


def who_said_it(together: Reading, apart: Sequence[Reading], talkers: Sequence[Talker]) -> Said:
    odds = _PRIOR * np.exp(_WEIGHTS @ signs(together, apart, talkers))
    return Said(*(odds / odds.sum()).tolist())
