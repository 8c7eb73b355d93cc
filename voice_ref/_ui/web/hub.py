"""Who is let in, what each page is shown, and what its taps do. It runs on the server's thread."""

import dataclasses
import math
import secrets
import time
from collections import defaultdict

from msgspec.structs import replace

from voice_ref._core.intent import Intent
from voice_ref._core.messages import (
    ForTheClass,
    FromScreens,
    MoveOn,
    OpenClass,
    OpenDeck,
    Picked,
    Sat,
    Tapped,
    Typed,
)
from voice_ref._core.side import company_of, players_of
from voice_ref._language.labels import NOT_ALLOWED
from voice_ref._ui.screen import Frame, Inbox
from voice_ref._ui.web import controls
from voice_ref._ui.web.controls import NOT_NOW, TOO_LATE, RefusedError
from voice_ref._ui.web.feed import Feed
from voice_ref._ui.web.invitation import Invitation
from voice_ref._ui.web.microphones import Heading, Microphones
from voice_ref._ui.web.page import Page, Role, phone_with
from voice_ref._ui.web.phone_state import phone_state
from voice_ref._ui.web.requests import (
    TOO_FAST,
    Admit,
    Allowance,
    Classroom,
    Control,
    Hello,
    Invite,
    Join,
    Next,
    Order,
    Pick,
    Replay,
    Request,
    Sit,
    Tap,
    Type,
)
from voice_ref._ui.web.state import Curtain, Knock, Private, State, Table
from voice_ref._ui.web.table_state import TableStates

_MOST_KNOCKING = 3
_NEWS_SECONDS = 10.0
_BETWEEN_REPLAYS_SECONDS = 3.0


class Hub:
    def __init__(self, feed: Feed, inbox: Inbox, invitation: Invitation) -> None:
        self.pages: set[Page] = set()
        self.invitation = invitation
        # The table screen has asked for phones, and the server has yet to listen for them.
        self.wants_phones = False
        self._feed = feed
        self._inbox = inbox
        self._code = invitation.as_picture()
        # By the number that each shows.
        self._knocking: dict[str, Page] = {}
        # The devices that have been let in, and as what.
        self._admitted: set[tuple[str, Role]] = set()
        # By seat, so that opening more pages earns no more guesses.
        self._allowances: defaultdict[str, Allowance] = defaultdict(Allowance)
        self._replays = Allowance(1, 1 / _BETWEEN_REPLAYS_SECONDS)
        self._repeats = controls.Repeats()
        self._microphones = Microphones()
        self._news, self._news_until = "", 0.0
        self._tables = TableStates()
        # What the pages' states were last made from, so that they are not made again for nothing.
        self._shown_to_tables: object = None
        self._shown_to_phones: object = None
        self._over = False

    def invite(self, invitation: Invitation) -> None:
        self.invitation, self._code, self.wants_phones = invitation, invitation.as_picture(), False
        self._inbox.put(invitation.served)
        if not invitation.phones:
            self.announce("This computer is on no network. Join the phones' Wi-Fi or hotspot, and try again.")

    def greet(self, hello: Hello, *, on_this_machine: bool) -> Page | None:
        has_the_code, page = self.invitation.admits(hello.secret), Page(hello.role, hello.token)
        page.on_this_machine = on_this_machine
        page.trusted = on_this_machine or (page.device, page.role) in self._admitted
        if page.role == "phone":
            if not has_the_code:
                return None
        elif not page.trusted and (not has_the_code or self._needs_trust(page)) and not self._make_wait(page):
            return None
        self.pages.add(page)
        self._redraw()
        return page

    @property
    def _supervised(self) -> bool:
        return self._feed.frame is not None and company_of(self._feed.frame.view.sides).supervised

    @property
    def under_way(self) -> bool:
        return self._feed.frame is not None and self._feed.frame.view.under_way

    def _needs_trust(self, page: Page) -> bool:
        """Every pupil has the code, so it makes no teacher's screen, and in a class no table screen."""
        return page.role == "teacher" or (page.role == "table" and self._supervised)

    def _make_wait(self, page: Page) -> bool:
        """It shows a number until somebody lets it in. False if too many are waiting."""
        if len(self._knocking) >= _MOST_KNOCKING:
            page.curtain = Curtain(scene="turnedAway")
            return False
        while (number := str(1000 + secrets.randbelow(9000))) in self._knocking:
            continue
        self._knocking[number] = page
        page.curtain = Curtain(scene="knocking", number=number)
        return True

    def part(self, page: Page) -> None:
        self.pages.discard(page)
        self._knocking = {number: each for number, each in self._knocking.items() if each is not page}
        self._redraw()

    def finish(self) -> None:
        self._over = True
        self.refresh()

    def _redraw(self) -> None:
        self._shown_to_tables = self._shown_to_phones = None

    def refresh(self) -> None:
        """Bring every page up to date with the game."""
        frame = self._feed.frame
        if self._over or frame is None:
            for page in self.pages:
                page.want(
                    Curtain(scene="closed") if self._over else page.curtain or Curtain(scene="starting")
                )
            return
        for page in self.pages:
            if not page.trusted and not page.curtain and self._needs_trust(page):
                self._make_wait(page)
                self._redraw()
        self._repeats.note_phase(under_way=frame.view.under_way)
        notice = self._news if time.monotonic() < self._news_until else self._feed.last_notice
        if frame.view.paused or not frame.view.under_way:
            notice = notice or frame.shelf.warning
        self._refresh_tables(frame, notice)
        self._refresh_phones(frame, notice)

    def _refresh_tables(self, frame: Frame, notice: str) -> None:
        table = self._tables.state(frame, notice, self._code, phones=self.invitation.phones)
        shown = (table, frame.shelf.school, frame.view.dictation)
        if shown != self._shown_to_tables:
            self._shown_to_tables = shown
            for page in (page for page in self.pages if page.role != "phone"):
                page.want(page.curtain or self._for_a_table(page, table, frame))

    def _for_a_table(self, page: Page, table: Table, frame: Frame) -> State:
        table, school = replace(table, knocking=self._knocks_for(page)), frame.shelf.school
        if page.role == "teacher":
            return replace(table, school=school, dictation=frame.view.dictation, receipt=frame.view.receipt)
        # An earlier lesson's results would give away the words of its retest.
        if frame.view.under_way:
            school = dataclasses.replace(school, gradebook=None)
        return replace(table, school=school) if page.is_the_host else table

    def _refresh_phones(self, frame: Frame, notice: str) -> None:
        # These change many times a second, and a phone shows only whole seconds.
        seconds = None if frame.view.seconds_left is None else math.ceil(frame.view.seconds_left)
        view = dataclasses.replace(frame.view, seconds_left=seconds)
        frame = dataclasses.replace(frame, view=view, level=None, replay_at=None)
        shown = (frame, notice, self.invitation.secure_port)
        if shown == self._shown_to_phones:
            return
        self._shown_to_phones = shown
        for page in (page for page in self.pages if page.role == "phone"):
            knocking, port = self._knocks_for(page), self.invitation.secure_port
            page.want(phone_state(frame, page.phone, notice, knocking, port, had_a_seat=page.had_a_seat))
            page.had_a_seat |= page.phone in frame.hands

    def _knocks_for(self, page: Page) -> tuple[Knock, ...]:
        """Those that this page may let in."""
        if page.role == "phone" and self._supervised:
            return ()
        knocks = (Knock(number, each.role == "teacher") for number, each in self._knocking.items())
        return tuple(knock for knock in knocks if page.is_the_host or not knock.as_teacher)

    def is_the_teachers(self, token: str) -> bool:
        return (phone_with(token), "teacher") in self._admitted

    def takes_a_list_with(self, secret: str, token: str) -> bool:
        """From another machine."""
        let_in = self.is_the_teachers(token) or (phone_with(token), "table") in self._admitted
        return self.invitation.admits(secret) and (let_in or not self._supervised)

    def receive_list(self, sent: OpenDeck | OpenClass) -> None:
        self._inbox.put(sent)

    def receive_sound(self, token: str, heading: Heading, samples: bytes) -> None:
        """Raises RefusedError."""
        self._inbox.put(self._microphones.accept(self._feed.frame, phone_with(token), heading, samples))

    def obey(self, page: Page, request: Request) -> None:
        if page.curtain or (frame := self._feed.frame) is None:
            return
        player = hand.player if (hand := frame.hands.get(page.phone)) else None
        self._redraw()
        try:
            if not (self._allowances[player] if player else page.allowance).spend():
                raise RefusedError(TOO_FAST)
            for given in self._inputs(page, player, request, frame):
                self._inbox.put(given)
        except RefusedError as refusal:
            page.remark(str(refusal))

    def _inputs(self, page: Page, player: str | None, request: Request, frame: Frame) -> list[FromScreens]:
        view, on_the_table = frame.view, page.role != "phone"
        may_play = player or on_the_table
        match request:
            case Admit() if any(knock.number == request.number for knock in self._knocks_for(page)):
                self._admit(self._knocking.pop(request.number), welcome=request.welcome)
            case Invite() if not self.invitation.phones:
                self.wants_phones = True
            case Replay() if view.photo_finish and self._replays.spend():
                return [Intent("replay", prompt=view.prompt)]
            case Next() if on_the_table and view.spotlight:
                return [MoveOn()]
            case Classroom() if page.is_the_host:
                return [ForTheClass(request.action, request.subject, request.title)]
            case Classroom():
                raise RefusedError(NOT_ALLOWED)
            case Sit() if page.phone and not player:
                return [self._seat(page, request.player, frame)]
            case Type() if may_play and request.text.strip():
                return [Typed(request.text, player, request.prompt)]
            case Tap() | Pick() if request.prompt != view.prompt:
                raise RefusedError(TOO_LATE)
            case Pick() if player:
                return [Picked(player, request.choice, request.prompt)]
            case Tap() if may_play or not view.sides:
                if request.text not in (frame.hands[page.phone].buttons if player else view.buttons):
                    raise RefusedError(NOT_NOW)
                self._repeats.check_tap(request, player, frame)
                return [Tapped(request.text, player, request.prompt)]
            case _ if isinstance(request, Control) and (may_play or isinstance(request, Join)):
                inputs = controls.inputs_for(request, frame, player, page.phone, on_the_table=on_the_table)
                if isinstance(request, Order):
                    self._repeats.check_order(request)
                return inputs
        return []

    def _admit(self, page: Page, *, welcome: bool) -> None:
        if not welcome:
            page.curtain = Curtain(scene="turnedAway")
            return
        page.curtain, page.trusted, page.private = None, True, Private(secret=self.invitation.secret)
        if page.device:
            self._admitted.add((page.device, page.role))

    def _seat(self, page: Page, player: str, frame: Frame) -> Sat:
        if player not in players_of(frame.view.sides):
            raise RefusedError("Nobody of that name is playing.")
        if player in frame.view.seated and self._supervised:
            raise RefusedError(f"{player} has a tablet already. Ask your teacher to unlink it.")
        if player in frame.view.seated:
            self.announce(f"{player} has changed phones.")
        return Sat(player, page.phone)

    def announce(self, news: str) -> None:
        self._news, self._news_until = news, time.monotonic() + _NEWS_SECONDS
