"""Text as it would be said."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from voice_ref._core.speech import Utterance
from voice_ref._language.numbers import written_out

_RUDE = re.compile(
    r".*(fuck|shit|bitch|asshole|nigg[ae]|whore).*"
    r"|(cunt|cock|dick|ass|arse|fag|faggot|slut|twat|wanker|bastard|tit|retard|porn|penis|pussy|piss|rape)s?"
)


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """Lower case, with no accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("&", " and "))
    plain = unicodedata.normalize("NFC", "".join(c for c in plain if not unicodedata.combining(c)))
    plain = re.sub(r"['\u2018\u2019\u02bc]|(?<=\d),(?=\d{3})", "", plain)
    return " ".join(re.findall(r"[^\W_]+", plain))


def spoken_words(text: str) -> list[str]:
    """The words as they would be said: normalised, with numbers written out."""
    return [part for word in normalise(text).split() for part in written_out(word)]


def as_written(heard: Utterance) -> str:
    """With capitals and punctuation, unless the words have been changed since."""
    said = spoken_words(heard.text)
    written = heard.written.split()
    beginnings = (" ".join(written[:length]) for length in range(len(written), 0, -1))
    return next((text for text in beginnings if spoken_words(text) == said), heard.text)


def joined(pieces: Sequence[Utterance]) -> Utterance:
    """Speech that was reported in pieces, as one sentence."""
    text = " ".join(piece.text for piece in pieces)
    written = " ".join(map(as_written, pieces))
    return replace(pieces[0], text=text, written=written, end=pieces[-1].end)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names further on alone."""
    return text[:1].upper() + text[1:]


def is_rude(word: str) -> bool:
    return bool(_RUDE.fullmatch(word))


def keywords(pattern: str) -> Callable[[str], bool]:
    """Tells whether a text holds these whole words: a regular expression for normalised text."""
    compiled = re.compile(rf"\b(?:{pattern})\b")
    return lambda text: bool(compiled.search(normalise(text)))


def word_count(text: str) -> int:
    return len(normalise(text).split())


def same_name(one: str, other: str) -> bool:
    return normalise(one) == normalise(other)


def as_sentence(text: str) -> str:
    return text if text.endswith("!") else f"{text}."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
