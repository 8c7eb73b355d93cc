"""Which of two overlapping voices said the answer. Each stream leaks some of the other voice."""

from typing import NamedTuple

import numpy as np

# One row for each field of Said and one column for each sign, from benchmarks/fit_voices.py.
_WEIGHTS = np.array(
    [
        [0.62, -0.29, 0.19, 0.26, -0.5, 0.15, -0.15, -0.22],
        [0.13, 0.24, -0.26, -0.39, 0.3, -0.11, 0.28, -0.25],
        [0.7, 0.02, -0.34, -0.1, 0.26, -0.27, 0.02, 0.32],
        [-1.45, 0.03, 0.4, 0.23, -0.07, 0.22, -0.15, 0.15],
    ]
)


class Said(NamedTuple):
    neither: float
    first: float
    second: float
    both: float


def signs(together: float, first: float, second: float, gap: float) -> list[float]:
    together, first, second = (min(6, max(-8, evidence)) for evidence in (together, first, second))
    apart = 10 * min(max(gap, 0), 0.3)
    return [1, together, first, second, max(first, second), apart, apart * first / 3, apart * second / 3]


def who_said_it(together: float, first: float, second: float, gap: float) -> Said:
    """From the evidence for the answer in the whole sound and in each stream, and the seconds between them."""
    odds = np.exp(_WEIGHTS @ signs(together, first, second, gap))
    return Said(*(odds / odds.sum()).tolist())
