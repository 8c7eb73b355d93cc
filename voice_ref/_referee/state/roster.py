"""Who is playing, and who has a phone. The sides are the log's, and change only with it."""

from collections.abc import Mapping

from voice_ref._core.side import Company, Side, company_of, people_of, players_of
from voice_ref._language.text import same_name


class Roster:
    def __init__(self) -> None:
        # With any that wait for a pawn.
        self.table: tuple[Side, ...] = ()
        self.sides: tuple[Side, ...] = ()
        # Whether joining is over.
        self.complete = False
        # Those whose names were last read out together.
        self.called: tuple[str, ...] = ()
        # Those who have left this game, and the side that each was on.
        self.away: Mapping[str, Side] = {}
        # Each player's phone. It outlasts their leaving, which can be undone.
        self.seats: Mapping[str, str] = {}

    @property
    def players(self) -> tuple[str, ...]:
        return people_of(self.sides)

    @property
    def phones(self) -> tuple[str, ...]:
        """The players who have one, asleep or not."""
        return tuple(name for name in self.players if name in self.seats)

    @property
    def company(self) -> Company:
        return company_of(self.sides)

    def follow(self, table: tuple[Side, ...], away: Mapping[str, Side]) -> None:
        self.table = table
        self.sides = tuple(side for side in table if side.colour)
        self.away = away
        # Somebody who comes back may have typed their name with other capitals.
        self.seats = {self.spelling_of(name): phone for name, phone in self.seats.items()}

    def spelling_of(self, name: str) -> str:
        """As it is known, if anybody has it or had it."""
        return next(
            (known for known in (*players_of(self.table), *self.away) if same_name(known, name)), name
        )

    def note_roll_call(self) -> None:
        self.called = players_of(self.table)

    def note_complete(self) -> None:
        self.complete = True

    def note_phone(self, player: str, phone: str | None) -> None:
        """A player has one phone, and a phone one player."""
        others = {n: held for n, held in self.seats.items() if not same_name(n, player) and held != phone}
        self.seats = others | ({player: phone} if phone else {})
