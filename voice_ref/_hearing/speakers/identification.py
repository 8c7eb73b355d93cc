"""Enrols the players, keeps up with their voices and seats, and has each sound separated by them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from voice_ref._core.errors import UserError
from voice_ref._core.samples import Nearby
from voice_ref._core.speech import RATE
from voice_ref._hearing.speakers import features, places, separator
from voice_ref._hearing.speakers.cues import STRIDE, CueMaker
from voice_ref._hearing.speakers.frames import (
    FEWEST_FRAMES,
    HOP,
    Floats,
    Frames,
    Rows,
    Spectra,
    Speech,
    centred,
    speech_in,
    transform,
)
from voice_ref._hearing.speakers.naming import UNKNOWN
from voice_ref._hearing.speakers.phone_levels import PhoneLevels
from voice_ref._hearing.speakers.separator import Separation
from voice_ref._hearing.speakers.voice_model import differences

_JOINING_FRAMES = 240
_LEARNT_FRAMES = 240
_FRAMES_A_WORD = 30
_MOST_SAMPLES = 30 * RATE
_MOST_SEPARATED_SAMPLES = 5 * RATE
_FEWEST_SEPARATED_SAMPLES = 4 * STRIDE
_ALIKE_VOICE_DISTANCE = 0.17
# The separator alone is too sure of itself, and gives many a stranger 0.99.
_PRESUMED_CHANCE = 0.998
# A frame is learnt from if the player is this far above the other voices.
_ABOVE_OTHERS_POWER_RATIO = 20
# Anything longer is somebody joining, when the others are quiet.
_SENTENCE_SAMPLES = RATE * 8 // 5
_YOUNG_HERTZ = 200
# How much of a place one word renews.
_RENEWAL_SHARE = 0.15
# A word comes from another player's place if it is this much nearer to that than to the speaker's own.
_MUCH_NEARER_RATIO = 0.5
# Places this far apart are easily told apart.
_APART_PLACE_DISTANCE = 0.04


@dataclass
class _Player:
    joined: Frames
    # The newest words only. What was heard at joining is never dropped, so mistakes wash out.
    learnt: list[Frames] = field(default_factory=list)
    # None with one microphone, and for a remembered voice until it has been heard.
    place: Spectra | None = None
    channel: int | None = None

    def __post_init__(self) -> None:
        self.young = features.usual_hertz(self.joined.power) > _YOUNG_HERTZ

    @property
    def voice(self) -> Frames:
        return sum(self.learnt, self.joined)


class Speakers:
    """Every `samples` is [frames] or [frames, channels], with the referee's own voice already removed."""

    def __init__(self) -> None:
        self._players: dict[str, _Player] = {}
        # By the number of channels.
        self._cue_makers: dict[int, CueMaker] = {}
        self._phones = PhoneLevels()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._players)

    def enrol(
        self, name: str, samples: Floats, channel: int | None = None, nearby: Sequence[Nearby] = ()
    ) -> None:
        """Learn a voice afresh. `channel` stands in for its place, if `samples` is of one microphone."""
        samples = centred(samples)[:_MOST_SAMPLES]
        count = samples.shape[1]
        if channel is not None and count > 1 and not 0 <= channel < count:
            raise UserError(f"{name} has channel {channel}, but there are only channels 0 to {count - 1}.")
        speech = speech_in(samples)
        if len(speech.frames) < FEWEST_FRAMES:
            raise UserError(f"I heard no speech from {name}. Say a short sentence, closer to the microphone.")
        place = _place_in(samples, speech.rows)
        self._players[name] = _Player(speech.frames.at_most(_JOINING_FRAMES), [], place, channel)
        self._phones.learn(name, samples, nearby, speech.rows)
        self._refit(count)

    def learn(
        self, name: str, samples: Floats, nearby: Sequence[Nearby] = (), *, presumed: bool = False
    ) -> None:
        """Add the part of a sound in which this player speaks alone.

        If it is only `presumed` theirs, it must plainly be: a stranger who is learnt passes for the player.
        """
        player = self._players[name]
        samples = centred(samples)[:_MOST_SAMPLES]
        if not len(samples):
            return
        speech = speech_in(samples)
        if presumed or len(samples) < _SENTENCE_SAMPLES:
            alone = _speaking_alone(self.separate(samples, nearby), name, presumed, speech.rows)
            speech = Speech(speech.frames[alone], speech.rows[alone])
        if len(frames := speech.frames) < FEWEST_FRAMES:
            return
        self._phones.learn(name, samples, nearby, speech.rows)
        player.learnt.append(frames.at_most(min(_LEARNT_FRAMES, max(_FRAMES_A_WORD, len(frames) // 2))))
        while sum(map(len, player.learnt)) > _LEARNT_FRAMES:
            del player.learnt[0]
        if (place := _place_in(samples, speech.rows)) is not None:
            self._follow(player, place)
        self._refit(samples.shape[1])

    def _follow(self, player: _Player, place: Spectra) -> None:
        """Keep up with a player who has been heard from this place."""
        placed = [
            (p, p.place)
            for p in self._players.values()
            if p.place is not None and p.place.shape == place.shape
        ]
        others = [(other, known) for other, known in placed if other is not player]
        if player.place is None or len(others) == len(placed):
            player.place = place
            return
        gone = places.distance(player.place, place)
        unseated = [
            other for other, known in others if places.distance(known, place) < _MUCH_NEARER_RATIO * gone
        ]
        spacing = [places.distance(known, player.place) for _, known in others]
        moved = bool(unseated) or gone > np.median(spacing or [np.inf])
        player.place = place if moved else (1 - _RENEWAL_SHARE) * player.place + _RENEWAL_SHARE * place
        for other in unseated:
            other.place = None

    def voice(self, name: str) -> Frames:
        return self._players[name].voice

    def seat(self, name: str, voice: Frames) -> None:
        """Bring back a voice that was learnt before."""
        self._players[name] = _Player(voice.at_most(_JOINING_FRAMES))
        self._cue_makers.clear()
        separator.prepare()

    def remove(self, name: str) -> None:
        self._phones.rename(name, None)
        if self._players.pop(name, None):
            self._cue_makers.clear()

    def rename(self, old: str, new: str) -> None:
        self._phones.rename(old, new)
        self._players = {new if name == old else name: player for name, player in self._players.items()}
        self._cue_makers.clear()

    def too_alike(self, name: str) -> tuple[str, ...]:
        """The players who will often be mistaken for this one. Different places keep any two apart."""
        apart = differences([player.voice for player in self._players.values()])[self.names.index(name)]
        own = self._players[name]
        return tuple(
            other
            for (other, player), gap in zip(self._players.items(), apart, strict=True)
            if other != name and gap < _ALIKE_VOICE_DISTANCE and not _sit_apart(own, player)
        )

    def separate(self, samples: Floats, nearby: Sequence[Nearby] = ()) -> Separation:
        """Who may have spoken in a few seconds of sound, which has no steady offset."""
        if not self._players or len(samples) < _FEWEST_SEPARATED_SAMPLES:
            return Separation()
        samples = np.column_stack([samples[:_MOST_SEPARATED_SAMPLES]])
        if not (cue_maker := self._cue_maker(samples.shape[1])).knows_places:
            samples = places.mixed_down(samples)[:, None]
        young = {name: player.young for name, player in self._players.items()} | {UNKNOWN: False}
        if not (nearby := self._phones.usable(self.names, samples, nearby)):
            return separator.separate(samples, cue_maker, young)
        channels = samples.shape[1]
        here = {name: _place(player, channels) for name, player in self._players.items()}
        seats, sound = self._phones.places_and_sound(here, channels, nearby)
        return separator.separate(samples, cue_maker, young, (places.Places(seats), sound[: len(samples)]))

    def _refit(self, channels: int) -> None:
        """At once, so that the next word does not wait for it."""
        self._cue_makers.clear()
        self._cue_maker(channels)
        separator.prepare()

    def _cue_maker(self, channels: int) -> CueMaker:
        if channels not in self._cue_makers:
            players = self._players.values()
            self._cue_makers[channels] = CueMaker(
                [p.voice for p in players], [_place(p, channels) for p in players]
            )
        return self._cue_makers[channels]


def _place(player: _Player, channels: int) -> Spectra | None:
    if player.place is not None and player.place.shape[1] == channels:
        return player.place
    given = player.channel is not None and channels > max(1, player.channel)
    return places.place_at(player.channel or 0, channels) if given else None


def _speaking_alone(found: Separation, name: str, presumed: bool, rows: Rows) -> Rows:
    """Which of these rows are that player's. A lone voice that the table named is, however it sounds."""
    voices = [talker for talker in found.talkers if talker.chance > 0.5]
    least = _PRESUMED_CHANCE if presumed else 0.5
    own = next((talker for talker in voices if talker.name == name and talker.chance > least), None)
    if own is None:
        return np.arange(len(rows) if found.several < 0.5 and not presumed else 0)
    frames = np.minimum(rows * HOP // STRIDE, len(own.power) - 1)
    others = sum(talker.power.sum(axis=1)[frames] for talker in voices if talker is not own)
    return np.flatnonzero(own.power.sum(axis=1)[frames] > _ABOVE_OTHERS_POWER_RATIO * others)


def _place_in(samples: Floats, rows: Rows) -> Spectra | None:
    if samples.shape[1] == 1 or places.are_copies(samples):
        return None
    return places.place_of(transform(samples)[:, rows])


def _sit_apart(one: _Player, other: _Player) -> bool:
    if one.place is None or other.place is None or one.place.shape != other.place.shape:
        return None not in (one.channel, other.channel) and one.channel != other.channel
    return places.distance(one.place, other.place) > _APART_PLACE_DISTANCE
