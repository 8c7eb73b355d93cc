"""Keeps count of who has said what on one clue, and so whose answers still stand."""

from collections.abc import Mapping, Sequence

from voice_ref._core.side import Side
from voice_ref._core.speech import Match, Utterance
from voice_ref._language.text import normalise


class Claims:
    def __init__(self, sides: Sequence[Side], handicap: Mapping[str, float]) -> None:
        self.side_of = {player: side.colour for side in sides for player in side.players}
        # Side to the guess that put it out, in the order in which they went.
        self.out: dict[str, Utterance] = {}
        self._claims: list[Utterance] = []
        seconds = {normalise(player): wait for player, wait in handicap.items()}
        waits = {side.colour: max(seconds.get(normalise(name), 0) for name in side.players) for side in sides}
        # Waits are relative, so the side with the smallest handicap does not wait.
        self.waits = {colour: wait - min(waits.values()) for colour, wait in waits.items()}

    def entitled(self, utterance: Utterance, elapsed: float) -> bool:
        """Whether it may be from somebody whose answers count, this long into the clue."""
        return any(elapsed >= self.waits[colour] for colour in self._possible_sides(utterance))

    def sure_side(self, utterance: Utterance) -> str | None:
        colours = {self.side_of.get(name) for name in utterance.speakers}
        return colours.pop() if len(colours) == 1 else None

    def add(self, claim: Utterance) -> None:
        self._claims.append(claim)

    def drop_doubtful(self, speakers: Sequence[str]) -> None:
        self._claims = [
            c for c in self._claims if c.match is Match.RIGHT or not set(c.speakers) & set(speakers)
        ]

    def put_out(self, guess: Utterance) -> bool:
        """A side goes out only if its voice is certain and this was its first answer."""
        colour = self.sure_side(guess)
        answered = any(
            self.sure_side(claim) == colour and claim.start <= guess.start for claim in self._claims
        )
        if colour is None or colour in self.out or answered:
            return False
        self.out[colour] = guess
        return True

    def standing(self) -> list[Utterance]:
        """Earliest first."""

        def stands(claim: Utterance) -> bool:
            return any(
                c not in self.out or claim.start < self.out[c].start for c in self._possible_sides(claim)
            )

        return sorted(filter(stands, self._claims), key=lambda claim: claim.start)

    def _possible_sides(self, utterance: Utterance) -> set[str]:
        return {self.side_of[name] for name in utterance.speakers if name in self.side_of}
