"""What passes between hearing and the referee. Every time is in seconds on the sample clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from voice_ref._core.intent import Intent

RATE = 16000
WAKE_WORD = "referee"


class Match(Enum):
    RIGHT = "right"
    UNSURE = "unsure"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Listen:
    """What the referee wants heard from now on."""

    # The word in play and its alternatives. Plurals, homophones and a leading article also match.
    answers: tuple[str, ...] = ()
    # The clue, and any rhyme that was given as a hint. They say which near words somebody might guess.
    clue: str = ""
    rhyme: str = ""
    # Near words that fit the clue too. Hearing fills these in.
    fitting: tuple[str, ...] = ()
    # Likely replies to a question (yes, no, numbers, names). Other speech is still written down.
    phrases: tuple[str, ...] = ()
    # A word is being spelled aloud: write it as single letters with spaces between.
    letters: bool = False
    # The word that is being spelled, rightly or not.
    spelling: str = ""
    # Or else a name is being spelled, which was misheard as this, or not heard at all.
    misheard_name: str | None = None
    # Wrong guesses matter too, so tell a clearly spoken word from a cough or a laugh.
    guesses: bool = False
    # The question is which of these players it was. Several may reply at once, and each reply matters.
    names: tuple[str, ...] = ()
    # Everybody at the table, whom a command may name.
    players: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Utterance:
    # Lower case, no punctuation, a best effort. Empty for a noise.
    text: str
    # The start of the answer word itself when it matches; otherwise the start of the speech.
    start: float
    end: float
    # One name when sure, several (likeliest first) in doubt, none for a voice that never joined.
    speakers: tuple[str, ...]
    match: Match = Match.WRONG
    # Whether `text` can be relied on enough to cost a player something or to run a command.
    clear: bool = True
    # With the recogniser's capitals, accents and punctuation, if it has any.
    written: str = field(default="", compare=False)
    # A tap on a button needs no understanding.
    meaning: Intent | None = None
    # For what may be the answer: each player's chance of being the first to say it in this sound.
    chances: Mapping[str, float] = field(default_factory=dict, compare=False)
