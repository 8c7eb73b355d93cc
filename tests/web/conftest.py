import queue
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.web.browser import PHONE, Device, chromium, find_chromium, links, need
from voice_ref._app.sent_lists import SentList
from voice_ref._core.messages import Sat
from voice_ref._core.view import Hand
from voice_ref._ui.web import network
from voice_ref._ui.web.server import serve

# Stands in for the local network, so that nothing here listens beyond this machine.
ELSEWHERE = "127.0.0.2"


class Stage(queue.Queue):
    """An inbox that gives out seats as the referee does, and shows frames whose hands go by player."""

    screen = frame = None

    def __init__(self):
        super().__init__()
        self.seats = {}

    def put(self, given):
        if not isinstance(given, Sat):
            return super().put(given)
        self.seats = {
            name: phone for name, phone in (self.seats | {given.player: given.phone}).items() if phone
        }
        return self.show(self.frame)

    def show(self, frame):
        self.frame = frame
        hands = {phone: replace(frame.hands.get(n, Hand()), player=n) for n, phone in self.seats.items()}
        self.screen.show(replace(frame, view=replace(frame.view, seated=tuple(self.seats)), hands=hands))


@pytest.fixture(scope="module")
def spare_devices():
    """A browser is slow to open, so each is used again. A new port gives it fresh storage."""
    need(find_chromium(), "Chromium")
    with chromium() as browser:
        spare = []
        yield lambda: spare.pop() if spare else Device(browser), spare.append


@pytest.fixture
def device(spare_devices):
    borrow, give_back = spare_devices
    opened = []

    def open_device(address, size=PHONE, **options):
        opened.append(borrow())
        return opened[-1].open(address, size, **options)

    yield open_device
    for each in opened:
        each.page.goto("about:blank")
        give_back(each)
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture
def served(monkeypatch):
    """The server with no game behind it: the test shows the frames and reads the inbox."""
    monkeypatch.setattr(network, "local_addresses", lambda: [ELSEWHERE])
    inbox = Stage()
    with serve(inbox, phones=True, port=0, open_list=SentList) as screen:
        if ELSEWHERE not in screen.invitation.as_text():
            pytest.skip(f"this system has no {ELSEWHERE}")
        inbox.screen = screen
        table, phone = links(screen.invitation.as_text())
        yield SimpleNamespace(
            screen=screen,
            inbox=inbox,
            show=inbox.show,
            table=table,
            phone=phone,
            secret=phone.partition("#")[2],
            remote=table.replace("127.0.0.1", ELSEWHERE),
        )
