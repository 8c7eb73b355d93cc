"""Plays recorded clues to the listener and the race, as a live table would."""

import functools
import time
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voice_ref._app.cases import Case, case_from
from voice_ref._core.errors import UserError
from voice_ref._core.options import GameOptions
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, Listen, Utterance
from voice_ref._files.sound import load_sound
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._hearing.sentence_encoder import load_encoder
from voice_ref._hearing.speakers import Speakers
from voice_ref._hearing.stages import Engine
from voice_ref._referee.race import Outcome, Race, Ruling

BLOCK = RATE // 50
# A recording may stop on the last word, where a room would carry on in silence.
_SILENCE_AFTER_SAMPLES = 2 * RATE


def rule(
    cases: Iterable[Case], engine: Engine, options: GameOptions | None = None
) -> Iterator[dict[str, Any]]:
    """A ruling for each case. What is learnt of a table's voices lasts while its cases follow each other."""
    seating = None
    speakers = Speakers()
    options = options or GameOptions()
    for case in cases:
        try:
            mic = load_sound(case.audio)
            if seating != (set(case.players), mic.shape[1]):
                seating = (set(case.players), mic.shape[1])
                speakers = _join(case)
            played = load_sound(case.playback).mean(axis=1)[: len(mic)] if case.playback else mic[:0, 0]
        except UserError as error:
            raise UserError(f"{case.source}: {error}") from None
        mic = np.pad(mic, ((0, _SILENCE_AFTER_SAMPLES), (0, 0)))
        encoder = load_encoder(warnings.warn) if case.clue else None
        listener = Listener(engine, mic.shape[1], speakers, encoder=encoder)
        listener.listen(Listen(answers=case.answers, clue=case.clue))
        sides = {player.name: player.name for player in case.players}
        race = Race(sides, options.tie_window_ms / 1000, options.asking)
        ruling, heard, decided_at = _play(listener, race, mic, np.pad(played, (0, len(mic) - len(played))))
        if word := ruling.word:
            listener.learn(ruling.players[0], word.start, word.end, presumed=True)
        if ruling.outcome is Outcome.NOBODY:
            decided_at -= _SILENCE_AFTER_SAMPLES / RATE
        yield {
            "id": case.id,
            "outcome": ruling.outcome.value,
            "players": list(ruling.players),
            "confidence": round(ruling.confidence, 3),
            **({"close": True} if ruling.close else {}),
            "decided_at": round(decided_at, 3),
            "heard": [_described(utterance) for utterance in heard],
        }


def rule_on_one(case: dict[str, Any], engine: str) -> dict[str, Any]:
    return next(rule([case_from(case | {"id": 1}, case["audio"], Path())], _engine_named(engine)))


@functools.cache
def _engine_named(name: str) -> Engine:
    return load_engine(name, warnings.warn)


def _join(case: Case) -> Speakers:
    speakers = Speakers()
    for player in case.players:
        speakers.enrol(player.name, load_sound(player.voice), player.channel)
    return speakers


def _play(
    listener: Listener, race: Race, mic: Samples, played: Samples
) -> tuple[Ruling, list[Utterance], float]:
    heard: list[Utterance] = []
    # When a live game would be done with each block: it cannot start before the block is there.
    clock = 0.0
    for at in range(0, len(mic), BLOCK):
        began = time.process_time()
        for utterance in listener.feed(mic[at : at + BLOCK], played[at : at + BLOCK]):
            race.hear(utterance)
            heard.append(utterance)
        ruling = race.ruling(listener.heard_until)
        clock = max(clock, listener.now) + time.process_time() - began
        if ruling:
            return ruling, heard, clock
    return race.final_ruling(), heard, clock


def _described(utterance: Utterance) -> dict[str, Any]:
    return {
        "text": utterance.text,
        "start": round(utterance.start, 3),
        "end": round(utterance.end, 3),
        "speakers": list(utterance.speakers),
        "match": utterance.match.value,
        "clear": utterance.clear,
    }
