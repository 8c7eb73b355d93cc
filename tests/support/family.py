"""Players who sit round the virtual card, and answer the referee's questions truthfully."""

import re
import time

from tests.support.virtual_card import synthetic

VOICES = {"Ann": "slt", "Ben": "rms", "Colin": "awb"}
SENTENCES = {
    "Ann": "I like pancakes with lemon and sugar on a Sunday morning.",
    "Ben": "I would fly to the mountains and eat a great big cheese sandwich.",
    "Colin": "I am very fond of walruses, jungles and chocolate milk.",
}


class Family:
    def __init__(self, card, game):
        self.card = card
        self.game = game
        self._last = None

    def say(self, name, words):
        self._last = (name, words)
        self.card.play(self.sound(name, words))

    def sound(self, name, words):
        return synthetic(words, VOICES[name])

    def reply(self, name, words):
        self.card.wait_for_quiet()
        self.say(name, words)

    def introduce(self, name):
        self.reply(name, SENTENCES[name])

    def own_up(self, name):
        self.reply(name, f"It was {name}.")

    def expect(self, pattern, timeout=90):
        """Read on to a line that holds the pattern, settling the referee's doubts on the way."""
        deadline, speaker = time.monotonic() + timeout, self._last
        while (line := self.game.next_line(timeout)) is not None:
            if not line.startswith("  (") and (found := re.search(pattern, line)):
                return found
            assert time.monotonic() < deadline, f"{pattern!r} was not said"
            if found := re.search(
                r"(Ann|Ben|Colin), tell me|A little more, (\w+)|(\w+), I need to hear", line
            ):
                self.introduce(next(filter(None, found.groups())))
            elif re.search(r"Who (said|bid)|did you say|who is that", line):
                self.own_up(speaker[0])
            elif re.search(r"tell me the number|Say that again|Once more(, \w+)?\?", line):
                self.reply(*speaker)
        raise AssertionError(f"the game ended before {pattern!r}")
