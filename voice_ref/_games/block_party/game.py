"""Block Party, as the referee sees it. Two players climb the Level Track; more play in rounds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from voice_ref._core.events import Configured, Event, Judgement, Started
from voice_ref._core.intent import Intent
from voice_ref._core.log import GameLog
from voice_ref._core.options import Options
from voice_ref._core.printed import Section
from voice_ref._core.rules import Correction, Replayed, Step
from voice_ref._core.side import players_of, side_with
from voice_ref._core.view import Award, GameView, Hand, Highlight, Levels
from voice_ref._games.block_party import ladder, lines, party, replaying, rule_sheet, scenes, showing
from voice_ref._games.block_party.events import (
    EVENTS,
    BonusWon,
    Building,
    Built,
    Chose,
    Guessed,
    HintUsed,
    Stolen,
)
from voice_ref._games.block_party.hands import holding
from voice_ref._games.block_party.ladder import LEVELS, Ladder
from voice_ref._games.block_party.options import CHOICES, BlockPartyOptions
from voice_ref._games.block_party.party import Party
from voice_ref._games.block_party.sitting_out import SIT_OUT
from voice_ref._games.block_party.telling import build_told_by
from voice_ref._referee.commands.catalogue import shared
from voice_ref._referee.context import Context
from voice_ref._referee.game import Game, HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say, wait_for_quiet

Position = Party | Ladder

_AFTER_A_RULING_SECONDS = 1.5
_GIVING_A_HINT_SECONDS = 3.0


def _rename(ctx: HostContext, intent: Intent) -> Scene[None]:
    return say(ctx, lines.NAMES_ARE_FIXED) if ctx.current.under_way else shared("rename").scene(ctx, intent)


def _hint(ctx: HostContext, intent: Intent) -> Scene[None]:
    """The same as the Guesser's own call of "hint"."""
    before = ctx.current.log.position
    moment = ctx.dialogue.game_prompt.moment
    if not isinstance(before, Ladder):
        return say(ctx, lines.HINTS_ARE_FOR_TWO)
    if not before.hints:
        return say(ctx, lines.NO_HINT_LEFT)
    if not moment or moment.name != "guessing":
        return say(ctx, lines.HINT_WHEN_GUESSING)
    ctx.current.abandon_scene()
    ctx.current.record(HintUsed())
    return ctx.game.announce(ctx, before, HintUsed(), ctx.current.log.position)


class BlockParty(Game[Position]):
    name = "block-party"
    title = "Block Party"
    called = "block ?party|building game"
    events = EVENTS
    fewest_players = 2
    most_players = 6
    topics = lines.TOPICS
    options = BlockPartyOptions
    choices = CHOICES
    commands = (
        replace(shared("rename"), scene=_rename),
        replace(shared("hint"), scene=_hint, only_talks=False),
        SIT_OUT,
    )
    turn_seconds = 180.0

    def objection(self, players: int, position: Position | None = None) -> str | None:
        if isinstance(position, Ladder):
            return lines.FOR_TWO
        if position is not None and players < min(party.ROUNDS):
            return lines.TOO_FEW.format(min(party.ROUNDS))
        return super().objection(players)

    def start(self, started: Started) -> Position:
        players = players_of(started.sides)
        return (
            ladder.start(players, BlockPartyOptions.of(started.options))
            if len(players) == 2
            else party.start(players)
        )

    def apply(self, position: Position, event: Event) -> Position:
        if isinstance(event, Configured):
            return position
        return ladder.apply(position, event) if isinstance(position, Ladder) else party.apply(position, event)

    def winners(self, position: Position) -> tuple[str, ...] | None:
        return position.winners

    def scene(self, ctx: Context, position: Position) -> Scene[Event]:
        return (
            scenes.ladder_scene(ctx, position)
            if isinstance(position, Ladder)
            else scenes.party_scene(ctx, position)
        )

    def announce(self, ctx: Context, before: Position, event: Event, after: Position) -> Scene[None]:
        if line := lines.announcement(ctx, before, event, after):
            yield from say(ctx, line)
        if isinstance(event, Judgement | HintUsed) and not (
            isinstance(after, Party) and after.round and after.round.missed
        ):
            seconds = _GIVING_A_HINT_SECONDS if isinstance(event, HintUsed) else _AFTER_A_RULING_SECONDS
            yield from wait_for_quiet(ctx, seconds)

    def replay(self, position: Position, event: Event, played_from: Position) -> Replayed[Position]:
        if isinstance(position, Ladder) or isinstance(played_from, Ladder) or isinstance(event, Configured):
            return super().replay(position, event, played_from)
        try:
            return cast(Replayed[Position], replaying.replay(position, event, played_from))
        except ValueError:
            return Replayed(position, lapsed=True)

    def overrule(self, ruling: Step[Position], correction: Correction) -> Judgement | None:
        event = ruling.event
        then = ruling.played_from
        now = ruling.before.position
        credited = bool(correction.players)
        if isinstance(event, Guessed) and set(correction.players) <= {then.guesser}:
            return event if credited == event.right else Guessed(credited, guess=event.guess)
        if isinstance(event, Stolen) and isinstance(then, Party) and len(correction.players) < 2:
            if not credited:
                return replace(event, right=False) if event.thief else None
            if (thief := correction.players[0]) in then.thieves:
                return Stolen(thief, event.right or correction.complaint != "was", event.guess)
        if isinstance(event, BonusWon) and isinstance(now, Party) and now.round:
            if correction.players == event.players and self.between_turns(ruling.after.position):
                return event
            named = now.round.named
            return BonusWon(correction.players, named) if set(correction.players) <= set(named) else None
        return None

    def begins_turn(self, ruling: Step[Position]) -> bool:
        return isinstance(ruling.event, Guessed)

    def between_turns(self, position: Position) -> bool:
        return (position.built if isinstance(position, Ladder) else position.round) is None

    def answerer(self, ruling: Step[Position]) -> str | None:
        if isinstance(ruling.event, Stolen):
            return ruling.event.thief or ruling.played_from.guesser
        return ruling.played_from.guesser if isinstance(ruling.event, Guessed) else None

    def word_of(self, ruling: Step[Position]) -> str:
        """A build is found by its object, but only by the ruling that told the table what that was."""
        if isinstance(ruling.event, BonusWon):
            return lines.THE_BONUS
        if not (told := build_told_by(ruling.event, ruling.played_from)):
            return ""
        builder, thing = told
        return thing[0] if thing else lines.A_BUILD.format(builder)

    def guess_of(self, ruling: Step[Position]) -> str:
        return ruling.event.guess if isinstance(ruling.event, Guessed | Stolen) else ""

    def describe(self, act: Step[Position]) -> str:
        return lines.act(act.event, act.played_from)

    def cost_of_undoing(self, struck: Sequence[Event]) -> str:
        if any(isinstance(event, Built | Building) for event in struck):
            return lines.LOSES_THE_BUILDS
        return lines.LOSES_A_PICK if any(isinstance(event, Chose) and event.thing for event in struck) else ""

    def hand(self, log: GameLog[Position], player: str, phone: str) -> Hand:
        position = log.position
        held = holding(position.holdings, player)
        built = position.built if isinstance(position, Ladder) else position.round and position.round.built
        own = held.objects if held.phone == phone else ()
        picks = [each for each in log.asides(Chose) if each.player == player]
        picked = picks[-1].thing if picks and picks[-1].phone == phone else ()
        if built:
            picked = next((thing for thing in own if thing == built.objects.get(player)), ())
        return Hand(
            tuple(thing[0] for thing in own),
            tuple(thing[0] for thing in held.built if thing in own),
            picked[0] if picked else None,
            withheld=own != held.objects,
        )

    def highlight(self, ctx: Context, before: Position, event: Event, after: Position) -> Highlight | None:
        return showing.highlight(ctx, before, event, after)

    def awards(self, log: GameLog[Position], *, timed: bool) -> Sequence[Award]:
        words = lines.kind_words(log).items()
        return [Award(name, side_with(log.sides, name).colour, kind) for name, kind in words]

    def cost_of_leaving(self, position: Position, leavers: Sequence[str]) -> str:
        built = isinstance(position, Party) and position.round and position.round.built
        return lines.NO_GUESSER if built and position.guesser in leavers else ""

    def reached(self, position: Position) -> int | None:
        return position.level if isinstance(position, Ladder) else None

    def summary(self, options: Options) -> str:
        return lines.SUMMARY

    def rule_sheet(self, options: Options) -> Sequence[Section]:
        return rule_sheet.sections(BlockPartyOptions.of(options))

    def standings(self, position: Position) -> str:
        return lines.standings(position)

    def whose_turn(self, position: Position) -> str:
        return lines.whose_turn(position)

    def view(self, position: Position) -> GameView:
        builders = position.builders if isinstance(position, Party) else position.players
        roles = dict.fromkeys(builders, "Builder") | {position.guesser: "Guesser"}
        view = GameView(self.title, lines.whose_turn(position), banner=lines.banner(position), roles=roles)
        if isinstance(position, Ladder):
            limits = tuple((level.seconds, level.most_blocks) for level in LEVELS)
            return replace(view, levels=Levels(position.level, position.hearts, position.hints, limits))
        spent = position.round.spent if position.round else ()
        tokens = tuple(name for name in position.builders if name not in spent)
        return replace(view, scores=position.scores, tokens=tokens, feature=showing.feature(position))


GAME = BlockParty()
