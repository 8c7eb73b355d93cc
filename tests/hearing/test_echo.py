import numpy as np
import pytest
import soxr

from tests.support.acoustics import RATE, decibels, in_a_room, mixed, spoken
from voice_ref._hearing.echo.canceller import EchoCanceller

SECONDS = 5
ALL = 0, SECONDS * RATE


@pytest.fixture(scope="module")
def played():
    clue = "A metal pot with a spout and a handle, used for boiling water on a cold morning, is a kettle"
    return mixed((spoken(clue, "slt", 0.1), 0.2), seconds=SECONDS)


def late(samples, seconds):
    return mixed((samples, seconds), seconds=SECONDS)


def changing(before, after, second):
    return np.concatenate([before[: int(second * RATE)], after[int(second * RATE) :]])


def cancel(mic, played, block=320):
    mic = mic.reshape(len(mic), -1)
    canceller = EchoCanceller(mic.shape[1])
    blocks = [canceller.process(mic[n : n + block], played[n : n + block]) for n in range(0, len(mic), block)]
    return canceller, np.concatenate(blocks)


def removed(mic, cleaned, start, end):
    span = slice(int(start * RATE), int(end * RATE))
    return decibels(mic[span]) - decibels(cleaned[span])


def test_no_delay_is_found_in_hiss_as_the_speech_starts_and_ends():
    played = mixed((spoken("Please stay quiet", "slt", 0.1), 0.2), seconds=2.5)
    hisses = np.random.default_rng(0).normal(0, 0.001, (40, len(played))).astype(np.float32)
    assert {cancel(hiss, played)[0].delay for hiss in hisses} == {None}


@pytest.mark.parametrize("delay", [0, 0.04, 0.2, 0.6])
def test_an_unknown_delay_is_measured_and_the_echo_is_gone_within_a_second(played, delay):
    mic = in_a_room(late(np.tanh(3 * played) / 3, delay), 1)
    canceller, cleaned = cancel(mic, played)
    assert canceller.delay == pytest.approx(delay, abs=0.001)
    assert removed(mic, cleaned, delay + 1.2, delay + 2.2) > 30
    assert canceller.removed_db > 25
    assert canceller.only_own_voice(*ALL)


@pytest.mark.parametrize("jump", [-0.05, 0.0005, 0.04])
def test_a_digital_copy_whose_delay_jumps_is_never_taken_for_a_player(played, jump):
    mic = changing(late(played, 0.09), late(played, 0.09 + jump), 2.2)
    canceller, cleaned = cancel(mic, played)
    assert canceller.delay == pytest.approx(0.09 + jump, abs=0.0002)
    assert removed(mic, cleaned, 3, 4.5) > 40
    assert canceller.only_own_voice(*ALL)


@pytest.mark.parametrize("parts_per_million", [-300, 100])
def test_clocks_that_drift_are_followed(played, parts_per_million):
    mic = in_a_room(late(soxr.resample(played, RATE, RATE * (1 + parts_per_million / 1e6)), 0.1), 1)
    canceller, cleaned = cancel(mic, played)
    assert canceller.delay == pytest.approx(0.1 + SECONDS * parts_per_million / 1e6, abs=0.0002)
    assert removed(mic, cleaned, 3, 4.5) > 30


def test_turning_the_volume_up_is_not_taken_for_a_player(played):
    mic = in_a_room(changing(late(played, 0.1) / 2, late(played, 0.1), 2.2), 1)
    canceller, cleaned = cancel(mic, played)
    assert removed(mic, cleaned, 3, 4.5) > 30
    assert canceller.only_own_voice(int(2.3 * RATE), SECONDS * RATE)


def test_a_laptop_that_is_moved_is_learnt_again(played):
    mic = changing(in_a_room(late(played, 0.1), 1), in_a_room(late(played, 0.1), 2), 1.5)
    assert removed(mic, cancel(mic, played)[1], 3.8, 4.8) > 22


def test_a_quieter_player_comes_through_whole_on_every_microphone(played):
    word = spoken("banana", "rms", 0.03)
    player, span = late(word, 2), slice(2 * RATE, 2 * RATE + len(word))
    mic = np.column_stack([in_a_room(late(played, 0.1 + n / 1000), n) + player for n in range(3)])
    canceller, cleaned = cancel(mic, played)
    for channel in cleaned.T:
        assert decibels(word) - decibels(channel[span] - word) > 15
    assert not canceller.only_own_voice(span.start, span.stop)
    assert canceller.only_own_voice(span.stop + RATE // 4, SECONDS * RATE)


def test_a_player_far_quieter_than_the_loudspeaker_is_not_taken_for_its_echo(played):
    echo, span = in_a_room(late(played, 0.1), 1), slice(2 * RATE, 2 * RATE + RATE // 3)
    canceller, _ = cancel(echo + late(spoken("dog", "rms", echo[span].std() / 5), 2), played)
    assert not canceller.only_own_voice(span.start, span.stop)


@pytest.mark.parametrize("volume", [0, 1], ids=["nothing played", "headphones"])
def test_without_an_echo_the_sound_is_untouched(played, volume):
    mic = in_a_room(late(spoken("is it a banana", "rms"), 2), 1)
    canceller, cleaned = cancel(mic, played * volume)
    assert len(mic) - len(cleaned) <= 0.032 * RATE
    assert np.array_equal(cleaned[:, 0], mic[: len(cleaned)])
    assert (canceller.delay, canceller.removed_db) == (None, None)
    assert not canceller.only_own_voice(*ALL)


def test_the_size_of_the_blocks_changes_nothing(played):
    mic, played = in_a_room(late(played, 0.1), 1)[: 2 * RATE], played[: 2 * RATE]
    assert np.array_equal(cancel(mic, played, 77)[1], cancel(mic, played, 4096)[1])


def test_a_microphone_that_is_muted_and_comes_back_is_cleaned_again(played):
    mic = late(played, 0.1)
    mic[int(1.5 * RATE) : int(2.5 * RATE)] = 0
    _, cleaned = cancel(mic, played)
    assert removed(mic, cleaned, 3.8, 4.8) > 25


def test_a_digital_copy_that_stutters_as_a_line_begins_lets_no_word_through(played):
    mic = late(played, 0.08)
    for second, delay in ((0.45, 0.11), (0.6, 0.12), (0.8, 0.21), (2.0, 0.07), (2.15, 0.1)):
        mic = changing(mic, late(played, delay), second)
    canceller, cleaned = cancel(mic, played)
    assert removed(mic, cleaned, 0, 1.2) > 8
    assert canceller.only_own_voice(0, int(1.2 * RATE))
    assert canceller.only_own_voice(int(1.9 * RATE), int(2.6 * RATE))
