"""Cuts a sentence into words, and marks the players, pawns and numbers among them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import jellyfish

from voice_ref._core.side import PAWNS
from voice_ref._core.speech import WAKE_WORD
from voice_ref._language.numbers import value_of
from voice_ref._language.pronunciation import pronunciations
from voice_ref._language.text import normalise

Kind = Literal["word", "player", "colour", "number", "referee"]

_LONGEST_SENTENCE_WORDS = 60
# A title's full stop, and those of initials, end no sentence.
_WORD = re.compile(r"(?i)(\b(?:dr|mrs?|ms|st)\.|(?:[^\W\d_]\.){2,}|[^\W_]+(?:['\u2019-][^\W_]+)*)([^\w]*)")
_WAKE_WORDS = {WAKE_WORD, f"{WAKE_WORD}s", "ref"}
_LIKE_REF = re.compile(r"[bw]?r(a|e|ea|i|ou)(f+|ft|v|th|st|gh|lph)")
# "The referee" is being talked about.
_DETERMINERS = {"the", "a", "an", "our", "your", "any", "every", "football", "real", "proper"}
_TITLES = re.compile(r"dr|mrs?|ms|miss|uncle|aunt(ie|y)?|cousin|little|big|old|the|and|of|van|de")
_PRONOUNS = {"i", "you", "we", "he", "she", "it", "they", "that", "who", "what"}
_VERBS = {"will", "may", "hope", "can", "do", "mark", "pat", "bet", "win"}
# Never taken for a name that they sound like.
_EVERYDAY = re.compile(
    r"an?d?|i|me|my|no|now|not|oh|so|on|one|in|is|it|to|too|two|do|go|by|be|we|he|her|him|you|yes|the|that"
    r"|was|said|say|tie|same|none|some|both|bid|did|didnt|done|mine|move|leave|back|take|then|well|hey|hi|man"
    r"|never|mind"
)
_INTRODUCES = re.compile(r"\b(call me|name is|names|pronounced|spelled|spelt|im|i am)$")
_SOUNDS_LIKE = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "sex": 6, "ate": 8}
_COUNTS = {"couple": 2, "single": 1, "half a dozen": 6}
_COUNTED = {"words", "word", "spaces", "space", "squares", "please"}


@dataclass(frozen=True, slots=True)
class Token:
    written: str
    # Normalised, with no spaces.
    word: str
    # The punctuation after it: one of , . ! ? or nothing.
    mark: str = ""
    kind: Kind = "word"
    player: str | None = None
    number: int | None = None
    # It only sounds like that player or number.
    doubtful: bool = False
    # The ruling that it may name, and who guessed this word.
    ruling: int | None = None
    guesser: str | None = None


@lru_cache(maxsize=256)
def tokenise(text: str, players: tuple[str, ...] = (), counting: bool = False) -> tuple[Token, ...]:
    """With `counting` a number is awaited, so "for" may be four."""
    words = [
        Token(written, word, next((mark for mark in "?!.," if mark in after), ""))
        for written, after in _WORD.findall(text)
        if (word := normalise(written).replace(" ", ""))
    ]
    tokens = list(_marked(words[:_LONGEST_SENTENCE_WORDS], players))
    if counting and not any(token.number for token in tokens):
        for at, token in enumerate(tokens):
            if token.word in _SOUNDS_LIKE and all(
                later.word in _COUNTED for later in tokens[at + 1 : at + 2]
            ):
                tokens[at] = replace(token, kind="number", number=_SOUNDS_LIKE[token.word], doubtful=at > 0)
    return tuple(tokens)


def addresses_the_referee(tokens: Sequence[Token]) -> bool:
    return any(
        token.kind == "referee"
        and (at == 0 or tokens[at - 1].mark or tokens[at - 1].word not in _DETERMINERS)
        for at, token in enumerate(tokens)
    )


def with_ref_restored(tokens: Sequence[Token]) -> tuple[Token, ...] | None:
    """Recognisers seldom write "ref". A word like it that stands apart from a sentence may be it."""
    for at, token in enumerate(tokens):
        apart = (at == 0 or tokens[at - 1].mark) and (token.mark or at == len(tokens) - 1)
        if apart and len(tokens) > 2 and token.kind == "word" and _LIKE_REF.fullmatch(token.word):
            return (*tokens[:at], replace(token, kind="referee", mark=","), *tokens[at + 1 :])
    return None


def _marked(words: Sequence[Token], players: tuple[str, ...]) -> Iterator[Token]:
    at = 0
    while at < len(words):
        length, token = _player_at(words, at, players) or _number_at(words, at) or (1, words[at])
        if token.kind == "word" and token.word in _WAKE_WORDS:
            token = replace(token, kind="referee")
        elif token.kind == "word" and token.word.removesuffix("s") in PAWNS:
            token = replace(token, kind="colour", word=token.word.removesuffix("s"))
        yield token
        at += length


def _joined(run: Sequence[Token]) -> Token:
    return Token(" ".join(t.written for t in run), "".join(t.word for t in run), run[-1].mark)


def _runs(words: Sequence[Token], at: int) -> list[Sequence[Token]]:
    """Those that start here and cross no punctuation, longest first."""
    runs = (words[at : at + length] for length in range(min(4, len(words) - at), 0, -1))
    return [run for run in runs if not any(token.mark for token in run[:-1])]


def _number_at(words: Sequence[Token], at: int) -> tuple[int, Token] | None:
    for run in _runs(words, at):
        text = " ".join(normalise(token.written.removesuffix("'s")) for token in run)
        if (number := _COUNTS.get(text, value_of(text))) is not None:
            return len(run), replace(_joined(run), kind="number", number=number)
    return None


def _player_at(words: Sequence[Token], at: int, players: tuple[str, ...]) -> tuple[int, Token] | None:
    beside = {token.word for token in words[max(0, at - 1) : at + 2] if not token.mark} & _PRONOUNS
    if not players or (words[at].word in _VERBS and beside and not words[at].mark and words[at + 1 :]):
        return None
    spellings = _spellings(players)
    for run in _runs(words, at):
        token = _joined(run)
        if player := spellings.get(token.word) or spellings.get(_unpossessive(token)):
            return len(run), replace(token, kind="player", player=player)
    # In "call me Annie", the name is a new one, however like a player's.
    if _INTRODUCES.search(" ".join(w.word for w in words[:at])):
        return None
    for run in _runs(words, at)[-2:]:
        token = _joined(run)
        if not any(_EVERYDAY.fullmatch(each.word) or each.word in (*_WAKE_WORDS, *PAWNS) for each in run):
            same = {name for way, name in spellings.items() if len(run) == 1 and _same_sound(token.word, way)}
            alike = same or {name for way, name in spellings.items() if _alike(run, way, len(words))}
            if len(alike) == 1:
                return len(run), replace(token, kind="player", player=alike.pop(), doubtful=not same)
    return None


def _unpossessive(token: Token) -> str:
    return "" if _EVERYDAY.fullmatch(token.word) else token.word.removesuffix("s")


@lru_cache(maxsize=16)
def _spellings(players: tuple[str, ...]) -> dict[str, str]:
    """Each whole name, and each part of a name that is nobody else's."""
    parts = [(part, name) for name in players for part in normalise(name).split()]
    own = {
        part: name
        for part, name in parts
        if len(part) > 1 and not _TITLES.fullmatch(part) and not _EVERYDAY.fullmatch(part)
        if sum(part == other for other, _ in parts) == 1
    }
    return own | {normalise(name).replace(" ", ""): name for name in players}


def _same_sound(word: str, name: str) -> bool:
    return bool(set(pronunciations(word)) & set(pronunciations(name)))


def _alike(run: Sequence[Token], name: str, sentence: int) -> bool:
    """Only what stands alone, has capitals, or is in no dictionary may be a name that was misheard."""
    word = "".join(token.word for token in run)
    unknown = len(run) == 1 and not pronunciations(word)
    if not (unknown or len(run) == sentence or all(token.written[0].isupper() for token in run)):
        return False
    near = jellyfish.jaro_winkler_similarity(word, name)
    return near > 0.94 or (near > 0.7 and jellyfish.metaphone(word) == jellyfish.metaphone(name) != "")
