"""The word to be said, without what a dictionary puts around it: "mend v.", "to sprint", `**otter**`."""

import re

_SHORT = r"(?:n|v|vb|v\.?[ti]|a|adj|adv|prep|pron|conj|interj|int|excl|det|art|num|aux|phr|pl|abbr)"
_LONG = (
    r"(?:(?:phrasal |modal |proper )?(?:noun|verb)|adjective|adverb|preposition|pronoun|conjunction"
    r"|interjection|determiner|phrase|idiom)"
)
_JOINED = r"(?: ?[,/&] ?| and | or | )?"
_BRACKETED = rf"[(\[](?i:(?:{_LONG}|{_SHORT})\b\.?{_JOINED}){{1,4}}[)\]]"
PART_OF_SPEECH = rf"(?:{_BRACKETED}|\b{_SHORT}\.(?:{_JOINED}{_SHORT}\.){{0,3}})"

_ONLY_PART_OF_SPEECH = re.compile(rf"{PART_OF_SPEECH}|(?i:(?:(?:{_LONG}|{_SHORT})\b\.?{_JOINED}){{1,4}})")
_LABEL = re.compile(rf"(?:,? {PART_OF_SPEECH}|{_BRACKETED}|,? (?:adj|adv)|, {_LONG})$")
_ASIDE = re.compile(r" (?:\([^()]*\)|\[[^\[\]]*\]|/[^/ ][^/]*/)$|(?<=[^\W\d]{2})\*+$")
# A learner's dictionary writes "to adapt to sth".
_PLACEHOLDER = re.compile(r" (?:sm?th|sm?b)\b\.?(?: ?/ ?(?:sm?th|sm?b)\b\.?)?")
_EMPHASIS = re.compile(r"(\*\*|__|\*|`)(\w(?:.*?[\w.)])?)\1(?!\w)")
_OPTIONAL_ENDING = re.compile(r"([^\W\d]{3,})\(([a-z]+)\)")
_OPTIONAL_WORDS = re.compile(r"(?<!\S)[(\[]([^\W\d](?:[^\W\d]|[ .'-])*)[)\]] ")
_INFINITIVE = re.compile(r"[Tt]o (?!and |be or )([a-z][\w'-]+(?: [a-z]+)?)")
_ALTERNATIVES_MARK = re.compile(r"[;|]|,(?!\d{3}(?!\d))|(?<=[^\W\d]{3})/(?=[^\W\d]{3})| / ")
_BETWEEN_WORDS = re.compile(r"[,;](?!\d{3})(?![^()]*\))| \d{1,3}[.)] ")
_CODE = re.compile(r'[{}<>=\\]|":|://')
_LONGEST_ANSWER_CHARACTERS = 200
_LONGEST_ITEM_CHARACTERS = 100
_MOST_WORDS_IN_A_PHRASE = 4


def split_alternatives(cell: str) -> list[str]:
    return [word for piece in _ALTERNATIVES_MARK.split(cell) if (word := piece.strip())]


def is_part_of_speech(cell: str) -> bool:
    return _ONLY_PART_OF_SPEECH.fullmatch(cell) is not None


def headwords(answer: str) -> list[str]:
    """The bare word, and then any others that the same cell offers: "sofa / couch", "forward(s)"."""
    if answer.isalnum() or len(answer) > _LONGEST_ANSWER_CHARACTERS:
        return [answer]
    if emphasis := _EMPHASIS.match(answer):
        answer = emphasis[2] + answer[emphasis.end() :]
    while (bare := _ASIDE.sub("", _LABEL.sub("", _PLACEHOLDER.sub("", answer)))) not in ("", answer):
        answer = bare
    if optional := _OPTIONAL_ENDING.fullmatch(answer):
        return [optional[1], optional[1] + optional[2]]
    return ("/" in answer and split_alternatives(answer)) or [answer]


def answers_in(cell: str) -> list[str]:
    """The answer, and then what else wins: "(Charles) Dickens" with its brackets' words or without."""
    answers = headwords(cell)
    if "(" in cell or "[" in cell:
        answers = [_OPTIONAL_WORDS.sub(kept, answer) for answer in answers for kept in (r"\1 ", "")]
    infinitive = _INFINITIVE.fullmatch(answers[0])
    return [infinitive[1], *answers] if infinitive else answers


def words_in(cell: str) -> list[str] | None:
    """The words that a cell of a word list gives, or None for a sentence."""
    pieces = [piece.strip() for piece in _BETWEEN_WORDS.split(cell) if any(map(str.isalnum, piece))]
    if any(len(piece) > _LONGEST_ITEM_CHARACTERS or _CODE.search(piece) for piece in pieces):
        return None
    words = [word for piece in pieces for word in headwords(piece)]
    is_sentence = len(pieces) > 1 and cell[0].isupper() and cell.endswith(".") and not words[1].istitle()
    return None if is_sentence or any(word.count(" ") >= _MOST_WORDS_IN_A_PHRASE for word in words) else words
