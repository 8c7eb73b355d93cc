"""Hundreds of seeded games, typed by players who do anything at all."""

import random

import pytest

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


def seat(game, seed):
    chance = random.Random(seed)
    names = NAMES[: chance.randint(2, 6) if game == "block-party" else chance.randint(1, 8)]
    options = {
        "board_length": chance.choice([3, 8, 8, 14, 40 if seed % 20 == 0 else 5]),
        "edition": chance.choice(["newer", "older"]),
        "reader": chance.choice(["referee", "rotating", "human"]),
        "dice": chance.choice(["referee", "referee", "table"]),
        "one_answer": chance.random() < 0.3,
        "bidding": chance.random() < 0.3,
    }
    players = "".join(name + chance.choice(",,,+") for name in names)
    sitting = Sitting(players, game=game, seed=seed, **options)
    sitting.seat(*(name for name in names if chance.random() < 0.3))
    return sitting, chance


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


def play(game, seed, orders=0.05):
    """Yields the sitting after every input, until the game ends."""
    sitting, chance = seat(game, seed)
    for _ in range(5000):
        yield sitting
        if sitting.ctx.current.log.winners is not None:
            return
        do_anything(sitting, chance, orders)
    raise AssertionError(f"{game} with seed {seed} did not end: {sitting.lines[-10:]}")


def saved(sitting):
    """From the start of the game, leaving out the gathering for it."""
    events = [event for request in sitting.requests if isinstance(request, Save) for event in request.events]
    return events[max(at for at, event in enumerate(events) if isinstance(event, Started)) :]


def test_every_game_of_blurt_ends_with_its_pawns_on_the_track_and_apart():
    for seed in range(300):
        for sitting in play("blurt", seed):
            position = sitting.position
            assert all(0 <= space <= position.board.length for space in sitting.spaces), seed
            standing = [space for space in sitting.spaces if space]
            assert len(standing) - len(set(standing)) == isinstance(position.stage, Showdown), seed
        dealt = [event.clue for event in saved(sitting) if isinstance(event, Dealt)]
        assert len(dealt) == len(set(dealt)), seed


@pytest.mark.parametrize(("game", "games"), [("blurt", 60), ("junior", 40), ("block-party", 15)])
def test_what_was_saved_replays_to_the_same_end(game, games):
    for seed in range(games):
        *_, sitting = play(game, seed)
        started, *later = saved(sitting)
        assert GameLog(sitting.ctx.game, started, later).position == sitting.position, seed


@pytest.mark.parametrize(("game", "games"), [("blurt", 60), ("junior", 40), ("block-party", 15)])
def test_undo_after_any_ruling_restores_the_position_before_it(game, games):
    undone = 0
    for seed in range(games):
        chance, before, length = random.Random(seed), None, 0
        for sitting in play(game, seed, orders=0):
            log = sitting.ctx.current.log
            act = next(log.acts(), None)
            if act and act.at >= length and isinstance(act.event, Judgement) and chance.random() < 0.2:
                length = len(log.events)
                sitting.type("referee, undo")
                if len(log.events) == length:
                    sitting.tap("Undo anyway")
                assert log.events[length].struck[0] == act.at, seed
                undone_to = GameLog(log.rules, log.started, log.events[1 : length + 1])
                assert log.rules.view(undone_to.position) == log.rules.view(before), seed
                undone += 1
            before, length = log.position, len(log.events)
    assert undone > games / 2


def test_a_seed_makes_a_game_repeatable():
    transcripts = [list(play("blurt", seed))[-1].lines for seed in (7, 7, 8)]
    assert transcripts[0] == transcripts[1] != transcripts[2]
