"""The two sizes of Whisper, and how each gets from the hub to a folder that is ready to run."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model
from voice_ref._files.networks import need_library
from voice_ref._hearing import fitted

# Change it whenever the conversion changes, and the files are made afresh.
_CONVERSION = 3
_VOCABULARY = {
    "vocab.json": (798156, "3ba3c3109ff33976c4bd966589c11ee14fcaa1f4c9e5e154c2ed7f99d80709e7"),
    "merges.txt": (456318, "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5"),
}


@dataclass(frozen=True)
class Size:
    model: Model
    # The decoder's layers and heads that follow the words through the sound, as published with the model.
    alignment_heads: tuple[tuple[int, int], ...]

    def folder(self) -> Path:
        return fitted.converted(self.model, _CONVERSION, self._convert)

    def _convert(self, source: Path, target: Path) -> None:
        need_library("onnx")
        from voice_ref._hearing.recognisers.whisper.convert import Weights, write_decoder, write_encoder
        from voice_ref._hearing.recognisers.whisper.network import summarise_silence

        weights = Weights(source / "model.safetensors")
        addition = fitted.load(self.model.name)
        write_encoder(Weights(source / "model.safetensors", addition), target / "adapted.onnx")
        write_encoder(weights, target / "encoder.onnx")
        places = weights["encoder.embed_positions.weight"]
        silence = summarise_silence(target / "encoder.onnx", places)
        token_places = weights["decoder.embed_positions.weight"]
        np.savez(target / "tables.npz", silence=silence, sound_places=places, token_places=token_places)
        write_decoder(weights, target / "decoder.onnx", self.alignment_heads)
        embeddings = [weights["decoder.embed_tokens.weight"], addition["prompt"]]
        np.save(target / "embeddings.npy", np.concatenate(embeddings, dtype=np.float16))
        for name in _VOCABULARY:
            shutil.copyfile(source / name, target / name)


def _model(name: str, revision: str, size: int, sha256: str) -> Model:
    files = _VOCABULARY | {"model.safetensors": (size, sha256)}

    def sources(file: str) -> tuple[str, ...]:
        return on_hub(f"openai/{name}", file), on_hub(f"openai/{name}", file, revision)

    return Model(name, tuple(File(file, sources(file), *facts) for file, facts in files.items()))


BASE = Size(
    _model(
        "whisper-base.en",
        "911407f4214e0e1d82085af863093ec0b66f9cd6",
        290401888,
        "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
    ),
    ((3, 3), (4, 7), (5, 1), (5, 5), (5, 7)),
)
TINY = Size(
    _model(
        "whisper-tiny.en",
        "87c7102498dcde7456f24cfd30239ca606ed9063",
        151060136,
        "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad",
    ),
    ((1, 0), (2, 0), (2, 5), (3, 0), (3, 1), (3, 2), (3, 3), (3, 4)),
)
