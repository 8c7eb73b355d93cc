"""Play scenes of table talk to a typed game, and count those that end as a human reader would have them.

    python benchmarks/talk/scenes.py benchmarks/talk/scenes.txt [--verbose]

A blank line parts the scenes. Each begins with "=" and a title, whose first letter is its kind.

    Dave: ...          Dave says it. $ is the open clue's answer, and $1 the first clue's.
    ? Dave: ...        He says it only if the referee has just asked a question.
    -                  The time runs out.
    clue: WORD | TEXT  The first clue.
    moved: NAMES       Check: just these are off the start, or "nobody".
    says: PATTERN      Check: the last reply matches. With "never:", it does not.
    replies, quiet     Check: there was a useful reply, or none at all.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from voice_ref import Clue, TypedGame

PLAYERS = ("Sarah", "Dave", "Ellie", "Frank")
_DECK = {
    "bucket": "Carry water in it by its handle",
    "penguin": "A black and white bird that cannot fly",
    "trumpet": "A brass instrument with three valves",
    "blanket": "A woolly cover for a cold bed",
    "hammer": "A tool for knocking in nails",
    "rainbow": "An arch of colours after a shower",
    "tractor": "A farmer drives it over the fields",
    "candle": "A stick of wax with a wick",
}


class Scene:
    def __init__(self, lines):
        first = dict(line.removeprefix("clue: ").split(" | ") for line in lines if line.startswith("clue: "))
        self._lines, self._clues = [line for line in lines if not line.startswith("clue: ")], _DECK | first
        self._first, self.log, self._reply, self.questions = next(iter(first), None), [], [], 0
        self._game = self._new_game(next(seed for seed in range(1000) if self._suits(seed)))

    def _new_game(self, seed):
        deck = [Clue(*clue) for clue in self._clues.items()]
        return TypedGame(PLAYERS, deck=deck, seed=seed, options={"board_colours": ["blue"]})

    def _dealt(self, game):
        answers = {f"Clue: {text}": answer for answer, text in self._clues.items()}
        return list(dict.fromkeys(answers[line] for line in game.transcript if line in answers))

    def _suits(self, seed):
        """It must open with the scene's clue, and lead to no showdown, which no scene expects."""
        game = self._new_game(seed)
        if self._first not in (None, self._dealt(game)[0]):
            return False
        for name in PLAYERS[:3]:
            game.type(f"{name}: {self._dealt(game)[-1]}")
        return not any("showdown" in line.lower() for line in game.transcript)

    def _filled(self, text):
        dealt = self._dealt(self._game)
        return re.sub(r"\$(\d?)", lambda found: dealt[: int(found[1] or len(dealt))][-1], text)

    def _say(self, line):
        reply = self._game.type(typed := "" if line == "-" else self._filled(line))
        self.log += [f"> {typed}", *reply]
        self.questions += _is_a_question(reply)
        return reply

    def _holds(self, check, wanted):
        said = " ".join(line for line in self._reply if line.startswith("Referee:"))
        if check == "moved":
            moved = {name for name, space in self._game.scores.items() if space}
            return not self._game.winners and moved == set(wanted.split(", ")) - {"nobody"}
        if check in ("says", "never"):
            return bool(re.search(self._filled(wanted), said, re.IGNORECASE)) == (check == "says")
        return not self._reply if check == "quiet" else self._reply and "didn't follow" not in said

    def failure(self):
        for line in self._lines:
            check, _, wanted = line.partition(": ")
            if check in ("moved", "says", "never", "replies", "quiet"):
                if not self._holds(check, wanted):
                    return line
            elif not line.startswith("? "):
                self._reply = self._say(line)
            elif _is_a_question(self._reply):
                more = self._say(line.removeprefix("? "))
                self._reply = more and self._reply + more
        return None


def _is_a_question(reply):
    return bool(reply) and reply[-1].startswith("Referee:") and "?" in reply[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenes", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print each scene that fails")
    args = parser.parse_args()
    played, right, questions = Counter(), Counter(), 0
    for text in args.scenes.read_text("utf-8").strip().split("\n\n"):
        title, *lines = text.strip().splitlines()
        scene, kind = Scene(lines), title.removeprefix("= ")[0]
        failure = scene.failure()
        played[kind] += 1
        right[kind] += not failure
        questions += scene.questions
        if failure and args.verbose:
            print(title, *scene.log, f"Fails: {failure}\n", sep="\n")
    print(", ".join(f"{kind} {right[kind]}/{played[kind]}" for kind in sorted(played)))
    total = played.total()
    print(f"{100 * right.total() / total:.1f}% of {total} scenes, and {questions / total:.2f} questions each")


if __name__ == "__main__":
    main()
