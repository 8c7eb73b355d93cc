"""Which of two overlapping voices said the answer. Each stream leaks some of the other voice."""

from typing import NamedTuple

import numpy as np

_WEIGHTS = np.array(
    [
        [0, 0, 0, 0, 0, 0, 0],
        [2, 0.2, 0.8, -0.3, 0, 0, 0],
        [2, 0.2, -0.3, 0.8, 0, 0, 0],
        [3, 0.2, 0.6, 0.6, 0, 0, 0],
    ]
)


class Said(NamedTuple):
    neither: float
    first: float
    second: float
    both: float


def signs(together: float, first: float, second: float, gap: float) -> list[float]:
    together, first, second = (min(6, max(-8, evidence)) for evidence in (together, first, second))
    return [1, together, first, second, max(first, second), 10 * min(gap, 0.3), 10 * min(gap, 0.3) * first]


def who_said_it(together: float, first: float, second: float, gap: float) -> Said:
    """From the evidence for the answer in the whole sound and in each stream, and the seconds between them."""
    odds = np.exp(_WEIGHTS @ signs(together, first, second, gap))
    return Said(*(odds / odds.sum()).tolist())
