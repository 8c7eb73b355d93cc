"""Windows and macOS often remove the echo, and gate the noise, before the game hears anything."""

import re
import subprocess
import threading

import numpy as np
import pytest

from tests.support.command import Running, run
from tests.support.family import Family
from tests.support.virtual_card import RATE, RAW, VirtualCard, synthetic
from voice_ref._hearing.recognisers.engines import open_engine

PLAYERS_SINK = "module-null-sink sink_name=table rate=48000 channels=1"
SETTINGS = ("--set", "voice=pyttsx3", "--set", "speed=1.5")


class Gated(VirtualCard):
    """The microphone hears the players alone, and gives zeros whenever they are soft."""

    def __init__(self):
        super().__init__(PLAYERS_SINK, microphone="table.monitor", watched="room.monitor")

    def start(self):
        super().start()
        # A sink that nobody records stalls each new stream for up to two seconds, like a pulled plug.
        self.spawn(["parec", *RAW])

    def play(self, samples, sink="table"):
        pieces = np.pad(samples, (0, -len(samples) % 320)).reshape(-1, 320)
        super().play((pieces * (pieces.std(axis=1, keepdims=True) > 0.005)).ravel(), sink)


class EchoCancelled(VirtualCard):
    """WebRTC's canceller, noise suppressor and gain control stand between the game and a hissing room."""

    def __init__(self):
        super().__init__(
            "module-null-sink sink_name=cone rate=48000 channels=1",
            "module-loopback source=cone.monitor sink=room latency_msec=30 adjust_time=0",
            "module-echo-cancel aec_method=webrtc source_master=room.monitor sink_master=cone "
            "source_name=cleaned sink_name=speaker aec_args=analog_gain_control=0",
        )

    def start(self):
        super().start()
        self.pactl("set-default-source", "cleaned")
        self.pactl("set-default-sink", "speaker")
        hiss = np.random.default_rng(0).normal(0, 0.0005, 300 * RATE).astype(np.float32)
        player = self.spawn(["pacat", "--device=room", *RAW], stdin=subprocess.PIPE)
        threading.Thread(target=player.communicate, args=(hiss.tobytes(),), daemon=True).start()


@pytest.fixture(params=[Gated, EchoCancelled])
def processed(request):
    with request.param() as card:
        yield card


def test_a_game_is_played_with_no_complaint_about_the_microphone(processed, tmp_path):
    deck = tmp_path / "deck.tsv"
    clues = {f"It keeps the rain off, says clue {n}": "umbrella" for n in range(9)}
    deck.write_text("# voice-ref deck 1\n" + "".join(f"{answer}\t{clue}\n" for clue, answer in clues.items()))
    rules = ("--players", "Ann,Ben", "--deck", deck, "--set", "board_length=1")
    with Running(*rules, *SETTINGS, env=processed.env) as game:
        family = Family(processed, game, clues)
        clue = family.next_clue()
        processed.wait_for_quiet()
        family.answer("Ben", clue)
        family.expect("Ben wins")
    assert not re.search("silence|Bluetooth|drowns", "\n".join(game.lines))


def test_the_doctor_finds_no_fault(processed):
    report = run("doctor", "--no-spoken", *SETTINGS, env=processed.env)
    assert "No problems found" in report.stdout, report.stdout


def test_the_doctor_tells_a_muted_microphone_from_a_gated_one_when_somebody_speaks(two_word_doctor):
    open_engine("whisper")
    with Gated() as card:
        with Running("doctor", "--spoken", *SETTINGS, env=card.env) as doctor:
            doctor.type("no")
            for word in two_word_doctor:
                doctor.expect(f"Say: {word}")
                card.wait_for_quiet()
                card.play(synthetic(word, "rms"))
            doctor.expect("No problems found")
        assert "only silence" in run("doctor", "--spoken", *SETTINGS, env=card.env).stdout


def test_a_bluetooth_headset_behind_the_sound_server_is_named():
    with VirtualCard(
        "module-remap-source source_name=bluez_input.00_11 master=room.monitor rate=16000"
    ) as card:
        card.pactl("set-default-source", "bluez_input.00_11")
        assert "Bluetooth headset" in run("doctor", "--no-spoken", *SETTINGS, env=card.env).stdout
