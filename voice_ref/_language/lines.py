"""What the referee says in every game. A tuple holds several ways to say one thing."""

from collections.abc import Iterable, Sequence

from voice_ref._core.events import Judgement, Ruled
from voice_ref._core.side import Company, Side, listed
from voice_ref._language.text import capitalised

# Joining
WHO_IS_PLAYING = "Who's playing? One at a time, tell me your name and something you like."
WHO_IS_PLAYING_TYPED = "Who's playing? Type a name a line, or Bo+Cy for a team, and then an empty line."
WHO_IS_PLAYING_ON_SCREEN = "Who's playing? Add your names, and press Start."
ROLL_CALL = "I have {}. Anyone else?"
I_HAVE = "I have {}."
SAY_EVERYONE = "When you're all here, say: that's everyone."
WHO_ELSE = "Who else is playing?"
WHO_IS_NEXT = "Who's next?"
HOW_TO_MEND_A_NAME = "If I get a name wrong, say no."
STILL_WRONG = "If that's still wrong, spell it."
# For the first miss in a row, and the second.
MISSED_A_NAME = ("Sorry, I didn't catch a name. Who's that?", "Say: my name is, and your name. Or spell it.")
SAME_AS_LAST_TIME = "Hello again, {}! Same as last time?"
SAME_PAWNS = "Same pawns, then."
NO_LAST_TIME = "I don't remember a last time."
THE_SAME_PLAYERS = "Is it the same players as last time? Yes, or no?"
YOU_ARE = "You're {}."
ONE_AT_A_TIME = "One at a time, please, so that I learn your voices."
TAKE_YOUR_TIME = "I'll wait. Tell me your name when you're ready."
NAME_REFUSED = "I need a short name that nobody has yet."
NAME_TAKEN = "I have {} already. If you're somebody else, give me a nickname."
NAME_WRONG = "Did I get the name wrong?"
MISSED_YOUR_NAME = "Sorry, I missed your name. Spell it for me."
SPELL_YOUR_NAME = "Sorry. Spell it for me. Or say nobody."
YOUR_NAME = "Welcome! What's your name?"
HELLO = "Hello, {}."
WELCOME = "Welcome, {}."
WELCOME_AGAIN = "Welcome back, {}."
YOUR_PAWN = "{}, you're {}."
YOUR_TEAM = "{}, you're with {}."
PLAYING_ALREADY = "{} is playing already."
TEAMS = "{} of you, so let's have teams. {}"
TEAMS_AGREED = "{} All right?"
NOBODY_JOINED = "Nobody has joined yet."
TEAM_TITLE = "{} team"
NEEDS_CLUES = "{} needs clues, and this deck is only words. Junior can play it."
DECK_READY = "The deck is ready."
WORDS_READY = "Your words are ready, for Junior."
TOO_FEW = "{} needs {} players at least."
PLAYER_COUNT = "{} takes {} to {} players."
HANDICAP_FOR_NOBODY = "There is a handicap for {}, but nobody of that name is playing."
NO_SUCH_TYPIST = "Nobody called {} is playing. The players are {}."
VISITOR = "a visitor"

# Learning voices
TELL_ME = "{}, tell me {}."
NOW_TELL_ME = "Tell me {}."
SUBJECTS = (
    "what you like for breakfast",
    "about your favourite animal",
    "where you would fly on a magic carpet",
    "what you would do with a pet dragon",
)
A_LITTLE_MORE = "A little more, {}."
NEED_TO_HEAR = "{}, I need to hear you. Say any sentence."
NOT_HEARD = "I haven't heard {0}. Say referee, {0} is joining, when they're here."
SOUND_ALIKE = "{}, you sound like {}. Sit apart, and I'll ask when unsure."
REMEMBER_VOICES = "Shall I remember your voices for next time?"
VOICES_KEPT = "I will. They stay on this computer."

# Starting and stopping
CARRY_ON_GAME = "{}, you have a game of {} to finish. Carry on?"
WELCOME_BACK = "Welcome back. {}"
SAY_GO = "Say go, or ask for the rules, or another game."
SAY_GO_WHEN_SEATED = "Scan the code to play on a phone. When you're all ready, say go, or press Start."
SAY_CARRY_ON = "When you're all ready, say go, or press Carry on."
GO_PHRASES = ("go", "the rules", "another game")
ANYTHING_ELSE = "Anything else?"
LETS_PLAY = ("Let's play {}", "Here we go with {}", "Time for {}")
GONE_QUIET = "It's gone quiet, so I'll wait. Say hello when you're back."
PLAY_AGAIN = "Play again?"
STAYING = "I'll be here. Say referee, play again, or referee, goodbye."
GOODBYE = "Thanks for playing. Goodbye!"
BACK_TO_THE_LOBBY = "The game is saved. What shall we play?"
CLASS_READY = "Your class is ready."
GOODBYE_SAVED = "The game is saved. Goodbye!"
THE_END = "That's the game."
GAME_OVER = "The game is over."

# A clue
READ_ALOUD = "{} to read aloud: {}"
READ_FROM_THE_TERMINAL = "{}: your clue is in the laptop's terminal window."
IT_WAS = "It was {}."
I_HEARD = "I heard {}."
OUT = "{} out, on {}."
BACK_IN = "{}, you're back in."
CLOSE_RACE = "{}! {}, just, I think."
CLOSE_CALL = "{}! {}, I think."
CLOSE_MISS = "It was {}. Nobody had it, I think."
HOW_TO_OBJECT = "If I'm wrong, say: no, me."
SAY_AGAIN = ("Say that again{}?", "Once more{}?")
HOLD_THAT = "Hold that thought{}. Anyone else?"
WHO_SAID = "{}! Who was that: {}?"
WHO_SAID_FIRST = "{}! Who was first: {}?"
WHO_OF_MANY = "{}! Who was first? Say your name."
DID_YOU_SAY = "{}, did you say {}?"
REVEAL_TO_ONE = "The word was {}. {}, did you say that?"
REVEAL_TO_SOME = "The word was {}. Who was first: {}? Or nobody?"
REVEAL_TO_ALL = "The word was {}. Who was first? Say your name."
WHO_IS_THAT = "And who is that? Just your name."
FRESH_CLUE = "{} Here's a fresh clue."
NO_ANSWER_TYPED = "That does not answer the question. An empty line passes."

# Commands
HELP = "Say referee, and then: {}."
YES = "Yes?"
FROM_A_PHONE = "From {}'s phone."
ANSWER_ON_THE_SCREEN = "Teacher, please answer on your screen."
PUZZLED = "Sorry, I didn't follow. Say referee, help, to hear what I can do."
DID_NOT_FOLLOW = "Sorry, I didn't follow."
NOTED = "I heard you, but I didn't follow what to do. On we go."
CANNOT = "Sorry, that's not something I can do."
MEANING = "{}: {}."
NO_MEANING = "Sorry, I don't know that word."
IT_MEANS = "It means"
WHICH_WORD = "Ask me with the word in it: what's an abacus?"
MEANING_LATER = "That would give this one away. Ask me after."
WHO_IS = "Which of you is {}?"
AS_WE_WERE = "All right, no change."
ALL_RIGHT = "All right."
DID_YOU_MEAN = "Did you mean: {}?"
YES_OR_NO = "Yes, or no?"
FOR_WHOM = "For whom?"
LAST_ANSWER = "The last answer was {}."
LAST_WON = "The last answer was {}, and {} had it."
SPELLED = "The last answer was {}: {}."
NO_LAST_ANSWER = "There hasn't been an answer yet."
NO_HINT = "Any more would give it away."
NO_CLUE_OPEN = "There's no clue open."
MORE_TIME = "Take your time."
NO_MORE_TIME = "I can't add time to this. Say referee, pause, to stop the clock."
LAST_ONE = "Last one, then. Whoever leads after it wins."
PLAY_TO_THE_END = "All right, we'll play to the end."
NOT_STARTED = "We haven't started yet."
LIKE_THIS = "{}, like this."
PAUSED = "Paused. Tell me when you're back."
ON_WE_GO = "On we go."
SKIP_THIS_ONE = "Skip this one?"
SKIP_LOSES_ANSWERS = "Some have answered already. Skip it anyway?"
SKIPPED = "Skipped. It was {}."
NOTHING_TO_SKIP = "There's no clue to skip."
THE_ROLL = "{} The roll is {}."
LISTEN_AGAIN = "Listen again."
NOTHING_TO_REPLAY = "I have no finish to play back."
WHICH_OPTION = "You can have harder or easier clues, one answer, bidding, or a handicap for somebody. Which?"
ONLY_IN = " That's for when you play {}"
ONLY_ONE_SIDE = "Only {} may answer."
ALL_OUT = "Everybody is out."
ONLY_THE_BIDDER = "Only {} can give up this bid."
NO_HINT_FOR_A_BID = "No hints on a bid."
NO_THEMES = "Your own deck has no themes."
GAME_CHOSEN = "{} it is."
LEAVE_THIS_GAME = "Leave this game and start a new one?"
STOP_THE_GAME = "Stop the game?"
WHO_IS_LEAVING = "Who's leaving?"
WOULD_LEAVE_TOO_FEW = "That would leave too few. If you stop the game, I'll save it."
FAREWELL = "Goodbye, {}."
WHAT_NAME = "What shall I call you?"
SAID_LIKE_THIS = "Thank you, {}."
HOW_IS_IT_SAID = "{}, say referee, it's pronounced, and then your name."

# What a table asks of a host
CLOSE_GUESS = ("Close!", "Warm!", "Nearly!")
HEARD_FROM = "{} from {}"
HEARD_NOW = "I heard {}. If one should count, say: that was right."
HEARD_BEFORE = "On the last one I heard {}. If that's wrong, tell me who had it."
HEARD_NOTHING = "I haven't caught a guess. Try it again, towards me."
NEW_SEATS = "Thanks. Let me hear you from there."
MIXED_UP = "Sorry. Let me learn your voices again."
VOICES_LEARNT = "Got it."
NO_VOICES_TO_LEARN = "I'm not going by voices in this game."
ONE_MOMENT = "One moment."
NEW_VOICE = "How's this one?"
NO_OTHER_VOICE = "Sorry, I have no voice like that here."
NO_VOICE = "I have no voice in a typed game."
HOW_LONG = "How many minutes?"
TIME_SET = "{}. I'll finish on time."
NO_TIME_LIMIT = "No time limit, then."
TIME_LEFT = "About {} to go."
TIME_FOR_ONE_MORE = "Time for one more. Whoever leads after it wins."

# Corrections
WHO_WAS_IT = "Who was it?"
WHO_WAS_RIGHT = "Who had it right?"
AND_WHO_ELSE = "And who else?"
NO_ANSWER_HEARD = "I haven't heard an answer to this one. Try it again."
WHO_TIED = "A tie between whom?"
WHICH_CLUE = "This clue, or the last one?"
RULING_STANDS = "I didn't catch who, so the ruling stands."
NO_SUCH_RULING = "I can't find that one. Say referee, correct an earlier one."
WHICH_RULING = "Which one? Give its word, or its number."
WHO_HAD_IT = "For {}: who had it?"
ABOUT_A_WORD = "About {}. {}"
THE_GUESS = 'the guess "{}"'
NO_RULING = "I haven't ruled on anything yet."
CANNOT_CHANGE = "I can't change that one."
SAME_RULING = "That's how I ruled it."
SORRY = ("My mistake.", "Sorry about that.", "I stand corrected.")
WITHOUT_THAT_RULING = "Without that ruling: {}"
CLUE_PUT_ASIDE = "The open clue is put aside."
TAKE_BACK = "Take back {}?"
UNDONE = "Undone: {}. {}"
THE_CORRECTION = "the correction to {}"
THE_NEW_GAME = "the new game"
HOW_TO_REMEMBER = "Say referee, remember that, and I'll take {} next time."
REMEMBERED = "From now on, {1} counts for {0}."
FORGOTTEN = "{1} no longer counts for {0}."
NOTHING_TO_FORGET = "I have learnt no answers in this game."
NOTHING_TO_REMEMBER = "I can only remember a shouted word that you have just allowed."
REDONE = "Put back: {}. {}"
NOTHING_TO_REDO = "There's nothing to put back."
NOTHING_TO_UNDO = "There's nothing to undo."


def no_room(company: Company) -> str:
    if company.known_by_voice:
        return f"A table has {company.most_players} players at most. More can play in teams, as a class."
    return f"A class has {company.most_players} pupils at most."


def could_not_have_won(players: Sequence[str], present: Sequence[str]) -> str:
    if absent := [name for name in players if name not in present]:
        return f"{listed(absent)} couldn't have won that one. They weren't playing then."
    return f"{listed(players)} couldn't have won that one." if players else CANNOT_CHANGE


def who_wins(sides: Iterable[Side], winners: Sequence[str]) -> str:
    names = [side.name for side in sides if set(side.players) & set(winners)]
    verb = "wins" if len(winners) == 1 else "win"
    return f"{listed(names)} {verb}!" if names else GAME_OVER


def what_changed(subject: str, corrected: Judgement, sides: Iterable[Side]) -> str:
    if not isinstance(corrected, Ruled):
        return f"I've changed {subject}."
    if len(corrected.sides) > 1:
        tied = listed(side.name for side in sides if side.colour in corrected.sides)
        return f"{capitalised(subject)} was a tie between {tied}."
    return f"{capitalised(subject)} goes to {corrected.player or 'nobody'}."
