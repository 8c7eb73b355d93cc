"""All the saved games together."""

from collections.abc import Callable, Sequence
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._paths import home_folder
from voice_ref._saves.format import SavedGame, read_game


def games_folder() -> Path:
    return home_folder() / "games"


def saved_games(complain: Callable[[UserError], None]) -> list[SavedGame]:
    """In the order in which they began. A damaged one is reported and passed over."""
    games = []
    for path in games_folder().glob("*.jsonl"):
        try:
            if saved := read_game(path):
                games.append(saved)
        except UserError as error:
            complain(error)
    return sorted(games, key=lambda saved: (saved.header.began.timestamp(), saved.played_at))


def last_played_first(games: Sequence[SavedGame]) -> list[SavedGame]:
    return sorted(games, key=lambda saved: saved.played_at)[::-1]
