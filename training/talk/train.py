"""Train understanding, and write _language/understanding/network.npz and _hearing/fitted/minilm-l6.npz.

    python -m training.talk.train CORPORA WORK

It takes one core. It carries on from the network that is there, and leaves MiniLM's addition alone. With
--afresh it trains both from nothing, which wants a processor that has bfloat16 instructions.
Run training.talk.mishearing first, or it learns from clean text alone.
"""

import random
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from training.recordings import work_parser
from training.schedule import set_up_torch, train
from training.talk.examples import example
from training.talk.mishearing import Mishearing
from training.talk.net import FixedMiniLM, MiniLM, Net
from training.talk.rows import made, newcomers, overheard, read_rows
from training.talk.stories import settings
from voice_ref._files.models import fetch
from voice_ref._hearing import fitted
from voice_ref._hearing.sentence_encoder import MODEL, Pieces
from voice_ref._language.understanding import network
from voice_ref._language.understanding.network import POINTERS
from voice_ref._language.understanding.sentence import UNSAID

_BATCH = 48
_STEP_SIZE = 3e-3
_ENCODER_STEP_SIZE = 8e-4
_GAMES_A_STORY = 120
_VERSIONS = 3
_VOCABULARY_WORDS = 11000
# Real talk: how many lines are searched for those that are taken for requests, and how many an epoch hears.
_OVERHEARD_LINES = 240_000
_HARD_LINES = 3000
_EASY_LINES = 4000
_EPOCHS_TO_A_SEARCH = 3
# For each batch that is read with the encoder, this many are read without, which is far quicker.
_UNAIDED_BATCHES = 2
_AMONG = POINTERS.index("among")
_WEIGHTS = Path(network.__file__).with_name("network.npz")
# Of the step sizes, when it carries on from trained weights.
_CARRYING_ON_SHARE = 0.5


class Batch(NamedTuple):
    words: torch.Tensor
    pairs: torch.Tensor
    moment: torch.Tensor
    context: torch.Tensor
    marks: torch.Tensor
    pieces: torch.Tensor
    starts: torch.Tensor
    meaning: torch.Tensor
    # [choices, pointers], and [words, choices] for nicknames: 0 if it is ruled out, 1 if wrong, 2 if right.
    pointers: torch.Tensor
    owners: torch.Tensor
    # For a tie, [choices]: the first choice that is the same player, or 0 for none. And whether they tied.
    groups: torch.Tensor
    tied: torch.Tensor


class Data:
    def __init__(self, corpora, work, rng):
        self._rng = rng
        self._pieces = Pieces(fetch(MODEL))
        written = read_rows()
        mishearing = Mishearing(work, rng)
        rows = written + made(written, rng)
        games = settings(rng, _GAMES_A_STORY)
        names = newcomers(written)

        def said(row):
            return example(row, games, rng, mishearing.change, names)

        own = [[*filter(None, (said(mishearing.version(row)) for _ in range(_VERSIONS)))] for row in rows]
        real = [*filter(None, map(said, overheard(corpora, rng, _OVERHEARD_LINES)))]
        everything = [each for versions in own for each in versions]
        counts = Counter(network.symbol(token) for each in everything + real for token in each.said.tokens)
        self.symbols = {
            symbol: n for n, symbol in enumerate(["", *dict(counts.most_common(_VOCABULARY_WORDS))])
        }
        self.meanings = sorted({each.meaning for each in everything})
        self.moments = sorted({each.said.moment.name for each in everything})
        self.possible = torch.full((len(self.moments), len(self.meanings)), -30.0)
        for moment, meaning in {(each.said.moment.name, each.meaning) for each in everything}:
            self.possible[self.moments.index(moment), self.meanings.index(meaning)] = 0
        self.own = [[*map(self._arrays, versions)] for versions in own if versions]
        self.real = [*map(self._arrays, real)]
        self.hard = []

    @property
    def lists(self):
        return {"symbols": list(self.symbols), "moments": self.moments, "meanings": self.meanings}

    def meanings_of_words(self, encoder):
        """MiniLM's own vector for each, with no sentence around it."""
        table = encoder.stock["embeddings.word_embeddings.weight"].float()
        rows = [table[self._pieces.of([symbol])[0][1:-1]].mean(0) * bool(symbol) for symbol in self.symbols]
        return functional.normalize(torch.stack(rows)) * 6

    def _arrays(self, each):
        said = each.said
        size = len(UNSAID) + len(each.said.tokens)
        pointers = np.full((size, len(POINTERS)), 2, np.int8)
        owners = np.full((len(said.tokens), size), 2, np.int8)
        rows = [(pointers[:, POINTERS.index(name)], labels) for name, labels in each.pointers.items()]
        for row, (allowed, right) in rows + [(owners[at], labels) for at, labels in each.owners.items()]:
            row[:] = 0
            row[list(allowed)] = 1
            row[right] = 2
        groups, tied = np.zeros((2, size), np.int8)
        players, among = each.among or ({}, ())
        for at, player in players.items():
            groups[at] = 1 + min(first for first, other in players.items() if other == player)
            tied[groups[at] - 1] = player in among
        pieces, starts = self._pieces.of(network.for_the_encoder(said.tokens))
        return Batch(
            [self.symbols.get(network.symbol(token), 0) for token in said.tokens],
            network.pairs(said.tokens),
            self.moments.index(said.moment.name),
            np.array(said.context()),
            np.array(said.marks()),
            pieces,
            starts,
            self.meanings.index(each.meaning),
            pointers,
            owners,
            groups,
            tied,
        )

    def epoch(self):
        rng = self._rng
        own = [rng.choice(versions) for versions in self.own]
        chosen = own + self.hard + rng.sample(self.real, _EASY_LINES)
        batches = batched(
            sorted(rng.sample(chosen, len(chosen)), key=lambda each: len(each.pieces) // 4), _BATCH
        )
        return map(collated, rng.sample(batches, len(batches)))

    def find_hard_talk(self, net, encoder):
        """The encoder is slow, so it reads only the lines that are hard without it, and some others."""

        def hardest(examples, most, read):
            scored = []
            for some in batched(examples, 256):
                batch = collated(some)
                chances = (net(batch, read(batch))[0] + self.possible[batch.moment]).softmax(1)
                scored += zip(chances[:, self.meanings.index("nothing")].tolist(), some, strict=True)
            return [each for _, each in sorted(scored, key=lambda entry: entry[0])[:most]]

        net.eval()
        with torch.no_grad():
            searched = self._rng.sample(self.real, len(self.real) // 2)
            unaided = hardest(searched, 4 * _HARD_LINES, lambda batch: None)
            others = self._rng.sample(searched, 4 * _HARD_LINES)
            aided = hardest(unaided + others, _HARD_LINES, lambda batch: encoder(batch.pieces, batch.starts))
        self.hard = aided + unaided[: _HARD_LINES // 2]
        net.train()


def batched(examples, size):
    by_length = defaultdict(list)
    for each in examples:
        by_length[len(each.words)].append(each)
    return [same[at : at + size] for same in by_length.values() for at in range(0, len(same), size)]


def collated(examples):
    # The matrix library builds a kernel for each shape that it meets, so there are few.
    longest = -(-max(len(each.pieces) for each in examples) // 4) * 4
    padded = (each._replace(pieces=each.pieces + [0] * (longest - len(each.pieces))) for each in examples)
    batch = Batch(*(torch.from_numpy(np.array(part)) for part in zip(*padded, strict=True)))
    return batch._replace(context=batch.context.float(), marks=batch.marks.float())


def _choosing(odds, labels, dimension):
    allowed = odds.masked_fill(labels == 0, -1e4)
    return (allowed.logsumexp(dimension) - allowed.masked_fill(labels < 2, -1e4).logsumexp(dimension)).sum()


def loss(net, data, batch, encoded=None):
    odds, pointed, owners = net(batch, encoded)
    total = functional.cross_entropy(odds + data.possible[batch.moment], batch.meaning, reduction="sum")
    total = total + _choosing(pointed, batch.pointers, 1) + _choosing(owners, batch.owners, 2)
    ratios = torch.zeros(len(odds), 1 + batch.groups.shape[1])
    ratios = ratios.scatter_add(1, batch.groups.long(), pointed[..., _AMONG].clamp(-30, 30).exp())[:, 1:]
    total = total + (ratios.log1p() - batch.tied * (ratios + 1e-20).log()).sum()
    return total / _BATCH


def main():
    parser = work_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--afresh", action="store_true", help="it then needs 50 minutes")
    args = parser.parse_args()
    set_up_torch()
    data = Data(args.corpora, args.work, random.Random(0))
    encoder = MiniLM(fetch(MODEL) / "model_quantized.onnx")
    first = data.own[0][0]
    features = len(first.context) + first.marks.shape[1]
    net = Net(data.meanings_of_words(encoder), len(data.moments), features, len(data.meanings))
    if args.afresh:
        fit(data, encoder, net, args.work / "talk.pt", args.minutes, 1)
        np.savez(fitted.FOLDER / f"{MODEL.name}.npz", **encoder.addition())
    else:
        net.carry_on_from(dict(np.load(_WEIGHTS)), data.lists)
        fit(data, FixedMiniLM(), net, args.work / "talk.pt", args.minutes, _CARRYING_ON_SHARE)
    np.savez_compressed(
        _WEIGHTS, **net.weights(), **{"possible.odds": data.possible.half().numpy()}, **data.lists
    )


def fit(data, encoder, net, checkpoint, minutes, step_share):
    groups = [
        {"params": net.parameters(), "lr": step_share * _STEP_SIZE},
        {"params": encoder.parameters(), "lr": step_share * _ENCODER_STEP_SIZE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.05, fused=True)

    def endless():
        while True:
            yield from data.epoch()

    def losses(step):
        unaided = endless()
        for epoch in count():
            if epoch % _EPOCHS_TO_A_SEARCH == 0:
                data.find_hard_talk(net, encoder)
            for batch in data.epoch():
                yield {
                    "aided": loss(net, data, batch, encoder(batch.pieces, batch.starts)),
                    "unaided": sum(loss(net, data, next(unaided)) for _ in range(_UNAIDED_BATCHES))
                    / _UNAIDED_BATCHES,
                }

    train(torch.nn.ModuleList([net, encoder]), [optimiser], losses, checkpoint, minutes)


if __name__ == "__main__":
    main()
