"""Nothing that a player has handed in is lost, and no secret reaches the wrong phone."""

import random

import pytest

from tests.support.sitting import WITH_PHONES, Sitting, deck_of
from voice_ref._core.events import Collected, HandedIn, Ruled, Undone
from voice_ref._core.messages import Picked, Sat, Tapped
from voice_ref._games.block_party.events import Built, CardDealt
from voice_ref._games.block_party.party import CHALLENGES
from voice_ref._games.junior.events import Marked


def at_phones(game, players="Ann,Bo,Cy,Di", **options):
    sitting = Sitting(players, game=game, plan=WITH_PHONES, **options)
    sitting.seat(*sitting.ctx.players)
    sitting.order("begin")
    return sitting


def restart(sitting):
    sitting.restart()
    sitting.tap("Carry on")


def correct(sitting):
    sitting.order("right", meant=("Bo",))


INTERRUPTIONS = {
    "joining": lambda sitting: sitting.order("join", name="Ed"),
    "leaving": lambda sitting: (sitting.order("leave", meant=("Di",)), sitting.tap("Yes")),
    "a correction": correct,
    "a pause": lambda sitting: (sitting.order("pause"), sitting.wait(500), sitting.order("resume")),
    "a restart": restart,
}


def pick(sitting, phone):
    hand = sitting.referee.hands()[phone]
    choice = next(thing for thing in hand.objects if thing not in hand.built)
    sitting.give(Picked(hand.player, choice, sitting.ctx.dialogue.prompt_number))
    return choice


def build(sitting):
    picks = {name: pick(sitting, name) for name in sitting.position.builders}
    for name in picks:
        sitting.tap("Done", name)
    return picks


@pytest.mark.parametrize("interruption", [*INTERRUPTIONS, "undo", "renaming"])
def test_a_junior_word_is_finished_and_marked(interruption):
    sitting = at_phones("junior", decks=deck_of())
    for name in sitting.ctx.players:
        sitting.tap("I don't know", name)
    word = sitting.answer
    sitting.send("Ann", word)
    sitting.send("Bo", "zzz")
    others = {
        "undo": lambda s: (s.order("undo"), s.tap("Leave it")),
        "renaming": lambda s: s.order("rename", meant=("Ann",), name="Jo"),
    }
    (INTERRUPTIONS | others)[interruption](sitting)
    assert sitting.answer == word
    writers = sitting.referee.view().writers
    assert set(writers) - {"Di"} == {"Cy"}
    for name in writers:
        sitting.send(name, word)
    marked = sitting.ctx.current.log.standing_of(Marked)[-1]
    assert [(mark.attempt, mark.verdict) for mark in marked.marks[:3]] == [
        (word, "correct"), ("zzz", "wrong"), (word, "correct"),
    ]  # fmt: skip


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_picks_and_time_outlast_an_interruption_of_the_clock(interruption):
    sitting = at_phones("block-party")
    build(sitting)
    while len(sitting.position.played) == 0:
        sitting.tap("Pass") if "Pass" in sitting.buttons() else sitting.wait()
    challenge, picks = sitting.position.round.challenge, {n: pick(sitting, n) for n in ("Cy", "Di", "Ann")}
    sitting.wait(12)
    sitting.tap("Done", "Cy")
    left = sitting.referee.view().seconds_left
    if interruption == "a correction":
        sitting.order("right", meant=("Ann",))
        assert sitting.position.scores["Ann"] == 1
    else:
        INTERRUPTIONS[interruption](sitting)
    assert (sitting.position.round.challenge, sitting.referee.view().seconds_left) == (challenge, left)
    assert sitting.buttons("Cy") == ()
    sitting.wait()
    built = sitting.position.round.built
    assert {name: thing[0] for name, thing in built.objects.items()} == {
        name: thing for name, thing in picks.items() if name in sitting.ctx.players
    }
    assert built.finished == {"Cy": 12}


def test_after_a_restart_a_rivals_seat_shows_no_card_and_its_owner_gets_hers_back():
    sitting = at_phones("block-party")
    picks, card = build(sitting), sitting.referee.hands()["Bo"].objects
    sitting.restart()
    assert sitting.referee.view().seated == sitting.ctx.players
    sitting.wait(3600)
    assert sitting.position.round.waiting == ("Bo", "Cy", "Di") and not sitting.position.round.missed
    sitting.give(Sat("Bo", "Ann"))
    spied = sitting.referee.hands()["Ann"]
    assert (spied.objects, spied.built, spied.picked, spied.withheld) == ((), (), None, True)
    sitting.give(Sat("Bo", "Bo"))
    assert (sitting.referee.hands()["Bo"].objects, sitting.referee.hands()["Bo"].picked) == (
        card,
        picks["Bo"],
    )


def test_a_skip_or_a_leaving_that_would_lose_work_asks_first():
    junior, party = at_phones("junior"), at_phones("block-party")
    junior.send("Ann", word := junior.answer)
    junior.order("skip", "Bo")
    junior.tap("No", "Ann")
    assert junior.answer == word and "Ann" not in junior.referee.view().writers
    build(party)
    party.order("leave", meant=("Ann",))
    assert "this round starts again" in party.news and party.position.round.built


def test_a_builder_who_moves_to_another_phone_must_pick_again():
    sitting = at_phones("block-party", "Ann,Bo,Cy")
    pick(sitting, "Bo")
    sitting.give(Sat("Bo", "spare"))
    pick(sitting, "Cy")
    assert sitting.referee.view().answering == ("Bo",) and sitting.referee.hands()["spare"].picked is None
    choice = pick(sitting, "spare")
    sitting.wait()
    assert sitting.position.round.built.objects["Bo"][0] == choice


def test_an_undo_that_would_lose_a_rounds_builds_asks_first():
    sitting = at_phones("block-party", "Ann,Bo")
    pick(sitting, "Ann")
    sitting.tap("Done", "Ann")
    sitting.tap("Pass", "Bo")
    pick(sitting, "Bo")
    sitting.tap("Done", "Bo")
    before = sitting.position
    sitting.order("undo")
    assert "builds would be lost" in sitting.news
    sitting.tap("Leave it")
    assert sitting.position == before
    for _ in ("done", "the pick"):
        sitting.order("undo")
        sitting.tap("Undo anyway")
    sitting.order("undo")
    assert sitting.position.hearts == before.hearts + 1


@pytest.mark.parametrize("interruption", ["joining", "leaving", "a pause", "a restart"])
def test_a_bid_stands(interruption):
    sitting = at_phones("blurt", bidding=True, dice="table")
    sitting.tap("6")
    sitting.tap("3 words", "Bo")
    INTERRUPTIONS[interruption](sitting)
    assert sitting.buttons("Ann") == ("1 word", "2 words", "Pass")
    sitting.wait()
    assert sitting.referee.view().answering == ("Bo",) and len(sitting.clues[-1].split()) == 3


class Evening:
    """Does anything at any prompt, and keeps its own account of what is handed in and who may see what."""

    def __init__(self, game, seed):
        self.chance = random.Random(seed)
        names = ["Ann", "Bo", "Cy", "Di"][: self.chance.randint(2, 4)]
        options = {"bidding": True, "reader": self.chance.choice(["referee", "human"]), "board_length": 30}
        self.sitting = at_phones(game, ",".join(names), seed=seed, **options)
        self.human_reads = options["reader"] == "human"
        self.seats = {name: name for name in names}
        self.answers, self.picks, self.cards = {}, {}, {}
        self.word = self.bid = self.seconds_used = None
        self.read = self.checked = 0
        self.follow()

    def act(self):
        sitting, chance = self.sitting, self.chance
        view, name = sitting.referee.view(), chance.choice(sitting.ctx.players)
        hand = sitting.referee.hands().get(self.seats.get(name))
        if view.paused and chance.random() < 0.7:
            sitting.order("resume")
        elif chance.random() < 0.3:
            self.interrupt(name)
        elif hand and hand.may_pick and name in view.answering:
            self.picks[name] = (pick(sitting, self.seats[name]), self.seats[name])
        elif name in view.writers:
            attempt = chance.choice([sitting.answer, "zzz", "qqq"])
            assert sitting.send(name, attempt).taken
            self.word, self.answers[name] = view.clue, attempt
        elif (buttons := hand.buttons if hand else view.buttons) and chance.random() < 0.7:
            self.tap(chance.choice(buttons), hand and name, view.prompt)
        elif sitting.ctx.dialogue.prompt.racing and chance.random() < 0.5:
            sitting.send(name, sitting.answer)
        else:
            sitting.wait(chance.choice([1, 4, 9]))

    def tap(self, label, name, prompt):
        sitting = self.sitting
        sitting.give(Tapped(label, name or None, prompt))
        if label.endswith((" word", " words")):
            self.bid = name or None
        self.follow()
        events = len(sitting.ctx.current.log.events)
        sitting.give(Tapped(label, name or None, prompt))
        assert len(sitting.ctx.current.log.events) == events, f"a double tap on {label} counted twice"

    def interrupt(self, name):
        sitting, chance = self.sitting, self.chance
        match chance.choice(["join", "leave", "right", "undo", "pause", "restart", "move", "score"]):
            case "join":
                was_alone = len(sitting.ctx.players) == 1
                sitting.order("join", name=chance.choice(["Ann", "Bo", "Cy", "Di", "Ed"]))
                # With a second player, one of them can read aloud, so a fresh clue is dealt.
                if was_alone and len(sitting.ctx.players) > 1 and self.human_reads:
                    self.bid = None
            case "leave":
                sitting.type(f"referee, {name} is leaving")
                if name not in sitting.ctx.players:
                    self.picks.pop(name, None)
                if self.bid not in sitting.ctx.players or self.bid in self.sitting_out():
                    self.bid = None
            case "restart":
                sitting.restart()
            case "move":
                phone = chance.choice([*self.seats.values(), f"spare {chance.random()}"])
                self.seats = {n: held for n, held in self.seats.items() if held != phone} | {name: phone}
                sitting.give(Sat(name, phone))
            case command:
                sitting.order(command, meant=(name,) if command == "right" else ())

    def follow(self):
        sitting, log = self.sitting, self.sitting.ctx.current.log
        events, self.read = log.events[self.read :], len(log.events)
        for event, after in zip(events, [*events[1:], None], strict=False):
            if isinstance(event, CardDealt):
                self.cards.setdefault(self.seats.get(event.player), set()).update(t[0] for t in event.objects)
            elif isinstance(event, Marked) and after == Collected():
                assert self.answers.items() <= {(work.player, work.attempt) for work in event.work}
                self.checked += len(self.answers)
                self.answers, self.word = {}, None
            elif isinstance(event, Built):
                for name, (thing, phone) in self.picks.items():
                    if name in event.objects and self.seats.get(name) == phone and event.objects[name]:
                        assert event.objects[name][0] == thing
                        self.checked += 1
            elif isinstance(event, Undone):
                struck = [log.events[at] for at in event.struck]
                for each in struck:
                    if isinstance(each, HandedIn):
                        self.answers.pop(each.player, None)
                        self.picks.pop(each.player, None)
                self.seconds_used = None
            elif isinstance(event, Ruled) and self.bid and not event.corrects:
                assert event.bidder
                self.checked += 1
            if isinstance(event, Ruled | Undone):
                self.bid = None
            if event.collects:
                self.picks, self.seconds_used = {}, None
        view = sitting.referee.view()
        if view.writers and self.word:
            assert view.clue == self.word and not self.answers.keys() & set(view.writers)
        if any(label.endswith(": Done") for label in view.buttons):
            used = self.limit() - view.seconds_left
            assert used >= (self.seconds_used or 0) - 1
            self.seconds_used = used
        for phone, hand in sitting.referee.hands().items():
            assert self.seats[hand.player] == phone
            assert {*hand.objects, *hand.built, hand.picked} - {None} <= self.cards.get(phone, set())
            assert hand.to_read is None or hand.player in view.readers

    def sitting_out(self):
        position = self.sitting.position
        return [name for s in position.sides if s.colour not in position.may_answer for name in s.players]

    def limit(self):
        position = self.sitting.position
        return (
            CHALLENGES[position.round.challenge] if hasattr(position, "round") else position.limits
        ).seconds


@pytest.mark.parametrize(("game", "evenings"), [("blurt", 25), ("junior", 15), ("block-party", 20)])
def test_whatever_happens_at_any_prompt_nothing_is_lost_or_shown_to_the_wrong_phone(game, evenings):
    checked = 0
    for seed in range(evenings):
        evening = Evening(game, seed)
        for _ in range(150):
            if not evening.sitting.ctx.current.under_way:
                break
            evening.act()
            evening.follow()
        checked += evening.checked
    assert checked > evenings / 2
