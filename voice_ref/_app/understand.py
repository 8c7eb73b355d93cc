"""Says what a live game would make of sentences, each at a stated moment."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from voice_ref._app.staging import MOMENTS, Cast, Stage
from voice_ref._core.clue import Clue
from voice_ref._core.errors import UserError
from voice_ref._core.intent import Intent
from voice_ref._core.speech import Utterance
from voice_ref._files.sheets import read_rows
from voice_ref._language.text import normalise, same_name
from voice_ref._language.understanding.network import Aid

PLAYERS = Cast("Siobhan", "José", "Nana", "DJ", "Mary Jane")
NEWEST = "Ann"
_CLUES = (
    Clue("abacus", "A frame of sliding beads that helps with sums"),
    Clue("kettle", "It boils the water for a pot of tea"),
    Clue("walrus", "A whiskered sea animal with two long tusks"),
)
# It deals kettle second.
_SEED = 4
# Long enough for the end of a sentence to be awaited, and for no question to lapse.
_SETTLING_SECONDS = 1.5
_HEADINGS = ("moment", "speaker", "says")
_LONGEST_SENTENCE_CHARACTERS = 1000


def read_sentences(path: Path) -> list[tuple[str, str, str]]:
    """Each row's moment, speaker and words."""
    rows = read_rows(path)
    top = next((at for at, row in enumerate(rows) if set(_HEADINGS) <= set(map(normalise, row.cells))), None)
    if top is None:
        raise UserError(f"{path} has no headings. Begin it with a line that holds moment, speaker and says.")
    columns = [[*map(normalise, rows[top].cells)].index(heading) for heading in _HEADINGS]
    sentences = []
    for row in rows[top + 1 :]:
        number = row.number
        (moment, speaker, says) = map(row.cell, columns)
        moment = normalise(moment).replace(" ", "-")
        known = [name for name in (*PLAYERS, NEWEST) if same_name(name, speaker)]
        if moment not in MOMENTS:
            raise UserError(f"{path}, row {number}: the moment must be one of {', '.join(MOMENTS)}.")
        if speaker and not known:
            raise UserError(
                f"{path}, row {number}: the speaker must be empty, or one of {', '.join(PLAYERS)}."
            )
        sentences.append((moment, known[0] if known else "", says[:_LONGEST_SENTENCE_CHARACTERS]))
    return sentences


def staged(moment: str, encoder: Aid | None) -> Stage:
    """The table that docs/api.md describes."""
    joining = moment in ("joining", "name-check")
    stage = Stage((NEWEST,) if joining else PLAYERS, _CLUES, encoder, _SEED)
    stage.play_to(moment, PLAYERS._replace(first=NEWEST) if joining else PLAYERS)
    return stage


def meaning(stage: Stage, speaker: str, pieces: Sequence[Utterance]) -> tuple[str, str]:
    """What the game makes of speech, which it then hears: the meaning, and "do" or "confirm"."""
    moment = stage.ctx.moment
    intent = Intent("nothing")
    now = stage.ctx.clock.now
    for piece in pieces:
        heard = replace(piece, start=now, end=now, speakers=(speaker,) if speaker else ())
        intent = stage.referee.interpret(heard).intent
        stage.give(heard)
        if intent.command not in ("nothing", "unclear", "attend"):
            break
    stage.wait(_SETTLING_SECONDS)
    dialogue = stage.ctx.dialogue
    asks = dialogue.interrupted and dialogue.prompt.is_reply and intent.command != "attend"
    if (
        moment.name == "did-you"
        and intent.command in ("award", "right")
        and intent.meant == (moment.subject,)
    ):
        intent = Intent("yes")
    return _printed(intent), "confirm" if asks or stage.ctx.moment.name == "confirm" else "do"


def _printed(intent: Intent) -> str:
    same = {
        "right": "award",
        "attend": "unclear",
        "cannot": "unclear",
        "decide": "options",
        "check": "options",
    }
    command, _, way = same.get(intent.command, intent.command).partition(" ")
    if command in ("tie", "team", "score", "nickname"):
        return command
    if command == "options" and intent.change and list(intent.change.values) == ["face"]:
        return str(intent.change.values["face"])
    sign = {"up": "+", "down": "-"}.get(way, "")
    number = None if intent.number is None else f"{sign}{intent.number}"
    extra = {"game": intent.game, "colour": intent.colour}.get(command, intent.name)
    return " ".join(filter(None, (command, *intent.meant, *intent.strangers, extra, number)))
