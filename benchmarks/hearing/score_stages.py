"""Score each of hearing's four stages alone, with the truth standing in for the others.

    python benchmarks/hearing/score_stages.py CASES

CASES needs the sets alone, silent and wrong, from make_cases.py.
"""

import argparse
from pathlib import Path

import numpy as np
from score import read_set, table

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.speech import RATE, Listen, Match, Utterance
from voice_ref._files.sound import load_sound
from voice_ref._hearing.echo.canceller import EchoCanceller
from voice_ref._hearing.recognisers.engines import ENGINES, open_engine
from voice_ref._hearing.recognition import Recognition
from voice_ref._hearing.segmenter import LEAD_IN, TAIL, Segmenter
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.speakers.naming import name_speaker
from voice_ref._hearing.stages import Hypothesis
from voice_ref._hearing.voice_activity import STEP


def decibels_removed(case):
    mic, played = load_sound(case.audio), load_sound(case.playback)[:, 0]
    left = EchoCanceller(mic.shape[1]).process(mic[: len(played)], played)
    # After the time that the filter needs to converge.
    return 20 * np.log10(mic[2 * RATE : len(left)].std() / left[2 * RATE :].std())


def finds_the_word(case, truth):
    def decode(segment):
        span = Utterance("", segment.start / RATE, segment.end / RATE, ())
        return Hypothesis(segment.start, segment.end, Recognition(), [span])

    mic, segmenter, found = load_sound(case.audio), Segmenter(), []
    audio = RingBuffer(len(mic), mic.shape[1])
    for at in range(0, len(mic) - STEP, STEP):
        audio.add(mic[at : at + STEP])
        found += segmenter.step(audio, decode, hurried=False)
    return any(span.start <= truth["onset"] and truth["end"] <= span.end for span in found)


def true_segment(case, truth):
    return load_sound(case.audio)[int(truth["onset"] * RATE) - LEAD_IN : int(truth["end"] * RATE) + TAIL]


def names_the_speaker(case, truth):
    speakers = Speakers()
    for player in case.players:
        speakers.enrol(player.name, load_sound(player.voice))
    talkers = speakers.separate(true_segment(case, truth)).talkers
    return name_speaker({talker.name: talker.chance for talker in talkers}) == (truth["winner"],)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--engine", default="whisper", choices=ENGINES)
    args = parser.parse_args()
    engine = open_engine(args.engine)

    def accepts(case, truth):
        return engine.read(true_segment(case, truth)[:, 0], Listen(answers=case.answers)).match is Match.RIGHT

    def share(passes, name):
        cases, truths = read_set(args.cases, name)
        return f"{100 * np.mean(list(map(passes, cases, truths))):.1f}"

    removed = np.median([decibels_removed(case) for case in read_set(args.cases, "silent")[0]])
    rows = [
        ["Cancel the echo", "Median dB removed in `silent`", f"{removed:.0f}"],
        ["Find speech", "% of words in `alone` whole in a segment", share(finds_the_word, "alone")],
        ["Name the voice", "% in `alone` named surely and rightly", share(names_the_speaker, "alone")],
        ["Verify the word", "% accepted in `alone`", share(accepts, "alone")],
        ["Verify the word", "% accepted in `wrong`", share(accepts, "wrong")],
    ]
    print(table(["Stage", "Measure", "Result"], rows))


if __name__ == "__main__":
    main()
