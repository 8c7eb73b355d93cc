"""The class that the lobby remembers: its teams, and its weeks' words. Results are in the saved games."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from voice_ref._core.errors import UserError
from voice_ref._core.side import MOST_PUPILS, MOST_SIDES
from voice_ref._files.paths import home_folder
from voice_ref._files.private import keep_private, make_private_folder, write_private
from voice_ref._language.names import is_a_name
from voice_ref._language.text import normalise

VERSION = 1


@dataclass(frozen=True)
class StoredTeam:
    title: str
    pupils: tuple[str, ...]


@dataclass(frozen=True)
class RememberedClass:
    """Each field's name is part of the format."""

    version: int = VERSION
    teams: tuple[StoredTeam, ...] = ()
    # The lists of words, oldest first, by their paths from the folder that this file is in.
    weeks: tuple[str, ...] = ()

    @property
    def pupils(self) -> tuple[str, ...]:
        return tuple(pupil for team in self.teams for pupil in team.pupils)

    def without(self, goes: Callable[[str], bool]) -> "RememberedClass":
        """A team goes with its last pupil, and so does a title that is the name of one who goes."""
        teams = []
        for team in self.teams:
            if pupils := tuple(pupil for pupil in team.pupils if not goes(pupil)):
                teams.append(StoredTeam(pupils[0] if goes(team.title) else team.title, pupils))
        return replace(self, teams=tuple(teams))

    def fault(self) -> str | None:
        """Why it could not be seated."""
        if len(self.pupils) > MOST_PUPILS:
            return f"A class has {MOST_PUPILS} pupils at most."
        if len(self.teams) > MOST_SIDES:
            return f"There are {MOST_SIDES} pawns, and so {MOST_SIDES} teams at most."
        for kind, names in (("pupil", self.pupils), ("team", [team.title for team in self.teams])):
            if not all(map(is_a_name, names)):
                return f"Each {kind} needs a short name, with no colon."
            if len(set(map(normalise, names))) < len(names):
                return f"Another {kind} has that name already."
        return None if all(team.pupils for team in self.teams) else "A team has no pupils."


@dataclass(frozen=True)
class _Versioned:
    version: int


def class_file() -> Path:
    return home_folder() / "class.json"


def read_remembered_class() -> RememberedClass:
    path = class_file()
    damaged = f"{path} is damaged. Delete it, and send the class list again."
    try:
        keep_private(path)
        contents = path.read_bytes()
        if msgspec.json.decode(contents, type=_Versioned).version > VERSION:
            raise UserError(f"{path} is from a later release of voice-ref. Upgrade to use that class.")
        remembered = msgspec.json.decode(contents, type=RememberedClass)
    except FileNotFoundError:
        return RememberedClass()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise UserError(damaged) from None
    if remembered.fault():
        raise UserError(damaged)
    return remembered


def remember_class(remembered: RememberedClass) -> None:
    if fault := remembered.fault():
        raise UserError(fault)
    path = class_file()
    try:
        if not path.parent.exists():
            make_private_folder(path.parent)
        write_private(path, msgspec.json.format(msgspec.json.encode(remembered)) + b"\n")
    except OSError as error:
        raise UserError(f"The class cannot be kept in {path}: {error.strerror}.") from None
