"""Marks the answers that were handed in, asking an adult where there is doubt."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._core.side import Side
from voice_ref._core.speech import Listen
from voice_ref._games.junior import lines, replies
from voice_ref._games.junior.answers import handed_in, mark_given, papers, writing_sides
from voice_ref._games.junior.events import Answered, Mark, Marked, Verdict, WordTold, Work
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._games.junior.rules import PRIZES
from voice_ref._language.spelling.judge import Spelling, judge_spelling
from voice_ref._language.text import capitalised
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, confirm, yes_or_no

_Marker = Callable[[Answered], Verdict]

_ADULT_SECONDS = 20.0
# Where no adult settles a doubt, the child has the benefit of it.
_VERDICTS: dict[Spelling, Verdict] = {Spelling.CORRECT: "correct", Spelling.WRONG: "wrong"}


def mark(ctx: Context, clue: Clue) -> Scene[Marked]:
    strict = JuniorOptions.of(ctx.current.options).marks_strictly(clue, ctx.sides)

    def judge(answer: Answered) -> Spelling:
        return judge_spelling(
            clue.answer, answer.attempt or "", clue.accept, strict=strict, aloud=answer.aloud
        )

    def verdict_on(answer: Answered) -> Verdict:
        return answer.verdict or _VERDICTS.get(judge(answer), "misspelled")

    marks: list[Mark] = []
    work: dict[str, Work] = {}
    for side in writing_sides(ctx):
        team = _teams_answer(side, handed_in(ctx, side), verdict_on)
        given = mark_given(ctx, side)
        if not given and not team.verdict and (team.attempt is None or judge(team) is Spelling.ASK):
            team = yield from _ask_an_adult(ctx, clue, side, team)
        marks.append(Mark(side.colour, "" if given else team.attempt or "", given or verdict_on(team)))
        work |= {each.player: each for each in _work_of(ctx, side, team, given, verdict_on)}
    # Somebody who has left since, or changed teams, still has what they wrote.
    for name, answer in papers(ctx).items():
        if answer.attempt and (name not in work or work[name].attempt != answer.attempt):
            work[name] = Work(name, answer.attempt, verdict_on(answer), not answer.for_team, answer.phone)
    return Marked(clue.answer, tuple(marks), clue.accept, tuple(work.values()), strict)


def _teams_answer(side: Side, answers: list[Answered], verdict_on: _Marker) -> Answered:
    """A class's team moves by its commonest answer, or the best of those. Any other moves by its last."""
    written = [each for each in answers if each.attempt != ""]
    if not side.title or not written:
        return answers[-1] if answers else Answered(side.players[0], "")

    def kind(answer: Answered) -> tuple[Verdict, str]:
        verdict = verdict_on(answer)
        return verdict, "" if verdict == "correct" else (answer.attempt or "").casefold()

    counts = Counter(map(kind, written))
    return max(written, key=lambda each: (counts[kind(each)], PRIZES[verdict_on(each)]))


def _work_of(
    ctx: Context, side: Side, team: Answered, given: Verdict | None, verdict_on: _Marker
) -> Iterator[Work]:
    """If the side had one answer between them, each has that. If not, each has their own, or none."""
    answers = {each.player: each for each in handed_in(ctx, side)}
    as_one = len(answers) == 1 and bool(team.for_team)
    for name in side.players:
        if as_one:
            yield Work(name, team.attempt, given or verdict_on(team), own=False)
        elif given and not answers:
            yield Work(name, None, given, own=len(side.players) == 1)
        elif answer := answers.get(name):
            # What an adult has said of the team's answer holds for all who wrote the same.
            verdict = verdict_on(team if answer.attempt == team.attempt else answer)
            yield Work(name, answer.attempt, verdict, phone=answer.phone)
        else:
            yield Work(name, "", "wrong")


def _ask_an_adult(ctx: Context, clue: Clue, side: Side, answer: Answered) -> Scene[Answered]:
    if not ctx.current.log.asides(WordTold):
        ctx.current.set_aside(WordTold())
    if answer.attempt is None:
        verdict = yield from _adult_marks(ctx, clue, side)
    else:
        meant = yield from confirm(
            ctx, lines.is_it_meant(side, answer.attempt, clue.answer), seconds=_ADULT_SECONDS
        )
        verdict = "wrong" if meant is False else "misspelled"
    ctx.current.set_aside(answer := replace(answer, verdict=verdict))
    return answer


def _adult_marks(ctx: Context, clue: Clue, side: Side) -> Scene[Verdict]:
    line = lines.look_at_paper(side, clue.answer)
    prompt = Prompt(
        Listen(phrases=replies.MARKS), buttons=[Button(capitalised(m)) for m in replies.MARKS[:3]]
    )
    for _ in range(2):
        if verdict := (
            yield from ask(
                ctx,
                line,
                lambda reply: replies.mark(reply, yes_or_no(ctx, reply)),
                prompt,
                seconds=_ADULT_SECONDS,
            )
        ):
            return verdict
    # No spelling was heard and nobody gave a mark, so nothing suggests that it was right.
    return "wrong"
