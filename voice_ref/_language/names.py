"""Names, as people say, spell and type them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from voice_ref._core.seating import with_colour
from voice_ref._core.side import LONGEST_NAME, MOST_SIDES, PAWNS, Side, players_of, with_pawns
from voice_ref._language.letters import spelled
from voice_ref._language.lines import TEAM_TITLE
from voice_ref._language.replies import is_table_talk, names_in
from voice_ref._language.text import keywords, normalise, word_count

_SPELLED = re.compile(r"\b[a-z]( [a-z]){2,}\b")
_TEAM_MATE = re.compile(
    r"\b(?:(?:im|i am|be|ill play|ill go|is|team|teaming up)(?: \w+)? with|joins?|joining"
    r"|(?:put|move|add) \w+ (?:in|into|to|with)) (.+)"
    r"|\b(?:on|in|to) (.+?)s? team\b"
)
_INTRODUCTION = re.compile(
    r"(?i)(?:(?:hi|hello)\W+)?"
    r"(?:i['\u2019]?m|i am|my name(?: is|['\u2019]?s)|this is|call me|it(?: is|['\u2019]?s)(?: me,?)?)\s+(.+)"
)
_NOT_IN_A_LIST = keywords("me|i|im|us|we|the|my|our|kids|children|is|are|its|all|both")
# Whoever is called one of these is called the others too.
_FAMILY_NAMES = (
    "mum mummy mom mommy mam mammy mama",
    "dad daddy dada",
    "grandad granddad grandpa grampa gramps",
    "gran granny grandma",
    "nan nana nanna nanny",
    "aunt auntie aunty",
)
says_nobody = keywords("^(nobody|no one)$")
asks_for_the_regulars = keywords("^(the )?same as (last time|before|usual)$")
likes_something = keywords(r"(?<=. )i (really )?(like|love)")
makes_an_exception = keywords("but|except|without|apart|plus|too|also|as well|minus")
agrees_to_the_regulars = keywords("^(yes|yeah|yep)|same( as|,)?|usual")
leaves_out = keywords("without|except|apart|minus|no|not|isnt|arent|cant|away|gone")
is_all_of_us = keywords("(just|only) (me|us)|on my own|by myself|alone|all of us|thats (it|all|everyone)")


def as_name(written: str) -> str | None:
    """Its accents and capitals are kept. One in lower case is given capitals."""
    name = re.sub(r"['\u2019]s$", "", written).replace(".", "")
    name = re.sub(r"\b(\w) (?=\w\b)", r"\1", name)
    # A recogniser spells the name Ann as the commoner word.
    name = "Ann" if name in ("an", "and") else name
    if name.islower():
        initials = re.compile("[b-df-hj-np-tv-xz]{2}|[ao]j")
        titles = ("dr", "mr", "ms", "st")
        words = name.split()
        name = " ".join(w.upper() if initials.fullmatch(w) and w not in titles else w.title() for w in words)
    return name if normalise(name) and len(name) <= LONGEST_NAME else None


def ways_to_say(nickname: str) -> list[str]:
    word = normalise(nickname)
    return next((names.split() for names in _FAMILY_NAMES if word in names.split()), [word])


def is_a_name(text: str) -> bool:
    """Whether it can be said, shown, and typed before a colon."""
    return bool(normalise(text)) and text.isprintable() and ":" not in text and len(text) <= LONGEST_NAME


def colour_in(title: str) -> str | None:
    """The pawn that "Red team" or "The Blues" would expect."""
    return next((colour for colour in PAWNS if keywords(f"{colour}s?")(title)), None)


def spelled_name(text: str) -> str | None:
    """The name in "it's spelled A N N A"."""
    text = re.sub(r"\bdouble ([a-z])\b", r"\1 \1", normalise(text))
    found = _SPELLED.search(text)
    return as_name(found[0].replace(" ", "")) if found else None


def is_spelling(text: str) -> bool:
    """Whether it is mostly letters. "I'm Kay" and "a dog" are not."""
    letters = len(spelled(text))
    return letters > word_count(text) / 2


def lone_name(text: str) -> str | None:
    """Any word by itself may be somebody's name: Summer, or Bear. In "Kwame. Pizza." it is the first."""
    word, *rest = re.split(r"[.,!] ", text.strip(" .!"))
    if any(is_table_talk(normalise(part)) or word_count(part) > 2 for part in rest):
        return None
    return as_name(word) if word.isalpha() and not is_table_talk(normalise(word)) else None


def listed_names(text: str) -> list[str]:
    """The names in "Siobhan, José and the kids", as far as they stand by themselves."""
    parts = [part.strip(" .!?") for part in re.split(r",|\band\b", text)]
    alone = [part for part in parts if 0 < len(part.split()) <= 2 and not _NOT_IN_A_LIST(part)]
    return [name for part in alone if part.istitle() or part.isupper() if (name := as_name(part))]


def team_mate_in(text: str, sides: Sequence[Side]) -> str | None:
    """The player in "I'm with Bo" or "Di joins Bo's team"."""
    found = _TEAM_MATE.search(normalise(text))
    return next(iter(names_in(found[1] or found[2], sides) if found else ()), None)


def respelled(text: str, sounds: Mapping[str, str]) -> str:
    """With each name written as it sounds."""
    names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    return re.sub(rf"\b({names})\b", lambda found: sounds[found[0]], text) if sounds else text


def named_teams(teams: Sequence[Sequence[str]], titles: Sequence[str]) -> tuple[Side, ...]:
    """A class's. A team with no name is called after its pawn, and one named after a colour has that pawn."""
    merged = ([name for team in teams[n::MOST_SIDES] for name in team] for n in range(MOST_SIDES))
    sides = with_pawns(filter(None, merged))
    for side, title in zip(sides, titles, strict=False):
        if colour := colour_in(title):
            sides = with_colour(sides, side.players[0], colour)
    return tuple(
        replace(side, title=title or TEAM_TITLE.format(side.colour.capitalize()))
        for side, title in zip_longest(sides, titles)
    )


def teams_in(text: str, sides: Sequence[Side]) -> tuple[str, ...]:
    """The pawns of the class's teams that are named, by their title or their colour."""
    names = normalise(" ".join(players_of(sides))).split()
    return tuple(
        side.colour
        for side in sides
        if side.title
        if keywords(re.escape(normalise(side.title)))(text)
        or (keywords(f"{side.colour}s?")(text) and side.colour not in names)
    )


def with_captains(text: str, sides: Sequence[Side]) -> str:
    """With the name of each of a class's teams replaced by its captain's."""
    for side in (side for side in sides if side.title):
        title = re.escape(side.title)
        captain = side.players[0].replace("\\", "")
        text = re.sub(rf"(?i)\b(the )?{title} were\b", f"{captain} was", text)
        text = re.sub(rf"(?i)\b(the )?{title}\b", captain, text)
    return text


def typed_teams(line: str) -> list[list[str]]:
    """The names in `Ann`, `Ann: hello`, `I'm Ann, and I like cake` or `Ann, Bo+Cy`."""
    if ":" not in line and (found := _INTRODUCTION.fullmatch(line)):
        name = as_name(re.split(r",|!| and | from | here", found[1])[0].strip())
        return [[name] if name else []]
    teams = [[name.strip() for name in team.split("+")] for team in line.partition(":")[0].split(",")]
    return [[name for name in team if normalise(name) and len(name) <= LONGEST_NAME] for team in teams]


def typists_in(label: str, sides: Sequence[Side]) -> list[str]:
    """The players in `Ann+Bo`; none if any is unknown."""
    found = [_typist(name, sides) for name in re.split(r"[+,&]", label)]
    return list(filter(None, found)) if all(found) else []


def _typist(label: str, sides: Sequence[Side]) -> str | None:
    """By name, by pawn, or by a beginning that only one name has."""
    wanted, players = normalise(label), players_of(sides)
    exact = [name for name in players if name.casefold() == label.strip().casefold()]
    exact = exact or [name for name in players if normalise(name) == wanted]
    exact = exact or [side.players[0] for side in sides if wanted in (side.colour, normalise(side.name))]
    if exact:
        return exact[0]
    begun = [name for name in players if wanted and normalise(name).startswith(wanted)]
    return begun[0] if len(begun) == 1 else None
