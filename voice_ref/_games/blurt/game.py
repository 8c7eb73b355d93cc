"""Blurt!, as the referee sees it."""

from collections.abc import Sequence

from voice_ref._core.events import Event, Judgement, Ruled, Started
from voice_ref._core.log import GameLog
from voice_ref._core.options import Options
from voice_ref._core.rules import Correction, Replayed, Step, corrected_ruling
from voice_ref._core.side import Side, players_of, side_coloured
from voice_ref._core.view import Award, Billing, GameView, Spotlight
from voice_ref._games.blurt import lines, replaying, rules, scenes
from voice_ref._games.blurt.commands import COMMANDS
from voice_ref._games.blurt.levels import level_of
from voice_ref._games.blurt.options import CHOICES, BlurtOptions
from voice_ref._games.blurt.robot import with_robot
from voice_ref._games.blurt.rules import (
    Bid,
    Challenged,
    OpeningRolled,
    Over,
    Position,
    Rolled,
    Rolling,
    Showdown,
    Takeover,
    TieBreak,
    Turn,
)
from voice_ref._games.blurt.warm_up import warm_up
from voice_ref._games.track import board
from voice_ref._games.track.game import TrackGame
from voice_ref._games.track.lines import standings
from voice_ref._games.track.praise import kind_words
from voice_ref._referee.context import Context
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say, wait_for_quiet

_MOVING_PAWNS_SECONDS = 1.0
_BREATH_SECONDS = 0.6


class Blurt(TrackGame[Position]):
    name = "blurt"
    title = "Blurt!"
    called = "blurt|blurb|(normal|ordinary|basic) game"
    events = (OpeningRolled, Rolled, Challenged, Bid)
    topics = lines.TOPICS
    options = BlurtOptions
    choices = CHOICES
    commands = (*TrackGame.commands, *COMMANDS)
    needs_clues = True

    def start(self, started: Started) -> Position:
        return rules.start(started)

    def apply(self, position: Position, event: Event) -> Position:
        return rules.apply(position, event)

    def replay(self, position: Position, event: Event, played_from: Position) -> Replayed[Position]:
        return replaying.replay(position, event, played_from)

    def winners(self, position: Position) -> tuple[str, ...] | None:
        if not isinstance(position.stage, Over):
            return None
        return players_of(side for side in position.sides if side.colour in position.stage.winners)

    def scene(self, ctx: Context, position: Position) -> Scene[Event]:
        return scenes.scene(ctx, position)

    def sides_for(self, ctx: Context, people: tuple[Side, ...]) -> tuple[Side, ...]:
        wanted = BlurtOptions.of(ctx.current.options).opponent
        if wanted == "auto":
            wanted = not ctx.setup.teams and (ctx.voiced or ctx.setup.screen)
        return with_robot(people) if wanted and len(players_of(people)) == 1 else people

    def prelude(self, ctx: Context) -> Scene[None]:
        yield from warm_up(ctx)
        for side in ctx.sides:
            if side.robot and not ctx.dialogue.count("robot"):
                yield from say(ctx, lines.ROBOT_PLAYS.format(side.name, side.colour))

    def reminder(self, ctx: Context, name: str) -> str:
        level = level_of(ctx, Side("", (name,)))
        return lines.LEVELS[level].format(name) if level else ""

    def announce(self, ctx: Context, before: Position, event: Event, after: Position) -> Scene[None]:
        if line := lines.announcement(ctx, before, event, after):
            yield from say(ctx, line)
        if isinstance(event, Ruled):
            yield from wait_for_quiet(ctx, _MOVING_PAWNS_SECONDS if event.sides else _BREATH_SECONDS)

    def overrule(self, ruling: Step[Position], correction: Correction) -> Judgement | None:
        if not isinstance(ruled := ruling.event, Ruled):
            return None
        may_answer = (ruled.bidder,) if ruled.bidder else ruling.played_from.may_answer
        return corrected_ruling(ruled, correction, may_answer)

    def begins_turn(self, ruling: Step[Position]) -> bool:
        return isinstance(ruling.played_from.stage, Turn)

    def between_turns(self, position: Position) -> bool:
        return isinstance(position.stage, Rolling)

    def answerer(self, ruling: Step[Position]) -> str | None:
        bidder = ruling.event.bidder if isinstance(ruling.event, Ruled) else None
        return next((side.players[0] for side in ruling.before.sides if side.colour == bidder), None)

    def describe(self, act: Step[Position]) -> str:
        return lines.act(act.event, act.played_from) or self.word_of(act)

    def summary(self, options: Options) -> str:
        return lines.summary(BlurtOptions.of(options))

    def standings(self, position: Position) -> str:
        return standings(position.sides, position.spaces)

    def whose_turn(self, position: Position) -> str:
        return lines.whose_turn(position)

    def view(self, position: Position) -> GameView:
        die = position.stage.roll if isinstance(position.stage, Turn | TieBreak) else None
        track = board.track_view(position.board, position.spaces)
        return GameView(self.title, lines.whose_turn(position), track, die, feature=_duel(position))

    def awards(self, log: GameLog[Position], *, timed: bool) -> Sequence[Award]:
        # In a class the first pupil stands for the team.
        names = {
            player: (side.title or player, side.colour)
            for side in log.sides
            if not side.robot
            for player in (side.players[:1] if side.title else side.players)
        }
        rulings = [ruled for ruled in log.standing_of(Ruled) if not ruled.player or ruled.player in names]
        words = kind_words(list(names), rulings, timed=timed)
        return [Award(name, colour, words[player]) for player, (name, colour) in names.items()]


def _duel(position: Position) -> Spotlight | None:
    match stage := position.stage:
        case Showdown():
            heading = "Showdown!"
            stake = f"The winner keeps space {position.spaces[stage.holder]}."
        case Takeover():
            heading = "Takeover!"
            stake = "If the challenger wins, they swap places."
        case TieBreak():
            heading = "Tie-break!"
            stake = f"The winner moves {stage.roll}."
        case _:
            return None
    cast = (Billing(side_coloured(position.sides, colour).name, colour) for colour in position.may_answer)
    return Spotlight("duel", heading, detail=stake, cast=tuple(cast))


GAME = Blurt()
