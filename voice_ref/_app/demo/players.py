"""Synthetic players. They follow the captions, and reach the referee only as sound in the room."""

import random
import re
from collections.abc import Callable, Mapping

from voice_ref._app.demo.room import SimulatedAudio, from_seat
from voice_ref._audio.speech.voices import Voices
from voice_ref._core.clue import Clue
from voice_ref._core.messages import Say, Show
from voice_ref._core.speech import RATE
from voice_ref._ui.screen import Frame

# One voice makes three: played faster, it is higher and comes from a smaller throat.
PITCHES = {"Ann": 1.32, "Bo": 0.8, "Cy": 1.1}
_SENTENCES = {
    "Ann": "I like pancakes with lemon, and I would take them to the moon.",
    "Bo": "Give me a big friendly walrus and some toast, any day of the week.",
    "Cy": "Mostly I dream of jungles, volcanoes and chocolate milk.",
}
_VOICE_GAIN = 0.35
_THINKING_SECONDS = 0.4


class Players:
    def __init__(
        self,
        card: SimulatedAudio,
        voices: Voices,
        clues: Mapping[str, Clue],
        chance: random.Random,
        on_speech: Callable[[str, str], None],
    ) -> None:
        """`clues` is keyed by their text. `on_speech` is told who says what, as they begin."""
        self._card = card
        self._voices = voices
        self._clues = clues
        self._chance = chance
        self._on_speech = on_speech
        self._planned: list[tuple[float, str, str]] = []
        self._last_line = ""
        self._blurt = ("", "")

    def caption(self, line: Say) -> None:
        length = self._card.playback.speech_left / RATE
        self._planned = []
        if line.is_clue:
            self._race(self._clues[line.text], length)
        elif reply := self._reply_to(line.text):
            self._planned = [(self._card.now + length + _THINKING_SECONDS, *reply)]
        self._last_line = line.text

    def notice(self, line: Show) -> None:
        """They have no screen to read it from."""

    def show(self, frame: Frame) -> None:
        while self._planned and self._planned[0][0] <= self._card.now:
            _, name, words = self._planned.pop(0)
            pitch = PITCHES[name]
            speech = self._voices.render(words, round(RATE / pitch), 0.95 / pitch)
            self._card.sound(_VOICE_GAIN * from_seat(speech, list(PITCHES).index(name)), 0)
            self._on_speech(name, words)

    def _race(self, clue: Clue, length: float) -> None:
        duellists = [
            name for name in PITCHES if name in self._last_line and re.search("only|against", self._last_line)
        ]
        winner, other = self._chance.sample(duellists or list(PITCHES), 2)
        at = self._card.now + length * self._chance.uniform(0.6, 1.2)
        if self._chance.random() < 0.4:
            guess = self._chance.choice([wrong for wrong in self._clues.values() if wrong is not clue])
            self._planned.append((at, other, f"{guess.answer}?"))
            at += 1.8
        self._blurt = (winner, self._chance.choice(("{}!", "{}!", "Is it {}?")).format(clue.answer))
        self._planned += [(at, *self._blurt), (at + 4, *self._blurt)]

    def _reply_to(self, text: str) -> tuple[str, str] | None:
        named = next((name for name in PITCHES if text.startswith(name) or f" {name}," in text), None)
        blurter = self._blurt[0]
        if named and re.search("tell me|A little more|need to hear", text):
            return named, _SENTENCES[named]
        if named and "Challenge" in text:
            return named, "Yes please."
        if text.startswith("Who:"):
            return next(name for name in PITCHES if self._last_line.startswith(name)), "The leader."
        if "I think" in text and blurter not in text:
            return blurter, "No, that was me."
        if "Who was" in text:
            return blurter, f"That was me, {blurter}."
        if "did you say" in text:
            return blurter, "Yes I did." if named == blurter else f"It was {blurter}."
        if re.match("Say that again|Once more", text):
            return self._blurt
        if "Play again?" in text:
            return "Ann", "No thank you."
        return ("Bo", "No thank you.") if "remember your voices" in text else None
