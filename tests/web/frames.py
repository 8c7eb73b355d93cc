"""Frames to show, without playing a game up to them."""

from dataclasses import fields, replace
from itertools import cycle, islice

from voice_ref._core.side import PAWNS, Side, with_pawns
from voice_ref._core.view import Finisher, GameView, Hand, Reply, Track, View
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.game import default_options
from voice_ref._ui.screen import Frame

FAMILY = with_pawns([["Ann"], ["Bo"], ["Cy"], ["Grandpa"]])
CLASS = tuple(
    Side(colour, ("Ann" if colour == "green" else title, *(f"Pupil {colour[0]}{n}" for n in range(5))), title)
    for colour, title in zip(PAWNS, ("Foxes", "Badgers", "Owls", "Hedgehogs", "Otters", "Hares"), strict=True)
)
CLUE = "It sits in the kitchen and whistles when the water is hot"
OBJECTS = (
    "torch",
    "hammer",
    "giraffe",
    "lighthouse",
    "traffic light",
    "sofa",
    "duck",
    "bridge",
    "key",
    "train",
)

_BLANK = View(
    game=GameView(),
    sides=FAMILY,
    clue="",
    readers=(),
    seconds_left=None,
    heard=(),
    secret_from=None,
    writers=(),
    paused=False,
    photo_finish=(),
    winners=None,
    prompt=7,
    options=default_options(GAMES),
    dealt=3,
)


def frame(game=None, **changes):
    """`changes` are fields of the frame or of its view."""
    outer = {each.name: changes.pop(each.name) for each in fields(Frame) if each.name in changes}
    view = replace(_BLANK, game=game or blurt(), **changes)
    return Frame(**{"view": view, "clue_so_far": "", "level": 0.6, "hands": {}, **outer})


def blurt(spaces=(17, 12, 25, 6), length=40, colours=tuple(PAWNS)[:4], **changes):
    track = Track(tuple(islice(cycle(colours), length)), dict(zip(PAWNS, spaces, strict=False)))
    return replace(GameView("Blurt!", "Everybody may answer, for 4 spaces.", track, 4), **changes)


def junior():
    return blurt(
        (8, 7, 8, 4), title="Blurt! Junior", status="Everybody writes an answer.", die=None, written=True
    )


def party(sides=FAMILY, points=(5, 7, 2, 4)):
    names = [side.name for side in sides]
    return GameView(
        "Block Party",
        f"{names[1]} guesses {names[0]}'s build.",
        banner="Round 3 of 4: Tall Order, tallest build",
        scores=dict(zip(names, points, strict=True)),
        roles=dict.fromkeys(names, "Builder") | {names[1]: "Guesser"},
        tokens=(names[0], names[3]),
    )


def replies(*labels):
    return tuple(Reply(label, label) for label in labels)


def holding(**changes):
    return {"Ann": Hand(OBJECTS, OBJECTS[1:3], **changes)}


CLOSE_CALL = (Finisher(("Cy",), 100.0, 100.42), Finisher(("Ann",), 100.083, 100.56))
