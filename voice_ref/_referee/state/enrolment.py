"""Whose voices are known."""

from dataclasses import replace

from voice_ref._core.messages import Learn, Recall, Rename, Send

_TIME_TO_DISPUTE_SECONDS = 20.0


class Enrolment:
    def __init__(self, send: Send) -> None:
        self._send = send
        self.known: frozenset[str] = frozenset()
        # Those who were asked to speak, whether or not they did.
        self.asked: frozenset[str] = frozenset()
        self.offered_to_remember = False
        self._recalled: set[str] = set()
        # A winning word, to be learnt from once the table has had time to dispute it.
        self._pending: Learn | None = None

    def add(self, name: str) -> None:
        self.known |= {name}

    def recall(self, name: str) -> None:
        """A remembered voice is loaded, so that it can be told from the others."""
        if name not in self._recalled:
            self._recalled.add(name)
            self._send(Recall(name))

    def dismiss_absent(self) -> None:
        """A word must never be given to a regular who is not playing."""
        for name in sorted(self._recalled - self.known):
            self.rename(name, None)

    def note_asked(self, name: str) -> None:
        self.asked |= {name}

    def rename(self, old: str, new: str | None) -> None:
        """With no new name, the voice is dropped."""
        self._send(Rename(old, new))
        self._recalled.discard(old)
        self.known = self.known - {old} | ({new} if new else set())

    def note_offer(self) -> None:
        self.offered_to_remember = True

    def next_sample(self, sample: Learn | None) -> None:
        """The last one has gone undisputed, so it is learnt."""
        if self._pending and self._pending.player in self.known:
            self._send(self._pending)
        self._pending = sample

    def correct_sample(self, player: str | None) -> None:
        """It was this player's, or nobody can say whose."""
        self._pending = (
            replace(self._pending, player=player, presumed=False) if self._pending and player else None
        )

    def advance(self, now: float) -> None:
        if self._pending and now > self._pending.end + _TIME_TO_DISPUTE_SECONDS:
            self.next_sample(None)
