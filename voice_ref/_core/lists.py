"""A deck, a word list or a class list as it was understood, and what a person may change in that."""

from typing import Literal

from msgspec import Struct

Kind = Literal["deck", "words", "class"]
Role = Literal[
    "ignored", "section", "answer", "clue", "alternatives", "word", "name", "surname", "preferred", "team"
]
# A "faulty" row plays once its cells are mended, and an "elsewhere" row is in a section that was not picked.
State = Literal["played", "title", "left out", "faulty", "elsewhere"]

ROLES: dict[Kind, tuple[Role, ...]] = {
    "deck": ("answer", "clue", "alternatives", "section", "ignored"),
    "words": ("word", "section", "ignored"),
    "class": ("name", "surname", "preferred", "team", "section", "ignored"),
}


class ListRow(Struct, frozen=True, gc=False):
    # Blank cells at the end may be missing.
    cells: tuple[str, ...]
    # As an editor or a spreadsheet shows it. Several rows may come from one line.
    number: int
    sheet: str = ""
    section: str = ""
    state: State = "played"
    # Why it is not played, or what is odd about it.
    note: str = ""


class Edit(Struct, frozen=True):
    row: int
    column: int
    text: str


class Choices(Struct, frozen=True):
    """Rows and columns are indexes into the preview. What is left empty stays as it was understood."""

    kind: Kind | None = None
    # One for each column. They imply the kind, and settle the doubt.
    roles: tuple[Role, ...] = ()
    sections: tuple[str, ...] = ()
    dropped: tuple[int, ...] = ()
    # Titles and rows that were left out, to be played after all.
    restored: tuple[int, ...] = ()
    edits: tuple[Edit, ...] = ()


class Reading(Struct, frozen=True):
    """One answer to a doubt."""

    label: str
    roles: tuple[Role, ...]

    def as_columns(self) -> str:
        """As the command line takes it."""
        return ",".join(f"{role}={column}" for column, role in enumerate(self.roles, 1) if role != "ignored")


class Doubt(Struct, frozen=True):
    question: str
    # The first is the one that the preview shows.
    readings: tuple[Reading, ...]


class Preview(Struct, frozen=True):
    # The file's path, as it was given.
    source: str
    kind: Kind
    roles: tuple[Role, ...]
    rows: tuple[ListRow, ...]
    headings: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    doubt: Doubt | None = None
    # Guesses, and what was left out that is not among the rows.
    notes: tuple[str, ...] = ()
    # Why it cannot be played as it stands, and the cure.
    refusal: str = ""
    # The refusal is of the columns, so that only a choice of roles lifts it.
    needs_roles: bool = False
    # A word list's capitals are meant, even if every word has one.
    capitals_as_written: bool = False

    def cells(self, row: ListRow, role: Role) -> list[str]:
        """Those that have this role and are not blank."""
        return [
            cell for cell, its_role in zip(row.cells, self.roles, strict=False) if cell and its_role == role
        ]

    def cell(self, row: ListRow, role: Role) -> str:
        if self.roles.count(role) != 1:
            return "; ".join(self.cells(row, role))
        column = self.roles.index(role)
        return row.cells[column] if column < len(row.cells) else ""

    def source_of(self, row: ListRow) -> str:
        return f'{self.source}, sheet "{row.sheet}"' if row.sheet else self.source
