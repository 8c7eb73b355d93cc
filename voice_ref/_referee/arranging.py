"""What a screen can do between games: go back to the lobby, and set the next game up."""

from voice_ref._core.events import Chosen
from voice_ref._core.messages import Arranged
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say


def return_to_the_lobby(ctx: HostContext) -> None:
    ctx.current.abandon_scene()
    ctx.current.decline_offer()
    if ctx.current.started:
        ctx.current.shelve()
        ctx.roster.note_complete()
        ctx.last_clue.clear_finish()
        ctx.dialogue.forget_heard()


def arrange(ctx: HostContext, wanted: Arranged) -> Scene[None]:
    current = ctx.current
    return_to_the_lobby(ctx)
    if wanted.sides is not None:
        current.seat(wanted.sides)
    current.configure(wanted.options)
    if wanted.game and wanted.game != current.name:
        current.record(Chosen(wanted.game))
    if wanted.read_back:
        yield from say(ctx, wanted.read_back)
