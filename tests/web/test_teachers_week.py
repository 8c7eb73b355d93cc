"""A teacher's week in the browser, with the real command and nothing typed at its terminal."""

import csv
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.command import Running
from tests.web.browser import TELEVISION

CLASS = "Name,Team\nAnn,Foxes\nBo,Foxes\nCy,Owls\nDi,Owls\nZoë,Hares\nFay,Hares\n"
WORDS = ["island", "knight", "because"]


@contextmanager
def lesson(device):
    """The whiteboard, the teacher's own screen, and the tablets' address."""
    # With no voice, since there may be no sound card. `true` stands in for the browser that is opened.
    with Running("--open", "--typed", "--set", "port=0", env={"BROWSER": "true"}) as game:
        address = game.expect(r"Table screen: (\S+)")[1]
        yield device(address, TELEVISION), device(f"{address}teacher")


def word_to_read(teacher, *, after):
    dictation = teacher.page.locator("#dictation p")
    expect(dictation).to_have_text(re.compile(rf"^(?!{'|'.join(after) or '$'})\w", re.I), timeout=30_000)
    return dictation.inner_text().partition(".")[0].lower()


def grid(table, name):
    rows = table.page.locator(f"#{name} tbody tr")
    rows.first.wait_for()
    return [row.locator("th, td").all_inner_texts() for row in rows.all()]


def test_from_a_bare_start_to_the_retest_and_the_next_week(device):
    with lesson(device) as (table, teacher):
        table.tap("Your own list")
        table.send_list("4b.csv", CLASS)
        table.sees("Hares: Zoë, Fay", "#list-notes")
        table.tap("Use it")
        table.page.wait_for_selector("#lists", state="hidden")
        table.tap("A class")
        table.page.get_by_label("Title of Hares").fill("Otters")
        table.page.keyboard.press("Enter")
        table.page.get_by_label("Title of Otters").wait_for()
        table.page.get_by_label("Di's team").select_option("Otters")
        expect(table.page.locator(".team").last).to_contain_text("Di")
        table.page.get_by_label("Bo is here").click()
        table.page.wait_for_selector(".absent")

        table.tap("Words", "#tabs")
        for name, words in (("Week 1", WORDS), ("Week 2", ["answer", "castle"])):
            table.tap("Paste or send words")
            assert table.page.input_value("#list-name") == name
            table.page.fill("#pasted", "\n".join(words))
            table.tap("Read what is pasted")
            table.sees(f"{len(words)} words", "#list-summary")
            table.tap("Use it")
            table.sees(f"Words: {name}", "#lesson")
            table.page.wait_for_selector("#lists", state="hidden")
        table.tap("Week 1")
        table.sees("Words: Week 1", "#lesson")
        table.tap("Start the lesson")

        marks = {
            "island": {"Otters": "right", "Foxes": "right", "Owls": "right"},
            "knight": {"Owls": "misspelled", "Otters": "right", "Foxes": "right"},
            "because": {"Foxes": "another word", "Otters": "no answer", "Owls": "right"},
        }
        played = []
        for _ in WORDS:
            played.append(word := word_to_read(teacher, after=played))
            table.sees("Waiting for")
            assert word not in "".join(table.wire).lower()
            for team, mark in marks[word].items():
                teacher.tap(f"{team}: {mark}")

        table.tap("Results", "#replies")
        teams = {"Ann": "Foxes", "Cy": "Owls", "Di": "Otters", "Fay": "Otters", "Zoë": "Otters"}
        shown = {pupil: cells for pupil, _, *cells in grid(table, "results")}
        assert shown == {"Bo": []} | {
            pupil: [marks[w][team] for w in played] for pupil, team in teams.items()
        }
        with table.page.expect_download() as download:
            table.tap("Download")
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        names = {"right": "correct", "another word": "wrong"}
        assert sorted((row["pupil"], row["team"], row["word"], row["mark"]) for row in rows) == sorted(
            (pupil, team, word, names.get(marks[word][team], marks[word][team]))
            for pupil, team in teams.items()
            for word in WORDS
        )

        table.tap("Retest 2 missed words")
        table.sees("Words: Retest of Week 1", "#lesson")
        table.page.get_by_label("Bo is here").click()
        table.page.wait_for_selector(".absent", state="detached")
        table.tap("Start the lesson")
        retested = []
        for _ in range(2):
            retested.append(word_to_read(teacher, after=retested))
            for team in ("Foxes", "Owls", "Otters"):
                teacher.tap(f"{team}: right")
        assert sorted(retested) == ["because", "knight"]
        # The hidden podium still holds the first game's words, so they show nothing.
        teacher.is_told(scene="podium")

    with lesson(device) as (table, teacher):
        table.tap("A class")
        table.page.get_by_label("Title of Otters").wait_for()
        table.tap("Progress")
        assert grid(table, "progress")[:3] == [
            ["Ann", "2 of 3", "2 of 2"],
            ["Bo", "away", "2 of 2"],
            ["Cy", "2 of 3", "2 of 2"],
        ]
        table.tap("Words", "#tabs")
        table.tap("Week 2")
        table.sees("Words: Week 2", "#lesson")
        table.tap("Start the lesson")
        assert word_to_read(teacher, after=[]) in ("answer", "castle")


def test_a_double_tap_on_use_it_starts_nothing_and_only_the_teacher_sees_a_pupils_mark(device):
    with lesson(device) as (table, teacher):
        table.tap("A class")
        table.tap("Paste or send a class list")
        table.send_list("4b.csv", CLASS)
        # The page's clock says when each tap came, so a busy machine cannot stretch the gap.
        tap = """([id, at]) => document.getElementById(id).dispatchEvent(Object.defineProperty(
            new MouseEvent("click", { detail: 1, cancelable: true }), "timeStamp", { value: 1e9 + at }))"""
        table.page.evaluate(tap, ["use-list", 0])
        table.page.wait_for_selector("#start-lesson")
        table.page.wait_for_selector("#lists", state="hidden")
        table.page.evaluate(tap, ["start-lesson", 250])
        table.tap("Words", "#tabs")
        table.tap("Paste or send words")
        table.send_list("week.txt", "\n".join(WORDS))
        table.tap("Use it")
        table.sees("Words: week", "#lesson")
        table.page.wait_for_selector("#lists", state="hidden")
        table.tap("Start the lesson")

        first = word_to_read(teacher, after=[])
        for team in ("Foxes", "Owls", "Hares"):
            teacher.tap(f"{team}: right")
        word_to_read(teacher, after=[first])
        teacher.sees("Waiting for")
        teacher.tap("Referee")
        teacher.tap("That was wrong")
        for question, label in (("Whose mark", "Owls"), ("pick a pupil", "Di"), ("should it", "Misspelled")):
            teacher.sees(question)
            teacher.tap(label, "#replies", exact=True)
        teacher.sees("Di: misspelled", "#remark")
        table.sees("changed that mark")
        assert "Di: misspelled" not in "".join(table.wire)
