"""What the referee says in Block Party."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from voice_ref._core.events import Ended, Event, Judgement, RanOut
from voice_ref._core.log import GameLog
from voice_ref._core.side import listed
from voice_ref._games.block_party.events import (
    BonusWon,
    Built,
    CardDealt,
    ChallengeDrawn,
    Chose,
    Counted,
    Extended,
    Finished,
    Guessed,
    HintUsed,
    SatOut,
    StealCalled,
    Stolen,
)
from voice_ref._games.block_party.hands import Holdings
from voice_ref._games.block_party.ladder import LEVELS, Ladder
from voice_ref._games.block_party.party import CHALLENGES, Party, Round
from voice_ref._language.lines import GAME_OVER, THE_END
from voice_ref._language.text import counted
from voice_ref._referee.context import Context
from voice_ref._referee.talk import at_length

BLOCKS = (
    "Any blocks will do, Lego too. Give each builder about twenty, in five or six colours, such as red, "
    "yellow, green, blue and white."
)
TOPICS = {
    "lego|duplo|cubes|bricks|blocks|colou?rs": BLOCKS,
    r"cards?|what( \w+){1,4} build": "Each Builder picks an object from a secret card: on a phone, on paper, "
    "or on this laptop. With no cards, say referee, cards on the laptop.",
    "steal|token": "When the Guesser misses, the first other player to call steal has one guess. If it's "
    "right, they and the Builder get a point. You have one steal a round, and never for your own build.",
    "bonus|challenge": "Of the builds that were named, the one that best meets the challenge gets a point.",
    "hint": "When two play, some levels earn a hint. The guesser says hint, and the Builder gives one word.",
    "heart|level": "Two players climb ten levels together. A right guess goes up one. A miss, or too many "
    "blocks, costs a heart.",
}
SUMMARY = (
    "Each round, one of you guesses. The others pick an object from their secret cards, and build it from "
    "cubes against the clock. A right guess gives the Guesser and the Builder a point each. After a miss, "
    "call steal to have a guess yourself, once a round. The named build that best meets the challenge gets "
    "a bonus point. Two players work together instead, to climb ten levels before their hearts run out."
)
NAMES_ARE_FIXED = "Names can't change in the middle of this game."
THE_BONUS = "the bonus"
A_BUILD = "{}'s build"
HINTS_ARE_FOR_TWO = "There are hints only when two play, on the Level Track."
NO_HINT_LEFT = "You have no hint to spend. Some levels earn one."
HINT_WHEN_GUESSING = "Ask for your hint when it's time to guess."
NO_LONGER_STOLEN = "{}'s steal no longer counts."
LOSES_THE_BUILDS = "This round's builds would be lost."
LOSES_A_PICK = "An object would have to be picked again."
FOR_TWO = "The Level Track is for two."
TOO_FEW = "These rounds take {} players at least."
SITS_OUT = "{} sits this round out, and is back for the next."
IS_NEEDED = "This round can't go on without {}. Say referee, pause, and we'll wait."
NO_ROUND = "There's no round to sit out."
PICK = "{}, pick an object in secret, and say ready."
WAITING_FOR = "Waiting for {}. Say ready, or say everyone's ready."
NO_CARD = "Waiting for {}. Say ready. Or if you have no cards, tell me."
OFFER_CARDS = "Cards can be printed, or on phones. Or shall I show them on this laptop, to one at a time?"
OTHER_CARDS = "To print cards, run voice-ref print. For phones, stop, and resume with the phones option."
FIRST_TO_LOOK = "Only {} may look at the screen. Pick an object in secret, and say ready."
NEXT_TO_LOOK = "Only {} looks now."
COVERED_CARD = "Only {} may look. Press Enter to turn your card over. Then pick an object, and type ready."
CARD = "{}, pick one: {}"
YOU_WILL_HAVE = "You'll have {} seconds."
TIME_LEFT = "{} left."
BUILD = ("Ready, steady, build!", "Cubes at the ready. Go!", "On your marks. Build!")
NO_GUESSER = "With no Guesser, this round starts again."
NEXT_ROUND = " {}, you build from the next round."
BUILD_ON = "Carry on building, with {} to go."
# Seconds left, and what is said then.
COUNTDOWN = {30: "30 seconds left.", 10: "10 seconds!", 5: "5", 4: "4", 3: "3", 2: "2", 1: "1"}
IS_DONE = "{} is done."
WHAT_WAS_BUILT = ("{}, what has {} built?", "{}, look at {}'s. What is it?")
WHAT_IS_IT = "{}, what is it?"
WHAT_IS_IT_OR_HINT = "{}, what is it? Or say hint."
ONE_GUESS = "One guess, {}. What is it?"
WAS_THAT_A_GUESS = "{}, was that your guess?"
IS_THAT_RIGHT = "{}, is that right?"
DID_THEY_GET_IT = "{}, did {} get it?"
YES_OR_NO = "{}, yes or no?"
STEALS = "{} steals! What is it?"
STEALS_BY_LOT = "A dead heat, so I drew lots. {} steals! What is it?"
# For the first try and the second.
HOW_MANY = ("{0}, how many {1}?", "Just the number of {1}, {0}.")
WHOSE_IS_BEST = {"time": "Who finished first: {}?", "height": "Whose is tallest: {}?"}
# On the phones.
GET_READY = "Pick an object in secret"
BUILD_NOW = "Build it!"
CALL_STEAL = "Know what it is?"
# On the buttons.
READY = "Ready"
DONE = "Done"
PASS = "Pass"
HINT = "Hint"
TURN_OVER = "Turn my card over"
VERDICTS = ("Yes, {} got it", "No, {} missed")
_MISSES = ("Not this time.", "No luck.", "Hard luck.")
WHO_TIED = "A tie between whom?"
ALL_OF_THEM = "All of them"
A_NAME_OR_A_TIE = "Say a name, or a tie. {}"


def challenge(party: Party, now: Round) -> str:
    card = CHALLENGES[now.challenge]
    call = " Call done when you are." if card.measure == "time" else ""
    return (
        f"Round {len(party.played) + 1} of {party.rounds}. {party.guesser} guesses. The challenge is "
        f"{now.challenge}: {card.seconds} seconds, and a bonus for the {card.aim}.{call}"
    )


def verdicts(guesser: str) -> tuple[str, str]:
    return VERDICTS[0].format(guesser), VERDICTS[1].format(guesser)


def call_steal(ctx: Context, thieves: Sequence[str]) -> str:
    """It tells of the miss too, so that a call is listened for from the moment of the Builder's "no"."""
    call = "call steal if you know it." if at_length(ctx, "steal") else "steal?"
    return f"{ctx.dialogue.pick(_MISSES)} {listed(thieves, 'or')}, {call}"


def level(ctx: Context, ladder: Ladder) -> str:
    limits = ladder.limits
    blocks = f"{limits.most_blocks} blocks at most" if limits.most_blocks else "as many blocks as you like"
    aim = "" if ctx.dialogue.count("ladder") else f"{TOPICS['heart|level']} "
    return f"{aim}Level {ladder.level}: {limits.seconds} seconds, and {blocks}."


def standings(position: Party | Ladder) -> str:
    if isinstance(position, Ladder):
        hints = f" and {counted(position.hints, 'hint')}" if position.hints else ""
        return f"Level {position.level}, with {counted(position.hearts, 'heart')}{hints}."
    order = sorted(position.scores.items(), key=lambda entry: -entry[1])
    return f"{', '.join(f'{name} {score}' for name, score in order)}."


def whose_turn(position: Party | Ladder) -> str:
    if position.winners is not None:
        return GAME_OVER
    if isinstance(position, Ladder):
        return f"{position.builder} builds, and {position.guesser} guesses."
    now = position.round
    if now and now.waiting:
        builder = now.waiting[0]
        return (
            f"{builder}'s build may be stolen."
            if now.missed
            else f"{position.guesser} guesses {builder}'s build."
        )
    return f"{position.guesser} guesses, and {listed(position.builders)} build."


def banner(position: Party | Ladder) -> str:
    if isinstance(position, Ladder):
        blocks = position.limits.most_blocks
        return f"Level {position.level}: {f'{blocks} blocks at most' if blocks else 'any number of blocks'}"
    if position.round is None:
        return ""
    name = position.round.challenge
    return f"Round {len(position.played) + 1} of {position.rounds}: {name}, {CHALLENGES[name].aim}"


def act(event: Event, position: Party | Ladder) -> str:
    """It never names an object, which may still be a secret."""
    match event:
        case Guessed() if isinstance(position, Party) and position.round:
            return f"{position.guesser}'s guess at {position.round.waiting[0]}'s build"
        case Guessed():
            return f"{position.guesser}'s guess"
        case Stolen(str(thief)) | StealCalled(thief):
            return f"{thief}'s steal"
        case Stolen():
            return "the steal"
        case Counted():
            return f"{event.player}'s count of {event.count}"
        case Chose():
            return f"{event.player}'s pick"
        case Finished():
            return f"{event.player}'s call of done"
        case ChallengeDrawn():
            return event.challenge
        case SatOut():
            return f"{event.player} sitting out"
        case HintUsed():
            return "the hint"
    return THE_BONUS


def bonus_settled(number: int, players: Sequence[str]) -> str:
    return f"The bonus for round {number} goes to {listed(players) or 'nobody'}."


def announcement(ctx: Context, before: Party | Ladder, event: Event, after: Party | Ladder) -> str:
    if isinstance(event, CardDealt):
        return _card(ctx, event, before.holdings)
    if isinstance(event, Extended):
        return f"We'll play {event.rounds} rounds, so that everybody guesses."
    if isinstance(event, Built):
        return ctx.dialogue.pick(("Stop building!", "Hands off the cubes!"))
    said = []
    if isinstance(event, RanOut):
        said.append(THE_END if isinstance(event, Ended) else "The Building Cards have run out.")
    if isinstance(before, Ladder) and isinstance(after, Ladder):
        said += _ladder_news(ctx, before, event, after)
    elif isinstance(before, Party) and isinstance(after, Party):
        said += _party_news(ctx, before, event, after)
    return " ".join(said)


def _card(ctx: Context, dealt: CardDealt, holdings: Holdings) -> str:
    """The first cards of a game get one line for all."""
    printed = ctx.current.options["cards"] == "printed"
    if not holdings:
        on_paper = [name for name in ctx.players if name not in ctx.roster.phones and printed]
        said = []
        if ctx.roster.phones:
            said.append("Your Building Cards are on your phones.")
        if on_paper:
            said.append(f"{listed(on_paper)}, take a Building Card, and keep it secret.")
        return " ".join(said)
    if dealt.player not in holdings or not (printed or dealt.objects):
        return ""
    return f"{dealt.player}, {'look at your phone for' if dealt.objects else 'take'} another Building Card."


def _party_news(ctx: Context, before: Party, event: Event, after: Party) -> list[str]:
    said = []
    now = before.round
    if isinstance(event, Guessed | Stolen) and now and now.built and after.round:
        builder = now.waiting[0]
        namer = event.thief if isinstance(event, Stolen) else before.guesser
        thing = now.built.objects[builder]
        if event.right:
            cheer = f"{thing[0].capitalize()}!" if thing else ctx.dialogue.pick(("Got it!", "Well spotted!"))
            said.append(f"{cheer} A point each for {namer} and {builder}.")
        elif namer and not after.round.missed:
            said.append(ctx.dialogue.pick(_MISSES))
        if not event.right and not after.round.missed:
            said.append(_reveal(builder, thing))
    elif isinstance(event, BonusWon):
        said.append(
            f"The bonus goes to {listed(event.players)}." if event.players else "No bonus this round."
        )
        said.append(f"The {'scores' if after.winners is None else 'final scores'}: {standings(after)}")
    if winners := after.winners:
        said.append(f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}!")
        said += [f"{name} {words}." for name, words in kind_words(ctx.current.log).items()]
    return said


def kind_words(log: GameLog[Any]) -> dict[str, str]:
    named = Counter[str | None]()
    built = Counter[str]()
    for step in log.steps_of(Judgement):
        before = step.played_from
        event = step.event
        if isinstance(event, Guessed | Stolen) and event.right:
            named[event.thief if isinstance(event, Stolen) else before.guesser] += 1
            built[before.builder if isinstance(before, Ladder) else before.round.waiting[0]] += 1

    def kind_word(name: str) -> str:
        if named[name] > built[name]:
            return f"spotted {counted(named[name], 'build')}"
        return (
            f"built {counted(built[name], 'thing')} that we could guess"
            if built[name]
            else "kept us all guessing"
        )

    return {name: kind_word(name) for name in log.position.players}


def _ladder_news(ctx: Context, before: Ladder, event: Event, after: Ladder) -> list[str]:
    said = []
    if isinstance(event, HintUsed):
        said.append(f"{before.builder}, give a one-word hint.")
    elif isinstance(event, Guessed) and event.right and not after.cleared:
        gains = []
        if after.hearts > before.hearts:
            gains.append(counted(after.hearts - before.hearts, "heart"))
        if after.hints > before.hints:
            gains.append("a hint")
        if after.card_owed:
            gains.append("a Building Card")
        earned = f", and you earn {listed(gains)}" if gains else ""
        said.append(
            f"{ctx.dialogue.pick(('Got it!', 'Yes!', 'Well spotted!'))} Up to level {after.level}{earned}."
        )
    elif isinstance(event, Guessed) and not event.right and before.built:
        said.append(
            "That's too many blocks."
            if event.too_many_blocks
            else ctx.dialogue.pick(("Not this time.", "No luck."))
        )
        said.append(_reveal(before.builder, before.built.objects[before.builder]))
        said.append(
            f"{counted(after.hearts, 'heart')} left." if after.hearts else "That was your last heart."
        )
    if after.cleared:
        said.append(f"Level {len(LEVELS)} is cleared. {listed(after.winners or ())} win together!")
    elif after.winners is not None:
        record = ctx.current.best_level
        comparison = "your best yet!" if after.level > record else f"and your best is {record}."
        said.append(f"You reached level {after.level}, {comparison}")
    return said


def _reveal(builder: str, thing: tuple[str, ...]) -> str:
    return f"The object was {thing[0]}." if thing else f"{builder}, tell us what it was."
