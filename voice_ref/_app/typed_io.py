"""The referee's input and output in a game with no sound."""

import queue
import time
from collections import deque
from collections.abc import Callable, Iterator

from voice_ref._app.session import InputEndedError
from voice_ref._core.messages import Dwell, Input, MoveOn, PhoneSound, Request, Say, Spoken, Tick, Typed
from voice_ref._referee.scene import Wait
from voice_ref._ui.screen import Inbox

_REDRAW_SECONDS = 0.1


class TypedIO:
    """Speech and typed lines take no time. The clock runs only while the referee waits for a line."""

    level = None
    progress = 1.0
    replay_at = None
    listening = frozenset[str]()

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._now = 0.0
        self._lines: list[Say] = []
        # How long the next lines take, and when those that are being dwelt on end.
        self._dwell = 0.0
        self._dwell_until: float | None = None
        # Lines from the keyboard that cut a dwell short, and wait their turn.
        self._held: deque[Typed | None] = deque()

    def carry_out(self, request: Request) -> None:
        if isinstance(request, Say):
            self._lines.append(request)
        elif isinstance(request, Dwell):
            self._dwell = request.seconds

    def inputs(self, waiting: Wait, caption: Callable[[Say], None]) -> Iterator[Input]:
        if self._lines:
            while self._lines:
                caption(self._lines.pop(0))
            self._dwell_until = time.monotonic() + self._dwell
            self._dwell = 0.0
        if self._dwell_until is not None:
            yield from self._dwelling(self._dwell_until)
            return
        began = time.monotonic()
        try:
            typed = self._held.popleft() if self._held else self._inbox.get(timeout=_REDRAW_SECONDS)
        except queue.Empty:
            # Capped, so that a sleeping laptop runs no timer down.
            self._now += min(time.monotonic() - began, 2 * _REDRAW_SECONDS)
            yield Tick(self._now, self._now)
            return
        if typed is None:
            raise InputEndedError
        if typed == Typed("") and waiting.until is not None:
            self._now = max(self._now, waiting.until)
            yield Tick(self._now, self._now)
        elif not isinstance(typed, PhoneSound):
            yield typed

    def _dwelling(self, until: float) -> Iterator[Input]:
        """A line from the keyboard ends it, so that a script is never kept waiting."""
        if self._held or time.monotonic() >= until:
            self._dwell_until = None
            yield Spoken()
            return
        try:
            given = self._inbox.get(timeout=_REDRAW_SECONDS)
        except queue.Empty:
            yield Tick(self._now, self._now)
            return
        if isinstance(given, MoveOn):
            self._dwell_until = 0.0
        elif given is None or (isinstance(given, Typed) and given.prompt is None):
            self._held.append(given)
        elif not isinstance(given, PhoneSound):
            yield given
