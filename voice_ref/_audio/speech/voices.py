"""Text to samples, by the best voice that works. When one fails, the next takes over."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_ref._audio.process import Child
from voice_ref._audio.speech import piper_voice
from voice_ref._audio.speech.choice import Voice, others
from voice_ref._core.errors import UserError
from voice_ref._core.intent import VoiceKind
from voice_ref._core.samples import Samples
from voice_ref._files.models import fetch, is_on_disk

__all__ = ["NO_VOICE_CURE", "VoiceProcess", "Voices", "as_plain_speech", "open_voices"]

NO_VOICE_CURE = (
    "Add an English voice in the system's speech settings."
    if sys.platform in ("win32", "darwin")
    else "On Debian, Ubuntu or a Raspberry Pi: sudo apt install espeak-ng"
)
_TIME_LIMIT_SECONDS = 10.0
# The first line gets this many times as long, since the engine is loading.
_LOADING_TIME_FACTOR = 3
# The table waits no longer than this for a new voice. The next request carries the download on.
_DOWNLOAD_SECONDS = 90.0
_WAIT_SECONDS = 0.1
# macOS writes AIFF whatever the file is called, and hangs on some other endings.
_FILE = "line.aiff" if sys.platform == "darwin" else "line.wav"
# Captions alone stay up about as long as they take to read.
_CAPTION_WORD_SECONDS = 0.35
_SILENCE_AMPLITUDE = 0.01
_PAUSE_AFTER_SECONDS = 0.15
_USUAL = {"piper": piper_voice.USUAL, "pyttsx3": ""}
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

    def __init__(self, name: str, voice: str = "", *, time_limit: float = _TIME_LIMIT_SECONDS) -> None:
        """`name` is the engine's. With no `voice`, it speaks in its usual one."""
        self.name = name
        self.voice = voice or _USUAL[name]
        self._time_limit = time_limit
        self._closed = False
        self.child: Child | None = None
        # Whether it has said anything since it was started.
        self.proven = False

    def start(self) -> Child:
        if self.child is None:
            self.child = Child("voice_ref._audio.speech.worker")
            self.proven = False
            self.child.send((self.name, self.voice))
        return self.child

    def render(self, text: str, speed: float, more_seconds: float = 0) -> tuple[Samples, int]:
        with tempfile.TemporaryDirectory(prefix="voice-ref-", ignore_cleanup_errors=True) as folder:
            path = Path(folder) / _FILE
            child = self.start()
            child.send((text, speed, str(path)))
            if problem := self._problem(child, more_seconds):
                raise VoiceError(problem)
            try:
                with path.open("rb") as file:
                    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
            except (OSError, soundfile.SoundFileError):
                raise VoiceError("it wrote no sound") from None
        if not self.proven and np.abs(samples).max(initial=0) <= _SILENCE_AMPLITUDE:
            raise VoiceError("it made only silence")
        self.proven = True
        return samples.mean(axis=1), rate

    def stop(self) -> None:
        child = self.child
        self.child = None
        if child:
            child.close()

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _problem(self, child: Child, more_seconds: float) -> str:
        seconds = more_seconds + self._time_limit * (1 if self.proven else _LOADING_TIME_FACTOR)
        # Counted in short waits, so that time spent asleep is not held against the voice.
        for _ in range(round(seconds / _WAIT_SECONDS)):
            reply = child.receive(_WAIT_SECONDS)
            if isinstance(reply, str):
                return reply
            if reply or self._closed:
                return "it stopped"
        return "its download is slow, and carries on when you ask again" if more_seconds else "it hung"


class Voices:
    def __init__(
        self, voices: Sequence[VoiceProcess], notify: Callable[[str], None], *, piper: bool = False
    ) -> None:
        """With `piper`, a change of voice may be to one of Piper's."""
        self._piper = piper
        self._on_trial: VoiceProcess | None = None
        self._voices = list(voices)
        self._notify = notify
        self._closed = False
        self._voices[0].start()

    @property
    def name(self) -> str | None:
        """None when there are only captions."""
        return self._voices[0].name if self._voices else None

    def render(self, text: str, rate: int, speed: float = 1) -> Samples:
        """Speech at full scale, or silence as long as its caption takes to read if no voice works."""
        text = as_plain_speech(text)
        while self._voices and any(c.isalnum() for c in text) and not self._closed:
            voice = self._voices[0]
            try:
                return _finished(*voice.render(text, speed), rate)
            except VoiceError as error:
                voice.stop()
                # One that has been working gets a fresh start first.
                if not voice.proven:
                    self._give_up(error)
        return np.zeros(round(rate * _CAPTION_WORD_SECONDS * len(text.split()) / speed), np.float32)

    def find_another(self, kinds: frozenset[VoiceKind]) -> VoiceProcess | None:
        """The next voice of these kinds that works. It may be downloaded, and `render` goes on meanwhile."""
        may_download = True
        for voice in self._candidates(kinds):
            model = piper_voice.MODELS[voice.voice] if voice.name == "piper" else None
            missing = model is not None and not is_on_disk(model)
            if missing and not may_download:
                continue
            self._on_trial = voice
            if self._closed:
                break
            if model and missing:
                self._notify(f"Downloading the voice {voice.voice} ({model.megabytes:.0f} MB).")
            try:
                voice.render("Hello", 1, _DOWNLOAD_SECONDS if missing else 0)
                return voice
            except (VoiceError, OSError) as error:
                voice.close()
                if missing:
                    may_download = False
                if not self._closed:
                    cause = str(error).partition("\n")[0].rstrip(".")
                    self._notify(f"The voice {voice.voice} cannot be used: {cause}.")
        return None

    def change_to(self, voice: VoiceProcess) -> None:
        """On the thread that calls `render`."""
        before = self._voices
        self._voices = [voice, VoiceProcess("pyttsx3")]
        for old in before:
            old.close()

    def close(self) -> None:
        self._closed = True
        for voice in (*self._voices, self._on_trial):
            if voice:
                voice.close()

    def _candidates(self, kinds: frozenset[VoiceKind]) -> Iterator[VoiceProcess]:
        """Piper's come first, since they sound better."""
        current = {voice.name: voice.voice for voice in self._voices[:1]}
        if self._piper:
            for name in others(piper_voice.VOICES, current.get("piper"), kinds):
                yield VoiceProcess("piper", name)
        listed = self._system_voices()
        if listed and current.get("pyttsx3") == _USUAL["pyttsx3"]:
            current["pyttsx3"] = listed[0].name
        for name in others(listed, current.get("pyttsx3"), kinds):
            yield VoiceProcess("pyttsx3", name)

    def _system_voices(self) -> list[Voice]:
        with closing(Child("voice_ref._audio.speech.system_voice")) as child:
            for _ in range(round(_TIME_LIMIT_SECONDS / _WAIT_SECONDS)):
                if (reply := child.receive(_WAIT_SECONDS)) is not None or self._closed:
                    return reply if isinstance(reply, list) else []
        return []

    def _give_up(self, error: VoiceError) -> None:
        failed = self._voices.pop(0)
        cure = f"Showing captions only. {NO_VOICE_CURE}"
        if not self._closed:
            instead = f"Using {self._voices[0].name} instead." if self._voices else cure
            self._notify(f"The {failed.name} voice failed: {str(error).rstrip('.!')}. {instead}")


def open_voices(choice: str, notify: Callable[[str], None]) -> Voices:
    voices = [VoiceProcess("pyttsx3")]
    piper = choice != "pyttsx3" and piper_voice.installed()
    if piper:
        name = choice if choice in piper_voice.MODELS else piper_voice.USUAL
        try:
            # Here, where its progress can be seen.
            fetch(piper_voice.MODELS[name])
            voices.insert(0, VoiceProcess("piper", name))
        except UserError as error:
            notify(f"{error}\nSpeaking with pyttsx3 instead.")
    elif choice not in ("auto", "pyttsx3"):
        notify("Piper is not installed, so pyttsx3 speaks. To add it: pip install piper-tts")
    return Voices(voices, notify, piper=piper)


def _finished(samples: Samples, from_rate: int, rate: int) -> Samples:
    """Trimmed, so that a clue's time starts when its last word ends, and brought to one level."""
    loud = np.flatnonzero(np.abs(samples) > _SILENCE_AMPLITUDE)
    if not len(loud):
        return np.zeros(round(_PAUSE_AFTER_SECONDS * rate), np.float32)
    # More before than after, for a soft first sound such as the h of "hat".
    before, after = from_rate // 15, from_rate // 50
    speech = soxr.resample(samples[max(0, loud[0] - before) : loud[-1] + after], from_rate, rate)
    padded: Samples = np.pad(0.95 * speech / np.abs(speech).max(), (0, round(_PAUSE_AFTER_SECONDS * rate)))
    return padded.astype(np.float32)
