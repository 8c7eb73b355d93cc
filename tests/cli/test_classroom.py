"""A teacher's week, as docs/classroom.md describes it."""

import csv

import pytest

from tests.support.command import Running, run
from voice_ref._app.class_list import read_class
from voice_ref._app.planning import load_decks
from voice_ref._cli import main
from voice_ref._core.errors import UserError
from voice_ref._decks.dictation import as_word_list, dictated

WORDS = [
    "because", "their", "which", "would", "although", "February", "we're", "it's", "women", "babies",
    "friend", "people", "school", "thought", "enough", "island", "minute", "busy", "answer", "eight",
]  # fmt: skip
PUPILS = [
    f"{first}{last}"
    for first in ("Al", "Bel", "Cor", "Dav", "El", "Fin", "Gil")
    for last in ("a", "o", "y", "en")
]
SLIPS = {"February": "february", "we're": "were", "women": "woman", "because": "=1+1"}


def test_a_class_list_and_twenty_words_in_and_results_and_a_retest_out(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        capsys.readouterr()
        main(arguments)
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_text(
        "Name,Team\n" + "".join(f"{name},{('Foxes', 'Owls')[n % 2]}\n" for n, name in enumerate(PUPILS))
    )
    (tmp_path / "week.txt").write_text("\n".join(WORDS))

    def lesson(deck, count, slips):
        asked = []
        with Running("--class", "class.csv", "--deck", deck, "--typed") as game:
            for _ in range(count):
                said = game.expect(r"read this out: (\S+)\.")[1].lower()
                asked.append(word := next(word for word in WORDS if word.lower() == said))
                game.type(word)
                game.type(slips.get(word, word))
            game.expect("Play again")
        return asked

    assert sorted(lesson("week.txt", 20, SLIPS)) == sorted(WORDS)
    history = run("history")
    assert "Alo: 16 of 20 right, all answered by the team." in history
    assert "women (team wrote woman)" in history
    run("history", "--csv", "results.csv", "--practice", "again.txt")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 28 * 20
    missed = {
        (r["word"], r["written"], r["team"]) for r in rows if r["pupil"] == "Alo" and r["mark"] != "correct"
    }
    assert missed == {(word, slip.replace("=", "'="), "Owls") for word, slip in SLIPS.items()}
    assert "is there already" in run("history", "--csv", "results.csv")
    assert sorted(lesson("again.txt", 4, {})) == sorted(SLIPS)

    assert "kept for Alo Smith. Did you mean Alo?" in run("forget", "Alo Smith")
    assert "removed: Alo." in run("forget", "alo")
    history = run("history")
    assert "Alo:" not in history and "Alen:" in history
    run("forget")
    history = run("history")
    assert " right" not in history and "won by Foxes" in history
    assert not [path for path in (tmp_path / "home/games").glob("*.jsonl") if "=1+1" in path.read_text()]


TEAMS = ((("Ann", "Cy"), ("Bo", "Zoë")), ("Foxes", "Owls"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team\nAnn,Foxes\nBo,Owls\nCy,foxes\nZoë,Owls\n",
        "Year 3\n\nGROUP;Surname;First name\nFoxes;Ash;Ann\nOwls;Bell;Bo\n\nFoxes;Cole;Cy\nOwls;Zed;Zoë\n",
        "Ann\tFoxes\nBo\tOwls\nCy\tFoxes\nZoë\tOwls\n",
        "Name,Team\n<b>Ann</b>&nbsp;,Foxes\n**Bo**,Owls\nCy,Foxes\nZoë,Owls\n",
        "Foxes,Owls\nAnn,Bo\nCy,Zoë\n",
        "Class 3\nFoxes:\n1. Ann\n2. Cy\n\nOwls:\n1. Bo\n2. Zoë\n",
        'Pupil,Table\n"Ash, Ann",Foxes\n"Bell, Bo",Owls\n"Cole, Cy",Foxes\n"Zed, Zoë",Owls\n',
    ],
)
def test_class_lists(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert read_class(tmp_path / "class.csv", pytest.fail) == TEAMS


EXPORTS = {
    "canvas": (
        "Student,ID,SIS Login ID,Section,Quiz (12)\n,,,,Manual Posting\n  Points Possible,,,,5\n"
        '"Ash, Ann",1,aa,3B,4\n"de la Bell, Bo",2,bb,3B,5\n"Student, Test",3,xx,3B,\n',
        ["Points Possible", "Student, Test"],
    ),
    "powerschool": ("Student_Number\tLastFirst\tHome_Room\n1\tAsh, Ann R.\t9\n2\tBell, Robert (Bo)\t9\n", []),
    "sims": (
        "Legal Surname,Legal Forename,Preferred Name,Reg\nAsh,Annabel,Ann Ash,3B\n"
        "Bellingham-Montgomery Smythe,Bo,Bo Bellingham-Montgomery Smythe,3B\n",
        [],
    ),
    "oneroster": (
        "sourcedId,status,enabledUser,role,givenName,familyName\na,,true,aide,Kim,Lo\nb,,true,student,Ann,Ash\n"
        "c,,true,student,Bo,Bell\nd,tobedeleted,true,student,Cy,Cole\ne,,false,student,Di,Dent\n",
        ["Kim", "Cy", "Di"],
    ),
    "a column that is not of roles": ("Name,Type\nAnn,Parent pickup\nBo,Bus\n", []),
    "typed": ("Mrs Okafor\nAnn\nBo Bellingham-Montgomery Smythe\n", ["Mrs Okafor"]),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_the_pupils_and_names_the_rest(tmp_path, export):
    text, left_out = EXPORTS[export]
    (tmp_path / "class.csv").write_text(text)
    heard = []
    assert read_class(tmp_path / "class.csv", heard.append).teams == (("Ann",), ("Bo",))
    assert [line.split('"')[1] for line in heard] == left_out


def test_no_name_is_too_long(tmp_path):
    long = "Oluwatobilobafunmilayoadebisi"
    (tmp_path / "class.csv").write_text(f"First,Last\n{long},Ash\nSam,Smith-{long}\nSam,Shaw-{long}\n")
    assert read_class(tmp_path / "class.csv", pytest.fail).titles == (long[:24], "Sam Smith", "Sam Shaw")


def test_names_alone_are_dealt_into_teams_and_namesakes_get_an_initial(tmp_path):
    rows = [
        ("Sam", "Shaw"),
        ("Sam", "Stone"),
        ("Ann", "Ash"),
        ("Ann", "Bell"),
        *((name, "X") for name in PUPILS),
    ]
    (tmp_path / "class.csv").write_text("First name,Last name\n" + "\n".join(map(",".join, rows)))
    teams = read_class(tmp_path / "class.csv", pytest.fail).teams
    assert [team[0] for team in teams] == ["Sam Shaw", "Sam Stone", "Ann A", "Ann B", "Ala", "Alo"]
    assert sorted(map(len, teams)) == [5, 5, 5, 5, 6, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names 0 pupils"),
        ("Name,Team\n", "names 0 pupils"),
        ("\n".join(f"Child {n}" for n in range(41)), "names 41 pupils"),
        ("Ann\nBo\nann", "row 3: two pupils are called ann"),
        ("Name,Team\nAnn,Foxes\nBo,", "row 3: Bo needs a team"),
        ("Name,Team\n" + "\n".join(f"{name},{n % 7}" for n, name in enumerate(PUPILS)), "7 teams"),
        ("Ann,Ash\nBo,Bell\nCy,Cole", "not clear what they hold"),
    ],
)
def test_a_bad_class_list_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "class.csv").write_text(text)
    with pytest.raises(UserError, match=message):
        read_class(tmp_path / "class.csv", print)


def test_a_word_is_said_used_and_said_again_and_never_shown():
    warnings = []
    their, cites = dictated(["their", "cites"], warnings.append)
    assert (
        their.dictation == f"Their. {their.text.replace('___', 'their')} Their." and "their" not in their.text
    )
    assert cites.dictation == "Cites. Cites." and '"cites" sounds like' in warnings[0]
    assert [clue.answer for clue in dictated(["BECAUSE", "February"], print)] == ["because", "February"]


@pytest.mark.parametrize(
    ("word", "written", "settings", "verdict"),
    [
        ("babies", "baby", (), "To practise: babies"),
        ("London", "london", (), "To practise: London"),
        ("babies", "baby", ("--set", "strict=false"), "1 of 1 right"),
    ],
)
def test_a_classs_list_is_marked_strictly_unless_the_teacher_says_otherwise(
    tmp_path, word, written, settings, verdict
):
    (tmp_path / "class.csv").write_text("Name,Team\nAnn,Foxes\n")
    (tmp_path / "week.txt").write_text(f"{word}\n")
    lesson = ("--class", tmp_path / "class.csv", "--deck", tmp_path / "week.txt", "--typed", *settings)
    run(*lesson, typed=f"{written}\n")
    assert verdict in run("history").stdout


@pytest.mark.parametrize(
    "words",
    [["London"], ["word"], ["spelling", "list"], ["March", "Turkey"], ["London", "Paris", "Egypt", "Europe"]],
)
def test_a_retest_keeps_the_capitals_of_its_words(tmp_path, words):
    (tmp_path / "again.txt").write_bytes(as_word_list(words))
    assert [clue.answer for (clue,) in load_decks([tmp_path / "again.txt"], print)["easier"]] == words
