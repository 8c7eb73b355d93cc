"""What the screens show of a challenge, a steal and a build that has been named."""

from voice_ref._core.events import Event
from voice_ref._core.side import side_with
from voice_ref._core.view import Billing, Highlight, OwnResult, Spotlight, Tone
from voice_ref._games.block_party.events import BonusWon, Guessed, Stolen
from voice_ref._games.block_party.ladder import Ladder
from voice_ref._games.block_party.party import CHALLENGES, Party
from voice_ref._games.block_party.telling import build_told_by
from voice_ref._language.text import capitalised, counted
from voice_ref._referee.context import Context
from voice_ref._referee.highlights import it_was, with_results


def feature(party: Party) -> Spotlight | None:
    if not (now := party.round) or party.winners is not None:
        return None
    if now.built is None:
        card = CHALLENGES[now.challenge]
        detail = f"{capitalised(card.aim)} wins the bonus. {card.seconds} seconds."
        return Spotlight(
            "challenge", f"Round {len(party.played) + 1} of {party.rounds}", now.challenge, detail
        )
    if now.missed:
        return Spotlight(
            "steal", "Steal!", detail=f"{party.guesser} missed. What has {now.waiting[0]} built?"
        )
    return None


def highlight(ctx: Context, before: Party | Ladder, event: Event, after: Party | Ladder) -> Highlight | None:
    if isinstance(event, BonusWon) and event.players:
        cast = tuple(_billing(ctx, name, "+1", "good") for name in event.players)
        won = dict.fromkeys(event.players, OwnResult("good", "The bonus is yours!", "+1 point"))
        return with_results(ctx, Spotlight("right", "Bonus point!", cast=cast), won)
    if not isinstance(event, Guessed | Stolen) or not (told := build_told_by(event, before)):
        return None
    builder = told[0]
    word = next(iter(told[1]), "")
    if not event.right:
        detail = f"{counted(after.hearts, 'heart')} left" if isinstance(after, Ladder) else ""
        heading = f"{builder} built" if word else f"{builder}, what was it?"
        missed = dict.fromkeys(ctx.players, OwnResult("bad", "Not this time", it_was(word)))
        spotlight = Spotlight("reveal", heading, word, detail, (_billing(ctx, builder, "", "plain"),))
        return with_results(ctx, spotlight, missed)
    namer = event.thief if isinstance(event, Stolen) and event.thief else before.guesser
    gain = f"Level {after.level}" if isinstance(after, Ladder) else "+1"
    cast = tuple(_billing(ctx, name, gain, "good") for name in (namer, builder))
    detail = f"{it_was(word)} {gain}".strip()
    results = {
        namer: OwnResult("good", "You got it!", detail),
        builder: OwnResult("good", "They got yours!", detail),
    }
    heading = f"{namer} stole it!" if isinstance(event, Stolen) else f"{namer} got it!"
    return with_results(ctx, Spotlight("reveal", heading, word, cast=cast), results)


def _billing(ctx: Context, name: str, note: str, tone: Tone) -> Billing:
    return Billing(name, side_with(ctx.sides, name).colour, note, tone)
