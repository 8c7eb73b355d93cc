"""Tables of answers and clues: which rows are titles, and whether the reading is sure, doubtful or absurd."""

import re
from collections.abc import Iterator

from voice_ref._core.lists import ROLES, Doubt, ListRow, Preview, Reading, Role
from voice_ref._decks.columns import HEADER_ADVICE, LIST_MARK, Layout, find_layout, with_roles
from voice_ref._decks.layouts.table import Table, quoted
from voice_ref._decks.nonsense import why_not_a_deck
from voice_ref._decks.sections import NUMBERED_PART, is_section
from voice_ref._files.sheets import Row, Sheet
from voice_ref._files.sheets.text import TYPED_MARKS

_TITLE_ROWS = 3
_LIKE_A_CARD = re.compile(r"\w+(?: \w+)? ?[-:=,;|\u2013\u2014](?: ?\S+ ){3}")
_TITLE = re.compile(r"\d|:| .* |vocab|words|list|deck", re.IGNORECASE)
_NUMBERED_PART = re.compile(NUMBERED_PART, re.IGNORECASE)


def preview_native(table: Table, name: str) -> Preview:
    """The columns are known, unless someone has since given a deck other headings or swapped them."""
    kind = table.native_kind or "deck"
    rows = table.rows
    headings = table.rows[0].cells
    roles = tuple(role for heading in headings for role in ROLES[kind] if role == heading)
    if len(roles) == len(headings) and {ROLES[kind][0], "section"} <= set(roles):
        return Preview(name, kind, roles, tuple(ListRow(row.cells, row.number) for row in rows[1:]), headings)
    found = find_layout(rows, guess_alternatives=True) if kind == "deck" else None
    if found and (found.header or (found.clue < found.answer and not found.example)):
        return Preview(name, kind, _roles(rows, found), tuple(_rows(table, found)))
    words: dict[int, Role] = dict.fromkeys(range(max(len(row.cells) for row in rows)), "word")
    roles = _roles(rows, Layout(0, 1, (2,))) if kind == "deck" else with_roles(rows, None, words)
    return Preview(name, kind, roles, tuple(ListRow(row.cells, row.number) for row in rows))


def preview_clues(tables: list[Table]) -> list[Preview]:
    """One for each table. If some sheets have headings, the others are taken for notes."""
    layouts = [_layout(table) for table in tables]
    any_header = any(layout and layout.header for layout in layouts)
    return [
        _preview(table, layout, needs_header=any_header and bool(table.sheet.sheet))
        for table, layout in zip(tables, layouts, strict=True)
    ]


def _layout(table: Table) -> Layout | None:
    rows = table.rows
    layout = find_layout(table.rows, table.guess_alternatives)
    if not layout or layout.header:
        return layout
    # It may be a word list in which a comma or two turns up, rather than a deck with a title.
    top = next(index for index, row in enumerate(rows) if len(row.cells) > 1)
    return layout if 2 * sum(row.filled > 1 for row in rows) >= len(rows) - min(top, _TITLE_ROWS) else None


def _preview(table: Table, layout: Layout | None, needs_header: bool) -> Preview:
    if not layout:
        rows = tuple(ListRow(row.cells, row.number) for row in table.rows)
        return Preview("", "deck", _roles(table.rows, Layout(0, 1)), rows, refusal=_one_column(table.rows))
    roles = _roles(table.rows, layout)
    rows = tuple(_rows(table, layout))
    played = [Row(row.number, row.cells) for row in rows if row.state == "played"]
    pairs = [(row.cell(layout.answer), row.cell(layout.clue)) for row in played]
    pairs = [pair for pair in pairs if all(pair)]
    refusal = _split_clue(played, layout, table.sheet) or why_not_a_deck(pairs)
    if needs_header and not layout.header:
        refusal = f"it has no headings. {HEADER_ADVICE} to play it"
    doubt = None
    if layout.is_doubtful and pairs:
        doubt = _doubt(roles, layout, max(played, key=lambda row: row.filled))
    headings = layout.header.cells if layout.header else ()
    return Preview("", "deck", roles, rows, headings, (), doubt, tuple(layout.guesses), refusal)


def _roles(rows: list[Row], layout: Layout) -> tuple[Role, ...]:
    known: dict[int, Role] = dict.fromkeys(layout.alternatives, "alternatives")
    return with_roles(rows, layout.header, {**known, layout.answer: "answer", layout.clue: "clue"})


def _doubt(roles: tuple[Role, ...], layout: Layout, example: Row) -> Doubt:
    swap: dict[Role, Role] = {"answer": "clue", "clue": "answer"}
    has_letters = (any(map(str.isalpha, example.cell(column))) for column in range(len(roles)))
    words: tuple[Role, ...] = tuple("word" if is_word else "ignored" for is_word in has_letters)
    readings = (
        Reading("Yes", roles),
        Reading("No, the other way round", tuple(swap.get(role, role) for role in roles)),
        Reading("No, they are all words to spell", words),
    )
    return Doubt(
        f"Are the answers in column {layout.answer + 1}, such as {quoted(example.cell(layout.answer))},"
        f" and their clues in column {layout.clue + 1}, such as {quoted(example.cell(layout.clue))}?",
        readings if "word" in words else readings[:2],
    )


def _one_column(rows: list[Row]) -> str:
    if not (row := next((row for row in rows if row.filled < 2), rows[0] if rows else None)):
        return ""
    return (
        f"in row {row.number} {quoted(row.cells[-1])} stands alone, as most rows do. Put an answer and its"
        " clue in each row, with a tab, a comma or a dash between them, or else list the words alone"
    )


def _rows(table: Table, layout: Layout) -> Iterator[ListRow]:
    rows = table.rows
    header = layout.header
    top = rows.index(header) if header else next(at for at, row in enumerate(rows) if row.filled > 1)
    # A word straight above the clues may have lost its own, so it stays to be reported.
    while not header and top and _may_have_lost_its_clue(*rows[top - 1 : top + 1]):
        top -= 1
    for row in rows[:top]:
        if header and row.cell(layout.answer) and len(row.cell(layout.clue).split()) > 3:
            yield ListRow(row.cells, row.number, state="left out", note="it is above the headings")
        elif not header and _LIKE_A_CARD.match(row.cells[-1]) and not is_section(row.cells[-1]):
            yield ListRow(row.cells, row.number, state="left out", note="its separator differs from the rest")
        else:
            yield ListRow(row.cells, row.number, state="title")
    body = [row for row in rows[top:] if not header or row.cells != header.cells]
    is_marked = 2 * sum(bool(LIST_MARK.match(row.cells[0])) for row in body) > len(body)
    # "Week 2: Animals" is cut in two like a clue.
    cut = {row for row in body if _NUMBERED_PART.fullmatch(row.cells[0]) and row.text.count(" ") < 5}
    if table.sheet.separator not in TYPED_MARKS or 2 * len(cut) > len(body):
        cut = set()
    for row in body:
        is_title = row in cut or (row.filled == 1 and is_section(row.text) and not LIST_MARK.match(row.text))
        cells = (LIST_MARK.sub("", row.cells[0]), *row.cells[1:]) if is_marked else row.cells
        yield ListRow(cells, row.number, state="title" if is_title else "played")


def _may_have_lost_its_clue(row: Row, below: Row) -> bool:
    return row.number + 1 == below.number and not _TITLE.search(row.cells[-1])


def _split_clue(rows: list[Row], layout: Layout, sheet: Sheet) -> str:
    """A row with more cells than the table has columns: a comma in a clue, or an extra column?"""
    if sheet.separator not in (",", ";") or not (sheet.spaced or sheet.ragged):
        return ""
    used = (layout.answer, layout.clue, *(() if sheet.spaced and not layout.header else layout.alternatives))
    width = max(max(*used, layout.example) + 1, len(layout.header.cells) if layout.header else 0)
    if not (row := next((row for row in rows if len(row.cells) > width), None)):
        return ""
    return (
        f"of row {row.number}: {len(row.cells)} cells where {width} were expected, so it is not clear where"
        f' the clue ends. Put "quotes" around a clue that holds "{sheet.separator}", or head every column'
    )
