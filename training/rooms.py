"""Rooms to train in: image sources for the early echoes, and decaying noise for the rest."""

import numpy as np
import pyroomacoustics
from scipy import fft

from voice_ref._core.speech import RATE

SEATS = 7
POSTURES = 3
LENGTH = RATE * 2 // 5
_EARLY_SAMPLES = RATE * 7 // 100


def random_room(seed):
    """Impulse responses [postures, seats, microphones, samples], for one, a pair, or one at several seats."""
    rng = np.random.default_rng(seed)
    size = rng.uniform((3.6, 3.6, 2.3), (8, 6.5, 3.2))
    reverberation = rng.uniform(0.18, 0.7)
    reach = min(rng.uniform(0.5, 1.6), size[:2].min() / 2 - 0.55)
    centre = np.array([*size[:2] / 2 + rng.uniform(-0.2, 0.2, 2), rng.uniform(0.75, 1)])
    arc = rng.choice([2 * np.pi, 2 * np.pi, 1.3 * np.pi])
    angles = rng.uniform(0, 7) + (rng.permutation(SEATS) + rng.uniform(-0.2, 0.2, SEATS)) * arc / SEATS
    towards = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(SEATS)])
    heads = centre + towards * reach * rng.uniform(0.8, 1.1, (SEATS, 1))
    heads[:, 2] = rng.uniform(1, 1.3, SEATS)
    kind = rng.choice(["one", "pair", "seats"], p=[0.3, 0.45, 0.25])
    half = np.array([rng.choice([0.03, rng.uniform(0.015, 0.1)]), 0, 0])
    own = rng.choice([2, 3, 4, 4, 4])
    at_seats = centre + towards[:own] * (reach - rng.uniform(0.15, 0.4, (own, 1)))
    microphones = {"one": centre[None], "pair": np.stack([centre - half, centre + half]), "seats": at_seats}[
        kind
    ]
    absorption = min(0.9, 0.161 * size.prod() / (2 * size @ np.roll(size, 1)) / reverberation)
    room = pyroomacoustics.ShoeBox(
        size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=12
    )
    lean = rng.uniform(0.03, 0.12)
    for head in np.tile(heads, (POSTURES, 1)):
        room.add_source(head + rng.uniform(-lean, lean, 3))
    room.add_microphone_array(microphones.T).compute_rir()
    early = np.array([[np.pad(r, (0, LENGTH))[:LENGTH] for r in heard] for heard in room.rir]).swapaxes(0, 1)
    responses = _with_tail(early, microphones, reverberation, rng)
    # A mouth points at the table, so a room can be drier than its walls make it.
    direct = np.arange(LENGTH) < np.abs(early).argmax(axis=2)[..., None] + 30
    responses *= np.where(direct, 1, min(1, rng.uniform(0.35, 1.4)))
    responses /= np.sqrt((responses**2).sum(axis=2).mean())
    return responses.reshape(POSTURES, SEATS, len(microphones), LENGTH).astype(np.float32)


def _with_tail(early, microphones, reverberation, rng):
    noise = fft.rfft(rng.normal(size=early.shape))
    for n in range(1, len(microphones)):
        # Diffuse sound is alike at two microphones, up to a frequency that falls with their distance.
        apart = np.linalg.norm(microphones[n] - microphones[n - 1])
        alike = np.sinc(2 * fft.rfftfreq(LENGTH, 1 / RATE) * apart / 343)
        noise[:, n] = alike * noise[:, n - 1] + np.sqrt(1 - alike**2) * noise[:, n]
    tail = fft.irfft(noise) * 10 ** (-3 * np.arange(LENGTH) / RATE / reverberation)
    join = slice(_EARLY_SAMPLES * 2 // 3, _EARLY_SAMPLES)
    tail *= early[..., join].std() / tail[..., join].std()
    return np.where(np.arange(LENGTH) < _EARLY_SAMPLES, early, tail)
