"""Count the spoken replies to the referee's own questions that are taken the first time.

    python benchmarks/talk/replies.py piper [--count 300]

Synthetic players join, and are then asked who was first, whether to stop, and for a roll. The real listener
hears each reply, and tells the voices apart. It needs the benchmarks and piper extras, and flite.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace

from voices import VOICES, Table

from voice_ref._app.staging import Stage
from voice_ref._core.events import Ruled
from voice_ref._core.speech import Match
from voice_ref._decks.box import load_box
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._hearing.speakers import Speakers
from voice_ref._language.numbers import in_words

_NAMES = """Amy Ben Carlos Dee Emma Farah George Hannah Ivan Jo Kai Lee Maya Neve Noah Oscar Pia Rosa Sam Tom
Uma Vic Will Yusuf Zoe Mum Dad Grandma""".split()  # noqa: SIM905
_NAMING = ("{}.", "{}!", "It was {}.", "{} was.", "That was {}.", "{} said it first.", "I think it was {}.")
_OWNING_UP = ("Me!", "It was me.", "I was.", "That was me, {}.", "I did.")
_YES = ("Yes.", "Yeah.", "Yes, please.", "Go on.", "Okay.", "Yes, stop the game.", "Sure.", "Yep.")
_NO = ("No.", "Nope.", "No, thanks.", "No, keep going.", "Not yet.", "No way.", "Never mind.", "Don't.")
_ROLLS = ("{}.", "{}!", "I rolled a {}.", "It's a {}.", "I got {}.")


def who(stage, names, speaker, rng):
    """Each question gives the reply, and a test of whether it was taken."""
    suspects = rng.sample(names, 2)
    stage.reply(speaker, "roll", number=3)
    stage.hear(stage.answer, *suspects, match=Match.RIGHT)
    stage.wait_for("who")
    owns_up = speaker in suspects and rng.random() < 0.6
    winner = speaker if owns_up else rng.choice([name for name in suspects if name != speaker])
    reply = rng.choice(_OWNING_UP if owns_up else _NAMING).format(winner)
    return reply, lambda: (ruled := stage.ctx.current.log.last(Ruled)) and ruled.player == winner


def confirm(stage, names, speaker, rng):
    stage.order(rng.choice(names), "stop")
    if rng.random() < 0.5:
        return rng.choice(_YES), lambda: stage.referee.finished
    return rng.choice(_NO), lambda: stage.ctx.moment.name == "roll" and not stage.referee.finished


def roll(stage, names, speaker, rng):
    face = rng.randint(1, 6)
    return rng.choice(_ROLLS).format(in_words(face)), lambda: stage.referee.view().game.die == face


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("voices", choices=VOICES)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each reply that was not taken")
    args = parser.parse_args()
    rng, table, encoder = random.Random(args.seed), Table(VOICES[args.voices], args.seed), SentenceEncoder()
    clues, asked, taken = [card[0] for card in load_box("easier")], Counter(), Counter()
    for n in range(args.count):
        if n % 20 == 0:
            names, speakers = rng.sample(_NAMES, len(table.voices)), Speakers()
            for seat, name in enumerate(names):
                speakers.enrol(
                    name, table.recording(seat, "Hello there, I like toast and swimming in the sea.")[:, None]
                )
        stage, seat = Stage(names, clues, encoder.adapted, n), rng.randrange(len(names))
        stage.begin(dice="table")
        question = rng.choice((who, who, confirm, roll))
        reply, was_taken = question(stage, names, names[seat], rng)
        heard, now = table.hear(seat, reply, stage.ctx.dialogue.prompt.listen, speakers), stage.ctx.clock.now
        for piece in heard:
            stage.give(replace(piece, start=now + piece.start, end=now + piece.end))
        stage.wait(max((piece.end for piece in heard), default=0) + 0.6)
        asked[question.__name__] += 1
        taken[question.__name__] += (right := bool(was_taken()))
        if args.verbose and not right:
            print(
                names[seat],
                reply,
                [(p.written or p.text, p.speakers, p.clear) for p in heard],
                stage.ctx.dialogue.last_said.text,
                sep=" | ",
            )
    print(", ".join(f"{kind} {taken[kind]}/{asked[kind]}" for kind in sorted(asked)))
    print(f"{100 * taken.total() / asked.total():.1f}% taken the first time")


if __name__ == "__main__":
    main()
