"""Takes a list from a page, and answers that page alone: no part of a list is in any page's state."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from voice_ref._core.errors import UserError
from voice_ref._ui.lists import ListOpener, ListQuery, OpenList, Purpose
from voice_ref._ui.web.hub import Hub
from voice_ref._ui.web.requests import TOO_FAST, Allowance
from voice_ref._ui.web.transport import body_of, on_this_machine

LARGEST_LIST = 5_000_000
LARGEST_QUERY = 500_000
MOST_OPEN_LISTS = 4

_Result = TypeVar("_Result")
_PURPOSES: dict[str, Purpose] = {"week": "week", "class": "class"}


class ListRoutes:
    def __init__(self, hub: Hub, open_list: ListOpener) -> None:
        self._hub = hub
        self._open_list = open_list
        # By a secret that only the sender is told. The one that was touched longest ago is first.
        self._lists: dict[str, OpenList] = {}
        self._uploads = Allowance(10, 1)
        self._queries = Allowance(30, 10)
        self._one_at_a_time = asyncio.Lock()
        self.routes = [
            Route("/list", self._receive, methods=["POST"]),
            Route("/list/{key}", self._forget, methods=["DELETE"]),
            Route("/list/{key}/page", self._page, methods=["POST"]),
            Route("/list/{key}/download", self._download, methods=["POST"]),
            Route("/list/{key}/use", self._use, methods=["POST"]),
        ]

    async def _receive(self, request: Request) -> Response:
        self._check(request, self._uploads)
        if (contents := await body_of(request, LARGEST_LIST)) is None:
            raise HTTPException(413, "A list that is sent this way can be 5 MB. Use --deck for a larger one.")
        name = request.query_params.get("name", "")
        purpose = _PURPOSES.get(request.query_params.get("purpose", ""), "any")
        key = secrets.token_urlsafe(16)
        self._lists[key] = await self._in_a_thread(
            lambda: self._open_list(name, contents, purpose, from_the_host=self._is_the_host(request))
        )
        if len(self._lists) > MOST_OPEN_LISTS:
            del self._lists[next(iter(self._lists))]
        return PlainTextResponse(key)

    async def _forget(self, request: Request) -> Response:
        self._lists.pop(request.path_params["key"], None)
        return Response(status_code=204)

    async def _page(self, request: Request) -> Response:
        opened, query = await self._asked(request)
        page = await self._in_a_thread(lambda: opened.page(query))
        return Response(msgspec.json.encode(page), media_type="application/json")

    async def _download(self, request: Request) -> Response:
        opened, query = await self._asked(request)
        contents = await self._in_a_thread(lambda: opened.download(query.choices))
        return Response(contents, media_type="text/tab-separated-values")

    async def _use(self, request: Request) -> Response:
        opened, query = await self._asked(request)
        self._hub.receive_list(await self._in_a_thread(lambda: opened.use(query.choices)))
        return Response(status_code=204)

    def _is_the_host(self, request: Request) -> bool:
        return on_this_machine(request) or self._hub.is_the_teachers(request.headers.get("x-token", ""))

    def _check(self, request: Request, allowance: Allowance) -> None:
        secret, token = (request.headers.get(name, "") for name in ("x-secret", "x-token"))
        if not self._is_the_host(request) and not self._hub.takes_a_list_with(secret, token):
            raise HTTPException(403, "Scan the code first.")
        if self._hub.under_way:
            raise HTTPException(409, "A list can be changed between games. Stop this one first.")
        if not allowance.spend():
            raise HTTPException(429, TOO_FAST)

    async def _asked(self, request: Request) -> tuple[OpenList, ListQuery]:
        self._check(request, self._queries)
        if (body := await body_of(request, LARGEST_QUERY)) is None:
            raise HTTPException(413, "That is too many changes. Download the list, and send that.")
        try:
            query = msgspec.json.decode(body, type=ListQuery)
        except (msgspec.MsgspecError, RecursionError, UnicodeError):
            raise HTTPException(400, "That change could not be read. Send the list again.") from None
        key = request.path_params["key"]
        if key not in self._lists:
            raise HTTPException(410, "That list is no longer open. Send it again.")
        self._lists[key] = self._lists.pop(key)
        return self._lists[key], query

    async def _in_a_thread(self, work: Callable[[], _Result]) -> _Result:
        """A long list takes seconds, and the other pages must not wait for it."""
        async with self._one_at_a_time:
            try:
                return await asyncio.to_thread(work)
            except UserError as error:
                raise HTTPException(422, str(error)) from None
