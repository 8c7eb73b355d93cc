"""Junior on paper: children check their own, and mend one letter."""

import pytest

from tests.support.sitting import Sitting
from voice_ref._core.clue import Clue
from voice_ref._games.junior.results import results
from voice_ref._language.mending import mended


def sit(players="Ann,Bo,Cy", **options):
    cards = [(Clue("kettle", f"Clue number {n}"),) for n in range(9)]
    return Sitting(players, game="junior", decks={"easier": cards}, voiced=True, pace="normal", **options)


def spell(sitting, name, letters):
    sitting.hear(name, " ".join(letters))
    sitting.wait()


def test_only_a_child_whose_word_differs_spells_it():
    sitting = sit()
    sitting.hear("Ann", "we're all ready")
    assert "It's kettle: K-E-T-T-L-E. Ann, does yours match" in sitting.news
    for name, reply in (("Ann", "yes"), ("Bo", "nearly"), ("Cy", "mine's the same")):
        sitting.hear(name, reply)
    spell(sitting, "Bo", "ketle")
    sitting.hear("Bo", "yes")
    said = sitting.news
    assert sitting.spaces == [4, 3, 4]
    assert said.count("spell yours") == 1 and "Ann and Cy, " in said and "K-E-T-T-L-E" not in said
    written = [(each.player, each.work.attempt) for each in results(sitting.ctx.current.log)]
    assert written == [("Ann", None), ("Bo", "ketle"), ("Cy", None)]


def test_one_childs_second_yes_is_not_the_next_childs():
    sitting = sit("Ann,Bo")
    for name, reply in (("Ann", "we're ready"), ("Ann", "yes"), ("Ann", "yes"), ("Bo", "i put nothing")):
        sitting.hear(name, reply)
    assert sitting.spaces == [4, 0]


def test_a_child_who_takes_back_a_yes_spells_after_all():
    sitting = sit("Ann,Bo")
    for name, reply in (
        ("Ann", "we're ready"),
        ("Ann", "yes"),
        ("Ann", "oh wait no it doesn't"),
        ("Bo", "uh huh"),
    ):
        sitting.hear(name, reply)
    spell(sitting, "Ann", "ketle")
    sitting.hear("Ann", "yes")
    assert sitting.spaces == [3, 4]


def test_a_class_spells_before_the_word_is_told():
    sitting = sit("Ann+Bo,Cy+Di", plan={"titles": ("Foxes", "Owls")})
    sitting.hear("", "we're all ready")
    said = sitting.news
    assert "Foxes, spell yours" in said and "K-E-T" not in said


def test_nobody_writes_again_after_a_restart_once_the_word_is_out():
    sitting = sit("Ann,Bo")
    sitting.hear("Ann", "we're ready")
    sitting.hear("Ann", "yes")
    sitting.news  # noqa: B018 (reading it marks it read)
    sitting.restart()
    said = sitting.until("Bo, ")
    assert "Write it down" not in said and "Ann, does" not in said


def test_a_ready_that_was_taken_for_another_childs_costs_seconds_and_not_the_whole_wait():
    sitting = sit("Ann,Bo")
    sitting.hear("Ann", "ready")
    sitting.hear("Ann", "ready")
    sitting.until("Ready, Bo?")
    sitting.hear("Ann", "yes")
    assert "It's kettle" in sitting.news and sitting.ctx.clock.now < 12


def test_a_child_who_is_not_ready_is_waited_for():
    sitting = sit("Ann,Bo")
    sitting.hear("Ann", "ready")
    sitting.until("Ready, Bo?")
    for words in ("no", "not ready yet"):
        sitting.hear("Bo", words)
    assert "kettle" not in sitting.news


@pytest.mark.parametrize("pieces", [["no, t not d"], ["no", "two t's"]])
def test_one_letter_is_mended_without_spelling_it_all_again(pieces):
    sitting = sit("Ann", checked_by="referee")
    sitting.hear("Ann", "ready")
    spell(sitting, "Ann", "kedtle" if len(pieces) == 1 else "ketle")
    for piece in pieces:
        sitting.hear("Ann", piece)
    sitting.until("K-E-T-T-L-E. Yes?")
    sitting.hear("Ann", "yes")
    assert sitting.spaces == [4]


@pytest.mark.parametrize(
    ("letters", "said", "meant"),
    [
        ("bog", "No, D, not B.", "dog"),
        ("bog", "no it's a dee not a bee", "dog"),
        ("bog", "not B, D", "dog"),
        ("bog", "it starts with D", "dog"),
        ("keddle", "change the D to a T", "kettle"),
        ("frug", "the third letter is O", "frog"),
        ("frok", "no, the last one's a G", "frog"),
        ("hous", "there's an E on the end", "house"),
        ("ketle", "double T", "kettle"),
        ("bedrum", "no, two Os not U", "bedroom"),
        ("frogg", "only one G", "frog"),
        ("whitch", "there's no T", "which"),
        ("iland", "S after the I", "island"),
        ("banana", "E not A", None),
        ("frog", "no, that's wrong", None),
        ("frog", "yes you are right", None),
        ("frog", "no I didn't", None),
    ],
)
def test_a_mend_names_one_change_and_where(letters, said, meant):
    assert mended(letters, said) == meant
