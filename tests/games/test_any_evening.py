"""A state machine plays every game and a class, with its own account of what was sent and is secret."""

import csv
import io
import json
import queue
import re
from copy import deepcopy
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.sitting import WITH_PHONES, Sitting, box
from voice_ref._app.saves.format import Header, SavedGame
from voice_ref._app.saves.results import as_csv, results_of
from voice_ref._app.session import Session
from voice_ref._app.typed_io import TypedIO
from voice_ref._core.clue import Clue
from voice_ref._core.events import Judgement, Ruled, Undone
from voice_ref._core.log import GameLog
from voice_ref._core.messages import Picked, Sat, Say
from voice_ref._core.side import PAWNS, side_with
from voice_ref._games.block_party.events import CardDealt
from voice_ref._games.blurt.rules import Showdown, Turn
from voice_ref._games.junior.events import Marked
from voice_ref._referee.prompt import Racing
from voice_ref._ui.web.phone_state import phone_state
from voice_ref._ui.web.table_state import TableStates

PAGE_TYPES = (Path(__file__).parents[2] / "voice_ref/_ui/web/assets/state.d.ts").read_text()
# The pages' field names and fixed values. Some are also objects on Building Cards, such as "robot".
ON_ANY_PAGE = {f'"{word}"' for word in (*re.findall(r'(\w+)(?:\??:|")', PAGE_TYPES), *PAWNS)}

NAMES = ("Ann", "Bo", "Cy", "Di", "Flo", "Gus")
VERDICTS = {"Right": "correct", "Misspelled": "misspelled", "Another word": "wrong"}
PRIZES = {"correct": 4, "misspelled": 3, "wrong": 0}
# Long enough that a doubled letter is surely a slip, and that no line holds one by chance.
WORDS = sorted(
    {
        c.answer
        for card in box()["harder"]
        for c in card
        if len(c.answer) > 8 and c.answer.isalpha() and c.answer.islower()
    }
)[:80]
DECK = [(Clue(word, f"A secret reading, number {n}"),) for n, word in enumerate(WORDS)]
choices = st.integers(0, 59)


def one_of(things, choice):
    return list(things)[choice % len(things)]


def exported(log):
    """By pupil and word: the letters, the mark, and whose answer it was."""
    text = as_csv(SavedGame(None, Header(datetime(2027, 1, 1)), (), 0), results_of(log)).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    found = {(r["pupil"], r["word"]): (r["written"], r["mark"], r["answered_by"]) for r in rows}
    assert len(found) == len(rows)
    return found


def outcome(log):
    game, options = log.rules.view(log.position), json.dumps(log.options)
    return game.track, game.scores, game.levels, log.state.table, options, log.winners, exported(log)


class Evening(RuleBasedStateMachine):
    """What can happen in any game. `account` is whatever a subclass expects, and an undo takes it back."""

    game, players, plan, options = "", "Ann,Bo,Cy,Di", {}, {}
    # How often each check has had something to check, over all the runs.
    checks: dict

    def __init__(self):
        super().__init__()
        decks = {**box(), "easier": DECK}
        self.sitting = Sitting(
            self.players, game=self.game, decks=decks, plan=WITH_PHONES | self.plan, **self.options
        )
        self.sitting.seat(*self.sitting.ctx.players[:-1])
        self.sitting.order("begin")
        self.account, self.before_act, self.serial = {}, {}, count()
        self.said = len(self.sitting.requests)

    @property
    def log(self):
        return self.sitting.ctx.current.log

    @property
    def view(self):
        return self.sitting.referee.view()

    def phone_of(self, name):
        return self.sitting.ctx.roster.seats.get(name)

    def did(self, check):
        self.checks[check] = self.checks.get(check, 0) + 1

    def act(self, do):
        """Notes how things stood before, for when this is undone."""
        length, before = len(self.log.events), (outcome(self.log), deepcopy(self.account))
        do()
        self.follow(length)
        acts = [at for at in range(length, len(self.log.events)) if self.log.events[at].undoable]
        self.before_act |= dict.fromkeys(acts[:1], before)

    def follow(self, length):
        """Takes account of the events from this index on."""

    def order(self, command, *taps, **details):
        """Any question that is left is answered yes."""
        self.sitting.order(command, **details)
        for label in taps:
            self.sitting.tap(label)
        if self.sitting.ctx.dialogue.interrupted:
            self.sitting.tap(self.view.buttons[0])

    def playing(self):
        return self.sitting.ctx.current.under_way

    @precondition(playing)
    @rule(name=st.sampled_from(NAMES))
    def join_or_leave(self, name):
        here = name in self.sitting.ctx.players
        self.act(lambda: self.order("leave", meant=(name,)) if here else self.order("join", name=name))

    @rule(who=choices, linked=st.booleans())
    def link_or_unlink(self, who, linked):
        length, phone = len(self.log.events), f"phone {next(self.serial)}" if linked else None
        self.sitting.give(Sat(one_of(self.sitting.ctx.players, who), phone))
        self.follow(length)
        # Whoever is no longer waited for may have been the last.
        if any(event.undoable for event in self.log.events[length:]):
            self.before_act.clear()

    @precondition(playing)
    @rule()
    def restart(self):
        before = outcome(self.log), self.view.writers, self.view.seated
        self.sitting.restart()
        assert outcome(self.log) == before[0]
        self.act(lambda: self.sitting.tap("Carry on"))
        assert (self.view.writers, self.view.seated) == before[1:]

    def undoable(self):
        act = next(self.log.acts(), None)
        return act is not None and act.at in self.before_act

    @precondition(undoable)
    @rule()
    def undo(self):
        length, (before, account) = len(self.log.events), self.before_act[next(self.log.acts()).at]
        self.order("undo")
        assert isinstance(self.log.events[length], Undone)
        assert outcome(GameLog(self.log.rules, self.log.started, self.log.events[1 : length + 1])) == before
        self.account = deepcopy(account)
        self.follow(length)
        self.did("undo")

    @precondition(undoable)
    @rule()
    def undo_and_redo(self):
        before, length = outcome(self.log), len(self.log.events)
        self.order("undo")
        if any(event.undoable for event in self.log.events[length:]):
            # The undo has finished a word, so there is no going back.
            self.before_act.clear()
            self.account = self.account_afresh()
        else:
            self.order("redo")
            assert outcome(self.log) == before
        self.follow(len(self.log.events))

    def account_afresh(self):
        return {}

    def secrets(self):
        """Each text that is secret now, with the one phone that may be told it."""
        return {}

    @invariant()
    def no_page_is_told_anothers_secret(self):
        frame = Session(self.sitting.referee, TypedIO(queue.Queue()), [])._frame()
        requests, self.said = self.sitting.requests[self.said :], len(self.sitting.requests)
        captions = [each.text for each in requests if isinstance(each, Say) and not each.is_clue]
        table = msgspec.structs.replace(TableStates().state(frame, "", None, phones=True), lobby=None)
        pages = {"table": [table, captions]}
        pages |= {phone: phone_state(frame, phone, "", (), None, had_a_seat=True) for phone in frame.hands}
        for phone, page in pages.items():
            wire = json.dumps(msgspec.to_builtins(page))
            assert [text for text, owner in self.secrets().items() if owner != phone and text in wire] == []
        if self.secrets():
            self.did("secrets")

    def teardown(self):
        replayed = GameLog(self.log.rules, self.log.started, self.log.events[1:])
        assert outcome(replayed) == outcome(self.log)


class OnTheTrack(Evening):
    @precondition(Evening.playing)
    @rule(who=choices, side=choices)
    def change_team(self, who, side):
        name, colour = one_of(self.sitting.ctx.players, who), one_of(self.sitting.ctx.sides, side).colour
        self.act(lambda: self.order("pawn", meant=(name,), colour=colour))


class Blurt(OnTheTrack):
    game, options = "blurt", {"reader": "human", "board_length": 30, "bidding": True}

    @precondition(Evening.playing)
    @rule(moves=st.lists(choices, min_size=1, max_size=6))
    def play(self, moves):
        for move in moves:
            if self.playing():
                self.act(partial(self.move, move))

    @initialize(moves=st.lists(choices, min_size=4, max_size=12))
    def get_going(self, moves):
        self.play(moves)

    def move(self, choice):
        racing = self.sitting.ctx.dialogue.prompt.racing
        if racing and choice % 6:
            self.sitting.send(one_of(self.view.answering, choice // 6), self.sitting.answer)
        elif not racing and choice % 2:
            self.sitting.tap(one_of(self.view.buttons, choice // 2))
        else:
            self.sitting.wait()

    def turns(self):
        steps = self.log.steps_of(Ruled)
        return {step.at: step.event.sides for step in steps if isinstance(step.played_from.stage, Turn)}

    @precondition(lambda self: self.log.steps_of(Ruled))
    @rule(which=choices, who=choices, nobody=st.booleans())
    def correct(self, which, who, nobody):
        ruling, before = one_of(self.log.steps_of(Ruled), which), self.turns()
        side = one_of([s for s in ruling.before.sides if s.colour in ruling.played_from.may_answer], who)
        command, meant = ("nobody", ()) if nobody else ("award", side.players[:1])
        self.act(lambda: self.order(command, meant=meant, ruling=ruling.at))
        if ruling.event.bidder in (None, side.colour):
            assert self.log.step_at(ruling.at).event.sides == (() if nobody else (side.colour,))
        others = {at: sides for at, sides in self.turns().items() if at != ruling.at and at in before}
        assert others.items() <= before.items()
        assert len(others) >= len(before) - 1 or not self.playing()
        if any(at > ruling.at for at in before):
            self.did("deep corrections")

    @invariant()
    def pawns_share_a_space_only_in_a_showdown(self):
        spaces = [space for space in self.sitting.spaces if space]
        assert len(spaces) - len(set(spaces)) == isinstance(self.log.position.stage, Showdown)

    def secrets(self):
        prompt = Racing.of(self.sitting.ctx.dialogue.prompt)
        if not prompt.readers:
            return dict.fromkeys(prompt.answers)
        readers = [phone for phone in prompt.readers_phones if phone in self.sitting.referee.hands()]
        # Team-mates read together.
        return (
            {}
            if readers[1:]
            else dict.fromkeys((f'{prompt.clue}"', *prompt.answers), next(iter(readers), None))
        )


class Junior(OnTheTrack):
    """The account has each row of the export, and under "open", what has been sent for the word in play."""

    game, players, options = "junior", "Ann+Bo,Cy,Di", {"board_length": 500}

    def __init__(self):
        super().__init__()
        self.account = {"open": {}, "tapped": {}, "rows": {}}
        # By an answer's index in the log: its team, and whether that team's pupils each wrote their own.
        self.ways = {}

    def account_afresh(self):
        return {"open": {}, "tapped": {}, "rows": exported(self.log)}

    @rule(moves=st.lists(st.tuples(choices, st.sampled_from([*PRIZES, "no answer"])), min_size=1, max_size=7))
    def write(self, moves):
        for who, mark in moves:
            name, word = one_of(self.view.writers, who), self.sitting.answer
            garbage = f"zq{next(self.serial)}xq"
            letters = {"correct": word, "misspelled": word + word[-1], "wrong": garbage}.get(mark, "")
            self.act(partial(self.send, name, letters, mark))

    @initialize(marks=st.lists(st.sampled_from(list(PRIZES)), min_size=6, max_size=9))
    def get_going(self, marks):
        self.write([(0, mark) for mark in marks])

    def send(self, name, letters, mark):
        side = side_with(self.sitting.ctx.sides, name)
        tablets = [each for each in side.players if side.title and self.phone_of(each)]
        standing = {step.at for step in self.log.steps}
        earlier = [
            each for at, (colour, each) in self.ways.items() if at in standing and colour == side.colour
        ]
        each_writes = len(tablets) > 1 or (bool(tablets) and earlier[-1:] == [True])
        for_team = side.colour if len(side.players) > 1 and not each_writes else None
        self.ways[len(self.log.events)] = side.colour, each_writes and len(side.players) > 1
        self.account["open"][name] = (letters, mark, for_team)
        assert self.sitting.send(name, letters).taken

    def follow(self, length):
        for at, event in enumerate(self.log.events[length:], length):
            if isinstance(event, Marked) and not event.corrects:
                self.check_the_word(event, self.log.step_at(at).before.sides)
                # The word has been told, so an undo cannot open it again.
                before = GameLog(self.log.rules, self.log.started, self.log.events[1:at])
                rows = {key: row for key, row in self.account["rows"].items() if key[1] != event.answer}
                self.before_act = {
                    index: (was, account | {"open": {}, "tapped": {}})
                    for index, (was, account) in self.before_act.items()
                } | {at: (outcome(before), {"open": {}, "tapped": {}, "rows": rows})}

    def act(self, do):
        """A word that this finishes is undone by itself, and leaves nothing open."""
        length = len(self.log.events)
        super().act(do)
        if any(isinstance(event, Marked) and not event.corrects for event in self.log.events[length:]):
            for index, (was, account) in self.before_act.items():
                self.before_act[index] = was, account | {"open": {}, "tapped": {}}

    def check_the_word(self, marked, sides):
        sent, tapped, rows = self.account["open"], self.account["tapped"], {}
        for side in (side for side in sides if side.colour in [mark.side for mark in marked.marks]):
            theirs = {n: sent[n] for n in side.players if n in sent and sent[n][2] in (None, side.colour)}
            for name in side.players:
                if len(theirs) == 1 and (paper := next(iter(theirs.values())))[2]:
                    mark = tapped.get(side.colour, paper[1])
                    rows[name] = (
                        paper[0],
                        "no answer" if (paper[0], mark) == ("", "wrong") else mark,
                        "team",
                    )
                elif side.colour in tapped and not theirs:
                    rows[name] = ("", tapped[side.colour], "team" if side.players[1:] else "pupil")
                else:
                    rows[name] = (*theirs.get(name, ("", "no answer"))[:2], "pupil")
        for name, (letters, mark, for_team) in sent.items():
            if letters and rows.get(name, [None])[0] != letters:
                rows[name] = (letters, mark, "team" if for_team else "pupil")
        self.account["rows"] |= {(name, marked.answer): row for name, row in rows.items()}
        self.account |= {"open": {}, "tapped": {}}
        self.did("words")

    def own_rows(self):
        return [key for key, row in self.account["rows"].items() if row[2] == "pupil"]

    @precondition(own_rows)
    @rule(which=choices, label=st.sampled_from(list(VERDICTS)))
    def correct_a_pupil(self, which, label):
        name, word = key = one_of(self.own_rows(), which)
        ruling = next(step for step in self.log.steps_of(Marked) if step.event.answer == word)
        side = next((side for side in ruling.before.sides if name in side.players), None)
        spaces, rows = dict(self.log.position.spaces), self.account["rows"]

        def correct():
            self.order("correct", label, meant=(name,), ruling=ruling.at)
            if (rows[key][1], VERDICTS[label]) != ("no answer", "wrong"):
                rows[key] = (rows[key][0], VERDICTS[label], "pupil")

        self.act(correct)
        if side and side.title and side.players[1:]:
            assert self.log.position.spaces == spaces
        if ruling.at != self.log.steps_of(Marked)[-1].at:
            self.did("deep corrections")

    @invariant()
    def the_export_is_what_was_sent(self):
        assert exported(self.log) == self.account["rows"]

    def secrets(self):
        sent = [letters for letters, _, _ in self.account["open"].values() if letters]
        return dict.fromkeys([*sent, *self.sitting.ctx.dialogue.prompt.answers])


class Class(Junior):
    players, plan = "Ann+Bo+Cy,Di+Flo", {"titles": ("Foxes", "Owls")}

    @rule(team=choices, label=st.sampled_from(list(VERDICTS)))
    def tap_a_teams_mark(self, team, label):
        side = one_of([side for side in self.view.sides if set(side.players) & set(self.view.writers)], team)
        button = f"{side.title}: {label.lower()}"

        def tap():
            self.account["tapped"][side.colour] = VERDICTS[label]
            self.sitting.tap(button)

        self.act(tap)

    @precondition(lambda self: self.log.steps_of(Marked))
    @rule(which=choices, team=choices, label=st.sampled_from(list(VERDICTS)))
    def correct_a_team(self, which, team, label):
        ruling = one_of(self.log.steps_of(Marked), which)
        colour, rows = one_of(ruling.event.marks, team).side, self.account["rows"]
        side = next(side for side in ruling.before.sides if side.colour == colour)

        def correct():
            self.order("correct", label, meant=side.players[:1], teams=(colour,), ruling=ruling.at)
            for key in ((name, ruling.event.answer) for name in side.players):
                letters, mark, whose = rows[key]
                if (whose == "team" or not side.players[1:]) and (mark, VERDICTS[label]) != (
                    "no answer",
                    "wrong",
                ):
                    rows[key] = (letters, VERDICTS[label], whose)

        self.act(correct)
        marks = self.log.step_at(ruling.at).event.marks
        assert [mark.verdict for mark in marks if mark.side == colour] == [VERDICTS[label]]

    @rule(
        who=choices,
        words=st.sampled_from(["undo", "skip", "give us a hint", "stop the game", "Ann was right"]),
    )
    def a_pupil_gives_an_order(self, who, words):
        before = list(self.log.events), list(self.sitting.lines)
        self.sitting.send(one_of(self.sitting.ctx.players, who), f"referee, {words}")
        assert (self.log.events, self.sitting.lines) == before


class BlockParty(Evening):
    game = "block-party"

    @initialize(moves=st.lists(choices, min_size=25, max_size=50))
    def get_going(self, moves):
        self.play(moves)

    @precondition(Evening.playing)
    @rule(moves=st.lists(choices, min_size=3, max_size=14))
    def play(self, moves):
        for move in moves:
            if self.playing():
                self.act(partial(self.move, move))

    def move(self, choice):
        hands = self.sitting.referee.hands().values()
        if hand := next((h for h in hands if h.may_pick and h.player in self.view.answering), None):
            thing = one_of([thing for thing in hand.objects if thing not in hand.built], choice)
            self.sitting.give(Picked(hand.player, thing, self.view.prompt))
        elif self.view.buttons and (choice % 4 or self.sitting.referee.waiting.until is None):
            self.sitting.tap(one_of(self.view.buttons, choice // 4))
        else:
            self.sitting.wait()

    @precondition(lambda self: self.log.steps_of(Judgement))
    @rule(complaints=st.lists(st.tuples(choices, choices), min_size=1, max_size=3))
    def correct(self, complaints):
        for which, who in complaints:
            ruling, length = one_of(self.log.steps_of(Judgement), which), len(self.log.events)
            name = ruling.played_from.guesser if who % 2 else one_of(ruling.played_from.players, who // 2)
            command, meant = ("nobody", ()) if getattr(ruling.event, "right", False) else ("right", (name,))
            self.act(partial(self.order, command, meant=meant, ruling=ruling.at))
            if len(self.log.events) > length and ruling.at < self.log.steps_of(Judgement)[-1].at:
                self.did("deep corrections")

    def secrets(self):
        """An object is matched whole, as a page would be sent it. Two cards may hold the same."""
        dealt = [event for event in self.log.events if isinstance(event, CardDealt)]
        owners = {}
        for card in dealt:
            for thing in card.objects:
                owners.setdefault(f'"{thing[0]}"', set()).add(card.phone)
        secret = (text for text, phones in owners.items() if len(phones) == 1 and text not in ON_ANY_PAGE)
        return {text: min(owners[text]) for text in secret}


class LevelTrack(BlockParty):
    players = "Ann,Bo"


@pytest.mark.parametrize("machine", [Blurt, Junior, Class, BlockParty, LevelTrack])
def test_whatever_anybody_does_the_record_is_true_and_no_secret_is_told(machine):
    machine.checks = {}
    how = settings(
        max_examples=25, stateful_step_count=30, derandomize=True, database=None, deadline=None,
        suppress_health_check=list(HealthCheck),
    )  # fmt: skip
    run_state_machine_as_test(machine, settings=how)
    assert all(machine.checks.get(check, 0) >= 5 for check in ("undo", "secrets", "deep corrections")), (
        machine.checks
    )
