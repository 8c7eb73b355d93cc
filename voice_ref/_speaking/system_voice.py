"""The operating system's own voice, through pyttsx3."""

import time
from collections.abc import Callable
from pathlib import Path

_WORDS_A_MINUTE = 165
_POLL_SECONDS = 0.01


def renderer() -> Callable[[str, float, str], None]:
    import pyttsx3

    engine = pyttsx3.init()

    def render(text: str, speed: float, path: str) -> None:
        engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        engine.save_to_file(text, path)
        engine.runAndWait()
        _await_file(Path(path))

    return render


def _await_file(path: Path) -> None:
    """pyttsx3 can return before its file is written. The game's own time limit ends this wait."""
    size = 0
    while not size or size != path.stat().st_size:
        size = path.stat().st_size if path.exists() else 0
        time.sleep(_POLL_SECONDS)
