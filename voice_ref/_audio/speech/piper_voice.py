"""The natural voice, where the piper-tts package is installed."""

import importlib.util
import json
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from voice_ref._core.samples import Samples
from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model, fetch

_NAME = "en_US-ljspeech-medium.onnx"
_FOLDER = on_hub("rhasspy/piper-voices", "en/en_US/ljspeech/medium")
_FILES = (
    (_NAME, 63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    (f"{_NAME}.json", 4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
)
MODEL = Model(
    "piper-ljspeech", tuple(File(name, (f"{_FOLDER}/{name}",), size, digest) for name, size, digest in _FILES)
)
# The voice learnt from clips that were cut hard against the first word, and swallows its start. So each
# sentence is made to follow "now:", which is then cut off in the pause.
_CARRIER = list("n\u02c8a\u028a: ")
_PAUSE_PHONEMES = 2


def installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def model_path() -> Path:
    return fetch(MODEL) / _NAME


def renderer(model: str) -> Callable[[str, float, str], None]:
    import onnx
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig
    from piper.patch_voice_with_alignment import add_alignment_output
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    onnxruntime.disable_telemetry_events()
    # One thread, which does not spin while idle: the other cores are for listening.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    model = str(Path(model).absolute())
    graph = onnx.load(model)
    add_alignment_output(graph)
    # eSpeak cannot open a long path, nor on Windows one with an accent.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = PiperVoice(
        espeak_data_dir=Path(ESPEAK_DATA_DIR.name),
        session=onnxruntime.InferenceSession(
            graph.SerializeToString(), options, providers=["CPUExecutionProvider"]
        ),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )

    def sentence(phonemes: list[str], speed: float) -> Samples:
        samples, lengths = voice.phoneme_ids_to_audio(
            voice.phonemes_to_ids(_CARRIER + phonemes), SynthesisConfig(length_scale=1 / speed), True
        )
        # Every phoneme, and the mark that comes before them all, is followed by a pad.
        starts = np.cumsum(np.asarray(lengths))[1::2]
        first, last = starts[len(_CARRIER) - _PAUSE_PHONEMES], starts[len(_CARRIER)]
        hop = voice.config.hop_length
        speech = samples[first + hop * samples[first:last].reshape(-1, hop).std(axis=1).argmin() :]
        return np.asarray(speech / np.abs(speech).max(initial=1e-8), np.float32)

    def render(text: str, speed: float, path: str) -> None:
        sentences = [sentence(phonemes, speed) for phonemes in voice.phonemize(text) if phonemes]
        soundfile.write(path, np.concatenate([[0], *sentences]), voice.config.sample_rate, format="WAV")

    return render
