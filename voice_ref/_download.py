"""Fetches one file whose size and checksum are known, carrying on from whatever part has come."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

_TIMEOUT_SECONDS = (10, 120)
_PARTIAL_CONTENT = 206
_CUT_OFF = "the connection failed. Connect to the internet and try again"
_BUSY = "the server is busy. Try again in five minutes"
_DAMAGED = "the download failed its checksum. Try again"


@dataclass(frozen=True)
class File:
    name: str
    # Tried in order.
    urls: tuple[str, ...]
    size: int
    sha256: str


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, target: Path, file: File, label: str) -> str:
    """What went wrong and what to do about it, or nothing if `target` now holds the right bytes."""
    carried_on = _size(target) > 0
    while (before := _size(target)) < file.size:
        problem = _add_to(target, url, file, label)
        if problem and problem != _CUT_OFF:
            return problem
        if _size(target) <= before:
            return _CUT_OFF
    if checksum(target) == file.sha256:
        return ""
    target.unlink()
    # The fault may have been in the part from last time.
    return download(url, target, file, label) if carried_on else _DAMAGED


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _add_to(target: Path, url: str, file: File, label: str) -> str:
    import requests
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
    rest = {"Range": f"bytes={_size(target)}-", "Accept-Encoding": "identity"} if _size(target) else {}
    try:
        with requests.get(url, headers=rest, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
            if reply.status_code == 429 or reply.status_code >= 500:
                return _BUSY
            if not reply.ok:
                return f"the server answered {reply.status_code}. Try again later"
            with bar, target.open("ab" if reply.status_code == _PARTIAL_CONTENT else "wb") as out:
                task = bar.add_task(f"Downloading {label}", total=file.size, completed=out.tell())
                for chunk in reply.iter_content(1 << 16):
                    out.write(chunk)
                    bar.advance(task, len(chunk))
                    if out.tell() > file.size:
                        break
    except requests.RequestException:
        return _CUT_OFF
    return ""
