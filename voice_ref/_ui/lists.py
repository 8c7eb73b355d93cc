"""A list as the screen that sent it sees it, a page at a time, and what that screen may ask for."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from voice_ref._core.lists import Choices, Doubt, Kind, Role, State
from voice_ref._core.messages import OpenClass, OpenDeck

# Which button it was sent from.
Purpose = Literal["any", "week", "class"]


class ListQuery(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    # Every choice so far.
    choices: Choices = Choices()
    page: Annotated[int, Meta(ge=0)] = 0
    only_noted: bool = False


class ShownRow(Struct, frozen=True):
    # What a choice calls it.
    index: int
    number: int
    cells: tuple[str, ...]
    state: State
    note: str


class ListPage(Struct, frozen=True, kw_only=True, rename="camel"):
    # The file's name, and what the list is called once it is used.
    name: str
    title: str
    kind: Kind
    roles: tuple[Role, ...]
    roles_on_offer: tuple[Role, ...]
    headings: tuple[str, ...]
    # The columns in the order to show them: first those that were understood, which a phone has room for.
    order: tuple[int, ...]
    sections: tuple[str, ...]
    summary: str
    doubt: Doubt | None
    refusal: str
    notes: tuple[str, ...]
    # How many rows are not played, or have a note.
    noted: int
    page: int
    pages: int
    rows: tuple[ShownRow, ...]


class OpenList(Protocol):
    """Each of these may be slow, and may raise UserError."""

    def page(self, query: ListQuery) -> ListPage: ...

    def download(self, choices: Choices) -> bytes: ...

    def use(self, choices: Choices) -> OpenDeck | OpenClass: ...


class ListOpener(Protocol):
    def __call__(self, name: str, contents: bytes, purpose: Purpose, *, from_the_host: bool) -> OpenList: ...
