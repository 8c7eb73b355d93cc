"""Saying a thing, asking a thing, and letting time pass."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Prerender, Say, Show
from voice_ref._core.options import GameOptions
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import labels, lines
from voice_ref._language.read_backs import question_about
from voice_ref._language.replies import YES_AND_NO
from voice_ref._referee.buttons import NEVER_MIND, yes_and_no
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Resumed, Scene, T, Wait

REPLY_SECONDS = 8.0
TAPPING_SECONDS = 30.0
# Somebody who disagrees with a reply begins within this long of its end.
RIVAL_REPLY_SECONDS = 0.4
# Replies that are no answer, before a question is given up.
_MOST_MISSES = 3
# Talk puts off the end of a patient question for no longer than this.
_MOST_PATIENCE_SECONDS = 45.0
# A television never falls quiet.
_MOST_LAUGHING_SECONDS = 8.0
_BETWEEN_LETTERS_SECONDS = 2.0
_LONGEST_SPELLING_SECONDS = 40.0
_ANY_REPLY = Prompt()


class Reply(NamedTuple):
    heard: Utterance
    intent: Intent


def say(ctx: Context, line: str | Say, *, before: str = "") -> Scene[None]:
    """`before` is what will be said next, where a gap would be felt."""
    dialogue = ctx.dialogue
    is_a_statement = not dialogue.interrupted and not (isinstance(line, Say) and line.is_clue)
    begin = dialogue.start_stating if is_a_statement else dialogue.start_saying
    begin(line)
    if before:
        ctx.send(Prerender(before))
    while dialogue.speaking:
        if isinstance((yield Wait()), Resumed) and (dialogue.statement or not is_a_statement):
            begin(line)


def after_the_statement(ctx: Context, scene: Scene[None]) -> Scene[None]:
    """A question waits for the end of a ruling, which would otherwise have to be announced again."""
    while ctx.dialogue.stating:
        yield Wait()
    yield from scene


def reply_seconds(ctx: Context) -> float:
    """For a command's question. Somebody at a screen may first look at a paper, or ask the table."""
    return TAPPING_SECONDS if ctx.dialogue.commanded_by_tap else REPLY_SECONDS


def chatty(ctx: Context) -> bool:
    return GameOptions.of(ctx.current.options).pace == "chatty"


def at_length(ctx: Context, *subject: object) -> bool:
    """A thing is explained the first time, and after that only by a chatty referee."""
    return not ctx.dialogue.count(*subject) or chatty(ctx)


def linger(ctx: Context, seconds: float) -> Scene[None]:
    """Leave a gap in the talk, in which pawns are moved or a ruling is disputed."""
    until = ctx.clock.now + seconds
    while ctx.voiced and ctx.clock.now < until:
        yield Wait(until)


def wait_for_quiet(ctx: Context, seconds: float) -> Scene[None]:
    """Linger, and then for as long as the table is still laughing or talking."""
    yield from linger(ctx, seconds)
    until = ctx.clock.now + _MOST_LAUGHING_SECONDS
    while ctx.voiced and ctx.clock.talking and ctx.clock.now < until:
        yield Wait(until)


def ask(
    ctx: Context,
    question: str | Say,
    read: Callable[[Utterance], T | None],
    prompt: Prompt = _ANY_REPLY,
    *,
    seconds: float | None = REPLY_SECONDS,
    again: Sequence[str | Say] = (),
    patient: bool = False,
) -> Scene[T | None]:
    """The first reply that `read` understands, or None. If the prompt says who is answering, only they count.

    After a command it says `again`, or else the question. If `patient`, it waits out any talk.
    With no `seconds` it waits for ever, or in a typed game, for an empty line.
    With no question it only listens.
    """

    def addressed(reply: Utterance) -> bool:
        return not (prompt.answering and reply.speakers) or bool(set(reply.speakers) & set(prompt.answering))

    dialogue = ctx.dialogue
    clock = ctx.clock
    earlier = ctx.dialogue.prompt
    prompt = replace(prompt, clue=earlier.clue, answers=earlier.answers, status=earlier.status)
    if (
        dialogue.interrupted
        and dialogue.game_prompt.racing
        and not (dialogue.paused or ctx.current.abandoned)
    ):
        # The race goes on underneath a command's question.
        race = dialogue.game_prompt
        prompt = replace(
            prompt, listen=replace(prompt.listen, answers=race.listen.answers), answers=race.answers
        )
    asked = question if isinstance(question, str) else question.text
    dialogue.open(replace(prompt, is_reply=lambda reply: read(reply) is not None, question=asked))
    dialogue.refuse_earlier_taps()
    asked_at = clock.now
    until = None
    misses = 0
    answer: T | None = None
    if question:
        dialogue.start_saying(question)
    while answer is None and misses < _MOST_MISSES:
        if until is None and seconds is not None and not dialogue.speaking:
            until = clock.now + seconds
        if until is not None and clock.heard_until >= until:
            break
        cue = yield Wait(until, shown=not patient)
        if isinstance(cue, Utterance) and not (cue.text or ctx.voiced) and seconds is None:
            break
        if isinstance(cue, Resumed):
            until = None
            for line in again or [question]:
                dialogue.start_saying(line)
        elif isinstance(cue, Utterance) and cue.start >= asked_at and cue.text and addressed(cue):
            answer = read(cue)
            if patient and until is not None and seconds is not None:
                after_talk = cue.end + min(seconds, REPLY_SECONDS)
                until = max(until, min(after_talk, asked_at + _MOST_PATIENCE_SECONDS))
            # No time passes in a typed game, so the wait ends after a number of unusable lines.
            if answer is None and not ctx.voiced and ctx.moment.name != "guessing":
                if seconds is not None:
                    misses += 1
                if not dialogue.interrupted:
                    ctx.send(Show(lines.NO_ANSWER_TYPED, private=True))
    dialogue.stop_speaking()
    dialogue.open(earlier)
    return answer


def inquire(
    ctx: Context, question: str, read: Callable[[Utterance], T | None], prompt: Prompt
) -> Scene[T | None]:
    """A command's question, which "never mind" drops."""

    def or_dropped(reply: Utterance) -> tuple[T | None] | None:
        meant = ctx.understand(reply, Moment("who"))
        if meant.command == "cancel" and meant.sure:
            return (None,)
        return None if (answer := read(reply)) is None else (answer,)

    prompt = replace(prompt, buttons=[*prompt.buttons, NEVER_MIND])
    reply = yield from ask(ctx, question, or_dropped, prompt, seconds=reply_seconds(ctx))
    return reply[0] if reply else None


def ask_for(
    ctx: Context,
    question: str,
    wanted: Collection[str],
    prompt: Prompt,
    *,
    seconds: float | None = REPLY_SECONDS,
    again: Sequence[str] = (),
    patient: bool = False,
) -> Scene[Reply | None]:
    """The first reply that has a `wanted` meaning at the prompt's moment. One in doubt is read back first."""

    def read(heard: Utterance) -> Reply | None:
        intent = ctx.understand(heard, prompt.moment)
        return Reply(heard, intent) if intent.command in wanted else None

    def read_back(heard: Utterance) -> Reply | bool | None:
        """The table may answer the first question afresh."""
        said = ctx.understand(heard)
        return said.command == "yes" if said.command in ("yes", "no") and said.sure else read(heard)

    reply: Reply | None = None
    for _ in range(2 * _MOST_MISSES):
        if reply is None:
            reply = yield from ask(ctx, question, read, prompt, seconds=seconds, again=again, patient=patient)
        # The scene asks who a stranger is, and that is check enough.
        if reply is None or reply.intent.sure or (reply.intent.strangers and "award" in wanted):
            return reply
        listen = replace(prompt.listen, phrases=(*YES_AND_NO, *prompt.listen.phrases))
        checking = Prompt(listen, buttons=yes_and_no(), moment=Moment("confirm", proposal=reply.intent))
        answer = yield from ask(ctx, check := question_about(reply.intent), read_back, checking)
        # Somebody who says it again has confirmed it.
        if answer is True or (isinstance(answer, Reply) and question_about(answer.intent) == check):
            return reply
        reply = answer or None
    return None


def confirm(
    ctx: Context,
    question: str | Say,
    *,
    seconds: float | None = REPLY_SECONDS,
    of: Collection[str] | None = None,
    proposal: Intent | None = None,
    words: tuple[str, str] = labels.YES_AND_NO,
) -> Scene[bool | None]:
    """Only those it is asked `of` may reply. `words` are what the buttons say."""

    def read(reply: Utterance) -> Reply | None:
        intent = ctx.understand(reply, moment)
        return Reply(reply, intent) if intent.command in wanted else None

    # A game's own question needs its answer, but a command can be dropped.
    wanted = ("yes", "no", "cancel") if ctx.dialogue.interrupted else ("yes", "no")
    listen = Listen(phrases=YES_AND_NO)
    moment = Moment("confirm", proposal=proposal)
    prompt = Prompt(listen, answering=tuple(of or ()), buttons=yes_and_no(of, words), moment=moment)
    for line in (question, lines.YES_OR_NO):
        reply = yield from ask(ctx, line, read, prompt, seconds=seconds)
        if reply is None:
            break
        intent = reply.intent
        if intent.sure:
            return intent.command == "yes"
    return None


def is_contradicted(ctx: Context, yes: Utterance, owners: Collection[str]) -> Scene[bool]:
    """Anybody may say yes for its `owners`, and then a no outweighs it."""
    if yes.meaning or (yes.speakers and set(yes.speakers) <= set(owners)):
        return False
    others = yield from gather(ctx, yes.end, RIVAL_REPLY_SECONDS, longest=2)
    return any(ctx.understand(other, Moment("confirm")).command == "no" for other in others)


def yes_or_no(ctx: Context, reply: Utterance) -> bool | None:
    """For a scene that takes other replies too."""
    intent = ctx.understand(reply, Moment("confirm"))
    return {"yes": True, "no": False}.get(intent.command) if intent.sure else None


def gather(ctx: Context, since: float, quiet: float, longest: float = 12) -> Scene[list[Utterance]]:
    """Whatever else is said from `since` on, until a pause of `quiet` seconds."""
    pieces: list[Utterance] = []
    until = since + quiet
    while ctx.voiced and ctx.clock.heard_until < min(until, since + longest):
        cue = yield Wait(until)
        if isinstance(cue, Utterance) and cue.start < until:
            pieces.append(cue)
            until = max(until, cue.end + quiet)
    return pieces


def gather_letters(ctx: Context, first: Utterance, listen: Listen) -> Scene[str]:
    """All that is said of a spelling which has been begun."""
    earlier = ctx.dialogue.prompt
    ctx.dialogue.open(replace(earlier, listen=listen))
    rest = yield from gather(ctx, first.end, _BETWEEN_LETTERS_SECONDS, _LONGEST_SPELLING_SECONDS)
    ctx.dialogue.open(earlier)
    return " ".join(piece.text for piece in (first, *rest))
