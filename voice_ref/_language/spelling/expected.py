"""What a child who is spelling a known word aloud may have said, where the letters were hard to hear."""

from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from voice_ref._language.spelling.slips import slip_cost

# Up to the cost of one common slip, every spelling is as likely as the right one, so it has no advantage.
_ONE_SLIP_COST = 3.8
_HIGHEST_COST = 16.0
_MOST_DIFFERENCES = 5


def part_spelled(word: str, heard: str) -> str:
    """A child who stops to think says the word in pieces."""
    if 2 * len(heard) > len(word) or not (found := fuzz.partial_ratio_alignment(heard, word)):
        return word
    return word[found.dest_start : found.dest_end]


def between(heard: str, word: str) -> set[str]:
    """Every mixture of the two: each difference may be the child's slip, or the recogniser's."""
    edits = Levenshtein.editops(heard, word)
    if len(edits) > _MOST_DIFFERENCES:
        return {heard, word}
    found = set()
    for kept in product((False, True), repeat=len(edits)):
        letters = list(heard)
        for edit in reversed([edit for edit, keep in zip(edits, kept, strict=True) if keep]):
            new = "" if edit.tag == "delete" else word[edit.dest_pos]
            end = edit.src_pos if edit.tag == "insert" else edit.src_pos + 1
            letters[edit.src_pos : end] = new
        found.add("".join(letters))
    return found - {""}


def unlikeliness(word: str, letters: str) -> float:
    """Zero for the word or a common misspelling of it, and more the further they stray."""
    return max(0, min(slip_cost(word, letters, _HIGHEST_COST), _HIGHEST_COST) - _ONE_SLIP_COST)


def likely_letters(word: str) -> set[str]:
    """For a letter said by itself: the word's own, and those that children put in their place."""
    others = {
        other for pair in ("bd", "pq", "ck", "cs", "sz", "gj") if set(pair) & set(word) for other in pair
    }
    return {*word, *"aeiou", *others}
