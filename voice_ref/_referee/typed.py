"""Turns a typed line or a tap into what a scene understands."""

from collections.abc import Sequence

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Show, Tapped, Typed
from voice_ref._core.side import listed
from voice_ref._core.speech import WAKE_WORD, Match, Utterance
from voice_ref._language import labels, lines
from voice_ref._language.answers import gives_answer, says_answer
from voice_ref._language.letters import closed_up
from voice_ref._language.names import typists_in
from voice_ref._language.replies import without_wake_word
from voice_ref._language.text import same_name, word_count
from voice_ref._language.tokens import tokenise
from voice_ref._language.understanding.plain import plain_reply
from voice_ref._referee.commands.catalogue import command_on_key
from voice_ref._referee.context import Context
from voice_ref._referee.game import HostContext
from voice_ref._referee.prompt import HandIn, Racing
from voice_ref._referee.scene import Written
from voice_ref._referee.views import may_guess, offered

_LONGEST_LINE_CHARACTERS = 300
_LONGEST_GUESS_WORDS = 3
_LONGEST_ATTEMPT_WORDS = 2


def cues_from(ctx: HostContext, typed: Typed) -> list[Utterance | Written | Intent]:
    """`Ann: kettle` is Ann's; `Ann+Bo: kettle` is both at once; a bare line is from anybody."""
    text = "".join(c if c.isprintable() else " " for c in typed.text[:_LONGEST_LINE_CHARACTERS]).strip()
    typists = [typed.player] if typed.player else []
    prompt = ctx.dialogue.prompt
    label, colon, rest = text.partition(":")
    if colon and not typists and ctx.current.started and not same_name(label, WAKE_WORD):
        typists = typists_in(label, ctx.sides)
        text = rest.strip()
        if not typists:
            ctx.send(Show(lines.NO_SUCH_TYPIST.format(label.strip(), listed(ctx.players))))
            return []
    if text.startswith("/") and not command_on_key(text[1:]):
        text = f"{WAKE_WORD} {text[1:]}"
    ordered = text.startswith("/") or without_wake_word(text) not in (text, "")
    ordered = ordered or _is_a_request(ctx, text, typists)
    right = bool(prompt.listen.answers) and gives_answer(text, prompt.listen.answers)
    if typed.prompt is not None and not _acknowledge(ctx, typed, text, ordered=ordered, right=right):
        return []
    if text.startswith("/") and (command := command_on_key(text[1:])):
        return [Intent(command.name, tuple(typists[:1]) or ctx.players)]
    if isinstance(prompt, HandIn) and prompt.writers and not ordered:
        return [Written(name, text) for name in typists or [prompt.typist or ""] if name in ctx.players]
    speakers: list[tuple[str, ...]] = [(name,) for name in typists[: None if right else 1]]
    now = ctx.clock.now
    match = Match.RIGHT if right else Match.WRONG
    return [Utterance(text, now, now, names, match) for names in speakers or [ctx.players]]


def _is_a_request(ctx: Context, text: str, typists: Sequence[str]) -> bool:
    """Where written answers are awaited, "can we have a hint?" is not somebody's try at the word."""
    prompt = HandIn.of(ctx.dialogue.prompt)
    now = ctx.clock.now
    most_words = max((_LONGEST_ATTEMPT_WORDS, *map(word_count, prompt.answers)))
    if not prompt.writers or word_count(text) <= most_words:
        return False
    intent = ctx.understand(Utterance(text, now, now, tuple(typists)))
    # To give up is that player's answer, and no reason to skip the word for the others.
    return intent.command not in ("nothing", "skip") and closed_up(text) == text


def tap(ctx: Context, tapped: Tapped) -> Utterance | None:
    if not (offer := offered(ctx, tapped.player).get(tapped.label)):
        return None
    text = offer.button.says or offer.button.label.lower()
    now = ctx.clock.now
    match = Match.RIGHT if offer.button.own and text in ctx.dialogue.prompt.listen.answers else Match.WRONG
    return Utterance(text, now, now, offer.speakers, match, meaning=offer.button.meaning)


def _is_late(ctx: Context, typed: Typed, *, ordered: bool) -> bool:
    """A written answer is about its word, so a page that lags behind the game may still send it."""
    dialogue = ctx.dialogue
    if typed.prompt is None or typed.prompt == dialogue.prompt_number:
        return False
    starts_the_game = plain_reply(tokenise(typed.text), "choosing")
    is_an_answer = HandIn.of(dialogue.prompt).writers and not ordered and not starts_the_game
    return not (is_an_answer and dialogue.answers_from <= typed.prompt < dialogue.prompt_number)


def _tells_a_secret(ctx: HostContext, player: str, text: str) -> bool:
    if not ctx.current.under_way or player not in ctx.roster.seats:
        return False
    picked = ctx.game.hand(ctx.current.log, player, ctx.roster.seats[player]).picked
    return picked is not None and says_answer(text, (picked,))


def _acknowledge(ctx: HostContext, typed: Typed, text: str, *, ordered: bool, right: bool) -> bool:
    """Tells a page what became of its line, and returns whether the line is taken."""
    prompt = ctx.dialogue.prompt
    player = typed.player
    written = ctx.current.under_way and ctx.current.log.rules.view(ctx.current.log.position).written
    remark = ""
    taken = True
    if _is_late(ctx, typed, ordered=ordered):
        remark = labels.TOO_LATE
        taken = False
    elif ordered:
        pass
    elif player in HandIn.of(prompt).pickers:
        remark = labels.PICK_FROM_THE_CARD
        taken = False
    elif player and not may_guess(prompt, player) and _tells_a_secret(ctx, player, text):
        remark = labels.KEEP_IT_SECRET
        taken = False
    elif writers := HandIn.of(prompt).writers:
        taken = player is None or player in writers
        remark = labels.HANDED_IN if taken else labels.NOT_YOURS
    elif written and player:
        # It would be shown to everybody as a guess, or be lost in somebody's command.
        remark = labels.NOT_YET
        taken = False
    elif prompt.racing and player and player not in prompt.answering:
        remark = labels.YOU_ARE_OUT if player in Racing.of(prompt).out else labels.NOT_YOURS
    elif prompt.racing and not right and word_count(text) <= _LONGEST_GUESS_WORDS:
        remark = labels.NOT_IT.format(text)
    ctx.dialogue.give_receipt(player, remark, taken=taken)
    return taken
