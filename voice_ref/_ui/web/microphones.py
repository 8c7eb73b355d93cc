"""Takes sound from the phones that have offered it, within limits."""

import time
from collections import defaultdict

import msgspec

from voice_ref._core.messages import PhoneSound
from voice_ref._ui.screen import Frame
from voice_ref._ui.web.controls import RefusedError
from voice_ref._ui.web.requests import Allowance

MOST_MICROPHONES = 6
LARGEST_SOUND = 100_000

_RATES = range(8000, 96001)
# Seconds of sound: at once, and then in each second. A request counts for this much at least.
_BURST_SECONDS = 4.0
_SECONDS_A_SECOND = 1.25
_SHORTEST_SECONDS = 0.025
_SILENCE_SECONDS = 3.0


class Heading(msgspec.Struct):
    """What a phone says of the sound in its request."""

    rate: int
    count: int


class Microphones:
    def __init__(self) -> None:
        self._sent_at: dict[str, float] = {}
        # By player, so that a new token earns no more.
        self._allowances: defaultdict[str, Allowance] = defaultdict(
            lambda: Allowance(_BURST_SECONDS, _SECONDS_A_SECOND)
        )

    def accept(self, frame: Frame | None, phone: str, heading: Heading, samples: bytes) -> PhoneSound:
        if not frame or not (hand := frame.hands.get(phone)) or frame.level is None:
            raise RefusedError("This phone has no seat in a spoken game.")
        if frame.view.paused or frame.view.winners is not None:
            raise RefusedError("The game is not running.")
        if heading.rate not in _RATES or len(samples) % 2 or len(samples) > 2 * heading.rate:
            raise RefusedError("This phone's sound is of a kind that cannot be used.")
        now = time.monotonic()
        self._sent_at = {each: at for each, at in self._sent_at.items() if at > now - _SILENCE_SECONDS}
        if phone not in self._sent_at and len(self._sent_at) >= MOST_MICROPHONES:
            raise RefusedError(f"{MOST_MICROPHONES} phones are listening already.")
        if not self._allowances[hand.player].spend(max(_SHORTEST_SECONDS, len(samples) / 2 / heading.rate)):
            raise RefusedError("This phone is sending more sound than there is.")
        self._sent_at[phone] = now
        return PhoneSound(phone, hand.player, heading.rate, heading.count, samples)
