"""The scene of one spoken clue: read it, listen, and rule, asking the table where there is doubt."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.intent import OPEN_CLUE, Intent
from voice_ref._core.messages import Chime, Disputed, Learn, Prerender, Say
from voice_ref._core.options import Asking, GameOptions
from voice_ref._core.side import Side, colours_of, listed, players_of
from voice_ref._core.speech import Listen, Match, Utterance
from voice_ref._language import lines
from voice_ref._language.replies import OBJECTIONS, guess_in
from voice_ref._language.text import capitalised
from voice_ref._referee.buttons import ruling_buttons
from voice_ref._referee.claims import Claims
from voice_ref._referee.context import Context
from voice_ref._referee.hinting import acknowledge, rhyme_given
from voice_ref._referee.prompt import Racing
from voice_ref._referee.race import Outcome, Race, Ruling
from voice_ref._referee.scene import Resumed, Scene, Wait
from voice_ref._referee.state.last_clue import CloseCall
from voice_ref._referee.views import note_finisher
from voice_ref._referee.who_said_it import ask_who, reveal_question, who_question

_SAY_AGAIN_SECONDS = 5.0
# The seconds left at which the clock ticks.
_TICKS = (3, 2, 1)


@dataclass(frozen=True)
class Terms:
    seconds: float
    handicap: Mapping[str, float]
    # In place of what the table has chosen.
    asking: Asking | None = None
    # A call that began this long before the invitation counts.
    grace: float = 0


def contest(ctx: Context, clue: Clue, sides: Sequence[Side]) -> Scene[Ruled]:
    """Only `sides` may answer."""
    options = GameOptions.of(ctx.current.options)
    terms = Terms(options.answer_seconds, options.handicap)
    return Contest(ctx, clue, Say(clue.text, is_clue=True), sides, terms).play()


class Contest:
    """The referee reads, and the first to say the word has it. A game adds its own rules in a subclass."""

    def __init__(self, ctx: Context, clue: Clue, reading: Say, sides: Sequence[Side], terms: Terms) -> None:
        self._ctx = ctx
        self._clue = clue
        self._reading = reading
        self._sides = sides
        self._terms = terms
        self._claims = Claims(sides, terms.handicap)
        self._began = ctx.clock.now - terms.grace
        # Moved on by each interruption, so that a pause uses up no head start.
        self._opened = ctx.clock.now
        self._until: float | None = None
        self._waits = sorted(set(self._claims.waits.values()) - {0})
        self._ticks: list[int] = []
        self._asked_again_at: float | None = None
        self._last_chance = False
        self._asked_who = False
        self._close_call: CloseCall | None = None
        # A wrong guess that has had no sign yet of being heard.
        self._unanswered: str | None = None

    def play(self) -> Scene[Ruled]:
        ctx = self._ctx
        answers = self._clue.answers
        prompt = self._prompt()
        listen = prompt.listen
        ctx.dialogue.open(prompt)
        ctx.dialogue.refuse_earlier_taps()
        self._show_who_may_answer()
        ctx.last_clue.clear_finish()
        ctx.conversation.note_clue()
        if ctx.last_clue.in_the_beat:
            # A command cut the beat short.
            ctx.last_clue.note_call(None)
        if self._reading.is_clue:
            ctx.dialogue.forget_heard()
        ruled = yield from self._run()
        ctx.last_clue.note_end(Disputed(answers, self._began, ctx.clock.now))
        if self._asked_who:
            ctx.last_clue.dispute()
        ctx.last_clue.note_call(self._close_call)
        if self._close_call:
            listen = replace(listen, phrases=(*ctx.players, *OBJECTIONS), names=ctx.players)
        for claim in self._claims.standing():
            if claim.match is Match.RIGHT and self._reading.is_clue:
                note_finisher(ctx, claim)
        ctx.dialogue.open(Racing(listen if ctx.voiced else Listen(), prompt.clue, ruled=True))
        return ruled

    def _prompt(self) -> Racing:
        text = self._reading.text
        answers = self._clue.answers
        buttons = ruling_buttons(self._sides, ()) if self._ctx.roster.company.supervised else ()
        return Racing(Listen(answers=answers, clue=text), text, answers, buttons=buttons, takes=self._takes)

    def _run(self) -> Scene[Ruled]:
        ctx = self._ctx
        self._read()
        if self._reading.is_clue and ctx.voiced:
            for line in (f"{capitalised(self._clue.answer)}!", lines.IT_WAS.format(self._clue.answer)):
                ctx.send(Prerender(line))
        while True:
            if self._until is None and not ctx.dialogue.speaking:
                self._until = (
                    max(ctx.clock.now, self._opened + max(self._waits, default=0)) + self._terms.seconds
                )
            cue = yield Wait(self._opened + self._waits[0]) if self._waits else self._wait()
            if isinstance(cue, Utterance) and cue.meaning and cue.meaning.command == "award":
                return self._award(cue.meaning.meant, None)
            if isinstance(cue, Utterance):
                # Utterances that arrive together are all heard before the next tick rules on them.
                self._hear(cue)
                continue
            if isinstance(cue, Resumed):
                self._opened += cue.after
                self._expect_rhymes()
                self._read()
            elif isinstance(cue, Intent) and (appealed := (yield from self._appeal(cue))):
                return appealed
            if self._waits and ctx.clock.now >= self._opened + self._waits[0]:
                self._waits.pop(0)
                ctx.send(Chime.GO)
            if ruled := (yield from self._rule()):
                return ruled
            if self._until is not None and not (
                ctx.dialogue.speaking or ctx.clock.talking or self._claimed()
            ):
                self._fill_the_silence(self._until - ctx.clock.now)

    def _wait(self) -> Wait:
        return Wait(self._until, shown=True)

    def _show_who_may_answer(self) -> None:
        out = [side for side in self._sides if side.colour in self._claims.out]
        left = [side for side in self._sides if side not in out]
        narrowed = self._reading.is_clue and (out or len(left) == 1 < len(self._ctx.sides))
        status = lines.ONLY_ONE_SIDE.format(listed((s.name for s in left), "or")) if left else lines.ALL_OUT
        prompt = replace(
            Racing.of(self._ctx.dialogue.prompt), answering=players_of(left), out=players_of(out)
        )
        self._ctx.dialogue.open(replace(prompt, status=status if narrowed else ""))

    def _fill_the_silence(self, seconds_left: float) -> None:
        if self._unanswered:
            acknowledge(self._ctx, self._unanswered, self._clue.answer)
            self._unanswered = None
        elif self._ticks and seconds_left <= self._ticks[0]:
            self._ticks = [left for left in self._ticks if left < seconds_left]
            self._ctx.send(Chime.TICK)

    def _expect_rhymes(self) -> None:
        prompt = self._ctx.dialogue.prompt
        rhyme = rhyme_given(self._ctx, self._clue.answer)
        self._ctx.dialogue.open(replace(prompt, listen=replace(prompt.listen, rhyme=rhyme)))

    def _read(self) -> None:
        self._ticks = list(_TICKS if self._ctx.voiced else ())
        self._until = None
        self._present()

    def _present(self) -> None:
        self._ctx.dialogue.start_saying(self._reading)

    def _hear(self, utterance: Utterance) -> None:
        late = self._until is not None and utterance.start > self._until
        elapsed = max(0, utterance.start - self._opened)
        if late or utterance.start < self._began or not self._claims.entitled(utterance, elapsed):
            return
        if utterance.match is Match.WRONG:
            self._hear_wrong(utterance)
        else:
            self._claims.add(utterance)
            if utterance.match is Match.RIGHT and utterance in self._claims.standing() and self._claimed():
                self._ctx.dialogue.stop_speaking()

    def _hear_wrong(self, utterance: Utterance) -> None:
        if (guess := self._guess_in(utterance)) is None:
            return
        self._ctx.conversation.note_guess(guess, utterance.speakers)
        self._unanswered = guess if self._reading.is_clue else None
        if self._asked_again_at is not None and utterance.start >= self._asked_again_at:
            # Asked again, they said a wrong word, so their doubtful first try is dropped.
            self._claims.drop_doubtful(utterance.speakers)
            if not self._claims.standing():
                self._asked_again_at = None

    def _guess_in(self, utterance: Utterance) -> str | None:
        ctx = self._ctx
        last_answers = ctx.last_clue.span.answers if ctx.last_clue.span else ()
        return guess_in(utterance, " ".join((self._reading.text, *ctx.players, *last_answers)))

    def _race(self) -> Race:
        options = GameOptions.of(self._ctx.current.options)
        race = Race(self._claims.side_of, options.tie_window_ms / 1000, self._terms.asking or options.asking)
        for claim in self._claims.standing():
            race.hear(claim)
        return race

    def _claimed(self) -> bool:
        return bool(self._claims.standing()) and self._race().final_ruling().outcome is not Outcome.NOBODY

    def _rule(self) -> Scene[Ruled | None]:
        ctx = self._ctx
        race = self._race()
        ruling = race.ruling(ctx.clock.heard_until if ctx.voiced else math.inf)
        timed_out = self._until is not None and ctx.clock.heard_until >= self._until
        if ruling is None:
            all_out = len(self._claims.out) == len(self._sides) and not ctx.dialogue.speaking
            return self._call(race.final_ruling()) if (timed_out or all_out) and not self._claimed() else None
        if ruling.outcome is not Outcome.ASK:
            return self._call(ruling)
        if ruling.word_is_out:
            return (yield from self._settle_who(ruling))
        if self._asked_again_at is not None and timed_out:
            return (yield from self._reveal_and_ask(ruling.players))
        if not ctx.dialogue.speaking:
            self._query_word(ruling.players, ruling.evidence[-1])
        return None

    def _call(self, ruling: Ruling) -> Ruled:
        if ruling.close:
            raced = sum(claim.match is Match.RIGHT for claim in self._claims.standing()) > 1
            self._close_call = CloseCall(ruling.players[0] if ruling.players else None, ruling.rivals, raced)
        return self._award(ruling.players, ruling.word)

    def _query_word(self, players: Sequence[str], latest: Utterance) -> None:
        """Ask for a doubtful word again. If that is no clearer, the others get a last chance."""
        ctx = self._ctx
        name = f", {players[0]}" if len(players) == 1 else ""
        if self._asked_again_at is None:
            self._asked_again_at = ctx.clock.now
            self._until = max(self._until or 0, ctx.clock.now + _SAY_AGAIN_SECONDS)
            ctx.dialogue.start_saying(ctx.dialogue.pick(lines.SAY_AGAIN).format(name))
        elif latest.start >= self._asked_again_at and not self._last_chance:
            self._last_chance = True
            self._until = ctx.clock.now + _SAY_AGAIN_SECONDS
            ctx.dialogue.start_saying(lines.HOLD_THAT.format(name))

    def _settle_who(self, ruling: Ruling) -> Scene[Ruled]:
        """The answer has been said, so nothing is given away by naming it."""
        suspects = ruling.players
        raced = len(self._claims.standing()) > 1
        named = yield from self._ask(who_question(self._clue.answer, suspects, raced=raced), suspects)
        if named is None and len({self._claims.side_of[name] for name in suspects}) > 1:
            named = suspects
        theirs = [claim for claim in ruling.evidence if set(claim.speakers) & set(named or ())]
        return self._award(named or (), (theirs or ruling.evidence)[0])

    def _reveal_and_ask(self, suspects: Sequence[str]) -> Scene[Ruled]:
        named = yield from self._ask(reveal_question(self._clue.answer, suspects), suspects)
        return self._award(named or (), None)

    def _ask(self, question: str, suspects: Sequence[str]) -> Scene[tuple[str, ...] | None]:
        self._ctx.dialogue.stop_speaking()
        self._asked_who = True
        named, sure = yield from ask_who(self._ctx, question, suspects)
        if named and not sure:
            self._asked_who = False
            rivals = tuple(name for name in suspects if name not in named)
            self._close_call = CloseCall(named[0], rivals, raced=False)
        return named

    def _guessers(self) -> list[str]:
        guessers = (name for guess in self._ctx.conversation.guesses for name in guess.speakers)
        return [name for name in dict.fromkeys(guessers) if name in self._claims.side_of]

    def _takes(self, appeal: Intent) -> bool:
        """Whether a command may be about this clue, and not the last ruling."""
        guessed = any(name in self._guessers() for name in appeal.meant or self._guessers())
        return appeal.command == "right" and guessed

    def _appeal(self, appeal: Intent) -> Scene[Ruled | None]:
        guessers = [name for name in appeal.meant or self._guessers() if name in self._claims.side_of]
        if appeal.ruling == OPEN_CLUE and len(guessers) == 1:
            return self._award(guessers, None)
        named = yield from self._ask(reveal_question(self._clue.answer, guessers), guessers)
        # The word is out, so only a guesser can claim it. A voice may have been taken for another's.
        return self._award([n for n in named or () if self._ctx.voiced or n in self._guessers()], None)

    def _award(self, players: Sequence[str], evidence: Utterance | None) -> Ruled:
        """The evidence is the winning word, from which the winner's voice is learnt."""
        ctx = self._ctx
        players = [name for name in players if name in self._claims.side_of]
        colours = colours_of(side for side in self._sides if set(side.players) & set(players))
        ctx.dialogue.stop_speaking()
        ctx.send(Chime.RIGHT if colours else Chime.TIME)
        learn = None
        if evidence and ctx.voiced and len(players) == 1:
            learn = Learn(players[0], evidence.start, evidence.end, presumed=not self._asked_who)
        ctx.enrolment.next_sample(learn)
        if len(colours) != 1:
            return Ruled(self._clue.answer, colours)
        seconds = round(max(0, evidence.start - self._opened), 2) if evidence else None
        return Ruled(self._clue.answer, colours, players[0], seconds)
