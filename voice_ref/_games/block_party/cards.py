"""The scenes that give each Builder something to build: on a phone, on paper, or on the laptop."""

from collections.abc import Sequence

from voice_ref._core.speech import Listen, Utterance
from voice_ref._games.block_party import lines, replies
from voice_ref._games.block_party.events import CardDealt, Chose
from voice_ref._games.block_party.hands import Holding, holding
from voice_ref._games.block_party.options import BlockPartyOptions
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import HandIn, Prompt
from voice_ref._referee.scene import Resumed, Scene, Wait
from voice_ref._referee.talk import linger, say

_TURNING_AWAY_SECONDS = 2.5
_REMINDER_SECONDS = 20.0
_OBJECTS_SHOWN = 6


def held(ctx: Context, player: str) -> Holding:
    return holding(ctx.current.log.position.holdings, player)


def on_the_laptop(ctx: Context) -> bool:
    return BlockPartyOptions.of(ctx.current.options).cards == "laptop"


def needs_card(ctx: Context, player: str) -> bool:
    if player in ctx.roster.phones:
        return not held(ctx, player).unbuilt or held(ctx, player).phone != ctx.roster.seats[player]
    return not held(ctx, player).on_paper


def deal_card(ctx: Context, player: str) -> CardDealt:
    if player not in ctx.roster.phones:
        return CardDealt(player)
    objects = tuple(thing.answers for thing in ctx.current.deal("building")[1])
    phone = ctx.roster.seats[player]
    return CardDealt(player, objects, replaces=held(ctx, player).phone != phone, phone=phone)


def show_cards(ctx: Context, builders: Sequence[str]) -> Scene[None]:
    """Each picks in their head, so from here on it is as with printed cards."""
    for name in builders:
        ctx.dialogue.open(Prompt())
        if ctx.voiced:
            line = lines.NEXT_TO_LOOK if ctx.dialogue.count("looking") else lines.FIRST_TO_LOOK
            yield from say(ctx, line.format(name))
            yield from linger(ctx, _TURNING_AWAY_SECONDS)
        else:
            yield from _until_turned_over(ctx, name)
        objects = [thing.answer for thing in ctx.current.deal("building")[1]]
        card = lines.CARD.format(name, ", ".join(objects[:_OBJECTS_SHOWN]))
        listen = Listen(phrases=replies.READY)
        buttons = [Button(lines.READY, players=[name])]
        ctx.dialogue.open(
            HandIn(listen, is_reply=replies.has_picked, card=card, buttons=buttons, question=lines.GET_READY)
        )
        ctx.dialogue.refuse_earlier_taps()
        yield from _until_picked(ctx, name)
        ctx.current.set_aside(Chose(name))
    ctx.dialogue.open(Prompt())


def _until_turned_over(ctx: Context, name: str) -> Scene[None]:
    """Typed lines take no time, so nobody could look away between the warning and the card."""
    ctx.dialogue.open(Prompt(buttons=[Button(lines.TURN_OVER, players=[name])]))
    ctx.dialogue.refuse_earlier_taps()
    ctx.dialogue.start_saying(lines.COVERED_CARD.format(name))
    while True:
        cue = yield Wait()
        if isinstance(cue, Utterance) and name in cue.speakers and (cue.meaning or not cue.text):
            return
        if isinstance(cue, Resumed | Utterance):
            ctx.dialogue.start_saying(lines.COVERED_CARD.format(name))


def _until_picked(ctx: Context, name: str) -> Scene[None]:
    """Another's "ready" would show the next card to the wrong eyes. It counts only after a reminder."""
    remind_at = ctx.clock.now + _REMINDER_SECONDS
    reminded = False
    while True:
        cue = yield Wait(None if reminded else remind_at)
        if isinstance(cue, Utterance) and replies.has_picked(cue) and (name in cue.speakers or reminded):
            return
        if isinstance(cue, Resumed) or (not reminded and ctx.clock.now >= remind_at):
            reminded = reminded or not isinstance(cue, Resumed)
            ctx.dialogue.start_saying(lines.FIRST_TO_LOOK.format(name))
