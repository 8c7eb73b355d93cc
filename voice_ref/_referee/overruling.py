"""The commands that correct a ruling, and with it everything that followed."""

import re
from dataclasses import replace

from voice_ref._core.side import colours_of, listed
from voice_ref._core.speech import Utterance
from voice_ref._judging.spoken import normalise
from voice_ref._referee.evening import announce
from voice_ref._referee.game import Correction
from voice_ref._referee.replies import who_is_meant
from voice_ref._referee.table import Scene, Table
from voice_ref._referee.talk import ask, say


def credited(table: Table, remark: Utterance) -> tuple[str, ...]:
    """Those whom a remark credits: in "that was Bo, not Ann", Bo."""
    return who_is_meant(
        replace(remark, text=re.sub(r"\b(not|wasnt) \w+", "", normalise(remark.text))), table.sides
    )


def somebody_else(table: Table, order: Utterance) -> Scene[bool]:
    return (yield from _credit(table, order, "Who was it?", fewest=1, only_who=True))


def was_right(table: Table, order: Utterance) -> Scene[bool]:
    log = table.playing
    if not credited(table, order) and (ruling := log.last_ruling()):
        order = replace(
            order, text=log.game.answerer(log.position_before(ruling[0]), ruling[1]) or order.text
        )
    return (yield from _credit(table, order, "Who had it right?", fewest=1))


def was_a_tie(table: Table, order: Utterance) -> Scene[bool]:
    return (yield from _credit(table, order, "A tie between whom?", fewest=2))


def was_wrong(table: Table, order: Utterance) -> Scene[bool]:
    named = credited(table, order)
    return (yield from _overrule(table, Correction(faulted=named[0] if named else None)))


def _credit(
    table: Table, order: Utterance, question: str, fewest: int, *, only_who: bool = False
) -> Scene[bool]:
    def read(remark: Utterance) -> tuple[str, ...] | None:
        named = credited(table, remark)
        return named if len(named) >= fewest else None

    if table.playing.last_ruling() is None:
        return (yield from _overrule(table, Correction()))
    named = read(order)
    if named is None and len(table.sides) == fewest:
        named = tuple(side.players[0] for side in table.sides)
    named = named or (yield from ask(table, question, read, phrases=(*table.players, "me")))
    if named is None:
        yield from say(table, "I didn't catch who, so the ruling stands.")
        return False
    colours = colours_of(side for side in table.sides if set(side.players) & set(named))
    return (yield from _overrule(table, Correction(named, colours, only_who=only_who)))


def _overrule(table: Table, correction: Correction) -> Scene[bool]:
    log = table.playing
    repair = log.corrected(correction)
    if repair is None:
        names = listed(correction.players)
        excuse = (
            f"{names} couldn't have won that one. Try undo."
            if names
            else "I can't change that one. Try undo."
        )
        yield from say(table, excuse if log.last_ruling() else "I haven't ruled on anything yet.")
        return False
    undone, ruling = repair
    before = log.position_before(undone.index)
    if log.events[undone.index] == ruling:
        yield from say(table, "That's how I ruled it.")
        return False
    moved = log.game.standings(before) != log.game.standings(log.position)
    table.record(undone, ruling)
    table.note_dispute()
    sorry = table.pick("My mistake.", "Sorry about that.", "I stand corrected.")
    yield from say(table, f"{sorry} Back to where we were. {log.game.standings(before)}" if moved else sorry)
    yield from announce(table, before, ruling)
    return True
