import signal

import pytest

from tests.support.virtual_card import VirtualCard

# Started in the background, pytest would hand on an ignored Ctrl-C to the games that it runs.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's settings, games or voices."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICE_REF_HOME", str(folder))
    return folder


@pytest.fixture
def card():
    with VirtualCard() as virtual:
        yield virtual


def pytest_collection_modifyitems(items):
    for item in items:
        source = item.path.read_text()
        if "card" in item.fixturenames or "VirtualCard" in source:
            item.add_marker(pytest.mark.real_time)
