"""The scene of one guess at one build."""

from typing import Literal, NamedTuple

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Chime
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._games.block_party import lines, replies
from voice_ref._games.block_party.events import Thing
from voice_ref._games.block_party.telling import is_told
from voice_ref._language.replies import YES_AND_NO, guess_in
from voice_ref._referee.buttons import Button, yes_and_no
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, confirm, yes_or_no

GuessResult = Literal["right", "wrong", "hint"]
# The Builder must judge; it may not have been a guess at all; it was several guesses.
_Doubt = Literal["builder", "remark", "several"]

_GUESS_SECONDS = 25.0
_BUILDER_SECONDS = 15.0
_TRIES = 3


class Guess(NamedTuple):
    result: GuessResult
    # Empty if the referee heard no word.
    word: str = ""

    @property
    def right(self) -> bool:
        return self.result == "right"


def guess(
    ctx: Context, question: str, guesser: str, builder: str, thing: Thing, *, hints: bool = False
) -> Scene[Guess]:
    """The referee judges an object that it dealt. Otherwise, and in any doubt, the Builder does."""
    if is_told(ctx.current.log, builder, thing):
        # After an undo the guesser already knows the object, so the first guess is judged again.
        check = lines.DID_THEY_GET_IT.format(builder, guesser)
        agreed = yield from _builder_agrees(ctx, builder, check, lines.verdicts(guesser))
        return Guess("right" if agreed else "wrong")
    word = ""
    moment = Moment("guessing", subject=guesser)

    def read(reply: Utterance) -> GuessResult | _Doubt | None:
        nonlocal word
        is_builder = reply.speakers[:1] == (builder,) or (builder in reply.speakers and not ctx.voiced)
        is_a_verdict = is_builder and reply.match is Match.WRONG and replies.is_a_verdict(reply.text)
        if is_a_verdict and (agreed := yes_or_no(ctx, reply)) is not None:
            return "right" if agreed else "wrong"
        if guesser not in reply.speakers:
            return None
        if replies.wants_a_hint(reply.text):
            return "hint" if hints else None
        intent = ctx.understand(reply, moment)
        in_doubt = intent.command in ("nothing", "guess") and not intent.sure
        if in_doubt and replies.is_put_as_a_guess(reply.text):
            intent = Intent("guess", sure=not ctx.voiced)
        elif not ctx.voiced and not intent.addressed and replies.names_a_thing(reply):
            intent = Intent("guess")
        if intent.command == "guess" or reply.match is not Match.WRONG:
            word = guess_in(reply, "", of_a_thing=True) or word
        return _judge(
            reply,
            intent,
            thing,
            sure_of_speaker=reply.speakers == (guesser,) or not ctx.voiced,
            typed=not ctx.voiced,
        )

    buttons = [Button(lines.PASS, Intent("pass"), players=[guesser])]
    if hints:
        buttons.append(Button(lines.HINT, players=[guesser]))
    buttons += yes_and_no([builder], lines.verdicts(guesser))
    phrases = () if thing else (*YES_AND_NO, *replies.NO_GUESS)
    for _ in range(_TRIES):
        prompt = Prompt(Listen(answers=thing, phrases=phrases), buttons=buttons, moment=moment)
        heard = yield from ask(ctx, question, read, prompt, seconds=_GUESS_SECONDS)
        question = lines.ONE_GUESS.format(guesser)
        if heard == "remark" and (
            yield from confirm(ctx, lines.WAS_THAT_A_GUESS.format(guesser), of=(guesser,))
        ):
            heard = "wrong"
        if heard not in ("remark", "several"):
            break
    if heard == "hint" or heard == "wrong":
        return Guess(heard, word)
    check = (lines.IS_THAT_RIGHT if heard == "builder" else lines.DID_THEY_GET_IT).format(builder, guesser)
    if heard != "right" and not (yield from _builder_agrees(ctx, builder, check, lines.verdicts(guesser))):
        return Guess("wrong", word)
    ctx.send(Chime.RIGHT)
    return Guess("right", word)


def _judge(
    reply: Utterance, intent: Intent, thing: Thing, *, sure_of_speaker: bool, typed: bool
) -> GuessResult | _Doubt | None:
    is_a_guess = reply.match is not Match.WRONG or (reply.clear and intent.command == "guess")
    if is_a_guess and replies.hedges(reply.text):
        return "several"
    if reply.match is not Match.WRONG:
        return "right" if reply.match is Match.RIGHT and sure_of_speaker else "builder"
    if intent.command == "pass" and intent.sure:
        return "wrong"
    if not is_a_guess:
        return None
    if not thing or not sure_of_speaker:
        return "builder"
    return "wrong" if intent.sure and (typed or replies.is_put_as_a_guess(reply.text)) else "remark"


def _builder_agrees(ctx: Context, builder: str, check: str, words: tuple[str, str]) -> Scene[bool]:
    agreed = yield from confirm(ctx, check, seconds=_BUILDER_SECONDS, of=(builder,), words=words)
    if agreed is None and ctx.voiced:
        agreed = yield from confirm(
            ctx, lines.YES_OR_NO.format(builder), seconds=_BUILDER_SECONDS, words=words
        )
    return bool(agreed)
