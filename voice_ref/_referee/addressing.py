"""Decides whether an utterance is a command, or is for the running scene."""

from dataclasses import replace

from voice_ref._core.events import Ruled
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.speech import Match, Utterance
from voice_ref._language.replies import only_repeats, without_wake_word
from voice_ref._language.text import joined, word_count
from voice_ref._language.understanding.understander import QUESTIONS
from voice_ref._referee.close_calls import reply_to_close_call
from voice_ref._referee.commands.catalogue import command_named
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import HandIn

# For this long after a ruling, the table may object without naming the referee.
_OBJECTION_SECONDS = 12.0
# Speech is reported in pieces, and "referee" may come after a pause as long as this.
_SAME_SENTENCE_SECONDS = 0.9
_LONGEST_SENTENCE_SECONDS = 6.0
_LONGEST_TYPED_GUESS = 2
_NO_COMMAND = ("attend", "unclear", "nothing")


def is_echo(ctx: HostContext, heard: Utterance) -> bool:
    """A second guard behind the echo canceller: its own words, in no certain voice, as it speaks."""
    dialogue = ctx.dialogue
    if not ctx.voiced or dialogue.last_said is None or len(heard.speakers) == 1:
        return False
    overlaps = (dialogue.speaking or heard.start < dialogue.ended_at) and heard.end > dialogue.began_at
    return overlaps and only_repeats(heard.text, dialogue.last_said.text)


def interpret(
    ctx: HostContext, heard: Utterance, whole: Utterance, *, paused: bool, attending: bool
) -> Intent | Utterance:
    """The command, or else the utterance. `whole` is the sentence so far, of which it is the end."""
    prompt = ctx.dialogue.prompt
    if not paused and (reply := reply_to_close_call(ctx, heard)):
        return reply
    if not heard.clear or (heard.match is not Match.WRONG and word_count(heard.text) < 2):
        return heard
    intent = _understood(ctx, heard, paused=paused, attending=attending)
    command = command_named(ctx, intent.command)
    remark = heard if prompt.moment else replace(heard, text=without_wake_word(heard.text))
    if prompt.is_reply and prompt.is_reply(remark):
        outranks = intent.addressed and not prompt.moment and intent.sure
        outranks = outranks and not (isinstance(prompt, HandIn) and intent.command in (*QUESTIONS, "hint"))
        return intent if outranks and command and not command.yields_to_a_reply else remark
    if intent.command in _NO_COMMAND and whole != heard and heard.match is Match.WRONG:
        longer = _understood(ctx, whole, paused=paused, attending=attending)
        if longer.addressed and longer.command not in _NO_COMMAND and command_named(ctx, longer.command):
            intent, command = longer, command_named(ctx, longer.command)
    if heard.match is not Match.WRONG:
        # "Referee, is it a kettle?" is an answer.
        ordered = (
            intent.addressed and intent.sure and intent.command not in (*QUESTIONS, "hint", "right", "award")
        )
        return intent if ordered and command and command.key else remark
    if intent.addressed:
        return intent if command else replace(intent, command="unclear", sure=True)
    is_a_guess = prompt.guessing or (
        prompt.racing and not ctx.voiced and word_count(heard.text) <= _LONGEST_TYPED_GUESS
    )
    return intent if intent.command != "nothing" and command and not is_a_guess else heard


def _understood(ctx: HostContext, heard: Utterance, *, paused: bool, attending: bool) -> Intent:
    prompt, ruled = ctx.dialogue.prompt, _just_ruled(ctx, heard)
    otherwise = Moment("paused") if paused else Moment("clue") if ctx.dialogue.game_prompt.answers else ruled
    moment = prompt.moment or otherwise or Moment()
    intent = ctx.understand(heard, moment, attending=attending)
    if (
        ruled
        and moment.name in ("clue", "roll", "takeover", "over")
        and not (intent.sure and intent.plain and intent.meant)
    ):
        # An objection is often heard only when the next clue has begun.
        objection = ctx.understand(heard, ruled, attending=attending)
        command = command_named(ctx, objection.command)
        if command and command.overrules and intent.command in ("nothing", "unclear", objection.command):
            return objection
    return intent


def _just_ruled(ctx: HostContext, heard: Utterance) -> Moment | None:
    ruled = ctx.current.log.last(Ruled)
    if not ruled or heard.start > ctx.last_clue.ended_at + _OBJECTION_SECONDS:
        return None
    # A typed "that was right" asks who, and scripts answer that.
    guesser = ctx.last_clue.guesser if ctx.voiced else None
    return Moment("won", subject=ruled.player) if ruled.sides else Moment("missed", implied=guesser)


def sentence_so_far(ctx: HostContext, earlier: Utterance | None, heard: Utterance) -> Utterance:
    if not (ctx.voiced and earlier and earlier.clear and earlier.match is Match.WRONG):
        return heard
    if heard.start > min(earlier.end + _SAME_SENTENCE_SECONDS, earlier.start + _LONGEST_SENTENCE_SECONDS):
        return heard
    return joined((earlier, heard))
