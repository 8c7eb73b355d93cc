"""All that a sentence's meaning depends on, besides the moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from voice_ref._core.intent import OptionChange
from voice_ref._core.options import Options
from voice_ref._core.side import Side
from voice_ref._language.options import MANNERS, Choice, change_in
from voice_ref._language.text import keywords
from voice_ref._language.understanding.memory import Memory


class GameWords(Protocol):
    name: str
    title: str
    called: str
    topics: Mapping[str, str]
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Situation:
    sides: Sequence[Side]
    games: Sequence[GameWords]
    game: GameWords
    options: Options
    # Those who have left this game.
    away: tuple[str, ...] = ()
    # The word of each ruling so far, by its index in the log.
    rulings: Mapping[int, str] = field(default_factory=dict)
    # The guess that a ruling judged, which finds it too.
    guesses: Mapping[int, str] = field(default_factory=dict)
    # Each other name that the table uses, to its player.
    nicknames: Mapping[str, str] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)

    @property
    def ruling_words(self) -> list[tuple[int, str]]:
        return [*self.rulings.items(), *self.guesses.items()]

    @property
    def last_ruling(self) -> int | None:
        return max(self.rulings, default=None)

    @property
    def choices(self) -> list[Choice]:
        return list(dict.fromkeys((*(choice for game in self.games for choice in game.choices), *MANNERS)))

    def game_in(self, text: str) -> GameWords | None:
        """The last one listed wins, so that "Blurt Junior" is not taken for Blurt."""
        return next((game for game in reversed(self.games) if keywords(game.called)(text)), None)

    def change_in(self, text: str) -> OptionChange | None:
        """This game's meaning comes first: "hints" are not the same in another."""
        own = change_in(text, (*self.game.choices, *MANNERS), self.options, self.sides)
        return own or change_in(text, self.choices, self.options, self.sides)
