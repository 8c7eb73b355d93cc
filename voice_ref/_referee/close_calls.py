"""A likely ruling is called close, and a beat follows in which "no, me!" reverses it."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.speech import Match, Utterance
from voice_ref._language import lines
from voice_ref._language.replies import contradicts
from voice_ref._language.text import capitalised
from voice_ref._referee.context import Context
from voice_ref._referee.scene import Scene
from voice_ref._referee.state.last_clue import CloseCall
from voice_ref._referee.talk import say, wait_for_quiet

_BEAT_SECONDS = 1.2
# Somebody who is slow to object speaks over the move.
_LATE_OBJECTION_SECONDS = 2.5


def call_close(ctx: Context, answer: str) -> Scene[None]:
    """Nothing, if the ruling was sure."""
    if not (call := ctx.last_clue.close_call):
        return
    if call.winner:
        line = (lines.CLOSE_RACE if call.raced else lines.CLOSE_CALL).format(capitalised(answer), call.winner)
    else:
        line = lines.CLOSE_MISS.format(answer)
    if not ctx.dialogue.count("close call"):
        line = f"{line} {lines.HOW_TO_OBJECT}"
    yield from say(ctx, line)
    yield from wait_for_quiet(ctx, _BEAT_SECONDS)
    ctx.last_clue.note_beat_over(ctx.clock.now + _LATE_OBJECTION_SECONDS)


def objection_in(ctx: Context, heard: Utterance) -> Intent | None:
    """A close call is "who was it?" with an answer supposed, so it takes that question's replies."""
    call, last = ctx.last_clue.close_call, ctx.last_clue
    in_time = last.ended_at <= heard.start < last.objections_end and not ctx.dialogue.interrupted
    if not call or not in_time or not heard.clear or heard.match is Match.RIGHT:
        return None
    objector = _objector(call, heard, ctx.players)
    intent = ctx.understand(replace(heard, speakers=objector), Moment("who", subject=call.winner))
    if not intent.sure or intent.command not in ("award", "tie", "nobody"):
        return None
    # Cheers hold names too, so a name counts only in a contradiction.
    owns_up = intent.command == "award" and not intent.named and "speaker" in intent.about
    if not owns_up and not contradicts(heard.text):
        return None
    agrees = intent.meant == (call.winner,) or (intent.command == "nobody" and not call.winner)
    return None if agrees or (owns_up and not objector) else replace(intent, addressed=True)


def _objector(call: CloseCall, heard: Utterance, players: Sequence[str]) -> tuple[str, ...]:
    """Whoever contradicts the call is not its winner, though the voices be too alike to tell."""
    if heard.speakers[:1] == (call.winner,) and not contradicts(heard.text):
        return ()
    others = [name for name in heard.speakers if name != call.winner and name in players]
    if len(heard.speakers) == 1 and others:
        return heard.speakers
    suspected = [name for name in call.rivals if name in others] or others[:1] or call.rivals
    # With several speakers, the correction asks who it was.
    return tuple(suspected[:1] or players)
