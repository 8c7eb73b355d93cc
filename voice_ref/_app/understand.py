"""Says what a live game would make of sentences, each at a stated moment."""

from dataclasses import replace
from pathlib import Path

from voice_ref._core.errors import UserError
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import with_pawns
from voice_ref._core.speech import Utterance
from voice_ref._files.sheets import read_rows
from voice_ref._games.catalogue import GAMES
from voice_ref._language.text import normalise, same_name
from voice_ref._language.understanding.network import Encoder
from voice_ref._language.understanding.situation import Situation
from voice_ref._language.understanding.understander import Understander
from voice_ref._referee.commands.catalogue import commands_of
from voice_ref._referee.game import default_options

PLAYERS, NEWEST = ("Siobhan", "José", "Nana", "DJ", "Mary Jane"), "Ann"
MOMENTS = {
    moment.name: moment
    for moment in (
        Moment("joining"),
        Moment("name-check", subject=NEWEST),
        Moment("choosing"),
        Moment("clue"),
        Moment("won", subject="DJ"),
        Moment("missed", implied="Nana"),
        Moment("paused"),
        Moment("who"),
        Moment("did-you", subject="DJ"),
        Moment("takeover", implied="Nana", rival="José"),
        Moment("bidding", lowest_bid=5),
        Moment("roll"),
        Moment("over"),
    )
}
_COMMANDS = commands_of(GAMES)
_HEADINGS = ("moment", "speaker", "says")
_LONGEST_SENTENCE = 1000


def read_sentences(path: Path) -> list[tuple[str, str, str]]:
    """Each row's moment, speaker and words."""
    rows = read_rows(path)
    top = next((at for at, row in enumerate(rows) if set(_HEADINGS) <= set(map(normalise, row.cells))), None)
    if top is None:
        raise UserError(f"{path} has no headings. Begin it with a line that holds moment, speaker and says.")
    columns = [[*map(normalise, rows[top].cells)].index(heading) for heading in _HEADINGS]
    sentences = []
    for row in rows[top + 1 :]:
        number, (moment, speaker, says) = row.number, map(row.cell, columns)
        moment = normalise(moment).replace(" ", "-")
        known = [name for name in (*PLAYERS, NEWEST) if same_name(name, speaker)]
        if moment not in MOMENTS:
            raise UserError(f"{path}, row {number}: the moment must be one of {', '.join(MOMENTS)}.")
        if speaker and not known:
            raise UserError(
                f"{path}, row {number}: the speaker must be empty, or one of {', '.join(PLAYERS)}."
            )
        sentences.append((moment, known[0] if known else "", says[:_LONGEST_SENTENCE]))
    return sentences


class Table:
    """The table that docs/talking.md describes."""

    def __init__(self, encoder: Encoder | None) -> None:
        self._understander = Understander(_COMMANDS, encoder)

    def understand(self, moment: str, heard: Utterance) -> Intent:
        players = (NEWEST,) if moment in ("joining", "name-check") else PLAYERS
        sides, games = with_pawns([name] for name in players), list(GAMES.values())
        situation = Situation(sides, games, GAMES["blurt"], default_options(GAMES))
        return self._understander.understand(heard, MOMENTS[moment], situation)

    def meaning(self, moment: str, heard: Utterance) -> tuple[str, str]:
        """The meaning, and "do" or "confirm"."""
        intent = self.understand(moment, heard)
        if moment == "did-you" and intent.command in ("award", "right") and intent.meant == ("DJ",):
            intent = replace(intent, command="yes", meant=())
        return _printed(intent), "confirm" if _asks_first(intent, moment) else "do"


def _asks_first(intent: Intent, moment: str) -> bool:
    if not intent.sure or not any(intent.command in (each.name, *each.also) for each in _COMMANDS):
        return not intent.sure
    lacking = (
        intent.command in ("award", "right", "misspelled", "move", "move up", "move down")
        and not intent.meant
    )
    drastic = ["leave", *["stop"] * (moment != "over"), *["rename"] * (moment != "name-check")]
    drastic += ["again", "game"] * (moment not in ("joining", "name-check", "choosing", "over"))
    return lacking or intent.command in drastic or (intent.command == "last-clue" and "now" in intent.about)


def _printed(intent: Intent) -> str:
    command, _, way = {"right": "award", "attend": "unclear"}.get(intent.command, intent.command).partition(
        " "
    )
    if command in ("tie", "team", "score"):
        return command
    if command == "options" and intent.change and list(intent.change.values) == ["face"]:
        return str(intent.change.values["face"])
    number = None if intent.number is None else f"{ {'up': '+', 'down': '-'}.get(way, '') }{intent.number}"
    extra = intent.game if command == "game" else intent.colour if command == "colour" else intent.name
    return " ".join(filter(None, (command, *intent.meant, extra, number)))
