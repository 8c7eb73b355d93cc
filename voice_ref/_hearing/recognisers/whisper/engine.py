"""Whisper as a verifier: the answer is scored against the sound, beside its nearest rivals."""

import math
import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, WAKE_WORD, Listen, Match
from voice_ref._hearing.recognisers.rivals import rivals_of, spellings
from voice_ref._hearing.recognisers.whisper.dictation import Dictation, is_noise
from voice_ref._hearing.recognisers.whisper.network import FRAME, Network, Tree
from voice_ref._hearing.recognisers.whisper.phones import Spot, halves, spot, symbols
from voice_ref._hearing.recognisers.whisper.sizes import Size
from voice_ref._hearing.recognisers.whisper.tokens import BARE_WORDS, Vocabulary
from voice_ref._hearing.recognisers.whisper.transcript import Fit, Transcript
from voice_ref._hearing.recognition import (
    LEAST_LOG_CHANCE,
    LONGEST_BLURTS_SAMPLES,
    Recognition,
    Scores,
    Word,
    answer_among,
)
from voice_ref._language.answers import homophone_in_talk, only_in_a_longer_number
from voice_ref._language.text import normalise, spoken_words

_CLEAR_LOG_CHANCE = -1.2
_WAKE_LOG_CHANCE = -7.5
# The answer, and a rival, are not followed if they start below these, or this far behind.
_LEAST_ANSWER_LOG_CHANCE = -15.0
_LEAST_RIVAL_LOG_CHANCE = -8.0
_RIVAL_MARGIN_LOG_CHANCE = 7.0
# How far a homophone must lead to be taken for a part of a remark, as in "who knows" for "nose".
_IN_TALK_LEAD_LOG_ODDS = 2.0
# The phone head marks a first phone this long after it begins, and a last one this long before it ends.
_FIRST_PHONE_LAG_SAMPLES = RATE // 20
_LAST_PHONE_LEAD_SAMPLES = RATE // 10


class Whisper:
    def __init__(self, name: str, size: Size) -> None:
        self.name = name
        self._folder = size.folder()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._folder)

    @cached_property
    def _network(self) -> Network:
        return Network(self._folder)

    @cached_property
    def _dictation(self) -> Dictation:
        return Dictation(self._network, self._vocabulary)

    def prepare(self) -> None:
        _ = self._dictation

    def knows(self, answer: str) -> bool:
        return bool(re.fullmatch("[a-z0-9 ]+", normalise(answer)))

    def read(self, samples: Samples, listen: Listen) -> Recognition:
        """The adapted encoder has learnt no capitals or names, so the stock one writes down sentences."""
        if not listen.answers:
            return self._dictation.read(samples, listen)
        heard, woken = self._verify(samples, listen)
        sentence = len(heard.words) > 1 or len(samples) > LONGEST_BLURTS_SAMPLES
        answered = heard.match is Match.RIGHT and not listen.guesses
        if woken or listen.phrases or (sentence and not answered):
            dictated = self._dictation.read(samples, listen)
            missed = heard.match is Match.WRONG and answer_among(dictated.words, listen.answers)
            return replace(dictated, scores=heard.scores, answer=missed or heard.answer)
        return heard

    def verify(self, samples: Samples, listen: Listen) -> Recognition:
        return self._verify(samples, listen)[0] if listen.answers else self.read(samples, listen)

    def _verify(self, samples: Samples, listen: Listen) -> tuple[Recognition, bool]:
        """And whether the wake word may be in it."""
        sound, phones = self._network.encode_adapted(samples)
        ways = spellings(listen.answers)
        rivals = rivals_of(listen)
        sounds = symbols(*ways)
        found, opening, ending, *rival_spots = spot(phones, [sounds, *halves(sounds), *map(symbols, rivals)])
        tree = Tree(self._network, sound)
        # A pass of the decoder costs much the same for one token as for several, so the first guesses ahead.
        tree.grow(BARE_WORDS + self._vocabulary.encode(way) for way in ways)
        transcript = Transcript(tree, self._vocabulary, BARE_WORDS, len(samples))
        transcript.write()
        words = tuple(transcript.words())
        beginnings = transcript.beginnings()
        heard = Recognition(
            words, not is_noise(words) and sum(transcript.chances()) > _CLEAR_LOG_CHANCE * len(words)
        )
        talk = homophone_in_talk(heard.text, listen.answers)
        wanted = [[way for way in ways if way != talk], [talk] if talk else []]
        # The transcript may have stopped short of the answer.
        fit, in_talk = transcript.fits(wanted, [*beginnings, transcript.tokens], _LEAST_ANSWER_LOG_CHANCE)
        fit = replace(fit, chance=max(fit.chance, LEAST_LOG_CHANCE))
        woken = transcript.fits([[WAKE_WORD]], beginnings, _WAKE_LOG_CHANCE)[0].chance > _WAKE_LOG_CHANCE
        in_a_number = only_in_a_longer_number(heard.text, listen.answers)
        if in_a_number or in_talk.chance > fit.chance + _IN_TALK_LEAD_LOG_ODDS:
            return heard, woken
        least = max(fit.chance - _RIVAL_MARGIN_LOG_CHANCE, _LEAST_RIVAL_LOG_CHANCE)
        near = transcript.fits([[word] for word in rivals], [fit.before], least)
        behind = [
            _behind(fit, found, other, other_spot) + head_start
            for other, other_spot, head_start in zip(near, rival_spots, rivals.values(), strict=True)
        ]
        chance = fit.chance
        answer = " ".join(spoken_words(listen.answers[0]))
        # An answer that the dictionary lacks has only its spelling to go by.
        by_phones = (chance, chance / 2, chance / 2)
        place = transcript.place(fit, answer)
        if found and opening and ending:
            by_phones = max(found.fit, LEAST_LOG_CHANCE), opening.fit, ending.fit
            start = found.first * FRAME - _FIRST_PHONE_LAG_SAMPLES
            end = found.last * FRAME + _LAST_PHONE_LEAD_SAMPLES
            place = Word(answer, max(0, start), min(end, len(samples)))
        # A rival that was too unlikely to be scored may be as likely as `least`, so that counts too.
        lead = -float(np.logaddexp.reduce([least - chance, *behind]))
        best = float(tree.after(BARE_WORDS + fit.before).max())
        return replace(heard, scores=Scores(chance, best, *by_phones, lead), answer=place), woken


def _behind(answer: Fit, found: Spot | None, rival: Fit, rival_found: Spot | None) -> float:
    """The log odds of a rival against the answer, by the decoder and the phone head together."""
    chance = rival.chance
    if rival.tokens and answer.tokens[: len(rival.tokens)] == rival.tokens and chance > answer.chance:
        # Half an answer is a rival only where the other half does not follow.
        chance += math.log(1 - math.exp(answer.chance - chance) + 1e-6)
    by_phones = rival_found.fit - found.fit if found and rival_found else 0
    return chance - answer.chance + by_phones / 2
