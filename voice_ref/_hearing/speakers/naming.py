"""Names the speaker, from the chance that the voice is each player's."""

from collections.abc import Mapping

# Stands beside a name when the voice may be that player's or a stranger's.
UNKNOWN = "?"

SURE_CHANCE = 0.9
# Turning a real player away is a wrong ruling, so it takes far more than even odds.
_STRANGER_CHANCE = 0.97
_WORTH_NAMING_CHANCE = 0.04


def name_speaker(chances: Mapping[str, float]) -> tuple[str, ...]:
    """One name when sure, several (likeliest first) in doubt, none for a stranger."""
    players = sorted(set(chances) - {UNKNOWN}, key=lambda name: (-chances[name], name))
    if not players or chances.get(UNKNOWN, 0) > _STRANGER_CHANCE:
        return ()
    best, *others = players
    if chances[best] > SURE_CHANCE:
        return (best,)
    return (best, *([name for name in others if chances[name] > _WORTH_NAMING_CHANCE] or [UNKNOWN]))
