"""A whole spoken evening with the real command, through the tests' sound card, in about ten minutes.

    python benchmarks/evening/evening.py [--clues 28]

Synthetic players join, warm up, think aloud, laugh, pause, let a late-comer in and object. Then they start
again as regulars, and three of them play Junior on paper. It prints the transcript, and then the times.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path += map(str, Path(__file__).parents[1:3])

import box_voices
from sound_card import LOUD, Ear

from tests.support.command import Running
from tests.support.virtual_card import RATE, VirtualCard
from voice_ref._decks.box import FACES, STARTER, load_box
from voice_ref._games.blurt.warm_up import CLUES

VOICES = {"Ann": "flite/slt", "Ben": "flite/rms", "Clare": "piper/cori", "John": "piper/john"}
LATE_COMER, HIS_VOICE = "Colin", "flite/awb"
INTRODUCTIONS = (
    "Um, I'm Ann, and I like pancakes with lemon",
    "My name's Ben, and I quite like football",
    "Clare. Horses, mostly, and chocolate",
    "Hello, I'm John, and I like a nice long walk",
)
SENTENCE = "I would have toast, and a big glass of milk"
BOX = [clue for face in (STARTER, *FACES) for card in load_box(face) for clue in card]
ANSWERS = {clue.text: clue.answer for clue in (*BOX, *CLUES)}
WRITING_SECONDS = 8
JUNIOR_WORDS = 6


class Sitting:
    """One start of the program. Each `on_` method is given the lines that its docstring's pattern finds."""

    def __init__(self, card, ear):
        self.card, self.ear = card, ear
        # The names that the referee has for them, to the names of their voices.
        self.players = {}
        self.last = None
        self.clue_times = []

    def play(self, *arguments):
        handlers = [getattr(self, name) for name in vars(type(self)) if name.startswith("on_")]
        self.began = time.perf_counter()
        with Running(*arguments) as self.game:
            while (line := self.game.next_line(90)) is not None:
                print(f"{self.now():6.1f}  {line}", flush=True)
                for handler in (*handlers, self.on_any_question):
                    if not line.startswith(" ") and (found := re.search(handler.__doc__, line)):
                        handler(*found.groups())
                        break
            self.game.lines.clear()
        self.first_word = self.ear.first_after(self.began) - self.began

    def now(self):
        return time.perf_counter() - self.began

    def sound(self, name, words):
        return box_voices.spoken((VOICES | {LATE_COMER: HIS_VOICE})[self.players.get(name, name)], words)

    def say(self, name, words):
        sound, self.last = self.sound(name, words), (name, words)
        print(f"{self.now():6.1f}      {name} says: {words}", flush=True)
        self.card.play(sound)

    def reply(self, name, words):
        self.sound(name, words)
        self.card.wait_for_quiet(0.6)
        self.say(name, words)

    def on_any_question(self, question):
        r"""^Referee: (.*(?:\?|your name\.|Or nobody\?|any sentence\.|A little more, \w+\.))$"""
        name, words = self.last or ("Ann", "Yes")
        if re.search("again\\?|Once more|again, ", question) and "Play" not in question:
            self.reply(name, words)
        elif re.search("Who was|who is that", question):
            self.reply(name, f"It was {name}")
        elif re.search("little more|any sentence", question):
            self.reply(name, SENTENCE)
        else:
            self.reply(name, "No, thanks" if "solo clues" in question else "Yes")


class Newcomers(Sitting):
    def __init__(self, card, ear, clues):
        super().__init__(card, ear)
        self.clues, self.waiting = clues, list(zip(VOICES, INTRODUCTIONS, strict=True))
        self.warm_up = []
        self.next_up = self.answerer = self.duellist = None
        self.delays = []

    def on_a_welcome(self, name, rest):
        r"""^Referee: (\w+), you're \w+(.*)"""
        self.players.setdefault(name, self.last[0])
        if "Tell me" in rest:
            self.reply(name, SENTENCE)
        else:
            self.on_the_first_question()

    def on_the_first_question(self):
        r"""Who's playing|Who's next"""
        if self.waiting:
            self.reply(*self.waiting.pop(0))

    def on_a_request_to_speak(self):
        r""", tell me"""
        self.reply(self.last[0], SENTENCE)

    def on_a_doubtful_name(self, name):
        r"""Is (\w+) joining"""
        self.reply(self.last[0], "Yes" if name[0] == self.last[0][0] else "No, that's wrong")

    def on_a_missed_name(self):
        r"""Spell it for me|didn't catch a name|What's your name"""
        name, line = self.last[0], self.game.lines[-1]
        if "What's" in line:
            self.reply(LATE_COMER, f"I'm {LATE_COMER}")
        else:
            self.reply(name, ", ".join(name.upper()) if "Spell" in line else f"My name is {name}")

    def on_the_roll_call(self):
        r"""Anyone else\?|all here, say"""
        self.reply("Ben", "No, that's all of us")

    def on_the_offer_to_start(self):
        r"""Say go"""
        self.reply("Ann", "Let's go")

    def on_a_warm_up(self, name):
        r"""Just you, (\w+)|Now, everybody"""
        self.warm_up.append(self.now())
        self.next_up = name

    def on_a_second_shout(self, word, name):
        r"""(\w+), yes\. Now you shout it, (\w+)"""
        self.reply(name, word)

    def on_a_duel(self):
        r"""Showdown|Tie-break"""
        self.next_up = self.duellist = self.answerer

    def on_a_duel_again(self):
        r"""Another clue|Last try"""
        self.next_up = self.duellist

    def on_a_roll(self):
        r"""^Referee: (?:For|This one's|Playing for|Up for grabs).*spaces?\."""
        self.warm_up.append(self.now())

    def on_a_pause(self):
        r"""Paused"""
        self.next_up = self.answerer
        self.card.wait(4)
        self.reply("Ben", "Right, we're back")

    def on_a_clue(self, text):
        r"""^Clue: (.*)"""
        answer, turn = ANSWERS[text], len(self.clue_times)
        name, self.next_up = self.next_up or list(self.players)[turn % len(VOICES)], None
        if any(clue.text == text for clue in CLUES):
            self.sound(name, answer)
            self.card.wait(1.5)
            return self.say(name, answer)
        self.clue_times.append(self.now())
        self.answerer = name
        if happening := self.happenings(name, answer).get(turn):
            for speaker, words in happening:
                self.reply(speaker, words)
        else:
            self.answer_alone(name, answer)

    def happenings(self, name, answer):
        other = next(other for other in self.players if other != name)
        return {
            1: [(name, f"Oh, it's a, um, {answer}")],
            2: [(other, "Piano"), (name, answer)],
            3: [(name, answer), (other, "Ha ha ha ha ha")],
            4: [(other, "Hang on, someone's at the door")],
            6: [(other, "Referee, somebody else wants to play")],
            8: [(name, answer), (name, f"No, referee, that was {other}")],
            10: [(other, "Referee, what's an abacus?")],
            12: [(other, f"Referee, {list(self.players)[-1]} has to go")],
            self.clues: [(other, "Referee, make this the last question")],
        }

    def answer_alone(self, name, answer):
        loud = np.flatnonzero(np.abs(self.sound(name, answer)) > LOUD)
        self.card.wait_for_quiet(0.6)
        began = time.perf_counter()
        self.say(name, answer)
        ended = self.ear.first_after(began) + (loud[-1] - loud[0]) / RATE
        self.delays.append(self.ear.first_after(ended + 0.03) - ended)

    def on_the_end(self):
        r"""Play again\?"""
        self.reply("Ann", "No, that's enough for now")


class Regulars(Sitting):
    def __init__(self, card, ear, players):
        super().__init__(card, ear)
        self.players, self.word, self.word_times = players, None, []

    @property
    def slow_child(self):
        """In every other word, one of them makes a slip."""
        word = len(self.word_times) - 1
        return list(self.players)[word % 3] if word % 2 else None

    def on_the_greeting(self):
        r"""Same as last time\?"""
        self.reply("Ann", "Yes, please")

    def on_a_word(self):
        r"""Here's your word|Listen carefully|to yourselves|Next word"""
        self.word_times.append(self.now())

    def on_a_clue(self, text):
        r"""^Clue: (.*)"""
        self.clue_times.append(self.now())
        names, self.word = list(self.players), ANSWERS[text]
        if len(self.word_times) > JUNIOR_WORDS:
            self.reply(names[0], "Referee, stop the game")
        elif self.word_times:
            self.card.wait_for_quiet(1)
            self.card.wait(WRITING_SECONDS - 1)
            for name, words in zip(names, ("I'm ready", "Ready", "Done"), strict=False):
                self.say(name, words)
                self.card.wait(0.7)
        elif len(self.clue_times) == 1:
            self.reply(names[0], f"Referee, {names[3]} is leaving")
        else:
            self.reply(names[0], "Referee, can we play Junior?")

    def on_a_check(self, name):
        r"""(\w+), (?:does yours match|yours\?)"""
        self.reply(name, "No, not quite" if name == self.slow_child else "Yes")

    def on_a_request_to_spell(self, *names):
        r"""(\w+), spell yours|Sorry, (\w+)\. Once|not you, (\w+)"""
        self.reply(next(filter(None, names)), ", ".join(self.attempt))

    def on_a_read_back(self, letters):
        r"""([A-Z](?:-[A-Z])+)\. (?:Is that right|Yes)\?"""
        self.reply(self.last[0], "Yes" if letters.replace("-", "") == self.attempt else "No")

    def on_an_appeal_to_grown_ups(self):
        r"""please look at"""
        self.reply("John", "It's misspelled")

    @property
    def attempt(self):
        word = self.word.upper().replace(" ", "")
        return word + word[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clues", type=int, default=28, help="how many readings the first game has")
    args = parser.parse_args()
    for name, words in zip(VOICES, INTRODUCTIONS, strict=True):
        box_voices.spoken(VOICES[name], words)
    with VirtualCard() as card, tempfile.TemporaryDirectory() as home:
        os.environ.update(card.env, VOICE_REF_HOME=home)
        ear = Ear(card)
        first = Newcomers(card, ear, args.clues)
        first.play("--set", "board_colours=white", "--set", "board_length=99")
        second = Regulars(card, ear, dict(list(first.players.items())[: len(VOICES)]))
        second.play()
    warm_up = next(at for at in reversed(first.warm_up) if at < first.clue_times[0]) - first.warm_up[0]
    words = [f"{seconds:.0f}" for seconds in np.diff(second.word_times)]
    print(f"Launch to the first word: {first.first_word:.1f} s, and {second.first_word:.1f} s")
    print(f"To the first clue, four newcomers: {first.clue_times[0] - warm_up:.0f} s")
    print(f"Their warm-up: {warm_up:.0f} s more")
    print(f"To the first clue, four regulars: {second.clue_times[0]:.0f} s")
    median, slow = 1000 * np.quantile(first.delays, (0.5, 0.95))
    print(
        f"End of {len(first.delays)} lone answers to the ruling: {median:.0f} ms median, {slow:.0f} ms at 95%"
    )
    print(f"Junior, three children who write for {WRITING_SECONDS} s: {', '.join(words[::2])} s a word")
    print(f"The same, when one of them has made a slip: {', '.join(words[1::2])} s")
    print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
