"""A list that a screen has sent. It is held in memory, and only what is used of it reaches the disk."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from voice_ref._app.class_list import class_of
from voice_ref._app.list_pages import notes_on, page_of
from voice_ref._app.lists import (
    UnfitRolesError,
    apply_choices,
    check_playable,
    in_our_format,
    preview_list,
    save_list,
)
from voice_ref._core.errors import UserError
from voice_ref._core.lists import Choices, Preview, Role
from voice_ref._core.messages import OpenClass, OpenDeck
from voice_ref._language.names import named_teams
from voice_ref._language.text import normalise
from voice_ref._ui.lists import ListPage, ListQuery, Purpose

_LONGEST_FILE_NAME = 80
_LONGEST_TITLE_PART = 29
_CLASS_FILE = re.compile(r"(my |our )?(class|pupils|students|roster|register)( list)?( \w{1,3})?")
_ABOUT_A_PERSON = re.compile(r"\b(e ?mail|dob|date of birth|gender|upn|(student|pupil) (id|number))\b")
# A year has fewer weeks than this.
_MOST_WEEKS = 60
_HOST_ONLY = "This is a class list. Send it from the laptop, or from the teacher's screen."


class SentList:
    def __init__(self, name: str, contents: bytes, purpose: Purpose, *, from_the_host: bool) -> None:
        """Raises UserError if no table can be read from it."""
        # Only a name, which messages show. No such file is opened.
        self._name = Path(re.sub(r"[^\w .-]", "_", name)[-_LONGEST_FILE_NAME:].strip(". ") or "list")
        self._contents = contents
        self._purpose = purpose
        self._from_the_host = from_the_host
        # By whether it is read as a class.
        self._readings: dict[bool, Preview] = {}
        self._seems_a_class = purpose == "class" or self._looks_like_a_class()
        # The latest, so that turning a page judges nothing again.
        self._choices = Choices()
        self._preview = self._applied(self._choices)
        self._notes = notes_on(self._preview)

    def page(self, query: ListQuery) -> ListPage:
        preview = self._chosen(query.choices)
        first_roles = self._reading(as_a_class=preview.kind == "class").roles
        return page_of(preview, query, self._title(query.choices.sections), self._notes, first_roles)

    def download(self, choices: Choices) -> bytes:
        return in_our_format(self._chosen(choices))

    def use(self, choices: Choices) -> OpenDeck | OpenClass:
        preview = self._chosen(choices)
        check_playable(preview)
        if preview.kind == "class":
            return OpenClass(named_teams(*class_of(preview, lambda warning: None)))
        as_a_week = self._purpose == "week"
        file = self._saved(preview, choices.sections)
        others = tuple(self._each_week(choices)) if as_a_week and self._from_the_host else ()
        return OpenDeck(file, as_a_week, self._from_the_host, others)

    def _each_week(self, choices: Choices) -> Iterator[str]:
        """So that a year's list is sent only once."""
        whole = self._applied(replace(choices, sections=()))
        if not 1 < len(whole.sections) <= _MOST_WEEKS or whole.refusal:
            return
        for section in whole.sections:
            if rows := tuple(row for row in whole.rows if row.section == section and row.state == "played"):
                yield self._saved(replace(whole, rows=rows), (section,))

    def _saved(self, preview: Preview, sections: Sequence[str]) -> str:
        return str(save_list(replace(preview, source=f"{self._title(sections)}.tsv")))

    def _title(self, sections: Sequence[str]) -> str:
        """A section is in it, so that two weeks of one file are both kept."""
        if not sections:
            return self._name.stem
        section = re.sub(r"[^\w-]+", " ", " ".join(sections))
        return f"{self._name.stem[:_LONGEST_TITLE_PART]} {section[:_LONGEST_TITLE_PART]}".strip()

    def _looks_like_a_class(self) -> bool:
        """By its name or its headings. Bare names in any other file cannot be told from words."""
        if self._purpose == "any" and _CLASS_FILE.fullmatch(normalise(self._name.stem)):
            return True
        try:
            preview = self._reading(as_a_class=True)
        except UserError:
            return False
        if not (preview.headings and preview.rows):
            return False
        if len(preview.headings) == 1:
            # "Name" also heads a worksheet, and may be a word to spell.
            return self._purpose == "any" and not any(row.cells[0].islower() for row in preview.rows)
        understood = [role for role in preview.roles if role != "ignored"]
        return len(understood) > 1 or any(map(_ABOUT_A_PERSON.search, map(normalise, preview.headings)))

    def _reading(self, *, as_a_class: bool) -> Preview:
        """With a role for every column, so that any cell can be edited."""
        if as_a_class not in self._readings:
            preview = preview_list(self._name, "class" if as_a_class else None, self._contents)
            width = max((len(row.cells) for row in preview.rows), default=0)
            self._readings[as_a_class] = replace(preview, roles=_padded(preview.roles, width))
        return self._readings[as_a_class]

    def _chosen(self, choices: Choices) -> Preview:
        if choices != self._choices:
            preview = self._applied(choices)
            self._choices, self._preview, self._notes = choices, preview, notes_on(preview)
        return self._preview

    def _applied(self, choices: Choices) -> Preview:
        as_a_class = choices.kind == "class" if choices.kind else self._seems_a_class
        reading = self._reading(as_a_class=as_a_class)
        if any(edit.column == len(reading.roles) for edit in choices.edits):
            # Clues were typed in the column that a list of words gains as a deck.
            reading = replace(reading, roles=(*reading.roles, "ignored"))
        if choices.roles:
            choices = replace(choices, roles=_padded(choices.roles, len(reading.roles)))
        try:
            preview = apply_choices(reading, choices)
        except UnfitRolesError as error:
            # Columns are chosen one at a time, so this may be a step on the way to a good choice.
            roles = choices.roles or reading.roles
            unfit = replace(reading, kind=choices.kind or reading.kind, roles=roles, doubt=None)
            unfit = replace(unfit, refusal=str(error), needs_roles=True)
            preview = apply_choices(unfit, replace(choices, roles=()))
        return replace(preview, refusal=_HOST_ONLY) if as_a_class and not self._from_the_host else preview


def _padded(roles: tuple[Role, ...], width: int) -> tuple[Role, ...]:
    spare: tuple[Role, ...] = ("ignored",)
    return roles + spare * (width - len(roles))
