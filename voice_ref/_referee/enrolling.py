"""The scene in which the referee learns a player's voice."""

from collections.abc import Sequence

from voice_ref._core.intent import Moment
from voice_ref._core.messages import Learn, Learnt, Recall
from voice_ref._core.side import listed
from voice_ref._core.speech import Utterance
from voice_ref._language import lines
from voice_ref._language.names import as_name, says_nobody, spelled_name, typed_teams
from voice_ref._language.text import word_count
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene, Wait
from voice_ref._referee.talk import ask, gather, inquire, say

_SENTENCE_PAUSE_SECONDS = 0.6
_ENOUGH_SPEECH_SECONDS = 1.5
_THINKING_SECONDS = 1.2


def learn_voices(ctx: Context) -> Scene[None]:
    """Of all who have not yet been asked: they were named at the start, or joined later."""
    for name in ctx.players:
        if name not in ctx.enrolment.asked:
            yield from learn_voice(ctx, name)


def learn_voice(ctx: Context, name: str, speech: Sequence[Utterance] = ()) -> Scene[None]:
    """Learn a player's voice from what they have just said, asking for more if that is too little."""
    if not ctx.voiced or name in ctx.enrolment.known or not ctx.roster.company.known_by_voice:
        return
    pieces, remembered = list(speech), ctx.setup.remembers(name)
    if remembered:
        ctx.send(Recall(name))
    for attempt in range(0 if remembered else 3):
        if sum(piece.end - piece.start for piece in pieces) >= _ENOUGH_SPEECH_SECONDS:
            break
        question = lines.TELL_ME.format(name, ctx.dialogue.pick(lines.SUBJECTS))
        if attempt:
            question = (lines.A_LITTLE_MORE if pieces else lines.NEED_TO_HEAR).format(name)
        if first := (yield from ask(ctx, question, _any_sentence, seconds=10)):
            pieces += yield from whole_sentence(ctx, first)
    learnt, alike = remembered, tuple[str, ...]()
    for piece in pieces:
        ctx.send(Learn(name, piece.start, piece.end))
        while not isinstance(cue := (yield Wait()), Learnt):
            pass
        if cue.had_speech:
            learnt, alike = True, cue.alike
    ctx.enrolment.note_asked(name)
    if not learnt:
        yield from say(ctx, lines.NOT_HEARD.format(name))
        return
    ctx.enrolment.add(name)
    if alike:
        yield from say(ctx, lines.SOUND_ALIKE.format(name, listed(alike)))


def ask_name(ctx: Context, question: str) -> Scene[str | None]:
    """The name that is said, spelled or typed in reply. It may be "Nobody"."""

    def read(reply: Utterance) -> str | None:
        if says_nobody(reply.text):
            return reply.text.title()
        intent = ctx.understand(reply, Moment("joining"))
        if not ctx.voiced and not intent.addressed and word_count(reply.text) <= 2:
            return next((as_name(team[0]) for team in typed_teams(reply.text) if team), None)
        return spelled_name(reply.text) or (intent.name if intent.command == "join" else None)

    return inquire(ctx, question, read, Prompt())


def whole_sentence(ctx: Context, first: Utterance) -> Scene[list[Utterance]]:
    """Somebody who has said very little is probably thinking what to say next."""
    brief = first.end - first.start < _ENOUGH_SPEECH_SECONDS
    return [
        first,
        *(yield from gather(ctx, first.end, _THINKING_SECONDS if brief else _SENTENCE_PAUSE_SECONDS)),
    ]


def _any_sentence(reply: Utterance) -> Utterance | None:
    """A stray sound must not be learnt as somebody's voice."""
    return reply if reply.clear and word_count(reply.text) > 1 else None
