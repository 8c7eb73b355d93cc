"""What children and grown-ups say in Blurt! Junior."""

from voice_ref._core.speech import Utterance
from voice_ref._games.junior.events import Verdict
from voice_ref._language.letters import spelled
from voice_ref._language.replies import is_declaration
from voice_ref._language.text import keywords, word_count

READY = ("ready", "we're ready", "done")
MARKS = ("right", "misspelled", "another word", "nothing")
has_no_answer = keywords("pass|nothing|no answer|dont know|didnt")
wrote_nothing = keywords("nothing|no answer|blank|didnt (know|write|put|get) (it|one|any\\w*)|didnt know$")
_READY = keywords("ready|reddy|done|finished")
_MATCHES = keywords("match(es)?|same|got it|perfect")
_DIFFERS = keywords("not|isnt|doesnt|different|wrong|but|except|missed|forgot")
_MISSPELLED = keywords(r"miss? ?spel\w+|nearly|almost|close|spel\w+ (it )?wrong")
_ANOTHER_WORD = keywords("another|different|nothing|blank|wrong")
_RIGHT = keywords("right|correct")


def spelling(reply: Utterance) -> Utterance | None:
    """The reply, if it is letters, a pass or a tap."""
    if reply.meaning:
        return reply
    letters = spelled(reply.text)
    return (
        reply
        if has_no_answer(reply.text) or (letters and 3 * len(letters) >= word_count(reply.text))
        else None
    )


def mark(reply: Utterance, agreed: bool | None) -> Verdict | None:
    """`agreed` is what it says as a yes or a no."""
    if _MISSPELLED(reply.text):
        return "misspelled"
    if agreed is False or _ANOTHER_WORD(reply.text):
        return "wrong"
    return "correct" if agreed or _RIGHT(reply.text) else None


def says_ready(reply: Utterance) -> bool:
    return _READY(reply.text) and is_declaration(reply.text)


def is_the_same(reply: Utterance, agreed: bool | None) -> bool | None:
    """Whether a child says that theirs matches. `agreed` is what it says as a yes or a no."""
    if agreed is False or _DIFFERS(reply.text) or _MISSPELLED(reply.text) or has_no_answer(reply.text):
        return False
    return True if agreed or _MATCHES(reply.text) else None
