"""What a start needs to know of earlier games, kept so that it reads only those that have changed.

The file is a cache: it is made again if it is lost, damaged or of another version.
"""

import contextlib
import os
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import msgspec

from voice_ref._app.saves.format import read_game
from voice_ref._core.errors import UserError
from voice_ref._core.events import Allowed, Judgement
from voice_ref._core.options import GameOptions
from voice_ref._core.side import company_of
from voice_ref._files.private import keep_private, write_private
from voice_ref._referee.setup import Regulars

INDEX_FILE = "index-1.json"
_VERSION = 2


class _Entry(msgspec.Struct, array_like=True):
    # The file's time in nanoseconds, and its size.
    stamp: tuple[int, int]
    began: float
    over: bool = False
    group: tuple[str, ...] = ()
    level: int = 0
    # Each player's help, or "" for none.
    levels: dict[str, str] = {}
    allowed: tuple[tuple[str, str], ...] = ()
    # Those who played it, in lower case, if it was a family's game and got as far as a ruling.
    family: tuple[str, ...] = ()
    nicknames: dict[str, str] = {}
    sounds: dict[str, str] = {}


class _Contents(msgspec.Struct):
    version: int
    games: dict[str, _Entry] = {}
    # Each clue, to the time of the last game that dealt it and its place in that game.
    heard: dict[str, tuple[int, int]] = {}


class SaveIndex:
    def __init__(self, folder: Path, complain: Callable[[UserError], None]) -> None:
        """A damaged game is reported and passed over."""
        self._folder = folder
        stamps: dict[str, tuple[int, int]] = {}
        self._contents = _Contents(_VERSION)
        with contextlib.suppress(OSError, msgspec.DecodeError), os.scandir(folder) as files:
            # Earlier releases left these for anybody to read.
            keep_private(folder)
            for file in files:
                keep_private(folder / file.name)
                if file.name.endswith(".jsonl") and file.is_file():
                    stamps[file.name] = (file.stat().st_mtime_ns, file.stat().st_size)
            kept = msgspec.json.decode((folder / INDEX_FILE).read_bytes(), type=_Contents)
            # A game that was deleted takes its clues with it.
            if kept.version == _VERSION and kept.games.keys() <= stamps.keys():
                self._contents = kept
        known = {name: entry.stamp for name, entry in self._contents.games.items()}
        if changed := [name for name, stamp in stamps.items() if known.get(name) != stamp]:
            for name in changed:
                try:
                    self._add(name, stamps[name])
                except UserError as error:
                    complain(error)
            with contextlib.suppress(OSError, UnicodeError):
                write_private(folder / INDEX_FILE, msgspec.json.encode(self._contents))

    def numbered(self) -> list[Path]:
        """In the order in which they began, as `voice-ref history` numbers them."""
        games = self._contents.games
        return [self._folder / name for name in sorted(games, key=lambda n: (games[n].began, games[n].stamp))]

    def unfinished(self) -> list[Path]:
        """The last played first."""
        games = self._contents.games
        names = [name for name, entry in games.items() if not entry.over]
        return [self._folder / name for name in sorted(names, key=lambda n: games[n].stamp, reverse=True)]

    def last_played(self) -> Path | None:
        """None if that game is over."""
        games = self._contents.games
        name = max(games, key=lambda name: games[name].stamp, default=None)
        return self._folder / name if name and not games[name].over else None

    def clues(self) -> list[str]:
        """All that were dealt, oldest first."""
        return sorted(self._contents.heard, key=self._contents.heard.__getitem__)

    def best_levels(self) -> dict[tuple[str, ...], int]:
        """By `GameLog.group`."""
        entries = sorted(self._contents.games.values(), key=lambda entry: entry.level)
        return {entry.group: entry.level for entry in entries if entry.level}

    def levels(self) -> dict[str, str]:
        """The help that each player had when they last played."""
        entries = sorted(self._contents.games.values(), key=lambda entry: entry.stamp)
        latest = {name: level for entry in entries for name, level in entry.levels.items()}
        return {name: level for name, level in latest.items() if level}

    def regulars(self) -> Regulars:
        games = sorted(self._contents.games.items(), key=lambda item: item[1].stamp)
        regulars = Regulars(
            names=frozenset(name for _, entry in games for name in entry.family),
            nicknames={name: player for _, entry in games for name, player in entry.nicknames.items()},
            sounds={player: sound for _, entry in games for player, sound in entry.sounds.items()},
        )
        last = next((name for name, entry in reversed(games) if entry.family), None)
        if not last or not (saved := read_game(self._folder / last)):
            return regulars
        log = saved.replay()
        people = tuple(side for side in log.state.table if not side.robot)
        return replace(regulars, sides=people, game=log.game, options=log.options)

    def allowed(self) -> dict[str, tuple[str, ...]]:
        pairs = sorted({pair for entry in self._contents.games.values() for pair in entry.allowed})
        return {answer: tuple(word for _, word in same) for answer, same in groupby(pairs, lambda p: p[0])}

    def _add(self, name: str, stamp: tuple[int, int]) -> None:
        self._contents.games.pop(name, None)
        if (saved := read_game(self._folder / name)) is None:
            return
        entry = self._contents.games[name] = _Entry(stamp, saved.header.began.timestamp())
        heard = self._contents.heard
        for place, clue in enumerate(saved.clues):
            heard[clue] = max(heard.get(clue, (0, 0)), (stamp[0], place))
        # One that does not replay is reported when somebody wants to carry it on.
        with contextlib.suppress(UserError):
            log = saved.replay()
            entry.over = log.winners is not None
            levels = {name.casefold(): level for name, level in GameOptions.of(log.options).levels.items()}
            entry.levels = {name: levels.get(name, "") for name in log.group[1:] if log.begun}
            latest = {(e.answer, e.word): e.counts for e in log.standing_of(Allowed)}
            entry.allowed = tuple(pair for pair, counts in latest.items() if counts)
            entry.nicknames, entry.sounds = log.nicknames({}), log.sounds({})
            if log.last(Judgement) and not company_of(log.sides).supervised:
                entry.family = log.group[1:]
            if log.begun and (level := log.rules.reached(log.position)):
                entry.group = log.group
                entry.level = level
