"""A PDF as the text that someone would have typed: tabs between columns, and wrapped lines made whole."""

import logging
import re
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pdfplumber
from pdfplumber.page import Page
from pdfplumber.utils.clustering import cluster_objects

from voice_ref._core.errors import UserError
from voice_ref._files.sheets.rows import clean

MAX_PAGES = 100
MAX_UNPACKED_BYTES = 20_000_000
_STREAM = re.compile(rb">>\s*+stream\r?\n(.*?)(?:endstream|\Z)", re.DOTALL)
_PAGE_NUMBER = re.compile(r"\n(?:Page )?\d+(?: of \d+)?\Z")
_NEW_ENTRY = re.compile(r"[^a-z]|.{1,30}(?: [-=\u2013\u2014] |: )")

# It remarks on flaws in fonts and colours, which nobody who plays a list can mend.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read_pdf(data: bytes, path: Path) -> str:
    too_large = (
        f"{path} has over {MAX_PAGES} pages or 20 MB unpacked, the limit. Save only the pages you need."
    )
    if _unpacks_too_far(data):
        raise UserError(too_large)
    with pdfplumber.open(BytesIO(data), unicode_norm="NFKC") as pdf:
        if len(pdf.pages) > MAX_PAGES:
            raise UserError(too_large)
        text = "\n".join(map(_page_text, pdf.pages))
    if not text.strip():
        raise UserError(f"{path} has no text: it is a scan or a picture. Type the list into a text file.")
    return text


def _unpacks_too_far(data: bytes) -> bool:
    """The library sets no limit. It never unpacks a picture."""
    room = MAX_UNPACKED_BYTES
    for stream in _STREAM.finditer(data):
        about = data[max(0, stream.start() - 1_000) : stream.start()].rpartition(b" obj")[2]
        if room > 0 and not re.search(rb"/Subtype ?/Image", about):
            with suppress(zlib.error):
                room -= len(zlib.decompressobj().decompress(stream[1], room))
    return room <= 0


def _wraps(above: str, line: str) -> bool:
    """Prose may, but a column of words does not."""
    return above.rpartition("\t")[2].count(" ") > 2 and "\t" not in line and not _NEW_ENTRY.match(line)


def _page_text(page: Page) -> str:
    # A single ruled cell is a frame around the page.
    tables = [table for table in page.find_tables() if len(table.columns) > 1]
    lines = []
    outside = page
    for table in tables:
        outside = outside.outside_bbox(table.bbox, strict=False)
        rows = ("\t".join(clean(cell or "") for cell in row) for row in table.extract())
        lines.append((table.bbox[1], "\n".join(rows)))
    above = None
    indent = page.width
    for words in cluster_objects(outside.extract_words(), "bottom", tolerance=4):
        words.sort(key=lambda word: word["x0"])
        first = words[0]
        text = words[0]["text"]
        hangs = first["x0"] > indent - 2  # It starts under the last column of the line above.
        indent = indent if hangs else page.width
        for before, word in pairwise(words):
            is_next_column = word["x0"] - before["x1"] > word["height"]
            text += ("\t" if is_next_column else " ") + word["text"]
            indent = word["x0"] if is_next_column else indent
        if not above or first["top"] - above["bottom"] > first["height"]:
            lines.append((first["top"], f"\n{text}"))
        elif _wraps(lines[-1][1], text) and (hangs or above["x1"] > 0.75 * page.width):
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {text}")
        else:
            lines.append((first["top"], text))
        above = words[-1]
    page.close()
    return _PAGE_NUMBER.sub("", "\n".join(text for _, text in sorted(lines))).strip("\n")
