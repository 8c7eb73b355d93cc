"""The short question with which the referee checks what it has understood."""

from collections.abc import Iterable

from voice_ref._core.intent import Intent
from voice_ref._core.side import listed

# With its arguments, and without them.
_QUESTIONS = {
    "award": ("Give it to {who}?", "Was that somebody else?"),
    "right": ("Give it to {who}?", "Should that count?"),
    "misspelled": ("Did {who} misspell it?", "Was it misspelled?"),
    "nobody": ("Nobody?", ""),
    "tie": ("A tie between {who}?", "A tie?"),
    "move": ("Put {who} on {number}?", "Move a pawn?"),
    "move up": ("Move {who} forward {number}?", "Move a pawn?"),
    "move down": ("Move {who} back {number}?", "Move a pawn?"),
    "leave": ("Take {who} out of the game?", "Is somebody leaving?"),
    "sit-out": ("Is {who} sitting out for now?", "Is somebody sitting out?"),
    "join": ("Is {name} joining?", "Is somebody joining?"),
    "rename": ("Change the name to {name}?", "Change a name?"),
    "pronounce": ("Shall I say {name}?", "Am I saying a name wrongly?"),
    "colour": ("{colour} for {who}?", "Change colour?"),
    "pawn": ("Put {who} in the {colour} team?", "Change a team?"),
    "level": ("Change the help for {who}?", "Does somebody need help?"),
    "team": ("{who} as a team?", "Make a team?"),
    "several": ("Are several of you joining?", ""),
    "everyone": ("Is that everyone?", ""),
    "pause": ("Shall I wait?", ""),
    "start": ("Shall we start?", ""),
    "again": ("Another game, then?", ""),
    "stop": ("Shall we stop there?", ""),
    "game": ("Play {game}?", "Play another game?"),
    "challenge": ("Challenge {who}?", "A takeover?"),
    "bid": ("A bid of {number}?", ""),
    "pass": ("Is that a pass?", ""),
    "roll": ("Was that a {number}?", ""),
    "time-limit": ("Finish in {number} minutes?", "Change the time limit?"),
    "topic": ("Clues about {name}?", "Clues on a topic?"),
    "regulars": ("Same as last time?", ""),
    "yes": ("Was that a yes?", ""),
    "no": ("Was that a no?", ""),
}


def who_is_who(nicknames: Iterable[tuple[str, str]]) -> str:
    return listed(f"{nickname} is {player}" for nickname, player in nicknames)


def question_about(intent: Intent, game: str | None = None) -> str:
    if intent.nicknames:
        return f"{who_is_who(intent.nicknames)}?"
    if intent.command == "last-clue":
        return "End the game now, with a winner?" if "now" in intent.about else "Make this the last clue?"
    if intent.command not in _QUESTIONS:
        return f"{intent.change.read_back.removesuffix('.')}?" if intent.change else "Change the options?"
    fewest_players = 2 if intent.command in ("tie", "team") else 1
    parts = {
        "who": listed(intent.meant) if len(intent.meant) >= fewest_players else None,
        "name": intent.name,
        "number": (intent.number or None) if intent.command == "time-limit" else intent.number,
        "colour": intent.colour and intent.colour.capitalize(),
        "game": game,
    }
    full, vague = _QUESTIONS[intent.command]
    lacking = any(f"{{{part}}}" in full for part, value in parts.items() if value is None)
    return vague if lacking else full.format_map(parts)
