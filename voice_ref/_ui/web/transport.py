"""The two ways for a page to talk to the hub: a WebSocket, or else plain requests that wait for news."""

import asyncio
import contextlib
import secrets
import time

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from voice_ref._ui.web.hub import Hub
from voice_ref._ui.web.network import LOOPBACK
from voice_ref._ui.web.page import Page
from voice_ref._ui.web.requests import LARGEST_MESSAGE, Allowance, Hello, Seen, parse

MOST_PAGES = 64
# Close codes. The pages know the first.
NOT_INVITED = 4003
BROKE_THE_RULES = 1008

_HELLO_SECONDS = 5.0
# A page that has not asked for news for this long has gone.
_SILENCE_SECONDS = 12.0
# Well beyond any thumb: a page that sends this much is cut off.
_FLOOD_BURST = 60
_FLOOD_A_SECOND = 20


def on_this_machine(connection: HTTPConnection) -> bool:
    """Any computer on the network can answer to a `.local` name, so a page from one proves nothing."""
    return connection.scope["server"][0] == LOOPBACK and ".local" not in connection.headers["host"].lower()


async def body_of(request: Request, limit: int) -> bytes | None:
    """None if it is larger than that."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)


class Transport:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._sockets: set[WebSocket] = set()
        # By a secret of each one's own: the page, and when it last asked.
        self._polling: dict[str, tuple[Page, float]] = {}

    @property
    def _full(self) -> bool:
        for key, (page, asked_at) in list(self._polling.items()):
            if time.monotonic() > asked_at + _SILENCE_SECONDS:
                self._hub.part(page)
                del self._polling[key]
        return len(self._sockets) + len(self._polling) >= MOST_PAGES

    async def socket(self, socket: WebSocket) -> None:
        if self._full:
            await socket.close()
            return
        self._sockets.add(socket)
        try:
            with contextlib.suppress(WebSocketDisconnect):
                await socket.accept()
                await socket.close(await self._converse(socket))
        finally:
            self._sockets.discard(socket)

    async def greet(self, request: Request) -> Response:
        hello = parse(await body_of(request, LARGEST_MESSAGE) or b"")
        if not isinstance(hello, Hello) or self._full:
            return Response(status_code=503 if hello else 400)
        if (page := self._hub.greet(hello, on_this_machine=on_this_machine(request))) is None:
            return Response(status_code=403)
        self._polling[key := secrets.token_urlsafe(16)] = (page, time.monotonic())
        return PlainTextResponse(key)

    async def poll(self, request: Request) -> Response:
        """`Seen` is answered with the next message, when there is one."""
        key = request.path_params["key"]
        if (
            sent := parse(await body_of(request, LARGEST_MESSAGE) or b"")
        ) is None or key not in self._polling:
            return Response(status_code=410 if sent else 400)
        page = self._polling[key][0]
        self._polling[key] = (page, time.monotonic())
        if not isinstance(sent, Seen):
            self._hub.obey(page, sent)
            return Response(status_code=204)
        page.seen()
        try:
            return Response(
                await asyncio.wait_for(page.next_message(), _SILENCE_SECONDS), media_type="application/json"
            )
        except TimeoutError:
            return Response(status_code=410)

    async def _converse(self, socket: WebSocket) -> int:
        """Returns the code to close with."""
        try:
            hello = parse(await asyncio.wait_for(_receive(socket), _HELLO_SECONDS))
        except TimeoutError:
            return BROKE_THE_RULES
        if not isinstance(hello, Hello):
            return BROKE_THE_RULES
        if (page := self._hub.greet(hello, on_this_machine=on_this_machine(socket))) is None:
            return NOT_INVITED
        sending = asyncio.create_task(_send_changes(page, socket))
        flood = Allowance(_FLOOD_BURST, _FLOOD_A_SECOND)
        try:
            while request := parse(await _receive(socket)):
                if isinstance(request, Seen) and page.seen():
                    continue
                if not flood.spend():
                    break
                self._hub.obey(page, request)
            return BROKE_THE_RULES
        finally:
            self._hub.part(page)
            sending.cancel()


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _send_changes(page: Page, socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        while True:
            await socket.send_text(await page.next_message())
