"""The words that an answer could be mistaken for, and whether anybody would guess them."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_ref._core.speech import Listen
from voice_ref._hearing.speakers.features import unit
from voice_ref._language.answers import forms, says_answer
from voice_ref._language.hints import rhymes
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import normalise
from voice_ref._language.understanding.network import Encoder

EVERYDAY_WORDS = 15000
_MOST_PLAIN_RIVALS = 30
_FULL_RIVAL_LOG_ODDS = 3.0
# A word fits the clue if it has this much of the answer's likeness to it.
_FITTING_SHARE = 0.85
_ENDINGS = ("", "e", "ed", "en", "er", "ery", "ing", "ly", "y")
# The mouth closes for these, or nearly, and the sound stops.
_STOPS = {chr(int(phone, 36)) for phone in ("P", "T", "K", "B", "D", "G", "CH", "JH", "F", "TH")}


@cache
def everyday_words() -> dict[str, str]:
    """Each word and its sound, commonest first."""
    import wordfreq  # Slow to import, and not needed until the first clue.

    words = wordfreq.top_n_list("en", EVERYDAY_WORDS, wordlist="small")
    return {word: sound for word in words if word.isalpha() and len(word) > 1 and (sound := sound_of(word))}


@lru_cache(maxsize=256)
def neighbours(answers: tuple[str, ...]) -> tuple[str, ...]:
    """Wrong words one phone away from an answer, commonest first."""
    return tuple(word for word in _within(answers, 1) if not says_answer(word, answers))


@lru_cache(maxsize=256)
def spellings(answers: tuple[str, ...]) -> tuple[str, ...]:
    """Every way in which a recogniser might write down a right answer."""
    written = [form for answer in answers for form in forms(answer)]
    joined = [form.replace(" ", "") for form in written if pronunciations(form.replace(" ", ""))]
    homophones = [word for word in _within(answers, 0) if says_answer(word, answers)]
    return tuple(dict.fromkeys([*written, *joined, *homophones]))


@lru_cache(maxsize=16)
def rivals_of(listen: Listen) -> dict[str, float]:
    """Each wrong word that could pass for the answer, and its head start in log odds.

    The judge is fitted to near words that nobody had a reason to guess, which need clear evidence.
    """
    halves = [half for way in spellings(listen.answers) for half in _halves(way)]
    related = [form for way in spellings(listen.answers)[:1] for form in _other_forms(way)]
    near = neighbours(listen.answers)
    rhyming = [word for word in near if listen.rhyme and rhymes(word, listen.rhyme)]
    full = [
        word
        for word in (*halves, *related, *rhyming, *listen.fitting)
        if not says_answer(word, listen.answers)
    ]
    return dict.fromkeys(near[:_MOST_PLAIN_RIVALS], 0.0) | dict.fromkeys(full, _FULL_RIVAL_LOG_ODDS)


@lru_cache(maxsize=16)
def fitting_the_clue(answers: tuple[str, ...], clue: str, encoder: Encoder) -> tuple[str, ...]:
    """The near words that are about as close to the clue in meaning as the answer is."""
    if not clue or not neighbours(answers):
        return ()

    def meaning(text: str) -> NDArray[np.float32]:
        return unit(encoder(normalise(text).split() or [""]).mean(axis=0))

    meant = meaning(clue)
    least = _FITTING_SHARE * float(meant @ meaning(answers[0]))
    return tuple(word for word in neighbours(answers) if meant @ meaning(word) >= least)


def ends_in_half_an_answer(text: str, answers: tuple[str, ...]) -> bool:
    halves = (half for way in spellings(answers) for half in _halves(way) if way.startswith(f"{half} "))
    return any(says_answer(" ".join(text.split()[-len(half.split()) :]), [half]) for half in halves)


@lru_cache(maxsize=256)
def may_go_on(answers: tuple[str, ...]) -> bool:
    """Whether a brief silence after the answer may be inside a longer word, like the "p" of "carpet"."""
    said = tuple(filter(None, map(sound_of, spellings(answers))))
    return any(
        _STOPS.intersection(longer[len(sound) - 1 : len(sound) + 1]) and not says_answer(word, answers)
        for word, longer in everyday_words().items()
        if longer.startswith(said)
        for sound in said
        if longer.startswith(sound) and longer != sound
    )


def _halves(answer: str) -> list[str]:
    words = answer.split()
    return [" ".join(part) for n in range(1, len(words)) for part in (words[:n], words[n:])]


def _other_forms(word: str) -> list[str]:
    """Such as "bake", "baking" and "bakery" for "baker"."""
    stems = {word.removesuffix(ending) for ending in _ENDINGS if len(word) - len(ending) >= 3}
    stems |= {stem + stem[-1] for stem in stems}
    return sorted({stem + ending for stem in stems for ending in _ENDINGS} & everyday_words().keys())


@lru_cache(maxsize=256)
def rarity(answers: tuple[str, ...]) -> float:
    """The log of the commonest spelling's rank. A recogniser guesses at common words when it is unsure."""
    ways = spellings(answers)
    return math.log(next((n for n, word in enumerate(everyday_words(), 1) if word in ways), EVERYDAY_WORDS))


def resemblance(text: str, answers: tuple[str, ...]) -> float:
    """From 0 to 1: how much of an answer's sound is in a word or two of the text."""
    words = text.split()
    runs = [" ".join(words[n : n + size]) for size in (1, 2) for n in range(len(words) - size + 1)]

    def alike(run: str, answer: str) -> float:
        sounds = sound_of(run), sound_of(answer)
        spelled = Levenshtein.normalized_similarity(run, answer)
        return (spelled + Levenshtein.normalized_similarity(*sounds)) / 2 if all(sounds) else spelled

    return max((alike(run, answer) for run in runs for answer in spellings(answers)), default=0.0)


def look_up(listen: Listen) -> None:
    """Do the slow part now, while nobody is waiting for a ruling."""
    if listen.answers:
        rivals_of(listen)
        may_go_on(listen.answers)
        rarity(listen.answers)


def _within(answers: Sequence[str], distance: int) -> list[str]:
    words = list(everyday_words())
    sounds = list(everyday_words().values())
    wanted = filter(None, (sound_of(form) for answer in answers for form in forms(answer)[:1]))
    search = partial(process.extract, scorer=Levenshtein.distance, score_cutoff=distance, limit=None)
    places = {place for sound in wanted for _, _, place in search(sound, sounds)}
    return [words[place] for place in sorted(places)]


@lru_cache(maxsize=1024)
def sound_of(words: str) -> str:
    """One character a phone, so that edit distance counts phones."""
    ways = [pronunciations(word) for word in words.split()]
    if not all(ways):
        return ""
    return "".join(chr(int(phone, 36)) for way in ways for phone in way[0].split())
