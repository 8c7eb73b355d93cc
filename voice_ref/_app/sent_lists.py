"""A deck, a list of words or a class list that a screen has sent: where it is kept, and which it is."""

import hashlib
import re
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._files.paths import home_folder
from voice_ref._files.private import make_private_folder, write_private
from voice_ref._files.sheets import read_rows
from voice_ref._language.text import normalise

_LONGEST_FILE_NAME = 80
_HEADING_ROWS = 5
_CLASS_FILE = re.compile(r"(my |our )?(class|pupils|students|roster|register)( list)?( \w{1,3})?")
_NAME_HEADING = re.compile(
    r"(pupil|student|child)s?|((pupil|student|child|first|last|full) ?|sur|fore)?names?"
)
_TEAM_HEADING = re.compile("team|group|table|house")


def place_for(name: str, contents: bytes) -> Path:
    name = re.sub(r"[^\w .-]", "_", name)[-_LONGEST_FILE_NAME:].strip(". ") or "deck"
    return home_folder() / "decks" / hashlib.sha256(contents).hexdigest()[:12] / name


def keep(name: str, contents: bytes) -> Path:
    """A saved game names its deck, which must still be there when it is carried on."""
    path = place_for(name, contents)
    try:
        make_private_folder(path.parent)
        write_private(path, contents)
    except OSError as error:
        raise UserError(f"The list cannot be kept in {path.parent}: {error.strerror}.") from None
    return path


def is_a_class_list(path: Path) -> bool:
    """By its name or its headings. Bare names in any other file cannot be told from words."""
    if _CLASS_FILE.fullmatch(normalise(path.stem)):
        return True
    try:
        rows = read_rows(path)[:_HEADING_ROWS]
    except UserError:
        return False
    for row in rows:
        names = sum(bool(_NAME_HEADING.fullmatch(normalise(cell))) for cell in row.cells)
        teams = sum(bool(_TEAM_HEADING.fullmatch(normalise(cell))) for cell in row.cells)
        if names and names + teams > 1:
            return True
    return False
