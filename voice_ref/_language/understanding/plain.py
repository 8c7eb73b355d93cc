"""Sentences that are a command or a reply and nothing else. Scripts and buttons rely on these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voice_ref._language.tokens import Token, tokenise
from voice_ref._language.understanding.situation import Situation

_PADDING = re.compile(
    r"^((hey|hi|ok|okay|oh|um|uh|er|so|no|sorry|excuse me|mr|please|lets|(can|could) (you|we)( have)?)( |$))+"
    r"|( (please|now|thanks))+$"
)
_ANY_NAME = (
    r"(?!(?:some(?:one|body)|it|that|this|me|us|he|she|him|her|them|who|every(?:one|body))\b)(?:NAME|[a-z]+)"
)
_SWITCH = "(give us|lets have|turn on|turn off|play with|play without|with|without|no|use|a|the) "
_YES_OR_NO = {
    "yes": "y|uh huh|mm?h?m hmm?|(yes|yeah|yep|yup)( (please|it (is|was|does)|thats (it|right|correct)))?",
    "no": "n|(no|nope)( (thanks|it (isnt|wasnt|doesnt)|its not|thats (wrong|not it|not right)))?",
}
_NEVER_MIND = {"cancel": "((oh|no) )?(never ?mind|forget it|cancel|leave it)"}
_WHO = {
    "award": "((no|know|hey|oi|wait) )*((it|that) was )?(NAME|me|me NAME)( first)?|(NAME|i) (was|did)",
    "nobody": "nobody|no one|neither",
    "tie": "(it was )?((a )?tie|both( of (us|them))?)|NAME( NAME)* and NAME",
}
_REPLIES = {
    "welcomed": {"team": "(im|i am|ill play|ill go) with NAME"},
    "joining": _NEVER_MIND | {"regulars": "(the )?same as (last time|before|usual)"},
    "confirm": _YES_OR_NO | _NEVER_MIND,
    "did-you": _YES_OR_NO | _WHO,
    "who": _WHO | _NEVER_MIND,
    "takeover": _YES_OR_NO | {"challenge": "NAME"},
    "guessing": {
        "pass": "((i|ill|um) )?(pass|give up)( please)?|((ive|i have|i) )?(no idea|dont know|dunno)"
    },
    "bidding": {"bid": "(i bid |(i can|ill) (do|name|get) it in )?NUMBER( words?)?", "pass": "pass"},
    # "Rolled a" and "roll to" sound the same.
    "roll": {"roll": "((i|we) (rolled|roll|roll to|roll the|got) |its |(it|that) was )?(a )?NUMBER"},
    "choosing": {"start": "go|start|play|begin|ready|ok|okay|yes|no|nothing|fine|thats (all|it)"},
    "over": {"again": f"{_YES_OR_NO['yes']}|(play )?again", "stop": _YES_OR_NO["no"]},
    "paused": {"resume": "carry on|continue|resume|unpause|play on"},
}


@dataclass(frozen=True, kw_only=True)
class Wording:
    """How a command is said."""

    name: str
    # Help, the key menu and the recogniser get the first. Bo stands for any player.
    examples: tuple[str, ...] = ()
    # A regular expression for other whole sentences, normalised, with NAME for a player and NUMBER for one.
    # WHO is a name that may be new.
    plainly: str = ""


def plain_reply(tokens: Sequence[Token], moment: str) -> str | None:
    text = _outline(tokens)
    return next((reply for reply, ways in _REPLIES.get(moment, {}).items() if re.fullmatch(ways, text)), None)


def plain_command(tokens: Sequence[Token], commands: Sequence[Wording], situation: Situation) -> str | None:
    if not (text := _bare(tokens)):
        return "attend"
    words = _PADDING.sub("", " ".join(token.word for token in tokens if token.kind != "referee"))
    if any(re.fullmatch(f"(play |switch to )?(blurt )?({game.called})", words) for game in situation.games):
        return "game"
    if any(re.fullmatch(f"what(s| is) ({game.called})", words) for game in situation.games):
        return "rules"
    for command in commands:
        examples = (_bare(tokenise(example, ("Bo",))) for example in command.examples)
        if text in examples or _pattern(command).fullmatch(text):
            return command.name
    choices = "|".join(choice.pattern for choice in situation.choices)
    option = f"({_SWITCH})?({choices})( clues| questions| words| rules| on| off)?"
    return "options" if re.fullmatch(f"{option}( (and|but) {option})*", words) else None


def plain_name(tokens: Sequence[Token], commands: Sequence[Wording]) -> Token | None:
    """The word that stands for WHO in a plain command."""
    words, outline, text = [t for t in tokens if t.kind != "referee"], _outline(tokens), _bare(tokens)
    for found in filter(None, (_pattern(command).fullmatch(text) for command in commands)):
        for group, name in found.groupdict().items():
            if name:
                return words[outline.count(" ", 0, outline.index(text) + found.start(group))]
    return None


def _pattern(command: Wording) -> re.Pattern[str]:
    return re.compile(re.sub("WHO", lambda at: f"(?P<who{at.start()}>{_ANY_NAME})", command.plainly))


def _bare(tokens: Sequence[Token]) -> str:
    return _PADDING.sub("", _outline(tokens))


def _outline(tokens: Sequence[Token]) -> str:
    stand_ins = {"player": "NAME", "colour": "NAME", "number": "NUMBER"}
    return " ".join(stand_ins.get(token.kind, token.word) for token in tokens if token.kind != "referee")
