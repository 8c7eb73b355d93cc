"""Whether a written answer is the right word, the right word misspelled, or another word."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from itertools import islice, product

from rapidfuzz import fuzz, process

from voice_ref._language.answers import ARTICLES, forms
from voice_ref._language.spelling.dialects import other_spellings
from voice_ref._language.spelling.differences import Differences, compare
from voice_ref._language.spelling.marks import is_exactly, tidied, wrong_marks
from voice_ref._language.spelling.phonics import as_heard
from voice_ref._language.spelling.slips import slip_cost
from voice_ref._language.text import normalise, spoken_words
from voice_ref._language.vocabulary import familiarity, frequency, is_listed, likely_guesses, relatives

__all__ = ["Differences", "Spelling", "differences", "judge_spelling"]

# Longer text is compared only for equality, which bounds the work.
_MOST_LETTERS = 60
_MOST_CHARACTERS = 1000
_MOST_RIVALS = 10

# Costs, on the scale of `slip_cost`.
_SAME_SOUND_COST = 1.3
_SMALL_SLIP_COST = 2.5
_TWO_SMALL_SLIPS_COST = 4.0
_DOUBT_COST = 2.5
# The child has heard the clue, so the answer is far likelier than any other word.
_HEAD_START_COST = 3.2
_HEAD_START_COST_PER_LETTER = 0.5
_NOTHING_IN_COMMON_COST = 4.0
# Almost any string of letters is within this cost of some word.
_FURTHEST_RIVAL_COST = 8.0
# Frequencies, on the scale of `familiarity`.
_RARE_WORD_ZIPF = 2.3
_WORD_OF_ITS_OWN_ZIPF = 3.0
_EVERYDAY_WORD_ZIPF = 3.5
_COMMON_WORD_ZIPF = 4.0
_COMMONEST_RIVAL_ZIPF = 4.5

_Words = tuple[str, ...]


class Spelling(Enum):
    CORRECT = "correct"
    MISSPELLED = "misspelled"
    WRONG = "wrong"
    ASK = "ask"


_BEST_FIRST = (Spelling.MISSPELLED, Spelling.ASK, Spelling.WRONG)


def judge_spelling(
    answer: str,
    attempt: str,
    accept: Sequence[str] = (),
    *,
    strict: bool = False,
    aloud: bool = False,
    capitals: bool = True,
) -> Spelling:
    """Rule on a written attempt at `answer`, or at any of the alternatives in `accept`.

    When `strict`, only these very spellings are correct. Then `aloud` says that the attempt is bare letters,
    with no capitals, accents, apostrophes, hyphens or spaces to mark. `capitals` is false for a list that
    gives every word one.
    """
    answer, attempt = answer.strip(), attempt.strip()
    if not strict:
        return _judge_leniently(answer, attempt, accept)
    if len(attempt) > _MOST_CHARACTERS:
        return Spelling.WRONG
    rights = [text[:_MOST_CHARACTERS] for text in (answer, *accept)]

    def is_right(text: str) -> bool:
        if aloud:
            return bool(_letters(text)) and _letters(text) in map(_letters, rights)
        return any(is_exactly(right, text, capitals=capitals) for right in rights)

    if normalise(attempt).isdigit() and not any(map(str.isdigit, "".join(rights))):
        return Spelling.WRONG
    if is_right(attempt):
        return Spelling.CORRECT
    first, _, rest = tidied(attempt).partition(" ")
    if first.lower() in ARTICLES and is_right(rest):
        return Spelling.ASK
    verdict = _judge_leniently(answer, attempt, accept)
    return Spelling.MISSPELLED if verdict is Spelling.CORRECT else verdict


def _letters(text: str) -> str:
    return "".join(spoken_words(text))


def _judge_leniently(answer: str, attempt: str, accept: Sequence[str]) -> Spelling:
    if attempt and attempt.casefold() == answer.casefold():
        return Spelling.CORRECT
    if len(attempt) > _MOST_CHARACTERS:
        return Spelling.WRONG
    spellings = _right_spellings(answer, tuple(accept))
    readings = _readings(attempt)
    if {"".join(words) for words in readings} & {"".join(words) for words in spellings}:
        return Spelling.CORRECT
    best = Spelling.WRONG
    for right, written in product(spellings, readings):
        best = min(best, _judge(right, written, spellings), key=_BEST_FIRST.index)
        if best is Spelling.MISSPELLED:
            break
    return best


def differences(
    answer: str,
    attempt: str,
    accept: Sequence[str] = (),
    *,
    strict: bool = False,
    aloud: bool = False,
    capitals: bool = True,
) -> Differences:
    """The right spelling that the attempt is nearest to, and the letters in which the two differ."""
    if strict:
        spellings = {tuple(normalise(text[:_MOST_CHARACTERS]).split()): 0.0 for text in (answer, *accept)}
    else:
        spellings = _right_spellings(answer.strip(), tuple(accept)) or {(): 0.0}
    readings = ["".join(words)[:_MOST_LETTERS] for words in _readings(attempt.strip()[:_MOST_CHARACTERS])]

    def distance(pair: tuple[_Words, str]) -> float:
        right = "".join(pair[0])[:_MOST_LETTERS]
        written = pair[1]
        return -1 if right == written else slip_cost(right, written) + spellings[pair[0]]

    right, written = min(product(spellings, readings or [""]), key=distance)
    # As the card has it, with its capitals, hyphens and accents.
    on_card = (text.strip() for text in (answer, *accept) if normalise(text).split() == list(right))
    found = compare(next(on_card, " ".join(right)), written)
    if strict and not aloud:
        return replace(
            found, marks=wrong_marks(found.spelling, attempt[:_MOST_CHARACTERS], capitals=capitals)
        )
    return found


@lru_cache(maxsize=1024)
def _right_spellings(answer: str, accept: tuple[str, ...]) -> dict[_Words, float]:
    """Every spelling that is correct, each with the cost of supposing that the child aimed at it."""
    found: dict[_Words, float] = {}
    for text in (answer, *accept):
        given, *others = [tuple(form.split()) for form in forms(text[:_MOST_CHARACTERS])] or [()]
        if not given:
            continue
        for words in (given, *_true_forms(given, others)):
            ways = [(word, *sorted(other_spellings(word))) for word in words]
            for way in islice(product(*ways), 8):
                cost = (0.0 if words == given else 2.0) + (0.0 if way == words else 0.5)
                found[way] = min(cost, found.get(way, cost))
    return found


def _true_forms(given: _Words, others: list[_Words]) -> list[_Words]:
    """Leaves out plurals that only sound right, such as "knifes", "potatos" and "sheeps"."""
    if all(map(is_listed, given)):
        others = [words for words in others if all(map(is_listed, words))]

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
    if max(len(word), len(attempt)) > _MOST_LETTERS:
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
    known = familiarity(attempt)
    if frequency(attempt) and as_heard(word) & as_heard(attempt):
        return Spelling.MISSPELLED
    head_start = _head_start(word, attempt)
    cost = slip_cost(word, attempt, head_start + _FURTHEST_RIVAL_COST + _DOUBT_COST) + detour
    if cost <= _SAME_SOUND_COST and known < _COMMON_WORD_ZIPF and not _is_kin(word, attempt):
        # A child who writes "wit" for "white" has spelled by ear, and hit on a word by chance.
        return Spelling.MISSPELLED
    if known >= _WORD_OF_ITS_OWN_ZIPF or (known >= _RARE_WORD_ZIPF and cost > _SMALL_SLIP_COST):
        # "Hop" may be a try at "hope", and "swim" may do for "swimming", but only a person can say.
        doubtful = cost <= (_SMALL_SLIP_COST if known >= _EVERYDAY_WORD_ZIPF else _TWO_SMALL_SLIPS_COST)
        return Spelling.ASK if doubtful or _is_kin(word, attempt) else Spelling.WRONG
    excess = cost - head_start
    if 0 < excess <= _FURTHEST_RIVAL_COST + _DOUBT_COST:
        excess -= _rival_cost(attempt, fellows | relatives(word))
    if excess > _DOUBT_COST:
        return Spelling.WRONG
    if excess > 0 or (known and cost > _TWO_SMALL_SLIPS_COST):
        return Spelling.ASK
    return Spelling.MISSPELLED


def _is_kin(word: str, other: str) -> bool:
    """The same word with another ending, or cut short as "hippo" and "phone" are."""
    clipped = 5 <= len(other) <= len(word) - 4 and (word.startswith(other) or word.endswith(other))
    return clipped or other in relatives(word)


def _head_start(word: str, attempt: str) -> float:
    """A longer word is allowed more slips. Extra letters in the attempt do not add to the allowance."""
    letters = (len(word) + min(len(word), len(attempt))) / 2
    unshared = 1 - fuzz.ratio(word, attempt) / 100
    return _HEAD_START_COST + _HEAD_START_COST_PER_LETTER * letters - _NOTHING_IN_COMMON_COST * unshared


def _rival_cost(attempt: str, same_word: set[str]) -> float:
    """The cost of the attempt as a try at some other word, as "hors" is at "horse". Rare words cost more."""
    best = _FURTHEST_RIVAL_COST
    for rival, _, _ in process.extract(attempt, likely_guesses(), scorer=fuzz.ratio, limit=_MOST_RIVALS):
        if rival != attempt and rival not in same_word:
            rarity = max(0.0, _COMMONEST_RIVAL_ZIPF - frequency(rival))
            best = min(best, rarity + slip_cost(rival, attempt, best - rarity))
    return best
