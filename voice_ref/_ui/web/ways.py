"""The few ways to play that the lobby offers. Each is a game, with the options that set it apart."""

from typing import NamedTuple

from voice_ref._core.messages import Arranged
from voice_ref._core.options import Options
from voice_ref._core.view import View
from voice_ref._ui.web.state import Way

_PLAIN_BLURT = {"board_length": 20, "face": "easier", "hints": False, "one_answer": False, "bidding": False}


class _Recipe(NamedTuple):
    title: str
    about: str
    game: str
    options: Options


_RECIPES = {
    "quick": _Recipe("A quick game", "Blurt! on a short track", "blurt", _PLAIN_BLURT),
    "little": _Recipe(
        "With little ones",
        "Starter clues, and hints",
        "blurt",
        _PLAIN_BLURT | {"face": "starter", "hints": True},
    ),
    "full": _Recipe(
        "The full rules",
        "A long track, one guess each, and bidding",
        "blurt",
        _PLAIN_BLURT | {"board_length": 40, "one_answer": True, "bidding": True},
    ),
    "spelling": _Recipe("Spelling", "Blurt! Junior: everybody writes", "junior", {}),
    "blocks": _Recipe("Block Party", "Build it from cubes, and guess", "block-party", {}),
}


def on_offer(view: View) -> tuple[Way, ...]:
    def is_chosen(recipe: _Recipe) -> bool:
        return recipe.game == view.chosen and all(view.options.get(k) == v for k, v in recipe.options.items())

    return tuple(
        Way(name, recipe.title, recipe.about, is_chosen(recipe)) for name, recipe in _RECIPES.items()
    )


def arrangement(name: str) -> Arranged | None:
    recipe = _RECIPES.get(name)
    return Arranged(recipe.game, recipe.options, read_back=f"{recipe.title}.") if recipe else None
