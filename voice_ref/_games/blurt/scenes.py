"""The scenes of Blurt!, one for each heading of the rules."""

from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._core.events import Event, Ruled
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import Side, listed, players_of, side_coloured
from voice_ref._core.speech import Listen
from voice_ref._games.blurt import lines
from voice_ref._games.blurt.bidding import auction
from voice_ref._games.blurt.levels import help_this_turn, left_behind, waits
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._games.blurt.racing import BlurtContest
from voice_ref._games.blurt.rules import (
    BIDDING_ROLL,
    Challenged,
    Offer,
    Opening,
    OpeningRolled,
    Position,
    Rolled,
    Rolling,
    Showdown,
    Takeover,
    TieBreak,
    Turn,
    word_for,
)
from voice_ref._games.blurt.topics import clues_on
from voice_ref._language.numbers import one_to
from voice_ref._language.replies import YES_AND_NO
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask_for, confirm, say

_ROLL_SECONDS = 20.0
_OFFER_SECONDS = 5.0
_EASIER = {"harder": "easier", "easier": "starter", "starter": "starter"}


def scene(ctx: Context, position: Position) -> Scene[Event]:
    match stage := position.stage:
        case Opening():
            return (yield from opening(ctx, stage))
        case Rolling():
            return (yield from roll(ctx, position))
        case Turn():
            return (yield from turn(ctx, position, stage))
        case TieBreak():
            return (yield from tie_break(ctx, position, stage))
        case Showdown() | Takeover():
            return (yield from duel(ctx, position, stage))
        case Offer():
            return (yield from offer(ctx, position, stage))
    raise AssertionError("the game is over")


def opening(ctx: Context, stage: Opening) -> Scene[Event]:
    rolls = {}
    for colour in stage.contenders:
        rolls[colour] = yield from _die(ctx, lines.OPENING_ROLL.format(side_coloured(ctx.sides, colour).name))
    return OpeningRolled(rolls, called=_options(ctx).dice == "table")


def roll(ctx: Context, position: Position) -> Scene[Event]:
    yield from _offer_help(ctx, position)
    roller = side_coloured(ctx.sides, position.reader)
    name = ctx.sides[0].name if roller.robot else roller.name
    rolled = yield from _die(ctx, ctx.dialogue.pick(lines.YOUR_ROLL).format(name))
    return Rolled(rolled, called=_options(ctx).dice == "table")


def turn(ctx: Context, position: Position, stage: Turn) -> Scene[Event]:
    sides = _answering(position)
    reader = _human_reader(position)
    helped = help_this_turn(ctx, position)
    clue = _deal(ctx, stage.roll, easier=bool(helped))
    if line := lines.turn(ctx, position, stage, helped):
        yield from say(ctx, line, before=clue.text)
    if helped and helped.alone:
        return (yield from BlurtContest(ctx, clue, [helped.side], reader=reader).play())
    if (
        _options(ctx).bidding
        and stage.roll == BIDDING_ROLL
        and (bid := (yield from auction(ctx, clue, sides)))
    ):
        bidder, words = bid
        ruled = yield from BlurtContest(ctx, clue, [bidder], reader=reader, bid=words).play()
        return replace(ruled, bidder=bidder.colour)
    return (yield from _play(ctx, position, clue))


def tie_break(ctx: Context, position: Position, stage: TieBreak) -> Scene[Event]:
    clue = _deal(ctx, stage.roll)
    yield from say(ctx, lines.tie_break(position, stage), before=clue.text)
    return (yield from _play(ctx, position, clue))


def duel(ctx: Context, position: Position, stage: Showdown | Takeover) -> Scene[Event]:
    clue = _deal(ctx, ctx.current.chance.randint(1, 6))
    yield from say(ctx, lines.duel(ctx, position, stage), before=clue.text)
    return (yield from _play(ctx, position, clue))


def offer(ctx: Context, position: Position, stage: Offer) -> Scene[Event]:
    side = side_coloured(ctx.sides, stage.side)
    ahead = [side_coloured(ctx.sides, colour) for colour in position.ahead_of(stage.side)]
    leader = max(ahead, key=lambda rival: position.spaces[rival.colour])
    if side.robot:
        return Challenged(leader.colour)
    others = [rival.players[0] for rival in ahead if rival != leader]
    moment = Moment("takeover", implied=leader.players[0], rival=others[0] if len(others) == 1 else None)
    names = listed((rival.name for rival in ahead), "or")
    phrases = (*YES_AND_NO, *players_of(ahead))
    wanted = ("challenge", "yes", "no")
    buttons = [
        Button(
            lines.CHALLENGE.format(rival.name), Intent("challenge", meant=rival.players), players=side.players
        )
        for rival in ahead
    ] + [Button(lines.STAY, Intent("no"), players=side.players)]
    agreed = False
    for question in (lines.takeover(ctx, side, names, len(ahead)), lines.TAKE_OVER_WHOM.format(names)):
        prompt = Prompt(
            Listen(phrases=phrases, names=players_of(ahead)),
            answering=side.players,
            buttons=buttons,
            moment=moment,
        )
        reply = yield from ask_for(ctx, question, wanted, prompt)
        if reply is None or reply.intent.command == "no":
            return Challenged(None)
        if target := next((rival for rival in ahead if set(reply.intent.meant) & set(rival.players)), None):
            return Challenged(target.colour)
        if (agreed := not reply.intent.meant) and len(ahead) == 1:
            break
    return Challenged(leader.colour if agreed else None)


def _options(ctx: Context) -> BlurtOptions:
    """As they now stand: the table may change them in the middle of a scene."""
    return BlurtOptions.of(ctx.current.options)


def _play(ctx: Context, position: Position, clue: Clue) -> Scene[Ruled]:
    sides = _answering(position)
    reader = _human_reader(position)
    one_answer = _options(ctx).one_answer
    return BlurtContest(ctx, clue, sides, reader=reader, one_answer=one_answer, waits=waits(ctx)).play()


def _deal(ctx: Context, rolled: int, *, easier: bool = False) -> Clue:
    """A theme, or the starter face, gives way to the rest of the box when it runs out."""
    options = _options(ctx)
    current = ctx.current
    face = _EASIER[options.face] if easier else options.face
    decks = (f"{face} {options.theme}", face) if face == "starter" or options.theme != "any" else ()
    deck = next((deck for deck in decks if current.dealer.has_left(deck, current.log.dealt)), None)
    deck = deck or ("easier" if face == "starter" else face)
    # Somebody who gets easier clues has no use for a hard one on the topic.
    favoured = clues_on(ctx, options.topic) if options.topic and not easier else None
    return current.deal(deck, word_for(rolled, options.edition), favoured or ())[0]


def _offer_help(ctx: Context, position: Position) -> Scene[None]:
    """Once an evening. A typed game only mentions it, since a question would take a script's next line."""
    if ctx.dialogue.times_counted("help") or not (side := left_behind(ctx, position)):
        return
    ctx.dialogue.count("help")
    if not ctx.voiced:
        yield from say(ctx, lines.HOW_TO_HELP.format(side.players[0]))
    elif (yield from confirm(ctx, lines.OFFER_HELP.format(side.name), seconds=_OFFER_SECONDS)):
        ctx.current.configure({"levels": _options(ctx).levels | dict.fromkeys(side.players, "auto")})


def _answering(position: Position) -> list[Side]:
    return [side for side in position.sides if side.colour in position.may_answer]


def _human_reader(position: Position) -> Side | None:
    """The turn's reader, or someone neutral if they are in a duel. With nobody neutral, the referee reads."""
    if position.options.reader != "human":
        return None
    neutral = [side for side in position.sides if side.colour not in position.may_answer and not side.robot]
    return next((side for side in neutral if side.colour == position.reader), neutral[0] if neutral else None)


def _die(ctx: Context, request: str) -> Scene[int]:
    if _options(ctx).dice == "referee":
        return ctx.current.chance.randint(1, 6)
    buttons = [Button(str(face), Intent("roll", number=face)) for face in range(1, 7)]
    while True:
        prompt = Prompt(Listen(phrases=one_to(6)), buttons=buttons, moment=Moment("roll"))
        reply = yield from ask_for(ctx, request, ("roll",), prompt, seconds=_ROLL_SECONDS)
        if reply and reply.intent.number:
            return reply.intent.number
        request = lines.ROLL_AGAIN
