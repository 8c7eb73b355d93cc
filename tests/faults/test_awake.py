"""No desktop here can be kept awake, so wakepy is told to pretend."""

import threading
import time

import pytest
import wakepy

from voice_ref._app import awake


def wait_for_holds(count):
    deadline = time.monotonic() + 20
    while wakepy.modecount() != count:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_screen_is_kept_on_only_while_the_table_is_in_use(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(awake, "_LOOK_SECONDS", 0.01)
    in_use = threading.Event()
    with awake.kept_awake(in_use.is_set):
        for _ in range(2):
            in_use.set()
            wait_for_holds(1)
            assert [(mode.name, mode.active) for mode in wakepy.global_modes()] == [("keep.presenting", True)]
            in_use.clear()
            wait_for_holds(0)
        in_use.set()
        wait_for_holds(1)
    wait_for_holds(0)


@pytest.mark.filterwarnings("error")
def test_a_desktop_that_hangs_and_then_fails_holds_up_nothing(monkeypatch, capfd):
    asked, ended, askers = threading.Event(), threading.Event(), []

    def presenting(**_):
        askers.append(threading.current_thread())
        asked.set()
        ended.wait()
        raise RuntimeError("no session bus")

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    with awake.kept_awake(lambda: True):
        assert asked.wait(20)
    ended.set()
    askers[0].join()
    assert not capfd.readouterr().err
