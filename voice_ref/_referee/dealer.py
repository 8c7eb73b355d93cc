"""Picks the next clue: never one from this game, and those from earlier evenings last."""

import random
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence

from voice_ref._core.clue import Card, Clue

_Drawn = tuple[Clue, Card]


class OutOfCluesError(Exception):
    pass


class Dealer:
    def __init__(
        self,
        decks: Mapping[str, Sequence[Card]],
        heard_before: Iterable[str] = (),
        playable: Callable[[Clue], bool] = lambda clue: True,
    ) -> None:
        """`heard_before` holds clues' keys, oldest first. `playable` says what can be recognised."""
        self._decks = decks
        self._playable = playable
        self._last_heard: dict[str, int] = {}
        self._count = 0
        self._shuffled: dict[tuple[str, int], list[Card]] = {}
        for text in heard_before:
            self._note(text)

    @property
    def clues(self) -> Iterator[Clue]:
        return (clue for cards in self._decks.values() for card in cards for clue in card)

    def clues_of(self, decks: Iterable[str]) -> tuple[Clue, ...]:
        return tuple(clue for deck in decks for card in self._decks[deck] for clue in card)

    @property
    def answers(self) -> Iterator[str]:
        return (clue.answer for clue in self.clues)

    @property
    def dictates(self) -> bool:
        """Whether the deck is a list of spelling words, and has no clues to race for."""
        return any(card[0].dictation for card in self._decks.get("easier", ())[:1])

    def has_left(self, deck: str, dealt: Container[str]) -> bool:
        candidates = ((clue, card) for card in self._decks.get(deck, ()) for clue in card)
        return self._freshest(candidates, dealt) is not None

    def deal(
        self, deck: str, word: int, seed: int, dealt: Container[str], names: Sequence[str] = (),
        favoured: Sequence[Clue] = (),
    ) -> _Drawn:  # fmt: skip
        """The given word of a new card; any word left, once every card has given that one."""
        cards = self._cards(deck, seed)
        called = {name.casefold() for name in names}

        def fair(candidates: Iterable[_Drawn]) -> _Drawn | None:
            # With Mum at the table, anybody who speaks to her would win "mum".
            others = (each for each in candidates if called.isdisjoint(map(str.casefold, each[0].answers)))
            return self._freshest(others, dealt)

        drawn = fair((clue, (clue,)) for clue in favoured)
        drawn = drawn or fair((card[min(word, len(card) - 1)], card) for card in cards)
        drawn = drawn or self._freshest(((clue, card) for card in cards for clue in card), dealt)
        if drawn is None:
            raise OutOfCluesError
        self._note(drawn[0].key)
        return drawn

    def _note(self, text: str) -> None:
        self._count += 1
        self._last_heard[text] = self._count

    def _cards(self, deck: str, seed: int) -> list[Card]:
        if (deck, seed) not in self._shuffled:
            cards = list(self._decks[deck])
            random.Random(seed).shuffle(cards)
            self._shuffled = {(deck, seed): cards}
        return self._shuffled[deck, seed]

    def _freshest(self, candidates: Iterable[_Drawn], dealt: Container[str]) -> _Drawn | None:
        best: tuple[tuple[int, bool], _Drawn] | None = None
        for clue, card in candidates:
            if clue.key in dealt:
                continue
            staleness = (self._last_heard.get(clue.key, 0), any(other.key in dealt for other in card))
            if (best is None or staleness < best[0]) and self._playable(clue):
                best = (staleness, (clue, card))
                if not any(staleness):
                    break
        return best[1] if best else None
