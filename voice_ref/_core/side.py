from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# Each colour has a shape too, for players who cannot tell the colours apart.
PAWNS = {"green": "▲", "orange": "●", "purple": "◆", "red": "■", "blue": "★", "yellow": "♥"}
MOST_SIDES = len(PAWNS)
# More voices than this cannot be told apart, so a larger group is a class, and nobody in it enrols.
MOST_PLAYERS = 12
MOST_PUPILS = 40
LARGEST_TABLE = max(MOST_PLAYERS, MOST_PUPILS)
LONGEST_NAME = 24


@dataclass(frozen=True, slots=True)
class Side:
    """Whoever owns a pawn: one player or one team. Its colour identifies it."""

    # Empty for those who joined after the last pawn was given out, until teams are made.
    colour: str
    players: tuple[str, ...]
    # Only a class's teams have one.
    title: str = ""
    # The referee's own pawn, for somebody who plays alone.
    robot: bool = False

    @property
    def name(self) -> str:
        return self.title or listed(self.players)

    def verb(self, singular: str, plural: str) -> str:
        return f"{self.name} {singular if len(self.players) == 1 else plural}"


@dataclass(frozen=True)
class Company:
    """How a kind of group is hosted."""

    most_players: int
    # Whether each player's voice is learnt. If not, any voice may be anybody's.
    known_by_voice: bool
    # Only the laptop and the table screen may change the game, and a phone only plays.
    supervised: bool


FAMILY = Company(MOST_PLAYERS, known_by_voice=True, supervised=False)
CLASS = Company(MOST_PUPILS, known_by_voice=False, supervised=True)


def company_of(sides: Iterable[Side]) -> Company:
    return CLASS if any(side.title for side in sides) else FAMILY


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def players_of(sides: Iterable[Side]) -> tuple[str, ...]:
    return tuple(player for side in sides for player in side.players)


def people_of(sides: Iterable[Side]) -> tuple[str, ...]:
    return players_of(side for side in sides if not side.robot)


def colours_of(sides: Iterable[Side]) -> tuple[str, ...]:
    return tuple(side.colour for side in sides)


def with_pawns(teams: Iterable[Sequence[str]]) -> tuple[Side, ...]:
    return tuple(Side(colour, tuple(team)) for colour, team in zip(PAWNS, teams, strict=False))


def side_coloured(sides: Iterable[Side], colour: str) -> Side:
    return next(side for side in sides if side.colour == colour)


def side_with(sides: Iterable[Side], player: str) -> Side:
    return next(side for side in sides if player in side.players)
