"""Asks the table who: who said an answer that can no longer be given away, or whom a command is about."""

from collections.abc import Sequence
from typing import NamedTuple

from voice_ref._core.events import Nicknamed
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.options import GameOptions
from voice_ref._core.side import Side, listed, players_of
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import lines, replies
from voice_ref._language.text import capitalised, sentences
from voice_ref._referee.buttons import A_TIE, NOBODY, naming, yes_and_no
from voice_ref._referee.context import Context
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import RIVAL_REPLY_SECONDS, Reply, ask_for, gather, inquire

# A reply of "me" in a voice that could not be placed.
_SOMEBODY = ("",)
# More names than this take longer to read out than they save.
_MOST_NAMED = 3
_NAMING = ("award", "right", "tie")


class Named(NamedTuple):
    # Empty for "nobody". None if the table does not say.
    players: tuple[str, ...] | None
    # If not, it was "me" in a voice that is only the likeliest.
    sure: bool = True


def who_question(answer: str, suspects: Sequence[str], *, raced: bool) -> str:
    """The answer was surely said."""
    if len(suspects) == 1:
        return lines.DID_YOU_SAY.format(suspects[0], answer)
    few = lines.WHO_SAID_FIRST if raced else lines.WHO_SAID
    line = lines.WHO_OF_MANY if len(suspects) > _MOST_NAMED else few
    return line.format(capitalised(answer), listed(suspects, "or"))


def reveal_question(answer: str, suspects: Sequence[str]) -> str:
    """The answer may have been said."""
    several = lines.REVEAL_TO_ALL if len(suspects) > _MOST_NAMED else lines.REVEAL_TO_SOME
    return (lines.REVEAL_TO_ONE if len(suspects) == 1 else several).format(answer, listed(suspects, "or"))


def ask_players(
    ctx: Context, question: str, *, fewest: int = 1, among: Sequence[Side] = (), everybody: Sequence[str] = ()
) -> Scene[tuple[str, ...]]:
    """Those who are named in reply; none if the table does not say, or says "never mind".

    The buttons are for those `among`, and "all" means `everybody`.
    """
    sides = among or ctx.sides
    moment = Moment("who")
    players = players_of(sides)
    chosen: tuple[str, ...] = ()

    def read(reply: Utterance) -> tuple[str, ...] | None:
        intent = ctx.understand(reply, moment)
        if 1 < fewest <= len(everybody) and not intent.named and replies.means_everybody(reply.text):
            return tuple(everybody)
        if intent.command in ("cancel", "nobody"):
            return ()
        names_them = intent.command in (*_NAMING, "team") and (intent.sure or len(intent.meant) > 1)
        enough = intent.tapped or len({*chosen, *intent.meant}) >= fewest
        named = tuple(name for name in intent.meant if name in (*players, *ctx.players))
        return named if names_them and intent.meant and enough else None

    # A tap names one at a time.
    while len(chosen) < fewest:
        buttons = tuple(naming(sides, set(players) - set(chosen)))
        prompt = Prompt(Listen(phrases=(*players, replies.ME)), buttons=buttons, moment=moment)
        named = yield from inquire(ctx, question, read, prompt)
        if not named:
            return ()
        chosen = tuple(dict.fromkeys((*chosen, *named)))
        question = lines.AND_WHO_ELSE
    return chosen


def ask_who_is(ctx: Context, opening: str, intent: Intent) -> Scene[tuple[str, ...]]:
    """All who are meant, once the table has said who each stranger is. That is remembered."""
    players = list(intent.meant)

    def read(reply: Utterance) -> tuple[str, ...] | None:
        said = ctx.understand(reply)
        if replies.protests(reply.text) or said.command == "nobody":
            return ()
        named = tuple(name for name in said.meant if name not in players)
        return named if len(named) == 1 else None

    for stranger in intent.strangers:
        listen = Listen(phrases=(*ctx.players, replies.ME))
        prompt = Prompt(listen, buttons=tuple(naming(ctx.sides, ctx.players)), moment=Moment("who"))
        named = yield from inquire(ctx, sentences(opening, lines.WHO_IS.format(stranger)), read, prompt)
        if not named:
            return ()
        ctx.current.record(Nicknamed({stranger: named[0]}))
        players = [*players, *named]
        opening = ""
    return tuple(players)


def ask_who(ctx: Context, question: str, suspects: Sequence[str]) -> Scene[Named]:
    """Everyone who is named or owns up."""
    phrases = (*ctx.players, *replies.WHO_SAID_IT)
    buttons = (*naming(ctx.sides, suspects), A_TIE, NOBODY)
    if len(suspects) == 1:
        phrases = ("yes", "no", *phrases)
        buttons = yes_and_no()
    moment = Moment("did-you", subject=suspects[0]) if len(suspects) == 1 else Moment("who")
    for line in (question, lines.WHO_IS_THAT):
        wanted = (*_NAMING, "nobody", "yes", "no")
        prompt = Prompt(Listen(phrases=phrases, names=tuple(suspects)), buttons=buttons, moment=moment)
        first = yield from ask_for(ctx, line, wanted, prompt)
        if first and first.intent.strangers:
            return Named((yield from ask_who_is(ctx, "", first.intent)) or None)
        if first is None or not (named := _named_by(first, suspects)):
            return Named(None if first is None else ())
        if first.intent.tapped:
            return Named(named)
        later = yield from gather(ctx, first.heard.end, RIVAL_REPLY_SECONDS, longest=2)
        others = [Reply(heard, ctx.understand(heard, moment)) for heard in later]
        if (named := _with_rivals(ctx, first, named, others, suspects)) != _SOMEBODY:
            return Named(named)
        likeliest = [name for name in first.heard.speakers if name in suspects][:1]
        if likeliest and _owns_up(first.intent) and GameOptions.of(ctx.current.options).asking != "often":
            return Named(tuple(likeliest), sure=False)
        moment = Moment("who")
        buttons = tuple(naming(ctx.sides, ctx.players))
        suspects = ctx.players
    return Named(None)


def _owns_up(intent: Intent) -> bool:
    return intent.command in ("award", "right") and not intent.named and "speaker" in intent.about


def _with_rivals(
    ctx: Context, first: Reply, named: tuple[str, ...], others: Sequence[Reply], suspects: Sequence[str]
) -> tuple[str, ...]:
    """Several may say "me" at once, and those whom the question was about then play a tie-break."""
    owned_up = _owns_up(first.intent)
    for other in others:
        heard, intent = other
        meant = intent.meant if intent.command in _NAMING else ()
        at_once = heard.start < first.heard.end
        if meant and owned_up and not _owns_up(intent) and (not at_once or "speaker" in intent.about):
            # "That was me... Bo" is one reply, and its name is surer than its voice.
            named = meant
        elif meant:
            named += meant
        elif owned_up and heard.speakers != named and (_owns_up(intent) or (at_once and heard.speakers)):
            named += _likely(other, suspects)
    if len(set(named)) > 1 and _SOMEBODY[0] in named:
        named += _likely(first, suspects)
    known = tuple(dict.fromkeys(name for name in named if name in ctx.players))
    return known if len(known) > 1 or (known and _SOMEBODY[0] not in named) else _SOMEBODY


def _likely(reply: Reply, suspects: Sequence[str]) -> tuple[str, ...]:
    if speakers := tuple(name for name in reply.heard.speakers if name in suspects):
        return speakers
    return tuple(suspects) if _owns_up(reply.intent) else ()


def _named_by(reply: Reply, suspects: Sequence[str]) -> tuple[str, ...]:
    intent = reply.intent
    speakers = reply.heard.speakers
    if intent.command in ("nobody", "no"):
        return ()
    if intent.command == "tie" and len(intent.meant) < 2:
        # A tie needs two players, and only one is known. "Both" is also how "Bo" is misheard.
        return tuple(suspects) if len(suspects) > 1 else _SOMEBODY
    # A name is easily misheard as "me", so a "me" from somebody who was not asked about is not taken.
    if intent.meant and (
        intent.named or intent.tapped or not _owns_up(intent) or intent.meant[0] in suspects
    ):
        return intent.meant
    if len(suspects) == 1 and (intent.command == "yes" or (_owns_up(intent) and suspects[0] in speakers)):
        return tuple(suspects)
    # The voice could be only one of those who were asked about.
    both = tuple(name for name in speakers if name in suspects)
    return both if _owns_up(intent) and len(both) == 1 else _SOMEBODY
