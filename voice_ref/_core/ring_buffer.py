"""The most recent sound, addressed by the sample clock."""

import numpy as np

from voice_ref._core.samples import Samples


class RingBuffer:
    def __init__(self, size: int, channels: int) -> None:
        # Twice the size, so that any span is one slice.
        self._samples = np.zeros((2 * size, channels), np.float32, order="F")
        self._size = self._at = size
        self.end = 0

    def add(self, samples: Samples) -> None:
        if self._at + len(samples) > len(self._samples):
            self._samples[: self._size] = self.last(self._size)
            self._at = self._size
        self._samples[self._at : self._at + len(samples)] = samples
        self._at += len(samples)
        self.end += len(samples)

    def last(self, count: int, ago: int = 0) -> Samples:
        return self._samples[self._at - ago - count : self._at - ago]

    def between(self, start: int, end: int) -> Samples:
        """A copy of as much of the span as is still kept."""
        start = max(start, 0, self.end - self._size)
        end = min(end, self.end)
        return self.last(max(0, end - start), self.end - end).copy()
