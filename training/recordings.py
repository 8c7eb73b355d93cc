"""Time the words of every recording, synthesise lone words, and build a bank of rooms.

    python -m training.recordings CORPORA WORK

The other recipes read these from WORK. It needs flite and espeak-ng, and a stopped run carries on.
"""

import pickle
import subprocess
import tempfile
import zlib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr

from training.corpora import FRAME_SAMPLES, align, corpora_parser, in_frames, read_recordings
from training.rooms import random_room
from voice_ref._audio.speech import piper_voice
from voice_ref._core.speech import RATE
from voice_ref._hearing.recognisers.rivals import everyday_words
from voice_ref._language.text import is_rude

_ROOMS = 400
_FLITE = ("awb", "kal16", "rms", "slt")
# How many words each synthetic voice says. The corpora have few lone words of several syllables.
_SYNTHETIC = {
    "training": {
        **dict.fromkeys(("en_US-ljspeech-medium", "en_US-john-medium", "en_US-kristin-medium"), 1100),
        "en_GB-cori-high": 700,
        **dict.fromkeys(("awb", "kal16", "slt"), 700),
        **dict.fromkeys(("en-us", "en-us+f2", "en-us+f4", "en-us+m7", "en-gb", "en-gb+f5", "en-gb+m2"), 200),
    },
    "development": dict.fromkeys(
        ("en_US-norman-medium", "rms", "en-gb+f3", "en-us+m3", "en-gb-x-rp+f1"), 250
    ),
}
# Every voice says these many of the same words, so that they can race.
_SHARED_WORDS = {"training": 80, "development": 250}
_THINKING_ALOUD = ("um, is it a", "oh, it's a, um,", "I think it's", "maybe a", "I know,", "it must be the")


class Word(NamedTuple):
    text: str
    # In samples.
    start: int
    end: int


@dataclass
class Recording:
    # Its speech has a level of 1.
    samples: np.ndarray
    # A recording with no transcript has one word, with no text.
    words: list


@dataclass
class Person:
    group: str
    recordings: list

    @cached_property
    def places(self):
        """Where each word that is long enough to stand alone is said: its recording, and its place in it."""
        found = defaultdict(list)
        for r, recording in enumerate(self.recordings):
            for w, word in enumerate(recording.words):
                alone = len(recording.words) == 1
                if word.text.isalpha() and (
                    alone or (len(word.text) > 2 and word.end - word.start >= 0.3 * RATE)
                ):
                    found[word.text].append((r, w))
        return dict(found)


def frame_power(samples):
    frames = in_frames(samples)
    return np.mean(np.diff(frames) ** 2, axis=1) + 0.02 * frames.var(axis=1) + 1e-14


def _recording(samples, text):
    """None if its words cannot be timed."""
    if " " in text:
        words = [Word(word, int(start * RATE), int(end * RATE)) for word, start, end in align(samples, text)]
    else:
        power = frame_power(samples)
        loud = np.flatnonzero(power >= min(power.max(), max(power.max() / 300, 4 * np.quantile(power, 0.1))))
        if text:
            # A click or a breath that stands apart is no part of the word.
            loud = max(
                np.split(loud, np.flatnonzero(np.diff(loud) > 15) + 1), key=lambda run: power[run].sum()
            )
        words = [Word(text, int(loud[0]) * FRAME_SAMPLES, int(loud[-1] + 1) * FRAME_SAMPLES)]
    if not words:
        return None
    level = samples[words[0].start : words[-1].end].std() + 1e-9
    return Recording(((samples - samples.mean()) / level).astype(np.float16), words)


def _recorded(group, said):
    recordings = (_recording(soundfile.read(path)[0], text) for path, text in said)
    return Person(group, [recording for recording in recordings if recording])


def render_with(voice, text, path, speed=1.0):
    """With one of flite's voices, or one of eSpeak's."""
    if voice in _FLITE:
        # Each voice has a stretch of its own, which this would replace.
        stretch = ["--setf", f"duration_stretch={1 / speed}"] if speed != 1 else []
        command = ["flite", "-voice", voice, *stretch, "-t", text, "-o", path]
    else:
        command = ["espeak-ng", "-v", voice, "-s", str(round(150 * speed)), "-w", path, text]
    subprocess.run(command, check=True)


def _synthesised(voice, use, corpora):
    words = [word for word in everyday_words() if len(word) > 2 and not is_rude(word)][50:]
    rng = np.random.default_rng(zlib.crc32(voice.encode()))
    shared = np.random.default_rng(zlib.crc32(use.encode())).choice(words[:8000], _SHARED_WORDS[use])
    model = corpora / "piper" / f"{voice}.onnx"
    piper = piper_voice.renderer(str(model)) if "_" in voice else None
    recordings = []
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/speech.wav"
        for n, word in enumerate([*shared, *rng.choice(words, _SYNTHETIC[use][voice] - len(shared))]):
            text = f"{rng.choice(_THINKING_ALOUD)} {word}" if n % 8 == 7 else str(word)
            spoken = text + rng.choice([".", "!", "?"])
            speed = rng.uniform(0.8, 1.15)
            if piper:
                piper(spoken, speed, path)
            else:
                render_with(voice, spoken, path, speed)
            samples, rate = soundfile.read(path)
            samples = np.pad(soxr.resample(samples, rate, RATE), RATE // 8)
            samples += rng.normal(0, 1e-4, len(samples))
            recordings.append(_recording(np.clip(samples, -1, 1), text.replace(",", "").lower()))
    return Person("synthetic", [recording for recording in recordings if recording])


def _keep(path, make, *arguments):
    if not path.exists():
        path.write_bytes(pickle.dumps(make(*arguments)))


def _room_bank():
    return [random_room(seed) for seed in range(_ROOMS)]


def load_rooms(work, use):
    rooms = pickle.loads((work / "rooms.pickle").read_bytes())
    return rooms[: _ROOMS * 4 // 5] if use == "training" else rooms[_ROOMS * 4 // 5 :]


def load_people(work, use):
    """In groups of speakers who are somewhat alike."""
    groups = defaultdict(list)
    for path in sorted(work.glob(f"{use}-*.pickle")):
        person = pickle.loads(path.read_bytes())
        if len(person.recordings) > 5:
            groups[person.group].append(person)
    return dict(groups)


def work_parser(description):
    parser = corpora_parser(description)
    parser.add_argument("work", type=Path, help="keeps what recordings.py made, and checkpoints")
    return parser


def main():
    args = work_parser(__doc__).parse_args()
    corpora = args.corpora.absolute()
    work = args.work.absolute()
    work.mkdir(parents=True, exist_ok=True)
    jobs = [(work / "rooms.pickle", _room_bank)]
    for use, voices in _SYNTHETIC.items():
        jobs += [(work / f"{use}-{voice}.pickle", _synthesised, voice, use, corpora) for voice in voices]
        for group, people in read_recordings(corpora, use).items():
            jobs += [
                (work / f"{use}-{group}-{n}.pickle", _recorded, group, said) for n, said in enumerate(people)
            ]
    with ProcessPoolExecutor() as pool:
        for job in [pool.submit(_keep, *job) for job in jobs]:
            job.result()


if __name__ == "__main__":
    # Pickles must name this module, and not __main__.
    from training import recordings

    recordings.main()
