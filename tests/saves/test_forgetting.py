"""`forget` removes all that it claims to."""

import json
import shutil
from pathlib import Path

import pytest

from tests.games.test_results import lesson, write
from tests.support.sitting import Sitting
from voice_ref._app.saves.format import Header, read_game, whole_game
from voice_ref._app.saves.results import results_of
from voice_ref._cli import main
from voice_ref._core.clue import Clue
from voice_ref._games.junior.events import Answered, Marked

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture
def save(home):
    (home / "games").mkdir(parents=True)

    def saved(sitting):
        path = home / "games" / f"{len(list(home.glob('games/*')))}.jsonl"
        header = Header(read_game(FROZEN / "lesson-1.jsonl").header.began)
        path.write_bytes(whole_game(header, sitting.ctx.current.log.events))
        return path

    return saved


def family(**options):
    cards = [(Clue("school", f"Clue number {n}"),) for n in range(9)]
    return Sitting("Ann,Bo", game="junior", decks={"easier": cards}, **options)


def pupils(path):
    return {row.pupil for row in results_of(read_game(path).replay())}


def test_a_teams_copy_of_a_captains_letters_goes_with_hers_and_not_with_a_team_mates(save):
    sitting = lesson("school", "Ann")
    write(sitting, Ann="skool")
    sitting.type("referee, the Foxes were right", "referee, undo")
    path = save(sitting)
    assert main(["forget", "Cy"]) == 0
    assert "skool" in path.read_text() and pupils(path) == {"Ann", "Bo", "Di", "Ed", "Flo"}
    assert main(["forget", "Ann"]) == 0
    assert "skool" not in path.read_text() and pupils(path) == {"Bo", "Di", "Ed", "Flo"}
    assert read_game(path).replay().position.spaces == {"green": 3, "orange": 4}


def test_no_verdict_is_left_not_even_as_a_move_and_the_game_keeps_its_places_and_its_winner(save):
    sitting = family(board_length=10)
    sitting.type("skool", "school", "zebra", "skool", "skool", "zebra", "school", "skool")
    path = save(sitting)
    main(["forget", "Ann"])
    log = read_game(path).replay()
    assert (log.position.spaces, log.winners) == (
        {"green": 10, "orange": 10},
        sitting.ctx.current.log.winners,
    )
    assert {mark.side for marked in log.standing_of(Marked) for mark in marked.marks} == {"orange"}
    assert {each.player for each in log.events if isinstance(each, Answered)} == {"Bo"}
    assert path.read_text().count('"Placed"') == 1
    main(["forget"])
    assert "verdict" not in path.read_text()


def test_an_answer_that_was_undone_goes_too(save):
    sitting = family()
    sitting.type("skool", "referee, undo", "yes")
    path = save(sitting)
    main(["forget", "Ann"])
    assert "skool" not in path.read_text()


@pytest.mark.parametrize("name", ["Ann", "annie"])
def test_results_under_another_name_go_from_every_game(save, name):
    earlier, later = family(), family()
    earlier.type("skool", "school")
    later.type("skool", "school")
    later.order("rename", meant=("Ann",), name="Annie")
    later.type("skool", "school")
    paths = save(earlier), save(later)
    main(["forget", name])
    assert [(pupils(path), "skool" in path.read_text()) for path in paths] == [({"Bo"}, False)] * 2


def test_another_child_who_has_since_taken_the_name_keeps_theirs(save):
    sitting = family()
    sitting.type("skool", "school")
    sitting.order("rename", meant=("Ann",), name="Annie")
    sitting.order("join", name="Ann")
    sitting.type("skool", "school", "scool")
    path = save(sitting)
    main(["forget", "Annie"])
    assert pupils(path) == {"Ann", "Bo"} and "skool" not in path.read_text()


def test_it_carries_on_past_damaged_files_and_then_fails_and_names_them(save, home, capsys):
    sitting = family()
    sitting.type("skool", "school")
    damaged, whole = save(sitting), save(sitting)
    main(["history"])
    damaged.write_bytes(damaged.read_bytes().replace(b'"Dealt"', b'"Dented"'))
    (home / "voices.json").write_text("{")
    assert main(["forget", "Ann"]) == 1
    error = capsys.readouterr().err
    assert str(damaged) in error and "voices.json" in error
    assert pupils(whole) == {"Bo"} and not list(home.glob("games/index*"))


def test_recordings_that_hold_the_voice_are_deleted(home):
    (folder := home / "recordings" / "2027-01-01-190000").mkdir(parents=True)
    cases = [{"id": "1", "players": {"Bo": {}}}, {"id": "2", "players": {"Bo": {}, "Ann": {}}}]
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    for name in ("1-heard.wav", "1-player-1.wav", "2-heard.wav", "2-player-2.wav"):
        (folder / name).touch()
    main(["forget", "ann"])
    assert sorted(path.name for path in folder.iterdir()) == ["1-heard.wav", "1-player-1.wav", "cases.jsonl"]
    assert "Ann" not in (folder / "cases.jsonl").read_text()
    main(["forget"])
    assert not folder.exists()


@pytest.mark.parametrize("sample", ["game-1-junior", "handed-in-1-junior", "lesson-1"])
def test_an_older_game_is_forgotten_and_keeps_its_places(save, home, sample):
    path = Path(shutil.copy(FROZEN / f"{sample}.jsonl", home / "games"))
    before = read_game(path).replay()
    assert main(["forget"]) == 0
    after = read_game(path).replay()
    assert (after.position.spaces, after.winners) == (before.position.spaces, before.winners)
    assert "attempt" not in path.read_text()
