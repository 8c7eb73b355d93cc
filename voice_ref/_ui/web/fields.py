"""What each page is told, field by field. Nothing else goes on the wire."""

import math
import time
from dataclasses import astuple

from voice_ref._core.side import company_of
from voice_ref._core.view import Finisher, Hand
from voice_ref._games.catalogue import GAMES
from voice_ref._games.track.game import TrackGame
from voice_ref._ui.screen import Frame
from voice_ref._ui.web import settings
from voice_ref._ui.web.controls import MENU, PUPILS_MENU

Fields = dict[str, object]

_GAMES = [{"name": g.name, "title": g.title, "pawns": isinstance(g, TrackGame)} for g in GAMES.values()]
_METER_BARS = 5
_METER_SECONDS = 0.125
_PHOTO_FINISH_SECONDS = 20.0


def for_everyone(frame: Frame) -> Fields:
    view, game = frame.view, frame.view.game
    levels, supervised = game.levels, company_of(view.sides).supervised
    return {
        "title": game.title,
        "status": game.status,
        "banner": game.banner,
        "sides": [
            {"colour": side.colour, "players": side.players, "title": side.title} for side in view.sides
        ],
        "spaces": dict(game.track.spaces) if game.track else None,
        "die": game.die,
        "scores": dict(game.scores),
        "roles": dict(game.roles),
        "tokens": game.tokens,
        "levels": levels
        and {"level": levels.level, "hearts": levels.hearts, "hints": levels.hints, "limits": levels.limits},
        "clue": frame.clue_so_far,
        "readers": view.readers,
        "written": game.written,
        "writers": view.writers,
        "seconds": None if view.seconds_left is None else math.ceil(view.seconds_left),
        "paused": view.paused,
        "winners": view.winners,
        "prompt": view.prompt,
        "answering": view.answering,
        "out": view.out,
        "seated": view.seated,
        "listening": [hand.player for phone, hand in frame.hands.items() if phone in frame.listening],
        "chosen": view.chosen,
        "dealt": view.dealt,
        "supervised": supervised,
        "menu": PUPILS_MENU if supervised else MENU,
    }


class ForTheTable:
    def __init__(self) -> None:
        self._finish: tuple[Finisher, ...] = ()
        self._finish_until = 0.0
        self._bars: int | None = None
        self._bars_until = 0.0

    def fields(self, frame: Frame) -> Fields:
        view = frame.view
        finish = sorted(self._fresh_finish(frame), key=lambda finisher: finisher.start)

        def milliseconds(at: float) -> int:
            return round(1000 * (at - finish[0].start))

        return {
            "menu": MENU,
            "shownCard": view.card,
            "buttons": view.buttons,
            "receipt": astuple(view.receipt),
            "typist": view.secret_from,
            "games": _GAMES,
            "settings": settings.form(view.chosen, view.options),
            "shelf": {"games": frame.shelf.games, "deck": frame.shelf.deck, "report": frame.shelf.report},
            "board": view.game.track.colours if view.game.track else None,
            "heard": [{"speakers": _named(each.speakers), "text": each.text} for each in view.heard[-2:]],
            "finish": [
                {
                    "speakers": _named(each.speakers),
                    "start": milliseconds(each.start),
                    "end": milliseconds(each.end),
                }
                for each in finish
            ],
            "playhead": milliseconds(frame.replay_at) if finish and frame.replay_at is not None else None,
            "microphone": self._steady_meter(frame.level),
        }

    def _fresh_finish(self, frame: Frame) -> tuple[Finisher, ...]:
        """In Block Party and Junior, no next race may come to take a photo finish down."""
        finish, now = frame.view.photo_finish, time.monotonic()
        if finish != self._finish or frame.replay_at is not None:
            self._finish, self._finish_until = finish, now + _PHOTO_FINISH_SECONDS
        return () if now > self._finish_until or frame.view.game.written else finish

    def _steady_meter(self, level: float | None) -> int | None:
        if time.monotonic() >= self._bars_until:
            self._bars = None if level is None else round(level * _METER_BARS)
            self._bars_until = time.monotonic() + _METER_SECONDS
        return self._bars


def for_a_seat(hand: Hand) -> Fields:
    card = {
        "objects": hand.objects,
        "built": hand.built,
        "picked": hand.picked,
        "mayPick": hand.may_pick,
    }
    return {
        "me": hand.player,
        "card": card if hand.objects or hand.picked else None,
        "cardWithheld": hand.withheld,
        "receipt": astuple(hand.receipt),
        "toPractise": hand.to_practise,
        "teamToPractise": hand.team_to_practise,
        "buttons": hand.buttons,
        "toRead": hand.to_read,
    }


def _named(speakers: tuple[str, ...]) -> tuple[str, ...]:
    """A voice that could be any of three is nobody's."""
    return speakers if len(speakers) <= 2 else ()
