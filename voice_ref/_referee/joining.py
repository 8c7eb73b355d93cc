"""The scenes in which people give their names and form teams."""

from collections.abc import Sequence

from voice_ref._core import seating
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.side import MOST_PLAYERS, MOST_SIDES, Side, players_of, side_with, with_pawns
from voice_ref._core.speech import Listen, Utterance
from voice_ref._language import lines
from voice_ref._language.names import listed_names, named_teams, says_nobody, team_mate_in, typed_teams
from voice_ref._language.read_backs import question_about
from voice_ref._language.replies import YES_AND_NO, ends_a_list
from voice_ref._language.text import as_written, joined, same_name
from voice_ref._referee.context import Context
from voice_ref._referee.enrolling import ask_name, learn_voice, whole_sentence
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask, confirm, say

_NEXT_PLAYER_SECONDS = 7.0
_FIRST_PLAYER_SECONDS = 20.0
# After this many, the referee stops asking, and only listens.
_MOST_SILENCES = 2
_ABOUT_THE_NEWEST = ("rename", "no", "yes", "colour", "team", "pronounce")
_REPLIES = ("join", "several", "everyone", "pause", *_ABOUT_THE_NEWEST)


class Joining:
    """It keeps no roster of its own, since a screen may change that at any moment."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._newest: str | None = None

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
            before = self.names
            for typed in typed_teams(reply.text):
                new = [name for at, name in enumerate(typed) if not _taken([*self.names, *typed[:at]], name)]
                self._ctx.current.seat(seating.with_side(self.teams, new[: MOST_PLAYERS - len(self.names)]))
            question = " ".join(self._welcome(n) for n in self.names if n not in before) or lines.NAME_REFUSED

    def _by_voice(self) -> Scene[None]:
        ctx = self._ctx
        question, silences, waiting = lines.WHO_ELSE if self.teams else lines.WHO_IS_PLAYING, 0, False
        while len(self.names) < MOST_PLAYERS:
            moment = Moment("welcomed", subject=self._newest) if self._newest else Moment("joining")
            usual = _NEXT_PLAYER_SECONDS if len(self.names) > 1 else _FIRST_PLAYER_SECONDS
            seconds = None if waiting or silences >= _MOST_SILENCES else usual
            prompt = Prompt(moment=moment)
            first = yield from ask(ctx, question, self._read, prompt, seconds=seconds, patient=True)
            waiting = False
            if first is None and len(self.names) > 1:
                # With a screen, people may be busy with it.
                if not ctx.setup.screen:
                    break
                question, waiting = lines.IS_THAT_EVERYONE, True
                continue
            if first is None:
                question = lines.JUST_YOU.format(self.names[0]) if self.teams else lines.WHO_IS_PLAYING
                silences += 1
                continue
            intent, speech = yield from self._checked_reply(first, moment)
            if intent.command == "everyone" and self.teams:
                break
            said, waiting = (yield from self._act(intent, speech)), intent.command == "pause"
            asked = lines.WHO_IS_SECOND if said and len(self.names) == 1 else lines.WHO_IS_NEXT
            question = lines.TAKE_YOUR_TIME if waiting else f"{said} {asked}".strip()

    def _read(self, reply: Utterance) -> Utterance | None:
        command = self._ctx.understand(reply).command
        return reply if command in _REPLIES and (self._newest or command not in _ABOUT_THE_NEWEST) else None

    def _checked_reply(self, first: Utterance, moment: Moment) -> Scene[tuple[Intent, list[Utterance]]]:
        """A doubt is read back, and whoever introduces themselves meanwhile is heard all the same."""
        ctx, check = self._ctx, Moment("confirm")

        def read(reply: Utterance) -> Utterance | bool | None:
            newcomer = ctx.understand(reply, Moment("joining"))
            if newcomer.command == "join" and newcomer.name and newcomer.sure:
                return reply
            answer = ctx.understand(reply, check)
            return {"yes": answer.sure, "no": False, "cancel": False}.get(answer.command)

        intent, speech = yield from self._whole_reply(first, moment)
        if intent.sure or intent.command in ("yes", "pause"):
            return intent, speech
        question = lines.NAME_WRONG if intent.command == "no" else question_about(intent)
        reply = yield from ask(ctx, question, read, Prompt(Listen(phrases=YES_AND_NO), moment=check))
        if isinstance(reply, Utterance):
            return (yield from self._checked_reply(reply, Moment("joining")))
        return intent if reply else Intent("nothing"), speech

    def _whole_reply(self, first: Utterance, moment: Moment) -> Scene[tuple[Intent, list[Utterance]]]:
        intent = self._ctx.understand(first, moment)
        if intent.command not in ("join", "several", "rename", "no"):
            return intent, [first]
        speech = yield from whole_sentence(self._ctx, first)
        whole = self._ctx.understand(joined(speech), moment)
        better = whole.command in _REPLIES and (whole.sure or not intent.sure or intent.command == "no")
        return whole if better else intent, speech

    def _act(self, intent: Intent, speech: list[Utterance]) -> Scene[str]:
        """What there is to say about it."""
        text, name = " ".join(map(as_written, speech)), self._newest
        if intent.command == "several":
            for listed in listed_names(text):
                if not _taken(self.names, listed) and (yield from self._add(listed, ())):
                    yield from say(self._ctx, self._welcome(listed))
            return lines.ONE_AT_A_TIME * (self._newest == name)
        if intent.command == "join":
            name = yield from self._add(intent.name, speech)
        elif name and intent.command in ("rename", "no"):
            name = yield from self._rename(name, intent.name)
        elif name and intent.command == "pronounce" and intent.name:
            self._ctx.dialogue.note_sound(name, intent.name)
        elif intent.command not in ("colour", "team"):
            return ""
        if name and intent.colour:
            self._ctx.current.seat(seating.with_colour(self.teams, name, intent.colour))
        others = [other for other in intent.named if other != name and intent.command == "team"]
        if name and (mate := team_mate_in(text, self.teams) or next(iter(others), None)) and mate != name:
            self._ctx.current.seat(seating.with_team_mates(self.teams, side_with(self.teams, mate), [name]))
        return self._welcome(name) if name else ""

    def _add(self, name: str | None, speech: Sequence[Utterance]) -> Scene[str | None]:
        if name is None or _taken(self.names, name):
            name = yield from ask_name(self._ctx, lines.NAME_TAKEN.format(name) if name else lines.YOUR_NAME)
        if name is None or _taken(self.names, name) or says_nobody(name) or len(self.names) == MOST_PLAYERS:
            return None
        self._ctx.current.seat(seating.with_side(self.teams, [name]))
        self._newest = name
        yield from learn_voice(self._ctx, name, speech)
        return name

    def _rename(self, old: str, new: str | None) -> Scene[str | None]:
        others = [name for name in self.names if name != old]
        if new is None or _taken(others, new):
            new = yield from ask_name(self._ctx, lines.NAME_AGAIN)
        if new is None or new == old or _taken(others, new):
            return old
        self._newest = None if says_nobody(new) else new
        if self._newest:
            self._ctx.current.rename(old, new)
        else:
            self._ctx.enrolment.rename(old, None)
            self._ctx.current.seat(seating.without(self.teams, [old]))
        return self._newest

    def _welcome(self, name: str) -> str:
        side = side_with(self.teams, name)
        if side.players[0] != name:
            return lines.YOUR_TEAM.format(name, side.players[0])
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
