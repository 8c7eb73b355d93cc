"""Reads short replies: numbers, who is ready, and whether a remark is a guess."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.side import Side, players_of
from voice_ref._core.speech import WAKE_WORD, Match, Utterance
from voice_ref._language.answers import says_answer
from voice_ref._language.numbers import number_in
from voice_ref._language.text import as_written, keywords, normalise, spoken_words
from voice_ref._language.tokens import tokenise

YES_AND_NO = ("yes", "no", "yes please", "no thanks", "yeah", "nope")
_NOT_YET = re.compile(
    r"\b(not|isnt|arent|dont|nearly|almost|are (you|we)|is (every|any)\w+|whos|who is|when)\b"
)
_PROTEST = re.compile(r"(oh |hang on )?(no|nope|nah|hey|oi|wait)\b")
_DISPUTE = re.compile(r"\b((it|that) was|not|first|a tie)\b")

_FILLER = re.compile(
    r"u+[mh]+|e+r+m*|h+m+|m+h*m*|a+[hw]+|o+h*|e+h+|huh|ugh|ahem|shh+|(a?h[aeio]+)+h?|lol|wow|whoa|oops|phew"
    r"|well|so|like|maybe|perhaps|probably|is|it|its|a|an|the|some|i|think|guess|say|id|about|how|that|thats"
)
_TABLE_TALK = re.compile(
    r"\b(no|not|yes|yeah|yep|nope|ok|okay|what|whats|who|why|where|when|dont|cant|know|dunno|wait|hang|sorry"
    r"|give up|pardon"
    r"|please|thanks?|you|your|youre|me|my|mine|im|ive|we|he|she|they|this|come|go|got|hard|easy|again|pass"
    r"|stop|quiet|hey|hi|hello|bye|gosh|god|dear|damn|and|but|or|of|to|in|on|tricky|hold|lets|let|was"
    r"|good|nice|great|cool|luck|done|shut|hush|listen|look|mum|mummy|mom|mommy|dad|daddy|really|right|one)\b"
)
_WAKE = re.compile(rf"(?i)^\W*((hey|hi|ok|okay|oh|um|uh|er|so|no|excuse me|mr)\W+)*({WAKE_WORD}s?|ref)\b\W*")
_BETWEEN_GUESSES = re.compile(r"(?i)[,;/.?!]+\s|\bor\b")
# These begin names of things too: a stop sign, a go kart.
_ALSO_IN_THINGS = re.compile(r"^(stop|go|pass|hard|easy|hang|right|cool|great|one) (?=\w)")
ABOUT_THE_TIME = "how (long|much (time|longer)|many seconds)|(time|seconds) (is |are )?left"
asks_the_time = keywords(ABOUT_THE_TIME)
wants_to_skip = keywords("skip\\w*|we know how|played (it |this )?before|no warm ?up")
ends_a_list = keywords(
    r"^(\w+ ){0,2}(thats (everyone|everybody|all|it)|(nobody|no one) else|no more|all (here|in))"
    r"|^(ok |okay |lets |were )?(go|start|play|begin|ready|done|everyone|everybody|nobody|no one)$"
)

# What the recogniser is told to expect.
ME = "me"
WHO_SAID_IT = (ME, "I did", "I was", "nobody", "a tie")
OBJECTIONS = ("no me", "it was me")
ANOTHER_GAME = (*YES_AND_NO, "play again")
WHICH_CLUE = ("this one", "the last one")


def without_wake_word(text: str) -> str:
    return _WAKE.sub("", text)


def means_this_clue(reply: Utterance) -> bool | None:
    found = re.search(r"\b(this|now)\b|\b(last|before|previous|other)\b", normalise(reply.text))
    return bool(found[1]) if found else None


means_everybody = keywords("all|every(one|body)")


def protests(text: str) -> bool:
    return bool(_PROTEST.match(normalise(text)))


def disputes(text: str) -> bool:
    return protests(text) or bool(_DISPUTE.search(normalise(text)))


def number(text: str) -> int | None:
    return number_in(normalise(text))


def names_in(text: str, sides: Sequence[Side]) -> tuple[str, ...]:
    """The players named, by name or by their pawn, and allowing for a recogniser's spelling."""
    owners = {side.colour: side.players[0] for side in sides}
    found = (token.player or owners.get(token.word) for token in tokenise(text, players_of(sides)))
    return tuple(dict.fromkeys(filter(None, found)))


def is_declaration(text: str) -> bool:
    """True of "done", and not of "nearly done" or "are you done"."""
    return not _NOT_YET.search(normalise(text))


def who_is_ready(
    reply: Utterance, waiting: Sequence[str], sides: Sequence[Side], *, typed: bool
) -> Sequence[str]:
    text = normalise(reply.text)
    if not re.search(r"\b(ready|reddy|done|finished)\b", text) or not is_declaration(text):
        return ()
    if re.search(r"\b(all|every\w+|both|were|we are)\b", text) or (typed and len(reply.speakers) > 1):
        return waiting
    # Somebody who is ready already is not the one saying so.
    return names_in(text, sides) or [name for name in reply.speakers if name in waiting][:1]


def is_table_talk(word: str) -> bool:
    return bool(_FILLER.fullmatch(word) or _TABLE_TALK.fullmatch(word))


def guess_in(utterance: Utterance, in_the_air: str, *, of_a_thing: bool = False) -> str | None:
    """The word offered as an answer. Noises, fillers, table talk and words `in_the_air` are none."""
    words = [word for word in normalise(utterance.text).split() if not _FILLER.fullmatch(word)]
    guess = " ".join(words)
    talk = _TABLE_TALK.search((_ALSO_IN_THINGS.sub("", guess) if of_a_thing else guess).replace(" of ", " "))
    if not utterance.clear or not 1 <= len(words) <= (4 if of_a_thing else 2) or talk:
        return None
    return None if set(words) <= set(normalise(in_the_air).split()) else guess


def first_of_a_list(utterance: Utterance, answers: Sequence[str]) -> Utterance:
    """Of "cat, dog, kettle", only "cat". Anything that is not a list of guesses stays whole."""
    parts = [
        replace(utterance, text=part, written="") for part in _BETWEEN_GUESSES.split(as_written(utterance))
    ]
    guesses = [part for part in parts if guess_in(part, "") or says_answer(part.text, answers)]
    if len(guesses) < 2 or says_answer(guesses[0].text, answers):
        return utterance
    return replace(guesses[0], match=Match.WRONG)


def only_repeats(heard: str, said: str) -> bool:
    words = spoken_words(heard)
    return bool(words) and set(words) <= set(spoken_words(said))
