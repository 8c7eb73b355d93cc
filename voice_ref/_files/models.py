"""Models on disk: downloaded on first use, and never trusted unchecked."""

import contextlib
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from voice_ref._core.errors import UserError
from voice_ref._files.download import DownloadError, File, checksum, download
from voice_ref._files.paths import models_folder

_CONTENTS = "contents.json"


@dataclass(frozen=True)
class Model:
    name: str
    files: tuple[File, ...]

    @property
    def megabytes(self) -> float:
        return sum(file.size for file in self.files) / 1e6

    @property
    def begun(self) -> bool:
        """Whether any of its files is on this computer."""
        return any((models_folder() / self.name).glob("[!.]*"))


def fetch(model: Model) -> Path:
    """The folder that holds the model's files, downloading any that are missing or damaged."""
    folder = models_folder() / model.name
    for file in model.files:
        if not _intact(folder / file.name, file.size, file.sha256):
            _download(model, file, folder)
    return folder


def is_on_disk(model: Model) -> bool:
    return all(_intact(models_folder() / model.name / f.name, f.size, f.sha256) for f in model.files)


def prepare(model: Model, name: str, build: Callable[[Path, Path], None]) -> Path:
    """The folder `name`, which `build(downloaded, empty)` fills once: by unpacking or converting."""
    folder = models_folder() / model.name / name
    if _complete(folder):
        return folder
    source = fetch(model)
    try:
        with FileLock(source / ".lock"):
            # Another game may have made it while this one waited for the lock.
            if not _complete(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(source, folder)
                files = [path for path in folder.rglob("*") if path.is_file()]
                contents = {p.relative_to(folder).as_posix(): (p.stat().st_size, checksum(p)) for p in files}
                # The list goes last, so a folder is never complete before its files are.
                (folder / _CONTENTS).write_text(json.dumps(contents), encoding="utf-8")
    except OSError as error:
        raise _cannot_write(source, error) from error
    return folder


def _complete(folder: Path) -> bool:
    try:
        contents = json.loads((folder / _CONTENTS).read_text(encoding="utf-8"))
        return bool(contents) and all(_intact(folder / name, *facts) for name, facts in contents.items())
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _intact(path: Path, size: int, sha256: str) -> bool:
    """Hashes a file once, and again only if it has changed since."""
    stamp = path.with_name(f".{path.name}.checked")
    try:
        facts = path.stat()
        if facts.st_size != size:
            return False
        state = f"{sha256} {facts.st_mtime_ns} {facts.st_ctime_ns}".encode()
        if stamp.exists() and stamp.read_bytes() == state:
            return True
        if checksum(path) != sha256:
            return False
    except OSError:
        return False
    with contextlib.suppress(OSError):
        stamp.write_bytes(state)
    return True


def _download(model: Model, file: File, folder: Path) -> None:
    target = folder / file.name
    partial = folder / f".{file.name}.unfinished"
    problems = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            for url in file.urls:
                try:
                    # Another game may have fetched it while this one waited for the lock.
                    if not _intact(target, file.size, file.sha256):
                        download(url, partial, file)
                        partial.replace(target)
                    return
                except DownloadError as error:
                    problems.append(error)
    except OSError as error:
        raise _cannot_write(folder, error) from error
    missing = [f for f in model.files if not _intact(folder / f.name, f.size, f.sha256)]
    raise UserError(
        f"Could not download the model {model.name}: {problems[0]}.\nOr fetch it on another computer:"
        + "".join(f"\n  copy {f.urls[0]} to {folder / f.name}" for f in missing)
    )


def _cannot_write(folder: Path, error: OSError) -> UserError:
    return UserError(
        f"Cannot store a model in {folder}: {error.strerror or error}. "
        "Free some disk space, or set VOICE_REF_MODELS to a folder that you can write to."
    )
