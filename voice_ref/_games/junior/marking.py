"""Marks the answers that were handed in, asking an adult where there is doubt."""

from collections import Counter
from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._core.side import Side
from voice_ref._games.junior import lines, replies
from voice_ref._games.junior.answers import handed_in, writing_sides
from voice_ref._games.junior.events import Answered, Mark, Marked, Verdict, Work
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._language.spelling.judge import Spelling, judge_spelling
from voice_ref._language.text import capitalised
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, confirm

_ADULT_SECONDS = 20.0
# Where no adult settles a doubt, the child has the benefit of it.
_VERDICTS: dict[Spelling, Verdict] = {Spelling.CORRECT: "correct", Spelling.WRONG: "wrong"}


def mark(ctx: Context, clue: Clue) -> Scene[Marked]:
    marks, work = list[Mark](), list[Work]()
    for side in writing_sides(ctx):
        answers = handed_in(ctx, side)
        team = _teams_answer(side, answers)
        verdict = team.verdict or (yield from _verdict(ctx, clue, side, team))
        marks.append(Mark(side.colour, team.attempt or "", verdict))
        own = {each.player: each for each in answers if _writes_alone(ctx, side)}
        for name, answer in own.items():
            same = answer.attempt == team.attempt
            theirs = verdict if same else _VERDICTS.get(_judged(ctx, clue, answer), "misspelled")
            work.append(Work(name, answer.attempt, answer.verdict or theirs))
        work += [Work(name, team.attempt, verdict, not side.players[1:]) for name in side.players if not own]
    strict = JuniorOptions.of(ctx.current.options).marks_strictly(clue, ctx.sides)
    return Marked(clue.answer, tuple(marks), clue.accept, tuple(work), strict)


def _writes_alone(ctx: Context, side: Side) -> bool:
    """Whether a team's pupils have tablets of their own. One who has none then has no result."""
    return bool(side.title) and any(name in ctx.roster.phones for name in side.players[1:])


def _teams_answer(side: Side, answers: list[Answered]) -> Answered:
    """A class's team moves by its commonest answer, and any other side by its last."""
    if not side.title:
        return answers[-1]
    counts = Counter(each.attempt for each in answers if each.attempt != "")
    return max(answers, key=lambda each: counts[each.attempt])


def _judged(ctx: Context, clue: Clue, answer: Answered) -> Spelling:
    strict = JuniorOptions.of(ctx.current.options).marks_strictly(clue, ctx.sides)
    return judge_spelling(clue.answer, answer.attempt or "", clue.accept, strict=strict, aloud=answer.aloud)


def _verdict(ctx: Context, clue: Clue, side: Side, answer: Answered) -> Scene[Verdict]:
    if answer.attempt is None:
        verdict = yield from _adult_marks(ctx, clue, side)
    elif (judged := _judged(ctx, clue, answer)) is Spelling.ASK:
        line = lines.is_it_meant(side, answer.attempt, clue.answer)
        verdict = (
            "wrong" if (yield from confirm(ctx, line, seconds=_ADULT_SECONDS)) is False else "misspelled"
        )
    else:
        return _VERDICTS.get(judged, "misspelled")
    ctx.current.set_aside(replace(answer, verdict=verdict))
    return verdict


def _adult_marks(ctx: Context, clue: Clue, side: Side) -> Scene[Verdict]:
    line, buttons = (
        lines.look_at_paper(side, clue.answer),
        [Button(capitalised(m)) for m in replies.MARKS[:3]],
    )
    for _ in range(2):
        if verdict := (
            yield from ask(
                ctx, line, replies.mark, phrases=replies.MARKS, buttons=buttons, seconds=_ADULT_SECONDS
            )
        ):
            return verdict
    # Nobody spelled anything and nobody vouches for a paper, so there is no doubt to give the benefit of.
    return "wrong"
