"""The real referee at a table, with no sound and no clock but the test's."""

import functools
import json
from dataclasses import replace

import msgspec

from voice_ref._app.planning import load_decks, parse_teams
from voice_ref._app.saves.format import events_line
from voice_ref._core.clue import Clue
from voice_ref._core.events import SHARED_EVENTS
from voice_ref._core.intent import Intent
from voice_ref._core.log import GameLog
from voice_ref._core.messages import (
    Learn,
    Learnt,
    Sat,
    Say,
    Served,
    Show,
    Spoken,
    StopSpeaking,
    Tapped,
    Tick,
    Typed,
)
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._language.answers import says_answer
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup, Unfinished


@functools.cache
def box():
    return load_decks((), print)


encoder = functools.cache(SentenceEncoder)
WITH_PHONES = {"screen": True, "served": Served(8765, "secret", phones=True)}


def deck_of(*words):
    """For a test that depends on the answers. By default they are single words, unlike any command."""
    words = words or ("kettle", "ladder", "pillow", "carrot", "anchor")
    cards = [(Clue(word, f"Clue number {n}"),) for n, word in enumerate(words)]
    return {"easier": cards, "starter": cards}


def in_order(decks):
    """A dealer that deals these decks as they are written, since it deals the longest unheard first."""
    return Dealer(decks, heard_before=[clue.key for clue in Dealer(decks).clues])


class Sitting:
    """Typed by default. With `voiced`, speech is given as utterances, and a clue is read until `read_out`.

    The box is shuffled. A test's own `decks` are dealt in order.
    """

    def __init__(
        self, players="Ann,Bo,Cy", *, game="blurt", seed=0, voiced=False, decks=None, plan=None, **options
    ):
        teams = parse_teams(players) if players else ()
        names = tuple(name for team in teams for name in team)
        dealer = in_order(decks) if decks else Dealer(box())
        fields = {"dealer": dealer, "teams": teams, "remembered": names}
        fields["encoder"] = encoder().adapted if voiced else None
        fields["meanings"] = lambda texts: encoder().meanings(texts)
        self.referee = Referee(
            GAMES,
            Setup(
                game=game,
                options={"pace": "chatty", **options},
                seed=seed,
                voiced=voiced,
                **fields | (plan or {}),
            ),
        )
        self.ctx = self.referee.ctx
        self.requests = []
        self.lines = []
        self.clues = []
        self.alike = ()
        self._unread = 0
        self._take(self.referee.start())

    @property
    def position(self):
        return self.ctx.current.log.position

    @property
    def spaces(self):
        return list(self.position.spaces.values())

    @property
    def answer(self):
        return self.ctx.dialogue.prompt.answers[0]

    @property
    def news(self):
        """All that was said or shown since this was last asked."""
        lines, self._unread = self.lines[self._unread :], len(self.lines)
        return " ".join(lines)

    def give(self, given):
        self._take(self.referee.handle(given))

    def type(self, *lines):
        for line in lines:
            self.give(Typed(line.replace("*", self.answer) if "*" in line else line))

    def seat(self, *names):
        """Each on a phone that goes by their name."""
        for name in names:
            self.give(Sat(name, name))

    def buttons(self, player=None):
        """On that player's first phone, or on the table screen."""
        return (self.referee.hands()[player] if player else self.referee.view()).buttons

    def tap(self, label, player=None):
        assert label in self.buttons(player), self.buttons(player)
        self.give(Tapped(label, player, self.ctx.dialogue.prompt_number))

    def order(self, command, player=None, **details):
        """From a screen's menu or lobby."""
        self.give(
            Intent(command, (player,) if player else self.ctx.players, tapped=True, sent_by=player, **details)
        )

    def send(self, player, text):
        """From a phone. Returns the receipt."""
        self.give(Typed(text, player, self.ctx.dialogue.prompt_number))
        return self.ctx.dialogue.receipts[player]

    def restart(self):
        """A new referee, that knows only what the last one saved."""
        log, setup = self.ctx.current.log, self.ctx.setup
        kinds = {kind.stored_as: kind for kind in (*SHARED_EVENTS, *log.rules.events)}
        started, *later = (msgspec.convert(e, kinds[e["event"]]) for e in json.loads(events_line(log.events)))
        unfinished = Unfinished(GameLog(GAMES[started.game], started, later), setup.dealer, offer=False)
        self.referee = Referee(GAMES, replace(setup, unfinished=unfinished))
        self.ctx = self.referee.ctx
        self._take(self.referee.start())

    def win(self, name, roll):
        """With table dice: call a roll, and answer its clue."""
        self.type(str(roll), f"{name}: *")

    def wait(self, seconds=None):
        """By default, until the referee has something to do."""
        now = (
            max(self.ctx.clock.now, self.referee.waiting.until)
            if seconds is None
            else self.ctx.clock.now + seconds
        )
        self.give(Tick(now, now))

    def read_out(self):
        self.give(Spoken())

    def hear(self, speakers, text, *, match=None, seconds=0.5, clear=True, chances=None):
        """Somebody speaks now, and is decoded just after they finish."""
        answers, start = self.ctx.dialogue.prompt.listen.answers, self.ctx.clock.now
        text = text.replace("*", answers[0]) if "*" in text else text
        match = match or (Match.RIGHT if answers and says_answer(text, answers) else Match.WRONG)
        self.give(Tick(start + seconds, start))
        names = tuple(speakers.split())
        self.give(Utterance(text, start, start + seconds, names, match, clear, chances=chances or {}))
        self.wait(0.2)

    def until(self, words):
        """Let time pass until the words have been said."""
        for _ in range(200):
            if words in " ".join(self.lines[self._unread :]):
                return self.news
            self.read_out() if self.ctx.dialogue.speaking else self.wait(0.25)
        raise AssertionError(f"{words!r} was not said in: {self.news}")

    def _take(self, requests):
        self.requests += requests
        reading = False
        for request in requests:
            if isinstance(request, Say | Show):
                self.lines.append(request.text)
            if isinstance(request, Say) and request.is_clue:
                self.clues.append(request.text)
                reading = self.ctx.voiced and bool(self.ctx.dialogue.prompt.listen.answers)
            reading = reading and not isinstance(request, StopSpeaking)
        if any(isinstance(request, Learn) for request in requests):
            self.give(Learnt(True, self.alike))
        elif (
            self.ctx.dialogue.speaking
            and not reading
            and any(isinstance(request, Say) for request in requests)
        ):
            self.read_out()
