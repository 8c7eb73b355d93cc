"""What the screens' buttons say in every game, and what a page is told of a line that it sent."""

YES_AND_NO = ("Yes", "No")
START = "Start"
CARRY_ON = "Carry on"
SAME_AS_LAST_TIME = "Same as last time"
SKIP_THE_WARM_UP = "Skip the warm-up"
OLD_OR_NEW = (CARRY_ON, "New game")
PLAY_AGAIN, STOP = "Play again", "That's all for today"
NOBODY, A_TIE, NEVER_MIND = "Nobody", "A tie", "Never mind"
THIS_CLUE, LAST_CLUE = "This clue", "The last one"
UNDO_OR_KEEP = ("Undo anyway", "Leave it")
EARLIER = "Earlier ones"
HAS_IT = "{} said it"
NOBODY_HAS_IT = "Nobody knows it"

TOO_LATE = "The game has just moved on. Send that again if you still mean it."
NOT_YET = "Hold on to that. Send it when you're asked."
HANDED_IN = "Got it."
NOT_IT = "Not \u201c{}\u201d."
NOT_ALLOWED = "Only the teacher's screen can do that."
YOU_ARE_OUT = "You're out of this one."
NOT_YOURS = "This one isn't yours to answer."
