"""Hundreds of games, typed by players who do anything at all."""

import random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.sitting import Sitting
from voice_ref._core.events import Dealt, Judgement, Started
from voice_ref._core.log import GameLog
from voice_ref._core.messages import Save
from voice_ref._games.blurt.rules import Showdown
from voice_ref._language.lines import STOP_THE_GAME

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
REPLIES = [
    "yes",
    "no",
    "{other}",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "xylophonist",
    "ready",
    "steal",
    "done",
    "hint",
    "me",
]
ORDERS = [
    *(
        "undo",
        "skip",
        "that was {other}",
        "that was right",
        "that was wrong",
        "a tie between {name} and {other}",
    ),
    *("repeat", "score", "whose turn", "{other} is leaving", "{new} is joining", "bidding", "one answer", ""),
    *("we read", "you read", "give {name} a handicap", "rules", "replay"),
]
MOST_INPUTS = 5000
SEEDS = st.integers(0, 2**32 - 1)
SOMETIMES = st.sampled_from([False, False, True])


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


class Plan(NamedTuple):
    game: str
    players: str
    on_phones: list[str]
    options: dict
    # The seed of each of the first inputs, so that hypothesis can drop them one by one.
    opening: list[int]
    # It deals the game, and makes the inputs that follow the opening, until the game ends.
    seed: int

    def seat(self):
        sitting = Sitting(self.players, game=self.game, seed=self.seed, **self.options)
        sitting.seat(*self.on_phones)
        return sitting

    def chances(self):
        """The source of chance for each input."""
        rest = random.Random(self.seed)
        for at in range(MOST_INPUTS):
            yield random.Random(self.opening[at]) if at < len(self.opening) else rest


@st.composite
def plans(draw, game):
    names = NAMES[: draw(st.integers(2, 6) if game == "block-party" else st.integers(1, 8))]
    options = {
        # A full track takes long to play, so it is rare.
        "board_length": draw(st.sampled_from([3, 5, 8, 8, 14] * 12 + [40])),
        "edition": draw(st.sampled_from(["newer", "older"])),
        "reader": draw(st.sampled_from(["referee", "rotating", "human"])),
        "dice": draw(st.sampled_from(["referee", "referee", "table"])),
        "one_answer": draw(SOMETIMES),
        "bidding": draw(SOMETIMES),
    }
    players = "".join(name + draw(st.sampled_from(",,,+")) for name in names)
    on_phones = [name for name in names if draw(SOMETIMES)]
    return Plan(game, players, on_phones, options, draw(st.lists(SEEDS)), draw(SEEDS))


def do_anything(sitting, chance, orders):
    players, draw = sitting.ctx.players, chance.random()
    names = {"name": chance.choice(players), "other": chance.choice(players), "new": chance.choice(NAMES)}
    if sitting.lines[-1] == STOP_THE_GAME:
        sitting.type("no")
    elif draw < orders:
        sitting.type(f"referee, {chance.choice(ORDERS)}".format(**names))
    elif draw < 0.12:
        sitting.type("everyone's ready")
    elif draw < 0.3 and sitting.referee.waiting.until is not None:
        sitting.wait()
    elif draw < 0.8 and sitting.ctx.dialogue.prompt.answers:
        sitting.type(chance.choice(["{name}: *"] * 4 + ["{name}+{other}: *", "*"]).format(**names))
    else:
        sitting.type(f"{{name}}: {chance.choice(REPLIES)}".format(**names))


def play(plan, orders=0.05):
    """Yields the sitting after every input, until the game ends."""
    sitting = plan.seat()
    for chance in plan.chances():
        yield sitting
        if sitting.ctx.current.log.winners is not None:
            return
        do_anything(sitting, chance, orders)
    raise AssertionError(f"the game did not end: {sitting.lines[-10:]}")


def saved(sitting):
    """From the start of the game, leaving out the gathering for it."""
    events = [event for request in sitting.requests if isinstance(request, Save) for event in request.events]
    return events[max(at for at, event in enumerate(events) if isinstance(event, Started)) :]


@examples(270)
@given(plans("blurt"))
def test_every_game_of_blurt_ends_with_its_pawns_on_the_track_and_apart(plan):
    for sitting in play(plan):
        position = sitting.position
        assert all(0 <= space <= position.board.length for space in sitting.spaces)
        standing = [space for space in sitting.spaces if space]
        assert len(standing) - len(set(standing)) == isinstance(position.stage, Showdown)
    dealt = [event.clue for event in saved(sitting) if isinstance(event, Dealt)]
    assert len(dealt) == len(set(dealt))


@pytest.mark.parametrize(("game", "games"), [("blurt", 60), ("junior", 40), ("block-party", 15)])
def test_what_was_saved_replays_to_the_same_end(game, games):
    @examples(games)
    @given(plans(game))
    def replays(plan):
        *_, sitting = play(plan)
        started, *later = saved(sitting)
        assert GameLog(sitting.ctx.game, started, later).position == sitting.position

    replays()


@pytest.mark.parametrize(("game", "games"), [("blurt", 60), ("junior", 40), ("block-party", 15)])
def test_undo_after_any_ruling_restores_the_position_before_it(game, games):
    undone = 0

    @examples(games)
    @given(plans(game))
    def restores(plan):
        nonlocal undone
        chance, before, length = random.Random(plan.seed), None, 0
        for sitting in play(plan, orders=0):
            log = sitting.ctx.current.log
            act = next(log.acts(), None)
            if act and act.at >= length and isinstance(act.event, Judgement) and chance.random() < 0.2:
                length = len(log.events)
                sitting.type("referee, undo")
                if len(log.events) == length:
                    sitting.tap("Undo anyway")
                assert log.events[length].struck[0] == act.at
                undone_to = GameLog(log.rules, log.started, log.events[1 : length + 1])
                assert log.rules.view(undone_to.position) == log.rules.view(before)
                undone += 1
            before, length = log.position, len(log.events)

    restores()
    assert undone > games / 2


def test_a_seed_makes_a_game_repeatable():
    plan = Plan("blurt", "Ann,Bo+Cy", [], {"board_length": 8}, [], seed=7)
    transcripts = [list(play(each))[-1].lines for each in (plan, plan, plan._replace(seed=8))]
    assert transcripts[0] == transcripts[1] != transcripts[2]
