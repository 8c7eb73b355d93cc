"""Decides whether an utterance is a command, or is for the running scene."""

from dataclasses import replace
from typing import NamedTuple

from voice_ref._core.intent import Intent
from voice_ref._core.speech import Match, Utterance
from voice_ref._language.replies import only_repeats, without_wake_word
from voice_ref._language.text import joined, word_count
from voice_ref._language.understanding.weighing import QUESTIONS
from voice_ref._referee.close_calls import reply_to_close_call
from voice_ref._referee.commands.catalogue import command_named
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import HandIn

# Speech is reported in pieces, and a sentence may go on after a pause as long as this.
_SAME_SENTENCE_SECONDS = 0.9
_LONGEST_SENTENCE_SECONDS = 6.0
_LONGEST_TYPED_GUESS_WORDS = 2
_LONGEST_SCRAP_WORDS = 3
_NO_COMMAND = ("attend", "unclear", "nothing")


class Understood(NamedTuple):
    # A command, or the reply that the open question takes, or "nothing".
    intent: Intent
    # What the running scene is to hear. None if the intent is to be obeyed.
    remark: Utterance | None = None


def is_echo(ctx: HostContext, heard: Utterance) -> bool:
    """A second guard behind the echo canceller: its own words, in no certain voice, as it speaks."""
    dialogue = ctx.dialogue
    if not ctx.voiced or dialogue.last_said is None or len(heard.speakers) == 1:
        return False
    overlaps = (dialogue.speaking or heard.start < dialogue.ended_at) and heard.end > dialogue.began_at
    # The canceller learns the room from the first line, scraps of which can pass for a yes or a no.
    is_a_scrap = heard.end < dialogue.first_ended_at and word_count(heard.text) <= _LONGEST_SCRAP_WORDS
    return is_a_scrap or (overlaps and only_repeats(heard.text, dialogue.last_said.text))


def interpret(ctx: HostContext, heard: Utterance, whole: Utterance, *, attending: bool) -> Understood:
    """`whole` is the sentence so far, of which `heard` is the end."""
    prompt = ctx.dialogue.prompt
    nothing = Intent("nothing", heard.speakers, addressed=False)
    if reply := reply_to_close_call(ctx, heard):
        return Understood(reply) if isinstance(reply, Intent) else Understood(nothing, reply)
    if not heard.clear or (heard.match is not Match.WRONG and word_count(heard.text) < 2):
        return Understood(nothing, heard)
    intent = ctx.understand(heard, attending=attending)
    remark = heard if prompt.moment else replace(heard, text=without_wake_word(heard.text))
    if prompt.is_reply and prompt.is_reply(remark):
        return Understood(intent, None if _outranks_a_reply(ctx, intent) else remark)
    # Just after a ruling its word is still listened for, and "kettle was Bo's" is no answer.
    if heard.match is not Match.WRONG and prompt.at_stake:
        return Understood(intent) if _outranks_an_answer(ctx, intent) else Understood(nothing, remark)
    if whole != heard and not (intent.addressed and intent.sure and intent.command not in _NO_COMMAND):
        longer = ctx.understand(whole, attending=attending)
        # The last piece of a longer sentence may look like a command, so the whole sentence decides.
        counts = longer.command not in _NO_COMMAND or not (intent.addressed or longer.addressed)
        # If the sentence's start raised a question, its end is not taken for the reply.
        if counts and (longer.addressed or not ctx.moment.proposal):
            intent = longer
            remark = whole
        if prompt.moment and prompt.is_reply and prompt.is_reply(remark):
            return Understood(intent, replace(remark, start=heard.start))
    command = command_named(ctx, intent.command)
    if intent.addressed:
        return Understood(intent if command else replace(intent, command="unclear", sure=True))
    is_short = word_count(heard.text) <= _LONGEST_TYPED_GUESS_WORDS and intent.command not in QUESTIONS
    is_a_guess = prompt.racing and not prompt.moment and not ctx.voiced and is_short
    if intent.command == "nothing" or not command or is_a_guess or not command.applies(ctx, intent):
        return Understood(replace(nothing, named=intent.named), heard)
    return Understood(intent)


def _outranks_a_reply(ctx: HostContext, intent: Intent) -> bool:
    prompt = ctx.dialogue.prompt
    command = command_named(ctx, intent.command)
    if not command or command.yields_to_a_reply or prompt.moment:
        return False
    is_for_the_scene = isinstance(prompt, HandIn) and intent.command in (*QUESTIONS, "hint")
    return intent.addressed and intent.sure and not is_for_the_scene


def _outranks_an_answer(ctx: HostContext, intent: Intent) -> bool:
    """A question such as "referee, is it a kettle?" is an answer."""
    command = command_named(ctx, intent.command)
    offers_it = intent.command in (*QUESTIONS, "hint", "right", "award")
    return bool(command and command.key and intent.addressed and intent.sure and not offers_it)


def sentence_so_far(ctx: HostContext, earlier: Utterance | None, heard: Utterance) -> Utterance:
    if not (ctx.voiced and earlier and earlier.clear and earlier.match is Match.WRONG):
        return heard
    if len(earlier.speakers) == len(heard.speakers) == 1 and earlier.speakers != heard.speakers:
        return heard
    if heard.start > min(earlier.end + _SAME_SENTENCE_SECONDS, earlier.start + _LONGEST_SENTENCE_SECONDS):
        return heard
    return joined((earlier, heard))
