"""Decodes one segment: verifies its words, then has them attributed to speakers."""

from dataclasses import dataclass, field, replace

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.speech import WAKE_WORD, Listen, Match
from voice_ref._hearing.attribution import attribute
from voice_ref._hearing.phone_channels import PhoneChannels
from voice_ref._hearing.recognisers.replies import polite
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._hearing.speakers.frames import centred
from voice_ref._hearing.speakers.separator import Separation
from voice_ref._hearing.stages import ENDED_SAMPLES, Canceller, Diariser, Hypothesis, Segment, Verifier
from voice_ref._hearing.streams import Sound
from voice_ref._hearing.voice_activity import bounds

# The chance at which a voice is taken to be there.
_VOICE_CHANCE = 0.8


@dataclass
class Decoder:
    audio: RingBuffer
    echo: Canceller
    diariser: Diariser
    verifier: Verifier
    listen: Listen = field(default_factory=Listen)
    phones: PhoneChannels = field(default_factory=PhoneChannels)

    def decode(self, segment: Segment) -> Hypothesis:
        if self.echo.only_own_voice(segment.onset, segment.end):
            return Hypothesis(segment.start, segment.end, Recognition(), [])
        sound = Sound(centred(self.audio.between(segment.start, segment.end)), segment.start, segment.floor)
        early = None if segment.ended is None else self._separate(sound)
        ended = _voices_ended(early, len(sound.samples)) if early else 0
        if segment.ended is not None and ended <= segment.ended:
            return Hypothesis(segment.start, segment.end, Recognition(), [], segment.ended)

        work = [len(sound.samples)]

        def verify(voice: Sound) -> Recognition:
            work.append(len(voice.samples))
            return self._without_own_voice(polite(self.verifier.verify(voice.mono, self.listen)), voice)

        def separate(part: Sound) -> Separation:
            same = len(part.samples) == len(sound.samples)
            return early if early and same else self._separate(part)

        heard = self._without_own_voice(polite(self.verifier.read(sound.mono, self.listen)), sound)
        # A command stays whole, and is not searched for a hidden answer.
        listen = Listen() if WAKE_WORD in heard.text and heard.match is Match.WRONG else self.listen
        utterances = attribute(sound, heard, verify, separate, listen)
        return Hypothesis(segment.start, segment.end, heard, utterances, ended, sum(work))

    def _separate(self, sound: Sound) -> Separation:
        nearby = self.phones.between(sound.start, len(sound.samples), self.echo.delay)
        return self.diariser.separate(sound.samples, nearby)

    def _without_own_voice(self, recognition: Recognition, sound: Sound) -> Recognition:
        def own(word: Word) -> bool:
            start, end = bounds(sound.mono, word.start, word.end, sound.floor)
            return self.echo.only_own_voice(sound.start + start, sound.start + end)

        words = tuple(word for word in recognition.words if not own(word))
        if recognition.answer and own(recognition.answer):
            return Recognition(words, recognition.clear and bool(words))
        return replace(recognition, words=words, clear=recognition.clear and bool(words))


def _voices_ended(separation: Separation, length: int) -> int:
    if separation.several < _VOICE_CHANCE:
        return 0
    return sum(
        talker.chance > _VOICE_CHANCE and talker.end <= length - ENDED_SAMPLES
        for talker in separation.talkers
    )
