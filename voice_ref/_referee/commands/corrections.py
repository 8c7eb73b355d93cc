"""The commands that correct a ruling, however long ago it was made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from voice_ref._core.events import Allowed, Judgement, Ruled
from voice_ref._core.intent import OPEN_CLUE, Intent, Moment
from voice_ref._core.rules import Complaint, Correction, Step
from voice_ref._core.side import Side, colours_of, players_of
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import labels, lines, replies
from voice_ref._language.text import sentences
from voice_ref._language.understanding.references import ruling_in
from voice_ref._referee.buttons import A_TIE, NOBODY, Button, naming
from voice_ref._referee.game import HostContext
from voice_ref._referee.main_scene import announce
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, inquire, reply_seconds, say
from voice_ref._referee.who_said_it import ask_players

# For this long after a ruling, a complaint is as likely to be about it as about the next clue.
_FRESH_SECONDS = 15.0
_WORDS_A_PAGE = 10
_COMPLAINTS: dict[str, Complaint] = {"award": "was", "right": "right", "tie": "tie"}


def disputed(ctx: HostContext, intent: Intent) -> Iterator[Step[Any]]:
    """The rulings of the word that a complaint names, or else of the last turn, latest first."""
    for step in reversed(ctx.current.log.steps_of(Judgement)):
        if intent.ruling is not None and step.at > intent.ruling:
            continue
        if intent.ruling not in (None, step.at) and ctx.game.word_of(step):
            return
        if step.at == intent.ruling or getattr(step.event, "judged", True):
            yield step
            if ctx.game.begins_turn(step):
                return


def subject_of(ctx: HostContext, intent: Intent) -> str:
    """The ruling or guess that a complaint is about. Empty if it may be either."""
    if intent.ruling == OPEN_CLUE:
        theirs = [
            guess.word for guess in ctx.conversation.guesses if set(intent.meant) <= set(guess.speakers)
        ]
        return lines.THE_GUESS.format(theirs[-1]) if theirs else ""
    takes = ctx.dialogue.game_prompt.takes
    rulings = list(disputed(ctx, intent))
    if not rulings or (intent.ruling is None and takes and takes(intent)):
        return ""
    wanted = Correction(_COMPLAINTS.get(intent.command, "wrong"), meant_at(ctx, intent, rulings[0]))
    return ctx.game.describe(next((each for each in rulings if _corrected(ctx, each, wanted)), rulings[0]))


def which_ruling(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    """The table says a word or a place, or taps one of the latest, or turns to those before."""

    def read(reply: Utterance) -> Intent | None:
        if reply.meaning or (ruling := ruling_in(reply.text, ctx.situation)) is None:
            return reply.meaning
        return replace(intent, ruling=ruling)

    rest = [
        Button(f"{number}. {word}", replace(intent, ruling=at))
        for number, (at, word) in enumerate(ctx.situation.rulings.items(), 1)
    ]
    chosen: Intent | None = intent
    while rest and chosen == replace(intent, ruling=None):
        buttons = rest[: -_WORDS_A_PAGE - 1 : -1]
        rest = rest[:-_WORDS_A_PAGE]
        if rest:
            buttons.append(Button(labels.EARLIER, intent))
        chosen = yield from inquire(ctx, lines.WHICH_RULING, read, Prompt(buttons=buttons))
    return chosen


def rule_again(ctx: HostContext, intent: Intent) -> Scene[None]:
    def read(reply: Utterance) -> Intent | None:
        meant = ctx.understand(reply)
        return meant if meant.sure and meant.command in (*_SCENES, "cancel") else None

    if not (ruling := next(disputed(ctx, intent), None)):
        return (yield from was_wrong(ctx, intent))
    sides = sides_at(ctx, ruling)
    question = lines.WHO_HAD_IT.format(ctx.game.describe(ruling))
    buttons = (*naming(sides, players_of(sides)), A_TIE, NOBODY)
    reply = yield from inquire(ctx, question, read, Prompt(buttons=buttons, moment=Moment("who")))
    if reply is None or reply.command == "cancel":
        return (yield from say(ctx, lines.AS_WE_WERE))
    yield from _SCENES[reply.command](ctx, replace(reply, ruling=intent.ruling))


def somebody_else(ctx: HostContext, intent: Intent) -> Scene[None]:
    return _credit(ctx, intent, Correction("was"), lines.WHO_WAS_IT)


def was_right(ctx: HostContext, intent: Intent) -> Scene[None]:
    ruling = next(disputed(ctx, intent), None)
    if not intent.meant and ruling and (answerer := ctx.game.answerer(ruling)):
        intent = replace(intent, meant=(ctx.current.log.names_now(ruling).get(answerer, answerer),))
    return _credit(ctx, intent, Correction("right"), lines.WHO_WAS_RIGHT)


def was_a_tie(ctx: HostContext, intent: Intent) -> Scene[None]:
    ruling = next(disputed(ctx, intent), None)
    if len(intent.meant) == 1 and ruling and isinstance(ruling.event, Ruled) and ruling.event.player:
        winner = ctx.current.log.names_now(ruling)[ruling.event.player]
        intent = replace(intent, meant=tuple(dict.fromkeys((winner, *intent.meant))))
    return _credit(ctx, intent, Correction("tie"), lines.WHO_TIED)


def was_wrong(ctx: HostContext, intent: Intent) -> Scene[None]:
    return _overrule(ctx, intent, Correction("wrong"))


_SCENES = {"award": was_right, "right": was_right, "tie": was_a_tie, "nobody": was_wrong}


def put_right(ctx: HostContext, ruling: Step[Any], corrected: Judgement, news: str = "") -> Scene[None]:
    """The last turn is announced afresh, unless there is `news`. Of an earlier one, only what has changed."""
    log = ctx.current.log
    if corrected == ruling.event:
        return (yield from say(ctx, lines.SAME_RULING))
    position = log.position
    remarks = [step.remark for step in log.steps]
    # No pawn is moved until a close call's beat is over.
    moved = log.rules.standings(ruling.before.position) != log.standings and not ctx.last_clue.in_the_beat
    # After a close call the dispute is about who said the answer, and not about another word.
    about_a_word = isinstance(corrected, Ruled) and not ctx.last_clue.close_call
    if _is_the_last_clue(ctx, ruling):
        ctx.last_clue.dispute()
    ctx.last_clue.note_call(None)
    ctx.current.record(replace(corrected, corrects=ruling.at))
    ctx.current.abandon_scene()
    now = log.step_at(ruling.at)
    sorry = ctx.dialogue.pick(lines.SORRY)
    # Each clue of one showdown has the same remark.
    changes = dict.fromkeys(step.remark for step in log.steps if step.remark and step.remark not in remarks)
    if not news and _is_all_that_changed(ctx, now):
        back = ctx.game.taking_back(position, now.before.position) if moved else ""
        allowed = _allowed_guess(ctx) if about_a_word else None
        if allowed and not ctx.dialogue.count("remembering"):
            back = sentences(back, lines.HOW_TO_REMEMBER.format(allowed.word))
        yield from say(ctx, sentences(sorry, *changes, back))
        yield from announce(ctx, now.played_from, now.event, now.after.position)
        return
    news = news or lines.what_changed(ctx.game.describe(now), corrected, now.before.sides)
    ending = ctx.game.ending(ctx, log.position) if log.winners is not None else ""
    yield from say(ctx, sentences(sorry, news, *changes, log.standings, ending))


def remember(ctx: HostContext, intent: Intent) -> Scene[None]:
    if (allowed := _allowed_guess(ctx)) is None:
        return say(ctx, lines.NOTHING_TO_REMEMBER)
    ctx.current.record(allowed)
    return say(ctx, lines.REMEMBERED.format(allowed.answer, allowed.word))


def forget(ctx: HostContext, intent: Intent) -> Scene[None]:
    if not (last := ctx.current.log.last(Allowed)) or not last.counts:
        return say(ctx, lines.NOTHING_TO_FORGET)
    ctx.current.record(replace(last, counts=False))
    return say(ctx, lines.FORGOTTEN.format(last.answer, last.word.capitalize()))


def _allowed_guess(ctx: HostContext) -> Allowed | None:
    """The last answer, and the other word for which the table gave it to somebody."""
    ruled = ctx.current.log.last(Ruled)
    if not ruled or ruled.seconds is not None:
        return None
    theirs = [guess.word for guess in ctx.conversation.earlier_guesses if ruled.player in guess.speakers]
    return Allowed(ruled.answer, theirs[-1]) if theirs else None


def is_about_this_clue(ctx: HostContext, intent: Intent) -> Scene[bool | None]:
    """If the clue in play and the last ruling could both be meant, the table says which. None drops it."""
    prompt = ctx.dialogue.game_prompt
    if intent.ruling == OPEN_CLUE:
        if prompt.takes and not ctx.current.abandoned and prompt.takes(intent):
            return True
        yield from say(ctx, lines.NO_ANSWER_HEARD)
        return None
    if not prompt.takes or ctx.current.abandoned or intent.ruling is not None:
        return False
    takes = prompt.takes(intent)
    last = ctx.current.log.last(Ruled)
    span = ctx.last_clue.span
    if not last:
        return takes
    fresh = takes and ctx.voiced and span and ctx.clock.now < span.end + _FRESH_SECONDS
    on_a_screen = intent.tapped or (ctx.setup.screen and not ctx.voiced)
    either = (
        fresh or on_a_screen
        if intent.command == "right"
        else fresh and intent.command == "award" and last.sides
    )
    if not either:
        return takes
    buttons = (Button(labels.THIS_CLUE), Button(labels.LAST_CLUE))
    which = Prompt(Listen(phrases=replies.WHICH_CLUE), buttons=buttons)
    this = yield from ask(ctx, lines.WHICH_CLUE, replies.means_this_clue, which, seconds=reply_seconds(ctx))
    if this is None or (this and not takes):
        yield from say(ctx, lines.NO_ANSWER_HEARD if this else lines.AS_WE_WERE)
        return None
    return this


def _is_the_last_clue(ctx: HostContext, ruling: Step[Any]) -> bool:
    return [step.at for step in ctx.current.log.steps_of(Ruled)[-1:]] == [ruling.at]


def _is_all_that_changed(ctx: HostContext, ruling: Step[Any]) -> bool:
    log = ctx.current.log
    after = ruling.after
    as_played = ruling.before.position == ruling.played_from and ruling.at == log.steps_of(Judgement)[-1].at
    outcome = (after.sides, log.rules.standings(after.position), log.rules.winners(after.position))
    return as_played and outcome == (ctx.sides, log.standings, log.winners)


def meant_at(ctx: HostContext, intent: Intent, ruling: Step[Any]) -> tuple[str, ...]:
    """A team that is named is whoever was in it then."""
    then = {side.colour: side.players[0] for side in sides_at(ctx, ruling) if side.colour in intent.teams}
    firsts = {side.players[0]: then[side.colour] for side in ctx.sides if side.colour in then}
    return tuple(firsts.get(name, name) for name in intent.meant)


def sides_at(ctx: HostContext, ruling: Step[Any]) -> list[Side]:
    """As they were then, but with the names that the players have now."""
    names = ctx.current.log.names_now(ruling)
    return [replace(s, players=tuple(names.get(n, n) for n in s.players)) for s in ruling.before.sides]


def _credit(ctx: HostContext, intent: Intent, correction: Correction, question: str) -> Scene[None]:
    fewest = 2 if correction.complaint == "tie" else 1
    ruling = next(disputed(ctx, intent), None)
    named = meant_at(ctx, intent, ruling) if ruling else ()
    if ruling and len(named) < fewest:
        sides = sides_at(ctx, ruling)
        named = tuple(side.players[0] for side in sides)
        if len(sides) != fewest:
            everybody = [name for name in named if _corrected(ctx, ruling, Correction("was", (name,)))]
            named = yield from ask_players(ctx, question, fewest=fewest, among=sides, everybody=everybody)
        if not named:
            return (yield from say(ctx, lines.RULING_STANDS))
    yield from _overrule(ctx, intent, replace(correction, players=named))


def _overrule(ctx: HostContext, intent: Intent, wanted: Correction) -> Scene[None]:
    excuse = lines.NO_RULING if intent.ruling is None else lines.NO_SUCH_RULING
    for ruling in disputed(ctx, intent):
        if corrected := _corrected(ctx, ruling, wanted):
            # Only the last word's sound is waiting to be learnt from. "That was Bo" says whose it is.
            if _is_the_last_clue(ctx, ruling) and corrected != ruling.event:
                ctx.enrolment.correct_sample(wanted.players[0] if wanted.complaint == "was" else None)
            return put_right(ctx, ruling, corrected)
        excuse = lines.could_not_have_won(wanted.players, players_of(sides_at(ctx, ruling)))
    return say(ctx, excuse)


def _corrected(ctx: HostContext, ruling: Step[Any], wanted: Correction) -> Judgement | None:
    """`wanted` has the players' names as they are now."""
    names = {now: then for then, now in ctx.current.log.names_now(ruling).items()}
    players = tuple(names.get(name, "") for name in wanted.players)
    if not set(players) <= set(players_of(ruling.before.sides)):
        return None
    colours = colours_of(side for side in ruling.before.sides if set(side.players) & set(players))
    return ctx.game.overrule(ruling, Correction(wanted.complaint, players, colours))
