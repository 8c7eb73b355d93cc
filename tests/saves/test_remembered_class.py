"""The lists that a screen sends, and the class that is remembered, through the real session and its files."""

import queue
import shutil
from pathlib import Path

import pytest

from tests.support.command import run
from tests.support.sitting import box
from voice_ref._app.library import Library
from voice_ref._app.saves.remembered_class import (
    RememberedClass,
    StoredTeam,
    read_remembered_class,
    remember_class,
)
from voice_ref._app.saves.writer import GameWriter
from voice_ref._app.sent_lists import SentList
from voice_ref._app.session import Session
from voice_ref._app.typed_io import TypedIO
from voice_ref._core.errors import UserError
from voice_ref._core.intent import Intent
from voice_ref._core.lists import Choices
from voice_ref._core.messages import ForTheClass, MoveOn, Typed
from voice_ref._games.catalogue import GAMES
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.game import default_options
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup
from voice_ref._ui.lists import ListQuery
from voice_ref._ui.web.feed import Feed

FROZEN = Path(__file__).parents[1] / "frozen" / "class-1.json"
CLASS = b"Name,Team\nAnn,Foxes\nBo,Foxes\nCy,Owls\n"


class Lobby(Feed):
    def __init__(self, home, teams=()):
        super().__init__()
        setup = Setup(
            dealer=Dealer(box()), game="blurt", options={}, seed=0, voiced=False, screen=True, teams=teams
        )
        self.referee, self._inbox = Referee(GAMES, setup), queue.Queue()
        writer = GameWriter(home / "games", ())
        library = Library(writer, default_options(GAMES), None)
        self._session = Session(self.referee, TypedIO(self._inbox), [self], writer, library=library)
        self._session._carry_out(self.referee.start())

    def give(self, *inputs):
        for given in inputs:
            self._inbox.put(given)
            while not self._inbox.empty() or self.referee.ctx.dialogue.speaking:
                self._session.step()
                if self.frame.view.spotlight and self._inbox.empty():
                    self._inbox.put(MoveOn())
        return self.frame

    def send(self, name, contents):
        return self.give(SentList(name, contents, "any", from_the_host=True).use(Choices()))


@pytest.fixture
def frozen(home):
    home.mkdir()
    return Path(shutil.copy(FROZEN, home / "class.json"))


def test_the_first_format_is_seated(frozen, home):
    frame = Lobby(home).give(ForTheClass("seat"))
    assert [(side.title, side.players) for side in frame.view.sides] == [
        ("Foxes", ("Ann", "Zoë")),
        ("Cy", ("Cy", "Di")),
    ]
    assert (frame.shelf.school.weeks, frame.view.chosen) == (("Week 1",), "junior")
    assert frozen.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(b'{"version": 2, "teams": 7}', "later release"), (b'{"version": 1, "teams": [{', "is damaged")],
)
def test_a_class_that_cannot_be_read_is_reported_and_not_written_over(frozen, home, contents, cause):
    frozen.write_bytes(contents)
    lobby = Lobby(home)
    lobby.give(ForTheClass("seat"))
    assert cause in lobby.last_notice
    lobby = Lobby(home)
    lobby.send("class.csv", CLASS)
    assert cause in lobby.last_notice
    assert frozen.read_bytes() == contents


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("4b.csv", CLASS),
        ("class.csv", b"Ann\nBo\nCy\n"),
        ("4b.csv", b"Name\nAnn\nBo\nCy\n"),
        ("4b.csv", b"ID,Name,E-mail\n7,Ann,a@x.example\n9,Bo,b@x.example\n4,Cy,c@x.example\n"),
    ],
)
def test_a_class_list_is_a_class_and_is_kept_in_one_private_file(home, name, contents):
    lobby = Lobby(home)
    lobby.send(name, contents)
    assert lobby.referee.ctx.roster.company.supervised
    assert sorted(read_remembered_class().pupils) == ["Ann", "Bo", "Cy"]
    assert (home / "class.json").stat().st_mode & 0o777 == 0o600
    assert not [path for path in (home / "decks").rglob("*") if path.is_file()]


def test_words_that_are_also_headings_are_words_and_a_guest_cannot_send_a_class(home):
    lobby = Lobby(home)
    assert lobby.send("class 3 week 2.txt", b"name\nteam\nchild\n").shelf.dictates
    with pytest.raises(UserError, match="Send it from the laptop"):
        SentList("class.csv", CLASS, "any", from_the_host=False).use(Choices())
    assert read_remembered_class() == RememberedClass()


def test_a_years_list_is_sent_once_and_each_week_can_then_be_picked(home):
    year = SentList("year.txt", b"Week 1\ncat\ndog\nWeek 2\nisland\nknight\n", "week", from_the_host=True)
    shelf = Lobby(home).give(year.use(Choices(sections=("Week 1",)))).shelf
    assert (shelf.deck, shelf.school.weeks) == ("year Week 1", ("year Week 1", "year Week 2"))
    assert Lobby(home).give(ForTheClass("week", "year Week 2")).shelf.deck == "year Week 2"
    assert (home / read_remembered_class().weeks[1]).read_text().split()[-6::3] == ["island", "knight"]


def test_instructions_among_words_are_pointed_out():
    def notes(last):
        sent = SentList("words.txt", b"cat\ndog\nfrog\n" + last, "week", from_the_host=True)
        return " ".join(sent.page(ListQuery()).notes)

    assert "Drop any that is: write each twice." in notes(b"write each twice")
    assert "instructions" not in notes(b"ice cream")


def test_a_change_that_cannot_be_seated_is_refused(home):
    lobby = Lobby(home)
    lobby.send("class.csv", CLASS)
    kept = read_remembered_class()
    for edit, cause in (
        (ForTheClass("retitle", "Owls", "foxes"), "Another team"),
        (ForTheClass("place", "ann", "Owls"), "Another pupil"),
        (ForTheClass("place", "Dr: Who", "Owls"), "no colon"),
    ):
        lobby.give(edit)
        assert cause in lobby.last_notice and read_remembered_class() == kept
    lobby.give(*(ForTheClass("absent", name) for name in kept.pupils))
    assert lobby.referee.ctx.players == ("Cy",) and read_remembered_class() == kept


def test_a_refused_list_is_named_without_its_path_and_is_not_kept(home):
    with pytest.raises(UserError, match=r"^words\.xlsx is damaged"):
        Lobby(home).send("words.xlsx", bytes(range(256)) * 20)
    assert not (home / "decks").exists()


def test_a_kept_week_that_is_in_doubt_is_not_played(home):
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "Pairs.csv").write_text("cat,feline\ndog,canine\nhorse,equine\n")
    remember_class(RememberedClass(weeks=("decks/Pairs.csv",)))
    lobby = Lobby(home)
    assert lobby.give(ForTheClass("week", "Pairs")).shelf.deck == ""
    assert lobby.last_notice.startswith("Pairs.csv can be read in more than one way")
    assert "feline" not in lobby.last_notice


def test_words_that_are_sent_after_a_game_are_played(home):
    lobby = Lobby(home, teams=(("Ann",), ("Bo",)))
    assert lobby.give(Typed("referee pause"), Intent("last-clue", about=frozenset({"now"}))).view.winners
    lobby.send("week.txt", b"island\nknight\n")
    view = lobby.give(Intent("begin", tapped=True)).view
    assert view.under_way and (view.chosen, len(view.game.track.colours)) == ("junior", 8)


def test_forget_takes_a_pupil_out_of_the_class_and_with_no_name_deletes_it(frozen):
    assert "Taken out of the remembered class: Cy." in run("forget", "cy").stdout
    assert read_remembered_class().teams == (StoredTeam("Foxes", ("Ann", "Zoë")), StoredTeam("Di", ("Di",)))
    assert b"Cy" not in frozen.read_bytes()
    assert run("forget").returncode == 0 and not frozen.exists()
