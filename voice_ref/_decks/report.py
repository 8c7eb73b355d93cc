"""What `voice-ref deck check` and the lobby say of a deck."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from voice_ref._core.lists import Preview
from voice_ref._decks.reading import open_decks
from voice_ref._language.text import counted

WORD_LIST_ADVICE = "`voice-ref play --deck FILE` dictates them as a spelling game."
_FOREIGN = "seem to be in another language. The referee will mishear and missay them, but --typed works."


def report(paths: Iterable[Path | Preview], word_list_advice: str = WORD_LIST_ADVICE) -> Iterator[str]:
    from voice_ref._decks.checking import check
    from voice_ref._decks.language import is_foreign

    deck = open_decks(paths)
    words = deck.words
    if deck.entries:
        yield f"Read {counted(len(deck.entries), 'clue')}."
    if words:
        yield f"Read {counted(len(words), 'word')} with no clues. {word_list_advice}"
    parts = {
        "answers": [entry.clue.answer for entry in deck.entries],
        "clues": [entry.clue.text for entry in deck.entries],
        "words": words,
    }
    foreign = [part for part, texts in parts.items() if is_foreign(texts)]
    sections = {
        "Speech is English only": [f"The {part} {_FOREIGN}" for part in foreign],
        **check(deck.entries, words),
        "Rows left out, and guesses": deck.warnings + deck.titles,
    }
    for heading, lines in sections.items():
        if lines:
            yield "\n  ".join([f"\n{heading}:", *lines])
    yield "\nThe deck can be played." if any(sections.values()) else "Nothing to report."
