"""Says a row in a setting that fits it. The game's state gives what each pointer should choose."""

import re
from dataclasses import replace
from typing import NamedTuple

from training.talk.placing import NAMING, is_addressed, stories_of
from training.talk.rows import PLAYERS, things, without_wake_word
from voice_ref._core.intent import NO_SUCH_RULING, OPEN_CLUE
from voice_ref._language.text import keywords, normalise
from voice_ref._language.understanding.arguments import ABOUT_A_PLAYER
from voice_ref._language.understanding.memory import Memory
from voice_ref._language.understanding.references import CORRECTIONS
from voice_ref._language.understanding.sentence import UNSAID, Sentence, unsaid

_PLAINLY_MEANT = ("award", "tie", "nobody", "pause", "score", "repeat", "last-answer", "last-clue")
_PLAINLY_MEANT += ("hint", "skip")
_RELATIONS = "wife husband son daughter brother sister mother father granddaughter grandson cousin friend"
_RELATIONS += " neighbour"
_FAMILY = """Mum Mummy Mom Mommy Mam Mama Dad Daddy Papa Pa Pops Grandad Grandpa Gramps Grandma Nan Nanny
Nonna Nonno Oma Opa Abuela Abuelo Bubbe Dadi Auntie Uncle Sis Bro Kiddo Poppet Bear Champ Bunny Boo Pip Lulu
Jojo Els Fran Davey Sal Mo Kit Bea""".split()  # noqa: SIM905
_PLACES = ("the first one", "clue one", "the first clue", "question one", "two clues ago")
_PLACES += ("the one before last",)
_SAYS_WHEN = keywords("last|just|this|now")
_OF_ONESELF = keywords("i|im|me|my|mine|am|ill|id|ive|we|us")


class Example(NamedTuple):
    said: Sentence
    meaning: str
    # For each pointer that matters: what it may choose, and which of those are right.
    pointers: dict
    # For a tie: each choice's player or word, and those of them who tied.
    among: tuple | None
    # For each word that may be a nickname, the same as for a pointer.
    owners: dict


def example(row, settings, rng, misheard, newcomers):
    """None if nothing is left of it. `misheard` changes a sentence as the recogniser might."""
    story = rng.choice(stories_of(row))
    row = _otherwise_addressed(row, rng)
    usual = row.moment not in ("any", "overheard", "clue", "chatting", "paused")
    setting = rng.choice(settings[story, usual])
    meaning, _, rest = row.means.partition(" ")
    rest, _, which = (part.strip() for part in rest.partition("@"))
    situation = setting.situation
    words = setting.words | {"nick": rng.choice(_FAMILY), "thing": rng.choice(things())}
    ruling = {"earlier": setting.earlier, "open": OPEN_CLUE}.get(which, which or "topic")
    if meaning in CORRECTIONS:
        words, ruling = _other_ruling(row, words, ruling, setting, rng)
    if is_addressed(row.says) and "{" not in row.says and rng.random() < 0.15:
        # In Junior and Block Party a ruling has no winner.
        situation = replace(situation, memory=Memory(rng.random() < 0.5, situation.last_ruling))
    says, rest = _other_names(row.says.format_map(words), meaning, rest.format_map(words), rng, newcomers)
    text = _as_written(misheard(says, rest), rng)
    speaker = row.speaker
    if row.moment in ("who", "did-you") and speaker == rest and rest in says and rng.random() < 0.5:
        # In "that was me, Omar" the name is surer than the voice.
        speaker = rng.choice(PLAYERS)
    said = Sentence.of(text, (speaker,) if speaker else (), setting.moment, situation)
    if not said.tokens:
        return None
    return _labelled(said, row.means if meaning == "game" else meaning, rest, ruling)


def _otherwise_addressed(row, rng):
    """What is plainly about the game means the same with the wake word or without."""
    meaning = row.means.split()[0]
    chance = rng.random()
    if row.moment in ("any", "joining", "name-check") and meaning not in _PLAINLY_MEANT:
        return row
    if not is_addressed(row.says):
        calls = chance < 0.1 and meaning not in ("nothing", "guess")
        return row._replace(says=rng.choice(("Ref, ", "Referee, ")) + row.says) if calls else row
    is_plain = meaning in _PLAINLY_MEANT and len(row.says.split()) > 5
    return row._replace(says=without_wake_word(row.says)) if is_plain and chance < 0.35 else row


def _other_ruling(row, words, ruling, setting, rng):
    """A word may name an earlier ruling than its writer meant, or none. A place may stand for it."""
    if ruling == "topic" and "{last}" in row.says:
        ruling = "last"
        if (
            "{earlier}" not in row.says
            and not _SAYS_WHEN(row.says.replace("{last}", ""))
            and rng.random() < 0.25
        ):
            return words | {"last": words["earlier"]}, setting.earlier
    elif ruling == setting.earlier and rng.random() < 0.2:
        if is_addressed(row.says) and rng.random() < 0.7:
            return words | {"earlier": rng.choice(things())}, NO_SUCH_RULING
        if not re.search(r"(?i)(the|said|saying|word|shouted) \{earlier", row.says):
            return words | {"earlier": rng.choice(_PLACES)}, "marked"
    return words, ruling


def _other_names(says, meaning, rest, rng, newcomers):
    """Another newcomer, another nickname, or a family's own name for a player."""
    if meaning in ("join", "rename") and rest not in (*PLAYERS, "?") and rng.random() < 0.5:
        swaps = {rest: rng.choice(newcomers)}
    elif meaning == "nickname" and rng.random() < 0.6:
        nicknames = re.findall(r"=([^+]+)", rest)
        swaps = dict(zip(nicknames, rng.sample(_FAMILY + newcomers[::20], len(nicknames)), strict=True))
    elif meaning == "award" and rest in says and rng.random() < 0.04:
        described = f"{rng.choice(('my', 'your', 'his', 'her'))} {rng.choice(_RELATIONS.split())}"
        return says.replace(rest, described), "?"
    elif rng.random() < {"award": 0.12, "tie": 0.12, "nothing": 0.05}.get(meaning, 0.02):
        named = [name for name in PLAYERS if name in says]
        swaps = dict(zip(rng.sample(named, len(named)), rng.sample(_FAMILY, rng.randint(1, 2)), strict=False))
    else:
        swaps = {}
    for old, new in swaps.items():
        if re.search(whole := rf"\b{re.escape(old)}\b", says):
            says = re.sub(whole, new, says)
            rest = re.sub(whole, new, rest)
    return says, rest


def _as_written(says, rng):
    """Typists and some recognisers use no capitals or punctuation."""
    chance = rng.random()
    if chance < 0.15:
        return normalise(says)
    return re.sub(r",|[.!?]$", "", says) if chance < 0.3 else says


def _labelled(said, meaning, rest, ruling):
    pointers = {}
    among = None
    owners = {}
    everything = range(len(UNSAID) + len(said.tokens))
    words = {at: token.word for at, token in said.other_words().items()}
    players = said.players(by_pawn=meaning != "colour")
    if meaning in ABOUT_A_PLAYER:
        name = rest.rpartition(" ")[0] if meaning in ("move", "colour") else rest
        pointers["player"] = [*players, *words], _choices_of(name, players, words)
    if meaning == "tie":
        named = [*filter(None, map(said.player_of, said.tokens)), *[said.speaker] * _OF_ONESELF(said.text)]
        tied = rest.split("+") if rest else named
        groups = {at: name for at, name in players.items() if name} | words
        among = (
            groups,
            {groups[at] for name in tied for at in _choices_of(name, players, words) if at in groups},
        )
    if meaning in CORRECTIONS:
        pointers["ruling"] = list(said.rulings()), _rulings(said, ruling)
    if meaning in ("move", "bid", "roll"):
        meaning, number = _number(said, meaning, rest.rpartition(" ")[2])
        numbers = said.numbers()
        right = [at for at, value in numbers.items() if value == number]
        pointers["number"] = (
            list(numbers),
            [at for at in right if at >= len(UNSAID)] or right or [unsaid("nothing")],
        )
    if meaning == "colour":
        colours = [at for at, token in enumerate(said.tokens, len(UNSAID)) if token.word == rest.split()[-1]]
        pointers["first"] = everything, colours or [unsaid("nothing")]
    if meaning in NAMING:
        first, last = _span(said, rest, meaning)
        pointers |= {"first": (everything, first), "last": (everything, last)}
    if meaning == "nickname":
        told = {normalise(nickname): name for name, nickname in re.findall(r"([^+=]+)=([^+]+)", rest)}
        for at, word in words.items():
            owner = told.get(word) or told.get(word.removesuffix("s"), "?")
            owners[at - len(UNSAID)] = list(players), _choices_of(owner, players, {})
    return Example(said, meaning, pointers, among, owners)


def _choices_of(name, players, words):
    """Their name, if it was said. Otherwise any part that they have in the talk."""
    theirs = [at for at, player in players.items() if player == name]
    theirs += [
        at for at, word in words.items() if normalise(name) in (word, word.removesuffix("s")) and name != "?"
    ]
    if any(at >= len(UNSAID) for at in theirs):
        return [at for at in theirs if at >= len(UNSAID) or at == unsaid("speaker")]
    return theirs or [unsaid("nothing")]


def _rulings(said, ruling):
    choices = said.rulings()
    last = said.situation.last_ruling
    marked = [at for at, token in enumerate(said.tokens, len(UNSAID)) if token.ruling is not None]
    if ruling == "marked":
        return marked or list(choices)
    if ruling == NO_SUCH_RULING:
        return [at for at in said.other_words() if at not in marked] or list(choices)
    if ruling in ("topic", "last", "before"):
        ruling = choices[unsaid("nothing" if ruling == "topic" else ruling)]
        if ruling == NO_SUCH_RULING:
            return [unsaid("before")]
    right = [at for at, choice in choices.items() if (choice or last) == (ruling or last)]
    by_its_word = [at for at in right if at in marked]
    # A word that was misheard leaves nothing to learn.
    return by_its_word or right or list(choices)


def _number(said, meaning, written):
    number = abs(int(written))
    lowest = said.moment.lowest_bid
    if (
        meaning == "bid"
        and written[0] != "-"
        and number < lowest
        and number not in (t.number for t in said.tokens)
    ):
        written = "-"
        number = lowest - number
    return meaning + {"+": " up", "-": " down"}.get(written[0], ""), number


def _span(said, name, meaning):
    """The places of its first word, and of its last."""
    tokens = said.tokens
    wanted = normalise(name).replace(" ", "")
    if meaning == "join" and name == said.speaker and all(token.player != name for token in tokens):
        return [unsaid("speaker")], [unsaid("speaker")]
    spans = [
        (len(UNSAID) + first, len(UNSAID) + last)
        for first in range(len(tokens))
        for last in range(first, min(len(tokens), first + 12))
        if wanted and "".join(token.word for token in tokens[first : last + 1]) in (wanted, f"{wanted}s")
    ]
    return map(list, zip(*spans or [(unsaid("nothing"),) * 2], strict=True))
