import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.acoustics import (
    RATE,
    at_a_pair,
    decibels,
    first_speaker,
    in_a_room,
    mixed,
    spoken,
    voices_in,
)
from voice_ref._core.errors import UserError
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.speakers.features import PITCHES, pitch
from voice_ref._hearing.speakers.naming import UNKNOWN, name_speaker

VOICES = {"Ann": "slt", "Bo": "rms", "Cy": "awb", "Di": "kal16"}
SENTENCE = "I would like to play a game with my whole family tonight"
WORDS = ["kettle", "banana", "umbrella", "giraffe"]
RECORDINGS = Path(__file__).parents[3] / "shared" / "voices"


def said(name, text, at=0.25, level=0.05):
    return spoken(text, VOICES[name], level), at


def joined(hear=lambda samples, name: samples, names=VOICES, **channels):
    speakers = Speakers()
    for name in names:
        speakers.enrol(name, hear(mixed(said(name, SENTENCE)), name), channels.get(name))
    return speakers


def at_their_seat(samples, name):
    return in_a_room(samples, list(VOICES).index(name))


@pytest.fixture(scope="module")
def table():
    return joined(at_their_seat)


@pytest.mark.parametrize("name", VOICES)
def test_one_word_names_its_speaker(table, name):
    assert {first_speaker(table, at_their_seat(mixed(said(name, word)), name)) for word in WORDS} == {(name,)}


@pytest.mark.parametrize("name", VOICES)
def test_a_player_in_somebody_elses_seat_is_still_known(table, name):
    other = "Bo" if name == "Ann" else "Ann"
    assert {first_speaker(table, at_their_seat(mixed(said(name, word)), other))[0] for word in WORDS} == {
        name
    }


@pytest.mark.parametrize("name", VOICES)
def test_a_word_so_loud_that_it_clips_is_still_theirs(table, name):
    loud = np.clip(at_their_seat(mixed(said(name, "banana", level=0.6)), name), -1, 1)
    assert first_speaker(table, loud)[0] == name


@pytest.mark.parametrize("names", [["Ann"], list(VOICES)])
def test_a_path_with_no_room_and_no_noise_works_for_any_number_of_players(names):
    speakers = joined(names=names)
    for name in names:
        assert {first_speaker(speakers, mixed(said(name, word))) for word in WORDS} == {(name,)}


def test_a_stranger_is_never_named_for_sure():
    speakers = joined(at_their_seat, ["Bo", "Cy", "Di"])
    heard = [first_speaker(speakers, at_their_seat(mixed(said("Ann", word)), "Ann")) for word in WORDS]
    assert all(UNKNOWN in names for names in heard if names)
    assert all(len(names) != 1 for names in heard)


@pytest.mark.parametrize(
    ("chances", "names"),
    [
        ({"Ann": 0.95, "Bo": 0.03, UNKNOWN: 0.02}, ("Ann",)),
        ({"Ann": 0.3, "Bo": 0.68, "Cy": 0.01, UNKNOWN: 0.01}, ("Bo", "Ann")),
        ({"Ann": 0.4, "Bo": 0.01, UNKNOWN: 0.59}, ("Ann", UNKNOWN)),
        ({"Ann": 0.01, "Bo": 0.01, UNKNOWN: 0.98}, ()),
    ],
)
def test_chances_become_one_name_several_or_none(chances, names):
    assert name_speaker(chances) == names


@pytest.mark.parametrize(("first", "second"), [("Ann", "Bo"), ("Bo", "Ann"), ("Cy", "Di"), ("Di", "Cy")])
def test_the_earlier_of_two_voices_comes_first_though_the_later_is_louder(table, first, second):
    parts = [
        at_their_seat(mixed(sound, seconds=1.4), name)
        for name, sound in ((first, said(first, "banana")), (second, said(second, "banana", 0.5, 0.08)))
    ]
    talkers = voices_in(table, sum(parts))
    assert [talker.name for talker in talkers] == [first, second]
    assert [talker.start / RATE for talker in talkers] == pytest.approx([0.25, 0.5], abs=0.1)
    for talker, own, other in zip(talkers, parts, parts[::-1], strict=True):
        assert decibels(talker.samples[: len(own)] - own) < decibels(other) - 3


def test_a_voice_that_joins_twice_is_too_alike(table):
    assert not any(table.too_alike(name) for name in VOICES)
    speakers = joined(at_their_seat)
    speakers.enrol("Twin", in_a_room(mixed(said("Bo", "Please deal me in, I have been waiting all day")), 9))
    assert speakers.too_alike("Twin") == ("Bo",)


@pytest.mark.parametrize(("heard", "learnt"), [(["Bo"], True), (["Ann"], False), (["Cy"], False)])
def test_a_win_that_nobody_confirmed_teaches_only_if_it_was_plainly_that_voice(heard, learnt):
    speakers = joined(at_their_seat, ["Bo", "Cy", "Di"])
    before = len(speakers.voice("Bo"))
    words = [(name, said(name, "banana", 0.25 + 0.25 * n)) for n, name in enumerate(heard)]
    speakers.learn(
        "Bo", sum(at_their_seat(mixed(word, seconds=1.4), name) for name, word in words), presumed=True
    )
    assert (len(speakers.voice("Bo")) > before) == learnt


@pytest.mark.parametrize(("level", "most_names"), [(0.003, 1), (0.005, 1), (0.008, 4)])
def test_faint_talk_around_a_word_takes_neither_its_name_nor_its_time(table, level, most_names):
    talk = mixed(*(said(name, SENTENCE, n / 7, level) for n, name in enumerate(["Bo", "Cy", "Di"])))
    word = at_their_seat(mixed(said("Ann", "banana", 0.8), seconds=1.7), "Ann")
    found = voices_in(table, word + in_a_room(talk, 7, 0.6, 1)[RATE // 2 :][: len(word)])
    (talker,) = [talker for talker in found if talker.name == "Ann"]
    assert len(found) <= most_names
    assert talker.start / RATE == pytest.approx(0.8, abs=0.1)


def test_a_soft_voice_in_a_quiet_room_is_first_though_a_shout_follows(table):
    sounds = ("Ann", said("Ann", "banana", level=0.015)), ("Bo", said("Bo", "banana", 0.65, 0.09))
    first, _ = voices_in(table, sum(at_their_seat(mixed(sound, seconds=1.5), name) for name, sound in sounds))
    assert (first.name, first.start / RATE) == ("Ann", pytest.approx(0.25, abs=0.1))


def test_confirmed_words_teach_a_voice_that_has_changed():
    speakers = joined(at_their_seat, ["Bo", "Di"])
    word = at_their_seat(mixed(said("Ann", "banana")), "Ann")
    assert first_speaker(speakers, word) != ("Bo",)
    for text in ("umbrella", "another one", "piano", "camera", "melon"):
        speakers.learn("Bo", at_their_seat(mixed(said("Ann", text)), "Ann"))
    assert first_speaker(speakers, word) == ("Bo",)


def test_learning_takes_bounded_memory():
    speakers, word = joined(names=["Ann"]), mixed(said("Ann", "banana"))
    sizes = []
    for _ in range(60):
        speakers.learn("Ann", word)
        sizes.append(len(speakers.voice("Ann")))
    assert sizes[0] < sizes[30] == sizes[-1]


def test_players_can_be_renamed_and_removed():
    speakers, word = joined(names=["Ann", "Bo"]), mixed(said("Ann", "banana"))
    speakers.rename("Ann", "Anne")
    assert first_speaker(speakers, word) == ("Anne",)
    speakers.remove("Anne")
    assert speakers.names == ("Bo",)
    speakers.remove("Bo")
    assert first_speaker(speakers, word) == ()


@pytest.mark.parametrize("length", [0, 1, 200, RATE])
@pytest.mark.parametrize("hiss", [0, 0.001])
def test_no_speech_names_nobody_and_enrols_nobody(table, length, hiss):
    samples = np.random.default_rng(0).normal(0, hiss, length).astype(np.float32)
    assert len(first_speaker(table, samples)) != 1
    with pytest.raises(UserError, match="no speech from Eve"):
        Speakers().enrol("Eve", samples)


def on_every_microphone(samples, name):
    """Each seat's microphone hears the others 8 dB down and a few ms late. They differ in sensitivity."""
    own = list(VOICES).index(name)
    return np.column_stack(
        [
            gain * in_a_room(samples if n == own else 0.4 * np.roll(samples, 40 + 20 * n), 4 * own + n)
            for n, gain in enumerate([1, 2.5, 0.7, 1.5])
        ]
    )


@pytest.mark.parametrize("channels", [{}, {"Ann": 0, "Bo": 1, "Cy": 2, "Di": 3}], ids=["found", "given"])
@pytest.mark.parametrize(("first", "second"), [("Cy", "Bo"), ("Bo", "Ann")])
def test_a_microphone_a_seat_orders_voices_70_ms_apart(channels, first, second):
    speakers = joined(on_every_microphone, **channels)
    sounds = {first: said(first, "banana"), second: said(second, "banana", 0.32)}
    talkers = voices_in(
        speakers, sum(on_every_microphone(mixed(s, seconds=1.2), n) for n, s in sounds.items())
    )
    assert [talker.name for talker in talkers] == [first, second]
    # Within half of the tie window each.
    assert [talker.start / RATE for talker in talkers] == pytest.approx([0.25, 0.32], abs=0.025)


def test_crosstalk_is_not_a_second_talker():
    talkers = voices_in(joined(on_every_microphone), on_every_microphone(mixed(said("Cy", "banana")), "Cy"))
    assert [talker.name for talker in talkers] == ["Cy"]


def at_their_place(samples, name):
    return at_a_pair(samples, list(VOICES).index(name))


def test_a_laptops_pair_hears_one_voice_as_one():
    speakers = joined(at_their_place)
    for name in VOICES:
        talkers = voices_in(speakers, at_their_place(mixed(said(name, "banana")), name))
        assert [talker.name for talker in talkers] == [name]


def twins(hear):
    speakers = Speakers()
    for name, seat in (("Left", 0), ("Right", 3)):
        speakers.enrol(name, hear(mixed(said("Bo", SENTENCE)), seat))
    return speakers


def test_a_pair_tells_twins_apart_by_where_they_sit():
    speakers = twins(at_a_pair)
    assert speakers.too_alike("Left") == ()
    for name, seat in (("Left", 0), ("Right", 3)):
        assert {first_speaker(speakers, at_a_pair(mixed(said("Bo", w)), seat)) for w in WORDS} == {(name,)}


def test_one_confirmed_word_moves_a_player_and_unseats_whoever_was_there():
    speakers = twins(at_a_pair)
    speakers.learn("Left", at_a_pair(mixed(said("Bo", "umbrella")), 3))
    assert speakers.too_alike("Left") == ("Right",)
    speakers.learn("Right", at_a_pair(mixed(said("Bo", "umbrella")), 0))
    assert speakers.too_alike("Left") == ()


def test_players_who_swap_seats_are_sure_again_once_each_has_been_named():
    speakers, swapped = joined(at_their_place), {"Bo": "Cy", "Cy": "Bo"}
    for name, seat in swapped.items():
        speakers.learn(name, at_their_place(mixed(said(name, "piano")), seat))
    for name, seat in swapped.items():
        assert {first_speaker(speakers, at_their_place(mixed(said(name, w)), seat)) for w in WORDS} == {
            (name,)
        }


@pytest.mark.parametrize("gains", [(1, 1), (2, 0), (1, -1)], ids=["identical", "one side silent", "opposite"])
def test_channels_that_are_copies_are_heard_as_one(table, gains):
    def doubled(samples):
        return samples[:, None] * np.array(gains, np.float32)

    speakers = joined(lambda samples, name: doubled(at_their_seat(samples, name)))
    race = sum(
        at_their_seat(mixed(said(n, "banana", at), seconds=1.3), n) for n, at in (("Cy", 0.25), ("Ann", 0.5))
    )
    as_two, as_one = voices_in(speakers, doubled(race)), voices_in(table, race)
    assert [(t.name, pytest.approx(t.odds, abs=0.2)) for t in as_two] == [(t.name, t.odds) for t in as_one]
    assert len(as_one) == 2


def test_a_race_teaches_only_the_part_in_which_the_winner_speaks_alone():
    speakers = joined(at_their_seat)
    before, words = len(speakers.voice("Bo")), (("Bo", 0.25), ("Ann", 0.55))
    speakers.learn("Bo", sum(at_their_seat(mixed(said(n, "banana", at), seconds=1.4), n) for n, at in words))
    learnt = speakers.voice("Bo")[before:]
    # His pitch is near 100 Hz, and hers near 170.
    assert len(learnt) > 10
    assert np.mean(PITCHES[pitch(learnt.power)] < 135) > 0.85


def test_twelve_players_can_be_told_apart():
    def sound(seat, text):
        speed = (0.85, 1, 1.2)[seat // 4]
        return in_a_room(
            mixed((soxr.resample(said([*VOICES][seat % 4], text)[0], speed * RATE, RATE), 0.25)), seat
        )

    speakers = Speakers()
    for seat in range(12):
        speakers.enrol(f"P{seat}", sound(seat, SENTENCE))
    assert [first_speaker(speakers, sound(seat, "umbrella"))[0] for seat in range(12)] == [*speakers.names]


def test_a_channel_that_does_not_exist_is_refused():
    with pytest.raises(UserError, match="channels 0 to 3"):
        joined(on_every_microphone, Ann=4)


@pytest.mark.skipif(not RECORDINGS.exists(), reason="needs the recorded voices")
@pytest.mark.parametrize(("group", "settled"), [("words", 0.85), ("child", 0.7)])
def test_real_voices_are_named_from_one_word(group, settled):
    clips = defaultdict(lambda: defaultdict(list))
    with (RECORDINGS / "clips.tsv").open() as file:
        for clip in csv.DictReader(file, delimiter="\t"):
            if clip["group"] == group and len(clips.keys() | {clip["speaker"]}) <= 12:
                samples = soundfile.read(RECORDINGS / clip["file"], dtype="float32")[0]
                if clip["use"] == "play":
                    samples = samples[int(float(clip["start"]) * RATE) : int(float(clip["end"]) * RATE)]
                clips[clip["speaker"]][clip["use"]].append(0.05 * samples / samples.std())
    sure, words = [], 0
    for first in (0, 4, 8):
        speakers, names = Speakers(), list(clips)[first : first + 4]
        for seat, name in enumerate(names):
            speakers.enrol(name, in_a_room(np.concatenate(clips[name]["join"]), seat))
        for seat, name in enumerate(names):
            heard = [
                first_speaker(speakers, in_a_room(mixed((w, 0.25)), seat)) for w in clips[name]["play"][:6]
            ]
            sure += [verdict == (name,) for verdict in heard if len(verdict) < 2]
            words += len(heard)
    assert np.mean(sure) > 0.97
    assert len(sure) > settled * words
