"""Decides what a sentence means, and whether that is sure enough to act on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import players_of
from voice_ref._core.speech import Utterance
from voice_ref._language.names import lone_name, teams_in, with_captains
from voice_ref._language.text import as_written, keywords, normalise
from voice_ref._language.tokens import Token, addresses_the_referee, tokenise, with_ref_restored
from voice_ref._language.understanding import network
from voice_ref._language.understanding.arguments import Sentence, filled_in
from voice_ref._language.understanding.plain import Wording, plain_command, plain_name, plain_reply
from voice_ref._language.understanding.references import (
    CORRECTIONS,
    readings,
    strays_in,
    unknown_readings,
    without_each_word,
)
from voice_ref._language.understanding.situation import Situation

_JOINING = "join several everyone pause colour team pronounce help rules"
# What the table may say at each moment without naming the referee.
INVITED = {
    moment: frozenset(meanings.split())
    for moment, meanings in {
        "joining": _JOINING,
        "name-check": "rename yes no colour team pronounce",
        "welcomed": f"{_JOINING} rename yes no",
        "choosing": "start game level harder easier short options rules pause team colour join leave help",
        "paused": "resume",
        "who": "award right nobody tie",
        "did-you": "award right nobody tie yes no",
        "confirm": "yes no cancel",
        "takeover": "challenge yes no",
        "bidding": "bid pass",
        "roll": "roll",
        "over": "again stop game score",
    }.items()
}
# Between clues, with a question open, a plain command about the game needs no "referee" either.
_BETWEEN_CLUES = ("roll", "takeover", "bidding", "over")
# A mistake about these changes nothing.
QUESTIONS = frozenset(("repeat", "rules", "score", "last-answer", "turn", "help"))
_FINER = {
    "move up": "move",
    "move down": "move",
    "harder": "options",
    "easier": "options",
    "short": "options",
}

# What is overheard must also speak of the game. "That's right" and "turn it down" are said at any table.
_OF_THE_GAME = keywords(
    "clues?|hints?|game|score|scores|winning|spaces?|pawns?|first letter|the (answer|point|word was)|undo"
    "|unpause|pause|skip|give up|more time|(that|last) round|a tie|pardon|(say|read) (it|that) again|speak up"
    "|catch that|the rules|whose (turn|go)|repeat|louder|slower|quieter|showdown|takeover|bidding"
)
_OF_A_RULING = keywords(
    "(said|got|had) (it|that)( first| before| right|$)|(was|were|there) first|was me|mine|point|doesnt count"
    "|(said|got) it (at the same|together)|^(no|hey|wait|oi) (that|it) was"
)
_NOT_ME = keywords("i (didnt|did not|never) (say|said|get|got)|(wasnt|was not|not) me")
_CHANGES = ("undo", "redo", "stop", "again", "skip", "leave", "sit-out", "join", "team", "move", "last-clue")
_CALLED_OFF = keywords("(never mind|forget it|scratch that)$")
_REFUSES = keywords(
    "^(no |please )*(dont|do not|i didnt say)|(never mind|forget it|scratch that)$"
    "|(not|isnt|arent) (leaving|sitting out|joining|a team|together)"
)
# The chances at which it acts, and at which it asks. What is only overheard needs more.
_SURE, _LIKELY = 0.93, 0.25
_LIKELY_IF_OVERHEARD = 0.8
_SURE_OF_A_QUESTION = 0.5
_MOST_READINGS = 9


class Understander:
    def __init__(self, commands: Sequence[Wording], encoder: network.Encoder | None = None) -> None:
        self._commands = commands
        # A reply is understood several times on its way to the scene that asked for it.
        self._encode = lru_cache(maxsize=4)(encoder) if encoder else None

    def understand(
        self, heard: Utterance, moment: Moment, situation: Situation, *, attending: bool = False
    ) -> Intent:
        """With `attending`, the referee has been called, and the sentence is for it."""
        teams = teams_in(heard.text, situation.sides)
        text = with_captains(as_written(heard), situation.sides)
        intent = self._understand(text, heard, moment, situation, attending)
        if intent.addressed and not (intent.plain and intent.sure):
            intent = self._with_its_ruling(intent, text, heard, moment, situation)
        return replace(intent, teams=teams)

    def _with_its_ruling(
        self, intent: Intent, text: str, heard: Utterance, moment: Moment, situation: Situation
    ) -> Intent:
        """A correction changes the last ruling unasked only if none of its words could name another."""

        def of_the_last(sentence: str) -> Intent:
            return self._understand(sentence, heard, moment, situation, attending=True)

        names = (*players_of(situation.sides), *situation.away)
        strays = strays_in(tokenise(text, names))
        may_correct = intent.command in (*CORRECTIONS, "unclear", "nothing")
        likely = None
        for ruling, sentence, certain in islice(readings(text, strays, situation), _MOST_READINGS):
            meant = of_the_last(sentence)
            if meant.command in CORRECTIONS and meant.plain:
                return replace(meant, ruling=ruling, sure=meant.sure and certain)
            # An answer may also be an everyday word, so any but a plain sentence is read back.
            if meant.command in CORRECTIONS and not likely:
                likely = replace(meant, ruling=ruling, sure=False)
        if likely and (may_correct or not intent.sure):
            return likely
        if not may_correct:
            return intent
        for ruling, sentence, certain in islice(unknown_readings(text, strays), _MOST_READINGS):
            meant = of_the_last(sentence)
            if meant.command in CORRECTIONS and meant.plain:
                # "Sofa was right" and "Bo said sofa" may be about a guess at the last clue.
                names_a_ruling = certain and (meant.command != "right" or meant.meant)
                return replace(meant, ruling=ruling) if names_a_ruling else replace(meant, sure=False)
        if intent.command not in CORRECTIONS:
            return intent
        # A word to spell may be any word at all: "Bo misspelled different".
        plainly = (
            plain_command(tokenise(s, names), self._commands, situation) for s in without_each_word(text)
        )
        return replace(intent, sure=False) if strays or intent.command in plainly else intent

    def _understand(
        self, text: str, heard: Utterance, moment: Moment, situation: Situation, attending: bool
    ) -> Intent:
        counting = moment.name in ("roll", "bidding")
        if not (tokens := tokenise(text, (*players_of(situation.sides), *situation.away), counting)):
            return Intent("nothing", heard.speakers, addressed=False)
        if attending and not addresses_the_referee(tokens):
            tokens = (*tokenise("referee,"), *tokens)
        if not addresses_the_referee(tokens) and (called := with_ref_restored(tokens)):
            # A guess at the wake word is worth nothing unless a command comes with it.
            intent = self._meaning(text, called, heard, moment, situation)
            if intent.sure and intent.command not in ("nothing", "unclear", "attend"):
                return intent
        return self._meaning(text, tokens, heard, moment, situation)

    def _meaning(
        self, text: str, tokens: Sequence[Token], heard: Utterance, moment: Moment, situation: Situation
    ) -> Intent:
        addressed = addresses_the_referee(tokens)
        said = Sentence(text, tokens, heard.speakers, moment, situation, self._read(tokens, heard, moment))
        plain = plain_reply(tokens, moment.name)
        awaited = moment.name in _BETWEEN_CLUES and bool(_OF_THE_GAME(text) or _OF_A_RULING(text))
        if not plain and (addressed or awaited or moment.name == "choosing"):
            plain = plain_command(tokens, self._commands, situation)
            said = replace(said, name=plain_name(tokens, self._commands))
        if plain and (addressed or awaited or plain in INVITED.get(moment.name, ())):
            # The network knows finer kinds of some commands, such as which way a pawn moves.
            kinds = {
                name: chance for name, chance in said.reading.meanings.items() if _FINER.get(name) == plain
            }
            finer = max(kinds, key=kinds.__getitem__, default=plain)
            intent, chance = filled_in(finer if kinds.get(finer, 0) > _SURE_OF_A_QUESTION else plain, said)
            if chance > _LIKELY:
                doubtful = any(token.doubtful for token in tokens) and len(tokens) > 1
                return replace(
                    intent, sure=not doubtful and chance > _SURE_OF_A_QUESTION, addressed=addressed
                )
        return replace(_weighed(said, addressed), plain=False, addressed=addressed)

    def _read(self, tokens: Sequence[Token], heard: Utterance, moment: Moment) -> network.Reading:
        speaker = heard.speakers[0] if len(heard.speakers) == 1 else None
        encoded = self._encode(tuple(network.for_the_encoder(tokens))) if self._encode else None
        seen = network.marks(tokens, speaker, moment.subject)
        return network.trained().read(tokens, seen, moment.name, encoded)


def _unless_refused(intent: Intent, said: Sentence, addressed: bool) -> Intent | None:
    """The network is not trusted with a "don't" before anything that changes the game."""
    words = [token for token in said.tokens if token.kind != "referee"]
    text = " ".join(token.word for token in words)
    if intent.command.partition(" ")[0] not in _CHANGES or not (addressed and _REFUSES(text)):
        return None
    if any(token.mark for token in words[1:-1]) and not _CALLED_OFF(text):
        return replace(intent, sure=False)
    return Intent("cancel" if intent.command == "last-clue" else "nothing", said.speakers, about=intent.about)


def _weighed(said: Sentence, addressed: bool) -> Intent:
    meaning, chance = max(said.reading.meanings.items(), key=lambda entry: entry[1])
    intent, of_arguments = filled_in(meaning, said)
    invited = addressed or intent.command in INVITED.get(said.moment.name, ())
    joining = said.moment.name in ("joining", "welcomed")
    if joining and meaning == "nothing" and (name := lone_name(said.text)):
        return Intent("join", said.speakers, name=name, sure=False)
    disputes = intent.command in ("award", "right", "nobody", "tie")
    if intent.command in ("award", "right") and intent.meant == said.speakers and _NOT_ME(said.text):
        return Intent("unclear" if addressed else "nothing", said.speakers)
    if kept := _unless_refused(intent, said, addressed):
        return kept
    if not invited and not (_OF_THE_GAME(said.text) or (disputes and _OF_A_RULING(said.text))):
        return Intent("nothing", said.speakers)
    if meaning == "nothing":
        return replace(intent, command="unclear") if addressed and chance < _SURE else intent
    if chance < (_LIKELY if invited else _LIKELY_IF_OVERHEARD) or not of_arguments:
        return Intent("unclear" if addressed else "nothing", said.speakers)
    if (
        joining
        and meaning == "join"
        and f"my name is {normalise(intent.name or '?')} " in f"{normalise(said.text)} "
    ):
        return intent
    if intent.command in QUESTIONS:
        # The rules take half a minute, so nobody gets them for a remark.
        sure = chance > _SURE_OF_A_QUESTION if invited else chance > _SURE and intent.command != "rules"
        return replace(intent, sure=sure or (addressed and "time" in intent.about))
    return replace(intent, sure=invited and chance * of_arguments > _SURE)
