"""Turns a page's controls into what the referee takes, and sees that two taps on one make one action."""

import time
from dataclasses import replace

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Arranged, FromScreens, OpenDeck, OpenGame, Sat
from voice_ref._core.side import LONGEST_NAME, PAWNS, company_of, players_of
from voice_ref._core.view import View
from voice_ref._games.catalogue import GAMES
from voice_ref._language.labels import NOT_ALLOWED
from voice_ref._language.names import is_a_name
from voice_ref._language.text import same_name
from voice_ref._referee.commands.catalogue import COMMANDS
from voice_ref._ui.screen import Frame
from voice_ref._ui.web import settings, ways
from voice_ref._ui.web.requests import Box, Choose, Control, Join, Leave, Order, Resume, Tap, Way

MENU = {command.name: command.button for command in COMMANDS if command.button}
PUPILS_MENU = {
    command.name: command.button for command in COMMANDS if command.button and not command.is_a_power
}
TOO_LATE = "Too late: the game has moved on."
NOT_NOW = "Not just now."
ASK_TO_BE_ADDED = "Pick your name, or ask your teacher to add it."

_CLOSE = "Close voice-ref"
_IN_THE_LOBBY = ("repeat", "rules", "undo", "stop")
# These mean the same whatever has happened since the page was drawn.
_TIMELESS = ("pause", "resume", "stop", "begin", "score", "rules", "correct")
_SAME_ORDER_SECONDS = 2.0
_SAME_REPLY_SECONDS = 1.0


class RefusedError(Exception):
    """Its message is for the page that asked."""


def menu_for(view: View, *, on_the_table: bool) -> tuple[tuple[str, str], ...]:
    menu = PUPILS_MENU if company_of(view.sides).supervised and not on_the_table else MENU
    if view.dealt is None:
        menu = {name: label for name, label in menu.items() if name in _IN_THE_LOBBY}
    if not view.under_way and "stop" in menu:
        menu = menu | {"stop": _CLOSE}
    return tuple(menu.items())


def inputs_for(
    request: Control, frame: Frame, player: str | None, phone: str, *, on_the_table: bool
) -> list[FromScreens]:
    """`player` is whoever sits at the page, and `phone` is empty on a table screen."""
    if not on_the_table and company_of(frame.view.sides).supervised and not _is_for_a_pupil(request, player):
        raise RefusedError(ASK_TO_BE_ADDED if isinstance(request, Join) else NOT_ALLOWED)
    inputs = _inputs_for(request, frame, player, phone)
    return [replace(given, sent_by=player) if isinstance(given, Intent) else given for given in inputs]


def _is_for_a_pupil(request: Control, player: str | None) -> bool:
    match request:
        case Leave():
            return request.player in ("", player)
        case Order():
            return request.command in PUPILS_MENU
    return False


def _inputs_for(request: Control, frame: Frame, player: str | None, phone: str) -> list[FromScreens]:
    view = frame.view
    match request:
        case Join() if view.no_room:
            raise RefusedError(view.no_room)
        case Join():
            name = _free_name(request.name, view)
            join = Intent("join", name=name, tapped=True)
            return [Sat(name, phone), join] if phone and not player else [join]
        case Way(name="") if not view.under_way:
            return [Arranged()]
        case Way() if not view.under_way and (arranged := ways.arrangement(request.name)):
            # A list of words has no clues to race for, so the box takes its place.
            needs_the_box = frame.shelf.dictates and GAMES[arranged.game or view.chosen].needs_clues
            return [OpenDeck(), arranged] if needs_the_box else [arranged]
        case Leave() if name := request.player or player or "":
            return [Sat(name, None)]
        case Choose() if change := settings.change(view.chosen, request.option, request.place):
            return [Intent("options", change=change, tapped=True)]
        case Order():
            return [_intent(request, view, (player,) if player else players_of(view.sides))]
        case Resume():
            return [OpenGame(request.number)]
        case Box():
            return [OpenDeck()]
    raise RefusedError(NOT_NOW)


def _intent(order: Order, view: View, speakers: tuple[str, ...]) -> Intent:
    command, meant = order.command, (order.player,)
    if command in _TIMELESS:
        return Intent(command, speakers, tapped=True)
    if command in MENU and order.prompt != view.prompt:
        raise RefusedError(TOO_LATE)
    if command == "award" and order.player:
        if order.player not in view.objectors:
            raise RefusedError(TOO_LATE)
        return Intent(command, speakers, order.prompt, meant=meant, named=meant, tapped=True)
    if command in MENU:
        return Intent(command, speakers, order.prompt, tapped=True)
    if command == "again" and order.value in GAMES:
        return Intent(command, speakers, game=order.value, tapped=True)
    if order.player in players_of(view.sides):
        if command == "rename":
            return Intent(command, meant=meant, name=_free_name(order.value, view, order.player), tapped=True)
        if command == "leave" or (command == "pawn" and order.value in PAWNS):
            return Intent(command, meant=meant, colour=order.value or None, tapped=True)
    raise RefusedError(NOT_NOW)


def _free_name(typed: str, view: View, own: str = "") -> str:
    name = " ".join(typed.split())
    if not is_a_name(name):
        raise RefusedError(f"A name has 1 to {LONGEST_NAME} letters, and no colon.")
    if any(same_name(name, other) for other in players_of(view.sides) if other != own):
        raise RefusedError(f"{name} is playing already. Somebody else needs a nickname.")
    return name


class Repeats:
    """Two people often reach for the same button."""

    def __init__(self) -> None:
        self._order: tuple[str, ...] = ()
        self._under_way = False
        self._tap = Tap("", 0)
        self._order_until = self._tap_until = 0.0
        # Who else had the button that was last tapped. None is the table screen.
        self._reaching: set[str | None] = set()

    def note_phase(self, *, under_way: bool) -> None:
        """Once a game has begun or ended, the same order is a new one."""
        if under_way != self._under_way:
            self._under_way, self._order = under_way, ()

    def check_order(self, order: Order) -> None:
        wanted = (order.command, order.player, order.value)
        if wanted == self._order and time.monotonic() < self._order_until:
            raise RefusedError("That has just been done.")
        self._order, self._order_until = wanted, time.monotonic() + _SAME_ORDER_SECONDS
        # Any question that follows is this order's, so a reply to it repeats nothing.
        self._tap_until = 0.0

    def check_tap(self, tap: Tap, player: str | None, frame: Frame) -> None:
        """A second "Yes" was meant for the question that the first has answered."""
        same = tap.text == self._tap.text and tap.prompt != self._tap.prompt and player in self._reaching
        if same and time.monotonic() < self._tap_until:
            raise RefusedError("Somebody has just answered that.")
        self._tap, self._tap_until = tap, time.monotonic() + _SAME_REPLY_SECONDS
        self._reaching = {None, *(h.player for h in frame.hands.values() if tap.text in h.buttons)} - {player}
