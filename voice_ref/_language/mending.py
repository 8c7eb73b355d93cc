"""How a child puts one letter right, when a spelling has been read back wrongly."""

import re
from collections.abc import Callable

from voice_ref._language.letters import LETTER_NAMED
from voice_ref._language.text import normalise

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LETTER = "(" + "|".join(sorted(LETTER_NAMED, key=len, reverse=True)) + ")"
# "A" is the article wherever another letter follows it.
_A_LETTER = f"(?:an? |the )?{_LETTER}"
_PLACE = f"({'|'.join(_PLACES)}|last)"

_Mend = Callable[..., str | None]


def mended(letters: str, said: str) -> str | None:
    """None unless it names one change, and it is plain where."""
    text = normalise(said).replace("double you", "w").replace("double u", "w")
    for pattern, mend in _MENDS:
        if found := re.search(rf"\b(?:{pattern})\b", text):
            parts = [LETTER_NAMED.get(part, part) for part in found.groups()]
            if (result := mend(letters, *parts)) and result != letters:
                return result
    return None


def _at_a_place(letters: str, place: str, new: str) -> str | None:
    at = len(letters) - 1 if place == "last" else _PLACES.index(place)
    return letters[:at] + new + letters[at + 1 :] if at < len(letters) else None


def _replaced(letters: str, old: str, new: str) -> str | None:
    """A doubled letter is one place."""
    runs = re.findall(f"{old}+", letters)
    return letters.replace(runs[0], new * len(runs[0])) if len(runs) == 1 else None


def _counted(letters: str, letter: str, count: int) -> str | None:
    runs = re.findall(f"{letter}+", letters)
    return letters.replace(runs[0], letter * count) if len(runs) == 1 else None


def _beside(letters: str, new: str, side: str, old: str) -> str | None:
    both = old + new if side == "after" else new + old
    return letters.replace(old, both) if letters.count(old) == 1 else None


_MENDS: tuple[tuple[str, _Mend], ...] = (
    (f"{_PLACE}(?: letter| one)?(?: is| was| should be|s) {_A_LETTER}", _at_a_place),
    (f"(?:starts|begins) with {_A_LETTER}", lambda letters, new: _at_a_place(letters, "first", new)),
    (f"{_A_LETTER} (?:on|at) the end", lambda letters, new: letters + new if letters[-1] != new else None),
    (f"(?:change|swap) {_A_LETTER} (?:to|for) {_A_LETTER}", _replaced),
    (
        f"(?:two|2|double) {_LETTER}(?: ?s)? (?:not|instead of) {_A_LETTER}",
        lambda letters, new, old: _replaced(letters, old, new * 2),
    ),
    (f"{_A_LETTER} (?:not|instead of) {_A_LETTER}", lambda letters, new, old: _replaced(letters, old, new)),
    (f"not {_A_LETTER} (?:its |but |i said )?{_A_LETTER}", _replaced),
    (f"{_A_LETTER} (after|before) {_A_LETTER}", _beside),
    (f"(?:two|2|double) {_LETTER}(?: ?s)?", lambda letters, letter: _counted(letters, letter, 2)),
    (f"(?:one|1|single) {_LETTER}", lambda letters, letter: _counted(letters, letter, 1)),
    (
        f"(?:(?:theres|there is|has|with) no|without|take (?:out|off|away)) {_A_LETTER}",
        lambda letters, letter: _counted(letters, letter, 0),
    ),
)
