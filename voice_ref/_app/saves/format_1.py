"""Turns the events of a game that was saved in format 1 into today's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from voice_ref._core.events import Aside, Collected, Event, Hosted, Renamed, Seated, Started, Undone
from voice_ref._core.side import Side, players_of, side_with
from voice_ref._games.block_party.events import BonusWon
from voice_ref._games.junior.events import Answered, Marked, MarkGiven, Verdict, Work
from voice_ref._language.spelling.judge import Spelling, judge_spelling


@dataclass(frozen=True)
class _Undone(Event):
    """It struck out one open aside, or else this event and those after it that did not survive."""

    stored_as = "Undone"
    index: int


@dataclass(frozen=True)
class _Returned(Event):
    """It followed the `Seated` of somebody who had come back."""

    stored_as = "Returned"
    side: str


@dataclass(frozen=True)
class _BonusWon(Event):
    stored_as = "BonusWon"
    players: tuple[str, ...]
    judged: bool = True


@dataclass(frozen=True)
class _Answered(Event):
    stored_as = "Answered"
    player: str
    attempt: str | None
    verdict: Verdict | None = None
    aloud: bool = False
    # The teacher tapped or typed it.
    relayed: bool = False


KINDS: Mapping[str, type[Event]] = {k.stored_as: k for k in (_Undone, _Returned, _BonusWon, _Answered)}
_SURVIVED = {
    *("Started", "Dealt", "Seated", "Renamed", "Configured", "LastCalled", "Allowed", "Hosted", "Collected"),
    *("WordAsked", "Answered", "MarkGiven", "Chose", "Building", "Finished"),
}
_VERDICTS: dict[Spelling, Verdict] = {Spelling.CORRECT: "correct", Spelling.WRONG: "wrong"}


class UnfitError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def upgraded(numbered: Iterable[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """Each keeps the number of its line."""
    upgrade = _Upgrade()
    for line, event in numbered:
        try:
            upgrade.add(line, event)
        except (ValueError, LookupError, StopIteration):
            raise UnfitError(line) from None
    return list(zip(upgrade.lines, upgrade.events, strict=True))


class _Upgrade:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        # For each event of format 1, its index among the new.
        self._places: list[int] = []
        self._struck: set[int] = set()
        self._strict = False
        self._sides: Sequence[Side] = ()
        self._seats: Mapping[str, str] = {}
        self._collected_at = 0
        # By word, all that was handed in for it.
        self._papers: dict[str, list[Event]] = {}

    def add(self, line: int, event: Event) -> None:
        self._places.append(len(self.events))
        if isinstance(event, _Returned):
            if not isinstance(seated := self.events[-1], Seated):
                raise ValueError("nobody has come back")
            pawn = next(side for side in seated.sides if side.colour == event.side)
            self.events[-1] = replace(seated, returning=pawn.players[0])
            return
        self.events.append(self._today(event, line))
        self.lines.append(line)
        if isinstance(event, Started | Seated | _Undone):
            self._sides = [each.sides for _, each in self._standing() if isinstance(each, Started | Seated)][
                -1
            ]

    def _standing(self, since: int = 0) -> Iterator[tuple[int, Event]]:
        return ((at, self.events[at]) for at in range(since, len(self.events)) if at not in self._struck)

    def _today(self, event: Event, line: int) -> Event:
        self._strict = bool(getattr(event, "options", {"strict": self._strict}).get("strict"))
        match event:
            case _Undone():
                return self._undone(self._places[event.index])
            case _BonusWon():
                return BonusWon(event.players, how="chosen" if event.judged else "unopposed")
            case _Answered():
                return self._answered(event)
            case Seated():
                before = set(players_of(self._sides))
                after = set(players_of(event.sides))
                if len(before - after) == len(after - before) == 1:
                    return Renamed(event.sides, (before - after).pop(), (after - before).pop())
            case Hosted():
                self._seats = event.seats
            case Collected():
                self._collected_at = len(self.events)
            case Marked():
                # A correction was the same word again, on the line of its undo.
                if not (self.lines[-1] == line and isinstance(self.events[-1], Undone)):
                    self._papers[event.answer] = [each for _, each in self._standing(self._collected_at)]
                return self._with_true_work(event)
        return event

    def _undone(self, target: int) -> Undone:
        struck = [target]
        if not isinstance(self.events[target], Aside):
            struck += [at for at, e in self._standing(target + 1) if e.stored_as not in _SURVIVED]
            # A bid or a count did not come back with the step that it had led to.
            struck += [at for at, e in self._standing() if isinstance(e, Aside) and not e.survives_undo]
        struck = [at for at in dict.fromkeys(struck) if not isinstance(self.events[at], Undone)]
        self._struck.update(struck)
        return Undone(tuple(struck))

    def _answered(self, old: _Answered) -> Event:
        side = side_with(self._sides, old.player)
        if old.relayed and old.attempt is None and old.verdict:
            return MarkGiven(side.colour, old.verdict)
        tablets = [name for name in side.players if side.title and name in self._seats]
        for_team = side.colour if len(side.players) > 1 and len(tablets) < 2 else ""
        return Answered(
            old.player, old.attempt, old.verdict, old.aloud, for_team, self._seats.get(old.player, "")
        )

    def _with_true_work(self, marked: Marked) -> Marked:
        """Where pupils had sent answers of their own, nobody keeps a mark for what they did not write."""
        papers = {
            each.player: each for each in self._papers.get(marked.answer, ()) if isinstance(each, Answered)
        }
        own = {name for name, each in papers.items() if not each.for_team}
        apart = players_of(side for side in self._sides if len(side.players) > 1 and own & set(side.players))

        def true(work: Work) -> Work:
            paper = papers.get(work.player)
            if work.player not in apart or (work.own and paper and paper.attempt == work.attempt):
                return replace(work, phone=paper.phone) if paper and work.own else work
            if not paper:
                return Work(work.player, "", "wrong") if not work.own or work.attempt is None else work
            if paper.attempt == work.attempt:
                return replace(work, own=True, phone=paper.phone)
            judged = judge_spelling(marked.answer, paper.attempt or "", marked.accept, strict=self._strict)
            return Work(work.player, paper.attempt, _VERDICTS.get(judged, "misspelled"), phone=paper.phone)

        return replace(marked, work=tuple(map(true, marked.work)))
