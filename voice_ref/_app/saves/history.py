"""Past games, wins and quickest blurts, as lines of text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from voice_ref._app.saves.format import SavedGame, read_game
from voice_ref._app.saves.results import as_lines, results_of
from voice_ref._core.errors import UserError
from voice_ref._core.events import Ruled
from voice_ref._core.log import GameLog
from voice_ref._core.side import listed, people_of
from voice_ref._games.catalogue import GAMES
from voice_ref._language.text import counted

_QUICKEST_WORDS_SHOWN = 3


def described(saved: SavedGame, log: GameLog[Any]) -> str:
    teams = ", ".join(side.title or "+".join(side.players) for side in log.sides)
    return f"{saved.header.began:%Y-%m-%d %H:%M}  {GAMES[log.game].title}  {teams}"


def history(games: Sequence[Path], complain: Callable[[UserError], None]) -> Iterator[str]:
    names: dict[str, str] = {}
    played: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    blurts: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    levels: dict[tuple[str, ...], tuple[int, str]] = {}
    for number, path in enumerate(games, 1):
        try:
            if (saved := read_game(path)) is None:
                continue
            log = saved.replay()
        except UserError as error:
            complain(error)
            continue
        if not log.begun:
            yield f"{number:3}  {described(saved, log)}  (not begun: voice-ref resume {number})"
            continue
        # A class's pupils have their results, and no tally of wins.
        players = people_of(side for side in log.sides if not side.title)
        names |= {name.casefold(): name for name in players}
        played.update(name.casefold() for name in players)
        wins.update(name.casefold() for name in log.winners or ())
        for event in log.standing_of(Ruled):
            if event.player and event.seconds is not None:
                blurts[event.player.casefold()].append((event.seconds, event.answer))
        result = f"unfinished: voice-ref resume {number}"
        if log.winners is not None:
            titles = [side.title for side in log.sides if side.title and side.players[0] in log.winners]
            result = f"won by {listed(titles or log.winners)}" if log.winners else "no winner"
        if (level := log.rules.reached(log.position)) is not None:
            result += f", level {level}"
            levels[log.group] = max(levels.get(log.group, (0, "")), (level, listed(sorted(players))))
        yield f"{number:3}  {described(saved, log)}  ({result})"
        yield from (f"       {line}" for line in as_lines(results_of(log), log))
    yield "" if games else "No games yet."
    for key in sorted(names, key=lambda key: (-wins[key], key)):
        quickest = ", ".join(
            f"{word} in {seconds:.1f} s" for seconds, word in sorted(blurts[key])[:_QUICKEST_WORDS_SHOWN]
        )
        record = f"{counted(wins[key], 'win')} in {counted(played[key], 'game')}"
        yield f"{names[key]}: {record}.{f' Quickest blurts: {quickest}.' if quickest else ''}"
    for level, pair in sorted(levels.values(), reverse=True):
        yield f"{pair} together: best level {level}."
