"""Removes what is kept of one player, or of all: voices, spelling results, recordings, and the class."""

import contextlib
import json
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from voice_ref._app.saves.forgetting import bears_on_results, forget_results, names_of
from voice_ref._app.saves.format import read_game
from voice_ref._app.saves.index import INDEX_FILE
from voice_ref._app.saves.remembered_class import class_file, read_remembered_class, remember_class
from voice_ref._app.saves.results import Result, results_of
from voice_ref._core.errors import UserError
from voice_ref._files.paths import games_folder, home_folder
from voice_ref._files.private import keep_private, write_private
from voice_ref._hearing.speakers.profiles import forget_voices, remembered_names
from voice_ref._language.text import normalise


@dataclass
class Forgotten:
    voices: list[str] = field(default_factory=list)
    pupils: set[str] = field(default_factory=set)
    recordings: int = 0
    # Those who were in the remembered class.
    classmates: list[str] = field(default_factory=list)
    # The results that there were, for suggesting a name.
    results: list[Result] = field(default_factory=list)
    # What could not be read or changed. Everything else has been done.
    faults: list[str] = field(default_factory=list)

    @contextlib.contextmanager
    def carrying_on(self, path: Path) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.faults.append(str(error))
        except OSError as error:
            self.faults.append(f"{path} cannot be changed: {error.strerror}. Check its permissions.")


def forget(name: str | None) -> Forgotten:
    done, folder = Forgotten(), games_folder()
    games, logs = {}, {}
    keep_private(folder)
    for path in sorted(folder.glob("*.jsonl")):
        keep_private(path)
        with done.carrying_on(path):
            if saved := read_game(path):
                games[path] = saved
                if bears_on_results(saved):
                    logs[path] = saved.replay()
                    done.results += results_of(logs[path])
    names = None if name is None else names_of(name, list(games.values()), list(logs.values()))
    for path in logs:
        with done.carrying_on(path):
            done.pupils |= forget_results(games[path], logs[path], names)
    # The index is made again when it is next needed. A draft is a copy that a crash left behind.
    for path in (folder / INDEX_FILE, *folder.glob("*.draft"), *folder.glob(".*.part")):
        with done.carrying_on(path):
            path.unlink(missing_ok=True)
    with done.carrying_on(class_file()):
        done.classmates += _forget_classmates(names)
    with done.carrying_on(home_folder()):
        for known in remembered_names():
            if names is None or normalise(known) in names:
                done.voices += forget_voices(known)
    for path in sorted((home_folder() / "recordings").glob("*/")):
        with done.carrying_on(path):
            done.recordings += _forget_recordings(path, names)
    return done


def _forget_classmates(names: Collection[str] | None) -> list[str]:
    if names is None:
        # A damaged file goes too, unread.
        pupils: tuple[str, ...] = ()
        with contextlib.suppress(UserError):
            pupils = read_remembered_class().pupils
        class_file().unlink(missing_ok=True)
        return list(pupils)
    remembered = read_remembered_class()
    if gone := [pupil for pupil in remembered.pupils if normalise(pupil) in names]:
        remember_class(remembered.without(lambda name: normalise(name) in names))
    return gone


def _forget_recordings(folder: Path, names: Collection[str] | None) -> int:
    """A clue's sound holds the whole table's voices, so it goes if any one of them is to."""
    index = folder / "cases.jsonl"
    lines = index.read_bytes().splitlines(keepends=True) if index.exists() else []
    if names is None:
        shutil.rmtree(folder)
        return len(lines)
    kept: list[bytes] = []
    gone: list[str] = []
    try:
        for line in lines:
            case = json.loads(line)
            if any(normalise(player) in names for player in case["players"]):
                gone.append(str(case["id"]))
            else:
                kept.append(line)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UserError(
            f"{index} is damaged, so I cannot tell whose voices it holds. Delete its folder."
        ) from None
    if not kept:
        shutil.rmtree(folder)
    elif gone:
        for sound in folder.glob("*.wav"):
            if sound.name.partition("-")[0] in gone:
                sound.unlink()
        write_private(index, b"".join(kept))
    return len(lines) - len(kept)
