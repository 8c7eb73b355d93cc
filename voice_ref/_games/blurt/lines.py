"""What the referee says in Blurt!."""

from collections.abc import Iterable

from voice_ref._core.events import Event, RanOut, Ruled
from voice_ref._core.side import Side, listed, people_of, side_coloured
from voice_ref._games.blurt.levels import Help
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._games.blurt.rules import (
    MOST_UNANSWERED,
    Bid,
    Challenged,
    Offer,
    Opening,
    OpeningRolled,
    Over,
    Position,
    Rolled,
    Showdown,
    Takeover,
    TieBreak,
    Turn,
)
from voice_ref._games.track.commentary import remark
from voice_ref._games.track.lines import early_end, place, verdict, victory
from voice_ref._games.track.praise import places, praise
from voice_ref._language.lines import GAME_OVER, IT_WAS
from voice_ref._language.text import capitalised, counted, sentences
from voice_ref._referee.context import Context
from voice_ref._referee.talk import at_length, chatty

_HIGHEST_ROLL = 6

TOPICS = {
    r"show ?down": "Land on another pawn, and you two play one clue alone. The winner keeps the space. "
    "The loser goes back to where the newcomer came from.",
    r"take ?over|challenge|own colou?r": "Land on your own colour, and you may challenge anyone ahead of you "
    "to one clue. Win, and you swap places. Lose, and nothing changes.",
    r"\btie": "When it's too close to call, only those who tied play a new clue, for the same roll.",
    r"\bbid": "On a six, I say how many words the clue has, and you call out how few you need. The lowest "
    "bidder hears that many and has one answer: six forward if it's right, six back if not.",
    r"one answer": "With one answer, your first wrong guess puts you out until the next clue.",
    r"handicap|head start": "Players with a handicap must wait for the beep before their answers count. "
    "Say, for instance: referee, give green a three second handicap.",
}
OPENING_ROLL = "{}, roll to see who reads."
YOUR_ROLL = ("{}, roll the die.", "Your roll, {}.", "{} to roll.")
ROLL_AGAIN = "Roll the die, and tell me the number, from one to six."
OFFER_HELP = "Shall I mix in a few solo clues for {}?"
HOW_TO_HELP = "For a few solo clues, type: referee, help {} along."
TAKE_OVER_WHOM = "Who: {}?"
BIDDING = "Bidding! This clue has {}. How few do you need?"
BID_RANGE = "A bid must be from 1 to {}. Any lower?"
ONLY_ONE = "Only 1 is left. Anyone?"
ANY_LOWER = ("Any lower?", "Who dares go lower?")
ANYONE_ELSE = "Anyone else?"
WHO_BID = "Who bid {}?"
BID_AGAIN = "Bid again, please."
WHO_BIDS_LOWEST = "Bidding: who needs the fewest words?"
CHALLENGE = "Challenge {}"
STAY = "Stay here"
PASS = "Pass"
NO_BIDS = "No bids, so it's open to all."
NO_ROLL_TO_UNDO = "There's no called roll to undo."
LEVELS = {
    None: "{} plays like everybody else.",
    "head start": "{} gets a head start. The rest of you, wait for the beep.",
    "easier": "{} gets some easier clues.",
    "solo": "{} gets a solo clue now and then.",
    "auto": "{} gets some easier clues, and a solo one when it's needed.",
}
WARM_UP = "First, a warm-up. Or say skip. Shout the word as soon as you know it, even while I'm reading."
YOUR_WARM_UP = "Just you, {}."
WARM_UP_WON = "{}, yes!"
WARM_UP_AGAIN = "{}, yes. Now you shout it, {}."
# One follows each clue. A table that skips still hears the last.
WARM_UP_TIPS = (
    "If I ever give a word to the wrong person, say: no, me.",
    "To talk to me, start with referee. Like: referee, help.",
)
NOW_FOR_REAL = "Now, everybody: the first to shout it moves."
ROBOT_PLAYS = "You're up against {}, on {}."
WHICH_TOPIC = "Tell me the topic. For instance: referee, questions about dinosaurs."
CANNOT_SEARCH = "I can't search my clues until a spoken game has downloaded my language model."
NOTHING_ON_TOPIC = "Sorry, I have nothing near {}."
BID_WON = "{} alone, in {}. One answer."


def topic_found(topic: str, count: int) -> str:
    return f"I have {counted(count, 'clue')} near {topic}, to come first."


def bid(ctx: Context, bidder: Side, words: int) -> str:
    return f"{bidder.verb('bids', 'bid')} {words}. {ctx.dialogue.pick(ANY_LOWER)}"


def summary(options: BlurtOptions) -> str:
    guesses = "You get one guess a clue." if options.one_answer else "Wrong guesses are free."
    return (
        "Each turn has a roll and a clue. Shout the word as soon as you know it, even during the reading. "
        f"{guesses} The first to say it moves the roll. "
        "Land on another pawn, and you two duel for the space. "
        "Land on your own colour, and you may challenge anyone ahead to swap places. "
        f"The first to space {options.board_length} wins. To talk to me, begin with referee."
    )


def turn(ctx: Context, position: Position, stage: Turn, helped: Help | None) -> str:
    """The roll goes unsaid once the table knows the game, if a screen shows the die."""
    if at_length(ctx, "turn"):
        forms = ("For {}.", "This one's worth {}.", "Playing for {}.", "Up for grabs, {}.")
        prize = ctx.dialogue.pick(forms).format(counted(stage.roll, "space"))
    else:
        prize = "" if ctx.setup.screen and position.options.dice == "referee" else f"{stage.roll}!"
    if helped and helped.alone:
        hush = " Everybody else, hush!" if at_length(ctx, "solo") else ""
        return f"Just for {helped.side.name}.{hush} {prize}".strip()
    return f"{sitting_out(position)} {prize}".strip() if position.reader_sits_out else prize


def takeover(ctx: Context, side: Side, rivals: str, choices: int) -> str:
    if at_length(ctx, "takeover"):
        return f"{side.name}, that's your own colour. Challenge {rivals} to a takeover?"
    return f"{side.name}, challenge {rivals if choices == 1 else 'anyone'}?"


def sitting_out(position: Position) -> str:
    verbs = ("reads", "read") if position.options.reader == "human" else ("sits out", "sit out")
    return f"{_side(position, position.reader).verb(*verbs)}."


def tie_break(position: Position, stage: TieBreak) -> str:
    return f"{_another(stage) or 'Tie-break'}, for {_names(position, stage.sides)} only."


def duel(ctx: Context, position: Position, stage: Showdown | Takeover) -> str:
    one, other = (_side(position, colour).name for colour in position.may_answer)
    kind = type(stage).__name__
    if at_length(ctx, "duel"):
        return f"{_another(stage) or kind}: {one} against {other}. Nobody else."
    return f"{_another(stage)}." if stage.unanswered else f"{kind} with {other}!"


def whose_turn(position: Position) -> str:
    match stage := position.stage:
        case Opening():
            return "You're rolling to see who reads first."
        case TieBreak():
            return f"It's a tie-break for {_names(position, stage.sides)}."
        case Showdown() | Takeover():
            return f"It's a {type(stage).__name__.lower()} between {_names(position, position.may_answer)}."
        case Offer():
            return f"{_side(position, stage.side).name} may make a takeover."
        case Over():
            return GAME_OVER
    if position.reader_sits_out:
        return f"{sitting_out(position)} Everybody else may answer."
    if position.options.dice == "table":
        return f"Everybody may answer. {_side(position, position.reader).verb('rolls', 'roll')}."
    return "Everybody may answer."


def unplayed(position: Position) -> str:
    """Of a contest that a correction has brought about, in a turn that is long over."""
    match stage := position.stage:
        case Showdown():
            newcomer = _side(position, stage.newcomer)
            holder = _side(position, stage.holder)
            return f"{newcomer.name} would have had a showdown with {holder.name}, so stopped just behind."
        case TieBreak():
            return "It's too late for a tie-break, so nobody moved for it."
    return ""


def void(position: Position) -> str:
    """Of a contest that was played here, and that a correction has done away with."""
    kind = {Showdown: "showdown", Takeover: "takeover", TieBreak: "tie-break"}.get(type(position.stage))
    return f"The {kind} between {_names(position, position.may_answer)} no longer counts." if kind else ""


def act(event: Event, position: Position) -> str:
    match event:
        case OpeningRolled():
            return "the opening rolls"
        case Rolled():
            return f"the roll of {event.roll}"
        case Challenged():
            return f"challenging {_side(position, event.target).name}" if event.target else "staying put"
        case Bid():
            return f"{event.player}'s bid of {event.words}"
    return ""


def announcement(ctx: Context, before: Position, event: Event, after: Position) -> str:
    match event:
        case OpeningRolled():
            rolls = ", ".join(f"{_side(after, colour).name} {roll}" for colour, roll in event.rolls.items())
            if isinstance(after.stage, Opening):
                return f"The rolls: {rolls}. {_names(after, after.stage.contenders)} roll again."
            return f"The rolls: {rolls}. {_side(after, after.reader).verb('goes', 'go')} first."
        case Challenged(None) if at_length(ctx, "declined"):
            return ctx.dialogue.pick(("No takeover.", "Playing it safe."))
        case RanOut() if isinstance(after.stage, Over):
            leading = [_side(after, colour) for colour in after.stage.winners]
            return sentences(early_end(event, leading, len(after.sides)), _closing(ctx, after))
        case Ruled():
            return sentences(_ruling(ctx, before, event, after), _commentary(ctx, before, after))
    return ""


def _ruling(ctx: Context, before: Position, ruled: Ruled, after: Position) -> str:
    """Once a side has heard which pawn to move, an ordinary move takes four words."""
    plain = (
        isinstance(before.stage, Turn | TieBreak) and not isinstance(after.stage, Over) and not ruled.bidder
    )
    if ctx.last_clue.close_call:
        # The word and the winner have just been said.
        return _consequence(ctx, before, ruled, after) if ruled.sides or before.spaces != after.spaces else ""
    if not ruled.sides and not ruled.bidder and before.spaces == after.spaces and not at_length(ctx, "miss"):
        return IT_WAS.format(ruled.answer)
    if not plain or len(ruled.sides) != 1 or at_length(ctx, "move", ruled.sides):
        return sentences(verdict(ctx, ruled), _consequence(ctx, before, ruled, after))
    who = ruled.player or _side(after, ruled.sides[0]).name
    space = after.spaces[ruled.sides[0]]
    if ruled.seconds is not None and ctx.last_clue.photo_finish:
        where = "" if ctx.setup.screen else f", to {space}"
        return f"{capitalised(ruled.answer)}! {who}, by a whisker{where}."
    forms = ("{}.",) if ctx.setup.screen else ("{}, to {}.", "{} reaches {}.", "{}'s on {}.")
    return f"{capitalised(ruled.answer)}! {ctx.dialogue.pick(forms).format(who, space)}"


def _commentary(ctx: Context, before: Position, after: Position) -> str:
    if isinstance(after.stage, Over):
        return _closing(ctx, after)
    settled = not isinstance(after.stage, Showdown | TieBreak)
    return (
        remark(ctx, before.spaces, after.spaces, after.options.board_length, _HIGHEST_ROLL) if settled else ""
    )


def _closing(ctx: Context, after: Position) -> str:
    rulings = ctx.current.log.standing_of(Ruled)
    winners = after.stage.winners if isinstance(after.stage, Over) else ()
    kind_words = praise(people_of(after.sides), rulings, timed=ctx.voiced) if rulings else ""
    return sentences(places(after.sides, after.spaces, winners), kind_words)


def _consequence(ctx: Context, before: Position, ruled: Ruled, after: Position) -> str:
    stage = before.stage
    moved = [colour for colour, space in after.spaces.items() if space != before.spaces[colour]]
    if type(after.stage) is type(stage) or isinstance(after.stage, TieBreak):
        return ""
    if isinstance(stage, Takeover):
        if not moved:
            return "The takeover fails, and nothing changes." if at_length(ctx, "held") else "No swap."
        if at_length(ctx, "swap"):
            return f"Swap pawns: {listed(f'{colour} to {after.spaces[colour]}' for colour in moved)}."
        return "Swap pawns!"
    if isinstance(stage, Showdown):
        keeper = stage.holder if moved == [stage.newcomer] else stage.newcomer
        back = f"{moved[0].capitalize()} goes back to {place(after.spaces[moved[0]])}."
        stays = f"{_side(after, keeper).verb('keeps', 'keep')} the space."
        return (
            f"{stays} {back}" if not ruled.sides or at_length(ctx, "showdown") else back.replace(" goes", ",")
        )
    if not ruled.sides and ruled.bidder:
        where = place(after.spaces[ruled.bidder])
        return f"{ruled.bidder.capitalize()} {'goes back to' if moved else 'stays on'} {where}."
    if not moved:
        return "Nobody moves."
    colour = moved[0]
    space = after.spaces[colour]
    if isinstance(after.stage, Over):
        line = f"{colour.capitalize()} crosses the line. " if chatty(ctx) else ""
        return line + victory(ctx, _side(after, colour))
    steps = space - before.spaces[colour]
    forms = ("{0} goes to {2}",) if steps == space else ("{} moves {}, to {}", "{} goes on {}, to {}")
    move = ctx.dialogue.pick(forms).format(colour.capitalize(), steps, space)
    return f"{move}, and lands on {after.stage.holder}!" if isinstance(after.stage, Showdown) else f"{move}."


def _another(stage: TieBreak | Showdown | Takeover) -> str:
    if stage.unanswered == MOST_UNANSWERED - 1:
        return "Last try"
    return "Another clue" if stage.unanswered else ""


def _side(position: Position, colour: str) -> Side:
    return side_coloured(position.sides, colour)


def _names(position: Position, colours: Iterable[str]) -> str:
    return listed(_side(position, colour).name for colour in colours)
