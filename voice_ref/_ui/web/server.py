"""Runs the pages' server on a thread of its own, for as long as a game lasts."""

import asyncio
import contextlib
import socket
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from voice_ref._core.errors import UserError
from voice_ref._ui.lists import ListOpener
from voice_ref._ui.screen import Inbox
from voice_ref._ui.web import network
from voice_ref._ui.web.app import make_app
from voice_ref._ui.web.feed import Feed
from voice_ref._ui.web.hub import Hub
from voice_ref._ui.web.invitation import Invitation, new_secret
from voice_ref._ui.web.requests import LARGEST_MESSAGE

_LOOK_SECONDS = 0.02
_HEARTBEAT_SECONDS = 4.0
_GOODBYE_SECONDS = 1
_MOST_CONNECTIONS = 400


class WebScreen(Feed):
    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self.invitation = invitation


@contextlib.contextmanager
def serve(
    inbox: Inbox,
    *,
    phones: bool,
    port: int,
    secret: str | None = None,
    key_file: Path | None = None,
    open_list: ListOpener | None = None,
) -> Iterator[WebScreen]:
    """Listens on loopback, and with `phones` on the local network too. With a `key_file`, they can listen."""
    sockets = network.listen(network.local_addresses() if phones else (), port)
    invitation = Invitation(
        sockets[0].getsockname()[1], phones, _addresses(sockets[1:]), secret or new_secret()
    )
    screen = WebScreen(invitation)
    hub = Hub(screen, inbox, invitation)
    servers = _Servers(screen, hub, make_app(hub, open_list), key_file)
    done = threading.Event()

    def run() -> None:
        # Windows' default loop can print a traceback when a phone drops its connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(servers.run(sockets, done))

    thread = threading.Thread(target=run, name="pages", daemon=True)
    thread.start()
    try:
        yield screen
    finally:
        done.set()
        thread.join(3 * _GOODBYE_SECONDS)


def _addresses(sockets: list[socket.socket]) -> tuple[str, ...]:
    return tuple(each.getsockname()[0] for each in sockets)


def _config(app: ASGIApp, key_file: Path | None = None) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        ssl_certfile=key_file,
        http="h11",
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=_GOODBYE_SECONDS,
        # Whatever else is on the network must not be able to write in the game's terminal.
        log_config=None,
        log_level="critical",
    )
    config.load()
    return config


class _Servers:
    def __init__(self, screen: WebScreen, hub: Hub, app: ASGIApp, key_file: Path | None) -> None:
        self._screen = screen
        self._hub, self._key_file, self._app = hub, key_file, app
        self._plain = _config(self._app)
        self._running: dict[uvicorn.Server, asyncio.Task[None]] = {}

    async def run(self, sockets: list[socket.socket], done: threading.Event) -> None:
        hub, heartbeat_at = self._hub, 0.0
        self._serve(self._plain, sockets)
        self._serve_securely()
        # Looking, and not being told, spares the game's thread even a system call.
        while not done.is_set():
            if hub.wants_phones:
                self._let_phones_in()
            hub.refresh()
            if time.monotonic() >= heartbeat_at:
                heartbeat_at = time.monotonic() + _HEARTBEAT_SECONDS
                for page in hub.pages:
                    page.nudge()
            await asyncio.sleep(_LOOK_SECONDS)
        hub.finish()
        # A page that has fallen behind is sent the goodbye only when it catches up.
        until = time.monotonic() + _GOODBYE_SECONDS
        while time.monotonic() < until and not all(page.up_to_date for page in hub.pages):
            await asyncio.sleep(_LOOK_SECONDS)
        for server in self._running:
            server.should_exit = True
        await asyncio.gather(*self._running.values())

    def _serve(self, config: uvicorn.Config, sockets: list[socket.socket]) -> None:
        server = uvicorn.Server(config)
        self._running[server] = asyncio.create_task(server.serve(sockets))

    def _let_phones_in(self) -> None:
        hub = self._hub
        if sockets := network.listen_also(network.local_addresses(), hub.invitation.port):
            self._serve(self._plain, sockets)
        hub.invite(replace(hub.invitation, phones=bool(sockets), addresses=_addresses(sockets)))
        self._serve_securely()

    def _serve_securely(self) -> None:
        invitation = self._hub.invitation
        if not (invitation.phones and self._key_file):
            return
        from voice_ref._ui.web.certificate import keep_certificate

        try:
            keep_certificate(self._key_file, (network.LOOPBACK, *invitation.addresses))
            config = _config(self._app, self._key_file)
            sockets = network.listen(invitation.addresses, invitation.port + 1)
        except (OSError, UserError) as error:
            self._hub.announce(f"Phones cannot be microphones tonight: {error}")
            return
        self._serve(config, sockets)
        self._screen.invitation = self._hub.invitation = replace(
            invitation, secure_port=sockets[0].getsockname()[1]
        )
