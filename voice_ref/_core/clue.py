from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clue:
    answer: str
    text: str
    accept: tuple[str, ...] = ()

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.answer, *self.accept)


# One face of a card: three clues in the box, one in a player's own deck.
Card = tuple[Clue, ...]
