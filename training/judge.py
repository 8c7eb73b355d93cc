"""Fit the judge to the separator and the verifier, and write voice_ref/_hearing/fitted/judge.npz.

    python -m training.judge CORPORA WORK --tables 420

It plays clues of every kind to the listener, with the development speakers, and keeps what the judge was
shown. WORK/judged keeps each table's share, so runs with another --first can divide the work, and a stopped
run carries on. Empty it when a network or the judge's features change, and for new features add --afresh.
"""

import pickle
from collections import Counter
from types import SimpleNamespace
from unittest import mock

import numpy as np
import torch

from training.clues import KINDS, make_clue
from training.recordings import work_parser
from training.schedule import set_up_torch
from training.tables import Material, Table, draw
from voice_ref._core.errors import UserError
from voice_ref._core.speech import RATE, Listen
from voice_ref._hearing import attribution, fitted, judge
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import open_engine
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.speakers.naming import UNKNOWN

GROUPS = {"words": 25, "readers": 22, "synthetic": 17, "vowels": 16, "adult": 8, "child": 12}
_CLUES_A_TABLE = 12
_HIDDEN_UNITS = 24
_WEIGHT_DECAY = 2e-3
_STEPS = 800
_STEP_SIZE = 0.02
_FITS = 4
# A word counts as said once no more than this is left of it.
_UNHEARD_END_SAMPLES = RATE // 8


def seated(table):
    """None if somebody could not be heard to join."""
    speakers = Speakers()
    try:
        for n, joining in enumerate(table.joinings):
            speakers.enrol(str(n), joining)
    except UserError:
        return None
    return speakers


def listener_for(clue, speakers, engine):
    # With nothing to cancel, the canceller would only take time.
    idle = SimpleNamespace(
        process=lambda mic, played: mic, only_own_voice=lambda start, end: False, delay=None
    )
    listener = Listener(
        engine, clue.scene.table.channels, speakers, echo=idle if clue.played is None else None
    )
    listener.listen(Listen(answers=(clue.answer,)))
    return listener


def collect(material, engine, seed):
    """For each time that the judge was asked at one table: the features, and the truth."""
    rng = np.random.default_rng(seed)
    rows = []
    table = Table(material, draw(rng, {2: 0.07, 3: 0.13, 4: 0.75, 6: 0.05}), rng)
    speakers = seated(table)
    for case in range(_CLUES_A_TABLE if speakers else 0):
        while not (clue := make_clue(table, kind := draw(rng, KINDS), rng)):
            pass
        about = {"table": seed, "case": case, "kind": kind, "noise": table.noise, "channels": table.channels}
        about["group"] = table.voices[clue.scene.turns[0].voice].person.group if clue.scene.turns else ""
        rows += [row | about for row in _hear(clue, listener_for(clue, speakers, engine))]
    return rows


def _hear(clue, listener):
    scene = clue.scene
    length = max((turn.words[-1].end for turn in scene.turns), default=3 * RATE) + RATE * 3 // 4
    mic = scene.mix()[:length]
    with (
        mock.patch.object(attribution, "read_streams", wraps=attribution.read_streams) as reading,
        mock.patch.object(judge, "weigh", wraps=judge.weigh) as weighing,
    ):
        listener.feed(mic, np.zeros(len(mic), np.float32) if clue.played is None else clue.played[:length])
    for read, weighed in zip(reading.call_args_list, weighing.call_args_list, strict=True):
        sound, separation = read.args[:2]
        if truth := _truth(
            clue, [t.name for t in separation.talkers], sound.start, sound.start + len(sound.samples)
        ):
            yield {"features": weighed.args[0]} | truth


def _truth(clue, names, start, end):
    """None where the answer was cut in two at the start, or said by somebody whom the separator left out."""
    spoke, said, began = *np.zeros((2, judge.SPOKE.shape[1])), np.full(judge.SPOKE.shape[1], np.inf)
    for turn in clue.scene.turns:
        name = UNKNOWN if turn.voice == clue.scene.table.players else str(turn.voice)
        first, last = clue.answer_in(turn) or (np.inf, np.inf)
        right = start - _UNHEARD_END_SAMPLES <= first and last <= end + _UNHEARD_END_SAMPLES
        is_cut = first < start - _UNHEARD_END_SAMPLES < last - 2 * _UNHEARD_END_SAMPLES
        if (right and name not in names) or is_cut:
            return None
        if name in names:
            n = names.index(name)
            spoke[n] = min(turn.words[-1].end, end) - max(turn.words[0].start, start) > RATE // 20
            said[n] = right and spoke[n]
            began[n] = first if said[n] else np.inf
    return {"spoke": spoke, "said": said, "first": said * (np.arange(len(said)) == began.argmin())}


def blank_weights(features, size=0.0):
    width = features.talkers.shape[-1]
    shapes = {"hidden": (width, _HIDDEN_UNITS), "output": (_HIDDEN_UNITS, 3), "direct": (width, 3)}
    shapes |= {"how_many": (features.whole.shape[-1], 4), "pairs": (features.pairs.shape[-1],)}
    weights = {name: size * torch.randn(shape) for name, shape in shapes.items()}
    weights |= {"hidden_bias": torch.zeros(_HIDDEN_UNITS), "output_bias": torch.zeros(3)}
    return weights | {"trust": torch.tensor(0.8), "earlier": torch.tensor([0.5, 0.5])}


def fit(rows, decay=_WEIGHT_DECAY, steps=_STEPS):
    def tensor(values):
        return torch.tensor(np.stack(values), dtype=torch.float32)

    seen = {name: tensor([getattr(row["features"], name) for row in rows]) for name in judge.Features._fields}
    spoke, said, first = (tensor([row[part] for row in rows]) for part in ("spoke", "said", "first"))
    tables = [torch.tensor(table) for table in (judge.SPOKE, judge.SAID, judge.HOW_MANY)]
    true = (torch.cdist(spoke, tables[0], 1) + torch.cdist(said, tables[1], 1)).argmin(1)
    # A pile-up is judged several times as it goes on, and those times are much alike.
    times = Counter((row["table"], row["case"]) for row in rows)
    importance = torch.tensor([times[row["table"], row["case"]] ** -0.5 for row in rows])
    weights = blank_weights(SimpleNamespace(**seen), 0.1)
    optimiser = torch.optim.Adam([weight.requires_grad_() for weight in weights.values()], _STEP_SIZE)
    for step in range(steps):
        some = torch.multinomial(importance, 384, replacement=True)
        batch = SimpleNamespace(**{name: part[some] for name, part in seen.items()})
        accounts, order = (odds.log_softmax(-1) for odds in judge.log_odds(weights, batch, tables))
        # For each account, the chance that it gives the true ruling.
        agrees = (order.exp() * tables[1] * first[some, None]).sum(2)
        agrees = torch.where(said[some].any(1, True), agrees, tables[2][:, 0])
        loss = -((accounts.exp() * agrees).sum(1) + 1e-3).log().mean()
        loss -= 0.5 * accounts.gather(1, true[some, None]).clamp(min=-12).mean()
        size = sum((weights[name] ** 2).sum() for name in ("hidden", "output", "direct", "how_many"))
        optimiser.param_groups[0]["lr"] = _STEP_SIZE * (1 - step / steps)
        optimiser.zero_grad()
        (loss + decay * size).backward()
        optimiser.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def averaged(fits):
    """One judge whose log odds are the mean of several's. It is less sure of what they disagree on."""
    weights = {name: np.mean([each[name] for each in fits], axis=0) for name in fits[0]}
    for name, axis in (("hidden", 1), ("hidden_bias", 0), ("output", 0)):
        weights[name] = np.concatenate([each[name] for each in fits], axis)
    return weights | {"output": weights["output"] / len(fits)}


def _undecided(features):
    """In place of weights that do not fit the features."""
    weights = {name: weight.numpy() for name, weight in blank_weights(features).items()}
    accounts, first = map(judge.softmax, judge.log_odds(weights, features))
    return judge.Verdict(accounts @ judge.SPOKE, accounts @ judge.SAID / 2, accounts @ first / 20, accounts)


def main():
    parser = work_parser(__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--tables", type=int, default=420)
    parser.add_argument("--afresh", action="store_true")
    args = parser.parse_args()
    set_up_torch()
    material = Material(args.corpora, args.work, "development", GROUPS)
    engine = open_engine("whisper")
    (folder := args.work / "judged").mkdir(exist_ok=True)
    with mock.patch.object(judge, "weigh", _undecided if args.afresh else judge.weigh):
        for seed in range(args.first, args.first + args.tables):
            if not (path := folder / f"{seed}.pickle").exists():
                path.write_bytes(pickle.dumps(collect(material, engine, seed)))
    rows = [row for path in sorted(folder.glob("*.pickle")) for row in pickle.loads(path.read_bytes())]
    np.savez(fitted.FOLDER / "judge.npz", **averaged([fit(rows) for _ in range(_FITS)]))
    print(f"Fitted to {len(rows)} sounds")


if __name__ == "__main__":
    main()
