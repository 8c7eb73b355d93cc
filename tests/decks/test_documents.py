import zipfile

import docx
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from voice_ref._app.class_list import read_class
from voice_ref._core.errors import UserError
from voice_ref._decks.previewing import preview_deck
from voice_ref._decks.reading import open_decks, read_deck
from voice_ref._files.sheets import pdf, word

CARDS = [
    (
        "walrus",
        "A sea beast with two long tusks, stiff whiskers and broad flippers"
        " that hauls itself on to the ice to rest",
    ),
    ("tunnel", "A road under a hill"),
    ("compass", "Its needle points north"),
]
STYLE = getSampleStyleSheet()["Normal"]


def pairs(path):
    return [(clue.answer, clue.text) for clue in read_deck(path, pytest.fail)]


def word_table(rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document


def test_headings_and_numbered_words_in_word(tmp_path):
    document = docx.Document()
    for title, words in (("Birds", ["owl", "hen"]), ("Bugs", ["bee"])):
        document.add_heading(title)
        for each in words:
            document.add_paragraph(each, "List Number")
    document.save(tmp_path / "a.docx")
    assert preview_deck(tmp_path / "a.docx").sections == ("Birds", "Bugs")
    assert open_decks([tmp_path / "a.docx"]).words == ["owl", "hen", "bee"]


def test_a_table_with_a_merged_title_in_word(tmp_path):
    document = word_table([("Week 3", ""), ("Word", "Meaning"), *CARDS])
    document.tables[0].cell(0, 0).merge(document.tables[0].cell(0, 1))
    document.save(tmp_path / "a.docx")
    assert pairs(tmp_path / "a.docx") == CARDS


def test_a_class_in_word(tmp_path):
    word_table([("Foxes", "Owls"), ("Ann\nCy", "Bo")]).save(tmp_path / "a.docx")
    assert read_class(tmp_path / "a.docx", pytest.fail).teams == (("Ann", "Cy"), ("Bo",))


def test_tracked_changes_read_as_accepted(tmp_path):
    document = docx.Document()
    document.add_paragraph("owl")
    document.save(tmp_path / "a.docx")
    added = b"<w:p><w:ins><w:r><w:t>hen</w:t></w:r></w:ins>"
    added += b"<w:del><w:r><w:delText>x</w:delText></w:r></w:del></w:p>"
    with zipfile.ZipFile(tmp_path / "a.docx") as old, zipfile.ZipFile(tmp_path / "b.docx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<w:body>", b"<w:body>" + added))
    assert open_decks([tmp_path / "b.docx"]).words == ["hen", "owl"]


def test_wrapped_lines_in_a_pdf(tmp_path):
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build([Paragraph(" - ".join(card), STYLE) for card in CARDS])
    assert pairs(tmp_path / "a.pdf") == CARDS


@pytest.mark.parametrize("lines", [[("GRID", (0, 0), (-1, -1), 1, "black")], []])
def test_a_table_in_a_pdf(tmp_path, lines):
    rows = [[Paragraph(cell, STYLE) for cell in row] for row in [("Word", "Meaning"), *CARDS]]
    table = Table(rows, colWidths=(90, 200), style=[("VALIGN", (0, 0), (-1, -1), "TOP"), *lines])
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build([Paragraph("Week 3", STYLE), table])
    assert pairs(tmp_path / "a.pdf") == CARDS


def test_numbered_words_in_two_columns_over_a_page_number(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for at, each in enumerate(["owl", "hen", "bee", "ant"]):
        canvas.drawString(70 + 200 * (at % 2), 700 - 15 * (at // 2), f"{at + 1}. {each}")
    canvas.drawString(300, 40, "1")
    canvas.save()
    assert open_decks([tmp_path / "a.pdf"]).words == ["owl", "hen", "bee", "ant"]


def pages(path, count, text=""):
    canvas = Canvas(str(path))
    for _ in range(count):
        canvas.rect(10, 10, 300, 300, fill=True)
        canvas.drawString(70, 700, text)
        canvas.showPage()
    canvas.save()


def many_paragraphs(path):
    document = docx.Document()
    paragraph = document.add_paragraph("owl").paragraph_format.element
    document.element.body.extend(paragraph.makeelement(paragraph.tag) for _ in range(word.MAX_PARAGRAPHS))
    document.save(path)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: pages(path, 1), "no text: it is a scan"),
        (lambda path: pages(path, pdf.MAX_PAGES + 1, "owl"), "over 100 pages"),
        (lambda path: pages(path, 1, "a" * pdf.MAX_UNPACKED_BYTES), "unpacked"),
        (lambda path: path.write_bytes(b"%PDF-1.4 cut short"), "damaged"),
        (lambda path: docx.Document().save(path), "no text"),
        (many_paragraphs, "50,000 paragraphs"),
    ],
)
def test_a_document_that_cannot_be_read_is_refused_with_its_cause(tmp_path, monkeypatch, write, cause):
    monkeypatch.setattr("reportlab.rl_config.useA85", 0)
    write(tmp_path / "a")
    with pytest.raises(UserError, match=cause):
        read_deck(tmp_path / "a")
