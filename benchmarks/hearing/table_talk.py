"""Hearing besides answers: commands, replies, letters, noises, and keeping up with a crowd.

python benchmarks/hearing/table_talk.py CORPORA
"""

import json
import random
import string
import time
from pathlib import Path

import numpy as np
from rooms import RATE, SYNTHETIC_VOICES, Room, synthesise, whole

from training.corpora import corpora_parser, read_people
from voice_ref._app.rule import BLOCK
from voice_ref._core.speech import WAKE_WORD, Listen, Match
from voice_ref._files.sound import load_sound
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import ENGINES, open_engine

IN_PLAY = Listen(answers=("kettle",), guesses=True)
COMMANDS = ("skip this one", "repeat that", "pause", "what's the score", "undo", "that was a tie", "slower")
REPLIES = ("yes", "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "zero")
SPELLINGS = ("bed", "ball", "deep", "tiger", "zebra", "queen", "fox", "jump", "whisky", "cave", "sun")


class Table:
    """Five chairs, and the loudspeaker as number 5."""

    def __init__(self, rng):
        self.rng, self._room = rng, Room(np.random.default_rng(rng.getrandbits(32)), 5, 0.3, 0.7)
        self._responses = [*map(self._room.from_seat, range(5)), self._room.from_loudspeaker()]

    def record(self, sounds, seconds):
        return self._room.record([(samples, self._responses[n], at) for n, samples, at in sounds], seconds)

    def joining(self, person, seat):
        return self._room.joining(person, self._responses[seat])


def clips(people, group):
    return [
        clip for person in people[group] for clip in (person.playing if group == "words" else person.joining)
    ]


def hear(engine, listen, mic, played=None, voices=()):
    listener = Listener(engine)
    for n, voice in enumerate(voices):
        listener.enrol(f"player {n}", voice.astype("f"))
    listener.listen(listen)
    played = np.zeros(len(mic)) if played is None else played
    blocks = [slice(at, at + BLOCK) for at in range(0, len(mic), BLOCK)]
    return [heard for block in blocks for heard in listener.feed(mic[block].astype("f"), played[block])]


def said(engine, listen, table, samples):
    mic = table.record([(table.rng.randrange(4), samples, 0.5)], len(samples) / RATE + 2.2)
    return hear(engine, listen, mic)


def clear_text(heard):
    return " ".join(utterance.text for utterance in heard if utterance.clear)


def commands(engine, people, rng, count):
    """Synthetic voices, in quiet and over the referee's reading."""
    woken = {"quiet": 0, "over the referee": 0}
    for n in range(count):
        table = Table(rng) if n % 10 == 0 else table  # noqa: F821
        speech = synthesise(rng.choice(SYNTHETIC_VOICES), f"{WAKE_WORD}, {rng.choice(COMMANDS)}")
        woken["quiet"] += f"{WAKE_WORD} " in clear_text(said(engine, IN_PLAY, table, speech))
        reading = np.concatenate([whole(rng.choice(clips(people, "adult"))) for _ in range(3)])[: 6 * RATE]
        mic = table.record([(5, reading * 0.7, 0.1), (0, speech, 2.5)], 7)
        played = np.pad(reading, (0, len(mic) - len(reading)))
        woken["over the referee"] += f"{WAKE_WORD} " in clear_text(hear(engine, IN_PLAY, mic, played))
    return {"tries": count} | woken


def chatter(engine, people, rng, count):
    """Real sentences and words, one after another. None holds the wake word or the answer."""
    sentences = [*clips(people, "adult"), *clips(people, "child")]
    chosen = rng.sample(sentences, min(len(sentences), 5 * count)) + rng.sample(
        clips(people, "words"), 5 * count
    )
    heard, seconds = [], 0
    for first in range(0, len(chosen), 50):
        table, sounds, at = Table(rng), [], 0.5
        for clip in chosen[first : first + 50]:
            samples = whole(clip)
            sounds.append((rng.randrange(4), samples, at))
            at += len(samples) / RATE
        heard += hear(engine, IN_PLAY, table.record(sounds, at + 1.5))
        seconds += at
    return {
        "minutes": round(seconds / 60, 1),
        "false commands": sum(WAKE_WORD in u.text.split() for u in heard if u.clear),
        "false answers": sum(u.match is Match.RIGHT for u in heard),
        "doubtful answers": sum(u.match is Match.UNSURE for u in heard),
    }


def replies(engine, people, rng, count):
    """Real voices saying yes, no or a digit; and saying other words while those are expected."""
    figures = {"tries": 2 * count, "right": 0, "another reply": 0, "other words taken for a reply": 0}
    words, listen = clips(people, "words"), Listen(phrases=REPLIES)
    expected = rng.sample([clip for clip in words if clip.word in REPLIES], 2 * count)
    others = rng.sample([clip for clip in words if clip.word not in REPLIES], 2 * count)
    for n, (reply, other) in enumerate(zip(expected, others, strict=True)):
        table = Table(rng) if n % 20 == 0 else table  # noqa: F821
        heard, stray = (
            set(clear_text(said(engine, listen, table, whole(clip))).split()) & set(REPLIES)
            for clip in (reply, other)
        )
        figures["right"] += heard == {reply.word}
        figures["another reply"] += bool(heard - {reply.word})
        figures["other words taken for a reply"] += bool(stray)
    return figures


def letters(engine, people, rng, count):
    """Synthetic voices: one letter, and a word spelled with short pauses."""
    figures = {"tries": count, "letters right": 0, "words right": 0}
    for n in range(count):
        table = Table(rng) if n % 10 == 0 else table  # noqa: F821
        voice = rng.choice(SYNTHETIC_VOICES)
        for figure, word in (
            ("letters right", string.ascii_lowercase[n % 26]),
            ("words right", rng.choice(SPELLINGS)),
        ):
            gap = int(rng.uniform(0.1, 0.5) * RATE)
            names = [{"a": "eigh"}.get(letter, letter.upper()) for letter in word]
            speech = np.concatenate([np.pad(synthesise(voice, name), (0, gap)) for name in names])
            figures[figure] += clear_text(said(engine, Listen(letters=True), table, speech)) == " ".join(word)
    return figures


def noises(engine, rng, folders):
    """Recorded coughs, laughs and knocks, each in two rooms, while an answer and while a reply is awaited."""
    paths = sorted(path for folder in folders for path in folder.iterdir())
    figures = {"tries": 2 * len(paths), "clear words": 0, "right answers": 0, "doubtful answers": 0}
    for listen in (IN_PLAY, Listen(phrases=REPLIES)):
        table = Table(rng)
        for path in paths:
            samples = load_sound(path).mean(axis=1)[: 4 * RATE]
            heard = said(engine, listen, table, 0.05 * samples / samples.std())
            figures["clear words"] += bool(clear_text(heard))
            figures["right answers"] += any(u.match is Match.RIGHT for u in heard)
            figures["doubtful answers"] += any(u.match is Match.UNSURE for u in heard)
    return figures


def crowd(engine, people, rng, seconds=40):
    """Six people talk without a break while the referee reads and an answer is in play."""
    table = Table(rng)

    def talk():
        sounds = [whole(clip) for clip in rng.sample(clips(people, "adult"), seconds // 2)]
        return np.resize(np.concatenate(sounds), seconds * RATE)

    played = talk()
    sounds = [(n % 5, talk(), 0) for n in range(6)] + [(5, played * 0.7, 0.1)]
    mic, voices = (
        table.record(sounds, seconds),
        [table.joining(person, n) for n, person in enumerate(people["adult"][:4])],
    )
    began = time.process_time()
    hear(engine, IN_PLAY, mic, played, voices)
    return {"share of a core": round((time.process_time() - began) / seconds, 2)}


def measure(engine, people, count, seed, noise_folders):
    rng = random.Random(f"table talk {seed}")
    figures = {
        trial.__name__: trial(engine, people, rng, count) for trial in (commands, chatter, replies, letters)
    }
    figures["crowd"] = crowd(engine, people, rng)
    return figures | ({"noises": noises(engine, rng, noise_folders)} if noise_folders else {})


if __name__ == "__main__":
    parser = corpora_parser(__doc__)
    parser.add_argument("--engine", default="whisper", choices=ENGINES)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--noises", type=Path, nargs="*", default=[], help="folders of sounds with no words")
    args = parser.parse_args()
    print(
        json.dumps(
            measure(open_engine(args.engine), read_people(args.corpora), args.count, args.seed, args.noises),
            indent=1,
        )
    )
