"""The separator in PyTorch. The same weights serve every voice, so a table may be of any size."""

import torch
from torch import nn
from torch.nn import functional

BANDS = 288
MOST_VOICES = 4
_WIDTH = 160
_TRUNK_WIDTH = 256
_CODE_WIDTH = 96
_HEADS = 3


def _beside(rows, reach):
    """Each frame with those `reach` before and after it."""
    padded = functional.pad(rows, (0, 0, reach, reach))
    return torch.cat([padded[..., : -2 * reach, :], rows, padded[..., 2 * reach :, :]], -1)


class Block(nn.Module):
    """A convolution over time. Among voices, each is also told of the others."""

    def __init__(self, width, reach, among_voices):
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, width)
        self.out = nn.Linear(width, width)
        self.others = nn.Linear(2 * width, width, bias=False) if among_voices else None
        nn.init.zeros_(self.out.weight)

    def forward(self, rows):
        normal = self.norm(rows)
        mixed = self.mix(_beside(normal, self.reach))
        if self.others:
            mixed = mixed + self.others(torch.cat([normal.mean(1, True), normal.amax(1, True)], -1))
        return rows + self.out(functional.silu(mixed))


class Pooling(nn.Module):
    """Shares evidence between frames that seem to be of one voice."""

    def __init__(self):
        super().__init__()
        self.match = nn.Linear(_TRUNK_WIDTH, 2 * 2 * 32)
        self.place = nn.Parameter(torch.tensor([0.2, 1.0]))
        self.norm = nn.LayerNorm(_WIDTH)
        self.value = nn.Linear(_WIDTH, 64)
        self.out = nn.Linear(64, _WIDTH)

    def forward(self, rows, trunk, same_place):
        query, key = self.match(trunk).unflatten(-1, (4, 32)).transpose(1, 2).chunk(2, 1)
        odds = query @ key.transpose(-1, -2) / 6 + 8 * self.place[:, None, None] * same_place[:, None]
        value = self.value(self.norm(rows)).unflatten(-1, (2, 32)).transpose(2, 3)
        return rows + self.out((odds.softmax(-1)[:, None] @ value).transpose(2, 3).flatten(-2))


class Separator(nn.Module):
    def __init__(self, sound_width, fit_width):
        super().__init__()
        self.code = nn.Sequential(
            nn.Linear(BANDS, 192), nn.SiLU(), nn.Linear(192, _CODE_WIDTH), nn.LayerNorm(_CODE_WIDTH)
        )
        self.trunk = nn.Sequential(
            nn.Linear(sound_width + _CODE_WIDTH, _TRUNK_WIDTH),
            *(Block(_TRUNK_WIDTH, reach, False) for reach in (1, 2, 4)),
            nn.LayerNorm(_TRUNK_WIDTH),
        )
        self.ask = nn.Linear(_TRUNK_WIDTH, 2 * _CODE_WIDTH)
        self.shared = nn.Linear(_TRUNK_WIDTH, _WIDTH)
        self.compared = nn.Linear(2 * _CODE_WIDTH, _WIDTH)
        self.fitted = nn.Linear(fit_width + _HEADS, _WIDTH)
        self.blocks = nn.ModuleList(Block(_WIDTH, reach, True) for reach in (1, 3, 8, 2, 5, 1))
        self.poolings = nn.ModuleDict({"1": Pooling(), "3": Pooling()})
        self.norm = nn.LayerNorm(_WIDTH)
        self.timing = nn.Linear(_WIDTH, 4)
        self.summary = nn.Sequential(nn.Linear(2 * _WIDTH, 96), nn.SiLU())
        self.presence = nn.Linear(96, 1)
        self.count = nn.Linear(2 * 96, MOST_VOICES + 1)
        self.mask_own = nn.Linear(_WIDTH, 256)
        self.mask_shared = nn.Linear(_TRUNK_WIDTH, 256)
        self.mask = nn.Linear(256, BANDS)
        self.trust = nn.Linear(256, 2 * 18)

    def voices(self, sound, shapes, same_place, fits, exemplars):
        """Batches of Cues. Gives the states that `masks` needs, then log odds of what each voice did."""
        code, known = self.code(shapes), self.code(exemplars)
        trunk = self.trunk(torch.cat([sound.to(code.dtype), code], -1))
        query, sought = self.ask(trunk).chunk(2, -1)
        query = (query + code).unflatten(-1, (_HEADS, -1)).transpose(1, 2)[:, None]
        known = known.unflatten(-1, (_HEADS, -1)).transpose(2, 3)
        likeness = query @ known.transpose(-1, -2) / 6
        nearest = (likeness.softmax(-1) @ known).transpose(2, 3).flatten(-2)
        best = likeness.amax(-1).transpose(2, 3)
        rows = (
            self.compared(torch.cat([nearest * sought[:, None], nearest], -1)) + self.shared(trunk)[:, None]
        )
        rows = rows + self.fitted(torch.cat([fits.to(rows.dtype), best - best.mean(1, True)], -1))
        for n, block in enumerate(self.blocks):
            rows = block(rows)
            if str(n) in self.poolings:
                rows = self.poolings[str(n)](rows, trunk, same_place)
        rows = self.norm(rows)
        timing = self.timing(rows)
        summary = self.summary((timing[..., 2:].softmax(2).transpose(-1, -2) @ rows).flatten(-2))
        count = self.count(torch.cat([summary.mean(1), summary.amax(1)], -1))
        return (
            rows,
            self.mask_shared(trunk),
            self.presence(summary)[..., 0],
            count,
            timing[..., 0],
            timing[..., 1],
        )

    def masks(self, rows, shared, places):
        """[voices, frames, bands]: each voice's share of the fourth root of power, if it spoke."""
        hidden = functional.silu(self.mask_own(rows) + shared)
        places = places.to(hidden.dtype)
        edged = functional.pad(places, (1, 1, 1, 1))
        smooth = (edged[:, :-2, 1:-1] + edged[:, 2:, 1:-1] + edged[:, 1:-1, :-2] + edged[:, 1:-1, 2:]) / 4
        trust = self.trust(hidden).unflatten(-1, (2, 18, 1))
        steered = sum(
            trust[..., n, :, :] * odds.unflatten(-1, (18, 16)) for n, odds in enumerate((places, smooth))
        )
        return torch.sigmoid(self.mask(hidden) + steered.flatten(-2))

    def forward(self, sound, shapes, same_place, fits, places, exemplars):
        """One sound's Cues, as the product calls it."""
        batch = (part[None] for part in (sound, shapes, same_place, fits, exemplars))
        rows, shared, *odds = (part[0] for part in self.voices(*batch))
        return self.masks(rows, shared, places) ** 2, *odds
