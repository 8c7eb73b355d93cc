"""The recognisers, and the choice between them."""

from collections.abc import Callable
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._hearing.recogniser import Engine

__all__ = ["ENGINES", "Engine", "load_engine"]


def _whisper() -> Engine:
    from voice_ref._hearing.whisper.engine import Whisper
    from voice_ref._hearing.whisper.sizes import BASE

    return Whisper("whisper", BASE)


def _whisper_tiny() -> Engine:
    from voice_ref._hearing.whisper.engine import Whisper
    from voice_ref._hearing.whisper.sizes import TINY

    return Whisper("whisper-tiny", TINY)


def _vosk(folder: Path | None = None) -> Engine:
    from voice_ref._hearing.vosk import Vosk, english_model

    return Vosk(folder or english_model())


# Best first.
ENGINES: dict[str, Callable[[], Engine]] = {"whisper": _whisper, "whisper-tiny": _whisper_tiny, "vosk": _vosk}


def load_engine(name: str, notify: Callable[[str], None], vosk_model: Path | None = None) -> Engine:
    """The named engine, or the best one for "auto". If its model cannot be had, the next best."""
    if name not in ("auto", *ENGINES):
        raise UserError(f"There is no engine called {name!r}. Choose from auto, {', '.join(ENGINES)}.")
    if vosk_model and name == "vosk":
        return _vosk(vosk_model)
    problems: list[str] = []
    for choice in sorted(ENGINES, key=lambda other: other != name):
        try:
            engine = _vosk(vosk_model) if choice == "vosk" else ENGINES[choice]()
        except UserError as error:
            problems.append(str(error))
            continue
        if problems:
            notify(f"{problems[0]}\nListening with {choice} instead.")
        return engine
    raise UserError(f"{problems[0]}\nNo other engine's model could be had either. --typed needs none.")
