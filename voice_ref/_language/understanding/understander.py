"""The one route from words to an intent: by their wording if that is plain, and otherwise by the network."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from voice_ref._core.intent import NO_SUCH_RULING, Intent, Moment
from voice_ref._core.speech import Utterance
from voice_ref._language.names import teams_in, with_captains
from voice_ref._language.text import as_written
from voice_ref._language.tokens import tokenise, with_ref_restored
from voice_ref._language.understanding import network
from voice_ref._language.understanding.arguments import OPTIONS, filled_in
from voice_ref._language.understanding.plain import Wording, plain_command, plain_name, plain_reply
from voice_ref._language.understanding.references import (
    CORRECTIONS,
    readings,
    strays_in,
    unknown_readings,
    without_each_word,
)
from voice_ref._language.understanding.sentence import Sentence
from voice_ref._language.understanding.situation import Situation
from voice_ref._language.understanding.weighing import INVITED, LIKELY_CHANCE, weighed

# The network knows finer kinds of some commands, such as which way a pawn moves.
_FINER = {"move up": "move", "move down": "move", **dict.fromkeys(OPTIONS, "options")}
_MOST_READINGS = 9


class Understander:
    def __init__(self, commands: Sequence[Wording], encoder: network.Aid | None = None) -> None:
        self._commands = commands
        # A reply is understood several times on its way to the scene that asked for it.
        self._encode = lru_cache(maxsize=4)(encoder) if encoder else None

    def understand(
        self, heard: Utterance, moment: Moment, situation: Situation, *, attending: bool = False
    ) -> Intent:
        """With `attending`, the referee has been called, and the sentence is for it."""
        said = Sentence.of(
            with_captains(as_written(heard), situation.sides), heard.speakers, moment, situation
        )
        if not said.tokens:
            return Intent("nothing", heard.speakers, addressed=False)
        teams = teams_in(heard.text, situation.sides)
        if intent := self._nicknamed_afresh(said):
            return intent
        if attending:
            said = _called(said)
        elif not said.addressed and (tokens := with_ref_restored(said.tokens)):
            # A word like the wake word counts as it only if a sure command comes with it.
            intent = self._meaning(replace(said, tokens=tokens))
            if intent.sure and intent.command not in ("nothing", "unclear", "attend", "cannot"):
                return replace(intent, teams=teams)
        return replace(self._meaning(said), teams=teams)

    def _nicknamed_afresh(self, said: Sentence) -> Intent | None:
        """In "Grandad is Dave", a nickname that is known already must be read as a new one."""
        if not said.situation.nicknames:
            return None
        afresh = Sentence.of(said.text, said.speakers, said.moment, replace(said.situation, nicknames={}))
        intent = self._meaning(afresh) if afresh.tokens != said.tokens else None
        return intent if intent and intent.command == "nickname" else None

    def _meaning(self, said: Sentence) -> Intent:
        if intent := self._plainly(said):
            return replace(intent, addressed=said.addressed)
        intent = replace(weighed(said, self._read(said)), plain=False, addressed=said.addressed)
        plain = self._plainly_of_a_ruling(said) if said.addressed else None
        # "Grandad is Bo" has the form of "ladder is Bo's".
        if plain and not (plain.ruling == NO_SUCH_RULING and intent.command == "nickname"):
            return plain
        if intent.command in CORRECTIONS and intent.sure and said.addressed:
            # A word to spell may be any word at all: "Bo misspelled different".
            others = (self._wording(_reworded(said, text)) for text in without_each_word(said.text))
            return replace(intent, sure=intent.command not in others)
        return intent

    def _wording(self, said: Sentence) -> str | None:
        moment = said.moment.name
        plain = plain_reply(said.tokens, moment)
        if not plain and (said.addressed or moment == "choosing"):
            plain = plain_command(said.tokens, self._commands, said.situation)
        return plain if said.addressed or plain in INVITED.get(moment, ()) else None

    def _plainly(self, said: Sentence) -> Intent | None:
        if not (plain := self._wording(said)):
            return None
        reading = self._read(said)
        finer = [
            name for name, chance in reading.meanings.items() if _FINER.get(name) == plain and chance > 0.5
        ]
        intent, chance = filled_in((*finer, plain)[0], said, reading, plain_name(said.tokens, self._commands))
        if plain in CORRECTIONS:
            # The wording names these players, and no ruling.
            topic = said.situation.memory.topic if said.moment.proposal else None
            own = (said.speaker,) if said.speaker and "speaker" in intent.about else ()
            meant = tuple(dict.fromkeys((*intent.named, *own))) if plain == "tie" else intent.meant
            if plain == plain_reply(said.tokens, said.moment.name) == "award":
                meant = intent.named or own
            intent, chance = replace(intent, ruling=topic, meant=meant, strangers=()), 1
        doubtful = any(token.doubtful for token in said.tokens) and len(said.tokens) > 1
        return replace(intent, sure=not doubtful and chance > 0.5) if chance > LIKELY_CHANCE else None

    def _plainly_of_a_ruling(self, said: Sentence) -> Intent | None:
        """A plain correction, but for the words that name its ruling."""
        strays = strays_in(said.tokens)
        for ruling, text, certain in islice(readings(said.text, strays, said.situation), _MOST_READINGS):
            if (meant := self._plainly(_reworded(said, text))) and meant.command in CORRECTIONS:
                return replace(meant, ruling=ruling, sure=meant.sure and certain)
        for ruling, text, certain in islice(unknown_readings(said.text, strays), _MOST_READINGS):
            if (meant := self._plainly(_reworded(said, text))) and meant.command in CORRECTIONS:
                # "Sofa was right" and "Bo said sofa" may be about a guess that was not heard.
                names_a_ruling = certain and (meant.command != "right" or meant.meant)
                return replace(meant, ruling=ruling) if names_a_ruling else replace(meant, sure=False)
        return None

    def _read(self, said: Sentence) -> network.Reading:
        encoded = self._encode(tuple(network.for_the_encoder(said.tokens))) if self._encode else None
        return network.trained().read(said, encoded)


def _called(said: Sentence) -> Sentence:
    return said if said.addressed else replace(said, tokens=(*tokenise("referee,"), *said.tokens))


def _reworded(said: Sentence, text: str) -> Sentence:
    return _called(Sentence.of(text, said.speakers, said.moment, said.situation))
