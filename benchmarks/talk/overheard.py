"""Count what the referee makes of real conversation that has nothing to do with it.

    python benchmarks/talk/overheard.py TRANSCRIPTS.stm [--first 30 --count 30]

Each recording's transcript is heard without error, at its own pace, by a spoken game in which somebody wins
each clue after eight seconds. No question is answered, and a pause is ended at once.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from voice_ref._app.staging import Stage
from voice_ref._app.understand import PLAYERS
from voice_ref._core.speech import Utterance
from voice_ref._decks.box import load_box
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._language.text import normalise

# Where the listener would cut.
_PAUSE_SECONDS = 0.4
_LONGEST_SECONDS = 3.0

_CLUE_SECONDS = 8.0
_CLUES_A_GAME = 30


def transcripts(path):
    """Each line of an STM file has a recording, a channel, a speaker, a start, an end and the words."""
    found, seats = defaultdict(list), defaultdict(dict)
    for line in path.read_text(encoding="utf-8").splitlines():
        recording, _, speaker, start, end, *words = line.split()
        speakers = (seats[recording].setdefault(speaker, PLAYERS[len(seats[recording]) % len(PLAYERS)]),)
        heard, said = Utterance(" ".join(words), float(start), float(end), speakers), found[recording]
        last = said[-1] if said and said[-1].speakers == speakers else None
        if last and heard.start < last.end + _PAUSE_SECONDS and heard.end < last.start + _LONGEST_SECONDS:
            said[-1] = replace(last, text=f"{last.text} {heard.text}", end=heard.end)
        elif normalise(heard.text):
            said.append(heard)
    return list(found.values())


def overhear(utterances, encoder):
    """What it took each for, if anything."""
    clues, stage = [card[0] for card in load_box("easier")], None
    for heard in utterances:
        if (
            stage is None
            or len(stage.ctx.current.log.dealt) > _CLUES_A_GAME
            or not stage.ctx.current.under_way
        ):
            stage, began, won_at = (
                Stage(PLAYERS, clues, encoder, round(heard.start)),
                heard.start,
                heard.start,
            )
            stage.begin(board_length=100)
        stage.wait(max(0, heard.end - began - stage.ctx.clock.now))
        heard = replace(heard, start=heard.start - began, end=heard.end - began)
        intent, remark = stage.referee.interpret(heard)
        asking = stage.ctx.dialogue.interrupted
        if not asking:
            stage.give(heard)
        if remark is None and not asking:
            yield heard, intent
            if stage.ctx.dialogue.paused:
                stage.order(PLAYERS.first, "resume")
        elif stage.ctx.moment.name == "clue" and began + heard.end > won_at + _CLUE_SECONDS:
            answering, won_at = stage.ctx.dialogue.prompt.answering, began + heard.end
            stage.win(answering[round(won_at) % len(answering)])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("transcripts", type=Path)
    parser.add_argument("--first", type=int, default=0, help="leave out so many recordings")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    encoder, counts, hours = SentenceEncoder().adapted, Counter(), 0
    for utterances in transcripts(args.transcripts)[args.first :][: args.count]:
        hours += (utterances[-1].end - utterances[0].start) / 3600
        for heard, intent in overhear(utterances, encoder):
            followed = intent.command not in ("nothing", "unclear", "attend", "cannot")
            kind = "not followed" if not followed else "done" if intent.sure else "asked about"
            counts[kind] += 1
            if args.verbose:
                print(intent.command, kind, heard.text, sep=" | ")
    kinds = ("done", "asked about", "not followed")
    print(f"In {hours:.1f} hours:", ", ".join(f"{counts[kind]} {kind}" for kind in kinds))


if __name__ == "__main__":
    main()
