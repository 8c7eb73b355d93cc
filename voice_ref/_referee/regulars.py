"""The people who have played here before."""

from voice_ref._core import seating
from voice_ref._core.events import Chosen
from voice_ref._core.side import MOST_PLAYERS, Side, listed, people_of
from voice_ref._language import lines
from voice_ref._language.names import leaves_out
from voice_ref._language.replies import names_in
from voice_ref._language.text import same_name, sentences
from voice_ref._referee.game import HostContext, default_options
from voice_ref._referee.naming import is_taken
from voice_ref._referee.setup import Regulars

# These are for one game.
_NOT_CARRIED_OVER = ("theme", "board_length", "opponent")


def listen_for_regulars(ctx: HostContext) -> None:
    for name in ctx.setup.remembered[-MOST_PLAYERS:]:
        ctx.enrolment.recall(name)


def last_table(ctx: HostContext) -> tuple[Side, ...]:
    return _regulars(ctx).sides


def offer(ctx: HostContext) -> str:
    """Empty unless a game could start at once, with no voice to learn."""
    people = people_of(last_table(ctx))
    if not people or not all(map(ctx.setup.remembers, people)):
        return ""
    return lines.SAME_AS_LAST_TIME.format(listed(_fondly(ctx, name) for name in people))


def seat_the_last_table(ctx: HostContext, request: str) -> str:
    """With its game, and whatever it chose by voice. Returns what there is to say."""
    regulars = _regulars(ctx)
    defaults = default_options(ctx.games)
    here = ctx.roster.table
    absent = names_in(request, regulars.sides) if leaves_out(request) else ()
    seated = [name for name in people_of(regulars.sides) if is_taken(ctx, name)]
    sides = seating.without(regulars.sides, (*absent, *seated))
    # Those who have joined already take whichever pawns are left.
    for side in here:
        sides = seating.with_side(sides, side.players)
    ctx.current.seat(sides)
    spoken = {choice.option for choice in ctx.situation.choices} - set(_NOT_CARRIED_OVER)
    untouched = {option for option in spoken if ctx.current.options[option] == defaults[option]}
    ctx.current.configure({option: regulars.options[option] for option in untouched & set(regulars.options)})
    # A game that was asked for tonight stands.
    if ctx.current.name == next(iter(ctx.games)) != regulars.game and not ctx.current.log.last(Chosen):
        ctx.current.record(Chosen(regulars.game))
    pawns = ctx.game.introduction(ctx.sides) if here else lines.SAME_PAWNS
    return sentences(pawns, *(ctx.game.reminder(ctx, name) for name in ctx.players))


def as_known(ctx: HostContext, name: str) -> str:
    """A regular's own name, for "Grandad" or for "ann"."""
    nicknames = _regulars(ctx).nicknames.items()
    meant = next((player for nickname, player in nicknames if same_name(nickname, name)), name)
    return next((known for known in ctx.setup.remembered if same_name(known, meant)), name)


def greeting(ctx: HostContext, name: str, colour: str) -> str:
    hello = lines.WELCOME_AGAIN.format(_fondly(ctx, name))
    return sentences(hello, lines.YOU_ARE.format(colour) if colour else "", ctx.game.reminder(ctx, name))


def _fondly(ctx: HostContext, name: str) -> str:
    nicknames = reversed(list(_regulars(ctx).nicknames.items()))
    return next((nickname for nickname, player in nicknames if same_name(player, name)), name)


def _regulars(ctx: HostContext) -> Regulars:
    return ctx.setup.regulars or Regulars()
