"""A class: named teams, no voices learnt, and a teacher who taps."""

from tests.support.sitting import WITH_PHONES, Sitting
from voice_ref._app.planning import with_own_clues
from voice_ref._app.saves.results import results_of
from voice_ref._core.messages import Learn
from voice_ref._decks.dictation import dictated

CLASS = {"titles": ("Foxes", "Owls"), "remembered": ()}


def lesson(game, **options):
    sitting = Sitting("Ann+Bo+Cy,Di+Ed", game=game, plan=CLASS | WITH_PHONES, **options)
    sitting.order("begin")
    return sitting


def test_nobody_enrols_and_a_shout_is_given_to_the_team_that_is_named_or_tapped():
    sitting = lesson("blurt", voiced=True, dice="table")
    for roll, settle in (
        ("1", lambda: sitting.tap("Owls")),
        ("4", lambda: sitting.hear("", "that was the foxes")),
    ):
        sitting.tap(roll)
        sitting.hear("", "*")
        sitting.until("Who was first?")
        settle()
        sitting.until("roll")
    sitting.tap("2")
    sitting.tap("Owls said it")
    assert sitting.spaces == [4, 3]
    assert not [request for request in sitting.requests if isinstance(request, Learn)]


def test_a_captain_spells_aloud_or_the_teacher_marks_the_paper():
    sitting = lesson("junior", voiced=True, strict=True)
    word = sitting.answer
    sitting.tap("We're all ready")
    sitting.hear("", " ".join(word))
    sitting.until("Is that right?")
    sitting.hear("", "yes")
    sitting.wait(0.5)
    sitting.tap("Owls: misspelled")
    assert sitting.spaces == [4, 3]
    rows = {row.pupil: row[3:6] for row in results_of(sitting.ctx.current.log)}
    assert (rows["Cy"], rows["Ed"]) == ((word, "correct", "team"), ("", "misspelled", "team"))


def test_a_teachers_slip_is_undone_or_marked_again():
    sitting = lesson("junior")
    sitting.tap("Foxes: right")
    sitting.tap("Owls: another word")
    word = sitting.answer
    sitting.tap("Foxes: another word")
    sitting.order("undo")
    assert (sitting.answer, sitting.spaces, sitting.referee.view().secret_from) == (word, [4, 0], "Ann")
    for command, team, mark in (("right", "Owls", "Right"), ("nobody", "Foxes", "Misspelled")):
        sitting.order(command)
        sitting.wait(20)
        sitting.tap(team)
        sitting.tap(mark)
    assert sitting.spaces == [3, 4]


def test_a_spelling_word_that_is_undone_comes_round_again():
    sitting = lesson("junior", decks=with_own_clues(dictated(["because", "their"], print)))
    first = sitting.answer
    sitting.type("x", "x", "referee undo", "yes", "x", "x")
    assert sitting.answer == first


def test_more_than_twelve_players_are_a_class_in_six_teams():
    sitting = Sitting(",".join(f"Kid{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(40)), game="junior")
    assert [len(side.players) for side in sitting.ctx.sides] == [7, 7, 7, 7, 6, 6]
    assert "Green team: Kidaa, Kidag" in sitting.news
