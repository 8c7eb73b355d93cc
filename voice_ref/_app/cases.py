"""Reads the recordings that `voice-ref rule` rules on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import soundfile

from voice_ref._core.errors import UserError
from voice_ref._files.sound import not_sound
from voice_ref._files.text import read_text
from voice_ref._language.text import normalise

_LARGEST_FILE_BYTES = 50_000_000
_LONGEST_MINUTES = 10
_MOST_CHANNELS = 32
_EXAMPLE = '{"id": "1", "audio": "clue.wav", "answer": "kettle", "players": {"Ann": {"voice": "ann.wav"}}}'


@dataclass(frozen=True)
class Player:
    name: str
    voice: Path
    channel: int | None


@dataclass(frozen=True)
class Case:
    # The file and line, for messages.
    source: str
    id: Any
    audio: Path
    answers: tuple[str, ...]
    players: tuple[Player, ...]
    playback: Path | None
    clue: str


def read_cases(path: Path) -> list[Case]:
    """Every case, checked before any is heard."""
    cases = []
    for number, line in enumerate(read_text(path, _LARGEST_FILE_BYTES).split("\n"), 1):
        if line.strip():
            source = f"{path}, line {number}"
            try:
                cases.append(case_from(_parsed(line), source, path.parent))
            except UserError as error:
                raise UserError(f"{source}: {error}") from None
    if not cases:
        raise UserError(f"{path} holds no cases. Write one a line, like {_EXAMPLE}")
    return cases


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def case_from(row: Any, source: str, folder: Path) -> Case:
    if not isinstance(row, dict):
        raise UserError(f"this is not a JSON object. Write each case on one line, like {_EXAMPLE}")
    for field in ("id", "audio", "answer", "players"):
        if row.get(field) is None:
            raise UserError(f'"{field}" is missing. A case looks like {_EXAMPLE}')
    accept = row.get("accept") or []
    answers = [row["answer"], *(accept if isinstance(accept, list) else [accept])]
    if not all(type(answer) in (str, int) and normalise(str(answer)) for answer in answers):
        raise UserError('"answer" must be a word, and "accept" a list of words, such as ["teakettle"].')
    if not isinstance(row["players"], dict) or not row["players"]:
        raise UserError('"players" must name each player, like {"Ann": {"voice": "ann.wav"}}.')
    if not isinstance(clue := row.get("clue") or "", str):
        raise UserError('"clue" must be the words of the clue, such as "It boils the water for tea".')
    audio, channels = _recording(row["audio"], '"audio"', folder)
    players = [_player(name, facts, folder, channels) for name, facts in row["players"].items()]
    playback = _recording(row["playback"], '"playback"', folder)[0] if row.get("playback") else None
    return Case(source, row["id"], audio, tuple(map(str, answers)), tuple(players), playback, clue)


def _player(name: str, facts: Any, folder: Path, channels: int) -> Player:
    if not isinstance(facts, dict):
        raise UserError(f'{name} needs a recording, like "{name}": {{"voice": "joining.wav"}}.')
    channel = facts.get("channel")
    if channel is not None and (type(channel) is not int or not 0 <= channel < channels):
        cure = (
            f"Give a number from 0 to {channels - 1}."
            if channels > 1
            else "It has only one, so leave that out."
        )
        raise UserError(f'{name}\'s "channel" is not in the audio. {cure}')
    return Player(name, _recording(facts.get("voice"), f'{name}\'s "voice"', folder)[0], channel)


def _recording(name: Any, field: str, folder: Path) -> tuple[Path, int]:
    if not isinstance(name, str) or not name:
        raise UserError(f'{field} must be the name of a sound file, such as "clue.wav".')
    path = folder / name
    try:
        if not path.is_file():
            raise UserError(f"there is no file {path}. Paths start from {folder.absolute()}.")
        facts = soundfile.info(path)
    except (soundfile.SoundFileError, OSError, ValueError):
        raise not_sound(path) from None
    if not facts.frames:
        raise UserError(f"{path} holds no sound. Record it again.")
    if facts.duration > 60 * _LONGEST_MINUTES or facts.channels > _MOST_CHANNELS:
        raise UserError(
            f"{path} is over the limit of {_LONGEST_MINUTES} minutes and {_MOST_CHANNELS} channels. "
            "Cut it down to the one clue."
        )
    return path, facts.channels
