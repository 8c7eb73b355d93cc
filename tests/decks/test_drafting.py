import csv
import zipfile

import pytest

from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._decks.drafting import Draft, draft, write_drafts
from voice_ref._decks.previewing import preview_deck
from voice_ref._decks.reading import open_decks, read_deck
from voice_ref._decks.sentences import blanked_sentence_for, meaning_for, sentence_for
from voice_ref._decks.wordnet import SYSTEM_FOLDER, WordNet, find_wordnet, unpack


@pytest.fixture(scope="module")
def wordnet():
    if not SYSTEM_FOLDER.is_dir():
        pytest.skip("needs the system's WordNet (Debian: wordnet-base)")
    return WordNet(SYSTEM_FOLDER)


@pytest.mark.parametrize(
    "text",
    [
        "kettle\n\n ice cream \nKETTLE\n12\n",
        "kettle, ice cream, 12",
        "Words\n1. kettle\n2. ice cream\n3. 12\n",
        "Our spelling words for the third week\nkettle\nice cream\n12\n",
        "Week 3:\n- kettle\n- ice cream\n- 12\n",
        "No.;Word\n1;kettle\n2;ice cream\n3;12\n",
    ],
)
def test_word_lists(tmp_path, text):
    (tmp_path / "words.txt").write_text(text)
    assert open_decks([tmp_path / "words.txt"]).words == ["kettle", "ice cream", "12"]


def test_a_deck_with_one_answer_is_not_taken_for_a_list_of_its_clues(tmp_path):
    (tmp_path / "deck.tsv").write_text("".join(f"kettle\tIt boils water, number {n}\n" for n in range(9)))
    assert preview_deck(tmp_path / "deck.tsv").kind == "deck"


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        ("kettle", "metal pot"),
        ("run", "Move fast"),
        ("happy", "joy"),
        ("mice", "rodents"),
        ("cats", "Feline"),
        ("tiger", "feline"),
        ("turkey", "bird"),
        ("Turkey", "republic"),
        ("sun", "star"),
        ("café", "restaurant"),
        ("ice-cream", "dessert"),
        ("12", "eleven and one"),
        ("to jump", "leaps"),
        ("teacher", "instructor"),
    ],
)
def test_the_commonest_meaning_is_wordnets_first(wordnet, word, meaning):
    ours = (meaning_for(word.removeprefix("to ")), blanked_sentence_for(word))
    assert meaning in next(clue for clue in draft([word, "dog"], wordnet)[0].clues if clue not in ours)


@pytest.mark.parametrize("word", ["kettle", "Kettle", "a kettle", "turkey"])
def test_the_clue_in_the_box_is_preferred(wordnet, word):
    assert draft([word, "dog"], wordnet)[0].clues[0] == meaning_for(word.split()[-1])


def test_a_name_is_not_given_the_clue_of_a_common_noun(wordnet):
    assert "republic" in draft(["Turkey", "dog"], wordnet)[0].clues[0]
    assert draft(["Turkey", "Dog"], wordnet)[0].clues[0] == meaning_for("turkey")


def test_spelling_words_get_a_sentence_with_a_blank_that_reads_back(wordnet, tmp_path):
    words = ["because", "their", "which", "would", "although", "thought"]
    write_drafts(draft(words, wordnet), path := tmp_path / "deck.tsv")
    deck = read_deck(path)
    assert [clue.text.replace("___", clue.answer) for clue in deck] == list(map(sentence_for, words))
    assert deck[0] == Clue("because", "I wore my coat ___ it was cold.")


def test_no_draft_holds_its_word(wordnet):
    stems = {"baker": "bak", "teacher": "teach", "swimmer": "swim", "happiness": "happ", "left": "left"}
    for word, clues in draft(list(stems), wordnet):
        assert clues
        assert stems[word] not in " ".join(clues).lower()


def test_rude_meanings_are_left_out(wordnet):
    meanings = " ".join(sense.definition for sense in wordnet.senses("cock"))
    assert "chicken" in meanings
    assert "obscene" not in meanings


@pytest.mark.parametrize("name", ["deck.tsv", "deck.csv"])
def test_a_draft_is_credited_reads_back_and_holds_no_formula(tmp_path, name):
    drafts = [Draft("café", ['A place, "small"', "Other, rarer"]), Draft("=1+1", ["@two"]), Draft("-zq", [])]
    write_drafts(drafts, path := tmp_path / name)
    text = path.read_text("utf-8-sig")
    assert "Princeton University" in text
    rows = csv.reader(text.splitlines(), delimiter="," if name.endswith("csv") else "\t")
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert read_deck(path) == [Clue("café", 'A place, "small"'), Clue("=1+1", "@two")]


def test_a_file_is_never_overwritten(tmp_path):
    (path := tmp_path / "deck.tsv").write_text("my edits")
    with pytest.raises(UserError, match="exists already"):
        write_drafts([Draft("cat", ["A pet"])], path)
    assert path.read_text() == "my edits"


def test_the_download_unpacks_to_a_working_wordnet(wordnet, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as archive:
        archive.writestr("wordnet/LICENSE", "")
        for path in filter(lambda path: path.is_file(), SYSTEM_FOLDER.iterdir()):
            archive.write(path, f"wordnet/{path.name}")
    (folder := tmp_path / "dict").mkdir()
    monkeypatch.setenv("WNSEARCHDIR", str(folder))
    with pytest.raises(UserError, match="WNSEARCHDIR"):
        find_wordnet()
    unpack(tmp_path, folder)
    assert WordNet(find_wordnet()).senses("kettle") == wordnet.senses("kettle")
