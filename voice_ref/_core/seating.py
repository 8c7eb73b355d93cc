"""Every change to who sits with whom. The lobby, the commands and the screens all use these."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from voice_ref._core.side import PAWNS, Side, colours_of, company_of, side_with

Sides = tuple[Side, ...]


def free_colours(sides: Iterable[Side]) -> list[str]:
    taken = colours_of(sides)
    return [colour for colour in PAWNS if colour not in taken]


def with_side(sides: Sequence[Side], players: Sequence[str]) -> Sides:
    """Newcomers take the first free pawn, or wait for one."""
    return _tidied([*sides, Side("", tuple(players))])


def without(sides: Iterable[Side], names: Collection[str]) -> Sides:
    return _tidied(_less(sides, names))


def with_team_mates(sides: Sequence[Side], host: Side, names: Sequence[str]) -> Sides:
    """They join the host's side: from another, or from outside."""
    team = replace(host, players=tuple(dict.fromkeys((*host.players, *names))))
    rest = _less(sides, names)
    return _tidied(team if side == host else less for side, less in zip(sides, rest, strict=True))


def with_own_pawn(sides: Sequence[Side], name: str, colour: str, title: str = "") -> Sides:
    return _tidied([*_less(sides, [name]), Side(colour, (name,), title)])


def with_latecomer(sides: Sequence[Side], name: str, away: Mapping[str, Side], wanted: str | None) -> Sides:
    """Somebody who comes back has their old side. Another has a free pawn, or joins the smallest team."""
    if old := away.get(name):
        for side in sides:
            if side.colour == old.colour and (side.title or set(side.players) & set(old.players)):
                return with_team_mates(sides, side, [name])
        if old.colour in free_colours(sides):
            return with_own_pawn(sides, name, old.colour, old.title)
    if company_of(sides).supervised or not free_colours(sides):
        return with_team_mates(sides, min(sides, key=lambda side: len(side.players)), [name])
    kept = colours_of(away.values())
    return with_own_pawn(sides, name, min(free_colours(sides), key=lambda c: (c in kept, c != wanted)))


def with_name(sides: Iterable[Side], old: str, new: str) -> Sides:
    return tuple(replace(s, players=tuple(new if name == old else name for name in s.players)) for s in sides)


def with_colour(sides: Sequence[Side], player: str, colour: str) -> Sides:
    """Whoever has that colour takes the player's old one."""
    own = side_with(sides, player)
    swapped = (replace(side, colour=own.colour) if side.colour == colour else side for side in sides)
    return tuple(replace(side, colour=colour) if player in side.players else side for side in swapped)


def _less(sides: Iterable[Side], names: Collection[str]) -> list[Side]:
    return [replace(s, players=tuple(name for name in s.players if name not in names)) for s in sides]


def _tidied(sides: Iterable[Side]) -> Sides:
    """Empty sides go, and any free pawn goes to a side that has none."""
    kept = [side for side in sides if side.players]
    free = iter(free_colours(kept))
    return tuple(side if side.colour else replace(side, colour=next(free, "")) for side in kept)
