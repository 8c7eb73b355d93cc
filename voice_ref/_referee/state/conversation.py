"""What the table has said since the last ruling."""

from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple

from voice_ref._core.events import Ruled, Undone
from voice_ref._core.intent import Intent
from voice_ref._core.log import GameLog
from voice_ref._core.messages import Say
from voice_ref._core.speech import Utterance
from voice_ref._language.text import word_count
from voice_ref._language.understanding.memory import Guess, Memory, Remark
from voice_ref._referee.state.clock import Clock
from voice_ref._referee.state.dialogue import Dialogue

# For this long after a ruling, or a request, "that" may mean it.
_RULING_FRESH_SECONDS = 15.0
_REQUEST_FRESH_SECONDS = 20.0
_CHATTER_SECONDS = 30.0
_MOST_CHATTER = 8
_LONGEST_GUESS_WORDS = 2


class _Request(NamedTuple):
    intent: Intent
    at: float
    # The log as it was then, and its length.
    log: GameLog[Any]
    length: int


class Conversation:
    def __init__(self, clock: Clock, dialogue: Dialogue) -> None:
        self._clock = clock
        self._dialogue = dialogue
        # Wrong guesses at the open clue, and at the last.
        self.guesses: list[Guess] = []
        self.earlier_guesses: list[Guess] = []
        # Each with the referee's line that came before it.
        self._remarks: deque[tuple[Remark, Say | None]] = deque(maxlen=4)
        self._chatter_at: deque[float] = deque(maxlen=_MOST_CHATTER)
        self._request: _Request | None = None
        self._ruled_at: float | None = None

    @property
    def ruling_is_fresh(self) -> bool:
        return self._ruled_at is not None and self._clock.now < self._ruled_at + _RULING_FRESH_SECONDS

    def note_clue(self) -> None:
        self.guesses = []

    def note_guess(self, word: str, speakers: tuple[str, ...]) -> None:
        self.guesses.append(Guess(word, speakers))

    def note_ruling(self) -> None:
        self.earlier_guesses = self.guesses
        self.guesses = []
        self._request = None
        self._ruled_at = self._clock.now
        self._remarks.clear()

    def note_remark(self, heard: Utterance, intent: Intent) -> None:
        speaker = heard.speakers[0] if len(heard.speakers) == 1 else None
        is_chatter = intent.command == "nothing" and word_count(heard.text) > _LONGEST_GUESS_WORDS
        if is_chatter:
            self._chatter_at.append(self._clock.now)
        self._remarks.append((Remark(speaker, intent.named, is_chatter), self._dialogue.last_said))

    def note_request(self, intent: Intent, log: GameLog[Any]) -> None:
        self._request = _Request(intent, self._clock.now, log, len(log.events))

    def memory(self, log: GameLog[Any], last_ruling: int | None) -> Memory:
        now = self._clock.now
        dialogue = self._dialogue
        # Once the referee has spoken, "what was that?" is about its line, and not the talk before.
        remarks = [
            remark if line is dialogue.last_said else remark._replace(is_chatter=False)
            for remark, line in self._remarks
        ]
        memory = Memory(
            clue_is_open=bool(dialogue.game_prompt.answers),
            topic=last_ruling,
            fresh=self.ruling_is_fresh and last_ruling is not None,
            guesses=tuple(self.guesses),
            earlier_guesses=tuple(self.earlier_guesses),
            remarks=remarks,
            # A script's clock stands still, so none of its lines count.
            chatter=sum(now - _CHATTER_SECONDS < at < now for at in self._chatter_at),
        )
        if (request := self._request) and now < request.at + _REQUEST_FRESH_SECONDS:
            standing = any(step.at == request.intent.ruling for step in log.steps)
            memory = replace(
                memory,
                topic=request.intent.ruling if standing else last_ruling,
                fresh=last_ruling is not None,
                request=request.intent,
                granted=dialogue.paused or _is_the_last_change(request, log),
            )
        return _with_winners(memory, log)


def _is_the_last_change(request: _Request, log: GameLog[Any]) -> bool:
    """Whether it was done, and an undo would take back just that."""
    is_a_new_game = request.log is not log
    since = log.events[0 if is_a_new_game else request.length :]
    changes = sum(event.undoable or isinstance(event, Undone) for event in since)
    if is_a_new_game:
        changes += 1
    return request.intent.sure and changes == 1


def _with_winners(memory: Memory, log: GameLog[Any]) -> Memory:
    step = log.step_at(memory.topic) if memory.topic else None
    if step is None or not isinstance(ruled := step.event, Ruled):
        return memory
    names = log.names_now(step)
    first = log.events[step.at]
    tied = [side.players[0] for side in step.before.sides if side.colour in ruled.sides]
    winners = tuple(names.get(name, name) for name in ([ruled.player] if ruled.player else tied))
    overruled = first.player if isinstance(first, Ruled) and first.player != ruled.player else None
    return replace(memory, winners=winners, overruled=names.get(overruled or ""))
