"""Which letters make which sounds, and how a child might write each sound."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voice_ref._judging.sounds import pronunciations

# For each sound: the spellings that a child would reach for, then those that English only sometimes
# uses or that are a near miss by ear. AX is the weak vowel of "sofa", and AXR that of "butter".
_SPELLINGS = {
    "AA": ("o a ar ah", "al au aw or ear oh ou ow ho u"),
    "AE": ("a", "e ai au al ar"),
    "AH": ("u o", "ou oo a oe"),
    "AO": ("o or aw au ore oor our", "a al ar oa oar ou ough augh oo"),
    "AW": ("ow ou", "ough hou aw au o aow"),
    "AX": ("a e i o u", "er ar or ur ou io ia ie ai ei ea oi y ah ough eo iou"),
    "AXR": ("er ur ir ar or r a re", "e u o our ure ere ear yr ro ra ru ri err arr orr urr"),
    "AY": ("i y ie igh", "iy eye ey ye uy ui ei eigh ai is ia"),
    "EH": ("e ea", "a ai ay ie ei i ue eo ee"),
    "ER": ("er ur ir r", "ear or our ere ure ar yr e u urr err irr orr"),
    "EY": ("a ai ay ey", "ei eigh aigh ea e ae et ee au"),
    "IH": ("i y", "e ee ea ie ui u a o ei ia"),
    "IY": ("e ee ea y ie ey i", "ei eo ay ae oe"),
    "OW": ("o oa ow oe", "ou ough oo oh ew eau ol au"),
    "OY": ("oi oy", "oe oey uoy o"),
    "UH": ("u oo", "ou oul o"),
    "UW": ("oo u ew ue", "o ou ui oe ough eu wo ow w"),
    "B": ("b bb", "bu pb"),
    "CH": ("ch tch", "t sh c h j ti tu"),
    "D": ("d dd", "ed t ld"),
    "DH": ("th", "v d f"),
    "F": ("f ff ph", "gh v th lf"),
    "G": ("g gg", "gh gu gue"),
    "HH": ("h", "wh"),
    "JH": ("j g ge dge dg", "d dj ch gi gg di"),
    "K": ("c k ck", "ch q cc qu que kk cq lk"),
    "L": ("l ll", "le"),
    "M": ("m mm", "mb mn lm"),
    "N": ("n nn", "kn gn pn"),
    "NG": ("ng n", "g ngue"),
    "P": ("p pp", ""),
    "R": ("r rr", "wr rh w"),
    "S": ("s ss c", "sc z ps st sw"),
    "SH": ("sh", "ch s ti ci ssi si ss c t sci ce"),
    "T": ("t tt", "ed d bt th pt"),
    "TH": ("th", "f ff v t"),
    "V": ("v vv", "f th ph lv"),
    "W": ("w wh", "u o"),
    "Y": ("y", "i u"),
    "Z": ("z s zz", "ss x c es"),
    "ZH": ("s sh j zh", "si g ge z ch"),
    # Sounds that share their letters.
    "AX L": ("l le el al ul il ol", "ll ell all ull ill oll ool ow o"),
    "AX M": ("m", ""),
    "AX N": ("n", "ne"),
    "EH R": ("air are ear er ar", "ere eir ayr aer arr err"),
    "AA R": ("ar", "r a ear"),
    "AO R": ("or ore oor aw our", "oar ar r au"),
    "G Z": ("x gs gz", "xh"),
    "K S": ("x", "cc xc"),
    "K SH": ("x", "xi"),
    "K W": ("qu q", "cqu"),
    "D R": ("dr", "jr gr"),
    "T R": ("tr", "chr"),
    "W AH": ("wo wu", "o"),
    "Y UW": ("u ew ue you", "oo eu eau iew ewe"),
    "Y AX": ("u", "io ia"),
    "Y UH": ("u", "eu"),
    "Y AXR": ("ur", "ure ior iar"),
}
USUAL = {sound: tuple(usual.split()) for sound, (usual, _) in _SPELLINGS.items()}
UNUSUAL = {sound: tuple(unusual.split()) for sound, (_, unusual) in _SPELLINGS.items()}
_LONGEST = 4


def _sounds_by_spelling(table: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for sound, spellings in table.items():
        for spelling in spellings:
            found.setdefault(spelling, []).append(sound)
    return found


_USUALLY_SAYS = _sounds_by_spelling(USUAL)


@dataclass(frozen=True)
class Grapheme:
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
    return frozenset(grapheme for sound in said for grapheme in _align(word, _phones(sound)))


def _phones(sound: str) -> list[str]:
    weak = {"AH": "AX", "ER": "AXR"}
    return [weak.get(phone, phone.rstrip("1")) for phone in sound.split()]


def _align(word: str, phones: list[str]) -> tuple[Grapheme, ...]:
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


def _steps(letters: str, phones: list[str]) -> list[tuple[float, str, int, int]]:
    steps = []
    for count in range(1, len(phones) + 1):
        sound = " ".join(phones[:count])
        for cost, table in ((0.5, USUAL), (1.0, UNUSUAL)):
            # Two sounds are taken as one only where they cannot be taken apart.
            steps += [
                (cost * count + 1.2 * (count - 1), sound, len(spelling), count)
                for spelling in table.get(sound, ())
                if letters.startswith(spelling)
            ]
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
        Grapheme(start, start + length, sound)
        for start in range(len(word))
        for length in range(1, min(_LONGEST, len(word) - start) + 1)
        for sound in _USUALLY_SAYS.get(word[start : start + length], ())
    }
    if word.endswith("e"):
        found.add(Grapheme(len(word) - 1, len(word), ""))
    return frozenset(found)
