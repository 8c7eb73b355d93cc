"""MiniLM, which gives each word of a sentence a vector that reflects the words around it.

Understanding switches on an addition that was trained on table talk. Hearing uses it as it was published.
"""

import shutil
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.errors import UserError
from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model, is_on_disk
from voice_ref._files.networks import open_session
from voice_ref._hearing import fitted
from voice_ref._language.understanding.network import ENCODER_WIDTH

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
_START_TOKEN = 101
_UNKNOWN_TOKEN = 100
_END_TOKEN = 102
_MOST_PIECES = 8
_MOST_WORDS = 40
_BATCH = 32
# Raised when the converted graph changes.
_CONVERSION = 1


class Pieces:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.post_processor = None
        self._tokenizer = tokenizer.compile()

    def of(self, words: Sequence[str]) -> tuple[list[int], NDArray[np.int64]]:
        """The sentence's pieces, and the place among them where each word begins."""
        pieces = [list(self._tokenizer.encode(word).ids)[:_MOST_PIECES] or [_UNKNOWN_TOKEN] for word in words]
        ids = [_START_TOKEN, *(piece for word in pieces for piece in word), _END_TOKEN]
        return ids, np.cumsum([1, *map(len, pieces[:-1])])


class SentenceEncoder:
    def __init__(self) -> None:
        folder = fitted.converted(MODEL, _CONVERSION, _convert)
        self._pieces = Pieces(folder)
        self._session = open_session(folder / "adapted.onnx")

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        return self._run(words, adapted=False)

    def adapted(self, words: Sequence[str]) -> NDArray[np.float32]:
        return self._run(words, adapted=True)

    def meanings(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each whole text. Texts of one length are read together, which is far quicker."""
        sentences = [self._pieces.of(text.split()[:_MOST_WORDS])[0] for text in texts]
        vectors = np.empty((len(texts), ENCODER_WIDTH), np.float32)
        for length in set(map(len, sentences)):
            same = [at for at, sentence in enumerate(sentences) if len(sentence) == length]
            for first in range(0, len(same), _BATCH):
                rows = same[first : first + _BATCH]
                vectors[rows] = self.states([sentences[at] for at in rows], adapted=False).mean(axis=1)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _run(self, words: Sequence[str], *, adapted: bool) -> NDArray[np.float32]:
        sentence, starts = self._pieces.of(words)
        return np.asarray(self.states([sentence], adapted=adapted)[0][starts], np.float32)

    def states(self, sentences: Sequence[Sequence[int]], *, adapted: bool) -> NDArray[np.float32]:
        ids = np.array(sentences, np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, feed | {"adapted": np.array([adapted], np.float32)})[0]
        return np.asarray(states, np.float32)


def _convert(source: Path, target: Path) -> None:
    """Each matrix product gets a low-rank branch beside it, which the input `adapted` scales."""
    import onnx
    from onnx.helper import make_node, make_tensor_value_info

    model = onnx.load(source / "model_quantized.onnx")
    addition = fitted.load(MODEL.name)
    graph = model.graph
    nodes = []
    unquantised = {
        node.output[0]: node.input[0] for node in graph.node if node.op_type == "DynamicQuantizeLinear"
    }
    inputs = {layer_of(node.name): node.input[0] for node in graph.node if node.op_type == "MatMulInteger"}
    for node in graph.node:
        nodes.append(node)
        if node.op_type == "Add" and (layer := layer_of(node.name)) in inputs:
            output = node.output[0]
            node.output[0] = f"{layer}.stock"
            nodes += [
                make_node("MatMul", [unquantised[inputs.pop(layer)], f"{layer}.down"], [f"{layer}.narrow"]),
                make_node("Mul", [f"{layer}.narrow", "adapted"], [f"{layer}.scaled"]),
                make_node("MatMul", [f"{layer}.scaled", f"{layer}.up"], [f"{layer}.added"]),
                make_node("Add", [f"{layer}.stock", f"{layer}.added"], [output]),
            ]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.input.append(make_tensor_value_info("adapted", onnx.TensorProto.FLOAT, [1]))
    graph.initializer.extend(onnx.numpy_helper.from_array(part, name) for name, part in addition.items())
    onnx.save(model, target / "adapted.onnx")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def layer_of(node: str) -> str:
    """As the weights name it."""
    return ".".join(node.split("/")[1:-1])


_shared_encoder = cache(SentenceEncoder)


@cache
def load_encoder(notify: Callable[[str], None]) -> SentenceEncoder | None:
    """Downloaded if need be. Hearing and understanding share one, and the game goes on without it."""
    try:
        return _shared_encoder()
    except (UserError, ImportError, OSError) as error:
        notify(f"{error}\nWithout {MODEL.name}, I will understand fewer ways of saying things.")
        return None


def adapted_if_on_disk(words: Sequence[str]) -> NDArray[np.float32] | None:
    """For a typed game, which downloads nothing, and loads nothing until a sentence needs it."""
    return encoder.adapted(words) if (encoder := _on_disk()) else None


def meanings_if_on_disk(texts: Sequence[str]) -> NDArray[np.float32] | None:
    return encoder.meanings(texts) if (encoder := _on_disk()) else None


def _on_disk() -> SentenceEncoder | None:
    return load_encoder(_ignore) if is_on_disk(MODEL) else None


def _ignore(problem: str) -> None:
    """A typed game's output is read by programs."""
