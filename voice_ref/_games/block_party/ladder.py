"""The rules of the Level Track, for two players together, as pure functions."""

from dataclasses import dataclass, field, replace

from voice_ref._core.events import Event, RanOut, Seated
from voice_ref._games.block_party import hands
from voice_ref._games.block_party.events import Built, CardDealt, Guessed, HintUsed
from voice_ref._games.block_party.options import BlockPartyOptions

MOST_HEARTS = 10


@dataclass(frozen=True)
class Level:
    seconds: int
    most_blocks: int | None
    # What reaching it brings.
    hearts: int = 0
    card: bool = False


LEVELS = (
    Level(60, None),
    Level(60, 15),
    Level(45, 14, hearts=2),
    Level(45, 13),
    Level(45, 12, card=True),
    Level(30, 12),
    Level(30, 8, hearts=2),
    Level(30, 5),
    Level(15, 5, hearts=1),
    Level(15, 3),
)


@dataclass(frozen=True)
class Ladder:
    builder: str
    guesser: str
    hearts: int
    hint_levels: tuple[int, ...]
    hints: int = 0
    level: int = 1
    holdings: hands.Holdings = field(default_factory=dict)
    # The Builder has earned an extra Building Card.
    card_owed: bool = False
    built: Built | None = None
    hinted: bool = False
    cleared: bool = False
    ran_out: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        return (self.builder, self.guesser)

    @property
    def limits(self) -> Level:
        return LEVELS[self.level - 1]

    @property
    def winners(self) -> tuple[str, ...] | None:
        if self.cleared:
            return tuple(sorted(self.players))
        return () if self.ran_out or not self.hearts else None


def start(players: tuple[str, ...], options: BlockPartyOptions) -> Ladder:
    builder, guesser = players
    return Ladder(
        builder, guesser, options.starting_hearts, options.hint_levels, int(1 in options.hint_levels)
    )


def apply(ladder: Ladder, event: Event) -> Ladder:
    match event:
        case Seated():
            return ladder
        case RanOut():
            return replace(ladder, ran_out=True)
        case CardDealt():
            owed = ladder.card_owed and event.player != ladder.builder
            return replace(ladder, holdings=hands.after(ladder.holdings, event), card_owed=owed)
        case Built() if not ladder.built:
            return replace(ladder, holdings=hands.after(ladder.holdings, event), built=event)
        case HintUsed() if ladder.built and ladder.hints:
            return replace(ladder, hints=ladder.hints - 1, hinted=True)
        case Guessed() if ladder.built:
            swapped = replace(
                ladder, builder=ladder.guesser, guesser=ladder.builder, built=None, hinted=False
            )
            return _climb(swapped) if event.right else replace(swapped, hearts=ladder.hearts - 1)
    raise ValueError(f"{type(event).__name__} cannot happen at this point of a game")


def _climb(ladder: Ladder) -> Ladder:
    if ladder.level == len(LEVELS):
        return replace(ladder, cleared=True)
    level = ladder.level + 1
    reached = LEVELS[ladder.level]
    return replace(
        ladder,
        level=level,
        hearts=min(MOST_HEARTS, ladder.hearts + reached.hearts),
        hints=ladder.hints + 1 if level in ladder.hint_levels else ladder.hints,
        card_owed=reached.card,
    )
