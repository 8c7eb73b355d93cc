"""In a class only the teacher's screen has the referee's powers. A family's phones keep theirs."""

import io
import re
import tokenize
from pathlib import Path

import pytest

from tests.games.test_interruptions import at_phones
from tests.games.test_results import lesson, rows, write
from voice_ref._core.messages import Sat

POWERS = [
    "undo", "skip", "give us a hint", "put Bo on thirty", "stop the game", "Ann was right", "Bo is leaving",
    "start again", "pause", "no strict",
]  # fmt: skip


@pytest.fixture
def sitting():
    marked = lesson("island", "Ann", "Bo")
    write(marked, Ann="iland", Bo="island")
    marked.news  # noqa: B018 (it marks all as read)
    return marked


@pytest.mark.parametrize("words", [*(f"referee, {power}" for power in POWERS), "/u", "/k", "/x"])
def test_a_pupils_tablet_is_refused(sitting, words):
    events = list(sitting.ctx.current.log.events)
    assert sitting.send("Bo", words).remark == "Only the teacher's screen can do that."
    assert (sitting.ctx.current.log.events, sitting.news, sitting.referee.finished) == (events, "", False)
    assert sitting.referee.view().writers == ("Ann", "Bo", "Flo")


def test_a_pupil_can_neither_answer_the_teachers_question_nor_cut_it_short(sitting):
    before = rows(sitting)
    sitting.order("undo")
    assert sitting.buttons("Bo") == ()
    for words in ("yes", "referee, yes", "referee, what's the score"):
        sitting.send("Bo", words)
    assert (rows(sitting), sitting.buttons()) == (before, ("Undo anyway", "Leave it"))


def test_a_pupil_may_ask_for_the_word_again(sitting):
    readings = len(sitting.clues)
    sitting.order("repeat", "Bo")
    assert len(sitting.clues) == readings + 1


def test_a_voice_may_be_a_pupils_so_the_teachers_screen_must_agree():
    sitting = lesson("island", "Ann", voiced=True)
    write(sitting, Ann="iland")
    sitting.until("Type it")
    sitting.hear("", "referee put flo on thirty")
    sitting.hear("", "yes")
    assert sitting.spaces == [3, 4] and "answer on your screen" in sitting.news
    sitting.tap("Yes")
    assert sitting.spaces == [3, 30]


def test_a_tablet_that_takes_another_childs_seat_shows_none_of_their_results():
    sitting = lesson("island", "Ann", "Bo", board_length=4)
    write(sitting, Ann="iland", Bo="island")
    assert sitting.referee.hands()["Ann"].to_practise == ("island",)
    sitting.give(Sat("Ann", "Bo"))
    assert sitting.referee.hands()["Bo"].to_practise == ()


def test_a_familys_phone_keeps_its_powers_and_the_referee_says_whose_it_was():
    sitting = at_phones("blurt")
    sitting.send("Bo", "referee, put Bo on thirty")
    assert "From Bo's phone." in sitting.news and sitting.spaces[1] == 30
    sitting.order("undo", "Cy")
    assert "From Cy's phone. Undone: moving orange" in sitting.news
    sitting.order("score", "Cy")
    sitting.order("skip")
    assert "phone" not in sitting.news


def test_the_referee_names_no_game_and_no_class():
    names = re.compile(
        r"blurt|junior|block.?party|pupil|teacher|tablet|captain|(?<![a-z])class", re.IGNORECASE
    )
    found = [
        f"{path}:{token.start[0]}"
        for path in (Path(__file__).parents[2] / "voice_ref/_referee").rglob("*.py")
        for token in tokenize.generate_tokens(io.StringIO(path.read_text()).readline)
        if token.string not in ("class", "classmethod", "ClassVar") and names.search(token.string)
    ]
    assert found == []
