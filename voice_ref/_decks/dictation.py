"""Turns a bare list of words into a spelling test: the word, a sentence, and the word again."""

from collections.abc import Callable, Sequence

from voice_ref._core.clue import Clue
from voice_ref._decks import sentences
from voice_ref._decks.native import AS_WRITTEN, encoded, first_line, guarded
from voice_ref._language.text import as_sentence, capitalised

_NO_SENTENCE = "Listen to the word, and spell it."
# A shorter list may be all names by chance.
_FEWEST_WORDS_FOR_A_HABIT = 4
_MOST_PHRASES_NAMED = 20


def dictated(words: Sequence[str], notify: Callable[[str], None], *, as_written: bool = False) -> list[Clue]:
    if not as_written:
        words = _without_stray_capitals(words)
    clues = [_dictated(word) for word in dict.fromkeys(words)]
    for word in (clue.answer for clue in clues if clue.text == _NO_SENTENCE):
        if alike := sentences.homophones(word):
            notify(f'"{word}" sounds like "{min(alike)}", and I have no sentence for it. Give the class one.')
    phrases = [clue.answer for clue in clues if " " in clue.answer]
    if 2 * len(phrases) < len(clues) and any(phrase.count(" ") > 1 for phrase in phrases):
        quoted = "; ".join(phrases[:_MOST_PHRASES_NAMED])
        notify(f"Among the words are phrases, which may be instructions. Drop any that is: {quoted}.")
    return clues


def as_word_list(words: Sequence[str]) -> bytes:
    """A file that is dictated as just these words."""
    return encoded([[first_line("words")], [AS_WRITTEN], *([guarded(word)] for word in words)])


def _without_stray_capitals(words: Sequence[str]) -> list[str]:
    """A list with a capital on every word does not say which of them need one."""
    if any(word[0].islower() for word in words):
        return list(words)
    known = sentences.load_sentences()

    def needs_one(word: str) -> bool:
        if word.lower() in known:
            return False
        may_be_a_name = word.istitle() and not sentences.meaning_for(word.lower())
        return word.title() in known or (may_be_a_name and len(words) < _FEWEST_WORDS_FOR_A_HABIT)

    return [word.title() if needs_one(word) else word.lower() for word in words]


def _dictated(word: str) -> Clue:
    meaning = sentences.meaning_for(word)
    alone = f"{capitalised(word)}."
    between = sentences.sentence_for(word) or (as_sentence(meaning) if meaning else "")
    shown = sentences.blanked_sentence_for(word) or meaning or _NO_SENTENCE
    return Clue(word, shown, dictation=" ".join(filter(None, (alone, between, alone))))
