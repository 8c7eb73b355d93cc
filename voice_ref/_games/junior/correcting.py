"""The commands that correct a mark. In a class, a pupil's mark and a team's move are corrected apart."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Show
from voice_ref._core.rules import Step
from voice_ref._core.side import MOST_PLAYERS, Side, players_of
from voice_ref._core.speech import Listen, Utterance
from voice_ref._games.junior import lines, replies
from voice_ref._games.junior.events import Marked, Verdict, Work
from voice_ref._language.lines import AS_WE_WERE, CANNOT_CHANGE, RULING_STANDS
from voice_ref._referee.buttons import Button, naming
from voice_ref._referee.commands import corrections
from voice_ref._referee.commands.catalogue import shared
from voice_ref._referee.commands.command import Command, CommandScene, read_back
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import inquire, say, yes_or_no

_Change = Callable[[Verdict], Verdict]

_CHANGES: dict[str, _Change] = {
    "right": lambda verdict: "misspelled" if verdict == "wrong" else "correct",
    "misspelled": lambda verdict: "misspelled",
    "nobody": lambda verdict: "wrong",
}


def _of_a_mark(otherwise: CommandScene) -> CommandScene:
    """A play-off is a spoken clue, and is corrected as one."""

    def scene(ctx: HostContext, intent: Intent) -> Scene[None]:
        ruling = next(corrections.disputed(ctx, intent), None)
        if ruling and isinstance(ruling.event, Marked):
            return _correct(ctx, intent, ruling, ruling.event)
        return otherwise(ctx, intent)

    return scene


def _correct(ctx: HostContext, intent: Intent, ruling: Step[Any], marked: Marked) -> Scene[None]:
    sides = corrections.sides_at(ctx, ruling)
    change = _CHANGES.get(intent.command)
    whose: Intent | None = replace(intent, meant=intent.meant or intent.named)
    if not (intent.meant or intent.named):
        whose = yield from _whose(ctx, marked, sides)
        # A teacher at a screen says what the mark should be.
        change = None if ctx.roster.company.supervised and intent.tapped else change
    while whose and not change:
        reply = yield from _which_mark(ctx, whose, sides)
        if isinstance(reply, str):
            change = _always(reply)
        else:
            whose = reply
    if not whose or not change:
        return (yield from say(ctx, AS_WE_WERE if intent.tapped else RULING_STANDS))
    names = ctx.current.log.names_then(ruling)
    player = names.get(corrections.meant_at(ctx, whose, ruling)[0], "")
    side = next((side for side in ruling.before.sides if player in side.players), None)
    as_a_team = side is not None and side.colour in whose.teams and side.players[0] == player
    moves = side if side and (as_a_team or not side.title or len(side.players) == 1) else None
    pupil = None if side and as_a_team and len(side.players) > 1 else player
    corrected = _remarked(marked, moves, pupil, change)
    name = whose.meant[0]
    raised = change is _CHANGES["right"]
    if moves and (marks := [mark for mark in corrected.marks if mark.side == moves.colour]):
        news = lines.move_changed(marked.answer, moves.title or name, marks[0].verdict, raised=raised)
    elif own := [work for work in corrected.work if work.player == pupil]:
        news = lines.mark_changed(marked.answer, name, own[0].verdict, raised=raised)
        # A pupil's mark is nobody else's business, and the class hears the voice and sees the captions.
        if corrected != marked and (ctx.voiced or ctx.setup.screen or ctx.has_phones):
            ctx.send(Show(news, private=True))
            ctx.dialogue.give_receipt(None, news, confidential=True)
            news = lines.MARK_CHANGED.format(marked.answer)
    else:
        return (yield from say(ctx, lines.NO_MARK.format(name, marked.answer)))
    yield from corrections.put_right(ctx, ruling, corrected, news)


def _remarked(marked: Marked, side: Side | None, pupil: str | None, change: _Change) -> Marked:
    """The side's move, and its answer if it gave one as a team. And the pupil's own mark."""
    marks = tuple(
        replace(mark, verdict=change(mark.verdict)) if side and mark.side == side.colour else mark
        for mark in marked.marks
    )

    def remarked(work: Work) -> Work:
        follows_the_team = not work.own and work.corrected_for != "pupil"
        with_the_team = side is not None and work.player in side.players and follows_the_team
        verdict = change(work.verdict)
        if verdict == work.verdict or not (with_the_team or work.player == pupil):
            return work
        # An empty box does not show what was on the paper.
        letters = work.attempt or None
        return replace(
            work, attempt=letters, verdict=verdict, corrected_for="team" if with_the_team else "pupil"
        )

    return replace(marked, marks=marks, work=tuple(map(remarked, marked.work)))


def _always(verdict: Verdict) -> _Change:
    return lambda _: verdict


def _somebody(ctx: HostContext, reply: Utterance) -> Intent | None:
    intent = ctx.understand(reply, Moment("who"))
    return intent if intent.command in ("cancel", "nobody") or (intent.meant and intent.sure) else None


def _pupils(sides: list[Side]) -> list[Button]:
    names = players_of(side for side in sides if side.title and len(side.players) > 1)
    return [Button(name, Intent("award", meant=(name,))) for name in names]


def _whose(ctx: HostContext, marked: Marked, sides: list[Side]) -> Scene[Intent | None]:
    players = players_of(sides)
    if len(players) == 1:
        return Intent("award", meant=players)
    pupils = _pupils(sides) if len(players) <= MOST_PLAYERS else []
    prompt = Prompt(Listen(phrases=players), buttons=[*naming(sides, players), *pupils], moment=Moment("who"))
    question = lines.WHOSE_MARK.format(marked.answer)
    reply = yield from inquire(ctx, question, lambda heard: _somebody(ctx, heard), prompt)
    return reply if reply and reply.meant else None


def _which_mark(ctx: HostContext, whose: Intent, sides: list[Side]) -> Scene[Verdict | Intent | None]:
    """For a team, the teacher may name one of its pupils instead."""
    pupils = _pupils([side for side in sides if side.colour in whose.teams])

    def read(reply: Utterance) -> Verdict | Intent | None:
        if reply.meaning and reply.meaning.command != "nothing":
            return reply.meaning
        return replies.mark(reply, yes_or_no(ctx, reply)) or _somebody(ctx, reply)

    buttons = [*(Button(label) for label in lines.MARKS), *pupils]
    question = lines.WHICH_MARK_OR_PUPIL if pupils else lines.WHICH_MARK
    reply = yield from inquire(ctx, question, read, Prompt(Listen(phrases=replies.MARKS), buttons=buttons))
    return None if isinstance(reply, Intent) and not reply.meant else reply


def _nothing_is_spelled(ctx: HostContext, intent: Intent) -> Scene[None]:
    return say(ctx, CANNOT_CHANGE)


# fmt: off
COMMANDS = (
    *(replace(shared(name), scene=_of_a_mark(shared(name).scene)) for name in ("right", "nobody", "correct")),
    Command(
        name="misspelled", needs_a_game=True, overrules=True, elsewhere=CANNOT_CHANGE,
        examples=("Bo misspelled it",), does="Lowers a mark in Junior.", plainly="NAME spel(led|t) it wrong",
        question=read_back, scene=_of_a_mark(_nothing_is_spelled),
    ),
)
# fmt: on
