"""Files that hold people's names, work or voices: written whole or not at all, and for their owner alone."""

import contextlib
import os
import secrets
import stat
from pathlib import Path

_OWNER_READS_AND_WRITES = 0o600


def write_private(path: Path, contents: bytes) -> None:
    """Raises OSError, and then whatever was at `path` is as it was."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        # A device or a pipe must not be replaced by a file.
        path.write_bytes(contents)
        return
    # Not tempfile, which on Windows tries a folder that refuses it two billion times.
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    try:
        draft.touch(_OWNER_READS_AND_WRITES, exist_ok=False)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def make_private_folder(folder: Path) -> None:
    folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    keep_private(folder)


def keep_private(path: Path) -> None:
    """Takes away everybody else's rights, where the file system has them."""
    with contextlib.suppress(OSError):
        mode = path.stat().st_mode
        if mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and does not need to.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
