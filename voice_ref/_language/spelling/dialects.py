"""British and American spellings of the same word."""

import re
from functools import lru_cache

from voice_ref._language.vocabulary import frequency

_SYLLABLE = "[aeiouy][a-z]*"
_AFTER_OUR = "(?=$|s$|ed$|ing|ful|less|abl|ite|hood|ly$|y$|ers?$|al$|ist)"
# Each rule is what comes before, the British letters, the American letters, and what comes after.
_RULES = (
    (f"{_SYLLABLE}[bcdghilmnprtv]", "our", "or", _AFTER_OUR),
    (f"{_SYLLABLE}[btg]", "re", "er", "(?=$|s$|piece|fold|glass|board|line)"),
    (f"{_SYLLABLE}[bt]", "r", "er", "(?=ed$|ing$)"),
    (f"{_SYLLABLE}[^aeiou][iy]|[a-z]{{3}}[aeo]i", "s", "z", "(?=e[sd]?$|ers?$|ing|ation|abl)"),
    (f"{_SYLLABLE}[^aeiou]u?[aeio]|[diu][aue]", "ll", "l", "(?=ed$|ing|[eo]rs?$|ous|ist|en$)"),
    ("^(?:(?:ful|en|in|dis|ap)[a-z]{2,4}|ski|wi)", "l", "ll", "(?=$|s$|ment|ful)"),
    ("(?:def|off|pret|lic)en", "c", "s", "(?=e)"),
    ("[a-z]{3}[ao]", "gue", "g", "(?=$|s$)"),
    ("^|[a-z]", "ae", "e", "(?=[a-z]{3})"),
    ("^|[fhm]", "oe", "e", "(?=a$|[a-z]{3})"),
    ("[a-z]{2}[kvz]", "e", "", "(?=abl)"),
    ("dg|^ag", "e", "", "(?=ment|ing$)"),
)
# Parts of words that follow no rule, British first.
_PARTS = (
    "aeroplane airplane, aluminium aluminum, annexe annex, artefact artifact, axe ax, calliper caliper, "
    "cheque check, chequered checkered, chilli chili, cosi cozi, cosy cozy, disc disk, doughnut donut, "
    "draught draft, dreamt dreamed, gaol jail, gramme gram, grey gray, jewellery jewelry, kerb curb, "
    "learnt learned, liquorice licorice, manoeuvr maneuver, manoeuvre maneuver, maths math, "
    "mollusc mollusk, mould mold, moult molt, moustache mustache, mum mom, omelette omelet, pedlar peddler, "
    "phoney phony, plough plow, practis practic, programme program, pyjama pajama, sceptic skeptic, "
    "smoulder smolder, speciality specialty, spelt spelled, sulph sulf, titbit tidbit, tonne ton, "
    "tyre tire, whisky whiskey, woollen woolen, woolly wooly, worshipp worship, yoghurt yogurt"
)
_ENDINGS = "(?:s|es|d|ed|ing|y|er|ers|est|ly|ish|al|ism|ur|ate|ide|my|mies|man|book)?$"
# Both countries write the second of each pair, in other senses; only its own answer takes the first.
_ONE_WAY = {"storey": "story", "storeys": "stories"}
# Mistakes reach the frequency lists too, but far below the word. True spellings lie closer than this.
_ZIPF_GAP = 1.45
# Narrower, because French words such as "sobre" and "timbre" are in the lists.
_ZIPF_GAP_FOR_RE = 0.8
_ZIPF_GAP_FOR_PARTS = 2.5
_COMMON_STEM_ZIPF = 4.5


@lru_cache(maxsize=1024)
def other_spellings(word: str) -> frozenset[str]:
    """The American spellings of a lower-case British word, or the British ones of an American word."""
    found = _by_part(word) | _by_rule(word)
    found |= {twice for once in found for twice in _by_rule(once)}
    if word in _ONE_WAY:
        found.add(_ONE_WAY[word])
    return frozenset(found - {word})


def _by_part(word: str) -> set[str]:
    found = set()
    for pair in _PARTS.split(", "):
        for ours, theirs in (pair.split(), pair.split()[::-1]):
            if ours not in word:
                continue
            other = re.sub(f"(?:^|(?<=[a-z]{{4}})){ours}(?=e?{_ENDINGS})", theirs, word)
            # A rare compound, such as "snowplough", may be missing from the lists.
            compound = len(ours) > 3 and frequency(word.partition(ours)[0]) >= _COMMON_STEM_ZIPF
            if other != word and (compound or _both_in_use(word, other, _ZIPF_GAP_FOR_PARTS)):
                found.add(other)
    return found


def _by_rule(word: str) -> set[str]:
    found = set()
    for before, british, american, after in _RULES:
        gap = _ZIPF_GAP_FOR_RE if british == "re" else _ZIPF_GAP
        for ours, theirs in ((british, american), (american, british)):
            for match in re.finditer(ours + after, word):
                start = word[: match.start()]
                other = start + theirs + word[match.end() :]
                if re.search(f"(?:{before})$", start) and _both_in_use(word, other, gap):
                    found.add(other)
    return found


def _both_in_use(word: str, other: str, gap: float) -> bool:
    return frequency(other) > 0 and frequency(word) - frequency(other) < gap
