"""Weights that the recipes in training/ write: the separator, the additions to models, and the judge."""

import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_ref._files.models import Model, prepare

FOLDER = Path(__file__).parent


def load(name: str) -> dict[str, NDArray[np.float32]]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return {part: weights.astype(np.float32) for part, weights in stored.items()}


def converted(model: Model, version: int, convert: Callable[[Path, Path], None]) -> Path:
    """The folder that `convert` makes of a model and its addition. It replaces any of an earlier one."""

    def afresh(source: Path, target: Path) -> None:
        for outdated in set(source.glob("converted-*")) - {target}:
            shutil.rmtree(outdated, ignore_errors=True)
        convert(source, target)

    addition = zlib.crc32((FOLDER / f"{model.name}.npz").read_bytes())
    return prepare(model, f"converted-{version}-{addition:08x}", afresh)
