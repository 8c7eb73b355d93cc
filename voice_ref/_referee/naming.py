"""The scenes in which a name is given, spelled or put right: in the lobby, and for a late-comer."""

from voice_ref._core import seating
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import players_of
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import lines
from voice_ref._language.letters import spelled
from voice_ref._language.names import as_name, is_spelling, says_nobody, spelled_name, typed_teams
from voice_ref._language.replies import protests
from voice_ref._language.text import same_name, word_count
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import gather_letters, inquire


def is_taken(ctx: Context, name: str) -> bool:
    return any(same_name(name, other) for other in players_of(ctx.roster.table))


def ask_name(ctx: Context, question: str) -> Scene[str | None]:
    """The name that is said, spelled or typed in reply. It may be "Nobody"."""

    def read(reply: Utterance) -> str | None:
        """Empty where a voice that may be the newcomer's said something, and no name could be made out."""
        is_a_players = len(reply.speakers) == 1 and reply.speakers[0] in ctx.players
        missed = ctx.voiced and not is_a_players and not ctx.understand(reply).addressed
        return _name_in(ctx, reply) or ("" if missed else None)

    name = yield from inquire(ctx, question, read, Prompt())
    return (yield from ask_spelling(ctx, lines.MISSED_YOUR_NAME, "")) if name == "" else name


def ask_spelling(ctx: Context, question: str, misheard: str) -> Scene[str | None]:
    """As `ask_name`, but it listens for letters, and waits for a child to find the next."""

    def read(reply: Utterance) -> Utterance | str | None:
        return reply if is_spelling(reply.text) else _name_in(ctx, reply)

    # A rare name can be taken for a commoner one. At its next spelling, only the letters count.
    was_spelled = ctx.dialogue.times_counted("spelled", misheard)
    listen = Listen(letters=True, misheard_name=None if was_spelled else misheard)
    reply = yield from inquire(ctx, question, read, Prompt(listen))
    if not isinstance(reply, Utterance):
        return reply
    letters = spelled((yield from gather_letters(ctx, reply, listen)))
    name = as_name(letters) if len(letters) > 1 else None
    ctx.dialogue.count("spelled", name)
    return name


def objection_to(ctx: Context, name: str, reply: Utterance) -> Intent | None:
    """If the reply says that the name is wrong."""
    if letters := spelled_name(reply.text):
        return Intent("rename", name=letters)
    intent = ctx.understand(reply, Moment("welcomed", subject=name))
    objects = intent.command in ("rename", "no") and (intent.sure or protests(reply.text))
    return intent if objects else None


def mend_name(ctx: Context, old: str, heard: str | None) -> Scene[str | None]:
    """Their name as it now stands, or None if there turns out to be nobody.

    A name that has been misheard once is likely to be misheard again, so it is then spelled.
    """
    new = heard
    if new is None or is_taken(ctx, new):
        new = yield from ask_spelling(ctx, lines.SPELL_YOUR_NAME, old)
    if new is None or is_taken(ctx, new):
        return old
    if says_nobody(new) or ctx.setup.remembers(old):
        # The voice that was recalled for that name is somebody else's.
        ctx.enrolment.rename(old, None)
    if says_nobody(new):
        ctx.current.seat(seating.without(ctx.roster.table, [old]))
        return None
    ctx.current.rename(old, new)
    return new


def _name_in(ctx: Context, reply: Utterance) -> str | None:
    if says_nobody(reply.text):
        return reply.text.title()
    intent = ctx.understand(reply, Moment("joining"))
    if not ctx.voiced and not intent.addressed and word_count(reply.text) <= 2:
        return next((as_name(team[0]) for team in typed_teams(reply.text) if team), None)
    return spelled_name(reply.text) or (intent.name if intent.command == "join" else None)
