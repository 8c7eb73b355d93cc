"""Chooses the table screen's scene, and gathers what it shows."""

import time
from dataclasses import replace
from typing import Literal

from voice_ref._core.view import Finisher, Receipt, View
from voice_ref._games.catalogue import GAMES
from voice_ref._games.track.game import TrackGame
from voice_ref._language.text import counted
from voice_ref._ui.screen import Frame
from voice_ref._ui.web import settings, ways
from voice_ref._ui.web.controls import menu_for
from voice_ref._ui.web.shared_state import common_fields, waiting_for
from voice_ref._ui.web.state import GameOnOffer, Lobby, Saying, Table, TableScene

_METER_BARS = 5
_METER_SECONDS = 0.125
_PHOTO_FINISH_SECONDS = 20.0
# More buttons than this, or longer ones, do not fit under the clue, and are given the stage.
_MOST_REPLIES_BELOW = 8
_MOST_LETTERS_BELOW = 130
_MOST_OBJECTORS = 3
# In letters.
_LONGEST_STATUS = 110
_LONGEST_ON_THE_PODIUM = 200


class TableStates:
    def __init__(self) -> None:
        self._finish: tuple[Finisher, ...] = ()
        self._finish_until = 0.0
        self._bars: int | None = None
        self._bars_until = 0.0

    def state(self, frame: Frame, notice: str, code: str | None, *, phones: bool) -> Table:
        """As any table screen may have it. The hub adds what is only for some."""
        view, game, scene = frame.view, frame.view.game, _scene(frame.view)
        finish = sorted(self._fresh_finish(frame), key=lambda finisher: finisher.start)
        typed = frame.level is None

        def milliseconds(at: float) -> int:
            return round(1000 * (at - finish[0].start))

        return Table(
            **common_fields(frame, notice),
            scene=scene,
            paused=view.paused,
            banner=view.card or game.banner,
            status=_status(view),
            # The podium shows all that the closing speech says.
            caption=""
            if scene == "podium" and len(frame.caption) > _LONGEST_ON_THE_PODIUM
            else frame.caption,
            question=view.question,
            clue=frame.clue_so_far,
            replies=view.replies,
            objectors=view.objectors[:_MOST_OBJECTORS],
            receipt=Receipt(view.receipt.number) if view.receipt.confidential else view.receipt,
            menu=menu_for(view, on_the_table=True),
            knocking=(),
            track=game.track,
            die=game.die,
            scores=dict(game.scores),
            roles=dict(game.roles),
            tokens=game.tokens,
            levels=game.levels,
            spotlight=view.spotlight or game.feature,
            may_move_on=typed and view.spotlight is not None,
            podium=view.podium,
            slot="finish" if finish and scene in ("board", "scores", "spotlight") else _slot(view, scene),
            readers=view.readers,
            answering=view.answering,
            out=view.out,
            awaited=view.awaited,
            waiting_for=waiting_for(view),
            entry=_entry(view, typed=typed),
            entry_is_secret=bool(view.secret_from),
            heard=tuple(replace(each, speakers=_named(each.speakers)) for each in view.heard[-2:]),
            finish=tuple(
                Saying(_named(f.speakers), milliseconds(f.start), milliseconds(f.end)) for f in finish
            ),
            playhead=milliseconds(frame.replay_at) if finish and frame.replay_at is not None else None,
            microphone=self._steady_meter(frame.level),
            lobby=_lobby(frame),
            code=code,
            phones=phones,
            needs_a_reader=typed and bool(view.dictation),
            school=None,
            dictation="",
        )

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


def _scene(view: View) -> TableScene:
    faces = [reply.face for reply in view.replies if not reply.team]
    if len(faces) > _MOST_REPLIES_BELOW or sum(map(len, faces)) > _MOST_LETTERS_BELOW:
        return "question"
    if view.dealt is None:
        return "lobby"
    if view.paused:
        return "paused"
    if view.podium and not view.spotlight:
        return "podium"
    if view.spotlight or view.game.feature:
        return "spotlight"
    if view.game.track:
        return "board"
    return "ladder" if view.game.levels else "scores"


def _slot(view: View, scene: TableScene) -> Literal["nothing", "clue"]:
    if not view.game.track or view.spotlight or scene in ("paused", "podium"):
        return "nothing"
    return "nothing" if scene == "question" and (view.question or not view.clue) else "clue"


def _status(view: View) -> str:
    if view.spotlight or view.winners is not None:
        return ""
    if len(view.game.status) > _LONGEST_STATUS and view.answering:
        # The list of players shows who they are.
        return f"{counted(len(view.answering), 'player')} may answer."
    return view.game.status


def _entry(view: View, *, typed: bool) -> str:
    """With a microphone, the table needs a text box only for a child who types in secret."""
    if view.secret_from:
        return f"{view.secret_from}'s answer"
    return "Name: answer" if typed and view.under_way else ""


def _lobby(frame: Frame) -> Lobby:
    view, shelf = frame.view, frame.shelf
    return Lobby(
        ways=ways.on_offer(view),
        games=tuple(
            GameOnOffer(game.name, game.title, isinstance(game, TrackGame), game.name == view.chosen)
            for game in GAMES.values()
        ),
        settings=settings.form(view.chosen, view.options),
        saved=shelf.games,
        deck=shelf.deck,
        objection=view.objection,
    )


def _named(speakers: tuple[str, ...]) -> tuple[str, ...]:
    """A voice that could be any of three is nobody's."""
    return speakers if len(speakers) <= 2 else ()
