"""Each stage can be replaced, and the others carry on."""

import numpy as np
import pytest

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.speech import RATE, Listen, Match
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognition import Recognition, Scores, Word
from voice_ref._hearing.speakers.cues import STRIDE
from voice_ref._hearing.speakers.frames import transform
from voice_ref._hearing.speakers.separator import Separation, Talker
from voice_ref._hearing.stages import Segment


class AlwaysKettle:
    def read(self, samples, listen):
        word = Word("kettle", 0, len(samples))
        return Recognition((word,), True, Scores(0, 0, 0, 0, 0, lead=10), word)

    verify = read


@pytest.fixture
def hear(room):
    """A beep from second 1 to 1.4, which no real stage would take for a player's answer."""
    mic = room((1, 0.1 * np.sin(np.arange(RATE * 2 // 5) * 0.3)))

    def hear(**stages):
        listener = Listener(AlwaysKettle(), **stages)
        listener.listen(Listen(answers=("kettle",)))
        return listener.feed(mic[:, None], np.zeros_like(mic))

    return hear


def test_another_verifier_decides_the_word(hear):
    (heard,) = hear()
    assert (heard.text, heard.match, heard.speakers) == ("kettle", Match.RIGHT, ())
    assert heard.start == pytest.approx(1, abs=0.03)


def test_another_canceller_decides_what_is_left(hear):
    class Mute:
        delay = None

        def process(self, mic, played):
            return 0 * mic

        def only_own_voice(self, start, end):
            return False

    assert hear(echo=Mute()) == []


def test_another_segmenter_decides_what_is_decoded(hear):
    class PushToTalk:
        def listen(self, listen):
            pass

        def step(self, audio, decode, hurried):
            pressed = RATE * 6 // 5
            segment = Segment(pressed, pressed, audio.end, floor=-70)
            return decode(segment).utterances if audio.end == 2 * RATE else []

    (heard,) = hear(segmenter=PushToTalk())
    assert heard.start == pytest.approx(1.2, abs=0.03)


def test_another_diariser_names_the_speaker(hear):
    class AlwaysBo:
        def separate(self, samples, nearby):
            spectra = transform(samples, hop=STRIDE)
            always = np.ones(spectra.shape[1:], np.float32)
            bo = Talker("Bo", 20, 1, always[:, 0] / len(always), always[:, 0], always, spectra)
            return Separation([bo], count_chances=np.array([0, 1]))

    assert [heard.speakers for heard in hear(diariser=AlwaysBo())] == [("Bo",)]


@pytest.mark.parametrize(
    ("span", "kept"),
    [((17, 19), [17, 18]), ((0, 18), [16, 17]), ((19, 99), [19, 20]), ((0, 3), []), ((30, 40), [])],
)
def test_the_ring_buffer_gives_what_it_still_has(span, kept):
    ring = RingBuffer(5, channels=1)
    for samples in np.arange(21).reshape(7, 3, 1):
        ring.add(samples)
    assert ring.between(*span)[:, 0].tolist() == kept
