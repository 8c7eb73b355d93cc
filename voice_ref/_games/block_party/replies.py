"""What players say in Block Party."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref._core.intent import Intent
from voice_ref._core.side import Side
from voice_ref._core.speech import Utterance
from voice_ref._language.replies import guess_in, is_declaration, means_everybody, number, who_is_ready
from voice_ref._language.text import keywords, normalise
from voice_ref._language.tokens import tokenise

# What the recogniser is told to expect.
READY = ("ready", "I'm ready", "we're all ready")
DONE = ("done", "finished")
BEST_BUILD = ("a tie", "mine")
NO_GUESS = ("pass", "hint")
STEAL = "steal"

wants_a_hint = keywords("hint")
hedges = keywords("(?<= )or(?= )")
is_put_as_a_guess = keywords(r"^(\w+ )?an? |(is (it|that)|its|thats|it is|like|be|guess|say) (an?|the|some) ")
is_a_verdict = keywords(
    "^(yes|yeah|yep|no|nope|correct|wrong|exactly|you got it|thats (it|right|wrong|not it))"
)
lacks_cards = keywords(
    r"(no|not|dont|havent|without|lost|need|wheres?|what|which)( \w+){0,4} cards?"
    r"|what( \w+){1,4} (build|make|pick)"
)
asks_about_blocks = keywords(
    r"legos?|duplo|(how many|what|which|no|dont have|havent|enough)( \w+){0,2} (blocks|cubes|bricks)"
)
_HAS_PICKED = keywords("ready|reddy|done|finished|(got|have) (one|it|mine)|picked|chosen")
_DREW = keywords("drew|drawn|draw|got|picked|turned|card|its|it is|ours|play|do|have")
_CHALLENGES = {
    "Teeny-Weeny": keywords(r"t[ei]+n\w+ ?w[ei]+n\w+"),
    "Make It Snappy": keywords("snappy"),
    "Tall Order": keywords("tall order"),
    "Chock-A-Block": keywords(r"cho\w+ ?[ao] ?block"),
    "Low Ink": keywords("low ?l?ink"),
    "Technicolour": keywords(r"tech\w* ?colou?r"),
}
_COLOUR = keywords(
    "(red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|gold|silver|beige|turquoise|teal|lime"
    "|navy|violet|lilac|cream|tan|maroon)s?"
)
says_tie = keywords("tie|tied|draw|same|both|level|equal")
_NOBODY = keywords("nobody|neither|none")


def names_a_thing(reply: Utterance) -> bool:
    """Whether it is a word or two, and nothing else."""
    return not reply.meaning and guess_in(reply, "") == normalise(reply.text)


def has_picked(reply: Utterance) -> bool:
    return _HAS_PICKED(reply.text) and is_declaration(reply.text) and not lacks_cards(reply.text)


def who_has_picked(
    reply: Utterance, waiting: Sequence[str], sides: Sequence[Side], *, typed: bool
) -> Sequence[str]:
    said = replace(reply, text=f"{reply.text} ready")
    return who_is_ready(said, waiting, sides, typed=typed) if has_picked(reply) else ()


def challenge_in(text: str, challenges: Sequence[str]) -> str | None:
    """The one that the table says it has drawn from the box."""
    return next((name for name in challenges if _CHALLENGES[name](text) and _DREW(text)), None)


def count_in(text: str, things: str) -> int | None:
    """Colours may be listed in place of a number, and blocks may be counted colour by colour."""
    named = {word.removesuffix("s") for word in normalise(text).split() if _COLOUR(word)}
    if named and things == "colours":
        return len(named)
    if len(named) > 1:
        return sum(token.number or 0 for token in tokenise(text)) or None
    return number(text) or None


def best_build(reply: Utterance, intent: Intent, builders: tuple[str, ...]) -> tuple[str, ...] | None:
    """`intent` is the reply as an answer to "who?"."""
    named = tuple(name for name in intent.meant or intent.named if name in builders)
    if not named and (means_everybody(reply.text) or (says_tie(reply.text) and len(builders) == 2)):
        return builders
    return named or (() if _NOBODY(reply.text) else None)
