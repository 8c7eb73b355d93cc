"""Makes the manual's pictures, and the README's moving one, from games that the real referee plays.

    python -m scripts.pictures

Needs Chromium, and the dev extra.
"""

import io
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

from PIL import Image

from tests.web.browser import PHONE, TELEVISION, Device, chromium, links
from tests.web.conftest import ELSEWHERE, Stage
from tests.web.scenes import Filmed, block_party, junior, lesson
from voice_ref._ui.web import network
from voice_ref._ui.web.server import serve

FOLDER = Path(__file__).parents[1] / "docs" / "images"
FAMILY = ["Ann", "Bo", "Cy", "Grandpa"]
PUPILS = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
FILM_SIZE = (720, 405)
FRAME_MS = 100
WORD_MS = 260
LARGEST_FILM = 1_500_000

# Animations stand still until they are stepped, so that a slow machine makes the same film.
_HOLD = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    animation.pause();
    return animation;
  };
}"""
_STEP = """(ms) => document.getAnimations().forEach((each) => {
  const end = each.effect.getComputedTiming().endTime;
  if (each.currentTime + ms >= end) each.finish();
  else if (end !== Infinity) each.currentTime += ms;
  else each.pause();
})"""


class Studio:
    def __init__(self, browser, stage, table_link, phone_link):
        self.table = Device(browser).open(table_link, TELEVISION)
        self.phone = Device(browser).open(phone_link, PHONE)
        self._stage = stage
        self._shown = 0

    def show(self, frame):
        self._shown += 1
        self._stage.show(replace(frame, view=replace(frame.view, prompt=self._shown)))
        for each in (self.table, self.phone):
            each.is_told(prompt=self._shown)

    def shot(self, device, frame=None):
        if frame:
            self.show(frame)
        device.page.evaluate("document.activeElement.blur(), document.fonts.ready")
        device.page.evaluate("document.querySelector('#remark').hidden = true")
        return Image.open(io.BytesIO(device.page.screenshot())).convert("RGB")


def spoken(frame):
    """With a microphone's meter, and no box to type in."""
    return replace(frame, level=0.6)


def story():
    """Each frame of a short game, with how long it moves and how long it then stands, in milliseconds."""
    game = Filmed([[name] for name in FAMILY], seed=4, dice="table", board_length=20, pace="normal")
    game.order("begin")
    for name, roll in (("Grandpa", "6"), ("Ann", "5"), ("Grandpa", "6"), ("Cy", "3"), ("Bo", "4")):
        game.win(name, roll)
        if "Stay here" in game.buttons():
            game.tap("Stay here")

    def clue(winner):
        words = game.now.view.clue.split()
        yield replace(game.now, clue_so_far=""), 900, 0
        for count in range(1, len(words) + 1):
            yield replace(game.now, clue_so_far=" ".join(words[:count])), 0, WORD_MS
        game.send(winner, game.answer)
        yield game.ruling, 800, 1200

    game.tap("2")
    yield from clue("Cy")
    yield from clue("Cy")
    game.order("last-clue", about=frozenset({"now"}))
    yield game.now, 1500, 2500


def film(studio):
    studio.table.page.emulate_media(reduced_motion="no-preference")
    studio.table.page.evaluate(_HOLD)
    pictures, durations = [], []
    for frame, moving_ms, still_ms in story():
        studio.show(spoken(frame))
        for duration in [*(FRAME_MS for _ in range(moving_ms // FRAME_MS)), still_ms]:
            studio.table.page.evaluate(_STEP, duration)
            if duration:
                picture = studio.shot(studio.table).resize(FILM_SIZE, Image.Resampling.LANCZOS)
                pictures.append(picture)
                durations.append(duration)
    # With one palette for all, a frame holds only what has changed.
    palette = side_by_side(pictures[::4]).quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path := FOLDER / "game.gif", save_all=True, append_images=rest, duration=durations, loop=0)
    assert path.stat().st_size < LARGEST_FILM, f"{path} has {path.stat().st_size} bytes"


def side_by_side(pictures, gap=16):
    width, height = pictures[0].size
    sheet = Image.new("RGB", ((width + gap) * len(pictures) - gap, height), "white")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, ((width + gap) * place, 0))
    return sheet


def stills(studio):
    table, phone = studio.table, studio.phone
    game = Filmed([[name] for name in FAMILY], pace="normal")
    yield "lobby", studio.shot(table, spoken(game.now))
    phone.sit("Ann")
    phone.tap("Use this phone as my microphone")
    yield "microphone", studio.shot(phone)
    phone.tap("Not now")
    game.order("begin")
    yield "table-screen", studio.shot(table, spoken(game.now))
    phones = [studio.shot(phone)]
    game.send("Ann", game.answer)
    phones.append(studio.shot(phone, game.ruling))
    phones.append(studio.shot(phone, dict(junior(FAMILY))["writing"]))
    phones.append(studio.shot(phone, dict(block_party(FAMILY))["party-picking"]))
    yield "phones", side_by_side(phones)
    yield "level-track", studio.shot(table, spoken(dict(block_party(FAMILY[:2]))["ladder-building"]))
    school = dict(lesson(PUPILS))
    yield "marking", studio.shot(table, replace(spoken(school["marking"]), caption="Type it on your phones."))
    studio.show(school["class"])
    table.tap("A class")
    table.tap("Results", "#tabs")
    yield "results", studio.shot(table)
    table.tap("Close", "#class")


def main():
    # Pictures are taken at full size, and their code leads to no real network.
    os.environ["SCREENSHOTS"], stage = str(FOLDER), Stage()
    with (
        mock.patch.object(network, "local_addresses", lambda: [ELSEWHERE]),
        tempfile.TemporaryDirectory() as folder,
        serve(stage, phones=True, port=0, key_file=Path(folder) / "phones.pem") as screen,
        chromium() as browser,
    ):
        stage.screen = screen
        studio = Studio(browser, stage, *links(screen.invitation.as_text()))
        for name, picture in stills(studio):
            picture.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)
        film(studio)


if __name__ == "__main__":
    main()
