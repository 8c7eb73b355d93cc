import pytest

from voice_ref._core.errors import UserError
from voice_ref._decks.box import FACES, STARTER, box_path, load_box, read_cards
from voice_ref._decks.checking import check
from voice_ref._decks.reading import open_decks


@pytest.mark.parametrize("face", FACES)
def test_the_box_is_full(face):
    assert [len(card) for card in load_box(face)] == [3] * 300


def test_the_box_has_nothing_to_report_and_no_answer_twice():
    entries = [entry for face in FACES for entry in open_decks([box_path(face)]).entries]
    assert check(entries, []) == {}
    assert len({entry.clue.answer.casefold() for entry in entries}) == 1800


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a\tb\nc\td\ne\tf\n\ng\th\ni\tj\n", "row 6: a card needs 3 clues, and this one has 2"),
        ("a\tb\nc\ne\tf\n", 'row 3: left out, because "c" has no clue'),
    ],
)
def test_a_slip_in_editing_the_box_is_named(tmp_path, rows, message):
    (tmp_path / "face.tsv").write_text("# voice-ref deck 1\n" + rows)
    with pytest.raises(UserError, match=message):
        read_cards(tmp_path / "face.tsv")


def test_the_starter_face_has_nothing_to_report():
    entries = open_decks([box_path(STARTER)]).entries
    assert (len({entry.clue.answer for entry in entries}), check(entries, [])) == (300, {})
