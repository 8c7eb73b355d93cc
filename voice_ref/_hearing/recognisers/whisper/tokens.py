"""Whisper's byte-pair vocabulary, for words that are already normalised."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, decoders, models

Tokens = tuple[int, ...]

END = 50256
START: Tokens = (50257, 50362)
# The adapted encoder's own start, in the last rows of the embeddings. It asks for bare words in lower case.
BARE_WORDS: Tokens = (-2, -1)
EARLIER_TEXT = 50360
NO_SPEECH = 50361


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        ids: dict[str, int] = json.loads((folder / "vocab.json").read_bytes())
        # The first line names the format.
        merges = [
            line.split() for line in (folder / "merges.txt").read_text(encoding="utf-8").splitlines()[1:]
        ]
        tokenizer = Tokenizer(models.BPE(ids, [(left, right) for left, right in merges], byte_level=True))
        tokenizer.decoder = decoders.ByteLevel()
        self._tokenizer = tokenizer.compile()
        self._pieces = [self._tokenizer.decode([token]) for token in range(len(ids))]
        self.inside_word = self.matching("(?s)[A-Za-z0-9].*")
        self._cased: dict[str, list[Tokens]] = {}

    def matching(self, pattern: str) -> np.ndarray:
        return np.flatnonzero([bool(match) for match in map(re.compile(pattern).fullmatch, self._pieces)])

    def is_wordy(self, token: int) -> bool:
        return bool(re.search(r"[A-Za-z0-9]\Z", self._pieces[token]))

    def starts_word(self, token: int) -> bool:
        return self._pieces[token].startswith(" ")

    def cased(self, spellings: Sequence[str]) -> list[Tokens]:
        """The tokens of each spelling, with and without capitals."""
        for word in spellings:
            if word not in self._cased:
                self._cased[word] = [self.encode(way) for way in (word, word.capitalize(), word.title())]
        return list(dict.fromkeys(tokens for word in spellings for tokens in self._cased[word] if tokens))

    def encode(self, text: str) -> Tokens:
        """Each word with a space before it, as Whisper writes them."""
        return tuple(token for word in text.split() for token in self._tokenizer.encode(f" {word}").ids)

    def prompt(self, earlier_text: str) -> Tokens:
        return (EARLIER_TEXT, *self.encode(earlier_text), *START)

    def decode(self, tokens: Iterable[int]) -> str:
        return self._tokenizer.decode(list(tokens)).replace("\ufffd", "")
