"""Feeds inputs to the running scene, and lets commands interrupt it."""

from dataclasses import dataclass, replace

from voice_ref._core.intent import Intent
from voice_ref._core.messages import (
    Arranged,
    Disrupted,
    ForTheClass,
    Input,
    MoveOn,
    OpenClass,
    OpenDeck,
    OpenGame,
    Picked,
    Quit,
    Request,
    Sat,
    Served,
    Spoken,
    Tapped,
    Tick,
    Typed,
)
from voice_ref._core.options import Options
from voice_ref._core.speech import Match, Utterance
from voice_ref._core.view import Hand, View
from voice_ref._language import labels, lines
from voice_ref._language.understanding.understander import Understander
from voice_ref._referee import addressing, views
from voice_ref._referee.arranging import arrange
from voice_ref._referee.commands.catalogue import command_named, commands_of
from voice_ref._referee.commands.command import Command
from voice_ref._referee.commands.controls import recover
from voice_ref._referee.commands.corrections import is_about_this_clue
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.game import Games, HostContext, default_options
from voice_ref._referee.lobby import change_deck, change_game
from voice_ref._referee.main_scene import main_scene
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.roles import Sender
from voice_ref._referee.scene import Cue, Resumed, Scene, Wait
from voice_ref._referee.setup import Setup, Unfinished
from voice_ref._referee.state.clock import Clock
from voice_ref._referee.state.conversation import Conversation
from voice_ref._referee.state.current_game import CurrentGame
from voice_ref._referee.state.dialogue import Dialogue
from voice_ref._referee.state.enrolment import Enrolment
from voice_ref._referee.state.last_clue import LastClue
from voice_ref._referee.state.roster import Roster
from voice_ref._referee.talk import after_the_statement
from voice_ref._referee.typed import cues_from, tap


@dataclass(frozen=True)
class _Interruption:
    name: str
    scene: Scene[None]
    only_talks: bool = False
    command: Command | None = None

    @property
    def can_wait(self) -> bool:
        return self.command is not None and self.command.can_wait


class Referee:
    """Takes inputs and returns requests. It does no I/O and reads no clock."""

    def __init__(self, games: Games, setup: Setup) -> None:
        self._outbox: list[Request] = []
        send = self._outbox.append
        clock = Clock()
        roster = Roster()
        defaults = default_options(games)
        dialogue = Dialogue(clock, send, setup.seed)
        enrolment = Enrolment(send)
        current = CurrentGame(setup, games[setup.game], defaults, roster, enrolment, dialogue, send)
        understander = Understander(commands_of(games), setup.encoder)
        last_clue = LastClue(send)
        talk = Conversation(clock, dialogue)
        self.ctx = HostContext(
            setup, send, clock, dialogue, roster, enrolment, current, last_clue, talk, understander, games
        )
        self.waiting = Wait()
        # The last deadline that the screens counted down to, and how far off it was at first.
        self._countdown = (0.0, 0.0)
        self.finished = False
        self._main = main_scene(self.ctx)
        self._interruptions: list[_Interruption] = []
        self._interrupted_at: float | None = None
        self._interrupted_log = current.log
        # For the scene underneath, in place of `Resumed`.
        self._appeal: Intent | None = None
        # A doubtful command to which the table has just said yes.
        self._confirmed: Intent | None = None
        self._last_remark: Utterance | None = None

    def start(self) -> list[Request]:
        self._step(None)
        return self._requests()

    def handle(self, given: Input) -> list[Request]:
        if self.finished:
            return []
        ctx = self.ctx
        if isinstance(given, Tick):
            ctx.clock.advance(given)
            ctx.enrolment.advance(given.now)
        elif isinstance(given, Spoken):
            ctx.dialogue.note_spoken()
        elif isinstance(given, Typed | Picked | Tapped | Intent) or (
            isinstance(given, Utterance) and given.clear
        ):
            ctx.clock.note_activity()
        sender = Sender.of(given)
        for cue in self._cues(given):
            if isinstance(cue, Utterance) and not cue.meaning:
                self._hear(cue, sender)
            elif isinstance(cue, Intent):
                self._obey(cue, sender)
            else:
                self._step(cue)
        return self._requests()

    def carry_on(self, unfinished: Unfinished) -> list[Request]:
        """A saved game takes the place of whatever was going on."""
        return self._load(change_game(self.ctx, unfinished))

    def use_deck(self, dealer: Dealer, game: str, options: Options) -> list[Request]:
        """For the next game, which is `game` with these `options`."""
        return self._load(change_deck(self.ctx, dealer, game, options))

    def view(self) -> View:
        return views.view(self.ctx, self.waiting.deadline, self._countdown[1])

    def interpret(self, heard: Utterance) -> addressing.Understood:
        """What it makes of speech. Nothing is changed."""
        attending = bool(self._interruptions) and self._interruptions[-1].name == "attend"
        whole = addressing.sentence_so_far(self.ctx, self._last_remark, heard)
        return addressing.interpret(self.ctx, heard, whole, attending=attending)

    def hands(self) -> dict[str, Hand]:
        """By phone."""
        roster = self.ctx.roster
        return {roster.seats[player]: views.hand(self.ctx, player) for player in roster.phones}

    def _load(self, scene: Scene[None]) -> list[Request]:
        self._begin_loading(scene)
        return self._requests()

    def _begin_loading(self, scene: Scene[None]) -> None:
        self.ctx.clock.note_activity()
        self._drop_commands(pause_too=True)
        self._interrupt(_Interruption("load", scene))

    def _requests(self) -> list[Request]:
        requests = self._outbox.copy()
        self._outbox.clear()
        return requests

    def _cues(self, given: Input) -> list[Cue]:
        ctx = self.ctx
        tick = Tick(ctx.clock.now, ctx.clock.heard_until)
        match given:
            case Sat():
                ctx.roster.note_phone(given.player, given.phone)
                ctx.current.save_seats()
                return [tick]
            case Served():
                ctx.current.note_served(given)
                return []
            case OpenGame() | OpenDeck() | OpenClass() | ForTheClass() | MoveOn():
                return []
            case Arranged():
                if not ctx.current.under_way:
                    self._begin_loading(arrange(ctx, given))
                return []
            case Disrupted():
                if not ctx.dialogue.paused:
                    self._drop_commands()
                    self._interrupt(_Interruption("recover", recover(ctx, given.explanation)))
                return []
            case Picked() | Tapped() | Intent() if given.prompt not in (None, ctx.dialogue.prompt_number):
                return []
            case Tapped():
                return [reply, tick] if (reply := tap(ctx, given)) else []
            case Typed():
                return [*cues_from(ctx, given), tick]
        return [given]

    def _hear(self, heard: Utterance, sender: Sender) -> None:
        if addressing.is_echo(self.ctx, heard):
            return
        if not self.ctx.roster.company.known_by_voice and not heard.speakers:
            heard = replace(heard, speakers=self.ctx.players)
        running = self._interruptions
        may_reply = sender.may_reply(self.ctx, running[-1].command if running else None)
        if may_reply:
            views.overhear(self.ctx, heard)
        intent, remark = self.interpret(heard)
        # "Referee, we are close" is not followed, but "a bit longer" may be about to come.
        whole = addressing.sentence_so_far(self.ctx, self._last_remark, heard)
        self._last_remark = whole if intent.command in ("unclear", "nothing") or not intent.sure else None
        if remark is None:
            self._obey(intent, sender)
        elif heard.match is Match.RIGHT and self._gives_way():
            self._drop_commands()
            self._resume()
            self._step(remark)
        elif may_reply:
            self._step(remark)
        if heard.clear:
            self.ctx.conversation.note_remark(heard, intent)

    def _gives_way(self) -> bool:
        """Whether a right answer cuts the running command short, so that its question traps nobody."""
        running = self._interruptions
        dialogue = self.ctx.dialogue
        return bool(running) and not dialogue.paused and (running[0].only_talks or dialogue.prompt.racing)

    def _obey(self, intent: Intent, sender: Sender, *, checked: bool = False) -> None:
        ctx = self.ctx
        intent = replace(intent, sent_by=sender.phone)
        if not (command := command_named(ctx, intent.command)):
            return
        applies = command.applies(ctx, intent)
        if not applies and not intent.addressed:
            return
        if not sender.may_give(ctx, command):
            return ctx.dialogue.give_receipt(sender.phone, labels.NOT_ALLOWED)
        by_tap = sender.needs_a_tap(ctx, command)
        if not checked:
            ctx.dialogue.note_command(tapped=intent.tapped or by_tap)
        if command.is_a_power and applies:
            ctx.conversation.note_request(intent, ctx.current.log)
        if applies and (by_tap or not intent.sure):
            self._drop_commands()
            self._interrupt(_Interruption("check", self._check(command, intent, by_tap), True, command))
            return
        # A command replaces another that is still running; only a pause outlasts it.
        self._drop_commands(pause_too=command.ends_a_pause)
        scene = self._command_scene(command, intent, checked)
        self._interrupt(_Interruption(command.name, scene, command.only_talks, command))

    def _check(self, command: Command, intent: Intent, by_tap: bool) -> Scene[None]:
        if by_tap:
            self.ctx.dialogue.start_saying(lines.ANSWER_ON_THE_SCREEN)
        self._confirmed = yield from command.check(self.ctx, intent)

    def _command_scene(self, command: Command, intent: Intent, checked: bool) -> Scene[None]:
        if intent.sent_by and command.is_a_power and self.ctx.current.started and command.name != "resume":
            self.ctx.dialogue.start_saying(lines.FROM_A_PHONE.format(intent.sent_by))
        this_clue = yield from is_about_this_clue(self.ctx, intent)
        if this_clue:
            self._appeal = intent
        elif this_clue is not None:
            yield from command.run(self.ctx, intent, checked=checked)

    def _step(self, cue: Cue | None) -> None:
        """Run the topmost scene until it waits. None begins it."""
        if self.finished:
            return
        scene = self._interruptions[-1].scene if self._interruptions else self._main
        try:
            self.waiting = next(scene) if cue is None else scene.send(cue)
            if (deadline := self.waiting.deadline) and deadline != self._countdown[0]:
                self._countdown = (deadline, deadline - self.ctx.clock.now)
        except StopIteration:
            self.finished = Quit() in self._outbox
            if not self.finished:
                self._end_interruption()
                confirmed = self._confirmed
                self._confirmed = None
                if confirmed:
                    self._obey(confirmed, Sender(confirmed.sent_by), checked=True)
                else:
                    self._resume()

    def _interrupt(self, interruption: _Interruption) -> None:
        prompt = self.ctx.dialogue.prompt
        if self._interrupted_at is None:
            self._interrupted_at = self.ctx.clock.now
            self._interrupted_log = self.ctx.current.log
        self._interruptions.append(
            replace(interruption, scene=after_the_statement(self.ctx, interruption.scene))
        )
        listening = interruption.only_talks and prompt.racing and not self.ctx.current.abandoned
        if not (interruption.can_wait and self.ctx.dialogue.stating):
            self.ctx.dialogue.stop_speaking()
        self.ctx.dialogue.suspend(
            Prompt(prompt.listen, prompt.clue, prompt.answers) if listening else Prompt()
        )
        self._step(None)

    def _end_interruption(self) -> None:
        self._interruptions.pop()
        self.ctx.dialogue.restore()

    def _drop_commands(self, *, pause_too: bool = False) -> None:
        while self._interruptions and (pause_too or self._interruptions[-1].name != "pause"):
            self._end_interruption()

    def _resume(self) -> None:
        """Give the table back to the game, unless it is paused."""
        if self.ctx.current.log is not self._interrupted_log:
            # The game that was paused has been left.
            self._drop_commands(pause_too=True)
        if self._interruptions:
            self.waiting = Wait()
            return
        cue = self._appeal or Resumed(self.ctx.clock.now - (self._interrupted_at or 0))
        self._interrupted_at = self._appeal = None
        if self.ctx.current.abandoned:
            self.ctx.current.note_fresh_scene()
            self._main = main_scene(self.ctx)
            self._step(None)
        else:
            self._step(cue)
