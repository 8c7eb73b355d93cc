"""A spoken game through PulseAudio, watched on the table screen, with three pages as microphones."""

import re
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest

from tests.support.command import Running
from tests.support.family import QUICK_VOICE, SENTENCES, VOICES, Family
from tests.support.virtual_card import RATE, RAW, VirtualCard
from tests.web.browser import PHONE, TELEVISION, Device, chromium, find_chromium, links, need
from tests.whole_games.test_blurt_by_voice import DECK, QUICK, write_deck

NAMES = list(VOICES)
_CHANNELS = "channels=4 channel_map=aux0,aux1,aux2,aux3"
# The table has a channel for the laptop and one for each phone. The referee is heard in all four.
_MODULES = (
    f"module-null-sink sink_name=table rate={RATE} {_CHANNELS}",
    "module-remap-sink sink_name=loudspeaker master=table channels=1 channel_map=mono "
    "master_channel_map=mono",
    *(
        f"module-remap-source source_name={name} master=table.monitor channels=1 channel_map=mono "
        f"master_channel_map=aux{n} remix=no source_properties=device.description={name}"
        for n, name in enumerate(("laptop", *NAMES))
    ),
)
_OWN_DEVICE = """{
  const { mediaDevices } = navigator, ask = mediaDevices?.getUserMedia.bind(mediaDevices), send = fetch;
  if (ask) mediaDevices.getUserMedia = async ({ audio }) => {
    const own = (await mediaDevices.enumerateDevices()).find(({ label }) => label === NAME);
    return (window.stream = await ask({ audio: { ...audio, deviceId: { exact: own.deviceId } } }));
  };
  // Sound is held back as it is captured, which is what a slow network does to a stream.
  window.AudioWorkletNode &&= class extends AudioWorkletNode {
    constructor(...given) {
      super(...given);
      const port = this.port, late = {};
      port.onmessage = (event) => setTimeout(() => late.onmessage(event), window.lateBy ?? 0);
      Object.defineProperty(this, "port", { value: late });
    }
  };
}"""
_MOST_RACES = 3
# A question, a close call or a tie. Any other ruling is sure, and must be right.
_DOUBT = r"\?|I think|between"


class AtPhones(Family):
    def say(self, name, words):
        self._last, self._answering = (name, words), None
        self.shout({name: 0}, words).wait()

    def shout(self, starts, words):
        """Each is loudest at their own phone."""
        sounds = {name: np.pad(self.sound(name, words), (round(at * RATE), 0)) for name, at in starts.items()}
        table = np.zeros((max(map(len, sounds.values())), 4), np.float32)
        for name, sound in sounds.items():
            table[: len(sound)] += np.outer(sound, [0.5, *(0.7 if each == name else 0.25 for each in NAMES)])
        raw = [flag for flag in RAW if flag != "--channels=1"]
        command = ["pacat", "--device=table", *raw, "--channels=4", "--channel-map=aux0,aux1,aux2,aux3"]
        player = self.card.spawn(command, stdin=subprocess.PIPE)
        player.stdin.write(table.tobytes())
        player.stdin.close()
        return player


def listen(phone, name):
    """As a player does it: past the warning, with the seat kept."""
    phone.page.add_init_script(_OWN_DEVICE.replace("NAME", repr(name)))
    phone.tap("Use this phone as my microphone")
    phone.sees("your browser will warn you")
    with pytest.raises(Exception, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.page.goto(phone.page.get_attribute("#microphone a", "href"))
    phone.page.get_by_role("button", name="Advanced").click()
    phone.page.get_by_text("Proceed to 127.0.0.1 (unsafe)").click()
    phone.sees(name, "#me")
    assert phone.page.evaluate("window.stream") is None
    phone.tap("Use this phone as my microphone")
    phone.sees("Stop listening", "#listening")


@pytest.fixture
def evening(tmp_path):
    need(find_chromium(), "Chromium")
    with ExitStack() as stack:
        card = stack.enter_context(VirtualCard(*_MODULES, microphone="laptop", loudspeaker="loudspeaker"))
        browser = stack.enter_context(chromium("--use-fake-ui-for-media-stream", env=card.env))
        flags = ("--phones", "--set", "port=0", "--deck", write_deck(tmp_path), "--set", "dice=table")
        game = stack.enter_context(Running(*flags, *QUICK, *QUICK_VOICE, env=card.env))
        game.expect("Table screen: ")
        yield AtPhones(card, game, DECK), browser, links("\n".join(game.lines))


def test_set_up_by_voice_and_screen_and_races_with_a_late_phone_and_a_lost_one(evening):
    family, browser, (table_link, phone_link) = evening
    card, game, table = family.card, family.game, Device(browser).open(table_link, TELEVISION)
    phones = {name: Device(browser).open(phone_link, PHONE) for name in NAMES}
    family.expect("Who's playing")
    family.reply("Ben", f"My name is Ben, and {SENTENCES['Ben']}")
    family.expect("you're green")
    phones["Ben"].sit("Ben")
    assert max(table.sent("microphone")) > min(table.sent("microphone"))
    for name in ("Ann", "Colin"):
        phones[name].page.get_by_label("Your name").fill(name)
        phones[name].tap("Join")
        phones[name].sees(name, "#me")
    for name, phone in phones.items():
        listen(phone, name)
    settings = phones["Ann"].page.evaluate("stream.getTracks()[0].getSettings()")
    assert not any(settings[each] for each in ("echoCancellation", "autoGainControl", "noiseSuppression"))
    table.tap("Start", exact=True)

    def race(first, second, roll, meanwhile=lambda: None):
        """The clue that was won with no doubt. On a busy machine sound is lost, and it takes another."""
        for _ in range(_MOST_RACES):
            family.expect("roll")
            table.tap(roll, "#replies")
            clue = family.next_clue()
            card.wait_for_quiet(0.3)
            meanwhile()
            family.shout({first: 0, second: 0.45}, DECK[clue])
            line = game.expect("Referee: (.*)")[1]
            if not re.search(_DOUBT, line):
                assert re.findall("|".join(NAMES), line)[:1] == [first], line
                assert "goes to" in line
                return clue
            # A question leaves only the roll to take back. A close call or a tie leaves its ruling too.
            undone = ""
            while "the roll" not in undone:
                game.type("referee undo")
                undone = game.expect("Undone: (.*)")[1]
        raise AssertionError(f"the referee was in doubt about {first} {_MOST_RACES} times")

    clue = race("Ann", "Ben", "1")
    table.sees("ms apart", "#finish")
    assert table.page.locator("#finish .name").all_inner_texts() == ["Ann", "Ben"]
    parts = [part for part in table.sent("clue") if part and clue.startswith(part)]
    assert len(set(parts)) > 1 and parts[-1] == clue
    assert set(NAMES) in map(set, table.sent("listening"))
    table.tap("Hear it again")
    table.page.wait_for_selector(".playhead")

    phones["Ben"].page.evaluate("window.lateBy = 250")
    race("Ben", "Colin", "2")
    race("Colin", "Ann", "3", phones["Colin"].page.close)
    phones["Ann"].tap("Stop listening")
    assert phones["Ann"].page.evaluate("stream.getTracks()[0].readyState") == "ended"
    table.page.wait_for_selector("#players li:has-text('Colin') .on-phone")
    assert table.errors == []
