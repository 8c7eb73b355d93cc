"""Says the referee's lines in order, without ever holding up the listening."""

import functools
import re
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import soxr

from voice_ref._audio.playback import Playback
from voice_ref._audio.speech.chimes import chime
from voice_ref._audio.speech.voices import Voices
from voice_ref._core.messages import Adjust, ChangeVoice, Chime, Replay, Say
from voice_ref._core.samples import Samples

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_SENTENCES_KEPT = 64
_SPEEDS = (0.5, 2.0)
_VOLUMES = (0.05, 1.0)
# Anything fainter than this is hiss, and is not brought up to full scale.
_FAINTEST_AMPLITUDE = 0.02


class SpeechOutput:
    def __init__(self, voices: Voices, playback: Playback, rate: int, speed: float, volume: float) -> None:
        self._voices = voices
        self._render = functools.lru_cache(_SENTENCES_KEPT)(voices.render)
        self._playback = playback
        self.rate = rate
        self._speed = speed
        self._volume = volume
        self._renderer = ThreadPoolExecutor(1)
        self._changer = ThreadPoolExecutor(1)
        # Each line's sentences. None stands for a line that has been begun.
        self._waiting: deque[tuple[Say | Replay | None, deque[Future[Samples]]]] = deque()
        self._line_frames = 0
        self._current: Say | Replay | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._playback.speech_left > 0

    @property
    def progress(self) -> float:
        """How much of the current line has been said, from 0 to 1."""
        return 1 - self._playback.speech_left / self._line_frames if self._line_frames else 1

    @property
    def replay_at(self) -> float | None:
        """While a recording is played back, the second that it has reached."""
        if not isinstance(self._current, Replay) or not self._playback.speech_left:
            return None
        return self._current.start + self.progress * (self._current.end - self._current.start)

    def say(self, line: Say) -> None:
        text = line.spoken or line.text
        # A line starts as soon as its first sentence is ready. A clue is timed, and must not stall midway.
        parts = [text] if line.is_clue else _SENTENCE_END.split(text)
        self._waiting.append(
            (line, deque(self._renderer.submit(self._render, part, self.rate, self._speed) for part in parts))
        )

    def prerender(self, clue: str) -> None:
        """Render a clue after what is already queued, so that it follows at once when it is asked for."""
        self._renderer.submit(self._render, clue, self.rate, self._speed)

    def replay(self, stretch: Replay, samples: Samples, rate: int) -> None:
        """Play a recording in its turn, as loudly as a line."""
        self._waiting.append((stretch, deque([self._renderer.submit(_levelled, samples, rate, self.rate)])))

    def ring(self, kind: Chime) -> None:
        self._playback.ring(self._volume * chime(kind, self.rate))

    def stop(self) -> None:
        self._playback.cut()
        self._current = None
        while self._waiting:
            for part in reversed(self._waiting.pop()[1]):
                part.cancel()

    def adjust(self, change: Adjust) -> None:
        self._speed = min(max(self._speed * change.speed, _SPEEDS[0]), _SPEEDS[1])
        self._volume = min(max(self._volume * change.volume, _VOLUMES[0]), _VOLUMES[1])

    def change_voice(self, change: ChangeVoice) -> Future[bool]:
        """The old voice speaks until the new one is ready. The result is whether there was one."""
        return self._changer.submit(self._change_voice, change)

    def begin_next(self, *, wait: bool) -> Say | None:
        """Play what is ready, if nothing else is playing. Gives the line, if this begins one."""
        if not self._waiting or not self._playback.idle or not (wait or self._waiting[0][1][0].done()):
            return None
        line, parts = self._waiting.popleft()
        ready = []
        while parts and (wait or parts[0].done()):
            ready.append(parts.popleft().result())
        if parts:
            self._waiting.appendleft((None, parts))
        samples = self._volume * np.concatenate(ready)
        self._line_frames = len(samples)
        self._playback.speak(samples)
        self._current = line
        return line if isinstance(line, Say) else None

    def close(self) -> None:
        self._voices.close()
        self._changer.shutdown(wait=False, cancel_futures=True)
        self._renderer.shutdown(wait=False, cancel_futures=True)

    def _change_voice(self, change: ChangeVoice) -> bool:
        if (voice := self._voices.find_another(change.kinds)) is None:
            return False

        def swap() -> None:
            self._voices.change_to(voice)
            self._render.cache_clear()

        # Between two lines, so that none is rendered by a voice that is being closed.
        self._renderer.submit(swap).result()
        return True


def _levelled(samples: Samples, from_rate: int, rate: int) -> Samples:
    resampled: Samples = soxr.resample(samples, from_rate, rate)
    return resampled * np.float32(0.95 / np.abs(resampled).max(initial=_FAINTEST_AMPLITUDE))
