"""A sound card whose blocks also hold what the players' phones heard at the same moment."""

from collections import deque
from dataclasses import replace

from voice_ref._audio.interface import AudioInterface, Block, Outage, Restored
from voice_ref._audio.phone_clock import PhoneClock
from voice_ref._core.messages import PhoneSound
from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.samples import Nearby
from voice_ref._core.speech import RATE

# No block waits longer than this for a phone.
LONGEST_WAIT_SAMPLES = RATE * 3 // 10
# A phone that has sent nothing for this long has gone.
_GONE_SAMPLES = 2 * RATE


class WithPhones:
    """With no phone listening, each block passes straight through."""

    def __init__(self, card: AudioInterface) -> None:
        self._card = card
        self.playback = card.playback
        self.rate = card.rate
        self.channels = card.channels
        self.real_time = card.real_time
        self._laptop = RingBuffer(4 * RATE, 1)
        self._held: deque[Block] = deque()
        self._released = 0
        self.clocks: dict[str, PhoneClock] = {}
        self._players: dict[str, str] = {}
        # Where each phone's sound was last in time to be used.
        self._used_at: dict[str, int] = {}

    @property
    def behind(self) -> float:
        return self._card.behind + (self._laptop.end - self._released) / RATE

    @property
    def listening(self) -> frozenset[str]:
        """The phones whose sound is being used."""
        return frozenset(phone for phone, at in self._used_at.items() if at > self._released - RATE)

    def receive(self, sound: PhoneSound) -> None:
        if sound.phone not in self.clocks or not self.clocks[sound.phone].continues_with(sound):
            self.clocks[sound.phone] = PhoneClock(sound.rate)
        self._players[sound.phone] = sound.player
        self.clocks[sound.phone].add(sound, self._laptop.end + round(self._card.behind * RATE))

    def read(self) -> Block | Outage | Restored | None:
        if not self._ready():
            if not isinstance(event := self._card.read(), Block):
                if event:
                    self.clocks.clear()
                    self._held.clear()
                    self._released = self._laptop.end
                return event
            self._hold(event)
        return self._release() if self._ready() else None

    def _hold(self, block: Block) -> None:
        self._held.append(block)
        self._laptop.add(block.mic[:, :1])
        # Lost sound has moved the laptop's clock against every phone's.
        self.clocks = {
            phone: clock
            for phone, clock in self.clocks.items()
            if clock.arrived_at > self._laptop.end - _GONE_SAMPLES and not block.lost
        }
        for clock in self.clocks.values():
            clock.follow(self._laptop)

    def _ready(self) -> bool:
        """A phone is waited for only while it can still be in time."""
        if not self._held:
            return False
        end = self._released + len(self._held[0].mic)
        latest = self._laptop.end - LONGEST_WAIT_SAMPLES
        reaches = (clock.reaches for clock in self.clocks.values())
        return not any(reach is not None and latest < reach < end for reach in reaches)

    def _release(self) -> Block:
        block = self._held.popleft()
        start = self._released
        self._released += len(block.mic)
        nearby = tuple(
            Nearby(phone, self._players[phone], samples)
            for phone, clock in self.clocks.items()
            if (samples := clock.between(start, self._released)) is not None
        )
        self._used_at |= dict.fromkeys((each.phone for each in nearby), self._released)
        return replace(block, nearby=nearby) if nearby else block
