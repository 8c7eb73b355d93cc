"""All that a page may send, and how often."""

import time
from typing import Annotated, Literal

import msgspec

from voice_ref._core.messages import ClassAction

LARGEST_MESSAGE = 2048
TOO_FAST = "Too fast! Try that again."

_Text = Annotated[str, msgspec.Meta(max_length=300)]
_BURST = 12
_A_SECOND = 4


class _Request(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, frozen=True):
    pass


class Hello(_Request, frozen=True):
    role: Literal["table", "teacher", "phone"]
    secret: _Text = ""
    token: _Text = ""


class Seen(_Request, frozen=True):
    """The page has drawn one more message."""


class Sit(_Request, frozen=True):
    player: _Text


class Join(_Request, frozen=True):
    """A new player. On a phone, they take their seat at once."""

    name: _Text


class Leave(_Request, frozen=True):
    """Frees a player's seat: by default, this phone's."""

    player: _Text = ""


class Type(_Request, frozen=True):
    """A blurt, a written answer or a command."""

    text: _Text
    prompt: int


class Tap(_Request, frozen=True):
    """One of the replies on offer."""

    text: _Text
    prompt: int


class Order(_Request, frozen=True):
    """A command from the menu or the lobby."""

    command: _Text
    prompt: int
    player: _Text = ""
    # Their new name, their new colour, or the game to play.
    value: _Text = ""


class Choose(_Request, frozen=True):
    """Sets an option to the value at this place in its list."""

    option: _Text
    place: int


class Resume(_Request, frozen=True):
    number: int


class Box(_Request, frozen=True):
    """Play the box, and not a deck that was sent."""


class Way(_Request, frozen=True):
    """One of the lobby's ways to play. With no name, only the way back to the lobby."""

    name: _Text = ""


class Classroom(_Request, frozen=True):
    """As `ForTheClass`."""

    action: ClassAction
    subject: _Text = ""
    title: _Text = ""


class Next(_Request, frozen=True):
    """Cuts short the moment that a typed game dwells on."""


class Invite(_Request, frozen=True):
    """Let phones join."""


class Pick(_Request, frozen=True):
    choice: _Text
    prompt: int


class Replay(_Request, frozen=True):
    pass


class Admit(_Request, frozen=True):
    """Let in, or turn away, the screen that shows this number."""

    number: _Text
    welcome: bool


Control = Join | Leave | Order | Choose | Resume | Box | Way
Request = Hello | Seen | Sit | Type | Tap | Pick | Replay | Admit | Invite | Classroom | Next | Control

_DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def parse(text: str | bytes) -> Request | None:
    try:
        return _DECODER.decode(text)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        return None


class Allowance:
    """A token bucket."""

    def __init__(self, burst: float = _BURST, a_second: float = _A_SECOND) -> None:
        self._burst = self._left = burst
        self._a_second = a_second
        self._at = time.monotonic()

    def spend(self, cost: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._a_second)
        self._at = now
        if self._left < cost:
            return False
        self._left -= cost
        return True
