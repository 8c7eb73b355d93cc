"""The teacher's changes to her class, and how it is seated."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from voice_ref._app.saves.remembered_class import RememberedClass, StoredTeam, read_remembered_class
from voice_ref._core import seating
from voice_ref._core.errors import UserError
from voice_ref._core.messages import ForTheClass
from voice_ref._core.side import MOST_SIDES, Side, company_of, players_of
from voice_ref._language.names import named_teams
from voice_ref._language.text import same_name


def class_at(table: Sequence[Side]) -> RememberedClass:
    """The remembered class, unless another was seated by `--class` or by a saved game."""
    remembered, seated = read_remembered_class(), set(players_of(table))
    if company_of(table).supervised and 2 * len(seated & set(remembered.pupils)) <= len(seated):
        return with_teams(remembered, table)
    return remembered


def with_teams(remembered: RememberedClass, sides: Sequence[Side]) -> RememberedClass:
    return replace(remembered, teams=tuple(StoredTeam(side.name, side.players) for side in sides))


def absent_from(table: Sequence[Side], remembered: RememberedClass) -> set[str]:
    """An absence lasts for one sitting, and so is kept nowhere but at the table."""
    return set(remembered.pupils) - set(players_of(table)) if company_of(table).supervised else set()


def sides_of(remembered: RememberedClass, absent: Collection[str]) -> tuple[Side, ...]:
    teams = remembered.teams
    sides = named_teams([team.pupils for team in teams], [team.title for team in teams])
    if sides and not (sides := seating.without(sides, absent)):
        raise UserError("Somebody must be here.")
    return sides


def edited(remembered: RememberedClass, edit: ForTheClass) -> RememberedClass:
    subject, title = " ".join(edit.subject.split()), " ".join(edit.title.split())
    match edit.action:
        case "remove":
            return remembered.without(lambda name: name == subject)
        case "retitle":
            teams = (replace(t, title=title) if t.title == subject else t for t in remembered.teams)
            return replace(remembered, teams=tuple(teams))
        case "place":
            return _placed(remembered, subject, title or _free_title(remembered))
    return remembered


def _placed(remembered: RememberedClass, pupil: str, title: str) -> RememberedClass:
    """The pupil, and the team, may be new."""
    teams = {team.title: [name for name in team.pupils if name != pupil] for team in remembered.teams}
    teams.setdefault(title, []).append(pupil)
    return replace(
        remembered, teams=tuple(StoredTeam(t, tuple(names)) for t, names in teams.items() if names)
    )


def _free_title(remembered: RememberedClass) -> str:
    titles = (f"Team {number}" for number in range(1, MOST_SIDES + 2))
    return next(title for title in titles if not any(same_name(title, t.title) for t in remembered.teams))
