"""The lobby's form. It is made from the same choices that can be asked for by voice."""

from functools import cache
from typing import NamedTuple

from voice_ref._core.intent import OptionChange
from voice_ref._core.options import Options
from voice_ref._games.catalogue import GAMES
from voice_ref._language.options import MANNERS
from voice_ref._language.text import capitalised
from voice_ref._ui.web.state import Setting

_NAMES = {
    "face": "Clues",
    "board_length": "Track",
    "one_answer": "Guesses",
    "junior_answers": "Answers",
    "asking": "In doubt",
    "strict": "Marking",
}
# The referee says "I" and "you", and a form must say who.
_LABELS: dict[tuple[str, object], str] = {
    ("dice", "referee"): "The referee rolls",
    ("dice", "table"): "The players roll a real die",
    ("reader", "referee"): "The referee reads",
    ("reader", "human"): "A player reads",
    ("reader", "rotating"): "Players take turns to sit out",
    ("one_answer", False): "Any number of guesses",
    ("checked_by", "auto"): "A family checks its own",
    ("checked_by", "themselves"): "Children check their own",
    ("checked_by", "referee"): "Everybody spells to the referee",
    ("pace", "brief"): "A brief referee",
    ("pace", "chatty"): "A chatty referee",
    ("asking", "seldom"): "The referee makes close calls",
    ("asking", "often"): "The referee asks",
    ("asking", "never"): "The referee decides",
}


class Value(NamedTuple):
    value: object
    label: str
    read_back: str


@cache
def values_of(game: str) -> dict[str, list[Value]]:
    found: dict[str, dict[object, str]] = {}
    for choice in (*GAMES[game].choices, *MANNERS):
        values = found.setdefault(choice.option, {})
        values |= {False: choice.read_back_off} if choice.read_back_off else {}
        values[choice.value] = choice.read_back
    return {
        option: [Value(v, _label(option, v, said), capitalised(said)) for v, said in values.items()]
        for option, values in found.items()
    }


def _label(option: str, value: object, read_back: str) -> str:
    return _LABELS.get((option, value), capitalised(read_back))


def form(game: str, options: Options) -> tuple[Setting, ...]:
    settings = []
    for option, values in values_of(game).items():
        labels, now = [each.label for each in values], options.get(option, values[0].value)
        place = next((at for at, each in enumerate(values) if each.value == now), len(values))
        if place == len(values):
            # Only config.toml or a list of words can give this value.
            labels.append(str(now))
        name = _NAMES.get(option, option.replace("_", " ").capitalize())
        settings.append(Setting(option, name, tuple(labels), place))
    return tuple(settings)


def change(game: str, option: str, place: int) -> OptionChange | None:
    values = values_of(game).get(option, [])
    return (
        OptionChange({option: values[place].value}, f"{values[place].read_back}.")
        if 0 <= place < len(values)
        else None
    )
