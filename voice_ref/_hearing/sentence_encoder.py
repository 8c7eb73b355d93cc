"""MiniLM, which gives each word of a sentence a vector that reflects the words around it."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.errors import UserError
from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model, fetch
from voice_ref._hearing.runtime import open_session

_FILES = {
    "tokenizer.json": (711661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    "onnx/model_quantized.onnx": (
        22972370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
}
MODEL = Model(
    "minilm-l6",
    tuple(
        File(path.rpartition("/")[2], (on_hub("Xenova/all-MiniLM-L6-v2", path),), *facts)
        for path, facts in _FILES.items()
    ),
)
_START, _UNKNOWN, _END = 101, 100, 102
_MOST_PIECES = 8


class SentenceEncoder:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        folder = fetch(MODEL)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.post_processor = None
        self._tokenizer = tokenizer.compile()
        self._session = open_session(folder / "model_quantized.onnx")

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        pieces = [list(self._tokenizer.encode(word).ids)[:_MOST_PIECES] or [_UNKNOWN] for word in words]
        ids = np.array([[_START, *(piece for word in pieces for piece in word), _END]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, feed)[0][0]
        return np.asarray(states[np.cumsum([1, *map(len, pieces[:-1])])], np.float32)


@cache
def load_encoder(notify: Callable[[str], None]) -> SentenceEncoder | None:
    """Hearing and understanding share one. The game goes on without it."""
    try:
        return SentenceEncoder()
    except (UserError, ImportError, OSError) as error:
        notify(f"{error}\nWithout {MODEL.name}, I will understand fewer ways of saying things.")
        return None
