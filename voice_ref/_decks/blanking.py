"""Hides the answer where its own clue holds it."""

import re
from dataclasses import replace

from voice_ref._core.clue import Clue
from voice_ref._language.vocabulary import with_s

# The voice says "blank" for it.
BLANK = "___"

_WORD = re.compile(r"[^\W_]+")
_ARTICLES = ("a", "an", "the")
_IRREGULAR = (
    "child children, foot feet, goose geese, man men, mouse mice, person people, tooth teeth, woman women"
)
IRREGULAR_PLURALS = dict(pair.split() for pair in _IRREGULAR.split(","))


def blanked(clue: Clue) -> Clue:
    """Also its plural and its -ed and -ing forms. Not "bakers" for bake: the clue would lose its sense."""
    answer = _WORD.findall(clue.answer.lower())
    if len(answer) > 1 and answer[0] in _ARTICLES:
        del answer[0]
    lowered = clue.text.lower()
    if not answer or not (answer[-1][:-2] in lowered or answer[-1] in IRREGULAR_PLURALS):
        return clue
    endings = _inflections(answer[-1])
    words = list(_WORD.finditer(clue.text))
    spellings = [word[0].lower() for word in words]
    text = ""
    done = 0
    for last in range(len(answer) - 1, len(words)):
        first = last + 1 - len(answer)
        start, end = words[first].start(), words[last].end()
        says_it = spellings[last] in endings and spellings[first:last] == answer[:-1]
        if says_it and start >= done and not _is_part_of_more(clue, start, end):
            text = text + clue.text[done:start] + BLANK
            done = end
    return replace(clue, text=text + clue.text[done:]) if done else clue


def _is_part_of_more(clue: Clue, start: int, end: int) -> bool:
    """The 5 of "3.5", the "can" of "can't", or the "a" that is not the answer "A"."""
    before = clue.text[max(0, start - 2) : start]
    after = clue.text[end : end + 2]
    if (
        end - start == 1
        and clue.text[start].isalpha()
        and (start == 0 or clue.text[start] not in clue.answer)
    ):
        return True
    return bool(re.fullmatch(r"\d[.,/]|\w['\u2019]", before) or re.fullmatch(r"[.,/]\d|['\u2019]t", after))


def _inflections(word: str) -> set[str]:
    forms = {word, IRREGULAR_PLURALS.get(word, word)}
    if len(word) < 3 or not word.isalpha():
        return forms
    forms.add(with_s(word))
    if re.search(r"[^aeiou]y$", word):
        return forms | {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    if word.endswith("e"):
        return forms | ({word + "ing"} if word.endswith("ee") else {word + "d", word[:-1] + "ing"})
    if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", word):
        forms |= {word + word[-1] + "ed", word + word[-1] + "ing"}
        if len(re.findall("[aeiou]+", word)) == 1:
            return forms  # "Cared" is not from "car".
    if len(word) > 3 and re.search(r"[^su]s$", word):
        forms.add(word[:-1])
    return forms | {word + "ed", word + "ing"} | ({word + "es"} if word.endswith("o") else set())
