"""What the screens show of a ruling on a spoken clue, and of the end of a game."""

from collections.abc import Mapping, Sequence

from voice_ref._core.events import Ruled
from voice_ref._core.side import Side, listed, players_of, side_coloured
from voice_ref._core.view import Award, Billing, GameView, Highlight, OwnResult, Placing, Podium, Spotlight
from voice_ref._language import labels
from voice_ref._language.text import counted
from voice_ref._referee.context import Context


def with_results(
    ctx: Context, spotlight: Spotlight, results: Mapping[str, OwnResult], objectors: tuple[str, ...] = ()
) -> Highlight:
    """`results` are by player. Anybody who has none is shown what the table is."""
    shared = OwnResult("plain", spotlight.heading, it_was(spotlight.word))
    by_phone = {ctx.roster.seats[name]: results.get(name, shared) for name in ctx.roster.phones}
    return Highlight(spotlight, by_phone, objectors)


def it_was(word: str) -> str:
    return labels.IT_WAS.format(word) if word else ""


def move(colour: str, before: GameView, after: GameView) -> str:
    if not (before.track and after.track):
        return ""
    start = before.track.spaces.get(colour, 0)
    end = after.track.spaces.get(colour, 0)
    return labels.MOVED.format(end - start, end) if end != start else ""


def of_a_ruling(ctx: Context, ruled: Ruled, before: GameView, after: GameView) -> Highlight:
    sides = [side_coloured(ctx.sides, colour) for colour in ruled.sides]
    word = ruled.answer
    if len(sides) > 1:
        cast = tuple(Billing(side.name, side.colour) for side in sides)
        tied = dict.fromkeys(players_of(sides), OwnResult("near", labels.YOU_TIED, it_was(word)))
        return with_results(ctx, Spotlight("tie", labels.DEAD_HEAT, word, cast=cast), tied)
    spotlight = Spotlight("nobody", labels.NOBODY_GOT_IT, word)
    results = dict[str, OwnResult]()
    for side in sides:
        name = side.title or ruled.player or side.name
        moved = move(side.colour, before, after)
        cast = (Billing(name, side.colour, moved, "good"),)
        spotlight = Spotlight("right", labels.GOT_IT.format(name), word, cast=cast)
        for player in side.players:
            said_it = player == ruled.player and not side.title
            heading = labels.YOU_GOT_IT if said_it else labels.YOUR_TEAM_GOT_IT
            results[player] = OwnResult("good", heading, f"{it_was(word)} {moved}".strip())
    if not (call := ctx.last_clue.close_call):
        return with_results(ctx, spotlight, results)
    detail = "" if call.winner else labels.CLOSE_MISS
    objectors = tuple(name for name in dict.fromkeys((*call.rivals, *ctx.players)) if name != call.winner)
    return with_results(
        ctx, Spotlight("close", labels.CLOSE_CALL, word, detail, spotlight.cast), results, objectors
    )


def podium(game: GameView, sides: Sequence[Side], winners: Sequence[str], awards: Sequence[Award]) -> Podium:
    won = [side for side in sides if set(side.players) & set(winners)]
    names = [side.title for side in won if side.title] or winners
    if names:
        heading = (labels.WINS if len(winners) == 1 else labels.WIN).format(listed(names))
    else:
        heading = labels.REACHED.format(game.levels.level) if game.levels else labels.GOOD_GAME
    # Each is a name, a pawn, whether they won, and their score.
    entries: list[tuple[str, str, bool, int | None]]
    if track := game.track:
        entries = [(side.name, side.colour, side in won, track.spaces[side.colour]) for side in sides]
    else:
        entries = [(n, side.colour, n in winners, game.scores.get(n)) for side in sides for n in side.players]
    unit = "space" if game.track else "point"
    merits = [(is_a_winner, score or 0) for _, _, is_a_winner, score in entries]
    places = (
        Placing(
            1 + sum(other > merit for other in merits),
            name,
            colour,
            "" if score is None else counted(score, unit),
        )
        for (name, colour, _, score), merit in zip(entries, merits, strict=True)
    )
    return Podium(heading, bool(winners), tuple(sorted(places, key=lambda place: place.rank)), tuple(awards))
