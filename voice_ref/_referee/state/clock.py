"""The time, in seconds on the sample clock."""

from itertools import pairwise
from statistics import median

from voice_ref._core.messages import Tick

# In a silence, hearing runs less than this behind the clock.
_LAG_SECONDS = 0.4


class Clock:
    def __init__(self) -> None:
        self.now = 0.0
        # All speech that began before this has been reported.
        self.heard_until = 0.0
        self._active_at = 0.0
        # When each turn of this game began, by how many rulings had come before it.
        self._turns: dict[int, float] = {}

    @property
    def usual_turn_seconds(self) -> float | None:
        """The median, so that a pause counts for little."""
        lengths = [later - earlier for earlier, later in pairwise(sorted(self._turns.values()))]
        return median(lengths) if lengths else None

    @property
    def idle_seconds(self) -> float:
        """Since anybody spoke, typed or tapped."""
        return self.now - self._active_at

    @property
    def talking(self) -> bool:
        """Whether somebody has begun to speak, and not yet finished."""
        return self.now - self.heard_until > _LAG_SECONDS

    def advance(self, tick: Tick) -> None:
        self.now = tick.now
        self.heard_until = tick.heard_until

    def note_turn(self, rulings: int) -> None:
        if not rulings:
            self._turns.clear()
        self._turns.setdefault(rulings, self.now)

    def note_activity(self) -> None:
        self._active_at = self.now
