"""What the screens show of a word once it is marked. A pupil's own letters go only to their own tablet."""

from collections.abc import Mapping

from voice_ref._core.side import side_coloured, side_with
from voice_ref._core.view import Billing, Highlight, OwnResult, Spotlight, Tone
from voice_ref._games.junior.events import Marked, Verdict, Work
from voice_ref._games.junior.rules import PRIZES
from voice_ref._referee.context import Context
from voice_ref._referee.highlights import it_was, with_results

_TONES: Mapping[Verdict, Tone] = {"correct": "good", "misspelled": "near", "wrong": "bad"}
_CHEERS: Mapping[Verdict, str] = {"correct": "Spot on!", "misspelled": "So close!", "wrong": "Not this time"}


def highlight(ctx: Context, marked: Marked) -> Highlight:
    cast = tuple(
        Billing(
            side_coloured(ctx.sides, mark.side).name, mark.side, _prize(mark.verdict), _TONES[mark.verdict]
        )
        for mark in marked.marks
    )
    results = {work.player: _result(marked.answer, work) for work in marked.work if _may_see(ctx, work)}
    return with_results(ctx, Spotlight("spelling", "It's spelled", marked.answer, cast=cast), results)


def _prize(verdict: Verdict) -> str:
    return f"+{PRIZES[verdict]}" if PRIZES[verdict] else "stays"


def _may_see(ctx: Context, work: Work) -> bool:
    if work.player not in ctx.roster.phones:
        return False
    is_a_pupil = bool(side_with(ctx.sides, work.player).title)
    return not (is_a_pupil and work.own and work.attempt) or work.phone == ctx.roster.seats[work.player]


def _result(word: str, work: Work) -> OwnResult:
    detail = it_was(word)
    if work.attempt and work.verdict != "correct":
        detail += f" {'You' if work.own else 'Your team'} wrote {work.attempt}."
    return OwnResult(_TONES[work.verdict], _CHEERS[work.verdict], detail)
