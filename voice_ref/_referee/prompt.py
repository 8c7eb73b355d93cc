"""What the running scene has open. A command suspends it, and gives it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.speech import Listen, Utterance
from voice_ref._core.view import Highlight
from voice_ref._referee.buttons import Button

PAUSED = Moment("paused")


@dataclass(frozen=True)
class Prompt:
    """By itself, a question, or nothing at all."""

    listen: Listen = field(default_factory=Listen)
    clue: str = ""
    # The answers in play, which no screen may show.
    answers: tuple[str, ...] = ()
    answering: tuple[str, ...] = ()
    # Who may answer, where the position does not show it.
    status: str = ""
    buttons: Sequence[Button] = ()
    # Tells whether an utterance answers the open question; anything else may be a command.
    is_reply: Callable[[Utterance], bool] | None = None
    # The kind of question, where its replies are understood as intents.
    moment: Moment | None = None
    # Tells whether a command may be about the clue in play.
    takes: Callable[[Intent], bool] | None = None
    # What is asked, for a phone to show above its buttons.
    question: str = ""
    # The ruling that is being announced.
    highlight: Highlight | None = None

    @classmethod
    def of(cls, prompt: "Prompt") -> Self:
        """The prompt if it is of this kind, and otherwise an empty one."""
        return prompt if isinstance(prompt, cls) else cls()

    @property
    def racing(self) -> bool:
        return bool(self.answers and self.listen.answers)

    @property
    def at_stake(self) -> tuple[str, ...]:
        return () if Racing.of(self).ruled else self.listen.answers


@dataclass(frozen=True, kw_only=True)
class Racing(Prompt):
    """The first to say the word has it."""

    readers: tuple[str, ...] = ()
    # The phones that the readers had when it opened. One that takes their seat later is not told the answer.
    readers_phones: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    # A side has bid for this clue, and must play it as it is.
    binding: bool = False
    # The ruling is made, and the word is listened for only to time a runner-up.
    ruled: bool = False


@dataclass(frozen=True, kw_only=True)
class HandIn(Prompt):
    """Each gives something in secret. A reply that is also a question to the referee is left to the scene."""

    writers: tuple[str, ...] = ()
    # Whose answer a line from the keyboard is.
    typist: str | None = None
    # Who may pick from their hand.
    pickers: tuple[str, ...] = ()
    # Shown on the laptop and the table screen, while everybody else looks away.
    card: str = ""
