import csv
import io
import random
import re
import unicodedata
from pathlib import Path

import openpyxl
import pytest

from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._decks.reading import MAX_CLUES, open_decks, read_deck

FROZEN = Path(__file__).parents[1] / "frozen"
PAIRS = [
    ("kettle", "It whistles on the stove, ready for tea"),
    ("café", "A small place that's good for coffee - or cake"),
    ("ice cream", 'Cold, sweet and served in a "cone"'),
    ("12", "The number of months in a year"),
    ("Paris", "The capital of France; home of the Louvre"),
    ("Hamlet", '"To be or not to be" is his question'),
    ("million", "The number 1,000,000 in words"),
]
K, S, P = "It boils water for your tea", "A long soft seat for three", "A yellow fruit with a sour taste"
THREE = [("kettle", K), ("sofa", S), ("lemon", P)]


@pytest.fixture
def opened(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "deck.txt"
        path.write_bytes(text.encode(encoding))
        return open_decks([path])

    return read


def pairs(deck):
    return [(entry.clue.answer, entry.clue.text) for entry in deck.entries]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def lines(pattern, rows=THREE):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(rows, 1))


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("header", [[], [("Word", "Definition")], [("Week 3",), (), ("ANSWER ", "Clue:")]])
@pytest.mark.parametrize("order", [1, -1])
def test_spreadsheet_exports(opened, separator, quoting, header, order):
    deck = opened(as_csv([row[::order] for row in header + PAIRS], delimiter=separator, quoting=quoting))
    assert pairs(deck) == PAIRS
    assert not deck.warnings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac_roman"])
def test_encodings(opened, encoding):
    ending = "\r" if encoding == "mac_roman" else "\r\n"
    assert pairs(opened(as_csv(PAIRS, lineterminator=ending), encoding)) == PAIRS


@pytest.mark.parametrize("within", ["\t", ",", " - ", ": ", " = ", " \u2013 "])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n", ";"])
def test_quizlet_quotes_nothing(opened, within, between):
    deck = opened(between.join(within.join(pair) for pair in PAIRS) + between)
    assert pairs(deck) == PAIRS
    assert not deck.warnings


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + lines("{};{}"),
        "Week 3, kitchen\n" + lines("{},{}"),
        "Animals, plants, things\n\n" + lines("{},{}"),
        "Week 3: the kitchen\n" + lines("{}\t{}"),
        "Week 3,,\n,,\n" + lines(",{},{}") + ",,\n",
        "Name:,Date:\nword,meaning\n" + lines("{},{}"),
        "# Exported: 1 May, 10:00\n" + lines("{},{}"),
        "```csv\n" + lines("{},{}") + "```\n",
        "| Word | Clue |\n|---|---|\n" + lines("| {} | {} |"),
        lines("  {} ,  {}  "),
        lines('{}, "{}"'),
        lines("{n},{},{}"),
        "#,Word,Definition\n" + lines("{n},{},{}"),
        "#\tWord\tDefinition\n" + lines("{n}\t{}\t{}"),
        lines("{n}. {} - {}"),
        lines("- {}: {}"),
        lines("{},noun,{}"),
        lines("{}\t{}\tweek1"),
        "Thing,Description\n" + lines("{},{}"),
        "Word,What it means\n" + lines("{},{}"),
        "Mot;Définition\n" + lines("{};{}"),
        "Front,Back\n" + lines("{1},{0}"),
        "Question,Answer\n" + lines("{1},{0}"),
        "Word class,Vocabulary word,Example sentence,Meaning\n" + lines("noun,{0},I like my {0} a lot,{1}"),
        "answer,clue\n" + lines("{},{}", THREE[:1]) + "answer,clue\n" + lines("{},{}", THREE[1:]),
        lines("<b>{}</b>\t<div>{}&nbsp;</div>"),
        lines("{} [sound:a.mp3]\t{}"),
        lines("\x1b[1m{}\x1b[0m\t\u202e{}\x1b]0;title\x07"),
    ],
)
def test_layouts(opened, text):
    deck = opened(text)
    assert [entry.clue for entry in deck.entries] == [Clue(*pair) for pair in THREE]
    assert not deck.warnings


@pytest.mark.parametrize(
    "first",
    [
        ("word", "A group of letters with a meaning"),
        ("definition", "What a dictionary tells you about something"),
        ("answer", "What you give when somebody asks"),
        ("#1", "The top place in the music charts"),
        ("eight", "# of legs on a spider"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_first_clue_is_not_taken_for_a_header(opened, first, order):
    assert pairs(opened(lines("{}\t{}", [row[::order] for row in [first, *THREE]]))) == [first, *THREE]


@pytest.mark.parametrize(
    "clue",
    [
        "a < b and b > c",
        "[bold] stays [/bold]",
        "=1+1",
        "R&D, <b> or &c",
        "<speak>{0} $(ls) %s</speak>",
        "x<y>z",
    ],
)
def test_literal_text_stays(opened, clue):
    assert pairs(opened(as_csv([("answer", "clue"), ("two", clue)]))) == [("two", clue)]


def test_a_less_than_sign_among_tags_hides_nothing(opened):
    assert pairs(opened("less\tWhat x<y says of <i>x</i>\n")) == [("less", "What x<y says of x")]


@pytest.mark.parametrize("line", ['{} , "{}" ', '"{}" - "{}"', '"{}" | "{}"'])
def test_spaces_may_stand_around_quoted_cells(opened, line):
    assert pairs(opened(lines(line, [(answer, clue.replace('"', '""')) for answer, clue in PAIRS]))) == PAIRS


def test_a_quote_that_never_closes_swallows_nothing(opened):
    rows = [("Hamlet", '"To be or not to be, he asks'), *THREE, ("foot", 'It is as long as 12"')]
    assert pairs(opened(lines("{}\t{}", rows))) == rows
    assert pairs(opened(lines("{},{}", rows))) == rows


@pytest.mark.parametrize(
    "text",
    [
        f'Also accept,Clue,Answer\n"couch, settee",{S},sofa\n',
        f"answer,clue,alt 1,alt 2\nsofa,{S},couch,settee\n",
        f"answer,clue,accepted answers\nsofa,{S},couch / settee\n",
        f"answer,clue,alternatives\nsofa,{S},couch,settee\n",
        f"sofa\t{S}\tcouch; settee\nkettle\t{K}\n",
    ],
)
def test_alternatives(opened, text):
    assert opened(text).entries[0].clue == Clue("sofa", S, ("couch", "settee"))


def test_an_answer_counts_without_its_aside(opened):
    deck = opened(f"kettle (n.)\t{K}\nsofa/couch\t{S}\n1/2\tOne of two equal parts\n")
    assert [entry.clue.answers for entry in deck.entries] == [("kettle",), ("sofa", "couch"), ("1/2",)]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"kettle,{K}\nspoon\nsofa,{S}\n", 'row 2: left out, because "spoon" has no clue'),
        (f"spoon,\nkettle,{K}\nsofa,{S}\n", 'row 1: left out, because "spoon" has no clue'),
        (f"wooden spoon,\nkettle,{K}\nsofa,{S}\n", 'row 1: left out, because "wooden spoon" has no clue'),
        (f'kettle,"It boils\nwater for tea"\n\n,{S}\nlemon,{P}\n', "row 4: left out"),
        (f"kettle,{K}\nsofa,#REF!\n", "row 2: left out, because it holds the spreadsheet error"),
        (f"kettle,{K}\nsofa,{'long ' * 300}\n", "row 2: left out, because its clue is longer"),
        (f"spoon = You stir your tea with it\n{lines('{} - {}')}", "row 1: left out, because its separator"),
        ("big,large\nsmall,tiny\n", 'Are the answers in column 1, such as "big"'),
        ("Country,Capital\n" + lines("{},{}"), "row 1 was read as a clue"),
        (lines("{},{}", THREE[:2]) + f"{P},lemon\n", "row 3"),
    ],
)
def test_nothing_is_dropped_or_guessed_silently(tmp_path, text, warning):
    (tmp_path / "deck.csv").write_text(text)
    heard = []
    assert read_deck(tmp_path / "deck.csv", heard.append)
    assert len(heard) == 1
    assert warning in heard[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no clues"),
        ("answer,clue\n", "holds no clues"),
        ("kettle\nsofa\n", "spelling game"),
        ("kettle\nsofa\nlemon\nspoon\nfork\nParis, France\n", "deck make"),
        ("answer,alternatives\nkettle\nsofa,couch\nlemon\nspoon\n", "spelling game"),
        (f"kettle, {K}\nsofa, A long, soft seat\n", "row 2: 3 cells where 2"),
        (f"clue,answer\n{K},kettle\nA long,soft seat,sofa\n", "row 3: 3 cells where 2"),
        (f"answer,clue\nkettle,{K}\nsofa,A long,soft seat\n", "row 3: 3 cells where 2"),
        (f"kettle,{K}\nsofa,A long,soft seat that three people can share\n", "row 2: 3 cells where 2"),
        ("# voice-ref deck 2\nkettle\tclue\n", "Update voice-ref"),
        (f"kettle\t{K}\n" * (MAX_CLUES + 1), "more than 100,000 clues"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(tmp_path, text, message):
    (tmp_path / "deck.txt").write_text(text)
    with pytest.raises(UserError, match=message):
        read_deck(tmp_path / "deck.txt")


def test_anki_export():
    assert read_deck(FROZEN / "deck-anki.txt") == [
        Clue("kettle", "It boils water for tea"),
        Clue("café", 'A place for "coffee" & cake, where a < b'),
        Clue("Paris", "___ is the capital of France"),
    ]


def test_anki_cards_export():
    assert read_deck(FROZEN / "deck-anki-cards.txt")[2:] == [
        Clue("France", "Paris is the capital of ___"),
        Clue("Paris", "___ is the capital of France"),
    ]


def test_anki_without_html_keeps_its_brackets(opened):
    deck = opened("#separator:Semicolon\n#html:false\n#columns:Clue;Answer\n<b>x</b> makes x this;bold\n")
    assert pairs(deck) == [("bold", "<b>x</b> makes x this")]
    assert deck.entries[0].row == 4


def test_format_1():
    assert read_deck(FROZEN / "deck-1.tsv") == [
        Clue("sofa", "A long, soft seat", ("couch", "settee")),
        Clue("café", '"Two teas, please", you might say here'),
        Clue("two", "=1+1"),
    ]


def test_format_1_after_a_spreadsheet_has_saved_it(opened):
    rows = [("# voice-ref deck 1", ""), ("# or: this, that", ""), *PAIRS]
    assert pairs(opened(as_csv(rows, delimiter=";"))) == PAIRS
    assert pairs(opened(as_csv([*rows[:2], *(row[::-1] for row in PAIRS)], delimiter="\t"))) == PAIRS


def test_every_sheet_of_clues_is_read(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "Read me": [("Words for the spring term",), ("Ask before changing them",)],
        "Week 1": [("Word", "Clue"), *THREE[:2]],
        "Marks": [("Ann", 7), ("Bo", 9)],
        "Week 2": [(), (None, "Clue", "Word"), (None, P, "lemon")],
        "Old": THREE,
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "term.xlsx")
    deck = open_decks([tmp_path / "term.xlsx"])
    assert pairs(deck) == THREE
    assert deck.entries[2].place.endswith('sheet "Week 2", row 3')
    assert [re.search('"(.*?)": left out', line)[1] for line in deck.warnings] == ["Read me", "Marks", "Old"]


def test_any_text_gives_clean_clues_or_a_message(opened):
    chance = random.Random(6)
    pieces = [
        *'\t\t\n\n\n,,;"|# ',
        " - ",
        "word",
        "clue",
        "front",
        "notes",
        "synonym",
        "a b c d e",
        "1",
        "\x1b[2J",
    ]
    pieces += [
        "\x1b",
        "\x9b",
        "&#27;[1m",
        "<b>",
        "</b>",
        "\u202e",
        "{{c1::x}}",
        "#html:true\n",
        "sep=",
        "1. ",
        *("Q: ", "A: ", "\nB. ", "**", " n. ", "---", '{"word":', "}", "[", "## ", "\n: "),
    ]
    read = 0
    for _ in range(3000):
        start = chance.choice(["", "", "# voice-ref deck 1\n", "#separator:tab\n"])
        try:
            deck = opened(start + "".join(chance.choices(pieces, k=chance.randrange(40))))
        except UserError:
            continue
        read += 1
        for clue, _, _ in deck.entries:
            assert clue.answer and clue.text
            assert not {unicodedata.category(c) for c in "".join((clue.text, *clue.answers))} & {"Cc", "Cf"}
    assert read > 500


def test_our_own_format_keeps_its_columns_when_the_clues_hold_their_alternatives(tmp_path):
    rows = [f"big {word}\tThis is the largest {word} of all\t{word}\n" for word in ("cat", "dog", "hen")]
    (tmp_path / "deck.tsv").write_text("# voice-ref deck 1\n" + "".join(rows))
    assert read_deck(tmp_path / "deck.tsv")[0] == Clue("big cat", "This is the largest cat of all", ("cat",))
