"""Sound files, in any format and at any rate."""

from io import BytesIO
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_ref._core.errors import UserError
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE


def load_sound(path: Path) -> Samples:
    """[frames, channels] at the rate that hearing works at."""
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except (soundfile.SoundFileError, OSError, ValueError):
        raise not_sound(path) from None
    samples = np.nan_to_num(samples, posinf=1, neginf=-1)
    return np.asarray(samples if rate == RATE else soxr.resample(samples, rate, RATE), np.float32)


def as_wav(samples: Samples) -> bytes:
    wav = BytesIO()
    soundfile.write(wav, np.clip(samples, -1, 1), RATE, "PCM_16", format="WAV")
    return wav.getvalue()


def not_sound(path: Path) -> UserError:
    return UserError(f"{path} cannot be read as sound. Save it as WAV, FLAC, Ogg or MP3.")
