"""A spreadsheet stores 50%, 1/2 and 4 July as plain numbers. This gives back what the cell shows."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_DECORATION = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general')
_CURRENCY = re.compile(r"[£€¥]|(?<!\[)\$")
_ELAPSED = re.compile(r"\[(h+|m+)\]")
_DIGITS = re.compile(r"[^0#]*[#,]*[0#][0#,]*(?<!,)(?:\.([0#]*))?[^0#,]*")
_LONGEST_FORMAT_CHARACTERS = 255
_LAST_DAY = 2_900_000


def show_number(number: float, number_format: str, epoch: datetime) -> str:
    number_format = number_format[:_LONGEST_FORMAT_CHARACTERS]
    codes = _DECORATION.sub("", _ELAPSED.sub(r"\1", number_format.lower())).partition(";")[0]
    if "%" in codes:
        return f"{_rounded(number * 100, codes)}%"
    if "?/" in codes and math.isfinite(number):
        whole, part = divmod(Fraction(abs(number)).limit_denominator(999), 1)
        sign = "-" if number < 0 else ""
        return sign + (" ".join(str(piece) for piece in (whole, part) if piece) or "0")
    if set(codes) & set("dmyh") and 0 <= number < _LAST_DAY:
        seconds = round(number * 86_400)
        if "d" not in codes and ":" in codes:
            return _show_time(seconds, codes, elapsed=bool(_ELAPSED.search(number_format.lower())))
        return show_date(epoch + timedelta(seconds=seconds), codes)
    shown = _rounded(number, codes)
    if currency := _CURRENCY.search(number_format):
        return currency[0] + re.sub(r"(\.\d)$", r"\g<1>0" if ".00" in codes else r"\1", shown)
    return shown


def _rounded(number: float, codes: str) -> str:
    """To the places shown, without the zeros at the end, which nobody says."""
    exact = f"{number:.15g}"
    digits = _DIGITS.fullmatch(codes)
    if not digits or not abs(number) < 1e12:
        return exact
    step = Decimal(10) ** -min(len(digits[1] or ""), 15)
    return f"{float(Decimal(exact).quantize(step, ROUND_HALF_UP)):.15g}"


def _show_time(seconds: int, codes: str, elapsed: bool) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    if elapsed and "h" not in codes:
        minutes += 60 * hours
    half = ""
    if "am/pm" in codes:
        half = " AM" if hours % 24 < 12 else " PM"
        hours = hours % 12 or 12
    elif not elapsed:
        hours %= 24
    values = {"h": hours, "m": minutes, "s": seconds % 60}
    fields = re.findall(r"h+|m+|s+", codes.replace("am/pm", ""))
    return ":".join(f"{values[field[0]]:0{len(field)}}" for field in fields) + half


def show_date(moment: datetime, codes: str) -> str:
    parts = {"d": str(moment.day), "m": f"{moment:%B}", "y": str(moment.year)}
    return " ".join(part for code, part in parts.items() if code in codes)
