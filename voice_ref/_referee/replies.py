"""Reads short replies: yes and no, numbers, names, and whether a remark is a guess."""

import re
from collections.abc import Sequence

import jellyfish

from voice_ref._core.side import Side, players_of
from voice_ref._core.speech import Utterance
from voice_ref._judging.spoken import normalise, says_answer

YES_AND_NO = ("yes", "no", "yes please", "no thanks", "yeah", "nope")
NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
# Trusted only when they are the whole reply: "for" is usually no number.
_SOUNDS_LIKE_NUMBER = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8}

_UNDECIDED = re.compile(r"\b(dont know|not sure|no idea|dunno|maybe)\b")
_NO = re.compile(r"\b(no|nope|nah|not|never|dont|didnt|isnt|wasnt|wrong|pass)\b|^(n|know)$")
_YES = re.compile(
    r"\b(yes|yeah|yep|yup|yea|aye|sure|ok|okay|correct|please|definitely|absolutely|of course|go on)\b"
    r"|^(y|(thats |its |all )?(right|fine|good|it)|(i|we|he|she|they) (did|do|will)|it (is|was)|uh huh)$"
)
_MYSELF = re.compile(r"\b(me|i did|i said|i was|i got|mine|us|we did)\b")

_FILLER = re.compile(
    r"u+[mh]+|e+r+m*|h+m+|m+h*m*|a+[hw]+|o+h*|e+h+|huh|ugh|ahem|shh+|(a?h[aeio]+)+h?|lol|wow|whoa|oops|phew"
    r"|well|so|like|maybe|perhaps|probably|is|it|its|a|an|the|some|i|think|guess|say|id|about|how|that|thats"
)
_TABLE_TALK = re.compile(
    r"\b(no|not|yes|yeah|yep|nope|ok|okay|what|whats|who|why|where|when|dont|cant|know|dunno|wait|hang|sorry"
    r"|pardon|please|thanks?|you|your|youre|me|my|im|ive|we|he|she|they|this|come|go|got|hard|easy|again|pass"
    r"|stop|quiet|hey|hi|hello|bye|gosh|god|dear|damn|and|but|or|of|to|in|on|tricky|hold|lets|let|was)\b"
)


def yes_or_no(text: str) -> bool | None:
    text = normalise(text)
    if _UNDECIDED.search(text):
        return None
    if text == "why not":
        return True
    if _NO.search(text):
        return False
    return True if _YES.search(text) else None


def number(text: str) -> int | None:
    """The last number in the text, since people correct themselves."""
    words = normalise(text).split()
    if len(words) == 1 and words[0] in _SOUNDS_LIKE_NUMBER:
        return _SOUNDS_LIKE_NUMBER[words[0]]
    for before, word in reversed(list(zip(["", *words], words, strict=False))):
        if word.isdecimal() and len(word) < 6:
            return int(word)
        if word in NUMBERS and not (word == "one" and before in ("this", "that", "no", "which", "hard")):
            return NUMBERS.index(word) + (20 if before == "twenty" else 0)
    return None


def names_in(text: str, sides: Sequence[Side]) -> tuple[str, ...]:
    """The players named, by name or by their pawn, and allowing for a recogniser's spelling."""
    text, players = normalise(text), players_of(sides)
    padded = f" {text} "
    named = [
        name for name in players if f" {normalise(name)} " in padded or f" {normalise(name)}s " in padded
    ]
    # "Ann Marie" names Ann Marie and not Ann.
    named = [name for name in named if not any(f"{name} " in f"{other} " for other in named if other != name)]
    named += [side.players[0] for side in sides if f" {side.colour} " in padded]
    rest = [word for word in text.split() if not any(word in normalise(name).split() for name in named)]
    named += [name for name in players if normalise(name) and says_answer(" ".join(rest), [name])]
    if not named and rest and not _TABLE_TALK.fullmatch(rest[-1]) and not _FILLER.fullmatch(rest[-1]):
        sound = jellyfish.metaphone(rest[-1])
        alike = [name for name in players if sound and jellyfish.metaphone(normalise(name)) == sound]
        named = alike if len(alike) == 1 else []
    return tuple(dict.fromkeys(named))


def claims_it(reply: Utterance) -> bool:
    return bool(_MYSELF.search(normalise(reply.text)))


def who_is_meant(reply: Utterance, sides: Sequence[Side]) -> tuple[str, ...]:
    """The players named, or the speaker if they said "me" and their voice is certain."""
    named = names_in(reply.text, sides)
    if not named and len(reply.speakers) == 1 and claims_it(reply):
        return reply.speakers
    return named


def guess_in(utterance: Utterance, clue: str) -> str | None:
    """The word offered as an answer. Noises, fillers, table talk and the clue's own words are none."""
    words = [word for word in normalise(utterance.text).split() if not _FILLER.fullmatch(word)]
    guess = " ".join(words)
    if not utterance.clear or not 1 <= len(words) <= 2 or _TABLE_TALK.search(guess):
        return None
    return None if set(words) <= set(normalise(clue).split()) else guess
