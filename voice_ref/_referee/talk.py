"""Saying a thing, asking a thing, and letting time pass."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Prerender, Say, Show
from voice_ref._core.options import GameOptions
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import labels, lines
from voice_ref._language.read_backs import question_about
from voice_ref._language.replies import YES_AND_NO
from voice_ref._referee.buttons import Button, yes_and_no
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Resumed, Scene, T, Wait

REPLY_SECONDS, TAPPING_SECONDS = 8.0, 30.0
# Replies that are no answer, before a question is given up.
_MOST_MISSES = 3
# Talk puts off the end of a patient question for no longer than this.
_MOST_PATIENCE_SECONDS = 45.0
# A television never falls quiet.
_MOST_LAUGHING_SECONDS = 8.0


class Reply(NamedTuple):
    heard: Utterance
    intent: Intent


def say(ctx: Context, line: str | Say, *, before: str = "") -> Scene[None]:
    """`before` is what will be said next, where a gap would be felt."""
    ctx.dialogue.start_saying(line)
    if before:
        ctx.send(Prerender(before))
    while ctx.dialogue.speaking:
        if isinstance((yield Wait()), Resumed):
            ctx.dialogue.start_saying(line)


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
    *,
    phrases: Iterable[str] = (),
    answers: tuple[str, ...] = (),
    spelling: str = "",
    names: Iterable[str] = (),
    buttons: Sequence[Button] = (),
    seconds: float | None = REPLY_SECONDS,
    of: Collection[str] | None = None,
    on_resuming: Say | None = None,
    then: str = "",
    moment: Moment | None = None,
    guessing: bool = False,
    patient: bool = False,
) -> Scene[T | None]:
    """The first reply that `read` understands, or None. With `of`, other players' replies do not count.

    After a command it says `on_resuming`, and asks `then` or the same. If `patient`, it waits out any talk.
    With no `seconds` it waits for ever, or in a typed game, for an empty line.
    """

    def addressed(reply: Utterance) -> bool:
        return of is None or not reply.speakers or any(name in of for name in reply.speakers)

    dialogue, clock, earlier = ctx.dialogue, ctx.clock, ctx.dialogue.prompt
    listen = Listen(
        answers=answers, phrases=tuple(phrases), letters=bool(spelling), spelling=spelling, names=tuple(names)
    )
    dialogue.open(
        Prompt(
            listen,
            earlier.clue,
            earlier.answers,
            answering=tuple(of or ()),
            status=earlier.status,
            is_reply=lambda reply: read(reply) is not None,
            moment=moment,
            guessing=guessing,
            buttons=buttons,
        )
    )
    dialogue.refuse_earlier_taps()
    asked_at, until, misses = clock.now, None, 0
    answer: T | None = None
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
            if on_resuming:
                dialogue.start_saying(on_resuming)
            dialogue.start_saying(then or question)
        elif isinstance(cue, Utterance) and cue.start >= asked_at and cue.text and addressed(cue):
            answer = read(cue)
            if patient and until is not None and seconds is not None:
                until = max(
                    until, min(cue.end + min(seconds, REPLY_SECONDS), asked_at + _MOST_PATIENCE_SECONDS)
                )
            # A keyboard's lines take no time, so it is their number that ends the wait.
            if answer is None and not ctx.voiced:
                misses += seconds is not None
                ctx.send(Show(lines.NO_ANSWER_TYPED, private=True))
    dialogue.stop_speaking()
    dialogue.open(earlier)
    return answer


def ask_for(
    ctx: Context,
    question: str,
    moment: Moment,
    wanted: Collection[str],
    *,
    phrases: Iterable[str] = (),
    names: Iterable[str] = (),
    buttons: Sequence[Button] = (),
    seconds: float | None = REPLY_SECONDS,
    of: Collection[str] | None = None,
    then: str = "",
    patient: bool = False,
) -> Scene[Reply | None]:
    """The first reply that has one of the `wanted` meanings. One in doubt is read back first."""

    def read(heard: Utterance) -> Reply | None:
        intent = ctx.understand(heard, moment)
        return Reply(heard, intent) if intent.command in wanted else None

    unanswered = None
    for _ in range(_MOST_MISSES):
        reply = yield from ask(
            ctx, question, read, phrases=phrases, names=names, buttons=buttons, seconds=seconds, of=of,
            then=then, moment=moment, patient=patient,
        )  # fmt: skip
        # Somebody who says it again, having let the read-back pass, has confirmed it.
        if reply is None or reply.intent.sure or question_about(reply.intent) == unanswered:
            return reply
        if agreed := (yield from confirm(ctx, question_about(reply.intent))):
            return reply
        unanswered = question_about(reply.intent) if agreed is None else None
    return None


def confirm(
    ctx: Context,
    question: str | Say,
    *,
    seconds: float | None = REPLY_SECONDS,
    of: Collection[str] | None = None,
    answers: tuple[str, ...] = (),
    words: tuple[str, str] = labels.YES_AND_NO,
) -> Scene[bool | None]:
    """`answers` are still listened for meanwhile. `words` are what the buttons say."""

    def read(reply: Utterance) -> Intent | None:
        intent = ctx.understand(reply, moment)
        return intent if intent.command in wanted else None

    # A game's own question needs its answer, but a command can be dropped.
    wanted = ("yes", "no", "cancel") if ctx.dialogue.interrupted else ("yes", "no")
    buttons, moment = yes_and_no(of, words), Moment("confirm")
    for line in (question, lines.YES_OR_NO):
        reply = yield from ask(
            ctx, line, read, phrases=YES_AND_NO, answers=answers, buttons=buttons, seconds=seconds, of=of,
            moment=moment,
        )  # fmt: skip
        if reply is None or reply.sure:
            return reply.command == "yes" if reply else None
    return None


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
