"""Hat Trick: the first player to win a few clues in a row."""

from dataclasses import dataclass, replace
from typing import Annotated

from voice_ref._core.events import Event, RanOut, Ruled, Started
from voice_ref._core.options import GameOptions, Options, Range
from voice_ref._core.view import GameView
from voice_ref._referee.contest import contest
from voice_ref._referee.context import Context
from voice_ref._referee.game import Game
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say


@dataclass(frozen=True, kw_only=True)
class HatTrickOptions(GameOptions):
    run_to_win: Annotated[int, Range(1, 9)] = 3


@dataclass(frozen=True)
class Cheered(Event):
    # Blurt! stores an event under this name too.
    stored_as = "Rolled"
    times: int


@dataclass(frozen=True)
class Run:
    goal: int
    player: str | None = None
    length: int = 0
    cheered: bool = False


class HatTrick(Game[Run]):
    name = "hat-trick"
    title = "Hat Trick"
    called = "hat trick"
    events = (Cheered,)
    options = HatTrickOptions

    def start(self, started: Started) -> Run:
        return Run(HatTrickOptions.of(started.options).run_to_win)

    def apply(self, run: Run, event: Event) -> Run:
        match event:
            case Cheered():
                return replace(run, cheered=True)
            case RanOut():
                return replace(run, goal=0)
            case Ruled(player=None):
                return replace(run, player=None, length=0)
            case Ruled(player=player):
                return replace(run, player=player, length=run.length + 1 if player == run.player else 1)
        return run

    def winners(self, run: Run) -> tuple[str, ...] | None:
        if run.length < run.goal:
            return None
        return (run.player,) if run.player else ()

    def scene(self, ctx: Context, run: Run) -> Scene[Event]:
        if not run.cheered:
            return Cheered(3)
        clue, _ = ctx.current.deal("easier")
        return (yield from contest(ctx, clue, ctx.sides))

    def announce(self, ctx: Context, before: Run, event: Event, after: Run) -> Scene[None]:
        yield from say(ctx, "Hooray! " * event.times if isinstance(event, Cheered) else self.standings(after))

    def summary(self, options: Options) -> str:
        return f"Win {HatTrickOptions.of(options).run_to_win} clues in a row."

    def standings(self, run: Run) -> str:
        return f"{run.player} has {run.length} of {run.goal}." if run.player else "Nobody has a run."

    def whose_turn(self, run: Run) -> str:
        return "Everybody may answer."

    def view(self, run: Run) -> GameView:
        return GameView(
            self.title, self.standings(run), scores={run.player: run.length} if run.player else {}
        )


GAME = HatTrick()
