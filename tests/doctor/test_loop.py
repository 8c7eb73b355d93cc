import numpy as np
import pytest

from tests.support.virtual_card import synthetic
from voice_ref._app.doctor import loop_test
from voice_ref._app.doctor.recording import Take
from voice_ref._app.doctor.spoken_test import Score, best
from voice_ref._audio import monitor
from voice_ref._audio.interface import Block
from voice_ref._core.speech import RATE


def loop(*, gains=(0.3,), delay=0.1, noise=0.001, seated=True):
    speech = synthetic("This is your referee, testing the loudspeaker. Please stay quiet for a while.", "slt")
    played = np.pad(speech, RATE).astype(np.float32)
    hiss = np.random.default_rng(0).normal(0, noise, (len(played), 1)) * (np.array(gains) >= 0)
    # Inputs of unequal gain are in different places, a sample or two apart.
    echoes = [np.roll(played, round(delay * RATE) + (0 if gain == gains[0] else 2)) for gain in gains]
    mic = np.clip(np.column_stack(echoes) * np.maximum(gains, 0) + hiss, -1, 1)
    blocks = [Block(mic[at : at + 320].astype("f4"), played[at : at + 320]) for at in range(0, len(mic), 320)]
    return loop_test.measure(Take(blocks[:50]), Take(blocks[50:]), seated=seated)


def test_a_good_loop_is_measured_and_has_no_problems():
    measured = loop()
    assert measured.noise == pytest.approx(-60, abs=1)
    assert measured.delay == pytest.approx(0.1, abs=0.001)
    assert measured.removed > 20
    assert (measured.clipped, measured.problems) == (0, ())


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        ({"noise": 0.02}, loop_test.NOISY),
        ({"gains": (5,)}, loop_test.CLIPPED),
        ({"delay": 0.5}, monitor.LATE),
        ({"gains": (0.3, -1)}, "Microphone input 2 gives only silence. Unmute it, or check its plug."),
    ],
)
def test_each_fault_is_named_first(fault, problem):
    assert loop(**fault).problems[0] == problem


@pytest.mark.parametrize("noise", [0, 0.001])
def test_no_echo_is_no_fault_but_proves_nothing_of_the_microphone(noise):
    measured = loop(gains=(0,), noise=noise)
    assert (measured.delay, measured.heard_anything, measured.problems) == (None, False, ())
    assert loop().heard_anything


@pytest.mark.parametrize(
    ("gains", "noise", "kind"),
    [
        ((0.3, 0.3), 0.001, "one,"),
        ((0.3, -1), 0.001, "one,"),
        ((0.3, 0.2), 0.003, "a true pair"),
        ((0, 0), 0, "too quiet"),
    ],
)
def test_a_laptops_two_sides_are_named_and_an_unused_one_is_no_fault(gains, noise, kind):
    measured = loop(gains=gains, noise=noise, seated=False)
    assert measured.microphones.startswith(kind)
    assert measured.problems == ()


def test_the_best_engine_is_the_first_unless_another_is_clearly_better_or_it_cannot_keep_up():
    small = Score("small", 6, 0, 0, 0.2)
    assert best([Score("large", 5, 0, 0, 0.4), small]).engine == "large"
    assert best([Score("large", 6, 0, 1, 0.4), small]) is small
    assert best([Score("large", 6, 0, 0, 2.5), small]) is small
