"""Puts names and times to what was read in a stretch of sound, which may hold several voices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voice_ref._core.speech import RATE, Listen, Match, Utterance
from voice_ref._hearing.loudness import bounds
from voice_ref._hearing.recogniser import Reading, Samples
from voice_ref._hearing.speakers import Speakers

_MARGIN = RATE // 5


@dataclass(frozen=True)
class Sound:
    # [frames, channels]
    samples: Samples
    # The place of the first frame on the sample clock.
    start: int
    # The room's level when nobody speaks.
    floor: float

    @cached_property
    def mono(self) -> Samples:
        return np.asarray(self.samples.mean(axis=1), np.float32)

    def seconds(self, offset: int) -> float:
        return (self.start + offset) / RATE


def attribute(
    sound: Sound, reading: Reading, read: Callable[[Samples], Reading], speakers: Speakers, listen: Listen
) -> list[Utterance]:
    """`reading` is of all the voices together, and `read` reads one of them alone."""
    talkers = speakers.talkers(sound.samples) if listen.answers and speakers.names else []
    if len(talkers) < 2:
        return [_one_voice(sound, reading, speakers)]
    heard = []
    for talker in talkers:
        alone = read(talker.samples)
        start, end = sound.seconds(talker.start), sound.seconds(talker.end)
        heard.append(Utterance(_text(alone), start, end, talker.speakers, alone.match, alone.clear))
    return heard


def _one_voice(sound: Sound, reading: Reading, speakers: Speakers) -> Utterance:
    if reading.answer and reading.match is not Match.WRONG:
        start, end = bounds(sound.mono, reading.answer.start, reading.answer.end, sound.floor)
    else:
        start, end = bounds(sound.mono, 0, len(sound.mono), sound.floor)
    names = (
        speakers.identify(sound.samples[max(0, start - _MARGIN) : end + _MARGIN]) if speakers.names else ()
    )
    clear = reading.clear or reading.match is Match.RIGHT
    return Utterance(_text(reading), sound.seconds(start), sound.seconds(end), names, reading.match, clear)


def _text(reading: Reading) -> str:
    """A right answer is shown as the answer, however it was first written down."""
    answer = reading.answer
    if not answer or reading.match is not Match.RIGHT:
        return reading.text
    before = [word.text for word in reading.words if word.start < answer.start]
    after = [word.text for word in reading.words if word.start >= answer.end and word.start > answer.start]
    return " ".join([*before, answer.text, *after])
