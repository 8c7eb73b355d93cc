"""One open page. It is sent only what changed, and when it falls behind it skips to the latest."""

import asyncio
import hashlib
import json
from typing import Literal

from voice_ref._ui.web.fields import Fields
from voice_ref._ui.web.requests import Allowance

# Messages that may be on their way to a page before it must catch up.
_IN_FLIGHT = 4
_SHORTEST_TOKEN = 16

# A stranger is a television that waits to be let in.
Role = Literal["table", "phone", "stranger"]


def phone_with(token: str) -> str:
    """The token is the phone's own secret. The game knows the phone only by this."""
    return hashlib.sha256(token.encode()).hexdigest()[:16] if len(token) >= _SHORTEST_TOKEN else ""


class Page:
    def __init__(self, role: Role, token: str = "") -> None:
        self.role = role
        self.device = phone_with(token)
        self.phone = self.device if role == "phone" else ""
        # It is on the laptop, or somebody has let it in as a table screen.
        self.trusted = False
        self.had_a_seat = False
        self.allowance = Allowance()
        # Said to this page alone, on top of what its role is told.
        self.private: Fields = {}
        self._wanted: Fields = {}
        self._sent: Fields = {}
        self._unseen = 0
        self._remarks = 0
        self._due = asyncio.Event()

    @property
    def up_to_date(self) -> bool:
        return self._sent == self._wanted

    def want(self, fields: Fields) -> None:
        self._wanted = fields | self.private
        if self._wanted != self._sent:
            self._due.set()

    def remark(self, text: str) -> None:
        self._remarks += 1
        self.private["remark"] = (self._remarks, text)

    def nudge(self) -> None:
        """Send something, if only `{}`, so that the page can tell a quiet game from a dead line."""
        self._due.set()

    def seen(self) -> bool:
        """False if there was nothing to acknowledge."""
        if not self._unseen:
            return False
        self._unseen -= 1
        self.want(self._wanted)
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
        return json.dumps(gone | changed, separators=(",", ":"))
