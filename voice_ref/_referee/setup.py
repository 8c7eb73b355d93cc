"""What was settled before the referee first spoke."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from voice_ref._core.log import GameLog
from voice_ref._core.messages import Served
from voice_ref._core.options import Options
from voice_ref._core.side import Side
from voice_ref._language.nearness import Meanings
from voice_ref._language.understanding.network import Aid
from voice_ref._referee.dealer import Dealer


@dataclass(frozen=True)
class Unfinished:
    log: GameLog[Any]
    dealer: Dealer
    # Whether to ask the table before carrying on.
    offer: bool


@dataclass(frozen=True, kw_only=True)
class Regulars:
    """What earlier evenings tell of the people who play here."""

    # The last family's game: who played, and with what.
    sides: tuple[Side, ...] = ()
    game: str = ""
    options: Options = field(default_factory=dict)
    # All who have played, in lower case.
    names: frozenset[str] = frozenset()
    # Each nickname's player, and how each player's name sounds.
    nicknames: Mapping[str, str] = field(default_factory=dict)
    sounds: Mapping[str, str] = field(default_factory=dict)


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
    # Without it, no guess is close and no topic can be searched for.
    meanings: Meanings = lambda texts: None
    # A word's meanings in a dictionary.
    look_up: Callable[[str], Sequence[str]] = lambda word: ()
    teams: tuple[tuple[str, ...], ...] = ()
    # The teams' names, if they have any.
    titles: tuple[str, ...] = ()
    # Players whose voices were kept from an earlier evening.
    remembered: tuple[str, ...] = ()
    # None where earlier evenings are not to count, as with a seed.
    regulars: Regulars | None = None
    unfinished: Unfinished | None = None
    # The best that each group has done in earlier games, by `GameLog.group`.
    bests: Mapping[tuple[str, ...], int] = field(default_factory=dict)
    # Answers, to the other words that the table has allowed for them.
    allowed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def remembers(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.remembered)
