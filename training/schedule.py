"""Runs a training for a set time, with checkpoints from which a stopped run carries on."""

import time

import numpy as np
import torch

_WARM_UP_STEPS = 100
_CHECKPOINT_EVERY_STEPS = 200


def set_up_torch():
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)


def train(net, optimisers, losses, checkpoint, minutes):
    """`losses(step)` gives an endless run of named losses. The step size falls as time runs out."""
    parts = [net, *optimisers]
    sizes = [[group["lr"] for group in optimiser.param_groups] for optimiser in optimisers]
    saved = torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "seconds": 0.0, "states": []}
    for part, state in zip(parts, saved["states"], strict=False):
        part.load_state_dict(state)
    step = saved["step"]
    began = time.monotonic() - saved["seconds"]
    recent = []
    for found in losses(step):
        step = step + 1
        done = (time.monotonic() - began) / 60 / minutes
        if torch.isfinite(total := sum(found.values())):
            total.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 2)
            recent.append([loss.item() for loss in found.values()])
        for optimiser, own in zip(optimisers, sizes, strict=True):
            for group, size in zip(optimiser.param_groups, own, strict=True):
                group["lr"] = size * min(step / _WARM_UP_STEPS, 1, 0.01 + max(0, 1 - done) / 0.75)
            optimiser.step()
            optimiser.zero_grad()
        if step % _CHECKPOINT_EVERY_STEPS == 0 or done >= 1:
            seconds = time.monotonic() - began
            means = np.mean(recent, axis=0).round(3).tolist()
            print(step, f"{seconds:.0f} s", dict(zip(found, means, strict=True)), flush=True)
            draft = checkpoint.with_suffix(".part")
            torch.save({"step": step, "seconds": seconds, "states": [p.state_dict() for p in parts]}, draft)
            draft.replace(checkpoint)
            recent.clear()
        if done >= 1:
            return
