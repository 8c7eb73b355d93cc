"""Fills in whom and what a meaning is about, from where the network points."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from voice_ref._core.intent import OPEN_CLUE, Aspect, Intent, VoiceKind
from voice_ref._core.side import PAWNS, Side, players_of, side_with
from voice_ref._language.durations import lifts_the_limit, minutes_in
from voice_ref._language.names import as_name, spelled_name, team_mate_in
from voice_ref._language.options import level_in
from voice_ref._language.replies import ABOUT_THE_TIME, is_table_talk
from voice_ref._language.text import keywords, normalise
from voice_ref._language.tokens import Token
from voice_ref._language.understanding.network import Floats, Reading, softmax
from voice_ref._language.understanding.references import CORRECTIONS
from voice_ref._language.understanding.sentence import UNSAID, Sentence, unsaid

T = TypeVar("T")

ABOUT_A_PLAYER = ("award", "right", "misspelled", "leave", "sit-out", "colour", "challenge", "move", "level")
_ABOUT_A_NUMBER = ("move", "bid", "roll")
_NAMING = ("join", "rename", "pronounce")
INTRODUCTIONS = ("joining", "welcomed")
# The options that the network knows by meaning, and the words that choose each.
OPTIONS = {
    "harder": "harder clues",
    "easier": "easier clues",
    "short": "a short game",
    "decide": "just decide",
    "check": "ask us more",
}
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
_VOICES: Mapping[VoiceKind, str] = {
    "british": "british|english|uk|posh",
    "american": "american|usa",
    "male": "mans?|male|bloke|boys?|guys?|deeper",
    "female": "womans?|female|ladys?|girls?",
}
_OTHER_VOICE: Mapping[VoiceKind, VoiceKind] = {
    "british": "american",
    "american": "british",
    "male": "female",
    "female": "male",
}
_IS_UNWANTED = keywords(r"(not|lose|drop|stop|too|without|rid of|enough of)( \w+){0,2} (british|american)")
# These dispute a verdict, and not only who spoke.
_OF_A_VERDICT = keywords(r"right|correct\w*|counts?|close enough|same thing|accept|allow|guess|\w*spel\w*")
# The chance that a word which only sounds like a name or a number was meant as it.
_SOUND_ALIKE_CHANCE = 0.75
_LONGEST_NAME_WORDS = 4


def filled_in(
    meaning: str, said: Sentence, reading: Reading, name: Token | None = None
) -> tuple[Intent, float]:
    """The intent, and the chance that its arguments are right. Plain wording may give the `name`."""
    kind, _, variant = meaning.partition(" ")
    text, situation, chance = normalise(said.text), said.situation, 1.0
    named = tuple(dict.fromkeys(filter(None, map(said.player_of, said.tokens))))
    about = frozenset(aspect for aspect, pattern in _ASPECTS.items() if keywords(pattern)(text))
    intent = Intent(meaning, said.speakers, named=named, about=about)
    if kind in ABOUT_A_PLAYER:
        command = "right" if kind == "award" and _OF_A_VERDICT(text) else meaning
        choices = said.players(by_pawn=kind != "colour") | _new_names(said)
        player, chance = _likeliest(said, reading.pointers["player"], choices)
        # A Builder who says "house was right" does not mean that it was theirs.
        if command == "right" and player == said.speaker and player not in named and "speaker" not in about:
            player = player if situation.memory.winners is not None or situation.memory.guesses else None
        intent = _meaning_these(replace(intent, command=command), [player] if player else [], said)
    elif kind == "tie":
        players, chance = _among(said, reading.pointers["among"])
        intent = _meaning_these(intent, players, said)
    elif kind in ("team", "score", "seats", "mixed-up"):
        own = (said.speaker,) if said.speaker and "speaker" in about else ()
        intent = replace(intent, meant=tuple(dict.fromkeys((*named, *own))))
    elif kind == "nickname":
        nicknames, chance = _nicknames(said, reading)
        intent = replace(intent, nicknames=tuple(nicknames.items()), meant=tuple({*nicknames.values()}))
    if kind in CORRECTIONS:
        ruling, share = _ruling(said, reading)
        intent, chance = replace(intent, ruling=ruling), chance * share
        if kind == "award" and ruling == OPEN_CLUE:
            intent = replace(intent, command="right")
    if kind in _ABOUT_A_NUMBER:
        number, share = _likeliest(said, reading.pointers["number"], said.numbers())
        intent = replace(intent, number=number)
        chance = chance * share if _fits(kind, number) else 0.0
        if meaning == "bid down":
            lowest = said.moment.lowest_bid
            intent = replace(intent, command=kind, number=lowest - number if lowest and number else None)
            if lowest is None:
                chance = 0.0
    elif kind in _NAMING:
        mate = team_mate_in(text, situation.sides)
        if name:
            new = (None if name.doubtful else said.player_of(name)) or as_name(name.written)
        else:
            new, chance = _name(said, reading, mate, as_written=kind == "pronounce")
        intent = replace(intent, name=new, team_mate=mate, colour=_colour_wanted(text))
        if kind == "join" and said.moment.name not in INTRODUCTIONS:
            intent = _as_a_change_of_team(intent, situation.sides)
        # "Call Bo back" has the form of a new name.
        if kind == "rename" and name and name.written.islower():
            intent = replace(intent, plain=False)
    elif kind == "define":
        intent = _as_a_question_about(_word_to_define(said, reading, name), intent, said)
    elif kind == "topic":
        topic, chance = (name.written, 1.0) if name else _name(said, reading, None, as_written=True)
        intent = replace(intent, name=topic)
    elif kind == "time-limit":
        intent = replace(intent, number=minutes_in(text) or (0 if lifts_the_limit(text) else None))
    elif kind == "voice":
        kinds = frozenset(each for each, pattern in _VOICES.items() if keywords(pattern)(text))
        intent = replace(intent, voice=_wanted(kinds, text))
    elif kind == "colour":
        colours = {at: t.word for at, t in enumerate(said.tokens, len(UNSAID)) if t.kind == "colour"}
        colour, share = _likeliest(said, reading.pointers["first"], colours)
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
    elif kind in OPTIONS:
        others = text if " and " in text and len(said.tokens) < 8 else ""
        intent = replace(intent, change=situation.change_in(f"{others} and {OPTIONS[kind]}"))
    return intent, chance


def _word_to_define(said: Sentence, reading: Reading, plain: Token | None) -> str | None:
    rulings = said.situation.rulings
    if marked := [rulings[at] for token in said.tokens if (at := token.ruling) and at in rulings]:
        return marked[0]
    word = plain.written if plain else _name(said, reading, None, as_written=True)[0]
    # "That" is the last answer.
    return None if not word or all(map(is_table_talk, normalise(word).split())) else word


def _as_a_question_about(word: str | None, intent: Intent, said: Sentence) -> Intent:
    """Asking what a term of the game means, such as "showdown", is asking for its rule."""
    situation = said.situation
    if word and word not in situation.rulings.values():
        for topic in situation.game.topics:
            if re.fullmatch(f"({topic})s?", normalise(word).replace("break", "").strip()):
                return replace(intent, command="rules", topic=topic)
    return replace(intent, name=word)


def _wanted(kinds: frozenset[VoiceKind], text: str) -> frozenset[VoiceKind]:
    """In "not the American one" the other is wanted, and where both are named it cannot be told."""
    others = frozenset(_OTHER_VOICE[kind] for kind in kinds)
    return others - kinds if _IS_UNWANTED(text) else kinds - others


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


def _new_names(said: Sentence) -> dict[int, str]:
    return {at: name for at, token in said.other_words().items() if (name := as_name(token.written))}


def _meaning_these(intent: Intent, names: Sequence[str], said: Sentence) -> Intent:
    known = (*players_of(said.situation.sides), *said.situation.away)
    strangers = tuple(name for name in names if name not in known)
    return replace(intent, meant=tuple(name for name in names if name in known), strangers=strangers)


def _trust(said: Sentence, choice: int) -> float:
    return _SOUND_ALIKE_CHANCE if choice >= len(UNSAID) and said.tokens[choice - len(UNSAID)].doubtful else 1


def _likeliest(said: Sentence, odds: Floats, choices: Mapping[int, T]) -> tuple[T | None, float]:
    chances = Counter[T | None]()
    for at, share in zip(choices, softmax(odds[list(choices) or [0]]), strict=False):
        chances[choices[at]] += share * _trust(said, at)
    return max(chances.items(), key=lambda entry: entry[1], default=(None, 0.0))


def _among(said: Sentence, odds: Floats) -> tuple[list[str], float]:
    """Each player is chosen or not, independently of the others."""
    ratios, chance = Counter[str](), 1.0
    for at, name in (said.players() | _new_names(said)).items():
        if name:
            ratios[name] += np.exp(min(odds[at], 30))
            chance *= _trust(said, at)
    for ratio in ratios.values():
        chance *= max(ratio, 1) / (1 + ratio)
    return [name for name, ratio in ratios.items() if ratio > 1], chance


def _ruling(said: Sentence, reading: Reading) -> tuple[int | None, float]:
    """None is the last turn, unless the sentence has its word."""
    choices = said.rulings()
    last = [said.situation.last_ruling] if said.situation.last_ruling in choices.values() else []
    choices = {at: ruling if ruling is not None or not last else last[0] for at, ruling in choices.items()}
    return _likeliest(said, reading.pointers["ruling"], choices)


def _nicknames(said: Sentence, reading: Reading) -> tuple[dict[str, str], float]:
    found, chance = {}, 1.0
    for at, nickname in _new_names(said).items():
        owner, share = _likeliest(said, reading.owners[at - len(UNSAID)], said.players())
        chance *= share
        if owner:
            found[nickname] = owner
    return found, (chance if found else 0.0)


def _name(
    said: Sentence, reading: Reading, mate: str | None, *, as_written: bool
) -> tuple[str | None, float]:
    if not as_written and (name := spelled_name(said.text)):
        return name, 1.0
    first, last = (softmax(reading.pointers[pointer]) for pointer in ("first", "last"))
    chances: dict[str | None, float] = {None: float((first * last)[unsaid("nothing")])}
    if said.speaker:
        chances[said.speaker] = float((first * last)[unsaid("speaker")])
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
            name = written if as_written else known or as_name(written)
            chances[name] = chances.get(name, 0) + float(spans[start, end])
    chances = {name: chance for name, chance in chances.items() if name is None or name != mate}
    name, chance = max(chances.items(), key=lambda entry: entry[1])
    return name, chance / (sum(chances.values()) + 1e-9)


def _colour_wanted(text: str) -> str | None:
    found = re.search(rf"\b(?:be|want|have|take|bagsy|dibs on) (?:the )?({'|'.join(PAWNS)})\b", text)
    return found[1] if found else None
