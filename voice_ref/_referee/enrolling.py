"""The scene in which the referee learns a player's voice."""

from collections.abc import Sequence
from functools import partial

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Learn, Learnt
from voice_ref._core.side import listed
from voice_ref._core.speech import Utterance
from voice_ref._language import lines
from voice_ref._language.text import sentences, word_count
from voice_ref._referee.context import Context
from voice_ref._referee.naming import mend_name, objection_to
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene, Wait
from voice_ref._referee.talk import ask, gather, inquire, say

_SENTENCE_PAUSE_SECONDS = 0.6
_ENOUGH_SPEECH_SECONDS = 1.5
_THINKING_SECONDS = 1.2
_SPEAKING_UP_SECONDS = 10.0
_MOST_TRIES = 3


def learn_voices(ctx: Context) -> Scene[None]:
    """Of all who have not yet been asked: they were named at the start, or joined later."""
    for name in ctx.players:
        if name not in ctx.enrolment.asked:
            yield from learn_voice(ctx, name)


def needs_to_hear(ctx: Context, name: str) -> bool:
    return ctx.voiced and name not in ctx.enrolment.known and ctx.roster.company.known_by_voice


def learn_voice(ctx: Context, name: str, speech: Sequence[Utterance] = ()) -> Scene[None]:
    """Learn a player's voice from what they have just said, asking for more if that is too little."""
    if not needs_to_hear(ctx, name):
        return
    if remembered := ctx.setup.remembers(name):
        ctx.enrolment.recall(name)
    else:
        speech = yield from _enough_speech(ctx, name, speech)
    yield from _learn_from(ctx, name, speech, remembered=remembered)


def learn_afresh(ctx: Context, name: str, question: str) -> Scene[bool]:
    """From where they now sit, and without anything learnt by mistake. False if the table drops it."""
    if (first := (yield from inquire(ctx, question, _any_sentence, Prompt()))) is None:
        return False
    speech = yield from _enough_speech(ctx, name, (yield from whole_sentence(ctx, first)))
    ctx.enrolment.rename(name, None)
    yield from _learn_from(ctx, name, speech, remembered=False)
    return True


def meet(ctx: Context, name: str, welcome: str) -> Scene[str | None]:
    """Welcomes a newcomer and asks to hear them, who may first put their name right. Returns the name."""
    if not needs_to_hear(ctx, name) or ctx.setup.remembers(name):
        yield from say(ctx, welcome)
        yield from learn_voice(ctx, name)
        return name

    def read(reply: Utterance) -> Intent | Utterance | None:
        return objection_to(ctx, name, reply) or _sentence_by(ctx, name, reply)

    question = sentences(welcome, lines.NOW_TELL_ME.format(ctx.dialogue.pick(lines.SUBJECTS)))
    reply = yield from ask(ctx, question, read, seconds=_SPEAKING_UP_SECONDS)
    if not isinstance(reply, Intent):
        yield from learn_voice(ctx, name, (yield from whole_sentence(ctx, reply)) if reply else ())
        return name
    mended = yield from mend_name(ctx, name, reply.name)
    return (yield from meet(ctx, mended, lines.HELLO.format(mended))) if mended else None


def whole_sentence(ctx: Context, first: Utterance) -> Scene[list[Utterance]]:
    """Somebody who has said very little is probably thinking what to say next."""
    brief = first.end - first.start < _ENOUGH_SPEECH_SECONDS
    rest = yield from gather(ctx, first.end, _THINKING_SECONDS if brief else _SENTENCE_PAUSE_SECONDS)
    return [first, *rest]


def _enough_speech(ctx: Context, name: str, speech: Sequence[Utterance]) -> Scene[list[Utterance]]:
    pieces = list(speech)
    for attempt in range(_MOST_TRIES):
        if sum(piece.end - piece.start for piece in pieces) >= _ENOUGH_SPEECH_SECONDS:
            break
        question = lines.TELL_ME.format(name, ctx.dialogue.pick(lines.SUBJECTS))
        if attempt:
            question = (lines.A_LITTLE_MORE if pieces else lines.NEED_TO_HEAR).format(name)
        # A newcomer may sound like a player, so from the second try any voice is taken for theirs.
        read = _any_sentence if attempt else partial(_sentence_by, ctx, name)
        if first := (yield from ask(ctx, question, read, seconds=_SPEAKING_UP_SECONDS)):
            pieces += yield from whole_sentence(ctx, first)
    return pieces


def _learn_from(ctx: Context, name: str, speech: Sequence[Utterance], *, remembered: bool) -> Scene[None]:
    learnt = remembered
    alike: list[str] = []
    for piece in speech:
        ctx.send(Learn(name, piece.start, piece.end))
        while not isinstance(cue := (yield Wait()), Learnt):
            pass
        if cue.had_speech:
            # The voices of regulars who are not here may have been recalled too.
            learnt = True
            alike = [other for other in cue.alike if other in ctx.players]
    ctx.enrolment.note_asked(name)
    if not learnt:
        return (yield from say(ctx, lines.NOT_HEARD.format(name)))
    ctx.enrolment.add(name)
    if alike:
        yield from say(ctx, lines.SOUND_ALIKE.format(name, listed(alike)))


def _sentence_by(ctx: Context, name: str, reply: Utterance) -> Utterance | None:
    """A parent who answers for a shy child must not be learnt as the child."""
    others = set(ctx.players) - {name}
    return None if len(reply.speakers) == 1 and reply.speakers[0] in others else _any_sentence(reply)


def _any_sentence(reply: Utterance) -> Utterance | None:
    """A stray sound must not be learnt as somebody's voice."""
    return reply if reply.clear and word_count(reply.text) > 1 else None
