"""The outermost scene: the lobby, the game, and whether to play again."""

from dataclasses import replace
from typing import Any

from voice_ref._core.events import Collected, Ended, Event, Judgement, LastCalled, RanOut, Ruled
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Chime, Dwell, Quit, Remember
from voice_ref._core.speech import Listen
from voice_ref._language import labels, lines
from voice_ref._language.replies import ANOTHER_GAME
from voice_ref._language.text import as_sentence
from voice_ref._referee import lobby
from voice_ref._referee.buttons import Button
from voice_ref._referee.close_calls import call_close
from voice_ref._referee.dealer import OutOfCluesError
from voice_ref._referee.enrolling import learn_voices
from voice_ref._referee.game import Game, HostContext
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene, Wait
from voice_ref._referee.talk import ask, ask_for, confirm, linger, say
from voice_ref._referee.timekeeping import keep_time

_PHOTO_FINISH_SECONDS = 3.0
_HIGHLIGHT_SECONDS = 3.0
_DESERTED_SECONDS = 300.0
_PLAY_AGAIN_SECONDS = 20.0
# With less time than this left, another game is played without the limit.
_SHORTEST_GAME_SECONDS = 90.0


def main_scene(ctx: HostContext) -> Scene[None]:
    """Carries on from whatever the log holds, so a command may abandon it and begin it again."""
    ctx.dialogue.open(Prompt())
    yield from lobby.offer_unfinished(ctx)
    if ctx.current.started:
        yield from lobby.wait_for_phones(ctx)
    else:
        yield from lobby.gather_players(ctx)
        yield from start(ctx, ctx.game)
    yield from _play(ctx)
    yield from goodbye(ctx)


def start(ctx: HostContext, game: Game[Any]) -> Scene[None]:
    ctx.dialogue.open(Prompt())
    ctx.last_clue.clear_finish()
    ctx.dialogue.forget_heard()
    people = tuple(side for side in ctx.sides if not side.robot)
    limit = ctx.current.time_limit
    still_running = limit and (
        not ctx.current.started or limit.ends_at > ctx.clock.now + _SHORTEST_GAME_SECONDS
    )
    ctx.current.start(game, game.sides_for(ctx, people))
    if limit and still_running:
        ctx.current.record(limit)
    yield from say(ctx, ctx.dialogue.pick(lines.LETS_PLAY).format(as_sentence(ctx.game.title)))


def announce(ctx: HostContext, before: object, event: Event, after: object) -> Scene[None]:
    if answer := getattr(event, "answer", None):
        ctx.last_clue.note_answer(answer)
    highlight = ctx.game.highlight(ctx, before, event, after) if ctx.setup.screen else None
    if highlight and not ctx.current.under_way and not highlight.objectors:
        # The highlight ends early, so that the screen shows the podium during the closing speech.
        highlight = replace(highlight, until=ctx.clock.now + _HIGHLIGHT_SECONDS)
    ctx.dialogue.open(replace(ctx.dialogue.prompt, highlight=highlight))
    if highlight and not ctx.voiced:
        ctx.send(Dwell(_HIGHLIGHT_SECONDS))
    if isinstance(event, Ruled):
        yield from call_close(ctx, event.answer)
    if ctx.current.log.winners:
        ctx.send(Chime.WIN)
    yield from ctx.game.announce(ctx, before, event, after)
    if isinstance(event, Ruled) and highlight and (ctx.last_clue.photo_finish or highlight.objectors):
        yield from linger(ctx, _PHOTO_FINISH_SECONDS)
    ctx.dialogue.open(replace(ctx.dialogue.prompt, highlight=None))


def goodbye(ctx: HostContext) -> Scene[None]:
    yield from _offer_to_remember(ctx)
    yield from say(ctx, lines.GOODBYE_SAVED if ctx.current.under_way else lines.GOODBYE)
    ctx.send(Quit())


def _offer_to_remember(ctx: HostContext) -> Scene[None]:
    voices = tuple(name for name in ctx.players if name in ctx.enrolment.known)
    if not ctx.enrolment.offered_to_remember and not all(map(ctx.setup.remembers, voices)):
        ctx.enrolment.note_offer()
        if (yield from confirm(ctx, lines.REMEMBER_VOICES)):
            ctx.send(Remember(voices))
            yield from say(ctx, lines.VOICES_KEPT)


def _play(ctx: HostContext) -> Scene[None]:
    """Game after game, until the table has had enough."""
    while True:
        while ctx.current.under_way:
            ctx.dialogue.open(replace(ctx.dialogue.prompt, clue="", status=""))
            yield from _wait_for_company(ctx)
            yield from learn_voices(ctx)
            ctx.enrolment.dismiss_absent()
            yield from ctx.game.prelude(ctx)
            yield from keep_time(ctx)
            try:
                ending = _last_clue_is_played(ctx)
                event = Ended() if ending else (yield from ctx.game.scene(ctx, ctx.current.log.position))
            except OutOfCluesError:
                event = RanOut()
            before = ctx.current.log.position
            if isinstance(event, Judgement):
                ctx.conversation.note_ruling()
            if isinstance(event, Judgement) and event.reveals:
                ctx.current.record(event, Collected())
            else:
                ctx.current.record(event)
            yield from announce(ctx, before, event, ctx.current.log.position)
        if (reply := (yield from _another_game(ctx))) is None or reply.command == "stop":
            return
        if change := reply.change:
            ctx.current.configure(change.values)
            yield from say(ctx, change.read_back)
        objection = ctx.objection(ctx.game)
        yield from say(ctx, objection) if objection else start(ctx, ctx.game)


def _last_clue_is_played(ctx: HostContext) -> bool:
    log = ctx.current.log
    calls = log.steps_of(LastCalled)
    rulings = log.steps_of(Judgement)
    called = bool(calls and rulings) and calls[-1].event == LastCalled() and rulings[-1].at > calls[-1].at
    return called and log.rules.between_turns(log.position)


def _another_game(ctx: HostContext) -> Scene[Intent | None]:
    """After a while a "yes" is somebody's talk, and only a command or a tap counts."""
    buttons = (Button(labels.PLAY_AGAIN, Intent("again")), Button(labels.STOP, Intent("stop")))
    prompt = Prompt(Listen(phrases=ANOTHER_GAME), buttons=buttons, moment=Moment("over"))
    wanted = ("again", "stop")
    seconds = _PLAY_AGAIN_SECONDS if ctx.voiced else None
    reply = yield from ask_for(ctx, lines.PLAY_AGAIN, wanted, prompt, seconds=seconds, patient=True)
    if reply or not ctx.voiced:
        return reply.intent if reply else None
    yield from _offer_to_remember(ctx)
    prompt = Prompt(buttons=buttons)
    return (yield from ask(ctx, lines.STAYING, lambda tap: tap.meaning, prompt, seconds=None))


def _wait_for_company(ctx: HostContext) -> Scene[None]:
    """Or the whole deck would be read to an empty room."""
    if (ctx.voiced or ctx.setup.screen) and ctx.clock.idle_seconds > _DESERTED_SECONDS:
        ctx.dialogue.open(Prompt(buttons=[Button(labels.CARRY_ON)]))
        ctx.dialogue.start_saying(lines.GONE_QUIET)
        while ctx.clock.idle_seconds > _DESERTED_SECONDS:
            yield Wait()
