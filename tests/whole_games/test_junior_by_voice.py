from tests.support.command import Running
from tests.support.family import QUICK_VOICE, Family

EXAMPLES = {"g": "garden", "o": "orange", "r": "rabbit", "f": "football"}


def spell(family, name, attempt):
    """Like a child, they listen to the read-back, and give a word for each letter if it is wrong."""
    plain = ", ".join(attempt.upper()) + "."
    careful = ", ".join(f"{letter.upper()} for {EXAMPLES[letter]}" for letter in attempt) + "."
    for spelling in (plain, careful, careful):
        family.expect(f"{name}, spell yours|Sorry, {name}|not you, {name}")
        family.reply(name, spelling)
        right = family.expect(r"([A-Z-]+)\. (Is that right|Yes)\?")[1] == "-".join(attempt.upper())
        family.card.wait_for_quiet(0.7)
        family.say(name, "Yes, that's right." if right else "No, that's wrong.")
        if right:
            return
    raise AssertionError(f"{name}'s letters were misheard three times")


def test_a_junior_game_checked_and_spelled_aloud(card, tmp_path):
    deck = tmp_path / "deck.tsv"
    deck.write_text("frog\tThis green hopper lives in a pond and croaks\n")
    arguments = ("play", "junior", "--players", "Ben,Colin", "--deck", deck, "--set", "board_length=4")
    with Running(*arguments, "--set", "speed=1.15", *QUICK_VOICE, env=card.env) as game:
        family = Family(card, game)
        family.expect("Say ready")
        family.reply("Ben", "We're ready.")
        family.expect("It's frog: F-R-O-G")
        family.expect("Ben, does yours match")
        family.reply("Ben", "No, it doesn't.")
        family.expect("Colin, yours")
        family.reply("Colin", "Yes, it does.")
        spell(family, "Ben", "frogg")
        family.expect("Colin, .* Move 4")
        family.expect("You wrote frogg, .* Green moves 3, to 3")
        family.expect("Colin wins")
        family.expect("Ben, you knew 1 word. Your words to practise: frog")
