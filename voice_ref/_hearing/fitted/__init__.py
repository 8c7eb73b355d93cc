"""Weights that the recipes in training/ write: the separator, the additions to Whisper, and the judge."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent


def load(name: str) -> dict[str, NDArray[np.float32]]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return {part: weights.astype(np.float32) for part, weights in stored.items()}
