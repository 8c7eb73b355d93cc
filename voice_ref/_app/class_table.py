"""Works out what a class list holds: names alone, a school's export, or a column for each team."""

import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from voice_ref._core.lists import Doubt, ListRow, Preview, Reading, Role
from voice_ref._decks.layouts.anki import without_markup
from voice_ref._decks.layouts.table import quoted
from voice_ref._decks.native import native_kind, native_rows
from voice_ref._decks.sections import with_sections
from voice_ref._files.sheets import Row, fullest, parse_table, read_file
from voice_ref._files.sheets.rows import clean
from voice_ref._language.names import colour_in
from voice_ref._language.text import normalise

_TITLE_ROWS = 10
_MOST_COLUMNS_OFFERED = 5
_WHO = "(?:pupil|student|child|children|learner|player)s?"
# Of two headings for one role, the earlier is taken.
_HEADINGS: tuple[tuple[Role, str], ...] = (
    ("preferred", "(preferred|chosen) (first ?|fore|given ?)?name|preferred|known as|nick ?name"),
    ("name", rf"({_WHO} )?((legal )?(first|given|fore) ?names?|first)"),
    (
        "name",
        rf"({_WHO} )?(full ?|sortable |display |legal )?names?( last first.*)?|last ?first|surname forename",
    ),
    ("name", _WHO),
    ("surname", rf"({_WHO} )?((legal |preferred )?(last|family|sur) ?names?|last)"),
    ("team", "(team|group|table|house)s?( name)?"),
    ("section", "section|class( name)?|home ?room|reg(istration)?( group)?|form|period|tutor group"),
)
# What an export says, under one of these headings, of somebody who is not in the class.
_NOT_A_PUPIL = (
    (
        re.compile("((user|primary|enrol+ment|person) )?(role|type)s?"),
        re.compile(
            r"(\w+ )?(teacher|staff|aide|assistant|ta|admin\w*|instructor|faculty|principal|proctor|observer"
            r"|designer|parent|guardian|relative|student view)s?( enrol+ment)?"
        ),
    ),
    (
        re.compile("(enrol+(ment)? )?status"),
        re.compile("(to ?be ?)?deleted|inactive|withdrawn|leaver|transferred.*"),
    ),
    (re.compile("enabled( ?user)?"), re.compile("false")),
)
_NOT_A_NAME = re.compile("points possible|(test (student|pupil|user)|(student|pupil|user) test)( ?\\d+)?")
_GROWN_UP = re.compile(r"(?:^|, )(?:Mr|Mrs|Ms|Miss|Mx|Dr)\.? \w")
_TEAM_WORD = re.compile(r"\b(team|group|table|house)\b")
_TITLE = re.compile(r"\b(class|year|grade|room|form|list|register|roster|term)\b")


def preview_class(path: Path, data: bytes | None = None) -> Preview:
    name, found = clean(str(path)), read_file(path, data)
    if not isinstance(found, str):
        rows = fullest([without_markup(sheet).sheet for sheet in found])
    elif native_kind(found, name) == "class" and (rows := native_rows(found, name)):
        # Whoever was saved is a pupil, whatever they are called.
        saved = tuple(ListRow(row.cells, row.number) for row in rows[1:])
        return with_sections(Preview(name, "class", _roles(rows[0]), saved, rows[0].cells))
    else:
        rows = without_markup(parse_table(found, name)).rows
    preview = _under_headings(rows, name) or _without_headings(rows, name)
    return with_sections(replace(preview, rows=tuple(_screened(row, preview) for row in preview.rows)))


@lru_cache(maxsize=1024)
def _words(heading: str) -> str:
    return normalise(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))


def _roles(header: Row) -> tuple[Role, ...]:
    roles: list[Role] = ["ignored"] * len(header.cells)
    for role, pattern in _HEADINGS:
        for column, cell in enumerate(header.cells):
            if role not in roles and re.fullmatch(pattern, _words(cell)):
                roles[column] = role
    return tuple(roles)


def _under_headings(rows: list[Row], name: str) -> Preview | None:
    for at, header in enumerate(rows[:_TITLE_ROWS]):
        roles = _roles(header)
        below = rows[at + 1 :]
        if "name" in roles or "preferred" in roles:
            body = tuple(ListRow(row.cells, row.number) for row in below if row.cells != header.cells)
            return Preview(name, "class", roles, body, header.cells)
    return None


def _screened(row: ListRow, preview: Preview) -> ListRow:
    """Leaves out the staff, the leavers, and the rows that a gradebook adds."""
    called = preview.cell(row, "name") or preview.cell(row, "preferred")
    for heading, cell in zip(preview.headings, row.cells, strict=False):
        if any(
            head.fullmatch(_words(heading)) and says.fullmatch(_words(cell)) for head, says in _NOT_A_PUPIL
        ):
            return replace(row, state="left out", note=f"{quoted(called)} has {quoted(cell)} under {heading}")
    full = f"{called} {preview.cell(row, 'surname')}".strip()
    if _NOT_A_NAME.fullmatch(normalise(full)) or _GROWN_UP.search(called):
        return replace(row, state="left out", note=f"{quoted(full)} seems not to be a pupil")
    return row


def _without_headings(rows: list[Row], name: str) -> Preview:
    while rows[1:] and len(rows[0].cells) == 1 and (_TITLE.search(_words(rows[0].text)) or rows[1].cells[1:]):
        rows = rows[1:]
    if all(row.cell(0).rstrip(".)").isdigit() for row in rows):
        rows = [Row(row.number, row.cells[1:]) for row in rows]
    width = max((len(row.cells) for row in rows), default=0)
    seconds = Counter(normalise(row.cell(1)) for row in rows if row.cell(1))
    if len(rows) == 1:
        pupils = [ListRow((cell,), rows[0].number) for cell in rows[0].cells if cell]
    elif width < 2:
        pupils = _under_titles(rows)
    elif width == 2 and 2 * len(seconds) <= seconds.total():
        pupils = [ListRow(row.cells, row.number) for row in rows]
    elif all(map(_is_a_team, rows[0].cells)) and not any(map(str.isdigit, rows[1].cells)):
        teams = enumerate(rows[0].cells)
        pupils = [ListRow((r.cell(n), team), r.number) for n, team in teams for r in rows[1:] if r.cell(n)]
    else:
        return _in_doubt(rows, width, name)
    return Preview(name, "class", ("name", "team"), tuple(pupils))


def _is_a_team(cell: str) -> bool:
    return bool(_TEAM_WORD.search(normalise(cell)) or colour_in(cell) or cell.lower().endswith("s"))


def _under_titles(rows: list[Row]) -> list[ListRow]:
    """A line such as "Foxes:" or "Red team" heads the names below it."""
    pupils = []
    team = ""
    for row in rows:
        if row.text.endswith(":") or _TEAM_WORD.search(normalise(row.text)):
            team = row.text.rstrip(": ")
        elif row.cells:
            pupils.append(ListRow((row.text, team), row.number))
    return pupils


def _in_doubt(rows: list[Row], width: int, name: str) -> Preview:
    """Offers each column of words as the names, and first any that reads "Last, First"."""
    headings: tuple[str, ...] = ()
    if not re.search(r"\d", rows[0].text) and all(re.search(r"\d", row.text) for row in rows[1:]):
        headings = rows[0].cells
        rows = rows[1:]
    first = rows[0]
    columns = [n for n in range(width) if re.fullmatch(r"[^\d@]+", first.cell(n))] or [0]
    columns.sort(key=lambda n: "," not in first.cell(n))
    readings = tuple(
        Reading(
            f"Column {column + 1}, such as {quoted(first.cell(column))}",
            tuple("name" if n == column else "ignored" for n in range(width)),
        )
        for column in columns[:_MOST_COLUMNS_OFFERED]
    )
    doubt = Doubt(
        f"It has {width} columns, and it is not clear what they hold. Which has the names?", readings
    )
    body = tuple(ListRow(row.cells, row.number) for row in rows)
    return Preview(name, "class", readings[0].roles, body, headings, doubt=doubt)
