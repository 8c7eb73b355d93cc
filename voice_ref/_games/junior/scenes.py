"""The scenes of Blurt! Junior."""

from voice_ref._core.clue import Clue
from voice_ref._core.events import Event
from voice_ref._core.messages import Say, Show
from voice_ref._core.side import listed
from voice_ref._games.junior import lines
from voice_ref._games.junior.answers import awaited, collect_typed, has_phone, writing_sides
from voice_ref._games.junior.events import Marked, WordAsked
from voice_ref._games.junior.marking import mark
from voice_ref._games.junior.on_paper import collect_papers
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._games.junior.rules import Position
from voice_ref._referee.contest import contest
from voice_ref._referee.context import Context
from voice_ref._referee.dealer import OutOfCluesError
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import at_length, say


def word(ctx: Context) -> Scene[Event]:
    if asked := ctx.current.log.asides(WordAsked):
        clue = asked[-1].clue
        opening = lines.same_word(ctx, writing_sides(ctx))
    else:
        clue = _next_word(ctx)
        opening = ctx.dialogue.pick(lines.FIRST_WORD) if at_length(ctx, "word") else lines.NEXT_WORD
        ctx.current.set_aside(WordAsked(clue))
    reading = Say(clue.text, is_clue=True, spoken=clue.dictation or None)
    ctx.dialogue.open(Prompt(clue=clue.text, answers=clue.answers))
    if any(awaited(ctx, side) for side in writing_sides(ctx)):
        yield from say(ctx, opening, before=clue.dictation or clue.text)
        yield from say(ctx, reading)
        if clue.dictation and not ctx.voiced:
            ctx.send(Show(lines.DICTATE.format(clue.dictation), private=True))
        if JuniorOptions.of(ctx.current.options).first_letter_hint:
            yield from say(ctx, lines.first_letter(clue.answer))
        yield from _collect(ctx, clue, reading)
    ctx.dialogue.open(Prompt(clue=clue.text))
    return (yield from mark(ctx, clue))


def _collect(ctx: Context, clue: Clue, reading: Say) -> Scene[None]:
    on_paper = ctx.voiced and JuniorOptions.of(ctx.current.options).junior_answers == "paper"
    sides = writing_sides(ctx)
    paper = [side for side in sides if on_paper and not has_phone(ctx, side)]
    yield from collect_typed(ctx, reading, [side for side in sides if side not in paper])
    if paper:
        yield from collect_papers(ctx, clue, reading, paper)


def _next_word(ctx: Context) -> Clue:
    """A spelling word whose marks were undone comes round again at the end."""
    try:
        return ctx.current.deal("easier")[0]
    except OutOfCluesError:
        log = ctx.current.log
        marked = {event.answer for event in log.events if isinstance(event, Marked)}
        undone = marked - {event.answer for event in log.standing_of(Marked)}
        asked = [event.clue for event in log.events if isinstance(event, WordAsked)]
        for clue in asked:
            if clue.dictation and clue.answer in undone and asked.count(clue) == 1:
                return clue
        raise


def play_off(ctx: Context, position: Position) -> Scene[Event]:
    if ctx.current.dealer.dictates:
        raise OutOfCluesError
    clue, _ = ctx.current.deal("easier")
    sides = lines.finalists(position)
    yield from say(ctx, lines.PLAY_OFF.format(listed(side.name for side in sides)))
    return (yield from contest(ctx, clue, sides))
