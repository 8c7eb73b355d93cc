"""Refit the few dozen numbers that turn speaker scores into chances, and print them.

    python benchmarks/fit_voices.py turns --voices FOLDER      # for _hearing/speakers/calibration.py
    python benchmarks/fit_voices.py overlap --voices FOLDER    # for _hearing/overlap.py

Each is first fitted to half of the speakers and checked on the other half. The tables are drawn
here, in other rooms than the benchmark's and with 2 to 8 players.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from extra_cases import RATE, Room, pick, read_people, whole, word_alone
from scipy.optimize import minimize
from scipy.special import softmax

from voice_ref._core.speech import Listen
from voice_ref._hearing import overlap
from voice_ref._hearing.engines import load_engine
from voice_ref._hearing.speakers import Speakers, turns
from voice_ref._hearing.speakers.frames import HOP, speech_frames
from voice_ref._hearing.speakers.model import Model

_LEAD_IN = 0.25


class Table:
    """Players, and after them two strangers who share a spare seat."""

    def __init__(self, people, group, half, far, rng):
        pool = people[group][half::2]
        self.size = min(len(pool) - 2, pick(rng, (2, 3, 4, 4, 4, 4, 4, 6, 8)))
        self.people = [pool[n] for n in rng.permutation(len(pool))[: self.size + 2]]
        self._group, self._rng, self._babblers = group, rng, people["adult"] * far
        self._room = room = Room(rng, self.size + 1, *((0.6, 1.3) if far else (0.3, 0.7)))
        self._gains = 10 ** rng.uniform(-0.2, 0.2, self.size + 2)
        self.joining = [
            room.joining(self.people[n], room.from_seat(n) * self._gains[n]).astype(np.float32)
            for n in range(self.size)
        ]
        self._seats = [room.from_seat(n) for n in range(self.size + 1)]

    def say(self, who, clip=None, delay=0.0, seat=None):
        clip = clip or pick(self._rng, self.people[who].playing)
        lead = 1.2 if self._group == "adult" and self._rng.random() < 0.5 else 0.2 * (self._group == "words")
        sound = whole(clip)[max(0, int((clip.start - lead) * RATE)) : int((clip.end + 0.1) * RATE)]
        sound = sound if lead else word_alone(clip)
        level = np.convolve(sound**2, np.ones(HOP), "same")
        onset = int(np.argmax(level > level.max() / 100))
        skip = max(0, onset - int(_LEAD_IN * RATE) + 1)
        gain = self._gains[who] * 10 ** self._rng.uniform(-0.1, 0.2)
        response = self._seats[min(who if seat is None else seat, self.size)]
        return sound[skip:] * gain, response, _LEAD_IN + delay - (onset - skip) / RATE

    def record(self, sounds):
        seconds = max(len(sound) / RATE + at for sound, _, at in sounds) + 0.1
        lines = [pick(self._rng, pick(self._rng, self._babblers).joining) for _ in self._babblers[:3]]
        babble = [(whole(line)[RATE:] * 0.12, self._seats[-1], 0) for line in lines]
        return self._room.record([*sounds, *babble], seconds).astype(np.float32)


def tables(people, half, rng, plan):
    return (Table(people, group, half, far, rng) for group, far, count in plan for _ in range(count))


@dataclass
class Trial:
    """Signs, and how true each account is: of each voice alone, and of each [cut, first, second]."""

    signs: turns.Signs
    alone: np.ndarray
    pairs: np.ndarray


def turn_trials(people, half, rng):
    plan = (("words", False, 24), ("child", False, 14), ("words", True, 6), ("adult", False, 4))
    for table in tables(people, half, rng, plan):
        model = Model([speech_frames(samples)[0] for samples in table.joining])
        for kind in ["alone"] * 14 + ["moved"] * 4 + ["stranger"] * 6 + ["pair"] * 12 + ["with stranger"]:
            (first, second), gap = rng.permutation(table.size)[:2], rng.uniform(0.02, 0.55)
            if kind == "stranger":
                first = table.size + rng.integers(2)
            elif kind == "with stranger":
                first, second = rng.permutation([first, table.size])
            sounds = [table.say(first, seat=second if kind == "moved" else None)]
            if kind in ("pair", "with stranger"):
                sounds.append(table.say(second, delay=gap))
            frames, rows = speech_frames(table.record(sounds))
            signs, voices = turns.signs(model, frames, rows), table.size + 1
            trial = Trial(signs, np.zeros(voices), np.zeros((len(signs.cuts), voices, voices)))
            if len(sounds) == 1:
                trial.alone[min(first, table.size)] = 1
            else:
                error = rows[signs.cuts] * HOP / RATE - _LEAD_IN - gap
                trial.pairs[:, first, second] = np.exp(-0.5 * (error / 0.06) ** 2) + 0.01
                trial.pairs[:, second, first] = trial.pairs[:, first, second] * (gap < 0.07)
            if len(signs.cuts):
                yield trial


def turn_loss(weights, trials):
    """The mean negative log chance of the truth, and its gradient."""
    alone, first, second = split_turn_weights(weights, trials[0].signs)
    loss, gradient = 0.03 * weights @ weights, 0.06 * weights
    for trial in trials:
        signs = trial.signs
        one, two = turns.chances(signs.alone @ alone, signs.first @ first, signs.second @ second)
        truth = (one * trial.alone).sum() + (two * trial.pairs).sum() + 1e-30
        one, two = one * (1 - trial.alone / truth), two * (1 - trial.pairs / truth)
        loss -= np.log(truth)
        pulls = (one, signs.alone), (two.sum(axis=2), signs.first), (two.sum(axis=1), signs.second)
        gradient += np.concatenate([pull.ravel() @ sign.reshape(pull.size, -1) for pull, sign in pulls])
    return loss / len(trials), gradient / len(trials)


def split_turn_weights(weights, signs):
    return np.split(weights, np.cumsum([signs.alone.shape[-1], signs.first.shape[-1]]))


def overlap_trials(people, half, rng):
    """The signs of two separated voices, and which of overlap.Said's fields is true."""
    engine = load_engine("auto", print)
    for table in tables(people, half, rng, (("words", False, 16), ("child", False, 3))):
        speakers = Speakers()
        for n, samples in enumerate(table.joining):
            speakers.enrol(str(n), samples)
        for truth in (0, 1, 2, 3) * 4:
            first, second = rng.permutation(table.size)[:2]
            clip = pick(rng, table.people[first].playing)
            others = [c for c in table.people[second].playing if (c.word == clip.word) == (truth == 3)]
            unsaid = [c.word for c in table.people[-1].playing if c.word != clip.word]
            if not others or not unsaid:
                continue
            other = pick(rng, others)
            answer = (pick(rng, unsaid), clip.word, other.word, clip.word)[truth]
            gap = rng.uniform(0.05, 0.6) if truth == 3 else rng.uniform(0, 0.5)
            samples = table.record([table.say(first, clip), table.say(second, other, gap)])
            talkers = speakers.talkers(samples)
            if len(talkers) < 2 or (truth == 0 and answer == other.word):
                continue
            swapped = talkers[0].chances[str(second)] > talkers[0].chances[str(first)]
            sounds = (samples, talkers[0].samples, talkers[1].samples)
            together, *apart = (engine.read(sound, Listen(answers=(answer,))) for sound in sounds)
            yield overlap.signs(together, apart, talkers), (0, 2, 1, 3)[truth] if swapped else truth


def overlap_loss(weights, trials):
    signs, truths = (np.array(column) for column in zip(*trials, strict=True))
    chances, wanted = softmax(signs @ weights.reshape(4, -1).T, axis=1), np.eye(4)[truths]
    loss = 0.3 * weights @ weights - np.sum(wanted * np.log(chances + 1e-30))
    return loss / len(trials), (0.6 * weights + ((chances - wanted).T @ signs).ravel()) / len(trials)


def fitted(loss, size, halves):
    weights = minimize(loss, np.zeros(size), (halves[0],), "BFGS", jac=True, tol=3e-4).x
    own, other = (loss(weights, half)[0] for half in halves)
    print(f"Fitted to half of the speakers: log loss {own:.3f} on those, {other:.3f} on the others.")
    return minimize(loss, weights, (halves[0] + halves[1],), "BFGS", jac=True, tol=3e-4).x.round(2)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("turns", "overlap"))
    parser.add_argument("--voices", type=Path, required=True, help="a folder with clips.tsv")
    args = parser.parse_args()
    people, draw = read_people(args.voices), turn_trials if args.what == "turns" else overlap_trials
    halves = [list(draw(people, half, np.random.default_rng(half))) for half in (0, 1)]
    if args.what == "turns":
        signs = halves[0][0].signs
        size = sum(part.shape[-1] for part in (signs.alone, signs.first, signs.second))
        rows = split_turn_weights(fitted(turn_loss, size, halves), signs)
    else:
        rows = fitted(overlap_loss, 4 * len(halves[0][0][0]), halves).reshape(4, -1)
    for row in rows:
        print(row.tolist())


if __name__ == "__main__":
    main()
