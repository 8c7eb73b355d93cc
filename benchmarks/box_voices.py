"""Synthetic voices for the benchmarks' players. Each text is spoken once, and kept."""

import hashlib
import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from voice_ref._audio.speech import piper_voice
from voice_ref._core.speech import RATE
from voice_ref._files.models import fetch

CACHE = Path(tempfile.gettempdir()) / "voice-ref-box"


def spoken(voice, text):
    """The text in a voice such as `piper/john` or `flite/rms`."""
    path = CACHE / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.wav"
    if not path.exists():
        kind, name = voice.split("/")
        samples = {"piper": _by_piper, "flite": _by_flite}[kind](name, text)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part.wav")
        soundfile.write(unfinished, 0.5 * samples / np.abs(samples).max(), RATE)
        unfinished.replace(path)
    return soundfile.read(path, dtype="float32")[0]


@cache
def _piper(name):
    model = piper_voice.MODELS[name]
    path = fetch(model) / model.files[0].name
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
    return PiperVoice(session=onnxruntime.InferenceSession(path, options), config=config)


def _by_piper(name, text):
    # Without its random variation, Piper gives every run the same sound.
    chunks = list(_piper(name).synthesize(f"{text}.", SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    return soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE)


def _by_flite(name, text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.wav"
        subprocess.run(["flite", "-voice", name, "-t", text, "-o", path], check=True)
        return soxr.resample(*soundfile.read(path), RATE)
