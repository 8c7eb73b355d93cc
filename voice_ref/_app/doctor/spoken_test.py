"""How well each engine hears the people at this table."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_ref._app.doctor.recording import record
from voice_ref._audio.interface import AudioInterface, Block
from voice_ref._audio.monitor import decibels
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, Listen, Match
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.stages import Engine

# Each word to say, and a near miss that it must not be taken for.
WORDS = {
    "kettle": "cattle",
    "mouse": "house",
    "rocket": "pocket",
    "carrot": "parrot",
    "moon": "spoon",
    "pillow": "willow",
}
_REPLY_SECONDS = 5.0
_PAUSE_SECONDS = 0.7
_SHORTEST_WORD_SECONDS = 0.15
_ABOVE_NOISE_DB = 12.0
_FAINTEST_DB = -60.0
SLOW_SECONDS = 1.0


@dataclass(frozen=True)
class Score:
    engine: str
    heard: int
    # Words that it would have asked for again.
    unsure: int
    # Words that it would have accepted as their near miss.
    fooled: int
    # Of computing, for each word.
    seconds: float


def record_reply(card: AudioInterface, noise: float) -> Samples | None:
    """Until the speaker pauses; None if nobody speaks."""
    spoken = paused = 0.0

    def finished(block: Block) -> bool:
        nonlocal spoken, paused
        seconds = len(block.mic) / RATE
        if decibels(float(block.mic.var(axis=0).max())) > max(noise + _ABOVE_NOISE_DB, _FAINTEST_DB):
            spoken = spoken + seconds
            paused = 0
        else:
            paused += seconds
        return spoken >= _SHORTEST_WORD_SECONDS and paused >= _PAUSE_SECONDS

    take = record(card, _REPLY_SECONDS, finished)
    return take.mic if spoken >= _SHORTEST_WORD_SECONDS else None


def score(engine: Engine, quiet: Samples, replies: dict[str, Samples]) -> Score:
    began = time.process_time()
    verdicts = [_verdict(engine, quiet, reply, word) for word, reply in replies.items()]
    seconds = (time.process_time() - began) / len(replies)
    misses = [_verdict(engine, quiet, reply, WORDS[word]) for word, reply in replies.items()]
    right = verdicts.count(Match.RIGHT)
    unsure = verdicts.count(Match.UNSURE)
    return Score(engine.name, right, unsure, misses.count(Match.RIGHT), seconds)


def best(scores: Sequence[Score]) -> Score:
    """One word's difference is luck, so it does not unseat an engine that is listed earlier and keeps up."""

    def merit(each: Score) -> float:
        slowness = 2 if each.seconds > SLOW_SECONDS else 0
        return each.heard + each.unsure / 2 - 2 * each.fooled - slowness

    return next(each for each in scores if merit(each) >= max(map(merit, scores)) - 1)


def _verdict(engine: Engine, quiet: Samples, reply: Samples, answer: str) -> Match:
    sound = np.concatenate([quiet, reply, quiet])
    listener = Listener(engine, sound.shape[1])
    listener.listen(Listen(answers=(answer,)))
    matches = {heard.match for heard in listener.feed(sound, np.zeros(len(sound), np.float32))}
    return next((match for match in (Match.RIGHT, Match.UNSURE) if match in matches), Match.WRONG)
