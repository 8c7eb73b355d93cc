"""What each page is told, field by field. Nothing else goes on the wire."""

import math

from voice_ref._core.view import Hand, View
from voice_ref._session.screen import Frame

Fields = dict[str, object]

_METER_BARS = 5


def for_everyone(frame: Frame) -> Fields:
    view, game = frame.view, frame.view.game
    levels = game.levels
    return {
        "title": game.title,
        "status": game.status,
        "banner": game.banner,
        "sides": [{"colour": side.colour, "players": side.players} for side in view.sides],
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
    }


def for_the_table(frame: Frame) -> Fields:
    view = frame.view
    first = min((finisher.start for finisher in view.photo_finish), default=0)

    def milliseconds(at: float) -> int:
        return round(1000 * (at - first))

    return {
        "board": view.game.track.colours if view.game.track else None,
        "heard": [{"speakers": _named(remark.speakers), "text": remark.text} for remark in view.heard[-2:]],
        "finish": [
            {
                "speakers": _named(each.speakers),
                "start": milliseconds(each.start),
                "end": milliseconds(each.end),
            }
            for each in sorted(view.photo_finish, key=lambda finisher: finisher.start)
        ],
        "playhead": None if frame.replay_at is None else milliseconds(frame.replay_at),
        "microphone": None if frame.level is None else round(frame.level * _METER_BARS),
    }


def for_a_seat(view: View, player: str, hand: Hand, *, may_see_card: bool) -> Fields:
    card = {
        "objects": hand.objects,
        "built": hand.built,
        "picked": hand.picked if hand.picked in hand.objects else None,
        "mayPick": hand.may_pick,
    }
    return {
        "me": player,
        "card": card if may_see_card else None,
        "cardWithheld": bool(hand.objects) and not may_see_card,
        "buttons": hand.buttons,
        "toRead": view.clue if player in view.readers else "",
    }


def _named(speakers: tuple[str, ...]) -> tuple[str, ...]:
    """A voice that could be any of three is nobody's."""
    return speakers if len(speakers) <= 2 else ()
