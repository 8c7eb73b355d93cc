"""`voice-ref understand`: say what sentences mean."""

import argparse
import sys
from pathlib import Path


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "understand",
        help="say what sentences would mean in a live game",
        description="Reads a table with the headings moment, speaker and says. For each row it prints the "
        "meaning, a tab, and do or confirm.",
    )
    parser.add_argument("sentences", type=Path, metavar="SENTENCES.tsv")
    parser.add_argument("--typed", action="store_true", help="download no model, as in a typed game")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from voice_ref._app.understand import meaning, read_sentences, staged
    from voice_ref._hearing.sentence_encoder import adapted_if_on_disk, load_encoder

    sentences = read_sentences(args.sentences)
    encoder = None if args.typed else load_encoder(lambda text: print(text, file=sys.stderr))
    for moment, speaker, says in sentences:
        stage = staged(moment, encoder.adapted if encoder else adapted_if_on_disk)
        print(*meaning(stage, speaker, [stage.utterance(says)]), sep="\t")
    return 0
