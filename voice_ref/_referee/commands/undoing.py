"""Taking back the last thing that anybody did, and putting it back."""

from typing import Any

from voice_ref._core.events import (
    Allowed,
    Configured,
    HandedIn,
    Judgement,
    LastCalled,
    Moved,
    Nicknamed,
    Pronounced,
    Ruled,
    TimeSet,
    Undone,
)
from voice_ref._core.intent import Intent
from voice_ref._core.rules import Step
from voice_ref._language import labels, lines
from voice_ref._language.acts import named
from voice_ref._language.text import sentences
from voice_ref._referee.commands.controls import keeps_the_clue, start_afresh
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import confirm, reply_seconds, say

_LEAVE_THE_TURN_ALONE = (Moved, Configured, LastCalled, Allowed, Nicknamed, Pronounced, TimeSet)


def undo(ctx: HostContext, intent: Intent) -> Scene[None]:
    log = ctx.current.log
    act = next(log.acts(), None)
    # Seating the players who were named on the command line cannot be undone.
    if act is None or (ctx.setup.teams and not act.before.table):
        return (yield from _leave_the_new_game(ctx))
    if _cost(ctx, act) and not (yield from _agrees(ctx, act)):
        # Answers come in all the time, and the table may have meant the ruling before them.
        act = next((step for step in log.acts() if not isinstance(step.event, HandedIn)), act)
        harmless = isinstance(act.event, Judgement) and not _cost(ctx, act)
        if not harmless or not (yield from _agrees(ctx, act)):
            return (yield from say(ctx, lines.AS_WE_WERE))
    name = _name(ctx, act)
    lost = _record(ctx, log.undoing(act))
    if isinstance(act.event, Ruled):
        ctx.last_clue.dispute()
        ctx.enrolment.correct_sample(None)
    standings = "" if isinstance(act.event, HandedIn) else log.standings
    yield from say(ctx, sentences(lines.UNDONE.format(name, standings).strip(), lost))


def redo(ctx: HostContext, intent: Intent) -> Scene[None]:
    log = ctx.current.log
    if not (redone := log.redoing()):
        return say(ctx, lines.NOTHING_TO_REDO)
    lost = _record(ctx, redone)
    name = _name(ctx, log.step_at(redone.restored[0]))
    return say(ctx, sentences(lines.REDONE.format(name, log.standings).strip(), lost))


def _record(ctx: HostContext, undone: Undone) -> str:
    """A clue stays open if it was asked in the turn that still stands. Returns any news of it."""
    log = ctx.current.log
    before = ctx.current.log.state
    ctx.current.record(undone)
    events = [log.events[at] for at in (*undone.struck, *undone.restored)]
    same_turn = all(isinstance(event, _LEAVE_THE_TURN_ALONE) for event in events)
    if ctx.dialogue.game_prompt.racing and same_turn and keeps_the_clue(ctx, before):
        return ""
    return start_afresh(ctx)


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
    return named(act.event, act.before, ctx.situation.choices) or ctx.game.describe(act)
