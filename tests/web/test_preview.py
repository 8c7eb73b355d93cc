"""A list is sent, shown as a table and mended, in Chromium, against the real server and readers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.command import Running
from tests.web.browser import TELEVISION
from tests.web.frames import frame
from tests.web.test_looks import NARROW, barriers, misfits
from voice_ref._app.list_pages import ROWS_A_PAGE
from voice_ref._core.view import GameView
from voice_ref._decks.reading import open_decks

DECK = "owl,It hoots at night\nfox,It has a bushy tail\nhen,\nbee,It makes honey\n"
IN_DOUBT = "cat,feline\ndog,canine\nhorse,equine\n"
WEEKS = "Week 1\nisland\nknight\nWeek 2\nanswer\ncastle\n"
EXPORT = "id,role,givenName,familyName\n1,teacher,Hester,Vale\n2,student,Nell,Ash\n3,student,Ida,Birk\n"


@pytest.fixture
def table(served, device):
    served.show(frame(GameView("Blurt!"), dealt=None))
    table = device(served.table, TELEVISION)
    table.tap("Your own list")
    return table


def used(served, table):
    table.tap("Use it")
    table.page.wait_for_selector("#lists", state="hidden")
    return served.inbox.get(timeout=10)


def clues_in(path):
    return [(entry.clue.answer, entry.clue.text) for entry in open_decks([Path(path)]).entries]


def test_a_clean_list_takes_one_key_and_reaches_no_other_page(served, device, table):
    other = device(served.table, TELEVISION)
    table.send_list("animals.csv", "owl,It hoots <b>at night</b> & flies\nfox,It has a bushy tail\n")
    table.sees("2 clues", "#list-summary")
    assert served.inbox.empty()
    table.page.keyboard.press("Enter")
    assert [answer for answer, _ in clues_in(served.inbox.get(timeout=10).file)] == ["owl", "fox"]
    table.page.wait_for_selector("#lists", state="hidden")
    other.sees("Start")
    assert "bushy" not in table.page.content() + "".join(table.wire + other.wire)


def test_rows_are_dropped_restored_and_edited_and_an_unsent_edit_is_used(served, table):
    table.send_list("animals.csv", DECK)
    table.sees('Left out: "hen" has no clue', "#list-rows")
    for row in (1, 2):
        table.page.get_by_label(f"Use row {row}").click()
    table.sees("1 clue, 3 rows left out", "#list-summary")
    table.page.get_by_label("Use row 1").click()
    table.page.get_by_label("Use row 4").click()
    table.tap("Undo", "#preview")
    table.page.get_by_label("Row 1, column 1").fill("wrong")
    table.page.keyboard.press("Escape")
    table.page.get_by_label("Row 3, column 2").fill("It <i>lays</i> eggs")
    assert clues_in(used(served, table).file) == [
        ("owl", "It hoots at night"),
        ("hen", "It <i>lays</i> eggs"),
        ("bee", "It makes honey"),
    ]


def test_a_doubt_must_be_answered_and_columns_are_swapped_and_downloaded(served, table):
    table.send_list("pairs.csv", IN_DOUBT)
    table.sees("Are the answers in column 1", "#doubt")
    assert table.page.is_disabled("#use-list") and table.page.is_disabled("#download-list")
    table.tap("No, the other way round")
    with table.page.expect_download() as download:
        table.tap("Download", "#preview")
    assert download.value.suggested_filename == "pairs.tsv"
    assert download.value.path().read_text().startswith("# voice-ref deck 1")
    assert clues_in(download.value.path())[0] == ("feline", "cat")
    table.tap("Swap columns")
    assert clues_in(used(served, table).file)[0] == ("cat", "feline")


def test_columns_that_make_no_deck_are_refused_until_they_do(served, table):
    table.send_list("french.csv", "answer,clue,french\nowl,It hoots at night,hibou\n")
    table.page.get_by_label("Column 1 holds").select_option("Not used")
    table.sees("Choose one column of answers", "#refusal")
    assert table.page.is_disabled("#use-list")
    table.page.get_by_label("Column 3 holds").select_option("Answer")
    assert clues_in(used(served, table).file) == [("hibou", "It hoots at night")]


def test_one_week_is_picked_and_names_the_list(served, table):
    table.send_list("autumn.txt", WEEKS)
    table.sees("4 words, 2 sections mixed", "#list-summary")
    table.page.get_by_label("Section", exact=True).select_option("Week 2")
    path = Path(used(served, table).file)
    assert (path.stem, open_decks([path]).words) == ("autumn Week 2", ["answer", "castle"])


def test_names_that_were_read_as_words_become_a_class_and_are_not_kept_as_a_deck(served, table, home):
    table.send_list("4b.txt", "Ann\nBo\nCy\n")
    table.sees("3 words", "#list-summary")
    table.tap("Class", "#kinds")
    table.sees("3 pupils", "#list-summary")
    assert [side.players for side in used(served, table).sides] == [("Ann",), ("Bo",), ("Cy",)]
    assert not (home / "decks").exists()


def test_a_long_list_is_paged_and_its_faulty_rows_are_found(table):
    rows = (f"owl {n},{'' if n == 14_000 else 'It hoots at night'}\n" for n in range(1, 15_001))
    table.send_list("long.csv", "".join(rows))
    expect(table.page.locator("#list-rows tbody")).to_have_count(ROWS_A_PAGE)
    table.tap("Previous")
    table.page.get_by_label("Use row 15000").wait_for()
    table.tap("1 to look at")
    table.sees('"owl 14000" has no clue', "#list-rows")
    expect(table.page.locator("#list-rows tbody")).to_have_count(1)


def test_a_saved_game_whose_deck_is_now_in_doubt_says_so_before_it_goes_on(device, tmp_path):
    deck = tmp_path / "pairs.csv"
    deck.write_text(f"answer,clue\n{IN_DOUBT}")
    with Running("--typed", "--players", "Ann,Bo", "--deck", deck) as game:
        game.expect("Clue: ")
    deck.write_text(IN_DOUBT)
    with Running("resume", "--typed", "--screen", "--set", "port=0") as game:
        table = device(game.expect(r"Table screen: (\S+)")[1], TELEVISION)
        table.sees("pairs.csv can be read in more than one way", "#notice")


def test_the_table_fits_a_television_and_a_phone_and_passes_axe(table):
    found = []
    lists = {"faulty": DECK, "doubt": IN_DOUBT, "weeks": WEEKS, "class": EXPORT, "refused": "answer,clue\n"}
    for name, text in lists.items():
        table.send_list(f"{name}.csv", text)
        found += barriers(name, table)
        for screen, size in (("narrow", NARROW), ("television", TELEVISION)):
            table.page.set_viewport_size(size)
            found += misfits(f"{screen}-list-{name}", table)
        table.tap("Cancel")
    assert not found, "\n".join(found)
