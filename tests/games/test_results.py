"""A pupil's result is what that pupil wrote."""

import pytest

from tests.support.sitting import WITH_PHONES, Sitting
from voice_ref._app.saves.results import as_lines, results_of
from voice_ref._core.clue import Clue
from voice_ref._core.messages import Sat, Say

FOXES = ("Ann", "Bo", "Cy", "Di", "Ed")


def lesson(word, *tablets, **options):
    """Five Foxes, and one Owl, who has answered. Every word is the same."""
    cards = [(Clue(word, f"Sentence number {n}", dictation=f"{word} {n}"),) for n in range(9)]
    plan = {"titles": ("Foxes", "Owls"), "remembered": ()} | WITH_PHONES
    sitting = Sitting("+".join(FOXES) + ",Flo", game="junior", decks={"easier": cards}, plan=plan, **options)
    sitting.seat("Flo", *tablets)
    sitting.order("begin")
    sitting.send("Flo", word)
    return sitting


def write(sitting, **attempts):
    for name, attempt in attempts.items():
        assert sitting.send(name, attempt).taken


def rows(sitting):
    """Each Fox's letters, mark, and whose answer it was, for the last word."""
    return {row.pupil: row[3:6] for row in results_of(sitting.ctx.current.log) if row.team == "Foxes"}


def report(sitting):
    log = sitting.ctx.current.log
    return list(as_lines(results_of(log), log))


def test_correcting_a_teams_move_leaves_each_pupils_mark():
    sitting = lesson("separate", "Ann", "Bo", "Cy", "Di")
    write(sitting, Ann="banana", Bo="separatee", Cy="separatee", Di="separatee")
    before = rows(sitting)
    assert (sitting.spaces, before["Ann"]) == ([3, 4], ("banana", "wrong", "pupil"))
    sitting.order("right")
    sitting.tap("Foxes")
    sitting.tap("Right")
    assert (sitting.spaces, rows(sitting)) == ([4, 4], before)
    sitting.type("referee, the Foxes were wrong")
    assert (sitting.spaces, rows(sitting)) == ([0, 4], before)


@pytest.mark.parametrize("by_tap", [False, True])
def test_correcting_one_pupil_changes_nobody_else_and_no_move(by_tap):
    sitting = lesson("island", "Ann", "Cy")
    write(sitting, Ann="island", Cy="island")
    before, _ = rows(sitting), sitting.news
    if by_tap:
        sitting.order("nobody")
        for label in ("Foxes", "Cy", "Misspelled"):
            sitting.tap(label)
    else:
        sitting.type("Referee, Cy misspelled it")
    assert (sitting.spaces, rows(sitting)) == ([4, 4], before | {"Cy": ("island", "misspelled", "pupil")})
    assert not [each for each in sitting.requests if isinstance(each, Say) and "Cy: missp" in each.text]
    assert sitting.referee.view().receipt.remark == "For island, Cy: misspelled. The team's move stays."
    assert "Cy: 0 of 1 right. To practise: island (wrote island, mark changed to misspelled)." in report(
        sitting
    )


def test_a_teams_one_answer_follows_its_mark_until_a_pupil_is_given_their_own():
    sitting = lesson("island", "Ann")
    write(sitting, Ann="iland")
    sitting.type("referee, Cy was right", "referee, the Foxes were wrong")
    expected = dict.fromkeys(FOXES, ("iland", "wrong", "team")) | {"Cy": ("iland", "correct", "team")}
    assert (sitting.spaces, rows(sitting)) == ([0, 4], expected)


def test_each_keeps_their_own_answer_when_the_tablets_are_unlinked():
    sitting = lesson("knight", *FOXES)
    write(sitting, Ann="knight", Bo="knightt", Cy="zebra")
    for name in FOXES:
        sitting.give(Sat(name, None))
    assert [rows(sitting)[name] for name in FOXES] == [
        ("knight", "correct", "pupil"), ("knightt", "misspelled", "pupil"), ("zebra", "wrong", "pupil"),
        ("", "no answer", "pupil"), ("", "no answer", "pupil"),
    ]  # fmt: skip


def test_a_tap_moves_the_team_and_marks_no_pupil_who_wrote_nothing():
    sitting = lesson("knight", *FOXES)
    write(sitting, Ann="knight", Bo="zebra")
    sitting.tap("Foxes: right")
    assert sitting.spaces == [4, 4]
    assert [rows(sitting)[name][1] for name in FOXES] == ["correct", "wrong", *["no answer"] * 3]
    assert "Cy: 0 of 1 right. No answer: knight." in report(sitting)


def test_undoing_the_tap_lets_all_who_had_not_sent_write_again():
    sitting = lesson("knight", *FOXES)
    sitting.order("undo")
    sitting.tap("Undo anyway")
    write(sitting, Ann="knight", Bo="zebra")
    sitting.tap("Foxes: right")
    assert sitting.referee.view().writers == ("Flo",)
    sitting.order("undo")
    assert "Undone: the mark for Foxes." in sitting.news
    assert sitting.referee.view().writers == ("Cy", "Di", "Ed", "Flo")


def test_undo_after_a_correction_gives_the_earlier_marks_even_with_answers_coming_in():
    sitting = lesson("island", "Ann", "Cy")
    write(sitting, Ann="island", Cy="island")
    before = rows(sitting)
    sitting.type("Referee, Ann misspelled it", "referee, undo")
    assert (sitting.spaces, rows(sitting)) == ([4, 4], before)
    assert "Undone: the correction to island." in sitting.news
    sitting.type("Referee, Ann misspelled it")
    write(sitting, Cy="iland")
    sitting.order("undo")
    assert sitting.lines[-1].endswith("Take back Cy's answer?")
    sitting.tap("Leave it")
    sitting.tap("Undo anyway")
    assert (rows(sitting), sitting.referee.view().writers) == (before, ("Ann", "Flo"))


def test_undo_asks_before_a_words_answers_go_and_redo_brings_them_back():
    sitting = lesson("island", "Ann", "Cy")
    write(sitting, Ann="island", Cy="iland")
    before = rows(sitting)
    sitting.type("referee, undo")
    assert "answers to island would be lost" in sitting.news
    sitting.type("no")
    assert rows(sitting) == before
    sitting.type("referee, undo", "yes")
    assert (sitting.spaces, rows(sitting)) == ([0, 0], {})
    sitting.type("referee, redo")
    assert rows(sitting) == before


def test_an_answer_cannot_be_taken_back_once_an_adult_has_been_told_the_word():
    sitting = Sitting("Ann", game="junior", decks={"easier": [(Clue("hope", "A wish"),)]})
    sitting.type("hop")
    assert "Is that meant to be hope?" in sitting.news
    sitting.type("referee, undo")
    assert "nothing to undo" in sitting.news and not sitting.referee.view().writers


def test_a_mark_is_corrected_after_somebody_has_joined():
    sitting = lesson("island", "Ann", "Cy")
    write(sitting, Ann="island", Cy="iland")
    sitting.order("join", name="Gus")
    sitting.order("right")
    sitting.tap("Cy")
    sitting.tap("Right")
    assert rows(sitting)["Cy"] == ("iland", "correct", "pupil")
    assert report(sitting)[-1] == "No results for Gus."


def test_a_teams_one_tablet_answers_for_all_whoever_holds_it_and_for_a_late_pupil_too():
    sitting = lesson("island", "Cy")
    sitting.order("join", name="Gus")
    sitting.order("pawn", meant=("Gus",), colour="green")
    write(sitting, Cy="iland")
    assert rows(sitting) == dict.fromkeys((*FOXES, "Gus"), ("iland", "misspelled", "team"))
    assert report(sitting)[0] == (
        "Ann: 0 of 1 right, all answered by the team. To practise: island (team wrote iland)."
    )


def test_a_pupil_who_leaves_or_changes_team_before_the_marking_keeps_what_they_wrote():
    sitting = lesson("island", "Ann", "Bo", "Cy")
    write(sitting, Ann="iland", Bo="zebra")
    sitting.type("referee, Ann is leaving")
    sitting.order("pawn", meant=("Bo",), colour="orange")
    write(sitting, Cy="island")
    written = {row.pupil: row.written for row in results_of(sitting.ctx.current.log)}
    assert (written["Ann"], written["Bo"]) == ("iland", "zebra")


def test_the_commonest_answer_is_found_whatever_its_capitals():
    sitting = lesson("babies", *FOXES)
    write(sitting, Ann="babiess", Bo="babiess", Cy="Babies", Di="babies", Ed="BABIES")
    assert sitting.spaces == [4, 4]


def test_the_voice_and_the_phone_give_one_list_to_practise_and_no_answer_is_not_on_it():
    cards = [(Clue(word, f"Clue for {word[::-1]}"),) for word in ("elephant", "kettle", "ladder", "pillow")]
    sitting = Sitting("Ann", game="junior", decks={"easier": cards})
    sitting.seat("Ann")
    words = []
    for attempt in ("{0}{0[5]}", "zzz", "", "{0}"):
        words.append(sitting.answer)
        sitting.send("Ann", attempt.format(sitting.answer))
    assert sitting.referee.hands()["Ann"].to_practise == tuple(words[:2])
    assert f"Your words to practise: {words[0]} and {words[1]}." in sitting.news


def test_words_after_a_finish_that_a_correction_brings_forward_keep_their_results():
    sitting = lesson("island", "Ann", board_length=4)
    sitting.order("undo")
    sitting.tap("Undo anyway")
    for _ in range(3):
        write(sitting, Ann="zebra", Flo="zebra")
    sitting.type("referee, Flo was right on the first word", "referee, Flo was right on word 1")
    assert sitting.ctx.current.log.winners == ("Flo",)
    assert "Flo: 1 of 3 right." in " ".join(report(sitting))


def test_not_waiting_for_a_slow_phone_still_hears_the_children_who_write_on_paper():
    sitting = Sitting("Ann,Bo", game="junior", voiced=True, plan=WITH_PHONES)
    sitting.seat("Ann")
    sitting.order("begin")
    sitting.tap("Mark it now")
    sitting.tap("We're all ready")
    assert sitting.lines[-1] == "Bo, does yours match, letter for letter?"


def test_a_team_is_corrected_by_its_name_after_its_captain_has_moved_to_another():
    sitting = lesson("island", "Ann", "Bo")
    write(sitting, Ann="zebra", Bo="zebra")
    sitting.order("pawn", meant=("Ann",), colour="orange")
    sitting.type("referee, Flo is leaving", "referee, the Owls were wrong")
    assert sitting.spaces == [0, 0] and rows(sitting)["Ann"] == ("zebra", "wrong", "pupil")


def test_a_pupils_mark_for_an_earlier_word_is_found_by_that_word_even_an_everyday_one():
    cards = [
        (Clue(word, f"Sentence {len(word)}", dictation=word),) for word in ("their", "answer", "because")
    ]
    sitting = Sitting("Ann,Bo", game="junior", decks={"easier": cards})
    sitting.type(*["*"] * 6, "referee, Bo misspelled their", "referee, Ann was wrong on answer")
    missed = {
        (row.pupil, row.word): row.mark for row in results_of(sitting.ctx.current.log) if row.to_practise
    }
    assert missed == {("Bo", "their"): "misspelled", ("Ann", "answer"): "wrong"}


def at_the_keyboard(*words, **options):
    cards = [(Clue(word, f"Sentence number {n}", dictation=f"{word} {n}"),) for n, word in enumerate(words)]
    plan = {"titles": ("Foxes", "Owls")}
    return Sitting("Ann+Cy,Bo+Di", game="junior", decks={"easier": cards}, plan=plan, **options)


def test_a_changed_mark_is_named_with_its_owner_and_says_how_to_raise_it_further():
    sitting, again = at_the_keyboard("friend", "friend"), "If the spelling was right too, say so again."
    sitting.type("frend", "zzzz", "referee, Di was right")
    assert f"For friend, Di: misspelled. The team's move stays. {again}" in sitting.news
    sitting.type("referee, the Owls were right")
    assert f"For friend, Owls: misspelled, 3 spaces. {again}" in sitting.news
    sitting.type("referee, Di was right")
    assert "For friend, Di: right. The team's move stays. Foxes" in sitting.news
    assert report(sitting)[-1].endswith("Allowed: friend (team wrote zzzz, mark changed to correct).")


def test_a_pupils_mark_is_found_by_a_slip_and_not_by_a_word_that_is_yet_to_come():
    sitting = at_the_keyboard("friend", "February", "island")
    while len(sitting.ctx.current.log.dealt) < 3:
        sitting.type("*")
    assert sitting.answer == "island"
    sitting.type("referee, Di misspelled island")
    assert "I can't find that one." in sitting.news
    sitting.type("referee, Di misspelled different")
    assert sitting.lines[-1].startswith("About the marks for ")
    sitting.type("no", "referee, Cy misspelled freind")
    missed = [(row.pupil, row.word) for row in results_of(sitting.ctx.current.log) if row.to_practise]
    assert missed == [("Cy", "friend")]


def test_the_last_tablet_of_pupils_who_each_wrote_does_not_answer_for_the_others():
    sitting = lesson("school", "Ann", "Cy")
    write(sitting, Ann="school", Cy="skool")
    sitting.give(Sat("Cy", None))
    for _ in range(2):
        write(sitting, Ann="school", Flo="school")
        assert rows(sitting)["Ann"] == ("school", "correct", "pupil")
        assert rows(sitting)["Cy"] == ("", "no answer", "pupil")


def test_nobody_could_win_now_when_the_words_have_run_out():
    sitting = at_the_keyboard("friend", "friend", board_length=12)
    sitting.type(*["friend"] * 4)
    assert "That's all the words." in (news := sitting.news) and "could win now" not in news


@pytest.mark.parametrize(
    ("said", "teams"),
    [
        ("Eve joins the Foxes", ["Ann Cy Eve", "Bo Di"]),
        ("put Eve in the Owls", ["Ann Cy", "Bo Di Eve"]),
        ("put Ann in the Owls", ["Cy", "Bo Di Ann"]),
        ("please move Di to the Foxes", ["Ann Cy Di", "Bo"]),
        ("Bo joins the Owls", ["Ann Cy", "Bo Di"]),
        ("call Ann Annie/yes", ["Annie Cy", "Bo Di"]),
        ("rename Di to Diana", ["Ann Cy", "Bo Diana"]),
        ("add Eve to the Owls/yes", ["Ann Cy", "Bo Di Eve"]),
        ("move on to Bo", ["Ann Cy", "Bo Di"]),
        ("call Bo back", ["Ann Cy", "Bo Di"]),
    ],
)
def test_a_teacher_changes_the_teams_and_names_in_the_middle_of_a_word(said, teams):
    sitting = at_the_keyboard("friend", "island")
    sitting.type(*f"referee, {said}".split("/"))
    assert [" ".join(side.players) for side in sitting.ctx.sides] == teams
