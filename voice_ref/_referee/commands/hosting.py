"""The commands about the evening itself: the time, the referee's voice, and how well it hears."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.events import LastCalled, Ruled
from voice_ref._core.intent import Intent
from voice_ref._core.messages import ChangeVoice, VoiceChanged
from voice_ref._core.side import listed
from voice_ref._language import lines
from voice_ref._language.durations import minutes_in
from voice_ref._language.text import counted, sentences
from voice_ref._language.understanding.memory import Guess
from voice_ref._referee.commands.command import CommandScene
from voice_ref._referee.enrolling import learn_afresh
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene, Wait
from voice_ref._referee.talk import inquire, say

_MOST_GUESSES_TOLD = 3


def how_long(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    if (minutes := intent.number) is None:
        minutes = yield from inquire(ctx, lines.HOW_LONG, lambda reply: minutes_in(reply.text), Prompt())
    return None if minutes is None else replace(intent, number=minutes)


def set_time(ctx: HostContext, intent: Intent) -> Scene[None]:
    minutes = intent.number or 0
    if ctx.current.time_limit and ctx.current.log.last(LastCalled) == LastCalled():
        ctx.current.record(LastCalled(called=False))
    ctx.current.set_time(minutes, ctx.clock.now)
    return say(ctx, lines.TIME_SET.format(counted(minutes, "minute")) if minutes else lines.NO_TIME_LIMIT)


def change_voice(ctx: HostContext, intent: Intent) -> Scene[None]:
    """A voice may have to be downloaded."""
    if not ctx.voiced:
        return (yield from say(ctx, lines.NO_VOICE))
    yield from say(ctx, lines.ONE_MOMENT)
    ctx.send(ChangeVoice(intent.voice))
    while not isinstance(cue := (yield Wait()), VoiceChanged):
        pass
    yield from say(ctx, lines.NEW_VOICE if cue.changed else lines.NO_OTHER_VOICE)


def what_was_heard(ctx: HostContext, intent: Intent) -> str:
    """Only wrong guesses at the open clue are told, so nothing is given away."""
    talk = ctx.conversation
    last = ctx.current.log.last(Ruled)
    if talk.guesses:
        return lines.HEARD_NOW.format(_told(ctx, talk.guesses))
    if not last or not talk.ruling_is_fresh:
        return lines.HEARD_NOTHING
    winning = [Guess(last.answer, (last.player,))] if last.player else []
    return lines.HEARD_BEFORE.format(_told(ctx, [*talk.earlier_guesses, *winning]) or "no guess")


def _told(ctx: HostContext, guesses: Sequence[Guess]) -> str:
    def whose(guess: Guess) -> str:
        return listed((name for name in guess.speakers if name in ctx.players), "or") or lines.VISITOR

    return listed(
        lines.HEARD_FROM.format(guess.word, whose(guess)) for guess in guesses[-_MOST_GUESSES_TOLD:]
    )


def hear_again(opening: str) -> CommandScene:
    """Those who are named, or everybody, say a sentence, and their voices are learnt afresh from it."""

    def scene(ctx: HostContext, intent: Intent) -> Scene[None]:
        if not ctx.voiced or not ctx.roster.company.known_by_voice:
            return (yield from say(ctx, lines.NO_VOICES_TO_LEARN))
        named = [name for name in ctx.players if name in intent.meant]
        said = opening
        # A mix-up involves at least two players. If fewer were named, everybody speaks again.
        relearnt = named if len(named) > 1 else ctx.players
        for name in relearnt:
            question = lines.TELL_ME.format(name, ctx.dialogue.pick(lines.SUBJECTS))
            if not (yield from learn_afresh(ctx, name, sentences(said, question))):
                return (yield from say(ctx, lines.ALL_RIGHT))
            said = ""
        ctx.enrolment.correct_sample(None)
        yield from say(ctx, lines.VOICES_LEARNT)

    return scene
