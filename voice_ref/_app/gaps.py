"""What becomes of a clue when some of its sound is lost: it is played again, or the table is asked."""

import math
from collections import deque
from dataclasses import replace

from voice_ref._core.speech import Match, Utterance

# A gap this long could hide a whole answer. A shorter one can only spoil the words that it touches.
_WORD_SECONDS = 0.2
_DOUBT_BEFORE_SECONDS = 0.5
_DOUBT_AFTER_SECONDS = 1.5
_MOST_REPLAYS = 2
_REPLAYS_SECONDS = 600.0


class Gaps:
    def __init__(self) -> None:
        self._replays: deque[float] = deque(maxlen=_MOST_REPLAYS)
        self._lost = 0.0
        self._doubts: list[tuple[float, float]] = []
        self._cut_at = 0.0

    def new_clue(self) -> None:
        self._lost = 0
        self._doubts = []

    @property
    def chronic(self) -> bool:
        """Whether a clue is going on that would have been played again, but for too many before it."""
        return self._lost >= _WORD_SECONDS

    def spoils_clue(self, now: float, lost: float) -> bool:
        """Note a gap in the clue that is in play."""
        self._lost += lost
        may_replay = len(self._replays) < _MOST_REPLAYS or now - self._replays[0] > _REPLAYS_SECONDS
        if self._lost >= _WORD_SECONDS and may_replay:
            self._replays.append(now)
            return True
        until = math.inf if self.chronic else now + _DOUBT_AFTER_SECONDS
        self._doubts.append((now - _DOUBT_BEFORE_SECONDS, until))
        return False

    def cut(self, now: float) -> None:
        """Nothing that was begun before now counts."""
        self.new_clue()
        self._cut_at = now

    def vetted(self, heard: list[Utterance], players: tuple[str, ...]) -> list[Utterance]:
        """An answer that follows a gap may not have been the first, so it could be anybody's."""
        return [
            replace(each, speakers=tuple(dict.fromkeys(each.speakers + players)), chances={})
            if self._doubtful(each)
            else each
            for each in heard
            if each.start >= self._cut_at
        ]

    def _doubtful(self, heard: Utterance) -> bool:
        claim = heard.match is not Match.WRONG and bool(heard.speakers)
        return claim and any(start <= heard.start <= end for start, end in self._doubts)
