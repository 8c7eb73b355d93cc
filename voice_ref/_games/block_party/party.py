"""The rules for three to six players, as pure functions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from voice_ref._core.events import Event, RanOut, Seated
from voice_ref._core.side import players_of
from voice_ref._games.block_party import hands
from voice_ref._games.block_party.events import (
    BonusWon,
    Built,
    CardDealt,
    ChallengeDrawn,
    Extended,
    Guessed,
    SatOut,
    Stolen,
)

ROUNDS = {3: 6, 4: 4, 5: 5, 6: 6}


@dataclass(frozen=True)
class Challenge:
    seconds: int
    # The best build has the most of this, or the fewest.
    measure: Literal["blocks", "colours", "time", "height"]
    most: bool
    aim: str


CHALLENGES = {
    "Teeny-Weeny": Challenge(30, "blocks", False, "fewest blocks"),
    "Make It Snappy": Challenge(60, "time", False, "first to finish"),
    "Tall Order": Challenge(60, "height", True, "tallest build"),
    "Chock-A-Block": Challenge(45, "blocks", True, "most blocks"),
    "Low Ink": Challenge(45, "colours", False, "fewest colours"),
    "Technicolour": Challenge(45, "colours", True, "most colours"),
}


@dataclass(frozen=True)
class Round:
    challenge: str
    built: Built | None = None
    # The Builders whose builds are still to be named, the current one first.
    waiting: tuple[str, ...] = ()
    # The Guesser has missed the current build, so it may be stolen.
    missed: bool = False
    spent: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    # Who had the bonus, before a correction changed which builds were named.
    had_the_bonus: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Party:
    players: tuple[str, ...]
    rounds: int
    guesser: str
    scores: Mapping[str, int]
    holdings: hands.Holdings = field(default_factory=dict)
    # The challenges of the rounds that are over.
    played: tuple[str, ...] = ()
    # Their Guessers.
    guessed: tuple[str, ...] = ()
    # The points of those who have left, for when they come back.
    kept: Mapping[str, int] = field(default_factory=dict)
    round: Round | None = None
    # By the number of rounds before it: a challenge that was drawn before an undo or a correction.
    drawn: Mapping[int, str] = field(default_factory=dict)
    ran_out: bool = False
    # Those who sit out this round.
    resting: tuple[str, ...] = ()

    @property
    def next_guessers(self) -> tuple[str, ...]:
        at = self.players.index(self.guesser)
        return self.players[at + 1 :] + self.players[:at]

    @property
    def builders(self) -> tuple[str, ...]:
        return tuple(name for name in self.next_guessers if name not in self.resting)

    def may_sit_out(self, player: str) -> bool:
        """A round needs a Builder, and once things are built, the Guesser who was not to look."""
        is_needed = player == self.guesser and self.round is not None and self.round.built is not None
        return player in (self.guesser, *self.builders) and len(self.builders) > 1 and not is_needed

    @property
    def thieves(self) -> tuple[str, ...]:
        """Those who may steal the current build."""
        barred = (*self.round.waiting[:1], *self.round.spent) if self.round else ()
        return tuple(player for player in self.builders if player not in barred)

    @property
    def rounds_for_all_to_guess(self) -> int:
        order = (self.guesser, *self.next_guessers)
        waits = [turn for turn, name in enumerate(order, 1) if name not in self.guessed]
        return len(self.played) + max(waits, default=0)

    @property
    def winners(self) -> tuple[str, ...] | None:
        over = self.ran_out or len(self.played) == self.rounds
        return best(self.scores, most=True) if over else None


def best(measures: Mapping[str, float], *, most: bool, within: float = 0) -> tuple[str, ...]:
    top = (max if most else min)(measures.values(), default=0)
    return tuple(player for player, measure in measures.items() if abs(measure - top) <= within)


def start(players: tuple[str, ...]) -> Party:
    return Party(players, ROUNDS[len(players)], players[0], dict.fromkeys(players, 0))


def apply(party: Party, event: Event) -> Party:
    match event, party.round:
        case Seated(), _:
            return _reseat(party, players_of(event.sides))
        case RanOut(), _:
            return replace(party, ran_out=True)
        case Extended(), _:
            return replace(party, rounds=event.rounds)
        case SatOut(), _ if party.may_sit_out(event.player):
            return _without(party, event.player)
        case CardDealt(), _:
            return replace(party, holdings=hands.after(party.holdings, event))
        case ChallengeDrawn(), None | Round(built=None) if event.challenge in CHALLENGES:
            return replace(party, round=Round(event.challenge))
        case Built(), Round(built=None) as now:
            now = replace(now, built=event, waiting=tuple(event.objects))
            return replace(party, holdings=hands.after(party.holdings, event), round=now)
        case Guessed(), Round(waiting=(_, *_), missed=False) as now:
            return _named_by(party, now, party.guesser) if event.right else _missed(party, now)
        case Stolen(None), Round(missed=True) as now:
            return _next_build(party, now)
        case Stolen(str(thief)), Round(missed=True) as now:
            now = replace(now, spent=(*now.spent, thief))
            return _named_by(party, now, thief) if event.right else _missed(party, now)
        case BonusWon(), Round(built=Built(), waiting=()) as now:
            played = (*party.played, now.challenge)
            guessed = (*party.guessed, party.guesser)
            scored = _scored(party, *event.players)
            guesser = party.next_guessers[0]
            return replace(scored, guesser=guesser, played=played, guessed=guessed, round=None, resting=())
    raise ValueError(f"{type(event).__name__} cannot happen at this point of a game")


def _scored(party: Party, *players: str) -> Party:
    scores = {name: score + 1 if name in players else score for name, score in party.scores.items()}
    return replace(party, scores=scores)


def _named_by(party: Party, now: Round, namer: str) -> Party:
    builder = now.waiting[0]
    return _next_build(_scored(party, namer, builder), replace(now, named=(*now.named, builder)))


def _missed(party: Party, now: Round) -> Party:
    open_to_steals = replace(party, round=replace(now, missed=True))
    return open_to_steals if open_to_steals.thieves else _next_build(party, now)


def _next_build(party: Party, now: Round) -> Party:
    return replace(party, round=replace(now, waiting=now.waiting[1:], missed=False))


def _reseat(party: Party, players: tuple[str, ...]) -> Party:
    """A leaver's build is dropped; if they were the Guesser, the next player starts the round again."""
    guesser = next((name for name in (party.guesser, *party.next_guessers) if name in players), players[0])
    now = party.round if guesser == party.guesser else None
    kept = {**party.kept, **party.scores}
    scores = {name: kept.get(name, 0) for name in players}
    seated = replace(party, players=players, guesser=guesser, scores=scores, kept=kept, round=now)
    if guesser in seated.resting or not seated.builders:
        # Those who were sitting out are needed after all.
        seated = replace(seated, resting=())
    if now is None:
        return seated
    return _with_builds_of(seated, replace(now, named=tuple(name for name in now.named if name in players)))


def _without(party: Party, player: str) -> Party:
    """A Guesser who sits out is passed over, and has their turn before the game ends."""
    guesser = party.builders[0] if player == party.guesser else party.guesser
    rested = replace(party, guesser=guesser, resting=(*party.resting, player))
    return _with_builds_of(rested, party.round) if party.round else rested


def _with_builds_of(party: Party, now: Round) -> Party:
    """The round, less any build whose Builder is no longer in it."""
    waiting = tuple(name for name in now.waiting if name in party.builders)
    missed = now.missed and waiting[:1] == now.waiting[:1]
    now = replace(now, waiting=waiting, missed=False)
    return _missed(party, now) if missed else replace(party, round=now)
