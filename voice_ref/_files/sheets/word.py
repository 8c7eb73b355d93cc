"""A Word document as the text that someone would have typed: tabs between cells, and `#` before a title."""

import re
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import docx
from docx.table import Table

from voice_ref._core.errors import UserError
from voice_ref._files.sheets.archive import checked_copy
from voice_ref._files.sheets.rows import clean

MAX_PARAGRAPHS = 50_000
# python-docx skips the text inside tracked changes and form fields, and repeats a merged cell.
_IN_THE_WAY = re.compile(rb"</?w:(?:ins|moveTo|sdt|sdtContent|smartTag|gridSpan|vMerge)\b[^<>]*+>")


def read_word(archive: zipfile.ZipFile, path: Path) -> str:
    document = docx.Document(checked_copy(archive, path, lambda xml: _IN_THE_WAY.sub(b"", xml)))
    if document.element.xpath("count(//w:p | //w:tr | //w:tc)") > MAX_PARAGRAPHS:
        raise UserError(f"{path} has over {MAX_PARAGRAPHS:,} paragraphs and cells, the limit. Split it.")
    # Asking each paragraph for its style would search all the styles each time.
    styles = {style.style_id: style.name or "" for style in document.styles}
    lines: list[str] = []
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            lines += _table_lines(block)
            continue
        element = block.paragraph_format.element
        style = styles.get(element.style, "")
        if style.startswith(("Heading", "Title", "Subtitle")):
            lines.append(f"# {clean(block.text)}")
        elif block.text and (style.startswith(("List Bullet", "List Num")) or element.xpath("w:pPr/w:numPr")):
            lines.append(f"- {block.text}")
        else:
            lines.append(block.text)
    if not any(map(str.strip, lines)):
        raise UserError(f"{path} has no text, unless in pictures or text boxes. Type the list into the page.")
    return "\n".join(lines)


def _table_lines(table: Table) -> Iterator[str]:
    for row in table.rows:
        cells = [[clean(line) for line in cell.text.strip().split("\n")] for cell in row.cells]
        if any(line.count(" ") > 2 for cell in cells for line in cell):
            cells = [[" ".join(cell)] for cell in cells]  # Prose, and not a list of words within a cell.
        yield from map("\t".join, zip_longest(*cells, fillvalue=""))
        for inner in (inner for cell in row.cells for inner in cell.tables):
            yield from _table_lines(inner)
