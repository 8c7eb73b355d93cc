from contextlib import closing
from queue import Queue

import numpy as np
import pytest

from tests.support.virtual_card import RATE, synthetic
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio.soundcard import SoundCard
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.messages import Say
from voice_ref._core.speech import Utterance
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._referee.scene import Wait

APART_SECONDS = 2


def test_what_is_said_while_the_rest_loads_is_heard_in_its_own_time(card, monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", card.env["PULSE_SERVER"])
    engine, word = open_engine("whisper", prepared=False), synthetic("Good morning", "rms")
    captions, heard = [], []

    def load_slowly():
        assert captions == [Say("Hello.")]
        card.wait_for_quiet()
        card.play(np.tile(np.pad(word, (0, APART_SECONDS * RATE - len(word))), 2))
        engine.prepare()

    with closing(SoundCard((), 1, "")) as sound_card:
        speech = SpeechOutput(
            open_voices("pyttsx3", pytest.fail), sound_card.playback, sound_card.rate, 1, 0.6
        )
        listener = Listener(engine, sound_card.channels)
        room = SpokenIO(sound_card, listener, speech, Queue(), still_to_load=[load_slowly])
        with closing(speech):
            sound_card.start()
            room.carry_out(Say("Hello."))
            while len(heard) < 2 and listener.now < 30:
                given = room.inputs(Wait(), captions.append)
                heard += [each for each in given if isinstance(each, Utterance) and "morning" in each.text]
    first, second = heard
    assert second.start - first.start == pytest.approx(APART_SECONDS, abs=0.3)
