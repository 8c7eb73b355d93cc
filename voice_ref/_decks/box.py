"""The clues that come with the game."""

import tomllib
from pathlib import Path

from voice_ref._core.clue import Card, Clue
from voice_ref._core.errors import UserError
from voice_ref._decks.reading import open_decks
from voice_ref._files.paths import DATA

FACES = ("easier", "harder")
# It repeats answers from the other two, so it is not checked or printed along with them.
STARTER = "starter"
CLUES_ON_A_CARD = 3


def box_path(face: str) -> Path:
    return DATA / "blurt" / f"{face}.tsv"


def load_box(face: str) -> list[Card]:
    return read_cards(box_path(face))


def load_themes() -> dict[str, set[str]]:
    """Each theme's answers."""
    themes = tomllib.loads((DATA / "themes.toml").read_text(encoding="utf-8"))
    return {theme: set(answers) for theme, answers in themes.items()}


def read_cards(path: Path) -> list[Card]:
    """Clues on neighbouring lines make a card."""
    deck = open_decks([path])
    if deck.warnings:
        raise UserError(f"The box is damaged. {deck.warnings[0]} Mend that row, or install voice-ref again.")
    cards: dict[int, list[Clue]] = {}
    first_row = 0
    for entry in deck.entries:
        if entry.row != first_row + len(cards.get(first_row, ())):
            first_row = entry.row
        cards.setdefault(first_row, []).append(entry.clue)
    for row, clues in cards.items():
        if len(clues) != CLUES_ON_A_CARD:
            raise UserError(
                f"{path}, row {row}: a card needs {CLUES_ON_A_CARD} clues, and this one has {len(clues)}."
                " Leave a blank line between cards."
            )
    return [tuple(clues) for clues in cards.values()]
