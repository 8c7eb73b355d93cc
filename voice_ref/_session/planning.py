"""Gathers what is settled before the referee first speaks: players, decks, and earlier games."""

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from voice_ref._core.clue import Card, Clue
from voice_ref._core.errors import UserError
from voice_ref._core.side import LONGEST_NAME, MOST_PLAYERS
from voice_ref._decks.box import load_box
from voice_ref._decks.building import load_building_cards
from voice_ref._decks.reading import read_deck
from voice_ref._judging.spoken import normalise
from voice_ref._referee.dealer import Dealer
from voice_ref._saves.format import SavedGame, read_game
from voice_ref._saves.shelf import last_played_first
from voice_ref._saves.writer import claim

Notify = Callable[[str], None]
_FACES = ("easier", "harder")


def parse_teams(text: str) -> tuple[tuple[str, ...], ...]:
    """`Ann,Bo+Cy` is Ann against the team of Bo and Cy."""
    teams = [
        tuple(filter(None, (" ".join(n.split()) for n in team.split("+")))) for team in re.split("[,;]", text)
    ]
    names = [name for team in teams for name in team]
    example = 'such as --players "Ann,Bo+Cy"'
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise UserError(f"--players names {len(names)} people. Give 1 to {MOST_PLAYERS}, {example}.")
    for place, name in enumerate(names):
        if not normalise(name) or not name.isprintable() or ":" in name or len(name) > LONGEST_NAME:
            raise UserError(
                f"{name!r} will not do as a name. Use up to {LONGEST_NAME} letters and no colon, {example}."
            )
        if normalise(name) in map(normalise, names[:place]):
            raise UserError(f"Two players are called {name}. Give one a nickname or an initial.")
    return tuple(filter(None, teams))


def load_decks(files: Sequence[str], notify: Notify) -> dict[str, Sequence[Card]]:
    """The box, or the players' own decks mixed in place of both its faces."""
    own = [(clue,) for file in files for clue in read_deck(Path(file), notify)]
    return {"building": load_building_cards(), **{face: own if files else load_box(face) for face in _FACES}}


def make_dealer(
    decks: dict[str, Sequence[Card]], earlier: Sequence[SavedGame], knows: Callable[[str], bool] | None
) -> Dealer:
    def playable(clue: Clue) -> bool:
        return knows is None or knows(clue.answer)

    return Dealer(
        decks, (clue for saved in last_played_first(earlier)[::-1] for clue in saved.clues), playable
    )


def best_levels(earlier: Sequence[SavedGame]) -> dict[tuple[str, ...], int]:
    bests: dict[tuple[str, ...], int] = {}
    for saved in earlier:
        # A damaged game is reported by `history` and `resume`, where it matters.
        with contextlib.suppress(UserError):
            opening = replace(saved, events=saved.events[:1]).replay()
            if opening.game.reached(opening.position) is not None:
                log = saved.replay()
                bests[log.group] = max(bests.get(log.group, 0), log.game.reached(log.position) or 0)
    return bests


def claim_unfinished(saved: SavedGame) -> tuple[SavedGame, FileLock] | None:
    """The game as it now stands, unless it is over or another window is playing it."""
    if saved.replay().winners is not None or (lock := claim(saved.path)) is None:
        return None
    return read_game(saved.path) or saved, lock


def game_to_resume(games: Sequence[SavedGame], number: int | None) -> tuple[SavedGame, FileLock]:
    if number is None:
        for saved in last_played_first(games):
            if claimed := claim_unfinished(saved):
                return claimed
        raise UserError(
            "There is no unfinished game that is not being played. Start a new one with: voice-ref"
        )
    if not 1 <= number <= len(games):
        raise UserError(f"There is no game {number}. See their numbers with: voice-ref history")
    if claimed := claim_unfinished(games[number - 1]):
        return claimed
    raise UserError(f"Game {number} is over, or is being played in another window. See: voice-ref history")
