"""Each child's results, from the words that were marked: for the voice, the phones and the exports."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from voice_ref._core.log import GameLog
from voice_ref._games.junior.events import Marked, Work


class Result(NamedTuple):
    # As they are called now.
    player: str
    # The title of the team that they were in at the time.
    team: str
    word: str
    work: Work

    @property
    def to_practise(self) -> bool:
        return self.work.answered and self.work.verdict != "correct"


def results(log: GameLog[Any]) -> tuple[Result, ...]:
    """In the order played."""
    return _results(log, len(log.events))


def to_practise(found: Iterable[Result]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(result.word for result in found if result.to_practise))


# Every phone asks at every frame.
@lru_cache(maxsize=1)
def _results(log: GameLog[Any], length: int) -> tuple[Result, ...]:
    found = []
    for step in log.steps_of(Marked):
        marked = step.event
        assert isinstance(marked, Marked)
        names = log.names_now(step)
        sides = {**step.before.away, **{name: side for side in step.before.table for name in side.players}}
        for work in marked.work:
            team = sides[work.player].title if work.player in sides else ""
            found.append(Result(names.get(work.player, work.player), team, marked.answer, work))
    return tuple(found)
