"""What the referee says in Blurt! Junior."""

from collections.abc import Iterator, Sequence

from voice_ref._core.events import Event, RanOut, Ruled
from voice_ref._core.messages import Say
from voice_ref._core.side import Side, listed, side_coloured
from voice_ref._games.junior.events import (
    Answered,
    Mark,
    Marked,
    MarkGiven,
    Verdict,
    WaitingStopped,
    WordSpelled,
)
from voice_ref._games.junior.options import JuniorOptions
from voice_ref._games.junior.results import results, to_practise
from voice_ref._games.junior.rules import PRIZES, Position
from voice_ref._games.track.commentary import remark
from voice_ref._games.track.lines import early_end, place, verdict, victory
from voice_ref._games.track.praise import places
from voice_ref._language.hints import about_a_letter
from voice_ref._language.letters import aloud
from voice_ref._language.lines import GAME_OVER
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.spelling.judge import Differences, differences
from voice_ref._language.text import counted
from voice_ref._language.vocabulary import frequency
from voice_ref._referee.context import Context
from voice_ref._referee.talk import at_length

# On the Zipf scale. The dictionary also has misspellings, as surnames.
_EVERYDAY_WORD_ZIPF = 4.2

TOPICS = {
    r"\btie|together": "If several finish together, the fewest spelling mistakes wins. If that's level too, "
    "or you play the older edition, the first to shout one more word wins.",
    r"spell": "The right word spelled right moves 4. The right word misspelled moves 3.",
}
NEXT_WORD = "Next word."
FIRST_WORD = ("Here's your word.", "Listen carefully.", "Keep this one to yourselves.")
DICTATE = "There is no voice in a typed game, so read this out: {}"
LIST_ENDED = "That's all the words."
PLAY_OFF = "{}: the first to shout this one wins."
TYPE_IT = "{}, type your answer."
TYPE_ON_PHONES = "Type it on your phones."
WRITE_IT = "Write it down. Say ready, when you are."
ARE_YOU_READY = "Ready, {}?"
DOES_IT_MATCH = "{}, does yours match, letter for letter?"
AND_YOURS = "{}, yours?"
# For the first try, the second and the third.
SPELL_IT = (
    "{}, spell yours.",
    "Sorry, {}. Once more, slowly.",
    "My ears, not you, {}. Try a word for each letter, like B for ball.",
)
SPELL_OR_PASS = "{}, tell me your letters, or say pass."
NO_ANSWER = "No answer this time, {}?"
WHOSE_MARK = "Whose mark for {}?"
WHICH_MARK = "What should it be?"
WHICH_MARK_OR_PUPIL = "What should the team's mark be? Or pick a pupil."
NO_MARK = "{} has no mark for {}."
MARK_CHANGED = "I've changed that mark for {}. It's on the teacher's screen."
_PERFECT = ("perfect", "spot on", "every letter right")
_MARK_NAMES = {"correct": "right", "misspelled": "misspelled", "wrong": "another word"}
LOSES_THE_WORD = "Everybody's answers to {} would be lost."
LOSES_AN_ANSWER = "An answer would have to be written again."
# On the buttons.
MARKS = ("Right", "Misspelled", "Another word")
DONT_KNOW = "I don't know"
THEY_DONT_KNOW = "{}: no answer"
ALL_READY = "We're all ready"
STOP_WAITING = "Mark it now"
NOTHING_WRITTEN = "No answer"


def same_word(ctx: Context, writing: list[Side]) -> str:
    late = listed(side.name for side in ctx.sides if side not in writing)
    kept = " I have kept your answers." if ctx.current.log.asides(Answered) else ""
    waiting = f" {late}, you begin with the next one." if late else ""
    return f"Back to our word.{kept}{waiting}"


def first_letter(answer: str) -> Say:
    return about_a_letter("It starts with {}.", answer[0])


def spelled_out(answer: str) -> Say:
    spelling = "-".join(answer.upper().replace(" ", ""))
    return Say(f"It's {answer}: {spelling}.", spoken=f"It's {answer}: {aloud(answer)}.")


def read_back(letters: str, *, explain: bool) -> Say:
    """Everybody has written by now, so the caption gives away no more than the voice."""
    line = "I heard {}. Is that right?" if explain else "{}. Yes?"
    return Say(line.format("-".join(letters.upper())), spoken=line.format(aloud(letters)))


def is_it_meant(side: Side, attempt: str, answer: str) -> Say:
    line = "Grown-ups, {} wrote {}. Is that meant to be {}?"
    return Say(line.format(side.name, attempt, answer), spoken=line.format(side.name, aloud(attempt), answer))


def look_at_paper(side: Side, answer: str) -> Say:
    line = "The word is {}. Grown-ups, please look at {}'s paper. Is it right, misspelled, or another word?"
    return Say(line.format(answer, side.name), spoken=line.format(f"{answer}: {aloud(answer)}", side.name))


def summary(options: JuniorOptions) -> str:
    return (
        "I read a clue. Don't shout! Everybody writes the word down, and then we check it. "
        "The right word, spelled right, moves 4 spaces. The right word with a spelling slip still moves 3. "
        f"The first to space {options.board_length} wins. To talk to me, begin with referee."
    )


def whose_turn(position: Position) -> str:
    if position.over:
        return GAME_OVER
    if position.finalists:
        return f"It's one spoken clue between {listed(side.name for side in finalists(position))}."
    return "Everybody writes an answer."


def act(event: Event, sides: Sequence[Side]) -> str:
    match event:
        case Answered() if event.for_team:
            return f"the answer for {side_coloured(sides, event.for_team).name}"
        case Answered():
            return f"{event.player}'s answer"
        case MarkGiven():
            return f"the mark for {side_coloured(sides, event.side).name}"
        case WaitingStopped():
            return "marking it now"
        case Marked():
            return f"the marks for {event.answer}"
    return ""


def move_changed(word: str, name: str, verdict: Verdict, *, raised: bool) -> str:
    move = counted(PRIZES[verdict], "space")
    return f"For {word}, {name}: {_MARK_NAMES[verdict]}, {move}.{_how_to_go_on(verdict, raised)}"


def mark_changed(word: str, name: str, verdict: Verdict, *, raised: bool) -> str:
    line = f"For {word}, {name}: {_MARK_NAMES[verdict]}. The team's move stays."
    return line + _how_to_go_on(verdict, raised)


def _how_to_go_on(verdict: Verdict, raised: bool) -> str:
    """An adult who says "right" may not expect a mark to rise by only one step."""
    return " If the spelling was right too, say so again." if raised and verdict == "misspelled" else ""


def finalists(position: Position) -> list[Side]:
    return [side for side in position.sides if side.colour in position.finalists]


def announcement(ctx: Context, before: Position, event: Event, after: Position) -> Iterator[Say]:
    if isinstance(event, Marked):
        yield from _marks(ctx, event, after)
        length = after.options.board_length
        home = [side.name for side in after.sides if after.spaces[side.colour] == length]
        if len(home) > 1:
            yield Say(
                f"{listed(home)} finish together{', so the fewest slips decides.' if after.over else '!'}"
            )
        elif not after.over and ctx.current.dealer.has_left("easier", ctx.current.log.dealt):
            line = remark(ctx, before.spaces, after.spaces, length, PRIZES["correct"])
            if line:
                yield Say(line)
    elif isinstance(event, Ruled):
        yield Say(verdict(ctx, event))
    if isinstance(event, RanOut):
        cause = LIST_ENDED if ctx.current.dealer.dictates else ""
        yield Say(early_end(event, finalists(after), len(after.sides), cause))
    elif after.over:
        yield Say(victory(ctx, finalists(after)[0]))
    if after.over:
        yield from map(Say, closing(ctx, after))


def closing(ctx: Context, position: Position) -> Iterator[str]:
    if rest := places(position.sides, position.spaces, position.finalists):
        yield rest
    yield from (_report(ctx, side) for side in position.sides)


def kind_word(marked: Sequence[Marked], side: Side) -> str:
    verdicts = [(each.answer, m.verdict) for each in marked for m in each.marks if m.side == side.colour]
    perfect = [word for word, verdict in verdicts if verdict == "correct"]
    known = sum(verdict != "wrong" for _, verdict in verdicts)
    if perfect:
        return f"spelled {counted(len(perfect), 'word')} perfectly"
    return f"knew {counted(known, 'word')}" if known else "kept trying"


def _report(ctx: Context, side: Side) -> str:
    kind = f"you {kind_word(ctx.current.log.standing_of(Marked), side)}"
    # A class's lists are too long to read out, and are private to each pupil.
    theirs = (each for each in results(ctx.current.log) if each.player in side.players and not side.title)
    words = listed(to_practise(theirs))
    practice = f" Your words to practise: {words}." if words else ""
    return f"{side.name}, {kind}.{practice}"


def _marks(ctx: Context, marked: Marked, after: Position) -> Iterator[Say]:
    """Children who have checked their own have heard the word, and those who had it are named together."""
    log = ctx.current.log
    was_spelled = any(isinstance(each, WordSpelled) for each in log.steps_of(Marked)[-1].before.open.values())
    perfect = [mark.side for mark in marked.marks if was_spelled and mark.verdict == "correct"]
    if not was_spelled:
        yield spelled_out(marked.answer)
    if perfect:
        names = listed(side_coloured(after.sides, colour).name for colour in perfect)
        yield Say(f"{names}, {ctx.dialogue.pick(_PERFECT)}! Move {PRIZES['correct']}.")
    yield from (_mark(ctx, marked, mark, after) for mark in marked.marks if mark.side not in perfect)


def _mark(ctx: Context, marked: Marked, mark: Mark, after: Position) -> Say:
    name = side_coloured(after.sides, mark.side).name
    space = place(after.spaces[mark.side])
    if mark.verdict == "wrong":
        kind = ctx.dialogue.pick(("not this time", "good try")) if mark.attempt else "next time"
        stays = f" {mark.side.capitalize()} stays on {space}." if at_length(ctx, "stays") else ""
        return Say(f"{name}, {kind}.{stays}")
    move = f"{mark.side.capitalize()} moves {PRIZES[mark.verdict]}, to {space}."
    move = move if at_length(ctx, "marked", mark.side) else f"To {space}."
    if mark.verdict == "correct":
        return Say(f"{name}, {ctx.dialogue.pick(_PERFECT)}! {move}")
    praise = f"{name}, {ctx.dialogue.pick(('nearly there', 'so close', 'very nearly'))}!"
    if mark.attempt in ("", marked.answer):
        return Say(f"{praise} {move}")
    if mark.attempt.lower() != marked.answer.lower() and _is_a_homophone(mark.attempt, marked.answer):
        return Say(f"{praise} You wrote another word that sounds the same. {move}")
    slip = differences(marked.answer, mark.attempt, marked.accept, strict=marked.strict)
    right, written = (text if marked.strict else text.lower() for text in (slip.spelling, mark.attempt))
    shown = "".join(c.upper() if at in slip.positions else c for at, c in enumerate(right))
    return Say(
        f"{praise} You wrote {written}, and it's {shown}. {_tip(slip, spoken=False)}{move}",
        spoken=f"{praise} {_tip(slip, spoken=True)}{move}",
    )


def _is_a_homophone(attempt: str, answer: str) -> bool:
    sounds = set(pronunciations(attempt.lower())) & set(pronunciations(answer.lower()))
    return bool(sounds) and frequency(attempt.lower()) >= _EVERYDAY_WORD_ZIPF


def _tip(slip: Differences, *, spoken: bool) -> str:
    """It names at most two changes, so that a child can remember them."""

    def letters(text: str) -> str:
        return aloud(text) if spoken else text.upper()

    tips = [f"it has {letters(has)} where you put {letters(put)}" for has, put in slip.replaced]
    tips += [f"it also needs {letters(missing)}" for missing in slip.missing]
    for extra in slip.extra:
        which = "the extra" if extra in slip.spelling else "the"
        tips.append(f"it doesn't need {which} {letters(extra)}")
    tips += [f"it goes {letters(pair)}, in that order" for pair in slip.swapped]
    tips += [f"mind the {mark}" for mark in slip.marks]
    tip = ", and ".join(tips[:2])
    return f"{tip[0].upper()}{tip[1:]}. " if tip else ""
