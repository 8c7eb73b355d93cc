"""Plays real games up to each moment of data/talk/README.md, and keeps what understanding would be given."""

from dataclasses import replace
from typing import NamedTuple
from unittest import mock

from training.talk.rows import PLAYERS, clues
from voice_ref._app.staging import Cast, Stage
from voice_ref._core.intent import OPEN_CLUE, Intent, Moment
from voice_ref._language.understanding.memory import Memory
from voice_ref._language.understanding.situation import Situation
from voice_ref._language.understanding.understander import Understander

_REGRETS = (
    "again",
    "last-clue",
    "skip",
    "pause",
    "undo",
    "leave",
    "move up",
    "stop",
    "hint",
    "tie",
    "nobody",
)
_STAGED = ("joining", "name-check", "choosing", "who", "did-you", "takeover", "bidding", "roll", "over")
STORIES = (
    *_STAGED,
    *("clue", "won", "missed", "guessed", "pleaded", "echoed", "claimed", "corrected", "recorrected", "tied"),
    *("regretted", "confirm", "offered", "who-is", "paused", "chatting", "guessing"),
)


class Setting(NamedTuple):
    moment: Moment
    situation: Situation
    # What each of a sentence's placeholders stands for.
    words: dict
    earlier: int | None


def settings(rng, count):
    """By story: some with the usual cast, and as many with the parts dealt at random."""

    def chatter(self, heard, *_, **__):
        named = tuple(name for name in PLAYERS if name in heard.text)
        return Intent("nothing", heard.speakers, named=named, addressed=False)

    # The stories give the referee their intents, so no network is needed to play them.
    with mock.patch.object(Understander, "understand", chatter):
        return {
            (story, usual): [
                _Story(PLAYERS if usual else Cast(*rng.sample(PLAYERS, len(PLAYERS))), rng).play(story)
                for _ in range(count)
            ]
            for story in STORIES
            for usual in (True, False)
        }


class _Story:
    def __init__(self, cast, rng):
        self.cast = cast
        self.rng = rng
        *deck, guess, other = rng.sample(clues(), 12)
        self.stage = Stage(PLAYERS, deck, seed=rng.getrandbits(32))
        self.words = {
            "guess": guess.answer,
            "other": other.answer,
            "last": deck[0].answer,
            "earlier": deck[1].answer,
        }
        self.earlier = None

    def play(self, story):
        moment = None
        if story in _STAGED:
            joining = story in ("joining", "name-check")
            self.stage = Stage(("Ben",), ()) if joining else self.stage
            self.stage.play_to(story, self.cast._replace(first="Ben") if joining else self.cast)
        else:
            self.stage.begin(board_length=60)
            self.stage.wait_for("clue")
            moment = getattr(self, "_" + story.replace("-", "_"))()
        if story in (*_STAGED, "paused", "confirm", "regretted", "guessed") and self.sometimes(0.2):
            self.chat()
        situation = self.stage.ctx.situation
        if story == "guessing":
            situation = replace(situation, memory=Memory(remarks=situation.memory.remarks))
        elif story in _STAGED and situation.rulings:
            words = list(situation.rulings.values())
            self.words |= {"last": words[-1], "earlier": words[0]}
            self.earlier = min(situation.rulings)
        return Setting(moment or self.stage.ctx.moment, situation, self.words, self.earlier)

    def sometimes(self, share):
        return self.rng.random() < share

    def chat(self, *among):
        name = self.rng.choice(PLAYERS) if self.sometimes(0.2) else "they"
        self.stage.hear(f"and then {name} said so", self.rng.choice(among or PLAYERS))

    def rule(self, winner):
        """Returns the clue's word."""
        stage = self.stage
        stage.wait_for("clue")
        word = stage.answer
        # In a showdown they may not be among those who can answer.
        while winner and winner not in stage.ctx.dialogue.prompt.answering:
            stage.miss()
            stage.wait_for("clue")
            word = stage.answer
        stage.win(winner) if winner else stage.miss()
        return word

    def guess(self):
        self.stage.wait_for("clue")
        for name, word in ((self.cast.rival, "other"), (self.cast.guesser, "guess")):
            # A guess may be talked about that was never heard.
            if self.sometimes(0.9 if word == "guess" else 0.6):
                self.stage.hear(self.words[word], name)

    def lead_up(self):
        if self.sometimes(0.3):
            self.rule(None)
        self.words["earlier"] = self.rule(self.cast.first)
        self.earlier = self.stage.ctx.situation.last_ruling
        if self.sometimes(0.3):
            self.rule(self.rng.choice((None, self.cast.other)))

    def ruled(self, winner, guessed=0.5):
        self.lead_up()
        if self.sometimes(guessed):
            self.guess()
        self.words["last"] = self.rule(winner)
        if self.sometimes(0.7):
            self.stage.wait_for("clue")
            if self.sometimes(0.15):
                self.stage.hear(self.rng.choice(clues()).answer, self.rng.choice(PLAYERS))

    def ask(self, speaker, command, **details):
        self.stage.order(speaker, command, sure=False, plain=False, **details)

    def perhaps_dropped(self):
        if self.sometimes(0.4):
            self.stage.reply(self.cast.winner, "no")
        if self.sometimes(0.3):
            self.chat(self.cast.winner, self.cast.first, self.cast.other)

    def _clue(self):
        if self.sometimes(0.5):
            self.lead_up()
            self.stage.wait_for("clue")

    def _won(self):
        self.ruled(self.cast.winner, 0.7)

    def _missed(self):
        self.ruled(None, 0.9)

    def _guessed(self):
        self._clue()
        self.guess()

    def _pleaded(self):
        self._clue()
        self.stage.hear(self.words["guess"], self.cast.guesser)
        self.ask(self.cast.guesser, "right", meant=(self.cast.guesser,), ruling=OPEN_CLUE)
        self.perhaps_dropped()

    def _echoed(self):
        self._won()
        self.chat(self.cast.rival) if self.sometimes(0.4) else self.stage.hear(
            self.words["last"], self.cast.rival
        )

    def _claimed(self):
        rival = self.cast.rival
        self._won()
        self.stage.hear("me", rival)
        self.ask(rival, self.rng.choice(("award", "award", "award", "tie")), meant=(rival,))
        self.perhaps_dropped()

    def _corrected(self):
        self._won()
        ruling = None
        if self.sometimes(0.2):
            ruling = self.stage.ctx.situation.last_ruling
            self.words["last"] = self.rule(self.cast.other)
        self.stage.order(self.cast.first, "award", meant=(self.cast.rival,), ruling=ruling)
        self.stage.wait(2 * self.sometimes(0.7))
        self.stage.hear(f"yes {self.cast.rival}", self.cast.first)

    def _recorrected(self):
        """As "won", but the winner has it by a correction."""
        self.ruled(self.rng.choice((self.cast.other, self.cast.rival, None)))
        self.stage.order(self.rng.choice(PLAYERS), "award", meant=(self.cast.winner,))
        self.stage.wait(2)

    def _tied(self):
        self._won()
        self.stage.order(self.cast.first, "tie", meant=(self.cast.winner, self.cast.rival))
        if self.sometimes(0.7):
            # As if the referee had called it.
            self.stage.ctx.conversation.note_ruling()
        self.stage.wait(2)

    def _regretted(self):
        self._won()
        command = self.rng.choice((*_REGRETS, "again", "again", "again", "last-clue"))
        if command == "stop" or self.sometimes(0.5):
            self.ask(self.cast.first, command)
        else:
            self.stage.order(
                self.cast.first,
                command,
                meant=(self.cast.guesser, self.cast.rival) if command == "tie" else (self.cast.guesser,),
                number=2,
            )
            self.stage.wait(1)

    def _confirm(self):
        self.ruled(self.rng.choice((self.cast.winner, self.cast.winner, None)))
        if self.sometimes(0.15):
            return Moment("confirm")
        self.ask(self.rng.choice(PLAYERS), self.rng.choice((*_REGRETS, "award")), meant=(self.cast.guesser,))
        return None

    def _offered(self):
        """It has asked whether to change a ruling, and may have the wrong one in mind."""
        self._won()
        meant = self.rng.choice(((self.cast.rival,), (self.cast.rival,), (self.cast.other,), ()))
        ruling = self.rng.choice((None, None, self.earlier))
        self.ask(
            self.rng.choice(PLAYERS),
            self.rng.choice(("award", "award", "tie", "nobody")),
            meant=meant,
            ruling=ruling,
        )

    def _who_is(self):
        self._won()
        self.ask(self.rng.choice(PLAYERS), "award", strangers=("Somebody",))

    def _paused(self):
        self._clue()
        self.stage.order(self.rng.choice(PLAYERS), "pause")

    def _chatting(self):
        self.rng.choice((self._clue, self._won, self._won, self._missed, self._guessed))()
        for _ in range(self.rng.randint(1, 3)):
            self.chat()

    def _guessing(self):
        if self.sometimes(0.3):
            self.chat()
        return Moment("guessing", subject=self.cast.winner)
