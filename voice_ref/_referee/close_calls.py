"""A likely ruling is called close, and a beat follows in which "no, me!" reverses it."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.speech import Match, Utterance
from voice_ref._language import lines
from voice_ref._language.replies import disputes, protests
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


def reply_to_close_call(ctx: Context, heard: Utterance) -> Intent | Utterance | None:
    """An objection, or the utterance if it only agrees. None if it is about something else.

    A close call is "who was it?" with an answer supposed, so it takes that question's replies.
    """
    call = ctx.last_clue.close_call
    last = ctx.last_clue
    in_time = last.ended_at <= heard.start < last.objections_end and not ctx.dialogue.interrupted
    if not call or not in_time or not heard.clear or heard.match is Match.RIGHT:
        return None
    speakers = _speakers(call, heard, ctx.players)
    intent = ctx.understand(replace(heard, speakers=speakers), Moment("who", subject=call.winner))
    if not intent.sure or intent.command not in ("award", "tie", "nobody"):
        return None
    if intent.meant == (call.winner,) or (intent.command == "nobody" and not call.winner):
        return heard
    # Cheers hold names too, and "I said it second" holds "I said it".
    says_me = intent.plain and intent.command == "award" and not intent.named
    return replace(intent, addressed=True) if says_me or disputes(heard.text) else None


def _speakers(call: CloseCall, heard: Utterance, players: Sequence[str]) -> tuple[str, ...]:
    """Whoever protests at the call is not its winner, though the voices be too alike to tell."""
    if heard.speakers[:1] == (call.winner,) and not protests(heard.text):
        return heard.speakers[:1]
    others = [name for name in heard.speakers if name != call.winner and name in players]
    if len(heard.speakers) == 1 and others:
        return heard.speakers
    suspected = [name for name in call.rivals if name in others] or others[:1] or call.rivals
    # With several speakers, the correction asks who it was.
    return tuple(suspected[:1] or players)
