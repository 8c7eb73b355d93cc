"""The natural voices, where the piper-tts package is installed."""

import importlib.util
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from voice_ref._audio.speech.choice import Voice
from voice_ref._core.samples import Samples
from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model, prepare
from voice_ref._files.networks import need_library, open_session, save_optimised

_REPOSITORY = "rhasspy/piper-voices"
_RELEASE = "v1.0.0"


def _model(name: str, network: tuple[int, str], config: tuple[int, str]) -> Model:
    language, speaker, quality = name.split("-")

    def file(ending: str, size: int, sha256: str) -> File:
        path = f"en/{language}/{speaker}/{quality}/{name}{ending}"
        return File(
            name + ending, (on_hub(_REPOSITORY, path), on_hub(_REPOSITORY, path, _RELEASE)), size, sha256
        )

    return Model(f"piper-{speaker}", (file(".onnx", *network), file(".onnx.json", *config)))


MODELS = {
    "ljspeech": _model(
        "en_US-ljspeech-medium",
        (63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    "john": _model(
        "en_US-john-medium",
        (63531379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    "cori": _model(
        "en_GB-cori-high",
        (114219352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
}
VOICES = (
    Voice("ljspeech", frozenset({"american", "female"})),
    Voice("john", frozenset({"american", "male"})),
    Voice("cori", frozenset({"british", "female"})),
)
USUAL = "ljspeech"
# Change it whenever the conversion changes, and the files are made afresh.
_CONVERSION = 1
# This voice learnt from clips that were cut hard against the first word, and swallows its start. So each
# sentence is made to follow "now:", which is then cut off in the pause. The others leave no pause there.
_ABRUPT = "ljspeech"
_CARRIER = list("n\u02c8a\u028a: ")
_PAUSE_PHONEMES = 2
# It takes several times the work of the others.
_LARGE = "cori"
_MOST_THREADS = 4

Render = Callable[[str, float, str], None]


def installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def load(name: str) -> Render:
    """One of MODELS. It is downloaded and converted on first use, and then loads quickly."""
    model = MODELS[name]

    def convert(source: Path, target: Path) -> None:
        network, config = (source / file.name for file in model.files)
        save_optimised(_with_alignment(network), target / "voice.onnx")
        shutil.copyfile(config, target / "voice.json")

    folder = prepare(model, f"converted-{_CONVERSION}", convert)
    # The other cores are for listening.
    threads = min(max(1, (os.cpu_count() or 1) // 2), _MOST_THREADS) if name == _LARGE else 1
    session = open_session(folder / "voice.onnx", optimise=False, threads=threads)
    return _renderer(session, folder / "voice.json", carried=name == _ABRUPT)


def renderer(model: str) -> Render:
    """Any Piper voice, from its files as they were published."""
    return _renderer(
        open_session(_with_alignment(Path(model))), Path(f"{model}.json"), carried=_ABRUPT in Path(model).name
    )


def _with_alignment(network: Path) -> bytes:
    """The network, made to give each phoneme's length as well."""
    graph = need_library("onnx").load(network)
    from piper.patch_voice_with_alignment import add_alignment_output

    add_alignment_output(graph)
    return bytes(graph.SerializeToString())


def _renderer(session: Any, config_file: Path, *, carried: bool) -> Render:
    from piper import PiperConfig, PiperVoice, SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    config = PiperConfig.from_dict(json.loads(config_file.read_bytes()))
    # eSpeak cannot open a long path, nor on Windows one with an accent.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = PiperVoice(espeak_data_dir=Path(ESPEAK_DATA_DIR.name), session=session, config=config)

    def after_carrier(phonemes: list[str], pace: SynthesisConfig) -> Any:
        samples, lengths = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(_CARRIER + phonemes), pace, True)
        # Every phoneme, and the mark that comes before them all, is followed by a pad.
        starts = np.cumsum(np.asarray(lengths))[1::2]
        first = starts[len(_CARRIER) - _PAUSE_PHONEMES]
        last = starts[len(_CARRIER)]
        hop = voice.config.hop_length
        return samples[first + hop * samples[first:last].reshape(-1, hop).std(axis=1).argmin() :]

    def sentence(phonemes: list[str], speed: float) -> Samples:
        pace = SynthesisConfig(length_scale=1 / speed)
        if carried:
            speech = after_carrier(phonemes, pace)
        else:
            speech = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), pace)
        return np.asarray(speech / np.abs(speech).max(initial=1e-8), np.float32)

    def render(text: str, speed: float, path: str) -> None:
        sentences = [sentence(phonemes, speed) for phonemes in voice.phonemize(text) if phonemes]
        soundfile.write(path, np.concatenate([[0], *sentences]), voice.config.sample_rate, format="WAV")

    return render
