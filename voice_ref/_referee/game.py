"""What the referee needs from a game: its rules, and how it is hosted."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from voice_ref._core.events import Event, Ruled, Seated
from voice_ref._core.log import GameLog
from voice_ref._core.options import Options
from voice_ref._core.printed import Section
from voice_ref._core.rules import P, Rules, Step
from voice_ref._core.side import LARGEST_TABLE, Side, listed, players_of
from voice_ref._core.view import Award, Hand, Highlight
from voice_ref._language import lines
from voice_ref._language.options import Choice
from voice_ref._language.understanding.plain import Wording
from voice_ref._referee import highlights
from voice_ref._referee.context import Context
from voice_ref._referee.scene import Scene


class Game(Rules[P]):
    # A pattern for how a table asks for this game.
    called: str
    # A pattern for a question about the rules, to its answer.
    topics: Mapping[str, str] = {}
    choices: tuple[Choice, ...] = ()
    fewest_players = 1
    most_players = LARGEST_TABLE
    # Its own `Command`s. One that has a shared command's name takes its place in this game.
    commands: Sequence[Wording] = ()
    # Whether it races for the deck's clues, and so cannot be played with a bare list of words.
    needs_clues = False
    # About how long a turn takes, until a game has shown its own pace.
    turn_seconds = 15.0

    @abstractmethod
    def scene(self, ctx: Context, position: P) -> Scene[Event]:
        """Talk and listen until the next thing has happened. It may be abandoned and begun again."""

    @abstractmethod
    def announce(self, ctx: Context, before: P, event: Event, after: P) -> Scene[None]: ...

    @abstractmethod
    def summary(self, options: Options) -> str:
        """The rules in half a minute."""

    def objection(self, players: int, position: P | None = None) -> str | None:
        if self.fewest_players <= players <= self.most_players:
            return None
        return lines.PLAYER_COUNT.format(self.title, self.fewest_players, self.most_players)

    def hand(self, log: GameLog[P], player: str, phone: str) -> Hand:
        """What this player may be shown on this phone."""
        return Hand()

    def highlight(self, ctx: Context, before: P, event: Event, after: P) -> Highlight | None:
        """What the screens show while this is announced."""
        if not isinstance(event, Ruled):
            return None
        return highlights.of_a_ruling(ctx, event, self.view(before), self.view(after))

    def awards(self, log: GameLog[P], *, timed: bool) -> Sequence[Award]:
        """One true, kind thing about each player, for the podium."""
        return ()

    def dictation(self, log: GameLog[P]) -> str:
        """The spelling word in play, as somebody would read it out."""
        return ""

    def describe(self, act: Step[P]) -> str:
        """One of its own acts, as "undo" names it."""
        return self.word_of(act)

    def taking_back(self, now: P, then: P) -> str:
        """What the table must put back, before it is told a corrected ruling."""
        return lines.WITHOUT_THAT_RULING.format(self.standings(then))

    def ending(self, ctx: Context, position: P) -> str:
        """For a game whose end has come, or changed, by a correction."""
        return lines.who_wins(ctx.current.log.sides, self.winners(position) or ())

    def introduction(self, sides: Sequence[Side]) -> str:
        return lines.WELCOME.format(listed(players_of(sides)))

    def welcome(self, ctx: Context, name: str) -> str:
        """For somebody who has just been seated."""
        seated = ctx.current.log.last(Seated)
        return (lines.WELCOME_AGAIN if seated and seated.returning else lines.WELCOME).format(name)

    def reminder(self, ctx: Context, name: str) -> str:
        """For a regular, of any help that they had last time and will have again."""
        return ""

    def sides_for(self, ctx: Context, people: tuple[Side, ...]) -> tuple[Side, ...]:
        """Those who will play: these people, and any pawn of the referee's."""
        return people

    def prelude(self, ctx: Context) -> Scene[None]:
        """Whatever comes before the next step, and is no part of the game."""
        yield from ()

    def farewell(self, ctx: Context, leavers: Sequence[str]) -> str:
        return lines.FAREWELL.format(listed(leavers))

    def cost_of_undoing(self, struck: Sequence[Event]) -> str:
        """A warning, if somebody's work would go."""
        return ""

    def cost_of_leaving(self, position: P, leavers: Sequence[str]) -> str:
        """A warning, if the others would lose something."""
        return ""

    def rule_sheet(self, options: Options) -> Sequence[Section]:
        """What `voice-ref print` prints for this game."""
        return ()


Games = Mapping[str, Game[Any]]


def default_options(games: Games) -> Options:
    return {name: value for game in games.values() for name, value in asdict(game.options()).items()}


@dataclass(frozen=True)
class HostContext(Context):
    """For the scenes that stand outside any one game, and may start another."""

    games: Games

    @property
    def game(self) -> Game[Any]:
        return self.games[self.current.name]

    def objection(self, game: Game[Any]) -> str | None:
        """Why these people cannot start this game with this deck."""
        if game.needs_clues and self.current.dealer.dictates:
            return lines.NEEDS_CLUES.format(game.title)
        return game.objection(len(self.players))

    @property
    def no_room(self) -> str | None:
        """Why nobody else can join. Between games there is room, since the next game is not settled."""
        company = self.roster.company
        if len(players_of(self.roster.table)) >= company.most_players:
            return lines.no_room(company)
        if self.current.under_way:
            return self.game.objection(len(self.players) + 1, self.current.log.position)
        return None

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(game.title.replace("!", "") for game in self.games.values())

    @property
    def option_phrases(self) -> tuple[str, ...]:
        return tuple(phrase for choice in self.situation.choices for phrase in choice.phrases)
