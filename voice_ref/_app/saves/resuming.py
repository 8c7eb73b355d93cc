"""Finds the game to carry on, and keeps other windows from playing it too."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from voice_ref._app.saves.format import SavedGame, read_game
from voice_ref._app.saves.index import SaveIndex
from voice_ref._app.saves.writer import claim
from voice_ref._core.errors import UserError
from voice_ref._core.log import GameLog


@dataclass(frozen=True)
class Claimed:
    saved: SavedGame
    log: GameLog[Any]
    lock: FileLock


def claim_unfinished(path: Path) -> Claimed | None:
    """The game as it now stands, unless it is over or another window is playing it."""
    if (lock := claim(path)) is None:
        return None
    if (saved := read_game(path)) and (log := saved.replay()).winners is None:
        return Claimed(saved, log, lock)
    lock.release()
    return None


def game_to_resume(index: SaveIndex, number: int | None) -> Claimed:
    if number is None:
        if claimed := next(filter(None, map(claim_unfinished, index.unfinished())), None):
            return claimed
        raise UserError(
            "There is no unfinished game that is not being played. Start a new one with: voice-ref"
        )
    games = index.numbered()
    if not 1 <= number <= len(games):
        raise UserError(f"There is no game {number}. See their numbers with: voice-ref history")
    if claimed := claim_unfinished(games[number - 1]):
        return claimed
    raise UserError(f"Game {number} is over, or is being played in another window. See: voice-ref history")
