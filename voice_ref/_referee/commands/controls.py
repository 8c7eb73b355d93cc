"""The commands that steer play, and leave the rulings alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voice_ref._core.events import Chosen, Collected, Ended, HandedIn, Judgement, LastCalled, Skipped
from voice_ref._core.intent import Intent, OptionChange
from voice_ref._core.messages import Adjust, Replay
from voice_ref._core.rules import State
from voice_ref._core.side import listed
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import lines
from voice_ref._language.text import as_sentence, capitalised, sentences
from voice_ref._referee.arranging import return_to_the_lobby
from voice_ref._referee.buttons import Button
from voice_ref._referee.commands.command import CommandScene, read_back
from voice_ref._referee.game import Game, HostContext
from voice_ref._referee.main_scene import announce, goodbye, start
from voice_ref._referee.prompt import PAUSED, Prompt, Racing
from voice_ref._referee.scene import Scene, Wait
from voice_ref._referee.talk import ask, say

_REPLAY_MARGIN_SECONDS = 0.5


def adjust(change: Adjust) -> CommandScene:
    def scene(ctx: HostContext, intent: Intent) -> Scene[None]:
        ctx.send(change)
        yield from say(ctx, lines.LIKE_THIS.format(intent.command.capitalize()))

    return scene


def repeat(ctx: HostContext, intent: Intent) -> Scene[None]:
    """A clue, a question and a line that was cut off all say themselves again on resuming."""
    dialogue = ctx.dialogue
    prompt = ctx.dialogue.interrupted_prompt
    if dialogue.last_said and not (dialogue.cut_off or prompt.answers or prompt.is_reply or prompt.buttons):
        yield from say(ctx, dialogue.last_said)


def pause(ctx: HostContext, intent: Intent) -> Scene[None]:
    """Never ends by itself."""
    ctx.dialogue.open(Prompt(moment=PAUSED))
    ctx.dialogue.start_saying(lines.PAUSED)
    while True:
        yield Wait()


def carry_on(ctx: HostContext, intent: Intent) -> Scene[None]:
    if ctx.dialogue.last_said and ctx.dialogue.last_said.text == lines.PAUSED:
        yield from say(ctx, lines.ON_WE_GO)


def begin(ctx: HostContext, intent: Intent) -> Scene[None]:
    if ctx.current.started:
        return
    if objection := ctx.objection(ctx.game) if ctx.players else lines.NOBODY_JOINED:
        return (yield from say(ctx, objection))
    ctx.current.note_go()
    ctx.current.abandon_scene()


def recover(ctx: HostContext, explanation: str) -> Scene[None]:
    """After lost sound, a clue that was being raced for is void. Any other scene says its piece again."""
    if racing := ctx.dialogue.game_prompt.racing:
        ctx.current.abandon_scene()
    yield from say(ctx, lines.FRESH_CLUE.format(explanation) if racing else explanation)


def skips_answers(ctx: HostContext, intent: Intent) -> bool:
    return bool(
        ctx.current.under_way and ctx.dialogue.game_prompt.answers and ctx.current.log.asides(HandedIn)
    )


def about_skipping(ctx: HostContext, intent: Intent) -> str:
    return lines.SKIP_LOSES_ANSWERS if skips_answers(ctx, intent) else lines.SKIP_THIS_ONE


def skip(ctx: HostContext, intent: Intent) -> Scene[None]:
    if answers := ctx.dialogue.game_prompt.answers:
        ctx.current.abandon_scene()
        ctx.current.record(Skipped(answers[0]), Collected())
        ctx.last_clue.note_answer(answers[0])
    yield from say(ctx, lines.SKIPPED.format(answers[0]) if answers else lines.NOTHING_TO_SKIP)


def replay(ctx: HostContext, intent: Intent) -> Scene[None]:
    finishers = ctx.last_clue.finishers
    if not ctx.voiced or not finishers:
        yield from say(ctx, lines.NOTHING_TO_REPLAY)
        return
    first = finishers[0].start
    last = max(finisher.end for finisher in finishers)
    ctx.dialogue.start_saying(lines.LISTEN_AGAIN)
    ctx.send(Replay(first - _REPLAY_MARGIN_SECONDS, last + _REPLAY_MARGIN_SECONDS))
    while ctx.dialogue.speaking:
        yield Wait()


def change_options(ctx: HostContext, intent: Intent) -> Scene[None]:
    def read(reply: Utterance) -> OptionChange | None:
        return reply.meaning.change if reply.meaning else ctx.situation.change_in(reply.text)

    buttons = [
        Button(capitalised(phrase), Intent("options", change=ctx.situation.change_in(phrase)))
        for phrase in ctx.option_phrases
    ]
    prompt = Prompt(Listen(phrases=ctx.option_phrases), buttons=buttons)
    change = intent.change or (yield from ask(ctx, lines.WHICH_OPTION, read, prompt))
    if change is None:
        return
    current = ctx.current
    changed = {option for option, value in change.values.items() if value != current.options[option]}
    choices = [choice for choice in ctx.situation.choices if choice.option in changed and current.under_way]
    if refusals := [choice.refusal for choice in choices if choice.refusal and current.log.last(Judgement)]:
        yield from say(ctx, refusals[0])
        return
    if change.values.get("theme", "any") != "any" and not current.dealer.has_left("easier animals", ()):
        return (yield from say(ctx, lines.NO_THEMES))
    before = current.log.state
    # A theme takes the place of a topic.
    current.configure({**change.values, "topic": ""} if "theme" in change.values else change.values)
    prompt = ctx.dialogue.game_prompt
    lost = ""
    spoilt = prompt.racing and not Racing.of(prompt).binding and not keeps_the_clue(ctx, before)
    if spoilt or any(choice.restarts for choice in choices):
        lost = start_afresh(ctx)
    owners = [game for game in ctx.games.values() if all(hasattr(game.options(), o) for o in change.values)]
    yield from say(ctx, sentences(change.read_back + only_in(ctx, owners), lost))


def keeps_the_clue(ctx: HostContext, before: State[Any]) -> bool:
    """Whether the same players may race for it, on the same terms."""
    now = ctx.current.log.state
    changed = {option for option, value in now.options.items() if value != before.options.get(option)}
    harmless = {choice.option for choice in ctx.situation.choices if choice.keeps_the_clue}
    return changed <= harmless and ctx.game.whose_turn(before.position) == ctx.game.whose_turn(now.position)


def start_afresh(ctx: HostContext) -> str:
    """Abandons the scene. Returns what the table must be told, if a clue was being raced for."""
    lost = ctx.dialogue.game_prompt.racing and not ctx.current.abandoned
    ctx.current.abandon_scene()
    return lines.CLUE_PUT_ASIDE if lost else ""


def only_in(ctx: HostContext, games: Sequence[Game[Any]]) -> str:
    return "" if ctx.game in games or not games else lines.ONLY_IN.format(as_sentence(games[0].title))


def which_game(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    name = intent.game
    if name is None and (intent.command == "game" or not ctx.current.started):
        question = f"{listed(ctx.titles, 'or')}?"
        prompt = Prompt(Listen(phrases=ctx.titles), buttons=[Button(title) for title in ctx.titles])
        chosen = yield from ask(ctx, question, lambda reply: ctx.situation.game_in(reply.text), prompt)
        if chosen is None:
            return None
        name = chosen.name
    game = ctx.games[name or ctx.current.name]
    if (ctx.current.started or (ctx.roster.complete and not intent.tapped)) and (
        objection := ctx.objection(game)
    ):
        yield from say(ctx, objection)
        return None
    return replace(intent, game=game.name)


def about_a_new_game(ctx: HostContext, intent: Intent) -> str:
    return lines.LEAVE_THIS_GAME if ctx.current.under_way else read_back(ctx, intent)


def new_game(ctx: HostContext, intent: Intent) -> Scene[None]:
    game = ctx.games[intent.game or ctx.current.name]
    if not ctx.current.started:
        ctx.current.record(Chosen(game.name))
        return say(ctx, lines.GAME_CHOSEN.format(game.title))
    ctx.current.abandon_scene()
    return start(ctx, game)


def last_clue(ctx: HostContext, intent: Intent) -> Scene[None]:
    if not ctx.current.under_way:
        return say(ctx, lines.GAME_OVER)
    if "now" not in intent.about:
        ctx.current.record(LastCalled())
        return say(ctx, lines.LAST_ONE)
    before = ctx.current.log.position
    ctx.current.record(Ended(at_once=True))
    ctx.current.abandon_scene()
    return announce(ctx, before, Ended(), ctx.current.log.position)


def cancel(ctx: HostContext, intent: Intent) -> Scene[None]:
    """Any question that was open has been dropped for this command."""
    if not ctx.current.under_way or ctx.current.log.last(LastCalled) != LastCalled():
        return say(ctx, lines.ALL_RIGHT)
    ctx.current.record(LastCalled(called=False))
    return say(ctx, lines.PLAY_TO_THE_END)


def stop(ctx: HostContext, intent: Intent) -> Scene[None]:
    """With a screen, a game is left for the lobby, and the program ends only from there."""
    if not (ctx.setup.screen and ctx.current.under_way):
        return goodbye(ctx)
    return_to_the_lobby(ctx)
    return say(ctx, lines.BACK_TO_THE_LOBBY)
