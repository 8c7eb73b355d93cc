"""Has the recogniser read each voice of a separated sound by itself, and times each one's answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE
from voice_ref._hearing.recognition import FAINTEST_EVIDENCE, PLAIN_EVIDENCE, Recognition
from voice_ref._hearing.speakers.cues import STRIDE
from voice_ref._hearing.speakers.frames import Floats
from voice_ref._hearing.speakers.places import mixed_down
from voice_ref._hearing.speakers.separator import Separation, Talker, overlap, peak_of

# Above this chance of a second voice, each is read apart.
_SEVERAL_CHANCE = 0.1
# A talker is not read if they are this unlikely, or if they claim this much of a likelier one's sound.
_UNLIKELY_CHANCE = 0.1
_SAME_SOUND_SHARE = 0.95
# Room for a soft consonant, or a faint last syllable.
_BEFORE_SAMPLES = RATE // 7
_AFTER_SAMPLES = RATE // 4
# The usual error in the recogniser's timing of a word.
_TIMING_ERROR_SAMPLES = RATE // 14
# For each frame, the chance that a voice's answer begins there though the voice itself did not.
_LATER_WORD_CHANCE = 0.003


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
        return mixed_down(self.samples)

    def part(self, start: int, end: int) -> "Sound":
        start = max(0, start)
        return Sound(self.samples[start:end], self.start + start, self.floor)

    def seconds(self, start: int, end: int) -> tuple[float, float]:
        return (self.start + start) / RATE, (self.start + end) / RATE


@dataclass(frozen=True)
class Stream:
    """A talker, and what was made of their voice by itself. Places count from the start of the separation."""

    talker: Talker
    recognition: Recognition

    @cached_property
    def onset(self) -> Floats:
        """For each frame, the chance that their answer begins there.

        The separator times a voice finely, but an "um" or a cough may have come before the word.
        """
        if not (answer := self.recognition.answer):
            return self.talker.onset
        away = np.abs(np.arange(len(self.talker.onset)) * STRIDE - answer.start)
        onset = (self.talker.onset + _LATER_WORD_CHANCE) * np.exp(-away / _TIMING_ERROR_SAMPLES) + 1e-12
        return np.asarray(onset / onset.sum(), np.float32)

    @cached_property
    def start(self) -> int:
        return peak_of(self.onset)

    @property
    def end(self) -> int:
        heard = self.recognition
        if heard.answer and any(word.start >= heard.answer.end for word in heard.words):
            return max(heard.answer.end, self.start + STRIDE)
        return max(self.talker.end, self.start + STRIDE)


Read = Callable[[Sound], Recognition]


def read_streams(sound: Sound, separation: Separation, together: Recognition, read: Read) -> list[Stream]:
    """`together` is of the sound as it was heard."""

    def alone(talker: Talker) -> Recognition:
        whole = Sound(talker.samples[:, None], sound.start, sound.floor)
        part = whole.part(talker.start - _BEFORE_SAMPLES, talker.end + _AFTER_SAMPLES)
        return read(part).moved(sound.start - part.start)

    talkers = separation.talkers
    if separation.several < _SEVERAL_CHANCE:
        # A doubtful word is read again, without the sounds around it.
        heard = alone(talkers[0]) if FAINTEST_EVIDENCE < together.evidence < PLAIN_EVIDENCE else together
        return [Stream(talker, heard) for talker in talkers]
    shared = overlap(talkers)
    done: dict[int, Recognition] = {}
    streams = []
    for n, talker in enumerate(talkers):
        nearest = max(done, key=lambda other: shared[n, other], default=None)
        if nearest is None or (talker.chance > _UNLIKELY_CHANCE and shared[n, nearest] < _SAME_SOUND_SHARE):
            done[nearest := n] = alone(talker)
        streams.append(Stream(talker, done[nearest]))
    return streams
