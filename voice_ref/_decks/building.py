"""The Building Cards that come with Block Party: `object[<TAB>other names]`, a blank line between cards."""

from itertools import groupby
from pathlib import Path

from voice_ref._core.clue import Card, Clue
from voice_ref._core.errors import UserError
from voice_ref._decks.headwords import split_alternatives
from voice_ref._files.paths import DATA
from voice_ref._files.sheets import MAX_FILE_BYTES, Row
from voice_ref._files.sheets.rows import clean
from voice_ref._files.text import read_text
from voice_ref._games.block_party.hands import OBJECTS_A_CARD

FIRST_LINE = "# voice-ref building cards 1"


def load_building_cards() -> list[Card]:
    return read_building_cards(DATA / "block_party" / "cards.tsv")


def read_building_cards(path: Path) -> list[Card]:
    lines = read_text(path, MAX_FILE_BYTES).split("\n")
    rows = [Row(number, tuple(map(clean, line.split("\t")))) for number, line in enumerate(lines, 1)]
    if rows[0].cell(0) != FIRST_LINE:
        raise UserError(f'{path} must begin with "{FIRST_LINE}". Put that line back, or update voice-ref.')
    rows = [row for row in rows if not row.cell(0).startswith("#")]
    runs = [list(run) for filled, run in groupby(rows, lambda row: bool(row.cell(0))) if filled]
    return [_card(path, number, run) for number, run in enumerate(runs, 1)]


def _card(path: Path, number: int, rows: list[Row]) -> Card:
    if len(rows) != OBJECTS_A_CARD:
        raise UserError(
            f"{path}, row {rows[0].number}: a card needs {OBJECTS_A_CARD} objects, and this one has"
            f" {len(rows)}. Leave a blank line between cards."
        )
    return tuple(
        Clue(row.cell(0), f"Building Card {number}", tuple(split_alternatives(row.cell(1)))) for row in rows
    )
