"""Reads typed lines on a thread of its own: key by key from a terminal, whole from a pipe."""

import codecs
import contextlib
import os
import re
import sys
import threading
from collections.abc import Iterator

from voice_ref._core.messages import Typed
from voice_ref._referee.commands import KEYS
from voice_ref._session.rooms import Inbox

_LONGEST_LINE = 300
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-9;]*[ -~]|O.)")


def read_pipe(inbox: Inbox) -> None:
    def read() -> None:
        pending = b""
        # Not through sys.stdin, whose lock a waiting thread would hold while Python shuts down.
        with contextlib.suppress(OSError):
            while chunk := os.read(0, 65536):
                *lines, pending = (pending + chunk).split(b"\n")
                pending = pending[: 4 * _LONGEST_LINE]
                for line in lines:
                    inbox.put(_typed(line))
        if pending:
            inbox.put(_typed(pending))
        inbox.put(None)

    threading.Thread(target=read, daemon=True).start()


def _typed(line: bytes) -> Typed:
    # Windows PowerShell can send UTF-16, whose zero bytes are all that marks plain letters.
    line = line.replace(b"\0", b"").removeprefix(codecs.BOM_UTF16_LE)
    try:
        return Typed(line.decode("utf-8-sig").strip())
    except UnicodeDecodeError:
        return Typed(line.decode("cp1252", "replace").strip())


class Keyboard:
    """A line editor that echoes nothing itself, so that the view can hide a secret."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self.line = ""

    def press(self, keys: str) -> None:
        for key in _ESCAPE_SEQUENCE.sub("", keys):
            if key in "\r\n":
                self._send(self.line)
            elif key in "\x7f\b":
                self.line = self.line[:-1]
            elif key in "\x1b\x15":
                self.line = ""
            elif key == "\x04":
                self._inbox.put(None)
            elif self.line == "/" and key.lower() in KEYS:
                self._send(f"/{key}")
            elif key.isprintable() and len(self.line) < _LONGEST_LINE:
                self.line += key

    def _send(self, line: str) -> None:
        self.line = ""
        self._inbox.put(Typed(line.strip()))

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        with _key_by_key():
            threading.Thread(target=self._read, daemon=True).start()
            yield

    def _read(self) -> None:
        for keys in _keys():
            self.press(keys)
        self._inbox.put(None)


if sys.platform == "win32":
    import _thread
    import msvcrt

    @contextlib.contextmanager
    def _key_by_key() -> Iterator[None]:
        yield

    def _keys() -> Iterator[str]:
        while True:
            key = msvcrt.getwch()
            if key == "\x03":
                _thread.interrupt_main()
            elif key == "\0" or (key == "\xe0" and msvcrt.kbhit()):
                msvcrt.getwch()  # The second half of an arrow or function key.
            else:
                yield key

else:
    import termios
    import tty

    @contextlib.contextmanager
    def _key_by_key() -> Iterator[None]:
        before = termios.tcgetattr(0)
        try:
            tty.setcbreak(0)
            yield
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, before)

    def _keys() -> Iterator[str]:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        with contextlib.suppress(OSError):
            while chunk := os.read(0, 1024):
                yield decoder.decode(chunk)
