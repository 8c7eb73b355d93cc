"""The scenes in which answers that were written on paper reach the referee, by voice."""

from collections.abc import Sequence

from voice_ref._core.clue import Clue
from voice_ref._core.messages import Say
from voice_ref._core.side import Side, listed, players_of, side_with
from voice_ref._core.speech import Listen, Utterance
from voice_ref._games.junior import lines, replies
from voice_ref._games.junior.answers import awaited, hand_in, no_answer_button, take_tap, teachers_buttons
from voice_ref._games.junior.events import WordSpelled
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._language.letters import spelled
from voice_ref._language.mending import mended
from voice_ref._language.replies import YES_AND_NO, protests, who_is_ready
from voice_ref._language.text import normalise
from voice_ref._referee.buttons import Button, yes_and_no
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import (
    ask,
    at_length,
    confirm,
    gather,
    gather_letters,
    is_contradicted,
    say,
    yes_or_no,
)

_SPELLING_SECONDS = 12.0
_TEACHER_SECONDS = 60.0
# Those who are still writing are asked this long after the reading, or after another is ready.
_FIRST_NUDGE_SECONDS = 15.0
_NUDGE_SECONDS = 6.0
_BREATH_SECONDS = 0.8
_MOST_MENDS = 3


def collect_papers(ctx: Context, clue: Clue, reading: Say, sides: Sequence[Side]) -> Scene[None]:
    log = ctx.current.log
    word_is_out = bool(log.asides(WordSpelled))
    if not word_is_out and all(awaited(ctx, side) for side in sides):
        yield from _wait_for_pencils(ctx, reading, sides)
    waiting = [side for side in sides if awaited(ctx, side)]
    in_doubt: list[Side] = []
    if waiting and (word_is_out or JuniorOptions.of(ctx.current.options).check_their_own(ctx.sides)):
        if not word_is_out:
            ctx.current.set_aside(WordSpelled())
        yield from say(ctx, lines.spelled_out(clue.answer))
        for at, side in enumerate(waiting):
            in_doubt += yield from _check_their_own(ctx, side, waiting[:at])
    for side in in_doubt:
        yield from _spell_aloud(ctx, side)
    # A teacher may mark the teams in any order.
    while next_up := next((side for side in waiting if awaited(ctx, side)), None):
        yield from _spell_aloud(ctx, next_up)


def _wait_for_pencils(ctx: Context, reading: Say, sides: Sequence[Side]) -> Scene[None]:
    """A "ready" may be missed, or taken for another child's, so whoever is left is soon asked by name."""
    waiting = list(sides)
    players = players_of(sides)
    asked_by_name = False

    def read(reply: Utterance) -> list[Side] | Utterance | None:
        if reply.meaning and reply.meaning.teams:
            return reply
        if reply.meaning or (asked_by_name and yes_or_no(ctx, reply)):
            return list(sides)
        ready = [side_with(sides, name) for name in who_is_ready(reply, players, sides, typed=False)]
        if asked_by_name and len(waiting) == 1 and replies.says_ready(reply):
            return list(sides)
        return ready if ready or replies.says_ready(reply) else None

    question = lines.WRITE_IT if at_length(ctx, "write") else ""
    until = ctx.clock.now + JuniorOptions.of(ctx.current.options).writing_seconds
    patience = _FIRST_NUDGE_SECONDS
    while waiting and ctx.clock.now < until:
        phrases = (*replies.READY, *YES_AND_NO) if asked_by_name else replies.READY
        prompt = Prompt(
            Listen(phrases=phrases), buttons=[Button(lines.ALL_READY, players=()), *teachers_buttons(ctx)]
        )
        seconds = min(patience, until - ctx.clock.now)
        ready = yield from ask(ctx, question, read, prompt, seconds=seconds, again=[reading, lines.WRITE_IT])
        if isinstance(ready, Utterance):
            # A teacher who has begun to mark is waiting for nobody.
            return take_tap(ctx, ready, sides[0], players[0])
        waiting = [side for side in waiting if side not in (ready or ())]
        if ready is None:
            asked_by_name = True
            patience = _FIRST_NUDGE_SECONDS
            question = lines.ARE_YOU_READY.format(listed(side.name for side in waiting))
        else:
            question = ""
            patience = _NUDGE_SECONDS


def _check_their_own(ctx: Context, side: Side, earlier: Sequence[Side]) -> Scene[list[Side]]:
    """A child who does not say that it matches will spell theirs. Returns any `earlier` who think again."""

    def read(reply: Utterance) -> tuple[Utterance, bool] | None:
        same = replies.is_the_same(reply, yes_or_no(ctx, reply))
        # The last child's second "yes!" must not count for this one.
        counts = same is False or (same and not _is_anothers(reply, side))
        return (reply, bool(same)) if counts else None

    explains = not earlier and at_length(ctx, "checking")
    question = (lines.DOES_IT_MATCH if explains else lines.AND_YOURS).format(side.name)
    prompt = Prompt(Listen(phrases=YES_AND_NO), buttons=yes_and_no(side.players))
    second_thoughts: list[Side] = []
    while answer := (yield from ask(ctx, question, read, prompt)):
        reply, same = answer
        if _is_anothers(reply, side):
            second_thoughts += [other for other in earlier if reply.speakers[0] in other.players]
            continue
        if same and not (yield from is_contradicted(ctx, reply, side.players)):
            hand_in(ctx, side.players[0], None, verdict="correct")
        elif replies.wrote_nothing(reply.text):
            hand_in(ctx, side.players[0], "")
        break
    return second_thoughts


def _is_anothers(reply: Utterance, side: Side) -> bool:
    return bool(reply.speakers) and set(reply.speakers).isdisjoint(side.players)


def _spell_aloud(ctx: Context, side: Side) -> Scene[None]:
    """Only letters that the child has confirmed count against them."""
    child = side.players[0]
    word = normalise(ctx.dialogue.prompt.answers[0]).replace(" ", "")
    listen = Listen(letters=True, spelling=word)
    buttons = [*no_answer_button(side), *teachers_buttons(ctx)]
    seconds = _TEACHER_SECONDS if side.title else _SPELLING_SECONDS
    was_silent = False
    for line in lines.SPELL_IT:
        asking = Prompt(listen, buttons=buttons)
        question = lines.SPELL_OR_PASS if was_silent else line
        first = yield from ask(ctx, question.format(side.name), replies.spelling, asking, seconds=seconds)
        was_silent = first is None
        if first is None:
            continue
        if first.meaning:
            return take_tap(ctx, first, side, child)
        if replies.has_no_answer(first.text):
            if (yield from confirm(ctx, lines.NO_ANSWER.format(side.name))):
                return hand_in(ctx, child, "")
            continue
        heard = spelled((yield from gather_letters(ctx, first, listen)))
        if letters := (yield from _read_back(ctx, side, heard)):
            return hand_in(ctx, child, letters, aloud=True)
    return hand_in(ctx, child, None)


def _read_back(ctx: Context, side: Side, letters: str) -> Scene[str | None]:
    """The letters as the child agrees to them, after mending any one. None if they are wrong."""

    def read(reply: Utterance) -> tuple[Utterance, str | bool] | None:
        meant = mended(letters, reply.text) or (False if protests(reply.text) else yes_or_no(ctx, reply))
        return None if meant is None else (reply, meant)

    prompt = Prompt(Listen(phrases=YES_AND_NO, names=side.players), buttons=yes_and_no())
    for _ in range(_MOST_MENDS):
        question = lines.read_back(letters, explain=at_length(ctx, "reading back"))
        if (answer := (yield from ask(ctx, question, read, prompt))) is None:
            return None
        reply, meant = answer
        if meant is True:
            return None if (yield from is_contradicted(ctx, reply, side.players)) else letters
        if meant is False:
            # The mend may follow the "no" after a breath.
            rest = yield from gather(ctx, reply.end, _BREATH_SECONDS)
            meant = mended(letters, " ".join(piece.text for piece in rest)) or ""
        if not meant:
            return None
        letters = str(meant)
    return None
