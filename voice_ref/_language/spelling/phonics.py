"""Which letters make which sounds, and how a child might write each sound."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from voice_ref._language.pronunciation import first_vowel, pronunciations, with_weak_vowels

# For each sound: the spellings that a child would reach for; those that are less usual or a near miss
# by ear; and those that some English words have but nobody would guess.
# AX is the weak vowel of "sofa", and AXR that of "butter".
_SPELLINGS = {
    "AA": ("o a ar ah", "al au aw or", "ear oh ou ow ho"),
    "AE": ("a", "e ar", "ai au al"),
    "AH": ("u o", "ou oo a", "oe"),
    "AO": ("o or aw au ore oor our", "a al ar oa oar ou ough augh", ""),
    "AW": ("ow ou", "ough aw au o aow", "hou"),
    "AX": ("a e i o u", "er ar or ur ou io ia ie ai y ah", "ei ea oi ough eo iou"),
    "AXR": ("er ur ir ar or r a re", "e u o our ure ere ear ro ra ru ri err arr orr urr", "yr"),
    "AY": ("i y ie igh", "iy eye ey ye uy ai", "ui ei eigh is ia"),
    "EH": ("e ea", "a ai i", "ay ie ei ue eo"),
    "ER": ("er ur ir r", "ear or our ere ure ar e u urr err irr", "yr orr"),
    "EY": ("a ai ay ey", "ei eigh ea e ae", "aigh et ee au"),
    "IH": ("i y", "e ee ea ie", "ui u a o ei ia"),
    "IY": ("e ee ea y ie ey i", "ei", "eo ay ae oe"),
    "OW": ("o oa ow oe", "ou ough oo oh", "ew eau ol au"),
    "OY": ("oi oy", "oe oey o", "uoy"),
    "UH": ("u oo", "ou oul o", ""),
    "UW": ("oo u ew ue", "o ou ui oe eu ow w", "ough wo"),
    "B": ("b bb", "", "bu pb"),
    "CH": ("ch tch", "sh c h j", "t ti"),
    "D": ("d dd", "ed t", "ld"),
    "DH": ("th", "v d f", ""),
    "F": ("f ff ph", "v th", "gh lf"),
    "G": ("g gg", "gh gu", "gue"),
    "HH": ("h", "wh", ""),
    "JH": ("j g ge dge dg", "dj ch gg", "d gi di"),
    "K": ("c k ck", "ch q cc kk", "qu que cq lk"),
    "L": ("l ll", "le", ""),
    "M": ("m mm", "mb", "mn lm"),
    "N": ("n nn", "kn", "gn pn"),
    "NG": ("ng n", "g", "ngue"),
    "P": ("p pp", "", ""),
    "R": ("r rr", "wr w", "rh"),
    "S": ("s ss c", "sc z", "ps st sw"),
    "SH": ("sh", "ch s ti ci ssi si ss", "c t sci ce"),
    "T": ("t tt", "ed d", "bt th pt"),
    "TH": ("th", "f ff v t", ""),
    "V": ("v vv", "f th", "ph lv"),
    "W": ("w wh", "u", "o"),
    "Y": ("y", "i u", ""),
    "Z": ("z s zz", "ss c es", "x"),
    "ZH": ("s sh j zh", "si g ge z ch", ""),
    # Sounds that share their letters.
    "AX L": ("l le el al ul il ol", "ll ell all ull ill oll ool ow o", ""),
    "AX M": ("m um em", "", ""),
    "AX N": ("n un en in on an", "ne", ""),
    "EH R": ("air are ear er ar", "ere eir ayr aer arr err", ""),
    "AA R": ("ar", "r a", "ear"),
    "AO R": ("or ore oor aw our", "oar ar r au", ""),
    "G Z": ("x gs gz", "", "xh"),
    "K S": ("x ks cs cks", "cc xc", ""),
    "K SH": ("x ksh csh", "xi", ""),
    "K W": ("qu q kw cw qw", "", "cqu"),
    "D R": ("dr", "jr gr", ""),
    "T R": ("tr", "chr", ""),
    "W AH": ("wo wu", "", "o"),
    "Y UW": ("u ew ue you yoo yu", "oo eu", "eau iew ewe"),
    "Y AX": ("u yu yi ya", "io ia", ""),
    "Y UH": ("u", "eu", ""),
    "Y AXR": ("ur", "ure", "ior iar"),
}
USUAL = {sound: tuple(usual.split()) for sound, (usual, _, _) in _SPELLINGS.items()}
UNUSUAL = {sound: tuple(unusual.split()) for sound, (_, unusual, _) in _SPELLINGS.items()}
_ODD = {sound: tuple(odd.split()) for sound, (_, _, odd) in _SPELLINGS.items()}


def _surprises() -> dict[tuple[str, str], list[tuple[str, float]]]:
    """By sound and first letter: each spelling, and how surprising it is to meet in a word."""
    found: dict[tuple[str, str], list[tuple[str, float]]] = {}
    for cost, table in ((0.5, USUAL), (1.0, UNUSUAL), (1.0, _ODD)):
        for sound, spellings in table.items():
            for spelling in spellings:
                found.setdefault((sound, spelling[0]), []).append((spelling, cost))
    return found


_SURPRISE = _surprises()


class Grapheme(NamedTuple):
    """The letters `word[start:end]` and the sound that they make, which is empty if they are silent."""

    start: int
    end: int
    sound: str


@lru_cache(maxsize=4096)
def graphemes(word: str) -> frozenset[Grapheme]:
    """Every run of the word's letters that makes one sound, in any way of saying it."""
    said = pronunciations(word)
    if not said:
        return _guess(word)
    return frozenset(grapheme for sound in said for grapheme in _align(word, with_weak_vowels(sound)))


def _align(word: str, phones: tuple[str, ...]) -> tuple[Grapheme, ...]:
    """The least surprising way to share the letters among the phones, and neighbours taken together."""
    best: dict[tuple[int, int], tuple[float, tuple[Grapheme, ...]]] = {(0, 0): (0.0, ())}
    for at in range(len(word) + 1):
        for heard in range(len(phones) + 1):
            if (at, heard) not in best:
                continue
            cost, path = best[at, heard]
            for step, sound, letter_count, phone_count in _steps(word[at:], phones[heard : heard + 2]):
                place = (at + letter_count, heard + phone_count)
                if place not in best or cost + step < best[place][0]:
                    best[place] = (cost + step, (*path, Grapheme(at, place[0], sound)))
    path = best[len(word), len(phones)][1]
    pairs = (Grapheme(a.start, b.end, f"{a.sound} {b.sound}") for a, b in pairwise(path))
    return (*path, *(pair for pair in pairs if pair.sound in USUAL))


def _steps(letters: str, phones: tuple[str, ...]) -> list[tuple[float, str, int, int]]:
    steps = []
    for count in range(1, len(phones) + 1):
        sound = " ".join(phones[:count])
        for spelling, cost in _SURPRISE.get((sound, letters[:1]), ()):
            if letters.startswith(spelling):
                # Two sounds are taken as one only where they cannot be taken apart.
                steps.append((cost * count + 1.2 * (count - 1), sound, len(spelling), count))
    if letters:
        steps.append((0.4 if letters[0] == "e" else 2.0, "", 1, 0))
    if phones:
        steps.append((2.5, phones[0], 0, 1))
    if letters and phones:
        steps.append((3.0, phones[0], 1, 1))
    return steps


def _guess(word: str) -> frozenset[Grapheme]:
    """For a word that the dictionary lacks: whatever its letters usually say."""
    found = {
        Grapheme(start, start + len(spelling), sound)
        for sound, spellings in USUAL.items()
        for spelling in spellings
        for start in range(len(word))
        if word.startswith(spelling, start)
    }
    if word.endswith("e"):
        found.add(Grapheme(len(word) - 1, len(word), ""))
    return frozenset(found)


def as_heard(word: str) -> set[str]:
    """Pronunciations, less what accents differ in: weak vowels, and the R of "source" and "tuner"."""
    heard = set()
    for sound in pronunciations(word):
        phones = re.sub(r"(?<=AO) R(?! [AEIOU])", "", " ".join(with_weak_vowels(sound))).split()
        vowel_at = first_vowel(phones)
        weak = [phone[:2] == "AX" or (phone == "IH" and at > vowel_at) for at, phone in enumerate(phones)]
        heard.add(" ".join("*" if is_weak else phone for phone, is_weak in zip(phones, weak, strict=True)))
    return heard
