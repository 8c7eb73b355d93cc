"""Vosk as a verifier: a free transcript, then a grammar that sets the answer against real competitors."""

import contextlib
import itertools
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voice_ref._core.errors import UserError
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, WAKE_WORD, Listen
from voice_ref._hearing.recognisers.replies import lettered, with_phrases
from voice_ref._hearing.recognisers.rivals import everyday_words, rivals_of, spellings
from voice_ref._hearing.recognition import Recognition, Scores, Word, answer_among
from voice_ref._language.letters import LETTERS
from voice_ref._language.text import normalise, spoken_words

_COMMON_WORDS = 150
_CLEAR_CONFIDENCE = 0.8
_MOST_SPELLINGS = 8
_UNKNOWN = "[unk]"
# Vosk gives no log chances. The judge is shown those of a plain word, and of one that could be either.
_BOTH_PASSES = Scores(word=-0.5, best_word=-0.5, phones=-1, opening=-0.5, ending=-0.5, lead=5)
_ONE_PASS = Scores(word=-5, best_word=-0.5, phones=-6, opening=-3, ending=-3, lead=-3)
# The words in order, each with Vosk's confidence in it.
_Heard = dict[Word, float]


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        graphs = [path for path in (folder / "graph", folder) if any(path.glob("HCL*.fst"))]
        if not graphs:
            raise UserError(f"There is no Vosk model in {folder}. Name the folder that holds am and graph.")
        # Given a grammar, a model with one fixed graph only logs a warning and carries on without it.
        parts = {path.name for path in graphs[0].iterdir()}
        if not {"HCLr.fst", "Gr.fst"} <= parts or "HCLG.fst" in parts:
            raise UserError(
                f"The Vosk model in {folder} ignores grammars, so it cannot check an answer. "
                'Use one with "small" or "lgraph" in its name.'
            )
        vosk.SetLogLevel(-1)
        try:
            self._model = _open(folder)
        except Exception as error:  # The library raises nothing narrower.
            raise UserError(f"The Vosk model in {folder} is damaged. Unpack it again.") from error

    def prepare(self) -> None:
        """It loads as it is opened, since only that shows whether a model can be used."""

    def knows(self, answer: str) -> bool:
        return any(map(self._as_listed, spellings((answer,))))

    def read(self, samples: Samples, listen: Listen) -> Recognition:
        loud = samples * (0.5 / max(float(np.abs(samples).max()), 1e-4))
        sound = (loud * 32767).astype("<i2").tobytes()
        # A recogniser that is used again carries its clock and its tuning over from the last sound.
        free = _decode(vosk.KaldiRecognizer(self._model, RATE), sound)
        replies = [WAKE_WORD, *(" ".join(spoken_words(phrase)) for phrase in listen.phrases)]
        replies += [*LETTERS, "double"] if listen.letters else []
        # With too few competitors any sound comes back as a listed word, at full confidence.
        common = itertools.islice(everyday_words(), _COMMON_WORDS)
        rivals = [*rivals_of(listen), *(word.text for word in free), *common]
        wanted = [*spellings(listen.answers), *replies, *rivals, _UNKNOWN]
        grammar = list(dict.fromkeys(way for phrase in wanted for way in self._as_listed(phrase)))
        listed = json.dumps(grammar, ensure_ascii=False)
        guided = _decode(vosk.KaldiRecognizer(self._model, RATE, listed), sound) if free else {}
        heard = guided if _favours(guided, replies) else free
        clear = bool(heard) and float(np.mean(list(heard.values()))) >= _CLEAR_CONFIDENCE
        words = lettered(list(heard)) if listen.letters else with_phrases(list(heard), listen)
        return Recognition(words, clear, *_weigh(free, guided, listen.answers))

    verify = read

    def _as_listed(self, phrase: str) -> list[str]:
        """A grammar drops any word outside the model's vocabulary, without an error."""
        return vocabulary_spellings(phrase, lambda word: self._model.vosk_model_find_word(word) >= 0)


def vocabulary_spellings(phrase: str, is_listed: Callable[[str], bool]) -> list[str]:
    """Our words have lost their apostrophes, and Vosk's keep them: "were" is also "we're"."""
    tries = ([w, *(f"{w[:at]}'{w[at:]}" for at in range(1, len(w) + 1))] for w in phrase.split())
    words = [list(filter(is_listed, ways)) for ways in tries]
    return [" ".join(way) for way in itertools.islice(itertools.product(*words), _MOST_SPELLINGS) if way]


def _open(folder: Path) -> Any:
    if str(folder).isascii():
        return vosk.Model(str(folder))
    # On Windows, Vosk cannot open a path with an accent in it.
    with contextlib.chdir(folder):
        return vosk.Model(".")


def _decode(recogniser: Any, sound: bytes) -> _Heard:
    recogniser.SetWords(True)
    recogniser.AcceptWaveform(sound)
    found = json.loads(recogniser.FinalResult()).get("result", [])
    return {
        Word(normalise(word["word"]), round(word["start"] * RATE), round(word["end"] * RATE)): word["conf"]
        for word in found
        if word["word"] != _UNKNOWN
    }


def _favours(guided: _Heard, wanted: Iterable[str]) -> bool:
    pieces = {piece for phrase in wanted for piece in phrase.split()}
    return any(word.text in pieces and confidence >= _CLEAR_CONFIDENCE for word, confidence in guided.items())


def _weigh(free: _Heard, guided: _Heard, answers: tuple[str, ...]) -> tuple[Scores, Word | None]:
    """Sure only when both passes agree: even among competitors, a grammar's confidence is no guard."""
    unaided = answer_among(list(free), answers)
    aided = answer_among(list(guided), answers)
    confidence = min((guided[w] for w in guided if aided and aided.start <= w.start < aided.end), default=0)
    if aided and unaided:
        return _BOTH_PASSES if confidence >= _CLEAR_CONFIDENCE else _ONE_PASS, aided
    if unaided or confidence >= _CLEAR_CONFIDENCE:
        return _ONE_PASS, aided or unaided
    return Scores(), None
