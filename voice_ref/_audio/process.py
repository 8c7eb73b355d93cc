"""A process of our own, for a library that may hang, crash or print. Python objects pass both ways."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any

if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART: dict[str, Any] = {"start_new_session": True}
_DYING_SECONDS = 0.3


class Ended:
    """The last message from a process that has exited."""


class Child:
    """Runs `module`. Nothing here waits for it, except `receive`."""

    def __init__(self, module: str) -> None:
        # Apart from the terminal, so that Ctrl-C reaches only the game, which ends its children itself.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **_APART,
        )
        self._incoming: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._outgoing: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.reset_silence()
        threading.Thread(target=self._read, args=(self.process.stdout,), daemon=True).start()
        threading.Thread(target=self._write, args=(self.process.stdin,), daemon=True).start()

    @property
    def unread(self) -> int:
        return self._incoming.qsize()

    @property
    def longest_silence(self) -> float:
        """Seconds between messages, by the wall clock: the others stand still while a laptop sleeps."""
        return max(time.time() - self._heard_at, self._longest_silence)

    def reset_silence(self) -> None:
        self._heard_at = time.time()
        self._longest_silence = 0.0

    def send(self, message: object) -> None:
        self._outgoing.put(message)

    def receive(self, timeout: float) -> object:
        """None if nothing comes in time."""
        try:
            return self._incoming.get(timeout=timeout)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._outgoing.put(None)
        self.process.kill()
        # One that is stuck in a sound driver cannot even be killed.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(_DYING_SECONDS)

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                message = pickle.load(pipe)
                self._longest_silence, self._heard_at = self.longest_silence, time.time()
                self._incoming.put(message)
        self._incoming.put(Ended())

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (message := self._outgoing.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()


def join_parent(on_message: Callable[[Any], None]) -> Callable[[object], None]:
    """In the child: passes each message on, from another thread, and gives the way to reply."""
    replies = os.fdopen(os.dup(1), "wb")
    requests = os.fdopen(os.dup(0), "rb")
    # On Windows, loading a library can block while another thread is reading standard input.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)

    def listen() -> None:
        try:
            while True:
                on_message(pickle.load(requests))
        finally:
            # The game has gone, however it went.
            os._exit(0)

    def reply(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    return reply
