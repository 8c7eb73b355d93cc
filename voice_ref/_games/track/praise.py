"""The end of a race: the places, and one true, kind thing about each player."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from voice_ref._core.events import Ruled
from voice_ref._core.side import Side, listed
from voice_ref._games.track.board import Spaces
from voice_ref._language.text import counted

_PLACES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


def places(sides: Sequence[Side], spaces: Spaces, winners: Sequence[str]) -> str:
    """Of all but the winners, who have been named."""
    rest = sorted((side for side in sides if side.colour not in winners), key=lambda s: -spaces[s.colour])
    said = []
    ahead = len(winners)
    for _, group in groupby(rest, lambda side: spaces[side.colour]):
        names = [side.name for side in group]
        said.append(f"{_PLACES[ahead]}, {listed(names)}.")
        ahead += len(names)
    return " ".join(said)


def praise(players: Sequence[str], rulings: Sequence[Ruled], *, timed: bool) -> str:
    return " ".join(f"{name} {words}." for name, words in kind_words(players, rulings, timed=timed).items())


def kind_words(players: Sequence[str], rulings: Sequence[Ruled], *, timed: bool) -> dict[str, str]:
    """No two players get the same words, unless they won nothing."""
    words = {name: [ruled for ruled in rulings if ruled.player == name] for name in players}
    honours = list(_honours(words, rulings, timed))
    given: dict[str, str] = {}
    for name in sorted(players, key=lambda name: len(words[name])):
        longest = max((ruled.answer for ruled in words[name]), key=len, default=None)
        several = f"{len(words[name])} words, such as " if len(words[name]) > 1 else ""
        plain = f"got {several}{longest}" if longest else "stayed in it to the end"
        own = (honour for owner, honour in honours if owner == name and honour not in given.values())
        given[name] = next(own, plain)
    return {name: given[name] for name in players}


def _honours(
    words: Mapping[str, Sequence[Ruled]], rulings: Sequence[Ruled], timed: bool
) -> Iterator[tuple[str | None, str]]:
    if not (won := [ruled for ruled in rulings if ruled.player in words]):
        return
    if timed and (
        seconds := [(ruled.seconds, n) for n, ruled in enumerate(won) if ruled.seconds is not None]
    ):
        quickest = won[min(seconds)[1]]
        yield quickest.player, f"was quickest of all, with {quickest.answer}"
    counts = Counter({name: len(own) for name, own in words.items()}).most_common(2)
    if len(counts) == 1 or counts[0][1] > counts[1][1]:
        yield counts[0][0], f"got the most, with {counted(counts[0][1], 'word')}"
    runs = [(len(list(run)), name) for name, run in groupby(rulings, lambda ruled: ruled.player) if name]
    yield from ((name, f"got {length} in a row") for length, name in sorted(runs, reverse=True) if length > 2)
    longest = max(won, key=lambda ruled: len(ruled.answer))
    yield longest.player, f"got the longest word, {longest.answer}"
