import datetime
import struct
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from voice_ref._core.errors import UserError
from voice_ref._files.sheets import MAX_FILE_BYTES, Row, parse_table, read_file, read_rows
from voice_ref._files.sheets.archive import MAX_UNPACKED_BYTES
from voice_ref._files.sheets.rows import MAX_ROWS, clean

SHEET = "xl/worksheets/sheet1.xml"


def workbook(path, parts):
    """An empty workbook with some of its parts replaced."""
    blank = path.with_name("blank.xlsx")
    openpyxl.Workbook().save(blank)
    with zipfile.ZipFile(blank) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return path


def sheet(rows, namespace=SHEET_MAIN_NS):
    return {SHEET: f'<x:worksheet xmlns:x="{namespace}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'}


def test_rows_keep_the_numbers_that_an_editor_shows():
    text = '# note\n\na,"two\nlines"\n , \nb,c,,\n'
    assert parse_table(text, "typed").rows == [Row(3, ("a", "two lines")), Row(6, ("b", "c"))]


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("\x1b]8;;http://example.com\x1b\\link\x1b]8;;\x1b\\", "link"),
        ("\x9b2Ja\x07\x00\x7f\u202eb\u200b", "ab"),
        (" a\xa0\tb\u2028c\r\n", "a b c"),
        ("cafe\u0301", "caf\xe9"),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (12, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (1000000, "#,##0", "1000000"),
        (0.5, "0%", "50%"),
        (1 / 3, "0%", "33%"),
        (3.14159, "0.00", "3.14"),
        (datetime.time(1, 30), "hh:mm", "01:30"),
        (1.5, "# ?/?", "1 1/2"),
        (5, '"£"#,##0', "£5"),
        (5, '0 "days"', "5"),
        (datetime.date(1976, 7, 4), "[$-409]dd/mm/yyyy", "4 July 1976"),
        (datetime.date(2024, 12, 25), "d-mmm", "25 December"),
        (datetime.time(9, 30), "h:mm", "9:30"),
        (datetime.time(0, 1, 30), "mm:ss", "01:30"),
        ("#REF!", "General", "#REF!"),
        (True, "General", "TRUE"),
        ("=1+1", "General", "=1+1"),
    ],
)
def test_a_cell_reads_as_it_is_shown(tmp_path, value, number_format, shown):
    book = openpyxl.Workbook()
    book.active["B3"] = value
    book.active["B3"].number_format = number_format
    book.save(tmp_path / "misnamed.csv")
    assert read_rows(tmp_path / "misnamed.csv") == [Row(3, ("", shown))]


def test_a_workbook_saved_by_libreoffice():
    rows = read_rows(Path(__file__).parents[1] / "frozen" / "deck-libreoffice.xlsx")
    assert [row.cells[0] for row in rows] == ["answer", "kettle", "café", "12", "50%", "2"]
    assert rows[1].cells[1] == "It whistles, ready for tea"


def test_an_old_excel_workbook():
    sheets = read_file(Path(__file__).with_name("excel-97.xls"))
    assert sheets[0].rows == [Row(1, ("café", "It sells tea")), Row(3, ("33%", "4 July 1976"))]
    assert [(sheet.sheet, sheet.hidden) for sheet in sheets] == [("Words", False), ("Old", True)]


def test_an_opendocument_workbook(tmp_path):
    prefixes = ("office", "table", "text")
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            f"""<office:document-content {names}><office:body><office:spreadsheet><table:table>
            <table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
            <table:table-row><table:table-cell table:number-columns-repeated="2"/>
            <table:table-cell office:value="0.333"><text:p>33%</text:p></table:table-cell>
            <table:table-cell><text:p>One<text:s/>third</text:p></table:table-cell></table:table-row>
            <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>
            </table:table></office:spreadsheet></office:body></office:document-content>""",
        )
    assert read_rows(tmp_path / "a.ods") == [Row(3, ("", "", "33%", "One third"))]


def test_row_heights_take_no_memory(tmp_path):
    heights = "".join(f'<row r="{number}" ht="20" customHeight="1"/>' for number in range(2, 200_000))
    rows = f'<row r="1"><c r="A1"><v>7</v></c></row>{heights}'
    xml = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>'
    path = workbook(tmp_path / "a.xlsx", {SHEET: xml})
    tracemalloc.start()
    try:
        assert read_rows(path) == [Row(1, ("7",))]
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()


def test_runs_escapes_and_cells_without_addresses(tmp_path):
    cells = (
        '<x:c t="inlineStr"><x:is><x:r><x:t>ket</x:t></x:r><x:r><x:t>tle_x001B_[2J</x:t></x:r>'
        '<x:rPh sb="0" eb="3"><x:t>guide</x:t></x:rPh></x:is></x:c><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c>'
    )
    far_away = '<x:row r="1048576"><x:c r="XFD1048576"><x:v>1</x:v></x:c></x:row>'
    path = workbook(tmp_path / "a.xlsx", sheet(f"<x:row>{cells}</x:row>{far_away}"))
    assert read_rows(path) == [Row(1, ("kettle", "2"))]


def test_a_strict_workbook(tmp_path):
    parts = sheet("<x:row><x:c><x:v>2</x:v></x:c></x:row>", "http://purl.oclc.org/ooxml/spreadsheetml/main")
    assert read_rows(workbook(tmp_path / "a.xlsx", parts)) == [Row(1, ("2",))]


def test_hidden_sheets_are_left_alone(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["seen"])
    book.create_sheet("old").append(["not", "seen"])
    book["old"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read_rows(tmp_path / "a.xlsx") == [Row(1, ("seen",))]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: {SHEET: b" " * (MAX_UNPACKED_BYTES + 1)}, "unpacks to more than"),
        (lambda: sheet("<a/>" * 4_000_001), "unpacks to more than"),
        (lambda: {SHEET: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "damaged"),
        (lambda: {SHEET: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'.encode("utf-16")}, "damaged"),
        (lambda: {SHEET: "<worksheet>"}, "damaged"),
        (lambda: sheet('<x:row><x:c t="s"><x:v>9</x:v></x:c></x:row>'), "damaged"),
        (lambda: {"collection.anki2": ""}, "Notes in Plain Text"),
    ],
)
def test_bad_workbooks_are_refused(tmp_path, parts, message):
    with pytest.raises(UserError, match=message):
        read_rows(workbook(tmp_path / "a.xlsx", parts()))


def test_one_long_string_shared_by_many_cells(tmp_path):
    types = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", {})) as blank:
        parts = {
            "[Content_Types].xml": blank.read("[Content_Types].xml").decode().replace("</Types>", types),
            "xl/strings.xml": f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"a" * 1_000_000}</t></si></sst>',
        }
    rows = sheet('<x:row><x:c t="s"><x:v>0</x:v></x:c></x:row>' * 100)
    with pytest.raises(UserError, match="unpacks to more than"):
        read_rows(workbook(tmp_path / "a.xlsx", parts | rows))


def test_a_workbook_that_lies_about_its_size(tmp_path):
    size = MAX_UNPACKED_BYTES + 1
    path = workbook(tmp_path / "a.xlsx", {SHEET: b"<a/>".ljust(size)})
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 100)))
    with pytest.raises(UserError, match="damaged"):
        read_rows(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"a,b\n" * (MAX_ROWS + 1), "200,000 rows"),
        (lambda: b"a" * (MAX_FILE_BYTES + 1), "20 MB"),
        (lambda: b"PK\x03\x04".ljust(MAX_FILE_BYTES + 1), "20 MB"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_bad_files_are_refused(tmp_path, content, message):
    (tmp_path / "a").write_bytes(content())
    with pytest.raises(UserError, match=message):
        read_rows(tmp_path / "a")
