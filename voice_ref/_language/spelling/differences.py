"""The letters in which an attempt differs from the right spelling, for saying and showing."""

from dataclasses import dataclass

from rapidfuzz.distance import Editops, Indel, Levenshtein

from voice_ref._language.text import normalise


@dataclass(frozen=True)
class Differences:
    """Runs of letters are in lower case, in the order in which they come."""

    spelling: str
    positions: tuple[int, ...]
    """Places in `spelling` of the letters that were missing, swapped or replaced."""
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    swapped: tuple[str, ...]
    """Pairs of letters, in the right order, that were written the other way round."""
    replaced: tuple[tuple[str, str], ...]
    """What the spelling has, and what was written in its place: ("ph", "f")."""
    marks: tuple[str, ...] = ()
    """In strict marking, what else is wrong: "capital", "accent", "apostrophe", "hyphen" or "space"."""


def compare(spelling: str, written: str) -> Differences:
    """`written` is plain lower-case letters. Spaces, hyphens and accents in `spelling` never differ."""
    places = [at for at, character in enumerate(spelling) for _ in normalise(character)]
    right = "".join(map(normalise, spelling))
    # Of the ways to line the two up, the one that blames fewest letters and is quickest to say.
    changes = min(
        (_changes(right, written, metric.editops(right, written)) for metric in (Indel, Levenshtein)),
        key=lambda runs: (sum(end - start for start, end, _ in runs), len(runs)),
    )
    positions: list[int] = []
    missing = []
    extra = []
    swapped = []
    replaced = []
    for start, end, put in changes:
        has = right[start:end]
        positions += places[start:end]
        if not put:
            missing.append(has)
        elif not has:
            extra.append(put)
        elif len(has) == 2 and has == put[::-1]:
            swapped.append(has)
        else:
            replaced.append((has, put))
    return Differences(
        spelling, tuple(sorted(set(positions))), tuple(missing), tuple(extra), tuple(swapped), tuple(replaced)
    )


def _changes(right: str, written: str, edits: Editops) -> list[tuple[int, int, str]]:
    """Each run `right[start:end]` that differs, and what stands in its place."""
    runs: list[tuple[int, int, int, int]] = []
    at = written_at = 0
    for block in edits.as_matching_blocks():
        if (block.a, block.b) != (at, written_at):
            run = (at, block.a, written_at, block.b)
            # A swap is found as a letter lost on one side of its neighbour and gained on the other.
            if runs:
                start, _, written_start, _ = runs[-1]
                has = right[start : block.a]
                put = written[written_start : block.b]
                if len(has) == 2 and has == put[::-1]:
                    runs.pop()
                    run = (start, block.a, written_start, block.b)
            runs.append(run)
        at = block.a + block.size
        written_at = block.b + block.size
    return [
        (start, end, written[written_start:written_end]) for start, end, written_start, written_end in runs
    ]
