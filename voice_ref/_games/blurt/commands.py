"""The commands that only Blurt! has."""

from dataclasses import replace

from voice_ref._core.intent import Intent
from voice_ref._core.options import GameOptions
from voice_ref._games.blurt import lines
from voice_ref._games.blurt.rules import OpeningRolled, Rolled
from voice_ref._games.blurt.topics import choose_topic
from voice_ref._language.text import same_name
from voice_ref._referee.commands import controls, players, undoing
from voice_ref._referee.commands.catalogue import shared
from voice_ref._referee.commands.command import Command, read_back
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say


def _undo(ctx: HostContext, intent: Intent) -> Scene[None]:
    """A roll that is called again takes back a roll, and nothing else."""
    act = next(ctx.current.log.acts(), None)
    if (
        "roll" in intent.about
        and intent.plain
        and not (act and isinstance(act.event, Rolled | OpeningRolled))
    ):
        return say(ctx, lines.NO_ROLL_TO_UNDO)
    return undoing.undo(ctx, intent)


def _set_level(ctx: HostContext, intent: Intent) -> Scene[None]:
    name = intent.meant[0]
    levels = GameOptions.of(ctx.current.options).levels
    kept = {other: level for other, level in levels.items() if not same_name(other, name)}
    ctx.current.configure({"levels": kept | ({name: intent.level} if intent.level else {})})
    return say(ctx, lines.LEVELS[intent.level].format(name) + controls.only_in(ctx, [ctx.games["blurt"]]))


# fmt: off
COMMANDS = (
    replace(shared("undo"), scene=_undo),
    Command(
        name="level", needs_players=True, examples=("help Bo along", "easier clues for Bo", "no help for Bo"),
        does="Sets a player's [level](rules.md#our-additions).",
        plainly="help NAME( catch up)?|give NAME (some )?(help|(easier|solo) clues)|solo clues for NAME"
        "|no more help for NAME",
        complete=players.whose, question=read_back, scene=_set_level,
    ),
    Command(
        name="topic", examples=("questions about dinosaurs",),
        does="Deals the clues that are nearest in meaning first, and says how many there are.",
        plainly="(questions|clues) (about|on) WHO", question=read_back, scene=choose_topic,
    ),
)
# fmt: on
