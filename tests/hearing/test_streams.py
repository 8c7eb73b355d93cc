import numpy as np
import pytest

from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._hearing.speakers.cues import STRIDE
from voice_ref._hearing.speakers.separator import Talker
from voice_ref._hearing.streams import Stream


@pytest.mark.parametrize(("word_at", "timed_at"), [(8, 10), (14, 10), (40, 40)])
def test_a_word_is_timed_by_its_voice_unless_it_came_well_after_the_voice_began(word_at, timed_at):
    onset, always = np.zeros(60, np.float32), np.ones((60, 513), np.float32)
    onset[9:12] = 0.25, 0.5, 0.25
    talker = Talker("Ann", 5, 1, onset, always[:, 0], always, always[None].astype(np.complex64))
    heard = Recognition(answer=Word("kettle", word_at * STRIDE, 55 * STRIDE))
    assert Stream(talker, heard).start / STRIDE == pytest.approx(timed_at, abs=0.5)
