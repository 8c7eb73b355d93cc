"""The lobby's form. It is made from the same choices that can be asked for by voice."""

from functools import cache
from typing import NamedTuple

from voice_ref._core.intent import OptionChange
from voice_ref._core.options import Options
from voice_ref._games.catalogue import GAMES
from voice_ref._language.options import MANNERS
from voice_ref._language.text import capitalised

_NAMES = {
    "face": "Clues",
    "board_length": "Track",
    "one_answer": "Guesses",
    "junior_answers": "Answers",
    "asking": "In doubt",
    "strict": "Marking",
}


class Value(NamedTuple):
    value: object
    label: str


@cache
def values_of(game: str) -> dict[str, list[Value]]:
    found: dict[str, dict[object, str]] = {}
    for choice in (*GAMES[game].choices, *MANNERS):
        values = found.setdefault(choice.option, {})
        values |= {False: choice.read_back_off} if choice.read_back_off else {}
        values[choice.value] = choice.read_back
    return {
        option: [Value(v, capitalised(label)) for v, label in values.items()]
        for option, values in found.items()
    }


def form(game: str, options: Options) -> list[dict[str, object]]:
    """A value that only config.toml can give is listed last."""
    fields: list[dict[str, object]] = []
    for option, values in values_of(game).items():
        labels, now = [each.label for each in values], options.get(option, values[0].value)
        place = next((at for at, each in enumerate(values) if each.value == now), len(values))
        name = _NAMES.get(option, option.replace("_", " ").capitalize())
        fields.append(
            {
                "option": option,
                "name": name,
                "labels": labels + [str(now)] * (place == len(values)),
                "place": place,
            }
        )
    return fields


def change(game: str, option: str, place: int) -> OptionChange | None:
    values = values_of(game).get(option, [])
    return (
        OptionChange({option: values[place].value}, f"{values[place].label}.")
        if 0 <= place < len(values)
        else None
    )
