"""A command's record, and the steps that every command goes through."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voice_ref._core.intent import NO_SUCH_RULING, Intent
from voice_ref._language import lines
from voice_ref._language.read_backs import question_about
from voice_ref._language.understanding.plain import Wording
from voice_ref._referee.commands import corrections
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import confirm, reply_seconds, say
from voice_ref._referee.timekeeping import time_left
from voice_ref._referee.who_said_it import ask_who_is

CommandScene = Callable[[HostContext, Intent], Scene[None]]

# A question that nobody asked for holds up the game no longer than this.
_OVERHEARD_SECONDS = 4.0


@dataclass(frozen=True, kw_only=True)
class Command(Wording):
    scene: CommandScene
    # Other meanings that its scene serves.
    also: tuple[str, ...] = ()
    # For the manual.
    does: str = ""
    key: str = ""
    # Its label in the screens' menu.
    button: str = ""
    in_help: bool = False
    needs_a_game: bool = False
    needs_players: bool = False
    # For a game's own command: what is said in other games. With none, it works there too.
    elsewhere: str = ""
    # Asks for whatever the intent lacks. None drops the command.
    complete: Callable[[HostContext, Intent], Scene[Intent | None]] | None = None
    # How it is read back in doubt.
    question: str | Callable[[HostContext, Intent], str] = ""
    # Whether it is read back even when it was surely understood.
    drastic: Callable[[HostContext, Intent], bool] = lambda ctx, intent: False
    # If it is drastic, even a tap on it is read back during a game.
    checks_a_tap: bool = False
    # A right answer may cut it short.
    only_talks: bool = False
    # It only talks, but tells something of an answer in play.
    gives_away: bool = False
    ends_a_pause: bool = False
    # It disputes the last ruling.
    overrules: bool = False
    # Where its words also answer the open question, they are the answer.
    yields_to_a_reply: bool = False

    @property
    def is_a_power(self) -> bool:
        """Whether it can change how the game goes."""
        return self.gives_away or not self.only_talks

    @property
    def can_wait(self) -> bool:
        """Whether it lets the referee finish a statement. To ask for it again is to have missed it."""
        return self.only_talks and self.name != "repeat"

    def applies(self, ctx: HostContext, intent: Intent) -> bool:
        """While people give their names, words about players are the lobby's to read."""
        joining = self.needs_players and not ctx.roster.complete and not intent.tapped
        return ctx.current.started or not (self.needs_a_game or joining)

    def asks_first(self, ctx: HostContext, intent: Intent) -> bool:
        """What is typed in so many words is done at once, so that a script needs no replies."""
        if intent.tapped:
            return self.checks_a_tap and self.drastic(ctx, intent) and ctx.current.under_way
        return not intent.sure or (self.drastic(ctx, intent) and (ctx.voiced or not intent.plain))

    def check(self, ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
        """The intent as the table has agreed to it. To say who a stranger is, is to agree."""
        shown = replace(intent, meant=(*intent.meant, *intent.strangers))
        question = self.question if isinstance(self.question, str) else self.question(ctx, shown)
        question = question or lines.DID_YOU_MEAN.format(self.examples[0])
        if subject := corrections.subject_of(ctx, intent) if self.overrules or intent.ruling else "":
            question = lines.ABOUT_A_WORD.format(subject, question)
        if intent.strangers:
            meant = yield from ask_who_is(ctx, question, intent)
            return replace(intent, meant=meant, strangers=(), sure=True) if meant else None
        seconds = reply_seconds(ctx) if intent.addressed else _OVERHEARD_SECONDS
        agreed = yield from confirm(ctx, question, seconds=seconds, proposal=intent)
        return replace(intent, sure=True) if agreed else None

    def run(self, ctx: HostContext, given: Intent, *, checked: bool) -> Scene[None]:
        if not self.applies(ctx, given):
            return (yield from say(ctx, lines.NOT_STARTED))
        if "time" in given.about and given.number is None and (left := time_left(ctx)):
            return (yield from say(ctx, left))
        if given.ruling == NO_SUCH_RULING:
            return (yield from say(ctx, lines.NO_SUCH_RULING))
        if self.elsewhere and self not in ctx.game.commands:
            return (yield from say(ctx, self.elsewhere.format(ctx.game.title)))
        if (intent := (yield from self.complete(ctx, given)) if self.complete else given) is None:
            return
        settled = checked and intent.meant == given.meant
        if not settled and self.asks_first(ctx, intent) and not (yield from self.check(ctx, intent)):
            return
        yield from self.scene(ctx, intent)


def read_back(ctx: HostContext, intent: Intent) -> str:
    return question_about(intent, ctx.games[intent.game].title if intent.game else None)


def tell(line: Callable[[HostContext, Intent], str]) -> CommandScene:
    def scene(ctx: HostContext, intent: Intent) -> Scene[None]:
        yield from say(ctx, line(ctx, intent))

    return scene
