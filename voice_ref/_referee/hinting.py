"""Gives a clue's hints in turn, whether they are asked for or fall due."""

from itertools import islice

from voice_ref._core.messages import Say
from voice_ref._language.hints import hints_for, rhyme_for
from voice_ref._referee.context import Context


def next_hint(ctx: Context, answer: str) -> Say | None:
    """None when they have run out."""
    given = ctx.dialogue.count(*_subject(ctx, answer))
    return next(islice(hints_for(answer, ctx.current.dealer.answers), given, None), None)


def rhyme_given(ctx: Context, answer: str) -> str:
    """Empty unless the table has been told a rhyme."""
    told = ctx.dialogue.times_counted(*_subject(ctx, answer)) >= 2
    return rhyme_for(answer, ctx.current.dealer.answers) if told else ""


def _subject(ctx: Context, answer: str) -> tuple[object, ...]:
    return "hint", ctx.current.log.started.seed, answer
