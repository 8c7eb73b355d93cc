"""The game that is chosen or in progress. Every change to it, or to who plays, is an event in its log."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voice_ref._core.clue import Card, Clue
from voice_ref._core.events import (
    Allowed,
    Aside,
    Configured,
    Dealt,
    Event,
    Gathering,
    Hosted,
    Renamed,
    Seated,
    Started,
    TimeSet,
    Undone,
)
from voice_ref._core.log import GameLog
from voice_ref._core.messages import GoBack, Reopen, Save, Send, Served, Shelve
from voice_ref._core.options import Options
from voice_ref._core.rules import Rules
from voice_ref._core.seating import with_name
from voice_ref._core.side import Side
from voice_ref._language.text import same_name
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.setup import Regulars, Setup, Unfinished
from voice_ref._referee.state.dialogue import Dialogue
from voice_ref._referee.state.enrolment import Enrolment
from voice_ref._referee.state.roster import Roster


class CurrentGame:
    def __init__(
        self, setup: Setup, rules: Rules[Any], defaults: Options, roster: Roster, enrolment: Enrolment,
        dialogue: Dialogue, send: Send,
    ) -> None:  # fmt: skip
        self._roster = roster
        self._enrolment = enrolment
        self._dialogue = dialogue
        self._send = send
        self.dealer = setup.dealer
        self._next_seed = setup.seed
        self._defaults = defaults
        self._bests = dict(setup.bests)
        # The deck that this game began with. After its end, `dealer` may be the next game's.
        self._dealt_from = setup.dealer
        # What earlier games have said of each answer and another word for it.
        self._allowed = {(answer, word): True for answer, words in setup.allowed.items() for word in words}
        # What the table called its players in earlier games, and how it said their names.
        regulars = setup.regulars or Regulars()
        self._nicknames = dict(regulars.nicknames)
        self._sounds = dict(regulars.sounds)
        self._sitting = setup.seed
        # The game's scene no longer fits, and must begin again from the log.
        self.abandoned = False
        self.served = setup.served
        # The unfinished game that the table has yet to take up or turn down.
        self.offered = setup.unfinished
        # The game that this one took the place of, with its deck.
        self.former: tuple[GameLog[Any], Dealer] | None = None
        # Whether the table has said that everybody is there.
        self.go = False
        # The table has left a game for the lobby, which then waits for it.
        self.came_back = False
        # How many of the log's events are on disk.
        self._saved = 0
        self._follow(GameLog(rules, Gathering(setup.game, (), {**defaults, **setup.options}, setup.seed)))

    @property
    def name(self) -> str:
        return self.log.game

    @property
    def started(self) -> bool:
        return self.log.begun

    @property
    def under_way(self) -> bool:
        return self.log.begun and self.log.winners is None

    @property
    def best_level(self) -> int:
        """Of these players' earlier games."""
        return self._bests.get(self.log.group, 0)

    @property
    def nicknames(self) -> dict[str, str]:
        """Each one's player, of those who are in this game."""
        known = self.log.nicknames(self._nicknames)
        present = (*self._roster.players, *self._roster.away)
        return {nickname: player for nickname, player in known.items() if player in present}

    @property
    def time_limit(self) -> TimeSet | None:
        limit = self.log.last(TimeSet)
        return limit if limit and limit.minutes and limit.sitting == self._sitting else None

    def set_time(self, minutes: int, now: float) -> None:
        self.record(TimeSet(minutes, round(now + 60 * minutes, 1), self._sitting))

    def abandon_scene(self) -> None:
        """A command calls this before it speaks, since another command may then cut it off."""
        self.abandoned = True

    def note_fresh_scene(self) -> None:
        self.abandoned = False

    def configure(self, changes: Options) -> None:
        if {**self.options, **changes} != self.options:
            self.record(Configured({**self.options, **changes}))

    def seat(self, sides: tuple[Side, ...], returning: str = "", *, sitting_out: bool = False) -> None:
        if sides != self._roster.table:
            self.record(Seated(sides, returning=returning, sitting_out=sitting_out))

    def rename(self, old: str, new: str) -> None:
        self.record(Renamed(with_name(self._roster.table, old, new), old, new))

    def use(self, dealer: Dealer) -> None:
        """A gathering table is saved again, since its deck is saved with it."""
        self.dealer = dealer
        if self._saved and not self.started:
            self._send(Save(tuple(self.log.events)))

    def note_go(self) -> None:
        self.go = True
        self.offered = None

    def decline_offer(self) -> None:
        self.offered = None

    def note_served(self, served: Served) -> None:
        self.served = served
        self.save_seats()

    def save_seats(self) -> None:
        if self.log.winners is None and (at := self.served):
            hosted = Hosted(at.port, at.secret, at.phones, dict(self._roster.seats))
            if hosted != self.log.hosted:
                self.set_aside(hosted)

    def shelve(self) -> None:
        """The same table gathers for another game."""
        self._keep_for_later_games()
        self._send(Shelve())
        self.former = None
        self.go = False
        self.came_back = True
        self._saved = 0
        self._dialogue.refuse_earlier_taps(answers_too=True)
        people = tuple(side for side in self.log.state.table if not side.robot)
        gathering = Gathering(self.name, people, self.options, self._next_seed)
        self._follow(GameLog(self.log.rules, gathering))

    def start(self, rules: Rules[Any], sides: tuple[Side, ...]) -> None:
        self._keep_for_later_games()
        self.former = (self.log, self._dealt_from) if self.started else None
        started = Started(rules.name, sides, self.options, self._next_seed)
        self._next_seed += 1
        self._send(Save((started,)))
        self._open(GameLog(rules, started), self.dealer)
        self.note_go()

    def resume(self, unfinished: Unfinished) -> None:
        self._send(Reopen())
        self._allowed = self._all_allowed()
        self.former = None
        self.offered = None
        self.go = False
        seats = unfinished.log.hosted.seats if unfinished.log.hosted else {}
        for player, phone in seats.items():
            if self.served and player not in self._roster.seats and phone not in self._roster.seats.values():
                self._roster.note_phone(player, phone)
        self._open(unfinished.log, unfinished.dealer)

    def go_back(self) -> None:
        assert self.former is not None, "no game came before this one"
        (log, dealer) = self.former
        self.former = None
        self._send(GoBack(len(log.events)))
        self._open(log, dealer)

    def record(self, *events: Event) -> None:
        for event in events:
            self.log.append(event)
            self._carry_names(event)
        self._dialogue.refuse_earlier_taps(answers_too=any(event.seals for event in events))
        self._save()
        self._follow(self.log)

    def set_aside(self, event: Aside | Dealt | Hosted) -> None:
        """Saved like any event, but the open question stands."""
        self.log.append(event)
        self._save()

    def deal(self, deck: str, word: int = 0, favoured: Sequence[Clue] = ()) -> tuple[Clue, Card]:
        """That word of a new card, and the card. Any of the `favoured` that is left comes first."""
        seed = self.log.started.seed
        dealt = self.log.dealt
        clue, card = self.dealer.deal(deck, word, seed, dealt, self._roster.players, favoured)
        self.record(Dealt(clue.key))
        allowed = [
            w for (answer, w), counts in self._all_allowed().items() if counts and answer == clue.answer
        ]
        return replace(clue, accept=(*clue.accept, *allowed)), card

    def clues_for(self, word: str) -> list[Clue]:
        """Any that this game has read comes first."""
        dealer = self._dealt_from if self.started else self.dealer
        found = (clue for clue in dealer.clues if not clue.dictation and same_name(clue.answer, word))
        return sorted(found, key=lambda clue: clue.key not in self.log.dealt)

    def withhold(self, clue: Clue) -> None:
        """The table has heard it in some other way."""
        if self.under_way and clue.key not in self.log.dealt:
            self.set_aside(Dealt(clue.key))

    def _keep_for_later_games(self) -> None:
        if self.started and (level := self.log.rules.reached(self.log.position)):
            self._bests[self.log.group] = max(level, self.best_level)
        self._allowed = self._all_allowed()
        self._nicknames = self.log.nicknames(self._nicknames)
        self._sounds = self.log.sounds(self._sounds)

    def _all_allowed(self) -> dict[tuple[str, str], bool]:
        return self._allowed | {
            (each.answer, each.word): each.counts for each in self.log.standing_of(Allowed)
        }

    def _save(self) -> None:
        """A table is saved from its first player, or after a game, from its first change."""
        if self._saved or (self.log.sides and any(self.log.acts())):
            self._send(Save(tuple(self.log.events[self._saved :])))
            self._saved = len(self.log.events)

    def _carry_names(self, event: Event) -> None:
        """A player's phone and voice go with their name, also when a change of name is undone."""
        undone = []
        done = [event]
        if isinstance(event, Undone):
            undone, done = ([self.log.events[at] for at in each] for each in (event.struck, event.restored))
        changes = [(each.new, each.old) for each in undone if isinstance(each, Renamed)]
        changes += [(each.old, each.new) for each in done if isinstance(each, Renamed)]
        for old, new in changes:
            self._roster.note_phone(new, self._roster.seats.get(old))
            if old in self._enrolment.known:
                self._enrolment.rename(old, new)

    def _open(self, log: GameLog[Any], dealer: Dealer) -> None:
        self.dealer = self._dealt_from = dealer
        self._saved = len(log.events)
        self._dialogue.refuse_earlier_taps(answers_too=self.started)
        self._follow(log)

    def _follow(self, log: GameLog[Any]) -> None:
        self.log = log
        self.options: Options = {**self._defaults, **log.options}
        self._dialogue.note_sounds(log.sounds(self._sounds))
        self._roster.follow(
            log.sides if self.under_way else log.state.table, log.state.away if log.begun else {}
        )
        # Seeded by the place in the log, so that a resumed game does not replay its first rolls.
        self.chance = random.Random(f"{log.started.seed} {log.length}")
        self.save_seats()
