"""Voices remembered between games.

A voice is stored as a heap of single short-time power spectra, with no phase and out of their spoken
order, so the words cannot be played back. Nothing fitted is stored: any later speaker model that
works on spectra can be fitted to the same file.
"""

import base64
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from voice_ref._core.errors import UserError
from voice_ref._files import paths
from voice_ref._files.private import write_private
from voice_ref._hearing.speakers.frames import BINS, FEWEST_FRAMES, FINE_BINS, Frames, loudness
from voice_ref._hearing.speakers.identification import Speakers

_VERSION = 1
_LARGEST_FILE_BYTES = 100_000_000
# One byte a bin: 0 is -120 dB from full scale, and each step is 0.6 dB.
_ROW = BINS + FINE_BINS
_LOWEST_DB = -120.0
_STEP_DB = 0.6
_START_AFRESH = "Delete it and join by voice again."


def save_voices(speakers: Speakers, names: Iterable[str]) -> None:
    """Remember these players, beside those remembered already. One who has no voice yet is passed over."""
    stored = _read()
    for name in names:
        if name in speakers.names:
            stored.pop(_as_stored(name, stored) or name, None)
            stored[name] = _pack(speakers.voice(name))
    _write(stored)


def remembered_names() -> list[str]:
    return list(_read())


def load_voices(speakers: Speakers, names: Iterable[str]) -> list[str]:
    """Seat those of `names` who are remembered, in any letter case, and return them as given."""
    stored = _read()
    found = {name: known for name in names if (known := _as_stored(name, stored))}
    for name, known in found.items():
        speakers.seat(name, _unpack(stored[known]))
    return list(found)


def forget_voices(name: str | None = None) -> list[str]:
    """Delete one voice, or all of them, and return whose."""
    stored = _read()
    gone = [known for known in stored if name is None or known == _as_stored(name, stored)]
    if gone:
        _write({known: voice for known, voice in stored.items() if known not in gone})
    return gone


def _path() -> Path:
    return paths.home_folder() / "voices.json"


def _as_stored(name: str, stored: dict[str, bytes]) -> str | None:
    return next((known for known in stored if known.casefold() == name.strip().casefold()), None)


def _pack(voice: Frames) -> bytes:
    spectra = np.hstack([voice.power, voice.fine])[np.argsort(loudness(voice.power))]
    steps = (10 * np.log10(spectra + 1e-20) - _LOWEST_DB) / _STEP_DB
    return bytes(np.clip(steps.round(), 0, 255).astype(np.uint8).tobytes())


def _unpack(packed: bytes) -> Frames:
    steps = np.frombuffer(packed, np.uint8).reshape(-1, _ROW)
    spectra = (10 ** ((steps * _STEP_DB + _LOWEST_DB) / 10)).astype(np.float32)
    return Frames(spectra[:, :BINS], spectra[:, BINS:])


def _read() -> dict[str, bytes]:
    path = _path()
    try:
        if path.stat().st_size > _LARGEST_FILE_BYTES:
            raise UserError(f"{path} is too large to hold remembered voices. {_START_AFRESH}")
        content = json.loads(path.read_bytes())
        if content["version"] > _VERSION:
            raise UserError(f"{path} was saved by a newer voice-ref. Upgrade voice-ref, or delete the file.")
        stored = {name: base64.b64decode(text, validate=True) for name, text in content["voices"].items()}
        if any(len(packed) % _ROW or len(packed) < FEWEST_FRAMES * _ROW for packed in stored.values()):
            raise ValueError("a voice is cut short")
        # JSON can hold half a character, which could be neither shown nor said.
        "".join(stored).encode()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(f"The remembered voices in {path} are damaged. {_START_AFRESH}") from error
    return stored


def _write(stored: dict[str, bytes]) -> None:
    path = _path()
    voices = {name: base64.b64encode(packed).decode() for name, packed in stored.items()}
    try:
        if stored:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_private(path, json.dumps({"version": _VERSION, "voices": voices}, indent=1).encode())
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        cure = "Check the folder's permissions and free space."
        raise UserError(f"Cannot change the remembered voices in {path}: {error.strerror}. {cure}") from error
