"""The referee's short sounds."""

import numpy as np

from voice_ref._core.messages import Chime
from voice_ref._core.samples import Samples

# Each note's pitch in hertz and length in seconds.
_TUNES = {
    Chime.RIGHT: ((1047, 0.08), (1568, 0.18)),
    Chime.TIME: ((392, 0.14), (294, 0.24)),
    Chime.GO: ((2093, 0.12),),
    Chime.TICK: ((2637, 0.02),),
    Chime.HEARD: ((247, 0.07),),
    Chime.WIN: ((523, 0.11), (659, 0.11), (784, 0.11), (1047, 0.4)),
}


def chime(kind: Chime, rate: int) -> Samples:
    notes = []
    for pitch, seconds in _TUNES[kind]:
        time = np.arange(round(seconds * rate)) / rate
        # A soft start and end, or the note clicks.
        envelope = np.minimum(time / 0.005, 1) * (1 - time / seconds)
        notes.append(0.5 * envelope * np.sin(2 * np.pi * pitch * time))
    return np.concatenate(notes).astype(np.float32)
