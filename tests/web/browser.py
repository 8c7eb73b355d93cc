"""Headless Chromium, as the tests and the benchmark drive it."""

import contextlib
import json
import os
import re
import shutil

import pytest

TELEVISION = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 667}

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]


# Keeps the whole state in `told`, once the page has drawn it.
_RECORDER = """
window.told = {};
window.WebSocket &&= class extends WebSocket {
  set onmessage(handler) {
    super.onmessage = handler && ((event) => {
      handler(event);
      Object.assign(told, JSON.parse(event.data));
    });
  }
};
"""


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def need(program, name):
    """In CI a missing browser is a failure, since a skip would pass unseen."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")


@contextlib.contextmanager
def chromium(*flags, env=None):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=[*_FLAGS, *flags], env={**os.environ, **(env or {})}
        )


def links(invitation):
    """The table's address and the phones', both on loopback."""
    table = re.search(r"Table screen: (\S+)", invitation)[1]
    secret = re.search(r"/phone#(\S+)", invitation)
    return table, secret and f"{table}phone#{secret[1]}"


class Device:
    """A browser of its own with one page, which keeps all that it is sent and every error."""

    def __init__(self, browser):
        # Without a graphics card, painting is much of a test's time.
        self.page = browser.new_page(device_scale_factor=1 if os.environ.get("SCREENSHOTS") else 0.25)
        self.page.set_default_timeout(30_000)
        self.page.add_init_script(_RECORDER)
        self.wire, self._messages, self.errors = [], [], []
        self.page.on("websocket", self._tap_the_wire)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def open(self, address, size, *, motion=False):
        self.wire, self._messages, self.errors = [], [], []
        self.page.set_viewport_size(size)
        self.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        self.page.goto(address)
        return self

    def _tap_the_wire(self, socket):
        socket.on("framereceived", lambda text: self.wire.append(text))

    def _logged(self, message):
        # A page goes on looking for a game that has ended.
        if message.type == "error" and not re.search(
            "WebSocket connection|ERR_CONNECTION|ERR_EMPTY|ERR_SOCKET_NOT_CONNECTED", message.text
        ):
            self.errors.append(message.text)

    def tap(self, words, within="body", *, exact=False):
        self.press(self.page.locator(within).get_by_role("button", name=words, exact=exact).first)

    def press(self, button):
        """By the keyboard, since a test's taps come quickly enough to be taken for double ones."""
        button.wait_for()
        self.page.wait_for_function("() => !document.querySelector('[inert]:not([hidden])')")
        button.and_(self.page.locator(":enabled, a")).wait_for()
        button.press("Enter")

    def sit(self, name):
        self.page.locator("#door .person", has=self.page.get_by_text(name, exact=True)).click()
        self.sees(name, "#me")
        return self

    def sees(self, words, within="body"):
        self.page.wait_for_function(
            "([within, words]) => document.querySelector(within)?.innerText.includes(words)",
            arg=[within, words],
        )

    def is_told(self, **fields):
        """Wait until the page has drawn a state with these values."""
        self.page.wait_for_function(
            "(fields) => Object.entries(fields).every(([key, value]) => told[key] === value)", arg=fields
        )

    def type(self, words):
        """Once this page may send: one that lags behind the game clears its box when the word arrives."""
        self.page.wait_for_selector("#send:enabled")
        self.page.fill("#words", words)
        self.page.click("#send")

    def send_list(self, name, text):
        """From the sheet that takes lists. Waits for its table."""
        self.page.set_input_files(
            "#list-file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )
        self.page.wait_for_selector("#preview[open]")

    def sent(self, key):
        """Each value that this field has had."""
        self._messages += map(json.loads, self.wire[len(self._messages) :])
        return [message[key] for message in self._messages if key in message]
