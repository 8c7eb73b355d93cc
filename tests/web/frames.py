"""Frames to show, without playing a game up to them."""

from dataclasses import fields, replace
from itertools import cycle, islice

from voice_ref._core.side import PAWNS, Side, players_of, with_pawns
from voice_ref._core.view import Finisher, GameView, Hand, Levels, Overheard, Track, View
from voice_ref._games.block_party.ladder import LEVELS
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.game import default_options
from voice_ref._ui.screen import Frame, Shelf

FAMILY = with_pawns([["Ann"], ["Bo"], ["Cy"], ["Grandpa"]])
CROWD = with_pawns(
    [
        ["Ann", "Wolfeschlegelsteinhausen"],
        *([f"Great-Aunt Wilhelmina {n}{half}" for half in "ab"] for n in range(5)),
    ]
)
SIX = with_pawns([["Ann"], ["Wolfeschlegelsteinhausen"], *([f"Great-Aunt Wilhelmina {n}"] for n in range(4))])
CLASS = tuple(
    Side(colour, (*["Ann"] * (colour == "green"), *(f"Pupil {colour[0]}{n}" for n in range(5))), title)
    for colour, title in zip(PAWNS, ("Foxes", "Badgers", "Owls", "Hedgehogs", "Otters", "Hares"), strict=True)
)
SHELF = Shelf(
    ((4, "2026-03-01 19:30  Blurt!  Ann, Bo+Cy"), (2, "2026-02-14 18:05  Block Party  Ann, Bo, Grandpa")),
    "week 3.csv",
    (
        "Read 20 clues.",
        "Duplicates:",
        'week 3.csv, row 9: "otter" repeats "otter" (row 2)',
        "The deck can be played.",
    ),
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


def ladder(level=4, hearts=4):
    return GameView(
        "Block Party",
        "Ann builds, and Bo guesses.",
        banner=f"Level {level}: 13 blocks at most",
        roles={"Ann": "Builder", "Bo": "Guesser"},
        levels=Levels(level, hearts, 1, tuple((each.seconds, each.most_blocks) for each in LEVELS)),
    )


def asking(buttons, game=None, hand=Hand(), **changes):  # noqa: B008
    return frame(
        game, buttons=buttons, hands={"Ann": replace(hand, buttons=buttons)}, seconds_left=6, **changes
    )


def holding(**changes):
    return {"Ann": Hand(OBJECTS, OBJECTS[1:3], **changes)}


HEARD = (Overheard(("Bo",), "teapot"), Overheard(("Grandpa",), "a saucepan"))
CLOSE_CALL = (Finisher(("Cy",), 100.0, 100.42), Finisher(("Ann",), 100.083, 100.56))
_STAMPEDE = tuple(Finisher(side.players[-1:], 9 + n * 0.17, 9.4 + n * 0.17) for n, side in enumerate(CROWD))
_LONG = " ".join(
    ["An extraordinarily long-winded description, which somebody's own deck might well hold."] * 4
)

# Every state of the pages: what the referee is saying, and the frame.
STATES = {
    "empty": ("Who's playing? Say your name.", frame(GameView("Blurt!"), sides=(), dealt=None)),
    "lobby": (
        "Hello, Cy. You are purple. Who else?",
        frame(GameView("Blurt!"), sides=FAMILY[:3], dealt=None),
    ),
    "full-lobby": ("The deck is ready.", frame(GameView("Blurt!"), sides=CROWD, dealt=None, shelf=SHELF)),
    "start": ("Let's play Blurt!", frame(blurt((0, 0, 0, 0), die=None, status=""))),
    "clue": (
        "A four! Here it comes.",
        frame(clue=CLUE, clue_so_far=CLUE, heard=HEARD, seconds_left=7),
    ),
    "reader": (
        "Ann, read this one.",
        asking(
            ("Bo said it", "Cy said it", "Grandpa said it", "Nobody knows it"),
            clue=CLUE,
            readers=("Ann",),
            answering=("Bo", "Cy", "Grandpa"),
            hand=Hand(to_read=(CLUE, "kettle")),
        ),
    ),
    "out": (
        "Ann is out, on teapot.",
        frame(
            blurt(status="Only Bo or Cy may answer."),
            answering=("Bo", "Cy"),
            out=("Ann", "Grandpa"),
            level=None,
        ),
    ),
    "who": (
        "Kettle! Who was first? Say your name.",
        asking((*players_of(CROWD), "A tie", "Nobody"), blurt((9,) * 6), sides=CROWD),
    ),
    "bidding": ("Bidding! How few do you need?", asking(tuple(f"{n} words" for n in range(2, 9)))),
    "counting": ("Ann, how many blocks?", asking(tuple(map(str, range(1, 21))), party())),
    "photo-finish": (
        "Kettle! Cy, by a whisker. Purple moves 4, to 25.",
        frame(photo_finish=CLOSE_CALL, heard=HEARD, replay_at=100.3),
    ),
    "paused": ("Paused. Say referee, carry on, when you're ready.", frame(paused=True)),
    "won": (
        "Ann wins!",
        frame(
            blurt((40, 12, 25, 6), die=None, status="The game is over."),
            winners=("Ann",),
            buttons=("Play again", "That's all for today"),
        ),
    ),
    "one-space": ("Go!", frame(blurt((0, 1), length=1), sides=FAMILY[:2])),
    "long-everything": (
        _LONG,
        frame(
            blurt((0, 250, 250, 499, 37, 120), 500, tuple(PAWNS), status=_LONG[:170]),
            sides=CROWD,
            clue=_LONG,
            clue_so_far=_LONG,
            heard=(Overheard(CROWD[1].players, _LONG),),
            seconds_left=120,
        ),
    ),
    "stampede": (
        "A tie!",
        frame(blurt((3,) * 6, 80, ("pink", "black", "sky blue", "red")), sides=CROWD, photo_finish=_STAMPEDE),
    ),
    "team-won": ("They win!", frame(blurt((9,) * 6, 12), sides=CROWD, winners=CROWD[1].players)),
    "writing": (
        "Type it on your phones.",
        frame(
            junior(),
            clue=CLUE,
            clue_so_far=CLUE,
            writers=("Ann", "Cy"),
            hands={"Ann": Hand(buttons=("I don't know",))},
        ),
    ),
    "written": ("Type it on your phones.", frame(junior(), clue=CLUE, clue_so_far=CLUE, writers=("Cy",))),
    "class": (
        "Badgers, type your answer.",
        frame(
            replace(junior(), track=blurt((8, 7, 8, 4, 3, 12), 80).track),
            sides=CLASS,
            clue_so_far="We stayed in ___ it rained.",
            writers=CLASS[1].players,
            answering=CLASS[1].players,
            secret_from="Pupil o0",
            buttons=tuple(
                f"Badgers: {mark}" for mark in ("no answer", "right", "misspelled", "another word")
            ),
        ),
    ),
    "practise": (
        "Bo wins!",
        frame(
            junior(),
            winners=("Bo",),
            hands={"Ann": Hand(to_practise=("because", "their", "necessary"), buttons=("Play again",))},
        ),
    ),
    "picking": ("Pick an object in secret, and say ready.", frame(party(), hands=holding(may_pick=True))),
    "card on the laptop": (
        "Only Ann may look at the screen.",
        frame(party(), card="Ann, pick one: duck, lighthouse, sandwich, bench, giraffe, traffic light"),
    ),
    "building": (
        "30 seconds left.",
        frame(party(), seconds_left=28, hands=holding(picked="duck", buttons=("Done",))),
    ),
    "steal": (
        "Ann steals! What is it?",
        frame(
            party(SIX, (30, 12, 0, 9, 21, 3)),
            sides=SIX,
            photo_finish=_STAMPEDE[:2],
            hands=holding(buttons=("Yes, Cy got it", "No, Cy missed")),
        ),
    ),
    "ladder": ("Ready, steady, build!", frame(ladder(), sides=FAMILY[:2], seconds_left=45, hands=holding())),
    "ladder-lost": ("That was your last heart.", frame(ladder(10, 0), sides=FAMILY[:2], winners=())),
}
