"""Which objects the table has been told. No undo can make one a secret again."""

from typing import Any

from voice_ref._core.events import Event
from voice_ref._core.log import GameLog
from voice_ref._games.block_party import party
from voice_ref._games.block_party.events import Built, Guessed, Stolen, Thing
from voice_ref._games.block_party.ladder import Ladder


def build_told_by(ruling: Event, position: party.Party | Ladder) -> tuple[str, Thing] | None:
    """The Builder and the object, if this ruling left nobody who could still name it."""
    if not isinstance(ruling, Guessed | Stolen):
        return None
    if isinstance(position, Ladder):
        return (position.builder, position.built.objects[position.builder]) if position.built else None
    now = position.round
    after = party.apply(position, ruling).round
    if not (now and now.built and after) or after.missed:
        return None
    return now.waiting[0], now.built.objects[now.waiting[0]]


def is_told(log: GameLog[Any], builder: str, thing: Thing) -> bool:
    """An object on a printed card is known only as what this Builder has built last."""
    since = 0 if thing else log.steps_of(Built)[-1].at
    return any(at > since and build_told_by(e, then) == (builder, thing) for at, e, then in log.ever_judged())
