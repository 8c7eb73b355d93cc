"""The scene in which sides bid down how few words of a clue they need."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import Side, players_of, side_with
from voice_ref._core.speech import Listen, Utterance
from voice_ref._games.blurt import lines
from voice_ref._games.blurt.rules import Bid
from voice_ref._language.lines import ONLY_ONE_SIDE
from voice_ref._language.numbers import one_to
from voice_ref._language.text import counted
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask_for, say
from voice_ref._referee.who_said_it import ask_players

_FIRST_BID_SECONDS = 8.0
_NEXT_BID_SECONDS = 5.0
# A longer clue's higher bids can still be said or typed.
_MOST_BUTTONS = 24


def auction(ctx: Context, clue: Clue, sides: Sequence[Side]) -> Scene[tuple[Side, int] | None]:
    """The lowest bidder and their bid, once the table falls silent."""
    players = players_of(sides)
    length = len(clue.text.split())
    # A scripted auction ends with an empty line, however many have passed.
    wanted = ("bid", "pass") if ctx.voiced or ctx.setup.screen else ("bid",)
    passed: set[Side] = set()
    ctx.dialogue.open(replace(ctx.dialogue.prompt, status=lines.WHO_BIDS_LOWEST))
    earlier = [bid for bid in ctx.current.log.asides(Bid) if bid.player in players]
    lowest = (side_with(sides, earlier[-1].player), earlier[-1].words) if earlier else None
    question = lines.bid(ctx, *lowest) if lowest else lines.BIDDING.format(counted(length, "word"))
    while lowest is None or (lowest[1] > 1 and not (earlier and earlier[-1].won)):
        most = lowest[1] - 1 if lowest else length
        seconds = _NEXT_BID_SECONDS if lowest else _FIRST_BID_SECONDS
        moment = Moment("bidding", lowest_bid=lowest[1] if lowest else None)
        prompt = Prompt(
            Listen(phrases=one_to(min(length, 20))),
            answering=players,
            buttons=_buttons(length, most, players),
            moment=moment,
        )
        heard = yield from ask_for(ctx, question, wanted, prompt, seconds=seconds)
        if heard is None:
            break
        reply = heard.heard
        bid = heard.intent.number or 0
        if heard.intent.command == "pass":
            passed |= {side for side in sides if reply.speakers in [(name,) for name in side.players]}
            if all(side in passed or (lowest and side == lowest[0]) for side in sides):
                break
            question = lines.ANYONE_ELSE
            continue
        if not 1 <= bid <= most:
            question = lines.BID_RANGE.format(most) if most > 1 else lines.ONLY_ONE
        elif bidder := (yield from _bidder(ctx, reply, bid, sides)):
            lowest = (bidder, bid)
            ctx.current.set_aside(Bid(bidder.players[0], bid))
            question = lines.bid(ctx, bidder, bid)
        else:
            question = lines.BID_AGAIN
    if lowest is None:
        yield from say(ctx, lines.NO_BIDS)
    else:
        ctx.current.set_aside(Bid(lowest[0].players[0], lowest[1], won=True))
        ctx.dialogue.open(replace(ctx.dialogue.prompt, status=ONLY_ONE_SIDE.format(lowest[0].name)))
        yield from say(ctx, lines.BID_WON.format(lowest[0].name, counted(lowest[1], "word")))
    return lowest


def _buttons(length: int, most: int, players: Sequence[str]) -> list[Button]:
    buttons = [
        Button(
            counted(bid, "word"),
            Intent("bid", number=bid),
            players=players,
            face=str(bid),
            enabled=bid <= most,
        )
        for bid in range(1, min(length, _MOST_BUTTONS) + 1)
    ]
    return [*buttons, Button(lines.PASS, Intent("pass"), players=players, on_table=False)]


def _bidder(ctx: Context, reply: Utterance, bid: int, sides: Sequence[Side]) -> Scene[Side | None]:
    players = players_of(sides)

    def side_of(names: Sequence[str]) -> Side | None:
        found = {side_with(sides, name) if name in players else None for name in names}
        return found.pop() if len(found) == 1 else None

    return side_of(reply.speakers) or side_of((yield from ask_players(ctx, lines.WHO_BID.format(bid))))
