"""Endless simulated tables, and what is said at them, with the exact truth."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import soxr
from scipy import fft

from training.corpora import FRAME_SAMPLES
from training.effects import (
    breath_or_click,
    decibels,
    echo_residue,
    laugh_or_cough,
    pick,
    shouted,
    slower,
    whispered,
)
from training.noises import noise_bank
from training.recordings import Person, Word, frame_power, load_people, load_rooms
from training.rooms import LENGTH, POSTURES, SEATS
from voice_ref._core.speech import RATE
from voice_ref._hearing.speakers.cues import CueMaker
from voice_ref._hearing.speakers.frames import FEWEST_FRAMES, powers, speech_in, transform
from voice_ref._hearing.speakers.places import place_of

_KNOTS = np.array([0, 120, 250, 450, 750, 1200, 1900, 2900, 4300, 6000, 8000])
# How often a table has each noise, from joining onwards.
_NOISES = {None: 0.42, "music": 0.17, "talk": 0.17, "television": 0.06, "hum": 0.08, "fan": 0.1}
# Decibels against a voice. A steady noise can be louder than the rest, and people still play.
_LOUDEST = {"hum": -2, "fan": -6}


class Material:
    """The people, rooms and noises of one use. `shares` says how often each group of people is seated."""

    def __init__(self, corpora, work, use, shares):
        self.groups = load_people(work, use)
        self.rooms = load_rooms(work, use)
        self._shares = shares
        talkers = self.groups["readers"] * 4 + self.groups["adult"]
        self.noises = noise_bank(corpora, talkers, np.random.default_rng(len(use)))

    def group(self, rng):
        return self.groups[draw(rng, self._shares)]


def draw(rng, shares):
    odds = np.array(list(shares.values()))
    return list(shares)[rng.choice(len(odds), p=odds / odds.sum())]


class Speech(NamedTuple):
    samples: np.ndarray
    # In samples from its start.
    words: list


@dataclass
class Voice:
    """One person at a table. Resampled and filtered, each recorded speaker makes many."""

    person: Person
    joining: np.ndarray
    # The recordings that joining used up.
    used: set
    speed: float
    gain: float
    # [postures, microphones, samples]
    responses: np.ndarray

    @cached_property
    def vocabulary(self):
        return [
            word for word, places in self.person.places.items() if any(r not in self.used for r, _ in places)
        ]

    def say(self, rng, word=None, before=0, manner=None):
        """A word, after so many others. It is `word` if they ever said that."""
        samples, words = self._cut(rng, word, before)
        # Those who recorded only lone words think aloud with several.
        while len(words) <= min(before, 2):
            earlier = self._cut(rng)
            gap = np.zeros(rng.integers(4000), np.float32)
            words = [*earlier.words, *_moved(words, len(earlier.samples) + len(gap))]
            samples = np.concatenate([earlier.samples, gap, samples])
        if self.person.group == "readers" and len(words) == 1 and rng.random() < 0.6:
            # A word is said more slowly by itself than in a sentence.
            stretch = rng.uniform(1.1, 1.5)
            samples = slower(samples, stretch).astype(np.float32)
            words = [Word(word.text, int(word.start * stretch), int(word.end * stretch)) for word in words]
        speed = self.speed * rng.uniform(0.97, 1.04)
        samples = soxr.resample(np.pad(samples, (0, max(0, 2400 - len(samples)))), RATE * speed, RATE, "LQ")
        if manner and rng.random() < 0.8:
            samples = manner(samples, rng) * (decibels(rng, -10, 0) if manner is shouted else 1)
        louder = decibels(rng, *((-3, 8) if rng.random() < 0.92 else (-9, 10)))
        words = [Word(word.text, int(word.start / speed), int(word.end / speed)) for word in words]
        return Speech(samples * self.gain * louder, words)

    def _cut(self, rng, word=None, before=0):
        if not self.vocabulary:
            return _any_stretch(pick(rng, self.person.recordings), rng)
        places = [place for place in self.person.places.get(word, ()) if place[0] not in self.used]
        r, w = pick(rng, places or self.person.places[pick(rng, self.vocabulary)])
        recording = self.person.recordings[r]
        words = recording.words[max(0, w - before) : w + 1]
        # A word that stood alone keeps its soft edges. In a sentence they belong to its neighbours.
        lead = rng.integers(160, 1600) if words[0] is recording.words[0] else 120
        tail = rng.integers(400, 1600) if words[-1] is recording.words[-1] else 240
        start = max(0, words[0].start - lead)
        samples = _faded(recording.samples[start : words[-1].end + tail].astype(np.float32))
        words = _moved(words, -start)
        return Speech(samples / max(0.2, samples[words[0].start : words[-1].end].std()), words)


def _any_stretch(recording, rng):
    """Of speech with no transcript, from one faint moment to another."""
    (whole,) = recording.words
    samples = recording.samples[whole.start : whole.end].astype(np.float32)
    power = frame_power(np.pad(samples, (0, RATE)))
    near = rng.integers(max(1, len(samples) // FRAME_SAMPLES - 50))
    start = near + power[near : near + 15].argmin() if near else 0
    end = start + 25 + power[start + 25 : start + 70].argmin()
    samples = _faded(np.pad(samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES], (0, 2 * FRAME_SAMPLES)))
    power = frame_power(samples)
    loud = np.flatnonzero(power > power.max() / 200) * FRAME_SAMPLES
    word = Word("", int(loud[0]), int(loud[-1]) + FRAME_SAMPLES)
    return Speech(samples / max(0.3, samples[word.start : word.end].std()), [word])


def _moved(words, by):
    return [Word(word.text, word.start + by, word.end + by) for word in words]


def _faded(samples):
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1] / 3)
    return samples * np.minimum(1, from_edge / 80).astype(np.float32)


def _convolved(samples, response, length):
    size = fft.next_fast_len(max(length, len(samples) + response.shape[1]), real=True)
    return fft.irfft(fft.rfft(samples, size) * fft.rfft(response, size), size)[:, :length].T


class Turn(NamedTuple):
    """What one voice said in a scene, and how the microphones heard it."""

    voice: int
    words: list
    heard: np.ndarray


class Table:
    """`voices` are the players, and lastly a stranger."""

    def __init__(self, material, players, rng, *, one_microphone=False):
        self._material = material
        self.players = players
        room = self._microphones(pick(rng, material.rooms), one_microphone, rng)
        self.channels = room.shape[2]
        self.level = decibels(rng, -46, -24)
        self._hiss = self.level * decibels(rng, *((-48, -26) if rng.random() < 0.85 else (-70, -18)))
        self.noise = draw(rng, _NOISES)
        self._din = pick(rng, material.noises[self.noise]) if self.noise else None
        self._din_level = decibels(rng, -24, _LOUDEST.get(self.noise, -9))
        self._offset = self.level * rng.choice([0, rng.uniform(-3, 3)], p=[0.95, 0.05])
        self._clips = rng.random() < 0.05
        self._gated = rng.random() < 0.03
        # Most tables seat people who are alike, and some the same person at two pitches.
        people = self._distinct_people(material.group(rng) if rng.random() < 0.6 else None, rng)
        speeds = np.exp(rng.uniform(-0.1, 0.16) + rng.uniform(-0.07, 0.07, players + 1))
        if rng.random() < 0.07:
            people[1] = people[0]
            speeds[1] = speeds[0] * rng.uniform(1.06, 1.15)
        tone = rng.normal(0, 2.5, len(_KNOTS))
        one_device = rng.random() < 0.6
        seats = np.array([*rng.permutation(players), players])
        moved = rng.permutation(players) if rng.random() < 0.03 else np.arange(players)
        self.voices = []
        for n, (person, speed) in enumerate(zip(people, speeds, strict=True)):
            joining, used = _joining(person, rng)
            joining = soxr.resample(joining, RATE * speed, RATE, "LQ")
            colour = tone + rng.normal(0, 1.3 if one_device else 2.5, len(_KNOTS))
            # Speakers of a corpus each had their own device, which a family does not.
            colour -= 0.8 * one_device * _own_colour(joining)
            responses = room[:, seats[moved[n]] if n < players else players].copy()
            responses[0] = room[0, seats[n]]
            responses = _filtered(responses, colour + rng.normal(0, 0.8, (POSTURES, 1, len(_KNOTS))))
            loud = _convolved(joining[: 2 * RATE], responses[0], 2 * RATE).std() / joining[: 2 * RATE].std()
            self.voices.append(
                Voice(person, joining, used, speed, decibels(rng, -4.5, 4.5) / loud, responses)
            )
        self._elsewhere = room[1, SEATS - 1] / np.sqrt((room[1, SEATS - 1] ** 2).sum(axis=1).mean())
        self._rng = rng

    def _distinct_people(self, alike, rng):
        people = {}
        while len(people) <= self.players:
            group = alike if alike and len(people) < len(alike) else self._material.group(rng)
            sizes = np.sqrt([len(person.recordings) for person in group])
            person = group[rng.choice(len(group), p=sizes / sizes.sum())]
            people[id(person)] = person
        return list(people.values())

    @staticmethod
    def _microphones(room, only_one, rng):
        if room.shape[2] > 1 and (only_one or rng.random() < 0.45):
            room = room[:, :, rng.integers(room.shape[2]), None]
        if room.shape[2] == 1:
            if rng.random() < 0.12:
                # A headset, or a garden, or a room that is all diffuse.
                tail = rng.normal(size=room.shape[1:]) * np.logspace(0, -rng.uniform(3, 8), LENGTH)
                tail *= rng.choice([0, rng.uniform(0, 0.8)]) / np.linalg.norm(tail[0])
                tail[..., 0] = 1
                return np.stack([tail] * POSTURES).astype(np.float32)
            return room
        # Separate devices differ in gain, and in their clocks.
        far = room.shape[2] > 2 or abs(np.corrcoef(room[0, 0, :, 1200:])[0, 1]) < 0.02
        uneven = far and rng.random() < 0.7
        each = [
            np.roll(heard, rng.integers(160) * uneven, axis=-1)
            * decibels(rng, *((-6, 6) if uneven else (-1, 1)))
            for heard in np.moveaxis(room, 2, 0)
        ]
        return np.stack(each, axis=2).astype(np.float32)

    @cached_property
    def joinings(self):
        """Each player, as heard while joining."""
        heard = []
        for voice in self.voices[:-1]:
            dry = np.pad(voice.joining * voice.gain, (RATE // 4, RATE // 5))
            said = self.heard(dry, voice.responses[0], 0, len(dry))
            heard.append(self.recorded(said + self.background(len(dry), self._rng), self._rng))
        return heard

    @cached_property
    def cue_maker(self):
        """None if somebody could not be heard to join."""
        voices, places = [], []
        for heard in self.joinings:
            if len((speech := speech_in(heard)).frames) < FEWEST_FRAMES:
                return None
            # A remembered voice comes back with no place.
            placed = self.channels > 1 and self._rng.random() < 0.95
            voices.append(speech.frames.at_most(240))
            places.append(place_of(transform(heard)[:, speech.rows]) if placed else None)
        return CueMaker(voices, places)

    def heard(self, samples, response, at, length):
        """[length, channels], for a sound that begins at the given sample."""
        heard = np.zeros((length, self.channels), np.float32)
        samples = (samples[max(0, -at) :][: max(0, length - max(0, at))] * self.level).astype(np.float32)
        if len(samples):
            heard[max(0, at) :] = _convolved(samples, response, length - max(0, at))
        return heard

    def from_elsewhere(self, samples, length):
        """Already ringing in the room as the sound begins."""
        return self.heard(samples, self._elsewhere, 0, length + 1600)[1600:]

    def background(self, length, rng):
        total = rng.standard_normal((length, self.channels), np.float32) * np.float32(self._hiss)
        if self.noise:
            din = self._din[rng.integers(len(self._din) - length - 1600) :][: length + 1600] * self._din_level
            # Hum comes by the wires.
            total += (
                din[:length, None] * self.level if self.noise == "hum" else self.from_elsewhere(din, length)
            )
        return total

    def recorded(self, sound, rng):
        """With the faults of this table's microphone."""
        if self._clips:
            limit = np.float32(np.abs(sound).max() * rng.uniform(0.25, 0.9))
            sound = np.clip(sound, -limit, limit)
        if self._gated:
            opened = np.cumsum(np.pad(np.abs(sound[:, 0]) > 6 * self._hiss, (401, 0)))
            sound = sound * (opened[401:] > opened[:-401])[:, None]
        return (sound + self._offset).astype(np.float32)

    def echo_residue(self, length, rng):
        talk = pick(rng, self._material.noises["talk"])
        talk = echo_residue(talk[rng.integers(len(talk) - length - 1600) :][: length + 1600], rng)
        return self.from_elsewhere(talk * decibels(rng, -26, -10), length)


@dataclass
class Scene:
    table: Table
    length: int
    rng: np.random.Generator
    turns: list = field(default_factory=list)
    noises: list = field(default_factory=list)

    def add(self, voice, speech, at):
        """`at` is where its first word begins."""
        at -= speech.words[0].start
        heard = self.table.heard(speech.samples, self._posture(voice), at, self.length)
        self.turns.append(Turn(voice, _moved(speech.words, at), heard))

    def add_noise(self, voice, at, *, ending=False):
        """A laugh or a cough from a seat. With `ending` it ends there, and may be only a breath."""
        speech = self.table.voices[voice].say(self.rng).samples
        breath = ending and self.rng.random() < 0.4
        noise = (breath_or_click if breath else laugh_or_cough)(speech, self.rng) * decibels(self.rng, -9, 1)
        self.noises.append(
            self.table.heard(noise, self._posture(voice), at - ending * len(noise), self.length)
        )

    def _posture(self, voice):
        return self.table.voices[voice].responses[self.rng.integers(1, POSTURES)]

    def mix(self):
        total = self.table.background(self.length, self.rng) + sum(self.noises)
        return self.table.recorded(total + sum(turn.heard for turn in self.turns), self.rng)


def manner_of(rng):
    return draw(rng, {None: 0.89, shouted: 0.1, whispered: 0.01})


def pile_up(table, length, count, phrases, rng):
    """So many voices within a short sound, as the segmenter would cut it. Some say the same word."""
    scene = Scene(table, length, rng)
    likely = np.array([1] * table.players + [0.05 * table.players])
    speaking = rng.choice(len(likely), min(count, table.players), replace=False, p=likely / likely.sum())
    manner = manner_of(rng)
    word = None
    first = int(rng.uniform(*((0.15, 0.3) if rng.random() < 0.8 else (-0.15, 0.6))) * RATE)
    for order, n in enumerate(speaking):
        voice = table.voices[n]
        if not order and len(speaking) > 1 and rng.random() < 0.55:
            shared = set(voice.vocabulary) & set(table.voices[speaking[1]].vocabulary)
            word = pick(rng, sorted(shared)) if shared else None
        more_words = rng.integers(1, 6)
        is_phrase = rng.random() < phrases
        speech = voice.say(rng, word if order < 2 else None, more_words if is_phrase else 0, manner)
        delay = int(rng.uniform(0, max(0.2, (length - first) / RATE - 0.4)) * RATE)
        at = first + delay if order else first
        scene.add(n, speech, max(at, min(0, 2400 + speech.words[0].start - speech.words[-1].end)))
    if rng.random() < 0.17:
        scene.add_noise(rng.integers(len(likely)), int(rng.uniform(-0.5, length / RATE - 0.2) * RATE))
    if scene.turns and first > RATE // 3 and rng.random() < 0.5:
        scene.add_noise(speaking[0], first - rng.integers(800, 4000), ending=True)
    if rng.random() < 0.12:
        scene.noises.append(table.echo_residue(length, rng))
    return scene


def _joining(person, rng):
    """Some speech, and the recordings that it came from. Those of no known word go first."""
    order = sorted(
        rng.permutation(len(person.recordings)), key=lambda r: bool(person.recordings[r].words[0].text)
    )
    pieces = []
    used = set()
    wanted = rng.uniform(1.5, 4.5) * RATE
    while sum(map(len, pieces)) < wanted and len(used) < min(len(order) - 2, 7):
        recording = person.recordings[order[len(used)]]
        used.add(order[len(used)])
        said = recording.samples[recording.words[0].start : recording.words[-1].end].astype(np.float32)
        pieces.append(np.pad(_faded(said), (0, 800)))
    return np.concatenate(pieces)[: int(wanted * 1.2)], used


def _own_colour(samples):
    """Decibels at each knot, against ordinary speech's slope."""
    power = powers(samples, 512, 512).mean(axis=0)
    edges = ((_KNOTS[1:] + _KNOTS[:-1]) / 2 / RATE * 512).astype(int)
    level = 10 * np.log10([part.mean() + 1e-9 for part in np.split(power, edges)])
    level -= np.array([-10, -2, 0, 0, -5, -10, -15, -19, -24, -28, -32])
    return np.clip(level - np.median(level), -12, 12)


def _filtered(responses, decibels):
    hertz = fft.rfftfreq(LENGTH + 512, 1 / RATE)
    gains = 10 ** (np.apply_along_axis(lambda knots: np.interp(hertz, _KNOTS, knots), -1, decibels) / 20)
    padded = np.pad(responses, ((0, 0), (0, 0), (64, 448)))
    return fft.irfft(fft.rfft(padded) * gains.astype(np.float32))[..., :LENGTH]
