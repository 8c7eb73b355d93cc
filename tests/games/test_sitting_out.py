"""Somebody sits out a round of Block Party."""

from tests.support.sitting import Sitting


def party(players="Ann,Bo,Cy,Di"):
    return Sitting(players, game="block-party")


def play_the_round(sitting):
    """Every build is guessed, and the table picks or counts whatever it is asked."""
    rounds = len(sitting.position.played)
    for _ in range(40):
        if len(sitting.position.played) > rounds:
            return
        buttons = sitting.buttons()
        sitting.tap(buttons[0]) if buttons else sitting.wait()
    raise AssertionError(f"the round never ended: {sitting.news}")


def test_a_builder_sits_out_one_round_and_is_back_for_the_next():
    sitting = party()
    sitting.type("referee, Bo is sitting out")
    assert "Cy and Di, pick an object" in sitting.news
    play_the_round(sitting)
    assert sitting.position.scores["Bo"] == 0
    assert (sitting.position.guesser, sitting.position.builders) == ("Bo", ("Cy", "Di", "Ann"))


def test_a_guesser_who_sits_out_still_guesses_before_the_end():
    sitting = party()
    sitting.type("referee, Ann is sitting out")
    assert (sitting.position.guesser, sitting.position.builders) == ("Bo", ("Cy", "Di"))
    while sitting.ctx.current.under_way:
        play_the_round(sitting)
    assert set(sitting.position.guessed) == {"Ann", "Bo", "Cy", "Di"}


def test_a_round_keeps_its_last_builder_and_sitting_out_can_be_undone():
    sitting = party("Ann,Bo,Cy")
    sitting.type("referee, Bo is sitting out", "referee, Cy is sitting out")
    assert "can't go on without Cy" in sitting.news
    sitting.type("referee, undo")
    assert sitting.position.builders == ("Bo", "Cy")
