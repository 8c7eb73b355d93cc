"""The scene of one spoken clue: read it, listen, and rule, asking the table where there is doubt."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.messages import Chime, Disputed, Learn, Say, Show
from voice_ref._core.side import Side, colours_of, listed, players_of, side_with
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._judging.spoken import normalise
from voice_ref._referee.race import Outcome, Race, Ruling
from voice_ref._referee.replies import claims_it, guess_in, who_is_meant, yes_or_no
from voice_ref._referee.showing import note_finisher
from voice_ref._referee.table import Appeal, Floor, Resumed, Scene, Table, Wait
from voice_ref._referee.talk import ask, gather

# A person reading aloud takes a moment to begin, and then about this long a word.
_READER_START_SECONDS = 3.0
_READER_WORD_SECONDS = 0.45
_SAY_AGAIN_SECONDS = 5.0
_RIVAL_CLAIM_SECONDS = 0.4
# A reply of "me" in a voice that could not be placed.
_SOMEBODY = ("",)
_NOBODY = re.compile(r"\b(nobody|no one|noone|none|neither)\b")
_TOGETHER = re.compile(r"\b(tie|tied|draw|both|together|same time)\b")


def contest(
    table: Table,
    clue: Clue,
    sides: Sequence[Side],
    *,
    reader: Side | None = None,
    words: int | None = None,
    one_answer: bool = False,
) -> Scene[Ruled]:
    """Only `sides` may answer. A `reader` reads from the screen; `words` cuts the clue short."""
    reading = Say(" ".join(clue.text.split()[:words]), is_clue=True)
    terms = _Terms(table.options.answer_seconds, table.options.handicap, reader, one_answer)
    return (yield from _Contest(table, clue, reading, sides, terms).play())


def first_to_call(
    table: Table, word: str, invitation: str, players: Sequence[str], seconds: float
) -> Scene[tuple[str, ...]]:
    """Who called a word that is no secret: one player, several who tied, or none."""
    sides = [Side(player, (player,)) for player in players]
    ruled = yield from _Contest(
        table, Clue(word, invitation), Say(invitation), sides, _Terms(seconds, {})
    ).play()
    return ruled.sides


@dataclass(frozen=True)
class _Terms:
    seconds: float
    handicap: Mapping[str, float]
    reader: Side | None = None
    one_answer: bool = False


class _Contest:
    def __init__(self, table: Table, clue: Clue, reading: Say, sides: Sequence[Side], terms: _Terms) -> None:
        self._table = table
        self._clue = clue
        self._reading = reading
        self._text = reading.text
        self._sides = sides
        self._reader = terms.reader
        self._one_answer = terms.one_answer
        self._seconds = terms.seconds
        self._side_of = {player: side.colour for side in sides for player in side.players}
        self._opened = table.now
        self._until: float | None = None
        self._heard: list[Utterance] = []
        # Side to the guess that put it out.
        self._out: dict[str, Utterance] = {}
        self._asked_again_at: float | None = None
        self._last_chance = False
        self._asked = False
        handicap = {normalise(player): seconds for player, seconds in terms.handicap.items()}
        waits = {
            side.colour: max(handicap.get(normalise(name), 0) for name in side.players) for side in sides
        }
        # A head start is over somebody: where all would wait, the least handicapped does not.
        self._head_start = {colour: wait - min(waits.values()) for colour, wait in waits.items()}
        self._go_at = sorted({self._opened + wait for wait in self._head_start.values() if wait})

    def play(self) -> Scene[Ruled]:
        table = self._table
        listen = Listen(answers=self._clue.answers, guesses=self._one_answer)
        floor = Floor(listen, buttons=dict.fromkeys(self._side_of, self._clue.answers))
        if self._reading.is_clue:
            floor = Floor(
                listen, self._text, self._clue.answers, self._reader.players if self._reader else ()
            )
        table.take_floor(floor)
        table.finishers = []
        ruled = yield from self._run()
        table.last_clue = Disputed(self._clue.answers, self._opened, table.now)
        if self._asked:
            table.note_dispute()
        for claim in self._claims():
            if claim.match is Match.RIGHT and self._reading.is_clue:
                note_finisher(table, claim)
        # The ears go on listening for the word, to catch a runner-up for the photo finish.
        table.take_floor(Floor(listen if table.voiced else Listen(), floor.clue))
        return ruled

    def _run(self) -> Scene[Ruled]:
        table = self._table
        self._read()
        while True:
            if self._until is None and not table.speaking:
                self._until = max([table.now, *self._go_at]) + self._seconds
            cue = yield Wait(self._go_at[0]) if self._go_at else Wait(self._until, shown=True)
            if self._go_at and table.now >= self._go_at[0]:
                self._go_at.pop(0)
                table.send(Chime.GO)
            if isinstance(cue, Resumed):
                self._read()
            elif isinstance(cue, Utterance):
                # Utterances that arrive together are all heard before the next tick rules on them.
                self._hear(cue)
                continue
            elif isinstance(cue, Appeal) and (appealed := (yield from self._appeal(cue))):
                return appealed
            if ruled := (yield from self._rule()):
                return ruled

    def _read(self) -> None:
        table = self._table
        if self._reader is None:
            self._until = None
            table.start_saying(self._reading)
        else:
            if not set(self._reader.players) & set(table.phones):
                table.send(Show(f"{self._reader.name} to read aloud: {self._text}"))
            reading = _READER_START_SECONDS + _READER_WORD_SECONDS * len(self._text.split())
            self._until = table.now + reading + self._seconds

    def _hear(self, utterance: Utterance) -> None:
        elapsed = utterance.start - self._opened
        entitled = [
            name
            for name in utterance.speakers
            if name in self._side_of and elapsed >= self._head_start[self._side_of[name]]
        ]
        if not entitled or (self._until is not None and utterance.start > self._until):
            return
        if utterance.match is Match.WRONG:
            self._hear_wrong(utterance)
            return
        self._heard.append(utterance)
        if utterance.match is Match.RIGHT and utterance in self._claims():
            self._table.hush()

    def _hear_wrong(self, utterance: Utterance) -> None:
        guess = guess_in(utterance, self._text)
        if guess is None:
            return
        self._table.floor.appeals |= {"right"}
        if self._asked_again_at is not None and utterance.start >= self._asked_again_at:
            # Asked again, they said another word: so did their doubtful first try.
            self._heard = [
                claim
                for claim in self._heard
                if claim.match is Match.RIGHT or not set(claim.speakers) & set(utterance.speakers)
            ]
            self._asked_again_at = None
        colour = self._sure_side(utterance)
        if not self._one_answer or colour is None or colour in self._out:
            return
        if not any(
            self._sure_side(claim) == colour and claim.start <= utterance.start for claim in self._heard
        ):
            self._put_out(utterance, guess)

    def _put_out(self, utterance: Utterance, guess: str) -> None:
        side = side_with(self._sides, utterance.speakers[0])
        self._out[side.colour] = utterance
        self._table.floor.appeals |= {"was", "undo"}
        line = f"I heard {guess}." if len(self._sides) == 1 else f"{side.verb('is', 'are')} out, on {guess}."
        self._table.start_saying(line)

    def _sure_side(self, utterance: Utterance) -> str | None:
        colours = {self._side_of.get(name) for name in utterance.speakers}
        return colours.pop() if len(colours) == 1 else None

    def _claims(self) -> list[Utterance]:
        def stands(claim: Utterance) -> bool:
            colours = {self._side_of[name] for name in claim.speakers if name in self._side_of}
            return any(colour not in self._out or claim.start < self._out[colour].start for colour in colours)

        return sorted(filter(stands, self._heard), key=lambda claim: claim.start)

    def _rule(self) -> Scene[Ruled | None]:
        table, claims = self._table, self._claims()
        race = Race(self._side_of, table.options.tie_window_ms / 1000)
        for claim in claims:
            race.hear(claim)
        ruling = race.ruling(table.heard_until if table.voiced else math.inf)
        timed_out = self._until is not None and table.heard_until >= self._until
        if ruling is None or ruling.outcome is Outcome.NOBODY:
            all_out = len(self._out) == len(self._sides) and not table.speaking
            if (timed_out or all_out) and (ruling or not claims):
                table.send(Chime.TIME)
                return Ruled(self._clue.answer)
            return None
        if ruling.outcome is not Outcome.ASK:
            return self._award(ruling.players, ruling.evidence[0])
        if ruling.word_is_out:
            return (yield from self._settle_who(ruling, claims))
        if self._asked_again_at is not None and timed_out:
            return (yield from self._ask_who(f"The word was {self._clue.answer}.", ruling.players))
        if not table.speaking:
            self._query_word(ruling.players, claims[-1])
        return None

    def _query_word(self, players: Sequence[str], latest: Utterance) -> None:
        """Ask for a doubtful word again. If that is no clearer, the others get a last chance."""
        table = self._table
        name = f", {players[0]}" if len(players) == 1 else ""
        if self._asked_again_at is None:
            self._asked_again_at = table.now
            self._until = max(self._until or 0, table.now + _SAY_AGAIN_SECONDS)
            table.start_saying(table.pick("Say that again{}?", "Once more{}?").format(name))
        elif latest.start >= self._asked_again_at and not self._last_chance:
            self._last_chance = True
            self._until = table.now + _SAY_AGAIN_SECONDS
            table.start_saying(f"Hold that thought{name}. Anyone else?")

    def _settle_who(self, ruling: Ruling, claims: list[Utterance]) -> Scene[Ruled]:
        """The answer has been said, so nothing is given away by naming it."""
        right = next(claim for claim in claims if claim.match is Match.RIGHT)
        closes = right.start + self._table.options.tie_window_ms / 1000
        rivals = [claim for claim in claims if claim.start <= closes or claim in ruling.evidence]
        sure_sides = {self._sure_side(claim) for claim in rivals}
        if len(sure_sides) == 1 and None not in sure_sides:
            return self._award(right.speakers[:1], rivals[0])
        suspects = tuple(dict.fromkeys(n for claim in rivals for n in claim.speakers if n in self._side_of))
        self._table.hush()
        return (yield from self._ask_who("", suspects, sample=right if len(rivals) == 1 else None, said=True))

    def _ask_who(
        self, preface: str, suspects: Sequence[str], *, sample: Utterance | None = None, said: bool = False
    ) -> Scene[Ruled]:
        table, answer = self._table, self._clue.answer

        def read(reply: Utterance) -> tuple[str, ...] | None:
            text = normalise(reply.text)
            meant = tuple(
                name for name in who_is_meant(reply, table.sides) if not re.search(r"\bnot\b", text)
            )
            if _TOGETHER.search(text) and len(meant) < 2:
                return tuple(suspects)
            if meant:
                return meant
            agreed = yes_or_no(text)
            if _NOBODY.search(text) or (agreed is False and len(suspects) == 1):
                return ()
            if len(suspects) == 1 and (agreed or (claims_it(reply) and suspects[0] in reply.speakers)):
                return tuple(suspects)
            return _SOMEBODY if claims_it(reply) else None

        if len(suspects) == 1:
            question = f"{suspects[0]}, did you say {answer if said else 'that'}?"
        else:
            question = f"Who said {answer if said else 'it'}{'' if sample else ' first'}? Say your name."
        phrases = (*table.players, "me", "I did", "nobody", "a tie", "yes", "no")
        self._asked = True
        named = yield from ask(
            table,
            f"{preface} {question}".strip(),
            read,
            phrases=phrases,
            buttons=dict.fromkeys(self._side_of, ("me",)),
        )
        if named == _SOMEBODY:
            named = yield from ask(table, "And who is that? Just your name.", read, phrases=phrases)
        named = None if named == _SOMEBODY else named
        if named:
            for other in (yield from gather(table, table.heard_until, _RIVAL_CLAIM_SECONDS, longest=2)):
                named += who_is_meant(other, table.sides)
        elif named is None and said and len({self._side_of[name] for name in suspects}) > 1:
            named = tuple(suspects)
        players = [name for name in dict.fromkeys(named or ()) if name in self._side_of]
        if sample and table.voiced and len(players) == 1:
            table.send(Learn(players[0], sample.start, sample.end))
        return self._award(players, sample)

    def _appeal(self, appeal: Appeal) -> Scene[Ruled | None]:
        table = self._table
        if appeal.kind == "right":
            table.hush()
            suspects = [name for name in appeal.players if name in self._side_of] or players_of(self._sides)
            return (yield from self._ask_who(f"The word was {self._clue.answer}.", suspects))
        colour, guess = self._out.popitem()
        if not self._out:
            table.floor.appeals -= {"was", "undo"}
        table.hush()
        table.start_saying(f"{listed(n for n, c in self._side_of.items() if c == colour)}, you're back in.")
        if appeal.players and self._side_of.get(appeal.players[0]) not in (None, colour, *self._out):
            self._put_out(replace(guess, speakers=appeal.players[:1]), guess_in(guess, self._text) or "")
        self._read()
        return None

    def _award(self, players: Sequence[str], evidence: Utterance | None) -> Ruled:
        colours = colours_of(side for side in self._sides if set(side.players) & set(players))
        self._table.hush()
        if colours:
            self._table.send(Chime.RIGHT)
        if len(colours) != 1:
            return Ruled(self._clue.answer, colours)
        seconds = round(evidence.start - self._opened, 2) if evidence else None
        return Ruled(self._clue.answer, colours, players[0], seconds)
