"""Chooses the one instruction that each phone shows, and its control."""

from typing import Literal

from voice_ref._core.side import company_of, side_with
from voice_ref._core.view import Hand, View
from voice_ref._language import labels
from voice_ref._language.text import capitalised, counted
from voice_ref._ui.screen import Frame
from voice_ref._ui.web.controls import menu_for
from voice_ref._ui.web.shared_state import common_fields, waiting_for
from voice_ref._ui.web.state import Card, Instruction, Knock, Phone, PhoneScene

_ENTRIES: dict[PhoneScene, Literal["text", "letters"]] = {
    "guess": "text",
    "listen": "letters",
    "write": "letters",
}
_SHOWS_THE_CLUE = ("guess", "out", "listen", "write", "wait")
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def phone_state(
    frame: Frame,
    phone: str,
    notice: str,
    knocking: tuple[Knock, ...],
    secure_port: int | None,
    *,
    had_a_seat: bool,
) -> Phone:
    view, seat = frame.view, frame.hands.get(phone)
    hand, supervised = seat or Hand(), company_of(frame.view.sides).supervised
    # Once there are players, a question may hold somebody's answer, and is not for a phone with no seat.
    at_the_door = Instruction("" if view.sides else view.question)
    scene, instruction = _instruction(frame, hand) if seat else ("door", at_the_door)
    has_a_card = bool(hand.objects or hand.picked) and view.under_way
    return Phone(
        **common_fields(frame, notice),
        scene=scene,
        instruction=instruction,
        me=hand.player or None,
        standing=_standing(view, hand.player) if seat else "",
        # The referee reads out each team's marks, and a tablet shows nobody's but its own.
        aside=frame.aside if scene in _SHOWS_THE_CLUE and not supervised else "",
        clue=frame.clue_so_far if scene in _SHOWS_THE_CLUE else "",
        # Until there are players, anybody may say whether to carry on a saved game.
        replies=hand.replies if view.sides else view.replies,
        objectors=(hand.player,) if hand.player in view.objectors and not supervised else (),
        action=None if supervised else _action(view, scene, hand.player),
        entry=_ENTRIES.get(scene, "none"),
        draft=f"{view.chosen} {view.dealt}",
        receipt=hand.receipt,
        menu=menu_for(view, on_the_table=False),
        knocking=knocking,
        card=Card(hand.objects, hand.built, hand.picked, hand.may_pick) if has_a_card else None,
        card_withheld=hand.withheld and view.under_way,
        to_read=hand.to_read,
        to_practise=hand.to_practise,
        team_to_practise=hand.team_to_practise,
        seat_lost=had_a_seat and not seat,
        no_room=view.no_room,
        secure_port=secure_port,
        running=not view.paused and view.winners is None,
    )


def _instruction(frame: Frame, hand: Hand) -> tuple[PhoneScene, Instruction]:
    view, me = frame.view, hand.player
    if (
        view.winners is not None
        and not view.spotlight
        and (labels.PLAY_AGAIN in hand.buttons or not hand.buttons)
    ):
        return "over", _ending(view, me)
    if hand.result:
        return "result", Instruction(hand.result.heading, hand.result.detail, hand.result.tone)
    if hand.to_read:
        return "read", Instruction("Read this aloud")
    if hand.may_pick and not hand.picked:
        return "pick", Instruction("Pick an object to build", view.game.banner)
    if me in view.writers:
        return "write", Instruction("Spell your answer")
    if hand.may_guess:
        return "guess", Instruction(view.question or "You may answer")
    if hand.replies:
        return "reply", Instruction(view.question or frame.caption)
    if view.paused:
        return "paused", Instruction("Paused")
    if view.dealt is None:
        return "lobby", Instruction("You're in!", view.objection or _who_starts(view, me))
    if me in view.out:
        return "out", Instruction("You're out", "Wait for the next clue.", "bad")
    if view.awaited:
        return "wait", Instruction("Just a moment", f"{waiting_for(view)}\u2026")
    if view.game.written and not view.question:
        return "listen", Instruction("Listen first")
    if view.answering and view.clue:
        return "wait", Instruction("Sit this one out")
    return "wait", Instruction("Listen" if view.game.track else view.game.status)


def _ending(view: View, me: str) -> Instruction:
    podium, side = view.podium, side_with(view.sides, me)
    awards = [each for each in (podium.awards if podium else ()) if each.name in (me, side.name)]
    kind_word = ""
    if awards:
        kind_word = f"{'You' if awards[0].name == me else 'Your team'} {awards[0].words}."
    if me in (view.winners or ()):
        return Instruction("You win!", kind_word, "good")
    return Instruction(podium.heading if podium else labels.GOOD_GAME, kind_word)


def _who_starts(view: View, me: str) -> str:
    if company_of(view.sides).supervised:
        return "Your teacher will start the game."
    return (
        "Start when everybody is here."
        if _is_the_host(view, me)
        else f"{view.seated[0]} will start the game."
    )


def _is_the_host(view: View, player: str) -> bool:
    """The first player who has a phone."""
    return view.seated[:1] == (player,)


def _action(view: View, scene: PhoneScene, player: str) -> tuple[str, str] | None:
    if scene == "paused":
        return "resume", labels.CARRY_ON
    return ("begin", "Start") if scene == "lobby" and _is_the_host(view, player) else None


def _standing(view: View, me: str) -> str:
    game, side = view.game, side_with(view.sides, me)
    facts = [side.title, game.roles.get(me, "")]
    if game.track and side.colour in game.track.spaces:
        space = game.track.spaces[side.colour]
        place = _PLACES[sum(other > space for other in game.track.spaces.values())]
        facts.append(f"{place}, on space {space}" if space else "on the start")
    if me in game.scores:
        facts.append(counted(game.scores[me], "point"))
    if me in game.tokens:
        facts.append("may steal")
    if game.levels:
        facts.append(f"level {game.levels.level}, {counted(game.levels.hearts, 'heart')}")
    return capitalised(" \u00b7 ".join(filter(None, facts)))
