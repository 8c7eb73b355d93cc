"""The one loop. Only its thread changes the game."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from voice_ref._app.captions import Captions
from voice_ref._app.library import Library
from voice_ref._app.saves.writer import GameWriter, cure_for
from voice_ref._core.errors import UserError
from voice_ref._core.events import Started
from voice_ref._core.messages import (
    ForTheLibrary,
    GoBack,
    Input,
    Reopen,
    Request,
    Save,
    Say,
    Shelve,
    Show,
    Spoken,
    StopSpeaking,
)
from voice_ref._referee.referee import Referee
from voice_ref._referee.scene import Wait
from voice_ref._ui.screen import Frame, Screen, Shelf

_RETRY_SECONDS = 0.25


class InputEndedError(Exception):
    pass


class GameIO(Protocol):
    """Makes the referee's inputs, and carries out its requests: by voice, or at a keyboard."""

    @property
    def level(self) -> float | None: ...

    @property
    def progress(self) -> float:
        """How much of the line being said is out, from 0 to 1."""

    @property
    def replay_at(self) -> float | None:
        """While a finish is played back, the second that it has reached."""

    @property
    def listening(self) -> frozenset[str]:
        """The phones that are in use as microphones."""

    def inputs(self, waiting: Wait, caption: Callable[[Say], None]) -> Iterator[Input]:
        """Whatever happens in the next moment. Each is handled before the next is made."""

    def carry_out(self, request: Request) -> None: ...


class Session:
    def __init__(
        self,
        referee: Referee,
        io: GameIO,
        screens: Sequence[Screen],
        writer: GameWriter | None = None,
        disk_patience: float = 0,
        library: Library | None = None,
    ) -> None:
        """When a ruling cannot be saved, the game waits `disk_patience` seconds for somebody to make room."""
        self._referee = referee
        self._io = io
        self._screens = screens
        self._writer = writer
        self._disk_patience = disk_patience
        self._library = library
        self._reading: Say | None = None
        self._clue_so_far = ""
        self._captions = Captions()

    def run(self) -> None:
        """Until the table says goodbye, or typed input ends."""
        if self._library:
            self._library.refresh(self._referee)
        self._carry_out(self._referee.start())
        try:
            while not self._referee.finished:
                self.step()
        except InputEndedError:
            return

    def step(self) -> None:
        for given in self._io.inputs(self._referee.waiting, self._caption):
            if not isinstance(given, Spoken):
                self._captions.note_pause()
            if isinstance(given, ForTheLibrary) and self._library:
                self._carry_out(self._library.open(self._referee, given))
            else:
                self._carry_out(self._referee.handle(given))
        frame = self._frame()
        for screen in self._screens:
            screen.show(frame)

    def _frame(self) -> Frame:
        view = self._referee.view()
        if view.readers:
            self._clue_so_far = ""
        elif self._reading:
            words = self._reading.text.split()
            self._clue_so_far = " ".join(words[: math.ceil(self._io.progress * len(words))])
        if not view.clue.startswith(self._clue_so_far):
            self._reading = None
            self._clue_so_far = ""
        shelf = self._library.shelf if self._library else Shelf()
        self._captions.note_question(view.question)
        return Frame(
            view,
            self._clue_so_far,
            self._io.level,
            self._referee.hands(),
            self._io.replay_at,
            shelf,
            self._io.listening,
            self._captions.caption,
            self._captions.aside,
        )

    def _caption(self, line: Say) -> None:
        if self._reading:
            self._clue_so_far = self._reading.text
        self._reading = line if line.is_clue else None
        self._captions.note_line(line)
        for screen in self._screens:
            screen.caption(line)

    def _notice(self, line: Show) -> None:
        for screen in self._screens:
            screen.notice(line)

    def _carry_out(self, requests: Iterable[Request]) -> None:
        for request in requests:
            if isinstance(request, Save):
                self._save(request)
            elif isinstance(request, Reopen) and self._writer:
                self._writer.reopen()
            elif isinstance(request, Shelve) and self._writer:
                self._writer.close()
            elif isinstance(request, GoBack) and self._writer:
                self._writer.go_back(request.events)
            elif isinstance(request, Show):
                self._notice(request)
            else:
                if isinstance(request, StopSpeaking):
                    self._reading = None
                self._io.carry_out(request)
            began = isinstance(request, Save) and isinstance(request.events[0], Started)
            if self._library and (began or isinstance(request, Reopen | Shelve | GoBack)):
                self._library.refresh(self._referee)

    def _save(self, request: Save) -> None:
        failures = 0
        while self._writer:
            try:
                return self._writer.save(request.events)
            except OSError as error:
                cause = f"The game cannot be saved in {self._writer.folder}: {error.strerror}."
                if failures * _RETRY_SECONDS >= self._disk_patience:
                    raise UserError(
                        f"{cause} All that was announced is kept. "
                        f"{cure_for(error)}, then run: voice-ref resume"
                    ) from None
                if not failures:
                    self._notice(Show(f"{cause} {cure_for(error)}, and the game will carry on."))
                failures += 1
                time.sleep(_RETRY_SECONDS)
        return None
