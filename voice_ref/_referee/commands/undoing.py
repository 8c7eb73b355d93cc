"""Taking back the last thing that anybody did, and putting it back."""

from typing import Any

from voice_ref._core.events import HandedIn, Judgement, Ruled
from voice_ref._core.intent import Intent
from voice_ref._core.rules import Step
from voice_ref._language import labels, lines
from voice_ref._language.acts import named
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import confirm, reply_seconds, say


def undo(ctx: HostContext, intent: Intent) -> Scene[None]:
    log = ctx.current.log
    act = next(log.acts(), None)
    # Those who were named on the command line were seated by nobody here.
    if act is None or (ctx.setup.teams and not act.before.table):
        return (yield from _leave_the_new_game(ctx))
    if _cost(ctx, act) and not (yield from _agrees(ctx, act)):
        # Answers come in all the time, and the table may have meant the ruling before them.
        act = next((step for step in log.acts() if not isinstance(step.event, HandedIn)), act)
        harmless = isinstance(act.event, Judgement) and not _cost(ctx, act)
        if not harmless or not (yield from _agrees(ctx, act)):
            return (yield from say(ctx, lines.AS_WE_WERE))
    name = _name(ctx, act)
    ctx.current.record(log.undoing(act))
    ctx.current.abandon_scene()
    if isinstance(act.event, Ruled):
        ctx.last_clue.dispute()
        ctx.enrolment.correct_sample(None)
    standings = "" if isinstance(act.event, HandedIn) else log.standings
    yield from say(ctx, lines.UNDONE.format(name, standings).strip())


def redo(ctx: HostContext, intent: Intent) -> Scene[None]:
    log = ctx.current.log
    if not (redone := log.redoing()):
        return say(ctx, lines.NOTHING_TO_REDO)
    ctx.current.record(redone)
    ctx.current.abandon_scene()
    return say(ctx, lines.REDONE.format(_name(ctx, log.step_at(redone.restored[0])), log.standings).strip())


def _leave_the_new_game(ctx: HostContext) -> Scene[None]:
    if not ctx.current.former:
        return say(ctx, lines.NOTHING_TO_UNDO)
    ctx.current.go_back()
    ctx.current.abandon_scene()
    return say(ctx, lines.UNDONE.format(lines.THE_NEW_GAME, ctx.current.log.standings))


def _agrees(ctx: HostContext, act: Step[Any]) -> Scene[bool | None]:
    question = f"{_cost(ctx, act)} {lines.TAKE_BACK.format(_name(ctx, act))}".strip()
    return confirm(ctx, question, seconds=reply_seconds(ctx), words=labels.UNDO_OR_KEEP)


def _cost(ctx: HostContext, act: Step[Any]) -> str:
    log = ctx.current.log
    return ctx.game.cost_of_undoing([log.events[at] for at in log.undoing(act).struck])


def _name(ctx: HostContext, act: Step[Any]) -> str:
    if isinstance(act.event, Judgement) and act.event.corrects:
        ruling = ctx.current.log.step_at(act.event.corrects)
        return lines.THE_CORRECTION.format(ctx.game.word_of(ruling) or ctx.game.describe(ruling))
    return named(act.event, act.before.table) or ctx.game.describe(act)
