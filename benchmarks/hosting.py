"""Play simulated families through the real referee: its words a clue, seconds a turn, and a child's chances.

    python benchmarks/hosting.py [--games 200] [--transcript]

There is no sound. The referee talks at 2.7 words a second, and hears without error. One clue in ten is
missed. Of the rest, three adults are first on 40, 30 and 25 in 100, and a child on 5. The child's other
chances are guesses: she is first three times as often with a starter clue or a head start, and gets three
solo clues in four. Half the takeovers are taken up.
"""

import argparse
import random
from collections import Counter

from voice_ref._app.planning import load_decks
from voice_ref._core.messages import Say, Spoken, Tick
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup

SHARES = {"Ann": 40, "Bo": 30, "Cy": 25, "Di": 5}
CHILD = "Di"
WORDS_A_SECOND = 2.7
MISS_CHANCE = 0.1
SOLO_CHANCE = 0.75
HELP_FACTOR = 3
TABLES = {
    "Normal, help declined": ({}, False, False),
    "Brief": ({"pace": "brief"}, False, False),
    "Chatty": ({"pace": "chatty"}, False, False),
    "Normal, with a screen": ({}, True, False),
    "Help accepted when offered": ({}, False, True),
    **{
        f"`{level}`": ({"levels": {CHILD: level}}, False, False)
        for level in ("head start", "easier", "solo", "auto")
    },
}


class Family:
    def __init__(self, decks, seed, options, screen, accepts):
        names, self._rng, self._accepts = tuple(SHARES), random.Random(seed), accepts
        table = {"teams": tuple((name,) for name in names), "remembered": names, "screen": screen}
        setup = Setup(dealer=Dealer(decks), game="blurt", options=options, seed=seed, voiced=True, **table)
        self._referee, self._now, self.said = Referee(GAMES, setup), 0, []
        self._starter = {clue.text for card in decks["starter"] for clue in card}

    def play(self):
        ctx = self._referee.ctx
        self._listen(self._referee.start())
        while ctx.current.under_way or ctx.dialogue.speaking:
            prompt, last = ctx.dialogue.prompt, self.said[-1]
            if ctx.dialogue.speaking:
                self._give(Spoken())
                if last.is_clue and (name := self._first(last.text)):
                    self._speak(name, prompt.answers[0], self._rng.uniform(0.2, 2.5), Match.RIGHT)
                elif prompt.moment and prompt.moment.name in ("confirm", "takeover"):
                    self._reply(prompt.moment, last.text)
            else:
                self._wait(0.5)
        return ctx.current.log, self._now

    def _reply(self, moment, question):
        if moment.name == "confirm":
            self._speak("Ann", "yes" if self._accepts else "no", 1)
        else:
            self._speak(question.partition(",")[0], self._rng.choice([moment.implied, "no"]), 1)

    def _first(self, clue):
        if f"Just for {CHILD}" in self.said[-2].text:
            return CHILD if self._rng.random() < SOLO_CHANCE else None
        position = self._referee.ctx.current.log.position
        names = [side.name for side in position.sides if side.colour in position.may_answer]
        helped = clue in self._starter or position.options.levels.get(CHILD) == "head start"
        shares = [SHARES[name] * (HELP_FACTOR if helped and name == CHILD else 1) for name in names]
        return None if self._rng.random() < MISS_CHANCE else self._rng.choices(names, shares)[0]

    def _speak(self, name, words, after, match=Match.WRONG):
        self._wait(after)
        self._give(Utterance(words, self._now, self._now + 0.5, (name,), match))
        self._wait(0.8)

    def _wait(self, seconds):
        self._now += seconds
        self._give(Tick(self._now, self._now))

    def _give(self, given):
        self._listen(self._referee.handle(given))

    def _listen(self, requests):
        if lines := [request for request in requests if isinstance(request, Say)]:
            self.said += lines
            self._wait(sum(len(line.text.split()) for line in lines) / WORDS_A_SECOND)


def measure(decks, games, table, first_seed=0):
    total = Counter()
    for seed in range(first_seed, first_seed + games):
        family = Family(decks, seed, *table)
        log, seconds = family.play()
        words = sum(len(line.text.split()) for line in family.said if not line.is_clue)
        space = log.position.spaces[log.sides[-1].colour]
        total.update(words=words, clues=len(log.dealt), seconds=seconds, space=space, past=space > 20)
        total.update(log.winners)
    a_clue = (f"{total[part] / total['clues']:.1f}" for part in ("words", "seconds"))
    shares = (f"{100 * total[part] / games:.0f}" for part in ("past", *SHARES))
    return [*a_clue, f"{total['space'] / games:.0f}", *shares]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--transcript", action="store_true", help="print one game instead")
    args, decks = parser.parse_args(), load_decks((), print)
    if args.transcript:
        family = Family(decks, args.seed, {}, False, True)
        family.play()
        print(*(f"    {line.text}" if line.is_clue else line.text for line in family.said), sep="\n")
        return
    wins = [f"{name} wins %" for name in SHARES]
    headings = ["Table", "Words a clue", "Seconds a clue", "Child's space of 40", "Past halfway %", *wins]
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    for name, table in TABLES.items():
        print("|", " | ".join([name, *measure(decks, args.games, table, args.seed)]), "|", flush=True)


if __name__ == "__main__":
    main()
