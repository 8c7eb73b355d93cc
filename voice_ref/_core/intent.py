"""What somebody wants the referee to do. Words become one in `_language`; a key or a tap is one already."""

from dataclasses import dataclass
from typing import Literal

from voice_ref._core.options import Level, Options

Aspect = Literal["roll", "spelling", "colour", "distance", "speaker", "now", "refusal", "time"]


@dataclass(frozen=True)
class OptionChange:
    values: Options
    read_back: str


@dataclass(frozen=True, slots=True)
class Moment:
    """What has just happened. data/talk/README.md lists the names."""

    name: str = "other"
    # The player of whom the referee last spoke.
    subject: str | None = None
    # Who is meant if nobody is named: the last to guess, or the leader. `rival` is "the other one".
    implied: str | None = None
    rival: str | None = None
    lowest_bid: int | None = None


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
    # The pawns of the sides that were named as a whole. The first player of each is among the named.
    teams: tuple[str, ...] = ()
    # The index in the log of the ruling that was named by its word or its place; -1 if there is none such.
    ruling: int | None = None
    about: frozenset[Aspect] = frozenset()
    game: str | None = None
    # A key of that game's `topics`, or else of the current game's.
    topic: str | None = None
    change: OptionChange | None = None
    # A newcomer's name, a corrected one, or how one sounds.
    name: str | None = None
    team_mate: str | None = None
    colour: str | None = None
    level: Level | None = None
    # A bid, a roll, a space, or a number of spaces.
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
