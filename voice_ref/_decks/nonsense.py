"""Tells a table that was read into something that nobody could play."""

import re

from voice_ref._decks.columns import HEADER_ADVICE, role_of
from voice_ref._decks.headwords import is_part_of_speech
from voice_ref._decks.layouts.table import quoted

_FEWEST_PAIRS_TO_TELL = 3
_SAMPLE_PAIRS = 500
_KEY = re.compile(r"\(?[A-Ha-h][.)]?")
_LABEL = re.compile(r"(?:q|a|ans|question|answer|card|true|false|yes|no) ?\d*[.:)]?", re.IGNORECASE)
_CODE = re.compile(r"\w*[{\[] ?[\"'{]|\"\w+\":|[{}]|</?\w+>?$|\\\w+|https?://")
_SAME_ADVICE = 'Give each row its own answer and clue, under the headings "answer" and "clue"'
_QUIZ_ADVICE = 'For multiple choice, head the columns "Question", "A", "B", "C", "D" and "Answer"'


def why_not_a_deck(pairs: list[tuple[str, str]]) -> str:
    """The cause and the cure, if there is one, from each answer and its clue."""
    if len(pairs) < _FEWEST_PAIRS_TO_TELL:
        return ""
    answers = [answer for answer, _ in pairs[:: max(1, len(pairs) // _SAMPLE_PAIRS)]]
    example = quoted(answers[-1])
    if len({answer.casefold() for answer, _ in pairs}) == 1:
        return f"every answer would be {example}. {_SAME_ADVICE}"
    if len({clue.casefold() for _, clue in pairs}) == 1:
        return f"every clue would be {quoted(pairs[0][1])}. {_SAME_ADVICE}"
    if all(map(_KEY.fullmatch, answers)):
        return f"every answer would be a letter, such as {example}. {_QUIZ_ADVICE}"
    few = 2 * len(set(answers)) <= len(answers)
    if few and all(answer.isdigit() and len(answer) == 1 and answer < "5" for answer in answers):
        return f"every answer would be an option's number, such as {example}. {_QUIZ_ADVICE}"
    labels = [a for a in answers if _LABEL.fullmatch(a) or (few and (role_of(a) or is_part_of_speech(a)))]
    if len(labels) > 0.8 * len(answers):
        return f"the answers would be labels, such as {quoted(labels[0])}. {HEADER_ADVICE}"
    if 2 * len(code := [answer for answer in answers if _CODE.match(answer)]) > len(answers):
        return f"the answers would be pieces of code, such as {quoted(code[0])}. Save the words as CSV"
    return ""
