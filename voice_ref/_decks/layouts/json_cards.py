"""JSON: a list of cards, a card a line, or each word with its meaning. Rows are numbered by card."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from voice_ref._core.errors import UserError
from voice_ref._decks.columns import role_of
from voice_ref._decks.layouts.anki import without_markup
from voice_ref._decks.layouts.table import Table
from voice_ref._decks.sections import is_section
from voice_ref._files.sheets.rows import MAX_COLUMNS, MAX_ROWS, Row, Sheet, add_row, clean, refuse_too_many

_START = re.compile(r'\s*(?:\[\s*)*+(?:\{\s*"|(?<=[\[\s])"[^"\n]*"\s*[,\]])')
_NOT_JSON = re.compile(r"^(?:```|//).*", re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_OPTIONS = re.compile(r"options|choices|answers", re.IGNORECASE)


def read_json(text: str, source: str) -> list[Table] | None:
    if text.startswith(("```", "//")):
        text = _NOT_JSON.sub("", text)
    if not _START.match(text) or text.lstrip()[0] == '"':
        return None
    try:
        values = list(islice(_values(text), MAX_ROWS + 1))
        groups = list(_groups(values[0] if len(values) == 1 else values, ""))
        refuse_too_many(sum(len(cards) for _, cards in groups), source)
        return [_table(name, cards) for name, cards in groups]
    except json.JSONDecodeError as error:
        raise UserError(
            f"{source}, line {error.lineno}: the JSON is broken ({error.msg}). Mend it, or save it as CSV."
        ) from None
    except RecursionError:
        raise UserError(f"{source} nests its JSON too deeply to be a deck. Save it as CSV.") from None


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    at = 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        yield value


def _groups(value: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    """Each list of cards and its name, however deep it lies under titles and settings."""
    if isinstance(value, list):
        if value and all(isinstance(part, dict) and not _is_card(part) and _lists(part) for part in value):
            for number, part in enumerate(value, 1):
                yield from _groups(part, f"{name} {number}".strip())
        elif value:
            yield name, value
    elif _is_card(value) and not any(_holds_cards(part) for part in value.values()):
        yield name, [value]
    elif lists := _lists(value):
        for key in lists:
            yield from _groups(value[key], f"{name} {key}".strip())
    elif value:
        yield name, [{"word": word, **_about(meaning)} for word, meaning in value.items()]


def _is_card(value: dict[str, Any]) -> bool:
    """Rather than a dictionary, which may have "word" among its words."""
    if len(value) > MAX_COLUMNS:
        return False
    roles = [role_of(key) for key in value]
    texts = {role: part for role, part in zip(roles, value.values(), strict=True) if isinstance(part, str)}
    has_word = "answer" in texts and (texts["answer"].count(" ") < 3 or "clue" in roles)
    is_named = 4 * roles.count(None) <= 3 * len(roles)
    return is_named and (has_word or "side" in texts or "question" in map(str.lower, value))


def _holds_cards(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(part, dict) and _is_card(part) for part in value[:1])


def _lists(value: dict[str, Any]) -> list[str]:
    """The keys that hold cards or words. None do where the keys are themselves the words."""
    keys = [key for key, part in value.items() if _is_collection(part)]
    keys = [key for key in keys if role_of(key) != "other" or is_section(key) or _holds_cards(value[key])]
    named = [key for key in keys if role_of(key) == "answer" or _holds_cards(value[key])]
    return keys if named or len(keys) == 1 == len(value) or 2 * len(keys) > len(value) else []


def _is_collection(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and not any(role_of(key) == "clue" for key in islice(value, 5))
    if not isinstance(value, list) or not value:
        return False
    if isinstance(value[0], dict):
        return _is_card(value[0]) or not any(role_of(key) == "clue" for key in value[0])
    return not isinstance(value[0], str) or value[0].count(" ") < 2


def _about(meaning: Any) -> dict[str, Any]:
    meaning = meaning[0] if isinstance(meaning, list) and meaning else meaning
    return meaning if isinstance(meaning, dict) else {"meaning": meaning}


def _table(name: str, cards: list[Any]) -> Table:
    fields = [dict(_fields(card)) if isinstance(card, dict) else card for card in cards]
    keys = list(dict.fromkeys(key for card in fields if isinstance(card, dict) for key in card))[:MAX_COLUMNS]
    rows: list[Row] = []
    add_row(rows, 0, [clean(key) for key in keys])
    for number, card in enumerate(fields, 1):
        cells = [card.get(key) for key in keys] if isinstance(card, dict) else card
        add_row(rows, number, [_text(cell) for cell in cells] if isinstance(cells, list) else [_text(cells)])
    return replace(without_markup(Sheet(rows, sheet=clean(name))), counts_from_zero=True)


def _fields(card: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Flat: options get a column each, and of several meanings the first is taken."""
    for key, value in card.items():
        if _OPTIONS.fullmatch(key) and isinstance(value, list | dict) and len(value) > 1:
            for at, option in enumerate(value.values() if isinstance(value, dict) else value):
                yield f"option {at + 1}", option
                if isinstance(option, dict) and any(flag is True for flag in option.values()):
                    yield "correct answer", _text(option)
        elif isinstance(value, list) and role_of(key) == "alternatives":
            yield key, "; ".join(map(_text, value))
        elif isinstance(first := value[0] if isinstance(value, list) and value else value, dict):
            inner = {name: part for name, part in _fields(first) if role_of(name) and name not in card}
            if role_of(key) and not any(role_of(name) in ("answer", "clue") for name in inner):
                yield key, first
            yield from inner.items()
        else:
            yield key, first


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        parts = [value.get("text"), *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_text(part) for part in parts if not isinstance(part, bool))), "")
    return "" if value is None else clean(str(value))
