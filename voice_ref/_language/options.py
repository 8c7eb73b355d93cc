"""Reads a table's spoken choice of options."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voice_ref._core.intent import OptionChange
from voice_ref._core.options import GameOptions, Level, Options
from voice_ref._core.side import Side, listed
from voice_ref._language.replies import names_in, number
from voice_ref._language.text import capitalised, counted, keywords, normalise, same_name

_OFF = keywords("no|not|without|off|stop|remove|cancel|dont|doesnt|disable")
_NO_MORE = keywords("no more|not|without|stop|dont|bored|enough")
_LEVELS: dict[Level, Callable[[str], bool]] = {
    "head start": keywords("head start"),
    "solo": keywords("solo|own|alone|just for"),
    "easier": keywords("eas(y|ier)|simpler?"),
}
_DEFAULT_HANDICAP_SECONDS = 3
_LONGEST_HANDICAP_SECONDS = 60


@dataclass(frozen=True)
class Choice:
    """A way to set an option by voice."""

    pattern: str
    option: str
    value: object
    read_back: str
    # For a switch: the read-back when it is turned off.
    read_back_off: str = ""
    # What the recogniser is told to expect.
    phrases: tuple[str, ...] = ()
    # Whether the scene in play must begin again.
    restarts: bool = False
    # If it cannot change once a game is under way, what the referee says.
    refusal: str = ""
    # Whether a clue that is being raced for can go on.
    keeps_the_clue: bool = False
    # For what is not a switch: the value, and its read-back, after "no more".
    otherwise: tuple[object, str] | None = None


_NORMAL = ("normal", "a normal pace")
# How the referee hosts any game.
MANNERS = (
    Choice(
        "(be )?brief(er)?|(talk|say|chat) less|less (talk|chat)\\w*",
        "pace",
        "brief",
        "I'll be brief",
        otherwise=_NORMAL,
        keeps_the_clue=True,
    ),
    Choice(
        "(be )?(more )?chatt(y|ier)|(talk|say|chat) more",
        "pace",
        "chatty",
        "I'll say more",
        otherwise=_NORMAL,
        keeps_the_clue=True,
    ),
    Choice("normal pace|talk normally", "pace", "normal", "a normal pace", keeps_the_clue=True),
    Choice(
        "ask (us )?(less|seldom|normally)|(make )?close calls|fewer questions",
        "asking",
        "seldom",
        "I'll make close calls",
        keeps_the_clue=True,
    ),
    Choice(
        "ask (us )?(more( often| questions)?|often|when in doubt)",
        "asking",
        "often",
        "I'll ask whenever I'm in doubt",
        keeps_the_clue=True,
        otherwise=("seldom", "I'll make close calls"),
    ),
    Choice(
        "((stop asking|dont ask)( us| questions)? (and )?)?(just|you) (decide|call it)( yourself)?"
        "|(stop asking|never ask)( us)?( questions)?",
        "asking",
        "never",
        "I'll decide, and you can overrule me",
        keeps_the_clue=True,
    ),
)


def change_in(
    text: str, choices: Sequence[Choice], options: Options, sides: Sequence[Side]
) -> OptionChange | None:
    text = normalise(text)
    if re.search(r"\b(handicap|head start)\b", text):
        return _handicap(text, GameOptions.of(options).handicap, sides)
    values, said = {}, {}
    for clause in re.split(r"\b(?:and|but)\b", text):
        for choice in (choice for choice in choices if keywords(choice.pattern)(clause)):
            off = choice.read_back_off and _OFF(clause)
            values[choice.option] = False if off else choice.value
            said[choice.option] = choice.read_back_off if off else choice.read_back
            if choice.otherwise and _NO_MORE(clause) and choice.value != choice.otherwise[0]:
                values[choice.option], said[choice.option] = choice.otherwise
    return OptionChange(values, f"{capitalised(listed(said.values()))}.") if values else None


def level_in(text: str) -> Level | None:
    """None takes a player's help away."""
    if _OFF(text):
        return None
    return next((level for level, asked in _LEVELS.items() if asked(text)), "auto")


def _handicap(text: str, waits: dict[str, float], sides: Sequence[Side]) -> OptionChange | None:
    named = names_in(text, sides)
    if _OFF(text):
        kept = _without(waits, named) if named else {}
        return OptionChange({"handicap": kept}, f"No handicap{' for ' + listed(named) if named else ''}.")
    if named and "head start" in text:
        named = tuple(side.players[0] for side in sides if not set(side.players) & set(named))
    if not named:
        return None
    seconds = min(number(text.replace("second", "")) or _DEFAULT_HANDICAP_SECONDS, _LONGEST_HANDICAP_SECONDS)
    said = f"{listed(named)} must wait {counted(seconds, 'second')}, until the beep."
    return OptionChange({"handicap": _without(waits, named) | dict.fromkeys(named, float(seconds))}, said)


def _without(waits: dict[str, float], players: Sequence[str]) -> dict[str, float]:
    return {name: wait for name, wait in waits.items() if not any(same_name(name, each) for each in players)}
