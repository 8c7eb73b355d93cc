"""British and American spellings of the same word."""

import re
from functools import lru_cache

from voice_ref._judging.sounds import pronunciations
from voice_ref._judging.vocabulary import frequency

_SYLLABLE = "[aeiouy][a-z]*"
_AFTER_OUR = "(?=$|s$|ed$|ing|ful|less|abl|ite|hood|ly$|y$|ers?$|al$|ist)"
# Each rule is what comes before, the British letters, the American letters, and what comes after.
_RULES = (
    (f"{_SYLLABLE}[bcdghilmnprtv]", "our", "or", _AFTER_OUR),
    (f"{_SYLLABLE}[btg]", "re", "er", "(?=$|s$|piece|fold|glass|board|line)"),
    (f"{_SYLLABLE}[bt]", "r", "er", "(?=ed$|ing$)"),
    (f"{_SYLLABLE}[^aeiou][iy]|[a-z]{{3}}[aeo]i", "s", "z", "(?=e[sd]?$|ers?$|ing|ation|abl)"),
    (f"{_SYLLABLE}[^aeiou]u?[aeio]|[diu][aue]", "ll", "l", "(?=ed$|ing|[eo]rs?$|ous|ist|en$)"),
    ("(?:ful|en|in|dis|ap|ski|wi)[a-z]{0,4}", "l", "ll", "(?=$|s$|ment|ful)"),
    ("(?:def|off|pret|lic)en", "c", "s", "(?=e)"),
    ("[a-z]{3}[ao]", "gue", "g", "(?=$|s$)"),
    ("^|[a-z]", "ae", "e", "(?=[a-z]{3})"),
    ("^|[fhm]", "oe", "e", "(?=a$|[a-z]{3})"),
    ("[a-z]{2}[gkvz]|^ag", "e", "", "(?=abl|ment|ing$)"),
)
# Parts of words that follow no rule, British first.
_PARTS = (
    "aeroplane airplane, aluminium aluminum, annexe annex, artefact artifact, axe ax, barbecue barbeque, "
    "calliper caliper, cheque check, chilli chili, cosi cozi, cosy cozy, disc disk, doughnut donut, "
    "draught draft, dreamt dreamed, gaol jail, gramme gram, grey gray, jewellery jewelry, kerb curb, "
    "learnt learned, liquorice licorice, manoeuvre maneuver, manoeuvr maneuver, maths math, mollusc mollusk, "
    "mould mold, moult molt, moustache mustache, mum mom, omelette omelet, pedlar peddler, plough plow, "
    "practis practic, pyjama pajama, sceptic skeptic, smoulder smolder, speciality specialty, "
    "spelt spelled, sulph sulf, titbit tidbit, tyre tire, whisky whiskey, woollen woolen, woolly wooly, "
    "worshipp worship, yoghurt yogurt, programme program"
)
_ENDINGS = "(?:s|es|d|ed|ing|y|er|ers|est|ly|ish|al|ism|ur|ate|ide|my|mies|ma|man|book)?$"
# Both countries write the second of each pair, in other senses; only its own answer takes the first.
_ONE_WAY = {"storey": "story", "storeys": "stories"}
# Mistakes reach the frequency lists too, but far below the word. True spellings lie closer than this.
_WIDEST_GAP = 1.45


@lru_cache(maxsize=1024)
def other_spellings(word: str) -> frozenset[str]:
    """How the other side of the Atlantic spells a lower-case word, if differently."""
    found = _by_part(word) | _by_rule(word)
    found |= {twice for once in found for twice in _by_rule(once)}
    if word in _ONE_WAY:
        found.add(_ONE_WAY[word])
    return frozenset(found - {word})


def _by_part(word: str) -> set[str]:
    found = set()
    for pair in _PARTS.split(", "):
        for ours, theirs in (pair.split(), pair.split()[::-1]):
            other = re.sub(f"(?:^|(?<=[a-z]{{4}})){ours}(?=e?{_ENDINGS})", theirs, word)
            if other != word and _both_in_use(word, other, gap=2.5):
                found.add(other)
    return found


def _by_rule(word: str) -> set[str]:
    found = set()
    for before, british, american, after in _RULES:
        for ours, theirs in ((british, american), (american, british)):
            for match in re.finditer(ours + after, word):
                start = word[: match.start()]
                other = start + theirs + word[match.end() :]
                if re.search(f"(?:{before})$", start) and _same_word(word, other):
                    found.add(other)
    return found


def _both_in_use(word: str, other: str, gap: float) -> bool:
    return frequency(other) > 0 and frequency(word) - frequency(other) < gap


def _same_word(word: str, other: str) -> bool:
    if not _both_in_use(word, other, _WIDEST_GAP):
        return False
    ours, theirs = _outlines(word), _outlines(other)
    return not (ours and theirs) or bool(ours & theirs)


def _outlines(word: str) -> set[str]:
    """Consonants and the stressed vowel: the dictionary is not consistent about weak vowels."""
    return {re.sub(r"\b[AEIOU][A-Z]\b", "*", sound) for sound in pronunciations(word)}
