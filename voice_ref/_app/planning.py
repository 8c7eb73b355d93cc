"""Gathers what is settled before the referee first speaks: the players and the decks."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from voice_ref._core.clue import Card, Clue
from voice_ref._core.errors import UserError
from voice_ref._core.options import Options
from voice_ref._core.side import LONGEST_NAME, MOST_PUPILS
from voice_ref._decks.blanking import blanked
from voice_ref._decks.box import FACES, STARTER, load_box, load_themes
from voice_ref._decks.building import load_building_cards
from voice_ref._decks.previewing import preview_deck
from voice_ref._decks.reading import open_decks
from voice_ref._games.catalogue import GAMES
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._games.junior.rules import PRIZES
from voice_ref._language.names import is_a_name
from voice_ref._language.text import normalise
from voice_ref._referee.dealer import Dealer

Notify = Callable[[str], None]

_MOST_WORDS_A_GAME = 30


def parse_teams(text: str) -> tuple[tuple[str, ...], ...]:
    """`Ann,Bo+Cy` is Ann against the team of Bo and Cy."""
    teams = [
        tuple(filter(None, (" ".join(n.split()) for n in team.split("+")))) for team in re.split("[,;]", text)
    ]
    names = [name for team in teams for name in team]
    example = 'such as --players "Ann,Bo+Cy"'
    if not 1 <= len(names) <= MOST_PUPILS:
        raise UserError(f"--players names {len(names)} people. Give 1 to {MOST_PUPILS}, {example}.")
    for place, name in enumerate(names):
        if not is_a_name(name):
            raise UserError(
                f"{name!r} will not do as a name. Use up to {LONGEST_NAME} letters and no colon, {example}."
            )
        if normalise(name) in map(normalise, names[:place]):
            raise UserError(f"Two players are called {name}. Give one a nickname or an initial.")
    return tuple(filter(None, teams))


def load_decks(files: Sequence[str], notify: Notify) -> dict[str, Sequence[Card]]:
    """A doubt is only passed to `notify`, since a saved game must open. Settle it before a new game."""
    previews = [preview_deck(Path(file)) for file in files]
    deck = open_decks(previews)
    for warning in deck.brief_warnings():
        notify(warning)
    if not deck.words:
        return with_own_clues([blanked(entry.clue) for entry in deck.entries])
    if deck.entries:
        raise UserError("A list of bare words cannot be mixed with a deck of clues. Give --deck one kind.")
    from voice_ref._decks.dictation import dictated

    as_written = all(preview.capitals_as_written for preview in previews)
    return with_own_clues(dictated(deck.words, notify, as_written=as_written))


def game_for(decks: Mapping[str, Sequence[Card]], game: str, options: Options) -> tuple[str, Options]:
    """A list of words is played as Junior, on a track that takes every word to finish."""
    if not decks["easier"][0][0].dictation:
        return game, options
    length = options["board_length"]
    words = min(len(decks["easier"]), _MOST_WORDS_A_GAME)
    length = words * PRIZES["correct"] if length == JuniorOptions.board_length else length
    return "junior" if GAMES[game].needs_clues else game, {**options, "board_length": length}


def with_own_clues(clues: Sequence[Clue]) -> dict[str, Sequence[Card]]:
    """The box, or the players' own clues in place of all its faces. A theme's deck is "easier food"."""
    own = [(clue,) for clue in clues]
    faces: dict[str, Sequence[Card]] = {face: own or load_box(face) for face in (STARTER, *FACES)}
    themed = {
        f"{face} {theme}": [(clue,) for card in cards for clue in card if clue.answer in answers]
        for theme, answers in ({} if own else load_themes()).items()
        for face, cards in faces.items()
    }
    return {**faces, **themed, "building": load_building_cards()}


def make_dealer(
    decks: dict[str, Sequence[Card]], heard_before: Sequence[str], knows: Callable[[str], bool] | None
) -> Dealer:
    return Dealer(
        decks, heard_before, lambda clue: knows is None or bool(clue.dictation) or knows(clue.answer)
    )
