"""Which of the referee's lines the screens show now."""

from voice_ref._core.messages import Say

# Of lines that come together, the earlier ones go if there is more than this.
_MOST_LETTERS = 200


class Captions:
    """A typed game says several lines in one instant, and they are shown together."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._since_the_clue: list[str] = []
        self._clue = ""
        self._question = ""
        self._same_instant = False

    @property
    def caption(self) -> str:
        return _joined(self._lines)

    @property
    def aside(self) -> str:
        return _joined([line for line in self._since_the_clue if line != self._question])

    def note_line(self, line: Say) -> None:
        if line.is_clue:
            # A clue reaches the screens word by word, and one that is read again is no news.
            if line.text != self._clue:
                self._clue = line.text
                self._since_the_clue = []
            return
        if not self._same_instant:
            self._lines = []
            self._since_the_clue = []
        self._lines.append(line.text)
        self._since_the_clue.append(line.text)
        self._same_instant = True

    def note_pause(self) -> None:
        """Time has passed, or somebody has done something."""
        self._same_instant = False

    def note_question(self, question: str) -> None:
        """One that has been answered or dropped comes down, with whatever led up to it."""
        if question != self._question and self._question in self._lines[-1:]:
            self._lines = []
            self._since_the_clue = []
        self._question = question


def _joined(lines: list[str]) -> str:
    while len(lines) > 1 and len(" ".join(lines)) > _MOST_LETTERS:
        lines = lines[1:]
    return " ".join(lines)
