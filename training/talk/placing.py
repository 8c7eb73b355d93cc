"""The stories in which a row would mean the same. Each is listed as often as it should come up."""

from voice_ref._language.text import keywords
from voice_ref._language.understanding.references import CORRECTIONS

NAMING = ("join", "rename", "pronounce", "define", "topic")
is_addressed = keywords("ref|referee")

_QUIET = ("clue", "clue", "won", "won", "missed", "guessed", "echoed", "tied", "recorrected")
_PLAY = (*_QUIET, "chatting", "chatting")
_ARGUING = ("claimed", "pleaded", "corrected", "regretted", "confirm", "offered")
_QUESTIONS = ("who", "did-you", "takeover", "bidding", "roll", "over", "choosing", "guessing")
_ANY_TIME = (*_PLAY * 3, "paused", *_QUESTIONS)
_JOINING = ("joining", "name-check")


def stories_of(row):
    moment = row.moment
    meaning = row.means.split()[0]
    addressed = is_addressed(row.says)
    length = len(row.says.split())
    if moment == "overheard":
        # A short line, such as "pardon?", is table talk only where somebody else has just spoken.
        elsewhere = (*_PLAY, "paused", "paused", *_ARGUING, "guessing") if length > 3 else ()
        return ("chatting",) * 12 + elsewhere
    if moment == "any":
        # "Don't stop, referee" is a second thought, where stopping has been asked for.
        arguing = () if addressed and meaning == "nothing" else _ARGUING * 2
        joining = _JOINING if meaning not in NAMING and (addressed or meaning == "nothing") else ()
        return _ANY_TIME + arguing + joining
    if moment in _JOINING:
        return _JOINING if meaning in ("colour", "team", "pronounce") else (moment, "name-check")
    if moment in ("confirm", "did-you", "who", "who-is"):
        return _of_a_reply(moment, meaning, length)
    if moment in ("clue", "won", "missed"):
        return _in_play(row, meaning, addressed)
    if moment in ("choosing", "over") and meaning in ("game", "rules", "score"):
        return (moment, "choosing", "over")
    if moment == "chatting" and meaning != "nothing":
        return (*_PLAY, "chatting", "chatting")
    if moment == "paused" and addressed and meaning != "resume":
        return ("paused",) * 8 + _PLAY
    return (moment,)


def _of_a_reply(moment, meaning, length):
    if moment in ("did-you", "confirm") and meaning in ("yes", "no", "cancel"):
        did_you = 0
        if moment == "did-you":
            did_you = 4
        elif length < 4:
            did_you = 1
        who = ("who",) if meaning == "cancel" else ()
        return ("did-you",) * did_you + ("confirm", "confirm", "offered") + who
    if moment == "confirm" and meaning in CORRECTIONS:
        return ("offered", "offered", "claimed")
    return {
        "confirm": ("confirm", "confirm", "offered"),
        "who-is": ("who-is", "who-is", "who"),
        "who": ("who",) * 5 + ("who-is",),
        "did-you": ("did-you",) * 5,
    }[moment]


def _in_play(row, meaning, addressed):
    moment = row.moment
    if moment != "clue" and meaning in CORRECTIONS:
        after = ("echoed", "recorrected", "claimed", "offered", "takeover", "over") if moment == "won" else ()
        return (moment,) * 6 + after + after[:2] + ("chatting", "roll")
    if meaning in ("nothing", "last-answer") or "{" in row.says:
        open_clue = ("clue", "guessed") if moment == "clue" else ()
        return (moment,) * 3 + ("won", "missed", "echoed", "recorrected", "chatting") + open_clue
    if meaning == "repeat" and not addressed:
        # After other talk, a bare "what was that?" is seldom for the referee.
        return (*_QUIET * 2, "chatting", "confirm")
    if meaning in ("skip", "hint", "more-time"):
        return (*_QUIET * 2, "chatting", "confirm", "chatting", "chatting", "chatting")
    return _ANY_TIME + _ARGUING
