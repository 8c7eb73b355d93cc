"""What the screens are told."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from voice_ref._core.log import GameLog
from voice_ref._core.speech import Match, Utterance
from voice_ref._core.view import Finisher, GameView, Hand, Highlight, Overheard, Podium, Receipt, Reply, View
from voice_ref._language import lines
from voice_ref._language.answers import says_answer
from voice_ref._referee import highlights
from voice_ref._referee.buttons import Offer, offers
from voice_ref._referee.context import Context
from voice_ref._referee.game import Game, HostContext
from voice_ref._referee.prompt import HandIn, Prompt, Racing


def view(ctx: HostContext, deadline: float | None, seconds_allowed: float) -> View:
    prompt = ctx.dialogue.prompt
    log = ctx.current.log
    race = Racing.of(prompt)
    hand_in = HandIn.of(prompt)
    highlight = _highlight(ctx)
    over = log.winners is not None
    game = log.rules.view(log.position) if log.begun else GameView(ctx.game.title)
    return View(
        game=replace(game, status=ctx.dialogue.game_prompt.status or game.status),
        sides=ctx.sides,
        clue=prompt.clue,
        readers=race.readers,
        seconds_left=None if deadline is None else max(0, deadline - ctx.clock.now),
        heard=tuple(ctx.dialogue.heard),
        secret_from=hand_in.typist,
        writers=hand_in.writers,
        paused=ctx.dialogue.paused,
        photo_finish=ctx.last_clue.photo_finish,
        winners=log.winners,
        prompt=ctx.dialogue.prompt_number,
        card=hand_in.card,
        replies=_replies(ctx, None),
        receipt=ctx.dialogue.receipts.get(None, Receipt()),
        answering=prompt.answering,
        out=race.out,
        seated=ctx.roster.phones,
        chosen=ctx.current.name,
        options=ctx.current.options,
        dealt=len(log.dealt) if log.begun else None,
        seconds_allowed=None if deadline is None else seconds_allowed,
        question=prompt.question,
        awaited=_awaited(prompt),
        spotlight=highlight.spotlight if highlight else None,
        objectors=highlight.objectors if highlight else (),
        podium=_podium(ctx.game, log, len(log.events), ctx.voiced) if over else None,
        dictation=ctx.game.dictation(log) if ctx.current.under_way else "",
        objection="" if log.begun or not ctx.players else ctx.objection(ctx.game) or "",
        no_room=ctx.no_room or "",
    )


def hand(ctx: HostContext, player: str) -> Hand:
    prompt = ctx.dialogue.prompt
    phone = ctx.roster.seats[player]
    reads = player in Racing.of(prompt).readers and phone in Racing.of(prompt).readers_phones
    return replace(
        ctx.game.hand(ctx.current.log, player, phone) if ctx.current.started else Hand(),
        player=player,
        may_pick=player in HandIn.of(prompt).pickers,
        replies=_replies(ctx, player),
        receipt=ctx.dialogue.receipts.get(player, Receipt()),
        to_read=(prompt.clue, prompt.answers[0]) if reads else None,
        may_guess=may_guess(prompt, player),
        result=highlight.results.get(phone) if (highlight := _highlight(ctx)) else None,
    )


def _highlight(ctx: Context) -> Highlight | None:
    highlight = ctx.dialogue.prompt.highlight
    return highlight if highlight and ctx.clock.now < highlight.until else None


def _replies(ctx: Context, player: str | None) -> tuple[Reply, ...]:
    return tuple(offer.reply for offer in offers(ctx.dialogue.prompt.buttons, ctx.sides, player))


def _awaited(prompt: Prompt) -> tuple[str, ...]:
    each_calls = any(button.own for button in prompt.buttons) and not isinstance(prompt, Racing)
    return prompt.answering if isinstance(prompt, HandIn) or each_calls else ()


def may_guess(prompt: Prompt, player: str) -> bool:
    if prompt.moment and prompt.moment.name == "guessing":
        return prompt.moment.subject == player
    return prompt.racing and player in prompt.answering


# Asked for at every frame.
@lru_cache(maxsize=1)
def _podium(game: Game[Any], log: GameLog[Any], length: int, timed: bool) -> Podium:
    return highlights.podium(
        game.view(log.position), log.sides, log.winners or (), game.awards(log, timed=timed)
    )


def offered(ctx: Context, player: str | None) -> dict[str, Offer]:
    """By label, on this player's phone or on the table screen."""
    on_offer = offers(ctx.dialogue.prompt.buttons, ctx.sides, player)
    return {offer.label: offer for offer in on_offer if offer.button.enabled}


def overhear(ctx: Context, utterance: Utterance) -> None:
    """Note what may be shown of an utterance."""
    in_play = ctx.dialogue.game_prompt.answers
    if utterance.match is Match.RIGHT and ctx.last_clue.finishers:
        note_finisher(ctx, utterance)
    gives_away = utterance.match is not Match.WRONG or (in_play and says_answer(utterance.text, in_play))
    # An answer that is in play and not being listened for is being written or spelled.
    secret = bool(in_play) and not ctx.dialogue.prompt.listen.answers
    # A Builder who is picking may well name the object.
    secret = secret or bool(HandIn.of(ctx.dialogue.prompt).pickers)
    if utterance.text and utterance.clear and not gives_away and not secret:
        ctx.dialogue.note_heard(Overheard(_speakers(ctx, utterance), utterance.text))


def note_finisher(ctx: Context, utterance: Utterance) -> None:
    ctx.last_clue.note_finisher(Finisher(_speakers(ctx, utterance), utterance.start, utterance.end))


def _speakers(ctx: Context, utterance: Utterance) -> tuple[str, ...]:
    names = (name if name in ctx.players else lines.VISITOR for name in utterance.speakers)
    return tuple(dict.fromkeys(names))
