from tests.support.command import Running
from tests.support.family import Family
from voice_ref._games.junior.letters import aloud


def test_a_junior_game_with_letters_spelled_aloud(card, tmp_path):
    deck = tmp_path / "deck.tsv"
    deck.write_text("elephant\tThis huge grey animal has a trunk for a nose\n")
    arguments = ("play", "junior", "--players", "Ann,Ben", "--deck", deck, "--set", "board_length=4")
    with Running(*arguments, "--set", "speed=1.15", env=card.env) as game:
        family = Family(card, game)
        family.expect("Say ready")
        family.reply("Ann", "We're ready.")
        for name, attempt in (("Ann", "elefant"), ("Ben", "elephant")):
            family.expect(f"{name}, spell yours")
            family.reply(name, aloud(attempt))
            family.expect(f"Did I hear those {len(attempt)} letters right")
            family.card.wait_for_quiet(0.8)
            family.say(name, "Yes, that's right.")
        family.expect("It's elephant: E-L-E-P-H-A-N-T")
        family.expect("You wrote elefant, and it's elePHant. It has PH where you put F. Green moves 3, to 3")
        family.expect("Orange moves 4, to 4")
        family.expect("Ben wins")
        family.expect("Ann, your words to practise: elephant")
