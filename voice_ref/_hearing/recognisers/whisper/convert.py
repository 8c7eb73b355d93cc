"""Turns Whisper's published weights into 8-bit ONNX graphs.

The stock exports take only 30-second windows and one transcript at a time. These take a window of any
length, and decode a whole tree of rival transcripts in one pass.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

HEAD_WIDTH = 64
# Seven bits: processors without VNNI overflow when they multiply full bytes.
LARGEST_WEIGHT = 63


class Weights:
    """A safetensors file, read a tensor at a time to keep memory low, with any addition merged in."""

    def __init__(self, path: Path, addition: Mapping[str, NDArray[np.float32]] | None = None) -> None:
        self._path = path
        self._addition = addition or {}
        with safe_open(path, "numpy") as file:
            self._names = set(file.keys())

    def __contains__(self, name: str) -> bool:
        return f"model.{name}" in self._names or name in self._addition

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        if name in self._addition:
            return self._addition[name].copy()
        # Read, not mapped: mapped pages would count as memory beside their copy.
        with safe_open(self._path, "numpy", backend="pread") as file:
            stock = np.asarray(file.get_tensor(f"model.{name}"), np.float32)
        if f"{name}.up" in self._addition:
            return stock + self._addition[f"{name}.up"] @ self._addition[f"{name}.down"]
        return stock

    def layers(self, half: str) -> list[str]:
        return [f"{half}.layers.{n}" for n in range(32) if f"{half}.layers.{n}.fc1.weight" in self]


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.width = len(weights["encoder.conv1.bias"])
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        output = f"n{len(self._nodes)}"
        domain = "com.microsoft" if kind in ("DynamicQuantizeMatMul", "Gelu", "FusedMatMul") else ""
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def multiply(self, x: str, matrix: NDArray[np.float32]) -> str:
        # The operator has one scale for all rows, which Whisper's few huge activations would swamp.
        size = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        size = self.op("Add", size, np.array(1e-6, np.float32))
        whole, scale = quantise(matrix)
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, size), whole.T, scale)
        return self.op("Mul", product, size)

    def linear(self, x: str, name: str) -> str:
        y = self.multiply(x, self.weights[f"{name}.weight"])
        return self.op("Add", y, self.weights[f"{name}.bias"]) if f"{name}.bias" in self.weights else y

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def heads(self, x: str, name: str) -> str:
        split = self.op("Reshape", self.linear(x, name), np.array([0, -1, HEAD_WIDTH], np.int64))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def attend(self, x: str, name: str, keys: str, values: str, bias: str) -> tuple[str, str]:
        scores = self.op(
            "FusedMatMul", self.heads(x, f"{name}.q_proj"), keys, transB=1, alpha=HEAD_WIDTH**-0.5
        )
        shares = self.op("Softmax", self.op("Add", scores, bias), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.linear(self.op("Reshape", mixed, np.array([0, -1], np.int64)), f"{name}.out_proj"), shares

    def memory(self, x: str, name: str, earlier: str) -> list[str]:
        """Keys and values: those passed in, then those of `x`."""
        pairs = ((self.input(f"{earlier}.{part}"), self.heads(x, f"{name}.{part}_proj")) for part in "kv")
        return [self.op("Concat", *pair, axis=1) for pair in pairs]

    def self_attend(self, x: str, layer: str, bias: str) -> tuple[str, list[str]]:
        normed = self.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = self.memory(normed, f"{layer}.self_attn", f"{layer}.self")
        attended, _ = self.attend(normed, f"{layer}.self_attn", keys, values, bias)
        return self.op("Add", x, attended), [keys, values]

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))

    def save(self, path: Path, outputs: Sequence[str]) -> None:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())


def quantise(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scale = np.maximum(matrix.max(axis=1), -matrix.min(axis=1)) / LARGEST_WEIGHT + np.float32(1e-12)
    matrix /= scale[:, None]
    return np.rint(matrix, out=matrix).astype(np.int8), scale


def write_encoder(weights: Weights, path: Path) -> None:
    """Gives each encoder layer's keys and values, those that each decoder layer consults, and any phones."""
    g = _Graph(weights)
    x = g.input("mel")
    places = g.input("places")
    bias = g.input("bias")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel = weights[f"{name}.weight"]
        offset = weights[f"{name}.bias"]
        x = g.op("Gelu", g.op("Conv", x, kernel, offset, pads=[1, 1], strides=[stride]))
    x = g.op("Add", g.op("Transpose", g.op("Squeeze", x, np.array([0], np.int64)), perm=[1, 0]), places)
    outputs = []
    for layer in weights.layers("encoder"):
        x, memory = g.self_attend(x, layer, bias)
        x = g.feed_forward(x, layer)
        outputs += memory
    x = g.norm(x, "encoder.layer_norm")
    for layer in weights.layers("decoder"):
        outputs += g.memory(x, f"{layer}.encoder_attn", f"{layer}.cross")
    if "phones.0.weight" in weights:
        phones = g.linear(g.op("Gelu", g.linear(x, "phones.0")), "phones.2")
        outputs.append(g.op("LogSoftmax", phones, axis=-1))
    g.save(path, outputs)


def write_decoder(weights: Weights, path: Path, alignment_heads: Sequence[Sequence[int]]) -> None:
    """Gives log probabilities, where in the sound each token looked, and each layer's keys and values."""
    g = _Graph(weights)
    x = g.input("tokens")
    mask = g.input("mask")
    bias = g.input("bias")
    outputs = []
    attention = []
    for n, layer in enumerate(weights.layers("decoder")):
        x, memory = g.self_attend(x, layer, mask)
        normed = g.norm(x, f"{layer}.encoder_attn_layer_norm")
        keys = g.input(f"{layer}.cross.k")
        values = g.input(f"{layer}.cross.v")
        attended, shares = g.attend(normed, f"{layer}.encoder_attn", keys, values, bias)
        x = g.feed_forward(g.op("Add", x, attended), layer)
        outputs += memory
        if heads := [head for at, head in alignment_heads if at == n]:
            attention.append(g.op("Gather", shares, np.array(heads, np.int64)))
    logits = g.multiply(g.norm(x, "decoder.layer_norm"), weights["decoder.embed_tokens.weight"])
    g.save(path, [g.op("LogSoftmax", logits, axis=-1), g.op("Concat", *attention, axis=0), *outputs])
