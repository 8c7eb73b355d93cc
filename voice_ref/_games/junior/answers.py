"""Whose each answer is, and the scene in which they are typed. Nothing is judged or shown here."""

from dataclasses import replace

from voice_ref._core.intent import Intent
from voice_ref._core.messages import Say
from voice_ref._core.side import Side, colours_of, players_of, side_coloured, side_with
from voice_ref._core.speech import Utterance
from voice_ref._games.junior import lines, replies
from voice_ref._games.junior.events import Answered, MarkGiven, Verdict, WaitingStopped, WordTold
from voice_ref._language.letters import closed_up
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import HandIn
from voice_ref._referee.scene import Resumed, Scene, Wait, Written

PASS = "pass"
_VERDICTS = ("correct", "misspelled", "wrong")


def papers(ctx: Context) -> dict[str, Answered]:
    """Each player's latest answer, in the order in which they first answered."""
    return {each.player: each for each in ctx.current.log.asides(Answered)}


def handed_in(ctx: Context, side: Side) -> list[Answered]:
    """One that was given for another team does not come along with its writer."""
    theirs = (each for name, each in papers(ctx).items() if name in side.players)
    return [each for each in theirs if each.for_team in ("", side.colour)]


def mark_given(ctx: Context, side: Side) -> Verdict | None:
    return {each.side: each.verdict for each in ctx.current.log.asides(MarkGiven)}.get(side.colour)


def writing_sides(ctx: Context) -> list[Side]:
    """Nobody waits for a newcomer who came when others had already answered."""
    log = ctx.current.log
    first = next((at for at, each in log.state.open.items() if isinstance(each, Answered | MarkGiven)), None)
    then = log.step_at(first).before.sides if first else ctx.sides
    return [
        s for s in ctx.sides if any(s.colour == was.colour or {*s.players} & {*was.players} for was in then)
    ]


def awaited(ctx: Context, side: Side) -> tuple[str, ...]:
    """Any one answers for a team. In a class, every pupil who has a tablet writes their own."""
    log = ctx.current.log
    stopped = any(side.colour in each.sides for each in log.asides(WaitingStopped))
    if stopped or mark_given(ctx, side) or log.asides(WordTold):
        return ()
    tablets = _tablets(ctx, side)
    done = {each.player: each for each in handed_in(ctx, side)}
    if any(each.for_team for each in done.values()) and len(tablets) < 2:
        return ()
    if tablets:
        return tuple(name for name in tablets if name not in done)
    return () if done else side.players


def _tablets(ctx: Context, side: Side) -> list[str]:
    return [name for name in side.players if side.title and name in ctx.roster.phones]


def _each_writes(ctx: Context, side: Side) -> bool:
    """Pupils who have been writing their own answers go on doing so, down to the team's last tablet."""
    tablets = _tablets(ctx, side)
    if len(tablets) != 1:
        return bool(tablets)
    for step in reversed(ctx.current.log.steps_of(Answered)):
        answer = step.event
        team = players_of(s for s in step.before.sides if s.colour == side.colour)
        if isinstance(answer, Answered) and answer.player in team:
            return len(team) > 1 and not answer.for_team
    return False


def hand_in(
    ctx: Context, player: str, attempt: str | None, *, aloud: bool = False, verdict: Verdict | None = None
) -> None:
    """Whose answer it is, is settled now, whatever becomes of the tablets and the teams."""
    side = side_with(ctx.sides, player)
    for_team = side.colour if len(side.players) > 1 and not _each_writes(ctx, side) else ""
    phone = ctx.roster.seats.get(player, "") if side.title else ""
    ctx.current.set_aside(Answered(player, attempt, verdict, aloud=aloud, for_team=for_team, phone=phone))


def has_phone(ctx: Context, side: Side) -> bool:
    return any(player in ctx.roster.phones for player in side.players)


def teachers_buttons(ctx: Context) -> list[Button]:
    """A row for each team, so that she marks in any order, and can change a mark until the last is in."""
    buttons = []
    for side in (side for side in writing_sides(ctx) if side.title):
        row = Button("", Intent("nothing", teams=(side.colour,)), players=(), team=side.colour)
        given = mark_given(ctx, side)
        waiting = bool(awaited(ctx, side))
        for mark, face, verdict in zip(replies.MARKS, lines.MARKS, _VERDICTS, strict=False):
            buttons.append(
                replace(row, label=f"{side.name}: {mark}", says=mark, face=face, chosen=verdict == given)
            )
        if not has_phone(ctx, side):
            label = lines.THEY_DONT_KNOW.format(side.name)
            buttons.append(replace(row, label=label, says=PASS, face=lines.NOTHING_WRITTEN, enabled=waiting))
    return buttons


def no_answer_button(side: Side) -> list[Button]:
    """A class's team has one in its row."""
    return [] if side.title else [Button(lines.THEY_DONT_KNOW.format(side.name), players=(), says=PASS)]


def collect_typed(ctx: Context, reading: Say, sides: list[Side]) -> Scene[None]:
    """Phones write all at once. The keyboard goes round, and also serves a child whose phone has died."""
    prompt = ctx.dialogue.prompt
    said = None
    while waiting := [side for side in sides if awaited(ctx, side)]:
        at_keyboard = next((side for side in waiting if not has_phone(ctx, side)), None)
        writers = tuple(name for side in waiting for name in awaited(ctx, side))
        next_up = at_keyboard or waiting[0]
        typist = awaited(ctx, next_up)[0]
        buttons = [Button(lines.DONT_KNOW, players=writers, on_table=False), *teachers_buttons(ctx)]
        if at_keyboard:
            buttons += no_answer_button(at_keyboard)
        else:
            buttons.append(Button(lines.STOP_WAITING, players=()))
        line = lines.TYPE_IT.format(at_keyboard.name) if at_keyboard else lines.TYPE_ON_PHONES
        ctx.dialogue.open(
            HandIn(
                clue=prompt.clue,
                answers=prompt.answers,
                answering=writers,
                buttons=buttons,
                writers=writers,
                typist=typist,
                question=line,
            )
        )
        if line != said:
            ctx.dialogue.stop_speaking()
            ctx.dialogue.start_saying(said := line)
        cue = yield Wait()
        if isinstance(cue, Resumed):
            ctx.dialogue.start_saying(reading)
            ctx.dialogue.start_saying(line)
        elif isinstance(cue, Written) and side_with(ctx.sides, cue.player) in sides:
            hand_in(ctx, cue.player, closed_up(cue.text))
        elif isinstance(cue, Utterance) and cue.meaning and cue.text == lines.STOP_WAITING.lower():
            ctx.current.set_aside(WaitingStopped(colours_of(waiting)))
        elif isinstance(cue, Utterance) and cue.meaning:
            take_tap(ctx, cue, next_up, typist)
    ctx.dialogue.stop_speaking()
    ctx.dialogue.open(prompt)


def take_tap(ctx: Context, tap: Utterance, side: Side, typist: str) -> None:
    if tap.meaning and tap.meaning.teams:
        side = side_coloured(ctx.sides, tap.meaning.teams[0])
        typist = side.players[0]
    if tap.text in replies.MARKS and (verdict := replies.mark(tap, None)):
        ctx.current.set_aside(MarkGiven(side.colour, verdict))
    else:
        hand_in(ctx, typist if tap.text == PASS else tap.speakers[0], "")
