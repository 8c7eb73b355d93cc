"""One open page. It is sent only what changed, and when it falls behind it skips to the latest."""

import asyncio
import hashlib
from typing import Literal

import msgspec
from msgspec.structs import astuple, replace

from voice_ref._ui.web.requests import Allowance
from voice_ref._ui.web.state import Curtain, Private, State

# Messages that may be on their way to a page before it must catch up.
_IN_FLIGHT = 4
_SHORTEST_TOKEN = 16

# The teacher's is a table screen that the class does not see.
Role = Literal["table", "teacher", "phone"]


def phone_with(token: str) -> str:
    """The token is the phone's own secret. The game knows the phone only by this."""
    return hashlib.sha256(token.encode()).hexdigest()[:16] if len(token) >= _SHORTEST_TOKEN else ""


class Page:
    def __init__(self, role: Role, token: str = "") -> None:
        self.role = role
        self.device = phone_with(token)
        self.phone = self.device if role == "phone" else ""
        self.on_this_machine = False
        # It is on the laptop, or somebody has let it in.
        self.trusted = False
        # What it is shown in place of the game, until it is let in.
        self.curtain: Curtain | None = None
        self.had_a_seat = False
        self.allowance = Allowance()
        self.private = Private()
        self._wanted: dict[str, object] = {}
        self._sent: dict[str, object] = {}
        self._unseen = 0
        self._due = asyncio.Event()

    @property
    def is_the_host(self) -> bool:
        """Whether it may see and change the remembered class."""
        if self.role == "teacher":
            return self.trusted
        return self.role == "table" and self.on_this_machine

    @property
    def up_to_date(self) -> bool:
        return self._sent == self._wanted

    def want(self, state: State) -> None:
        self._wanted = _fields_of(state) | _fields_of(self.private)
        if not self.up_to_date:
            self._due.set()

    def remark(self, text: str) -> None:
        number = self.private.remark[0] if self.private.remark else 0
        self.private = replace(self.private, remark=(number + 1, text))

    def nudge(self) -> None:
        """Send something, if only `{}`, so that the page can tell a quiet game from a dead line."""
        self._due.set()

    def seen(self) -> bool:
        """False if there was nothing to acknowledge."""
        if not self._unseen:
            return False
        self._unseen -= 1
        if not self.up_to_date:
            self._due.set()
        return True

    async def next_message(self) -> str:
        while True:
            await self._due.wait()
            self._due.clear()
            if self._unseen < _IN_FLIGHT:
                break
        gone = dict.fromkeys(self._sent.keys() - self._wanted.keys())
        changed = {key: new for key, new in self._wanted.items() if self._sent.get(key, ...) != new}
        self._sent = self._wanted
        self._unseen += 1
        return msgspec.json.encode(gone | changed).decode()


def _fields_of(record: msgspec.Struct) -> dict[str, object]:
    return dict(zip(record.__struct_encode_fields__, astuple(record), strict=True))
