"""What the screens are told."""

from dataclasses import replace

from voice_ref._core.speech import Match, Utterance
from voice_ref._core.view import Finisher, GameView, Hand, Overheard, Receipt, View
from voice_ref._language import lines
from voice_ref._language.answers import says_answer
from voice_ref._referee.buttons import Offer, offers
from voice_ref._referee.context import Context
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import HandIn, Racing
from voice_ref._referee.scene import Wait


def view(ctx: HostContext, waiting: Wait) -> View:
    prompt, log = ctx.dialogue.prompt, ctx.current.log
    race, hand_in = Racing.of(prompt), HandIn.of(prompt)
    until = waiting.until if waiting.shown else None
    game = log.rules.view(log.position) if log.begun else GameView(ctx.game.title)
    return View(
        game=replace(game, status=ctx.dialogue.game_prompt.status or game.status),
        sides=ctx.sides,
        clue=prompt.clue,
        readers=race.readers,
        seconds_left=None if until is None else max(0, until - ctx.clock.now),
        heard=tuple(ctx.dialogue.heard),
        secret_from=hand_in.typist,
        writers=hand_in.writers,
        paused=ctx.dialogue.paused,
        photo_finish=ctx.last_clue.photo_finish,
        winners=log.winners,
        prompt=ctx.dialogue.prompt_number,
        card=hand_in.card,
        buttons=tuple(offered(ctx, None)),
        receipt=ctx.dialogue.receipts.get(None, Receipt()),
        answering=prompt.answering,
        out=race.out,
        seated=ctx.roster.phones,
        chosen=ctx.current.name,
        options=ctx.current.options,
        dealt=len(log.dealt) if log.begun else None,
    )


def hand(ctx: HostContext, player: str) -> Hand:
    prompt, phone = ctx.dialogue.prompt, ctx.roster.seats[player]
    reads = player in Racing.of(prompt).readers and phone in Racing.of(prompt).readers_phones
    return replace(
        ctx.game.hand(ctx.current.log, player, phone) if ctx.current.started else Hand(),
        player=player,
        may_pick=player in HandIn.of(prompt).pickers,
        buttons=tuple(offered(ctx, player)),
        receipt=ctx.dialogue.receipts.get(player, Receipt()),
        to_read=(prompt.clue, prompt.answers[0]) if reads else None,
    )


def offered(ctx: Context, player: str | None) -> dict[str, Offer]:
    """By label, on this player's phone or on the table screen."""
    return {offer.label: offer for offer in offers(ctx.dialogue.prompt.buttons, ctx.sides, player)}


def overhear(ctx: Context, utterance: Utterance) -> None:
    """Note what may be shown of an utterance."""
    in_play = ctx.dialogue.game_prompt.answers
    if utterance.match is Match.RIGHT and ctx.last_clue.finishers:
        note_finisher(ctx, utterance)
    gives_away = utterance.match is not Match.WRONG or (in_play and says_answer(utterance.text, in_play))
    # An answer that is in play and not being listened for is being written or spelled.
    secret = bool(in_play) and not ctx.dialogue.prompt.listen.answers
    if utterance.text and utterance.clear and not gives_away and not secret:
        ctx.dialogue.note_heard(Overheard(_speakers(ctx, utterance), utterance.text))


def note_finisher(ctx: Context, utterance: Utterance) -> None:
    ctx.last_clue.note_finisher(Finisher(_speakers(ctx, utterance), utterance.start, utterance.end))


def _speakers(ctx: Context, utterance: Utterance) -> tuple[str, ...]:
    return tuple(name if name in ctx.players else lines.VISITOR for name in utterance.speakers)
