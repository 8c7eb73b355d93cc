"""The commands about who is playing, and under what name."""

from dataclasses import replace

from voice_ref._core import seating
from voice_ref._core.events import Nicknamed, Pronounced
from voice_ref._core.intent import Intent
from voice_ref._core.side import Side, players_of, side_with
from voice_ref._language import lines
from voice_ref._language.names import says_nobody
from voice_ref._language.read_backs import question_about, who_is_who
from voice_ref._language.text import same_name, sentences
from voice_ref._referee.enrolling import learn_voice, meet
from voice_ref._referee.game import HostContext
from voice_ref._referee.naming import ask_name
from voice_ref._referee.regulars import as_known
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say
from voice_ref._referee.who_said_it import ask_players


def join(ctx: HostContext, intent: Intent) -> Scene[None]:
    name = intent.name or (yield from ask_name(ctx, lines.YOUR_NAME))
    if name is None or says_nobody(name):
        return (yield from say(ctx, lines.AS_WE_WERE))
    roster = ctx.roster
    name = ctx.roster.spelling_of(as_known(ctx, name))
    if name in players_of(roster.table):
        if not ctx.voiced or name in ctx.enrolment.known or not roster.company.known_by_voice:
            yield from say(ctx, lines.PLAYING_ALREADY.format(name))
        return (yield from learn_voice(ctx, name))
    if objection := ctx.no_room:
        return (yield from say(ctx, objection))
    if intent.team_mate:
        sides = seating.with_team_mates(roster.table, side_with(roster.table, intent.team_mate), [name])
    else:
        sides = seating.with_latecomer(roster.table, name, roster.away, intent.colour)
    reseat(ctx, sides, returning=name if name in roster.away else "")
    welcome = sentences(ctx.game.welcome(ctx, name), ctx.game.reminder(ctx, name))
    yield from say(ctx, welcome) if intent.tapped else _meet(ctx, name, welcome)


def _meet(ctx: HostContext, name: str, welcome: str) -> Scene[None]:
    if not (yield from meet(ctx, name, welcome)):
        yield from say(ctx, lines.ALL_RIGHT)


def who_leaves(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    named = intent.named if intent.plain and intent.named else intent.meant
    leaving = [name for name in named if name in ctx.players] or (
        yield from ask_players(ctx, lines.WHO_IS_LEAVING)
    )
    if leaving and _objection(ctx, -len(leaving)):
        yield from say(ctx, lines.WOULD_LEAVE_TOO_FEW)
        return None
    return replace(intent, meant=tuple(leaving)) if leaving else None


def about_leaving(ctx: HostContext, intent: Intent) -> str:
    cost = ctx.game.cost_of_leaving(ctx.current.log.position, intent.meant) if ctx.current.under_way else ""
    return f"{cost} {question_about(intent)}".strip()


def leave(ctx: HostContext, intent: Intent) -> Scene[None]:
    """Their voice is kept, since this can be undone."""
    farewell = ctx.game.farewell(ctx, intent.meant)
    reseat(ctx, seating.without(ctx.roster.table, intent.meant))
    return say(ctx, farewell)


def whose(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    """The one other player named, or else the speaker."""
    named = [name for name in intent.meant or intent.named if not same_name(name, intent.name or "")]
    known = [name for name in (named or intent.speakers) if name in ctx.players]
    players = known if len(known) == 1 else (yield from ask_players(ctx, lines.FOR_WHOM))
    return replace(intent, meant=tuple(players[:1])) if players else None


def rename(ctx: HostContext, intent: Intent) -> Scene[None]:
    """A leaver's name stays theirs, or two people's results would become one's."""
    old = intent.meant[0]
    new = intent.name or (yield from ask_name(ctx, lines.WHAT_NAME))
    others = {*players_of(ctx.roster.table), *ctx.roster.away} - {old}
    if not new or any(same_name(new, name) for name in others):
        return (yield from say(ctx, lines.NAME_REFUSED))
    ctx.current.abandon_scene()
    ctx.current.rename(old, new)
    yield from say(ctx, lines.HELLO.format(new))


def nickname(ctx: HostContext, intent: Intent) -> Scene[None]:
    ctx.current.record(Nicknamed(dict(intent.nicknames)))
    return say(ctx, f"{who_is_who(intent.nicknames)}.")


def pronounce(ctx: HostContext, intent: Intent) -> Scene[None]:
    if intent.name:
        ctx.current.record(Pronounced(intent.meant[0], intent.name))
    return say(ctx, (lines.SAID_LIKE_THIS if intent.name else lines.HOW_IS_IT_SAID).format(intent.meant[0]))


def reseat(
    ctx: HostContext, sides: tuple[Side, ...], returning: str = "", *, sitting_out: bool = False
) -> None:
    if sides != ctx.roster.table:
        ctx.current.abandon_scene()
        ctx.current.seat(sides, returning, sitting_out=sitting_out)


def _objection(ctx: HostContext, more: int) -> str | None:
    """Between games the table may change as it likes, since the next game is not settled."""
    if ctx.current.under_way:
        return ctx.game.objection(len(ctx.players) + more, ctx.current.log.position)
    return ctx.game.objection(0) if ctx.current.started and not len(ctx.players) + more else None
