"""Have synthetic voices say some of the sentences in a room, and keep what the recogniser writes in WORK.

    python -m training.talk.mishearing CORPORA WORK --count 2200

A stopped run carries on. Training hears those transcripts, and makes the same slips in the other sentences.
"""

import random
import re
import tempfile
from collections import defaultdict

import numpy as np
import soundfile
import soxr
from rapidfuzz.distance import Levenshtein
from scipy import signal

from training.recordings import load_rooms, render_with, work_parser
from training.talk.placing import NAMING
from training.talk.rows import PLAYERS, read_rows
from voice_ref._audio.speech import piper_voice
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._language.text import normalise

_FILE = "misheard.tsv"
_VOICES = ("en_US-kristin-medium", "en_US-norman-medium", "awb", "kal16", "slt", "rms", "en-us", "en-gb+f3")
# A transcript with more of its words wrong than this would teach the network to guess.
_MOST_WRONG_SHARE = 0.4
_CHANGED_SHARE = 0.25


class Mishearing:
    def __init__(self, work, rng):
        self._rng = rng
        self._transcripts = {}
        self._slips = defaultdict(list)
        lines = (work / _FILE).read_text("utf-8").splitlines() if (work / _FILE).exists() else ()
        for says, written in (line.split("\t") for line in lines):
            said = normalise(says).split()
            heard = normalise(written).split()
            if Levenshtein.distance(said, heard) <= max(1, _MOST_WRONG_SHARE * len(said) if said[1:] else 0):
                self._transcripts[says] = written if said[1:] or said == heard else says
                for edit in Levenshtein.opcodes(said, heard):
                    if edit.tag == "replace":
                        pairs = zip(
                            said[edit.src_start : edit.src_end], heard[edit.dest_start :], strict=False
                        )
                        for word, slip in pairs:
                            self._slips[word].append(slip)

    def version(self, row):
        """As the recogniser wrote it, half the time, if it has heard it."""
        heard = row.says in self._transcripts and self._rng.random() < 0.5
        return row._replace(says=self._transcripts[row.says]) if heard else row

    def change(self, says, label):
        """Sometimes with a word or two misheard, but never a name or a number that the label holds."""
        words = says.split()
        kept = normalise(f"{label} {' '.join(PLAYERS)}").split()
        if len(words) < 4 or self._rng.random() > _CHANGED_SHARE:
            return says
        for at in self._rng.sample(range(len(words)), 1 + len(words) // 8):
            word = normalise(words[at])
            if word in self._slips and word not in kept and not re.search(r"\d", label):
                words[at] = self._rng.choice(self._slips[word]) + re.search(r"[,.!?]*$", words[at])[0]
        return " ".join(words)


def main():
    parser = work_parser(__doc__)
    parser.add_argument("--count", type=int, default=2200)
    args = parser.parse_args()
    rng = random.Random(0)
    engine = open_engine("whisper")
    rooms = load_rooms(args.work, "training")
    pipers = {v: piper_voice.renderer(str(args.corpora / "piper" / f"{v}.onnx")) for v in _VOICES if "_" in v}
    rows = [row for row in read_rows() if "{" not in row.says and len(row.says.split()) < 14]
    rows = [row for row in rows if not row.means.startswith((*NAMING, "nickname"))]
    rows = [row for row in rng.sample(rows, len(rows)) if row.means != "nothing" or rng.random() < 0.2]
    path = args.work / _FILE
    done = len(path.read_text("utf-8").splitlines()) if path.exists() else 0
    with tempfile.TemporaryDirectory() as folder, path.open("a", encoding="utf-8", buffering=1) as file:
        for row in rows[done : args.count]:
            voice = rng.choice(_VOICES)
            speed = rng.uniform(0.85, 1.1)
            wave = f"{folder}/speech.wav"
            pipers[voice](row.says, speed, wave) if voice in pipers else render_with(
                voice, row.says, wave, speed
            )
            speech = np.pad(soxr.resample(*soundfile.read(wave), RATE), RATE // 5)
            heard = signal.fftconvolve(speech, rng.choice(rooms)[0, rng.randrange(4), 0])[: len(speech)]
            heard = 0.05 * heard / heard.std() + np.random.default_rng(done).normal(0, 5e-4, len(heard))
            written = engine.read(heard.astype(np.float32), Listen(players=PLAYERS)).written
            print(row.says, " ".join(written.replace("{", "").replace("}", "").split()), sep="\t", file=file)


if __name__ == "__main__":
    main()
