"""Appends to a saved game, so that a crash, a full disk or a second game loses nothing."""

import contextlib
import errno
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from voice_ref._app.saves.format import VERSION, Header, SavedGame, events_line, read_game, whole_game
from voice_ref._core.errors import UserError
from voice_ref._core.events import Event, Gathering, Started
from voice_ref._files.private import make_private_folder, write_private


def cure_for(error: OSError) -> str:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return "Make room there" if full else "Allow changes to that folder and its files"


def cannot_save(folder: Path, error: OSError) -> UserError:
    return UserError(
        f"Games cannot be saved in {folder}: {error.strerror}. {cure_for(error)}, or set VOICE_REF_HOME to "
        "a folder that you can write to, and copy this one into it."
    )


def claim(path: Path) -> FileLock | None:
    """Keeps other processes from playing this game; None if one is playing it now."""
    lock = FileLock(path.parent / "locks" / path.stem)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise cannot_save(path.parent, error) from None
    return lock


@dataclass
class _File:
    path: Path
    lock: FileLock
    began: datetime
    whole_bytes: int = 0
    # Events with which the file must be written afresh: it is new, of an older format, or of a gathering.
    to_rewrite: list[Event] | None = None

    @property
    def holds_a_game(self) -> bool:
        return bool(self.whole_bytes) and not (self.to_rewrite and isinstance(self.to_rewrite[0], Gathering))


class GameWriter:
    def __init__(self, folder: Path, decks: tuple[str, ...]) -> None:
        """Refuses a folder that cannot be written now, before anybody has joined."""
        try:
            make_private_folder(folder)
            # Not tempfile, which on Windows tries a folder that refuses it two billion times.
            trial = folder / f".{secrets.token_hex(3)}"
            trial.touch()
            trial.unlink()
        except OSError as error:
            raise cannot_save(folder, error) from None
        self.folder = folder
        # The deck files that the next game is saved with.
        self.decks = decks
        self._file: _File | None = None
        self._offered: tuple[SavedGame, FileLock] | None = None
        # The game that the present one took the place of.
        self._former: Path | None = None

    def offer(self, saved: SavedGame, lock: FileLock) -> None:
        """Hold an unfinished game while the table decides whether to carry it on."""
        self.withdraw_offer()
        self._offered = (saved, lock)

    def withdraw_offer(self) -> None:
        if self._offered:
            self._offered[1].release()
        self._offered = None

    def offers(self, path: Path) -> bool:
        return self._offered is not None and self._offered[0].path == path

    def writes(self, path: Path) -> bool:
        return self._file is not None and self._file.path == path

    def reopen(self) -> None:
        assert self._offered is not None, "no game was offered"
        (saved, lock) = self._offered
        self._offered = None
        self._take_up(saved, lock, keeping=self._file is not None and self._file.holds_a_game)

    def go_back(self, events: int) -> None:
        """The new game has been taken back, with all that happened in it."""
        assert self._former is not None, "no game came before this one"
        lock = claim(self._former)
        saved = read_game(self._former) if lock else None
        if not lock or not saved or len(saved.events) != events:
            raise UserError("The last game has been changed in another window. See: voice-ref history")
        self._take_up(saved, lock, keeping=False)

    def save(self, events: Sequence[Event]) -> None:
        """Raises OSError if the events are not safely on disk. Calling it again is then safe."""
        begins = isinstance(events[0], Started)
        file = self._file_to_begin(events[0]) if begins else self._file
        assert file is not None, "no game has started"
        if file.to_rewrite is None:
            file.whole_bytes += _append(file.path, file.whole_bytes, events_line(events))
            return
        whole = list(events) if begins else [*file.to_rewrite, *events]
        data = whole_game(Header(file.began, self.decks), whole)
        write_private(file.path, data)
        file.whole_bytes, file.to_rewrite = len(data), whole if isinstance(whole[0], Gathering) else None

    def close(self) -> None:
        self.withdraw_offer()
        if self._file:
            self._file.lock.release()

    def _file_to_begin(self, started: Event) -> _File:
        """A game takes over the file of the table that gathered for it."""
        began = datetime.now().astimezone().replace(microsecond=0)
        if not isinstance(started, Gathering):
            self.withdraw_offer()
        if self._file and not self._file.holds_a_game:
            self._file.began = began
            return self._file
        make_private_folder(self.folder)
        path = self.folder / f"{began:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
        lock = claim(path)
        assert lock is not None, "the name is new"
        if self._file:
            self._file.lock.release()
            self._former = self._file.path
        self._file = _File(path, lock, began, to_rewrite=[])
        return self._file

    def _take_up(self, saved: SavedGame, lock: FileLock, *, keeping: bool) -> None:
        if self._file:
            if not keeping:
                with contextlib.suppress(OSError):
                    self._file.path.unlink()
            self._file.lock.release()
        events = [event for _, event in saved.events]
        rewrite = saved.header.version != VERSION or isinstance(events[0], Gathering)
        self._file = _File(
            saved.path, lock, saved.header.began, saved.whole_bytes, events if rewrite else None
        )
        self.decks = saved.header.decks
        self._former = None


def _append(path: Path, whole_bytes: int, data: bytes) -> int:
    """Any half-written last line goes first. Returns how much longer the file's whole lines are."""
    with path.open("r+b", buffering=0) as file:
        file.seek(whole_bytes - 1)
        data = data if file.read(1) == b"\n" else b"\n" + data
        file.truncate()
        written = 0
        while written < len(data):
            written += file.write(data[written:])
        os.fsync(file.fileno())
    return len(data)
