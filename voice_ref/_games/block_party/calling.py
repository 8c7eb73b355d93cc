"""The race to call a word that is no secret, such as "steal"."""

from collections.abc import Sequence

from voice_ref._core.clue import Clue
from voice_ref._core.messages import Say
from voice_ref._core.side import Side, players_of
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.block_party import lines
from voice_ref._language.replies import is_declaration
from voice_ref._language.text import capitalised
from voice_ref._referee.buttons import Button
from voice_ref._referee.contest import Contest, Terms
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Racing
from voice_ref._referee.scene import Scene

_EAGER_SECONDS = 1.5


def first_to_call(
    ctx: Context, word: str, invitation: str, players: Sequence[str], seconds: float
) -> Scene[tuple[str, ...]]:
    """One player, several who tied, or none."""
    sides = [Side(player, (player,)) for player in players]
    # There is no pause afterwards for objections, so a close call is asked about at once.
    terms = Terms(seconds, {}, "often", grace=_EAGER_SECONDS)
    ruled = yield from _Call(ctx, Clue(word, invitation), Say(invitation), sides, terms).play()
    ctx.last_clue.note_call(None)
    return ruled.sides


class _Call(Contest):
    def _prompt(self) -> Racing:
        button = Button(capitalised(self._clue.answer), players=players_of(self._sides), own=True)
        return Racing(super()._prompt().listen, buttons=[button], question=lines.CALL_STEAL)

    def _hear(self, utterance: Utterance) -> None:
        if utterance.match is Match.WRONG or is_declaration(utterance.text):
            super()._hear(utterance)
