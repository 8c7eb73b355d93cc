"""The scenes that both modes share before the guessing: cards, getting ready, and the clock."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.events import Collected
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Chime, Picked
from voice_ref._core.side import listed
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._games.block_party import lines, replies
from voice_ref._games.block_party.cards import deal_card, held, needs_card, on_the_laptop, show_cards
from voice_ref._games.block_party.events import Building, Built, ChallengeDrawn, Chose, Finished
from voice_ref._games.block_party.party import CHALLENGES
from voice_ref._language.replies import asks_the_time, is_declaration
from voice_ref._language.text import counted
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import HandIn, Prompt
from voice_ref._referee.scene import Resumed, Scene, Wait
from voice_ref._referee.talk import confirm, say

_NUDGE_SECONDS = 15.0
# In place of a caller's name.
_DOUBT = ""


def running_clock(ctx: Context, builders: Sequence[str]) -> Building | None:
    """The build that was interrupted, if any of these was in it."""
    clocks = ctx.current.log.asides(Building)
    return clocks[-1] if clocks and set(clocks[-1].builders) & set(builders) else None


def build(
    ctx: Context, builders: Sequence[str], seconds: int, challenge: str = ""
) -> Scene[Built | ChallengeDrawn]:
    """Until the clock starts, a table with the box may name the challenge that it has drawn."""
    if clock := running_clock(ctx, builders):
        ctx.dialogue.open(Prompt())
        late = listed(name for name in builders if name not in clock.builders)
        line = lines.BUILD_ON.format(counted(max(0, seconds - clock.seconds), "second"))
        yield from say(ctx, line + lines.NEXT_ROUND.format(late) if late else line)
    else:
        if ctx.current.log.asides(Building):
            ctx.current.record(Collected())
        if drawn := (yield from _get_ready(ctx, builders, seconds, list(CHALLENGES) if challenge else ())):
            return drawn
        ctx.current.set_aside(clock := Building(tuple(builders), 0, challenge))
        ctx.dialogue.open(Prompt())
        yield from say(ctx, ctx.dialogue.pick(lines.BUILD))
    builders = [name for name in builders if name in clock.builders]
    ctx.send(Chime.GO)
    yield from _against_the_clock(ctx, builders, seconds, clock)
    ctx.dialogue.open(Prompt())
    picks = {each.player: each.thing for each in ctx.current.log.asides(Chose)}
    calls = _calls(ctx)
    # If any caller was in doubt, no times are given.
    times = {} if _DOUBT in calls else {name: at for name, at in calls.items() if at is not None}
    return Built({name: picks.get(name, ()) for name in builders}, times)


def _calls(ctx: Context) -> dict[str, float | None]:
    return {each.player: each.seconds for each in ctx.current.log.asides(Finished)}


def _not_ready(ctx: Context, builders: Sequence[str]) -> list[str]:
    """An object that was picked on a phone stays behind when its Builder moves to another."""
    picks = {each.player: each for each in ctx.current.log.asides(Chose)}
    return [
        name
        for name in builders
        if name not in picks or (picks[name].thing and picks[name].phone != ctx.roster.seats.get(name))
    ]


def _get_ready(
    ctx: Context, builders: Sequence[str], seconds: int, challenges: Sequence[str]
) -> Scene[ChallengeDrawn | None]:
    """Picking on a phone is being ready. Anyone else says so. A late phone is dealt a card on the spot."""

    def is_reply(reply: Utterance) -> bool:
        asks = replies.lacks_cards(reply.text) or replies.asks_about_blocks(reply.text)
        drew = replies.challenge_in(reply.text, challenges)
        return bool(asks or drew or replies.who_has_picked(reply, builders, ctx.sides, typed=True))

    invitation = ""
    nudge_at = 0.0
    nudges = 0
    while waiting := _not_ready(ctx, builders):
        if on_the_laptop(ctx) and (phoneless := [name for name in waiting if name not in ctx.roster.phones]):
            yield from show_cards(ctx, phoneless)
            invitation = ""
            continue
        if not invitation:
            ctx.dialogue.start_saying(invitation := lines.PICK.format(listed(waiting)))
            nudge_at = ctx.clock.now + _NUDGE_SECONDS
        for name in ctx.roster.phones:
            if needs_card(ctx, name):
                ctx.current.record(deal_card(ctx, name))
        pickers = tuple(name for name in builders if name in ctx.roster.phones)
        if ctx.clock.now >= nudge_at:
            stuck = not set(waiting) & set(pickers) and not ctx.dialogue.count("no cards")
            ctx.dialogue.start_saying((lines.NO_CARD if stuck else lines.WAITING_FOR).format(listed(waiting)))
            nudges += 1
            nudge_at = ctx.clock.now + min(nudges + 1, 20) * _NUDGE_SECONDS
        ctx.dialogue.open(
            HandIn(
                Listen(phrases=replies.READY),
                is_reply=is_reply,
                takes=_asks_the_time,
                answering=tuple(waiting),
                pickers=pickers,
                question=lines.GET_READY,
                buttons=[Button(lines.READY, players=set(waiting) - set(pickers), own=True)],
            )
        )
        cue = yield Wait(nudge_at)
        if isinstance(cue, Resumed):
            ctx.dialogue.start_saying(invitation)
        elif isinstance(cue, Picked) and cue.player in pickers:
            for thing in (thing for thing in held(ctx, cue.player).unbuilt if thing[0] == cue.choice):
                ctx.current.set_aside(Chose(cue.player, thing, held(ctx, cue.player).phone))
        elif _is_about_the_time(cue):
            ctx.dialogue.start_saying(lines.YOU_WILL_HAVE.format(seconds))
        elif isinstance(cue, Utterance):
            if drawn := replies.challenge_in(cue.text, challenges):
                return ChallengeDrawn(drawn, called=True)
            ready = replies.who_has_picked(cue, waiting, ctx.sides, typed=not ctx.voiced)
            for name in (name for name in waiting if name in ready):
                ctx.current.set_aside(Chose(name))
            if not ready and is_reply(cue):
                yield from _help_without_the_box(ctx, cue)
                nudge_at = ctx.clock.now + _NUDGE_SECONDS
    ctx.dialogue.stop_speaking()
    return None


def _help_without_the_box(ctx: Context, asked: Utterance) -> Scene[None]:
    if replies.asks_about_blocks(asked.text):
        ctx.dialogue.start_saying(lines.BLOCKS)
    elif replies.lacks_cards(asked.text):
        if (yield from confirm(ctx, lines.OFFER_CARDS)):
            ctx.current.configure({"cards": "laptop"})
        else:
            ctx.dialogue.start_saying(lines.OTHER_CARDS)


def _asks_the_time(intent: Intent) -> bool:
    return "time" in intent.about and intent.command in ("score", "rules", "unclear", "nothing", "more-time")


def _is_about_the_time(cue: object) -> bool:
    """These prompts take no other intent."""
    return isinstance(cue, Intent) or (isinstance(cue, Utterance) and asks_the_time(cue.text))


def _against_the_clock(ctx: Context, builders: Sequence[str], seconds: int, clock: Building) -> Scene[None]:
    """Ends early once every Builder is done."""
    began = ctx.clock.now - clock.seconds
    marks = [left for left in lines.COUNTDOWN if left < seconds - clock.seconds]
    prompt = Prompt(Listen(answers=replies.DONE), takes=_asks_the_time, question=lines.BUILD_NOW)
    ctx.dialogue.refuse_earlier_taps()
    while (busy := tuple(n for n in builders if n not in _calls(ctx))) and ctx.clock.now < began + seconds:
        if int(ctx.clock.now - began) > clock.seconds:
            ctx.current.set_aside(clock := replace(clock, seconds=int(ctx.clock.now - began)))
        ctx.dialogue.open(
            replace(prompt, answering=busy, buttons=[Button(lines.DONE, players=busy, own=True)])
        )
        cue = yield Wait(began + seconds, shown=True)
        if isinstance(cue, Resumed):
            began += cue.after
        elif _is_about_the_time(cue):
            left = math.ceil(began + seconds - ctx.clock.now)
            ctx.dialogue.start_saying(lines.TIME_LEFT.format(counted(left, "second")))
        elif isinstance(cue, Utterance) and cue.match is not Match.WRONG and is_declaration(cue.text):
            callers = [name for name in cue.speakers if name in busy]
            if callers and cue.match is Match.RIGHT and (len(cue.speakers) == 1 or len(builders) == 1):
                ctx.current.set_aside(Finished(callers[0], round(cue.start - began, 2)))
                ctx.dialogue.start_saying(lines.IS_DONE.format(callers[0]))
            elif callers:
                ctx.current.set_aside(Finished(_DOUBT, None))
        due = [left for left in marks if began + seconds - ctx.clock.now <= left]
        marks = marks[len(due) :]
        if due and ctx.clock.now < began + seconds and not ctx.dialogue.speaking:
            ctx.dialogue.start_saying(lines.COUNTDOWN[due[-1]])
    ctx.dialogue.stop_speaking()
    ctx.send(Chime.TIME)
