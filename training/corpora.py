"""The public corpora, read from a folder that holds each as it is published.

speech_commands_v0.02/WORD/SPEAKER_nohash_N.wav
    Speech Commands v0.02, by Pete Warden and Google, CC BY 4.0. Its test set alone will do.
speechocean762/WAVE, test and train
    speechocean762, by Junbo Zhang and others, free for commercial and non-commercial use:
    https://github.com/jimbozhang/speechocean762
hillenbrand/men, women and kids
    Twelve words that differ in the vowel, all at one microphone, by Hillenbrand, Getty, Clark and Wheeler
    (1995), MIT licence: https://github.com/santiagobarreda/hillenbrand_et_al_1995
an4/wav
    The AN4 census database, by Carnegie Mellon University, under a BSD-like licence. For training alone:
    https://github.com/cmusphinx/an4
LibriSpeech/train-clean-5
    Five hours of Mini LibriSpeech, by Panayotov, Chen, Povey and Khudanpur, CC BY 4.0. For training alone:
    https://www.openslr.org/31
CABNC/data/cabnc_chat-v0.1
    Transcripts of everyday talk, by Saul Albert, Laura de Ruiter and J. P. de Ruiter (2015), CC BY 3.0. For
    training understanding alone: https://github.com/saulalbert/CABNC
music
    For training alone, from https://github.com/librosa/data: Hungarian Dance 5 (US Army Strings, public
    domain), Dance of the Sugar Plum Fairy (Kevin MacLeod, CC BY 3.0) and the trumpet (Mihai Sorohan, CC BY).
piper
    For training alone: the voices that recordings.py names, from https://huggingface.co/rhasspy/piper-voices

Each speaker has one use: "training" the networks, "development" of the judge, or "measuring".

No corpus times its words. A lone word's bounds come from loudness, and those in a sentence are
model-labelled, by pocketsphinx's forced alignment.
"""

import argparse
import random
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pocketsphinx
import soundfile

from voice_ref._core.speech import RATE

# Kept for independent checks, as are the odd-numbered speakers of Speech Commands and Hillenbrand.
_RESERVED = {
    36, 131, 135, 145, 306, 461, 560, 567, 594, 739, 811, 960, 1012, 1029, 1033, 1039, 1042,
    1046, 1061, 1197, 1419, 1435, 1465, 1502, 2007, 2027, 2034, 3002, 3012, 3020, 3027, 3068, 3083, 3208,
    "b06", "b20", "g16", "m12", "m46", "w18",
}  # fmt: skip
# Confidences and thresholds are fitted to these.
_DEVELOPMENT = """
    0024 0049 0120 0133 0149 0157 0457 0482 0563 0575 0765 0813 0981 1027 1030 1037 1044 1050 1075 1092 1109
    1203 1418 1422 1447 1503 2030 2179 3007 3014 3021 3046 3060 3075 0cb74144 189cbabe 1acc97de 2796ac50
    27c30960 3b4f8f24 3d86b69a 412c675c 4845bb10 4c6167ca 4fd1443e 563aa4e6 5c8af87a 6736bc64 68dd409e
    692a88e6 7257420c 837a0f64 8769c34c 881583a6 8ec6dab6 94de6a6a 97f4c236 9dc1889e a7216980 af130f12
    beb458a4 c22d3f18 c7dc7278 c9b5ff26 ca48dc76 ca4d5368 d0faf7e4 d5b963aa d5ca80c6 d962e5ac d9e9f554
    e71b4ce6 f2e59fea f9643d42 fa446c16 ffa76c4a
""".split()  # noqa: SIM905
_DEVELOPMENT_READERS = {"19", "226", "1867", "1970", "3664", "5789", "6848"}
_JOINING_WORDS = 5
_FEWEST_WORDS = 12
_JOINING_SENTENCES = 2
_PLAYING_SENTENCES = 8
FRAME_SAMPLES = RATE // 100
# Hillenbrand's words that Whisper could know. The other seven are said at joining.
_VOWELS = {"ae": "had", "eh": "head", "er": "heard", "ih": "hid", "oo": "hood"}


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    # The last word, and its bounds in seconds.
    word: str
    start: float
    end: float


class Person:
    """Recordings are (path, text) pairs, and are timed on first use."""

    def __init__(self, joining, playing):
        self._joining = joining
        self._playing = playing

    @cached_property
    def joining(self):
        return [_by_loudness(*recording) for recording in self._joining]

    @cached_property
    def playing(self):
        clips = [(_aligned if " " in text else _by_loudness)(path, text) for path, text in self._playing]
        return [clip for clip in clips if clip]


def corpora_parser(description):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="holds the folders that training/corpora.py describes")
    return parser


def read_people(folder, use="measuring"):
    """Speakers of lone "words", "adult" and "child" readers of sentences, and "men", "women" and "kids"."""
    for needed in ("speech_commands_v0.02/yes", "speechocean762/train/wav.scp", "hillenbrand/kids"):
        if not (folder / needed).exists():
            raise SystemExit(f"There is no {folder / needed}.\n\n{__doc__}")
    spoken = _speech_commands(folder / "speech_commands_v0.02", use)
    words = [Person(said[:_JOINING_WORDS], said[_JOINING_WORDS:]) for said in spoken]
    groups = {"words": words, "adult": [], "child": []}
    for age, said in _speechocean(folder / "speechocean762", use):
        fit = [recording for recording in said[_JOINING_SENTENCES:] if _ends_in_an_answer(recording[1])]
        if len(fit) >= _PLAYING_SENTENCES and (7 <= age <= 12 or age >= 18):
            person = Person(said[:_JOINING_SENTENCES], fit[:_PLAYING_SENTENCES])
            groups["child" if age <= 12 else "adult"].append(person)
    return groups | {
        group: _hillenbrand(folder / "hillenbrand" / group, use) for group in ("men", "women", "kids")
    }


def read_recordings(folder, use):
    """Every (path, text) of each speaker, in groups of speakers who are somewhat alike."""
    groups = defaultdict(list, words=_speech_commands(folder / "speech_commands_v0.02", use))
    for age, said in _speechocean(folder / "speechocean762", use):
        groups["child" if age <= 15 else "adult"].append(said)
    for reader in sorted(folder.glob("LibriSpeech/train-clean-5/*")):
        if (reader.name in _DEVELOPMENT_READERS) == (use == "development"):
            groups["readers"].append(_librispeech(reader))
    if use == "training":
        for speaker in sorted(folder.glob("an4/wav/*/*")):
            groups[f"an4 {speaker.name[0]}"].append([(path, "") for path in sorted(speaker.glob("*.wav"))])
    if use == "development":
        for group in ("men", "women", "kids"):
            for person in _hillenbrand(folder / "hillenbrand" / group, use):
                joining = [(clip.path, "") for clip in person.joining]
                groups["vowels"].append(joining + [(clip.path, clip.word) for clip in person.playing])
    return groups


def _librispeech(reader):
    said = []
    for listing in sorted(reader.glob("*/*.trans.txt")):
        for name, text in (line.split(maxsplit=1) for line in listing.read_text().splitlines()):
            said.append((listing.with_name(f"{name}.flac"), text.lower()))
    return said


def _hillenbrand(folder, use):
    people = []
    for speaker in sorted({path.name[:3] for path in folder.glob("*.wav")} - _RESERVED):
        if int(speaker[1:]) % 4 == {"development": 0, "measuring": 2}.get(use):
            said = [(path, _VOWELS.get(path.stem[3:])) for path in sorted(folder.glob(f"{speaker}*.wav"))]
            people.append(Person([(path, "vowel") for path, w in said if not w], [s for s in said if s[1]]))
    return people


def _speech_commands(folder, use):
    by_speaker = defaultdict(list)
    for path in sorted(folder.glob("[a-z]*/*_nohash_*.wav")):
        if int(speaker := path.name.split("_")[0], 16) % 2 == 0 and _holds_sound(path):
            by_speaker[speaker].append((path, path.parent.name))

    def use_of(name, said):
        if name in _DEVELOPMENT:
            return "development"
        return "measuring" if len(said) >= _FEWEST_WORDS else "training"

    return [
        random.Random(name).sample(said, len(said))
        for name, said in sorted(by_speaker.items())
        if use_of(name, said) == use and len(said) > _JOINING_WORDS
    ]


def _holds_sound(path):
    """A few of the corpus's clips are only hiss: nothing in them is 10 dB above the rest."""
    samples = soundfile.read(path)[0]
    power = np.mean(in_frames(samples) ** 2, axis=1)
    return power.max() > 10 * np.quantile(power, 0.1)


def _speechocean(folder, use):
    def column(name):
        lines = [
            line for half in ("train", "test") for line in (folder / half / name).read_text().splitlines()
        ]
        return dict(line.split(maxsplit=1) for line in lines)

    def use_of(speaker):
        if speaker in _DEVELOPMENT:
            return "development"
        return "training" if zlib.crc32(speaker.encode()) % 3 else "measuring"

    paths = column("wav.scp")
    texts = column("text")
    ages = column("spk2age")
    return [
        (int(ages[speaker]), [(folder / paths[n], texts[n].lower()) for n in ids.split()])
        for speaker, ids in sorted(column("spk2utt").items())
        if int(speaker) not in _RESERVED and use_of(speaker) == use
    ]


def _ends_in_an_answer(text):
    word = text.split()[-1]
    return len(word) > 2 and word.isalpha() and text.count(word) == 1


def in_frames(samples):
    """A row for each whole frame."""
    return samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)


def _by_loudness(path, text):
    samples = soundfile.read(path)[0]
    power = np.mean(np.diff(in_frames(samples)) ** 2, axis=1)
    loud = np.flatnonzero(power >= min(power.max(), max(power.max() / 300, 4 * np.quantile(power, 0.1))))
    if " " not in text:
        # A click or a breath that stands apart is no part of the word.
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > 15) + 1)
        loud = max(runs, key=lambda run: power[run].sum())
    return Clip(path, text, text.split()[-1], int(loud[0]) / 100, int(loud[-1] + 1) / 100)


@cache
def has_a_clear_start(clip):
    """Whether loudness and alignment agree to 60 ms. If not, nobody can say who won a race with it."""
    aligned = _aligned(clip.path, clip.text)
    return aligned is not None and abs(aligned.start - clip.start) <= 0.06


@cache
def _aligner():
    return pocketsphinx.Decoder(samprate=RATE, lm=None, loglevel="FATAL")


def align(samples, text):
    """Each word, with its first and last second. Empty if the sentence cannot be aligned."""
    aligner = _aligner()
    if not all(map(aligner.lookup_word, text.split())):
        return []
    # It would otherwise adapt to whatever it heard before.
    aligner.reinit_feat()
    aligner.set_align_text(text)
    aligner.start_utt()
    aligner.process_raw((samples * 32767).astype("i2").tobytes(), full_utt=True)
    aligner.end_utt()
    parts = [part for part in aligner.seg() or () if part.word[0].isalpha()]
    words = [(part.word.split("(")[0], part.start_frame / 100, (part.end_frame + 1) / 100) for part in parts]
    return words if len(words) == len(text.split()) else []


def _aligned(path, text):
    words = align(soundfile.read(path)[0], text)
    return Clip(path, text, *words[-1]) if words else None
