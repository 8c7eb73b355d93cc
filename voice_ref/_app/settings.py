"""From config.toml to typed settings, with errors that a parent can act on."""

import difflib
import re
import tomllib
import typing
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from voice_ref._core.errors import UserError
from voice_ref._core.options import Options, Range
from voice_ref._files.paths import home_folder
from voice_ref._files.text import read_text
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.game import default_options

VERSION = 1
_LIMIT_BYTES = 100_000
# Beside its own error, tomllib lets out those of a huge number and of deep nesting.
_NOT_TOML = (ValueError, RecursionError)
_ANY_NUMBER = Range(-1e9, 1e9)


@dataclass(frozen=True, kw_only=True)
class Settings:
    engine: Literal["auto", "whisper", "whisper-tiny", "vosk"] = "auto"
    vosk_model: str = ""
    voice: Literal["auto", "piper", "ljspeech", "cori", "john", "pyttsx3"] = "auto"
    speed: Annotated[float, Range(0.5, 2)] = 1.0
    volume: Annotated[float, Range(0.05, 1)] = 0.6
    microphones: tuple[str, ...] = ()
    microphone_channels: Annotated[int, Range(1, 12)] = 1
    loudspeaker: str = ""
    port: Annotated[int, Range(0, 65535)] = 8765
    # Each is a setting too, which its game defines.
    options: Options = field(default_factory=lambda: default_options(GAMES))

    @staticmethod
    def of(values: Mapping[str, Any]) -> "Settings":
        options = {name: values.get(name, default) for name, default in default_options(GAMES).items()}
        return Settings(options=options, **{name: values[name] for name in values.keys() - options.keys()})

    @property
    def vosk_folder(self) -> Path | None:
        return Path(self.vosk_model).expanduser() if self.vosk_model else None


_TYPES = {
    name: kind
    for owner in (Settings, *(game.options for game in GAMES.values()))
    for name, kind in typing.get_type_hints(owner, include_extras=True).items()
    if name != "options"
}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class _BadValueError(Exception):
    """Its message says what the value should have been."""


def load_settings(changes: Iterable[str] = ()) -> Settings:
    """The user's config.toml, overridden by the current folder's, and then by `key=value` changes."""
    values: dict[str, Any] = {}
    for path in (home_folder() / "config.toml", Path("config.toml").absolute()):
        if path.exists():
            values |= read_config(path)
    for change in changes:
        key, equals, text = change.partition("=")
        if not equals:
            raise UserError(f"--set {change}: give a setting and its value, such as --set face=harder.")
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except _NOT_TOML:
            value = text
        values |= checked(key.strip(), value, f"--set {change}")
    return Settings.of(values)


def read_config(path: Path) -> dict[str, Any]:
    text = read_text(path, _LIMIT_BYTES)
    try:
        found = tomllib.loads(as_toml(text))
    except _NOT_TOML as error:
        raise UserError(
            f"{path} cannot be read: {error}. Each setting needs one line of its own, "
            'with any text in quotes: face = "harder"'
        ) from None
    version = found.pop("version", VERSION)
    if str(version) not in (str(VERSION), f"{VERSION}.0"):
        raise UserError(
            f"{path} says version = {version!r}, and this voice-ref reads {VERSION}. Upgrade voice-ref."
        )
    values: dict[str, Any] = {}
    for key, value in _without_headings(found):
        line = re.search(rf"^[ \t\[\"]*{re.escape(key)}\b", text, re.MULTILINE)
        place = f"{path}, line {text.count(chr(10), 0, line.start()) + 1}" if line else str(path)
        values |= checked(key, value, place)
    return values


def as_toml(text: str) -> str:
    """Version 1 allows curly quotes, hard spaces and words without quotes, which no TOML reader takes."""
    try:
        tomllib.loads(text)
    except _NOT_TOML:
        text = text.translate({0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0xA0: " "})
        return re.sub(r"(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)([A-Za-z]\w*)(?=[ \t]*(#.*)?$)", r'\1"\2"', text)
    return text


def is_heading(key: str, value: object) -> bool:
    """Settings that somebody has grouped under a [heading] count all the same."""
    names_players = difflib.get_close_matches(key.lower(), ["handicap", "levels"], cutoff=0.8)
    return isinstance(value, dict) and not names_players


def _without_headings(found: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    for key, value in found.items():
        if is_heading(key, value):
            yield from value.items()
        else:
            yield key, value


def checked(key: str, value: object, place: str) -> dict[str, Any]:
    name = key.lower().replace("-", "_").replace("colors", "colours")
    if name not in _TYPES:
        raise UserError(
            f"{place}: there is no setting called {key}.{_suggestion(name, _TYPES) or ' Remove it.'}"
        )
    try:
        return {name: _converted(value, _TYPES[name])}
    except _BadValueError as error:
        raise UserError(f"{place}: {name} is {value!r}, but must be {error}") from None


def _converted(value: object, kind: Any) -> object:
    kind, limits = typing.get_args(kind) if typing.get_origin(kind) is Annotated else (kind, _ANY_NUMBER)
    origin = typing.get_origin(kind)
    word = str(value).strip().lower()
    if origin is Literal:
        choices = typing.get_args(kind)
        if word not in choices:
            raise _BadValueError(f"{' or '.join(map(repr, choices))}.{_suggestion(word, choices)}")
        return word
    if origin is tuple:
        items = value.split(",") if isinstance(value, str) else value
        if typing.get_args(kind)[0] is int:
            return tuple(
                _number(limits, item, int) for item in (items if isinstance(items, list) else [items])
            )
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise _BadValueError('a list of names in quotes, such as ["green", "red"].')
        return tuple(item.strip().lower() for item in items if item.strip())
    if origin is dict and typing.get_args(kind)[1] is not float:
        if not isinstance(value, dict):
            raise _BadValueError('names with their levels, such as { Cy = "auto" }.')
        return {player: _converted(level, typing.get_args(kind)[1]) for player, level in value.items()}
    if origin is dict:
        if not isinstance(value, dict):
            raise _BadValueError("names with their seconds, such as { Dad = 3 }.")
        return {player: _number(limits, seconds, float) for player, seconds in value.items()}
    if kind == bool | Literal["auto"]:
        if word not in (*_TRUTHS, "auto"):
            raise _BadValueError('true, false or "auto".')
        return _TRUTHS.get(word, word)
    if kind is bool:
        if word not in _TRUTHS:
            raise _BadValueError("true or false.")
        return _TRUTHS[word]
    if kind is str:
        if not isinstance(value, str):
            raise _BadValueError("text in quotes.")
        return value.strip()
    return _number(limits, value, kind)


def _number(limits: Range, value: object, kind: type[float]) -> float:
    low, high = limits
    noun = "whole number" if kind is int else "number"
    wanted = _BadValueError(f"a {noun} from {low:g} to {high:g}.")
    try:
        number = float(str(value))
    except ValueError:
        raise wanted from None
    if not low <= number <= high or kind(number) != number:
        raise wanted
    return kind(number)


def _suggestion(word: str, choices: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""
