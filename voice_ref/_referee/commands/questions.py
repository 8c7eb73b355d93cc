"""The commands that ask the referee something, and change nothing."""

from voice_ref._core.events import Ruled
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Say
from voice_ref._language import lines
from voice_ref._language.answers import says_answer
from voice_ref._language.letters import aloud
from voice_ref._language.nearness import usual_sense
from voice_ref._language.text import capitalised, normalise
from voice_ref._referee.game import HostContext
from voice_ref._referee.hinting import next_hint
from voice_ref._referee.prompt import Racing
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import say


def explanation(ctx: HostContext, intent: Intent) -> str:
    game = ctx.games[intent.game or ctx.current.name]
    return game.topics[intent.topic] if intent.topic else game.summary(ctx.current.options)


def whose_turn(ctx: HostContext, intent: Intent) -> str:
    position = ctx.current.log.position
    turn = ctx.dialogue.game_prompt.status or ctx.game.whose_turn(position)
    die = ctx.game.view(position).die
    return lines.THE_ROLL.format(turn, die) if die else turn


def score(ctx: HostContext, intent: Intent) -> str:
    return ctx.current.log.standings or lines.NOT_STARTED


def last_answer(ctx: HostContext, intent: Intent) -> Scene[None]:
    answer = ctx.last_clue.answer
    last = ctx.current.log.last(Ruled)
    if answer is None:
        return say(ctx, lines.NO_LAST_ANSWER)
    if "spelling" in intent.about:
        letters = normalise(answer).replace(" ", "")
        shown, spoken = (
            lines.SPELLED.format(answer, way) for way in ("-".join(letters.upper()), aloud(letters))
        )
        return say(ctx, Say(shown, spoken=spoken))
    if last and last.answer == answer and last.player:
        return say(ctx, lines.LAST_WON.format(answer, last.player))
    return say(ctx, lines.LAST_ANSWER.format(answer))


def meaning(ctx: HostContext, intent: Intent) -> str:
    """A clue is plainer than a dictionary. One that has served as a meaning is not dealt."""
    if not (word := intent.name or ctx.last_clue.answer):
        return lines.WHICH_WORD
    prompt = ctx.dialogue.game_prompt
    clues = ctx.current.clues_for(word)
    in_play = prompt.answers
    if in_play and (says_answer(word, in_play) or not prompt.racing):
        # Having a clue for the word could give the answer away, so only played clues are used.
        clues = [clue for clue in clues if clue.answer in ctx.situation.rulings.values()]
    if clues:
        ctx.current.withhold(clues[0])
    found = clues[0].text if clues else usual_sense(ctx.setup.meanings, word, ctx.setup.look_up(word))
    if not found:
        return lines.NO_MEANING
    if in_play and says_answer(found, in_play):
        return lines.MEANING_LATER
    # While a word is in play, a caption could show how it is spelled.
    return lines.MEANING.format(lines.IT_MEANS if in_play else capitalised(word), found.rstrip("."))


def hint(ctx: HostContext, intent: Intent) -> Scene[None]:
    answers = ctx.dialogue.game_prompt.answers
    if Racing.of(ctx.dialogue.game_prompt).binding:
        return say(ctx, lines.NO_HINT_FOR_A_BID)
    return say(ctx, (next_hint(ctx, answers[0]) or lines.NO_HINT) if answers else lines.NO_CLUE_OPEN)


def more_time(ctx: HostContext, intent: Intent) -> str:
    """A clue or a question has its whole time again when it resumes."""
    prompt = ctx.dialogue.game_prompt
    return lines.MORE_TIME if prompt.answers or prompt.is_reply else lines.NO_MORE_TIME


def not_a_command(ctx: HostContext, intent: Intent) -> str:
    if intent.command == "cannot":
        return lines.CANNOT
    if intent.command == "nothing":
        return lines.AS_WE_WERE if "refusal" in intent.about else lines.NOTED
    return lines.DID_NOT_FOLLOW if ctx.dialogue.game_prompt.racing else lines.PUZZLED
