"""A spoken game with no sound, played up to a chosen moment. `understand` and the training recipe use it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from voice_ref._core.clue import Clue
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Input, Learn, Learnt, Say, Spoken, Tick
from voice_ref._core.side import side_with
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.catalogue import GAMES
from voice_ref._language.understanding.network import Aid
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup

MOMENTS = (
    *("joining", "name-check", "choosing", "clue", "won", "missed", "paused"),
    *("who", "did-you", "takeover", "bidding", "roll", "over"),
)
_STEP_SECONDS = 0.5
_MOST_STEPS = 400


class Cast(NamedTuple):
    first: str
    rival: str
    guesser: str
    winner: str
    other: str


class Stage:
    def __init__(
        self, players: Sequence[str], clues: Sequence[Clue], encoder: Aid | None = None, seed: int = 0
    ) -> None:
        self._players = tuple(players)
        self._clues = clues
        self._encoder = encoder
        self._seed = seed

    def begin(self, *, seated: bool = True, **options: object) -> None:
        deck = [(clue,) for clue in self._clues]
        setup = Setup(
            dealer=Dealer(dict.fromkeys(("starter", "easier", "harder"), deck)),
            game="blurt",
            options={"board_colours": ("white",), **options},
            seed=self._seed,
            voiced=True,
            encoder=self._encoder,
            teams=tuple((name,) for name in self._players if seated),
            remembered=self._players,
        )
        self.referee = Referee(GAMES, setup)
        self.ctx = self.referee.ctx
        self._carry_out(self.referee.start())

    @property
    def answer(self) -> str:
        return self.ctx.dialogue.game_prompt.answers[0]

    def give(self, given: Input) -> None:
        self._carry_out(self.referee.handle(given))

    def wait(self, seconds: float) -> None:
        now = self.ctx.clock.now + seconds
        self.give(Tick(now, now))

    def wait_for(self, *moments: str) -> None:
        for _ in range(_MOST_STEPS):
            if self.ctx.moment.name in moments:
                return
            self.wait(max(_STEP_SECONDS, (self.referee.waiting.until or 0) - self.ctx.clock.now))
        raise AssertionError(f"the game never came to {moments}")

    def utterance(self, text: str, *speakers: str, **details: Any) -> Utterance:
        return Utterance(text, self.ctx.clock.now, self.ctx.clock.now, speakers, **details)

    def hear(self, text: str, *speakers: str, **details: Any) -> None:
        self.give(self.utterance(text, *speakers, **details))
        self.wait(_STEP_SECONDS)

    def reply(self, speaker: str, command: str, **details: Any) -> None:
        """To the open question."""
        self.hear(command, speaker, meaning=Intent(command, **details))

    def order(self, speaker: str, command: str, **details: Any) -> None:
        self.give(Intent(command, (speaker,), **details))

    def win(self, name: str) -> None:
        self.hear(self.answer, name, match=Match.RIGHT)
        self.wait(_STEP_SECONDS)

    def miss(self) -> None:
        self.wait_for("other", "roll")

    def play_to(self, moment: str, cast: Cast) -> None:
        """One of MOMENTS, as docs/api.md describes it."""
        if moment in ("joining", "name-check"):
            self.begin(seated=False)
            if moment == "joining":
                return self.order(cast.first, "join", name=cast.first, tapped=True)
            self.reply(cast.first, "join", name=cast.first)
            return self.wait(2)
        if moment == "choosing":
            self.begin(seated=False)
            for name in self._players:
                self.order(name, "join", name=name, tapped=True)
            return self.reply(cast.first, "everyone")
        self.begin(dice="table", bidding=True, asking="often", board_length=30)
        self.reply(cast.first, "roll", number=1)
        self.win(cast.first)
        self.wait_for("roll")
        if moment == "takeover":
            self._set_up_a_takeover(cast)
        elif moment == "over":
            self.order(cast.first, "move", meant=(cast.winner,), number=29)
        if moment != "roll":
            self.reply(cast.first, "roll", number=6 if moment == "bidding" else 2)
            self._play_the_clue(moment, cast)

    def _set_up_a_takeover(self, cast: Cast) -> None:
        self.ctx.current.configure({"board_colours": (side_with(self.ctx.sides, cast.winner).colour,)})
        for name, space in ((cast.rival, 10), (cast.guesser, 15)):
            self.order(cast.first, "move", meant=(name,), number=space)

    def _play_the_clue(self, moment: str, cast: Cast) -> None:
        if moment in ("won", "takeover", "over"):
            self.win(cast.winner)
        elif moment == "missed":
            self.hear("toboggan", cast.guesser)
            self.miss()
        elif moment == "paused":
            self.order(cast.first, "pause")
        elif moment == "bidding":
            self.reply(cast.first, "bid", number=5)
        elif moment == "who":
            self.hear(self.answer, *self._players, match=Match.RIGHT)
        elif moment == "did-you":
            for _ in range(2):
                self.hear("", cast.winner, match=Match.UNSURE)
                self.wait(1)
        self.wait_for("other" if moment in ("won", "missed") else moment)

    def _carry_out(self, requests: Sequence[object]) -> None:
        """All that the referee says is over at once."""
        if any(isinstance(request, Learn) for request in requests):
            self.give(Learnt(had_speech=True))
        if self.ctx.dialogue.speaking and any(isinstance(request, Say) for request in requests):
            self.give(Spoken())
