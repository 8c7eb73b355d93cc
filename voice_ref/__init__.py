"""An offline voice referee for party games. These names are public: docs/api.md has examples.

Imports are put off until they are needed, because the sound and speech processes import this file too.
"""

import os
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError

__all__ = ["Clue", "Ruling", "TypedGame", "UserError", "judge_spelling", "read_deck", "rule"]

# onnxruntime reads this as it loads. Every process of ours imports this file first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_File = str | PathLike[str]


def read_deck(path: _File) -> list[Clue]:
    """The clues in a file. A row that is left out, or a guess about the columns, gives a warning."""
    from voice_ref._decks import reading

    return reading.read_deck(Path(path), warnings.warn)


def judge_spelling(answer: str, attempt: str, *, accept: Sequence[str] = (), strict: bool = False) -> str:
    """As Blurt! Junior marks it: "correct", "misspelled", "wrong", or "ask" where a person must say.

    When `strict`, only the answer or an alternative, exactly as given, is "correct".
    """
    from voice_ref._language.spelling import judge

    return judge.judge_spelling(answer, attempt, accept, strict=strict).value


class Ruling(NamedTuple):
    outcome: Literal["won", "tie", "ask", "nobody"]
    # The winner, the tied players, or those to ask about.
    players: tuple[str, ...]


def rule(
    audio: _File,
    answer: str,
    voices: Mapping[str, _File],
    *,
    accept: Sequence[str] = (),
    playback: _File | None = None,
    engine: str = "auto",
) -> Ruling:
    """Who first said the answer in a recording. `voices` holds a sentence or two from each player."""
    from voice_ref._app.rule import rule_on_one

    players = {name: {"voice": str(path)} for name, path in voices.items()}
    case = {"audio": str(audio), "answer": answer, "accept": list(accept), "players": players}
    ruling = rule_on_one(case | {"playback": playback and str(playback)}, engine)
    return Ruling(ruling["outcome"], tuple(ruling["players"]))


class TypedGame:
    """A referee that takes the lines of `voice-ref --typed`. It has no clock, and saves nothing."""

    def __init__(
        self,
        players: Sequence[str],
        *,
        game: str = "blurt",
        deck: Sequence[Clue] | None = None,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        """A player such as "Bo+Cy" is a team. `options` are the rules of config.toml."""
        from voice_ref._app.scripted import ScriptedGame

        self._game = ScriptedGame(players, game, deck, seed, options or {})

    def type(self, line: str) -> list[str]:
        """What the referee says in reply. An empty line lets the time run out."""
        return self._game.type(line)

    @property
    def transcript(self) -> list[str]:
        """All that the referee has said, from its first words."""
        return list(self._game.transcript)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's space on the track, or their points. Two who climb the Level Track have its level."""
        return self._game.scores

    @property
    def winners(self) -> tuple[str, ...] | None:
        """None while the game goes on."""
        return self._game.referee.view().winners
