"""Gathers what `voice-ref print` prints."""

from collections.abc import Collection, Sequence
from itertools import islice

from voice_ref._core.errors import UserError
from voice_ref._core.lists import Preview
from voice_ref._core.options import Options
from voice_ref._core.side import PAWNS, with_pawns
from voice_ref._decks.box import load_box
from voice_ref._decks.building import load_building_cards
from voice_ref._decks.reading import read_deck
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._games.catalogue import GAMES
from voice_ref._games.track.board import board_for
from voice_ref._ui.print import clue_cards
from voice_ref._ui.print.board import draw_board
from voice_ref._ui.print.building import draw_building_cards
from voice_ref._ui.print.document import Document
from voice_ref._ui.print.pawns import draw_pawns
from voice_ref._ui.print.rule_sheet import draw_rule_sheet
from voice_ref._ui.terminal.plain import notify

_MOST_CARDS = 2_000


def compose(
    parts: Collection[str],
    options: Options,
    paper: str,
    sides: int,
    decks: Sequence[Preview],
    count: int | None,
) -> Document:
    """`count` is the most cards of each game."""
    document = Document("voice-ref", paper)
    blurt = BlurtOptions.of(options)
    if "board" in parts:
        board = board_for(blurt, with_pawns([[colour] for colour in PAWNS][:sides]))
        draw_board(document, [board.colour_of(space) or "" for space in range(1, board.length)])
    if "pawns" in parts:
        draw_pawns(document)
    if "cards" in parts:
        per_card = 2 if blurt.edition == "older" else 3
        if decks:
            cards = clue_cards.pack(
                document, [clue for deck in decks for clue in read_deck(deck, notify)], per_card
            )
        else:
            cards = (card[:per_card] for card in load_box(blurt.face))
        chosen = list(islice(cards, min(count or _MOST_CARDS + 1, _MOST_CARDS + 1)))
        if len(chosen) > _MOST_CARDS:
            raise UserError(f"That is more than {_MOST_CARDS:,} cards, the limit. Print fewer with --cards.")
        clue_cards.draw_clue_cards(document, "card" if decks else blurt.face, chosen)
    for name in (name for name in GAMES if name in parts):
        draw_rule_sheet(document, GAMES[name].rule_sheet(options))
        if name == "block-party":
            draw_building_cards(document, load_building_cards()[:count])
    return document
