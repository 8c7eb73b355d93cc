"""Beam search. A pass of the decoder costs much the same for several transcripts as for one."""

import math

import numpy as np

from voice_ref._core.speech import RATE
from voice_ref._hearing.recognisers.whisper.network import Tree
from voice_ref._hearing.recognisers.whisper.tokens import END, Tokens, Vocabulary
from voice_ref._language.text import normalise

_BEAM_WIDTH = 4
_TOKENS_A_SECOND = 7
# A transcript is dropped when it is this far behind the best.
_MOST_LOG_CHANCE_BEHIND = 5.0
# Added to the log chance for each token, since the shortest transcript would otherwise win.
_TOKEN_BONUS_LOG_CHANCE = 0.3


def likeliest(tree: Tree, vocabulary: Vocabulary, prompt: Tokens, length: int) -> Tokens:
    growing: dict[Tokens, float] = {(): 0}
    best = Tokens()
    best_score = -math.inf
    for _ in range(3 + _TOKENS_A_SECOND * length // RATE):
        tree.grow(prompt + tokens for tokens in growing)
        longer = {}
        for tokens, score in growing.items():
            chances = tree.after(prompt + tokens)[: END + 1]
            if score + chances[END] > best_score:
                best = tokens
                best_score = score + float(chances[END])
            likely = np.flatnonzero(chances[:END] > chances.max() - _MOST_LOG_CHANCE_BEHIND)
            for token in likely[np.argsort(-chances[likely])[: 2 * _BEAM_WIDTH]].tolist():
                longer[(*tokens, token)] = score + float(chances[token]) + _TOKEN_BONUS_LOG_CHANCE
        growing = _distinct(
            longer, vocabulary, max(best_score, max(longer.values(), default=0) - _MOST_LOG_CHANCE_BEHIND)
        )
        if not growing:
            return best
    # It was cut off, or is repeating itself.
    return best if best_score > max(growing.values()) - _MOST_LOG_CHANCE_BEHIND else next(iter(growing))


def _distinct(scores: dict[Tokens, float], vocabulary: Vocabulary, least: float) -> dict[Tokens, float]:
    """The best few that differ in their words, and not only in capitals or marks."""
    kept: dict[tuple[str, bool], Tokens] = {}
    for tokens in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[tokens] > least and len(kept) < _BEAM_WIDTH:
            kept.setdefault((normalise(vocabulary.decode(tokens)), vocabulary.is_wordy(tokens[-1])), tokens)
    return {tokens: scores[tokens] for tokens in kept.values()}
