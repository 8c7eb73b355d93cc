"""How English words sound, from the CMU Pronouncing Dictionary."""

from bisect import bisect_left
from functools import cache, lru_cache
from importlib import metadata

# Phones with spaces between.
Sound = str

# These are heard only inside a sentence. Taken as homophones, "for" would win "fur".
_WEAK_FORMS = {"are": "ER", "or": "ER", "for": "F ER", "just": "JH IH S T", "been": "B AH N"}


@cache
def _entries() -> list[str]:
    """Kept as sorted lines: a parsed copy costs a second and 70 MB."""
    # Only this file is wanted, and importing its package would load PortAudio.
    path = metadata.distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/cmudict-en-us.dict")
    return sorted(path.read_text().splitlines())


@lru_cache(maxsize=4096)
def pronunciations(word: str) -> tuple[Sound, ...]:
    """Every way to say a lower-case word; empty if the dictionary lacks it."""
    entries = _entries()
    first = entries[bisect_left(entries, f"{word} ") : bisect_left(entries, f"{word}!")]
    others = entries[bisect_left(entries, f"{word}(") : bisect_left(entries, f"{word})")]
    sounds = (entry.partition(" ")[2] for entry in first + others)
    return tuple(sound for sound in sounds if sound != _WEAK_FORMS.get(word))


def with_weak_vowels(sound: Sound) -> tuple[str, ...]:
    """The phones, with AX for the unstressed vowel of "sofa" and AXR for that of "butter".

    The dictionary marks no stress. A first vowel is taken to have it unless a full vowel follows.
    """
    phones = sound.split()
    vowels = [at for at, phone in enumerate(phones) if phone[0] in "AEIOU"]
    light = all(phones[at] in ("AH", "ER", "IH", "IY") for at in vowels[1:])
    stressed = vowels[0] if vowels and light else None
    weak = {"AH": "AX", "ER": "AXR"}
    return tuple(phone if at == stressed else weak.get(phone, phone) for at, phone in enumerate(phones))


def first_vowel(phones: list[str]) -> int:
    """Its index, or 0 if there is none."""
    return next((at for at, phone in enumerate(phones) if phone[0] in "AEIOU"), 0)
