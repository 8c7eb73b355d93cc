"""With --record, keeps each disputed clue as a case for `voice-ref rule`."""

import json
import time
from collections import deque
from pathlib import Path

import numpy as np

from voice_ref._audio.interface import Block
from voice_ref._core.errors import UserError
from voice_ref._core.messages import Disputed
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE
from voice_ref._files.private import make_private_folder, write_private
from voice_ref._files.sound import as_wav

ANNOUNCEMENT = "Recording is on. The sound of any disputed clue will be kept on this computer."
_VERSION = 1
_KEPT_FRAMES = 180 * RATE
_MARGIN_SECONDS = 0.5
_LONGEST_VOICE_SAMPLES = 15 * RATE


class Recorder:
    """Nothing reaches the disk until a clue is disputed."""

    def __init__(self, parent: Path) -> None:
        self.cases = parent / time.strftime("%Y-%m-%d-%H%M%S") / "cases.jsonl"
        self._blocks: deque[Block] = deque()
        self._first = self._end = 0
        # Each player's earliest speech, and when each piece ended.
        self._voices: dict[str, list[tuple[float, Samples]]] = {}
        self._count = 0

    def hear(self, block: Block) -> None:
        self._blocks.append(block)
        self._end += len(block.mic)
        while self._end - self._first > _KEPT_FRAMES:
            self._first += len(self._blocks.popleft().mic)

    def learn(self, player: str, samples: Samples, end: float) -> None:
        pieces = self._voices.setdefault(player, [])
        if sum(len(piece) for _, piece in pieces) < _LONGEST_VOICE_SAMPLES:
            pieces.append((end, samples))

    def rename(self, old: str, new: str | None) -> None:
        if (pieces := self._voices.pop(old, None)) and new:
            self._voices[new] = pieces

    def keep(self, clue: Disputed) -> None:
        first = round((clue.start - _MARGIN_SECONDS) * RATE) - self._first
        last = round((clue.end + _MARGIN_SECONDS) * RATE) - self._first
        voices = {
            player: np.concatenate(earlier)
            for player, pieces in self._voices.items()
            if (earlier := [piece for end, piece in pieces if end <= clue.start])
        }
        if last <= 0 or not voices:
            raise UserError("That clue was not recorded: its sound, or the players' voices, are not to hand.")
        span = slice(max(first, 0), last)
        self._count += 1
        try:
            make_private_folder(self.cases.parent)
            case = {
                "version": _VERSION,
                "id": str(self._count),
                "audio": self._write("heard", np.concatenate([block.mic for block in self._blocks])[span]),
                "playback": self._write(
                    "played", np.concatenate([block.played for block in self._blocks])[span]
                ),
                "answer": clue.answers[0],
                "accept": clue.answers[1:],
                # Numbered, because a name may not do as a file's.
                "players": {
                    player: {"voice": self._write(f"player-{n}", voice)}
                    for n, (player, voice) in enumerate(voices.items(), 1)
                },
            }
            kept = self.cases.read_bytes() if self.cases.exists() else b""
            write_private(self.cases, kept + f"{json.dumps(case, ensure_ascii=False)}\n".encode())
        except OSError as error:
            raise UserError(
                f"That clue could not be recorded in {self.cases.parent}: {error.strerror}. Make room there."
            ) from None

    def _write(self, kind: str, samples: Samples) -> str:
        name = f"{self._count}-{kind}.wav"
        write_private(self.cases.with_name(name), as_wav(samples))
        return name
