"""Who said it first, and whether to announce it, call it close or ask. `voice-ref rule` uses it too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from voice_ref._core.options import Asking
from voice_ref._core.speech import Match, Utterance

# What each costs the table, in seconds of play. A wrong ruling that sounds sure may never be put right.
_WRONG_RULING_COST = 20.0
_REVERSED_CALL_COST = 10.0
_BEAT_COST = 1.2
_QUESTION_COSTS: dict[Asking, float] = {"often": 1.5, "seldom": 6.0, "never": math.inf}

# A player with less chance than this is not named in a question.
_WORTH_NAMING_CHANCE = 0.08
# Seconds to wait after a doubtful word, for the speaker to finish the sentence or to say it again.
_PATIENCE_SECONDS = 0.6


class Outcome(Enum):
    WON = "won"
    TIE = "tie"
    ASK = "ask"
    NOBODY = "nobody"


class Call(Enum):
    SURE = "sure"
    CLOSE = "close"
    ASK = "ask"


def cheapest_call(confidence: float, asking: Asking) -> Call:
    doubt = 1 - confidence
    costs = {
        Call.SURE: doubt * _WRONG_RULING_COST,
        Call.CLOSE: _BEAT_COST + doubt * _REVERSED_CALL_COST,
        Call.ASK: _QUESTION_COSTS[asking],
    }
    return min(costs, key=costs.__getitem__)


@dataclass(frozen=True)
class Ruling:
    outcome: Outcome
    # The winner, the tied players, or those to ask about, earliest or likeliest first.
    players: tuple[str, ...] = ()
    # The chance that the likeliest outcome is the true one.
    confidence: float = 1.0
    close: bool = False
    # Others who may have been first, likeliest first.
    rivals: tuple[str, ...] = ()
    # The utterances that the ruling rests on, earliest first.
    evidence: tuple[Utterance, ...] = ()
    # The answer was surely said aloud, so a question may name it.
    word_is_out: bool = False

    @property
    def word(self) -> Utterance | None:
        """The utterance that is likeliest to be the winner's."""
        if self.outcome is not Outcome.WON:
            return None
        return max(self.evidence, key=lambda claim: _chances(claim).get(self.players[0], 0))


class Race:
    def __init__(self, side_of: Mapping[str, str], tie_window: float, asking: Asking = "seldom") -> None:
        """`side_of` maps each player who may answer to their side."""
        self._side_of = side_of
        self._tie_window = tie_window
        self._asking = asking
        self._claims: list[Utterance] = []

    def hear(self, utterance: Utterance) -> None:
        if utterance.match is not Match.WRONG and any(name in self._side_of for name in utterance.speakers):
            self._claims.append(utterance)
            self._claims.sort(key=lambda claim: (claim.start, claim.end, claim.speakers))

    def ruling(self, heard_until: float) -> Ruling | None:
        """None while nobody seems to have said it, or speech that could change that is being decoded."""
        for claim in self._claims:
            if heard_until < (closes := claim.start + self._tie_window):
                return None
            ruling = self._weigh([other for other in self._claims if other.start <= closes])
            if ruling.outcome is Outcome.ASK:
                patient = claim is not self._claims[-1] or heard_until < claim.end + _PATIENCE_SECONDS
                if ruling.word_is_out or not patient:
                    return ruling
            elif ruling.outcome is not Outcome.NOBODY:
                return ruling
        return None

    def final_ruling(self) -> Ruling:
        """On all that was heard."""
        return self._weigh(self._claims)

    def _weigh(self, claims: Sequence[Utterance]) -> Ruling:
        first, nobody = self._first(claims)
        likely = tuple(name for name, chance in first.items() if chance >= _WORTH_NAMING_CHANCE)
        word_is_out = any(claim.match is Match.RIGHT for claim in claims)
        ruling = Ruling(Outcome.NOBODY, (), nobody, False, likely, tuple(claims), word_is_out)
        if tied := self._tied(claims):
            return replace(ruling, outcome=Outcome.TIE, players=tied, confidence=1 - nobody, rivals=())
        for name in first:
            side = self._side_of[name]
            chance = sum(chance for other, chance in first.items() if self._side_of[other] == side)
            if chance > ruling.confidence:
                rivals = tuple(other for other in likely if self._side_of[other] != side)
                ruling = replace(
                    ruling, outcome=Outcome.WON, players=(name,), confidence=chance, rivals=rivals
                )
        call = cheapest_call(ruling.confidence, self._asking)
        # Where hearing gave no chances, as for a typed line with no name, only the table can settle a doubt.
        unweighed = not all(claim.chances for claim in claims)
        if call is Call.ASK or (unweighed and not math.isclose(ruling.confidence, 1)):
            return replace(ruling, outcome=Outcome.ASK, players=likely or tuple(first), rivals=())
        return replace(ruling, close=call is Call.CLOSE)

    def _first(self, claims: Sequence[Utterance]) -> tuple[dict[str, float], float]:
        """Each player's chance of having said it first, likeliest first, and the chance that nobody did."""
        first: dict[str, float] = {}
        nobody = 1.0
        for claim in claims:
            own = {name: chance for name, chance in _chances(claim).items() if name in self._side_of}
            for name, chance in own.items():
                first[name] = first.get(name, 0) + nobody * chance
            nobody *= max(0, 1 - sum(own.values()))
        return dict(sorted(first.items(), key=lambda entry: -entry[1])), nobody

    def _tied(self, claims: Sequence[Utterance]) -> tuple[str, ...]:
        """Sure answers of different sides that began together, with nothing before them."""
        sides = {self._sure_side(claim) for claim in claims}
        if len(sides) < 2 or None in sides or claims[-1].start > claims[0].start + self._tie_window:
            return ()
        return tuple(dict.fromkeys(name for claim in claims for name in claim.speakers))

    def _sure_side(self, claim: Utterance) -> str | None:
        """Doubt between two team-mates is no doubt at all."""
        sides = {self._side_of.get(name) for name in claim.speakers}
        return sides.pop() if claim.match is Match.RIGHT and len(sides) == 1 else None


def _chances(claim: Utterance) -> Mapping[str, float]:
    said = 1.0 if claim.match is Match.RIGHT else 0.5
    return claim.chances or dict.fromkeys(claim.speakers, said / len(claim.speakers))
