"""Every scene fits its screen. Set SCREENSHOTS to a folder to look at them."""

import os
from dataclasses import replace
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.browser import TELEVISION
from tests.web.frames import CLOSE_CALL, CLUE, blurt, frame, holding, junior, party, replies
from tests.web.scenes import TWELVE, TWO, scenes
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Tapped, Typed
from voice_ref._core.view import GameView, Hand, Placing, Podium, Spotlight
from voice_ref._ui.web.phone_state import phone_state
from voice_ref._ui.web.state import PhoneScene, TableScene
from voice_ref._ui.web.table_state import TableStates

TABLET = {"width": 768, "height": 1024}
NARROW = {"width": 320, "height": 568}
# By scene: the dialogs that are opened there, each as the buttons that lead to it.
_TABLES_DIALOGS = {
    "lobby": [["#open-more"], ["#own-list"]],
    "clue": [["#open-menu"]],
    "class": [[".way:last-child", f"#to-{tab}"] for tab in ("pupils", "weeks", "results", "progress")],
}
_PHONES_DIALOGS = {"clue": [["#open-menu"]], "party-picking": [[".back"]], "ladder-card": [[".back"]]}

_MISFITS = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop();
  const shown = (kinds) => [...(top ?? document).querySelectorAll(kinds)]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const named = (fault) => (node) => `${node.id || node.className || node.textContent} is ${fault}`;
  const spills = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  const clipped = shown(".fitted, #finish, li .name, .stand .name, .way, .pile").filter(spills);
  const smallest = innerWidth > innerHeight ? innerHeight / 50 : 9;
  const tiny = shown(".fitted p, .fitted button, li .name")
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) < smallest);
  // A game in play must fit without scrolling. Forms, and a table screen on a phone, need not.
  const isATable = Boolean(document.getElementById("players"));
  const mayScroll = top || (isATable ? innerWidth < 600 : document.body.dataset.scene === "door");
  const controls = shown("button, a, input, select, textarea");
  const outside = [], covered = [];
  for (const node of [...controls, ...shown("#players li, .tile, .stand, .step, .voice, #clock, img")]) {
    if (mayScroll) node.scrollIntoView({ block: "center" });
    const { left, right, top, bottom, x, y, width, height } = node.getBoundingClientRect();
    const uppermost = document.elementFromPoint(x + width / 2, y + height / 2);
    if (left < 0 || right > innerWidth + 1 || top < 0 || bottom > innerHeight + 1) outside.push(node);
    else if (controls.includes(node) && !node.contains(uppermost)) covered.push(node);
  }
  scrollTo(0, 0);
  const faults = { clipped, tiny, "off the screen": outside, covered };
  return Object.entries(faults).flatMap(([fault, nodes]) => nodes.map(named(fault)));
}"""


def misfits(name, each):
    each.page.evaluate("document.fonts.ready")
    if folder := os.environ.get("SCREENSHOTS"):
        each.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    return [f"{name}: {misfit}" for misfit in each.page.evaluate(_MISFITS)]


def barriers(name, each):
    if not each.page.evaluate("'axe' in window"):
        each.page.evaluate(Axe().axe_script)
    found = each.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    return [f"{name}: {rule['id']} at {node['target']}" for rule in found for node in rule["nodes"]]


def test_the_scenes_that_are_visited_are_all_that_there_are():
    frames = [shown for names in (TWO, TWELVE) for _, shown in scenes(names)]
    tables = [TableStates().state(shown, "", None, phones=True) for shown in frames]
    phones = [phone_state(shown, "Ann", "", (), None, had_a_seat=False) for shown in frames]
    assert {table.scene for table in tables} == set(get_args(TableScene))
    assert {table.spotlight.kind for table in tables if table.spotlight} == set(
        get_args(get_type_hints(Spotlight)["kind"])
    )
    assert {phone.scene for phone in phones} | {"door"} == set(get_args(PhoneScene))


@pytest.mark.parametrize("names", [TWO, TWELVE], ids=["two", "twelve"])
def test_every_scene_fits_a_television_a_tablet_and_a_phone_and_passes_axe(served, device, names):
    devices = {
        "television": device(served.table, TELEVISION),
        "tablet": device(served.table, TABLET),
        "narrow": device(f"{served.table}teacher", NARROW),
        "phone": device(served.phone, NARROW),
        "door": device(served.phone, NARROW),
    }
    found = []

    def examine(name, kind):
        label = f"{len(names)}-{kind}-{name}"
        found.extend(misfits(label, devices[kind]))
        # The tablet's page is the television's, and axe is slow.
        if kind in ("television", "phone", "door") and (
            names is TWELVE or name.startswith(("ladder", "counting"))
        ):
            found.extend(barriers(label, devices[kind]))

    for number, (name, shown) in enumerate(scenes(names)):
        served.show(replace(shown, view=replace(shown.view, prompt=number)))
        if name == "lobby":
            devices["phone"].sit("Ann")
        for kind, each in devices.items():
            if kind == "door" and name not in ("lobby", "class"):
                continue
            each.is_told(prompt=number)
            examine(name, kind)
            dialogs = {"phone": _PHONES_DIALOGS, "door": {}}.get(kind, _TABLES_DIALOGS)
            for buttons in dialogs.get(name, ()):
                for button in buttons:
                    each.press(each.page.locator(button))
                examine(f"{name}-{buttons[-1][1:]}", kind)
                each.page.keyboard.press("Escape")
    assert not found, "\n".join(found)


def test_pawns_hop_and_confetti_falls_unless_motion_is_reduced(served, device):
    served.show(frame(blurt((1, 0, 0, 0))))
    lively, calm = device(served.table, TELEVISION, motion=True), device(served.table, TELEVISION)
    for each in (lively, calm):
        each.page.wait_for_selector("#pawn-green[data-space='1']")
        each.page.evaluate(
            """() => {
              const animate = Element.prototype.animate;
              window.moved = [];
              Element.prototype.animate = function (...how) {
                moved.push(this.id || this.className);
                return animate.apply(this, how);
              };
            }"""
        )
    served.show(frame(blurt((6, 0, 0, 0), die=5)))
    for each in (lively, calm):
        each.page.wait_for_selector("#pawn-green[data-space='6']")
    podium = Podium("Ann wins!", True, (Placing(1, "Ann", "green", "6 spaces"),), ())
    served.show(frame(blurt((6, 0, 0, 0), die=None), winners=("Ann",), podium=podium))
    for each in (lively, calm):
        each.sees("Ann wins!")
    assert {"pawn-green", "solid", "confetti"} <= set(lively.page.evaluate("moved"))
    assert calm.page.evaluate("[moved.length, document.getAnimations().length]") == [0, 0]


def test_a_photo_finish_gives_the_gap_and_follows_the_replay(served, device):
    served.show(frame(photo_finish=CLOSE_CALL))
    table = device(served.table, TELEVISION)
    table.sees("83 ms apart", "#finish")
    assert table.page.locator("#finish .name").all_inner_texts() == ["Cy", "Ann"]
    assert table.page.locator(".playhead").is_hidden()
    table.tap("Hear it again")
    assert served.inbox.get(timeout=5) == Intent("replay", prompt=7)
    served.show(frame(photo_finish=CLOSE_CALL, replay_at=CLOSE_CALL[1].start))
    table.page.wait_for_selector(".playhead")
    playhead, voice = (table.page.locator(part).last.bounding_box()["x"] for part in (".playhead", ".voice"))
    assert abs(playhead - voice) < 2


def test_a_half_spelled_answer_outlasts_a_question_and_a_reload_but_not_its_word(served, device):
    served.show(frame(junior(), clue=CLUE, clue_so_far=CLUE))
    ann = device(served.phone).sit("Ann")
    ann.page.fill("#words", "ket")
    assert ann.page.is_disabled("#send")
    served.show(frame(junior(), writers=("Ann",), prompt=8))
    ann.sees("Spell your answer")
    ann.page.reload()
    ann.sees("Spell your answer")
    assert ann.page.input_value("#words") == "ket"
    served.show(frame(junior(), dealt=4))
    ann.sees("Listen first")
    assert ann.page.input_value("#words") == ""


def test_a_double_tap_is_one_action_though_the_game_has_moved_on_between_them(served, device):
    def reading(prompt):
        return frame(prompt=prompt, hands={"Ann": Hand(replies=replies("Nobody knows it"), may_guess=True)})

    served.show(reading(7))
    ann = device(served.phone).sit("Ann")
    # The page's clock says when each tap came, so a busy machine cannot stretch the gap.
    tap = """(at) => document.querySelector("#replies button").dispatchEvent(
        Object.defineProperty(new MouseEvent("click", { detail: 1 }), "timeStamp", { value: 1e9 + at }))"""
    for prompt, at in ((7, 0), (8, 400), (9, 2000)):
        served.show(reading(prompt))
        ann.is_told(prompt=prompt)
        ann.page.evaluate(tap, at)
    taps = [served.inbox.get(timeout=5) for _ in range(2)]
    assert taps == [Tapped("Nobody knows it", "Ann", 7), Tapped("Nobody knows it", "Ann", 9)]

    ann.page.fill("#words", "kettle")
    ann.page.evaluate("[0, 1].forEach(() => document.querySelector('#send').click())")
    ann.type("last")
    assert [served.inbox.get(timeout=5).text for _ in range(2)] == ["kettle", "last"]


def test_the_menu_closes_on_escape_and_on_a_tap_outside_and_a_refused_name_leaves_its_box(served, device):
    served.show(frame(GameView("Blurt!"), dealt=None))
    table = device(served.table, TELEVISION)
    for close in (lambda: table.page.keyboard.press("Escape"), lambda: table.page.mouse.click(5, 700)):
        table.tap("Referee")
        table.sees("Close voice-ref", "#menu")
        close()
        table.page.wait_for_selector("#menu", state="hidden")
    table.tap("More")
    table.page.get_by_label("Ann's name").fill("Bo")
    table.page.keyboard.press("Enter")
    table.sees("Bo is playing already", "#more #remark")
    assert table.page.get_by_label("Ann's name").input_value() == "Ann"


def test_a_browser_that_cannot_run_the_page_says_to_use_a_cable(served, device):
    television = device("about:blank", TELEVISION)
    # As a television of 2021 fares with `?.`.
    with television.page.route(
        "**/dom.js", lambda route: route.fulfill(body="a?.?b", content_type="text/javascript")
    ):
        television.page.goto(served.table)
        television.sees("connect the laptop with a cable")
    assert "Unexpected token" in television.errors.pop()


def test_a_wake_lock_that_is_not_held_is_asked_for_again_on_a_tap(served, device):
    served.show(frame())
    table = device(served.table, TELEVISION)
    table.sees("Grandpa")
    table.page.evaluate("""() => {
      window.asked = 0;
      Object.defineProperty(WakeLockSentinel.prototype, "released", { value: true });
      navigator.wakeLock.request = async () => ({ released: false, count: ++asked });
    }""")
    for _ in range(2):
        table.page.click("#title")
    assert table.page.evaluate("asked") == 1


def test_a_television_is_let_in_and_a_phone_gets_its_seat_back(served, device):
    served.show(frame(party(), hands=holding()))
    ann, television = device(served.phone).sit("Ann"), device(served.remote, TELEVISION)
    number = television.page.inner_text(".number")
    ann.sees(number, "#knock")
    found = misfits("television-knocking", television) + misfits("phone-knock", ann)
    ann.tap("Let it in")
    television.sees("Grandpa")
    television.page.reload()
    television.sees("Grandpa")

    ann.tap("Your secret card")
    ann.sees("lighthouse")
    with ann.page.expect_websocket():
        ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert "lighthouse" not in ann.page.content()
    ann.tap("Ask the referee")
    ann.page.get_by_label("Something else").fill("louder")
    ann.tap("Ask", "#tell")
    assert served.inbox.get(timeout=5) == Typed("referee, louder", "Ann", 7)

    spare = device(f"{served.table}phone#old-code")
    spare.sees("Scan the code")
    found += misfits("phone-old-code", spare)
    spare.page.goto(served.phone)
    spare.tap("Ann")
    found += misfits("phone-moving", spare)
    spare.tap("Yes, move my seat here")
    served.show(frame(party(), hands={"Ann": Hand(withheld=True)}))
    spare.sees("it stays secret")
    ann.sees("no longer has a seat")
    television.sees("has changed phones")
    found += (
        misfits("phone-withheld", spare)
        + misfits("phone-moved", ann)
        + misfits("television-moved", television)
    )
    assert not found, "\n".join(found)
