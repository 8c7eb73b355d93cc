"""The natural voice, where the piper-tts package is installed."""

import importlib.util
import json
import os
import wave
from collections.abc import Callable
from pathlib import Path

from voice_ref._download import File
from voice_ref._models import Model, fetch

_NAME = "en_US-ljspeech-medium.onnx"
_FOLDER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
_FILES = (
    (_NAME, 63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    (f"{_NAME}.json", 4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
)
MODEL = Model(
    "piper-ljspeech", tuple(File(name, (f"{_FOLDER}/{name}",), size, digest) for name, size, digest in _FILES)
)


def installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def model_path() -> Path:
    return fetch(MODEL) / _NAME


def renderer(model: str) -> Callable[[str, float, str], None]:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    # One thread, which does not spin while idle: the other cores are for listening.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    model = str(Path(model).absolute())
    # eSpeak cannot open a long path, nor on Windows one with an accent.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = PiperVoice(
        espeak_data_dir=Path(ESPEAK_DATA_DIR.name),
        session=onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )

    def render(text: str, speed: float, path: str) -> None:
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=1 / speed))

    return render
