"""Who may do what. In a supervised game a phone only plays, and a voice may be anybody's."""

from dataclasses import dataclass

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Input, Tapped, Typed
from voice_ref._core.speech import Utterance
from voice_ref._referee.commands.command import Command
from voice_ref._referee.context import Context
from voice_ref._referee.views import offered


@dataclass(frozen=True)
class Sender:
    """By default, the laptop or the table screen."""

    # The player whose phone it is.
    phone: str | None = None
    spoken: bool = False

    @staticmethod
    def of(given: Input) -> "Sender":
        if isinstance(given, Typed | Tapped):
            return Sender(given.player)
        return Sender(given.sent_by if isinstance(given, Intent) else None, isinstance(given, Utterance))

    def may_give(self, ctx: Context, command: Command) -> bool:
        """Even a harmless command would cut short the host's."""
        if not self.phone or not ctx.roster.company.supervised:
            return True
        return not command.is_a_power and not ctx.dialogue.interrupted

    def needs_a_tap(self, ctx: Context, command: Command) -> bool:
        """Whether the table screen must agree to it, and answer any question about it."""
        guarded = ctx.roster.company.supervised and ctx.setup.screen and ctx.current.started
        return self.spoken and guarded and command.is_a_power and not command.ends_a_pause

    def may_reply(self, ctx: Context, asker: Command | None) -> bool:
        """To the game, or to the command that is running."""
        prompt = ctx.dialogue.prompt
        if self.phone and ctx.roster.company.supervised:
            asked = prompt.racing or self.phone in prompt.answering or bool(offered(ctx, self.phone))
            return asked and not ctx.dialogue.interrupted
        return not (asker and self.needs_a_tap(ctx, asker))
