"""Looks words up in the files of Princeton's WordNet 3.0."""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._files.download import File
from voice_ref._files.models import Model, is_on_disk, prepare

CREDIT = (
    "Some clues are from WordNet 3.0. Copyright 2006 by Princeton University. All rights reserved.",
    "Used under its licence and provided as is: https://wordnet.princeton.edu/license-and-commercial-use",
)

# The NLTK project's copy, at a fixed commit.
_NLTK_DATA = "https://raw.githubusercontent.com/nltk/nltk_data/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a"
_DOWNLOAD = Model(
    "wordnet-3.0",
    (
        File(
            "wordnet.zip",
            (f"{_NLTK_DATA}/packages/corpora/wordnet.zip",),
            10_775_600,
            "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        ),
    ),
)
SYSTEM_FOLDER = Path("/usr/share/wordnet")

# In the order that settles a draw. The numbers are those of the sense keys; 5 is a kind of adjective.
_KINDS = ("noun", "adj", "verb", "adv")
_KIND_OF_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_FILES = ("cntlist.rev", *(name for k in _KINDS for name in (f"index.{k}", f"data.{k}", f"{k}.exc")))
_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "verb": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "adj": (("er", "e"), ("er", ""), ("est", "e"), ("est", "")),
    "adv": (),
}
_PEOPLE = b"18"
_ANIMALS = b"05"
_RUDE_USAGES = {"obscenity", "ethnic_slur", "disparagement", "derogation"}
_RUDE_DEFINITION = re.compile(
    r"\b(?:obscene|vulgar|offensive|derogatory|disparaging) (?:term|slang|name|word)"
)


@dataclass(frozen=True)
class Sense:
    words: tuple[str, ...]
    definition: str


def find_wordnet() -> Path:
    """A copy on this computer, or else a download that is kept."""
    if chosen := os.environ.get("WNSEARCHDIR"):
        if not _holds_wordnet(Path(chosen)):
            raise UserError(
                f"WNSEARCHDIR is {chosen}, which does not hold WordNet's files. Mend it or unset it."
            )
        return Path(chosen)
    return SYSTEM_FOLDER if _holds_wordnet(SYSTEM_FOLDER) else prepare(_DOWNLOAD, "dict", unpack)


def is_at_hand() -> bool:
    """Whether `find_wordnet` would download nothing."""
    return bool(os.environ.get("WNSEARCHDIR")) or _holds_wordnet(SYSTEM_FOLDER) or is_on_disk(_DOWNLOAD)


def unpack(downloaded: Path, target: Path) -> None:
    with zipfile.ZipFile(downloaded / "wordnet.zip") as archive:
        for name in (*_FILES, "LICENSE"):
            (target / name).write_bytes(archive.read(f"wordnet/{name}"))


def _holds_wordnet(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._data = {kind: (folder / f"data.{kind}").read_bytes() for kind in _KINDS}
        self._index = {kind: _by_first_word(folder / f"index.{kind}") for kind in _KINDS}
        self._irregular = {kind: _by_first_word(folder / f"{kind}.exc") for kind in _KINDS}
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, counts in _by_first_word(folder / "cntlist.rev").items():
            lemma, _, place = key.partition("%")
            self._uses[lemma, _KIND_OF_KEY[place[0]]] += int(counts.split()[1])

    def senses(self, word: str) -> list[Sense]:
        """Those fit for a family, commonest first, by WordNet's own counts."""
        key = word.lower().replace(" ", "_")
        spellings = dict.fromkeys(
            (key, key.replace("-", "_"), key.replace("_", "-"), re.sub("[-_]", "", key))
        )
        entries = [(lemma, kind) for lemma in spellings for kind in _KINDS if lemma in self._index[kind]]
        # "Glasses" has its own meaning. "Teeth" and "ran" may have too, but are nearly always plain forms.
        forms = [entry for entry in self._plain_forms(key) if not entries or key in self._irregular[entry[1]]]
        entries = sorted(entries, key=self._rarity)
        if forms and not (entries and self._uses[entries[0]]):
            entries = sorted(forms, key=self._rarity) + entries
        # The first sense as a verb is likelier than the fifth as a noun.
        ranked = [pair for entry in entries for pair in enumerate(self._senses_of(*entry))]
        return [sense for _, sense in sorted(ranked, key=lambda pair: pair[0] > 0)]

    def _rarity(self, entry: tuple[str, str]) -> int:
        if entry[0].isdigit():
            return _KINDS.index(entry[1])  # As an adjective, a number is defined by itself.
        # A word on its own, with no sentence around it, is taken for a noun more often than it is one.
        return -self._uses[entry] * (3 if entry[1] == "noun" else 1)

    def _plain_forms(self, key: str) -> Iterator[tuple[str, str]]:
        for kind in _KINDS:
            regular = [key.removesuffix(end) + plain for end, plain in _ENDINGS[kind] if key.endswith(end)]
            for lemma in self._irregular[kind].get(key, "").split() or regular:
                if lemma in self._index[kind]:
                    yield lemma, kind

    def _senses_of(self, lemma: str, kind: str) -> Iterator[Sense]:
        fields = self._index[kind][lemma].split()
        offsets = fields[-int(fields[1]) :]
        topics = [self._data[kind][int(offset) + 9 : int(offset) + 11] for offset in offsets[:2]]
        # With next to no counts the order is chance, and a tiger is first "a fierce person".
        if topics == [_PEOPLE, _ANIMALS] and self._uses[lemma, kind] < 3:
            offsets[:2] = offsets[1::-1]
        for offset in offsets:
            words, pointers, gloss = self._synset(kind, offset)
            usages = {self._synset("noun", at)[0][0] for at in re.findall(r";u (\d{8}) n", pointers)}
            if not usages & _RUDE_USAGES and not _RUDE_DEFINITION.search(gloss):
                plain_words = tuple(re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in words)
                yield Sense(plain_words, gloss.partition('"')[0].strip(" ;:,"))

    def _synset(self, kind: str, offset: str) -> tuple[list[str], str, str]:
        data = self._data[kind]
        start = int(offset)
        head, _, gloss = data[start : data.index(b"\n", start)].decode("utf-8", "replace").partition(" | ")
        if not head.startswith(offset):
            raise UserError(f"WordNet's file data.{kind} is damaged. Install WordNet again.")
        fields = head.split()
        end_of_words = 4 + 2 * int(fields[3], 16)
        return fields[4:end_of_words:2], " ".join(fields[end_of_words:]), gloss


def _by_first_word(path: Path) -> dict[str, str]:
    lines = (line.partition(" ") for line in path.read_text("utf-8", "replace").splitlines())
    return {word: rest for word, _, rest in lines if word}
