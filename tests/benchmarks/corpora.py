"""Tiny stand-ins for the corpora that the benchmarks read: each has the real layout, and our own contents."""

import itertools
import zlib

import numpy as np
import soundfile
import soxr

from tests.support.virtual_card import RATE, synthetic

# One of flite's voices, and how much faster and higher it is played.
PEOPLE = [("slt", 1), ("rms", 1), ("awb", 1), ("kal16", 1), ("slt", 1.15), ("rms", 0.87)]
WORDS = ("yes", "seven", "happy", "window")
SENTENCES = ("we walked to the market", "she found a yellow basket")


def _record(path, text, person):
    voice, speed = person
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.pad(soxr.resample(synthetic(text, voice), RATE * speed, RATE), RATE // 10), RATE)


def write_speech_corpora(folder):
    """As training/corpora.py describes them, with only adults, who are all for measuring."""
    for (n, person), word, take in itertools.product(enumerate(PEOPLE), WORDS, range(3)):
        _record(folder / "speech_commands_v0.02" / word / f"{2 * n:08x}_nohash_{take}.wav", word, person)
    _write_speechocean(folder / "speechocean762")
    (folder / "hillenbrand/kids").mkdir(parents=True)


def _write_speechocean(folder):
    measuring = (name for name in map(str, range(5000, 6000)) if zlib.crc32(name.encode()) % 3 == 0)
    columns = {"wav.scp": [], "text": [], "spk2age": [], "spk2utt": []}
    for person, speaker in zip(PEOPLE, measuring, strict=False):
        said = {f"{speaker}{n}": SENTENCES[n % len(SENTENCES)] for n in range(10)}
        for name, text in said.items():
            _record(folder / f"WAVE/{name}.wav", text, person)
            columns["wav.scp"].append(f"{name} WAVE/{name}.wav")
            columns["text"].append(f"{name} {text.upper()}")
        columns["spk2age"].append(f"{speaker} 30")
        columns["spk2utt"].append(f"{speaker} {' '.join(said)}")
    for half in ("train", "test"):
        (folder / half).mkdir()
    for name, lines in columns.items():
        (folder / "train" / name).write_text("\n".join(lines))
        (folder / "test" / name).touch()


def write_an4(folder):
    _record(folder / "wav/an4_clstk/fabc/an1-fabc-b.wav", "J, O, H, N", PEOPLE[1])
    (folder / "etc").mkdir()
    (folder / "etc/an4_train.transcription").write_text("<s> J O H N </s> (an1-fabc-b)\n")


def write_misspellings(folder):
    """Birkbeck's files and KidSpell's, with eight misspellings in all."""
    files = {
        "GATESDAT.643": "rabbit *rabit\n",
        "CHESDOC.643": "'I OFTEN see a RIVER.'\n",
        "CHESDAT.643": "1 offen 2 rivver\n",
        "PETERSDOC.643": " 1 GARDEN  \n'1 Kitchen 100 window\n",
        "PETERS1DAT.643": "%1T 1 gardin %1D 100 windoe $\n",
        "PETERS2DAT.643": " pensil  pencil  my * broke\n",
        "Essay_1.csv": "Target,Spelling\nrocket,rokit\n",
        "Web_Search_1.csv": "intention,spelling\ndolphin,dolfin\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
