"""Every scene of the pages, as the real referee reaches it with these players."""

from dataclasses import replace

from tests.support.sitting import WITH_PHONES, Sitting
from voice_ref._app.captions import Captions
from voice_ref._app.planning import with_own_clues
from voice_ref._core.messages import Picked, Say, Spoken
from voice_ref._core.speech import Match, Utterance
from voice_ref._core.view import Finisher, Overheard
from voice_ref._decks.dictation import dictated
from voice_ref._referee.dealer import Dealer
from voice_ref._ui.screen import (
    Cell,
    Frame,
    Gradebook,
    Lesson,
    PupilRecord,
    School,
    Score,
    Shelf,
    Team,
)

TWO = ["Ann", "Bo"]
TWELVE = [
    "Ann",
    "Wolfeschlegelsteinhausen",
    *(
        f"Great-Aunt Wilhelmina {last}"
        for last in ("Ab", "Bo", "Cy", "Di", "Ed", "Fa", "Gu", "Hy", "Io", "Jo")
    ),
]
TITLES = ("Foxes", "Badgers", "Owls", "The Prickly Hedgehogs 4b", "Otters", "Hares")
WORDS = ("island", "knight", "because", "necessary", "accommodation")


class Filmed(Sitting):
    """Keeps a frame of every moment, also of those that a typed game passes through at once."""

    def __init__(self, teams, plan=None, **options):
        self.frames, self._captions, self._clue = [], Captions(), ""
        super().__init__(",".join(map("+".join, teams)), plan=WITH_PHONES | (plan or {}), **options)
        self.seat(*self.ctx.players)

    def give(self, given):
        if not isinstance(given, Spoken):
            self._captions.note_pause()
        super().give(given)

    def _take(self, requests):
        for line in (request for request in requests if isinstance(request, Say)):
            self._captions.note_line(line)
        view, captions = self.referee.view(), self._captions
        captions.note_question(view.question)
        clue, level = "" if view.readers else view.clue, 0.6 if self.ctx.voiced else None
        self.frames.append(
            Frame(view, clue, level, self.referee.hands(), caption=captions.caption, aside=captions.aside)
        )
        super()._take(requests)

    def pick(self, name):
        hand = self.now.hands[name]
        choice = next(thing for thing in hand.objects if thing not in hand.built)
        self.give(Picked(name, choice, self.now.view.prompt))

    @property
    def now(self):
        return self.frames[-1]

    @property
    def ruling(self):
        return next(frame for frame in reversed(self.frames) if frame.view.spotlight)


def in_teams(names):
    size = 1 if len(names) <= 6 else 2
    return [names[first : first + size] for first in range(0, len(names), size)]


def blurt(names):
    teams = in_teams(names)
    rival, saved = teams[1][0], ((4, "2026-03-01 19:30  Blurt!  Ann, Bo+Cy"),)
    table = Filmed(teams, dice="table", bidding=True, one_answer=True, board_length=20, pace="normal")
    yield (
        "lobby",
        replace(table.now, shelf=Shelf(saved, "Birthday quiz")),
    )
    table.order("begin")
    yield "roll", table.now
    table.tap("2")
    yield "clue", table.now
    table.send("Ann", "xylophonist")
    yield "out", table.now
    table.send(rival, table.answer)
    yield "right", table.ruling
    table.tap("2")
    table.type("*")
    yield "who", table.now
    table.tap("Ann")
    yield "showdown", table.now
    table.type(f"Ann+{rival}: *")
    yield "tie", table.ruling
    table.send(rival, table.answer)
    table.tap("1")
    table.wait()
    yield "nobody", table.ruling
    table.tap("6")
    table.tap("4 words", rival)
    yield "bidding", table.now
    table.order("pause")
    yield "paused", table.now
    table.order("resume")
    table.order("last-clue", about=frozenset({"now"}))
    yield "podium", table.now

    table = Filmed(teams, reader="human")
    table.order("begin")
    while table.now.view.readers[0] != "Ann":
        table.tap("Nobody knows it")
    yield "reader", table.now


def close_call(names):
    teams = in_teams(names)
    table, rival = Filmed(teams, voiced=True, pace="normal"), teams[1][0]
    table.order("begin")
    while not table.clues:
        table.wait(1)
    now, chances = table.ctx.clock.now, {rival: 0.7, "Ann": 0.3}
    table.give(Utterance(table.answer, now, now + 0.5, (rival, "Ann"), Match.RIGHT, chances=chances))
    table.until("I think")
    finish = (Finisher((rival,), 100.0, 100.42), Finisher(("Ann",), 100.083, 100.56))
    view = replace(table.ruling.view, photo_finish=finish, heard=(Overheard((rival,), "a saucepan"),))
    yield "close", replace(table.ruling, view=view)


def junior(names):
    teams = in_teams(names)
    table = Filmed(teams, game="junior", board_length=4, pace="normal")
    table.order("begin")
    yield "listening", next(frame for frame in table.frames if frame.view.clue)
    yield "writing", table.now
    word = table.answer
    table.send("Ann", word + word[-1])
    yield "written", table.now
    for team, attempt in zip(teams[1:], [word, *["zzz"] * 4], strict=False):
        table.send(team[0], attempt)
    yield "practise", table.now


def lesson(names):
    teams = in_teams(names)
    plan = {"titles": TITLES[: len(teams)], "dealer": Dealer(with_own_clues(dictated(WORDS[-2:], print)))}
    table = Filmed(teams, plan, game="junior", pace="normal")
    marks = [
        Cell("correct"),
        Cell("misspelled", "nite"),
        Cell("wrong", "zebra"),
        Cell("no answer"),
        Cell("correct"),
    ]
    records = (
        PupilRecord(name, tuple(marks[n % 5 :] + marks[: n % 5]), (Score(n % 6, 5), None, Score(2, 5)))
        for n, name in enumerate(names)
    )
    weeks = ("Week 1", "Week 2", "Week 3: silent letters")
    lessons = tuple(Lesson(n, week, f"2026-03-0{n}") for n, week in enumerate(weeks, 1))
    school = School(
        tuple(Team(title, tuple(team)) for title, team in zip(TITLES, teams, strict=False)),
        weeks,
        Gradebook(lessons, 2, WORDS, tuple(records), "", 3),
    )
    yield "class", replace(table.now, shelf=Shelf(deck=weeks[-1], dictates=True, school=school))
    table.order("begin")
    table.tap("Badgers: misspelled")
    yield "marking", table.now
    word = table.answer
    for name in table.now.view.writers:
        table.send(name, word[1:] if name == "Ann" else word)
    yield "spelling", table.ruling


def block_party(names):
    names = names[:6]
    table = Filmed([[name] for name in names[::-1]], game="block-party", pace="normal")
    table.order("begin")
    kind, builders = "ladder" if len(names) == 2 else "party", table.now.view.awaited

    def build():
        for name in table.now.view.awaited:
            table.pick(name)
        yield f"{kind}-building", table.now
        table.wait()

    yield f"{kind}-picking", table.now
    yield from build()
    yield f"{kind}-guessing", table.now
    guesser, things = table.position.guesser, {name: table.now.hands[name].picked for name in builders}
    if kind == "party":
        table.tap("Pass", guesser)
        yield "steal", table.now
        table.tap("Steal", "Ann")
        guesser = "Ann"
    table.send(guesser, things[builders[0]])
    yield f"{kind}-reveal", table.ruling
    if kind == "ladder":
        yield "ladder-card", table.now
        list(build())
        yield "counting", table.now
    table.order("last-clue", about=frozenset({"now"}))
    yield f"{kind}-podium", table.now


def scenes(names):
    for game in (blurt, close_call, junior, lesson, block_party):
        yield from game(names)
