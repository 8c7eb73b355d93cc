"""More case sets for `voice-ref rule`: players who move, shout, whisper or laugh, and a television.

    python benchmarks/extra_cases.py OUT [SET ...] --voices FOLDER --count 200 --seed 0

Shouts, whispers, laughs and coughs are made from calm recordings by signal processing. They test
whether hearing survives such a change of sound, and are no substitute for real ones.
"""

import argparse
import csv
import json
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
import soxr
from scipy import signal

RATE = 16000
NAMES = ("Ann", "Bo", "Cy", "Di")
SETS = {
    "leaning": "The winner has leant back by up to half a metre since joining.",
    "moved": "Everyone has changed seats since joining.",
    "shout": "The word is shouted, higher and brighter than at joining, and clips.",
    "whisper": "The word is whispered.",
    "laughter": "Somebody else laughs or coughs as the word is said.",
    "television": "The word is said over a television.",
    "noises": "Only a laugh or a cough: nobody should win.",
    "television_only": "Only the television, and it says the answer: nobody should win.",
}
_CASES_A_TABLE = 10
_HISS = 0.0007


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    word: str
    start: float
    end: float


@dataclass(frozen=True)
class Person:
    joining: list[Clip]
    playing: list[Clip]


def read_people(folder: Path) -> dict[str, list[Person]]:
    """The speakers of each group in a folder that has a clips.tsv."""
    groups = defaultdict(lambda: defaultdict(lambda: Person([], [])))
    with (folder / "clips.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            person = groups[row["group"]][row["speaker"]]
            times = float(row["start"] or 0), float(row["end"] or 0)
            clip = Clip(folder / row["file"], row["text"], row["word"], *times)
            (person.joining if row["use"] == "join" else person.playing).append(clip)
    return {group: [people[name] for name in sorted(people)] for group, people in groups.items()}


@cache
def whole(clip: Clip) -> np.ndarray:
    """The recording, with its word at a conversational level."""
    samples = soundfile.read(clip.path)[0]
    word = samples[int(clip.start * RATE) : int(clip.end * RATE) or None]
    return _faded(0.05 * samples / _level(word))


def word_alone(clip: Clip) -> np.ndarray:
    return _faded(whole(clip)[max(0, int((clip.start - 0.02) * RATE)) : int((clip.end + 0.1) * RATE)])


def _level(samples):
    return np.sqrt(np.mean(samples**2)) + 1e-9


def _faded(samples):
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return samples * np.minimum(1, from_edge / 160)


def _spectra(samples):
    return signal.stft(samples, nperseg=512, noverlap=384)[2]


def _samples(spectra, like):
    samples = signal.istft(spectra, nperseg=512, noverlap=384)[1]
    return samples * _level(like) / _level(samples)


def _envelope(spectra):
    """The spectrum without its harmonics."""
    cepstrum = np.fft.irfft(np.log(np.abs(spectra) + 1e-6), axis=0)
    cepstrum[28:-27] = 0
    return np.exp(np.fft.rfft(cepstrum, axis=0).real)


def shouted(samples, rng):
    """3 to 7 semitones higher, with the formants 4% up, 9 dB brighter and 10 to 20 dB louder."""
    higher = 2 ** (rng.uniform(3, 7) / 12)
    spectra = _spectra(soxr.resample(_slower(samples, higher), RATE * higher, RATE))
    envelope, bins = _envelope(spectra), np.arange(len(spectra))
    formants = envelope[np.minimum(bins * higher / 1.04, bins[-1]).astype(int)]
    brighter = 10 ** (np.interp(bins * RATE / 512, [300, 2000, 4000, 8000], [0, 9, 9, 3]) / 20)
    louder = 10 ** (rng.uniform(10, 20) / 20)
    return louder * _samples(spectra * formants / envelope * brighter[:, None], samples)


def _slower(samples, factor):
    """Overlap-add of pieces, each placed where it best continues the last."""
    size, reach = 512, 128
    padded = np.pad(samples, (reach, 3 * size))
    result, last = np.zeros(int(len(samples) * factor) + size), reach - size // 2
    for at in range(0, len(result) - size, size // 2):
        near, follows = int(at / factor), padded[last + size // 2 :][:size]
        last = near + int(np.correlate(padded[near : near + size + 2 * reach], follows).argmax())
        result[at : at + size] += padded[last : last + size] * np.hanning(size)
    return result[:-size]


def whispered(samples, rng):
    """Breath through the same mouth shapes, 12 dB quieter and without the lowest frequencies."""
    envelope = _envelope(_spectra(samples))
    thinner = np.minimum(1, np.arange(len(envelope)) * RATE / 512 / 900)[:, None] ** 2
    return _samples(_spectra(rng.normal(size=len(samples))) * envelope * thinner, samples) / 4


def laugh_or_cough(samples, rng):
    """Bursts cut from the loudest vowel of a word: voiced and falling, or breath alone."""
    peak = int(np.convolve(samples**2, np.ones(2000), "valid").argmax())
    vowel = samples[peak : peak + 2000]
    if rng.random() < 0.5:
        pitches = np.linspace(1.35, 1.1, rng.integers(4, 7))
        voiced = [soxr.resample(vowel, RATE * pitch, RATE) for pitch in pitches]
        bursts = [(burst + whispered(burst, rng)[: len(burst)]) * np.hanning(len(burst)) for burst in voiced]
    else:
        breaths = [6 * whispered(np.tile(vowel, 2), rng) for _ in range(rng.integers(1, 4))]
        bursts = [breath * np.exp(-np.arange(len(breath)) / 1200) for breath in breaths]
    return np.concatenate([np.pad(burst, (0, 1200)) for burst in bursts]) * 0.7


class Room:
    """A microphone in the middle of a round table."""

    def __init__(self, rng, seats=4, reverberation=0.35, reach=0.75):
        self._rng, self._reverberation, self._reach = rng, reverberation, reach
        self._size = np.array([rng.uniform(4.2, 6), rng.uniform(4.2, 5), rng.uniform(2.4, 2.8)])
        self._microphone = np.array([*self._size[:2] / 2 + rng.uniform(-0.2, 0.2, 2), 0.8])
        self._angles = rng.uniform(0, 7) + np.arange(seats) * 2 * np.pi / seats

    def from_seat(self, seat, leaning=0.0):
        """The impulse response from a head that is never quite where it was."""
        angle, reach = self._angles[seat], self._reach + leaning
        offset = np.array([reach * np.cos(angle), reach * np.sin(angle), 0.35])
        return self._response(self._microphone + offset + self._rng.uniform(-0.07, 0.07, 3))

    def from_corner(self):
        return self._response(np.array([0.4, 0.5, 1.0]))

    def _response(self, place):
        if not self._reverberation:
            return np.ones(1)
        absorption, order = pyroomacoustics.inverse_sabine(self._reverberation, self._size)
        walls = pyroomacoustics.Material(absorption)
        room = pyroomacoustics.ShoeBox(self._size, fs=RATE, materials=walls, max_order=min(order, 30))
        room.add_source(place).add_microphone(self._microphone).compute_rir()
        return room.rir[0][0] / 2

    def record(self, sounds, seconds):
        """Mix (samples, impulse response, starting second) triples."""
        mix = self._rng.normal(0, _HISS, int(seconds * RATE))
        for samples, response, at in sounds:
            heard = signal.fftconvolve(samples, response)[: max(0, len(mix) - int(at * RATE))]
            mix[int(at * RATE) :][: len(heard)] += heard
        return np.clip(mix, -1, 1)

    def joining(self, person, response):
        samples = np.concatenate([whole(clip) for clip in person.joining])
        return self.record([(samples, response, 0)], len(samples) / RATE)


def pick(rng, things):
    return things[rng.integers(len(things))]


def _case(kind, rng, room, players, responses, programme):
    """The recording, the answer and the truth."""
    winner, other = rng.permutation(len(players))[:2]
    clip, at = pick(rng, players[winner].playing), rng.uniform(1.6, 2.4)
    word = word_alone(clip)
    if kind in ("shout", "whisper"):
        word = shouted(word, rng) if kind == "shout" else whispered(word, rng)
    answer, end = clip.word, at + clip.end - clip.start
    sounds = [(word, responses[winner], at - 0.02)]
    if kind in ("laughter", "noises"):
        noise = laugh_or_cough(word_alone(pick(rng, players[other].playing)), rng)
        sounds.append((noise, responses[other], at + rng.uniform(-0.9, 0.3)))
    elif kind in ("television", "television_only"):
        line = pick(rng, [line for line in programme if answer not in line.text.split()])
        sounds.append((whole(line) * 0.35, responses[-1], rng.uniform(0, 0.5)))
        if kind == "television_only":
            answer, end = line.word, line.end + 0.5
    if kind in ("noises", "television_only"):
        return room.record(sounds[1:], end + 2), answer, {"winner": None, "said": None}
    truth = {"winner": NAMES[winner], "onset": round(at, 3), "end": round(end, 3)}
    return room.record(sounds, end + 2), answer, truth


def write_set(voices: Path, kind: str, count: int, seed: int, out: Path) -> None:
    """Write OUT/KIND.jsonl, OUT/KIND.truth.jsonl and their recordings."""
    people, rng = read_people(voices), np.random.default_rng([seed, zlib.crc32(kind.encode())])
    programme = [clip for person in people["adult"] for clip in person.playing]
    (out / kind).mkdir(parents=True, exist_ok=True)

    def save(name, samples):
        soundfile.write(out / kind / f"{name}.wav", samples, RATE, "PCM_16")
        return f"{kind}/{name}.wav"

    cases, truths = [], []
    for first in range(0, count, _CASES_A_TABLE):
        room = Room(rng)
        players = [people["words"][n] for n in rng.permutation(len(people["words"]))[: len(NAMES)]]
        joined = {
            name: {"voice": save(f"{first}-{name}", room.joining(players[seat], room.from_seat(seat)))}
            for seat, name in enumerate(NAMES)
        }
        seats = np.roll(range(len(NAMES)), rng.integers(1, len(NAMES)) if kind == "moved" else 0)
        responses = [room.from_seat(seat, rng.uniform(0.25, 0.5) * (kind == "leaning")) for seat in seats]
        responses.append(room.from_corner())
        for number in range(first, min(count, first + _CASES_A_TABLE)):
            mix, answer, truth = _case(kind, rng, room, players, responses, programme)
            name = f"{kind}-{number}"
            cases.append({"id": name, "audio": save(number, mix), "answer": answer, "players": joined})
            truths.append({"id": name, **truth})
    for suffix, rows in (("jsonl", cases), ("truth.jsonl", truths)):
        (out / f"{kind}.{suffix}").write_text("".join(json.dumps(row) + "\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="*", help=f"of {', '.join(SETS)}; default: all")
    parser.add_argument("--voices", type=Path, required=True, help="a folder with clips.tsv")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if unknown := set(args.sets) - set(SETS):
        parser.error(f"no such set: {', '.join(sorted(unknown))}")
    if not (args.voices / "clips.tsv").is_file():
        parser.error(f"{args.voices} has no clips.tsv")
    for kind in args.sets or SETS:
        write_set(args.voices, kind, args.count, args.seed, args.out)


if __name__ == "__main__":
    main()
