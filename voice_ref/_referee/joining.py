"""The scenes in which people give their names and form teams."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_ref._core import seating
from voice_ref._core.events import Pronounced
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Chime
from voice_ref._core.side import MOST_PLAYERS, MOST_SIDES, Side, listed, players_of, side_with, with_pawns
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import labels, lines
from voice_ref._language.names import (
    agrees_to_the_regulars,
    asks_for_the_regulars,
    is_all_of_us,
    likes_something,
    listed_names,
    makes_an_exception,
    named_teams,
    says_nobody,
    spelled_name,
    team_mate_in,
    typed_teams,
)
from voice_ref._language.read_backs import question_about
from voice_ref._language.replies import YES_AND_NO, ends_a_list, is_declaration, protests
from voice_ref._language.text import as_written, joined, same_name, sentences
from voice_ref._referee import regulars
from voice_ref._referee.buttons import Button
from voice_ref._referee.context import Context
from voice_ref._referee.enrolling import learn_voice, meet, whole_sentence
from voice_ref._referee.game import HostContext
from voice_ref._referee.naming import ask_name, ask_spelling, is_taken, mend_name
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, confirm, say, yes_or_no

_NEXT_PLAYER_SECONDS = 5.0
_REMINDER_SECONDS = 20.0
# After this many silences in a row, the referee stops asking, and only listens.
_MOST_SILENCES = 2
_ABOUT_THE_NEWEST = ("rename", "no", "yes", "colour", "team", "pronounce")
_NAMING = ("join", "several", "rename", "regulars")
_REPLIES = ("everyone", "pause", *_NAMING, *_ABOUT_THE_NEWEST)


@dataclass(frozen=True)
class _Question:
    line: str
    seconds: float | None = _REMINDER_SECONDS
    # What a yes and a no would mean, if it is that kind of question.
    yes: str = ""
    no: str = ""
    buttons: tuple[Button, ...] = ()


class Joining:
    """It keeps no roster of its own, since a screen may change that at any moment."""

    def __init__(self, ctx: HostContext) -> None:
        self._ctx = ctx
        self._newest: str | None = None
        # In a row: questions that nobody answered, and speech that meant nothing here.
        self._silences = self._misses = 0

    @property
    def teams(self) -> tuple[Side, ...]:
        return self._ctx.roster.table

    @property
    def names(self) -> tuple[str, ...]:
        return players_of(self.teams)

    def gather(self) -> Scene[None]:
        """Ask who is playing, until the table says that is everyone."""
        return self._by_voice() if self._ctx.voiced else self._by_keyboard()

    def _by_keyboard(self) -> Scene[None]:
        opening = lines.WHO_IS_PLAYING_ON_SCREEN if self._ctx.setup.screen else lines.WHO_IS_PLAYING_TYPED
        question = lines.WHO_ELSE if self.teams else opening
        while len(self.names) < MOST_PLAYERS or self._ctx.setup.screen:
            reply = yield from ask(self._ctx, question, lambda line: line, seconds=None)
            if reply is None or ends_a_list(reply.text):
                if self.teams:
                    break
                question = opening
                continue
            if asks_for_the_regulars(reply.text):
                if (yield from self._seat_the_regulars(reply.text)):
                    break
                continue
            before = self.names
            for typed in typed_teams(reply.text):
                new = [name for at, name in enumerate(typed) if not _taken([*self.names, *typed[:at]], name)]
                self._ctx.current.seat(seating.with_side(self.teams, new[: MOST_PLAYERS - len(self.names)]))
            question = " ".join(self._welcome(n) for n in self.names if n not in before) or lines.NAME_REFUSED

    def _by_voice(self) -> Scene[None]:
        """Silence never ends it, since somebody may be shy, or out of the room."""
        regulars.listen_for_regulars(self._ctx)
        question: _Question | None = self._opening()
        while question and len(self.names) < MOST_PLAYERS:
            first = yield from self._ask(question)
            self._silences = 0 if first else self._silences + 1
            if first:
                intent, speech = yield from self._checked_reply(first, question)
                question = yield from self._follow(intent, speech, question)
            else:
                question = self._after_a_silence(question)

    def _opening(self) -> _Question:
        if self.teams:
            return _Question(lines.WHO_ELSE, _NEXT_PLAYER_SECONDS)
        if offer := regulars.offer(self._ctx):
            button = Button(labels.SAME_AS_LAST_TIME, Intent("regulars"))
            return _Question(offer, yes="regulars", no="others", buttons=(button,))
        return _Question(lines.WHO_IS_PLAYING)

    def _after_a_silence(self, asked: _Question) -> _Question:
        seconds = None if self._silences >= _MOST_SILENCES else _REMINDER_SECONDS
        if not self.teams:
            return replace(asked if asked.yes else _Question(lines.WHO_IS_PLAYING), seconds=seconds)
        roll_call = replace(self._roll_call(), seconds=seconds)
        return replace(roll_call, line=lines.SAY_EVERYONE) if asked.no == "everyone" else roll_call

    def _roll_call(self) -> _Question:
        self._ctx.roster.note_roll_call()
        return _Question(lines.ROLL_CALL.format(listed(self.names)), yes="join", no="everyone")

    def _ask(self, question: _Question) -> Scene[Utterance | None]:
        def read(reply: Utterance) -> Utterance | None:
            """Anything but a command, so that nobody who speaks is ignored."""
            intent = self._meaning(reply, question)
            return reply if intent.command in (*_REPLIES, "others") or not intent.addressed else None

        listen = Listen(phrases=YES_AND_NO if question.yes else ())
        prompt = Prompt(listen, moment=self._moment(), buttons=question.buttons)
        again = [question.line or lines.WHO_IS_NEXT]
        return ask(self._ctx, question.line, read, prompt, seconds=question.seconds, again=again)

    def _moment(self) -> Moment:
        return Moment("welcomed", subject=self._newest) if self._newest else Moment("joining")

    def _meaning(self, reply: Utterance, question: _Question) -> Intent:
        ctx = self._ctx
        if letters := spelled_name(reply.text):
            return Intent("rename" if self._newest and not self._misses else "join", name=letters)
        if question.yes == "regulars" and agrees_to_the_regulars(reply.text) and not protests(reply.text):
            return Intent("regulars")
        if question.no == "everyone" and is_all_of_us(reply.text) and is_declaration(reply.text):
            return Intent("everyone")
        intent = ctx.understand(reply, self._moment())
        if intent.command in ("help", "rules") or (intent.command in _NAMING and intent.sure):
            return replace(intent, addressed=True)
        if question.yes and (agreed := yes_or_no(ctx, reply)) is not None:
            return Intent(question.yes if agreed else question.no)
        has_no_subject = intent.command in _ABOUT_THE_NEWEST and not self._newest
        if has_no_subject or (intent.command == "everyone" and not self.teams):
            return Intent("nothing", addressed=False)
        known = reply.speakers[0] if len(reply.speakers) == 1 else None
        is_a_regular = known and not is_taken(ctx, known) and not question.yes
        if intent.command == "nothing" and is_a_regular and not self._misses:
            return Intent("join", name=known, sure=False)
        if intent.command == "nothing" and likes_something(reply.text):
            # They have answered the question, and the name was taken for other words.
            return Intent("join")
        return intent

    def _checked_reply(self, first: Utterance, asked: _Question) -> Scene[tuple[Intent, list[Utterance]]]:
        """A doubt is read back, and whoever introduces themselves meanwhile is heard all the same."""
        ctx = self._ctx
        check = Moment("confirm")

        def read(reply: Utterance) -> Utterance | bool | None:
            newcomer = ctx.understand(reply, Moment("joining"))
            if newcomer.command == "join" and newcomer.name and newcomer.sure:
                return reply
            answer = ctx.understand(reply, check)
            return {"yes": answer.sure, "no": False, "cancel": False}.get(answer.command)

        intent, speech = yield from self._whole_reply(first, asked)
        if intent.sure or intent.command not in _REPLIES or intent.command in ("yes", "pause", "everyone"):
            return intent, speech
        question = lines.NAME_WRONG if intent.command == "no" else question_about(intent)
        reply = yield from ask(ctx, question, read, Prompt(Listen(phrases=YES_AND_NO), moment=check))
        if isinstance(reply, Utterance):
            self._newest = None
            return (yield from self._checked_reply(reply, asked))
        if reply is False and intent.command == "join" and intent.name:
            name = yield from ask_spelling(ctx, lines.SPELL_YOUR_NAME, intent.name)
            return Intent("join", name=name) if name else Intent("cancel"), speech
        return intent if reply else Intent("cancel"), speech

    def _whole_reply(self, first: Utterance, asked: _Question) -> Scene[tuple[Intent, list[Utterance]]]:
        intent = self._meaning(first, asked)
        if intent.command not in ("join", "several", "rename", "no", "nothing"):
            return intent, [first]
        speech = yield from whole_sentence(self._ctx, first)
        if intent.command == "nothing" and speech[1:]:
            # "Go on, say your name" was somebody else, whose voice must not be learnt with the reply.
            later = self._meaning(joined(speech[1:]), asked)
            if later.command in _REPLIES and later.sure:
                return later, speech[1:]
        whole = self._meaning(joined(speech), asked)
        unsettled = not intent.sure or intent.command in ("no", "nothing")
        return whole if whole.command in _REPLIES and (whole.sure or unsettled) else intent, speech

    def _follow(self, intent: Intent, speech: list[Utterance], asked: _Question) -> Scene[_Question | None]:
        """What to ask next, or None if everybody is there."""
        missed = intent.command not in (*_REPLIES, "others", "cancel")
        self._misses = self._misses + 1 if missed else 0
        if missed:
            return self._after_a_miss(asked)
        if intent.command == "pause":
            return _Question(lines.TAKE_YOUR_TIME, seconds=None)
        if intent.command == "everyone":
            return None if intent.sure or asked.no == "everyone" else self._roll_call()
        if intent.command == "regulars":
            if (yield from self._seat_the_regulars(joined(speech).text)):
                return None
            return self._roll_call() if self.teams else _Question(lines.WHO_IS_PLAYING)
        said = yield from self._act(intent, speech)
        if not self.teams:
            return _Question(lines.WHO_IS_PLAYING)
        if said and intent.command == "rename" and not spelled_name(joined(speech).text):
            said = sentences(said, lines.STILL_WRONG)
        elif said and not self._ctx.dialogue.count("mending a name"):
            said = sentences(said, lines.HOW_TO_MEND_A_NAME)
        return _Question(sentences(said, lines.WHO_IS_NEXT), _NEXT_PLAYER_SECONDS)

    def _after_a_miss(self, asked: _Question) -> _Question:
        """A table that is only chatting, or has asked for time, gets a soft sound."""
        if self._misses == 1 and asked.yes == "regulars":
            return replace(asked, line=lines.THE_SAME_PLAYERS)
        if self._misses <= len(lines.MISSED_A_NAME) and asked.line not in (lines.TAKE_YOUR_TIME, ""):
            return replace(asked, line=lines.MISSED_A_NAME[self._misses - 1], yes="")
        self._ctx.send(Chime.HEARD)
        return replace(asked, line="")

    def _seat_the_regulars(self, request: str) -> Scene[bool]:
        """Whether that is everybody. It may not be after "the same, and Gran too"."""
        ctx = self._ctx
        is_the_same = not self.teams and not makes_an_exception(request)
        if not regulars.last_table(ctx):
            yield from say(ctx, lines.NO_LAST_TIME)
            return False
        said = regulars.seat_the_last_table(ctx, request)
        if is_the_same and not ctx.objection(ctx.game) and not ctx.has_phones:
            ctx.current.note_go()
        yield from say(ctx, said)
        return is_the_same

    def _act(self, intent: Intent, speech: list[Utterance]) -> Scene[str]:
        """What there is to say about it."""
        ctx = self._ctx
        text = " ".join(map(as_written, speech))
        name = self._newest
        if intent.command == "several":
            return (yield from self._add_each(listed_names(text)))
        if intent.command == "join":
            name = yield from self._add(intent.name, speech)
        elif name and intent.command in ("rename", "no"):
            wrong = next((other for other in intent.named if other in self.names), name)
            name = self._newest = yield from mend_name(ctx, wrong, intent.name)
        elif name and intent.command == "pronounce" and intent.name:
            ctx.current.record(Pronounced(name, intent.name))
        elif intent.command not in ("colour", "team"):
            return ""
        if name and intent.colour:
            ctx.current.seat(seating.with_colour(self.teams, name, intent.colour))
        others = [other for other in intent.named if other != name and intent.command == "team"]
        if name and (mate := team_mate_in(text, self.teams) or next(iter(others), None)) and mate != name:
            ctx.current.seat(seating.with_team_mates(self.teams, side_with(self.teams, mate), [name]))
        return self._welcome(name) if name else ""

    def _add_each(self, names: Sequence[str]) -> Scene[str]:
        new = [
            known for name in names if not is_taken(self._ctx, known := regulars.as_known(self._ctx, name))
        ]
        for name in list(dict.fromkeys(new))[: MOST_PLAYERS - len(self.names)]:
            self._ctx.current.seat(seating.with_side(self.teams, [name]))
            self._newest = yield from meet(self._ctx, name, self._welcome(name))
        return "" if new else lines.ONE_AT_A_TIME

    def _add(self, heard: str | None, speech: Sequence[Utterance]) -> Scene[str | None]:
        ctx = self._ctx
        name = heard and regulars.as_known(ctx, heard)
        if not name and likes_something(joined(speech).text):
            name = yield from ask_spelling(ctx, lines.MISSED_YOUR_NAME, "")
        elif not name or is_taken(ctx, name):
            name = yield from ask_name(ctx, lines.NAME_TAKEN.format(name) if name else lines.YOUR_NAME)
        if not name or is_taken(ctx, name) or says_nobody(name):
            return None
        ctx.current.seat(seating.with_side(self.teams, [name]))
        self._newest = name
        yield from learn_voice(ctx, name, speech)
        return name

    def _welcome(self, name: str) -> str:
        side = side_with(self.teams, name)
        if side.players[0] != name:
            return lines.YOUR_TEAM.format(name, side.players[0])
        if self._ctx.setup.remembers(name):
            return regulars.greeting(self._ctx, name, side.colour)
        return lines.YOUR_PAWN.format(name, side.colour) if side.colour else lines.HELLO.format(name)


def _taken(names: Sequence[str], name: str) -> bool:
    return any(same_name(name, other) for other in names)


def seat(ctx: Context, teams: Sequence[Sequence[str]], *, negotiable: bool) -> Scene[tuple[Side, ...]]:
    """Give out the pawns, proposing teams when there are too few."""
    if ctx.setup.titles or sum(map(len, teams)) > MOST_PLAYERS:
        return named_teams(teams, ctx.setup.titles)
    if len(teams) <= MOST_SIDES:
        return with_pawns(teams)
    order = list(teams)
    for _ in range(3):
        count = (len(order) + 1) // 2
        sides = with_pawns([[name for team in order[n::count] for name in team] for n in range(count)])
        proposal = " ".join(f"{side.name}, {side.colour}." for side in sides)
        proposal = lines.TEAMS.format(len(players_of(sides)), proposal)
        if not negotiable:
            yield from say(ctx, proposal)
            break
        if (yield from confirm(ctx, lines.TEAMS_AGREED.format(proposal), seconds=5)) is not False:
            break
        ctx.current.chance.shuffle(order)
    return sides
