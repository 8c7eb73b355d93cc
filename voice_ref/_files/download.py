"""Fetches one file whose checksum is known, with huggingface_hub, and says why if that fails."""

import hashlib
import math
import os
import ssl
import sys
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

_LOGIN_PAGE = "a web page came in place of the file. Sign in to the network, and try again"
_CHANGED = (
    "the file that came failed its checksum. Try again, and if it fails again update voice-ref, "
    "since the file may have been changed by its publisher"
)
# A line that drops is tried again, until this many tries in a row have brought nothing.
_MOST_IDLE_TRIES = 3


@dataclass(frozen=True)
class File:
    name: str
    # Tried in order. One that begins with a slash is a path on the Hugging Face hub.
    sources: tuple[str, ...]
    size: int
    sha256: str

    @property
    def urls(self) -> list[str]:
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return [hub.rstrip("/") + source if source.startswith("/") else source for source in self.sources]


class DownloadError(Exception):
    """Its message gives the cause and the cure."""


def on_hub(repository: str, path: str, revision: str = "main") -> str:
    """Mirrors have revision ids of their own, so `main` is asked for first. The checksum guards the content.

    A fixed revision, as a second source, still has the file after its publisher has changed `main`.
    """
    return f"/{repository}/resolve/{revision}/{path}"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, partial: Path, file: File) -> None:
    """Carries on from whatever `partial` holds, until it holds the whole file."""
    print(f"Downloading {url} ({math.ceil(file.size / 1e6)} MB)", file=sys.stderr, flush=True)
    partial.touch()
    held = partial.stat().st_size
    try:
        _fill(url, partial, file)
    except KeyboardInterrupt:
        print("\nStopped. The next start carries on from here.", file=sys.stderr)
        raise
    if checksum(partial) != file.sha256:
        partial.unlink()
        if not held:
            raise DownloadError(_CHANGED)
        # The fault may have been in the part from last time.
        download(url, partial, file)


def _fill(url: str, partial: Path, file: File) -> None:
    # Slow to import, and needed once.
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    most_held = partial.stat().st_size
    idle_tries = 0
    while most_held < file.size:
        try:
            return _request_the_rest(url, partial, file)
        except (httpx.ReadError, httpx.ReadTimeout, httpx.RemoteProtocolError) as error:
            held = partial.stat().st_size
            idle_tries = 0 if held > most_held else idle_tries + 1
            most_held = max(most_held, held)
            if idle_tries == _MOST_IDLE_TRIES:
                raise DownloadError(_explain(url, error)) from error
        # A proxy's address can be malformed, or need a library that is not installed.
        except (
            httpx.HTTPError,
            httpx.InvalidURL,
            ConnectionError,
            ssl.SSLError,
            ValueError,
            ImportError,
        ) as error:
            raise DownloadError(_explain(url, error)) from error
    return None


def _request_the_rest(url: str, partial: Path, file: File) -> None:
    """Not hf_hub_download, which takes no other host, and loses up to 10 MB whenever the line drops."""
    from huggingface_hub import constants, get_session
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    held = partial.stat().st_size
    headers = {"Range": f"bytes={held}-"} if held else {}
    with get_session().stream(
        "GET", url, headers=headers, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
    ) as reply:
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            # The server's file is shorter than the part here, which will now fail its checksum.
            return
        reply.raise_for_status()
        if reply.headers.get("Content-Type", "").startswith("text/html"):
            raise DownloadError(_LOGIN_PAGE)
        carries_on = reply.status_code == HTTPStatus.PARTIAL_CONTENT
        with (
            partial.open("ab" if carries_on else "wb") as out,
            tqdm(  # type: ignore[no-untyped-call]
                desc=file.name, total=file.size, initial=out.tell(), unit="B", unit_scale=True, disable=None
            ) as bar,
        ):
            for chunk in reply.iter_bytes():
                bar.update(out.write(chunk))
                if out.tell() > file.size:
                    return


def _explain(url: str, error: Exception) -> str:
    address = urlsplit(url)
    host = address.hostname or url
    status = getattr(getattr(error, "response", None), "status_code", 0)
    proxies = urllib.request.getproxies()
    if any(isinstance(cause, ssl.SSLError) for cause in _causes(error)):
        return (
            f"the certificate of {host} is not trusted. Check this computer's date. If your school or "
            "office inspects traffic, set SSL_CERT_FILE to its certificate, or use another network"
        )
    if status == 429 or status >= 500:
        return f"{host} is busy. Try again in five minutes"
    if status in (401, 404, 410):
        return (
            f"{host} does not have the file ({status}). Update voice-ref, or correct HF_ENDPOINT if it is set"
        )
    if {address.scheme, "all"} & proxies.keys() and not urllib.request.proxy_bypass(host):
        return (
            f"{host} was not reached through the proxy. Correct HTTPS_PROXY, or the system's proxy settings"
        )
    if status:
        return f"{host} refused ({status}). Try another network, or set HF_ENDPOINT to a mirror"
    return f"the connection to {host} failed. Connect to the internet and try again"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
