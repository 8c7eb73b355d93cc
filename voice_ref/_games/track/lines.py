"""What the referee says about the track, and about a spoken clue."""

from collections.abc import Iterable, Sequence

from voice_ref._core.events import Ended, RanOut, Ruled
from voice_ref._core.side import Side, listed, side_coloured
from voice_ref._games.track.board import START, Spaces
from voice_ref._language.lines import IT_WAS, TEAM_TITLE, THE_END
from voice_ref._language.text import capitalised
from voice_ref._referee.context import Context
from voice_ref._referee.talk import chatty

YOUR_LATE_PAWN = "{}, you're {}, from the start."
YOUR_LATE_TEAM = "{}, you're with {}, on {}."
BACK_ON = "Welcome back, {}. You're {}, on {}."
FAREWELL_AND_PAWNS = "Goodbye, {}. Take {} off the board."
SITTING_OUT = "I'll keep your place, {0}. Say referee, {0} is back."
CANNOT_KEEP_A_PLACE = "I can only keep a place for a pawn on the track. Say referee, pause, and we'll wait."
COLOURS_ARE_FIXED = "Colours can't change in the middle of a game."
THE_COLOURS = "The pawns are {}."
NO_TEAMS = "{} has no teams."
WHO_IS_IN_THE_TEAM = "Name the players of one team."
TEAM_LOSES_A_PLACE = "A team takes the pawn that is further back, so {} would go from {} to {}. Go ahead?"
A_TEAM = "{} are a team, on {}."
TO_GO = "{} on {}, with {} to go."
MOVED = "{} goes to {}."
GOES_BACK = "{} goes back to {}."
SPACE_TAKEN = "{} is taken. "
WHOSE_PAWN = "Whose pawn?"
HOW_TO_MOVE = "Tell me how far. For instance: referee, move green forward two."
NO_PAWNS = "There are no pawns to move."
NOT_OVER_THE_LINE = "The finish is {}, and that has to be won."


def whose_pawns(sides: Iterable[Side]) -> str:
    """A team that is called after its pawn needs to be told who is in it."""
    return " ".join(
        f"{side.title}: {listed(side.players)}."
        if side.title == TEAM_TITLE.format(side.colour.capitalize())
        else f"{side.verb('is', 'are')} {side.colour}."
        for side in sides
    )


def place(space: int) -> str:
    return "the start" if space == START else str(space)


def standings(sides: Sequence[Side], spaces: Spaces) -> str:
    if not any(spaces.values()):
        return "Everyone is on the start."
    order = sorted(sides, key=lambda side: -spaces[side.colour])
    return " ".join(f"{s.title or f'{s.name}, {s.colour}'}, on {place(spaces[s.colour])}." for s in order)


def verdict(ctx: Context, ruled: Ruled) -> str:
    word = capitalised(ruled.answer)
    if len(ruled.sides) > 1:
        names = listed(side_coloured(ctx.sides, colour).name for colour in ruled.sides)
        return f"{word}! {ctx.dialogue.pick(('A dead heat between', 'Too close to call between'))} {names}."
    if not ruled.sides:
        return ctx.dialogue.pick((IT_WAS, "The word was {}.", "I was after {}.")).format(ruled.answer)
    forms: tuple[str, ...] = (
        "{word}! {who} has it.",
        "{who}, with {answer}!",
        "{word}, yes, {who}!",
        "{word} it is, {who}!",
    )
    forms = forms if chatty(ctx) else ("{word}! {who}.",)
    if ruled.seconds is not None and ctx.last_clue.photo_finish:
        forms = ("{word}! {who}, by a whisker.", "{word}! {who} was just ahead.")
    who = ruled.player or side_coloured(ctx.sides, ruled.sides[0]).players[0]
    return ctx.dialogue.pick(forms).format(word=word, answer=ruled.answer, who=who)


def victory(ctx: Context, winner: Side) -> str:
    cheer = ctx.dialogue.pick((" Well played, everyone.", " What a game!"))
    line = f"{winner.verb('wins', 'win')}!"
    return line + cheer if chatty(ctx) else line


def early_end(event: RanOut, leading: list[Side], sides: int, ran_out: str = "") -> str:
    cause = THE_END if isinstance(event, Ended) else ran_out or "The deck has run out of clues."
    if len(leading) == 1:
        return f"{cause} Furthest along, {leading[0].verb('wins', 'win')}!"
    if len(leading) == sides:
        return f"{cause} It's a draw."
    return f"{cause} {listed(side.name for side in leading)} share the win!"
