"""What the referee says in Block Party."""

from voice_ref._core.events import Event, RanOut
from voice_ref._core.side import listed
from voice_ref._games.block_party.events import BonusWon, Built, CardDealt, Guessed, HintUsed, Stolen
from voice_ref._games.block_party.hands import Holdings
from voice_ref._games.block_party.ladder import LEVELS, Ladder
from voice_ref._games.block_party.party import CHALLENGES, Party
from voice_ref._referee.table import Table

TOPICS = {
    "steal|token": "When the Guesser misses, the first other player to call steal has one guess. If it's "
    "right, they and the Builder get a point. You have one steal a round, and never for your own build.",
    "bonus|challenge": "Of the builds that were named, the one that best meets the challenge gets a point.",
    "hint": "When two play, some levels earn a hint. The guesser says hint, and the Builder gives one word.",
    "heart|level": "Two players climb ten levels together. A right guess goes up one. A miss, or too many "
    "blocks, costs a heart.",
}
RULES = (
    "Each round, one of you guesses. The others pick an object from their secret cards, and build it from "
    "cubes against the clock. A right guess gives the Guesser and the Builder a point each. After a miss, "
    "call steal to have a guess yourself, once a round. The named build that best meets the challenge gets "
    "a bonus point. Two players work together instead, to climb ten levels before their hearts run out."
)


def standings(position: Party | Ladder) -> str:
    if isinstance(position, Ladder):
        hints = f" and {_counted(position.hints, 'hint')}" * bool(position.hints)
        return f"Level {position.level}, with {_counted(position.hearts, 'heart')}{hints}."
    order = sorted(position.scores.items(), key=lambda entry: -entry[1])
    return f"{', '.join(f'{name} {score}' for name, score in order)}."


def whose_turn(position: Party | Ladder) -> str:
    if position.winners is not None:
        return "The game is over."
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


def announcement(table: Table, before: Party | Ladder, event: Event, after: Party | Ladder) -> str:
    if isinstance(event, CardDealt):
        return _card(table, event, before.holdings)
    if isinstance(event, Built):
        return table.pick("Stop building!", "Hands off the cubes!")
    said = ["The Building Cards have run out."] * isinstance(event, RanOut)
    if isinstance(before, Ladder) and isinstance(after, Ladder):
        said += _ladder_news(table, before, event, after)
    elif isinstance(before, Party) and isinstance(after, Party):
        said += _party_news(table, before, event, after)
    return " ".join(said)


def _card(table: Table, dealt: CardDealt, holdings: Holdings) -> str:
    """The first cards of a game get one line for all."""
    if not holdings:
        on_paper = [name for name in table.players if name not in table.phones]
        lines = ["Your Building Cards are on your phones."] * bool(table.phones)
        return " ".join(
            lines + [f"{listed(on_paper)}, take a Building Card, and keep it secret."] * bool(on_paper)
        )
    if dealt.player not in holdings:
        return ""
    return f"{dealt.player}, {'look at your phone for' if dealt.objects else 'take'} another Building Card."


def _party_news(table: Table, before: Party, event: Event, after: Party) -> list[str]:
    said, now = [], before.round
    if isinstance(event, Guessed | Stolen) and now and now.built and after.round:
        builder = now.waiting[0]
        namer = event.thief if isinstance(event, Stolen) else before.guesser
        thing = now.built.objects[builder]
        if event.right:
            cheer = f"{thing[0].capitalize()}!" if thing else table.pick("Got it!", "Well spotted!")
            said.append(f"{cheer} A point each for {namer} and {builder}.")
        elif namer:
            said.append(table.pick("Not this time.", "No luck.", "Hard luck."))
        if not event.right and not after.round.missed:
            said.append(_reveal(builder, thing))
    elif isinstance(event, BonusWon):
        said.append(
            f"The bonus goes to {listed(event.players)}." if event.players else "No bonus this round."
        )
        said.append(f"The {'final ' * (after.winners is not None)}scores: {standings(after)}")
    if winners := after.winners:
        said.append(f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}!")
    return said


def _ladder_news(table: Table, before: Ladder, event: Event, after: Ladder) -> list[str]:
    said = []
    if isinstance(event, HintUsed):
        said.append(f"{before.builder}, give a one-word hint.")
    elif isinstance(event, Guessed) and event.right and not after.cleared:
        gains = [_counted(after.hearts - before.hearts, "heart")] * (after.hearts > before.hearts)
        gains += ["a hint"] * (after.hints > before.hints) + ["a Building Card"] * after.card_owed
        earned = f", and you earn {listed(gains)}" * bool(gains)
        said.append(f"{table.pick('Got it!', 'Yes!', 'Well spotted!')} Up to level {after.level}{earned}.")
    elif isinstance(event, Guessed) and not event.right and before.built:
        said.append(
            "That's too many blocks." if event.too_many_blocks else table.pick("Not this time.", "No luck.")
        )
        said.append(_reveal(before.builder, before.built.objects[before.builder]))
        said.append(
            f"{_counted(after.hearts, 'heart')} left." if after.hearts else "That was your last heart."
        )
    if after.cleared:
        said.append(f"Level {len(LEVELS)} is cleared. {listed(after.winners or ())} win together!")
    elif after.winners is not None:
        record = table.bests.get(table.playing.group, 0)
        comparison = "your best yet!" if after.level > record else f"and your best is {record}."
        said.append(f"You reached level {after.level}, {comparison}")
    return said


def _reveal(builder: str, thing: tuple[str, ...]) -> str:
    return f"The object was {thing[0]}." if thing else f"{builder}, tell us what it was."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
