"""Blurt! Junior, as the referee sees it."""

from collections.abc import Sequence

from voice_ref._core.events import Event, Judgement, Ruled, Started
from voice_ref._core.log import GameLog
from voice_ref._core.options import Options
from voice_ref._core.rules import Correction, Replayed, Step, corrected_ruling
from voice_ref._core.side import players_of
from voice_ref._core.view import Award, GameView, Hand, Highlight
from voice_ref._games.junior import lines, rules, scenes, showing
from voice_ref._games.junior.correcting import COMMANDS
from voice_ref._games.junior.events import EVENTS, Answered, Marked, WordAsked
from voice_ref._games.junior.options import CHOICES, JuniorOptions
from voice_ref._games.junior.results import results, to_practise
from voice_ref._games.junior.rules import Position
from voice_ref._games.track import board
from voice_ref._games.track.game import TrackGame
from voice_ref._games.track.lines import standings
from voice_ref._language.text import sentences
from voice_ref._referee.context import Context
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say, wait_for_quiet

_MOVING_PAWNS_SECONDS = 1.5


class Junior(TrackGame[Position]):
    name = "junior"
    title = "Blurt! Junior"
    called = "junior|spelling game"
    events = EVENTS
    topics = lines.TOPICS
    options = JuniorOptions
    choices = CHOICES
    turn_seconds = 40.0
    commands = (*TrackGame.commands, *COMMANDS)

    def start(self, started: Started) -> Position:
        return rules.start(started)

    def apply(self, position: Position, event: Event) -> Position:
        return rules.apply(position, event)

    def winners(self, position: Position) -> tuple[str, ...] | None:
        return players_of(lines.finalists(position)) if position.over else None

    def scene(self, ctx: Context, position: Position) -> Scene[Event]:
        return scenes.play_off(ctx, position) if position.finalists else scenes.word(ctx)

    def announce(self, ctx: Context, before: Position, event: Event, after: Position) -> Scene[None]:
        for line in lines.announcement(ctx, before, event, after):
            yield from say(ctx, line)
        yield from wait_for_quiet(ctx, _MOVING_PAWNS_SECONDS)

    def replay(self, position: Position, event: Event, played_from: Position) -> Replayed[Position]:
        if isinstance(event, Marked):
            return Replayed(rules.apply(position, event))
        return super().replay(position, event, played_from)

    def overrule(self, ruling: Step[Position], correction: Correction) -> Judgement | None:
        if isinstance(ruling.event, Ruled):
            return corrected_ruling(ruling.event, correction, ruling.before.position.finalists)
        return None

    def describe(self, act: Step[Position]) -> str:
        return lines.act(act.event, act.before.sides) or self.word_of(act)

    def cost_of_undoing(self, struck: Sequence[Event]) -> str:
        if words := [event.answer for event in struck if isinstance(event, Marked) and not event.corrects]:
            return lines.LOSES_THE_WORD.format(words[0])
        return lines.LOSES_AN_ANSWER if any(isinstance(e, Answered) and e.attempt for e in struck) else ""

    def ending(self, ctx: Context, position: Position) -> str:
        return sentences(super().ending(ctx, position), *lines.closing(ctx, position))

    def hand(self, log: GameLog[Position], player: str, phone: str) -> Hand:
        """A tablet that takes a pupil's seat is not shown what they wrote on another."""
        theirs = [each for each in results(log) if each.player == player] if log.position.over else []
        own = [each for each in theirs if each.work.own and (each.work.phone == phone or not each.team)]
        teams = [each for each in theirs if not each.work.own and each.work.corrected_for != "pupil"]
        return Hand(to_practise=to_practise(own), team_to_practise=to_practise(teams))

    def highlight(self, ctx: Context, before: Position, event: Event, after: Position) -> Highlight | None:
        if isinstance(event, Marked):
            return showing.highlight(ctx, event)
        return super().highlight(ctx, before, event, after)

    def awards(self, log: GameLog[Position], *, timed: bool) -> Sequence[Award]:
        marked = log.standing_of(Marked)
        return [Award(side.name, side.colour, lines.kind_word(marked, side)) for side in log.sides]

    def dictation(self, log: GameLog[Position]) -> str:
        return next((asked.clue.dictation for asked in reversed(log.asides(WordAsked))), "")

    def between_turns(self, position: Position) -> bool:
        return not position.finalists

    def summary(self, options: Options) -> str:
        return lines.summary(JuniorOptions.of(options))

    def standings(self, position: Position) -> str:
        return standings(position.sides, position.spaces)

    def whose_turn(self, position: Position) -> str:
        return lines.whose_turn(position)

    def view(self, position: Position) -> GameView:
        shown = board.track_view(board.board_for(position.options, position.sides), position.spaces)
        return GameView(self.title, lines.whose_turn(position), shown, written=not position.finalists)


GAME = Junior()
