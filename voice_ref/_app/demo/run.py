"""Plays the demo through the real listener and referee, and writes down what happened."""

import itertools
import random
import sys
from contextlib import closing
from pathlib import Path
from queue import Queue

import numpy as np

from voice_ref._app.demo.players import PITCHES, Players
from voice_ref._app.demo.room import SimulatedAudio
from voice_ref._app.planning import load_decks, make_dealer
from voice_ref._app.session import InputEndedError, Session
from voice_ref._app.settings import Settings
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.errors import UserError
from voice_ref._core.messages import Say, Show
from voice_ref._core.speech import RATE
from voice_ref._files.sound import as_wav
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._hearing.sentence_encoder import load_encoder
from voice_ref._language import lines
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup
from voice_ref._ui.screen import Frame
from voice_ref._ui.terminal.plain import notify

_TRACK_SPACES = 10
_SEED = 1
_LONGEST_SECONDS = 900


class _Transcript:
    def __init__(self, card: SimulatedAudio) -> None:
        self._card = card
        self.lines: list[str] = []

    def add(self, who: str, text: str) -> None:
        minutes, seconds = divmod(self._card.now, 60)
        self.lines.append(f"{minutes:.0f}:{seconds:04.1f}  {who}: {text}")
        print(self.lines[-1], file=sys.stdout, flush=True)

    def caption(self, line: Say) -> None:
        self.add("Clue" if line.is_clue else "Referee", line.text)
        if line.text == lines.STAYING:
            # The referee would now wait all night.
            raise InputEndedError

    def notice(self, line: Show) -> None:
        self.add("Screen", line.text)

    def show(self, frame: Frame) -> None:
        if self._card.now > _LONGEST_SECONDS:
            raise UserError("The referee cannot make out the synthetic players. Try another --engine.")


def run_demo(settings: Settings, folder: Path, seed: int | None) -> tuple[Path, Path]:
    """Returns the recording and the transcript."""
    seed = _SEED if seed is None else seed
    engine = load_engine(settings.engine, notify, settings.vosk_folder)
    card = SimulatedAudio(keep=True)
    decks = load_decks((), notify)
    face = settings.options["face"]
    clues = {clue.text: clue for card in decks[face] for clue in card}
    encoder = load_encoder(notify)
    setup = Setup(
        dealer=make_dealer(decks, (), engine.knows),
        game="blurt",
        options={"face": face, "board_length": _TRACK_SPACES},
        seed=seed,
        voiced=True,
        encoder=encoder.adapted if encoder else None,
        teams=tuple((name,) for name in PITCHES),
    )
    transcript = _Transcript(card)
    speech_output = SpeechOutput(
        open_voices(settings.voice, notify), card.playback, RATE, settings.speed, Settings().volume
    )
    with closing(speech_output), closing(open_voices(settings.voice, notify)) as voices:
        if not voices.render("Hello", RATE).any():
            raise UserError("The demo needs a voice. On Debian or Ubuntu: sudo apt install espeak-ng")
        players = Players(card, voices, clues, random.Random(seed), transcript.add)
        room = SpokenIO(card, Listener(engine, encoder=encoder), speech_output, Queue())
        Session(Referee(GAMES, setup), room, [transcript, players]).run()
    return _write(folder, np.concatenate(card.recording or []), transcript.lines)


def _write(folder: Path, samples: np.typing.NDArray[np.float32], said: list[str]) -> tuple[Path, Path]:
    names = (f"voice-ref-demo{f'-{n}' if n > 1 else ''}" for n in itertools.count(1))
    name = next(name for name in names if not any(folder.glob(f"{name}.*")))
    recording = folder / f"{name}.wav"
    transcript = folder / f"{name}.txt"
    try:
        recording.write_bytes(as_wav(samples))
        transcript.write_text("\n".join(said) + "\n", encoding="utf-8")
    except OSError as error:
        raise UserError(
            f"The demo cannot write in {folder}: {error.strerror}. Run it in another folder."
        ) from None
    return recording, transcript
