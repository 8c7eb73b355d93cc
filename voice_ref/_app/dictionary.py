"""The meanings of words, for a table that asks."""

import contextlib
import re
import threading
from functools import cache

from voice_ref._core.errors import UserError
from voice_ref._decks.wordnet import WordNet, find_wordnet, is_at_hand
from voice_ref._language.text import is_rude, keywords, normalise

_MOST_SENSES = 6
_NOT_FOR_CHILDREN = keywords(r"sex\w*|genital\w*|erotic|copulat\w*|prostitut\w*|intercourse")


def look_up(word: str) -> list[str]:
    """Its meanings, commonest first. It never downloads the dictionary, and without it has none."""
    try:
        senses = _wordnet().senses(word) if is_at_hand() else []
    except UserError:
        return []
    if is_rude(normalise(word)) or (senses and _NOT_FOR_CHILDREN(senses[0].definition)):
        return []
    # What follows a semicolon is detail.
    meanings = (sense.definition.partition(";")[0] for sense in senses[:_MOST_SENSES])
    is_circular = keywords(f"{re.escape(normalise(word))}s?")
    return [meaning for meaning in meanings if not _NOT_FOR_CHILDREN(meaning) and not is_circular(meaning)]


def fetch_in_background() -> None:
    def fetch() -> None:
        with contextlib.suppress(UserError):
            find_wordnet()

    threading.Thread(target=fetch, daemon=True).start()


@cache
def _wordnet() -> WordNet:
    return WordNet(find_wordnet())
