"""Gives a clue's hints in turn, whether they are asked for or fall due, and answers a wrong guess."""

from itertools import islice

from voice_ref._core.messages import Chime, Say
from voice_ref._core.options import GameOptions
from voice_ref._language import lines
from voice_ref._language.hints import hints_for, rhyme_for
from voice_ref._language.nearness import is_close
from voice_ref._referee.context import Context

_CLUES_TO_A_CLOSE_GUESS = 3


def next_hint(ctx: Context, answer: str) -> Say | None:
    """None when they have run out."""
    given = ctx.dialogue.count(*_subject(ctx, answer))
    return next(islice(hints_for(answer, ctx.current.dealer.answers), given, None), None)


def rhyme_given(ctx: Context, answer: str) -> str:
    """Empty unless the table has been told a rhyme."""
    told = ctx.dialogue.times_counted(*_subject(ctx, answer)) >= 2
    return rhyme_for(answer, ctx.current.dealer.answers) if told else ""


def acknowledge(ctx: Context, guess: str, answer: str) -> None:
    """Silence after a wrong guess sounds like deafness."""
    if not ctx.voiced:
        return
    log = ctx.current.log
    spell = ("close guess", log.started.seed, len(log.dealt) // _CLUES_TO_A_CLOSE_GUESS)
    may_remark = GameOptions.of(ctx.current.options).pace != "brief" and not ctx.dialogue.times_counted(
        *spell
    )
    if may_remark and is_close(ctx.setup.meanings, guess, answer):
        ctx.dialogue.count(*spell)
        ctx.dialogue.start_saying(ctx.dialogue.pick(lines.CLOSE_GUESS))
    else:
        ctx.send(Chime.HEARD)


def _subject(ctx: Context, answer: str) -> tuple[object, ...]:
    return "hint", ctx.current.log.started.seed, answer
