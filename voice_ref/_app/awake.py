"""Keeps the laptop awake and its screen on, though nobody touches it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_LOOK_SECONDS = 5.0


@contextmanager
def kept_awake(in_use: Callable[[], bool]) -> Iterator[None]:
    """The laptop may still sleep whenever it is not `in_use`."""
    over = threading.Event()

    def hold() -> None:
        # Whatever the desktop refuses, the game goes on.
        with suppress(Exception):
            from wakepy import keep

            while not over.is_set():
                if not in_use():
                    over.wait(_LOOK_SECONDS)
                    continue
                with keep.presenting(on_fail="pass"):
                    while in_use() and not over.is_set():
                        over.wait(_LOOK_SECONDS)

    # Never joined, since a desktop can be slow to answer. The hold ends with the process in any case.
    threading.Thread(target=hold, daemon=True).start()
    try:
        yield
    finally:
        over.set()
