"""Whisper's best guess at one sound, and how well any other word would fit in place of one of its words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_ref._core.speech import RATE
from voice_ref._hearing.recognisers.whisper.network import FRAME, Tree
from voice_ref._hearing.recognisers.whisper.tokens import BARE_WORDS, END, Tokens, Vocabulary
from voice_ref._hearing.recognition import Word
from voice_ref._language.text import normalise

_TOKENS_A_SECOND = 7
_LOOP_TOKENS_LIMIT = 4
# In choosing a token, Whisper attends to just after its start. Loudness times a first word better.
_ATTENDS_AHEAD = 2 * FRAME
_FIRST_WORD_SLACK = 30 * FRAME


@dataclass(frozen=True)
class Fit:
    # The log probability that the word, in any of its spellings, comes next and then ends.
    chance: float = -math.inf
    # What comes before it, and its likeliest spelling.
    before: Tokens = ()
    tokens: Tokens = ()


class Transcript:
    def __init__(self, tree: Tree, vocabulary: Vocabulary, prompt: Tokens, length: int) -> None:
        self.tree = tree
        self.prompt = prompt
        self._vocabulary = vocabulary
        self.length = length
        self.tokens: Tokens = ()

    def write(self, beginning: Tokens = (), only: np.ndarray | None = None) -> None:
        """Carry on from `beginning` with the likeliest token each time, of all or of `only` these."""
        tokens = beginning
        # Spelling takes two tokens a letter.
        most = (3 + _TOKENS_A_SECOND * self.length // RATE) * (1 if only is None else 2)
        while len(tokens) < most and not _looping(tokens):
            chances = self.tree.after(self.prompt + tokens)
            token = int(chances[: END + 1].argmax() if only is None else only[chances[only].argmax()])
            if token == END:
                break
            tokens += (token,)
        self.tokens = tokens

    def chances(self) -> list[float]:
        """The log probability of each token that is not punctuation."""
        wordy = [n for n, token in enumerate(self.tokens) if self._vocabulary.is_wordy(token)]
        return [self._chance(self.tokens[:n], self.tokens[n : n + 1]) for n in wordy]

    def beginnings(self) -> list[Tokens]:
        """What comes before each word."""
        starts = [n for n, token in enumerate(self.tokens) if n and self._vocabulary.starts_word(token)]
        return [self.tokens[:n] for n in (0, *starts)]

    def fits(self, words: Sequence[Sequence[str]], beginnings: Sequence[Tokens], least: float) -> list[Fit]:
        """Each word's best fit, given its spellings. Those that start below `least` are not followed."""

        def promising(before: Tokens, spellings: Sequence[str]) -> list[Tokens]:
            bare = self.prompt == BARE_WORDS
            ways = map(self._vocabulary.encode, spellings) if bare else self._vocabulary.cased(spellings)
            return [tokens for tokens in ways if tokens and self._chance(before, tokens[:1]) > least]

        tries = [[(before, promising(before, word)) for before in beginnings] for word in words]
        self.tree.grow(self.prompt + before + t for word in tries for before, ways in word for t in ways)
        found = ([self._fit(before, ways) for before, ways in word if ways] for word in tries)
        return [max(fits, key=lambda fit: fit.chance, default=Fit()) for fits in found]

    def words(self) -> list[Word]:
        if not self.tokens:
            return []
        edges = self._edges(self.tokens)
        starts = [len(before) for before in self.beginnings()]
        words = []
        for first, last in zip(starts, [*starts[1:], len(self.tokens)], strict=True):
            text = normalise(self._vocabulary.decode(self.tokens[first:last]))
            words += [Word(part, edges[first], edges[last]) for part in text.split()]
        return words

    def place(self, fit: Fit, text: str) -> Word:
        """Where in the sound a fitted word lies."""
        first = len(fit.before)
        later = [len(before) for before in self.beginnings() if len(before) > first]
        edges = self._edges(self.tokens)
        # The fitted word may stand for several of the transcript's.
        spanned = len(self._vocabulary.decode(fit.tokens)) * 0.7
        ends = [n for n in later if len(self._vocabulary.decode(self.tokens[first:n])) >= spanned]
        return Word(text, edges[first], edges[ends[0]] if ends else self.length)

    def _chance(self, before: Tokens, tokens: Tokens) -> float:
        return self.tree.chance(self.prompt + before, tokens)

    def _fit(self, before: Tokens, ways: list[Tokens]) -> Fit:
        chances = []
        for tokens in ways:
            following = self.tree.after(self.prompt + before + tokens)
            goes_on = np.exp(following[self._vocabulary.inside_word]).sum()
            chances.append(self._chance(before, tokens) + math.log(max(1 - float(goes_on), 1e-5)))
        return Fit(float(np.logaddexp.reduce(chances)), before, ways[int(np.argmax(chances))])

    def _edges(self, tokens: Tokens) -> list[int]:
        """The sample at which each token starts, then the end of the sound."""
        starts = []
        for n in range(len(tokens)):
            attention = np.cumsum(self.tree.attention(self.prompt + tokens[:n]), axis=1)
            middles = (attention < attention[:, -1:] / 2).sum(axis=1)
            starts.append(int(np.median(middles)) * FRAME - (_ATTENDS_AHEAD if n else _FIRST_WORD_SLACK))
        ordered = np.maximum.accumulate([*starts, self.length])
        return [int(edge) for edge in np.clip(ordered, 0, self.length)]


def _looping(tokens: Tokens) -> bool:
    return any(
        len(tokens) >= 4 * n and tokens[-4 * n :] == tokens[-n:] * 4 for n in range(1, _LOOP_TOKENS_LIMIT)
    )
