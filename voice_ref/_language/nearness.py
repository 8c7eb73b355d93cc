"""How near words and clues are in meaning, by a sentence encoder."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from voice_ref._core.clue import Clue
from voice_ref._language.understanding.network import Floats

# Texts to a unit vector each, or None if there is no encoder.
Meanings = Callable[[Sequence[str]], Floats | None]

# Cosines. About one pair in 300 of the box's answers is as near as a close guess.
_CLOSE_GUESS_COSINE = 0.52
_ON_TOPIC_COSINE = 0.42
_EACH_LATER_SENSE_COSINE = 0.04
# Reading every clue would take seconds, so only those with the nearest answers are read.
_SHORTLIST_CLUES = 80
_MOST_CLUES_ON_A_TOPIC = 40


def is_close(meanings: Meanings, guess: str, answer: str) -> bool:
    vectors = meanings((guess, answer))
    return vectors is not None and float(vectors[0] @ vectors[1]) >= _CLOSE_GUESS_COSINE


def usual_sense(meanings: Meanings, word: str, senses: Sequence[str]) -> str | None:
    """A dictionary's first sense may be a rare one. The encoder knows a word by how it is mostly used."""
    if len(senses) < 2 or (vectors := meanings((word, *senses))) is None:
        return next(iter(senses), None)
    return senses[
        int(np.argmax(vectors[1:] @ vectors[0] - _EACH_LATER_SENSE_COSINE * np.arange(len(senses))))
    ]


@lru_cache(maxsize=2)
def on_topic(meanings: Meanings, topic: str, clues: tuple[Clue, ...]) -> tuple[Clue, ...] | None:
    """The nearest first, and one for each answer: the first that is given. None if there is no encoder."""
    distinct = list({clue.answer.casefold(): clue for clue in reversed(clues)}.values())
    if (vectors := meanings([topic, *(clue.answer for clue in distinct)])) is None:
        return None
    wanted = vectors[0]
    by_answer = vectors[1:] @ vectors[0]
    shortlist = np.argsort(-by_answer)[:_SHORTLIST_CLUES]
    whole = meanings([f"{distinct[at].answer}: {distinct[at].text}" for at in shortlist])
    assert whole is not None
    cosines = (by_answer[shortlist] + whole @ wanted) / 2
    nearest = [at for at in np.argsort(-cosines) if cosines[at] >= _ON_TOPIC_COSINE]
    return tuple(distinct[shortlist[at]] for at in nearest[:_MOST_CLUES_ON_A_TOPIC])
