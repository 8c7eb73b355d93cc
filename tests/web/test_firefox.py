"""A typed game in the system's own Firefox, driven by WebDriver BiDi."""

import itertools
import json
import re
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.support.command import Running
from tests.web.browser import links, need
from tests.web.test_games import WORDS, deck_of

# With no names to look up, Firefox can reach only the address that it is given.
_PREFERENCES = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Firefox:
    def __init__(self, line):
        self._line, self._numbers = line, itertools.count()
        self._ask("session.new", capabilities={})

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        reply = json.loads(self._line.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        page = self._ask("browsingContext.create", type="window")["context"]
        self._ask("browsingContext.navigate", context=page, url=address, wait="complete")
        return page

    def until(self, page, script):
        """Runs it until it gives something."""
        deadline = time.monotonic() + 30
        while True:
            reply = self._ask(
                "script.evaluate", expression=script, target={"context": page}, awaitPromise=False
            )
            if value := reply.get("result", {}).get("value"):
                return value
            assert time.monotonic() < deadline, reply
            time.sleep(0.05)

    def send(self, page, box, words):
        submit = f"b => b.checkVisibility() && (b.value = '{words}', b.form.requestSubmit(), true)"
        self.until(page, f"({submit})(document.querySelector('{box}'))")


@pytest.fixture
def firefox(tmp_path):
    need(program := shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text(_PREFERENCES)
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env={"HOME": str(tmp_path)})
        )
        stack.callback(process.kill)
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        yield Firefox(stack.enter_context(connect(f"{address}/session", proxy=None)))


def test_a_typed_game(firefox, tmp_path):
    flags = ("--typed", "--phones", "--deck", deck_of(tmp_path, WORDS), "--set", "port=0")
    with Running("play", *flags, "--set", "board_length=1", "--set", "answer_seconds=600") as game:
        game.expect("Table screen: ")
        table, phone = map(firefox.open, links("\n".join(game.lines)))
        firefox.send(phone, "#joining input", "Ann")
        game.expect("Ann, you're green")
        firefox.send(table, "#newcomer", "Bo")
        game.expect("Bo, you're orange")
        firefox.until(table, "document.querySelector('#start:enabled').click() ?? true")
        clue = firefox.until(phone, "document.querySelector('.clue').textContent")
        firefox.send(phone, "#words", next(word for word in WORDS if WORDS[word] == clue))
        assert (
            firefox.until(phone, "document.querySelector('[data-scene=over] #instruction h2').textContent")
            == "You win!"
        )
        assert firefox.until(table, "document.querySelector('#podium h2').textContent") == "Ann wins!"
        assert firefox.until(table, "document.querySelector('.plinth span').textContent") == "1 space"
