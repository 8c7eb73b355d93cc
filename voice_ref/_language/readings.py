"""The ways in which people say an answer that is written with figures."""

import itertools
import re

from voice_ref._language.numbers import in_words, value_of
from voice_ref._language.text import normalise

_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = ["X" * tens + unit for tens in range(4) for unit in _UNITS]
_SIGNS = {
    "%": " percent",
    "\u00bd": " 1/2",
    "\u00bc": " 1/4",
    "\u00be": " 3/4",
    "\u00b0": " degrees",
    "\u2082": "2",
}
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}
_PIECE = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:[./][0-9]+|(?:st|nd|rd|th|s)\b)?|[^\W\d_]+(?:'\w+)?")
_MOST_READINGS = 24
_MOST_DIGITS = 12


def readings(answer: str) -> list[str]:
    """Normalised: "1787" is also "seventeen eighty seven", and "Henry VIII" is "henry the eighth"."""
    text = answer.translate(str.maketrans(_SIGNS)).strip()
    if text.isalpha():
        return []
    pieces = _PIECE.findall(text)
    ways = [_ways(piece, pieces[at - 1] if at else "") for at, piece in enumerate(pieces)]
    found = [" ".join(way) for way in itertools.islice(itertools.product(*ways), _MOST_READINGS)]
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(the|of) ", "", normalise(text))
    if date := re.fullmatch(rf"({_MONTHS}) ([0-9]{{1,2}})|([0-9]{{1,2}}) ({_MONTHS})", plain):
        month = date[1] or date[4]
        day = in_words(int(date[2] or date[3]), ordinal=True)
        found += [f"{month} {day}", f"{month} the {day}", f"{day} of {month}"]
    return [normalise(way) for way in found if way]


def _ways(piece: str, before: str) -> list[str]:
    if len(piece) > _MOST_DIGITS:
        return [piece]
    if figures := re.fullmatch(r"([0-9,]+)(?:([./])([0-9]+)|(st|nd|rd|th)|(s))?", piece):
        digits, mark, rest, ordinal, decade = figures.groups()
        whole = int(digits.replace(",", ""))
        if mark == "/":
            return _fraction(whole, int(rest), mixed=before.isdecimal())
        if mark:
            digits = " ".join(in_words(int(digit)) for digit in rest)
            wholes = ["zero", "nought", "oh", ""] if whole == 0 else _whole(whole)
            ways = [f"{each} point {d}" for each in wholes for d in (digits, digits.replace("zero", "oh"))]
            if rest == "5" and whole > 0:
                ways.append(f"{in_words(whole)} and a half")
            return ways
        if ordinal:
            return [in_words(whole, ordinal=True)]
        if decade:
            return [re.sub("y$", "ie", way) + "s" for way in _whole(whole)]
        return _whole(whole) + _after_a_name(whole, before, regnal=False)
    if piece in _NUMERALS and before[:1].isupper():
        return [piece, *_after_a_name(_NUMERALS.index(piece), before, regnal=True)]
    if (number := value_of(piece.lower())) is not None:
        return [piece, *_after_a_name(number, before, regnal=False)]
    return [piece]


def _after_a_name(number: int, before: str, *, regnal: bool) -> list[str]:
    """A recogniser writes "World War II", however the deck does."""
    if not before[:1].isupper() or len(before) < 3 or not 1 <= number < len(_NUMERALS):
        return []
    ways = [in_words(number), _NUMERALS[number]]
    if regnal:
        ways.append(f"the {in_words(number, ordinal=True)}")
    return ways


def _whole(number: int) -> list[str]:
    full = in_words(number)
    ways = [full, re.sub(r"(hundred|thousand) (?!.*(hundred|thousand))", r"\1 and ", full)]
    ways += [way.removeprefix("one ") for way in ways if number >= 100]
    hundreds, rest = divmod(number, 100)
    if 10 <= hundreds < 100 and number % 1000:
        oh = "oh " if 0 < rest < 10 else ""
        ways.append(f"{in_words(hundreds)} {oh}{in_words(rest) if rest else 'hundred'}")
    if 100 < number < 1000 and rest:
        digits = " ".join(in_words(int(digit)) for digit in str(number))
        ways.append(digits.replace("zero", "oh"))
    if number == 0:
        ways.append("nought")
    return list(dict.fromkeys(ways))


def _fraction(above: int, below: int, *, mixed: bool) -> list[str]:
    ordinal = in_words(below, ordinal=True)
    pairs = filter(None, (_PARTS.get(below), (ordinal, f"{ordinal}s")))
    names = dict.fromkeys(singular if above == 1 else plural for singular, plural in pairs)
    parts = [name for name in names if not name.startswith("second")]
    counts = [in_words(above)]
    if above == 1 and (mixed or below in _PARTS):
        counts.append("a" if mixed else "")
    link = "and " if mixed else ""
    ways = [f"{link}{count} {part}" for count in counts for part in parts]
    return [*ways, f"{in_words(above)} over {in_words(below)}"]
