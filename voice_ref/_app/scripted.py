"""A typed game for a program to play, a line at a time."""

import secrets
from collections.abc import Iterable, Mapping, Sequence

from voice_ref._app.dictionary import look_up
from voice_ref._app.planning import make_dealer, parse_teams, with_own_clues
from voice_ref._app.settings import Settings, checked
from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._core.messages import Request, Say, Show, Spoken, Tick, Typed
from voice_ref._core.side import players_of
from voice_ref._games.catalogue import GAMES, game_called
from voice_ref._hearing.sentence_encoder import adapted_if_on_disk, meanings_if_on_disk
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup
from voice_ref._ui.terminal.plain import as_line


class ScriptedGame:
    def __init__(
        self,
        players: Sequence[str],
        name: str,
        deck: Sequence[Clue] | None,
        seed: int | None,
        options: Mapping[str, object],
    ) -> None:
        game = game_called(name)
        teams = parse_teams(players if isinstance(players, str) else ",".join(players))
        if objection := game.objection(sum(map(len, teams))):
            raise UserError(objection)
        if deck is not None and not deck:
            raise UserError("The deck holds no clues. Leave it out to play the box.")
        values: dict[str, object] = {}
        for key, value in options.items():
            values |= checked(key, list(value) if isinstance(value, tuple) else value, "options")
        setup = Setup(
            dealer=make_dealer(with_own_clues(deck or ()), (), None),
            game=game.name,
            options=Settings.of(values).options,
            seed=secrets.randbits(32) if seed is None else seed,
            voiced=False,
            teams=teams,
            encoder=adapted_if_on_disk,
            meanings=meanings_if_on_disk,
            look_up=look_up,
        )
        self.referee = Referee(GAMES, setup)
        self.transcript: list[str] = []
        self._carry_out(self.referee.start())

    @property
    def scores(self) -> dict[str, int]:
        view = self.referee.view()
        game = view.game
        players = players_of(view.sides)
        if game.track:
            spaces = game.track.spaces
            return {name: spaces.get(side.colour, 0) for side in view.sides for name in side.players}
        if game.levels:
            return dict.fromkeys(players, game.levels.level)
        return {name: game.scores.get(name, 0) for name in players}

    def type(self, line: str) -> list[str]:
        known = len(self.transcript)
        until = self.referee.waiting.until
        now = max(self.referee.ctx.clock.now, until or 0)
        self._carry_out(self.referee.handle(Typed(line) if line.strip() or until is None else Tick(now, now)))
        if (card := self.referee.view().card) and card not in self.transcript:
            self.transcript.append(card)
        return self.transcript[known:]

    def _carry_out(self, requests: Iterable[Request]) -> None:
        while said := [request for request in requests if isinstance(request, Say | Show)]:
            self.transcript += [as_line(line) if isinstance(line, Say) else line.text for line in said]
            requests = self.referee.handle(Spoken()) if self.referee.ctx.dialogue.speaking else ()
