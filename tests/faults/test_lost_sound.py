"""The real ears and referee in a simulated room, where sound can be lost at an exact moment."""

import json
import re
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import Queue

import numpy as np
import pytest

from tests.support.command import run
from tests.support.family import SENTENCES, VOICES
from tests.support.virtual_card import synthetic
from voice_ref._app.demo.room import SimulatedAudio
from voice_ref._app.planning import make_dealer
from voice_ref._app.recorder import ANNOUNCEMENT, Recorder
from voice_ref._app.session import Session
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio import monitor
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.clue import Clue
from voice_ref._core.messages import Recall, Remember, Typed
from voice_ref._core.speech import RATE
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup

DECK = {f"Clue {n}": word for n, word in enumerate(("elephant", "banana", "umbrella", "volcano", "octopus"))}
FROZEN = Path(__file__).parents[1] / "frozen" / "recorded-cases-1.jsonl"


class FaultyCard(SimulatedAudio):
    to_lose = 0.0
    muted = False

    def read(self):
        lost, self.to_lose = self.to_lose, 0
        until = self.now + lost
        while self.now < until:
            super().read()
        block = super().read()
        return replace(block, mic=np.zeros_like(block.mic) if self.muted else block.mic, lost=lost)


class Table:
    def __init__(self, stack, engine, recorder):
        self.card, self.inbox, self.lines, self.notices = FaultyCard(keep=False), Queue(), [], []
        self._unread = 0
        self.playheads = []
        speech_output = stack.enter_context(
            closing(SpeechOutput(open_voices("pyttsx3", print), self.card.playback, RATE, 1.4, 0.6))
        )
        self.room = SpokenIO(
            self.card, Listener(engine), speech_output, self.inbox, self.notices.append, recorder
        )
        cards = [(Clue(answer=answer, text=text),) for text, answer in DECK.items()]
        plan = Setup(
            dealer=make_dealer({"easier": cards}, (), None),
            game="blurt",
            options={"board_colours": ("white",)},
            seed=1,
            voiced=True,
            teams=(("Ann",), ("Ben",)),
        )
        referee = Referee(GAMES, plan)
        self._session = Session(referee, self.room, [self])
        self._session._carry_out(referee.start())

    def caption(self, line):
        self.lines.append(line.text)
        if asked := re.search(r"(Ann|Ben), tell me|A little more, (\w+)", line.text):
            name = asked[1] or asked[2]
            self.say(name, SENTENCES[name], self.card.playback.speech_left / RATE + 0.2)

    def notice(self, line):
        self.notices.append(line.text)

    def show(self, frame):
        if frame.replay_at is not None:
            self.playheads.append(frame.replay_at)

    def say(self, name, words, after=0.0):
        self.card.sound(0.5 * synthetic(words, VOICES[name]), after)

    def wait(self, seconds):
        until = self.card.now + seconds
        while self.card.now < until:
            self._session.step()

    def next_line(self):
        deadline = self.card.now + 40
        while self._unread == len(self.lines):
            assert self.card.now < deadline, self.lines
            self._session.step()
        self._unread += 1
        return self.lines[self._unread - 1]

    def expect(self, pattern):
        deadline = self.card.now + 60
        while not re.search(pattern, line := self.next_line()):
            assert self.card.now < deadline, self.lines
        return line

    def next_answer(self):
        answer = DECK[self.expect("^Clue")]
        self.wait(1.5)
        return answer


@pytest.fixture(scope="module")
def engine():
    return load_engine("auto", print)


@pytest.fixture
def sit(engine):
    with ExitStack() as stack:
        yield lambda recorder=None: Table(stack, engine, recorder)


def test_lost_sound_is_noticed_in_a_clue_that_has_the_same_answer_as_the_last(sit, monkeypatch):
    for clue in DECK:
        monkeypatch.setitem(DECK, clue, "banana")
    table = sit()
    table.say("Ann", table.next_answer())
    table.next_answer()
    table.card.to_lose = 1.2
    assert table.next_line().startswith("Sorry, I lost some sound")


def test_a_lost_answer_never_hands_the_clue_to_the_runner_up_and_replays_have_an_end(sit):
    table, answers, replies = sit(), [], []
    for _ in range(3):
        answers.append(table.next_answer())
        table.say("Ann", answers[-1])
        table.say("Ben", answers[-1], 1.3)
        table.card.to_lose = 1.2
        replies.append(table.next_line())
    assert len(set(answers)) == 3
    assert all(reply.startswith("Sorry, I lost some sound") for reply in replies[:2])
    assert "! Who was" in replies[2]
    table.wait(2)
    table.say("Ann", "It was Ann.")
    table.next_answer()
    assert table.lines.count(monitor.LOSING) == 1


def test_a_brief_glitch_makes_only_the_words_near_it_doubtful(sit):
    table = sit()
    table.card.to_lose = 0.5
    answer = table.next_answer()
    table.card.to_lose = 0.06
    table.say("Ben", answer, 2.5)
    assert "Ben" in table.next_line()
    answer = table.next_answer()
    table.card.to_lose = 0.06
    table.say("Ben", answer, 0.1)
    assert "! Who was" in table.next_line()
    assert not any("lost" in line for line in table.lines)


def test_a_muted_microphone_is_explained_once(sit):
    table = sit()
    table.card.muted = True
    table.wait(25)
    assert table.lines.count(monitor.MUTED) == 1


def win_and_dispute(table):
    answer = table.next_answer()
    table.say("Ben", answer)
    table.expect("Ben")
    table.inbox.put(Typed("referee, that was Ann"))
    table.wait(1)
    return answer


def test_a_disputed_clue_is_kept_as_a_case_that_rules_the_same_way(sit, tmp_path):
    recorder = Recorder(tmp_path / "José's recordings")
    table = sit(recorder)
    assert table.next_line() == ANNOUNCEMENT
    table.say("Ann", table.next_answer())
    table.expect("Ann")
    assert not recorder.cases.parent.exists()
    answer = win_and_dispute(table)
    case = json.loads(recorder.cases.read_text(encoding="utf-8"))
    assert case["answer"] == answer
    assert case | {"id": "1", "answer": "kettle"} == json.loads(FROZEN.read_text(encoding="utf-8"))
    assert str(recorder.cases) in table.notices[-1]
    ruling = json.loads(run("rule", recorder.cases).stdout)
    assert (ruling["outcome"], ruling["players"]) == ("won", ["Ben"])


def test_a_disk_that_refuses_voices_or_recordings_ends_no_game(sit, home):
    home.write_text("a file where the folder should be")
    table = sit(Recorder(home / "recordings"))
    win_and_dispute(table)
    table.room.carry_out(Remember(("Ann",)))
    table.room.carry_out(Recall("Ann"))
    assert table.next_answer()
    assert "could not be recorded" in table.notices[0]
    assert [("voices.json" in notice) for notice in table.notices] == [False, True, True]


def test_a_finish_is_played_back_in_its_turn_and_nothing_is_kept(sit, home):
    table = sit()
    answer = table.next_answer()
    said_at = table.card.now
    table.say("Ben", answer)
    table.expect("Ben")
    table.inbox.put(Typed("referee, replay"))
    table.expect("Listen again")
    table.card.recording = []
    table.wait(table.card.playback.speech_left / RATE)
    assert not table.playheads[2:]
    table.wait(2)
    assert table.playheads[0] < said_at + 0.3 < table.playheads[-1]
    word, heard = synthetic(answer, VOICES["Ben"]), np.concatenate(table.card.recording)
    assert np.abs(np.correlate(heard, word)).max() > 0.2 * word @ word
    win_and_dispute(table)
    assert not home.exists()
