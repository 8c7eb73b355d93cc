"""The real sound card, held by a process that is started again whenever the sound stops."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from voice_ref._audio.devices import Devices
from voice_ref._audio.interface import Block, Outage, Restored
from voice_ref._audio.playback import Playback
from voice_ref._audio.process import Child, Ended
from voice_ref._audio.worker_messages import PLAYBACK_RATE, Cut, Open, Play
from voice_ref._core.errors import NoMicrophoneError, UserError
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE

_T = TypeVar("_T")

_WORKER = "voice_ref._audio.worker"
_WAIT_SECONDS = 0.1
# Long enough for somebody to answer the system's question about the microphone.
_OPENING_SECONDS = 30.0
_REOPENING_SECONDS = 10.0
_RETRY_SECONDS = 1.0
_ASLEEP_SECONDS = 2.5
_LONGEST_BACKLOG_SECONDS = 12.0
_BACK = "The microphone is back."
_NO_ANSWER = "The sound system does not answer. Plug the microphone in again, or restart the computer."


class _Mirror(Playback):
    """Passes sound on to the loudspeaker's process, and keeps count of how much is left."""

    def __init__(self, send: Callable[[Play | Cut], None]) -> None:
        super().__init__()
        self._send = send

    def speak(self, samples: Samples) -> None:
        super().speak(samples)
        self._send(Play("speak", samples))

    def ring(self, samples: Samples) -> None:
        super().ring(samples)
        self._send(Play("ring", samples))

    def cut(self) -> None:
        super().cut()
        self._send(Cut())


class SoundCard:
    real_time = True
    rate = PLAYBACK_RATE

    def __init__(self, microphones: tuple[str, ...], channels: int, loudspeaker: str) -> None:
        """Begins to open the devices. `channels` inputs of each microphone are needed."""
        self._wanted = Open(microphones or ("",), channels, loudspeaker)
        self.channels = self._wanted.columns * len(self._wanted.microphones)
        self.playback: Playback = _Mirror(self._send)
        # All that there are, once `wait_until_open` has returned or failed.
        self.devices = Devices((), ())
        self._chosen: Devices | None = None
        self._blocks: deque[Block] = deque()
        self._unread_frames = 0
        self._played_ahead = 0.0
        self._lost = 0.0
        # While there is no sound: what to tell the table once it is back.
        self._explanation: str | None = None
        self._complained = False
        self._retry_at: float | None = None
        self._announcer: Child | None = None
        self._child = self._spawn(self._wanted)

    @property
    def behind(self) -> float:
        return self._unread_frames / RATE

    def wait_until_open(self) -> Devices:
        """The devices in use."""
        if self._chosen is None:
            self.devices = self._await(Devices)
            self._chosen = self._await(Devices)
            self._await(Block)
        return self._chosen

    def start(self) -> None:
        """What was heard before now is dropped."""
        self.wait_until_open()
        self._blocks.clear()
        self._unread_frames = 0
        while isinstance(message := self._child.receive(0), Block):
            pass
        if message is not None:
            self._child.close()
            self._child = self._spawn(self._wanted)
            self._chosen = None
            self.wait_until_open()
        self._child.reset_silence()

    def read(self) -> Block | Outage | Restored | None:
        if self._explanation:
            return self._reconnect(self._explanation)
        self._collect()
        if self._explanation or not self._blocks:
            return None
        if self.behind > _LONGEST_BACKLOG_SECONDS:
            self._drop_backlog()
            return None
        block = self._blocks.popleft()
        self._unread_frames -= len(block.mic)
        lost = self._lost
        self._lost = 0
        return replace(block, lost=block.lost + lost) if lost else block

    def close(self) -> None:
        self._child.close()
        self._stop_announcing()

    def _spawn(self, wanted: Open) -> Child:
        child = Child(_WORKER)
        child.send(wanted)
        return child

    def _await(self, kind: type[_T]) -> _T:
        # In short waits, since Ctrl-C cannot interrupt a long one on Windows.
        for _ in range(round(_OPENING_SECONDS / _WAIT_SECONDS)):
            message = self._child.receive(_WAIT_SECONDS)
            if isinstance(message, kind):
                return message
            if isinstance(message, UserError):
                raise message
            if isinstance(message, Ended):
                break
        raise NoMicrophoneError(_NO_ANSWER)

    def _collect(self) -> None:
        while (message := self._child.receive(0 if self._blocks else _WAIT_SECONDS)) is not None:
            if not isinstance(message, Block):
                break
            self._blocks.append(message)
            self._unread_frames += len(message.mic)
            self._count_played(len(message.mic) / RATE)
        if self._child.longest_silence > _ASLEEP_SECONDS:
            self._reopen("The computer stopped for a while.")
        elif message is not None:
            self._reopen(_BACK)

    def _count_played(self, seconds: float) -> None:
        frames, self._played_ahead = divmod(self._played_ahead + seconds * self.rate, 1)
        self.playback.take(int(frames))

    def _drop_backlog(self) -> None:
        self._lost += self.behind
        self._blocks.clear()
        self._unread_frames = 0

    def _reopen(self, explanation: str) -> None:
        self._drop_backlog()
        self._explanation = explanation
        self._child.close()
        self._child = self._spawn(self._wanted)

    def _reconnect(self, explanation: str) -> Outage | Restored | None:
        if self._complained:
            self._count_played(_WAIT_SECONDS)
        if self._retry_at is not None:
            time.sleep(_WAIT_SECONDS)
            if time.monotonic() >= self._retry_at:
                self._retry_at, self._child = None, self._spawn(self._wanted)
            return None
        message = self._child.receive(_WAIT_SECONDS)
        if isinstance(message, Block):
            self._explanation = None
            self._complained = False
            self._lost = 0
            self._child.reset_silence()
            self._stop_announcing()
            return Restored(explanation)
        if not isinstance(message, UserError | Ended) and self._child.longest_silence < _REOPENING_SECONDS:
            return None
        self._child.close()
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        if self._complained:
            return None
        self._complained = True
        self._explanation = _BACK
        return Outage(str(message) if isinstance(message, UserError) else _NO_ANSWER)

    def _send(self, order: Play | Cut) -> None:
        if not self._explanation:
            self._child.send(order)
        elif self._complained and isinstance(order, Play) and order.kind == "speak":
            # Nobody is watching the screen, and the loudspeaker may still work without the microphone.
            self._stop_announcing()
            self._announcer = self._spawn(replace(self._wanted, microphones=()))
            self._announcer.send(order)

    def _stop_announcing(self) -> None:
        if self._announcer:
            self._announcer.close()
        self._announcer = None
