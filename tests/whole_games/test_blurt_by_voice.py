"""The real process, heard and answered through PulseAudio."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.command import Running, run
from tests.support.family import QUICK_VOICE, SENTENCES, Family

SHARED_VOICES = Path(__file__).parents[3] / "shared" / "voices"
DECK = {
    "This thing sits in the kitchen and whistles loudly whenever the water inside it boils": "kettle",
    "This spotted animal from Africa has a neck so long that it eats from the treetops": "giraffe",
    "Open this above your head when the rain comes down and you want to stay dry": "umbrella",
    "This black and white bird cannot fly and waddles about on the ice all winter": "penguin",
    "A mountain that rumbles and smokes and then throws hot lava into the sky": "volcano",
    "A long yellow fruit that monkeys love and that you must peel before you eat": "banana",
    "This huge grey animal has big flapping ears and a trunk for a nose": "elephant",
    "You pedal along on its two wheels and ring the bell to warn people": "bicycle",
    "Seven colours arch across the sky when the sun shines through a shower": "rainbow",
    "This fierce creature from old stories has wings and scales and breathes fire": "dragon",
    "Carve a face in this big orange vegetable and put a candle inside it": "pumpkin",
    "This sea creature has eight arms and squirts ink when it is frightened": "octopus",
}
# No pawn has a colour of its own, so no takeover is offered.
QUICK = ("--seed", 0, "--set", "answer_seconds=30", "--set", "speed=1.15", "--set", "board_colours=white")


def write_deck(folder, deck=DECK):
    path = folder / "deck.tsv"
    path.write_text("# voice-ref deck 1\n" + "".join(f"{answer}\t{clue}\n" for clue, answer in deck.items()))
    return path


def test_a_whole_game_from_joining_to_the_winner(card, tmp_path):
    arguments = (
        "--deck",
        write_deck(tmp_path),
        "--set",
        "board_length=6",
        "--set",
        "dice=table",
        *QUICK,
        *QUICK_VOICE,
    )
    with Running(*arguments, env=card.env) as game:
        family = Family(card, game, DECK)
        family.expect("Who's playing")
        for name in ("Ann", "Ben"):
            family.reply(name, f"My name is {name}, and {SENTENCES[name]}")
            family.expect(r"you're (green|orange)")
        ann = re.search(r"(\w+), you're green", "\n".join(game.lines))[1]
        family.reply("Ben", "That's everyone.")
        family.expect("Say go")
        family.reply("Ann", "Let's go.")

        # Over the reading, after a wrong guess that must not stop it.
        family.expect("roll")
        family.reply("Ann", "I rolled a three.")
        clue = family.next_clue()
        family.say("Ann", "Sausages.")
        card.wait(0.3)
        family.answer("Ben", clue)
        assert "Ben" in family.expect("(.*)Orange goes to 3")[1]

        family.expect("roll")
        family.reply("Ben", "I rolled a five.")
        clue = family.next_clue()
        card.wait_for_quiet()
        family.answer("Ann", clue, "Um, is it a {}?")
        family.expect("Green goes to 5")

        family.expect("roll")
        family.reply("Ann", "I rolled a six.")
        clue = family.next_clue()
        card.wait(1.5)
        family.answer("Ann", clue)
        family.expect(f"{ann} wins! Second, Ben.")

        family.expect("Play again")
        family.reply("Ann", "No thank you.")
        family.expect("remember your voices")
        family.reply("Ben", "Yes please.")
        family.expect("Goodbye")
        assert game.process.wait(timeout=20) == 0
    assert ann in ("Ann", "Anne")
    assert run("forget").stdout == f"Forgotten: {ann} and Ben.\n"


def test_ten_clues_that_nobody_answers_award_nothing(card, tmp_path):
    """The referee's own voice even says each answer, in the middle of its clue."""
    # As an accepted alternative, since the answer itself would be blanked.
    deck = {f"The word is {answer}, yes, {answer}\t{answer}": f"big {answer}" for answer in DECK.values()}
    arguments = ("--players", "Ann,Ben", "--deck", write_deck(tmp_path, deck), "--set", "answer_seconds=1")
    with Running(*arguments, "--set", "speed=1.4", *QUICK_VOICE, env=card.env) as game:
        family = Family(card, game, DECK)
        family.expect("^Clue")
        for _ in range(10):
            game.expect("^Referee: (It was|The word was|I was after)")
    assert sum(line.startswith("Clue") for line in game.lines) == 10 + sum(
        "fresh clue" in line for line in game.lines
    )
    assert not re.search(r"goes to \d|Who said|did you say|again|Once more|  \(", "\n".join(game.lines[6:]))


def test_bidding_one_answer_an_overrule_and_an_undo(card, tmp_path):
    rules = ("--set", "dice=table", "--set", "bidding=true", "--set", "one_answer=true")
    with Running(
        "--players", "Ann,Ben", "--deck", write_deck(tmp_path), *rules, *QUICK, *QUICK_VOICE, env=card.env
    ) as game:
        family = Family(card, game, DECK)
        family.expect("roll")
        family.reply("Ann", "I rolled a six.")
        family.expect("Bidding!")
        family.reply("Ann", "I can do it in nine.")
        family.expect("Ann bids 9")
        family.reply("Ben", "I can do it in seven.")
        family.expect("Ben alone, in 7 words")
        begun = family.next_clue()
        assert len(begun.split()) == 7
        card.wait_for_quiet()
        family.answer("Ben", begun)
        family.expect("Orange goes to 6")

        family.expect("roll")
        family.reply("Ben", "I rolled a three.")
        clue = family.next_clue()
        family.reply("Ben", "Sausages.")
        family.expect("Ben is out, on sausage")
        card.wait_for_quiet()
        family.answer("Ann", clue)
        family.expect("Green goes to 3")

        family.expect("roll")
        family.reply("Ben", "Referee, that was Ben.")
        family.expect("Ben.* 9")
        family.expect("roll")
        family.reply("Ann", "Referee, undo that.")
        family.expect("Undone: the correction to .* Ben, orange, on 6. Ann, green, on 3.")


class RecordedFamily(Family):
    """Real speakers, who can say only the words that they were recorded saying."""

    def __init__(self, card, game, deck, clips):
        super().__init__(card, game, deck)
        self._clips = clips

    def sound(self, name, words):
        use = "play" if words else "join"
        chosen = [clip for clip in self._clips[name] if clip["use"] == use and words in ("", clip["word"])]
        pieces = []
        for clip in chosen[: 1 if words else None]:
            samples, rate = soundfile.read(SHARED_VOICES / clip["file"], dtype="float32")
            first, last = float(clip["start"]) - 0.08, float(clip["end"]) + 0.12
            pieces.append(0.5 * samples[max(0, int(first * rate)) : int(last * rate)] / np.abs(samples).max())
        return np.concatenate(pieces)

    def introduce(self, name):
        self.reply(name, "")

    def own_up(self, name):
        self.game.type(f"{name}: me")


@pytest.mark.skipif(not SHARED_VOICES.exists(), reason="needs real recorded voices, in ../shared/voices")
def test_a_game_played_by_real_recorded_voices(card, tmp_path):
    with (SHARED_VOICES / "clips.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["group"] == "words"]
    speakers = list(dict.fromkeys(row["speaker"] for row in rows))
    clips = {
        name: [r for r in rows if r["speaker"] == who]
        for name, who in zip(("Ann", "Ben"), speakers, strict=False)
    }
    both = set.intersection(
        *({clip["word"] for clip in own if clip["use"] == "play"} for own in clips.values())
    )
    deck = dict(zip(DECK, sorted(both), strict=False))
    rules = ("--set", "board_length=5", "--set", "dice=table")
    with Running(
        "--players", "Ann,Ben", "--deck", write_deck(tmp_path, deck), *rules, *QUICK, env=card.env
    ) as game:
        family = RecordedFamily(card, game, deck, clips)
        for name, roll, move in (
            ("Ann", 1, "Green goes to 1"),
            ("Ben", 2, "Orange goes to 2"),
            ("Ben", 3, "Ben wins"),
        ):
            family.expect("roll")
            game.type(str(roll))
            clue = family.next_clue()
            card.wait_for_quiet()
            family.answer(name, clue)
            family.expect(move)
