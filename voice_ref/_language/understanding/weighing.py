"""Decides whether to act on what the network read, to ask first, or to let it pass."""

from dataclasses import replace

from voice_ref._core.intent import NO_SUCH_RULING, OPEN_CLUE, Intent
from voice_ref._core.side import company_of
from voice_ref._language.names import lone_name
from voice_ref._language.text import keywords, normalise
from voice_ref._language.understanding.arguments import INTRODUCTIONS, filled_in
from voice_ref._language.understanding.network import Reading
from voice_ref._language.understanding.references import CORRECTIONS, may_name_another_ruling
from voice_ref._language.understanding.sentence import Sentence

_JOINING = "join several everyone pause colour team pronounce help rules cancel regulars"
# The replies that each moment invites.
INVITED = {
    moment: frozenset(meanings.split())
    for moment, meanings in {
        "joining": _JOINING,
        "welcomed": f"{_JOINING} rename yes no",
        "choosing": "start game level harder easier short options rules pause team colour join leave help "
        "time-limit topic voice",
        "paused": "resume",
        "who": "award right nobody tie nickname cancel",
        "did-you": "award right nobody tie yes no",
        "confirm": "yes no cancel",
        "takeover": "challenge yes no",
        "bidding": "bid pass",
        "roll": "roll",
        "over": "again stop game score",
        "guessing": "guess pass",
    }.items()
}
# A mistake about these changes nothing.
QUESTIONS = frozenset(("repeat", "rules", "score", "last-answer", "turn", "help", "define", "heard"))
_ABOUT_THE_CLUE = ("hint", "skip", "more-time")
# Answering these takes less time than confirming them would. The rules take half a minute.
_BRIEF = QUESTIONS - {"rules", "help"}
# These are cheap to get wrong, so they need no "referee".
_CHEAP = (*_ABOUT_THE_CLUE, "pause", "slower", "faster", "louder", "quieter", "nickname")
_CHANGES = {"undo", "redo", "stop", "again", "skip", "leave", "sit-out", "join", "team", "move", "last-clue"}
_CHANGES |= {"award", "right"}
_COSTLY = ("nobody", "leave", "stop", "again")
_MENDING = ("no", "not", "oh", "oops", "sorry", "actually", "i", "mean", "meant", "me", "and")
_REFUSALS = ("no", "retract", "cancel")
# To "carry on" is to refuse these, though it may be to agree to anything else.
_INTERRUPTIONS = ("stop", "pause")
_SAYS_DONT = keywords("^(no |please )*(dont|do not)")
_CALLS_IT_OFF = keywords("(never mind|forget it|scratch that)$")

# The chances at which it acts, and at which it asks.
_SURE_CHANCE = 0.93
_SURE_CHANCE_IF_COSTLY = 0.98
_SURE_CHANCE_OF_A_REPLY = 0.8
_SURE_CHANCE_IF_HARMLESS = 0.5
LIKELY_CHANCE = 0.25
_LIKELY_CHANCE_IF_COSTLY = 0.55
# What is only overheard is let pass if it has more than this chance of being table talk.
_MOST_IDLE_CHANCE = 0.3
# Each recent sentence of table talk multiplies the odds of another by this.
_CHATTER_ODDS = 2.0


def weighed(said: Sentence, reading: Reading) -> Intent:
    chances = dict(reading.meanings)
    for meaning, same in _equivalents(said, reading).items():
        share, chances[meaning] = chances[meaning], 0
        chances[same] += share
    meaning = max(chances, key=chances.__getitem__)
    intent, of_arguments = filled_in(meaning, said, reading)
    if meaning == "nothing":
        return _from_table_talk(intent, said, sure=chances[meaning] > _SURE_CHANCE)
    invited = said.addressed or _is_invited(intent, said)
    if not invited:
        chances["nothing"] *= _CHATTER_ODDS**said.situation.memory.chatter
    chance, idle = (chances[each] / sum(chances.values()) for each in (meaning, "nothing"))
    least = _LIKELY_CHANCE_IF_COSTLY if said.addressed and intent.command in _COSTLY else LIKELY_CHANCE
    in_earnest = invited or _concedes(intent, said) or idle < _MOST_IDLE_CHANCE
    likely = chance > least and of_arguments and in_earnest
    meant = _acted_on(intent, said, chance, of_arguments, invited=invited) if likely else None
    return meant or Intent("unclear" if said.addressed else "nothing", said.speakers, named=intent.named)


def _from_table_talk(intent: Intent, said: Sentence, *, sure: bool) -> Intent:
    if said.moment.name in INTRODUCTIONS and (name := lone_name(said.text)):
        return Intent("join", said.speakers, name=name, sure=False)
    if said.moment.proposal and said.tokens[0].word in ("no", "nope", "nah", "not"):
        return replace(intent, command="no")
    if said.addressed:
        return intent if sure else replace(intent, command="unclear")
    return replace(intent, sure=sure)


def _acted_on(
    intent: Intent, said: Sentence, chance: float, of_arguments: float, *, invited: bool
) -> Intent | None:
    """None if the sentence is to be ignored."""
    command, memory = intent.command, said.situation.memory
    if command == "retract":
        return _taking_back(intent, said, sure=chance > _SURE_CHANCE_OF_A_REPLY)
    if said.addressed and command.split()[0] in _CHANGES and _is_refused(said):
        return replace(intent, command="nothing")
    if mended := _as_a_change_of_player(intent, said):
        return None if memory.granted else mended
    if _insists(intent, said) or not (invited or _could_be_meant(intent, said)):
        return None
    if "time" in intent.about and command in ("hint", "cannot") and not memory.clue_is_open:
        return replace(intent, command="more-time")
    is_an_introduction = f"my name is {normalise(intent.name or '?')} " in f"{normalise(said.text)} "
    if is_an_introduction and said.moment.name in INTRODUCTIONS:
        return intent
    if command == "cannot":
        return intent if chance > _SURE_CHANCE_IF_HARMLESS else None
    declines = (command, said.moment.name) == ("no", "confirm")
    if command in _BRIEF or (invited and (command in (*QUESTIONS, "several") or declines)):
        return replace(intent, sure=chance > _SURE_CHANCE_IF_HARMLESS or "time" in intent.about)
    sure = chance * of_arguments > _sure_chance(said, invited=invited) and not intent.strangers
    return replace(intent, sure=sure and _needs_no_asking(intent, said, invited=invited))


def _sure_chance(said: Sentence, *, invited: bool) -> float:
    # A question that wants a yes or a no leaves little else to mean.
    if invited and said.moment.name == "confirm":
        return _SURE_CHANCE_OF_A_REPLY
    # Little that is overheard is done unasked, and a newcomer's name is always said back.
    is_cheap = not invited or said.moment.name in INTRODUCTIONS
    return _SURE_CHANCE if is_cheap else _SURE_CHANCE_IF_COSTLY


def _equivalents(said: Sentence, reading: Reading) -> dict[str, str]:
    """Meanings that come to the same as another just now, and so add to its chance."""
    proposal, memory = said.moment.proposal, said.situation.memory
    if said.moment.name == "paused":
        return {"retract": "resume", "cancel": "resume"}
    if said.moment.name != "confirm":
        return (
            {"cancel": "retract"}
            if memory.granted and "cancel" not in INVITED.get(said.moment.name, ())
            else {}
        )
    replies = dict.fromkeys(_REFUSALS, "no")
    if proposal and "regret" in proposal.about:
        replies["retract"] = "yes"
    if proposal and proposal.command in _INTERRUPTIONS:
        replies["resume"] = "no"
    for meaning in (meaning for meaning, chance in reading.meanings.items() if chance > 0.01):
        intent = filled_in(meaning, said, reading)[0]
        if proposal and _asks_the_same(intent, proposal, said) and not _insists(intent, said):
            replies[meaning] = "nothing" if said.tokens[-1].mark == "?" and not _agrees(said) else "yes"
        elif proposal and _disputes(proposal, said) and _changes_nothing(intent, said):
            replies[meaning] = "no"
    return replies


def _agrees(said: Sentence) -> bool:
    return said.tokens[0].word in ("yes", "yeah", "yep")


def _insists(intent: Intent, said: Sentence) -> bool:
    """Whether a player is repeating their own claim, which does not confirm it."""
    proposal = said.moment.proposal
    if not proposal or intent.command not in ("award", "right") or _agrees(said) or said.addressed:
        return False
    return proposal.speakers == proposal.meant == intent.meant == said.speakers


def _as_a_change_of_player(intent: Intent, said: Sentence) -> Intent | None:
    """After "Bo is leaving", "sorry, I mean Cy" is about that, and not about the last ruling."""
    request = said.moment.proposal or said.situation.memory.request
    if not request or not request.meant or request.command in CORRECTIONS or not intent.meant:
        return None
    only_names = all(token.kind != "word" or token.word in _MENDING for token in said.tokens)
    if intent.command not in CORRECTIONS or not only_names:
        return None
    return replace(request, meant=intent.meant, named=intent.named, sure=False)


def _disputes(intent: Intent, said: Sentence) -> bool:
    was_corrected = said.situation.memory.overruled is not None
    return intent.command in CORRECTIONS or (intent.command == "undo" and was_corrected)


def _asks_the_same(intent: Intent, proposal: Intent, said: Sentence) -> bool:
    commands, last = {intent.command, proposal.command}, said.situation.last_ruling
    if len(commands) > 1 and commands != {"award", "right"}:
        return False
    same_ruling = intent.command not in CORRECTIONS or (intent.ruling or last) == (proposal.ruling or last)
    details = ("name", "number", "game", "colour", "change")
    nothing_new = all(getattr(intent, each) in (None, getattr(proposal, each)) for each in details)
    # "It wasn't Bo" is an award too, to nobody in particular.
    same_players = set(intent.meant) <= set(proposal.meant) and (intent.meant or "award" not in commands)
    return same_ruling and nothing_new and not intent.strangers and bool(same_players)


def _is_about_the_topic(intent: Intent, said: Sentence) -> bool:
    return (intent.ruling or said.situation.last_ruling) == said.situation.memory.topic


def _changes_nothing(intent: Intent, said: Sentence) -> bool:
    winners = said.situation.memory.winners
    if winners is None or intent.strangers or not _is_about_the_topic(intent, said):
        return False
    if intent.command == "nobody":
        return not winners
    if intent.command == "tie":
        return len(winners) > 1 and set(intent.meant) <= set(winners)
    return intent.command in ("award", "right") and bool(winners) and intent.meant == winners


def _is_invited(intent: Intent, said: Sentence) -> bool:
    """A question about one correction invites another."""
    proposal = said.moment.proposal
    if proposal and _disputes(proposal, said) and intent.command in CORRECTIONS:
        return True
    return intent.command in INVITED.get(said.moment.name, ())


def _could_be_meant(intent: Intent, said: Sentence) -> bool:
    """Whether the game has anything that these overheard words could be about."""
    situation, memory = said.situation, said.situation.memory
    if intent.command not in QUESTIONS and company_of(situation.sides).supervised:
        return False
    if intent.command in CORRECTIONS:
        if intent.ruling == OPEN_CLUE:
            return intent.command == "right"
        # One word, such as "me", is an objection only in an argument.
        in_mind = (intent.ruling is not None or memory.fresh) and bool(said.tokens[1:] or memory.request)
        return in_mind and intent.ruling != NO_SUCH_RULING and not _changes_nothing(intent, said)
    if intent.command == "define":
        is_its_own_word = intent.name in situation.rulings.values() or (intent.name is None and memory.fresh)
        return is_its_own_word or (intent.name is not None and not memory.chatter)
    if intent.command in _ABOUT_THE_CLUE:
        return memory.clue_is_open and said.moment.name != "paused"
    return intent.command not in ("cannot", "cancel", "resume", "regulars")


def _is_refused(said: Sentence) -> bool:
    """The network is not trusted with a "don't" that governs the whole sentence."""
    words = [token for token in said.tokens if token.kind != "referee"]
    text = " ".join(token.word for token in words)
    return _CALLS_IT_OFF(text) or (_SAYS_DONT(text) and not any(token.mark for token in words[1:-1]))


def _needs_no_asking(intent: Intent, said: Sentence, *, invited: bool) -> bool:
    if intent.command not in CORRECTIONS:
        return invited or intent.command in _CHEAP
    # The referee's own question has said which ruling it is about.
    memory, answering = said.situation.memory, invited and said.moment.name in ("who", "did-you", "confirm")
    if not answering and may_name_another_ruling(said.tokens, intent.ruling):
        return False
    if intent.ruling == OPEN_CLUE and set(intent.meant) & set(said.speakers):
        return False
    request = None if memory.granted else memory.request
    seconded = request and request.speakers != said.speakers and _asks_the_same(intent, request, said)
    is_for_another = bool(seconded and intent.meant and said.speaker not in intent.meant)
    return invited or _concedes(intent, said) or is_for_another


def _concedes(intent: Intent, said: Sentence) -> bool:
    """Whether the winner is correcting their own ruling."""
    is_theirs = said.situation.memory.winners == said.speakers
    return intent.command in CORRECTIONS and is_theirs and _is_about_the_topic(intent, said)


def _taking_back(intent: Intent, said: Sentence, *, sure: bool) -> Intent:
    """Where that costs a place, anybody but the one who asked for it is asked first."""
    memory = said.situation.memory
    if not memory.request or not memory.granted:
        return replace(intent, command="cancel" if said.addressed else "nothing")
    command = "redo" if memory.request.command == "undo" else "undo"
    theirs = said.addressed or memory.request.speakers == said.speakers
    costly = memory.request.command.split()[0] in (*CORRECTIONS, "move", "undo")
    return replace(intent, command=command, about=frozenset({"regret"}), sure=sure and (theirs or not costly))
