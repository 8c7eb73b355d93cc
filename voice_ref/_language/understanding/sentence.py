"""A sentence in its context: what the network is shown of it, and what each pointer may choose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, get_args

from voice_ref._core.intent import NO_SUCH_RULING, OPEN_CLUE, Moment
from voice_ref._core.side import players_of
from voice_ref._language.names import ways_to_say
from voice_ref._language.tokens import Kind, Token, addresses_the_referee, tokenise
from voice_ref._language.understanding.references import CORRECTIONS, with_references
from voice_ref._language.understanding.situation import Situation

# The parts that a player may have in the talk, by which "she" or "you" can mean them.
PARTS = ("speaker", "subject", "overruled", "proposed", "previous", "mentioned", "implied", "rival")
# What a pointer may choose in place of a word. They come before the words.
UNSAID = (*PARTS, "nothing", "last", "before", "open")

# By place among the unsaid choices and the words.
Players = dict[int, str | None]
Numbers = dict[int, int | None]


def unsaid(name: str) -> int:
    return UNSAID.index(name)


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: Sequence[Token]
    speakers: tuple[str, ...]
    moment: Moment
    situation: Situation

    @classmethod
    def of(cls, text: str, speakers: tuple[str, ...], moment: Moment, situation: Situation) -> Self:
        names = (*players_of(situation.sides), *situation.away)
        others = {
            way: name for nickname, name in situation.nicknames.items() for way in ways_to_say(nickname)
        }
        # A player's own name comes last, and so wins over a nickname that is spelled the same.
        tokens = [
            token if token.player in (None, *names) else replace(token, player=others[token.player or ""])
            for token in tokenise(text, (*others, *names), moment.name in ("roll", "bidding"))
        ]
        return cls(text, with_references(tokens, situation), speakers, moment, situation)

    @property
    def speaker(self) -> str | None:
        return self.speakers[0] if len(self.speakers) == 1 else None

    @property
    def addressed(self) -> bool:
        return addresses_the_referee(self.tokens)

    def player_of(self, token: Token) -> str | None:
        owners = (side.players[0] for side in self.situation.sides if side.colour == token.word)
        return next(owners, None) if token.kind == "colour" else token.player

    @cached_property
    def parts(self) -> tuple[str | None, ...]:
        """Who has each of PARTS."""
        moment, memory = self.moment, self.situation.memory
        winner, other, *_ = (*(memory.winners or ()), None, None)
        request = moment.proposal or memory.request
        proposed = [name for name in request.meant if name != winner] if request else []
        previous = [remark.speaker for remark in memory.remarks if remark.speaker != self.speaker]
        mentioned = [name for remark in memory.remarks for name in remark.named]
        guessers = [guess.speakers for guess in memory.guesses or memory.earlier_guesses]
        guesser = guessers[-1][0] if guessers and len(guessers[-1]) == 1 else None
        return (
            self.speaker,
            moment.subject or winner,
            memory.overruled,
            proposed[0] if proposed else None,
            previous[-1] if previous else None,
            mentioned[-1] if mentioned else None,
            moment.implied or guesser,
            moment.rival or other,
        )

    def context(self) -> list[bool]:
        memory, winners = self.situation.memory, self.situation.memory.winners
        request, last = self.moment.proposal or memory.request, memory.remarks[-1] if memory.remarks else None
        return [
            memory.clue_is_open,
            *(winners is not None and min(len(winners), 2) == count for count in range(3)),
            bool(memory.guesses),
            request is not None,
            request is not None and request.command in CORRECTIONS,
            request is not None and request.ruling == OPEN_CLUE,
            request is not None and request.speakers == self.speakers,
            memory.granted,
            last is not None and last.is_chatter,
            last is not None and last.is_chatter and last.speaker != self.speaker,
            *(name is not None and name == self.speaker for name in self.parts[1:]),
        ]

    def marks(self) -> list[list[bool]]:
        """For each word."""
        cased = any(token.written != token.written.lower() for token in self.tokens)
        players = [self.player_of(token) or token.guesser for token in self.tokens]
        return [
            [
                *(token.kind == kind for kind in get_args(Kind)),
                *(token.mark == mark for mark in ",.!?"),
                *(name is not None and name == player for name in self.parts),
                player is not None and player in players[:at],
                token.ruling is not None and not token.guesser,
                token.ruling is not None and token.ruling == self.situation.memory.topic,
                token.ruling == OPEN_CLUE,
                token.guesser is not None,
                token.kind == "word" and token.written[0].isupper(),
                token.kind == "word" and len(token.word) > 1 and token.written.isupper(),
                token.written.endswith(("'s", "\u2019s")),
                cased,
            ]
            for at, (token, player) in enumerate(zip(self.tokens, players, strict=True))
        ]

    def players(self, *, by_pawn: bool = True) -> Players:
        """None is somebody unnamed."""
        found: Players = {unsaid("speaker"): None, unsaid("nothing"): None}
        found |= {at: name for at, name in enumerate(self.parts) if name}
        for at, token in enumerate(self.tokens, len(UNSAID)):
            if name := (self.player_of(token) if by_pawn else token.player) or token.guesser:
                found[at] = name
        return found

    def other_words(self) -> dict[int, Token]:
        """Any of these may be a name that is new."""
        words = enumerate(self.tokens, len(UNSAID))
        return {at: token for at, token in words if token.kind == "word" and not token.guesser}

    def rulings(self) -> Numbers:
        """None is the last."""
        order, memory = list(self.situation.rulings), self.situation.memory
        request = self.moment.proposal or memory.request
        pleaded = request is not None and request.ruling == OPEN_CLUE and bool(memory.guesses)
        topic = None if memory.topic == self.situation.last_ruling else memory.topic
        found = {unsaid("nothing"): OPEN_CLUE if pleaded else topic, unsaid("last"): None}
        found[unsaid("before")] = order[-2] if order[1:] else NO_SUCH_RULING
        if memory.guesses:
            found[unsaid("open")] = OPEN_CLUE
        found |= dict.fromkeys(self.other_words(), NO_SUCH_RULING)
        marked = enumerate(self.tokens, len(UNSAID))
        return found | {at: token.ruling for at, token in marked if token.ruling is not None}

    def numbers(self) -> Numbers:
        """A one is implied by "a space back"."""
        said = {
            at: token.number for at, token in enumerate(self.tokens, len(UNSAID)) if token.number is not None
        }
        return {unsaid("implied"): 1, unsaid("nothing"): None, **said}
