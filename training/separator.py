"""Train the separator on simulated pile-ups, and write voice_ref/_hearing/fitted/separator.onnx.

    python -m training.separator CORPORA WORK --minutes 60

It carries on from the weights that are there, unless --afresh is given. It takes one core, and needs a
processor with bfloat16 to be quick.
"""

import itertools
from collections import defaultdict, deque
from functools import partial

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch.nn import functional

from training.effects import pick
from training.recordings import work_parser
from training.schedule import set_up_torch, train
from training.separator_net import BANDS, MOST_VOICES, Separator
from training.tables import Material, Table, draw, pile_up
from voice_ref._hearing import fitted
from voice_ref._hearing.speakers.cues import STRIDE, Cues, bands
from voice_ref._hearing.speakers.frames import power_of, powers

WEIGHTS = fitted.FOLDER / "separator.onnx"
_STEP_SIZE = 1e-3
_BATCH = 24
_OUTPUTS = ("masks", "presence", "count", "onset", "activity")
_GROUPS = {"readers": 28, "words": 14, "adult": 15, "child": 15, "synthetic": 12, "an4 f": 7, "an4 m": 9}
# For each length in frames: how often it comes, how often 0 to 4 voices speak, and how often in a phrase.
_LENGTHS = {
    42: (0.2, (0.06, 0.44, 0.32, 0.17, 0.01), 0.02),
    58: (0.37, (0.03, 0.2, 0.36, 0.38, 0.03), 0.04),
    78: (0.33, (0.02, 0.16, 0.27, 0.5, 0.05), 0.08),
    120: (0.1, (0.05, 0.4, 0.28, 0.24, 0.03), 0.4),
}
# A batch is slow to make, so it is learnt from again, this many batches later.
_AGAIN_AFTER = (100, 200)


def example(table, frames, rng):
    """The cues, and for each voice whether it spoke, its first frame, and its own spectrum."""
    _, counts, phrases = _LENGTHS[frames]
    scene = pile_up(table, (frames - 1) * STRIDE, rng.choice(len(counts), p=counts), phrases, rng)
    onsets = np.full(len(table.voices), -1, np.float32)
    own = np.zeros((len(table.voices), frames, BANDS), np.float32)
    for turn in scene.turns:
        onsets[turn.voice] = max(0, turn.words[0].start) / STRIDE
        own[turn.voice] = bands(powers(turn.heard, hop=STRIDE))
    cues, spectra = table.cue_maker.cues(scene.mix())
    whole = bands(power_of(spectra)) + 1e-14
    # Fourth roots of power, so that quiet harmonics and consonants count.
    peak = whole[:, 4:].max()
    return cues, onsets, np.sqrt(np.sqrt(whole / peak)), np.sqrt(np.sqrt(np.minimum(own, whole) / peak))


def batches(material, seed):
    """A table is slow to make, so it is used for many pile-ups."""
    rng = np.random.default_rng(seed)
    tables = defaultdict(partial(deque, maxlen=90))
    made = deque(maxlen=max(_AGAIN_AFTER))
    while True:
        players = draw(rng, {1: 0.01, 2: 0.07, 3: 0.17, 4: 0.7, 6: 0.05})
        frames = draw(rng, {frames: facts[0] for frames, facts in _LENGTHS.items()})
        pool = tables[players]
        new = (Table(material, players, rng) for _ in range(6 if len(pool) < 30 else 1))
        pool.extend(table for table in new if table.cue_maker)
        cues, *truth = zip(*(example(pick(rng, pool), frames, rng) for _ in range(_BATCH)), strict=True)
        cues = [torch.from_numpy(np.stack(part)).bfloat16() for part in zip(*cues, strict=True)]
        made.append((cues, [torch.from_numpy(np.stack(part)).half() for part in truth]))
        yield made[-1]
        yield from (made[-age] for age in _AGAIN_AFTER if age <= len(made))


def losses(net, cues, truth):
    sound, shapes, same_place, fits, places, exemplars = cues
    onsets, whole, own = (part.float() for part in truth)
    spoke = onsets >= 0
    case = spoke.nonzero()[:, 0]
    with torch.autocast("cpu", torch.bfloat16):
        rows, shared, *odds = net.voices(sound, shapes, same_place, fits, exemplars)
        masks = net.masks(rows[spoke], shared[case], places[spoke])
    presence, count, onset, activity = (part.float() for part in odds)
    sets = torch.tensor(list(itertools.product((0.0, 1.0), repeat=spoke.shape[1])))
    sets = sets[sets.sum(1) <= MOST_VOICES]
    scores = presence @ sets.T + count[:, sets.sum(1).long()]
    true = (presence * spoke).sum(1) + count.gather(1, spoke.sum(1, True))[:, 0]
    near = torch.exp(-0.5 * ((torch.arange(onset.shape[2]) - onsets[spoke][:, None]) / 0.6) ** 2)
    level = (own**4).sum(-1)
    active = (level > level.amax(2, True) / 60) & spoke[..., None]
    error = ((masks.float() * whole[case] - own[spoke]) ** 2).sum((1, 2)) / (own[spoke] ** 2).sum(
        (1, 2)
    ).clamp(0.01)
    return {
        "who": (scores.logsumexp(1) - true).mean(),
        "onset": 0.4 * functional.cross_entropy(onset[spoke], near / near.sum(1, True)),
        "activity": 4 * functional.binary_cross_entropy_with_logits(activity, active.float()),
        "mask": 1.5 * torch.log(error + 0.01).mean(),
    }


def optimisers(net):
    """Muon for the wide matrices, which it trains in fewer steps."""
    wide = [p for p in net.parameters() if p.ndim == 2 and min(p.shape) >= 64]
    rest = [p for p in net.parameters() if not (p.ndim == 2 and min(p.shape) >= 64)]
    return [
        torch.optim.Muon(wide, _STEP_SIZE, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _STEP_SIZE, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]


def load(net, path):
    """Undoes `export`. A matrix is found by the name of the node that multiplies by it."""
    graph = onnx.load(path).graph
    stored = {w.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(w)) for w in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in stored:
            first, last = ["", *node.name.split("/")[1:-1]][-2:]
            name = last if not first or last.startswith(f"{first}.") else f"{first}.{last}"
            stored[f"{name}.weight"] = stored[node.input[1]].T
        elif node.op_type == "Mul" and node.input[0] in stored:
            # The exporter folded the factor of 8 into it.
            stored[f"{node.name.split('/')[1]}.place"] = stored[node.input[0]].flatten() / 8
    net.load_state_dict({name: stored[name] for name in net.state_dict()})


def export(net, cues, path):
    """Weights are stored at half precision, which halves the file and changes no ruling to speak of."""
    voices = {0: "voices", 1: "frames"}
    frames = {0: "frames"}
    axes = (frames, frames, {0: "frames", 1: "frames"}, voices, voices, {0: "voices"})
    torch.onnx.export(
        net,
        tuple(part[0].float() for part in cues),
        path,
        input_names=Cues._fields,
        output_names=_OUTPUTS,
        dynamic_axes=dict(zip(Cues._fields, axes, strict=True)),
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    for weight in model.graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            name = weight.name
            weight.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(weight).astype("f2"), f"{name}.half")
            )
            cast = onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)


def main():
    parser = work_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--afresh", action="store_true")
    args = parser.parse_args()
    set_up_torch()
    material = Material(args.corpora, args.work, "training", _GROUPS)
    cues, _ = next(batches(material, 0))
    net = Separator(cues[0].shape[-1], cues[3].shape[-1])
    if not args.afresh:
        load(net, WEIGHTS)

    def endless(step):
        return (losses(net, *batch) for batch in batches(material, step + 1))

    train(net, optimisers(net), endless, args.work / "separator.pt", args.minutes)
    export(net.eval(), cues, WEIGHTS)


if __name__ == "__main__":
    main()
