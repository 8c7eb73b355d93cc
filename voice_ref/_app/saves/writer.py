"""Appends to a saved game, so that a crash, a full disk or a second game loses nothing."""

import errno
import os
import secrets
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from voice_ref._app.saves.format import Header, SavedGame, events_line, header_line
from voice_ref._core.errors import UserError
from voice_ref._core.events import Event, Started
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
        self._path: Path | None = None
        self._lock: FileLock | None = None
        self._whole_bytes = 0
        self._offered: tuple[SavedGame, FileLock] | None = None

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
        return self._path == path

    def reopen(self) -> None:
        assert self._offered is not None, "no game was offered"
        if self._lock:
            self._lock.release()
        (saved, self._lock), self._offered = self._offered, None
        self._path, self._whole_bytes, self.decks = saved.path, saved.whole_bytes, saved.header.decks

    def save(self, events: Sequence[Event]) -> None:
        """Raises OSError if the events are not safely on disk. Calling it again is then safe."""
        data = events_line(events)
        if isinstance(events[0], Started):
            began = datetime.now().astimezone().replace(microsecond=0)
            data = header_line(Header(began, self.decks)) + data
            if self._path is None or self._whole_bytes:
                self._begin(began)
        assert self._path is not None, "no game has started"
        if not self._whole_bytes:
            write_private(self._path, data)
        else:
            with self._path.open("r+b", buffering=0) as file:
                file.seek(self._whole_bytes - 1)
                data = data if file.read(1) == b"\n" else b"\n" + data
                file.truncate()
                written = 0
                while written < len(data):
                    written += file.write(data[written:])
                os.fsync(file.fileno())
        self._whole_bytes += len(data)

    def close(self) -> None:
        self.withdraw_offer()
        if self._lock:
            self._lock.release()
        self._lock = None

    def _begin(self, began: datetime) -> None:
        self.close()
        make_private_folder(self.folder)
        path = self.folder / f"{began:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
        self._lock = claim(path)
        self._path, self._whole_bytes = path, 0
