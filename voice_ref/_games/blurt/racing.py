"""What Blurt! adds to the contest for a word: a human reader, one answer each, bids, hints and a robot."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._core.events import Ruled
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Say, Show
from voice_ref._core.side import Side, side_coloured, side_with
from voice_ref._core.speech import Utterance
from voice_ref._games.blurt.options import BlurtOptions
from voice_ref._games.blurt.robot import thinking_seconds
from voice_ref._language import lines
from voice_ref._language.replies import first_of_a_list
from voice_ref._referee.buttons import ruling_buttons
from voice_ref._referee.contest import Contest, Terms
from voice_ref._referee.context import Context
from voice_ref._referee.hinting import next_hint
from voice_ref._referee.prompt import Racing
from voice_ref._referee.scene import Scene, Wait

# A person reading aloud takes a moment to begin, and then about this long a word.
_READER_START_SECONDS = 3.0
_READER_WORD_SECONDS = 0.45
_HINT_SECONDS = 2.5


class BlurtContest(Contest):
    def __init__(
        self, ctx: Context, clue: Clue, sides: Sequence[Side], *, reader: Side | None,
        one_answer: bool = False, bid: int | None = None, waits: Mapping[str, float] | None = None,
    ) -> None:  # fmt: skip
        """A `reader` reads from a screen. A `bid` is for so many words, and has one answer."""
        options = BlurtOptions.of(ctx.current.options)
        reading = Say(" ".join(clue.text.split()[:bid]), is_clue=True)
        terms = Terms(options.answer_seconds, {**(waits or {}), **options.handicap})
        super().__init__(ctx, clue, reading, sides, terms)
        self._reader = reader
        self._one_answer = one_answer or bool(bid)
        # Skipping would dodge a penalty, so it counts as giving up.
        self._binding = bool(bid)
        self._hinted = False
        self._robot = next((side for side in sides if side.robot), None)
        self._robot_thinks = thinking_seconds(ctx, self._robot) if self._robot else math.inf

    def _prompt(self) -> Racing:
        prompt = super()._prompt()
        roster = self._ctx.roster
        prompt = replace(
            prompt, listen=replace(prompt.listen, guesses=self._one_answer), binding=self._binding
        )
        if self._reader is None:
            return prompt
        readers = self._reader.players
        phones = tuple(roster.seats[name] for name in readers if name in roster.phones)
        buttons = ruling_buttons(self._sides, readers)
        return replace(prompt, buttons=buttons, readers=readers, readers_phones=phones)

    def _present(self) -> None:
        ctx = self._ctx
        reader = self._reader
        text = self._reading.text
        if reader is None:
            return super()._present()
        phones = Racing.of(ctx.dialogue.prompt).readers_phones
        if not any(ctx.roster.seats.get(name) in phones for name in reader.players):
            ctx.send(Show(lines.READ_ALOUD.format(reader.name, text), private=True))
            if ctx.setup.screen:
                ctx.send(Show(lines.READ_FROM_THE_TERMINAL.format(reader.name)))
        reading = _READER_START_SECONDS + _READER_WORD_SECONDS * len(text.split())
        self._until = ctx.clock.now + reading + self._terms.seconds

    def _hint_at(self) -> float | None:
        wanted = self._ctx.current.options.get("hints") and not self._binding and not self._hinted
        return self._until - self._terms.seconds / 2 if wanted and self._until else None

    def _wait(self) -> Wait:
        """A typed game's clock moves only when it is waited for."""
        sooner = min(self._hint_at() or math.inf, self._robot_at())
        is_sooner = self._until is not None and sooner < self._until and not self._ctx.voiced
        return Wait(sooner, shown=True, ends=self._until) if is_sooner else super()._wait()

    def _robot_at(self) -> float:
        """It never answers while the referee is still asking about somebody's word."""
        if self._until is None or self._claims.standing() or self._robot_thinks >= self._terms.seconds:
            return math.inf
        return self._until - self._terms.seconds + self._robot_thinks

    def _rule(self) -> Scene[Ruled | None]:
        if self._robot and self._ctx.clock.heard_until >= self._robot_at():
            return self._award(self._robot.players, None)
        return (yield from super()._rule())

    def _fill_the_silence(self, seconds_left: float) -> None:
        ctx = self._ctx
        hint_at = self._hint_at()
        if not hint_at or ctx.clock.now < hint_at or self._until is None:
            return super()._fill_the_silence(seconds_left)
        self._hinted = True
        if hint := next_hint(ctx, self._clue.answer):
            ctx.dialogue.start_saying(hint)
            self._until += _HINT_SECONDS
            self._expect_rhymes()

    def _hear(self, utterance: Utterance) -> None:
        super()._hear(first_of_a_list(utterance, self._clue.answers) if self._one_answer else utterance)

    def _hear_wrong(self, utterance: Utterance) -> None:
        super()._hear_wrong(utterance)
        if self._one_answer and self._guess_in(utterance) is not None:
            self._put_out(utterance)

    def _put_out(self, utterance: Utterance) -> None:
        if self._claims.put_out(utterance):
            side = side_with(self._sides, utterance.speakers[0])
            guess = self._guess_in(utterance)
            self._show_who_may_answer()
            alone = len(self._sides) == 1
            self._ctx.dialogue.start_saying(
                lines.I_HEARD.format(guess) if alone else lines.OUT.format(side.verb("is", "are"), guess)
            )

    def _takes(self, appeal: Intent) -> bool:
        if appeal.command == "skip":
            return self._binding
        if appeal.command in ("award", "nobody", "undo"):
            return bool(self._claims.out)
        return super()._takes(appeal)

    def _appeal(self, appeal: Intent) -> Scene[Ruled | None]:
        if appeal.command == "right":
            return (yield from super()._appeal(appeal))
        if appeal.command != "skip":
            self._let_back_in(appeal)
        elif set(appeal.speakers) & set(self._claims.side_of):
            return self._award((), None)
        else:
            self._ctx.dialogue.start_saying(lines.ONLY_THE_BIDDER.format(self._sides[0].name))
        self._read()
        return None

    def _let_back_in(self, appeal: Intent) -> None:
        """The last side to go out. If the wrong guess was somebody else's, they go out instead."""
        colour, guess = self._claims.out.popitem()
        self._show_who_may_answer()
        self._ctx.dialogue.start_saying(lines.BACK_IN.format(side_coloured(self._sides, colour).name))
        if appeal.command == "award" and appeal.meant and self._claims.side_of.get(appeal.meant[0]) != colour:
            self._put_out(replace(guess, speakers=appeal.meant[:1]))
