"""The saved game's format: a header line, then one JSON list of events a line.

A line is written whole or not at all, so the events on it stand or fall together.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from voice_ref._app.saves import format_1
from voice_ref._core.errors import UserError
from voice_ref._core.events import SHARED_EVENTS, Dealt, Event, Note, Started
from voice_ref._core.log import GameLog
from voice_ref._games.catalogue import GAMES

FORMAT = "voice-ref game"
VERSION = 2
_LIMIT_BYTES = 20_000_000
_UNFIT = (ValueError, LookupError, StopIteration, ArithmeticError, AttributeError, msgspec.ValidationError)


@dataclass(frozen=True)
class Header:
    began: datetime
    # The players' own deck files; none for the box.
    decks: tuple[str, ...] = ()
    format: str = FORMAT
    version: int = VERSION


@dataclass(frozen=True)
class SavedGame:
    path: Path
    header: Header
    # Each with its line number.
    events: tuple[tuple[int, Event], ...]
    # The file's length, less any half-written last line.
    whole_bytes: int

    @property
    def clues(self) -> list[str]:
        return [event.clue for _, event in self.events if isinstance(event, Dealt)]

    def replay(self) -> GameLog[Any]:
        line, started = self.events[0]
        try:
            if not isinstance(started, Started):
                raise ValueError("the game has no beginning")
            log = GameLog(GAMES[started.game], started)
            for line, event in self.events[1:]:  # noqa: B007 (the handler names the line)
                log.append(event)
                if log.begun and not isinstance(event, Note):
                    log.rules.standings(log.position)
            if log.begun:
                log.rules.view(log.position)
            if log.game not in GAMES:
                raise ValueError(f"there is no game called {log.game}")
            for game in GAMES.values():
                game.options.of(log.options)
        except _UNFIT as error:
            raise _damaged(self.path, line, f"it does not fit the game so far ({error})") from None
        return log


def whole_game(header: Header, events: Iterable[Event]) -> bytes:
    return b"".join([msgspec.json.encode(header), b"\n", *(events_line([event]) for event in events)])


def events_line(events: Iterable[Event]) -> bytes:
    return msgspec.json.encode([{"event": e.stored_as, **msgspec.to_builtins(e)} for e in events]) + b"\n"


def read_game(path: Path) -> SavedGame | None:
    """None for a file that was cut off before its game began."""
    try:
        if path.stat().st_size > _LIMIT_BYTES:
            raise UserError(f"{path} is far too large for a saved game. Move it out of that folder.")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    *lines, last = data.split(b"\n")
    whole_bytes = len(data) - len(last)
    if _is_json(last):
        lines.append(last)
        whole_bytes = len(data)
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        return None
    header = _read_header(path, *numbered[0])
    events = list(_read_events(path, numbered[1:], format_1.KINDS if header.version == 1 else {}))
    if header.version == 1:
        try:
            events = format_1.upgraded(events)
        except format_1.UnfitError as error:
            raise _damaged(path, error.line, "it does not fit the game so far") from None
    return SavedGame(path, header, tuple(events), whole_bytes) if events else None


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _read_header(path: Path, number: int, line: bytes) -> Header:
    try:
        found = json.loads(line)
        if found["format"] == FORMAT and found["version"] > VERSION:
            raise UserError(f"{path} was saved by a newer voice-ref. Upgrade to carry it on.")
        return msgspec.convert(found, Header)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
        raise UserError(
            f"{path}, line {number}: this is not a saved game. Move it out of that folder."
        ) from None


def _read_events(
    path: Path, lines: Iterable[tuple[int, bytes]], older: Mapping[str, type[Event]]
) -> Iterator[tuple[int, Event]]:
    """The first event names the game, so two games may each have an event of the same name."""
    kinds = {kind.stored_as: kind for kind in SHARED_EVENTS}
    for number, line in lines:
        try:
            for found in msgspec.json.decode(line):
                event = msgspec.convert(found, older.get(found["event"]) or kinds[found["event"]])
                yield number, event
                if isinstance(event, Started):
                    kinds |= {kind.stored_as: kind for kind in GAMES[event.game].events}
        except (ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError) as error:
            raise _damaged(path, number, str(error)) from None


def _damaged(path: Path, line: int, cause: str) -> UserError:
    return UserError(
        f"{path}, line {line}, is damaged: {cause}. Delete that line and those after it to carry on "
        "from just before, or move the file away."
    )
