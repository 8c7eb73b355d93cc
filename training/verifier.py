"""Adapt Whisper to words blurted in rooms, and write the addition to voice_ref/_hearing/fitted/MODEL.npz.

    python -m training.verifier CORPORA WORK --minutes 100
    python -m training.verifier CORPORA WORK --minutes 10 --engine whisper-tiny

It takes one core, and needs a processor with bfloat16 to be quick. A third of what it hears has been through
the separator. Speech Commands is left out: its ten words would become the verifier's favourites.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from training.effects import pick
from training.recordings import work_parser
from training.schedule import set_up_torch, train
from training.tables import Material, Scene, Table, draw, manner_of, pile_up
from training.verifier_net import Verifier
from voice_ref._core.speech import RATE
from voice_ref._files.models import fetch
from voice_ref._hearing import fitted
from voice_ref._hearing.recognisers.engines import WHISPERS
from voice_ref._hearing.recognisers.whisper.convert import Weights, write_encoder
from voice_ref._hearing.recognisers.whisper.network import (
    ADAPTED_TAIL_FRAMES,
    FRAME,
    log_mel,
    summarise_silence,
)
from voice_ref._hearing.recognisers.whisper.phones import BLANK, BOUNDARY, symbols
from voice_ref._hearing.recognisers.whisper.tokens import END, Vocabulary
from voice_ref._hearing.speakers.places import mixed_down
from voice_ref._hearing.speakers.separator import separate

_GROUPS = {"readers": 42, "synthetic": 33, "adult": 10, "child": 15}
_STEP_SIZE = 2.5e-4
_HEAD_STEP_SIZE = 3e-3
_PHONE_WEIGHT = 0.4
# Clips are sorted so many at a time, into batches of so many samples. A loss is for a batch's usual count.
_CLIPS_SORTED_TOGETHER = 400
_BATCH_SAMPLES = 24 * RATE
_USUAL_BATCH_CLIPS = 24


class Clip(NamedTuple):
    samples: np.ndarray
    text: str
    # Whether `text` is all that was said, so that the phones can be learnt from it.
    whole: bool = True


def _text(turn):
    return " ".join(word.text for word in turn.words)


def _alone(table, rng, before=0):
    voice = rng.integers(len(table.voices))
    at = int(rng.uniform(0.1, 0.3) * RATE)
    speech = table.voices[voice].say(rng, before=before, manner=manner_of(rng))
    coughs = rng.random() < 0.03
    at += coughs * rng.integers(RATE // 2)
    after = rng.uniform(0.02, 0.25) * RATE
    scene = Scene(table, int(at + speech.words[-1].end - speech.words[0].start + after), rng)
    scene.add(voice, speech, at)
    if coughs:
        scene.add_noise(voice, at - rng.integers(800, 3000), ending=True)
    if rng.random() < 0.08:
        scene.add_noise(rng.integers(len(table.voices)), rng.integers(-RATE // 2, scene.length - 3000))
    if rng.random() < 0.15:
        scene.noises.append(table.echo_residue(scene.length, rng))
    return [Clip(mixed_down(scene.mix()), _text(scene.turns[0]))]


def _sentence(table, rng):
    return _alone(table, rng, rng.integers(1, 10))


def _noise(table, rng):
    scene = Scene(table, int(rng.uniform(0.4, 1.1) * RATE), rng)
    if table.noise in ("talk", "television") or rng.random() < 0.6:
        scene.add_noise(rng.integers(len(table.voices)), rng.integers(RATE // 4))
    return [Clip(mixed_down(scene.mix()), "")]


def _separated(table, rng):
    """Each voice as the separator gives it, and sometimes all of them together, as any one of their words."""
    if not table.cue_maker:
        return []
    count = draw(rng, {1: 0.15, 2: 0.4, 3: 0.45})
    scene = pile_up(table, int(rng.uniform(1.1, 1.7) * RATE), count, 0.03, rng)
    mix = scene.mix()
    found = separate(mix, table.cue_maker, dict.fromkeys(range(len(table.voices)), False))
    talkers = {talker.name: talker for talker in found.talkers}
    clips = []
    whole = [t for t in scene.turns if t.words[0].start >= 0 and t.words[-1].end <= scene.length + 400]
    for turn in whole:
        if (talker := talkers.get(turn.voice)) and talker.chance > 0.1:
            start = min(talker.start, turn.words[0].start + 800) - RATE // 7
            end = max(talker.end, turn.words[-1].end - 1600) + RATE // 5
            clips.append(Clip(talker.samples[max(0, start) : end], _text(turn)))
    if len(scene.turns) > 1 and whole and rng.random() < 0.3:
        clips.append(Clip(mixed_down(mix), _text(pick(rng, whole)), whole=False))
    return clips


_KINDS = {_alone: 46, _sentence: 18, _noise: 5, _separated: 22}


def batches(material, seed):
    """Of clips of about one length."""
    rng = np.random.default_rng(seed)
    tables = deque(maxlen=80)
    while True:
        new = 5 if len(tables) > 40 else 20
        tables.extend(Table(material, 4, rng, one_microphone=rng.random() < 0.5) for _ in range(new))
        clips, made = [], [[]]
        while len(clips) < _CLIPS_SORTED_TOGETHER:
            clips += [
                clip for clip in draw(rng, _KINDS)(pick(rng, tables), rng) if len(clip.samples) < 5 * RATE
            ]
        for clip in sorted(clips, key=lambda clip: len(clip.samples)):
            if len(clip.samples) * len(made[-1]) > _BATCH_SAMPLES:
                made.append([])
            made[-1].append(clip)
        yield from (made[n] for n in rng.permutation(len(made)) if len(made[n]) > 3)


def losses(net, vocabulary, clips):
    frames = len(clips[-1].samples) // FRAME + ADAPTED_TAIL_FRAMES
    # The matrix library builds a kernel for each shape that it meets, so there are few.
    frames += -frames % 4
    mel = torch.from_numpy(np.concatenate([log_mel(clip.samples, frames) for clip in clips])).bfloat16()
    written = [torch.tensor([*vocabulary.encode(clip.text), END]) for clip in clips]
    wanted = torch.nn.utils.rnn.pad_sequence(written, batch_first=True, padding_value=-1)
    phones, states = net(mel, wanted[:, :-1].clamp(min=0))
    words = functional.cross_entropy(
        net.token_odds(states[wanted >= 0]), wanted[wanted >= 0], reduction="sum"
    )
    rows = [n for n, clip in enumerate(clips) if clip.whole and symbols(clip.text)]
    spoken = [symbols(clips[n].text)[0] if clips[n].text else (BOUNDARY,) for n in rows]
    sounds = functional.ctc_loss(
        phones[rows].log_softmax(-1).transpose(0, 1),
        torch.tensor([symbol for way in spoken for symbol in way], dtype=torch.long),
        [min(frames, len(clips[n].samples) // FRAME + ADAPTED_TAIL_FRAMES) for n in rows],
        [len(way) for way in spoken],
        BLANK,
        reduction="sum",
        zero_infinity=True,
    )
    return {"words": words / _USUAL_BATCH_CLIPS, "phones": _PHONE_WEIGHT * sounds / _USUAL_BATCH_CLIPS}


def optimisers(net):
    """Muon for the low-rank matrices, which it trains in fewer steps."""
    rest = [{"params": net.phones.parameters(), "lr": _HEAD_STEP_SIZE}, {"params": [net.prompt]}]
    return [
        torch.optim.Muon([*net.down, *net.up], _STEP_SIZE, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _STEP_SIZE, betas=(0.9, 0.98), weight_decay=0),
    ]


def main():
    parser = work_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=100)
    parser.add_argument("--engine", default="whisper", choices=WHISPERS)
    args = parser.parse_args()
    set_up_torch()
    size = WHISPERS[args.engine]
    source = fetch(size.model)
    weights = Weights(source / "model.safetensors")
    encoder = args.work / f"{size.model.name}.onnx"
    write_encoder(weights, encoder)
    net = Verifier(weights, summarise_silence(encoder, weights["encoder.embed_positions.weight"]))
    vocabulary = Vocabulary(source)
    material = Material(args.corpora, args.work, "training", _GROUPS)

    def endless(step):
        return (losses(net, vocabulary, clips) for clips in batches(material, step))

    train(net, optimisers(net), endless, args.work / f"{size.model.name}.pt", args.minutes)
    np.savez(fitted.FOLDER / f"{size.model.name}.npz", **net.addition())


if __name__ == "__main__":
    main()
