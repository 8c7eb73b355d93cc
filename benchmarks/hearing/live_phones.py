"""Phones as microphones, from their packets on: drifting clocks, a jittery network, and the live listener.

    python benchmarks/hearing/live_phones.py CORPORA [--set pile] [--count 200]
    python benchmarks/hearing/live_phones.py CORPORA --crowd PHONES [--seconds 40]

The laptop is in the middle of the table, and a phone lies before each player. Phones differ by up to 12 dB
in gain and 100 ppm in their clocks, and each packet is 20 to 220 ms late. Every row hears the same cases.
Delay leaves out computing.
"""

import resource
import time
import zlib
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import soxr
from make_cases import NAMES, SETS, Table
from rooms import Room, whole
from scipy import ndimage
from score import HEADINGS, figures, table

from training.corpora import corpora_parser, read_people
from training.effects import pick
from voice_ref._audio.interface import Block
from voice_ref._audio.phones import WithPhones
from voice_ref._core.messages import PhoneSound
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._referee.race import Race

_BLOCK = RATE // 50
_PACKET = RATE // 25
_CASES_A_TABLE = 10
_EVERYBODY = (*NAMES, "Ed", "Flo")
# Which seats have a phone, and whether its browser processes the sound after all.
ROWS = {
    "laptop": ((), False),
    "phones": (range(4), False),
    "two phones": ((0, 2), False),
    "processed": (range(4), True),
}


def processed(samples):
    """Gain control of up to 12 dB either way, and a gate on the noise."""
    level = np.sqrt(ndimage.uniform_filter1d(samples**2, RATE // 2).clip(1e-12))
    quick = np.sqrt(ndimage.uniform_filter1d(samples**2, RATE // 50).clip(1e-12))
    gate = np.clip(quick / (3 * np.quantile(quick, 0.2)), 0, 1) ** 2
    return samples * np.clip(np.quantile(level, 0.8) / level, 0.25, 4) * gate


class Recording:
    """A sound card that plays a recording, with the packets that its phones would send meanwhile."""

    playback, rate, channels, real_time, behind = None, RATE, 1, False, 0.0

    def __init__(self, sound, played, seats, is_processed, rng):
        self._sound, self._played, self.at = sound[:, :1].astype(np.float32), played.astype(np.float32), 0
        self.packets, self.speeds = [], {}
        for seat in seats:
            name = _EVERYBODY[seat]
            speed = self.speeds[name] = 1 + rng.choice([-1e-4, 1e-4])
            heard = (processed if is_processed else np.asarray)(sound[:, seat + 1]) * 10 ** rng.uniform(
                -0.3, 0.3
            )
            samples = (soxr.resample(heard, RATE, RATE * speed).clip(-1, 1) * 32767).astype("<i2")
            arrival = 0
            for first in range(0, len(samples), _PACKET):
                arrival = max(arrival, (first + _PACKET) / speed + rng.uniform(0.02, 0.22) * RATE)
                piece = samples[first : first + _PACKET].tobytes()
                self.packets.append((arrival, PhoneSound(name, name, RATE, first, piece)))
        self.packets.sort(key=lambda packet: (-packet[0], -packet[1].count))

    def read(self):
        span, self.at = slice(self.at, self.at + _BLOCK), self.at + _BLOCK
        sound = self._sound[span, :1] if self.at <= len(self._sound) else np.zeros((_BLOCK, 1), np.float32)
        return Block(sound, np.resize(self._played[span], _BLOCK))


class Evening:
    def __init__(self, recording, engine):
        self._recording, self._card, self.listener = recording, WithPhones(recording), Listener(engine)
        self.clock_errors = []

    def hear(self, until, race=None):
        """Up to that second, and the first ruling if there is a race."""
        recording, listener, ruled = self._recording, self.listener, None
        while listener.now < until:
            while recording.packets and recording.packets[-1][0] <= recording.at:
                self._card.receive(recording.packets.pop()[1])
            if (block := self._card.read()) is None:
                continue
            for utterance in listener.feed(block.mic, block.played, block.nearby):
                race and race.hear(utterance)
            if race and not ruled and (ruling := race.ruling(listener.heard_until)):
                ruled = ruling, recording.at / RATE
            for phone, clock in self._card.clocks.items():
                if clock.offset is not None:
                    self.clock_errors.append(abs(clock.offset - recording.at * (1 - recording.speeds[phone])))
        return ruled or (race and race.final_ruling(), until)


def play(seated, scenes, recordings, row, engine, rng):
    """The truths and the rulings of one table, and the clocks' errors."""
    # Something is said first, as the referee would, by which the phones' clocks are set.
    pieces = [
        seated.joinings[-1],
        *(np.pad(each, ((0, RATE), (0, 0))) for each in seated.joinings),
        *recordings,
    ]
    starts = np.cumsum([0, *map(len, pieces)]) / RATE
    played = np.zeros(sum(map(len, pieces)))
    for scene, start in zip(scenes, starts[1 + len(NAMES) :], strict=False):
        if scene.playback is not None:
            part = played[round(start * RATE) :][: len(scene.playback)]
            part[:] = scene.playback[: len(part)]
    sound = np.concatenate(pieces) + rng.normal(0, 0.0003, (len(played), 1 + len(NAMES)))
    evening = Evening(Recording(sound, played, *ROWS[row], rng), engine)
    for name, start, end in zip(NAMES, starts[1:], starts[2:], strict=False):
        evening.hear(end)
        evening.listener.learn(name, start + 0.25, end - 1.2)
    truths, rulings = [], []
    for scene, start, end in zip(scenes, starts[1 + len(NAMES) :], starts[2 + len(NAMES) :], strict=False):
        evening.listener.listen(Listen(answers=(scene.answer,)))
        ruling, at = evening.hear(end, Race(dict(zip(NAMES, NAMES, strict=True)), 0.05))
        if word := ruling.word:
            evening.listener.learn(ruling.players[0], word.start, word.end, presumed=True)
        truths.append({"winner": NAMES[scene.winner.seat], "end": start + scene.winner.end})
        outcome = {"outcome": ruling.outcome.value, "players": list(ruling.players), "close": ruling.close}
        rulings.append(outcome | {"decided_at": at})
    return truths, rulings, evening.clock_errors


def _crowd_recording(corpora, speakers, phones, seconds, rng):
    """With the second at which each player joins, and at which the talk starts and ends."""
    people = read_people(corpora, speakers)
    room, talkers = Room(rng, 6, microphones="both"), people["adult"][:6]
    seats = [*map(room.from_seat, range(6)), room.from_loudspeaker()]
    joinings = [room.joining(person, seat) for person, seat in zip(talkers, seats, strict=False)]
    talk = [
        np.resize(np.concatenate([whole(c) for c in p.playing]), seconds * RATE)
        for p in (*talkers, pick(rng, people["adult"]))
    ]
    pieces = [
        joinings[-1],
        *joinings,
        room.record([(t, s, 0) for t, s in zip(talk, seats, strict=True)], seconds),
    ]
    starts = np.cumsum(list(map(len, pieces)))
    played = np.pad(talk[-1], (starts[-2], 0))
    return Recording(np.concatenate(pieces), played, range(phones), False, rng), starts / RATE


def crowd(corpora, speakers, phones, seconds, rng):
    """Six people talk without a break, over the referee. The web server is left out."""
    # In another process, since simulating the room takes memory too.
    with ProcessPoolExecutor(1) as maker:
        recording, starts = maker.submit(_crowd_recording, corpora, speakers, phones, seconds, rng).result()
    evening = Evening(recording, open_engine("whisper"))
    for name, start, end in zip(_EVERYBODY, starts, starts[1:], strict=False):
        evening.hear(end + 0.3)
        evening.listener.learn(name, start + 0.25, end - 0.2)
    evening.listener.listen(Listen(answers=("kettle",), guesses=True))
    began = time.process_time()
    evening.hear(starts[-1])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return f"{(time.process_time() - began) / seconds:.2f} of a core, and {megabytes:.0f} MB in all"


def main():
    parser = corpora_parser(__doc__)
    parser.add_argument("--set", default="pile", choices=["pile", "seats", "race", "family-pile", "echo"])
    parser.add_argument("--rows", nargs="+", default=list(ROWS), choices=ROWS)
    parser.add_argument("--crowd", type=int, choices=range(7), help="time six talkers, with so many phones")
    parser.add_argument("--seconds", type=int, default=40, help="for which the crowd talks")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--speakers", default="measuring", choices=["measuring", "development"])
    args = parser.parse_args()
    rng = np.random.default_rng([args.seed, zlib.crc32(args.set.encode())])
    if args.crowd is not None:
        return print(crowd(args.corpora, args.speakers, args.crowd, args.seconds, rng))
    people, engine = read_people(args.corpora, args.speakers), open_engine("whisper")
    results = {row: ([], [], [], []) for row in args.rows}
    while (left := args.count - len(results[args.rows[0]][0])) > 0:
        seated = Table(people, SETS[args.set]._replace(microphones="both"), rng)
        scenes = list(filter(None, (seated.scene() for _ in range(60))))[: min(left, _CASES_A_TABLE)]
        recordings = [seated.room.record(scene.sounds, scene.end + 2.6) for scene in scenes]
        for row, (truths, rulings, errors, seconds) in results.items():
            began = time.process_time()
            played = play(seated, scenes, recordings, row, engine, np.random.default_rng(left))
            for kept, new in zip((truths, rulings, errors), played, strict=True):
                kept += new
            seconds.append(time.process_time() - began)
    rows = [
        [row, *figures(truths, rulings), f"{max(errors, default=0) * 1000 / RATE:.1f}", f"{sum(seconds):.0f}"]
        for row, (truths, rulings, errors, seconds) in results.items()
    ]
    headings = [*HEADINGS, "Worst clock, ms", "CPU, s"]
    return print(table([args.set, *headings], rows))


if __name__ == "__main__":
    main()
