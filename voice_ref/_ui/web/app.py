"""The ASGI application: the pages' files, their line to the game, and the checks in front of both."""

import contextlib
from importlib.resources import files
from pathlib import PurePath

import msgspec
import pymupdf_fonts
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from voice_ref._ui.lists import ListOpener
from voice_ref._ui.web.controls import RefusedError
from voice_ref._ui.web.hub import Hub
from voice_ref._ui.web.list_routes import ListRoutes
from voice_ref._ui.web.microphones import LARGEST_SOUND, Heading
from voice_ref._ui.web.transport import Transport, body_of

# Not from the system's table, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(hub: Hub, open_list: ListOpener | None) -> ASGIApp:
    assets, transport = _assets(), Transport(hub)
    list_routes = ListRoutes(hub, open_list).routes if open_list else []

    async def asset(request: Request) -> Response:
        if (found := assets.get(request.path_params["name"])) is None:
            return PlainTextResponse("There is no such page.", 404)
        policy = (
            f"default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{request.headers['host']}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
        }
        return Response(found[0], media_type=found[1], headers=headers)

    async def sound(request: Request) -> Response:
        secret, token = (request.headers.get(name, "") for name in ("x-secret", "x-token"))
        if request.scope["scheme"] != "https" or not hub.invitation.admits(secret):
            return PlainTextResponse(
                "Sound is taken only encrypted, from a phone that has scanned the code.", 403
            )
        if (samples := await body_of(request, LARGEST_SOUND)) is None:
            return PlainTextResponse("That is too much sound at once.", 413)
        try:
            hub.receive_sound(
                token, msgspec.convert(dict(request.query_params), Heading, strict=False), samples
            )
        except (RefusedError, msgspec.ValidationError) as refusal:
            return PlainTextResponse(str(refusal), 409)
        return Response(status_code=204)

    routes = Starlette(
        routes=[
            WebSocketRoute("/live", transport.socket),
            Route("/line", transport.greet, methods=["POST"]),
            Route("/line/{key}", transport.poll, methods=["POST"]),
            Route("/sound", sound, methods=["POST"]),
            *list_routes,
            Route("/{name:path}", asset),
        ]
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, only_looks = headers.get("host", ""), scope.get("method") in ("GET", "HEAD")
        secure = scope["scheme"] == "https"
        same_origin = headers.get("origin") == f"{'https' if secure else 'http'}://{host}"
        if hub.invitation.is_named_by(host, secure=secure) and (only_looks or same_origin):
            with contextlib.suppress(ClientDisconnect):
                await routes(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            await PlainTextResponse("Open the address that voice-ref printed.", 403)(scope, receive, send)

    return guarded


def _assets() -> dict[str, tuple[bytes, str]]:
    found = {
        file.name: (file.read_bytes(), kind)
        for file in (files("voice_ref._ui.web") / "assets").iterdir()
        if (kind := _TYPES.get(PurePath(file.name).suffix))
    }
    font = (pymupdf_fonts.myfont("ubuntubo"), "font/ttf")
    pages = {"": found["table.html"], "teacher": found["table.html"], "phone": found["phone.html"]}
    return found | pages | {"bold.ttf": font}
