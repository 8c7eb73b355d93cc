"""A PDF in the making: pages, and text that is only ever text. Lengths are points, from the bottom left."""

import io
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from voice_ref._core.errors import UserError
from voice_ref._files.private import write_private

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 10 * mm
INK = HexColor("#1F2430")
FAINT_INK = HexColor("#646B7A")
LINE_SPACING = 1.22

_REGULAR, _BOLD = "FiraGO", "FiraGO-Bold"
_STAND_IN = "?"


class Area(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    def inset(self, by: float) -> "Area":
        return Area(self.left + by, self.bottom + by, self.width - 2 * by, self.height - 2 * by)


class Style(NamedTuple):
    size: float
    bold: bool = False
    colour: Color = INK

    @property
    def font(self) -> str:
        return _BOLD if self.bold else _REGULAR

    @property
    def line_height(self) -> float:
        return self.size * LINE_SPACING


class Document:
    def __init__(self, title: str, paper: str) -> None:
        self._glyphs = _load_fonts()
        self._paper = PAPERS[paper]
        self._pdf = io.BytesIO()
        self.canvas = Canvas(self._pdf, pagesize=self._paper)
        self.canvas.setTitle(title)
        self.canvas.setCreator("voice-ref")
        self.pages = 0
        self.unprintable: set[str] = set()

    def new_page(self, *, sideways: bool = False) -> Area:
        """Starts a page, and gives the part of it that any printer reaches."""
        if self.pages:
            self.canvas.showPage()
        self.pages += 1
        size = landscape(self._paper) if sideways else self._paper
        self.canvas.setPageSize(size)
        return Area(0, 0, *size).inset(MARGIN)

    def write(self, text: str, x: float, y: float, style: Style, align: float = 0.0) -> None:
        """One line on the baseline `y`. `align` is 0 to start at `x`, 0.5 to centre there, 1 to end there."""
        text = self._printable(text)
        self.canvas.setFont(style.font, style.size)
        self.canvas.setFillColor(style.colour)
        self.canvas.drawString(x - align * self.width_of(text, style), y, text)

    def write_wrapped(self, text: str, left: float, top: float, width: float, style: Style) -> float:
        """Returns the height at which the text ends."""
        for line in self.wrap(text, width, style):
            self.write(line, left, top - 0.92 * style.size, style)
            top -= style.line_height
        return top

    def wrap(self, text: str, width: float, style: Style) -> list[str]:
        lines: list[str] = []
        space, used = self.width_of(" ", style), width
        for word in self._printable(text).split():
            needed = self.width_of(word, style)
            if used + space + needed <= width:
                lines[-1] += " " + word
                used += space + needed
            else:
                lines += [word] if needed <= width else self._broken(word, width, style)
                used = self.width_of(lines[-1], style)
        return lines

    def width_of(self, text: str, style: Style) -> float:
        return stringWidth(text, style.font, style.size)

    def save(self, path: Path) -> None:
        self.canvas.save()
        try:
            write_private(path, self._pdf.getvalue())
        except OSError as error:
            raise UserError(
                f"Cannot write {path}: {error.strerror}. "
                "Close it if it is open, make room, or name another file."
            ) from None

    def _broken(self, word: str, width: float, style: Style) -> list[str]:
        pieces = [""]
        for letter in word:
            if self.width_of(pieces[-1] + letter, style) > width:
                pieces.append("")
            pieces[-1] += letter
        return pieces

    def _printable(self, text: str) -> str:
        if text.isascii():
            return text
        # Right-to-left scripts would come out backwards.
        missing = {
            c for c in text if ord(c) not in self._glyphs or unicodedata.bidirectional(c) in ("R", "AL")
        }
        self.unprintable |= missing
        return "".join(_STAND_IN if character in missing else character for character in text)


@cache
def _load_fonts() -> frozenset[int]:
    """Embeds FiraGO, because a PDF's built-in fonts stop at Western European letters."""
    codes = []
    for name, key in ((_REGULAR, "figo"), (_BOLD, "figbo")):
        font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(key)))
        registerFont(font)
        codes.append(frozenset(font.face.charToGlyph))
    return frozenset.intersection(*codes)
