"""What was settled before the referee first spoke."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from voice_ref._core.log import GameLog
from voice_ref._core.messages import Served
from voice_ref._core.options import Options
from voice_ref._language.understanding.network import Aid
from voice_ref._referee.dealer import Dealer


@dataclass(frozen=True)
class Unfinished:
    log: GameLog[Any]
    dealer: Dealer
    # Whether to ask the table before carrying on.
    offer: bool


@dataclass(frozen=True, kw_only=True)
class Setup:
    dealer: Dealer
    game: str
    # Any that are left out have their defaults.
    options: Options
    seed: int
    # Whether there is a microphone and a voice, or only a keyboard.
    voiced: bool
    screen: bool = False
    served: Served | None = None
    # Without it, fewer ways of saying a thing are understood.
    encoder: Aid | None = None
    teams: tuple[tuple[str, ...], ...] = ()
    # The teams' names, if they have any.
    titles: tuple[str, ...] = ()
    # Players whose voices were kept from an earlier evening.
    remembered: tuple[str, ...] = ()
    unfinished: Unfinished | None = None
    # The best that each group has done in earlier games, by `GameLog.group`.
    bests: Mapping[tuple[str, ...], int] = field(default_factory=dict)
    # Answers, to the other words that the table has allowed for them.
    allowed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def remembers(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.remembered)
