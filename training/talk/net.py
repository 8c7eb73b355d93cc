"""The network of voice_ref/_language/understanding/network.py in PyTorch, and MiniLM with its addition."""

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from voice_ref._hearing.sentence_encoder import SentenceEncoder, layer_of
from voice_ref._language.understanding.network import ENCODER_WIDTH, PAIRS, POINTERS
from voice_ref._language.understanding.sentence import UNSAID

_WORD_WIDTH = 96
_PAIR_WIDTH = 16
_MOMENT_WIDTH = 24
_MIXED_WIDTH = 256
_STATE_WIDTH = 128
_OWNER_WIDTH = 32
_RANK = 24
_LAYERS = 6
_HEADS = 12


class MiniLM(nn.Module):
    """With the weights of the 8-bit graph that players have."""

    def __init__(self, path):
        super().__init__()
        graph = onnx.load(path).graph
        stored = {
            part.name: onnx.numpy_helper.to_array(part).astype(np.float32) for part in graph.initializer
        }
        for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
            stored[name] = (stored[f"{name}_quantized"] - stored[f"{name}_zero_point"]) * stored[
                f"{name}_scale"
            ]
        products = {layer_of(n.name): n.input[1] for n in graph.node if n.op_type == "MatMulInteger"}
        stored |= {
            f"{layer}.weight": stored[name.removesuffix("_quantized")] for layer, name in products.items()
        }
        self.stock = {name: torch.tensor(part).bfloat16() for name, part in stored.items()}
        self._layers = list(products)
        shapes = [self.stock[f"{layer}.weight"].shape for layer in self._layers]
        self.down = nn.ParameterList(torch.randn(wide, _RANK) / wide**0.5 for wide, _ in shapes)
        self.up = nn.ParameterList(torch.zeros(_RANK, tall) for _, tall in shapes)

    def addition(self):
        parts = zip(self._layers, self.down, self.up, strict=True)
        named = {
            f"{layer}.{way}": p for layer, *both in parts for way, p in zip(("down", "up"), both, strict=True)
        }
        return {name: part.detach().half().numpy() for name, part in named.items()}

    def forward(self, pieces, starts):
        """Each word's vector. A piece of 0 is padding."""
        x = self.stock["embeddings.word_embeddings.weight"][pieces]
        x = x + self.stock["embeddings.position_embeddings.weight"][: pieces.shape[1]]
        x = self._norm(x + self.stock["embeddings.token_type_embeddings.weight"][0], "embeddings")
        padding = (-1e4 * (pieces == 0)).bfloat16()[:, None, None]
        for layer in (f"encoder.layer.{n}" for n in range(_LAYERS)):
            query, key, value = (
                self._linear(x, f"{layer}.attention.self.{part}").unflatten(-1, (_HEADS, -1)).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attention = (query @ key.transpose(2, 3) * query.shape[-1] ** -0.5 + padding).softmax(-1)
            attended = self._linear(
                (attention @ value).transpose(1, 2).flatten(2), f"{layer}.attention.output.dense"
            )
            x = self._norm(x + attended, f"{layer}.attention.output")
            hidden = functional.gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._linear(hidden, f"{layer}.output.dense"), f"{layer}.output")
        return x.gather(1, starts[..., None].expand(-1, -1, x.shape[2])).float()

    def _linear(self, x, layer):
        n, rows = self._layers.index(layer), x.flatten(0, 1)
        y = torch.addmm(self.stock[f"{layer}.bias"], rows, self.stock[f"{layer}.weight"])
        return y.addmm_(rows @ self.down[n].bfloat16(), self.up[n].bfloat16()).unflatten(0, x.shape[:2])

    def _norm(self, x, layer):
        scale, shift = (self.stock[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, x.shape[-1:], scale, shift, 1e-12)


class FixedMiniLM(nn.Module):
    """The encoder that players have, with the addition that is there. Each sentence is read only once."""

    def __init__(self):
        super().__init__()
        self._encoder = SentenceEncoder()
        self._read = {}

    def forward(self, pieces, starts):
        vectors = []
        for padded, places in zip(pieces.tolist(), starts.tolist(), strict=True):
            key = (tuple(filter(None, padded)), tuple(places))
            if key not in self._read:
                self._read[key] = self._encoder.states([key[0]], adapted=True)[0][places].astype(np.float16)
            vectors.append(self._read[key])
        return torch.from_numpy(np.stack(vectors)).float()


class Net(nn.Module):
    def __init__(self, meanings_of_words, moments, features, meanings):
        """A word's vector is learnt from its meaning, so that a rare word is read like its synonyms."""
        super().__init__()
        self._meanings_of_words = meanings_of_words
        self.from_meaning = nn.Linear(meanings_of_words.shape[1], _WORD_WIDTH, bias=False)
        self.words = nn.Embedding(len(meanings_of_words), _WORD_WIDTH)
        self.pairs = nn.Embedding(PAIRS, _PAIR_WIDTH)
        self.moments = nn.Embedding(moments, _MOMENT_WIDTH)
        self.unsaid_owners = nn.Embedding(len(UNSAID), _OWNER_WIDTH)
        for table in (self.words, self.pairs):
            nn.init.zeros_(table.weight)
        width = _WORD_WIDTH + _PAIR_WIDTH + _MOMENT_WIDTH + features + 1 + ENCODER_WIDTH
        self.mix = nn.Linear(width, _MIXED_WIDTH)
        self.recurrent = nn.GRU(_MIXED_WIDTH, _STATE_WIDTH, batch_first=True, bidirectional=True)
        self.attend = nn.Linear(2 * _STATE_WIDTH, 1)
        self.point = nn.Linear(2 * _STATE_WIDTH, len(POINTERS))
        self.meaning = nn.Linear(4 * _STATE_WIDTH + width, meanings)
        self.unsaid = nn.Linear(4 * _STATE_WIDTH + width, len(UNSAID) * len(POINTERS))
        self.nickname = nn.Linear(2 * _STATE_WIDTH, _OWNER_WIDTH)
        self.owner = nn.Linear(2 * _STATE_WIDTH, _OWNER_WIDTH)
        self.drop = nn.Dropout(0.25)

    def weights(self):
        found = {
            name: part for name, part in self.state_dict().items() if not name.startswith("from_meaning")
        }
        found["words.weight"] = found["words.weight"] + self.from_meaning(self._meanings_of_words).detach()
        return {name: part.half().numpy() for name, part in found.items()}

    def carry_on_from(self, stored, lists):
        """Takes what `weights` gave. Words, moments and meanings are matched by name, since some are new."""
        named_by = {"words": "symbols", "moments": "moments", "meaning": "meanings"}
        state = self.state_dict()
        matched = {}
        for name in state.keys() & stored.keys():
            part = torch.tensor(stored[name]).float()
            layer = name.partition(".")[0]
            if layer not in named_by:
                state[name] = part
                continue
            before = {item: n for n, item in enumerate(stored[named_by[layer]].tolist())}
            rows = matched[layer] = [n for n, item in enumerate(lists[named_by[layer]]) if item in before]
            state[name][rows] = part[[before[lists[named_by[layer]][n]] for n in rows]]
        # The stored vectors are sums, of which the part that follows from a word's meaning is found again.
        rows = matched["words"]
        meanings = self._meanings_of_words[rows]
        projection = torch.linalg.lstsq(meanings, state["words.weight"][rows]).solution
        state["from_meaning.weight"] = projection.T
        state["words.weight"][rows] -= meanings @ projection
        self.load_state_dict(state)

    def forward(self, batch, encoded=None):
        """The sentences of a batch are all of one length."""
        size, length = batch.words.shape
        known, own, paired = (
            torch.rand(size, length, 1) >= share * self.training for share in (0.05, 0.3, 0.4)
        )
        words = batch.words * known[..., 0]
        learnt = self.from_meaning(self._meanings_of_words[words]) + self.words(words) * own
        learnt = self.drop(torch.cat([learnt, self.pairs(batch.pairs) * (known & paired)], 2))
        aided = torch.full((size, 1), float(encoded is not None))
        when = torch.cat([self.moments(batch.moment), batch.context, aided], 1)[:, None].expand(
            -1, length, -1
        )
        encoded = torch.zeros(size, length, ENCODER_WIDTH) if encoded is None else self.drop(encoded)
        given = torch.cat([learnt, when, batch.marks, encoded], 2)
        states, _ = self.recurrent(self.drop(self.mix(given).relu()))
        attended = (self.attend(states).softmax(1) * states).sum(1)
        whole = torch.cat([self.drop(torch.cat([attended, states.amax(1)], 1)), given.mean(1)], 1)
        pointed = torch.cat(
            [self.unsaid(whole).view(size, len(UNSAID), -1), self.point(self.drop(states))], 1
        )
        owners = torch.cat([self.unsaid_owners.weight.expand(size, -1, -1), self.owner(states)], 1)
        return self.meaning(whole), pointed, self.nickname(states) @ owners.transpose(1, 2)
