"""The commands about pawns, and about the teams that share one."""

from dataclasses import replace

from voice_ref._core import seating
from voice_ref._core.events import Judgement, Moved
from voice_ref._core.intent import Intent
from voice_ref._core.side import PAWNS, listed, side_with
from voice_ref._core.view import Track
from voice_ref._games.track import lines
from voice_ref._language.lines import AS_WE_WERE, TEAM_TITLE, YOUR_PAWN
from voice_ref._referee.commands import players, questions
from voice_ref._referee.commands.catalogue import shared
from voice_ref._referee.commands.command import Command, read_back, tell
from voice_ref._referee.context import Context
from voice_ref._referee.game import HostContext
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import confirm, reply_seconds, say
from voice_ref._referee.who_said_it import ask_players


def space_of(ctx: Context, colour: str) -> int:
    return track.spaces[colour] if (track := _track(ctx)) else 0


def _track(ctx: Context) -> Track | None:
    log = ctx.current.log
    return log.rules.view(log.position).track if ctx.current.under_way else None


def _score(ctx: HostContext, intent: Intent) -> str:
    asked = list(dict.fromkeys(side_with(ctx.sides, name) for name in intent.meant if name in ctx.players))
    if "colour" in intent.about or not ctx.current.started:
        return lines.whose_pawns(asked or ctx.sides)
    if not (track := _track(ctx)) or "distance" not in intent.about:
        return questions.score(ctx, intent)
    spaces = track.spaces
    finish = len(track.colours)
    return " ".join(
        lines.TO_GO.format(side.verb("is", "are"), spaces[side.colour], finish - spaces[side.colour])
        for side in asked or [max(ctx.sides, key=lambda side: spaces[side.colour])]
    )


def _whose_pawn(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    if not ctx.current.under_way or intent.number is None:
        yield from say(ctx, lines.HOW_TO_MOVE if ctx.current.under_way else lines.NO_PAWNS)
        return None
    named = tuple(name for name in intent.meant if name in ctx.players)
    meant = named or (yield from ask_players(ctx, lines.WHOSE_PAWN))
    return replace(intent, meant=meant[:1]) if meant else None


def _move(ctx: HostContext, intent: Intent) -> Scene[None]:
    before = ctx.current.log.position
    colour = side_with(ctx.sides, intent.meant[0]).colour
    track = _track(ctx)
    number = intent.number or 0
    assert track is not None
    by = {"move up": number, "move down": -number}.get(intent.command)
    space = number if by is None else max(0, track.spaces[colour] + by)
    if space >= len(track.colours):
        return say(ctx, lines.NOT_OVER_THE_LINE.format(len(track.colours)))
    ctx.current.record(Moved(colour, space, by))
    # A clue stays open, and written answers stay written, unless the move has changed who plays.
    same_turn = ctx.game.whose_turn(before) == ctx.game.whose_turn(ctx.current.log.position)
    if not same_turn or ctx.dialogue.game_prompt.moment:
        ctx.current.abandon_scene()
    reached = space_of(ctx, colour)
    taken = lines.SPACE_TAKEN.format(space) if reached != space else ""
    return say(ctx, taken + lines.MOVED.format(colour.capitalize(), lines.place(reached)))


def _who_sits_out(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    if ctx.current.under_way:
        return (yield from players.who_leaves(ctx, intent))
    yield from say(ctx, lines.CANNOT_KEEP_A_PLACE)
    return None


def _sit_out(ctx: HostContext, intent: Intent) -> Scene[None]:
    players.reseat(ctx, seating.without(ctx.roster.table, intent.meant), sitting_out=True)
    return say(ctx, lines.SITTING_OUT.format(listed(intent.meant)))


def _choose_colour(ctx: HostContext, intent: Intent) -> Scene[None]:
    log, before = ctx.current.log, ctx.sides
    if ctx.current.under_way and (log.last(Judgement) or log.last(Moved)):
        return say(ctx, lines.COLOURS_ARE_FIXED)
    if not intent.colour:
        return say(ctx, lines.THE_COLOURS.format(listed(PAWNS)))
    players.reseat(ctx, seating.with_colour(ctx.roster.table, intent.meant[0], intent.colour))
    changed = lines.whose_pawns(side for side in ctx.sides if side not in before)
    return say(ctx, changed or YOUR_PAWN.format(intent.meant[0], intent.colour))


def _take_pawn(ctx: HostContext, intent: Intent) -> Scene[None]:
    """One player moves to a colour: into the team that has it, or else onto a pawn of their own."""
    if (name := intent.meant[0]) not in ctx.players or not intent.colour:
        return
    own = side_with(ctx.sides, name)
    host = next((s for s in ctx.sides if s.colour == intent.colour), None)
    alone = own.players == (name,)
    if host is None and alone:
        yield from _choose_colour(ctx, intent)
    elif host is None:
        title = TEAM_TITLE.format(intent.colour.capitalize()) if own.title else ""
        players.reseat(ctx, seating.with_own_pawn(ctx.roster.table, name, intent.colour, title))
        yield from say(ctx, YOUR_PAWN.format(name, intent.colour))
    elif host != own and alone and not host.title and ctx.current.under_way:
        yield from _join_pawns(ctx, [*host.players, name])
    elif host != own:
        players.reseat(ctx, seating.with_team_mates(ctx.roster.table, host, [name]))
        yield from say(ctx, lines.YOUR_LATE_TEAM.format(name, host.name, host.colour))


def _team_up(ctx: HostContext, intent: Intent) -> Scene[None]:
    named = [name for name in intent.meant if name in ctx.players]
    if not 2 <= len(named) < max(3, len(ctx.players)):
        named = list((yield from ask_players(ctx, lines.WHO_IS_IN_THE_TEAM, fewest=2)))
    if named:
        yield from _join_pawns(ctx, named)


def _join_pawns(ctx: HostContext, named: list[str]) -> Scene[None]:
    """The team takes the pawn that is furthest back, or joining the leader would be a way to win."""
    theirs = [side for side in ctx.sides if set(side.players) & set(named)]
    host = min(theirs, key=lambda side: space_of(ctx, side.colour))
    lost = [
        s
        for s in theirs
        if set(s.players) <= set(named) and space_of(ctx, s.colour) > space_of(ctx, host.colour)
    ]
    if lost and ctx.dialogue.commanded_by_tap:
        leader = max(lost, key=lambda side: space_of(ctx, side.colour))
        warning = lines.TEAM_LOSES_A_PLACE.format(
            leader.name, space_of(ctx, leader.colour), lines.place(space_of(ctx, host.colour))
        )
        if not (yield from confirm(ctx, warning, seconds=reply_seconds(ctx))):
            return (yield from say(ctx, AS_WE_WERE))
    players.reseat(ctx, seating.with_team_mates(ctx.roster.table, host, named))
    team = side_with(ctx.sides, named[0])
    yield from say(ctx, lines.A_TEAM.format(team.name, team.colour))


# fmt: off
COMMANDS = (
    replace(shared("score"), scene=tell(_score)),
    Command(
        name="move", also=("move up", "move down"), needs_a_game=True, elsewhere=lines.NO_PAWNS,
        examples=("move Bo forward two", "put Bo on twelve"),
        does="Moves a pawn by hand, short of the finish.",
        complete=_whose_pawn, question=read_back, scene=_move,
    ),
    Command(
        name="sit-out", needs_players=True, elsewhere=lines.CANNOT_KEEP_A_PLACE,
        examples=("Bo is sitting out",),
        does="Their pawn waits until somebody says that they are back. In Block Party, it is for one round.",
        complete=_who_sits_out, question=read_back, scene=_sit_out,
    ),
    Command(
        name="team", needs_players=True, elsewhere=lines.NO_TEAMS, examples=("Bo and I are a team",),
        does="They share whichever pawn is further back.", drastic=lambda ctx, intent: ctx.current.under_way,
        question=read_back, scene=_team_up,
    ),
    Command(
        name="colour", needs_players=True, examples=("can I be yellow",), does="Until the first ruling.",
        complete=players.whose, question=read_back, scene=_choose_colour,
    ),
    # A screen gives this, and so does "join" for a pupil who has a team already.
    Command(name="pawn", elsewhere=lines.NO_TEAMS, question=read_back, scene=_take_pawn),
)
# fmt: on
