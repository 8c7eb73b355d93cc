"""The scene of one guess at one build."""

import re
from typing import Literal

from voice_ref._core.messages import Chime
from voice_ref._core.speech import Match, Utterance
from voice_ref._games.block_party.events import Thing
from voice_ref._judging.spoken import normalise
from voice_ref._referee.replies import YES_AND_NO, guess_in, yes_or_no
from voice_ref._referee.table import Scene, Table
from voice_ref._referee.talk import ask, confirm

Verdict = Literal["right", "wrong", "hint"]

_GUESS_SECONDS = 25.0
_BUILDER_SECONDS = 15.0
_GIVES_UP = re.compile(r"\b(pass|give up|no idea|dont know|dunno)\b")


def guess(
    table: Table, question: str, guesser: str, builder: str, thing: Thing, *, hints: bool = False
) -> Scene[Verdict]:
    """The referee judges an object that it dealt. Otherwise, and in any doubt, the Builder does."""

    def read(reply: Utterance) -> Verdict | Literal["doubt"] | None:
        text = normalise(reply.text)
        if guesser in reply.speakers and reply.match is not Match.WRONG:
            return "right" if reply.match is Match.RIGHT and reply.speakers == (guesser,) else "doubt"
        agreed = yes_or_no(text) if builder in reply.speakers and len(text.split()) <= 4 else None
        if agreed is not None and (reply.speakers[0] == builder or not table.voiced):
            return "right" if agreed else "wrong"
        if guesser not in reply.speakers:
            return None
        if "hint" in text.split():
            return "hint" if hints else None
        if _GIVES_UP.search(text):
            return "wrong"
        if guess_in(reply, "") is None:
            return None
        return "wrong" if thing and reply.speakers == (guesser,) else "doubt"

    buttons = {guesser: ("pass", "hint")[: 1 + hints], builder: ("yes", "no")}
    phrases = () if thing else (*YES_AND_NO, "pass", "hint")
    verdict = yield from ask(
        table, question, read, answers=thing, phrases=phrases, buttons=buttons, seconds=_GUESS_SECONDS
    )
    if verdict is None or verdict == "doubt":
        check = "is that right" if verdict else f"did {guesser} get it"
        agreed = yield from confirm(table, f"{builder}, {check}?", seconds=_BUILDER_SECONDS, of=(builder,))
        verdict = "right" if agreed else "wrong"
    if verdict == "right":
        table.send(Chime.RIGHT)
    return verdict
