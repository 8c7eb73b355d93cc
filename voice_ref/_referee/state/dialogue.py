"""What the referee is saying, and what it is waiting to hear."""

import math
import random
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.messages import InPlay, Say, Send, StopSpeaking
from voice_ref._core.view import Overheard, Receipt
from voice_ref._language.names import respelled
from voice_ref._referee.prompt import PAUSED, Prompt
from voice_ref._referee.state.clock import Clock


class Dialogue:
    def __init__(self, clock: Clock, send: Send, seed: int) -> None:
        self._clock = clock
        self._send = send
        self.prompt = Prompt()
        # Changes whenever something new is asked for, so that a late tap can be refused.
        self.prompt_number = 0
        # A written answer is late only if it was sent before this prompt, and so was for another word.
        self.answers_from = 0
        self._suspended: list[Prompt] = []
        self.speaking = False
        self.last_said: Say | None = None
        # A statement that has been begun, and not yet said to its end.
        self.statement: Say | None = None
        self.began_at = self.ended_at = 0.0
        self.first_ended_at = math.inf
        # Whether the latest command came in the middle of a line, and whether from a screen.
        self.cut_off = self.commanded_by_tap = False
        self.heard: deque[Overheard] = deque(maxlen=4)
        # By player, and None for the table screen.
        self.receipts: dict[str | None, Receipt] = {}
        self._sounds: dict[str, str] = {}
        self._mentions = Counter[tuple[object, ...]]()
        self._variety = random.Random(seed)
        self._recent: deque[str] = deque(maxlen=6)

    @property
    def game_prompt(self) -> Prompt:
        """The game's own, even while a command runs."""
        return self._suspended[0] if self._suspended else self.prompt

    @property
    def interrupted(self) -> bool:
        return bool(self._suspended)

    @property
    def paused(self) -> bool:
        return PAUSED in (prompt.moment for prompt in (*self._suspended, self.prompt))

    @property
    def interrupted_prompt(self) -> Prompt:
        return self._suspended[-1]

    def open(self, prompt: Prompt) -> None:
        if prompt.listen != self.prompt.listen:
            self._send(prompt.listen)
        if prompt.at_stake != self.prompt.at_stake:
            self._send(InPlay(bool(prompt.at_stake)))
        self.prompt = prompt

    def suspend(self, meanwhile: Prompt) -> None:
        self._suspended.append(self.prompt)
        self.open(meanwhile)

    def restore(self) -> None:
        self.stop_speaking()
        self.open(self._suspended.pop())

    def refuse_earlier_taps(self, *, answers_too: bool = False) -> None:
        self.prompt_number += 1
        if answers_too:
            self.answers_from = self.prompt_number

    def start_saying(self, line: str | Say) -> None:
        self.last_said = Say(line) if isinstance(line, str) else line
        self.speaking = True
        self.began_at = self._clock.now
        said = self.last_said.spoken or self.last_said.text
        sounded = said if self.last_said.is_clue else respelled(said, self._sounds)
        self._send(self.last_said if sounded == said else replace(self.last_said, spoken=sounded))

    def note_sounds(self, sounds: dict[str, str]) -> None:
        """How each name is pronounced."""
        self._sounds = sounds

    def stop_speaking(self) -> None:
        if self.speaking:
            self.speaking = False
            self.first_ended_at = min(self.first_ended_at, self._clock.now)
            self._send(StopSpeaking())

    def note_spoken(self) -> None:
        if self.speaking and self.statement is self.last_said:
            self.statement = None
        self.speaking = False
        self.ended_at = self._clock.now
        self.first_ended_at = min(self.first_ended_at, self.ended_at)

    def start_stating(self, line: str | Say) -> None:
        """As `start_saying`, for a line of the game's that a mere question should not cut off."""
        self.start_saying(line)
        self.statement = self.last_said

    @property
    def stating(self) -> bool:
        return self.speaking and self.statement is self.last_said

    def note_command(self, *, tapped: bool) -> None:
        self.cut_off = self.speaking
        self.commanded_by_tap = tapped

    def note_heard(self, remark: Overheard) -> None:
        self.heard.append(remark)

    def forget_heard(self) -> None:
        self.heard.clear()

    def give_receipt(
        self, player: str | None, remark: str = "", *, taken: bool = True, confidential: bool = False
    ) -> None:
        number = self.receipts.get(player, Receipt()).number + 1
        self.receipts[player] = Receipt(number, taken, remark, confidential)

    def count(self, *subject: object) -> int:
        """How often this has come up before, so that it is explained only the first time."""
        self._mentions[subject] += 1
        return self._mentions[subject] - 1

    def times_counted(self, *subject: object) -> int:
        return self._mentions[subject]

    def pick(self, lines: Sequence[str]) -> str:
        """One of several ways to say a thing, avoiding those just used."""
        self._recent.append(
            self._variety.choice([line for line in lines if line not in self._recent] or lines)
        )
        return self._recent[-1]
