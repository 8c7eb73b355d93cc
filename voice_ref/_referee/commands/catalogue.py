"""The commands of every game: how it is plainly said, its key and button, when it applies, and its scene.

Help, the key menu, the phones' menu and the manual's table are all made from these records. Other ways of
saying a command are learnt from the sentences in data/talk.
"""

from voice_ref._core.events import Judgement
from voice_ref._core.intent import Intent
from voice_ref._core.messages import Adjust
from voice_ref._core.side import listed
from voice_ref._core.speech import Listen
from voice_ref._language import lines
from voice_ref._language.understanding.arguments import OPTIONS
from voice_ref._referee.commands import controls, corrections, hosting, players, questions, undoing
from voice_ref._referee.commands.command import Command, read_back, tell
from voice_ref._referee.game import Games, HostContext
from voice_ref._referee.prompt import Prompt
from voice_ref._referee.scene import Scene
from voice_ref._referee.talk import ask

_THAT_WAS = "(wait )?((that|it|this)( answer)? (was|is)|thats|its)"


def _help(ctx: HostContext, intent: Intent) -> str:
    return lines.HELP.format(listed((command.examples[0] for command in COMMANDS if command.in_help), "or"))


def _attend(ctx: HostContext, intent: Intent) -> Scene[None]:
    """Having been asked something, the table may give its command without the wake word."""
    phrases = tuple(example for command in COMMANDS for example in command.examples[:1])
    yield from ask(ctx, lines.YES, lambda reply: None, Prompt(Listen(phrases=phrases)), seconds=4)


def _loses_the_game(ctx: HostContext, intent: Intent) -> bool:
    return ctx.current.under_way and bool(ctx.current.log.last(Judgement) or not intent.plain)


# fmt: off
COMMANDS = [
    Command(
        name="score", key="s", button="The score", in_help=True, needs_players=True, only_talks=True,
        examples=("what's the score", "what colour am I", "how many more do I need"),
        does="Says where everybody stands, or just what was asked.", question="The score?",
        plainly="(the )?(scores?|standings|positions)|who(s| is) (winning|ahead|leading|in the lead|in front)"
        "|where (is every(one|body)|are we|am i)|how many hearts( [a-z]+)*",
        scene=tell(questions.score),
    ),
    Command(
        name="turn", key="t", needs_a_game=True, only_talks=True,
        examples=("whose turn is it",), does="Says who may answer, and the roll.", question="Whose turn?",
        plainly="(whose|whos|who is) (turn|go|next|reading|up)|who (reads|rolls|goes)"
        "|what(s| is| was) the roll"
        "|(is it|its) (my|NAME) (turn|go)",
        scene=tell(questions.whose_turn),
    ),
    Command(
        name="repeat", key="r", button="Say it again", in_help=True, only_talks=True,
        examples=("repeat that",), does="The clue or question again, with fresh time.",
        question="Say it again?",
        plainly="repeat|pardon|once more|again|(say|read) (that|it) again",
        scene=controls.repeat,
    ),
    Command(
        name="hint", key="i", button="A hint", needs_a_game=True, only_talks=True, gives_away=True,
        yields_to_a_reply=True,
        examples=("give us a hint",), does="The first letter and length; then a rhyme or the last letter.",
        question="A hint?",
        plainly="(a )?hint", scene=questions.hint,
    ),
    Command(
        name="more-time", key="d", needs_a_game=True, only_talks=True,
        examples=("more time",), does="The clue's time starts again.", question="More time?",
        scene=tell(questions.more_time),
    ),
    Command(
        name="last-answer", key="n", needs_a_game=True, only_talks=True,
        examples=("what was the last answer", "how do you spell that"), does="Never the answer in play.",
        question="The last answer?", scene=questions.last_answer,
    ),
    Command(
        name="define", only_talks=True, examples=("what does that mean", "what's an abacus"),
        does="The meaning of the last answer, or of any word that will not give the open clue away.",
        plainly="what(s| is) an? WHO|what does WHO mean|define WHO",
        question="Shall I say what it means?", scene=tell(questions.meaning),
    ),
    Command(
        name="heard", needs_a_game=True, only_talks=True, examples=("what did you hear",),
        does="The last guesses, and whose it took them for.", question="Shall I say what I heard?",
        scene=tell(hosting.what_was_heard),
    ),
    Command(
        name="seats", needs_players=True, examples=("we've swapped seats",),
        does="Hears a sentence from each of you, or from two that you name.",
        question="Have you moved seats?", scene=hosting.hear_again(lines.NEW_SEATS),
    ),
    Command(
        name="mixed-up", needs_players=True, examples=("you keep mixing us up",),
        does="Learns your voices afresh, in the same way.", question="Shall I learn your voices again?",
        scene=hosting.hear_again(lines.MIXED_UP),
    ),
    Command(
        name="time-limit", examples=("we've got ten minutes", "no time limit"),
        does="The game ends by then, and the leader wins.", complete=hosting.how_long,
        plainly="(weve|we have)( got)? (NUMBER minutes|half an hour)|(a )?time limit",
        question=read_back, scene=hosting.set_time,
    ),
    Command(
        name="voice", examples=("use a different voice", "use a British voice"),
        does="Or an American one, a man's or a woman's. It may have to download it.",
        plainly="(use )?(another|an? (american|mans|womans|new)) voice|change (your|the) voice",
        question="Another voice?", scene=hosting.change_voice,
    ),
    Command(
        name="rules", key="e", button="The rules", in_help=True, only_talks=True,
        examples=("explain the rules", "how does a showdown work"),
        does="The rules in half a minute, or just that one.", question="Shall I explain the rules?",
        plainly=r"(the |read the |tell us the )?(rules|instructions)|explain( \w+){0,3}"
        "|what(s| is) the challenge",
        scene=tell(questions.explanation),
    ),
    Command(
        name="options", also=tuple(OPTIONS), key="m",
        examples=("change the options", "bidding", "harder clues", "give Bo a three second handicap"),
        does="Also: animal questions, starter clues, hints, be brief, be chatty, just decide, "
        "ask us more, one answer, the older edition, we roll, we read, take turns, a short game.",
        plainly="options?|settings|give [a-zA-Z]+ (a )?(NUMBER seconds? )?(handicap|head start)"
        "|(handicap|head start)s?( for NAME)?|make it (harder|easier)",
        question=read_back, scene=controls.change_options,
    ),
    Command(
        name="remember", needs_a_game=True, examples=("remember that",),
        does="The word that the table has just allowed will count in later games.",
        question="Remember that answer?", scene=corrections.remember,
    ),
    Command(
        name="forget", needs_a_game=True, examples=("forget that answer",),
        does="Takes that back, in the same game.",
        plainly="(forget|dont remember) that", scene=corrections.forget,
    ),
    Command(
        name="help", key="h", only_talks=True, examples=("help",), does="Lists the commands.",
        plainly="commands|what can (i|we) say", question="Shall I say what I can do?", scene=tell(_help),
    ),
    Command(
        name="undo", key="u", button="Undo", in_help=True, examples=("undo",),
        does="Takes back the last thing that anybody did. Say it again to go further.",
        plainly="(undo|un do)( that| it)?|take (that|it) back|go back|(cancel|scratch) that"
        "|((i|we) rolled|(it|that) was) a NUMBER",
        question="Take that back?", scene=undoing.undo,
    ),
    Command(
        name="redo", key="f", examples=("redo",), does="Puts back what was just undone.",
        plainly="redo (that|it)|undo (the|that) undo", question="Put it back as it was?",
        scene=undoing.redo,
    ),
    Command(
        name="tie", key="b", button="That was a tie", in_help=True, needs_a_game=True, overrules=True,
        examples=("that was a tie",), does="Takes the move back, and plays a tie-break.",
        plainly=f"({_THAT_WAS} )?(a )?(tie|draw|dead heat)( between NAME and NAME)?|NAME and NAME tied",
        question="Was that a tie?", scene=corrections.was_a_tie,
    ),
    Command(
        name="nobody", key="w", button="That was wrong", needs_a_game=True, overrules=True,
        examples=("that was wrong",), does="Takes back an answer.",
        plainly=f"{_THAT_WAS} (wrong|incorrect|not right|nobody|no one)"
        "|(nobody|no one) (said|got|had) (it|that)"
        "|that (wasnt|isnt) (right|correct)|i didnt say (it|that)|(NAME|i) was wrong|that doesnt count"
        "|im not out",
        question="Take that answer back?", scene=corrections.was_wrong,
    ),
    Command(
        name="right", key="g", button="That was right", in_help=True, needs_a_game=True, overrules=True,
        examples=("that was right", "Bo was right"), does="Awards an answer, or raises a mark.",
        plainly=f"({_THAT_WAS}|(NAME|i) was) (right|correct)|that (should count|counts)"
        "|(allow|accept) (it|that)"
        "|(NAME|i) (got|had|spelled|spelt) (it|that) (right|correctly)",
        question=read_back, scene=corrections.was_right,
    ),
    Command(
        name="award", key="o", button="That was someone else", needs_a_game=True, overrules=True,
        examples=("that was someone else", "that was Bo"),
        does="Gives the last ruling to Bo, and repairs all that followed from it.",
        plainly=f"{_THAT_WAS} (NAME|me)( not NAME)?|(NAME|i) (said|got|had) (it|that)( first)?"
        "|(NAME|i) was first"
        "|give (it|that) to NAME|wrong (person|player)|(it|that) wasnt (NAME|me|a tie)",
        question=read_back, scene=corrections.somebody_else,
    ),
    Command(
        name="correct", key="z", button="Correct an earlier one", needs_a_game=True,
        examples=("correct an earlier one",), does="Asks which, and what it should have been.",
        plainly="(correct|fix|change) (it|that|a ruling|an earlier (word|clue|ruling))",
        complete=corrections.which_ruling, question="Correct a ruling?", scene=corrections.rule_again,
    ),
    Command(
        name="slower", key="-", in_help=True, only_talks=True, examples=("slower",),
        does="Speaks more slowly.",
        plainly="slow down|slowly|(youre )?too fast|stop reading so fast", question="Slower?",
        scene=controls.adjust(Adjust(speed=0.87)),
    ),
    Command(
        name="faster", key="+", only_talks=True, examples=("faster",), does="Speaks more quickly.",
        plainly="quicker|speed up|hurry up|too slow", question="Faster?",
        scene=controls.adjust(Adjust(speed=1.15)),
    ),
    Command(
        name="quieter", key="q", only_talks=True, examples=("quieter",), does="Turns its voice down.",
        plainly="softer|too loud|turn (it )?down|volume down|quietly", question="Quieter?",
        scene=controls.adjust(Adjust(volume=0.75)),
    ),
    Command(
        name="louder", key="l", in_help=True, only_talks=True, examples=("louder",),
        does="Turns its voice up.",
        plainly="speak up|too quiet|turn (it )?up|volume up", question="Louder?",
        scene=controls.adjust(Adjust(volume=1.3)),
    ),
    Command(
        name="replay", key="y", needs_a_game=True,
        examples=("replay the finish",), does="Plays the last finish back through the loudspeaker.",
        plainly="replay( that| it)?|play (it|that) back|photo finish", question="Play the finish back?",
        scene=controls.replay,
    ),
    Command(
        name="again", also=("game",), key="a", examples=("play again", "a new game"),
        does="For the same people. Name a game to change to it.",
        plainly="(start )?(a )?(new|another) game|rematch|start (again|over)|restart( the game)?",
        complete=controls.which_game, drastic=_loses_the_game, question=controls.about_a_new_game,
        checks_a_tap=True, scene=controls.new_game,
    ),
    Command(
        name="skip", key="k", button="Skip this one", in_help=True, needs_a_game=True, yields_to_a_reply=True,
        examples=("skip this one",), does="A new clue for the same roll. A bidder who skips has given up.",
        plainly="skip( it| that| this)?|pass|((i|we) )?give up|next( NUMBER)?"
        "|(next|another|new) (clue|card|word)"
        "|give us another clue",
        drastic=controls.skips_answers, checks_a_tap=True, question=controls.about_skipping,
        scene=controls.skip,
    ),
    Command(
        name="last-clue", needs_a_game=True, examples=("last question",),
        does="One more turn, and the leader wins.", drastic=lambda ctx, intent: "now" in intent.about,
        plainly="last (clue|round)", question=read_back, scene=controls.last_clue,
    ),
    Command(
        name="leave", key="v", needs_players=True,
        examples=("someone is leaving", "Bo is leaving"), does="Takes a player out.",
        plainly="NAME( and NAME)? (is |are )?(leaving|leaves|has left|going home|going to bed|dropping out)"
        "|remove NAME|im leaving|(i have|NAME has) to go|NAME (isnt|is not) playing",
        complete=players.who_leaves, drastic=lambda ctx, intent: True, checks_a_tap=True,
        question=players.about_leaving,
        scene=players.leave,
    ),
    Command(
        name="join", key="j", in_help=True, needs_players=True,
        examples=("someone is joining", "Di joins Bo's team", "Di is back"),
        does="A newcomer begins at the start, or in a team.",
        plainly=r"(WHO|\w+) ((is joining|joins|wants to (join|play))( NAME( team)?)?|is back)"
        "|(put WHO (in|into|with)|move (?=NAME)WHO (to|into)) NAME( team)?|can i play|deal me in"
        "|(a )?(new|another) player",
        question=read_back, scene=players.join,
    ),
    Command(
        name="rename", needs_players=True, examples=("call me Annie",), does="Changes a player's name.",
        plainly="(call|rename) NAME (as |to )?WHO|NAME is (now )?called WHO",
        complete=players.whose, drastic=lambda ctx, intent: True, question=read_back, scene=players.rename,
    ),
    Command(
        name="nickname", needs_players=True, examples=("we call Bo Grandad",),
        does="Either name then means Bo.", question=read_back, scene=players.nickname,
    ),
    Command(
        name="pronounce", needs_players=True, examples=("it's pronounced Shivawn",),
        does="For the rest of the evening.", complete=players.whose, question=read_back,
        scene=players.pronounce,
    ),
    Command(
        name="resume", key="c", ends_a_pause=True, yields_to_a_reply=True,
        examples=("carry on",), does="Ends a pause.", question="Carry on?",
        plainly="continue|resume|unpause|go on|keep going|were back|(were )?ready|play on|go ahead|go|start"
        "|play",
        scene=controls.carry_on,
    ),
    Command(
        name="pause", key="p", button="Pause", in_help=True, ends_a_pause=True,
        examples=("pause",), does="Stops every clock.", question="Shall I pause?",
        plainly="pause the game|paws|wait|hold on|hang on|time ?out|((take|have) a )?break"
        "|(a|NUMBER) (minute|moment|second|sec)"
        "|(were )?not ready",
        scene=controls.pause,
    ),
    Command(
        name="stop", key="x", button="Stop the game", checks_a_tap=True, in_help=True,
        examples=("stop the game",),
        does="It is saved, as it is after Ctrl-C.",
        plainly="stop|quit|exit|goodbye|good night|(end|finish|quit) (the )?game|were (done|finished)"
        "|weve had enough",
        drastic=lambda ctx, intent: True, question=lines.STOP_THE_GAME, scene=controls.stop,
    ),
    Command(
        name="cancel", only_talks=True, examples=("never mind",),
        does="Drops a question, or calls off the last one.",
        plainly="cancel( the last (question|clue))?|forget it", question="Never mind?", scene=controls.cancel,
    ),
    # Only a screen gives this.
    Command(name="begin", ends_a_pause=True, scene=controls.begin),
    # The wake word alone, and the wake word with something that asks for none of the above.
    Command(name="attend", only_talks=True, scene=_attend),
    Command(
        name="unclear", also=("nothing", "cannot"), only_talks=True, yields_to_a_reply=True,
        scene=tell(questions.not_a_command),
    ),
]
# fmt: on


def commands_of(games: Games) -> list[Command]:
    """The shared commands, and then those that the games add."""
    found = {command.name: command for command in COMMANDS}
    for game in games.values():
        found |= {c.name: c for c in game.commands if isinstance(c, Command) and c.name not in found}
    return list(found.values())


def command_named(ctx: HostContext, name: str) -> Command | None:
    """The current game's own comes first."""
    commands = (c for c in (*ctx.game.commands, *commands_of(ctx.games)) if isinstance(c, Command))
    return next((command for command in commands if name in (command.name, *command.also)), None)


def shared(name: str) -> Command:
    """For a game to make its own kind of."""
    return next(command for command in COMMANDS if command.name == name)


def command_on_key(key: str) -> Command | None:
    return next((command for command in COMMANDS if key and command.key == key.lower()), None)
