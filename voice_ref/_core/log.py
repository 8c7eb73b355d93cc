"""One game's events, and all that is derived from them. No event is changed: a later one names it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Generic, TypeVar, cast

from voice_ref._core.events import (
    Aside,
    Chosen,
    Collected,
    Configured,
    Dealt,
    Event,
    Gathering,
    HandedIn,
    Hosted,
    Judgement,
    Nicknamed,
    Note,
    Pronounced,
    Redone,
    Renamed,
    Seated,
    Started,
    Undone,
)
from voice_ref._core.options import Options
from voice_ref._core.rules import P, Replayed, Rules, State, Step
from voice_ref._core.side import Side, people_of, players_of

E = TypeVar("E", bound=Event)


class GameLog(Generic[P]):
    def __init__(self, rules: Rules[P], started: Started, later: Iterable[Event] = ()) -> None:
        self.rules = rules
        self.started = started
        self.begun = not isinstance(started, Gathering)
        self.events: list[Event] = [started]
        # The events that no undo has struck out, in order.
        self.steps: list[Step[P]] = []
        # In order, and never struck out: the table has heard them.
        self.dealt: dict[str, None] = {}
        self.hosted: Hosted | None = None
        # How many events there are, leaving out those that depend on how the players handed things in.
        self.length = 1
        self._struck: set[int] = set()
        # A ruling's index to those of its corrections.
        self._corrections: dict[int, list[int]] = {}
        self._renamings: dict[int, Renamed] = {}
        self._played_from: dict[int, P] = {}
        # A table that is still gathering has no position.
        position = rules.start(started) if self.begun else cast(P, None)
        self._first = State(position, started.sides, started.options, started.sides)
        for event in later:
            self.append(event)

    @property
    def state(self) -> State[P]:
        return self.steps[-1].after if self.steps else self._first

    @property
    def position(self) -> P:
        return self.state.position

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.state.sides if self.begun else self.state.table

    @property
    def options(self) -> Options:
        return self.state.options

    @property
    def game(self) -> str:
        chosen = [] if self.begun else self.standing_of(Chosen)
        return chosen[-1].game if chosen else self.started.game

    @property
    def winners(self) -> tuple[str, ...] | None:
        return self.rules.winners(self.position) if self.begun else None

    @property
    def standings(self) -> str:
        return self.rules.standings(self.position) if self.begun else ""

    @property
    def group(self) -> tuple[str, ...]:
        """Names this game and these people, whatever order they sat in."""
        return (self.rules.name, *sorted(name.casefold() for name in people_of(self.sides)))

    def asides(self, kind: type[E]) -> list[E]:
        """Those that are open, earliest first."""
        return [aside for aside in self.state.open.values() if isinstance(aside, kind)]

    def steps_of(self, kind: type[Event]) -> list[Step[P]]:
        """Those that count. A correction shows only in the ruling that it changes."""
        return [
            s for s in self.steps if isinstance(s.event, kind) and not s.lapsed and not _corrects(s.event)
        ]

    def standing_of(self, kind: type[E]) -> list[E]:
        return [step.event for step in self.steps_of(kind) if isinstance(step.event, kind)]

    def last(self, kind: type[E]) -> E | None:
        return next(reversed(self.standing_of(kind)), None)

    def step_at(self, index: int) -> Step[P]:
        return next(step for step in reversed(self.steps) if step.at == index)

    def ever_judged(self) -> Iterator[tuple[int, Judgement, P]]:
        """Every ruling that the table has heard, struck out or not, with its index and position."""
        for at, event in enumerate(self.events):
            if isinstance(event, Judgement):
                yield self._subject(at), event, self._played_from[self._subject(at)]

    def names_now(self, step: Step[P]) -> dict[str, str]:
        """From the name that each player had at this step."""
        names = {name: name for name in (*players_of(step.before.table), *step.before.away)}
        for at, change in self._renamings.items():
            if at > step.at and at not in self._struck:
                names = {then: change.new if now == change.old else now for then, now in names.items()}
        return names

    def names_then(self, step: Step[P]) -> dict[str, str]:
        """From each player's present name, to the one that they had at this step."""
        return {now: then for then, now in self.names_now(step).items()}

    def nicknames(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """Each one's player, with those that were given in `earlier` games."""
        known = dict(earlier)
        for step in self.steps:
            if isinstance(step.event, Nicknamed):
                known |= step.event.players
            elif isinstance(step.event, Renamed):
                old, new = step.event.old, step.event.new
                known = {nickname: new if player == old else player for nickname, player in known.items()}
        return known

    def sounds(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """How each name is said."""
        return {**earlier, **{each.player: each.sound for each in self.standing_of(Pronounced)}}

    def acts(self) -> Iterator[Step[P]]:
        """What can be undone, latest first."""
        sealed = False
        for step in reversed(self.steps):
            sealed = sealed or step.event.seals
            if step.event.undoable and not (sealed and isinstance(step.event, Aside)):
                yield step

    def undoing(self, act: Step[P]) -> Undone:
        """It strikes out the act, and all that followed from it."""
        return Undone((act.at, *self._consequences(act.at, act.event)))

    def redoing(self) -> Redone | None:
        """It puts back what was last undone, if nobody has done anything since."""
        redone = 0
        for at, event in takewhile(lambda entry: not entry[1].undoable, reversed([*enumerate(self.events)])):
            if isinstance(event, Redone):
                redone += 1
            elif isinstance(event, Undone) and redone:
                redone -= 1
            elif isinstance(event, Undone) and event.struck:
                return Redone(tuple(self._consequences(at, self.events[event.struck[0]])), event.struck)
        return None

    def append(self, event: Event) -> None:
        at = changed = len(self.events)
        self.events.append(event)
        self._played_from[at] = self.position
        if not isinstance(event, Aside | Collected | Hosted):
            self.length += 1
        if isinstance(event, Undone):
            self._struck.difference_update(event.restored)
            self._struck.update(event.struck)
            changed = min(map(self._subject, (*event.struck, *event.restored)), default=at)
        elif corrected := _corrects(event):
            if not 0 < corrected < at or type(self.events[corrected]) is not type(event):
                raise ValueError("there is no such ruling to correct")
            self._corrections.setdefault(corrected, []).append(at)
            changed = corrected
        elif isinstance(event, Renamed):
            self._renamings[at] = event
        elif isinstance(event, Dealt):
            self.dealt[event.clue] = None
        elif isinstance(event, Hosted):
            self.hosted = event
        due = set(event.restored) if isinstance(event, Undone) else {at}
        while self.steps and self.steps[-1].at >= changed:
            due.add(self.steps.pop().at)
        for index in sorted(due - self._struck):
            if 0 < index <= at and not isinstance(self.events[index], Undone):
                self.steps.append(self._step(index))

    def _subject(self, index: int) -> int:
        return _corrects(self.events[index]) or index

    def _consequences(self, index: int, cause: Event) -> Iterator[int]:
        for step in self.steps:
            # A clock that was started by the last pick stops when that pick is taken back.
            set_off = isinstance(cause, Aside) and isinstance(step.event, Aside) and not step.event.undoable
            if step.at > index and (set_off or not step.event.survives_undo):
                yield step.at

    def _step(self, at: int) -> Step[P]:
        event = self.events[at]
        before = self.state
        played_from = self._played_from[at]
        if _corrects(event) or (isinstance(event, Note) and not isinstance(event, Aside | Collected)):
            return Step(at, event, played_from, before, before, lapsed=False, remark="")
        for index in self._corrections.get(at, ()):
            if index not in self._struck and isinstance(correction := self.events[index], Judgement):
                event = replace(correction, corrects=None)
        result = self._played(before.position, event, played_from)
        after = replace(before, position=result.position, open=_open_after(before, at, event))
        if isinstance(event, Configured):
            after = replace(after, options=event.options)
        elif isinstance(event, Seated):
            after = _seated(after, event, in_the_game=not result.lapsed)
        return Step(at, event, played_from, before, after, result.lapsed, result.remark)

    def _played(self, position: P, event: Event, played_from: P) -> Replayed[P]:
        rules = self.rules
        if isinstance(event, Note):
            return Replayed(position)
        if isinstance(event, Seated | Configured) and (not self.begun or rules.winners(position) is not None):
            return Replayed(position, lapsed=True)
        # A table may change as it likes after the end, and a correction may then reopen the game.
        if (
            isinstance(event, Seated)
            and rules.winners(played_from) is not None
            and rules.objection(len(people_of(event.sides)), position)
        ):
            return Replayed(position, lapsed=True)
        if position == played_from:
            return Replayed(rules.apply(position, event))
        return rules.replay(position, event, played_from)


def _corrects(event: Event) -> int | None:
    return event.corrects if isinstance(event, Judgement) else None


def _open_after(before: State[P], at: int, event: Event) -> dict[int, Aside]:
    if event.collects:
        return {}
    asides = {n: a for n, a in before.open.items() if a.survives_undo or not isinstance(event, Judgement)}
    if isinstance(event, Aside):
        asides[at] = event
    for n, aside in asides.items():
        if isinstance(event, Renamed) and isinstance(aside, HandedIn) and aside.player == event.old:
            asides[n] = replace(aside, player=event.new)
    return asides


def _seated(state: State[P], event: Seated, *, in_the_game: bool) -> State[P]:
    known = {**state.away, **{name: side for side in state.table for name in side.players}}
    present = {*players_of(event.sides), event.old if isinstance(event, Renamed) else ""}
    away = {name: side for name, side in known.items() if name not in present}
    return replace(state, sides=event.sides if in_the_game else state.sides, table=event.sides, away=away)
