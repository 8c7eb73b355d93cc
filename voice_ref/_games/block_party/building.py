"""The scenes that both modes share before the guessing: cards, getting ready, and the clock."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.messages import Chime, Picked
from voice_ref._core.side import listed
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._games.block_party.events import Built, CardDealt, Thing
from voice_ref._games.block_party.hands import Holdings, holding
from voice_ref._judging.spoken import normalise
from voice_ref._referee.replies import names_in
from voice_ref._referee.table import Floor, Resumed, Scene, Table, Wait
from voice_ref._referee.talk import say

_READY = re.compile(r"\b(ready|reddy)\b")
_EVERYONE = re.compile(r"\b(all|every\w+|both|were|we are)\b")
_NUDGE_SECONDS = 15.0
_DONE = ("done", "finished")
# Seconds left, and what is said then.
_COUNTDOWN = {30: "30 seconds left.", 10: "10 seconds!", 5: "5", 4: "4", 3: "3", 2: "2", 1: "1"}


def needs_card(table: Table, holdings: Holdings, player: str) -> bool:
    held = holding(holdings, player)
    return not held.unbuilt or player in table.spoilt if player in table.phones else not held.on_paper


def deal_card(table: Table, player: str) -> CardDealt:
    if player not in table.phones:
        return CardDealt(player)
    objects = tuple(thing.answers for thing in table.draw("building")[1])
    replaces = player in table.spoilt
    table.spoilt.discard(player)
    return CardDealt(player, objects, replaces)


def build(
    table: Table, holdings: Holdings, builders: Sequence[str], seconds: int
) -> Scene[Built | CardDealt]:
    objects = yield from _get_ready(table, holdings, builders)
    if isinstance(objects, CardDealt):
        return objects
    table.take_floor(Floor())
    yield from say(
        table, table.pick("Ready, steady, build!", "Cubes at the ready. Go!", "On your marks. Build!")
    )
    table.send(Chime.GO)
    finished = yield from _against_the_clock(table, builders, seconds)
    table.take_floor(Floor())
    return Built(objects, finished)


def _get_ready(
    table: Table, holdings: Holdings, builders: Sequence[str]
) -> Scene[dict[str, Thing] | CardDealt]:
    """Picking on a phone is being ready, and anyone else says so. A phone that turns up gets a card first."""
    picks: dict[str, Thing] = {}
    waiting = list(builders)
    invitation = f"{listed(builders)}, pick an object in secret, and say ready."
    table.start_saying(invitation)
    nudge_at = table.now + _NUDGE_SECONDS
    while waiting:
        choosing = [name for name in builders if name in table.phones]
        if latecomer := next((name for name in choosing if needs_card(table, holdings, name)), None):
            table.hush()
            return deal_card(table, latecomer)
        table.take_floor(
            Floor(
                Listen(phrases=("ready", "I'm ready", "we're all ready")),
                is_reply=lambda reply: bool(_READY.search(normalise(reply.text))),
                picks={name: picks[name][0] if name in picks else None for name in choosing},
                buttons={name: ("ready",) for name in waiting if name not in choosing},
            )
        )
        cue = yield Wait(nudge_at)
        ready: Sequence[str] = ()
        if isinstance(cue, Resumed):
            table.start_saying(invitation)
        elif isinstance(cue, Picked) and cue.player in choosing:
            if thing := next((t for t in holding(holdings, cue.player).unbuilt if t[0] == cue.choice), None):
                picks[cue.player] = thing
            ready = list(picks)
        elif isinstance(cue, Utterance):
            ready = _said_ready(table, cue, waiting)
        waiting = [name for name in waiting if name not in ready]
        if waiting and table.now >= nudge_at:
            table.start_saying(f"Waiting for {listed(waiting)}. Say ready, or say everyone's ready.")
            nudge_at = table.now + 2 * _NUDGE_SECONDS
    table.hush()
    return {name: picks.get(name, ()) for name in builders}


def _said_ready(table: Table, reply: Utterance, waiting: Sequence[str]) -> Sequence[str]:
    text = normalise(reply.text)
    if not _READY.search(text) or re.search(r"\b(not|isnt|arent|are you)\b", text):
        return ()
    if _EVERYONE.search(text) or (not table.voiced and len(reply.speakers) > 1):
        return waiting
    # Somebody who is ready already is not the one saying so.
    return names_in(text, table.sides) or [name for name in reply.speakers if name in waiting][:1]


def _against_the_clock(table: Table, builders: Sequence[str], seconds: int) -> Scene[dict[str, float]]:
    """Ends early once every Builder is done. If any caller was in doubt, no times are given."""
    began, finished, doubt = table.now, dict[str, float](), False
    marks = [left for left in _COUNTDOWN if left < seconds]
    floor = Floor(Listen(answers=_DONE))
    table.prompt += 1
    while len(finished) < len(builders) and table.now < began + seconds:
        table.take_floor(
            replace(floor, buttons={name: ("done",) for name in builders if name not in finished})
        )
        cue = yield Wait(began + seconds, shown=True)
        if isinstance(cue, Resumed):
            began += cue.after
        elif isinstance(cue, Utterance) and cue.match is not Match.WRONG and "not" not in cue.text.split():
            callers = [name for name in cue.speakers if name in builders and name not in finished]
            if callers and cue.match is Match.RIGHT and (len(cue.speakers) == 1 or len(builders) == 1):
                finished[callers[0]] = round(cue.start - began, 2)
                table.start_saying(f"{callers[0]} is done.")
            elif callers:
                doubt = True
        due = [left for left in marks if began + seconds - table.now <= left]
        marks = marks[len(due) :]
        if due and table.now < began + seconds and not table.speaking:
            table.start_saying(_COUNTDOWN[due[-1]])
    table.hush()
    table.send(Chime.TIME)
    return {} if doubt else finished
