"""What somebody wants the referee to do. Words become one in `_language`; a key or a tap is one already."""

from dataclasses import dataclass
from typing import Literal

from voice_ref._core.options import Level, Options

Aspect = Literal["roll", "spelling", "colour", "distance", "speaker", "now", "refusal", "regret", "time"]
VoiceKind = Literal["british", "american", "male", "female"]

# What `Intent.ruling` may be, besides an index in the log.
NO_SUCH_RULING = -1
OPEN_CLUE = -2


@dataclass(frozen=True)
class OptionChange:
    values: Options
    read_back: str


@dataclass(frozen=True, slots=True)
class Moment:
    """The kind of question that is open, or else "clue", "paused" or "other"."""

    name: str = "other"
    # The player of whom the referee last spoke.
    subject: str | None = None
    # Who is meant if nobody is named, such as the leader. `rival` is "the other one".
    implied: str | None = None
    rival: str | None = None
    lowest_bid: int | None = None
    # What a yes would agree to.
    proposal: "Intent | None" = None


@dataclass(frozen=True, slots=True)
class Intent:
    # A command, a reply such as "yes" or "bid", "nothing", or "unclear".
    command: str
    # Who gave it: one name when that is certain.
    speakers: tuple[str, ...] = ()
    # The `View.prompt` that a phone was showing. An intent for an earlier one is dropped.
    prompt: int | None = None
    # In "it was Bo, not Ann", Bo is meant and both are named.
    meant: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    # Those who are meant by a name that nobody is known by, such as Grandad.
    strangers: tuple[str, ...] = ()
    # Each new name, with its player.
    nicknames: tuple[tuple[str, str], ...] = ()
    # The pawns of the sides that were named as a whole. The first player of each is among the named.
    teams: tuple[str, ...] = ()
    # The ruling that is meant, if it may be another than the last.
    ruling: int | None = None
    about: frozenset[Aspect] = frozenset()
    game: str | None = None
    # A key of that game's `topics`, or else of the current game's.
    topic: str | None = None
    change: OptionChange | None = None
    # A newcomer's name, a corrected one, how one sounds, a word to define, or a topic.
    name: str | None = None
    team_mate: str | None = None
    colour: str | None = None
    level: Level | None = None
    voice: frozenset[VoiceKind] = frozenset()
    # A bid, a roll, a space, a number of spaces, or of minutes.
    number: int | None = None
    # If not, the table is asked first.
    sure: bool = True
    # Given in so many words, which cannot mean anything else.
    plain: bool = True
    addressed: bool = True
    # Chosen on a screen, where it cannot have been misheard.
    tapped: bool = False
    # The player from whose phone it came.
    sent_by: str | None = None
