"""Clues on a topic of the table's choosing, found by their meaning."""

from voice_ref._core.clue import Clue
from voice_ref._core.intent import Intent
from voice_ref._games.blurt import lines
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._language.nearness import on_topic
from voice_ref._referee.commands import controls
from voice_ref._referee.context import Context
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say

# Where each face's clues are looked for, the most fitting first. A topic has too few on one face.
_FACES = {
    "starter": ("starter", "easier"),
    "easier": ("easier", "starter", "harder"),
    "harder": ("harder", "easier"),
}


def clues_on(ctx: Context, topic: str) -> tuple[Clue, ...] | None:
    """None if it cannot search."""
    clues = ctx.current.dealer.clues_of(_FACES[BlurtOptions.of(ctx.current.options).face])
    return on_topic(ctx.setup.meanings, topic, clues)


def choose_topic(ctx: HostContext, intent: Intent) -> Scene[None]:
    if not (topic := intent.name):
        return say(ctx, lines.WHICH_TOPIC)
    change = ctx.situation.change_in(topic)
    if change and "theme" in change.values and ctx.current.dealer.has_left("easier animals", ()):
        # A theme's clues were picked for it.
        return controls.change_options(ctx, Intent("options", change=change))
    if (found := clues_on(ctx, topic)) is None:
        return say(ctx, lines.CANNOT_SEARCH)
    if not (left := [clue for clue in found if clue.key not in ctx.current.log.dealt]):
        return say(ctx, lines.NOTHING_ON_TOPIC.format(topic))
    ctx.current.configure({"topic": topic})
    return say(ctx, lines.topic_found(topic, len(left)) + controls.only_in(ctx, [ctx.games["blurt"]]))
