"""Runs the small network that reads a sentence. training/talk makes its weights.

A recurrent layer reads the words both ways, with their context. From it come the meaning, and pointers to
whom and what it is about. It reads better with the vectors of an adapted sentence encoder beside the words.
"""

import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_ref._core.speech import WAKE_WORD
from voice_ref._language.tokens import Token
from voice_ref._language.understanding.sentence import UNSAID, Sentence

Floats = NDArray[np.float32]
# Words, each with its punctuation, to a vector for each.
Encoder = Callable[[Sequence[str]], Floats]
# The adapted encoder, or None if it is not to be had.
Aid = Callable[[Sequence[str]], Floats | None]

ENCODER_WIDTH = 384
PAIRS = 16384
# "among" chooses any number of players, and each other pointer chooses one thing.
POINTERS = ("player", "among", "ruling", "number", "first", "last")
# The encoder is shown these, so that no player's name changes a meaning.
_STAND_INS = ("tom", "sarah", "david", "emma")


class Reading(NamedTuple):
    meanings: dict[str, float]
    # For each pointer, log odds of the unsaid choices and then of each word.
    pointers: dict[str, Floats]
    # For each word, the same log odds of whose nickname it is.
    owners: Floats


def symbol(token: Token) -> str:
    return token.word if token.kind == "word" or token.word == "one" else f"<{token.kind}>"


def pairs(tokens: Sequence[Token]) -> list[int]:
    symbols = ["", *map(symbol, tokens)]
    return [zlib.crc32(f"{a} {b}".encode()) % PAIRS for a, b in pairwise(symbols)]


def for_the_encoder(tokens: Sequence[Token]) -> list[str]:
    players = list(dict.fromkeys(token.player for token in tokens if token.player))

    def shown(token: Token) -> str:
        if token.player:
            stand_in = _STAND_INS[players.index(token.player) % len(_STAND_INS)]
            return f"{stand_in}'s" if token.written.endswith("'s") else stand_in
        return WAKE_WORD if token.kind == "referee" else token.written

    return [shown(token) + token.mark for token in tokens]


class Network:
    def __init__(self, stored: Mapping[str, NDArray[np.generic]]) -> None:
        self.meanings: list[str] = stored["meanings"].tolist()
        self._moments: list[str] = stored["moments"].tolist()
        self._symbols = {symbol: n for n, symbol in enumerate(stored["symbols"].tolist())}
        self._weights = {name: part.astype(np.float32) for name, part in stored.items() if "." in name}

    def read(self, said: Sentence, encoded: Floats | None) -> Reading:
        weights, tokens, at = self._weights, said.tokens, self._moments.index(said.moment.name)
        context = np.array([*said.context(), encoded is not None], np.float32)
        encoded = np.zeros((len(tokens), ENCODER_WIDTH), np.float32) if encoded is None else encoded
        words = weights["words.weight"][[self._symbols.get(symbol(token), 0) for token in tokens]]
        when = np.tile(np.append(weights["moments.weight"][at], context), (len(tokens), 1))
        marks = np.array(said.marks(), np.float32)
        given = np.hstack([words, weights["pairs.weight"][pairs(tokens)], when, marks, encoded])
        rows = np.maximum(self._linear("mix", given), 0)
        states = np.hstack([self._recur(rows, ""), self._recur(rows[::-1], "_reverse")[::-1]])
        attended = softmax(self._linear("attend", states)[:, 0]) @ states
        whole = np.concatenate([attended, states.max(axis=0), given.mean(axis=0)])
        odds = self._linear("meaning", whole) + weights["possible.odds"][at]
        pointed = np.vstack(
            [self._linear("unsaid", whole).reshape(len(UNSAID), -1), self._linear("point", states)]
        )
        owners = (
            self._linear("nickname", states)
            @ np.vstack([weights["unsaid_owners.weight"], self._linear("owner", states)]).T
        )
        chances = dict(zip(self.meanings, softmax(odds).tolist(), strict=True))
        return Reading(chances, dict(zip(POINTERS, pointed.T, strict=True)), owners)

    def _linear(self, name: str, rows: Floats) -> Floats:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _recur(self, rows: Floats, way: str) -> Floats:
        """A gated recurrent unit, laid out as PyTorch's."""
        parts = ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
        into, bias, across, offset = (self._weights[f"recurrent.{part}_l0{way}"] for part in parts)
        states = [np.zeros(across.shape[1], np.float32)]
        for row in rows @ into.T + bias:
            new, old = row.reshape(3, -1), (across @ states[-1] + offset).reshape(3, -1)
            reset, keep = (1 + np.tanh((new[:2] + old[:2]) / 2)) / 2
            states.append(keep * states[-1] + (1 - keep) * np.tanh(new[2] + reset * old[2]))
        return np.array(states[1:])


def softmax(odds: Floats) -> Floats:
    shares = np.exp(odds - odds.max())
    return np.asarray(shares / shares.sum(), np.float32)


@cache
def trained() -> Network:
    with files(__package__).joinpath("network.npz").open("rb") as file:
        return Network(dict(np.load(file)))
