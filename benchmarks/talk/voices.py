"""Synthetic players at a table in a simulated room, heard by the real listener."""

import sys
from pathlib import Path

import numpy as np

sys.path += [str(Path(__file__).parents[1] / "hearing"), *map(str, Path(__file__).parents[1:3])]

import box_voices
from rooms import RATE, Room, synthesise

from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._language.names import respelled

VOICES = {
    "piper": ("piper/ljspeech", "piper/john", "piper/cori"),
    "flite": ("awb", "kal16", "rms", "slt"),
    "espeak": ("en-us", "en-gb+f3"),
}
# The voices would otherwise say these as they are spelled.
_SOUNDS = {"Siobhan": "Shivawn", "José": "Hozay", "DJ": "Dee Jay"}


class Table:
    def __init__(self, voices, seed=0):
        self.voices, self._engine = voices, open_engine("whisper")
        self._room = Room(np.random.default_rng(seed), 4, 0.3, 0.7)
        self._seats = [self._room.from_seat(seat % 4) for seat in range(len(voices))]

    def recording(self, seat, text):
        voice, text = self.voices[seat], respelled(text, _SOUNDS)
        speech = box_voices.spoken(voice, text.rstrip(".")) if "/" in voice else synthesise(voice, text)
        sounds = [(0.05 * speech / speech.std(), self._seats[seat], 0.5)]
        return self._room.record(sounds, len(speech) / RATE + 2.2).astype("f")

    def hear(self, seat, text, listen, speakers=None):
        listener, mic = Listener(self._engine, speakers=speakers), self.recording(seat, text)
        listener.listen(listen)
        return listener.feed(mic, np.zeros_like(mic))
