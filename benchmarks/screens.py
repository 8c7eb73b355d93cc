"""How soon a ruling reaches 30 pages, and what they cost the game's thread.

    python benchmarks/screens.py

The real referee plays Blurt! in a room that hands over a block every 20 ms, as the sound card does. On the
same thread the real listener hears synthetic guesses. The pages are in other processes, in Chromium or on
bare WebSockets. Needs Linux, flite and Chromium.
"""

import argparse
import json
import multiprocessing
import os
import queue
import random
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

sys.path.append(str(Path(__file__).parents[1]))

from tests.support.virtual_card import synthetic
from tests.web.browser import PHONE, TELEVISION, chromium, links
from voice_ref._app.planning import load_decks, make_dealer
from voice_ref._app.session import Session
from voice_ref._core.messages import Say, Spoken, StopSpeaking, Tick, Typed
from voice_ref._core.speech import RATE, Listen
from voice_ref._games.catalogue import GAMES
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._referee.referee import Referee
from voice_ref._referee.setup import Setup
from voice_ref._ui.web.server import serve

PAGES = 30
PLAYERS = [f"Player {letter}" for letter in "abcdefghijkl"]
GUESSES = (("kettle", "slt"), ("teapot", "rms"), ("kettle", "awb"), ("saucepan", "slt"))
BLOCK_SECONDS = 0.02
WORD_SECONDS = 0.1
ANSWER_AFTER_SECONDS = 0.8

# Runs after the page's own handler, and so after the page has been changed.
_STOPWATCH = """
window.arrivals = [];
window.WebSocket = class extends WebSocket {
  set onmessage(handler) {
    super.onmessage = handler && ((event) => {
      handler(event);
      if (event.data.includes('"prompt"')) arrivals.push([Date.now() / 1000, event.data]);
    });
  }
};
"""


class PacedRoom:
    """Somebody answers each clue a moment into it."""

    replay_at = None
    listening = frozenset()

    def __init__(self, referee, inbox, engine):
        self._referee, self._inbox = referee, inbox
        self._chance = random.Random(1)
        self._lines = deque()
        self._line = None
        self._due = time.monotonic()
        self._now = 0.0
        self.level, self.progress = 0.0, 0.0
        self.answered_at = None
        self._listener, self._talk = Listener(engine), _table_talk()
        self._listener.listen(Listen(answers=("kettle",)))
        self.heard = []
        # Seconds on the wall from the end of each word to its report.
        self.delays = []

    def catch_up(self):
        self._due, self.delays = time.monotonic(), []

    def carry_out(self, request):
        if isinstance(request, Say):
            self._lines.append(request)
        elif isinstance(request, StopSpeaking):
            self._lines.clear()
            self._line = None

    def inputs(self, waiting, caption):
        self._due += BLOCK_SECONDS
        time.sleep(max(0, self._due - time.monotonic()))
        self._hear()
        self._now += BLOCK_SECONDS
        self.level = self._chance.random()
        while not self._inbox.empty():
            yield self._inbox.get()
        if self._line is None and self._lines:
            self._line, self.progress = self._lines.popleft(), 0.0
            caption(self._line)
        if self._line:
            yield from self._speak(self._line)
        yield Tick(self._now, self._now)

    def _hear(self):
        block = self._talk[round(self._now * RATE) % len(self._talk) :][: round(BLOCK_SECONDS * RATE)]
        for utterance in self._listener.feed(block[:, None], np.zeros_like(block)):
            self.heard.append(utterance)
            self.delays.append(self._listener.now - utterance.end + time.monotonic() - self._due)

    def _speak(self, line):
        seconds = WORD_SECONDS * len(line.text.split()) if line.is_clue else 3 * WORD_SECONDS
        self.progress = min(1, self.progress + BLOCK_SECONDS / seconds)
        if line.is_clue and (self.progress == 1 or self.progress * seconds >= ANSWER_AFTER_SECONDS):
            self.answered_at = time.time()
            yield Typed(self._referee.ctx.dialogue.prompt.answers[0], PLAYERS[0])
        elif self.progress == 1:
            self._line = None
            if not self._lines:
                yield Spoken()


def _in_chromium(numbers, table, phone, pipe):
    with chromium() as browser:
        context = browser.new_context(viewport=PHONE)
        context.add_init_script(_STOPWATCH)
        # Storage would be shared, so each page is told that it has none, and keeps its token to itself.
        context.add_init_script("Object.defineProperty(window, 'localStorage', { value: null })")
        pages = [context.new_page() for _ in numbers]
        for number, page in zip(numbers, pages, strict=True):
            if number == 0:
                page.set_viewport_size(TELEVISION)
            page.goto(phone if number else table)
            page.wait_for_selector(".person" if number else "#players li")
            if 0 < number <= len(PLAYERS):
                page.get_by_role("button", name=PLAYERS[number - 1]).click()
        pipe.send("ready")
        pipe.recv()
        pipe.send([page.evaluate("arrivals") for page in pages])


def _on_sockets(numbers, table, phone, pipe):
    def listen(line):
        arrivals = []
        with suppress(ConnectionClosed):
            for message in line:
                if '"prompt"' in message:
                    arrivals.append((time.time(), message))
                line.send('{"do":"seen"}')
        return arrivals

    with ExitStack() as stack, ThreadPoolExecutor(len(numbers)) as threads:
        listening = []
        for number in numbers:
            line = stack.enter_context(connect(f"ws{table[4:]}live", origin=table.rstrip("/"), proxy=None))
            role = "phone" if number else "table"
            hello = {"do": "hello", "role": role, "secret": phone.partition("#")[2], "token": f"{number:16}"}
            line.send(json.dumps(hello))
            if 0 < number <= len(PLAYERS):
                line.send(json.dumps({"do": "sit", "player": PLAYERS[number - 1]}))
            listening.append(threads.submit(listen, line))
        pipe.send("ready")
        pipe.recv()
        pipe.send([each.result() for each in listening])


def _open_pages(in_chromium, screen):
    """Page 0 is the table screen. Returns a pipe to each process that holds pages."""
    spawning, pipes = multiprocessing.get_context("spawn"), []
    for opener, numbers in ((_in_chromium, range(in_chromium)), (_on_sockets, range(in_chromium, PAGES))):
        if numbers:
            ours, theirs = spawning.Pipe()
            spawning.Process(
                target=opener, args=(numbers, *links(screen.invitation.as_text()), theirs)
            ).start()
            theirs.close()
            ours.recv()
            pipes.append(ours)
    return pipes


def _table_talk():
    """Guesses in flite's voices, one every three seconds."""
    sound = np.zeros((len(GUESSES), 3 * RATE), np.float32)
    for slot, (word, voice) in zip(sound, GUESSES, strict=True):
        speech = synthetic(word, voice)
        slot[RATE : RATE + len(speech)] = speech
    return sound.ravel() + np.random.default_rng(1).normal(0, 1e-3, sound.size).astype(np.float32)


def _referee():
    plan = Setup(
        dealer=make_dealer(load_decks((), print), (), None),
        game="blurt",
        options={"board_length": 200, "board_colours": ("red",)},
        seed=1,
        voiced=False,
        screen=True,
        teams=tuple(zip(PLAYERS[::2], PLAYERS[1::2], strict=True)),
    )
    return Referee(GAMES, plan)


def measure(in_chromium, rulings, engine):
    """With `in_chromium` None there is no server."""
    inbox, referee, ruled, pipes = queue.Queue(), _referee(), {}, []
    with ExitStack() as stack:
        screens = [] if in_chromium is None else [stack.enter_context(serve(inbox, phones=True, port=0))]
        room = PacedRoom(referee, inbox, engine)
        session = Session(referee, room, screens)
        for request in referee.start():
            room.carry_out(request)
        while not referee.view().game.track:
            session.step()
        if screens:
            pipes = _open_pages(in_chromium, screens[0])
        room.catch_up()
        began, server_began = time.monotonic(), _server_seconds()
        while len(ruled) < rulings:
            session.step()
            if referee.view().spotlight and room.answered_at not in ruled.values():
                ruled[referee.view().prompt] = room.answered_at
        share = (_server_seconds() - server_began) / (time.monotonic() - began)
        time.sleep(2)
    for pipe in pipes:
        pipe.send("finished")
    reached = [_first_arrivals(page) for pipe in pipes for page in pipe.recv()]
    assert len(reached) == PAGES * len(screens)
    reach = [max(_arrival(page, prompt) for page in reached) - at for prompt, at in ruled.items() if reached]
    return room, reach, share


def _server_seconds():
    threads = [thread for thread in threading.enumerate() if thread.name == "pages"]
    return sum(time.clock_gettime(time.pthread_getcpuclockid(thread.ident)) for thread in threads)


def _arrival(page, prompt):
    """A page that fell behind may have skipped to a later ruling."""
    return min(at for reached, at in page.items() if reached >= prompt)


def _first_arrivals(arrivals):
    """By the number of the prompt, which changes with every ruling."""
    return {json.loads(message)["prompt"] or 0: at for at, message in reversed(arrivals)}


def _spread(seconds):
    return (
        " / ".join(f"{1000 * each:.0f}" for each in np.percentile(seconds, [50, 95, 100])) if seconds else ""
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rulings", type=int, default=20, help="33 at most")
    parser.add_argument("--engine", default="whisper")
    parser.add_argument(
        "--chromium", type=int, nargs="*", default=[0, 4, PAGES], help="pages in Chromium, for each run"
    )
    args = parser.parse_args()
    engine, alone = load_engine(args.engine, print), None
    print(f"{args.rulings} rulings a run. Times are median / 95th percentile / worst, in ms.\n")
    print("| Pages | Answer to last page | Word's end to heard | Heard the same | Server, of a core | Load |")
    print("|---|---|---|---|---|---|")
    for in_chromium in (None, *args.chromium):
        load = os.getloadavg()[0]
        room, reach, share = measure(in_chromium, args.rulings, engine)
        alone = alone or room.heard
        same = sum(ours == theirs for ours, theirs in zip(room.heard, alone, strict=False))
        name = "none" if in_chromium is None else f"{PAGES}, {in_chromium} of them in Chromium"
        cells = (
            name,
            _spread(reach),
            _spread(room.delays),
            f"{same} of {len(alone)}",
            f"{share:.1%}",
            f"{load:.1f}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
