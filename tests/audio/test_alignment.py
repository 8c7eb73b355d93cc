import numpy as np
import pytest

from voice_ref._audio.alignment import Aligner
from voice_ref._core.speech import RATE

CHUNK = 0.02


def device(rate, seconds, *, ppm=0, begins=0.0, drops=(), stalls=(), burst=1, seed=0):
    """Each chunk's arrival and samples, from a device that hears a click on every second."""
    jitter, frames = np.random.default_rng(seed), round(rate * CHUNK)
    true_rate, arrived = rate * (1 + ppm / 1e6), 0
    for n in range(round(seconds / CHUNK)):
        times = begins + (n * frames + np.arange(frames)) / true_rate
        if any(start <= times[0] < start + length for start, length in drops):
            continue
        due = times[-1] + (burst - 1 - n % burst) * CHUNK
        due = next((start + length for start, length in stalls if start <= due < start + length), due)
        arrived = max(arrived + 1e-5, due + jitter.exponential(0.002))
        yield arrived, np.exp(-(((times - times.round()) / 0.0005) ** 2)).astype(np.float32)[:, None]


def aligned(*devices):
    """Each is a rate and its chunks. Gives the microphones and then what was played, and the losses."""
    aligner = Aligner([rate for rate, _ in devices], 1)
    chunks = sorted(
        ((arrived, n, samples) for n, (_, sound) in enumerate(devices) for arrived, samples in sound),
        key=lambda chunk: chunk[0],
    )
    blocks = [block for arrived, n, samples in chunks for block in aligner.add(n, arrived, samples)]
    starts = np.cumsum([0, *(len(block.mic) for block in blocks)]) / RATE
    losses = [(start, block.lost) for start, block in zip(starts, blocks, strict=False) if block.lost]
    return np.concatenate([np.column_stack([block.mic, block.played]) for block in blocks]), losses


def clicks(column):
    return np.flatnonzero((column[1:] > 0.5) & (column[:-1] <= 0.5)) / RATE


def worst_lag(sound, column):
    first, other = clicks(sound[:, 0]), clicks(sound[:, column])
    assert len(other) >= len(first) - 2
    return max(np.abs(other - click).min() for click in first[1:-1] if np.abs(other - click).min() < 0.5)


def test_microphones_whose_clocks_drift_stay_in_step():
    # Left alone, these would be 60 ms apart by the end.
    sound, losses = aligned(
        (48000, device(48000, 120, ppm=-100, begins=0.3)),
        (44100, device(44100, 120, ppm=400, begins=0.1, seed=1)),
        (16000, device(16000, 120, ppm=-500, begins=0.5, seed=2)),
        (48000, device(48000, 120, ppm=400, seed=3)),
    )
    assert len(sound) / RATE == pytest.approx(120, abs=0.6)
    assert max(worst_lag(sound, 1), worst_lag(sound, 2)) < 0.003
    assert worst_lag(sound, 3) < 0.042
    assert not losses


def test_what_was_played_is_never_stretched():
    sound, _ = aligned((48000, device(48000, 30)), (48000, device(48000, 30, ppm=500, seed=1)))
    assert np.diff(clicks(sound[:, 1]))[1:] == pytest.approx(1.0005, abs=1.1 / RATE)


@pytest.mark.parametrize("dropping", [0, 1])
def test_a_dropout_is_reported_in_its_place_and_the_microphones_stay_in_step(dropping):
    drops = {dropping: [(4.3, 0.4)]}
    microphones = [(48000, device(48000, 10, drops=drops.get(n, []), seed=n)) for n in (0, 1)]
    sound, losses = aligned(*microphones, (48000, device(48000, 10)))
    ((at, lost),) = losses
    assert (at, lost) == pytest.approx((4.3, 0.4), abs=0.06)
    assert worst_lag(sound, 1) < 0.003


@pytest.mark.parametrize("habit", [{"stalls": [(3.2, 0.9), (6.1, 0.2), (6.35, 0.4)]}, {"burst": 8}])
def test_samples_that_come_late_are_not_taken_for_lost(habit):
    sound, losses = aligned(
        *((48000, device(48000, 10, seed=n, **(habit if n < 2 else {}))) for n in range(3))
    )
    assert not losses
    assert np.diff(clicks(sound[:, 0])) == pytest.approx(1, abs=0.001)
    assert worst_lag(sound, 1) < 0.009
