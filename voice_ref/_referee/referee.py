"""Feeds inputs to the running scene, and lets commands interrupt it."""

from dataclasses import dataclass, replace

from voice_ref._core.messages import Disrupted, Input, Phones, Picked, Quit, Request, Say, Spoken, Tick, Typed
from voice_ref._core.speech import Match, Utterance
from voice_ref._core.view import Hand, View
from voice_ref._judging.spoken import normalise
from voice_ref._referee import obeying, showing
from voice_ref._referee.commands import KEYS, after_wake_word, command_in, is_unmistakable
from voice_ref._referee.evening import evening
from voice_ref._referee.overruling import credited
from voice_ref._referee.table import Appeal, Cue, Floor, Plan, Resumed, Scene, Table, Wait
from voice_ref._referee.talk import ask
from voice_ref._referee.typed import cues_from

_JUST_ASKED_SECONDS = 6.0
_OVERRULES = ("was", "right", "wrong", "tie")
# These only talk, so a right answer may cut them short.
_ONLY_TALK = (
    "help",
    "explain",
    "score",
    "turn",
    "slower",
    "faster",
    "louder",
    "quieter",
    "repeat",
    "puzzled",
)


@dataclass
class _Interruption:
    kind: str
    scene: Scene[bool]
    floor_before: Floor


class Referee:
    """Takes inputs and returns requests. It does no I/O and reads no clock."""

    def __init__(self, plan: Plan) -> None:
        self.table = Table(plan)
        self.waiting = Wait()
        self.finished = False
        self._game_names = "|".join(game.called for game in plan.games.values())
        self._evening = evening(self.table)
        self._interruptions: list[_Interruption] = []
        self._interrupted_at: float | None = None
        self._spoke_at = 0.0

    def start(self) -> list[Request]:
        self._step(None)
        return self._requests()

    def handle(self, given: Input) -> list[Request]:
        table = self.table
        if isinstance(given, Tick):
            table.now, table.heard_until = given.now, given.heard_until
        elif isinstance(given, Spoken):
            table.speaking, self._spoke_at = False, table.now
        for cue in self._cues(given):
            if isinstance(cue, Utterance):
                self._hear(cue)
            else:
                self._step(cue)
        return self._requests()

    def view(self) -> View:
        return showing.view(self.table, self.waiting, paused=self._paused())

    def hands(self) -> dict[str, Hand]:
        return showing.hands(self.table)

    def _cues(self, given: Input) -> list[Cue]:
        table = self.table
        match given:
            case Phones():
                table.phones, table.spoilt = given.players, set(given.spoilt)
                return [Tick(table.now, table.heard_until)]
            case Disrupted():
                self._recover(given.explanation)
                return []
            case Typed() | Picked() if given.prompt not in (None, table.prompt):
                return []
            case Typed():
                return [*cues_from(table, given), Tick(table.now, table.heard_until)]
        return [given]

    def _recover(self, explanation: str) -> None:
        if self._paused():
            return
        while self._interruptions:
            self._end_interruption()
        floor = self.table.floor
        self.table.hush()
        racing = bool(floor.answers and floor.listen.answers)
        self._interrupt("recover", obeying.recover(self.table, explanation, racing=racing))

    def _requests(self) -> list[Request]:
        requests, self.table.outbox = self.table.outbox, []
        return requests

    def _paused(self) -> bool:
        return any(interruption.kind == "pause" for interruption in self._interruptions)

    def _game_floor(self) -> Floor:
        return self._interruptions[0].floor_before if self._interruptions else self.table.floor

    def _answers_in_play(self) -> tuple[str, ...]:
        return self._game_floor().answers

    def _step(self, cue: Cue | None) -> None:
        """Run the topmost scene until it waits. None begins it."""
        if self.finished:
            return
        scene = self._interruptions[-1].scene if self._interruptions else self._evening
        try:
            self.waiting = next(scene) if cue is None else scene.send(cue)
        except StopIteration as ended:
            if Quit() in self.table.outbox:
                self.finished = True
            elif ended.value:
                self._begin_afresh()
            else:
                self._end_interruption()
                self._resume()

    def _begin_afresh(self) -> None:
        self._interruptions.clear()
        self._interrupted_at = None
        self._evening = evening(self.table)
        self._step(None)

    def _end_interruption(self) -> None:
        self.table.hush()
        self.table.take_floor(self._interruptions.pop().floor_before)

    def _resume(self) -> None:
        away = 0 if self._interrupted_at is None else self.table.now - self._interrupted_at
        if not self._interruptions:
            self._interrupted_at = None
        self._step(Resumed(away))

    def _hear(self, utterance: Utterance) -> None:
        showing.overhear(self.table, utterance, self._answers_in_play())
        woken = after_wake_word(utterance.text) if utterance.clear else None
        remark = replace(utterance, text=normalise(utterance.text) if woken is None else woken)
        kind = self._command(utterance, remark, woken=woken is not None)
        if kind is not None:
            self._obey(kind, remark)
            return
        if utterance.match is Match.RIGHT and [each.kind in _ONLY_TALK for each in self._interruptions] == [
            True
        ]:
            self._end_interruption()
            self._resume()
        self._step(utterance if woken is None else remark)

    def _command(self, utterance: Utterance, remark: Utterance, *, woken: bool) -> str | None:
        is_reply = self.table.floor.is_reply
        kind = command_in(remark.text, self._game_names)
        if not woken:
            return kind if kind and utterance.clear and self._invites(kind, utterance, remark) else None
        if kind or utterance.match is not Match.WRONG or (is_reply and remark.text and is_reply(remark)):
            return kind
        if not remark.text:
            return "attend"
        # A stray remark about the referee should not stop a clue that people are racing on.
        return None if self.table.voiced and self._answers_in_play() else "puzzled"

    def _invites(self, kind: str, utterance: Utterance, remark: Utterance) -> bool:
        """Whether this command may do without the wake word."""
        table, is_reply = self.table, self.table.floor.is_reply
        if self._interruptions and self._interruptions[-1].kind == "attend":
            return True
        if self._paused() and kind == "carry on":
            return remark.text.endswith(("carry on", "continue", "resume", "unpause", "play on"))
        just_asked = table.speaking or utterance.start <= self._spoke_at + _JUST_ASKED_SECONDS
        if not just_asked or is_reply is None or is_reply(utterance):
            return False
        # While a clue is being settled, "that was me" is a reply that was not understood.
        if kind in _OVERRULES and (
            self._answers_in_play() or (kind == "was" and not credited(table, remark))
        ):
            return False
        return is_unmistakable(remark.text, kind)

    def _obey(self, kind: str, order: Utterance) -> None:
        table = self.table
        was_speaking, last_said = table.speaking, table.last_said
        # A command replaces another that is still running; only a pause outlasts it.
        while self._interruptions and (
            self._interruptions[-1].kind != "pause" or kind in ("carry on", "pause")
        ):
            self._end_interruption()
        floor = table.floor
        if kind in floor.appeals:
            if self._interrupted_at is not None:
                self._resume()
            self._step(Appeal(kind, credited(table, order)))
            return
        table.hush()
        if kind == "carry on":
            self._resume()
            return
        if kind == "repeat":
            # A clue, a question and a line that was cut off all say themselves again on resuming.
            again = was_speaking or floor.answers or floor.is_reply or floor.buttons
            scene = obeying.repeat(table, None if again else last_said)
        else:
            scene = self._scene_for(kind, order)
        self._interrupt(kind, scene)

    def _interrupt(self, kind: str, scene: Scene[bool]) -> None:
        table, floor = self.table, self.table.floor
        self._interruptions.append(_Interruption(kind, scene, floor))
        if self._interrupted_at is None:
            self._interrupted_at = table.now
        keeps_listening = kind in _ONLY_TALK and floor.answers and floor.listen.answers
        table.take_floor(Floor(floor.listen, floor.clue, floor.answers) if keeps_listening else Floor())
        self._step(None)

    def _scene_for(self, kind: str, order: Utterance) -> Scene[bool]:
        table = self.table
        if kind == "attend":
            return _attend(table)
        if kind == "puzzled":
            return obeying.PUZZLED(table, order)
        if kind in obeying.ANY_TIME:
            return obeying.ANY_TIME[kind](table, order)
        if table.log is None:
            return obeying.NOT_YET(table, order)
        obey = obeying.skipping(self._answers_in_play()) if kind == "skip" else obeying.IN_A_GAME[kind]
        return obey(table, order)


def _attend(table: Table) -> Scene[bool]:
    """Having been asked something, the table may give its command without the wake word."""
    yield from ask(table, Say("Yes?"), lambda reply: None, phrases=[key.words for key in KEYS], seconds=4)
    return False
