"""Fills in whom and what a meaning is about, from where the network points."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voice_ref._core.intent import Aspect, Intent, Moment
from voice_ref._core.side import PAWNS, Side, players_of, side_with
from voice_ref._language.names import as_name, spelled_name, team_mate_in
from voice_ref._language.options import level_in
from voice_ref._language.replies import ABOUT_THE_TIME
from voice_ref._language.text import keywords, normalise
from voice_ref._language.tokens import Token
from voice_ref._language.understanding.network import IMPLIED, NOTHING, SPEAKER, UNSAID, Reading, softmax
from voice_ref._language.understanding.situation import Situation

_ABOUT_A_PLAYER = ("award", "right", "misspelled", "leave", "sit-out", "colour", "challenge", "move", "level")
_ABOUT_A_NUMBER = ("move", "bid", "roll")
_NAMING = ("join", "rename", "pronounce")
_INTRODUCTIONS = ("joining", "welcomed", "name-check")
_OPTIONS = {"harder": "harder clues", "easier": "easier clues", "short": "a short game"}
_ASPECTS: Mapping[Aspect, str] = {
    "roll": r"roll\w*|was a",
    "spelling": r"\w*spel\w*",
    "colour": "colou?rs?|(which|what) (pawn|piece|counter|one)",
    "distance": "how (many more|far|close|much (longer|further|more))|to go|to win|(finish|the end)|left",
    "speaker": "i|im|me|my|mine|am|ill|id|ive|we|us",
    "now": "(right|it|game|end|finish|stop) (now|here)|call it|who won|whos won",
    "time": ABOUT_THE_TIME,
    "refusal": "dont|do not|no need|never",
}
# These dispute a verdict, and not only who spoke.
_OF_A_VERDICT = keywords(r"right|correct\w*|counts?|close enough|same thing|accept|allow|guess|\w*spel\w*")
# What a word that only sounds like a name or a number leaves of the confidence.
_DOUBTFUL = 0.75
_LONGEST_NAME_WORDS = 4


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: Sequence[Token]
    speakers: tuple[str, ...]
    moment: Moment
    situation: Situation
    reading: Reading
    # Where the wording leaves no doubt which word is the name.
    name: Token | None = None

    def player_of(self, token: Token) -> str | None:
        owners = (side.players[0] for side in self.situation.sides if side.colour == token.word)
        return next(owners, None) if token.kind == "colour" else token.player

    @property
    def speaker(self) -> str | None:
        return self.speakers[0] if len(self.speakers) == 1 else None


def filled_in(meaning: str, said: Sentence) -> tuple[Intent, float]:
    """The intent, and the chance that its arguments are right."""
    kind, _, variant = meaning.partition(" ")
    text, situation, chance = normalise(said.text), said.situation, 1.0
    named = tuple(dict.fromkeys(filter(None, map(said.player_of, said.tokens))))
    about = frozenset(aspect for aspect, pattern in _ASPECTS.items() if keywords(pattern)(text))
    intent = Intent(meaning, said.speakers, named=named, about=about)
    if kind in _ABOUT_A_PLAYER:
        player, chance = _player(said, by_pawn=kind != "colour")
        command = "right" if kind == "award" and _OF_A_VERDICT(text) else meaning
        intent = replace(intent, command=command, meant=(player,) if player else ())
    elif kind in ("tie", "team", "score"):
        own = (said.speaker,) if said.speaker and "speaker" in about else ()
        intent = replace(intent, meant=tuple(dict.fromkeys((*named, *own))))
    if kind in _ABOUT_A_NUMBER:
        number, share = _number(said)
        intent, chance = replace(intent, number=number), chance * share * _fits(kind, number)
        if meaning == "bid down":
            lowest = said.moment.lowest_bid
            intent = replace(intent, command=kind, number=lowest - number if lowest and number else None)
            chance *= lowest is not None
    elif kind in _NAMING:
        mate = team_mate_in(text, situation.sides)
        name, chance = _name(said, mate, of_a_sound=kind == "pronounce")
        intent = replace(intent, name=name, team_mate=mate, colour=_colour_wanted(text))
        if kind == "join" and said.moment.name not in _INTRODUCTIONS:
            intent = _as_a_change_of_team(intent, situation.sides)
        # "Call Bo back" has the form of a new name.
        if kind == "rename" and said.name and said.name.written.islower():
            intent = replace(intent, plain=False)
    elif kind == "colour":
        colours = [token.word if token.kind == "colour" else None for token in said.tokens]
        colour, share = _likeliest(said, "first", [None] * len(UNSAID) + colours, or_none=False)
        intent, chance = replace(intent, colour=colour), chance * share
    elif kind in ("game", "rules", "again"):
        game = situation.game_in(text) if variant in ("", "?") else None
        names = [each.name for each in situation.games]
        topics = (game or situation.game).topics if kind == "rules" else ()
        intent = replace(
            intent,
            command=kind,
            game=variant if variant in names else game.name if game else None,
            topic=next((topic for topic in topics if re.search(topic, text)), None),
            # "The same again, but harder."
            change=situation.change_in(text.partition(" but ")[2]),
        )
    elif kind == "level":
        intent = replace(intent, level=level_in(text))
    elif kind == "options":
        intent = replace(intent, change=situation.change_in(text))
    elif kind in _OPTIONS:
        others = text if " and " in text and len(said.tokens) < 8 else ""
        intent = replace(intent, change=situation.change_in(f"{others} and {_OPTIONS[kind]}"))
    return intent, chance


def _as_a_change_of_team(join: Intent, sides: Sequence[Side]) -> Intent:
    """Somebody who is playing already can only join another side. Sharing a pawn is asked about."""
    name, mate = join.name, join.team_mate
    if (
        not name
        or not mate
        or name not in players_of(sides)
        or name in (host := side_with(sides, mate)).players
    ):
        return join
    if host.title:
        return replace(join, command="pawn", name=None, meant=(name,), colour=host.colour)
    return replace(join, command="team", name=None, meant=(name, mate), plain=False)


def _fits(kind: str, number: int | None) -> bool:
    return number is not None and (kind != "roll" or 1 <= number <= 6)


def _player(said: Sentence, *, by_pawn: bool) -> tuple[str | None, float]:
    named = [said.player_of(token) if by_pawn else token.player for token in said.tokens]
    return _likeliest(said, "player", [said.speaker, said.moment.implied, said.moment.rival, None, *named])


def _number(said: Sentence) -> tuple[int | None, float]:
    unsaid = ["1" if choice == IMPLIED else None for choice in UNSAID]
    numbers = [None if token.number is None else str(token.number) for token in said.tokens]
    number, chance = _likeliest(said, "number", unsaid + numbers)
    return None if number is None else int(number), chance


def _likeliest(
    said: Sentence, pointer: str, choices: Sequence[str | None], *, or_none: bool = True
) -> tuple[str | None, float]:
    doubtful = [False] * len(UNSAID) + [token.doubtful for token in said.tokens]
    usable = [at for at, choice in enumerate(choices) if choice or (or_none and at < len(UNSAID))]
    chances = Counter[str | None]()
    for at, share in zip(usable, softmax(said.reading.pointers[pointer][usable or [0]]), strict=False):
        chances[choices[at]] += share * (_DOUBTFUL if doubtful[at] else 1)
    return max(chances.items(), key=lambda entry: entry[1], default=(None, 0.0))


def _name(said: Sentence, mate: str | None, *, of_a_sound: bool) -> tuple[str | None, float]:
    if said.name:
        return (None if said.name.doubtful else said.player_of(said.name)) or as_name(said.name.written), 1.0
    if not of_a_sound and (name := spelled_name(said.text)):
        return name, 1.0
    first, last = (softmax(said.reading.pointers[pointer]) for pointer in ("first", "last"))
    chances: dict[str | None, float] = {None: float(first[NOTHING] * last[NOTHING])}
    if said.speaker:
        chances[said.speaker] = float(first[SPEAKER] * last[SPEAKER])
    spans = np.outer(first[len(UNSAID) :], last[len(UNSAID) :])
    for start, end in np.argwhere(spans > 1e-4):
        run = said.tokens[start : end + 1]
        if 0 < len(run) <= _LONGEST_NAME_WORDS and not (mate and any(t.player == mate for t in run)):
            written = " ".join(token.written for token in run)
            known = (
                run[0].player
                if len(run) == 1 and normalise(run[0].player or "") == normalise(written)
                else None
            )
            name = written if of_a_sound else known or as_name(written)
            chances[name] = chances.get(name, 0) + float(spans[start, end])
    chances = {name: chance for name, chance in chances.items() if name is None or name != mate}
    name, chance = max(chances.items(), key=lambda entry: entry[1])
    return name, chance / (sum(chances.values()) + 1e-9)


def _colour_wanted(text: str) -> str | None:
    found = re.search(rf"\b(?:be|want|have|take|bagsy|dibs on) (?:the )?({'|'.join(PAWNS)})\b", text)
    return found[1] if found else None
