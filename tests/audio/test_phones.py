"""Phones as microphones, from their packets to a ruling, with no network and no clock."""

from types import SimpleNamespace

import numpy as np
import pytest
import soxr

from tests.support.acoustics import in_a_room
from tests.support.family import SENTENCES
from tests.support.virtual_card import synthetic
from voice_ref._audio.interface import Block
from voice_ref._audio.phones import WithPhones
from voice_ref._core.messages import PhoneSound
from voice_ref._core.samples import Nearby
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.phone_channels import PhoneChannels
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._hearing.speakers.phone_levels import PhoneLevels

BLOCK = RATE // 50
PHONE_RATE = 48000


def packets(name, sound, late=lambda at: 0.05, speed=1.0):
    """Each with the second at which it arrives."""
    samples = (soxr.resample(sound, RATE, PHONE_RATE * speed) * 32767).astype("<i2")
    size, arrival = PHONE_RATE // 25, 0
    for first in range(0, len(samples), size):
        at = (first + size) / PHONE_RATE / speed
        arrival = max(arrival, at + late(at))
        yield arrival, PhoneSound(name, name, PHONE_RATE, first, samples[first : first + size].tobytes())


def blocks(laptop, *phones):
    """Each block, the second at which it begins, and how long it was held."""
    coming, card = (
        sorted((p for phone in phones for p in phone), key=lambda packet: packet[0]),
        SimpleNamespace(),
    )
    vars(card).update(playback=None, rate=RATE, channels=1, real_time=False, behind=0.0, at=0)

    def read():
        card.at += BLOCK
        return Block(laptop[card.at - BLOCK : card.at, None].astype(np.float32), np.zeros(BLOCK, np.float32))

    card.read, released = read, 0
    mixed = WithPhones(card)
    while card.at + BLOCK <= len(laptop):
        while coming and coming[0][0] <= card.at / RATE:
            mixed.receive(coming.pop(0)[1])
        if block := mixed.read():
            yield block, released / RATE, mixed.behind
            released += BLOCK


def talk(seconds):
    speech = np.concatenate([synthetic(text, "slt") for text in SENTENCES.values()])
    return np.resize(speech, seconds * RATE) / 2 + hiss(seconds * RATE, 1)


def hiss(count, seed):
    return np.random.default_rng(seed).normal(0, 0.001, count)


def errors(laptop, heard, after):
    """In seconds, of each second of the phone's sound that came whole."""
    found = []
    for start in range(after * 50, len(heard) - 50, 50):
        if all(block.nearby for block, *_ in heard[start : start + 50]):
            there = np.concatenate([block.nearby[0].samples for block, *_ in heard[start : start + 50]])
            here = laptop[start * BLOCK :][:RATE]
            both = np.fft.rfft(here, 2 * RATE) * np.fft.rfft(there, 2 * RATE).conj()
            match = np.fft.irfft(both / np.abs(both))
            found.append(abs((int(match.argmax()) + RATE) % (2 * RATE) - RATE) / RATE)
    return found


def test_a_drifting_phone_on_a_jittery_network_is_placed_by_the_sound():
    laptop, jitter = talk(60), np.random.default_rng(0)
    heard = list(blocks(laptop, packets("Ann", laptop / 3, lambda at: jitter.uniform(0, 0.2), speed=1.0003)))
    found = errors(laptop, heard, after=3)
    assert len(found) > 50 and max(found) < 0.01


def test_sound_that_a_phone_loses_without_saying_so_is_noticed():
    laptop = talk(14)
    heard = list(
        blocks(laptop, packets("Ann", np.delete(laptop, slice(5 * RATE, 5 * RATE + 2400)), lambda at: 0.2))
    )
    found = errors(laptop, heard, after=8)
    assert found and max(found) < 0.01


def test_a_phone_that_hears_another_room_is_never_used_or_waited_for():
    # Backwards, since the synthesiser begins every voice with the same noise.
    other = np.resize(synthetic(SENTENCES["Colin"], "awb")[::-1], 10 * RATE)
    assert not any(block.nearby or held for block, _, held in blocks(talk(10), packets("Ann", other)))


@pytest.mark.parametrize(
    "late", [lambda at: 0.25, lambda at: 0.05 if at < 5 else 0.7, lambda at: 99 if at > 5 else 0]
)
def test_no_phone_holds_the_sound_up_for_more_than_300_ms(late):
    laptop = talk(9)
    heard = list(blocks(laptop, packets("Ann", laptop, late)))
    assert 0 < max(held for *_, held in heard) <= 0.3
    assert np.array_equal(
        np.concatenate([b.mic for b, *_ in heard])[: 8 * RATE, 0], laptop[: 8 * RATE].astype("f4")
    )
    assert (heard[-1][2] == 0) == (late(8) > 0.3)


def test_phones_point_to_the_right_identical_twin_and_hearing_goes_on_without_them():
    names, script = ("Ann", "Bo"), [(0, SENTENCES["Ben"]), (0, SENTENCES["Ann"]), (1, SENTENCES["Ann"])]
    script += [(1, "umbrella"), (0, "umbrella"), (1, "umbrella")]
    pieces = [np.pad(synthetic(text, "rms") / 2, (RATE // 2, 3 * RATE // 2)) for _, text in script]
    starts = np.cumsum([0, *map(len, pieces)]) / RATE
    laptop = np.concatenate(pieces) / 2 + hiss(sum(map(len, pieces)), 1)

    def phone(seat):
        near = np.concatenate(
            [p * (1 if who == seat else 0.35) for p, (who, _) in zip(pieces, script, strict=True)]
        )
        sound = np.roll(near, 30) * (1, 0.3)[seat] + hiss(len(near), 2 + seat)
        # Both have gone before the last word.
        return packets(names[seat], sound, lambda at: 99.05 if at > starts[-2] else 0.05)

    listener, said, joining = Listener(open_engine("whisper")), [], [1, 2]
    for block, at, _ in blocks(laptop, phone(0), phone(1)):
        said += listener.feed(block.mic, block.played, block.nearby)
        if joining and at > starts[joining[0] + 1] - 0.2:
            turn = joining.pop(0)
            listener.learn(names[script[turn][0]], starts[turn] + 0.5, starts[turn + 1] - 1.5)
            listener.listen(Listen(answers=() if joining else ("umbrella",)))
    first, second, last, *_ = (heard for heard in said if heard.start > starts[3])
    assert (first.speakers[0], second.speakers[0], last.text) == ("Bo", "Ann", "umbrella")


def test_a_phone_whose_gain_keeps_changing_is_left_out():
    word, levels = synthetic("umbrella", "rms").astype(np.float32), PhoneLevels()
    levels.learn("Ann", word, [Nearby(phone, "Ann", word) for phone in "ab"], np.arange(20))

    def used(gain):
        heard = [Nearby("a", "Ann", word), Nearby("b", "Ann", word * gain)]
        return "".join(each.phone for each in levels.usable(["Ann", "Bo"], word, heard))

    assert [used(gain) for gain in (1, 0.5, 3, 1, 3, 0.1, 3, 1)] == [
        "ab",
        "ab",
        "a",
        "ab",
        "a",
        "a",
        "a",
        "a",
    ]


def test_the_referees_voice_is_taken_out_of_a_phones_sound_and_the_players_is_left():
    played, word = talk(4).astype(np.float32), synthetic("umbrella", "rms") / 2
    echo, player = in_a_room(np.roll(played, RATE // 10), 1)[: 4 * RATE], np.zeros(4 * RATE)
    player[3 * RATE :][: len(word)] = word[:RATE]
    phones = PhoneChannels()
    phones.feed([Nearby("a", "Ann", (echo + player).astype(np.float32))], played)
    (heard,) = phones.between(3 * RATE, RATE, echo_delay=0.1)
    assert np.std(heard.samples - player[3 * RATE :]) < np.std(echo[3 * RATE :]) / 2
