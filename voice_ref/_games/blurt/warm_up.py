"""A very easy clue for each player of a new table. It teaches the game, and hearing learns each shout."""

from voice_ref._core.clue import Clue
from voice_ref._core.events import Judgement
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Chime, Learn, Say
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._games.blurt import lines
from voice_ref._language import labels
from voice_ref._language.lines import IT_WAS
from voice_ref._language.replies import wants_to_skip
from voice_ref._language.text import capitalised, sentences
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, say

# Each can be guessed from its first few words, and has a long tail to shout over.
CLUES = (
    Clue("banana", "A long yellow fruit, which monkeys like to peel and eat"),
    Clue("elephant", "It has a trunk, and big ears, and is huge and grey"),
    Clue("rabbit", "It hops, eats carrots, and has two long ears", ("bunny",)),
    Clue("spider", "It spins a web, and runs about on eight legs"),
    Clue("rainbow", "An arch of colours in the sky, after a shower"),
    Clue("toothbrush", "You clean your teeth with it, every morning and night"),
    Clue("snowman", "You build him in winter, with a carrot for a nose"),
    Clue("umbrella", "It keeps the rain off, when you hold it over your head"),
    Clue("giraffe", "The animal with the longest neck, which eats from the treetops"),
    Clue("pillow", "You lay your head on it, when you go to bed"),
    Clue("zebra", "A horse with black and white stripes, which lives in Africa"),
    Clue("birthday", "The day you blow out candles, and turn one year older"),
)
_ANSWER_SECONDS = 6.0
_SUBJECT = "warm-up"


def warm_up(ctx: Context) -> Scene[None]:
    """It carries on where a command cut it short."""
    if not _is_wanted(ctx):
        return
    said: str | None = "" if ctx.dialogue.count(_SUBJECT, "is", "explained") else lines.WARM_UP
    alone = len(ctx.players) == 1
    tips = list(lines.WARM_UP_TIPS[-1:] if alone else lines.WARM_UP_TIPS)
    for name, clue in zip(ctx.players, CLUES, strict=False):
        if ctx.dialogue.times_counted(_SUBJECT, name):
            continue
        yield from say(ctx, sentences(said or "", lines.YOUR_WARM_UP.format(name)), before=clue.text)
        if (said := (yield from _one_clue(ctx, name, clue))) is None:
            said = ""
            tips = tips[-1:]
            break
        ctx.dialogue.count(_SUBJECT, name)
        said = sentences(said, tips.pop(0) if tips else "")
    ctx.dialogue.count(_SUBJECT)
    ctx.dialogue.open(Prompt())
    yield from say(ctx, sentences(said or "", *tips, "" if alone else lines.NOW_FOR_REAL))


def _is_wanted(ctx: Context) -> bool:
    """Whoever names the players on the command line has read how to play."""
    regulars = ctx.setup.regulars
    if not ctx.voiced or regulars is None or ctx.setup.teams or ctx.dialogue.times_counted(_SUBJECT):
        return False
    is_new = regulars.names.isdisjoint(name.casefold() for name in ctx.players)
    return is_new and ctx.roster.company.known_by_voice and not ctx.current.log.last(Judgement)


def _one_clue(ctx: Context, name: str, clue: Clue) -> Scene[str | None]:
    """What to say of it, or None if the table skips the rest."""

    def read(reply: Utterance) -> Utterance | None:
        return reply if reply.match is not Match.WRONG or wants_to_skip(reply.text) else None

    prompt = Prompt(
        Listen(clue.answers, clue.text), buttons=[Button(labels.SKIP_THE_WARM_UP, Intent("skip"))]
    )
    ctx.dialogue.open(Prompt(clue=clue.text))
    reply = yield from ask(ctx, Say(clue.text, is_clue=True), read, prompt, seconds=_ANSWER_SECONDS)
    if reply and reply.match is not Match.WRONG and reply.speakers and name not in reply.speakers:
        # Either somebody else answered, or the player's voice was taken for another's. Ask again.
        question = lines.WARM_UP_AGAIN.format(capitalised(clue.answer), name)
        reply = yield from ask(ctx, question, read, prompt, seconds=_ANSWER_SECONDS)
    if reply is None:
        ctx.send(Chime.TIME)
        return IT_WAS.format(clue.answer)
    if reply.match is Match.WRONG:
        return None
    ctx.send(Chime.RIGHT)
    was_typed = reply.end == reply.start
    if name in ctx.enrolment.known and not was_typed:
        ctx.send(Learn(name, reply.start, reply.end))
    return lines.WARM_UP_WON.format(capitalised(clue.answer))
