"""What the table screen and the phones are both told."""

import math
from typing import Any

from voice_ref._core.side import company_of, listed
from voice_ref._core.view import View
from voice_ref._ui.screen import Frame
from voice_ref._ui.web.state import Clock

_MOST_NAMED = 4


def common_fields(frame: Frame, notice: str) -> dict[str, Any]:
    view = frame.view
    return {
        "title": view.game.title,
        "sides": view.sides,
        "supervised": company_of(view.sides).supervised,
        "seated": view.seated,
        "listening": tuple(hand.player for phone, hand in frame.hands.items() if phone in frame.listening),
        "prompt": view.prompt,
        "clock": _clock(view),
        "under_way": view.under_way,
        "notice": notice,
    }


def _clock(view: View) -> Clock | None:
    if view.seconds_left is None:
        return None
    return Clock(math.ceil(view.seconds_left), math.ceil(max(view.seconds_left, view.seconds_allowed or 0)))


def waiting_for(view: View) -> str:
    """A team of which nobody has answered goes by its title."""
    names: list[str] = []
    for side in view.sides:
        awaited = [name for name in side.players if name in view.awaited]
        names += [side.title] if side.title and len(awaited) == len(side.players) else awaited
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"Waiting for {listed(names)}" if names else ""
