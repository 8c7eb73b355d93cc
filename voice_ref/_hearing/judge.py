"""Weighs every account of a sound, in which each talker kept silent, said something else, or said the answer.

training/judge.py fits the weights, on speakers and rooms that the networks never heard.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from voice_ref._core.speech import RATE
from voice_ref._hearing import fitted
from voice_ref._hearing.recognisers.rivals import rarity, resemblance, sound_of, spellings
from voice_ref._hearing.recognition import Recognition
from voice_ref._hearing.speakers.cues import STRIDE
from voice_ref._hearing.speakers.frames import Floats, loudness, power_of
from voice_ref._hearing.speakers.naming import UNKNOWN
from voice_ref._hearing.speakers.separator import MOST_TALKERS, MOST_VOICES, Separation, overlap, softmax
from voice_ref._hearing.streams import Stream
from voice_ref._language.answers import gives_answer

_ACCOUNTS = np.array(
    [states for states in product(range(3), repeat=MOST_TALKERS) if np.count_nonzero(states) <= MOST_VOICES]
)
# [accounts, talkers]
SPOKE = (_ACCOUNTS > 0).astype(np.float32)
SAID = (_ACCOUNTS == 2).astype(np.float32)
# [accounts, kinds]: none, one, two or more said the answer.
HOW_MANY = np.eye(4, dtype=np.float32)[np.minimum(SAID.sum(axis=1), 3).astype(int)]
_IMPOSSIBLE_LOG_ODDS = -60.0


class Features(NamedTuple):
    """Padded to MOST_TALKERS, and scaled to about the range from -2 to 2."""

    # [accounts]: the separator's log odds, and those that rule out the padding.
    prior: Floats
    impossible: Floats
    # [talkers, features]
    talkers: Floats
    # [features]
    whole: Floats
    # [talkers, talkers, features]
    pairs: Floats
    # [talkers, talkers, 2]: the log chance that one began before another, by the word and by the voice.
    earlier: Floats


class Verdict(NamedTuple):
    """Chances, for each stream."""

    spoke: Floats
    said: Floats
    first: Floats
    # [accounts], to go with SPOKE.
    accounts: Floats


def _prior(separation: Separation) -> tuple[Floats, Floats]:
    odds = np.zeros(MOST_TALKERS, np.float32)
    odds[: len(separation.talkers)] = [talker.odds for talker in separation.talkers]
    impossible = np.asarray(
        _IMPOSSIBLE_LOG_ODDS * SPOKE[:, len(separation.talkers) :].any(axis=1), np.float32
    )
    prior = SPOKE @ odds + separation.count_odds[SPOKE.sum(axis=1).astype(int)]
    return prior - (prior + impossible).max(), impossible


def _of_words(heard: Recognition, answers: tuple[str, ...], phones: int) -> list[float]:
    scores = heard.scores
    return [
        heard.evidence / 5 + 1.5,
        1.5 - np.log1p(-scores.word),
        1.5 - np.log1p(-scores.phones),
        max(scores.phones / phones, -4) + 1.5,
        1.5 - np.log1p(-scores.opening),
        1.5 - np.log1p(-scores.ending),
        max(scores.best_word, -3) + 1,
        np.clip(scores.lead / 5, -2.5, 1.5),
        np.tanh(scores.lead / 2),
        3 * resemblance(heard.text, answers) - 1.5,
        np.log1p(len(heard.words)) - 0.7,
        2 * gives_answer(heard.text, answers) - 0.5,
    ]


def _earlier(onsets: Sequence[Floats]) -> Floats:
    begins = np.stack([onset / onset.sum() for onset in onsets])
    still_to_come = 1 - np.cumsum(begins, axis=1) + begins / 2
    return np.asarray(np.log(np.clip(begins @ still_to_come.T, 2e-3, 1)), np.float32)


def features(
    separation: Separation, streams: Sequence[Stream], together: Recognition, answers: tuple[str, ...]
) -> Features:
    talkers = separation.talkers
    count = len(streams)
    power = power_of(talkers[0].spectra) + 1e-14
    level = loudness(power)
    shared = overlap(talkers)
    phones = min((len(sound_of(way) or way) for way in spellings(answers)), default=1)
    whole = [1, *_of_words(together, answers, phones), np.log(phones) * 2 - 3, 2 * separation.several - 1]
    din = np.log10(np.quantile(level, 0.1) / level.max() + 1e-4) + 3
    still_talking = level[-3:].max() > level.max() / 20
    whole += [2 * separation.count_chances[0], din, still_talking, min(len(talkers[0].spectra) - 1, 2) / 2]
    whole += [rarity(answers) / 2 - 3.3]
    words = np.array([_of_words(stream.recognition, answers, phones) for stream in streams])
    chances = np.array([t.chance for t in talkers])
    starts = np.array([s.start for s in streams]) / RATE
    each = []
    for n, (talker, stream) in enumerate(zip(talkers, streams, strict=True)):
        others = np.where(np.arange(count) == n, 0, chances)
        # The answer leaks into the streams of those who spoke over it, but is plainer in its own.
        behind = np.tanh(words[:, 0] - words[n, 0])
        purity = (talker.mask * talker.power).sum() / (talker.power.sum() + 1e-14)
        opening = slice(stream.start // STRIDE, stream.start // STRIDE + 10)
        answer = stream.recognition.answer
        seconds_a_phone = (stream.end - stream.start) / RATE / phones
        each.append(
            [
                *words[n],
                *whole[1:],
                2 * talker.chance - 1,
                talker.name == UNKNOWN,
                talker.young,
                4 * purity - 3,
                np.log10(talker.power.sum() / power.sum() + 1e-3) + 0.5,
                2 * np.sqrt(talker.power[opening].sum() / (power[opening].sum() + 1e-14)) - 1,
                np.log((talker.end - talker.start) / RATE + 0.1) + 0.6,
                np.log(seconds_a_phone + 0.02) + 2,
                talker.activity[-2:].mean(),
                5 * min((len(power) * STRIDE - stream.end) / RATE, 0.4) - 1,
                np.tanh(5 * (answer.start - talker.start) / RATE) if answer else 0,
                5 * talker.onset.max() - 1,
                (others * behind).max(),
                (others * behind).min(),
                2 * (others * shared[n] * behind).sum(),
                2 * (others * shared[n]).max(),
                (others * np.tanh(5 * (starts[n] - starts))).sum(),
                any(stream.recognition is other.recognition for other in streams[:n]),
            ]
        )
    pairs, earlier = np.zeros((2, MOST_TALKERS, MOST_TALKERS, 3), np.float32)
    gaps = np.minimum(np.abs(starts[:, None] - starts), 0.3) / 0.3
    pairs[:count, :count] = np.triu([np.ones((count, count)), shared, gaps], 1).transpose(1, 2, 0)
    earlier[:count, :count, 0] = _earlier([stream.onset for stream in streams])
    earlier[:count, :count, 1] = _earlier([talker.onset for talker in talkers])
    padded = np.pad(np.array(each, np.float32), ((0, MOST_TALKERS - count), (0, 0)))
    return Features(*_prior(separation), padded, np.array(whole, np.float32), pairs, earlier[..., :2])


def log_odds(weights: Mapping[str, Any], seen: Any, tables: Sequence[Any] = (SPOKE, SAID, HOW_MANY)) -> Any:
    """Of each account, and within it of each talker's being first. The fit passes PyTorch's tensors."""
    spoke, said, how_many = tables
    hidden = (seen.talkers @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    each = hidden @ weights["output"] + seen.talkers @ weights["direct"] + weights["output_bias"]
    both = (((seen.pairs @ weights["pairs"]) @ said.T) * said.T).sum(-2)
    odds = each[..., 0] @ spoke.T + each[..., 1] @ said.T + seen.whole @ weights["how_many"] @ how_many.T
    first = said @ (seen.earlier @ weights["earlier"]).swapaxes(-1, -2) + each[..., None, :, 2]
    accounts = weights["trust"] * seen.prior + seen.impossible + odds + both
    return accounts, first + _IMPOSSIBLE_LOG_ODDS * (1 - said)


@cache
def _weights() -> dict[str, Floats]:
    return fitted.load("judge")


def weigh(seen: Features) -> Verdict:
    accounts, first = map(softmax, log_odds(_weights(), seen))
    return Verdict(accounts @ SPOKE, accounts @ SAID, accounts @ (first * SAID), accounts)


def weigh_voices(separation: Separation) -> Verdict:
    """For speech that cannot be an answer."""
    prior, impossible = _prior(separation)
    accounts = softmax(_weights()["trust"] * prior + impossible + _IMPOSSIBLE_LOG_ODDS * SAID.any(axis=1))
    return Verdict(accounts @ SPOKE, accounts @ SAID, accounts @ SAID, accounts)
