"""What `voice-ref deck check` and the lobby say of a deck."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from voice_ref._core.lists import Preview
from voice_ref._decks.reading import Deck, open_decks
from voice_ref._language.text import counted

WORD_LIST_ADVICE = "`voice-ref play --deck FILE` dictates them as a spelling game."
_FOREIGN = "seem to be in another language. The referee will mishear and missay them, but --typed works."


def report(paths: Iterable[Path | Preview]) -> Iterator[str]:
    deck = open_decks(paths)
    if deck.entries:
        yield f"Read {counted(len(deck.entries), 'clue')}."
    if deck.words:
        yield f"Read {counted(len(deck.words), 'word')} with no clues. {WORD_LIST_ADVICE}"
    sections = {**faults(deck), "Rows left out, and guesses": deck.warnings + deck.titles}
    for heading, lines in sections.items():
        if lines:
            yield "\n  ".join([f"\n{heading}:", *lines])
    yield "\nThe deck can be played." if any(sections.values()) else "Nothing to report."


def faults(deck: Deck) -> dict[str, list[str]]:
    from voice_ref._decks.checking import check
    from voice_ref._decks.language import is_foreign

    parts = {
        "answers": [entry.clue.answer for entry in deck.entries],
        "clues": [entry.clue.text for entry in deck.entries],
        "words": deck.words,
    }
    foreign = [f"The {part} {_FOREIGN}" for part, texts in parts.items() if is_foreign(texts)]
    return {"Speech is English only": foreign, **check(deck.entries, deck.words)}
