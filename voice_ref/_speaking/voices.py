"""Text to samples, by the best voice that works. When one fails, the next takes over."""

import contextlib
import json
import queue
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voice_ref._core.errors import UserError
from voice_ref._speaking import piper_voice

Samples = NDArray[np.float32]

_TIME_LIMIT_SECONDS = 15.0
# Captions alone stay up about as long as they take to read.
_CAPTION_WORD_SECONDS = 0.35
_SILENCE = 0.01
_PAUSE_AFTER_SECONDS = 0.15
_AS_WORDS = {"<": " less than ", ">": " more than ", "&": " and ", "_": " "}


class VoiceError(Exception):
    pass


def as_plain_speech(text: str) -> str:
    """Voices take <tags>, [[commands]] and \\escapes\\ as markup, and a clue must stay text."""
    text = re.sub(r"_{2,}", " blank ", text)
    text = "".join(_AS_WORDS.get(c, c) if c.isprintable() else " " for c in text)
    return " ".join(re.sub(r"[\[\]{}\\]", " ", text).split())


class VoiceProcess:
    """One voice engine, in a process of its own that is started on first use."""

    def __init__(self, name: str, *arguments: str, time_limit: float = _TIME_LIMIT_SECONDS) -> None:
        self.name = name
        self._command = [sys.executable, "-P", "-m", "voice_ref._speaking.worker", name, *arguments]
        self._time_limit = time_limit
        self._replies: queue.Queue[str] = queue.Queue()
        self.process: subprocess.Popen[str] | None = None

    def start(self) -> subprocess.Popen[str]:
        if self.process is None:
            self.process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                bufsize=1,
            )
            threading.Thread(target=self._read_replies, args=(self.process,), daemon=True).start()
        return self.process

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        with tempfile.TemporaryDirectory(prefix="voice-ref-", ignore_cleanup_errors=True) as folder:
            path = Path(folder) / "line.wav"
            requests = self.start().stdin
            # If it has died, its last words are still waiting among the replies.
            with contextlib.suppress(OSError, ValueError):
                print(json.dumps({"text": text, "speed": speed, "path": str(path)}), file=requests)
            try:
                reply = json.loads(self._replies.get(timeout=self._time_limit))
            except queue.Empty:
                raise VoiceError("it hung") from None
            if "error" in reply:
                raise VoiceError(reply["error"])
            try:
                # Read by content: macOS writes AIFF whatever the file is called.
                with path.open("rb") as file:
                    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
            except (OSError, soundfile.SoundFileError):
                raise VoiceError("it wrote no sound") from None
        return samples.mean(axis=1), rate

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def _read_replies(self, process: subprocess.Popen[str]) -> None:
        for line in process.stdout or ():
            self._replies.put(line)
        self._replies.put(json.dumps({"error": "it stopped"}))


class Voices:
    def __init__(self, voices: Sequence[VoiceProcess], notify: Callable[[str], None]) -> None:
        self._voices = list(voices)
        self._notify = notify
        self._closed = False
        self._voices[0].start()

    def render(self, text: str, rate: int, speed: float = 1) -> Samples:
        """Speech at full scale, or silence as long as its caption takes to read if no voice works."""
        text = as_plain_speech(text)
        while self._voices and any(c.isalnum() for c in text) and not self._closed:
            try:
                return _finished(*self._voices[0].render(text, speed), rate)
            except VoiceError as error:
                self._give_up(error)
        return np.zeros(round(rate * _CAPTION_WORD_SECONDS * len(text.split()) / speed), np.float32)

    def close(self) -> None:
        self._closed = True
        for voice in self._voices:
            voice.close()

    def _give_up(self, error: VoiceError) -> None:
        failed = self._voices.pop(0)
        failed.close()
        cure = "Showing captions only. On Debian or Ubuntu: sudo apt install espeak-ng"
        if not self._closed:
            instead = f"Using {self._voices[0].name} instead." if self._voices else cure
            self._notify(f"The {failed.name} voice failed: {str(error).rstrip('.!')}. {instead}")


def open_voices(choice: str, notify: Callable[[str], None]) -> Voices:
    voices = [VoiceProcess("pyttsx3")]
    if choice != "pyttsx3" and piper_voice.installed():
        try:
            voices.insert(0, VoiceProcess("piper", str(piper_voice.model_path())))
        except UserError as error:
            notify(f"{error}\nSpeaking with pyttsx3 instead.")
    elif choice == "piper":
        notify("Piper is not installed, so pyttsx3 speaks. To add it: pip install piper-tts")
    return Voices(voices, notify)


def _finished(samples: Samples, from_rate: int, rate: int) -> Samples:
    """Trimmed, so that a clue's time starts when its last word ends, and brought to one level."""
    loud = np.flatnonzero(np.abs(samples) > _SILENCE)
    if not len(loud):
        raise VoiceError("it made only silence")
    margin = from_rate // 50
    speech = soxr.resample(samples[max(0, loud[0] - margin) : loud[-1] + margin], from_rate, rate)
    padded: Samples = np.pad(0.95 * speech / np.abs(speech).max(), (0, round(_PAUSE_AFTER_SECONDS * rate)))
    return padded.astype(np.float32)
