"""The scenes before play: who is playing, and what. Any of them may be begun again from the roster."""

from voice_ref._core.events import Chosen
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Show
from voice_ref._core.options import GameOptions, Options
from voice_ref._core.side import listed, people_of
from voice_ref._core.speech import Listen
from voice_ref._language import labels, lines
from voice_ref._language.text import same_name, sentences
from voice_ref._referee.arranging import return_to_the_lobby
from voice_ref._referee.buttons import Button
from voice_ref._referee.dealer import Dealer
from voice_ref._referee.enrolling import learn_voices
from voice_ref._referee.game import HostContext
from voice_ref._referee.joining import Joining, seat
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.setup import Unfinished
from voice_ref._referee.talk import REPLY_SECONDS, ask_for, confirm, say

_CHOOSING_SECONDS = 4.0


def offer_unfinished(ctx: HostContext) -> Scene[None]:
    if not (unfinished := ctx.current.offered):
        return
    log = unfinished.log
    names = [side.title for side in log.sides if side.title] or people_of(log.sides)
    offer = lines.CARRY_ON_GAME.format(listed(names), ctx.games[log.game].title)
    seconds = None if ctx.setup.screen else REPLY_SECONDS
    if not unfinished.offer or (yield from confirm(ctx, offer, seconds=seconds, words=labels.OLD_OR_NEW)):
        yield from welcome_back(ctx, unfinished)
        if unfinished.offer:
            # The table has just said to carry on, and is not asked twice.
            ctx.current.note_go()
    ctx.current.decline_offer()


def welcome_back(ctx: HostContext, unfinished: Unfinished) -> Scene[None]:
    ctx.current.resume(unfinished)
    ctx.dialogue.forget_heard()
    return say(ctx, lines.WELCOME_BACK.format(unfinished.log.standings).strip())


def wait_for_phones(ctx: HostContext) -> Scene[None]:
    """No clock of a resumed game may run while people are still finding their seats."""
    if ctx.has_phones and not ctx.current.go:
        buttons = [Button(labels.CARRY_ON, Intent("start"))]
        prompt = Prompt(Listen(phrases=lines.GO_PHRASES[:1]), buttons=buttons, moment=Moment("choosing"))
        yield from ask_for(ctx, lines.SAY_CARRY_ON, ("start", "resume"), prompt, seconds=None)
    ctx.current.note_go()


def gather_players(ctx: HostContext) -> Scene[None]:
    """Until a game can start."""
    if ctx.setup.teams and not ctx.roster.complete and not ctx.players:
        ctx.current.seat((yield from seat(ctx, ctx.setup.teams, negotiable=ctx.voiced)))
        ctx.roster.note_complete()
        yield from say(ctx, ctx.game.introduction(ctx.sides))
    supervised = ctx.roster.company.supervised
    if named := bool(ctx.setup.teams) or supervised:
        ctx.roster.note_complete()
    waits = ctx.has_phones or (ctx.setup.screen and supervised) if named else ctx.voiced
    waits = waits or ctx.current.came_back
    while not ctx.current.go:
        is_set = False
        if not ctx.roster.complete or len(ctx.players) < ctx.game.fewest_players:
            yield from Joining(ctx).gather()
            # A table that has just answered a roll call needs no second question.
            is_set = ctx.roster.called == ctx.players and not ctx.has_phones and not ctx.objection(ctx.game)
            yield from _make_teams(ctx)
        if ctx.current.go:
            break
        if waits and not is_set and len(ctx.players) >= ctx.game.fewest_players:
            yield from _choose_game(ctx, for_ever=ctx.setup.screen or bool(ctx.objection(ctx.game)))
        if (objection := ctx.objection(ctx.game)) is None:
            break
        too_few = len(ctx.players) < ctx.game.fewest_players
        yield from say(
            ctx, lines.TOO_FEW.format(ctx.game.title, ctx.game.fewest_players) if too_few else objection
        )
        waits = waits or not too_few
    yield from _make_teams(ctx)
    yield from learn_voices(ctx)
    for name in GameOptions.of(ctx.current.options).handicap:
        if not any(same_name(name, player) for player in ctx.players):
            ctx.send(Show(lines.HANDICAP_FOR_NOBODY.format(name)))


def _make_teams(ctx: HostContext) -> Scene[None]:
    if ctx.roster.table != ctx.sides:
        ctx.current.seat((yield from seat(ctx, [side.players for side in ctx.roster.table], negotiable=True)))
    ctx.roster.note_complete()


def _choose_game(ctx: HostContext, *, for_ever: bool) -> Scene[None]:
    """Anything but "go" is a command."""
    phrases = (*lines.GO_PHRASES, *ctx.titles, *ctx.option_phrases)
    prompt = Prompt(Listen(phrases=phrases), moment=Moment("choosing"))
    question = lines.SAY_GO_WHEN_SEATED if ctx.has_phones else lines.SAY_GO
    if ctx.voiced and not ctx.setup.teams and ctx.roster.called != ctx.players:
        question = sentences(lines.I_HAVE.format(listed(ctx.players)), question)
    seconds = None if for_ever else _CHOOSING_SECONDS
    again = [lines.ANYTHING_ELSE]
    yield from ask_for(ctx, question, ("start",), prompt, seconds=seconds, again=again, patient=True)


def change_game(ctx: HostContext, unfinished: Unfinished) -> Scene[None]:
    """A screen has opened a saved game."""
    ctx.current.abandon_scene()
    yield from welcome_back(ctx, unfinished)


def change_deck(ctx: HostContext, dealer: Dealer, game: str, options: Options) -> Scene[None]:
    if ctx.current.started:
        return_to_the_lobby(ctx)
    ctx.current.use(dealer)
    ctx.current.configure(options)
    if game != ctx.current.name:
        ctx.current.record(Chosen(game))
    yield from say(ctx, lines.WORDS_READY if dealer.dictates else lines.DECK_READY)
