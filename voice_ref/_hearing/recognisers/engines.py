"""The recognisers, and the choice between them."""

from collections.abc import Callable
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._files.networks import need_library
from voice_ref._hearing.recognisers import vosk_model
from voice_ref._hearing.recognisers.whisper import sizes
from voice_ref._hearing.stages import Engine

WHISPERS = {"whisper": sizes.BASE, "whisper-tiny": sizes.TINY}
# Each engine's model, best first.
ENGINES = {name: size.model for name, size in WHISPERS.items()} | {"vosk": vosk_model.ENGLISH}


def check_library(name: str) -> None:
    """Before any download, which an engine that cannot run would waste."""
    # With any engine, the network that tells voices apart needs it.
    need_library("onnxruntime")
    if name == "vosk":
        need_library("vosk")
    else:
        need_library("safetensors")
        need_library("tokenizers")
    if name in WHISPERS and not ENGINES[name].begun:
        # It is slow to import, and only converts what is downloaded.
        need_library("onnx")


def open_engine(name: str, vosk_folder: Path | None = None, *, prepared: bool = True) -> Engine:
    """If not `prepared`, its files are downloaded and converted, but may not have been loaded yet."""
    check_library(name)
    if name == "vosk":
        from voice_ref._hearing.recognisers.vosk import Vosk

        return Vosk(vosk_folder or vosk_model.english_model())
    from voice_ref._hearing.recognisers.whisper.engine import Whisper

    engine = Whisper(name, WHISPERS[name])
    if prepared:
        engine.prepare()
    return engine


def load_engine(
    name: str, notify: Callable[[str], None], vosk_folder: Path | None = None, *, prepared: bool = True
) -> Engine:
    """The named engine, or the best one for "auto". If its library or model cannot be had, the next best."""
    if name not in ("auto", *ENGINES):
        raise UserError(f"There is no engine called {name!r}. Choose from auto, {', '.join(ENGINES)}.")
    need_library("onnxruntime")
    if vosk_folder and name == "vosk":
        return open_engine(name, vosk_folder)
    problems: list[UserError] = []
    for choice in sorted(ENGINES, key=lambda other: other != name):
        try:
            engine = open_engine(choice, vosk_folder, prepared=prepared)
        except UserError as error:
            problems.append(error)
            continue
        if problems:
            notify(f"{problems[0]}\nListening with {choice} instead.")
        return engine
    raise UserError(f"{problems[0]}\nNo other engine could be had either. --typed needs none.")
