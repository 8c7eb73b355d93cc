"""The meanings of words, for a table that asks."""

import contextlib
import threading
from functools import cache

from voice_ref._core.errors import UserError
from voice_ref._decks.wordnet import WordNet, find_wordnet, is_at_hand


def look_up(word: str) -> str | None:
    """None if there is no such word, or no dictionary on this computer yet. It never downloads."""
    try:
        senses = _wordnet().senses(word) if is_at_hand() else []
    except UserError:
        return None
    # What follows a semicolon is detail.
    return senses[0].definition.partition(";")[0] if senses else None


def fetch_in_background() -> None:
    def fetch() -> None:
        with contextlib.suppress(UserError):
            find_wordnet()

    threading.Thread(target=fetch, daemon=True).start()


@cache
def _wordnet() -> WordNet:
    return WordNet(find_wordnet())
