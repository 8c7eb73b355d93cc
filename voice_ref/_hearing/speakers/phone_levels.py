"""How loud each player is at each phone, against the laptop. That is all of a place that a phone can give.

Levels are kept phone by phone, so that any phones can be left out of a sound.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

import numpy as np

from voice_ref._core.samples import Nearby
from voice_ref._hearing.speakers import places
from voice_ref._hearing.speakers.frames import BINS, WINDOW, Floats, Rows, Spectra, loudness, powers

# How much of a level one word renews.
_RENEWAL_SHARE = 0.3
# Quieter frames do not count.
_LOUD_SHARE_OF_PEAK = 0.01
# How far outside every player's level a phone may be.
_MARGIN_POWER_RATIO = 2.0
# A phone is left out while this many of its last sounds fitted no player.
_MOST_MISFITS = 4
_LAST_SOUNDS = 40
_WIDE = places.smoother(12, 4, 64)


class PhoneLevels:
    def __init__(self) -> None:
        # By phone and player: the log of a ratio of powers, at each frequency.
        self._levels: dict[str, dict[str, Floats]] = {}
        self._misfits: defaultdict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=_LAST_SOUNDS))

    def learn(self, name: str, samples: Floats, nearby: Sequence[Nearby], rows: Rows) -> None:
        """`rows` are the frames in which this player speaks."""
        for phone, _, heard in nearby:
            there, here = (_WIDE @ powers(each)[rows].mean(axis=0) + 1e-12 for each in (heard, samples))
            level = np.log(there / here)
            known = self._levels.setdefault(phone, {})
            known[name] = (1 - _RENEWAL_SHARE) * known.get(name, level) + _RENEWAL_SHARE * level

    def rename(self, old: str, new: str | None) -> None:
        for known in self._levels.values():
            if (level := known.pop(old, None)) is not None and new:
                known[new] = level

    def usable(self, names: Sequence[str], samples: Floats, nearby: Sequence[Nearby]) -> list[Nearby]:
        """Not a phone whose gain is unknown, or keeps changing, as with a browser that evens out loudness."""
        if not (nearby := [each for each in nearby if self._levels.get(each.phone)]):
            return []
        here = powers(samples, hop=WINDOW)
        loud = loudness(here) >= loudness(here).max() * _LOUD_SHARE_OF_PEAK
        spectrum = here[loud].mean(axis=0) + 1e-13
        kept = []
        for each in nearby:
            expected = loudness(np.exp(self._at(each, names)) * spectrum)
            heard = loudness(powers(each.samples[: len(samples)], hop=WINDOW)[loud]).mean()
            misfits = self._misfits[each.phone]
            misfits.append(
                not expected.min() / _MARGIN_POWER_RATIO <= heard <= expected.max() * _MARGIN_POWER_RATIO
            )
            if not misfits[-1] and sum(misfits) < _MOST_MISFITS:
                kept.append(each)
        return kept

    def places_and_sound(
        self, at_the_laptop: Mapping[str, Spectra | None], channels: int, nearby: Sequence[Nearby]
    ) -> tuple[list[Spectra], Floats]:
        """Each player's place at the laptop and these phones, and the phones' sound at one gain."""
        levels = np.stack([self._at(each, list(at_the_laptop)) for each in nearby], axis=2)
        gains = levels.mean(axis=(0, 1))
        found = np.zeros((len(at_the_laptop), BINS, *[channels + len(nearby)] * 2), np.complex64)
        own = np.arange(channels, channels + len(nearby))
        found[:, :, own, own] = np.exp(levels - gains)
        for whole, place in zip(found, at_the_laptop.values(), strict=True):
            whole[:, :channels, :channels] = np.eye(channels) if place is None else channels * place
        sound = np.column_stack([each.samples for each in nearby]) * np.exp(-gains / 2)
        return [places.normalised(place) for place in found], sound.astype(np.float32)

    def _at(self, phone: Nearby, names: Sequence[str]) -> Floats:
        """[players, bins]. A player not yet heard is like the others, or nearer if it is their phone."""
        known = self._levels[phone.phone]
        nearer = np.log(places.OWN_SEAT_POWER_RATIO)
        usual = np.median(
            [level - nearer if name == phone.player else level for name, level in known.items()], axis=0
        )
        return np.stack(
            [known.get(name, usual + nearer if name == phone.player else usual) for name in names]
        )
