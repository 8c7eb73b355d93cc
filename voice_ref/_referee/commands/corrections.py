"""The commands that correct a ruling, and with it everything that followed."""

from dataclasses import replace

from voice_ref._core.events import Allowed, HandedIn, Moved, Ruled, Undone
from voice_ref._core.intent import Intent
from voice_ref._core.side import colours_of, listed, side_with
from voice_ref._language import labels, lines, replies
from voice_ref._referee.buttons import Button
from voice_ref._referee.commands.players import space_of
from voice_ref._referee.game import HostContext
from voice_ref._referee.main_scene import announce
from voice_ref._referee.rules import Complaint, Correction
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import TAPPING_SECONDS, ask, confirm, reply_seconds, say
from voice_ref._referee.who_said_it import ask_players

# For this long after a ruling, a complaint is as likely to be about it as about the next clue.
_FRESH_SECONDS = 15.0


def somebody_else(ctx: HostContext, intent: Intent) -> Scene[None]:
    return _credit(ctx, intent, "was", lines.WHO_WAS_IT)


def was_right(ctx: HostContext, intent: Intent) -> Scene[None]:
    log = ctx.current.log
    if _is_the_teachers(ctx, intent):
        return _mark_again(ctx)
    if not intent.meant and (ruling := log.last_ruling()):
        answerer = log.rules.answerer(log.position_before(ruling[0]), ruling[1])
        intent = replace(intent, meant=(answerer,) if answerer in ctx.players else ())
    return _credit(ctx, intent, "right", lines.WHO_WAS_RIGHT)


def was_a_tie(ctx: HostContext, intent: Intent) -> Scene[None]:
    last = ctx.current.log.last_ruling(Ruled)
    if len(intent.meant) == 1 and last and isinstance(last[1], Ruled) and last[1].player:
        intent = replace(intent, meant=tuple(dict.fromkeys((last[1].player, *intent.meant))))
    return _credit(ctx, intent, "tie", lines.WHO_TIED)


def was_wrong(ctx: HostContext, intent: Intent) -> Scene[None]:
    if _is_the_teachers(ctx, intent):
        return (yield from _mark_again(ctx))
    named = intent.named
    last = ctx.current.log.last_ruling()
    unnamed = ctx.game.marks_everybody and not named and last and not isinstance(last[1], Ruled | Moved)
    if unnamed and not (named := (yield from ask_players(ctx, lines.WHOSE_WAS_WRONG))):
        return (yield from say(ctx, lines.RULING_STANDS))
    yield from _overrule(ctx, Correction("wrong", faulted=named))


def _is_the_teachers(ctx: HostContext, intent: Intent) -> bool:
    last = ctx.current.log.last_ruling()
    marked = ctx.game.marks_everybody and last is not None and not isinstance(last[1], Ruled | Moved)
    return marked and intent.tapped and not intent.meant and ctx.roster.is_class


def _mark_again(ctx: HostContext) -> Scene[None]:
    marks: dict[str, Complaint] = dict(zip(labels.MARKS, ("perfect", "misspelled", "wrong"), strict=True))
    buttons, mark = [Button(label, says=complaint) for label, complaint in marks.items()], None
    if named := (yield from ask_players(ctx, lines.WHOSE_MARK)):
        mark = yield from ask(
            ctx, lines.WHICH_MARK, lambda tap: next((m for m in marks.values() if m == tap.text), None),
            buttons=buttons, seconds=TAPPING_SECONDS,
        )  # fmt: skip
    yield from _overrule(ctx, Correction(mark, faulted=named)) if mark else say(ctx, lines.AS_WE_WERE)


def was_misspelled(ctx: HostContext, intent: Intent) -> Scene[None]:
    if named := intent.meant or (yield from ask_players(ctx, lines.FOR_WHOM)):
        yield from _overrule(ctx, Correction("misspelled", faulted=named[:1]))


def undo(ctx: HostContext, intent: Intent) -> Scene[None]:
    log, about_a_roll = ctx.current.log, "roll" in intent.about and intent.plain
    if (index := log.last_undoable()) is None or (about_a_roll and isinstance(log.events[index], Ruled)):
        yield from say(ctx, lines.NO_ROLL_TO_UNDO if about_a_roll else lines.NOTHING_TO_UNDO)
        return
    if isinstance(aside := log.open.get(index), HandedIn):
        ctx.current.record(Undone(index))
        ctx.current.abandon_scene()
        side = next((side.name for side in ctx.sides if aside.player in side.players), aside.player)
        return (yield from say(ctx, lines.ANSWER_UNDONE.format(side)))
    if log.loses_work(index):
        if not (
            yield from confirm(
                ctx, lines.UNDO_LOSES_WORK, seconds=reply_seconds(ctx), words=labels.UNDO_OR_KEEP
            )
        ):
            return (yield from say(ctx, lines.AS_WE_WERE))
        ctx.current.discard_asides()
    back = listed(gone.player for gone in log.departures() if gone.at == index)
    ctx.current.record(Undone(index))
    ctx.current.abandon_scene()
    if isinstance(log.events[index], Ruled):
        ctx.last_clue.dispute()
        ctx.enrolment.correct_sample(None)
    answer = getattr(log.events[index], "answer", None)
    yield from say(
        ctx,
        lines.UNDONE.format(
            f": {answer}" if answer else lines.STILL_HERE.format(back) * bool(back), log.standings
        ),
    )


def redo(ctx: HostContext, intent: Intent) -> Scene[None]:
    if events := ctx.current.log.redone():
        ctx.current.record(*events)
        ctx.current.abandon_scene()
    return say(ctx, lines.REDONE.format(ctx.current.log.standings) if events else lines.NOTHING_TO_REDO)


def remember(ctx: HostContext, intent: Intent) -> Scene[None]:
    if (allowed := _allowed_guess(ctx)) is None:
        return say(ctx, lines.NOTHING_TO_REMEMBER)
    ctx.current.allow(*allowed)
    return say(ctx, lines.REMEMBERED.format(*allowed))


def forget(ctx: HostContext, intent: Intent) -> Scene[None]:
    last = next((event for event in reversed(ctx.current.log.events) if isinstance(event, Allowed)), None)
    if not last or not last.counts:
        return say(ctx, lines.NOTHING_TO_FORGET)
    ctx.current.allow(last.answer, last.word, counts=False)
    return say(ctx, lines.FORGOTTEN.format(last.answer, last.word.capitalize()))


def _allowed_guess(ctx: HostContext) -> tuple[str, str] | None:
    """The last answer, and the other word for which the table gave it to somebody."""
    last = ctx.current.log.last_ruling(Ruled)
    if not last or not isinstance(ruled := last[1], Ruled) or ruled.seconds is not None:
        return None
    word = ctx.last_clue.guesses.get(ruled.player or "")
    return (ruled.answer, word) if word else None


def whose_pawn(ctx: HostContext, intent: Intent) -> Scene[Intent | None]:
    if not ctx.game.has_pawns or not ctx.current.under_way or intent.number is None:
        yield from say(
            ctx, lines.HOW_TO_MOVE if ctx.game.has_pawns and ctx.current.under_way else lines.NO_PAWNS
        )
        return None
    meant = tuple(n for n in intent.meant if n in ctx.players) or (
        yield from ask_players(ctx, lines.WHOSE_PAWN)
    )
    return replace(intent, meant=meant[:1]) if meant else None


def move(ctx: HostContext, intent: Intent) -> Scene[None]:
    before, colour = ctx.current.log.position, side_with(ctx.sides, intent.meant[0]).colour
    track, number = ctx.game.view(before).track, intent.number or 0
    assert track is not None
    step = {"move up": number, "move down": -number}.get(intent.command)
    space = number if step is None else max(0, track.spaces[colour] + step)
    if space >= len(track.colours):
        return say(ctx, lines.NOT_OVER_THE_LINE.format(len(track.colours)))
    ctx.current.record(Moved(colour, space))
    # A clue stays open, and written answers stay written, unless the move has changed who plays.
    if (
        ctx.game.whose_turn(before) != ctx.game.whose_turn(ctx.current.log.position)
        or ctx.dialogue.game_prompt.moment
    ):
        ctx.current.abandon_scene()
    reached = space_of(ctx, colour)
    taken = lines.SPACE_TAKEN.format(space) * (reached != space)
    return say(ctx, taken + lines.MOVED.format(colour.capitalize(), reached or "the start"))


def is_about_this_clue(ctx: HostContext, intent: Intent) -> Scene[bool | None]:
    """If the clue in play and the last ruling could both be meant, the table says which. None drops it."""
    prompt = ctx.dialogue.game_prompt
    if not prompt.takes or ctx.current.abandoned:
        return False
    takes, last, span = prompt.takes(intent), ctx.current.log.last_ruling(Ruled), ctx.last_clue.span
    if not last or not isinstance(last[1], Ruled):
        return takes
    fresh = takes and ctx.voiced and span and ctx.clock.now < span.end + _FRESH_SECONDS
    on_a_screen = intent.tapped or (ctx.setup.screen and not ctx.voiced)
    either = (
        fresh or on_a_screen
        if intent.command == "right"
        else fresh and intent.command == "award" and last[1].sides
    )
    if not either:
        return takes
    this = yield from ask(
        ctx, lines.WHICH_CLUE, replies.means_this_clue, phrases=replies.WHICH_CLUE,
        buttons=(Button(labels.THIS_CLUE), Button(labels.LAST_CLUE)), seconds=reply_seconds(ctx),
    )  # fmt: skip
    if this is None or (this and not takes):
        yield from say(ctx, lines.NO_ANSWER_HEARD if this else lines.AS_WE_WERE)
        return None
    return this


def _credit(ctx: HostContext, intent: Intent, complaint: Complaint, question: str) -> Scene[None]:
    fewest = 2 if complaint == "tie" else 1

    if ctx.current.log.last_ruling() is None:
        return (yield from _overrule(ctx, Correction(complaint)))
    named = intent.meant if len(intent.meant) >= fewest else None
    if named is None and len(ctx.sides) == fewest:
        named = tuple(side.players[0] for side in ctx.sides)
    named = named or (yield from ask_players(ctx, question, fewest=fewest))
    if not named:
        yield from say(ctx, lines.RULING_STANDS)
        return
    if not (colours := colours_of(side for side in ctx.sides if set(side.players) & set(named))):
        return (yield from say(ctx, lines.COULD_NOT_HAVE_WON.format(listed(named))))
    yield from _overrule(ctx, Correction(complaint, named, colours))


def _overrule(ctx: HostContext, correction: Correction) -> Scene[None]:
    log = ctx.current.log
    if (repair := log.corrected(correction)) is None:
        names = listed(correction.players)
        excuse = lines.COULD_NOT_HAVE_WON.format(names) if names else lines.CANNOT_CHANGE
        excuse = lines.TOO_LATE if log.appeals_ended else excuse
        yield from say(ctx, excuse if log.last_ruling() else lines.NO_RULING)
        return
    undone, ruling = repair
    before = log.position_before(undone.index)
    if log.events[undone.index] == ruling:
        yield from say(ctx, lines.SAME_RULING)
        return
    # Only the latest ruling's sound is waiting to be learnt from, and only "that was Bo" says whose it is.
    renamed = correction.complaint == "was" and log.last_ruling() == (undone.index, log.events[undone.index])
    ctx.enrolment.correct_sample(correction.players[0] if renamed else None)
    standings = log.rules.standings(before)
    # No pawn is moved until a close call's beat is over.
    moved = standings != log.standings and not ctx.last_clue.in_the_beat
    ctx.current.record(undone, ruling)
    ctx.current.abandon_scene()
    ctx.last_clue.dispute()
    sorry = ctx.dialogue.pick(lines.SORRY)
    yield from say(ctx, lines.BACK_TO.format(sorry, standings) if moved else sorry)
    allowed = _allowed_guess(ctx) if correction.complaint == "right" else None
    if allowed and not ctx.dialogue.count("remembering"):
        yield from say(ctx, lines.HOW_TO_REMEMBER.format(allowed[1]))
    yield from announce(ctx, before, ruling)
