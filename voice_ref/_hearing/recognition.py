"""What a recogniser made of a sound. Places are counted in samples from its start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from voice_ref._core.speech import RATE, Match
from voice_ref._language.answers import find_answer

# Anything longer is a sentence, or more than three voices in turn.
LONGEST_BLURTS_SAMPLES = RATE * 9 // 5
# Where a score stops telling anything more.
LEAST_LOG_CHANCE = -20.0
# Rough grades of `evidence`, which decide how much work a sound is worth. Only the judge decides a ruling.
PLAIN_EVIDENCE = -2.5
DOUBTFUL_EVIDENCE = -8.0
FAINTEST_EVIDENCE = -15.0


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int


def answer_among(words: Sequence[Word], answers: Sequence[str]) -> Word | None:
    """The first run of words that says an answer, as one."""
    place = find_answer([word.text for word in words], answers)
    run = words[slice(*place)] if place else ()
    return Word(" ".join(word.text for word in run), run[0].start, run[-1].end) if run else None


class Scores(NamedTuple):
    """What speaks for the answer having been said, in natural logs."""

    # The chance of its spelling, and that of the recogniser's own choice in its place.
    word: float = LEAST_LOG_CHANCE
    best_word: float = 0.0
    # Its phones, against the best string of any phones.
    phones: float = LEAST_LOG_CHANCE
    # The same for the first half of them, and the second.
    opening: float = LEAST_LOG_CHANCE / 2
    ending: float = LEAST_LOG_CHANCE / 2
    # How far it is ahead of the near words, each weighed by whether anybody would guess it.
    lead: float = LEAST_LOG_CHANCE / 2


@dataclass(frozen=True, slots=True)
class Recognition:
    words: tuple[Word, ...] = ()
    # Words were surely spoken, and these are probably the ones.
    clear: bool = False
    scores: Scores = Scores()  # noqa: RUF009 (it is a tuple)
    # Where the answer is, if it is anywhere. It need not be among `words`.
    answer: Word | None = None
    # With capitals and punctuation, if the recogniser has them.
    written: str = ""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def evidence(self) -> float:
        return (self.scores.word + self.scores.phones) / 2

    @property
    def match(self) -> Match:
        """Rough. It stands only where no voice has joined, so that the judge has nobody to weigh."""
        if self.scores.word >= PLAIN_EVIDENCE and self.scores.lead > 0:
            return Match.RIGHT
        return Match.UNSURE if self.evidence >= DOUBTFUL_EVIDENCE else Match.WRONG

    def moved(self, samples: int) -> "Recognition":
        """With its places counted from this many samples later."""

        def moved(word: Word) -> Word:
            return Word(word.text, word.start - samples, word.end - samples)

        answer = self.answer and moved(self.answer)
        return replace(self, words=tuple(map(moved, self.words)), answer=answer)
