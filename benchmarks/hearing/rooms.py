"""The simulated rooms and recorded voices in ../shared, and synthetic voices to seat in them."""

import runpy
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import soundfile
import soxr

RATE = 16000
SHARED = Path(__file__).resolve().parents[3] / "shared"
SYNTHETIC_VOICES = ("awb", "kal16", "rms", "slt", "en-us", "en-gb+f3")


@cache
def shared(script):
    """The names that one of the shared scripts defines."""
    if not (SHARED / script).exists():
        sys.exit(f"This benchmark needs {SHARED / script}, with the recorded voices beside it.")
    return runpy.run_path(str(SHARED / script))


@cache
def corpus():
    return shared("make_cases")["Corpus"](SHARED / "voices")


def clips(group):
    return [clip for spoken in corpus().groups[group].values() for clip in spoken]


@cache
def synthesise(voice, text):
    """Speech from flite or espeak-ng, at the recorded voices' loudness and with no silence around it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        espeak = ["espeak-ng", "-v", voice, "-s", "150", "-w", path, text]
        flite = ["flite", "-voice", voice, "-t", text, "-o", path]
        subprocess.run(espeak if voice.startswith("en") else flite, check=True)
        samples, rate = soundfile.read(path)
    samples = soxr.resample(samples, rate, RATE)
    (loud,) = (abs(samples) > 0.02 * abs(samples).max()).nonzero()
    samples = samples[loud[0] : loud[-1]]
    return 0.05 * samples / samples.std()
