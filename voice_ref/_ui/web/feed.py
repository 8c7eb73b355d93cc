"""All that the game's thread does for the pages: it leaves things here, and the server looks."""

from voice_ref._core.messages import Say, Show
from voice_ref._ui.screen import Frame


class Feed:
    """Each field is replaced whole, so the server's thread reads it without a lock."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.last_notice = ""

    def caption(self, line: Say) -> None:
        # The line itself comes in the next frame.
        self.last_notice = ""

    def notice(self, line: Show) -> None:
        if not line.private:
            self.last_notice = line.text

    def show(self, frame: Frame) -> None:
        self.frame = frame
