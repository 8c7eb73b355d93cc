"""Simulated rooms, and the recorded and synthetic speech to put in them."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
import soxr
from scipy import signal

from training.effects import level
from training.recordings import render_with
from voice_ref._core.speech import RATE
from voice_ref._hearing.recognisers.rivals import everyday_words
from voice_ref._language.answers import says_answer
from voice_ref._language.pronunciation import pronunciations

_HISS = 0.0007


class Room:
    """A round table, with "one" in the middle, a laptop's "pair", "seats", "phones", or "both"."""

    def __init__(self, rng, seats=4, reverberation=0.35, reach=0.75, microphones="one"):
        self._rng, self._reverberation, self._reach = rng, reverberation, reach
        self._size = np.array([rng.uniform(4.2, 6), rng.uniform(4.2, 5), rng.uniform(2.4, 2.8)])
        self._centre = np.array([*self._size[:2] / 2 + rng.uniform(-0.2, 0.2, 2), 0.8])
        self._turn, self._seats = rng.uniform(0, 7), seats
        self._microphones = {
            "one": [self._centre],
            "pair": [self._centre + np.array([side, 0, 0.2]) for side in (-0.03, 0.03)],
            "seats": [self._place(seat, reach - 0.25, 0.25) for seat in range(seats)],
            "phones": [self._place(seat, reach - 0.3, 0) for seat in range(seats)],
            "both": [self._centre, *(self._place(seat, reach - 0.3, 0) for seat in range(seats))],
        }[microphones]
        # Phones differ by up to 12 dB in gain and 10 ms in their clocks.
        self._faults = [
            (10 ** rng.uniform(-0.3, 0.3), rng.integers(160)) if microphones == "phones" else (1, 0)
            for _ in self._microphones
        ]

    def _place(self, seat, reach, height):
        angle = self._turn + seat * 2 * np.pi / self._seats
        return self._centre + np.array([reach * np.cos(angle), reach * np.sin(angle), height])

    def from_seat(self, seat, leaning=0.0):
        """The impulse response [samples, microphones] from a head that is never quite where it was."""
        return self._response(
            self._place(seat, self._reach + leaning, 0.35) + self._rng.uniform(-0.09, 0.09, 3)
        )

    def from_corner(self):
        return self._response(np.array([0.4, 0.5, 1.0]))

    def from_loudspeaker(self):
        return self._response(self._centre + np.array([0.15, 0.05, -0.05]))

    def _response(self, place):
        if not self._reverberation:
            return np.ones((1, len(self._microphones)))
        absorption, order = pyroomacoustics.inverse_sabine(self._reverberation, self._size)
        walls = pyroomacoustics.Material(absorption)
        room = pyroomacoustics.ShoeBox(self._size, fs=RATE, materials=walls, max_order=min(order, 30))
        room.add_source(place).add_microphone_array(np.transpose(self._microphones)).compute_rir()
        length = min(len(response) for (response,) in room.rir)
        each = zip(room.rir, self._faults, strict=True)
        return np.column_stack([gain * np.pad(r, (late, 0))[:length] for (r,), (gain, late) in each]) / 2

    def record(self, sounds, seconds):
        """Mix (samples, impulse response, starting second) triples. One microphone gives a flat array."""
        mix = self._rng.normal(0, _HISS, (int(seconds * RATE), len(self._microphones)))
        for samples, response, at in sounds:
            heard = signal.fftconvolve(samples[:, None], response)[: max(0, len(mix) - int(at * RATE))]
            mix[int(at * RATE) :][: len(heard)] += heard
        return np.clip(mix, -1, 1).squeeze()

    def joining(self, person, response):
        samples = np.concatenate([whole(clip) for clip in person.joining])
        return self.record([(samples, response, 0)], len(samples) / RATE)


@cache
def whole(clip):
    """The recording, with its word at a conversational level."""
    samples = soundfile.read(clip.path)[0]
    word = samples[int(clip.start * RATE) : int(clip.end * RATE) or None]
    return _faded(0.05 * samples / level(word))


def word_alone(clip):
    return _faded(whole(clip)[max(0, int((clip.start - 0.02) * RATE)) : int((clip.end + 0.1) * RATE)])


def _faded(samples):
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return samples * np.minimum(1, from_edge / 160)


@cache
def one_consonant_away(word):
    def differ(ours, theirs):
        changed = [(a, b) for a, b in zip(ours, theirs, strict=False) if a != b]
        return len(ours) == len(theirs) and len(changed) == 1 and not any(p[0] in "AEIOU" for p in changed[0])

    return [
        other
        for sound in pronunciations(word)[:1]
        for other in list(everyday_words())[200:6000]
        if differ(sound.split(), pronunciations(other)[0].split()) and not says_answer(word, [other])
    ]


@cache
def synthesise(voice, text):
    """Speech from flite or espeak-ng, at the recorded voices' loudness and with no silence around it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        render_with(voice, text, path)
        samples, rate = soundfile.read(path)
    samples = soxr.resample(samples, rate, RATE)
    (loud,) = (abs(samples) > 0.02 * abs(samples).max()).nonzero()
    samples = samples[loud[0] : loud[-1]]
    return 0.05 * samples / samples.std()
