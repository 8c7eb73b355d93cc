"""Build cases for `voice-ref rule`: four recorded speakers round a simulated table, ten cases a table.

    python benchmarks/hearing/make_cases.py CORPORA OUT [SET ...] --count 200

Writes OUT/SET.jsonl, OUT/SET.truth.jsonl and the recordings. training/corpora.py describes CORPORA.
"""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from rooms import RATE, Room, one_consonant_away, whole, word_alone

from training.corpora import corpora_parser, has_a_clear_start, read_people
from training.effects import breath_or_click, laugh_or_cough, pick, shouted, whispered
from voice_ref._hearing.recognisers.rivals import everyday_words
from voice_ref._language.answers import says_answer

FAMILY = ("men", "women", "kids", "kids")


class Set(NamedTuple):
    about: str
    happens: str
    # A group of speakers for all the seats, or one for each.
    groups: tuple = ("words",)
    microphones: str = "one"
    # Seconds of reverberation, and metres from the middle of the table.
    acoustics: tuple = (0.3, 0.7)


_LIVELY = 0.45, 0.75
SETS = {
    "alone": Set("One of four adults says the word.", "alone"),
    "race": Set("Two say it, 150-600 ms apart.", "race"),
    "crossed": Set("A wrong guess overlaps it.", "crossed"),
    "pile": Set("Three within a second: two say it, one a wrong guess.", "pile", acoustics=_LIVELY),
    "laptop-pile": Set("The same at two microphones 6 cm apart.", "pile", ("words",), "pair", _LIVELY),
    "phones-pile": Set("The same at a phone each, unequal and late.", "pile", ("words",), "phones", _LIVELY),
    "seats": Set("A microphone a seat; two say it, 60-300 ms apart.", "close race", microphones="seats"),
    "family": Set("One of a man, a woman and two children says it.", "alone", FAMILY),
    "siblings": Set("One of four children says it.", "alone", ("kids",)),
    "family-race": Set("Two of the family say it.", "race", FAMILY),
    "family-pile": Set("Three of them; the wrong guess is a vowel away.", "pile", FAMILY),
    "echo": Set("It is said over the loudspeaker.", "echo"),
    "room": Set("Far seats, long reverberation and babble.", "babble", acoustics=(0.6, 1.3)),
    "phrase": Set("It ends an adult learner's sentence.", "phrase", ("adult",)),
    "child": Set("One of four young learners says it.", "alone", ("child",)),
    "wrong": Set("A player says an unrelated word.", "wrong"),
    "pile-wrong": Set("Three wrong guesses at once.", "wrong pile", acoustics=_LIVELY),
    "near": Set("A player says a word one consonant away.", "near"),
    "family-near": Set("One of the family says a word one vowel away.", "other word", FAMILY),
    "silent": Set("Only the loudspeaker says it.", "silent"),
    "stranger": Set("Somebody who never joined says it.", "stranger"),
}
# Built only when named.
EXTRA_SETS = {
    "leaning": Set("The winner has leant back by up to half a metre since joining.", "leaning"),
    "moved": Set("Everyone has changed seats since joining.", "moved"),
    "laptop-moved": Set("The same at two microphones.", "moved", microphones="pair"),
    "shout": Set("The word is shouted, higher and brighter than at joining, and clips.", "shout"),
    "whisper": Set("The word is whispered.", "whisper"),
    "breath": Set("Two say it, and each draws breath or clicks first.", "breath"),
    "seats-breath": Set("The same at a microphone a seat.", "breath", microphones="seats"),
    "laughter": Set("Somebody else laughs or coughs as the word is said.", "laughter"),
    "television": Set("The word is said over a television.", "television"),
    "chatter": Set("A player says a sentence without the word.", "chatter", ("adult",)),
    "noises": Set("Only a laugh or a cough.", "noises"),
    "television_only": Set("Only the television says it.", "television_only"),
}
NAMES = ("Ann", "Bo", "Cy", "Di")
_STRANGER = len(NAMES)
_WRONG_WORD = {"wrong", "wrong pile", "wrong pair", "near", "other word", "longer", "chatter"}
_NO_WORD = {"silent", "noises", "television_only"}
# The other players who speak: whether they say the same word, and how many seconds after the first.
_OTHERS = {
    "race": [(True, 0.15, 0.6)],
    "close race": [(True, 0.06, 0.3)],
    "breath": [(True, 0.1, 0.4)],
    "crossed": [(False, -0.35, 0.35)],
    "pile": [(True, 0.15, 0.6), (False, -0.6, 0.4)],
    "close pile": [(True, 0.03, 0.3), (False, -0.6, 0.4)],
    "three right": [(True, 0.05, 0.5), (True, 0.1, 0.7)],
    "one right": [(False, -0.6, 0.4)] * 2,
    "wrong pair": [(False, -0.5, 0.5)],
    "wrong pile": [(False, -0.6, 0.4)] * 2,
}
_CASES_A_TABLE = 10
_TRIES_A_TABLE = 100


class Word(NamedTuple):
    seat: int
    onset: float
    end: float
    text: str


@dataclass
class Scene:
    answer: str
    # The first is the one that the case is about.
    words: list = field(default_factory=list)
    # As Room.record takes them.
    sounds: list = field(default_factory=list)
    playback: np.ndarray | None = None
    end: float = 0

    @property
    def winner(self):
        right = [w for w in self.words if w.seat != _STRANGER and says_answer(w.text, [self.answer])]
        return min(right, key=lambda word: word.onset, default=None)


class Table:
    def __init__(self, people, kind, rng):
        self._kind, self._rng, self._readers = kind, rng, people["adult"]
        groups = [kind.groups[seat % len(kind.groups)] for seat in range(_STRANGER + 1)]
        shuffled = {group: iter(rng.permutation(len(people[group]))) for group in dict.fromkeys(groups)}
        self.people = [people[group][next(shuffled[group])] for group in groups]
        self._gains = 10 ** rng.uniform(-0.2, 0.2, _STRANGER + 1)
        self.room = room = Room(rng, len(NAMES), *kind.acoustics, kind.microphones)
        self.joinings = [
            room.joining(self.people[n], room.from_seat(n) * self._gains[n]) for n in range(len(NAMES))
        ]
        # The stranger sits between two players.
        seats = [*np.roll(range(len(NAMES)), rng.integers(1, len(NAMES)) * (kind.happens == "moved")), 0.5]
        leaning = kind.happens == "leaning"
        self.seats = [room.from_seat(seat, rng.uniform(0.25, 0.5) * leaning) for seat in seats]
        self._corner, self.loudspeaker = room.from_corner(), room.from_loudspeaker()

    def scene(self, happens=None, answer=None):
        """None if the words that were drawn cannot make this kind of case."""
        happens, rng = happens or self._kind.happens, self._rng
        first, *others = rng.permutation(len(NAMES))
        first = _STRANGER if happens == "stranger" else first
        if not (clips := [clip for clip in self.people[first].playing if answer in (None, clip.word)]):
            return None
        clip = pick(rng, clips)
        onset = clip.start + 0.5 if happens in ("phrase", "chatter") else rng.uniform(1.6, 2.4)
        scene = Scene(clip.word, end=onset + clip.end - clip.start)
        if happens not in _NO_WORD:
            self.say(scene, first, clip, onset, happens)
        for seat, (same, *gap) in zip(others, _OTHERS.get(happens, ()), strict=False):
            words = [c for c in self.people[seat].playing if (c.word == clip.word) == same]
            if same and self._kind.groups == ("words",):
                words = [c for c in words if has_a_clear_start(c) and has_a_clear_start(clip)]
            if not words:
                return None
            self.say(scene, seat, pick(rng, words), onset + rng.uniform(*gap), happens)
        if happens in _WRONG_WORD:
            near = one_consonant_away(clip.word)
            inside = [
                clip.word[:n] for n in range(3, len(clip.word) - 2) if clip.word[:n] in everyday_words()
            ]
            words = {"near": near, "other word": [c.word for c in clips], "longer": inside}.get(happens)
            words = {self._sentence(clip.word).word} - set(near) if words is None else words
            unsaid = [w for w in words if not any(says_answer(word.text, [w]) for word in scene.words)]
            if not unsaid:
                return None
            scene.answer = pick(rng, unsaid)
        elif happens in ("laughter", "noises"):
            noise = laugh_or_cough(word_alone(pick(rng, self.people[others[0]].playing or clips)), rng)
            scene.sounds.append((noise, self.seats[others[0]], onset + rng.uniform(-0.9, 0.3)))
        else:
            self._add_background(scene, happens)
        return scene

    def _add_background(self, scene, kind):
        rng = self._rng
        if kind == "babble":
            lines = [self._sentence(scene.answer) for _ in range(3)]
            scene.sounds += [(0.12 * whole(line), self.seats[_STRANGER], rng.random()) for line in lines]
        elif kind in ("television", "television_only"):
            line = self._sentence(scene.answer)
            scene.sounds.append((0.35 * whole(line), self._corner, rng.uniform(0, 0.5)))
            if kind == "television_only":
                scene.answer, scene.end = line.word, line.end + 0.5
        elif kind in ("echo", "silent"):
            lines = [self._sentence(scene.answer) for _ in range(2)]
            scene.playback = np.concatenate([whole(line) for line in lines])
            # A small loudspeaker flattens the peaks, and the sound card is late.
            bent = rng.uniform(0.1, 0.25) * np.tanh(4 * scene.playback)
            scene.sounds.append((bent, self.loudspeaker, rng.uniform(0.04, 0.2)))
            if kind == "silent":
                scene.answer, scene.end = lines[-1].word, len(scene.playback) / RATE - 1

    def say(self, scene, seat, clip, onset, happens="alone"):
        sentence = happens in ("phrase", "chatter")
        if not sentence and (" " in clip.text or happens in ("shout", "whisper") or "pile" in happens):
            samples, lead = word_alone(clip), min(clip.start, 0.02)
        else:
            samples, lead = whole(clip), clip.start
        if effect := {"shout": shouted, "whisper": whispered}.get(happens):
            samples = effect(samples, self._rng)
        samples = samples * self._gains[seat] * 10 ** self._rng.uniform(-0.1, 0.35)
        scene.sounds.append((samples, self.seats[seat], onset - lead))
        if happens == "breath":
            breath = breath_or_click(
                samples[int(lead * RATE) :][: int((clip.end - clip.start) * RATE)], self._rng
            )
            scene.sounds.append(
                (breath, self.seats[seat], onset - len(breath) / RATE - self._rng.uniform(0.1, 0.5))
            )
        scene.words.append(
            Word(seat, onset, onset + clip.end - clip.start, clip.text if sentence else clip.word)
        )

    def _sentence(self, without):
        while True:
            if lines := [
                c for c in pick(self._rng, self._readers).playing if not says_answer(c.text, [without])
            ]:
                return pick(self._rng, lines)


def write_set(people, kind, count, seed, out):
    rng, cases, truths = np.random.default_rng([seed, zlib.crc32(kind.encode())]), [], []
    described = (SETS | EXTRA_SETS)[kind]
    (out / kind).mkdir(parents=True, exist_ok=True)

    def save(name, samples):
        soundfile.write(out / kind / f"{name}.wav", samples, RATE, "PCM_16")
        return f"{kind}/{name}.wav"

    while len(cases) < count:
        table, players = Table(people, described, rng), {}
        for seat, (name, joining) in enumerate(zip(NAMES, table.joinings, strict=True)):
            players[name] = {"voice": save(f"{len(cases)}-{name}", joining)}
            players[name] |= {"channel": seat} if described.microphones in ("seats", "phones") else {}
        scenes = filter(None, (table.scene() for _ in range(_TRIES_A_TABLE)))
        for n, scene in zip(range(len(cases), min(count, len(cases) + _CASES_A_TABLE)), scenes, strict=False):
            audio = table.room.record(scene.sounds, scene.end + 2.6)
            case = {"id": f"{kind}-{n}", "audio": save(n, audio), "answer": scene.answer, "players": players}
            if scene.playback is not None:
                case["playback"] = save(f"{n}-playback", scene.playback[: len(audio)])
            truth = {"id": case["id"], "winner": None}
            if word := scene.winner:
                truth |= {
                    "winner": NAMES[word.seat],
                    "onset": round(word.onset, 3),
                    "end": round(word.end, 3),
                }
            cases.append(case)
            truths.append(truth)
    for suffix, rows in (("jsonl", cases), ("truth.jsonl", truths)):
        (out / f"{kind}.{suffix}").write_text("".join(json.dumps(row) + "\n" for row in rows))


def main():
    parser = corpora_parser(__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="*", help=f"default: {', '.join(SETS)}\nalso: {', '.join(EXTRA_SETS)}")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--speakers", default="measuring", choices=["measuring", "development"])
    args = parser.parse_args()
    if unknown := set(args.sets) - set(SETS | EXTRA_SETS):
        parser.error(f"no such set: {', '.join(sorted(unknown))}")
    people = read_people(args.corpora, args.speakers)
    print("Speakers:", ", ".join(f"{len(members)} {group}" for group, members in people.items()))
    for kind in args.sets or SETS:
        write_set(people, kind, args.count, args.seed, args.out)


if __name__ == "__main__":
    main()
