"""The commands with which somebody joins or leaves a game under way."""

import re
from dataclasses import replace

from voice_ref._core.events import Seated
from voice_ref._core.messages import Rename
from voice_ref._core.side import PAWNS, Side, colours_of, listed, side_with
from voice_ref._core.speech import Utterance
from voice_ref._judging.spoken import normalise
from voice_ref._referee.joining import learn_voice
from voice_ref._referee.names import corrected_name, introduced_name, leading_name
from voice_ref._referee.replies import names_in, who_is_meant
from voice_ref._referee.table import Scene, Table
from voice_ref._referee.talk import ask, say

_NEWCOMER = re.compile(
    r"\b(?:add|let|can) (\w+)|(\w+) (?:is |has |will |would like to |wants to )?(?:join|play)"
)
_TEAM = re.compile(r"\b(?:with|joins?|joining) (\w+)|\b(\w+) team\b")
_UNNAMED = ("someone", "somebody", "player", "people", "friend", "another", "wants", "want")


def join(table: Table, order: Utterance) -> Scene[bool]:
    found = _NEWCOMER.search(order.text)
    word = (found[1] or found[2]) if found else ""
    name = introduced_name(order.text) if word in _UNNAMED else leading_name(word)
    name = None if name == "Joining" else name
    name = name or (
        yield from ask(table, "Welcome! What's your name?", lambda reply: corrected_name(reply.text))
    )
    if name is None:
        return False
    if seated := next((player for player in table.players if normalise(player) == normalise(name)), None):
        if not table.voiced or seated in table.known_voices:
            yield from say(table, f"{seated} is playing already.")
        yield from learn_voice(table, seated)
        return False
    if objection := table.game.objection(len(table.players) + 1, table.playing.position):
        yield from say(table, objection)
        return False
    team = _TEAM.search(order.text)
    mates = names_in(team[1] or team[2], table.sides) if team else ()
    free = [colour for colour in PAWNS if colour not in colours_of(table.sides)]
    if mates or not free:
        host = side_with(table.sides, mates[0]) if mates else min(table.sides, key=lambda s: len(s.players))
        sides = tuple(replace(s, players=(*s.players, name)) if s == host else s for s in table.sides)
        welcome = f"{name}, you're with {host.name}, on {host.colour}."
    else:
        sides = (*table.sides, Side(free[0], (name,)))
        welcome = f"{name}, you're {free[0]}, from the start."
    yield from learn_voice(table, name)
    table.record(Seated(sides))
    yield from say(table, welcome)
    return True


def leave(table: Table, order: Utterance) -> Scene[bool]:
    def read(remark: Utterance) -> tuple[str, ...] | None:
        about_me = re.search(r"\b(i|im)\b", normalise(remark.text)) and len(remark.speakers) == 1
        return who_is_meant(remark, table.sides) or (remark.speakers if about_me else None)

    leaving = read(order) or (yield from ask(table, "Who's leaving?", read, phrases=(*table.players, "me")))
    if leaving is None:
        return False
    if table.game.objection(len(table.players) - len(leaving), table.playing.position):
        yield from say(table, "That would leave too few. Say referee, stop the game, and I'll save it.")
        return False
    sides = [
        replace(s, players=tuple(name for name in s.players if name not in leaving)) for s in table.sides
    ]
    table.record(Seated(tuple(side for side in sides if side.players)))
    for name in table.known_voices & set(leaving):
        table.send(Rename(name, None))
    table.known_voices -= set(leaving)
    gone = listed(side.colour for side in sides if not side.players)
    yield from say(
        table, f"Goodbye, {listed(leaving)}.{f' {gone.capitalize()} is out of the game.' if gone else ''}"
    )
    return True
