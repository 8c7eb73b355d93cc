"""How the rest of a game of three to six follows when an earlier ruling is corrected."""

from dataclasses import replace

from voice_ref._core.events import Event, Judgement, RanOut, Seated
from voice_ref._core.rules import Replayed
from voice_ref._games.block_party import lines
from voice_ref._games.block_party.events import BonusWon, Built, ChallengeDrawn, Guessed, SatOut, Stolen
from voice_ref._games.block_party.party import Party, Round, apply


def replay(party: Party, event: Event, then: Party) -> Replayed[Party]:
    """A bonus that is no longer settled is judged again, unless the next round has been built.

    Raises ValueError for an event that no longer has a place.
    """
    remark = ""
    rounds = len(then.played)
    unsettled = party.round if party.round and party.round.had_the_bonus is not None else None
    if unsettled and isinstance(event, Built | Seated | SatOut | RanOut) and rounds > len(party.played):
        party, remark = _with_the_bonus_settled(party, unsettled, then)
    if isinstance(event, ChallengeDrawn) and rounds != len(party.played):
        return Replayed(replace(party, drawn={**party.drawn, rounds: event.challenge}))
    if party.winners is not None or (isinstance(event, Judgement) and rounds != len(party.played)):
        return Replayed(party, lapsed=True, remark=remark)
    if isinstance(event, Guessed | BonusWon):
        party = _with_no_steal(party)
    now = party.round
    was = then.round
    if isinstance(event, Stolen) and not (now and was and now.missed and now.waiting[0] == was.waiting[0]):
        return Replayed(
            party, lapsed=True, remark=lines.NO_LONGER_STOLEN.format(event.thief) if event.thief else ""
        )
    if isinstance(event, BonusWon) and now and was and set(event.among or was.named) != set(now.named):
        return Replayed(replace(party, round=replace(now, had_the_bonus=event.players)))
    return Replayed(apply(party, event), remark=remark)


def _with_no_steal(party: Party) -> Party:
    """The object has been told by now."""
    return apply(party, Stolen(None)) if party.round and party.round.missed else party


def _with_the_bonus_settled(party: Party, now: Round, then: Party) -> tuple[Party, str]:
    """The builds have been taken down, so it stays with whoever had it, if their build is still named."""
    players = tuple(name for name in now.named if len(now.named) == 1 or name in (now.had_the_bonus or ()))
    settled = replace(apply(party, BonusWon(players)), round=then.round and Round(then.round.challenge))
    return settled, lines.bonus_settled(len(party.played) + 1, players)
