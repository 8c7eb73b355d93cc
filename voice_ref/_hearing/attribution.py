"""Puts names, times and the judge's chances to what was read in a sound, which may hold several voices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from voice_ref._core.speech import RATE, Listen, Match, Utterance
from voice_ref._hearing import judge
from voice_ref._hearing.judge import SPOKE, Verdict
from voice_ref._hearing.recognition import FAINTEST_EVIDENCE, LONGEST_BLURTS_SAMPLES, Recognition
from voice_ref._hearing.speakers.naming import SURE_CHANCE, name_speaker
from voice_ref._hearing.speakers.separator import Separation
from voice_ref._hearing.streams import Read, Sound, Stream, read_streams
from voice_ref._hearing.voice_activity import bounds
from voice_ref._language.answers import gives_answer

# How far from the answer another voice is looked for.
_RIVAL_BEFORE_SAMPLES = RATE
_RIVAL_AFTER_SAMPLES = RATE * 4 // 5
# A voice that starts within this of another cannot be told to be the earlier.
_AT_ONCE_SAMPLES = RATE // 25
# With less chance of being the answer than this, a word is a wrong guess.
_CLAIM_CHANCE = 0.08
# The chance of a second voice at which replies to "who was it?" are told apart.
_TWO_REPLIES_CHANCE = 0.3


def attribute(
    sound: Sound, heard: Recognition, read: Read, separate: Callable[[Sound], Separation], listen: Listen
) -> list[Utterance]:
    """`heard` is of all the voices together, and `read` decodes one of them alone."""
    start, end = bounds(sound.mono, 0, len(sound.mono), sound.floor)
    whole = Utterance(heard.text, *sound.seconds(start, end), (), Match.WRONG, heard.clear, heard.written)
    # Longer speech is searched for the answer only if it has a trace of it, in the scores or in the words.
    brief = end - start < LONGEST_BLURTS_SAMPLES
    traced = (heard.evidence > FAINTEST_EVIDENCE or gives_answer(heard.text, listen.answers)) and heard.answer
    if traced and not brief:
        start, end = traced.start, traced.end
    near = sound.part(start - _RIVAL_BEFORE_SAMPLES, end + _RIVAL_AFTER_SAMPLES)
    separation = separate(near)
    together = heard.moved(near.start - sound.start)
    if not separation.talkers:
        return [replace(whole, text=_text(heard, heard.match), match=heard.match)]
    blurts = brief and not (heard.clear and len({word.text for word in heard.words}) > 1)
    streams = [Stream(talker, together) for talker in separation.talkers]
    if listen.answers and (brief or traced):
        streams = read_streams(near, separation, together, read)
        voices = _Voices(
            near, streams, judge.weigh(judge.features(separation, streams, together, listen.answers))
        )
        if voices.verdict.first.sum() > _CLAIM_CHANCE:
            return _race(voices, together)
        apart = blurts and separation.several > SURE_CHANCE
    else:
        if apart := bool(listen.names) and blurts and separation.several > _TWO_REPLIES_CHANCE:
            # Those who say the same thing at once are clearer together than apart.
            pairs = zip(read_streams(near, separation, together, read), streams, strict=True)
            streams = [alone if alone.recognition.clear else mixed for alone, mixed in pairs]
        voices = _Voices(near, streams, judge.weigh_voices(separation))
    likeliest = voices.likeliest()
    if apart and len(likeliest) > 1:
        return sorted((voices.utterance(n, likeliest, {}) for n in likeliest), key=attrgetter("start"))
    main = max(likeliest or [0], key=lambda n: streams[n].talker.power.sum())
    return [replace(whole, speakers=voices.speakers(main, likeliest))]


class _Voices(NamedTuple):
    """What the judge made of a sound. A voice is the number of its stream."""

    sound: Sound
    streams: Sequence[Stream]
    verdict: Verdict

    def likeliest(self, including: int | None = None) -> list[int]:
        sets, members = np.unique(SPOKE, axis=0, return_inverse=True)
        chances = np.bincount(members.ravel(), self.verdict.accounts)
        allowed = 1 if including is None else sets[:, including]
        return [int(n) for n in np.flatnonzero(sets[np.argmax(chances * allowed)])]

    def speakers(self, voice: int, among: Sequence[int]) -> tuple[str, ...]:
        """A voice is that talker's if they spoke. If they did not, it is whoever's spoke in their place."""
        instead = (self.verdict.accounts * (1 - SPOKE[:, voice])) @ SPOKE
        chances = {s.talker.name: float(instead[n]) for n, s in enumerate(self.streams) if n not in among}
        chances[self.streams[voice].talker.name] = float(self.verdict.spoke[voice])
        # Somebody made the sound, so the chances are scaled to add up to one.
        total = sum(chances.values()) + 1e-9
        return name_speaker({name: chance / total for name, chance in chances.items()})

    def utterance(self, voice: int, among: Sequence[int], chances: dict[str, float]) -> Utterance:
        """With no `chances` it is not the answer."""
        stream = self.streams[voice]
        heard = stream.recognition
        said = sum(chances.values())
        if said > SURE_CHANCE:
            match = Match.RIGHT
        elif chances:
            match = Match.UNSURE
        else:
            match = Match.WRONG
        timed = stream if chances else stream.talker
        # Only a clear wrong guess is penalised, so one that may have been the answer is not clear.
        clear = match is Match.RIGHT or (heard.clear and bool(self.verdict.said[voice] < _CLAIM_CHANCE))
        span = self.sound.seconds(timed.start, timed.end)
        speakers = self.speakers(voice, among)
        return Utterance(_text(heard, match), *span, speakers, match, clear, chances=chances)


def _race(voices: _Voices, together: Recognition) -> list[Utterance]:
    """The likeliest first answer, which carries everybody's chance of being first, and the other voices."""
    _, streams, verdict = voices
    first = int(verdict.first.argmax())
    # One voice can seem to be two, so a doubtful extra one is kept only if it probably said the answer.
    among = [
        n
        for n in voices.likeliest(first)
        if n == first or verdict.spoke[n] > SURE_CHANCE or verdict.said[n] > 0.5
    ]
    chances = {stream.talker.name: float(verdict.first[n]) for n, stream in enumerate(streams)}
    leader = voices.utterance(first, among, chances)
    if len(among) == 1 or len(together.words) > len(among):
        clear = leader.match is Match.RIGHT or together.clear
        leader = replace(leader, text=_text(together, leader.match), clear=clear, written=together.written)
    heard = [leader]
    for n in set(among) - {first}:
        # A later answer makes a tie, or counts where the first to say it may not answer.
        said = float(verdict.said[n])
        if said > 0.5 and streams[n].start >= streams[first].start - _AT_ONCE_SAMPLES:
            other = voices.utterance(n, among, {streams[n].talker.name: said})
            heard.append(replace(other, start=max(other.start, leader.start + 1 / RATE)))
        else:
            heard.append(voices.utterance(n, among, {}))
    return sorted(heard, key=attrgetter("start"))


def _text(recognition: Recognition, match: Match) -> str:
    """A right answer is shown as the answer, however it was first written down."""
    answer = recognition.answer
    words = recognition.words
    if not answer or match is not Match.RIGHT:
        return recognition.text
    before = [word.text for word in words[:-1] if word.start + word.end < 2 * answer.start]
    return " ".join([*before, answer.text, *(word.text for word in words[1:] if word.start >= answer.end)])
