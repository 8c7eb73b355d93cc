"""Whole clues at a simulated table, of every kind that the judge must tell apart."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from training.effects import decibels, pick
from training.recordings import Word
from training.tables import Scene, Speech, manner_of
from voice_ref._core.speech import RATE
from voice_ref._hearing.recognisers.rivals import everyday_words, neighbours, rarity, sound_of
from voice_ref._language.answers import says_answer

# How often each happens. These are the judge's priors.
KINDS = {
    "alone": 24, "echo": 4, "phrase": 12, "two words": 2, "stranger": 4.5,
    "race": 10, "close race": 4, "crossed": 10, "pile": 16, "close pile": 2, "three right": 1, "one right": 3,
    "wrong": 11, "near": 6, "longer": 1.5, "half": 2.5, "halves": 0.5, "chatter": 6, "wrong pair": 3,
    "wrong pile": 5, "silent": 1, "noises": 2,
}  # fmt: skip
# The other players who speak: whether they say the same word, and how many seconds after the first.
_OTHERS = {
    "race": [(True, 0.15, 0.6)],
    "close race": [(True, 0.06, 0.3)],
    "crossed": [(False, -0.6, 0.4)],
    "pile": [(True, 0.15, 0.6), (False, -0.6, 0.4)],
    "close pile": [(True, 0.06, 0.3), (False, -0.6, 0.4)],
    "three right": [(True, 0.06, 0.5), (True, 0.1, 0.7)],
    "one right": [(False, -0.6, 0.4)] * 2,
    "halves": [(False, 0.5, 0.9)],
    "wrong pair": [(False, -0.5, 0.5)],
    "wrong pile": [(False, -0.6, 0.4)] * 2,
}
_FIRST_WORD_SAMPLES = RATE * 3 // 2
_SCENE_SAMPLES = 6 * RATE


@dataclass
class Clue:
    answer: str
    scene: Scene
    played: np.ndarray | None = None

    def answer_in(self, turn):
        """The first and last samples of the answer, if this turn says it."""
        size = len(self.answer.split())
        for words in zip(*(turn.words[n:] for n in range(size)), strict=False):
            if says_answer(" ".join(word.text for word in words), [self.answer]):
                return words[0].start, words[-1].end
        return None


def make_clue(table, kind, rng):
    """None if the people at this table never said the words that it needs."""
    first, *others = rng.permutation(table.players)
    first = table.players if kind == "stranger" else first
    joining_in = list(zip(others, _OTHERS.get(kind, ()), strict=False))
    words = set(table.voices[first].vocabulary).intersection(
        *(table.voices[n].vocabulary for n, (same, *_) in joining_in if same)
    )
    if not words or len(joining_in) < len(_OTHERS.get(kind, ())):
        return None
    word = pick(rng, sorted(words))
    manner = manner_of(rng)
    scene = Scene(table, _SCENE_SAMPLES, rng)
    at = _FIRST_WORD_SAMPLES + rng.integers(RATE // 4)
    more_words = rng.integers(1, 9)
    speech = table.voices[first].say(rng, word, more_words if kind in ("phrase", "chatter") else 0, manner)
    if kind == "two words":
        speech = _joined(speech, table.voices[first].say(rng, manner=manner), rng)
    if kind not in ("silent", "noises"):
        scene.add(first, speech, at)
    for n, (same, *gap) in joining_in:
        said = table.voices[n].say(rng, word if same else None, manner=manner)
        scene.add(n, said, at + int(rng.uniform(*gap) * RATE))
    if kind == "noises" or rng.random() < (0.25 if table.noise else 0.05):
        scene.add_noise(pick(rng, others), at + int(rng.uniform(-1.2, 0.3) * RATE))
    elif scene.turns and rng.random() < 0.06:
        turn = pick(rng, scene.turns)
        scene.add_noise(turn.voice, turn.words[0].start - rng.integers(1200, 6000), ending=True)
    answer = _answer(kind, word, scene, rng)
    if not answer:
        return None
    clue = Clue(answer, scene)
    if kind in ("echo", "silent"):
        clue.played = _read_aloud(clue, kind, rng)
    return clue


def _answer(kind, word, scene, rng):
    if kind in ("two words", "halves"):
        return " ".join(each.text for turn in scene.turns for each in turn.words)
    if kind == "half":
        return " ".join(rng.permutation([word, pick(rng, _by_length()[rng.integers(3, 6)][:1500])]))
    if kind == "near":
        # Vowels are the hardest to tell apart, and some people recorded words that differ in nothing else.
        own = set(scene.table.voices[scene.turns[0].voice].vocabulary)
        near = neighbours((word,))
        choices = [other for other in near if other in own and rng.random() < 0.7]
        choices = choices or _as_common(word, near, 4)
    elif kind == "longer":
        choices = [word[:n] for n in range(3, len(word) - 1) if word[:n] in everyday_words()]
    elif kind.startswith("wrong") or kind in ("chatter", "noises"):
        # As long as the right answers and as common, or the judge would learn to go by that.
        choices = _as_common(word, _by_length().get(len(sound_of(word)), ()), 30)
        choices = [other for other in choices if other not in neighbours((word,))]
    else:
        return word
    answer = pick(rng, choices) if choices else None
    said = " ".join(each.text for turn in scene.turns for each in turn.words)
    return None if not answer or says_answer(said, [answer]) else answer


def _as_common(word, others, count):
    """Those that are nearest to it in how often they are said."""
    own = rarity((word,))
    return sorted(others, key=lambda other: abs(_rarities()[other] - own))[:count]


@cache
def _rarities():
    return {word: np.log(rank) for rank, word in enumerate(everyday_words(), 1)}


@cache
def _by_length():
    words = defaultdict(list)
    for word, sound in everyday_words().items():
        words[len(sound)].append(word)
    return dict(words)


def _joined(first, second, rng):
    gap = int(rng.choice([0, rng.uniform(0, 0.9)]) * RATE)
    later = len(first.samples) + gap
    words = [*first.words, *(Word(word.text, word.start + later, word.end + later) for word in second.words)]
    return Speech(np.concatenate([first.samples, np.zeros(gap, np.float32), second.samples]), words)


def _read_aloud(clue, kind, rng):
    """The stranger's voice stands in for the referee's, through a small loudspeaker and a late sound card."""
    table, scene = clue.scene.table, clue.scene
    lines = [table.voices[-1].say(rng, before=6) for _ in range(4)]
    if kind == "silent":
        clue.answer = lines[1].words[-1].text or clue.answer
    played = np.resize(np.concatenate([line.samples for line in lines]), scene.length)
    played *= 0.08 / played.std()
    bent = np.tanh(3 * played) / 3 / 0.08 * decibels(rng, -5, 6)
    scene.noises.append(table.from_elsewhere(np.pad(bent, (1600 + rng.integers(600, 3000), 0)), scene.length))
    return played.astype(np.float32)
