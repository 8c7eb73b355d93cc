"""Columns and sections, chosen for a game on the command line."""

import os
import pty
import subprocess

from tests.support.command import COMMAND, run

GAME = ("--typed", "--players", "Ann,Bo", "--seed", "1")


def test_a_section_is_played_and_resumed_even_if_its_file_has_gone(tmp_path):
    deck = tmp_path / "term.txt"
    deck.write_text("Week 1\nowl - It hoots at night\n\nWeek 2\nbee - It makes honey\nant - It makes hills\n")
    assert '2 sections are mixed. Pick with --section: "Week 1"' in run("deck", "show", deck).stderr
    first = run(
        *GAME, "--deck", deck, "--section", "2", "--set", "dice=table", typed="1\nAnn: bee\nAnn: ant\n"
    ).stdout
    deck.unlink()
    for said in (first, run("resume", "--typed", typed="1\n").stdout):
        assert "It makes h" in said and "hoots" not in said


def test_a_doubt_is_refused_in_a_pipe_and_asked_at_a_terminal(tmp_path):
    deck = tmp_path / "pairs.csv"
    deck.write_text("big,large\nsmall,tiny\n")
    refused = run(*GAME, "--deck", deck)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "No, the other way round: --columns clue=1,answer=2" in refused.stderr

    keyboard, terminal = pty.openpty()
    try:
        os.write(keyboard, b"maybe\n2\n")
        subprocess.run(
            [*COMMAND, "deck", "save", deck], stdin=terminal, stderr=terminal, check=True, timeout=100
        )
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert "large\tbig" in (tmp_path / "pairs-saved.tsv").read_text()


def test_a_classs_columns_are_chosen(tmp_path):
    (tmp_path / "class.csv").write_text("Ash,Ann\nBell,Bo\nCole,Cy\n")
    lesson = ("--typed", "--class", tmp_path / "class.csv")
    assert 'such as "Ann": --class-columns name=2' in run(*lesson).stderr
    said = run(*lesson, "--class-columns", "name=2").stdout
    assert "Ann" in said and "Ash" not in said
