"""Who is let in, what each page is shown, and what its taps do. It runs on the server's thread."""

import secrets
import time
from collections import defaultdict

from voice_ref._core.intent import Intent
from voice_ref._core.messages import FromScreens, OpenDeck, Picked, Sat, Tapped, Typed
from voice_ref._core.side import company_of, players_of
from voice_ref._ui.screen import Frame, Inbox
from voice_ref._ui.web import controls, fields
from voice_ref._ui.web.controls import NOT_NOW, TOO_LATE, RefusedError
from voice_ref._ui.web.feed import Feed
from voice_ref._ui.web.fields import Fields
from voice_ref._ui.web.invitation import Invitation
from voice_ref._ui.web.microphones import Heading, Microphones
from voice_ref._ui.web.page import Page, phone_with
from voice_ref._ui.web.requests import (
    Admit,
    Allowance,
    Control,
    Hello,
    Invite,
    Join,
    Order,
    Pick,
    Replay,
    Request,
    Sit,
    Tap,
    Type,
)

_MOST_STRANGERS = 3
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
        self._strangers: dict[str, Page] = {}
        # The devices that have been let in as a table screen.
        self._admitted: set[str] = set()
        # By seat, so that opening more pages earns no more guesses.
        self._allowances: defaultdict[str, Allowance] = defaultdict(Allowance)
        self._replays = Allowance(1, 1 / _BETWEEN_REPLAYS_SECONDS)
        self._repeats = controls.Repeats()
        self._microphones = Microphones()
        self._news, self._news_until = "", 0.0
        self._table = fields.ForTheTable()
        self._shown: tuple[Fields, Fields, object] | None = None
        self._over = False

    def invite(self, invitation: Invitation) -> None:
        self.invitation, self._code, self.wants_phones = invitation, invitation.as_picture(), False
        self._inbox.put(invitation.served)
        if not invitation.phones:
            self.announce("This computer is on no network. Join the phones' Wi-Fi or hotspot, and try again.")

    def greet(self, hello: Hello, *, on_this_machine: bool) -> Page | None:
        has_the_code = self.invitation.admits(hello.secret)
        if hello.role == "phone":
            page = Page("phone", hello.token) if has_the_code else None
        else:
            page = Page("table", hello.token)
            page.trusted = on_this_machine or page.device in self._admitted
            if not page.trusted and (not has_the_code or self._supervised) and not self._make_wait(page):
                return None
        if page:
            self.pages.add(page)
            self._shown = None
        return page

    @property
    def _supervised(self) -> bool:
        return self._feed.frame is not None and company_of(self._feed.frame.view.sides).supervised

    def _make_wait(self, page: Page) -> bool:
        """It shows a number until somebody lets it in. False if too many are waiting."""
        page.role = "stranger"
        if len(self._strangers) >= _MOST_STRANGERS:
            page.private["turnedAway"] = True
            return False
        while (number := str(1000 + secrets.randbelow(9000))) in self._strangers:
            continue
        self._strangers[number] = page
        page.private["number"] = number
        return True

    def part(self, page: Page) -> None:
        self.pages.discard(page)
        self._strangers = {number: each for number, each in self._strangers.items() if each is not page}

    def finish(self) -> None:
        self._over = True
        self.refresh()

    def refresh(self) -> None:
        """Bring every page up to date with the game."""
        frame = self._feed.frame
        # Every pupil has the code, so in a class it does not make a table screen.
        for page in self.pages if self._supervised else ():
            if page.role == "table" and not page.trusted:
                self._make_wait(page)
                self._shown = None
        shared = (fields.for_everyone(frame) if frame else {}) | {
            "captions": self._feed.captions,
            "notice": self._news if time.monotonic() < self._news_until else self._feed.last_notice,
            "knocking": () if self._supervised else tuple(self._strangers),
            "over": self._over,
            "securePort": self.invitation.secure_port,
        }
        table: Fields = {
            "code": self._code,
            "phones": self.invitation.phones,
            "knocking": tuple(self._strangers),
        }
        table |= self._table.fields(frame) if frame else {}
        hands = frame.hands if frame else {}
        # Until there are players, anybody may say whether to carry on a saved game.
        unseated = frame.view.buttons if frame and not frame.view.sides else ()
        before, self._shown = self._shown, (shared, table, hands)
        if before == self._shown:
            return
        phones_too = before is None or (before[0], before[2]) != (shared, hands)
        for page in self.pages:
            if page.role == "table":
                page.want(shared | table)
            elif phones_too and page.role == "phone":
                hand = hands.get(page.phone)
                page.want(
                    shared
                    | (
                        fields.for_a_seat(hand)
                        if hand
                        else {"seatLost": page.had_a_seat, "buttons": unseated}
                    )
                )
                page.had_a_seat |= hand is not None
            elif phones_too:
                page.want({})

    def takes_a_deck_with(self, secret: str, token: str) -> bool:
        """From another machine."""
        return self.invitation.admits(secret) and (
            not self._supervised or phone_with(token) in self._admitted
        )

    def receive_deck(self, name: str, contents: bytes) -> None:
        self._inbox.put(OpenDeck(name, contents))

    def receive_sound(self, token: str, heading: Heading, samples: bytes) -> None:
        """Raises RefusedError."""
        self._inbox.put(self._microphones.accept(self._feed.frame, phone_with(token), heading, samples))

    def obey(self, page: Page, request: Request) -> None:
        if page.role == "stranger" or (frame := self._feed.frame) is None:
            return
        player = hand.player if (hand := frame.hands.get(page.phone)) else None
        self._shown = None
        try:
            if not (self._allowances[player] if player else page.allowance).spend():
                raise RefusedError("Too fast! Try that again.")
            for given in self._inputs(page, player, request, frame):
                self._inbox.put(given)
        except RefusedError as refusal:
            page.remark(str(refusal))

    def _inputs(self, page: Page, player: str | None, request: Request, frame: Frame) -> list[FromScreens]:
        view, may_play = frame.view, player or page.role == "table"
        match request:
            case Admit() if page.role == "table" or not self._supervised:
                self._admit(request)
            case Invite() if not self.invitation.phones:
                self.wants_phones = True
            case Replay() if view.photo_finish and self._replays.spend():
                return [Intent("replay", prompt=view.prompt)]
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
                inputs = controls.inputs_for(
                    request, view, player, page.phone, on_the_table=page.role == "table"
                )
                if isinstance(request, Order):
                    self._repeats.check_order(request)
                return inputs
        return []

    def _admit(self, request: Admit) -> None:
        if page := self._strangers.pop(request.number, None):
            if request.welcome:
                page.role, page.private = "table", {"secret": self.invitation.secret}
                page.trusted = True
                self._admitted |= {page.device} - {""}
            else:
                page.private = {"turnedAway": True}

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
