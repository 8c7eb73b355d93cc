"""The command with which somebody sits out a round."""

from voice_ref._core.intent import Intent
from voice_ref._games.block_party import lines
from voice_ref._games.block_party.building import running_clock
from voice_ref._games.block_party.events import SatOut
from voice_ref._games.block_party.party import Party
from voice_ref._referee.commands import players
from voice_ref._referee.commands.command import Command, read_back
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say


def _sit_out(ctx: HostContext, intent: Intent) -> Scene[None]:
    party = ctx.current.log.position
    name = intent.meant[0]
    if not ctx.current.under_way or not isinstance(party, Party):
        return say(ctx, lines.FOR_TWO if ctx.current.under_way else lines.NO_ROUND)
    if name in party.resting:
        return say(ctx, lines.SITS_OUT.format(name))
    is_building_for_them = name == party.guesser and running_clock(ctx, party.builders)
    if is_building_for_them or not party.may_sit_out(name):
        return say(ctx, lines.IS_NEEDED.format(name))
    ctx.current.abandon_scene()
    ctx.current.record(SatOut(name))
    return say(ctx, lines.SITS_OUT.format(name))


SIT_OUT = Command(
    name="sit-out", needs_players=True, complete=players.whose, question=read_back, scene=_sit_out
)
