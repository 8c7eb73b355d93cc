"""The scenes of Block Party."""

from dataclasses import replace
from itertools import combinations
from typing import Literal

from voice_ref._core.events import Event
from voice_ref._core.intent import Moment
from voice_ref._core.options import GameOptions
from voice_ref._core.side import listed
from voice_ref._core.speech import Listen, Utterance
from voice_ref._games.block_party import lines, replies
from voice_ref._games.block_party.building import build, running_clock
from voice_ref._games.block_party.calling import first_to_call
from voice_ref._games.block_party.cards import deal_card, needs_card
from voice_ref._games.block_party.events import (
    BonusWon,
    Built,
    ChallengeDrawn,
    Counted,
    Extended,
    Guessed,
    HintUsed,
    StealCalled,
    Stolen,
)
from voice_ref._games.block_party.guessing import guess
from voice_ref._games.block_party.ladder import Ladder
from voice_ref._games.block_party.party import CHALLENGES, Party, Round, best
from voice_ref._games.block_party.telling import is_told
from voice_ref._language import labels
from voice_ref._language.numbers import one_to
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, say

_STEAL_SECONDS = 6.0
_COUNTING_SECONDS = 20.0
# That have a button. More can be said or typed.
_MOST_BLOCKS = 20
_MOST_COLOURS = 10


def party_scene(ctx: Context, party: Party) -> Scene[Event]:
    now = party.round
    if party.rounds_for_all_to_guess > party.rounds:
        return Extended(party.rounds_for_all_to_guess)
    if now is None or now.built is None:
        clock = running_clock(ctx, party.builders)
        if not clock and (player := next((name for name in party.players if needs_card(ctx, name)), None)):
            return deal_card(ctx, player)
        if now is None:
            fresh = [name for name in CHALLENGES if name not in party.played] or list(CHALLENGES)
            drawn = clock.challenge if clock else party.drawn.get(len(party.played))
            return ChallengeDrawn(drawn or ctx.current.chance.choice(fresh))
        if not clock:
            yield from say(ctx, lines.challenge(party, now))
        return (yield from build(ctx, party.builders, CHALLENGES[now.challenge].seconds, now.challenge))
    if not now.waiting:
        return (yield from bonus(ctx, now, now.built))
    builder = now.waiting[0]
    if now.missed:
        return (yield from steal(ctx, party, builder, now.built))
    question = ctx.dialogue.pick(lines.WHAT_WAS_BUILT).format(party.guesser, builder)
    made = yield from guess(ctx, question, party.guesser, builder, now.built.objects[builder])
    return Guessed(made.right, guess=made.word)


def steal(ctx: Context, party: Party, builder: str, built: Built) -> Scene[Event]:
    if called := [
        each.player for each in ctx.current.log.asides(StealCalled) if each.player in party.thieves
    ]:
        callers = tuple(called[-1:])
    elif is_told(ctx.current.log, builder, built.objects[builder]):
        callers = ()
    else:
        invitation = lines.call_steal(ctx, party.thieves)
        callers = yield from first_to_call(ctx, replies.STEAL, invitation, party.thieves, _STEAL_SECONDS)
    if not callers:
        return Stolen(None)
    thief = ctx.current.chance.choice(callers)
    if not called:
        ctx.current.set_aside(StealCalled(thief))
    question = (lines.STEALS_BY_LOT if len(callers) > 1 else lines.STEALS).format(thief)
    made = yield from guess(ctx, question, thief, builder, built.objects[builder])
    return Stolen(thief, made.right, made.word)


def bonus(ctx: Context, now: Round, built: Built) -> Scene[Event]:
    card = CHALLENGES[now.challenge]
    if len(now.named) < 2:
        return BonusWon(now.named, how="unopposed")
    times = {name: seconds for name, seconds in built.finished.items() if name in now.named}
    if card.measure == "time" and times:
        window = GameOptions.of(ctx.current.options).tie_window_ms / 1000
        return BonusWon(best(times, most=False, within=window), how="measured")
    if card.measure in lines.WHOSE_IS_BEST:
        question = lines.WHOSE_IS_BEST[card.measure].format(listed(now.named, "or"))
        return BonusWon((yield from _table_picks(ctx, question, now.named)))
    counts = {}
    for builder in now.named:
        if count := (yield from _count(ctx, builder, card.measure)):
            counts[builder] = count
    return BonusWon(best(counts, most=card.most), how="measured")


def ladder_scene(ctx: Context, ladder: Ladder) -> Scene[Event]:
    builder = ladder.builder
    limits = ladder.limits
    if ladder.built is None:
        if not running_clock(ctx, (builder,)):
            if ladder.card_owed:
                return deal_card(ctx, builder)
            if player := next((name for name in ladder.players if needs_card(ctx, name)), None):
                return deal_card(ctx, player)
            yield from say(ctx, lines.level(ctx, ladder))
        return (yield from build(ctx, (builder,), limits.seconds))
    # A hint is asked for after the count, and must not bring the count round again.
    if limits.most_blocks and not ladder.hinted:
        count = yield from _count(ctx, builder, "blocks")
        if count and count > limits.most_blocks:
            return Guessed(right=False, too_many_blocks=True)
    question = (lines.WHAT_IS_IT_OR_HINT if ladder.hints else lines.WHAT_IS_IT).format(ladder.guesser)
    thing = ladder.built.objects[builder]
    made = yield from guess(ctx, question, ladder.guesser, builder, thing, hints=bool(ladder.hints))
    return HintUsed() if made.result == "hint" else Guessed(made.right, guess=made.word)


def _count(ctx: Context, builder: str, things: str) -> Scene[int | None]:
    """Read back, so that a misheard number can be undone."""
    if earlier := [each.count for each in ctx.current.log.asides(Counted) if each.player == builder]:
        return earlier[-1]
    most = _MOST_COLOURS if things == "colours" else _MOST_BLOCKS
    for question in lines.HOW_MANY:
        prompt = Prompt(
            Listen(phrases=one_to(_MOST_BLOCKS)),
            answering=(builder,),
            buttons=[Button(str(count), players=[builder]) for count in range(1, most + 1)],
        )
        count = yield from ask(
            ctx,
            question.format(builder, things),
            lambda reply: replies.count_in(reply.text, things),
            prompt,
            seconds=_COUNTING_SECONDS,
        )
        if count:
            ctx.current.set_aside(Counted(builder, count))
            yield from say(ctx, f"{count}.")
            return count
    return None


def _best_build(ctx: Context, reply: Utterance, builders: tuple[str, ...]) -> tuple[str, ...] | None:
    # A button's label is read as words.
    return replies.best_build(reply, ctx.understand(replace(reply, meaning=None), Moment("who")), builders)


def _table_picks(ctx: Context, question: str, builders: tuple[str, ...]) -> Scene[tuple[str, ...]]:
    def read(reply: Utterance) -> tuple[str, ...] | Literal["tie"] | None:
        picked = _best_build(ctx, reply, builders)
        return "tie" if picked is None and replies.says_tie(reply.text) else picked

    phrases = (*builders, *replies.BEST_BUILD)
    buttons = [Button(label) for label in (*builders, labels.A_TIE)]
    for asking in (question, lines.A_NAME_OR_A_TIE.format(question)):
        prompt = Prompt(Listen(phrases=phrases), buttons=buttons)
        picked = yield from ask(ctx, asking, read, prompt, seconds=_COUNTING_SECONDS)
        if picked == "tie":
            picked = yield from _who_tied(ctx, builders)
        if picked is not None:
            return picked
    return ()


def _who_tied(ctx: Context, builders: tuple[str, ...]) -> Scene[tuple[str, ...] | None]:
    """Each pair has a button, and so has each larger group."""
    groups = [group for size in range(2, len(builders)) for group in combinations(builders, size)]
    buttons = [*(Button(listed(group)) for group in groups), Button(lines.ALL_OF_THEM)]

    def read(reply: Utterance) -> tuple[str, ...] | None:
        tied = _best_build(ctx, reply, builders)
        return tied if tied and len(tied) > 1 else None

    prompt = Prompt(Listen(phrases=builders), buttons=buttons)
    return ask(ctx, lines.WHO_TIED, read, prompt, seconds=_COUNTING_SECONDS)
