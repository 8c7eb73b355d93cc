"""Whether a written answer is the right word, the right word misspelled, or another word."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref._judging.dialects import other_spellings
from voice_ref._judging.letters import Differences, compare
from voice_ref._judging.slips import slip_cost
from voice_ref._judging.sounds import pronunciations
from voice_ref._judging.spoken import ARTICLES, forms, normalise, spoken_words
from voice_ref._judging.vocabulary import familiarity, frequency, likely_guesses, relatives

__all__ = ["Differences", "Spelling", "differences", "judge_spelling"]

# Longer text is compared only for equality, which bounds the work.
MOST_LETTERS = 60
_MOST_CHARACTERS = 1000

_Words = tuple[str, ...]


class Spelling(Enum):
    CORRECT = "correct"
    MISSPELLED = "misspelled"
    WRONG = "wrong"
    ASK = "ask"


_BEST_FIRST = (Spelling.CORRECT, Spelling.MISSPELLED, Spelling.ASK, Spelling.WRONG)


def judge_spelling(answer: str, attempt: str, accept: Sequence[str] = ()) -> Spelling:
    """Rule on a written attempt at `answer`, or at any of the alternatives in `accept`."""
    answer, attempt = answer.strip(), attempt.strip()
    if attempt and attempt.casefold() == answer.casefold():
        return Spelling.CORRECT
    if len(attempt) > _MOST_CHARACTERS:
        return Spelling.WRONG
    spellings, readings = _right_spellings(answer, tuple(accept)), _readings(attempt)
    if {"".join(words) for words in readings} & {"".join(words) for words in spellings}:
        return Spelling.CORRECT
    verdicts = [_judge(right, written, spellings) for right in spellings for written in readings]
    return min(verdicts, key=_BEST_FIRST.index, default=Spelling.WRONG)


def differences(answer: str, attempt: str, accept: Sequence[str] = ()) -> Differences:
    """The right spelling that the attempt is nearest to, and the letters in which the two differ."""
    spellings = _right_spellings(answer.strip(), tuple(accept)) or {(): 0.0}
    readings = ["".join(words)[:MOST_LETTERS] for words in _readings(attempt.strip()[:_MOST_CHARACTERS])]

    def distance(pair: tuple[_Words, str]) -> float:
        right, written = "".join(pair[0])[:MOST_LETTERS], pair[1]
        return -1 if right == written else slip_cost(right, written) + spellings[pair[0]]

    right, written = min(product(spellings, readings or [""]), key=distance)
    # As the card has it, with its capitals, hyphens and accents.
    on_card = (text.strip() for text in (answer, *accept) if normalise(text).split() == list(right))
    return compare(next(on_card, " ".join(right)), written)


@lru_cache(maxsize=1024)
def _right_spellings(answer: str, accept: tuple[str, ...]) -> dict[_Words, float]:
    """Every spelling that is correct, each with the cost of supposing that the child aimed at it."""
    found: dict[_Words, float] = {}
    for text in (answer, *accept):
        given, *others = [tuple(form.split()) for form in forms(text[:_MOST_CHARACTERS])] or [()]
        for words in (given, *_true_forms(given, others)) if given else ():
            ways = [(word, *sorted(other_spellings(word))) for word in words]
            for way in islice(product(*ways), 8):
                cost = (0.0 if words == given else 2.0) + (0.0 if way == words else 0.5)
                found[way] = min(cost, found.get(way, cost))
    return found


def _true_forms(given: _Words, others: list[_Words]) -> list[_Words]:
    """Leaves out plurals that only sound right, such as "knifes" and "potatos"."""

    def use(words: _Words) -> float:
        return min((frequency(word) for word in words if word not in given), default=0.0)

    commonest = max(map(use, others), default=0.0)
    return [words for words in others if use(words) > commonest - 1]


def _readings(attempt: str) -> list[_Words]:
    words = tuple(spoken_words(attempt))
    if len(words) > 1 and words[0] in ARTICLES:
        return [words[1:], words]
    return [words] if words else []


def _judge(right: _Words, written: _Words, spellings: dict[_Words, float]) -> Spelling:
    word, attempt = "".join(right), "".join(written)
    if max(len(word), len(attempt)) > MOST_LETTERS:
        return Spelling.WRONG
    fellows = {word for words in spellings for word in words}
    if len(right) == len(written) > 1:
        # One by one, or the shared word of "sea horse" and "sea house" would hide the other.
        verdicts = [
            _judge_word(ours, theirs, spellings[right], fellows)
            for ours, theirs in zip(right, written, strict=True)
            if ours != theirs
        ]
        return max(verdicts, key=_BEST_FIRST.index)
    if len(written) > len(right) and set(right) <= set(written):
        # "Polar bear" for "bear", or two guesses at once.
        return Spelling.ASK
    return _judge_word(word, attempt, spellings[right], fellows)


def _judge_word(word: str, attempt: str, detour: float, fellows: set[str]) -> Spelling:
    if set(pronunciations(word)) & set(pronunciations(attempt)):
        return Spelling.MISSPELLED
    cost = slip_cost(word, attempt) + detour
    spare = _allowance(word, attempt) - cost
    if spare < -P["doubt"]:
        return Spelling.WRONG
    if known := familiarity(attempt):
        spare = min(spare, P["w0"] - P["w1"] * known - cost)
        if spare < -P["wdoubt"]:
            return Spelling.ASK if attempt in relatives(word) else Spelling.WRONG
    if spare < 0 or _has_rival(attempt, cost, fellows | relatives(word)):
        return Spelling.ASK
    return Spelling.MISSPELLED


P = dict(a=2.0, b=1.2, doubt=2.5, w0=9.0, w1=2.0, wdoubt=2.0, r0=12.0, r1=1.5)


def _allowance(word: str, attempt: str) -> float:
    """Longer words have room for more slips before they could be anything."""
    return P["a"] + P["b"] * (len(word) + len(attempt)) / 2


def _has_rival(attempt: str, cost: float, same_word: set[str]) -> bool:
    """Whether the attempt is a much better try at some other common word."""
    if cost < P["r0"] - P["r1"] * 6:
        return False
    near = process.extract(attempt, likely_guesses(), scorer=OSA.distance, score_cutoff=2, limit=8)
    return any(
        slip_cost(rival, attempt) + P["r0"] - P["r1"] * min(familiarity(rival), 5) < cost
        for rival, _, _ in near
        if rival != attempt and rival not in same_word
    )
