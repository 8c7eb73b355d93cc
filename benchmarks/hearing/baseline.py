"""A stock way to listen for a word, untuned: Whisper base, and a fuzzy match. It names no speaker.

score.py runs it with another Python, which has torch, transformers, rapidfuzz and soundfile: transformers
needs an older `tokenizers` than voice-ref does. For each line of [sound file, answer] it prints the second at
which it would have found the answer, or null.
"""

import json
import re
import sys
import time

import numpy as np
import soundfile
import torch
from rapidfuzz import fuzz
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

RATE = 16000
STEP = RATE // 50
PAUSE_STEPS = 15
FUZZY_MATCH = 80


def loud_stretches(samples):
    """Each stretch's first and last samples. The last is 300 ms after the speech, when its end is known."""
    steps = samples[: len(samples) // STEP * STEP].reshape(-1, STEP).std(axis=1)
    (loud,) = (steps > max(4 * np.percentile(steps, 10), steps.max() / 20)).nonzero()
    for run in np.split(loud, (np.diff(loud) > PAUSE_STEPS).nonzero()[0] + 1):
        if len(run) > 3:
            yield max(0, run[0] - 5) * STEP, (run[-1] + PAUSE_STEPS) * STEP


class WhisperBase:
    """Whisper base on each loud stretch, then a fuzzy match."""

    def __init__(self):
        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        logging.set_verbosity_error()
        self._processor = WhisperProcessor.from_pretrained("openai/whisper-base")
        self._model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")

    def spot(self, samples, answer):
        clock = 0
        for start, end in loud_stretches(samples):
            began = time.process_time()
            sound = self._processor(samples[start:end], sampling_rate=RATE, return_tensors="pt")
            tokens = self._model.generate(sound.input_features, language="en", max_new_tokens=30)
            words = re.findall(
                r"\w+", self._processor.batch_decode(tokens, skip_special_tokens=True)[0].lower()
            )
            clock = max(clock, end / RATE) + time.process_time() - began
            runs = [" ".join(words[n : n + len(answer.split())]) for n in range(len(words))]
            if any(fuzz.ratio(run, answer) >= FUZZY_MATCH for run in runs):
                return clock
        return None


if __name__ == "__main__":
    spotter = WhisperBase()
    for path, answer in map(json.loads, sys.stdin):
        print(json.dumps(spotter.spot(soundfile.read(path, always_2d=True)[0].mean(axis=1), answer)))
